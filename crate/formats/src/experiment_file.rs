//! Experiment files: a link, with the user's files that it names.

use crate::fault::Fault;
use crate::file::{self, Kind, json};
use crate::log::Reading;
use psr_core::experiment::Library;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Enclosure {
    /// What the link's `domain` calls it.
    pub name: String,
    #[serde(default)]
    pub reading: Reading,
    pub text: String,
}

#[derive(Serialize, Deserialize)]
pub struct ExperimentFile {
    pub link: String,
    pub files: Vec<Enclosure>,
}

impl ExperimentFile {
    pub fn read(text: &str) -> Result<Self, Fault> {
        Kind::Experiment.read_json(text)
    }

    pub fn write(&self) -> String {
        Kind::Experiment.write_json(&[("link", json(&self.link)), ("files", json(&self.files))])
    }

    /// The enclosed files, ready for the link to name.
    pub fn library(&self) -> Result<Library, Fault> {
        let mut library = Library::default();
        for Enclosure { name, reading, text } in &self.files {
            library.add(file::source(name, text, reading).map_err(|why| why.within(name))?);
        }
        Ok(library)
    }
}
