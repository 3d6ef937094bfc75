//! From a table of probabilities to a [`Model`].

use super::Parameters;
use super::tying::{Factorisation, MAIN, START};
use crate::domain::{Alphabet, Pair};
use crate::model::{Guard, Linear, Model};
use crate::numeric::{
    Matrix, Triplet,
    vector::{normalise, scale},
};
use alloc::{vec, vec::Vec};
use core::ops::Range;

/// Smaller entries are left out of an operator.
const NEGLIGIBLE: f64 = 1e-8;
/// Pairs that never occurred get operators only while all together have no more entries than this.
const MAX_IMPLIED_ENTRIES: usize = 4_000_000;
/// An expected count that rounds to 1.
const ONCE: Range<f64> = 0.5..1.5;
/// Keeps the floor above 0 where nothing was seen just once.
const UNSEEN_PSEUDOCOUNT: f64 = 0.5;

impl Parameters {
    /// Pr(s', o | s, a) for one factorisation, with the states numbered across all groups.
    pub fn operator_triplets(&self, factorisation: Factorisation) -> impl Iterator<Item = Triplet> {
        let shape = &self.shape;
        let block = shape.tying.blocks[factorisation.transition];
        let (first_row, first_column) =
            (shape.first_states[block.from.unwrap_or(MAIN)], shape.first_states[block.to]);
        let (columns, emission) =
            (shape.sizes[block.to], factorisation.emission.map(|emission| self.block(emission)));
        let entry = move |(cell, chance): (usize, &f64)| {
            let (row, column) = (cell / columns, cell % columns);
            let seen = emission.map_or(1.0, |emission| emission[column]);
            ((first_row + row) as u32, (first_column + column) as u32, chance * seen)
        };
        self.block(factorisation.transition)
            .iter()
            .enumerate()
            .map(entry)
            .filter(|entry| entry.2 > NEGLIGIBLE)
    }

    /// A factorisation's operator, for a family with one group.
    pub fn operator(&self, factorisation: Factorisation) -> Matrix {
        let states = self.shape.state_count();
        Matrix::from_entries(states, states, self.operator_triplets(factorisation).collect())
    }

    /// The model whose state is the belief, for a family with one group. `counts` gave these probabilities.
    pub fn model(&self, counts: &Parameters, alphabet: Alphabet) -> Model {
        let states = self.shape.state_count();
        let factorisations = self.shape.tying.implied_factorisations(MAX_IMPLIED_ENTRIES / (states * states));
        let operators = factorisations
            .into_iter()
            .map(|factorisation| (factorisation.pair, self.operator(factorisation)));
        counts.guarded(alphabet, operators.collect())
    }

    /// From counts, and the visits to each state: the belief at the start of an episode, the usual one, and the number of steps.
    pub fn start_and_usual(&self, visits: Vec<f64>) -> (Vec<f64>, Vec<f64>, f64) {
        let mut usual = visits;
        usual.iter_mut().for_each(|visits| *visits += NEGLIGIBLE);
        let steps = normalise(&mut usual);
        // One stream shows only one start, so the usual belief counts as one more. Clones of a context
        // that starts several episodes need less of that.
        let mut start = usual.clone();
        if self.shape.tying.automaton.is_some() {
            let episodes = self.block_total(START).max(1.0);
            scale(&mut start, 1.0 / (episodes * episodes));
        }
        start.iter_mut().zip(self.block(START)).for_each(|(start, count)| *start += count);
        normalise(&mut start);
        (start, usual, steps)
    }

    /// From counts: a model with these operators.
    pub fn guarded(&self, alphabet: Alphabet, operators: Vec<(Pair, Matrix)>) -> Model {
        let (tying, (start, usual, steps)) = (&self.shape.tying, self.start_and_usual(self.visits()));
        // Good and Turing: what was never seen is about as likely as all that was seen once.
        let blocks = (0..tying.blocks.len()).filter(|&block| tying.blocks[block].observation.is_some());
        let seen_once = blocks.filter(|&block| ONCE.contains(&self.block_total(block))).count();
        let floor = (seen_once as f64 + UNSEEN_PSEUDOCOUNT) / (steps + 1.0) / alphabet.observations as f64;
        let normaliser = vec![1.0; start.len()];
        let guard = Guard { floor, restart_state: Some(usual), ..Guard::default() };
        Model::linear(Linear::new(alphabet, start, normaliser, operators), guard)
    }
}
