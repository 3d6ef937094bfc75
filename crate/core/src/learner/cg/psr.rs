//! Reading the PSR out of the matrix: for the next step, and frozen for later.

use super::ConstrainedGradient;
use super::columns::values;
use crate::model::{Guard, Linear, Model};
use crate::numeric::{Matrix, vector::unit_vector};
use alloc::{vec, vec::Vec};

/// The least that a core test's prediction is allowed to be once it has left the matrix.
const LEAST_PREDICTION: f64 = 1e-6;

impl ConstrainedGradient {
    fn core_of(&self, row: &[f32]) -> Vec<f64> {
        self.columns.core().iter().map(|&column| row[column].into()).collect()
    }

    /// The core columns' means, which stand for the stationary state (section 4.2).
    fn mean_state(&self) -> Vec<f64> {
        (0..self.core.len())
            .map(|index| self.window.core_product(0, index) / self.window.core_product(0, 0))
            .collect()
    }

    /// Picks out the empty test, whose prediction is 1.
    fn normaliser(&self) -> Vec<f64> {
        unit_vector(self.core.len(), 0)
    }

    fn guard(&self) -> Guard {
        let floor = f64::from(self.options.floor);
        let (clip, restart_state) = (Some([LEAST_PREDICTION, 1.0]), Some(self.mean_state()));
        Guard { floor, clip, restart_below: floor / 2.0, restart_state, ..Guard::default() }
    }

    /// Writes p(Q|h) m_t for the test of each column.
    fn regress_onto(&self, state: &[f64], columns: impl Iterator<Item = usize>, predictions: &mut [f64]) {
        let mut weights = state.to_vec();
        self.window.weigh(&mut weights);
        for (prediction, column) in predictions.iter_mut().zip(columns) {
            *prediction = self.window.estimate(&weights, column);
        }
    }

    /// The latest row has seen the buffered steps but nothing after them. The PSR carries its state across
    /// them to the present (footnote 4).
    pub(super) fn predict_through_buffer(&self, action: u16, starts_episode: bool, prediction: &mut [f64]) {
        let from_start = starts_episode || self.start_row_due;
        let mut state = if from_start {
            self.core_of(values(&self.start_row))
        } else {
            self.window.latest_state().to_vec()
        };
        let (guard, normaliser, mut spare) = (self.guard(), self.normaliser(), vec![0.0; state.len()]);
        for &pair in self.buffered().iter().filter(|_| !starts_episode) {
            guard.advance(&mut state, &mut spare, &[], &normaliser, |from, into| {
                self.regress_onto(from, self.columns.extensions(pair), into);
            });
        }
        self.regress_onto(&state, self.columns.one_step(action), prediction);
        guard.make_valid(action, prediction);
    }

    /// Column j of the operator for ao is the regression weights m of the test `ao q_j`.
    pub(super) fn frozen_model(&self) -> Model {
        let (alphabet, size) = (self.columns.alphabet(), self.core.len());
        let unit_weights = |index| {
            let mut weights = unit_vector(size, index);
            self.window.weigh(&mut weights);
            weights
        };
        let weights: Vec<Vec<f64>> = (0..size).map(unit_weights).collect();
        let operator = |pair| {
            let extensions: Vec<usize> = self.columns.extensions(pair).collect();
            (
                pair,
                Matrix::from_fn(size, size, &|row, column| {
                    self.window.estimate(&weights[row], extensions[column])
                }),
            )
        };
        let start = if self.episodes > 1 { self.core_of(values(&self.start_row)) } else { self.mean_state() };
        let linear =
            Linear::new(alphabet, start, self.normaliser(), alphabet.pairs().map(operator).collect());
        Model { core_tests: self.core.clone(), ..Model::linear(linear, self.guard()) }
    }
}
