//! Discovery (section 3.2). Rule: of the tests in X, take the one for which p({Q, t}|H) has the lowest
//! condition number, for as long as that is below the threshold.

use super::columns::{Columns, Origin, extensions_of};
use super::options::Options;
use super::window::Window;
use crate::domain::Test;
use crate::numeric::vector::{add_scaled, at_least, dot};
use crate::numeric::{Cholesky, symmetric_eigenvalues};
use alloc::{vec, vec::Vec};

/// Longer tests are so rarely carried out that their columns are never learned.
const MAX_TEST_LENGTH: usize = 12;
/// Stands for the condition number of columns that are dependent to within rounding.
const SINGULAR: f64 = 1e8;

/// What kept a test out that the paper's rule would have chosen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Limit {
    Tests,
    Memory,
}

/// The condition number of some columns, from their products with each other.
fn condition_number(size: usize, product: &dyn Fn(usize, usize) -> f64) -> f64 {
    let values = symmetric_eigenvalues(size, product);
    let largest = values[size - 1];
    libm::sqrt(largest / at_least(values[0], largest / (SINGULAR * SINGULAR)))
}

/// One search for core tests. It reads tests that it has just chosen through their origins, so that the
/// matrix need be widened only once, afterwards.
pub struct Search<'matrix> {
    columns: &'matrix Columns,
    window: &'matrix Window,
    core: Vec<Origin>,
    /// For each test chosen in this search, the product of its column with every column.
    new_products: Vec<Vec<f64>>,
    /// Each column's product with itself, or NaN until it is needed.
    squares: Vec<f64>,
}

impl<'matrix> Search<'matrix> {
    pub fn new(columns: &'matrix Columns, window: &'matrix Window) -> Self {
        let core = columns.core().iter().map(|&column| Origin { column, share: 1.0 }).collect();
        Self { columns, window, core, new_products: Vec::new(), squares: vec![f64::NAN; columns.width()] }
    }

    fn product(&self, core_index: usize, origin: Origin) -> f64 {
        match core_index.checked_sub(self.columns.core().len()) {
            Some(new_index) => origin.value_in(&self.new_products[new_index]),
            None => origin.share * self.window.product(core_index, origin.column),
        }
    }

    fn square(&self, origin: Origin) -> f64 {
        origin.share * origin.value_in(&self.squares)
    }

    /// The tests of X that are not core tests yet.
    pub fn candidates(&mut self, core: &[Test]) -> Vec<(Test, Origin)> {
        let tests = extensions_of(self.columns.alphabet(), core);
        let tests = tests.filter(|test| test.len() <= MAX_TEST_LENGTH && !core.contains(test));
        let candidates: Vec<(Test, Origin)> =
            tests.map(|test| (test.clone(), self.columns.origin(&test))).collect();
        let columns = candidates.iter().map(|(_, origin)| origin.column);
        let mut missing: Vec<(usize, f64)> =
            columns.filter(|&column| self.squares[column].is_nan()).map(|column| (column, 0.0)).collect();
        for row in self.window.rows() {
            for (column, square) in &mut missing {
                *square += row[*column] * row[*column];
            }
        }
        for (column, square) in missing {
            self.squares[column] = square;
        }
        candidates
    }

    /// The condition number of the core columns.
    pub fn core_condition(&self) -> f64 {
        condition_number(self.core.len(), &|row, column| self.product(row, self.core[column]))
    }

    /// The condition number of the core columns with a candidate's.
    pub fn condition_with(&self, candidate: Origin) -> f64 {
        let size = self.core.len();
        condition_number(size + 1, &|row, column| match (row.min(column), row.max(column)) {
            (low, _) if low == size => self.square(candidate),
            (low, high) if high == size => self.product(low, candidate),
            (low, high) => self.product(low, self.core[high]),
        })
    }

    fn best(&mut self, core: &[Test], threshold: f64) -> Option<(Test, Origin)> {
        // Another column can only raise a condition number.
        if self.core_condition() >= threshold {
            return None;
        }
        let size = self.core.len();
        let products: Vec<f64> =
            (0..size * size).map(|cell| self.product(cell / size, self.core[cell % size])).collect();
        let largest = symmetric_eigenvalues(size, &|row, column| products[row * size + column])[size - 1];
        let mut solver = Cholesky::default();
        solver.factor(size, &products, f64::MIN_POSITIVE);
        let (mut best, mut lowest) = (None, threshold);
        for (test, origin) in self.candidates(core) {
            // Regressing the column on the core bounds the smallest eigenvalue from above, and so rules out
            // most candidates without a decomposition.
            let overlaps: Vec<f64> = (0..size).map(|index| self.product(index, origin)).collect();
            let mut weights = overlaps.clone();
            solver.solve(&mut weights);
            let smallest = (self.square(origin) - dot(&weights, &overlaps)) / (1.0 + dot(&weights, &weights));
            if smallest * lowest * lowest > largest {
                let condition = self.condition_with(origin);
                // Siblings often tie exactly; the margin gives a tie to the first, whatever the rounding.
                if condition < lowest * (1.0 - 1e-9) {
                    (best, lowest) = (Some((test, origin)), condition);
                }
            }
        }
        best
    }

    fn choose(&mut self, origin: Origin) {
        let mut products = vec![0.0; self.columns.width()];
        for row in self.window.rows() {
            add_scaled(&mut products, origin.value_in(row), row);
        }
        self.new_products.push(products);
        self.core.push(origin);
    }
}

/// Adds tests to `core` by the paper's rule, and says so if a limit stopped it.
pub fn extend_core(
    core: &mut Vec<Test>,
    columns: &Columns,
    window: &Window,
    options: &Options,
) -> Option<Limit> {
    let mut search = Search::new(columns, window);
    while let Some((test, origin)) = search.best(core, options.threshold) {
        if core.len() >= options.max_tests {
            return Some(Limit::Tests);
        }
        core.push(test);
        if Columns::most_for(columns.alphabet(), core) > options.max_columns(core.len()) {
            core.pop();
            return Some(Limit::Memory);
        }
        search.choose(origin);
    }
    None
}
