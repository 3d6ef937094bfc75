//! The core tests of an explicit domain, or of any other linear system.

use super::{Pair, Tables, Test};
use crate::numeric::{Basis, vector::norm};
use alloc::{vec, vec::Vec};

struct Extension {
    test: Test,
    /// The part of its outcome vector that the chosen tests do not span.
    remainder: Vec<f64>,
    /// The length of its whole outcome vector.
    length: f64,
}

/// Tests whose outcome vectors span those of all tests, the empty test first. `empty` is its outcome
/// vector, and `prefixed` gives that of a test with a pair put before it, from the test's own.
///
/// Rule: extend each chosen test by one pair in front, and choose the extension that lies furthest
/// outside the span so far, until none does. Source: Littman, Sutton and Singh 2001, theorem 1.
pub fn spanning_tests(
    empty: &[f64],
    pairs: &[Pair],
    prefixed: &dyn Fn(Pair, &[f64]) -> Vec<f64>,
) -> Vec<Test> {
    let outcome_vector =
        |test: &[Pair]| test.iter().rev().fold(empty.to_vec(), |rest, &pair| prefixed(pair, &rest));
    let (mut basis, mut chosen) = (Basis::default(), Vec::new());
    let mut candidates = vec![Extension { test: Test::new(), remainder: empty.to_vec(), length: 1.0 }];
    while chosen.len() < empty.len() && !candidates.is_empty() {
        let remainders = candidates.iter().map(|candidate| norm(&candidate.remainder)).enumerate();
        let furthest = remainders.fold((0, 0.0), |best, next| if next.1 > best.1 { next } else { best });
        let test = candidates.remove(furthest.0).test;
        let outcomes = outcome_vector(&test);
        if !basis.extend(outcomes.clone()) {
            continue;
        }
        for candidate in &mut candidates {
            basis.reduce(&mut candidate.remainder, chosen.len());
        }
        for &pair in pairs {
            let mut remainder = prefixed(pair, &outcomes);
            let length = norm(&remainder);
            basis.reduce(&mut remainder, 0);
            candidates.push(Extension { test: [&[pair], &test[..]].concat(), remainder, length });
        }
        candidates.retain(|candidate| norm(&candidate.remainder) > Basis::TOLERANCE * candidate.length);
        chosen.push(test);
    }
    chosen
}

impl Tables {
    /// The domain's true core tests, the empty one first.
    pub fn core_tests(&self) -> Vec<Test> {
        let pairs: Vec<Pair> = self.alphabet().pairs().collect();
        spanning_tests(&self.outcome_vector(&[]), &pairs, &|pair, rest| self.prefixed(pair, rest))
    }

    /// How many of the tests, with the empty one, are linearly independent.
    pub fn rank_of(&self, tests: &[Test]) -> usize {
        let mut basis = Basis::default();
        for test in core::iter::once(&Test::new()).chain(tests) {
            basis.extend(self.outcome_vector(test));
        }
        basis.vectors().len()
    }
}
