//! A full operator for every pair would not fit in memory when there are hundreds of states and of pairs.
//!
//! Rule: the commonest pairs keep theirs. Each of the others leads only to the few states in which it was seen
//! most, and every row keeps its sum, so the pair itself is predicted as before.

use crate::domain::{Alphabet, Pair};
use crate::learner::hidden::{Link, Shape, Smoothing, Table};
use crate::model::Model;
use crate::numeric::Matrix;
use crate::numeric::grouped;
use crate::numeric::vector::dot;
use alloc::{format, string::String, vec, vec::Vec};

/// How the memory is shared out: half to the full operators, and half to the thin ones.
pub struct Thinning {
    full_pairs: usize,
    thin_pairs: usize,
    kept_states: usize,
}

impl Thinning {
    /// `None` if there is room for every operator in so many entries.
    pub fn new(shape: &Shape, room: usize) -> Option<Self> {
        (shape.operator_entries() > room as u64).then(|| {
            let states = shape.state_count();
            let full_pairs = room / 2 / (states * states);
            let thin_pairs = shape.wiring.links.len() - full_pairs;
            Self {
                full_pairs,
                thin_pairs,
                kept_states: room / 2 / (Matrix::SPARSE_COST * thin_pairs * states),
            }
        })
    }

    pub fn note(&self) -> String {
        format!(
            "To save memory, each of the {} rarest pairs of action and observation leads only to its {} likeliest states.",
            grouped(self.thin_pairs),
            self.kept_states
        )
    }

    pub fn model(&self, counts: &Table, alphabet: Alphabet) -> Model {
        let (states, probabilities) = (counts.shape.state_count(), counts.probabilities(Smoothing::NONE));
        let with_count = |&link: &Link| (link, view(counts, link).iter().sum());
        let mut links: Vec<(Link, f64)> = counts.shape.wiring.links.iter().map(with_count).collect();
        links.sort_by(|left, right| right.1.total_cmp(&left.1));
        let operator = |(rank, &(link, _)): (usize, &(Link, f64))| -> (Pair, Matrix) {
            if rank < self.full_pairs {
                return (link.pair, probabilities.operator(link));
            }
            let seen = view(counts, link);
            let mut kept: Vec<usize> = (0..states).collect();
            kept.sort_by(|&left, &right| seen[right].total_cmp(&seen[left]));
            kept.truncate(self.kept_states);
            kept.sort();
            (link.pair, thin_operator(&probabilities, link, &kept))
        };
        counts.guarded(
            alphabet,
            vec![1.0; states],
            links.iter().enumerate().map(operator).collect(),
            &|belief| belief,
        )
    }
}

fn view(table: &Table, link: Link) -> &[f64] {
    table.part(link.view.expect("every pair of a POMDP has a view"))
}

fn thin_operator(probabilities: &Table, link: Link, kept: &[usize]) -> Matrix {
    let (seen, mut entries) = (view(probabilities, link), Vec::new());
    for (row, moves) in (0..).zip(probabilities.part(link.transition).chunks_exact(seen.len())) {
        let chance = |&column: &usize| moves[column] * seen[column];
        let growth = dot(moves, seen) / kept.iter().map(chance).sum::<f64>();
        entries.extend(kept.iter().map(|column| (row, *column as u32, growth * chance(column))));
    }
    Matrix::from_entries(seen.len(), seen.len(), entries)
}
