//! How a learner describes the future of a history, and the regression on any state made from that.

use super::{Histories, HistoryTable, Moments, Occurrences, SuffixArray, TestSet};
use crate::numeric::Dense;
use alloc::{sync::Arc, vec};

/// What followed a shorter history counts as this many tries in the estimate for a longer one.
pub const PRIOR_STRENGTH: f64 = 0.3;
/// The same for the empty history, which says little about any other.
const EMPTY_PRIOR_STRENGTH: f64 = 0.1;

/// A list of numbers for what tends to follow a history.
pub trait FutureFeatures: Send + Sync {
    fn table(&self) -> &HistoryTable;

    /// A description for each row of the table.
    fn rows(&self) -> &Dense;

    /// Writes the description for a few occurrences, whose history ends like that of a row.
    fn describe(&self, seen: Occurrences, like_row: usize, description: &mut [f64]);

    /// The regression over all rows, for a state of `size` entries.
    fn moments(&self, size: usize, to_state: &dyn Fn(&[f64], &mut [f64])) -> Moments {
        let mut moments = Moments::new(&self.table().counts, size);
        for (row, &precision) in self.table().precision.iter().enumerate() {
            self.add_row(&mut moments, row, precision, to_state);
        }
        moments
    }

    /// Adds one row to a regression whose state `to_state` makes from a description. Each of the row's
    /// visits counts `precision` times.
    fn add_row(
        &self,
        moments: &mut Moments,
        row: usize,
        precision: f64,
        to_state: &dyn Fn(&[f64], &mut [f64]),
    ) {
        let table = self.table();
        let (mut state, mut description) = (vec![0.0; moments.size()], vec![0.0; self.rows().width()]);
        to_state(self.rows().row(row), &mut state);
        if row == table.histories.start && row != 0 {
            moments.set_start(&state);
        }
        moments.add(&state, precision, table.row(row), &mut |pair, seen, next_state| {
            self.describe(seen, table.histories.next(row, pair), &mut description);
            to_state(&description, next_state);
        });
    }
}

fn prior_strength_of(row: usize) -> f64 {
    if row == 0 { EMPTY_PRIOR_STRENGTH } else { PRIOR_STRENGTH }
}

/// The chances after each history that is `wanted`, over all its occurrences: those that belong to a longer
/// history too. The suffix of a wanted history must be wanted.
pub(super) fn inclusive_chances(
    counts: &SuffixArray,
    histories: &Histories,
    tests: &TestSet,
    wanted: &dyn Fn(usize) -> bool,
) -> Dense {
    let mut chances = Dense::zeros(histories.list.len(), tests.len());
    chances.row_mut(0).copy_from_slice(&tests.overall_chances(counts));
    for (row, &suffix) in histories.shorter.iter().enumerate().skip(1).filter(|entry| wanted(entry.0)) {
        let mut estimate = chances.row(suffix).to_vec();
        tests.refine(histories.occurrences(counts, row), prior_strength_of(suffix), &mut estimate);
        chances.row_mut(row).copy_from_slice(&estimate);
    }
    chances
}

/// The table p(T|H).
pub struct Predictions {
    table: Arc<HistoryTable>,
    pub tests: TestSet,
    /// The chance of each test's last observation.
    chances: Dense,
    predictions: Dense,
}

impl Predictions {
    pub fn new(table: Arc<HistoryTable>, tests: TestSet) -> Self {
        let shorter = &table.histories.shorter;
        let inclusive =
            inclusive_chances(&table.counts, &table.histories, &tests, &|row| shorter[row..].contains(&row));
        let mut chances = Dense::zeros(table.height(), tests.len());
        for (row, &suffix) in shorter.iter().enumerate() {
            chances.row_mut(row).copy_from_slice(inclusive.row(suffix));
            tests.refine(table.row(row), prior_strength_of(suffix), chances.row_mut(row));
        }
        let mut predictions = chances.clone();
        predictions.rows_mut().for_each(|row| tests.multiply_out(row));
        Self { table, tests, chances, predictions }
    }
}

/// Copies some of the predictions into a state.
pub fn pick(predictions: &[f64], columns: &[usize], state: &mut [f64]) {
    state.iter_mut().zip(columns).for_each(|(entry, &column)| *entry = predictions[column]);
}

impl FutureFeatures for Predictions {
    fn table(&self) -> &HistoryTable {
        &self.table
    }

    fn rows(&self) -> &Dense {
        &self.predictions
    }

    fn describe(&self, seen: Occurrences, like_row: usize, description: &mut [f64]) {
        description.copy_from_slice(self.chances.row(like_row));
        self.tests.refine(seen, prior_strength_of(like_row), description);
        self.tests.multiply_out(description);
    }
}
