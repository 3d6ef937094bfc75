//! Discovery (section 3.2). Rule: of the tests in X, take the one for which p({Q, t}|H) has the lowest
//! condition number, for as long as that is below the threshold.

use super::columns::{TestColumns, values};
use super::options::Options;
use super::window::Window;
use crate::domain::Test;
use crate::numeric::vector::{at_least, dot, scale};
use crate::numeric::{Cholesky, symmetric_eigenvalues};
use alloc::{vec, vec::Vec};
use core::ops::Range;

/// Longer tests are so rarely carried out that their columns are never learned.
const MAX_TEST_LENGTH: usize = 12;
/// Stands for the condition number of columns that are dependent to within rounding.
const SINGULAR: f64 = 1e4;
/// Siblings often tie exactly. This margin gives a tie to the first, whatever the rounding.
pub const TIE: f64 = 1e-4;

/// What kept a test out that the paper's rule would have chosen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DiscoveryLimit {
    Tests,
    Memory,
}

pub struct Candidate {
    pub test: Test,
    /// A test that has no column yet is read as a share of its ancestor's.
    column: usize,
    share: f64,
    /// Its column's product with each core column, and with itself.
    overlaps: Vec<f64>,
    square: f64,
}

/// One search for core tests. The matrix is widened only afterwards, once for all the tests chosen.
pub struct CoreTestSearch<'matrix> {
    columns: &'matrix TestColumns,
    window: &'matrix Window,
    barred: &'matrix [Test],
    /// The products of the core columns: row i has those with columns 0 to i.
    core_products: Vec<Vec<f64>>,
    /// The column and share of each test chosen in this search.
    chosen: Vec<(usize, f64)>,
    candidates: Vec<Candidate>,
}

/// The largest eigenvalue of some columns' products, and the columns' condition number.
fn spectrum(size: usize, lower_triangle: &dyn Fn(usize, usize) -> f64) -> (f64, f64) {
    let values = symmetric_eigenvalues(size, &|row, column| lower_triangle(row.max(column), row.min(column)));
    let largest = values[size - 1];
    (largest, libm::sqrt(largest / at_least(values[0], largest / (SINGULAR * SINGULAR))))
}

impl<'matrix> CoreTestSearch<'matrix> {
    pub fn new(columns: &'matrix TestColumns, window: &'matrix Window, barred: &'matrix [Test]) -> Self {
        let products = |later| (0..=later).map(|earlier| window.core_product(earlier, later)).collect();
        let core_products = (0..columns.core().len()).map(products).collect();
        Self { columns, window, barred, core_products, chosen: Vec::new(), candidates: Vec::new() }
    }

    pub fn candidates(&self) -> &[Candidate] {
        &self.candidates
    }

    /// Each candidate's product with one column, or with its own column if none is given.
    fn products_with(&self, other: Option<(usize, f64)>, candidates: &[Candidate]) -> Vec<f64> {
        let columns: Vec<usize> = candidates.iter().map(|candidate| candidate.column).collect();
        let mut products = vec![0.0; columns.len()];
        for row in self.window.rows().map(values) {
            for (product, &column) in products.iter_mut().zip(&columns) {
                *product += f64::from(row[column]) * f64::from(row[other.map_or(column, |other| other.0)]);
            }
        }
        for (product, candidate) in products.iter_mut().zip(candidates) {
            *product *= candidate.share * other.map_or(candidate.share, |other| other.1);
        }
        products
    }

    /// Makes candidates of the one-step extensions of `tests` that are not in `core`.
    pub fn offer_extensions(&mut self, tests: &[Test], core: &[Test]) {
        let pairs = || self.columns.alphabet().pairs();
        let extensions = tests.iter().flat_map(|test| pairs().map(move |pair| [&[pair], &test[..]].concat()));
        let candidate = |test: Test| {
            let (column, share) = self.columns.find(&test);
            let mut overlaps = self.window.products_with_core(column);
            scale(&mut overlaps, share.into());
            Candidate { test, column, share: share.into(), overlaps, square: 0.0 }
        };
        let mut offered: Vec<Candidate> = extensions
            .filter(|test| {
                test.len() <= MAX_TEST_LENGTH && !core.contains(test) && !self.barred.contains(test)
            })
            .map(candidate)
            .collect();
        for (square, candidate) in self.products_with(None, &offered).into_iter().zip(&mut offered) {
            candidate.square = square;
        }
        self.chosen.iter().for_each(|&chosen| self.add_overlaps(chosen, &mut offered));
        self.candidates.append(&mut offered);
    }

