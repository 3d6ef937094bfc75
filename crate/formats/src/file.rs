//! What kind of thing a user's file holds.

use crate::log::{self, Reading};
use crate::{json, pomdp, results};
use serde::Serialize;

/// What a file is taken for.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum FileKind {
    /// A world.
    Pomdp,
    /// Recorded steps.
    Log,
    /// A learned model.
    Model,
    /// A link with its files.
    Experiment,
    /// The table of a run.
    Results,
}

impl FileKind {
    /// Goes by the content, and by the name only where that says `.pomdp`.
    pub fn as_read(name: &str, text: &str, reading: &Reading) -> Self {
        if reading.split.is_some() || reading.layout.is_some() || log::is_json(text) {
            return Self::Log;
        }
        let opening = text.trim_start();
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
