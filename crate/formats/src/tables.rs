//! The tables of a model's predictions and scores.

use crate::sheet::{self, Decimal, text_cell};
use psr_core::domain::Symbol;
use serde::{Serialize, Serializer};

/// Written as csv would write it, but faster.
struct Probability(f64);

impl Serialize for Probability {
    fn serialize<Target: Serializer>(&self, target: Target) -> Result<Target::Ok, Target::Error> {
        target.serialize_str(zmij::Buffer::new().format(self.0))
    }
}

/// A column for each observation, and a row for each step, in pieces.
pub fn predictions(
    observations: &[Symbol],
    rows: impl Iterator<Item = Vec<f64>>,
) -> impl Iterator<Item = String> {
    sheet::in_pieces(observations.iter().map(|symbol| &symbol.label), rows, |row, table| {
        table.push(row.into_iter().map(Probability).collect::<Vec<_>>());
    })
}

/// A row for each episode: its name, its steps and its log probability.
pub fn scores<'names>(episodes: impl Iterator<Item = (&'names str, usize, f64)>) -> String {
    let rows =
        episodes.map(|(name, steps, log2_probability)| (text_cell(name), steps, Decimal(log2_probability)));
    sheet::table(["episode", "steps", "log2_probability"], rows)
}
