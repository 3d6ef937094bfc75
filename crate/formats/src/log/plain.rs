//! Plain text, in which each character or each word is an observation.

use super::bins::Binning;
use super::column::{ColumnRole, LabelColumn};
use super::{Case, ParsedLog, Split};
use crate::error::FormatError;

pub(super) fn read(text: &str, split: Split, case: Option<Case>) -> Result<ParsedLog, FormatError> {
    let mut column = LabelColumn::new(text, b' ', ColumnRole::Observation, Binning::Never);
    let offset_of = |part: &str| part.as_ptr().addr() - text.as_ptr().addr();
    match split {
        Split::Words => text.split_whitespace().try_for_each(|word| column.push(word, offset_of(word)))?,
        Split::Characters => {
            for character in text.trim().split_inclusive(|_| true) {
                let offset = offset_of(character);
                // Blanks get labels that can be seen.
                let label = match character {
                    "\r" if text[offset..].starts_with("\r\n") => continue,
                    "\n" | "\r" => "↵",
                    blank if blank.trim().is_empty() => "␣",
                    other => other,
                };
                column.push(label, offset)?;
            }
        }
    }
    Ok(ParsedLog { observations: column.finish(case)?, ..ParsedLog::default() })
}
