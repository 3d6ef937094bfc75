//! Logs: tables, strings as in PAutomaC, and plain text.

mod bins;
mod column;
mod layout;
mod plain;
mod strings;
mod table;
mod write;

pub use table::{Preview, preview};
pub use write::{Writer, write};

use crate::fault::{Fault, fault, listed, quoted};
use crate::limits;
use crate::text::{line_at, not_text};
use column::Coded;
use psr_core::domain::{Labels, Pair, Signals};
use psr_core::stream::{Log, Step};
use serde::{Deserialize, Serialize};
use std::collections::HashSet;

/// The label of the only action in a log that has none.
const ONLY_ACTION: &str = "step";

/// What to do with labels that differ only in letter case, or look alike in some other way.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Case {
    Merge,
    Keep,
}

/// What an observation is in plain text.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Split {
    Characters,
    Words,
}

/// What the user has said about how to read a log.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Reading {
    /// The names of columns, where they are not these. An empty name stands for no column.
    pub observation: Option<String>,
    pub action: Option<String>,
    pub episode: Option<String>,
    pub reward: Option<String>,
    /// Each observation also tells its reward, so that a model predicts both.
    pub observe_rewards: bool,
    pub case: Option<Case>,
    /// How many ranges to sort the observations' numbers into. With 0, each number stays a label.
    pub bins: Option<usize>,
    pub action_bins: Option<usize>,
    /// The log is plain text, and not a table.
    pub split: Option<Split>,
}

/// How a log was read, which a model keeps in order to read later logs alike.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Precedent {
    pub reading: Reading,
    /// Where one bin ends and the next begins.
    pub edges: Option<Vec<f64>>,
    pub action_edges: Option<Vec<f64>>,
}

pub struct Recording {
    pub log: Log,
    /// What the file calls each episode.
    pub episode_names: Vec<String>,
    pub has_actions: bool,
    has_episodes: bool,
    pub precedent: Precedent,
    ignored_columns: Vec<String>,
}

impl Recording {
    /// Sentences on what may not have been read as it was meant.
    pub fn notes(&self) -> Vec<String> {
        [self.ignored_note(), self.returning_note()].into_iter().flatten().collect()
    }

    /// Names the columns that were left out, where one of them might have been meant for the actions or episodes.
    fn ignored_note(&self) -> Option<String> {
        let lacking = [(!self.has_actions, "actions"), (!self.has_episodes, "episodes")];
        let lacking: Vec<&str> =
            lacking.into_iter().filter_map(|(lacks, role)| lacks.then_some(role)).collect();
        (!lacking.is_empty() && !self.ignored_columns.is_empty()).then(|| {
            format!(
                "The log is read without {}. Columns left out: {}.",
                lacking.join(" or "),
                listed(&self.ignored_columns)
            )
        })
    }

    /// A log of several subjects is often sorted by time, which cuts each one's episode into pieces.
    fn returning_note(&self) -> Option<String> {
        let mut met = HashSet::new();
        let name = self.episode_names.iter().find(|&name| !met.insert(name))?;
        Some(format!(
            "Episode {} returns after another, and counts as a new one. If its rows belong together, sort the log by episode.",
            quoted(name)
        ))
    }
}

/// What a reader of one kind of log finds.
#[derive(Default)]
struct Columns {
    observations: Coded,
    actions: Option<Coded>,
    /// Empty if there are none.
    rewards: Vec<f64>,
    /// The first step of each episode, and its name.
    episodes: Vec<(usize, String)>,
    ignored: Vec<String>,
    /// The file gives its whole alphabet before its steps.
    declares_labels: bool,
}

/// With the `precedent` of a model's own log, its columns, bins and choices apply wherever `reading` is silent.
pub fn read(text: &str, reading: &Reading, precedent: Option<&Precedent>) -> Result<Recording, Fault> {
    if let Some(offset) = text.find('\0') {
        let stray =
            || fault!("There is a NUL byte here, which text never has. Save the file again as CSV UTF-8.");
        return Err(if text.matches('\0').nth(3).is_some() {
            not_text()
        } else {
            stray().at(line_at(text, offset))
        });
    }
    let earlier = precedent.map(|precedent| &precedent.reading);
    let mut reading = Reading {
        case: reading.case.or(earlier.and_then(|earlier| earlier.case)),
        split: reading.split.or(earlier.and_then(|earlier| earlier.split)),
        observe_rewards: reading.observe_rewards || earlier.is_some_and(|earlier| earlier.observe_rewards),
        ..reading.clone()
    };
    let columns = match (reading.split, strings::counts(text)) {
        (Some(split), _) => plain::read(text, split, reading.case)?,
        (None, Some(counts)) => strings::read(text, counts)?,
        (None, None) => table::read(text, &reading, precedent)?,
    };
    if columns.actions.is_none() {
        reading.action = Some(String::new());
    }
    columns.assemble(reading)
}

fn no_steps() -> Fault {
    fault!("The log has no steps, so there is nothing to learn from.")
}

impl Columns {
    fn assemble(mut self, reading: Reading) -> Result<Recording, Fault> {
        let (has_actions, has_episodes) = (self.actions.is_some(), !self.episodes.is_empty());
        let actions = self.actions.unwrap_or(Coded { labels: vec![ONLY_ACTION.into()], ..Coded::default() });
        let mut labels = Labels::plain(actions.labels, self.observations.labels);
        limits::check_alphabet(labels.alphabet())?;
        let step = |(index, &observation)| Step {
            pair: Pair { action: actions.codes.get(index).copied().unwrap_or(0), observation },
            reward: self.rewards.get(index).copied().unwrap_or(0.0),
            starts_episode: false,
        };
        let mut steps: Vec<Step> = self.observations.codes.iter().enumerate().map(step).collect();
        if steps.is_empty() {
            return Err(no_steps());
        }
        let bins = self.observations.edges.as_ref().map_or(0, |edges| edges.len() + 1);
        let mut declared_labels = if self.declares_labels { labels.observations.len() } else { bins };
        if reading.observe_rewards {
            declared_labels = 0;
            if self.rewards.is_empty() {
                return Err(fault!("Rewards are to be predicted, and only a table has any."));
            }
            let signals =
                Signals::collect(&mut steps.iter().map(|step| (step.pair.observation, step.reward)))
                    .map_err(|why| fault!("{why}"))?;
            steps
                .iter_mut()
                .for_each(|step| step.pair.observation = signals.index(step.pair.observation, step.reward));
            labels = signals.labels(&labels);
            limits::LabelBytes::check_all(labels.observations.iter().map(|symbol| &symbol.label))?;
            limits::check_alphabet(labels.alphabet())?;
        }
        if !has_episodes {
            self.episodes.push((0, "1".into()));
        }
        self.episodes.iter().for_each(|&(first, _)| steps[first].starts_episode = true);
        Ok(Recording {
            log: Log::new(labels, steps).with_declared_labels(declared_labels),
            episode_names: self.episodes.into_iter().map(|(_, name)| name).collect(),
            has_actions,
            has_episodes,
            precedent: Precedent { reading, edges: self.observations.edges, action_edges: actions.edges },
            ignored_columns: self.ignored,
        })
    }
}
