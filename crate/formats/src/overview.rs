//! What the page shows of a user's file.

use crate::experiment_file::ExperimentFile;
use crate::fault::Fault;
use crate::file::{self, Kind};
use crate::link::Pairs;
use crate::log::{self, Precedent, Preview, Reading};
use crate::model_file::ModelFile;
use crate::pomdp;
use psr_core::domain::Labels;
use serde::Serialize;

const OPENING_LINES: usize = 8;
const OPENING_LETTERS: usize = 600;

/// A field is empty where it does not apply, or where the file was refused before it was known.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Overview {
    kind: Option<Kind>,
    fault: Option<Fault>,
    text_bytes: usize,
    opening: String,
    preview: Option<Preview>,
    labels: Option<Labels>,
    states: Option<usize>,
    steps: Option<u64>,
    training_steps: Option<u64>,
    episodes: Option<usize>,
    note: Option<String>,
    precedent: Option<Precedent>,
    dimension: Option<usize>,
    core_tests: Vec<String>,
    settings: Pairs,
}

impl Overview {
    pub fn new(name: &str, text: &str, reading: &Reading) -> Self {
        let kind = Kind::as_read(name, text, reading);
        let top: String = text.trim_start().chars().take(OPENING_LETTERS).collect();
        let opening = top.split_inclusive('\n').take(OPENING_LINES).collect();
        let mut overview = Self { kind: Some(kind), text_bytes: text.len(), opening, ..Self::default() };
        overview.fault = match kind {
            Kind::Pomdp => overview.add_domain(text),
            Kind::Log => overview.add_log(name, text, reading),
            Kind::Model => overview.add_model(text),
            Kind::Results => Ok(()),
            Kind::Experiment => ExperimentFile::read(text).and_then(|file| file.library()).map(drop),
        }
        .err();
        overview
    }

    fn add_domain(&mut self, text: &str) -> Result<(), Fault> {
        let domain = pomdp::read(text)?;
        self.states = domain.tables().map(|tables| tables.state_count());
        self.labels = Some(domain.labels);
        Ok(())
    }

    fn add_log(&mut self, name: &str, text: &str, reading: &Reading) -> Result<(), Fault> {
        self.preview = log::preview(text, reading);
        let recording = file::recording(name, text, reading, None)?;
        self.steps = Some(recording.log.steps.len() as u64);
        self.training_steps = Some(recording.log.training_length() as u64);
        self.episodes = Some(recording.episode_names.len());
        self.note = Some(recording.notes().join(" ")).filter(|note| !note.is_empty());
        self.precedent = Some(recording.precedent);
        self.labels = Some(recording.log.labels);
        Ok(())
    }

    fn add_model(&mut self, text: &str) -> Result<(), Fault> {
        let ModelFile { model, labels, settings, training_steps, .. } = ModelFile::read(text)?;
        self.dimension = model.dimension();
        self.core_tests = model.core_tests.iter().skip(1).map(|test| labels.words(test)).collect();
        self.training_steps = Some(training_steps);
        self.settings = settings.into_iter().collect();
        self.labels = Some(labels);
        Ok(())
    }
}
