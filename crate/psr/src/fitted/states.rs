//! A model's hidden states as a reader meets them: named, and grouped if they are many.

use super::FittedModel;
use crate::{Error, Result};
use psr_core::model::Model;
use psr_core::states::{Grouping, HiddenStates, StateSummary};
use psr_core::steps::Step;
use psr_formats::model_file::StateNotes;
use psr_formats::tables::STATES_HEADER;

/// The hidden states of a [`FittedModel`]. Up to 12 states each have a group to themselves.
pub struct States<'model> {
    pub(crate) hidden: HiddenStates<'model>,
    notes: &'model StateNotes,
    grouping: Grouping,
}

/// How a model's states were used in the steps that it learned from.
pub(super) fn notes_on(model: &Model, steps: &[Step]) -> StateNotes {
    StateNotes {
        usage: HiddenStates::of(model).map(|states| states.usage(steps)).unwrap_or_default(),
        ..StateNotes::default()
    }
}

impl FittedModel {
    /// A name has at most so many letters.
    pub const LONGEST_NAME: usize = 60;

    /// Its hidden states. Models of `auto`, `stream` and `em` have them.
    pub fn states(&self) -> Result<States<'_>> {
        let (hidden, notes) = (HiddenStates::of(self.model()).ok_or(Error::NoHiddenStates)?, &self.0.states);
        let grouping = Grouping::from_list(notes.groups.clone()).unwrap_or_else(|| hidden.grouping());
        Ok(States { hidden, notes, grouping })
    }

    /// The same for two models only if they have the same states, whatever those are called.
    pub fn fingerprint(&self) -> String {
        let (model, mut sum) = (self.model(), flate2::Crc::new());
        let numbers =
            model.start().vector.into_iter().chain(model.guard.restart_state.iter().flatten().copied());
        numbers.chain([model.guard.floor]).for_each(|number| sum.update(&number.to_le_bytes()));
        format!("{}-{}", model.dimension().unwrap_or(0), sum.sum())
    }

    /// Names the groups of its states, in their order. One whose name is empty or not given goes by its number.
    pub fn name_states(&mut self, names: &[String]) -> Result<()> {
        let grouping = self.states()?.grouping;
        let mut names: Vec<String> =
            names.iter().map(|name| name.replace(char::is_control, " ").trim().into()).collect();
        if names.len() > grouping.count() {
            return Err(Error::NoSuchState { number: names.len(), count: grouping.count() });
        } else if names.iter().any(|name| name.chars().count() > Self::LONGEST_NAME) {
            return Err(Error::LongStateName(Self::LONGEST_NAME));
        }
        names.resize(grouping.count(), String::new());
        let is_named = names.iter().any(|name| !name.is_empty());
        (self.0.states.names, self.0.states.groups) =
            if is_named { (names, grouping.list().into()) } else { Default::default() };
        Ok(())
    }
}

impl States<'_> {
    /// How many states there are.
    pub fn count(&self) -> usize {
        self.hidden.count()
    }

    /// Which group each is in.
    pub fn grouping(&self) -> &Grouping {
        &self.grouping
    }

    /// The name that a group was given, or nothing.
    pub fn name(&self, group: usize) -> &str {
        self.notes.names.get(group).map_or("", String::as_str)
    }

    /// What a group is called in a sentence or a figure.
    pub fn title(&self, group: usize) -> String {
        match self.name(group) {
            "" => format!("{} {}", if self.grouping.is_grouped() { "Group" } else { "State" }, group + 1),
            name => name.into(),
        }
    }

    /// What each state is called in a table: its name, or else its number from 1. A name that would be ambiguous has the
    /// number after it.
    pub fn labels(&self) -> Vec<String> {
        let label = |(state, &group): (usize, &u16)| {
            let name = self.name(group.into());
            let is_shared = self.notes.names.iter().filter(|other| *other == name).count() > 1;
            let is_taken = STATES_HEADER.contains(&name) || name.parse::<usize>().is_ok();
            match name {
                "" => (state + 1).to_string(),
                _ if self.grouping.is_grouped() || is_shared || is_taken => format!("{name} ({})", state + 1),
                _ => name.into(),
            }
        };
        self.grouping.list().iter().enumerate().map(label).collect()
    }

    /// Each state's share, mean stay, predictions and moves. Stays and moves are under the actions that its log took in
    /// each state, or under random ones for a model that does not keep those.
    pub fn summaries(&self) -> Vec<StateSummary> {
        self.hidden.summaries(&|state| state, &self.notes.usage)
    }

    /// The same for each group.
    pub fn group_summaries(&self) -> Vec<StateSummary> {
        self.hidden.summaries(&|state| self.grouping.list()[state].into(), &self.notes.usage)
    }
}
