//! Experiment files: a link, with the user's files that it names.

use crate::fault::Fault;
use crate::file::{self, Kind};
use crate::json::{self, json};
use crate::limits;
use crate::log::Reading;
use psr_core::domain::Tables;
use psr_core::experiment::{Library, Origin};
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
        let file: Self = json::read(Kind::Experiment, text)?;
        limits::ENCLOSURES.check(file.files.len() as u64)?;
        Ok(file)
    }

    pub fn write(&self) -> String {
        json::write(Kind::Experiment, &[("link", json(&self.link)), ("files", json(&self.files))])
    }

    /// The enclosed files, ready for the link to name.
    pub fn library(&self) -> Result<Library, Fault> {
        let (mut library, mut outcomes, mut steps) = (Library::default(), 0, 0);
        for Enclosure { name, reading, text } in &self.files {
            let source = library.add(file::source(name, text, reading).map_err(|why| why.within(name))?);
            outcomes += source.tables().map_or(0, Tables::outcome_count);
            if let Origin::Recorded(log) = &source.origin {
                steps += log.steps.len();
            }
            limits::ENCLOSED_CELLS.check_so_far(outcomes)?;
            limits::ENCLOSED_STEPS.check_so_far(steps)?;
        }
        Ok(library)
    }
}
