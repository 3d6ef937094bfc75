//! The dimension of an explicit domain. A domain from a file gets it in exact arithmetic, where no
//! tolerance has to tell a small remainder from rounding.

use super::{Pair, Tables};
use crate::numeric::Rng;
use alloc::{vec, vec::Vec};
use core::ops::Mul;

/// The largest prime under 2^26, so that a `u64` holds the sum of [`PRODUCTS_PER_SUM`] products.
const PRIME: u64 = 67_108_859;
const PRODUCTS_PER_SUM: usize = 4000;
/// A random candidate misses a direction that exists with a chance of about 2 in [`PRIME`].
const MISSES_TO_STOP: usize = 3;
/// The work grows with the cube of the states, and takes some seconds at this many.
const MAX_STATES_FOR_QUICK_ANSWER: usize = 3000;

/// A rational number modulo a prime, for exact linear algebra.
#[derive(Clone, Copy, Debug)]
pub struct ModularRational(u32);

impl Mul for ModularRational {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self::of(u64::from(self.0) * u64::from(other.0))
    }
}

impl ModularRational {
    fn of(integer: u64) -> Self {
        Self((integer % PRIME) as u32)
    }

    /// By Fermat's little theorem.
    fn inverse(self) -> Self {
        let with_bit =
            |power: Self, bit| if (PRIME - 2) >> bit & 1 == 1 { power * power * self } else { power * power };
        (0..=PRIME.ilog2()).rev().fold(Self(1), with_bit)
    }

    /// Each probability, read as a decimal of 15 places, over the sum of them all.
    pub fn shares(probabilities: &[f64]) -> Vec<Self> {
        let decimals = probabilities.iter().map(|probability| Self::of((probability * 1e15 + 0.5) as u64));
        let scale = Self::of(decimals.clone().map(|decimal| u64::from(decimal.0)).sum()).inverse();
        decimals.map(|decimal| decimal * scale).collect()
    }
}

/// Independent vectors, each kept from its first entry that is not 0. That entry is 1, and is 0 in all later ones.
#[derive(Default)]
struct Echelon(Vec<Vec<u32>>);

impl Echelon {
    /// Adds each vector in turn to `sum`, times what `factor` makes of the sum's entry at the vector's start.
    fn accumulate(&self, sum: &mut [u64], factor: &mut dyn FnMut(u64) -> u32) {
        for vectors in self.0.chunks(PRODUCTS_PER_SUM) {
            for vector in vectors {
                let first = sum.len() - vector.len();
                let factor = u64::from(factor(sum[first]));
                for (sum, &entry) in sum[first..].iter_mut().zip(vector) {
                    *sum = sum.wrapping_add(factor.wrapping_mul(entry.into()));
                }
            }
            sum.iter_mut().for_each(|sum| *sum %= PRIME);
        }
    }

    /// Adds the vector unless it is in the span, and says whether it did.
    fn extend(&mut self, mut vector: Vec<u64>) -> bool {
        self.accumulate(&mut vector, &mut |entry| (PRIME - entry % PRIME) as u32);
        let Some(first) = vector.iter().position(|&entry| entry != 0) else { return false };
        let scale = ModularRational::of(vector[first]).inverse();
        self.0.push(vector[first..].iter().map(|&entry| (ModularRational::of(entry) * scale).0).collect());
        true
    }
}

impl Tables {
    /// The length of the shortest linear predictive state, the empty test included.
    pub fn dimension(&self) -> usize {
        if self.exact.is_empty() { self.core_tests().len() } else { self.exact_dimension() }
    }

    /// The dimension, unless the domain is so large that it would take minutes.
    pub fn quick_dimension(&self) -> Option<usize> {
        (self.state_count() <= MAX_STATES_FOR_QUICK_ANSWER).then(|| self.dimension())
    }

    /// Rule: the outcome vectors span the smallest space that holds the vector of ones and is closed under
    /// every operator. Grow it by a random mixture of the operators, applied to a random vector of the space
    /// so far, until that adds nothing.
    fn exact_dimension(&self) -> usize {
        let (mut span, mut rng, mut misses) = (Echelon::default(), Rng::from_word(0), 0);
        let mut draw = || rng.below(PRIME as usize) as u32;
        span.extend(vec![1; self.state_count()]);
        while span.0.len() < self.state_count() && misses < MISSES_TO_STOP {
            let mut vector = vec![0; self.state_count()];
            span.accumulate(&mut vector, &mut |_| draw());
            let weights: Vec<u32> = self.alphabet().pairs().map(|_| draw()).collect();
            misses = if span.extend(self.mixture_applied(&weights, &vector)) { 0 } else { misses + 1 };
        }
        span.0.len()
    }

    /// The sum over the pairs of weight × operator × vector.
    fn mixture_applied(&self, weights: &[u32], vector: &[u64]) -> Vec<u64> {
        let (mut product, mut exact) = (vec![0; vector.len()], self.exact.iter());
        for action in 0..self.alphabet().actions {
            for (state, sum) in product.iter_mut().enumerate() {
                for (outcome, &probability) in self.outcomes(action, state).iter().zip(&mut exact) {
                    let weight =
                        weights[self.alphabet().index(Pair::new(action, outcome.observation.into()))];
                    let term = probability
                        * ModularRational(weight)
                        * ModularRational(vector[outcome.next as usize] as u32);
                    *sum += u64::from(term.0);
                }
            }
        }
        product
    }
}
