//! Cells of the CSV files that we write, which spreadsheets must show as text.

use crate::text::number;
use std::borrow::Cow;

fn looks_like_formula(text: &str) -> bool {
    text.starts_with(['=', '+', '-', '@', '\t', '\r']) && text.len() > 1 && number(text).is_none()
}

/// The text, after an apostrophe if a spreadsheet would otherwise run it as a formula.
pub fn guarded(text: &str) -> Cow<'_, str> {
    if looks_like_formula(text) { format!("'{text}").into() } else { text.into() }
}

/// Undoes [`guarded`].
pub fn unguarded(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| looks_like_formula(rest)).unwrap_or(text)
}

/// A label as a whole cell. The other separators are quoted too, since a spreadsheet may split on them.
pub(crate) fn cell(label: &str) -> String {
    let text = guarded(label);
    if text.contains([',', ';', '\t', '"', '\n', '\r']) {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        text.into()
    }
}
