//! A corner of the prediction matrix, and which of its columns some picked ones explain.

use super::weights::{closest, is_explained};
use super::{NotWorkable, WorkedWorld};
use psr_core::domain::Test;
use psr_core::numeric::sort_by;
use serde::Serialize;

/// Beyond those that are needed, so that there is something to explain and to check.
const SPARE_ROWS: usize = 3;
const SPARE_COLUMNS: usize = 3;

/// Its rank is that of the whole matrix, and the weights that explain a column here hold after every history.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct SmallMatrix {
    /// One for each row, from the start of a run. The first is empty.
    pub histories: Vec<Test>,
    /// The shortest tests are first.
    pub columns: Vec<Column>,
    /// The picked columns that the ones picked before them explain.
    pub needless: Vec<usize>,
    /// The actions that always bring the same observation, which a label can therefore leave out.
    pub blind: Vec<usize>,
}

/// A test's predictions, and the weighted sum of the picked columns that comes closest to them.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "MatrixColumn"))]
pub struct Column {
    /// What is asked.
    pub test: Test,
    /// One for each row.
    pub predictions: Vec<f64>,
    /// One for each picked column, by least squares.
    pub weights: Vec<f64>,
    /// The weighted sum in each row.
    pub sums: Vec<f64>,
    /// The largest distance between a prediction and its sum.
    pub gap: f64,
    /// Whether the sums are the predictions.
    pub explained: bool,
}

fn largest_gap(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).fold(0.0, |most, (left, right)| most.max((left - right).abs()))
}

fn are_same(one: &[f64], other: &[f64]) -> bool {
    largest_gap(one, other) < 1e-12
}

impl WorkedWorld<'_> {
    /// `picked` are places among its columns, which do not depend on what is picked.
    pub fn small_matrix(&self, picked: &[usize]) -> Result<SmallMatrix, NotWorkable> {
        let (mut rows, mut extended) = (self.moments.clone(), 0);
        let most_rows = rows.len() + SPARE_ROWS;
        while extended < rows.len() {
            for moment in self.followers(&rows[extended]) {
                if rows.len() < most_rows && !rows.iter().any(|row| are_same(&row.belief, &moment.belief)) {
                    rows.push(moment);
                }
            }
            extended += 1;
        }
        sort_by(&mut rows, |one, other| by_length(&one.history, &other.history));

        let tests = self.tests_to_show();
        let columns: Vec<_> = tests.iter().map(|test| self.column(&rows, test)).collect();
        let (mut chosen, mut needless) = (Vec::new(), Vec::new());
        for &place in picked {
            let column = columns.get(place).ok_or(NotWorkable::NoColumn(place))?;
            needless.extend(is_explained(&chosen, column).then_some(place));
            chosen.push(column.clone());
        }
        let explain = |(test, predictions): (Test, Vec<f64>)| {
            let fit = closest(&chosen, &predictions);
            let gap = largest_gap(&fit.sums, &predictions);
            Column { test, predictions, weights: fit.weights, sums: fit.sums, gap, explained: fit.is_exact }
        };
        Ok(SmallMatrix {
            histories: rows.into_iter().map(|row| row.history).collect(),
            columns: tests.into_iter().zip(columns).map(explain).collect(),
            needless,
            blind: (0..self.tables.alphabet().actions).filter(|&action| self.is_blind(action)).collect(),
        })
    }

    fn is_blind(&self, action: usize) -> bool {
        let mut outcomes =
            (0..self.tables.state_count()).flat_map(|state| self.tables.outcomes(action, state));
        let first = outcomes.next().map(|outcome| outcome.observation);
        outcomes.all(|outcome| Some(outcome.observation) == first)
    }

    /// The core tests, and the first of their extensions that can succeed and repeat no earlier column.
    fn tests_to_show(&self) -> Vec<Test> {
        let mut tests = self.core_tests.clone();
        let mut seen: Vec<_> = tests.iter().map(|test| self.column(&self.moments, test)).collect();
        seen.push(vec![0.0; self.moments.len()]);
        for test in self.core_tests.iter().flat_map(|test| self.extensions(test)) {
            let column = self.column(&self.moments, &test);
            let has_room = tests.len() < self.core_tests.len() + SPARE_COLUMNS;
            if has_room && !seen.iter().any(|other| are_same(other, &column)) {
                seen.push(column);
                tests.push(test);
            }
        }
        sort_by(&mut tests, by_length);
        tests
    }
}

fn by_length(one: &Test, other: &Test) -> std::cmp::Ordering {
    (one.len(), one).cmp(&(other.len(), other))
}
