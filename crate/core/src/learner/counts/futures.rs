//! How a learner describes the future of a history, and the regression on any state made from that.

use super::{Moments, Occurrences, Table, TestSet};
use crate::domain::Test;
use crate::numeric::Dense;
use alloc::{rc::Rc, vec, vec::Vec};

/// What followed a shorter history counts as this many tries in the estimate for a longer one.
pub const TRUST: f64 = 1.0;
/// The same for the empty history, which says little about any other.
const TRUST_IN_EMPTY: f64 = 0.1;

/// A list of numbers for what tends to follow a history.
pub trait Futures {
    fn table(&self) -> &Table;

    /// A description for each row of the table.
    fn rows(&self) -> &Dense;

    /// Writes the description for a few occurrences, whose history ends like that of a row.
    fn describe(&self, seen: Occurrences, like_row: usize, description: &mut [f64]);

    /// Adds one row to a regression whose state `to_state` makes from a description.
    fn add_row(&self, moments: &mut Moments, row: usize, to_state: &dyn Fn(&[f64], &mut [f64])) {
        let table = self.table();
        let (mut state, mut description) = (vec![0.0; moments.size()], vec![0.0; self.rows().width()]);
        to_state(self.rows().row(row), &mut state);
        if row == table.histories.start && row != 0 {
            moments.set_start(&state);
        }
        moments.add(&state, table.row(row), &mut |pair, seen, next_state| {
            self.describe(seen, table.histories.next(row, pair), &mut description);
            to_state(&description, next_state);
        });
    }
}

fn trust_in(row: usize) -> f64 {
    if row == 0 { TRUST_IN_EMPTY } else { TRUST }
}

/// The table p(T|H).
pub struct Predictions {
    table: Rc<Table>,
    pub tests: TestSet,
    /// The chance of each test's last observation.
    chances: Dense,
    predictions: Dense,
}

impl Predictions {
    pub fn new(table: Rc<Table>, tests: TestSet) -> Self {
        let shorter = &table.histories.shorter;
        // These also count the moments that belong to a longer history.
        let mut inclusive = Dense::zeros(table.height(), tests.len());
        inclusive.row_mut(0).copy_from_slice(&tests.overall_chances(&table.counts));
        let mut chances = inclusive.clone();
        for (row, &suffix) in shorter.iter().enumerate() {
            chances.row_mut(row).copy_from_slice(inclusive.row(suffix));
            if row != 0 && shorter[row..].contains(&row) {
                inclusive.row_mut(row).copy_from_slice(chances.row(row));
                let everywhere = table.histories.occurrences(&table.counts, row);
                tests.refine(everywhere, trust_in(suffix), inclusive.row_mut(row));
            }
            tests.refine(table.row(row), trust_in(suffix), chances.row_mut(row));
        }
        let mut predictions = chances.clone();
        predictions.rows_mut().for_each(|row| tests.multiply_out(row));
        Self { table, tests, chances, predictions }
    }

    /// The sums behind Eq. 2 of Liu et al. 2016, for core tests that begin with the empty one.
    pub fn moments(table: &Rc<Table>, core_tests: &[Test]) -> Moments {
        let predictions = Self::new(table.clone(), TestSet::new(core_tests));
        let columns = predictions.tests.positions(core_tests);
        let mut moments = Moments::new(&table.counts, columns.len());
        for row in 0..table.height() {
            predictions.add_row(&mut moments, row, &|predictions, state| pick(predictions, &columns, state));
        }
        moments
    }
}

/// Copies some of the predictions into a state.
pub fn pick(predictions: &[f64], columns: &[usize], state: &mut [f64]) {
    state.iter_mut().zip(columns).for_each(|(entry, &column)| *entry = predictions[column]);
}

impl Futures for Predictions {
    fn table(&self) -> &Table {
        &self.table
    }

    fn rows(&self) -> &Dense {
        &self.predictions
    }

    fn describe(&self, seen: Occurrences, like_row: usize, description: &mut [f64]) {
        description.copy_from_slice(self.chances.row(like_row));
        self.tests.refine(seen, trust_in(like_row), description);
        self.tests.multiply_out(description);
    }
}

/// The weighted mean of some rows, and how each departs from it: scaled by the root of its weight, so that
/// all rows are equally noisy, and by a factor for each column.
pub fn deviations(rows: &Dense, weights: &[f64], column_scales: &[f64]) -> (Vec<f64>, Dense) {
    let (mut mean, total) = (vec![0.0; rows.width()], weights.iter().sum::<f64>());
    rows.add_rows(&weights.iter().map(|weight| weight / total).collect::<Vec<f64>>(), &mut mean);
    let mut deviations = rows.clone();
    for (row, &weight) in deviations.rows_mut().zip(weights) {
        let root = libm::sqrt(weight);
        for ((value, mean), scale) in row.iter_mut().zip(&mean).zip(column_scales) {
            // A column that never changes must give zero, and not the rounding error of its mean.
            let gap = *value - mean;
            *value = if gap.abs() > 1e-13 { gap * root * scale } else { 0.0 };
        }
    }
    (mean, deviations)
}