    fn add_overlaps(&self, chosen: (usize, f64), candidates: &mut [Candidate]) {
        for (product, candidate) in self.products_with(Some(chosen), candidates).into_iter().zip(candidates) {
            candidate.overlaps.push(product);
        }
    }

    fn core_spectrum(&self) -> (f64, f64) {
        spectrum(self.core_products.len(), &|row, column| self.core_products[row][column])
    }

    /// The condition number of the core columns.
    pub fn core_condition(&self) -> f64 {
        self.core_spectrum().1
    }

    /// The condition number of the core columns with a candidate's.
    pub fn condition_with(&self, candidate: &Candidate) -> f64 {
        let product = |row: usize, column: usize| match self.core_products.get(row) {
            Some(products) => products[column],
            None => candidate.overlaps.get(column).copied().unwrap_or(candidate.square),
        };
        spectrum(self.core_products.len() + 1, &product).1
    }

    /// The place of the best candidate that passes the threshold.
    fn best(&self, threshold: f64) -> Option<usize> {
        let (size, largest) = (self.core_products.len(), self.core_spectrum().0);
        let cell =
            |cell: usize| self.core_products[(cell / size).max(cell % size)][(cell / size).min(cell % size)];
        let mut solver = Cholesky::default();
        solver.factor(size, &(0..size * size).map(cell).collect::<Vec<f64>>(), f64::MIN_POSITIVE);
        let (mut best, mut lowest, mut weights) = (None, threshold, vec![0.0; size]);
        for (place, candidate) in self.candidates.iter().enumerate() {
            // Regressing the column on the core bounds the smallest eigenvalue from above, and so rules out
            // most candidates without a decomposition.
            weights.copy_from_slice(&candidate.overlaps);
            solver.solve(&mut weights);
            let smallest =
                (candidate.square - dot(&weights, &candidate.overlaps)) / (1.0 + dot(&weights, &weights));
            if smallest * lowest * lowest > largest {
                let condition = self.condition_with(candidate);
                if condition < lowest * (1.0 - TIE) {
                    (best, lowest) = (Some(place), condition);
                }
            }
        }
        best
    }

    /// Makes a core column of the candidate, whose test is now the last of `core`.
    fn choose(&mut self, place: usize, core: &[Test]) {
        let mut candidates = core::mem::take(&mut self.candidates);
        let Candidate { column, share, mut overlaps, square, .. } = candidates.remove(place);
        overlaps.push(square);
        self.core_products.push(overlaps);
        self.chosen.push((column, share));
        self.add_overlaps((column, share), &mut candidates);
        self.candidates = candidates;
        self.offer_extensions(&core[core.len() - 1..], core);
    }

    /// Adds tests to `core` by the paper's rule, and says so if a limit stopped it.
    pub fn extend_core(
        mut self,
        core: &mut Vec<Test>,
        threshold: f64,
        options: &Options,
    ) -> Option<DiscoveryLimit> {
        // Another column can only raise a condition number.
        if self.core_condition() >= threshold {
            return None;
        }
        self.offer_extensions(core, core);
        while let Some(place) = self.best(threshold) {
            if core.len() >= options.max_tests {
                return Some(DiscoveryLimit::Tests);
            }
            core.push(self.candidates[place].test.clone());
            if TestColumns::count_for(self.columns.alphabet(), core) > options.max_columns(core.len()) {
                core.pop();
                return Some(DiscoveryLimit::Memory);
            }
            self.choose(place, core);
        }
        None
    }

    /// If the core's condition number is above the limit: which of these core tests it is lowest without.
    pub fn most_dependent(&self, tests: Range<usize>, limit: f64) -> Option<usize> {
        let without = |dropped: usize| {
            let kept = |index: usize| index + usize::from(index >= dropped);
            spectrum(self.core_products.len() - 1, &|row, column| self.core_products[kept(row)][kept(column)])
                .1
        };
        let tests = (self.core_condition() > limit).then_some(tests)?;
        tests
            .map(|index| (index, without(index)))
            .min_by(|left, right| left.1.total_cmp(&right.1))
            .map(|best| best.0)
    }
}
