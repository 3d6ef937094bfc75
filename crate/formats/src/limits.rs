//! The largest inputs that are read. docs/files.md lists them.

use crate::error::{FormatError, FormatErrorKind, shortened};
use psr_core::domain::Alphabet;
use psr_core::numeric::grouped;

/// How many of something a file may have.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SizeLimit {
    /// The largest count that is allowed.
    pub most: usize,
    /// What is counted, in the plural.
    pub things: &'static str,
}

/// Of any file.
pub const FILE_BYTES: SizeLimit = SizeLimit { most: 500_000_000, things: "bytes in a file, once unpacked" };
pub(crate) const NESTED_ARCHIVES: SizeLimit = SizeLimit { most: 3, things: "archives inside one another" };
pub(crate) const ARCHIVE_ENTRIES: SizeLimit = SizeLimit { most: 10_000, things: "entries in a zip archive" };
pub(crate) const PART_NAME_BYTES: SizeLimit =
    SizeLimit { most: 1000, things: "bytes in the name of a sheet or a zipped file" };
pub(crate) const SHEETS: SizeLimit = SizeLimit { most: 1000, things: "sheets in a workbook" };
pub(crate) const SHEET_CELLS: SizeLimit =
    SizeLimit { most: 15_000_000, things: "filled cells or texts in a sheet" };
pub(crate) const SHEET_BYTES: SizeLimit = SizeLimit { most: 200_000_000, things: "bytes in a sheet, as CSV" };
pub(crate) const CELL_BYTES: SizeLimit =
    SizeLimit { most: 1_000_000, things: "bytes in a cell or an XML tag of a workbook" };
pub(crate) const XML_DEPTH: SizeLimit = SizeLimit { most: 100, things: "levels in the XML of a workbook" };
/// Of each world that a link carries.
pub const LINKED_BYTES: SizeLimit = SizeLimit { most: 1_000_000, things: "bytes in a link, once unpacked" };
/// The source of a learner in a link.
pub const CODE_BYTES: SizeLimit = SizeLimit { most: 60_000, things: "bytes of code" };
pub(crate) const RESULTS_BYTES: SizeLimit =
    SizeLimit { most: 100_000_000, things: "bytes in a results table" };
/// Of an experiment, and so of its results table.
pub const COMBINATIONS: SizeLimit =
    SizeLimit { most: 2000, things: "combinations of domain, learner and swept value" };
pub(crate) const STEPS: SizeLimit = SizeLimit { most: 20_000_000, things: "steps in a log" };
pub(crate) const STATES: SizeLimit = SizeLimit { most: 200_000, things: "states" };
pub(crate) const ACTIONS: SizeLimit = SizeLimit { most: 60_000, things: "actions" };
pub(crate) const OBSERVATIONS: SizeLimit = SizeLimit { most: 60_000, things: "observations" };
const PAIRS: SizeLimit = SizeLimit { most: 5_000_000, things: "pairs of an action and an observation" };
pub(crate) const ROWS: SizeLimit = SizeLimit { most: 5_000_000, things: "rows in a table" };
pub(crate) const CELLS: SizeLimit = SizeLimit { most: 20_000_000, things: "probabilities above 0" };
pub(crate) const OVERWRITES: SizeLimit =
    SizeLimit { most: 50_000_000, things: "cells written through wildcards" };
pub(crate) const COLUMNS: SizeLimit = SizeLimit { most: 20_000, things: "columns" };
pub(crate) const BINS: SizeLimit = SizeLimit { most: 1000, things: "bins" };
pub(crate) const ROW_BYTES: SizeLimit = SizeLimit { most: 10_000_000, things: "bytes in a row" };
const LABEL_BYTES: SizeLimit = SizeLimit { most: 10_000, things: "bytes in a label" };
const ALL_LABELS_BYTES: SizeLimit =
    SizeLimit { most: 20_000_000, things: "bytes in the different labels of one kind" };
pub(crate) const ENTRIES: SizeLimit = SizeLimit { most: 10_000_000, things: "T, O and R entries" };
pub(crate) const ENTRY_NUMBERS: SizeLimit = SizeLimit { most: 100_000_000, things: "numbers in the entries" };
pub(crate) const MODEL_VALUES: SizeLimit = SizeLimit { most: 100_000_000, things: "values in this field" };
pub(crate) const BLEND_PARTS: SizeLimit = SizeLimit { most: 20, things: "parts in a blend" };
pub(crate) const FIELD_VALUES: SizeLimit = SizeLimit { most: 1_000_000, things: "values in this field" };
pub(crate) const ENCLOSURES: SizeLimit = SizeLimit { most: 1000, things: "files in an experiment file" };
/// Of all the worlds of an experiment file together.
pub const ENCLOSED_CELLS: SizeLimit =
    SizeLimit { most: CELLS.most, things: "probabilities above 0 in the worlds of an experiment file" };
/// Of all the logs of an experiment file together.
pub const ENCLOSED_STEPS: SizeLimit =
    SizeLimit { most: 50_000_000, things: "steps in the logs of an experiment file" };

impl SizeLimit {
    /// Refuses a count above the limit.
    pub fn check(&self, count: u64) -> Result<(), FormatError> {
        if count <= self.most as u64 { Ok(()) } else { Err(self.passed_by(grouped(count))) }
    }

    fn passed_by(&self, found: String) -> FormatError {
        FormatErrorKind::OverLimit { limit: *self, found }.into()
    }

    /// For a count that is written in digits, however many.
    pub(crate) fn check_digits(&self, digits: &str) -> Result<usize, FormatError> {
        match digits.parse::<u64>() {
            Ok(count) if count <= self.most as u64 => Ok(count as usize),
            _ => Err(self.passed_by(shortened(digits))),
        }
    }

    /// For counting that stops at the limit.
    pub fn check_so_far(&self, count: usize) -> Result<(), FormatError> {
        if count <= self.most { Ok(()) } else { Err(self.passed_by("more".into())) }
    }
}

pub(crate) fn check_label(label: &str) -> Result<(), FormatError> {
    LABEL_BYTES.check(label.len() as u64)
}

/// The size of the different labels of one kind, as they are met. Each is later copied several times.
#[derive(Default)]
pub(crate) struct LabelBytes(usize);

impl LabelBytes {
    pub fn add(&mut self, label: &str) -> Result<(), FormatError> {
        check_label(label)?;
        self.0 += label.len();
        ALL_LABELS_BYTES.check_so_far(self.0)
    }

    pub fn check_all<'label>(mut labels: impl Iterator<Item = &'label String>) -> Result<(), FormatError> {
        let mut bytes = Self::default();
        labels.try_for_each(|label| bytes.add(label))
    }
}

pub(crate) fn check_alphabet(Alphabet { actions, observations }: Alphabet) -> Result<(), FormatError> {
    ACTIONS.check(actions as u64)?;
    OBSERVATIONS.check(observations as u64)?;
    PAIRS.check(actions as u64 * observations as u64)
}
