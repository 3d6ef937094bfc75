use super::Shape;
use super::wiring::MAIN;
use crate::numeric::{Rng, vector::at_least};
use alloc::{sync::Arc, vec, vec::Vec};

/// No probability is smaller, so that no step is impossible and no product leaves the range of `f32`.
pub const FLOOR: f64 = 1e-9;

/// A number for each cell of a shape: probabilities, or expected counts.
#[derive(Clone, Debug)]
pub struct Table {
    pub shape: Arc<Shape>,
    pub values: Vec<f64>,
}

/// How counts become probabilities.
///
/// Rule: a count n loses d n / (n + d), which is about d for a large count and nearly all of a small one.
/// Of what a distribution loses, the share `returned` goes to the outcomes that its whole lot has, in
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
pub struct Losses {
    pub by_distribution: Vec<f64>,
    pub by_outcome: Vec<f64>,
    pub by_lot: Vec<f64>,
}

#[inline]
fn loss(count: f64, discount: f64) -> f64 {
    discount * count / (count + discount + f64::MIN_POSITIVE)
}

impl Table {
    pub fn zeros(shape: Arc<Shape>) -> Self {
        Self { values: vec![0.0; shape.cells.len()], shape }
    }

    /// Independent uniform numbers, which have yet to be normalised.
    pub fn random(shape: Arc<Shape>, rng: &mut Rng) -> Self {
        Self { values: shape.cells.iter().map(|_| rng.unit()).collect(), shape }
    }

    pub fn part(&self, part: usize) -> &[f64] {
        &self.values[self.shape.extents[part].cells.clone()]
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
        for (place, part) in shape.wiring.parts.iter().enumerate().filter(|(_, part)| part.from.is_some()) {
            for row in self.part(place).chunks_exact(shape.sizes[part.to]) {
                let group = visits[shape.first_states[part.to.max(MAIN)]..].iter_mut();
                group.zip(row).for_each(|(visits, count)| *visits += count);
            }
        }
        visits
    }

    pub fn losses(&self, discount: f64) -> Losses {
        let shape = &self.shape;
        let mut by_distribution = vec![0.0; shape.distribution_count()];
        let mut by_outcome = vec![0.0; shape.outcome_count()];
        for (cell, &count) in shape.cells.iter().zip(&self.values) {
            let lost = loss(count, discount);
            by_distribution[cell.distribution as usize] += lost;
            by_outcome[cell.outcome as usize] += lost;
        }
        let by_lot = shape.lots.iter().map(|lot| by_distribution[lot.clone()].iter().sum()).collect();
        Losses { by_distribution, by_outcome, by_lot }
    }

    /// The M-step: from counts to probabilities.
    pub fn probabilities(&self, smoothing: Smoothing) -> Self {
        let shape = &self.shape;
        let losses = self.losses(smoothing.discount);
        let mut values = Vec::with_capacity(self.values.len());
        for (extent, &lot) in shape.extents.iter().zip(&shape.wiring.lots) {
            let per_loss = 1.0 / (losses.by_lot[lot] + FLOOR);
            let cells = shape.cells[extent.cells.clone()].iter().zip(&self.values[extent.cells.clone()]);
            values.extend(cells.map(|(cell, &count)| {
                // The two small terms give a state that was never visited its lot's usual outcomes.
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
