//! What kind of thing a user's file holds.

use crate::fault::{Fault, fault};
use crate::log::{self, Precedent, Reading, Recording};
use crate::{json, pomdp, results};
use psr_core::experiment::Source;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Pomdp,
    Log,
    Model,
    Experiment,
    Results,
}

impl Kind {
    /// Goes by the content, and by the name only where that says `.pomdp`.
    pub fn as_read(name: &str, text: &str, reading: &Reading) -> Self {
        if reading.split.is_some() {
            return Self::Log;
        }
        let opening = text.trim_start().trim_start_matches('[').trim_start();
        if opening.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with(['"', '}'])) {
            // The reader of models says what is wrong with any other JSON.
            return json::declared_kind(text).ok().flatten().unwrap_or(Self::Model);
        }
        if results::is_table(text) {
            return Self::Results;
        }
        let named = name.to_lowercase().trim_end_matches(".gz").ends_with(".pomdp");
        if named || pomdp::is_pomdp(text) { Self::Pomdp } else { Self::Log }
    }

    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Pomdp => ".POMDP",
            Self::Log => "log",
            Self::Model => "model",
            Self::Experiment => "experiment",
            Self::Results => "results",
        }
    }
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
