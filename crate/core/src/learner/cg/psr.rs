//! Reading the PSR out of the matrix: for the next step, and frozen for later.

use super::ConstrainedGradient;
use super::columns::values;
use crate::domain::Pair;
use crate::model::{Guard, Linear, Model};
use crate::numeric::{Matrix, unrolled, vector::unit_vector};
use alloc::{vec, vec::Vec};

/// The least that a core test's prediction is allowed to be once it has left the matrix.
const LEAST_PREDICTION: f64 = 1e-6;

/// The vectors that an online prediction needs. Making them anew would take a third of its time.
#[derive(Clone, Default)]
pub struct Workspace {
    state: Vec<f64>,
    spare: Vec<f64>,
    weights: Vec<f64>,
    mean: Vec<f64>,
    normaliser: Vec<f64>,
}

impl ConstrainedGradient {
    fn core_of(&self, row: &[f32]) -> impl Iterator<Item = f64> {
        self.columns.core().iter().map(|&column| row[column].into())
    }

    /// The core columns' means, which stand for the stationary state (section 4.2).
    fn mean_state(&self) -> impl Iterator<Item = f64> {
        (0..self.core.len()).map(|index| self.window.core_product(0, index) / self.window.core_product(0, 0))
    }

    /// Picks out the empty test, whose prediction is 1.
    fn normaliser(&self) -> Vec<f64> {
        unit_vector(self.core.len(), 0)
    }

    /// It restarts from the state that it is given as the start.
    fn guard(&self) -> Guard {
        let (floor, clip) = (f64::from(self.options.floor), Some([LEAST_PREDICTION, 1.0]));
        Guard { floor, clip, restart_below: floor / 2.0, ..Guard::default() }
    }

    /// Writes p(Q|h) m_t for the test of each column. `weights` is working space.
    fn regress_onto(
        &self,
        state: &[f64],
        weights: &mut [f64],
        columns: impl Iterator<Item = usize>,
        predictions: &mut [f64],
    ) {
        unrolled!(out_of_line size = state.len() => {
            self.window.weigh(state, weights);
            for (prediction, column) in predictions.iter_mut().zip(columns) {
                *prediction = self.window.estimate(&weights[..size], column);
            }
        });
    }

    /// Writes p(Q|h) M(ao), summed over the observations if the pair's is missing.
    #[inline]
    fn apply_operator(&self, pair: Pair, state: &[f64], weights: &mut [f64], product: &mut [f64]) {
        if !pair.is_missing() {
            return self.regress_onto(state, weights, self.columns.extensions(pair), product);
        }
        self.window.weigh(state, weights);
        product.fill(0.0);
        for observation in 0..self.columns.alphabet().observations as u16 {
            for (sum, column) in product.iter_mut().zip(self.columns.extensions(Pair { observation, ..pair }))
            {
                *sum += self.window.estimate(weights, column);
            }
        }
    }

    /// The latest row has seen the buffered steps but nothing after them. The PSR carries its state across
    /// them to the present (footnote 4).
    pub(super) fn predict_through_buffer(&self, action: u16, starts_episode: bool, prediction: &mut [f64]) {
        let Workspace { state, spare, weights, mean, normaliser } = &mut *self.workspace.borrow_mut();
        if normaliser.len() != self.core.len() {
            *normaliser = self.normaliser();
            [*spare, *weights] = [normaliser.clone(), normaliser.clone()];
        }
        state.clear();
        if starts_episode || self.start_row_due {
            state.extend(self.core_of(values(&self.start_row)));
        } else if let Some(row) = &self.withheld {
            state.extend(self.core_of(values(row)));
        } else {
            state.extend(self.window.latest_state().iter().copied());
        }
        mean.clear();
        mean.extend(self.mean_state());
        let guard = self.guard();
        for &pair in self.buffered().iter().filter(|_| !starts_episode) {
            guard.advance(state, spare, mean, normaliser, |from, into| {
                self.apply_operator(pair, from, weights, into);
            });
        }
        self.regress_onto(state, weights, self.columns.one_step(action), prediction);
        guard.make_valid(action, prediction);
    }

    /// Column j of the operator for ao is the regression weights m of the test `ao q_j`.
    pub(super) fn frozen_model(&self) -> Model {
        let (alphabet, size) = (self.columns.alphabet(), self.core.len());
        let unit_weights = |index| {
            let mut weights = vec![0.0; size];
            self.window.weigh(&unit_vector(size, index), &mut weights);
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
        let mean: Vec<f64> = self.mean_state().collect();
        let start =
            if self.episodes > 1 { self.core_of(values(&self.start_row)).collect() } else { mean.clone() };
        let linear =
            Linear::new(alphabet, start, self.normaliser(), alphabet.pairs().map(operator).collect());
        let guard = Guard { restart_state: Some(mean), ..self.guard() };
        Model { core_tests: self.core.clone(), ..Model::linear(linear, guard) }
    }
}
