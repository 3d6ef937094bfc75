use super::Shape;
use super::tying::MAIN;
use crate::numeric::{Rng, vector::at_least};
use alloc::{sync::Arc, vec, vec::Vec};

/// No probability is smaller, so that no step is impossible and no product leaves the range of `f32`.
pub const FLOOR: f64 = 1e-9;

/// A number for each cell of a shape: probabilities, or expected counts.
#[derive(Clone, Debug)]
pub struct Parameters {
    pub shape: Arc<Shape>,
    pub values: Vec<f64>,
}

/// How counts become probabilities.
///
/// Rule: a count n loses d n / (n + d), which is about d for a large count and nearly all of a small one.
/// Of what a distribution loses, the share `returned` goes to the outcomes that its whole CPD has, in
/// proportion to what they lost. This is Kneser and Ney's 1995 smoothing, for counts that are not whole.
#[derive(Clone, Copy, Debug)]
pub struct Smoothing {
    pub discount: f64,
    pub returned: f64,
}

impl Smoothing {
    /// Maximum likelihood.
    pub const NONE: Self = Self { discount: 0.0, returned: 0.0 };
}

/// What smoothing takes from a table of counts.
pub struct DiscountedMass {
    pub by_distribution: Vec<f64>,
    pub by_outcome: Vec<f64>,
    pub by_cpd: Vec<f64>,
}

#[inline]
fn loss(count: f64, discount: f64) -> f64 {
    discount * count / (count + discount + f64::MIN_POSITIVE)
}

impl Parameters {
    pub fn zeros(shape: Arc<Shape>) -> Self {
        Self { values: vec![0.0; shape.cells.len()], shape }
    }

    /// Independent uniform numbers, which have yet to be normalised.
    pub fn random(shape: Arc<Shape>, rng: &mut Rng) -> Self {
        Self { values: shape.cells.iter().map(|_| rng.unit()).collect(), shape }
    }

    pub fn block(&self, block: usize) -> &[f64] {
        &self.values[self.shape.extents[block].cells.clone()]
    }

    pub fn block_total(&self, block: usize) -> f64 {
        self.block(block).iter().sum()
    }

    /// The sum of each distribution.
    pub fn totals(&self) -> Vec<f64> {
        let mut totals = vec![0.0; self.shape.distribution_count()];
        for (cell, value) in self.shape.cells.iter().zip(&self.values) {
            totals[cell.distribution as usize] += value;
        }
        totals
    }

    /// From counts: how often each state was entered.
    pub fn visits(&self) -> Vec<f64> {
        let shape = &self.shape;
        let mut visits = vec![0.0; shape.state_count()];
        for (place, block) in shape.tying.blocks.iter().enumerate().filter(|(_, block)| block.from.is_some())
        {
            for row in self.block(place).chunks_exact(shape.sizes[block.to]) {
                let group = visits[shape.first_states[block.to.max(MAIN)]..].iter_mut();
                group.zip(row).for_each(|(visits, count)| *visits += count);
            }
        }
        visits
    }

    pub fn discounted_mass(&self, discount: f64) -> DiscountedMass {
        let shape = &self.shape;
        let mut by_distribution = vec![0.0; shape.distribution_count()];
        let mut by_outcome = vec![0.0; shape.outcome_count()];
        for (cell, &count) in shape.cells.iter().zip(&self.values) {
            let lost = loss(count, discount);
            by_distribution[cell.distribution as usize] += lost;
            by_outcome[cell.outcome as usize] += lost;
        }
        let by_cpd = shape.cpds.iter().map(|cpd| by_distribution[cpd.clone()].iter().sum()).collect();
        DiscountedMass { by_distribution, by_outcome, by_cpd }
    }

    /// The M-step: from counts to probabilities.
    pub fn probabilities(&self, smoothing: Smoothing) -> Self {
        let shape = &self.shape;
        let losses = self.discounted_mass(smoothing.discount);
        let mut values = Vec::with_capacity(self.values.len());
        for (extent, &cpd) in shape.extents.iter().zip(&shape.tying.cpds) {
            let per_loss = 1.0 / (losses.by_cpd[cpd] + FLOOR);
            let cells = shape.cells[extent.cells.clone()].iter().zip(&self.values[extent.cells.clone()]);
            values.extend(cells.map(|(cell, &count)| {
                // The two small terms give a state that was never visited its CPD's usual outcomes.
                let returned =
                    smoothing.returned * losses.by_distribution[cell.distribution as usize] + FLOOR;
                let share = losses.by_outcome[cell.outcome as usize] * per_loss + FLOOR;
                count - loss(count, smoothing.discount) + returned * share
            }));
        }
        let mut table = Self { shape: shape.clone(), values };
        let scales: Vec<f64> = table.totals().iter().map(|total| 1.0 / total).collect();
        for (cell, value) in shape.cells.iter().zip(&mut table.values) {
            *value = at_least(*value * scales[cell.distribution as usize], FLOOR);
        }
        table
    }
}
