//! The tables of a model's predictions and scores.

use crate::sheet::{self, Decimal, text_cell};
use psr_core::domain::Symbol;

/// A column for each observation, and a row for each step, in pieces.
pub fn predictions(
    observations: &[Symbol],
    rows: impl Iterator<Item = Vec<f64>>,
) -> impl Iterator<Item = String> {
    // zmij spells a probability as csv would, in less time.
    let (mut digits, mut cells) = (zmij::Buffer::new(), csv::ByteRecord::new());
    sheet::in_pieces(observations.iter().map(|symbol| &symbol.label), rows, move |row, table| {
        cells.clear();
        row.into_iter().for_each(|probability| cells.push_field(digits.format(probability).as_bytes()));
        table.push_spelled(&cells);
    })
}

/// A row for each episode: its name, its steps and its log probability.
pub fn scores<'names>(episodes: impl Iterator<Item = (&'names str, usize, f64)>) -> String {
    let rows =
        episodes.map(|(name, steps, log2_probability)| (text_cell(name), steps, Decimal(log2_probability)));
    sheet::table(["episode", "steps", "log2_probability"], rows)
}
