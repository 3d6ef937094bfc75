//! The largest inputs that are read. docs/files.md lists them.

use crate::fault::{FormatError, fault, shortened};
use psr_core::domain::Alphabet;
use psr_core::numeric::grouped;

pub struct Limit {
    pub most: usize,
    /// What is counted, in the plural.
    things: &'static str,
}

pub const FILE_BYTES: Limit = Limit { most: 500_000_000, things: "bytes in a file, once unpacked" };
pub const LINKED_BYTES: Limit = Limit { most: 1_000_000, things: "bytes in a link, once unpacked" };
pub const RESULTS_BYTES: Limit = Limit { most: 100_000_000, things: "bytes in a results table" };
pub const COMBINATIONS: Limit =
    Limit { most: 2000, things: "combinations of domain, learner and swept value" };
pub const STEPS: Limit = Limit { most: 20_000_000, things: "steps in a log" };
pub const STATES: Limit = Limit { most: 200_000, things: "states" };
pub const ACTIONS: Limit = Limit { most: 60_000, things: "actions" };
pub const OBSERVATIONS: Limit = Limit { most: 60_000, things: "observations" };
const PAIRS: Limit = Limit { most: 5_000_000, things: "pairs of an action and an observation" };
pub const ROWS: Limit = Limit { most: 5_000_000, things: "rows in a table" };
pub const CELLS: Limit = Limit { most: 20_000_000, things: "probabilities above 0" };
pub const OVERWRITES: Limit = Limit { most: 50_000_000, things: "cells written through wildcards" };
pub const COLUMNS: Limit = Limit { most: 20_000, things: "columns" };
pub const BINS: Limit = Limit { most: 1000, things: "bins" };
pub const ROW_BYTES: Limit = Limit { most: 10_000_000, things: "bytes in a row" };
const LABEL_BYTES: Limit = Limit { most: 10_000, things: "bytes in a label" };
const ALL_LABELS_BYTES: Limit =
    Limit { most: 20_000_000, things: "bytes in the different labels of one kind" };
pub const ENTRIES: Limit = Limit { most: 10_000_000, things: "T, O and R entries" };
pub const ENTRY_NUMBERS: Limit = Limit { most: 100_000_000, things: "numbers in the entries" };
pub const MODEL_VALUES: Limit = Limit { most: 100_000_000, things: "values in this field" };
pub const FIELD_VALUES: Limit = Limit { most: 1_000_000, things: "values in this field" };
pub const ENCLOSURES: Limit = Limit { most: 1000, things: "files in an experiment file" };
pub const ENCLOSED_CELLS: Limit =
    Limit { most: CELLS.most, things: "probabilities above 0 in the worlds of an experiment file" };
pub const ENCLOSED_STEPS: Limit =
    Limit { most: 50_000_000, things: "steps in the logs of an experiment file" };

impl Limit {
    pub fn check(&self, count: u64) -> Result<(), FormatError> {
        if count <= self.most as u64 { Ok(()) } else { Err(self.passed_by(&grouped(count))) }
    }

    fn passed_by(&self, count: &str) -> FormatError {
        fault!("The limit is {} {}, and this has {count}.", grouped(self.most), self.things)
    }

    /// For a count that is written in digits, however many.
    pub(crate) fn check_digits(&self, digits: &str) -> Result<usize, FormatError> {
        match digits.parse::<u64>() {
            Ok(count) if count <= self.most as u64 => Ok(count as usize),
            _ => Err(self.passed_by(&shortened(digits))),
        }
    }

    /// For counting that stops at the limit.
    pub fn check_so_far(&self, count: usize) -> Result<(), FormatError> {
        if count <= self.most { Ok(()) } else { Err(self.passed_by("more")) }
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
