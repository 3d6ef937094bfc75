//! What kind of thing a user's file holds, and the envelope of our own JSON files.

use crate::fault::{Fault, fault};
use crate::log::{self, Precedent, Reading, Recording};
use crate::{pomdp, results};
use psr_core::experiment::Source;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Pomdp,
    Log,
    Model,
    Experiment,
    Results,
}

/// The version of the model and experiment files that this release writes.
const VERSION: u32 = 1;

/// The first two fields of a model file or an experiment file.
#[derive(Serialize, Deserialize)]
struct Envelope {
    format: String,
    version: u32,
}

impl Kind {
    /// Goes by the content, and by the name only where that says `.pomdp`.
    pub fn as_read(name: &str, text: &str, reading: &Reading) -> Self {
        if reading.split.is_some() {
            return Self::Log;
        }
        let opening = text.trim_start().trim_start_matches('[').trim_start();
        if opening.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with(['"', '}'])) {
            let format = serde_json::from_str(text).map(|envelope: Envelope| envelope.format);
            return if format.is_ok_and(|format| format == Self::Experiment.format()) {
                Self::Experiment
            } else {
                Self::Model
            };
        }
        if results::is_table(text) {
            return Self::Results;
        }
        let named = name.to_lowercase().trim_end_matches(".gz").ends_with(".pomdp");
        if named || pomdp::is_pomdp(text) { Self::Pomdp } else { Self::Log }
    }

    fn noun(self) -> &'static str {
        match self {
            Self::Pomdp => ".POMDP",
            Self::Log => "log",
            Self::Model => "model",
            Self::Experiment => "experiment",
            Self::Results => "results",
        }
    }

    fn format(self) -> String {
        format!("psr-playground-{}", self.noun())
    }

    /// A JSON file of this kind, with each field on a line of its own.
    pub(crate) fn write_json(self, fields: &[(&str, String)]) -> String {
        let envelope = [("format", json(&self.format())), ("version", json(&VERSION))];
        let mut pieces = Vec::new();
        for (key, value) in envelope.iter().chain(fields) {
            pieces.extend([if pieces.is_empty() { "{\n  \"" } else { ",\n  \"" }, key, "\": ", value]);
        }
        pieces.push("\n}\n");
        pieces.concat()
    }

    pub(crate) fn read_json<Content: DeserializeOwned>(self, text: &str) -> Result<Content, Fault> {
        let noun = self.noun();
        let foreign = || fault!("This is no {noun} file of PSR Playground.");
        let damaged = |why: serde_json::Error| fault!("The {noun} file is damaged: {why}.");
        let envelope: Envelope = serde_json::from_str(text)
            .map_err(|why| if text.contains(&self.format()) { damaged(why) } else { foreign() })?;
        if envelope.format != self.format() {
            return Err(foreign());
        }
        if envelope.version > VERSION {
            let version = envelope.version;
            return Err(fault!(
                "This {noun} file has version {version}, so it needs a newer PSR Playground. This one reads version {VERSION}."
            ));
        }
        serde_json::from_str(text).map_err(damaged)
    }
}

pub(crate) fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every map has text for keys")
}

/// A `.POMDP` file or a log, as something to learn.
pub fn source(name: &str, text: &str, reading: &Reading) -> Result<Source, Fault> {
    Ok(source_with_notes(name, text, reading)?.0)
}

/// The same, with the notes on how a log was read.
pub fn source_with_notes(name: &str, text: &str, reading: &Reading) -> Result<(Source, Vec<String>), Fault> {
    if Kind::as_read(name, text, reading) == Kind::Pomdp {
        return Ok((Source::simulated(name, pomdp::read(text)?), Vec::new()));
    }
    let recording = recording(name, text, reading, None)?;
    let notes = recording.notes();
    Ok((Source::recorded(name, recording.log), notes))
}

/// Reads a log, and says so if the file is something else.
pub fn recording(
    name: &str,
    text: &str,
    reading: &Reading,
    precedent: Option<&Precedent>,
) -> Result<Recording, Fault> {
    let is_plain_text = precedent.is_some_and(|earlier| earlier.reading.split.is_some());
    match if is_plain_text { Kind::Log } else { Kind::as_read(name, text, reading) } {
        Kind::Log => log::read(text, reading, precedent),
        Kind::Pomdp => {
            Err(fault!("This is a .POMDP file, and a log is needed here. psr simulate makes one from it."))
        }
        Kind::Results => Err(fault!("This is a results table, which only the page opens.")),
        Kind::Model | Kind::Experiment => {
            Err(fault!("This is JSON, and a log is a table: one step in each row, under a header."))
        }
    }
}
