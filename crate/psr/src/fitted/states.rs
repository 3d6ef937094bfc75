//! A model's hidden states as a reader meets them: named, and grouped if they are many.

use super::FittedModel;
use crate::{Error, Result};
use psr_core::model::{Linear, Model};
use psr_core::states::{Grouping, HiddenStates, StateSummary};
use psr_core::steps::Step;
use psr_formats::model_file::StateNotes;
use psr_formats::tables::STATES_HEADER;

/// A state with a smaller share of the steps counts as never entered.
const LEAST_SHARE: f64 = 1e-4;

/// The hidden states of a [`FittedModel`]. Up to 12 states each have a group to themselves.
pub struct States<'model> {
    pub(crate) hidden: HiddenStates<'model>,
    notes: &'model StateNotes,
    grouping: Grouping,
    start: &'model [f64],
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
    pub const LONGEST_NAME: usize = StateNotes::LONGEST_NAME;

    /// Its hidden states. Models of `auto`, `stream` and `em` have them.
    pub fn states(&self) -> Result<States<'_>> {
        let (hidden, notes) = (HiddenStates::of(self.model()).ok_or(Error::NoHiddenStates)?, &self.0.states);
        let grouping = Grouping::from_list(notes.groups.clone()).unwrap_or_else(|| hidden.grouping());
        let start = self.model().as_linear().map_or(&[][..], Linear::start);
        Ok(States { hidden, notes, grouping, start })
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
            "" if self.is_start(group) => "Start".into(),
            "" => format!("{} {}", if self.grouping.is_grouped() { "Group" } else { "State" }, group + 1),
            name => name.into(),
        }
    }

    /// What each state is called in a table: its name, or else its number from 1. The name of a group, and one that
    /// would be ambiguous, has the number after it.
    pub fn labels(&self) -> Vec<String> {
        let groups = || self.grouping.list().iter().map(|&group| usize::from(group));
        let is_ambiguous = |name: &str| {
            let is_shared = self.notes.names.iter().filter(|other| *other == name).count() > 1;
            // One that ends in a bracket might be another's, once that has its number.
            is_shared || STATES_HEADER.contains(&name) || name.parse::<usize>().is_ok() || name.ends_with(')')
        };
        let label = |(number, group): (usize, usize)| match self.name(group) {
            "" => number.to_string(),
            name if self.grouping.is_grouped() || is_ambiguous(name) => format!("{name} ({number})"),
            name => name.into(),
        };
        (1..).zip(groups()).map(label).collect()
    }

    /// Whether a group is only where episodes start, and no step leads to it.
    pub fn is_start(&self, group: usize) -> bool {
        let members = || self.grouping.list().iter().map(|&own| f64::from(usize::from(own) == group));
        let sum = |values: &[f64]| {
            values.iter().zip(members()).map(|(value, is_member)| value * is_member).sum::<f64>()
        };
        !self.notes.usage.shares.is_empty()
            && sum(&self.notes.usage.shares) < LEAST_SHARE
            && sum(self.start) > 0.5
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
