use crate::learner::Training;
use crate::learner::counts::{Futures, Moments, Projection, deviations, guarded};
use crate::model::Model;
use crate::numeric::{Dense, Rng, Singular, Subspace, vector::unit_vector};
use alloc::{boxed::Box, rc::Rc, vec::Vec};

const ITERATIONS: usize = 2;
/// The regression is summed in this many slices.
const SLICES: usize = 32;

/// One spectral fit, up to some rank. It also holds the model of every lower rank.
pub struct Fit {
    pub futures: Box<dyn Futures>,
    training: Rc<Training>,
    rank: usize,
    mean: Vec<f64>,
    column_scales: Vec<f64>,
    subspace: Subspace,
    pub singular_values: Vec<f64>,
    regression: Option<Regression>,
    slices_done: usize,
}

struct Regression {
    /// A description x has the state 1, and then Uᵀ(x − mean).
    projection: Projection,
    moments: Moments,
}

impl Fit {
    pub fn new(
        futures: Box<dyn Futures>,
        column_scales: Vec<f64>,
        training: Rc<Training>,
        rank: usize,
        rng: &mut Rng,
    ) -> Self {
        let (mean, deviations) = deviations(futures.rows(), &futures.table().weights(), &column_scales);
        let subspace = Subspace::new(deviations, rank, rng);
        Self {
            futures,
            training,
            rank,
            mean,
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

    /// Once it is finished, the highest rank that it has a model of.
    pub fn finished_rank(&self) -> Option<usize> {
        self.regression
            .as_ref()
            .filter(|_| self.progress() >= 1.0)
            .map(|regression| regression.moments.size())
    }

    pub fn work(&mut self) {
        match &mut self.regression {
            None if self.slices_done < ITERATIONS => self.subspace.iterate(),
            None => self.regression = Some(self.begin_regression()),
            Some(Regression { projection, moments }) => {
                for row in (self.slices_done % SLICES..self.futures.table().height()).step_by(SLICES) {
                    self.futures
                        .add_row(moments, row, &|description, state| projection.apply(description, state));
                }
            }
        }
        self.slices_done += 1;
    }

    fn begin_regression(&mut self) -> Regression {
        let Singular { values, right, .. } = self.subspace.singular();
        let size = self.rank.min(values.len() + 1);
        self.singular_values = values;
        let weight = |test: usize, entry: usize| {
            entry.checked_sub(1).map_or(0.0, |index| right[index][test] * self.column_scales[test])
        };
        let centre = unit_vector(size, 0);
        let projection = Projection::new(&self.mean, centre, Dense::from_fn(self.mean.len(), size, &weight));
        Regression { projection, moments: Moments::new(&self.futures.table().counts, size) }
    }

    /// `None` until it is finished.
    pub fn model(&self, rank: usize) -> Option<Model> {
        let (rank, moments) = (rank.min(self.finished_rank()?), &self.regression.as_ref()?.moments);
        Some(guarded(moments, rank, &[], &self.futures.table().counts, &self.training.steps))
    }
}
