use anyhow::{Context, Result};
use std::io::{ErrorKind, Write, stdout};

/// Writes a result to standard output. A reader that leaves early, as `head` does, is no error.
pub fn print(text: &str) -> Result<()> {
    match stdout().write_all(text.as_bytes()).and_then(|()| stdout().flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome.context("Cannot write the result"),
    }
}
