//! Where in its world each of a model's hidden states lies.

use super::walk::Walk;
use crate::Trial;
use crate::figures::state_colour;
use psr_core::numeric::Purpose;
use psr_core::numeric::vector::{add_scaled, normalise};
use psr_core::states::{HiddenStates, Smoother};
use serde::Serialize;

const STEPS: usize = 5000;

/// A model's hidden states, or their groups if they are many, on the true states of its world.
///
/// Rule: decode a walk that the learner never saw, and average the probabilities over the steps in each true state.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct LocatedStates {
    /// How many hidden states the model has.
    pub count: usize,
    /// One for each of them, or for each group.
    pub colours: Vec<&'static str>,
    /// For each true state, the share of each learned one there. `None` if the walk never came there.
    pub shares: Vec<Option<Vec<f64>>>,
}

impl LocatedStates {
    /// `None` unless the world has tables, and the learner a model with hidden states.
    pub fn new(trial: &Trial) -> Option<Self> {
        let (places, model) = (trial.job().source.tables()?.state_count(), trial.model()?);
        let (states, mut walk) = (HiddenStates::of(&model)?, Walk::new(trial, Purpose::Acting));
        let step = |_| {
            let step = walk.step(None);
            // At the end of an episode the world has already moved to the next one's start.
            (step, walk.scene(None).state.filter(|_| !walk.at_episode_start()))
        };
        let (steps, truths): (Vec<_>, Vec<_>) = (0..STEPS).map(step).unzip();
        let (grouping, mut smoother) = (states.grouping(), Smoother::new(&states, &steps));
        let (mut sums, mut by_group) =
            (vec![vec![0.0; grouping.count()]; places], vec![0.0; grouping.count()]);
        for truth in truths {
            grouping.sum(smoother.next_step()?, &mut by_group);
            truth.inspect(|&truth| add_scaled(&mut sums[truth as usize], 1.0, &by_group));
        }
        let shares = sums.into_iter().map(|mut sums| (normalise(&mut sums) > 0.0).then_some(sums)).collect();
        Some(Self {
            count: states.count(),
            colours: (0..grouping.count()).map(state_colour).collect(),
            shares,
        })
    }
}
