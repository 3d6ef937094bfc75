//! The tables of a model's predictions and scores.

use crate::sheet::{cell, in_pieces};
use psr_core::domain::Symbol;

/// A column for each observation, and a row for each step, in pieces.
pub fn predictions(
    observations: &[Symbol],
    rows: impl Iterator<Item = Vec<f64>>,
) -> impl Iterator<Item = String> {
    let header: Vec<String> = observations.iter().map(|symbol| cell(&symbol.label)).collect();
    let mut digits = zmij::Buffer::new();
    in_pieces(header.join(",") + "\n", rows, move |row, text| {
        for probability in row {
            text.push_str(digits.format(probability));
            text.push(',');
        }
        text.pop();
        text.push('\n');
    })
}

/// A row for each episode: its name, its steps and its log probability.
pub fn scores<'names>(episodes: impl Iterator<Item = (&'names str, usize, f64)>) -> String {
    let rows = episodes
        .map(|(name, steps, log2_probability)| format!("{},{steps},{log2_probability}\n", cell(name)));
    ["episode,steps,log2_probability\n".into()].into_iter().chain(rows).collect()
}
