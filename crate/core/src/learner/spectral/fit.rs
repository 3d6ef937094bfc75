use crate::learner::Training;
use crate::learner::counts::{
    FutureFeatures, Moments, Projection, deviations, guarded, mean_singular_value, with_best_guard,
};
use crate::learner::paced::Pace;
use crate::model::Model;
use crate::numeric::{Dense, Rng, Subspace, Svd, vector::unit_vector};
use alloc::{boxed::Box, sync::Arc, vec, vec::Vec};
use core::ops::Range;

const ITERATIONS: usize = 2;
/// The regression is summed in this many slices.
const SLICES: usize = 32;

/// Which matrix is decomposed, once its columns are scaled.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// How each row departs from the mean, scaled to even out the rows' noise. The mean is the first dimension.
    Centred,
    /// Each row times its visits, which is in proportion to the joint probabilities P(T,H).
    Joint,
}

/// A table to decompose.
pub struct Hankel {
    pub future_features: Box<dyn FutureFeatures>,
    pub form: Form,
    pub column_scales: Vec<f64>,
    pub training: Arc<Training>,
}

/// One spectral fit, up to some rank. It also holds the model of every lower rank.
pub struct SpectralFit {
    pub hankel: Hankel,
    /// The highest rank that it has a model of.
    pub rank: usize,
    /// One for each dimension, the mean included.
    pub singular_values: Vec<f64>,
    /// The empty test's row of U. Since P(H) is that test's part of P(T,H), this is b∞ = P(H) (Uᵀ P(T,H))⁺.
    empty_test: Vec<f64>,
    moments: Moments,
}

impl Hankel {
    /// What is taken off each row, and the matrix that is left once it is scaled.
    fn scaled(&self) -> (Vec<f64>, Dense) {
        let (rows, table) = (self.future_features.rows(), self.future_features.table());
        match self.form {
            Form::Centred => deviations(rows, &table.weights(), &self.column_scales),
            Form::Joint => {
                let total: f64 = table.visits.iter().sum();
                let joint = |row: usize, test: usize| {
                    table.visits[row] / total * rows.row(row)[test] * self.column_scales[test]
                };
                (vec![0.0; rows.width()], Dense::from_fn(rows.height(), rows.width(), &joint))
            }
        }
    }

    /// The progress that it reports runs through `progress`.
    pub async fn fit(self, rank: usize, rng: &mut Rng, pace: &Pace, progress: Range<f64>) -> SpectralFit {
        let per_slice = (progress.end - progress.start) / (ITERATIONS + 1 + SLICES) as f64;
        let pause = |slices_done: usize| pace.pause_at(progress.start + per_slice * slices_done as f64);
        let (table, (centre, matrix)) = (self.future_features.table(), self.scaled());
        let mut subspace = Subspace::new(matrix, rank, rng);
        for iteration in 0..ITERATIONS {
            pause(iteration).await;
            subspace.iterate();
        }
        pause(ITERATIONS).await;

        let Svd { values, right, .. } = subspace.singular();
        let of_mean = (self.form == Form::Centred)
            .then(|| mean_singular_value(&centre, &table.weights(), &self.column_scales));
        let singular_values: Vec<f64> = of_mean.into_iter().chain(values).collect();
        let rank = rank.min(singular_values.len());
        // A description x has the state 1, and then Uᵀ(x − centre). The 1 is the mean's dimension, if it has one.
        let size = rank + usize::from(of_mean.is_none());
        let weight = |test: usize, entry: usize| {
            entry.checked_sub(1).map_or(0.0, |index| right[index][test] * self.column_scales[test])
        };
        let weights = Dense::from_fn(centre.len(), size, &weight);
        let empty_test = weights.row(0)[1..].to_vec();
        let projection = Projection::new(&centre, unit_vector(size, 0), weights);

        let mut moments = Moments::new(&table.counts, size);
        // Least squares on joint probabilities weights a history by the square of its visits.
        let precision = if self.form == Form::Joint { &table.visits } else { &table.precision };
        for slice in (ITERATIONS + 1..).take(SLICES) {
            pause(slice).await;
            for row in (slice % SLICES..table.height()).step_by(SLICES) {
                self.future_features.add_row(&mut moments, row, precision[row], &|description, state| {
                    projection.apply(description, state)
                });
            }
        }
        SpectralFit { hankel: self, rank, singular_values, empty_test, moments }
    }
}

impl SpectralFit {
    pub fn model(&self, rank: usize) -> Model {
        let (rank, Self { hankel, moments, empty_test, .. }) = (rank.min(self.rank), self);
        let (counts, steps) = (&hankel.future_features.table().counts, &hankel.training.steps);
        match hankel.form {
            Form::Centred => guarded(moments, rank, &[], counts, steps),
            Form::Joint => {
                let linear = moments.solve_without_constant(empty_test[..rank].to_vec());
                with_best_guard(linear, moments.mean_state(rank + 1).split_off(1), &[], counts, steps)
            }
        }
    }
}
