//! Experiment files: a link, with the user's files that it names.

use crate::error::FormatError;
use crate::file::FileKind;
use crate::json;
use crate::limits;
use crate::link;
use crate::log::Reading;
use serde::{Deserialize, Serialize};

/// A world or a log inside an experiment file.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct EnclosedFile {
    /// What the link's `domain` calls it.
    pub name: String,
    /// How to read it, if it is a log.
    #[serde(default)]
    pub reading: Reading,
    /// Its content.
    pub text: String,
}

/// An experiment, with all that is needed to run it elsewhere.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ExperimentFile {
    /// The experiment.
    pub link: String,
    /// The files that the link names.
    pub files: Vec<EnclosedFile>,
}

impl ExperimentFile {
    /// From the file's text, of any version. The enclosed files are not read yet.
    pub fn read(text: &str) -> Result<Self, FormatError> {
        let (mut file, version): (Self, _) = json::read(FileKind::Experiment, text)?;
        if version < 2 {
            file.files.iter_mut().for_each(|file| file.reading = file.reading.clone().from_version_1());
            // A link that gives no version is as old as its file.
            if link::pairs(&file.link).is_ok_and(|pairs| link::last(&pairs, "v").is_none()) {
                file.link.push_str("&v=2");
            }
        }
        limits::ENCLOSURES.check(file.files.len() as u64)?;
        Ok(file)
    }

    /// The file's text.
    pub fn write(&self) -> String {
        json::write(FileKind::Experiment, self, usize::MAX).expect("no text is longer")
    }
}
