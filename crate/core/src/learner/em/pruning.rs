//! A full operator for every pair would not fit in memory when there are hundreds of states and of pairs.
//!
//! Rule: the commonest pairs keep theirs. Each of the others leads only to the few states in which it was seen
//! most, and every row keeps its sum, so the pair itself is predicted as before.

use crate::domain::{Alphabet, Pair};
use crate::learner::hidden::{Factorisation, Parameters, Shape, Smoothing};
use crate::model::Model;
use crate::numeric::grouped;
use crate::numeric::vector::dot;
use crate::numeric::{Matrix, sort_by};
use alloc::{format, string::String, vec::Vec};

/// How the memory is shared out: half to the full operators, and half to the pruned ones.
pub struct Pruning {
    full_pairs: usize,
    pruned_pairs: usize,
    kept_states: usize,
}

impl Pruning {
    /// `None` if every operator fits in so many entries.
    pub fn new(shape: &Shape, limit: usize) -> Option<Self> {
        (shape.operator_entries() > limit as u64).then(|| {
            let states = shape.state_count();
            let full_pairs = limit / 2 / (states * states);
            let pruned_pairs = shape.tying.observed().count().saturating_sub(full_pairs).max(1);
            Self {
                full_pairs,
                pruned_pairs,
                kept_states: limit / 2 / (Matrix::SPARSE_COST * pruned_pairs * states),
            }
        })
    }

    pub fn note(&self) -> String {
        format!(
            "To save memory, each of the {} rarest pairs of action and observation leads only to its {} likeliest states.",
            grouped(self.pruned_pairs),
            self.kept_states
        )
    }

    pub fn model(&self, counts: &Parameters, alphabet: Alphabet) -> Model {
        let (states, probabilities) = (counts.shape.state_count(), counts.probabilities(Smoothing::NONE));
        let with_count =
            |&factorisation: &Factorisation| (factorisation, emission(counts, factorisation).iter().sum());
        let mut factorisations: Vec<(Factorisation, f64)> =
            counts.shape.tying.observed().map(with_count).collect();
        sort_by(&mut factorisations, |left, right| right.1.total_cmp(&left.1));
        let operator = |(rank, &(factorisation, _)): (usize, &(Factorisation, f64))| -> (Pair, Matrix) {
            if rank < self.full_pairs {
                return (factorisation.pair, probabilities.operator(factorisation));
            }
            let seen = emission(counts, factorisation);
            let mut kept: Vec<usize> = (0..states).collect();
            sort_by(&mut kept, |&left, &right| seen[right].total_cmp(&seen[left]));
            kept.truncate(self.kept_states);
            sort_by(&mut kept, Ord::cmp);
            (factorisation.pair, pruned_operator(&probabilities, factorisation, &kept))
        };
        counts.guarded(alphabet, factorisations.iter().enumerate().map(operator).collect())
    }
}

fn emission(table: &Parameters, factorisation: Factorisation) -> &[f64] {
    table.block(factorisation.emission.expect("every pair of a POMDP has an emission"))
}

fn pruned_operator(probabilities: &Parameters, factorisation: Factorisation, kept: &[usize]) -> Matrix {
    let (seen, mut entries) = (emission(probabilities, factorisation), Vec::new());
    for (row, transitions) in
        (0..).zip(probabilities.block(factorisation.transition).chunks_exact(seen.len()))
    {
        let chance = |&column: &usize| transitions[column] * seen[column];
        let growth = dot(transitions, seen) / kept.iter().map(chance).sum::<f64>();
        entries.extend(kept.iter().map(|column| (row, *column as u32, growth * chance(column))));
    }
    Matrix::from_entries(seen.len(), seen.len(), entries)
}
