//! A Markov model as an automaton, whose state is the longest context that the history ends with.

use super::{ContextTree, Linear, Recent};
use crate::domain::{Alphabet, Pair};
use crate::numeric::{Matrix, Triplet, vector::unit_vector};
use alloc::{rc::Rc, vec, vec::Vec};
use core::cell::Cell;

/// Smoothing gives every observation some chance. Paths less likely than this are not followed.
const NEGLIGIBLE: f64 = 2e-5;
/// The operators leave out more, to stay sparse.
const NEGLIGIBLE_IN_OPERATORS: f64 = 1e-3;

struct Successor {
    observation: u16,
    /// The state that it leads to, once it has been followed.
    next: Cell<Option<u32>>,
    probability: f64,
}

struct AutomatonState {
    /// Any history that leads to a context can stand for it.
    history: Recent,
    /// For each action, once it has been needed: what can follow, likeliest first.
    successors: Vec<Option<Rc<[Successor]>>>,
}

/// It is worked out only as far as it is used, and its states are numbered as they are met.
pub struct Automaton<'tree> {
    tree: &'tree ContextTree,
    alphabet: Alphabet,
    /// For each context of the tree, its state.
    states: Vec<Option<u32>>,
    contexts: Vec<AutomatonState>,
    /// Working space: a weight for each state, 0 between calls, and two lists of weighted states.
    weights: Vec<f64>,
    branches: [Vec<(usize, f64)>; 2],
}

impl<'tree> Automaton<'tree> {
    /// It has no states until it is used.
    pub fn new(tree: &'tree ContextTree, alphabet: Alphabet) -> Self {
        let states = vec![None; tree.context_count()];
        Self {
            tree,
            alphabet,
            states,
            contexts: Vec::new(),
            weights: Vec::new(),
            branches: Default::default(),
        }
    }

    fn state_after(&mut self, history: Recent) -> usize {
        *self.states[self.tree.longest_match(&history)].get_or_insert_with(|| {
            self.contexts.push(AutomatonState { history, successors: vec![None; self.alphabet.actions] });
            self.weights.push(0.0);
            self.contexts.len() as u32 - 1
        }) as usize
    }

    fn successors(&mut self, state: usize, action: u16) -> Rc<[Successor]> {
        if let Some(successors) = &self.contexts[state].successors[usize::from(action)] {
            return successors.clone();
        }
        let (history, mut prediction) = (self.contexts[state].history, vec![0.0; self.alphabet.observations]);
        self.tree.predict(&history, action, &mut prediction);
        let least = NEGLIGIBLE.min(0.5 / prediction.len() as f64);
        let successor =
            |(observation, probability)| Successor { observation, next: Cell::new(None), probability };
        let mut successors: Vec<Successor> =
            (0..).zip(prediction).filter(|chance| chance.1 >= least).map(successor).collect();
        // With many observations, the shared sort would make `markov` a sixth slower.
        successors.sort_by(|left, right| right.probability.total_cmp(&left.probability));
        self.contexts[state].successors[usize::from(action)].insert(successors.into()).clone()
    }

    #[inline]
    fn follow(&mut self, state: usize, action: u16, found: &Successor) -> usize {
        if let Some(next) = found.next.get() {
            return next as usize;
        }
        let mut longer = self.contexts[state].history;
        longer.push(Pair { action, observation: found.observation });
        let next = self.state_after(longer);
        found.next.set(Some(next as u32));
        next
    }

    /// The chance of a pair's observation, after some actions whose observations are summed out.
    pub fn probability_after(&mut self, history: Recent, actions: &[u16], last: Pair) -> f64 {
        let [mut branches, mut reached] = core::mem::take(&mut self.branches);
        branches.push((self.state_after(history), 1.0));
        for &action in actions {
            for (state, weight) in branches.drain(..) {
                for found in self.successors(state, action).iter() {
                    let (next, probability) = (self.follow(state, action, found), found.probability);
                    if self.weights[next] == 0.0 {
                        reached.push((next, 0.0));
                    }
                    self.weights[next] += weight * probability;
                    if weight * probability < NEGLIGIBLE {
                        break;
                    }
                }
            }
            branches.extend(
                reached.drain(..).map(|(state, _)| (state, core::mem::take(&mut self.weights[state]))),
            );
        }
        let (mut seen, mut followed) = (0.0, 0.0);
        for (state, weight) in branches.drain(..) {
            let successors = self.successors(state, last.action);
            seen += weight
                * successors
                    .iter()
                    .find(|found| found.observation == last.observation)
                    .map_or(0.0, |found| found.probability);
            followed += weight;
        }
        self.branches = [branches, reached];
        seen / followed
    }

    /// The same model as linear operators, for the planner.
    pub fn into_operators(mut self) -> Linear {
        let (alphabet, mut state) = (self.alphabet, self.state_after(Recent::default()));
        let mut entries: Vec<Vec<Triplet>> = vec![Vec::new(); alphabet.pair_count()];
        while state < self.contexts.len() {
            for action in 0..alphabet.actions as u16 {
                for found in self
                    .successors(state, action)
                    .iter()
                    .filter(|found| found.probability >= NEGLIGIBLE_IN_OPERATORS)
                {
                    let pair = Pair { action, observation: found.observation };
                    let next = self.follow(state, action, found);
                    entries[alphabet.index(pair)].push((state as u32, next as u32, found.probability));
                }
            }
            self.contexts[state].successors.clear();
            state += 1;
        }
        let size = self.contexts.len();
        let seen = alphabet.pairs().zip(entries).filter(|(_, entries)| !entries.is_empty());
        let operators =
            seen.map(|(pair, entries)| (pair, Matrix::from_entries(size, size, entries))).collect();
        Linear::new(alphabet, unit_vector(size, 0), vec![1.0; size], operators)
    }
}
