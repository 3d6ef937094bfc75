//! A learned model with its labels, and its uses.

mod filter;
mod forecast;
mod replay;
mod sampling;
mod smoothed;
mod states;
mod surprises;

pub use filter::Filter;
pub use replay::{EpisodeScore, Replay, Score};
pub use states::States;
pub use surprises::Surprise;

use crate::data::{name_of, read_sheet};
use crate::{Dataset, Error, Job, Reading, Result, Trial, read_text};
use psr_core::domain::Labels;
use psr_core::model::Model;
use psr_core::score::{KnownLabels, Vocabulary};
use psr_formats::frame::Column;
use psr_formats::log::Schema;
use psr_formats::model_file::ModelFile;
use std::collections::BTreeMap;
use std::path::Path;

/// A learned model, with its labels and with how its log was read.
#[derive(Clone, Debug, PartialEq)]
pub struct FittedModel(ModelFile);

impl Trial {
    /// The model as it stands.
    pub fn fitted_model(&self) -> Result<FittedModel> {
        if self.job().learner.is_external() {
            return Err(Error::ExternalModel(self.job().learner.label().into()));
        }
        let model = self.model().ok_or_else(|| Error::NoModelYet(self.job().learner.label().into()))?;
        Ok(FittedModel::of_job(self.job(), model, self.steps_given()))
    }
}

impl FittedModel {
    /// The model that a job learned from so many steps.
    pub(crate) fn of_job(job: &Job, model: Model, steps: usize) -> Self {
        let (labels, log) = (job.source.labels().clone(), job.source.log());
        let known = log.map(|log| {
            let mut vocabulary = Vocabulary::new(log);
            vocabulary.read_to(log, steps);
            vocabulary.known().clone()
        });
        Self(ModelFile {
            states: log.map(|log| states::notes_on(&model, &log.steps[..steps])).unwrap_or_default(),
            model,
            settings: job.pairs().into_iter().collect(),
            training_steps: steps as u64,
            known: known.unwrap_or_else(|| KnownLabels::of_world(labels.observations.len())),
            labels,
            schema: job.source.dataset().map(|data| data.recording.schema.clone()).unwrap_or_default(),
        })
    }

    /// Reads a model file, as the page and `psr fit` save it.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::from_json(&read_text(path)?)
    }

    /// Writes a model file, whole or not at all. It replaces neither a read-only file nor a log.
    #[cfg(not(target_family = "wasm"))]
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        crate::Destination::for_model(path.as_ref(), self.reading())?.write(&self.to_json()?)
    }

    /// From the text of a model file.
    pub fn from_json(text: &str) -> Result<Self> {
        Ok(Self(ModelFile::read(text)?))
    }

    /// The text of a model file.
    pub fn to_json(&self) -> Result<String> {
        Ok(self.0.write()?)
    }

    /// The actions and observations that it knows.
    pub fn labels(&self) -> &Labels {
        &self.0.labels
    }

    /// The mathematics, in indices.
    pub fn model(&self) -> &Model {
        &self.0.model
    }

    /// What made it, as a link spells it.
    pub fn settings(&self) -> &BTreeMap<String, String> {
        &self.0.settings
    }

    /// How many steps it learned from.
    pub fn training_steps(&self) -> u64 {
        self.0.training_steps
    }

    /// Its core tests in words, without the empty one.
    pub fn core_tests(&self) -> Vec<String> {
        self.model().core_tests.iter().skip(1).map(|test| self.labels().words(test)).collect()
    }

    /// How its own log was read.
    pub(crate) fn reading(&self) -> &Reading {
        &self.0.schema.reading
    }

    /// Reads a later log as the model's own was read: with the same columns, bins and choices, wherever `reading`
    /// is silent.
    pub fn read_log(&self, path: impl AsRef<Path>, reading: &Reading) -> Result<Dataset> {
        let text = read_sheet(&path, &reading.clone().or(self.reading()))?;
        Ok(self.parse_log(&text, reading)?.named(&name_of(path.as_ref())))
    }

    /// The same, from the log's text.
    pub fn parse_log(&self, text: &str, reading: &Reading) -> Result<Dataset> {
        Dataset::parse_like("log", text, reading, Some(&self.0.schema))
    }

    /// The same, from a table in memory.
    pub fn read_columns(&self, columns: &[Column], reading: &Reading) -> Result<Dataset> {
        Dataset::from_columns_like(columns, reading, Some(&self.0.schema))
    }

    /// How its own log was read.
    pub fn schema(&self) -> &Schema {
        &self.0.schema
    }

    /// Follows one episode, step by step.
    pub fn filter(&self) -> Filter<'_> {
        Filter::new(self)
    }

    /// Runs over a whole data set, whose labels are matched with the model's by name.
    pub fn replay<'both>(&'both self, data: &'both Dataset) -> Result<Replay<'both>> {
        Replay::new(self, data)
    }

    /// For each step, the probability of each of the model's observations, before that step's was seen.
    pub fn predict(&self, data: &Dataset) -> Result<Vec<Vec<f64>>> {
        Ok(self.replay(data)?.predictions().collect())
    }

    /// The probability that it gives the data.
    pub fn score(&self, data: &Dataset) -> Result<Score> {
        Ok(self.replay(data)?.score())
    }
}
