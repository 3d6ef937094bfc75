//! Experiment files: a link, with the user's files that it names.

use crate::fault::FormatError;
use crate::file::FileKind;
use crate::json::{self, json};
use crate::limits;
use crate::log::Reading;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct EnclosedFile {
    /// What the link's `domain` calls it.
    pub name: String,
    #[serde(default)]
    pub reading: Reading,
    pub text: String,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ExperimentFile {
    pub link: String,
    pub files: Vec<EnclosedFile>,
}

impl ExperimentFile {
    pub fn read(text: &str) -> Result<Self, FormatError> {
        let file: Self = json::read(FileKind::Experiment, text)?;
        limits::ENCLOSURES.check(file.files.len() as u64)?;
        Ok(file)
    }

    pub fn write(&self) -> String {
        json::write(FileKind::Experiment, &[("link", json(&self.link)), ("files", json(&self.files))])
    }
}
