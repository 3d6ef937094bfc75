//! The last touches to a small model: numbers that the data does not need are taken out.
//!
//! EM leaves a transition that never happens with a small chance, and gives each state its own chances after an
//! action that resets the world. Each such number adds its sampling error to the predictions.

use super::actions::untied;
use super::fit::{Optimiser, ScoredModel, StoppingRule};
use crate::learner::hidden::{ActionClasses, Family, Parameters};
use crate::numeric::{Rng, vector::scale};
use alloc::{vec, vec::Vec};
use core::ops::Range;

/// A free number must gain so many nats. Akaike's criterion asks for 1, and suits a world without exact zeros.
const PARAMETER_COST: f64 = 1.5;
/// A chance is tried at zero if it is below this, and its count lies in the next range.
const SMALL_CHANCE: f64 = 0.2;
const SMALL_COUNT: Range<f64> = 0.5..1000.0;
/// Each change costs a refit, so larger models are left as they are.
const MAX_STATES: usize = 5;
const REFIT: StoppingRule = StoppingRule::new(3, 25, 0.05);
/// A chance that has reached zero stays there, even where that is not best. So the fit is tried again from random starts.
const RESTARTS: usize = 3;
/// Their counts go up to this, which smoothing leaves nearly whole.
const RANDOM_COUNT: f64 = 100.0;
const RESTART: StoppingRule = StoppingRule::new(15, 80, 0.05);
/// A change is given up when it would stay so many nats behind.
const HOPELESS: f64 = 15.0;

/// A fit in which the states share one distribution in each of the `pooled` CPDs.
struct Simplified {
    fit: ScoredModel,
    pooled: Vec<usize>,
}

/// Gives all the states of a CPD the same distribution, and keeps their totals.
pub fn pool(counts: &mut Parameters, cpd: usize) {
    let (shape, totals) = (counts.shape.clone(), counts.totals());
    let cells = || {
        shape
            .extents
            .iter()
            .zip(&shape.tying.cpds)
            .filter(|block| *block.1 == cpd)
            .flat_map(|block| block.0.cells.clone())
    };
    let mut by_outcome = vec![0.0; shape.outcome_count()];
    cells().for_each(|place| by_outcome[shape.cells[place].outcome as usize] += counts.values[place]);
    let total = by_outcome.iter().sum::<f64>() + f64::MIN_POSITIVE;
    for place in cells() {
        let cell = shape.cells[place];
        counts.values[place] = totals[cell.distribution as usize] * by_outcome[cell.outcome as usize] / total;
    }
}

impl Simplified {
    fn score(&self) -> f64 {
        let (counts, shape) = (&self.fit.counts, &self.fit.counts.shape);
        let mut kinds = vec![0.0; shape.distribution_count()];
        shape
            .cells
            .iter()
            .zip(&counts.values)
            .for_each(|(cell, count)| kinds[cell.distribution as usize] += count.min(1.0));
        let free = |(cpd, distributions): (usize, &Range<usize>)| {
            let free = kinds[distributions.clone()].iter().map(|kinds: &f64| (kinds - 1.0).max(0.0));
            if self.pooled.contains(&cpd) { free.fold(0.0, f64::max) } else { free.sum() }
        };
        self.fit.log_likelihood - PARAMETER_COST * shape.cpds.iter().enumerate().map(free).sum::<f64>()
    }
}

impl Optimiser<'_> {
    /// The best of the model and of some new fits without its ties, once each has been simplified.
    pub async fn simplify(&self, fit: ScoredModel, ties: &ActionClasses, rng: &mut Rng) -> ScoredModel {
        let tying = &fit.counts.shape.tying;
        if tying.family == Family::Clones || !(2..=MAX_STATES).contains(&fit.state_count()) {
            return fit;
        }
        let shape = untied(&fit.counts, ties).shape;
        let mut best = self.simplified(fit).await;
        for _ in 0..RESTARTS {
            if self.is_late() {
                break;
            }
            let mut counts = Parameters::random(shape.clone(), rng);
            scale(&mut counts.values, RANDOM_COUNT);
            let other = self.simplified(self.run_em(counts, RESTART).await).await;
            best = if other.score() > best.score() { other } else { best };
        }
        best.fit
    }

    async fn simplified(&self, fit: ScoredModel) -> Simplified {
        let (shape, mut best) = (fit.counts.shape.clone(), Simplified { fit, pooled: Vec::new() });
        for cpd in (0..shape.cpds.len()).filter(|&cpd| shape.cpds[cpd].len() > 1) {
            let (mut counts, pooled) = (best.fit.counts.clone(), [&best.pooled[..], &[cpd]].concat());
            pool(&mut counts, cpd);
            self.keep_if_better(&mut best, counts, pooled).await;
        }
        for (place, cell) in shape.cells.iter().enumerate() {
            let (count, distribution) = (best.fit.counts.values[place], cell.distribution as usize);
            let is_pooled = best.pooled.iter().any(|&cpd| shape.cpds[cpd].contains(&distribution));
            if !is_pooled
                && SMALL_COUNT.contains(&count)
                && count < SMALL_CHANCE * best.fit.counts.totals()[distribution]
            {
                let (mut counts, pooled) = (best.fit.counts.clone(), best.pooled.clone());
                counts.values[place] = 0.0;
                self.keep_if_better(&mut best, counts, pooled).await;
            }
        }
        best
    }

    async fn keep_if_better(&self, best: &mut Simplified, counts: Parameters, pooled: Vec<usize>) {
        if self.is_late() {
            return;
        }
        let rule = StoppingRule { target: Some(best.fit.score() - HOPELESS), ..REFIT };
        let optimiser = Optimiser { pooled: &pooled, ..*self };
        let mut fit = optimiser.run_em(counts, rule).await;
        if fit.score() > best.fit.score() - HOPELESS {
            fit = optimiser.run_em(fit.counts, REFIT).await;
        }
        let simpler = Simplified { fit, pooled };
        if simpler.score() > best.score() {
            *best = simpler;
        }
    }
}
