//! The largest inputs that are read. docs/files.md lists them.

use crate::fault::{Fault, fault};
use psr_core::domain::Alphabet;
use psr_core::settings::grouped;

pub struct Limit {
    pub most: usize,
    /// What is counted, in the plural.
    things: &'static str,
}

pub const FILE_BYTES: Limit = Limit { most: 500_000_000, things: "bytes in a file, once unpacked" };
pub const LINKED_BYTES: Limit = Limit { most: 1_000_000, things: "bytes in a link, once unpacked" };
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

impl Limit {
    pub fn check(&self, count: u64) -> Result<(), Fault> {
        if count <= self.most as u64 { Ok(()) } else { Err(self.passed_by(&grouped(count))) }
    }

    /// For a count that is known only as text.
    pub(crate) fn passed_by(&self, count: &str) -> Fault {
        fault!("The limit is {} {}, and this has {count}.", grouped(self.most as u64), self.things)
    }

    /// For counting that stops at the limit.
    pub(crate) fn check_so_far(&self, count: usize) -> Result<(), Fault> {
        if count <= self.most { Ok(()) } else { Err(self.passed_by("more")) }
    }
}

pub(crate) fn check_alphabet(Alphabet { actions, observations }: Alphabet) -> Result<(), Fault> {
    ACTIONS.check(actions as u64)?;
    OBSERVATIONS.check(observations as u64)?;
    PAIRS.check(actions as u64 * observations as u64)
}
