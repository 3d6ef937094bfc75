use super::{Step, episodes};
use crate::domain::Labels;
use alloc::vec::Vec;

/// Recorded steps, with no true model behind them.
#[derive(Clone, Debug, PartialEq)]
pub struct Log {
    /// The names of its actions and observations.
    pub labels: Labels,
    /// In the order in which they were recorded.
    pub steps: Vec<Step>,
    /// How many of the first observation labels its layout gives beforehand, as it does for bins. The others are
    /// known only once they occur.
    pub declared_labels: usize,
    training_length: usize,
    is_sampled: bool,
}

impl Log {
    /// The last fifth is held out, from the start of an episode if one is near.
    pub fn new(labels: Labels, steps: Vec<Step>) -> Self {
        let cut = steps.len() * 4 / 5;
        let offset = steps[cut..].iter().take(steps.len() / 20 + 1).position(|step| step.starts_episode);
        Self {
            labels,
            steps,
            declared_labels: 0,
            training_length: cut + offset.unwrap_or(0),
            is_sampled: false,
        }
    }

    /// The same episodes, with those that are held out moved to the end. Both parts keep their order.
    pub fn holding_out(&self, is_held_out: &[bool]) -> Self {
        let mut steps = Vec::with_capacity(self.steps.len());
        let [training_length, _] = [false, true].map(|wanted| {
            let part = episodes(&self.steps).zip(is_held_out).filter(|(_, held)| **held == wanted);
            part.for_each(|(episode, _)| steps.extend_from_slice(episode));
            steps.len()
        });
        Self { labels: self.labels.clone(), steps, training_length, is_sampled: true, ..*self }
    }

    /// Whether it comes from [`Log::holding_out`].
    pub fn is_sampled(&self) -> bool {
        self.is_sampled
    }

    /// Sets [`Log::declared_labels`].
    pub fn with_declared_labels(self, declared_labels: usize) -> Self {
        Self { declared_labels, ..self }
    }

    /// The label of the step's observation, which is empty for a missing one.
    pub fn label_of(&self, step: &Step) -> &str {
        if step.pair.is_missing() {
            ""
        } else {
            &self.labels.observations[usize::from(step.pair.observation)].label
        }
    }

    /// How many steps come before the held-out part.
    pub fn training_length(&self) -> usize {
        self.training_length
    }
}
