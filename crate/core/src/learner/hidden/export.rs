//! From a table of probabilities to a [`Model`].

use super::Table;
use super::wiring::{Family, Link, MAIN, START};
use crate::domain::{Alphabet, Pair};
use crate::model::{Guard, Linear, Model};
use crate::numeric::{Matrix, Triplet, vector::normalise};
use alloc::{vec, vec::Vec};

/// Smaller entries are left out of an operator.
const NEGLIGIBLE: f64 = 1e-8;
/// Pairs that never occurred get operators only while all together have no more entries than this.
const MAX_IMPLIED_ENTRIES: usize = 4_000_000;

impl Table {
    /// Pr(s', o | s, a) for one link, with the states numbered across all groups.
    pub fn link_entries(&self, link: Link) -> impl Iterator<Item = Triplet> {
        let shape = &self.shape;
        let part = shape.wiring.parts[link.transition];
        let (first_row, first_column) =
            (shape.first_states[part.from.unwrap_or(MAIN)], shape.first_states[part.to]);
        let (columns, view) = (shape.sizes[part.to], link.view.map(|view| self.part(view)));
        let entry = move |(cell, chance): (usize, &f64)| {
            let (row, column) = (cell / columns, cell % columns);
            let seen = view.map_or(1.0, |view| view[column]);
            ((first_row + row) as u32, (first_column + column) as u32, chance * seen)
        };
        self.part(link.transition).iter().enumerate().map(entry).filter(|entry| entry.2 > NEGLIGIBLE)
    }

    /// A link's operator, for a family with one group.
    pub fn operator(&self, link: Link) -> Matrix {
        let states = self.shape.state_count();
        Matrix::from_entries(states, states, self.link_entries(link).collect())
    }

    /// The model whose state is the belief, for a family with one group. `counts` gave these probabilities.
    pub fn model(&self, counts: &Table, alphabet: Alphabet) -> Model {
        let states = self.shape.state_count();
        let links = self.shape.wiring.implied_links(MAX_IMPLIED_ENTRIES / (states * states));
        let operators = links.into_iter().map(|link| (link.pair, self.operator(link)));
        counts.guarded(alphabet, vec![1.0; states], operators.collect(), &|belief| belief)
    }

    /// From counts: a model with these operators. `embed` turns a belief into its state.
    pub fn guarded(
        &self,
        alphabet: Alphabet,
        normaliser: Vec<f64>,
        operators: Vec<(Pair, Matrix)>,
        embed: &dyn Fn(Vec<f64>) -> Vec<f64>,
    ) -> Model {
        let mut usual = self.visits();
        usual.iter_mut().for_each(|visits| *visits += NEGLIGIBLE);
        let steps = normalise(&mut usual);
        // One stream shows only one start, so the usual belief counts as one more.
        let mut start = usual.clone();
        start.iter_mut().zip(self.part(START)).for_each(|(start, count)| *start += count);
        normalise(&mut start);

        // Good and Turing: what was never seen is about as likely as all that was seen once.
        let wiring = &self.shape.wiring;
        let seen_once = if wiring.family == Family::Clones {
            wiring.occurrences.values().filter(|&&count| count == 1).count()
        } else {
            let parts = (0..wiring.parts.len()).filter(|&part| wiring.parts[part].observation.is_some());
            parts.filter(|&part| (0.5..1.5).contains(&self.part(part).iter().sum::<f64>())).count()
        };
        let floor = (seen_once as f64 + 0.5) / (steps + 1.0) / alphabet.observations as f64;
        let guard = Guard { floor, restart_state: Some(embed(usual)), ..Guard::default() };
        Model::linear(Linear::new(alphabet, embed(start), normaliser, operators), guard)
    }
}
