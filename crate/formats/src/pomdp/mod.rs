//! Cassandra's `.POMDP` text format, with the dialects found in public files.

mod build;
mod entries;
mod header;
mod table;
mod words;
mod write;

pub use write::write;

use crate::fault::{FormatError, fault};
use crate::text::rounded;
use entries::Entries;
use header::Header;
use psr_core::domain::Domain;
use words::Words;

/// How far from 1 any row may add up.
const SUM_TOLERANCE: f64 = 1e-4;
/// A long row may be further off: by what rounding to six decimals can lose in each of its cells.
const CELL_TOLERANCE: f64 = 5e-7;
/// Lets a sum on the very edge pass, such as three times 0.3333, however the additions round.
const SLACK: f64 = 1.0 + 1e-8;

pub fn read(text: &str) -> Result<Domain, FormatError> {
    let mut words = Words::new(text);
    let header = Header::read(&mut words)?;
    let entries = Entries::read(&header, &mut words)?;
    build::domain(header, &entries, &words)
}

/// Whether the text begins as a `.POMDP` file does.
pub fn is_pomdp(text: &str) -> bool {
    let mut words = Words::new(text);
    // A log's title can begin with "start:" too, so the statement after it decides.
    if words.skip("start") {
        while words.value().is_some() || words.skip(":") || words.skip("include") || words.skip("exclude") {}
    }
    matches!(words.in_view(), [keyword, ":", _] if header::KEYWORDS[..5].contains(&keyword))
}

fn check_sum(total: f64, cells: usize, subject: &dyn Fn() -> String) -> Result<(), FormatError> {
    if (total - 1.0).abs() <= SUM_TOLERANCE.max(CELL_TOLERANCE * cells as f64) * SLACK {
        return Ok(());
    }
    Err(fault!("{} add up to {}, and must add up to 1.", subject(), rounded(total, 6) + 0.0))
}

fn count_fault(keyword: &str, needed: u64, found: usize) -> FormatError {
    let numbers = if needed == 1 { "number" } else { "numbers" };
    fault!("This “{keyword}:” needs {needed} {numbers}, and has {found}.")
}
