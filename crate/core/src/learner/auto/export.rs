//! From the best counts to a [`Model`].

use super::SMOOTHING;
use crate::domain::{Alphabet, Pair, Test, spanning_tests};
use crate::learner::hidden::contexts::Origin;
use crate::learner::hidden::{Parameters, Smoothing, clone_model};
use crate::model::{Linear, Model};
use crate::numeric::{Matrix, sort_by};
use alloc::vec::Vec;

/// A search is too sure of what it finds in a short log. So this much, divided by the square of the steps, is kept for
/// what it rules out, up to the next share.
const DOUBT: f64 = 4000.0;
const MOST_DOUBT: f64 = 0.1;
/// Clones have many small counts, and predict better when more of each is shared among the clones of a context.
const CLONE_DISCOUNT: f64 = 1.5;
/// Each pair extends each core test, so this bounds the work of finding them.
const MAX_TEST_PAIRS: usize = 128;

/// `known_share` is the share of the counts that a clone model's automaton was counted from.
pub fn model(counts: &Parameters, alphabet: Alphabet, known_share: f64) -> Model {
    let automaton = counts.shape.tying.automaton.as_deref();
    let discount = if automaton.is_some() { CLONE_DISCOUNT } else { SMOOTHING.discount };
    let probabilities = counts.probabilities(Smoothing { returned: 1.0, discount });
    let mut model = match automaton {
        Some(automaton) => clone_model(counts, &probabilities, automaton, known_share, alphabet),
        None => probabilities.model(counts, alphabet),
    };
    if automaton.is_none_or(|automaton| automaton.origin != Origin::Markov) {
        let steps: f64 = counts.visits().iter().sum();
        model.guard.floor += (DOUBT / (steps * steps)).min(MOST_DOUBT) / alphabet.observations as f64;
    }
    model
}

/// Tests whose predictions hold all that the model's state does. Only the likeliest pairs are used in them.
pub fn core_tests(linear: &Linear) -> Vec<Test> {
    let with_mass =
        |(pair, operator): &(Pair, Matrix)| (*pair, operator.entries().iter().map(|entry| entry.2).sum());
    let mut masses: Vec<(Pair, f64)> = linear.operators().iter().map(with_mass).collect();
    sort_by(&mut masses, |left, right| right.1.total_cmp(&left.1));
    let mut pairs: Vec<Pair> = masses.iter().take(MAX_TEST_PAIRS).map(|&(pair, _)| pair).collect();
    sort_by(&mut pairs, Ord::cmp);
    spanning_tests(linear.normaliser(), &pairs, &|pair, rest| linear.prefixed(pair, rest))
}
