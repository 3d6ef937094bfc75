//! Logs: tables, strings as in PAutomaC, and plain text.

mod alignment;
mod bins;
mod column;
mod error;
mod labelled;
mod plain;
mod strings;
mod table;
mod write;

pub use alignment::Alignment;
pub use column::ColumnRole;
pub use error::LogError;
pub use labelled::Recorder;
pub use table::{Preview, preview};
pub use write::write;

use crate::error::{FormatError, listed, quoted};
use crate::limits;
use crate::text::refuse_nul;
use column::IndexedLabels;
use psr_core::domain::{AugmentedAlphabet, Labels, Pair};
use psr_core::steps::{Log, Step, episodes};
use serde::{Deserialize, Serialize};
use std::collections::HashSet;
use std::ops::Range;

/// The label of the only action in a log that has none.
const ONLY_ACTION: &str = "step";

/// What to do with labels that differ only in letter case, or look alike in some other way.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Case {
    /// They are one label, in its commonest spelling.
    Merge,
    /// They are different labels.
    Keep,
}

/// What an observation is in plain text.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Split {
    /// Each character, blanks included.
    Characters,
    /// Each run of characters between blanks.
    Words,
}

/// What the user has said about how to read a log.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct Reading {
    /// The name of the observations' column, where it is not `observation`.
    pub observation: Option<String>,
    /// The same for the actions. An empty name stands for no column.
    pub action: Option<String>,
    /// The same for the episodes.
    pub episode: Option<String>,
    /// The same for the rewards.
    pub reward: Option<String>,
    /// Each observation also tells its reward, so that a model predicts both.
    #[cfg_attr(feature = "typescript", ts(as = "Option<bool>", optional))]
    pub observe_rewards: bool,
    /// Without it, labels that look alike are refused.
    pub case: Option<Case>,
    /// How many ranges to sort the observations' numbers into. With 0, each number stays a label.
    pub bins: Option<usize>,
    /// The same for the actions.
    pub action_bins: Option<usize>,
    /// The log is plain text, and not a table.
    pub split: Option<Split>,
}

/// How a log was read, which a model keeps in order to read later logs alike.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Schema {
    /// The choices that it was read with.
    pub reading: Reading,
    /// Where one bin ends and the next begins.
    pub edges: Option<Vec<f64>>,
    /// The same for the actions.
    pub action_edges: Option<Vec<f64>>,
}

/// A log, with what is known of the file that it came from.
#[derive(Clone, Debug)]
pub struct Recording {
    /// The steps and their labels.
    pub log: Log,
    /// What the file calls each episode.
    pub episode_names: Vec<String>,
    has_actions: bool,
    has_episodes: bool,
    /// How it was read.
    pub schema: Schema,
    ignored_columns: Vec<String>,
}

impl From<Log> for Recording {
    fn from(log: Log) -> Self {
        let episode_names = (1..=episodes(&log.steps).count()).map(|number| number.to_string()).collect();
        let (schema, ignored_columns) = Default::default();
        Self { log, episode_names, has_actions: true, has_episodes: true, schema, ignored_columns }
    }
}

impl Recording {
    /// Some of the steps, with all of the labels. The first of them starts an episode.
    pub fn part(&self, range: Range<usize>) -> Self {
        let episodes_before = |end: usize| episodes(&self.log.steps[..end]).count();
        let episode_names =
            self.episode_names[episodes_before(range.start + 1) - 1..episodes_before(range.end)].to_vec();
        let mut steps = self.log.steps[range].to_vec();
        steps[0].starts_episode = true;
        let log = Log::new(self.log.labels.clone(), steps).with_declared_labels(self.log.declared_labels);
        Self {
            log,
            episode_names,
            schema: self.schema.clone(),
            ignored_columns: self.ignored_columns.clone(),
            ..*self
        }
    }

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
struct ParsedLog {
    observations: IndexedLabels,
    actions: Option<IndexedLabels>,
    /// Empty if there are none.
    rewards: Vec<f64>,
    /// The first step of each episode, and its name.
    episodes: Vec<(usize, String)>,
    ignored: Vec<String>,
    /// The file gives its whole alphabet before its steps.
    declares_labels: bool,
}

/// With the `schema` of a model's own log, its columns, bins and choices apply wherever `reading` is silent.
pub fn read(text: &str, reading: &Reading, schema: Option<&Schema>) -> Result<Recording, FormatError> {
    refuse_nul(text)?;
    let earlier = schema.map(|schema| &schema.reading);
    let reading = Reading {
        case: reading.case.or(earlier.and_then(|earlier| earlier.case)),
        split: reading.split.or(earlier.and_then(|earlier| earlier.split)),
        observe_rewards: reading.observe_rewards || earlier.is_some_and(|earlier| earlier.observe_rewards),
        ..reading.clone()
    };
    let columns = match (reading.split, strings::counts(text)) {
        (Some(split), _) => plain::read(text, split, reading.case)?,
        (None, Some(counts)) => strings::read(text, counts)?,
        (None, None) => table::read(text, &reading, schema)?,
    };
    columns.assemble(reading)
}

impl ParsedLog {
    fn assemble(mut self, mut reading: Reading) -> Result<Recording, FormatError> {
        if self.actions.is_none() {
            reading.action = Some(String::new());
        }
        let (has_actions, has_episodes) = (self.actions.is_some(), !self.episodes.is_empty());
        let actions = self
            .actions
            .unwrap_or(IndexedLabels { labels: vec![ONLY_ACTION.into()], ..IndexedLabels::default() });
        let mut labels = Labels::plain(actions.labels, self.observations.labels);
        limits::check_alphabet(labels.alphabet())?;
        let step = |(index, &observation)| Step {
            pair: Pair { action: actions.codes.get(index).copied().unwrap_or(0), observation },
            reward: self.rewards.get(index).copied().unwrap_or(0.0),
            starts_episode: false,
        };
        let mut steps: Vec<Step> = self.observations.codes.iter().enumerate().map(step).collect();
        if steps.is_empty() {
            return Err(LogError::NoSteps.into());
        }
        let bins = self.observations.edges.as_ref().map_or(0, |edges| edges.len() + 1);
        let mut declared_labels = if self.declares_labels { labels.observations.len() } else { bins };
        if reading.observe_rewards {
            declared_labels = 0;
            if self.rewards.is_empty() {
                return Err(LogError::NoRewards.into());
            }
            let augmented = AugmentedAlphabet::collect(
                &mut steps.iter().map(|step| (step.pair.observation, step.reward)),
            )
            .map_err(LogError::Rewards)?;
            steps
                .iter_mut()
                .for_each(|step| step.pair.observation = augmented.index(step.pair.observation, step.reward));
            labels = augmented.labels(&labels);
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
            schema: Schema { reading, edges: self.observations.edges, action_edges: actions.edges },
            ignored_columns: self.ignored,
        })
    }
}
