//! The true core tests of an explicit domain.

use super::{Tables, Test};
use crate::numeric::{Basis, vector::norm};
use alloc::{vec, vec::Vec};

struct Candidate {
    test: Test,
    /// The part of its outcome vector that the chosen tests do not span.
    remainder: Vec<f64>,
    /// The length of its whole outcome vector.
    length: f64,
}

impl Tables {
    /// Tests whose outcome vectors span those of all tests, the empty test first.
    ///
    /// Rule: extend each chosen test by one pair in front, and choose the extension that lies furthest
    /// outside the span so far, until none does. Source: Littman, Sutton and Singh 2001, theorem 1.
    pub fn core_tests(&self) -> Vec<Test> {
        let (mut basis, mut chosen) = (Basis::default(), Vec::new());
        let mut candidates =
            vec![Candidate { test: Test::new(), remainder: self.outcome_vector(&[]), length: 1.0 }];
        while chosen.len() < self.state_count() && !candidates.is_empty() {
            let remainders = candidates.iter().map(|candidate| norm(&candidate.remainder)).enumerate();
            let furthest = remainders.fold((0, 0.0), |best, next| if next.1 > best.1 { next } else { best });
            let test = candidates.remove(furthest.0).test;
            let outcomes = self.outcome_vector(&test);
            if !basis.extend(outcomes.clone()) {
                continue;
            }
            for candidate in &mut candidates {
                basis.reduce(&mut candidate.remainder, chosen.len());
            }
            for pair in self.alphabet().pairs() {
                let mut remainder = self.prefixed(pair, &outcomes);
                let length = norm(&remainder);
                basis.reduce(&mut remainder, 0);
                candidates.push(Candidate { test: [&[pair], &test[..]].concat(), remainder, length });
            }
            candidates.retain(|candidate| norm(&candidate.remainder) > Basis::TOLERANCE * candidate.length);
            chosen.push(test);
        }
        chosen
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
