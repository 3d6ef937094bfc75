use super::{name_of, read_sheet};
use crate::{Error, Reading, Result, RunSettings};
use psr_core::domain::Labels;
use psr_core::steps::{Log, Step, episodes};
use psr_formats::frame::{Column, Part};
use psr_formats::log::{self, Recorder, Recording, Schema};
use psr_formats::{FileKind, link};
use std::borrow::Borrow;
use std::fmt::Display;
use std::path::Path;
use std::sync::Arc;

/// What a data set is called until it is given a name.
const UNNAMED: &str = "data";

/// Recorded episodes, with their labels. A clone shares the steps.
#[derive(Clone, Debug)]
pub struct Dataset {
    name: String,
    pub(crate) recording: Arc<Recording>,
}

impl Dataset {
    /// From episodes, each a list of an action and the observation that followed it. A label is anything that
    /// prints, such as text or a number. An observation that prints as nothing is a missing one.
    pub fn from_episodes<Action: Display, Observation: Display>(
        episodes: impl IntoIterator<Item = impl IntoIterator<Item = impl Borrow<(Action, Observation)>>>,
    ) -> Result<Self> {
        Self::record(episodes, |step| (Some(step.borrow().0.to_string()), step.borrow().1.to_string()))
    }

    /// From episodes without actions, each a list of observations.
    pub fn from_sequences(
        episodes: impl IntoIterator<Item = impl IntoIterator<Item = impl Display>>,
    ) -> Result<Self> {
        Self::record(episodes, |observation| (None, observation.to_string()))
    }

    fn record<Episode: IntoIterator>(
        episodes: impl IntoIterator<Item = Episode>,
        labels_of: impl Fn(Episode::Item) -> (Option<String>, String),
    ) -> Result<Self> {
        let mut recorder = Recorder::default();
        for (time, step) in episodes.into_iter().flat_map(|episode| episode.into_iter().enumerate()) {
            let (action, observation) = labels_of(step);
            recorder.push(action.as_deref(), &observation, time == 0)?;
        }
        Ok(Self::new(UNNAMED, recorder.finish()?))
    }

    /// From a table in memory, which is read as the same table is in a file.
    pub fn from_columns(columns: &[Column], reading: &Reading) -> Result<Self> {
        Self::from_columns_like(columns, reading, None)
    }

    pub(crate) fn from_columns_like(
        columns: &[Column],
        reading: &Reading,
        schema: Option<&Schema>,
    ) -> Result<Self> {
        Ok(Self::new(UNNAMED, log::read_columns(columns, reading, schema)?))
    }

    /// From a log in a file. Where it could be read in more than one way, the error has [questions](Error::questions).
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        Self::read_as(path, &Reading::default())
    }

    /// From a log in a file, with choices such as which column is which.
    pub fn read_as(path: impl AsRef<Path>, reading: &Reading) -> Result<Self> {
        Self::parse(&name_of(path.as_ref()), &read_sheet(path, reading)?, reading)
    }

    /// From the text of a log.
    pub fn parse(name: &str, text: &str, reading: &Reading) -> Result<Self> {
        Self::parse_like(name, text, reading, None)
    }

    /// The `schema` of an earlier log applies wherever `reading` is silent.
    pub(crate) fn parse_like(
        name: &str,
        text: &str,
        reading: &Reading,
        schema: Option<&Schema>,
    ) -> Result<Self> {
        let is_plain_text = schema.is_some_and(|earlier| earlier.reading.split.is_some());
        match if is_plain_text { FileKind::Log } else { FileKind::as_read(name, text, reading) } {
            FileKind::Log => Ok(Self::new(name, log::read(text, reading, schema)?)),
            other => Err(Error::NotALog(other)),
        }
    }

    /// Twenty days with a ceiling fan in the dark, for trying things out.
    pub fn sample() -> Self {
        Self::new(Log::SAMPLE_NAME, Log::sample().into())
    }

    pub(super) fn new(name: &str, recording: Recording) -> Self {
        Self { name: name.into(), recording: Arc::new(recording) }
    }

    /// The same data, under the name that links and results are to call it by. Two in one experiment need
    /// different names.
    pub fn named(self, name: &str) -> Self {
        Self { name: link::as_item(name), ..self }
    }

    /// What links and results call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The steps and their labels.
    pub fn log(&self) -> &Log {
        &self.recording.log
    }

    /// What the indices in its steps stand for.
    pub fn labels(&self) -> &Labels {
        &self.log().labels
    }

    /// Every step, in order.
    pub fn steps(&self) -> &[Step] {
        &self.log().steps
    }

    /// What its file calls each episode, or else their numbers from 1.
    pub fn episode_names(&self) -> &[String] {
        &self.recording.episode_names
    }

    /// Sentences on what was left out or filled in, each with its count.
    pub fn notes(&self) -> Vec<String> {
        self.recording.notes.clone()
    }

    /// The steps as a table, with the columns `episode,action,observation,reward`. Episodes are numbered from 1.
    pub fn to_csv(&self) -> String {
        log::write(self.labels(), self.steps().iter().copied()).collect()
    }

    /// The same, as columns.
    pub fn to_columns(&self) -> Vec<Part> {
        log::step_columns(self.labels(), self.steps())
    }

    /// For each step, the place of its row in the table that [`Self::from_columns`] read, or [`Recording::NO_ROW`].
    /// Otherwise it is empty.
    pub fn rows(&self) -> &[u32] {
        &self.recording.rows
    }

    /// The table of `psr inspect --tidy`, in pieces: the same without the rewards.
    pub fn tidy_csv(&self) -> impl Iterator<Item = String> {
        log::write_tidy(self.labels(), self.steps().iter().copied())
    }

    /// How many steps each episode has.
    pub fn episode_lengths(&self) -> Vec<usize> {
        self.recording.episode_lengths()
    }

    /// For each episode, whether an experiment with these settings holds it out. `None` if it holds out the steps
    /// after [`Log::training_length`] instead.
    pub fn held_out_episodes(&self, run: &RunSettings) -> Option<Vec<bool>> {
        self.recording.held_out_episodes(run.holdout, run.seed)
    }

    /// How many steps an experiment with these settings may train on.
    pub fn training_length(&self, run: &RunSettings) -> usize {
        self.training_length_without(self.held_out_episodes(run).as_deref())
    }

    /// The same, given what [`Self::held_out_episodes`] gave.
    pub(super) fn training_length_without(&self, is_held_out: Option<&[bool]>) -> usize {
        is_held_out.map_or(self.log().training_length(), |is_held_out| {
            let kept = episodes(self.steps()).zip(is_held_out).filter(|(_, held)| !**held);
            kept.map(|(episode, _)| episode.len()).sum()
        })
    }

    /// The data as such an experiment sees them: first the steps to train on, and then the held-out ones.
    pub(crate) fn arranged(&self, run: &RunSettings) -> Self {
        let arrange =
            |is_held_out: Vec<bool>| Self::new(&self.name, self.recording.holding_out(&is_held_out));
        self.held_out_episodes(run).map_or_else(|| self.clone(), arrange)
    }

    /// The part that an experiment with the default settings trains on, and the part that it holds out. An episode
    /// that spans the two begins anew in the second. `None` if either would be empty.
    pub fn split(&self) -> Option<(Self, Self)> {
        let whole = self.arranged(&RunSettings::default()).recording;
        let (cut, end) = (whole.log.training_length(), self.steps().len());
        let part = |range| Self::new(&self.name, whole.part(range));
        (0 < cut && cut < end).then(|| (part(0..cut), part(cut..end)))
    }
}
