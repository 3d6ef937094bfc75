//! What both kinds of design come to: states, with whole-number weights for where they lead and what they show.

use super::error::check_limit;
use super::{DesignError, LIMITS};
use psr_core::domain::{Domain, Labels, ModularRational, Outcome, Symbol};
use psr_core::numeric::sort_by_key;
use serde::Serialize;

const DISCOUNT: f64 = 0.95;

/// Where a hidden state is in its design.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct StateSpot {
    /// A cell of a maze, counted row by row, or a state of a graph. There is none before the agent enters a maze.
    pub place: Option<usize>,
    /// Quarter turns clockwise from north, if the agent has a heading.
    pub heading: Option<usize>,
    /// Which goal pays, counted row by row, if a cue says so.
    pub paying: Option<usize>,
}

/// An observation.
pub struct Sight {
    pub symbol: Symbol,
    /// See [`super::BuiltWorld::walls`].
    pub walls: String,
}

impl Sight {
    pub fn plain(label: &str, phrase: &str) -> Self {
        Self { symbol: symbol(label, phrase), walls: "????".into() }
    }
}

pub fn symbol(label: &str, phrase: &str) -> Symbol {
    Symbol { label: label.into(), phrase: phrase.into() }
}

/// One of several things that can happen. Its probability is its share of their weights.
#[derive(Clone, Copy)]
pub struct Branch {
    /// Of a state or a sight.
    pub index: usize,
    pub weight: u32,
    pub reward: f64,
}

impl Branch {
    pub fn unpaid(index: usize, weight: u32) -> Self {
        Self { index, weight, reward: 0.0 }
    }
}

pub struct State {
    pub name: String,
    pub spot: StateSpot,
    pub is_start: bool,
    /// What a step that ends here can show.
    pub shows: Vec<Branch>,
    /// For each action, the states that it can lead to.
    pub moves: Vec<Vec<Branch>>,
}

pub struct Rules {
    pub actions: Vec<Symbol>,
    pub sights: Vec<Sight>,
    pub states: Vec<State>,
}

pub fn total(branches: &[Branch]) -> u32 {
    branches.iter().map(|branch| branch.weight).sum()
}

/// Orders the branches as a domain's tables do. Of two to one place, the reward of the first counts.
fn tidy(branches: &mut Vec<Branch>, renumbered: &mut dyn FnMut(usize) -> usize) {
    branches.retain(|branch| branch.weight > 0);
    branches.iter_mut().for_each(|branch| branch.index = renumbered(branch.index));
    sort_by_key(branches, |branch| branch.index);
    branches.dedup_by(|later, kept| {
        kept.weight += if later.index == kept.index { later.weight } else { 0 };
        later.index == kept.index
    });
}

fn reachable(states: &[State]) -> Vec<bool> {
    let mut reached: Vec<bool> = states.iter().map(|state| state.is_start).collect();
    let mut waiting: Vec<usize> = (0..states.len()).filter(|&state| reached[state]).collect();
    while let Some(state) = waiting.pop() {
        for next in states[state].moves.iter().flatten().filter(|next| next.weight > 0) {
            if !std::mem::replace(&mut reached[next.index], true) {
                waiting.push(next.index);
            }
        }
    }
    reached
}

/// Each branch's probability, as a float and exactly.
fn chances(branches: &[Branch]) -> Vec<(f64, ModularRational)> {
    let decimals: Vec<f64> = branches.iter().map(|branch| f64::from(branch.weight) * 1e-15).collect();
    let total = f64::from(total(branches));
    let floats = branches.iter().map(|branch| f64::from(branch.weight) / total);
    floats.zip(ModularRational::shares(&decimals)).collect()
}

impl Rules {
    /// Leaves out the states that cannot be reached, which would add to the dimension. The states name their sights
    /// by any numbers, which `sight` explains, and the sights are then numbered as they first occur.
    pub fn new(
        actions: Vec<Symbol>,
        states: Vec<State>,
        sight: &dyn Fn(usize) -> Sight,
    ) -> Result<Self, DesignError> {
        let reached = reachable(&states);
        let (mut kept, mut numbers, mut codes) = (Vec::new(), Vec::new(), Vec::new());
        for (state, is_reached) in states.into_iter().zip(reached) {
            numbers.push(kept.len());
            kept.extend(is_reached.then_some(state));
        }
        for state in &mut kept {
            state.moves.iter_mut().for_each(|moves| tidy(moves, &mut |next| numbers[next]));
            tidy(&mut state.shows, &mut |code| {
                codes.iter().position(|&known| known == code).unwrap_or_else(|| {
                    codes.push(code);
                    codes.len() - 1
                })
            });
        }
        let moves = kept.iter().flat_map(|state| state.moves.iter().flatten());
        let outcomes = moves.map(|next| kept[next.index].shows.len()).sum();
        check_limit(
            "probabilities above 0",
            outcomes,
            LIMITS.outcomes,
            " Paint a start, or use fewer goals.",
        )?;
        Ok(Self { actions, sights: codes.into_iter().map(sight).collect(), states: kept })
    }

    pub fn domain(&self) -> Domain {
        let states = &self.states;
        let observations = self.sights.iter().map(|sight| sight.symbol.clone()).collect();
        let labels = Labels { actions: self.actions.clone(), observations };
        let starts = states.iter().filter(|state| state.is_start).count() as f64;
        let start = states.iter().map(|state| f64::from(state.is_start) / starts).collect();
        let names = states.iter().map(|state| state.name.clone()).collect();
        let sight_chances: Vec<_> = states.iter().map(|state| chances(&state.shows)).collect();
        let mut exact = Vec::new();
        let domain =
            Domain::explicit(labels, names, start, Some(DISCOUNT), &mut |action, state, outcomes| {
                let moves = &states[state].moves[action];
                for (next, moved) in moves.iter().zip(chances(moves)) {
                    for (sight, seen) in states[next.index].shows.iter().zip(&sight_chances[next.index]) {
                        outcomes.push(Outcome {
                            next: next.index as u32,
                            observation: sight.index as u16,
                            probability: moved.0 * seen.0,
                            reward: next.reward,
                        });
                        exact.push(moved.1 * seen.1);
                    }
                }
            });
        domain.with_exact_probabilities(exact)
    }
}
