use super::picture::LogPicture;
use crate::builder::WorldFile;
use crate::findings::StateCard;
use crate::{Dataset, Error, ErrorReport, FittedModel, Reading, Registry, Result};
use psr_core::domain::{Labels, Tables};
use psr_formats::experiment_file::ExperimentFile;
use psr_formats::link::Pairs;
use psr_formats::log::{self, LogError, Preview, Schema};
use psr_formats::text::TextError;
use psr_formats::{FileKind, FormatErrorKind};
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
    /// Whether it is a log that was not read, and that other choices may read.
    pub is_mendable: bool,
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
        /// Its design, as a link carries that, if it comes from the builder.
        packed_design: Option<String>,
        /// Why the design in its comments was dropped.
        note: Option<String>,
    },
    Log {
        labels: Labels,
        steps: usize,
        /// The most that any seed leaves to train on.
        training_steps: usize,
        episodes: usize,
        notes: Vec<String>,
        picture: LogPicture,
    },
    Model {
        labels: Labels,
        training_steps: usize,
        dimension: Option<usize>,
        core_tests: Vec<String>,
        /// Empty if it has no hidden states.
        states: Vec<StateCard>,
        settings: Pairs,
        schema: Box<Schema>,
    },
}

fn is_mendable(why: &Error) -> bool {
    why.format_error().is_some_and(|why| match &*why.kind {
        FormatErrorKind::Log(LogError::NoSteps | LogError::DamagedJson(_) | LogError::NoJsonStep) => false,
        FormatErrorKind::Log(_) => true,
        FormatErrorKind::Text(why) => matches!(
            why,
            TextError::SeveralParts { .. } | TextError::OpenQuote | TextError::RepeatedColumn { .. }
        ),
        _ => false,
    })
}

impl Overview {
    /// Reads the whole text.
    pub fn new(name: &str, text: &str, reading: &Reading) -> Self {
        let (kind, mut preview) = (FileKind::as_read(name, text, reading), None);
        let contents = Contents::read(kind, name, text, reading, &mut preview);
        Self::of(kind, text, preview, contents)
    }

    /// Of a file that gave no text. It is taken for a log, as a workbook is whose sheet has yet to be chosen.
    pub fn undecoded(why: Error) -> Self {
        Self::of(FileKind::Log, "", None, Err(why))
    }

    /// Reads a later log as the model's own was read. The data come too, if the model can score them.
    pub fn for_model(model: &FittedModel, text: &str, reading: &Reading) -> (Self, Option<Dataset>) {
        let (recording, preview) = log::examine(text, reading, Some(model.schema()));
        let aligned = recording.map_err(Error::from).and_then(|recording| {
            let data = Dataset::new("log", recording);
            model.replay(&data)?;
            Ok(data)
        });
        let data = aligned.as_ref().ok().cloned();
        (Self::of(FileKind::Log, text, preview, aligned.map(|data| Some(Contents::of_log(&data)))), data)
    }

    fn of(kind: FileKind, text: &str, preview: Option<Preview>, contents: Result<Option<Contents>>) -> Self {
        let top: String = text.trim_start().chars().take(OPENING_LETTERS).collect();
        Self {
            kind,
            error: contents.as_ref().err().map(Error::report),
            is_mendable: kind == FileKind::Log && contents.as_ref().is_err_and(is_mendable),
            text_bytes: text.len(),
            opening: top.split_inclusive('\n').take(OPENING_LINES).collect(),
            preview,
            contents: contents.ok().flatten(),
        }
    }
}

impl Contents {
    fn of_log(data: &Dataset) -> Self {
        Self::Log {
            labels: data.labels().clone(),
            steps: data.steps().len(),
            training_steps: data.log().training_length(),
            episodes: data.episode_names().len(),
            notes: data.notes(),
            picture: LogPicture::new(data),
        }
    }

    fn read(
        kind: FileKind,
        name: &str,
        text: &str,
        reading: &Reading,
        preview: &mut Option<Preview>,
    ) -> Result<Option<Self>> {
        Ok(Some(match kind {
            FileKind::Pomdp => {
                let WorldFile { domain, design, note } = WorldFile::read(text)?;
                let states = domain.tables().map_or(0, Tables::state_count);
                Self::Pomdp {
                    states,
                    labels: domain.labels,
                    packed_design: design.map(|design| design.packed()),
                    note,
                }
            }
            FileKind::Log => {
                let recording;
                (recording, *preview) = log::examine(text, reading, None);
                Self::of_log(&Dataset::new(name, recording?))
            }
            FileKind::Model => {
                let fitted = FittedModel::from_json(text)?;
                Self::Model {
                    training_steps: fitted.training_steps() as usize,
                    dimension: fitted.model().dimension(),
                    core_tests: fitted.core_tests(),
                    states: fitted.state_cards().unwrap_or_default(),
                    settings: fitted.settings().clone().into_iter().collect(),
                    labels: fitted.labels().clone(),
                    schema: fitted.schema().clone().into(),
                }
            }
            FileKind::Experiment => {
                return Registry::of_experiment_file(&ExperimentFile::read(text)?).and(Ok(None));
            }
            FileKind::Results => return Ok(None),
        }))
    }
}
