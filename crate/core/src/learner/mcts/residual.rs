//! How much of the table's variation a set of tests leaves unexplained, when every column is regressed on
//! theirs. Adding a test extends a Cholesky factor by one row, which also gives every other test's gain.

use crate::learner::counts::deviations;
use crate::numeric::{Dense, sort_by_key};
use alloc::{vec, vec::Vec};

/// A column with less than this share of its variation left lies in the span of those chosen.
const SPANNED: f64 = 1e-10;
const NEARLY_SPANNED: f64 = 1e-4;
/// Added to each column's sum of squares, so that a test that hardly ever succeeds explains nothing.
const RIDGE: f64 = 0.01;

pub struct Residual {
    /// G: the weighted covariances of the columns.
    covariances: Dense,
    /// G W G, scaled so that explaining everything gains 1. W weighs each column by the inverse of its noise.
    explained: Dense,
    /// What [`Span::regularised_gain`] adds to each test's variance. It is infinite for a copy of an earlier column, as
    /// when a test ends in a step that never fails, or such copies would fill the legal tests of a node.
    margins: Vec<f64>,
}

/// The regression on the tests chosen so far.
pub struct Span<'residual> {
    residual: &'residual Residual,
    /// Each test adds l to `factors` and v to `cofactors`; then G loses lᵀl, and G W G loses lᵀv + vᵀl.
    factors: Dense,
    cofactors: Dense,
    count: usize,
    /// The diagonals of what is left of the two.
    variances: Vec<f64>,
    explained_variances: Vec<f64>,
    pub unexplained: f64,
}

impl Residual {
    /// The table, with its rows' weights and the factors that even out its columns' noise.
    pub fn new(table: &Dense, row_weights: &[f64], noise_scales: &[f64]) -> Self {
        let size = table.width();
        let covariances = deviations(table, row_weights, &vec![1.0; size]).1.transposed().gram();
        let weights: Vec<f64> = noise_scales.iter().map(|scale| scale * scale).collect();
        let total: f64 = (0..size).map(|test| weights[test] * covariances.row(test)[test]).sum();
        let scales: Vec<f64> = weights.iter().map(|weight| libm::sqrt(weight / (total + RIDGE))).collect();
        let explained =
            Dense::from_fn(size, size, &|test, other| covariances.row(test)[other] * scales[other]);
        let variance = |test: usize| covariances.row(test)[test];
        let margin = |test: usize| {
            let distance =
                |other: usize| variance(test) + variance(other) - 2.0 * covariances.row(test)[other];
            let is_copy = (0..test).any(|other| distance(other) <= SPANNED * variance(test));
            if is_copy { f64::INFINITY } else { NEARLY_SPANNED * (variance(test) + RIDGE) }
        };
        Self { explained: explained.gram(), margins: (0..size).map(margin).collect(), covariances }
    }

    /// The span of the tests, with room for `room` in all.
    pub fn span(&self, tests: &[usize], room: usize) -> Span<'_> {
        let size = self.covariances.width();
        let mut span = Span {
            residual: self,
            factors: Dense::zeros(room, size),
            cofactors: Dense::zeros(room, size),
            count: 0,
            variances: (0..size).map(|test| self.covariances.row(test)[test] + RIDGE).collect(),
            explained_variances: (0..size).map(|test| self.explained.row(test)[test]).collect(),
            unexplained: 1.0,
        };
        tests.iter().for_each(|&test| span.add(test));
        span
    }

    /// Adds the test that gains most until there are `size`, and gives what is then unexplained.
    /// Tests in `avoided` are taken only when no other is left.
    pub fn complete_greedily(&self, chosen: &mut Vec<usize>, size: usize, avoided: &[usize]) -> f64 {
        let mut span = self.span(chosen, size);
        let mut unused: Vec<usize> =
            (1..self.covariances.width()).filter(|test| !chosen.contains(test)).collect();
        sort_by_key(&mut unused, |test| avoided.contains(test));
        let mut preferred = unused.partition_point(|test| !avoided.contains(test));
        while chosen.len() < size {
            let gains = unused[..preferred].iter().map(|&test| span.regularised_gain(test)).enumerate();
            let best = gains.fold((0, 0.0), |best, next| if next.1 > best.1 { next } else { best });
            let test = unused.remove(best.0);
            preferred = preferred.saturating_sub(1);
            span.add(test);
            chosen.push(test);
        }
        span.unexplained
    }
}

impl Span<'_> {
    fn spans(&self, test: usize) -> bool {
        self.variances[test] <= SPANNED * self.residual.covariances.row(test)[test]
    }

    /// How much adding the test would take off the unexplained share.
    pub fn gain(&self, test: usize) -> f64 {
        if self.spans(test) { 0.0 } else { self.explained_variances[test] / self.variances[test] }
    }

    /// The gain, less for a test that is nearly in the span: it would make the regression ill-conditioned.
    #[inline]
    pub fn regularised_gain(&self, test: usize) -> f64 {
        self.explained_variances[test] / (self.variances[test].abs() + self.residual.margins[test])
    }

    fn add(&mut self, test: usize) {
        if self.spans(test) {
            return;
        }
        let (gain, root) = (self.gain(test), libm::sqrt(self.variances[test]));
        let minus_column =
            |rows: &Dense| rows.rows().take(self.count).map(|row| -row[test]).collect::<Vec<f64>>();
        let (by_factor, by_cofactor) = (minus_column(&self.factors), minus_column(&self.cofactors));
        let mut factor = self.residual.covariances.row(test).to_vec();
        factor[test] += RIDGE;
        self.factors.add_rows(&by_factor, &mut factor);
        let mut cofactor = self.residual.explained.row(test).to_vec();
        self.factors.add_rows(&by_cofactor, &mut cofactor);
        self.cofactors.add_rows(&by_factor, &mut cofactor);
        let diagonals = self.variances.iter_mut().zip(&mut self.explained_variances);
        for ((factor, cofactor), (variance, explained)) in factor.iter_mut().zip(&mut cofactor).zip(diagonals)
        {
            *factor /= root;
            *cofactor = *cofactor / root - 0.5 * gain * *factor;
            *variance -= *factor * *factor;
            *explained -= 2.0 * *factor * *cofactor;
        }
        self.factors.row_mut(self.count).copy_from_slice(&factor);
        self.cofactors.row_mut(self.count).copy_from_slice(&cofactor);
        self.count += 1;
        self.unexplained = (self.unexplained - gain).max(0.0);
    }
}
