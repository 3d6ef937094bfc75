use crate::learner::Training;
use crate::learner::counts::{
    Futures, Moments, Projection, deviations, guarded, mean_strength, with_best_guard,
};
use crate::model::Model;
use crate::numeric::{Dense, Rng, Singular, Subspace, vector::unit_vector};
use alloc::{boxed::Box, sync::Arc, vec, vec::Vec};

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

/// One spectral fit, up to some rank. It also holds the model of every lower rank.
pub struct Fit {
    pub futures: Box<dyn Futures>,
    training: Arc<Training>,
    rank: usize,
    form: Form,
    /// What is taken off each row.
    centre: Vec<f64>,
    column_scales: Vec<f64>,
    subspace: Subspace,
    /// One for each dimension, the mean included.
    pub singular_values: Vec<f64>,
    regression: Option<Regression>,
    slices_done: usize,
}

struct Regression {
    /// A description x has the state 1, and then Uᵀ(x − centre).
    projection: Projection,
    /// The empty test's row of U. Since P(H) is that test's part of P(T,H), this is b∞ = P(H) (Uᵀ P(T,H))⁺.
    empty_test: Vec<f64>,
    moments: Moments,
}

impl Fit {
    pub fn new(
        futures: Box<dyn Futures>,
        form: Form,
        column_scales: Vec<f64>,
        training: Arc<Training>,
        rank: usize,
        rng: &mut Rng,
    ) -> Self {
        let (rows, table) = (futures.rows(), futures.table());
        let (centre, matrix) = match form {
            Form::Centred => deviations(rows, &table.weights(), &column_scales),
            Form::Joint => {
                let total: f64 = table.visits.iter().sum();
                let joint = |row: usize, test: usize| {
                    table.visits[row] / total * rows.row(row)[test] * column_scales[test]
                };
                (vec![0.0; rows.width()], Dense::from_fn(rows.height(), rows.width(), &joint))
            }
        };
        let subspace = Subspace::new(matrix, rank, rng);
        Self {
            futures,
            training,
            rank,
            form,
            centre,
            column_scales,
            subspace,
            singular_values: Vec::new(),
            regression: None,
            slices_done: 0,
        }
    }

    pub fn progress(&self) -> f64 {
        self.slices_done as f64 / (ITERATIONS + 1 + SLICES) as f64
    }

    /// How many of a model's dimensions the mean takes.
    fn mean_dimensions(&self) -> usize {
        usize::from(self.form == Form::Centred)
    }

    /// Once it is finished, the highest rank that it has a model of.
    pub fn finished_rank(&self) -> Option<usize> {
        self.regression
            .as_ref()
            .filter(|_| self.progress() >= 1.0)
            .map(|regression| regression.moments.size() - 1 + self.mean_dimensions())
    }

    pub fn work(&mut self) {
        match &mut self.regression {
            None if self.slices_done < ITERATIONS => self.subspace.iterate(),
            None => self.regression = Some(self.begin_regression()),
            Some(Regression { projection, moments, .. }) => {
                let table = self.futures.table();
                // Least squares on joint probabilities weights a history by the square of its visits.
                let emphasis = if self.form == Form::Joint { &table.visits } else { &table.emphasis };
                for row in (self.slices_done % SLICES..table.height()).step_by(SLICES) {
                    self.futures.add_row(moments, row, emphasis[row], &|description, state| {
                        projection.apply(description, state)
                    });
                }
            }
        }
        self.slices_done += 1;
    }

    fn begin_regression(&mut self) -> Regression {
        let Singular { values, right, .. } = self.subspace.singular();
        let size = 1 + values.len().min(self.rank - self.mean_dimensions());
        let of_mean = (self.form == Form::Centred)
            .then(|| mean_strength(&self.centre, &self.futures.table().weights(), &self.column_scales));
        self.singular_values = of_mean.into_iter().chain(values).collect();
        let weight = |test: usize, entry: usize| {
            entry.checked_sub(1).map_or(0.0, |index| right[index][test] * self.column_scales[test])
        };
        let weights = Dense::from_fn(self.centre.len(), size, &weight);
        Regression {
            empty_test: weights.row(0)[1..].to_vec(),
            projection: Projection::new(&self.centre, unit_vector(size, 0), weights),
            moments: Moments::new(&self.futures.table().counts, size),
        }
    }

    /// `None` until it is finished.
    pub fn model(&self, rank: usize) -> Option<Model> {
        let rank = rank.min(self.finished_rank()?);
        let Regression { moments, empty_test, .. } = self.regression.as_ref()?;
        let (counts, steps) = (&self.futures.table().counts, &self.training.steps);
        Some(match self.form {
            Form::Centred => guarded(moments, rank, &[], counts, steps),
            Form::Joint => {
                let linear = moments.solve_without_constant(empty_test[..rank].to_vec());
                with_best_guard(linear, moments.mean_state(rank + 1).split_off(1), &[], counts, steps)
            }
        })
    }
}
