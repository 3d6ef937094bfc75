use super::{Alphabet, ModularRational, Pair};
use crate::numeric::{Rng, sort_by_key, vector::dot};
use alloc::{string::String, vec, vec::Vec};
use core::ops::Range;

/// One thing that can follow an action in a state.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outcome {
    /// The state that it leads to.
    pub next: u32,
    /// What is seen.
    pub observation: u16,
    /// Pr(s', o | s, a).
    pub probability: f64,
    /// What is earned.
    pub reward: f64,
}

/// Pr(s', o | s, a) and the reward of each (a, s, s', o), without the cells that cannot happen.
#[derive(Clone, Debug)]
pub struct Tables {
    alphabet: Alphabet,
    state_names: Vec<String>,
    start: Vec<f64>,
    start_totals: Vec<f64>,
    /// Where the outcomes of each (action, state) begin, and where the last ones end.
    offsets: Vec<usize>,
    outcomes: Vec<Outcome>,
    /// The running total of probability within each (action, state), for sampling.
    outcome_totals: Vec<f64>,
    /// The probability of each outcome in exact arithmetic, where the domain came from decimals.
    pub(super) exact: Vec<ModularRational>,
}

fn running_totals(weights: impl Iterator<Item = f64>) -> impl Iterator<Item = f64> {
    weights.scan(0.0, |total, weight| {
        *total += weight;
        Some(*total)
    })
}

/// Sorts and merges the outcomes, so that the order in which a rule lists them cannot change a run.
fn tidy(outcomes: &mut Vec<Outcome>) {
    outcomes.retain(|outcome| outcome.probability > 0.0);
    sort_by_key(outcomes, |outcome| (outcome.next, outcome.observation));
    outcomes.dedup_by(|later, kept| {
        let same =
            (later.next, later.observation, later.reward) == (kept.next, kept.observation, kept.reward);
        if same {
            kept.probability += later.probability;
        }
        same
    });
}

impl Tables {
    pub(super) fn new(
        alphabet: Alphabet,
        state_names: Vec<String>,
        start: Vec<f64>,
        rule: &mut dyn FnMut(usize, usize, &mut Vec<Outcome>),
    ) -> Self {
        let (mut offsets, mut outcomes, mut outcome_totals) = (vec![0], Vec::new(), Vec::new());
        let mut listed = Vec::new();
        for action in 0..alphabet.actions {
            for state in 0..start.len() {
                rule(action, state, &mut listed);
                tidy(&mut listed);
                outcome_totals.extend(running_totals(listed.iter().map(|outcome| outcome.probability)));
                outcomes.append(&mut listed);
                offsets.push(outcomes.len());
            }
        }
        let start_totals = running_totals(start.iter().copied()).collect();
        Self {
            alphabet,
            state_names,
            start,
            start_totals,
            offsets,
            outcomes,
            outcome_totals,
            exact: Vec::new(),
        }
    }

    /// How many actions and observations there are.
    pub fn alphabet(&self) -> Alphabet {
        self.alphabet
    }

    /// In the order of their indices.
    pub fn state_names(&self) -> &[String] {
        &self.state_names
    }

    /// The number of hidden states.
    pub fn state_count(&self) -> usize {
        self.start.len()
    }

    /// The number of outcomes, over all actions and states.
    pub fn outcome_count(&self) -> usize {
        self.outcomes.len()
    }

    /// The distribution of the first state.
    pub fn start(&self) -> &[f64] {
        &self.start
    }

    /// What can follow the action in the state, ordered by next state and then by observation.
    pub fn outcomes(&self, action: usize, state: usize) -> &[Outcome] {
        &self.outcomes[self.span(action, state)]
    }

    /// The chance that the test succeeds, from each state.
    pub fn outcome_vector(&self, test: &[Pair]) -> Vec<f64> {
        test.iter().rev().fold(vec![1.0; self.state_count()], |rest, &pair| self.prefixed(pair, &rest))
    }

    /// The chance that the test succeeds at the start of a run.
    pub fn probability(&self, test: &[Pair]) -> f64 {
        dot(&self.start, &self.outcome_vector(test))
    }

    /// The outcome vector of a test with `pair` put before it, from the test's own.
    pub(super) fn prefixed(&self, pair: Pair, rest: &[f64]) -> Vec<f64> {
        let from_state = |state| {
            let outcomes = self.outcomes(pair.action.into(), state).iter();
            let seen = outcomes.filter(|outcome| outcome.observation == pair.observation);
            seen.fold(0.0, |sum, outcome| sum + outcome.probability * rest[outcome.next as usize])
        };
        (0..self.state_count()).map(from_state).collect()
    }

    pub(super) fn draw_start(&self, rng: &mut Rng) -> u32 {
        rng.pick(&self.start_totals) as u32
    }

    #[inline]
    pub(super) fn draw_outcome(&self, action: usize, state: usize, rng: &mut Rng) -> &Outcome {
        let span = self.span(action, state);
        &self.outcomes[span.start + rng.pick(&self.outcome_totals[span])]
    }

    #[inline]
    fn span(&self, action: usize, state: usize) -> Range<usize> {
        let index = action * self.state_count() + state;
        self.offsets[index]..self.offsets[index + 1]
    }
}
