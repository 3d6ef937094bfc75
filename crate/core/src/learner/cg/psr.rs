//! Reading the PSR out of the matrix: for the next step, and frozen for later.

use super::ConstrainedGradient;
use crate::domain::Pair;
use crate::model::{Guard, Linear, Model};
use crate::numeric::Matrix;
use alloc::{vec, vec::Vec};

/// The least that a core test's prediction is allowed to be once it has left the matrix.
const LEAST_PREDICTION: f64 = 1e-6;

impl ConstrainedGradient {
    fn core_of(&self, row: &[f64]) -> Vec<f64> {
        self.columns.core().iter().map(|&column| row[column]).collect()
    }

    /// The core columns' means, which stand for the stationary state (section 4.2).
    fn mean_state(&self) -> Vec<f64> {
        let rows = self.window.rows().len() as f64;
        self.columns.core().iter().map(|&column| self.window.product(0, column) / rows).collect()
    }

    /// Picks out the empty test, whose prediction is 1.
    fn normaliser(&self) -> Vec<f64> {
        (0..self.core.len()).map(|index| f64::from(index == 0)).collect()
    }

    fn guard(&self) -> Guard {
        let floor = self.options.floor;
        let (clip, restart_state) = (Some([LEAST_PREDICTION, 1.0]), Some(self.mean_state()));
        Guard { floor, clip, restart_below: floor / 2.0, restart_state, ..Guard::default() }
    }

    /// Writes p(Q|h) m_t for the test of each column.
    pub(super) fn regress_onto(
        &self,
        state: &[f64],
        columns: impl Iterator<Item = usize>,
        predictions: &mut [f64],
    ) {
        let mut weights = state.to_vec();
        self.window.solve(&mut weights);
        for (prediction, column) in predictions.iter_mut().zip(columns) {
            *prediction = weights
                .iter()
                .enumerate()
                .map(|(index, weight)| weight * self.window.product(index, column))
                .sum();
        }
    }

    /// The latest row has seen the buffered steps but nothing after them. The PSR carries its state across
    /// them to the present (footnote 4).
    pub(super) fn predict_through_buffer(&self, action: u16, starts_episode: bool, prediction: &mut [f64]) {
        let from_start = starts_episode || self.start_row_due;
        let mut state = self.core_of(if from_start { &self.start_row } else { self.window.latest() });
        let (guard, normaliser, mut spare) = (self.guard(), self.normaliser(), vec![0.0; state.len()]);
        for &pair in self.buffered().iter().filter(|_| !starts_episode) {
            let extensions = self.columns.extensions(pair);
            guard.advance(&mut state, &mut spare, &[], &normaliser, |from, into| {
                self.regress_onto(from, extensions.iter().copied(), into);
            });
        }
        self.regress_onto(&state, self.columns.extensions(Pair { action, observation: 0 })[0].., prediction);
        guard.make_valid(action, prediction);
    }

    /// Column j of the operator for ao is the regression weights m of the test `ao q_j`.
    pub(super) fn frozen_model(&self) -> Model {
        let (alphabet, size) = (self.columns.alphabet(), self.core.len());
        let weights_of = |&column: &usize| {
            let mut weights: Vec<f64> = (0..size).map(|index| self.window.product(index, column)).collect();
            self.window.solve(&mut weights);
            weights
        };
        let operator = |pair| {
            let weights: Vec<Vec<f64>> = self.columns.extensions(pair).iter().map(weights_of).collect();
            (pair, Matrix::from_fn(size, size, &|row, column| weights[column][row]))
        };
        let start = if self.episodes > 1 { self.core_of(&self.start_row) } else { self.mean_state() };
        let linear =
            Linear::new(alphabet, start, self.normaliser(), alphabet.pairs().map(operator).collect());
        Model { core_tests: self.core.clone(), ..Model::linear(linear, self.guard()) }
    }
}
