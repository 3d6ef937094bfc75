//! A test's own count is noisy, as its actions are seldom taken. Other tests tell of the same states, so
//! each prediction is estimated from the whole row: its singular directions are shrunk by how close to the
//! noise they lie.

use crate::learner::counts::{FutureFeatures, Noise, Predictions, Projection, deviations};
use crate::numeric::{Dense, Rng, Subspace, Svd};
use alloc::{vec, vec::Vec};

const ITERATIONS: usize = 1;
/// No direction is removed outright, so that independent tests stay independent.
const LEAST_KEPT: f64 = 0.05;

pub struct Denoiser {
    /// How many directions stand above the noise.
    pub clear_directions: usize,
    mean: Vec<f64>,
    /// From the tests to the directions, and back with the shrinkage.
    into_directions: Dense,
    out_of_directions: Dense,
}

impl Denoiser {
    /// It keeps at most so many directions.
    pub fn new(predictions: &Predictions, noise: &Noise, directions: usize, rng: &mut Rng) -> Self {
        let (table, tests) = (predictions.table(), &predictions.tests);
        let scales = &noise.scales;
        let precision = |row: usize| if table.visits[row] > 0.0 { table.precision[row] } else { 0.0 };
        let noise = noise.level(predictions.rows(), &precision);
        let (mean, deviations) = deviations(predictions.rows(), &table.weights(), scales);
        let mut subspace = Subspace::new(deviations, directions, rng);
        (0..ITERATIONS).for_each(|_| subspace.iterate());
        let Svd { values, mut right, .. } = subspace.singular();
        let mut kept: Vec<f64> =
            values.iter().map(|value| (1.0 - (noise / value) * (noise / value)).max(LEAST_KEPT)).collect();
        if right.is_empty() {
            (right, kept) = (vec![vec![0.0; tests.len()]], vec![0.0]);
        }
        let unscaled = |direction: usize, test: usize| {
            if scales[test] > 0.0 { kept[direction] * right[direction][test] / scales[test] } else { 0.0 }
        };
        Self {
            clear_directions: values.iter().filter(|&&value| value > noise).count(),
            mean,
            into_directions: Dense::from_fn(tests.len(), right.len(), &|test, direction| {
                right[direction][test] * scales[test]
            }),
            out_of_directions: Dense::from_fn(right.len(), tests.len(), &unscaled),
        }
    }

    /// The estimates of some tests, the empty one first, from a row of all.
    pub fn projection(&self, columns: &[usize]) -> Projection {
        let directions = &self.out_of_directions;
        let weight = |direction: usize, entry: usize| {
            if entry == 0 { 0.0 } else { directions.row(direction)[columns[entry]] }
        };
        let weights =
            self.into_directions.times(&Dense::from_fn(directions.height(), columns.len(), &weight));
        let centre =
            columns.iter().map(|&column| if column == 0 { 1.0 } else { self.mean[column] }).collect();
        Projection::new(&self.mean, centre, weights)
    }
}
