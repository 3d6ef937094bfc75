//! Standard output and standard error.

use anyhow::{Context, Result};
use std::io::{ErrorKind, Write, stderr, stdout};

/// Writes part of a result to standard output, and says whether anyone still reads it. A reader that leaves
/// early, as `head` does, is no error.
pub fn print_part(text: &str) -> Result<bool> {
    match stdout().write_all(text.as_bytes()).and_then(|()| stdout().flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(false),
        outcome => outcome.map(|()| true).context("Cannot write the result"),
    }
}

pub fn print(text: &str) -> Result<()> {
    print_part(text).map(drop)
}

/// Makes no more pieces than are read.
pub fn print_pieces(pieces: impl Iterator<Item = String>) -> Result<()> {
    pieces.map(|piece| print_part(&piece)).find(|outcome| !matches!(outcome, Ok(true))).transpose().map(drop)
}

/// Writes a line to standard error. If that is full or closed, the line is dropped and the work goes on.
pub fn tell(line: &str) {
    _ = writeln!(stderr(), "{line}");
}

pub fn print_notes(notes: impl IntoIterator<Item = String>) {
    notes.into_iter().for_each(|note| tell(&format!("note: {note}")));
}
