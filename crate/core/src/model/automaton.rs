//! A Markov model as linear operators, for the planner.

use super::{ContextTree, Linear, Recent};
use crate::domain::{Alphabet, Pair};
use crate::numeric::{Entry, Matrix};
use alloc::{vec, vec::Vec};

/// Smoothing gives every observation some chance. Those below this are left out, to keep the operators sparse.
const NEGLIGIBLE: f64 = 1e-3;

impl ContextTree {
    /// A model whose state says which context is the longest that the history ends with.
    pub fn as_operators(&self, alphabet: Alphabet) -> Linear {
        let mut states: Vec<Option<u32>> = vec![None; self.context_count()];
        states[self.longest_match(&Recent::default())] = Some(0);
        // Any history that leads to a context can stand for it.
        let mut histories = vec![Recent::default()];
        let mut entries: Vec<Vec<Entry>> = vec![Vec::new(); alphabet.pair_count()];
        let (mut prediction, mut state) = (vec![0.0; alphabet.observations], 0);
        while let Some(&history) = histories.get(state) {
            for action in 0..alphabet.actions {
                self.predict(&history, action as u16, &mut prediction);
                for (observation, &probability) in
                    prediction.iter().enumerate().filter(|entry| *entry.1 >= NEGLIGIBLE)
                {
                    let (pair, mut longer) = (Pair::new(action, observation), history);
                    longer.push(pair);
                    let next = *states[self.longest_match(&longer)].get_or_insert_with(|| {
                        histories.push(longer);
                        histories.len() as u32 - 1
                    });
                    entries[alphabet.index(pair)].push((state as u32, next, probability));
                }
            }
            state += 1;
        }
        let size = histories.len();
        let seen = alphabet.pairs().zip(entries).filter(|(_, entries)| !entries.is_empty());
        let operators =
            seen.map(|(pair, entries)| (pair, Matrix::from_entries(size, size, entries))).collect();
        Linear::new(
            alphabet,
            (0..size).map(|state| f64::from(state == 0)).collect(),
            vec![1.0; size],
            operators,
        )
    }
}
