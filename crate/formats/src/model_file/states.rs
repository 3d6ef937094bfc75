//! What a model file keeps of its hidden states, beyond their numbers.

use psr_core::model::Model;
use psr_core::numeric::vector::is_distribution;
use psr_core::states::{Grouping, Usage};
use serde::{Deserialize, Serialize};

/// Any of its lists may be empty.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct StateNotes {
    /// One for each group. An empty one stands for its number.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub names: Vec<String>,
    /// The group of each state. It is given with the names, so that they always mean the same.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub groups: Vec<u16>,
    /// In the log that it learned from.
    pub usage: Usage,
}

impl StateNotes {
    /// A name has at most so many letters, and no control characters.
    pub const LONGEST_NAME: usize = 60;

    pub(super) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub(super) fn fit(&self, model: &Model) -> bool {
        let is_per_state = |length: usize| length == 0 || Some(length) == model.dimension();
        let groups = Grouping::from_list(self.groups.clone()).map(|grouping| grouping.count());
        let is_of_actions = |shares: &Vec<f64>| {
            shares.len() == model.alphabet.actions && is_distribution(shares.iter().copied())
        };
        let shares = &self.usage.shares;
        let is_name =
            |name: &String| name.chars().count() <= Self::LONGEST_NAME && !name.contains(char::is_control);
        self.names.iter().all(is_name)
            && is_per_state(shares.len())
            && (shares.is_empty() || is_distribution(shares.iter().copied()))
            && is_per_state(self.groups.len())
            && (groups == Some(self.names.len()) || self.groups.is_empty() && self.names.is_empty())
            && is_per_state(self.usage.action_shares.len())
            && self.usage.action_shares.iter().all(is_of_actions)
    }
}
