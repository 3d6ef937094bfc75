//! Models with fewer states than the search chose, for a reader who wants a simpler one.
//!
//! Rule: merge the states that the data tells apart least, refit by EM, and repeat. Merging alone can end in a poor
//! optimum, so a small model is also fitted from a random start with lasting states.

use super::fit::{Optimiser, ScoredModel, StoppingRule};
use super::merge::merged;
use crate::learner::hidden::Parameters;
use crate::numeric::Rng;
use alloc::{vec, vec::Vec};

/// Every size up to the first is fitted, and then only these.
const SIZES: [usize; 6] = [12, 16, 24, 32, 48, 64];
/// Up to this size, so many mergers are each refitted, and a random start too.
const FEW_STATES: usize = 5;
const MERGERS_TRIED: usize = 2;
const REFIT: StoppingRule = StoppingRule::new(4, 60, 0.2);
const RESTART: StoppingRule = StoppingRule::new(15, 60, 0.2);
/// A random start has counts up to the first, and the second more for staying in a state.
const RANDOM_COUNT: f64 = 100.0;
const STAYING_COUNT: f64 = 2000.0;

/// Which smaller models are wanted.
#[derive(Clone, Copy, Debug)]
pub enum Fewer {
    /// One of each size.
    All,
    /// Only the largest with no more states than this. It is the one that `All` has, if that has the size.
    AtMost(usize),
}

impl Fewer {
    fn least(self) -> usize {
        if let Self::AtMost(states) = self { states } else { 1 }
    }

    pub fn goes_below(self, states: usize) -> bool {
        self.least() < states
    }
}

fn next_size(states: usize) -> usize {
    SIZES.into_iter().rfind(|&size| size < states).unwrap_or(states - 1)
}

fn random_lasting_states(like: &Parameters, rng: &mut Rng) -> Parameters {
    let mut counts = Parameters::random(like.shape.clone(), rng);
    for extent in &like.shape.extents {
        for (cell, count) in counts.values[extent.cells.clone()].iter_mut().enumerate() {
            let stays = extent.rows > 1 && cell / extent.columns == cell % extent.columns;
            *count = (0.5 + *count) * if stays { STAYING_COUNT } else { RANDOM_COUNT };
        }
    }
    counts
}

impl Optimiser<'_> {
    /// The model, and then each smaller one in turn. It is of a family with one group.
    pub async fn merged_down(&self, largest: ScoredModel, fewer: Fewer, rng: &mut Rng) -> Vec<ScoredModel> {
        let mut fits = vec![largest];
        while let Some(fit) = fits.last().filter(|fit| fewer.goes_below(fit.state_count())) {
            let size = next_size(fit.state_count()).max(fewer.least());
            let smaller = self.merged_to(fit.clone(), size, rng).await;
            fits.push(self.tie_actions(smaller).await);
        }
        fits
    }

    async fn merged_to(&self, mut fit: ScoredModel, size: usize, rng: &mut Rng) -> ScoredModel {
        while fit.state_count() > size {
            let counts = fit.counts.with_pseudocounts();
            let mergers = self.mergers(&counts).await;
            let batch = mergers.len().min(counts.shape.state_count() - size);
            fit = self.run_em(merged(&counts, &mergers[..batch]), REFIT).await;
            if (2..=FEW_STATES).contains(&fit.state_count()) && !self.is_late() {
                let others = mergers.chunks(1).take(MERGERS_TRIED).skip(1);
                let mut starts: Vec<_> = others.map(|merger| (merged(&counts, merger), REFIT)).collect();
                starts.push((random_lasting_states(&fit.counts, rng), RESTART));
                for (start, rule) in starts {
                    let other = self.run_em(start, rule).await;
                    fit = if other.score() > fit.score() { other } else { fit };
                }
            }
        }
        fit
    }
}
