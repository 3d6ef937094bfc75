use super::{SuffixArray, TestSet};
use crate::numeric::Dense;
use alloc::vec::Vec;

/// The error of a test with fewer successes than this comes in jumps, which scaling must not blow up.
const RARE_SUCCESSES: f64 = 50.0;

/// The sampling error in the columns of a table. A prediction p from n tries has the variance p(1 − p) / n.
pub struct Noise {
    /// For each test, the share of all steps at which the policy would have carried out its actions.
    pub tried_shares: Vec<f64>,
    /// For each test, the factor that brings the error of its column to about that of the others.
    pub scales: Vec<f64>,
    /// What p(1 − p) becomes in a scaled column, for one occurrence of a history.
    factors: Vec<f64>,
}

impl Noise {
    pub fn new(tests: &TestSet, counts: &SuffixArray) -> Self {
        let (mut predictions, total) = (tests.overall_chances(counts), counts.anywhere().count());
        tests.multiply_out(&mut predictions);
        let mut noise = Self { tried_shares: Vec::new(), scales: Vec::new(), factors: Vec::new() };
        for (test, prediction) in tests.tests().iter().zip(predictions) {
            let successes = counts.find(false, test).count();
            let share = if prediction > 0.0 { successes / total / prediction } else { 0.0 };
            let rarity = total / (successes + RARE_SUCCESSES);
            noise.tried_shares.push(share);
            noise.scales.push(share * libm::sqrt(rarity));
            noise.factors.push(share * rarity);
        }
        noise
    }

    /// The variance of one occurrence's outcomes, scaled and summed over the tests.
    pub fn of_row(&self, predictions: &[f64]) -> f64 {
        let variances =
            predictions.iter().zip(&self.factors).map(|(chance, factor)| chance * (1.0 - chance) * factor);
        variances.sum::<f64>().max(0.0)
    }

    /// About the largest singular value that sampling error alone would give the deviations of a table whose
    /// rows are weighted by their counts times `precision`: the length of a row of errors plus that of a column.
    pub fn level(&self, predictions: &Dense, precision: &dyn Fn(usize) -> f64) -> f64 {
        let total: f64 =
            predictions.rows().enumerate().map(|(index, row)| precision(index) * self.of_row(row)).sum();
        // A test that has never been seen to vary still cannot be known better than to one count.
        1.0 + libm::sqrt(total / predictions.height() as f64) + libm::sqrt(total / predictions.width() as f64)
    }
}
