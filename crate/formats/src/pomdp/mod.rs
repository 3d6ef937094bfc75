//! Cassandra's `.POMDP` text format, with the dialects found in public files.

mod build;
mod entries;
mod error;
mod header;
mod table;
mod tokens;
mod write;

pub use error::PomdpError;
pub use write::write;

use crate::error::FormatError;
use crate::text::rounded;
use entries::EntryTables;
use header::PomdpHeader;
use psr_core::domain::Domain;
use tokens::Tokens;

/// How far from 1 any row may add up.
const SUM_TOLERANCE: f64 = 1e-4;
/// A long row may be further off: by what rounding to six decimals can lose in each of its cells.
const CELL_TOLERANCE: f64 = 5e-7;
/// Lets a sum on the very edge pass, such as three times 0.3333, however the additions round.
const SLACK: f64 = 1.0 + 1e-8;

/// The world that a text describes.
pub fn read(text: &str) -> Result<Domain, FormatError> {
    let mut tokens = Tokens::new(text);
    let header = PomdpHeader::read(&mut tokens)?;
    let entries = EntryTables::read(&header, &mut tokens)?;
    build::domain(header, &entries, &tokens)
}

/// Whether the text begins as a `.POMDP` file does.
pub(crate) fn is_pomdp(text: &str) -> bool {
    let mut tokens = Tokens::new(text);
    // A log's title can begin with "start:" too, so the statement after it decides.
    if tokens.skip("start") {
        while tokens.value().is_some() || tokens.skip(":") || tokens.skip("include") || tokens.skip("exclude")
        {
        }
    }
    matches!(tokens.in_view(), [keyword, ":", _] if header::KEYWORDS[..5].contains(&keyword))
}

fn check_sum(total: f64, cells: usize, subject: &dyn Fn() -> String) -> Result<(), FormatError> {
    if (total - 1.0).abs() <= SUM_TOLERANCE.max(CELL_TOLERANCE * cells as f64) * SLACK {
        return Ok(());
    }
    Err(PomdpError::WrongSum { row: subject(), total: rounded(total, 6) + 0.0 }.into())
}
