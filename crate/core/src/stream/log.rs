use super::Step;
use crate::domain::Labels;
use alloc::{vec, vec::Vec};

/// Recorded steps, with no true model behind them.
#[derive(Clone, Debug, PartialEq)]
pub struct Log {
    pub labels: Labels,
    pub steps: Vec<Step>,
    training_length: usize,
}

impl Log {
    /// The last fifth is held out, from the start of an episode if one is near.
    pub fn new(labels: Labels, steps: Vec<Step>) -> Self {
        let cut = steps.len() * 4 / 5;
        let offset = steps[cut..].iter().take(steps.len() / 20 + 1).position(|step| step.starts_episode);
        Self { labels, steps, training_length: cut + offset.unwrap_or(0) }
    }

    /// The same log with nothing held out, for a model that is to be used and not scored.
    pub fn all_for_training(self) -> Self {
        Self { training_length: self.steps.len(), ..self }
    }

    /// How many steps an experiment may train on.
    pub fn training_length(&self) -> usize {
        self.training_length
    }

    /// How many held-out steps have an action or an observation that no training step has.
    pub fn novel_steps(&self) -> usize {
        let (training, held_out) = self.steps.split_at(self.training_length);
        let mut taken = vec![false; self.labels.actions.len()];
        let mut seen = vec![false; self.labels.observations.len()];
        for Step { pair, .. } in training {
            (taken[usize::from(pair.action)], seen[usize::from(pair.observation)]) = (true, true);
        }
        let known =
            |step: &Step| taken[usize::from(step.pair.action)] && seen[usize::from(step.pair.observation)];
        held_out.iter().filter(|step| !known(step)).count()
    }
}
