use crate::{Dataset, ErrorReport, FittedModel, Reading, Registry, Result};
use psr_core::domain::{Labels, Tables};
use psr_formats::experiment_file::ExperimentFile;
use psr_formats::link::Pairs;
use psr_formats::log::{self, Preview, Schema};
use psr_formats::{FileKind, pomdp};
use serde::Serialize;

const OPENING_LINES: usize = 8;
const OPENING_LETTERS: usize = 600;

/// What a file holds, in brief.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Overview {
    /// What it is taken for.
    pub kind: FileKind,
    /// Why it cannot be read as that.
    pub error: Option<ErrorReport>,
    /// Its length, once unpacked.
    pub text_bytes: usize,
    /// Its first lines.
    pub opening: String,
    /// The top of a table.
    pub preview: Option<Preview>,
    /// What was read. There is none for a file that was refused, an experiment file or a results table.
    pub contents: Option<Contents>,
}

/// The facts of a world, a log or a model.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[expect(missing_docs, reason = "the fields' names say what they count")]
pub enum Contents {
    Pomdp {
        labels: Labels,
        states: usize,
    },
    Log {
        labels: Labels,
        steps: usize,
        training_steps: usize,
        episodes: usize,
        notes: Vec<String>,
        schema: Schema,
    },
    Model {
        labels: Labels,
        training_steps: usize,
        dimension: Option<usize>,
        core_tests: Vec<String>,
        settings: Pairs,
    },
}

impl Overview {
    /// Reads the whole text.
    pub fn new(name: &str, text: &str, reading: &Reading) -> Self {
        let kind = FileKind::as_read(name, text, reading);
        let top: String = text.trim_start().chars().take(OPENING_LETTERS).collect();
        let mut preview = None;
        let contents = Contents::read(kind, name, text, reading, &mut preview);
        Self {
            kind,
            error: contents.as_ref().err().map(|why| why.report()),
            text_bytes: text.len(),
            opening: top.split_inclusive('\n').take(OPENING_LINES).collect(),
            preview,
            contents: contents.ok().flatten(),
        }
    }
}

impl Contents {
    fn read(
        kind: FileKind,
        name: &str,
        text: &str,
        reading: &Reading,
        preview: &mut Option<Preview>,
    ) -> Result<Option<Self>> {
        Ok(Some(match kind {
            FileKind::Pomdp => {
                let domain = pomdp::read(text)?;
                Self::Pomdp { states: domain.tables().map_or(0, Tables::state_count), labels: domain.labels }
            }
            FileKind::Log => {
                let recording;
                (recording, *preview) = log::examine(text, reading, None);
                let data = Dataset::new(name, recording?);
                Self::Log {
                    labels: data.labels().clone(),
                    steps: data.steps().len(),
                    training_steps: data.log().training_length(),
                    episodes: data.episode_names().len(),
                    notes: data.notes(),
                    schema: data.recording.schema.clone(),
                }
            }
            FileKind::Model => {
                let fitted = FittedModel::from_json(text)?;
                Self::Model {
                    training_steps: fitted.training_steps() as usize,
                    dimension: fitted.model().dimension(),
                    core_tests: fitted.core_tests(),
                    settings: fitted.settings().clone().into_iter().collect(),
                    labels: fitted.labels().clone(),
                }
            }
            FileKind::Experiment => {
                return Registry::of_experiment_file(&ExperimentFile::read(text)?).and(Ok(None));
            }
            FileKind::Results => return Ok(None),
        }))
    }
}
