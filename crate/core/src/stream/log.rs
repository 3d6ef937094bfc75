use super::Step;
use crate::domain::Labels;
use alloc::vec::Vec;

/// Recorded steps, with no true model behind them.
#[derive(Clone, Debug, PartialEq)]
pub struct Log {
    pub labels: Labels,
    pub steps: Vec<Step>,
}

impl Log {
    /// How many steps an experiment may train on. The last fifth is held out, from the start of an
    /// episode if one is near.
    pub fn training_length(&self) -> usize {
        let cut = self.steps.len() * 4 / 5;
        let nearby = self.steps[cut..].iter().take(self.steps.len() / 20 + 1);
        cut + nearby.enumerate().find(|(_, step)| step.starts_episode).map_or(0, |(offset, _)| offset)
    }
}
