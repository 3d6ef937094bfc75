//! Cells of the CSV files that we write, which spreadsheets must show as text.

use crate::text::number;
use std::borrow::Cow;

/// A long table is handed over in pieces of about this many bytes.
const PIECE_BYTES: usize = 1 << 16;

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

/// A struct or a tuple, as a line of CSV.
pub fn line(cells: impl serde::Serialize) -> String {
    let mut writer = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new());
    writer.serialize(cells).expect("a row is flat, and memory takes every write");
    String::from_utf8(writer.into_inner().expect("memory takes every write")).expect("rows are text")
}

/// A table that may be too long to hold at once. `add` writes one row.
pub(crate) fn in_pieces<Row>(
    header: String,
    mut rows: impl Iterator<Item = Row>,
    mut add: impl FnMut(Row, &mut String),
) -> impl Iterator<Item = String> {
    let mut piece = header;
    std::iter::from_fn(move || {
        while piece.len() < PIECE_BYTES
            && let Some(row) = rows.next()
        {
            add(row, &mut piece);
        }
        (!piece.is_empty()).then(|| std::mem::take(&mut piece))
    })
}

/// A label as a whole cell. The other separators are quoted too, since a spreadsheet may split on them.
pub fn cell(label: &str) -> String {
    let text = guarded(label);
    if text.contains([',', ';', '\t', '"', '\n', '\r']) {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        text.into()
    }
}
