//! The one writer of CSV. A row is a struct or a tuple, in which any free text is a [`text_cell`].

use crate::text::number;
use csv::{ByteRecord, QuoteStyle, WriterBuilder};
use serde::{Serialize, Serializer};

/// A long table is handed over in pieces of about this many bytes.
const PIECE_BYTES: usize = 1 << 16;

fn looks_like_formula(text: &str) -> bool {
    text.starts_with(['=', '+', '-', '@', '\t', '\r']) && text.len() > 1 && number(text).is_none()
}

/// Text as a cell that a spreadsheet shows as it is: after an apostrophe if it would run as a formula, and in
/// quotes if it holds any separator that a spreadsheet may split on.
pub fn text_cell(text: &str) -> String {
    let text = if looks_like_formula(text) { format!("'{text}") } else { text.into() };
    if !text.contains([',', ';', '\t', '"', '\n', '\r']) {
        return text;
    }
    let mut cell = String::new();
    push_quoted(&mut cell, &text);
    cell
}

/// Appends a cell in quotes, with its own quotes doubled.
pub(crate) fn push_quoted(csv: &mut String, cell: &str) {
    csv.extend(["\"", &cell.replace('"', "\"\""), "\""]);
}

/// Takes off the apostrophe of [`text_cell`].
pub(crate) fn unescaped(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| looks_like_formula(rest)).unwrap_or(text)
}

/// A number with no exponent and no `.0`, both of which a bare `f64` may get.
pub struct Decimal(pub f64);

impl Serialize for Decimal {
    fn serialize<Target: Serializer>(&self, target: Target) -> Result<Target::Ok, Target::Error> {
        target.collect_str(&self.0)
    }
}

/// Rows of CSV in memory.
pub(crate) struct CsvText(csv::Writer<Vec<u8>>);

impl CsvText {
    fn with_capacity(bytes: usize) -> Self {
        // The library would quote only for its own separator, so `text_cell` does it.
        Self(
            WriterBuilder::new()
                .has_headers(false)
                .quote_style(QuoteStyle::Never)
                .from_writer(Vec::with_capacity(bytes)),
        )
    }

    fn with_header(names: impl IntoIterator<Item: AsRef<str>>) -> Self {
        let mut table = Self::with_capacity(0);
        table.push(names.into_iter().map(|name| text_cell(name.as_ref())).collect::<Vec<_>>());
        table
    }

    pub fn push(&mut self, row: impl Serialize) {
        self.0.serialize(row).expect("rows are flat and equally long, and memory takes every write");
    }

    /// A row of cells that are spelled already, which is faster for a wide table.
    pub fn push_spelled(&mut self, row: &ByteRecord) {
        self.0.write_byte_record(row).expect("rows are equally long, and memory takes every write");
    }

    fn finish(self) -> String {
        String::from_utf8(self.0.into_inner().expect("memory takes every write")).expect("rows are text")
    }
}

/// A whole table.
pub fn table(
    header: impl IntoIterator<Item: AsRef<str>>,
    rows: impl IntoIterator<Item: Serialize>,
) -> String {
    let mut table = CsvText::with_header(header);
    rows.into_iter().for_each(|row| table.push(row));
    table.finish()
}

/// One row, for a table whose rows are printed as they come.
pub fn line(row: impl Serialize) -> String {
    let mut table = CsvText::with_capacity(0);
    table.push(row);
    table.finish()
}

/// A table that may be too long to hold at once. `add` writes the row of one item.
pub(crate) fn in_pieces<Item>(
    header: impl IntoIterator<Item: AsRef<str>>,
    mut items: impl Iterator<Item = Item>,
    mut add: impl FnMut(Item, &mut CsvText),
) -> impl Iterator<Item = String> {
    let mut first = Some(CsvText::with_header(header));
    std::iter::from_fn(move || {
        let mut piece = first.take().unwrap_or_else(|| CsvText::with_capacity(PIECE_BYTES + PIECE_BYTES / 4));
        while piece.0.get_ref().len() < PIECE_BYTES
            && let Some(item) = items.next()
        {
            add(item, &mut piece);
        }
        Some(piece.finish()).filter(|text| !text.is_empty())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_quoted_for_every_separator_and_is_never_a_formula() {
        let cells = ["a b", "a,b", "a;b", "a\tb", "a\"b", "=1+1", "-1", "-"].map(text_cell);
        assert_eq!(line(cells), "a b,\"a,b\",\"a;b\",\"a\tb\",\"a\"\"b\",'=1+1,-1,-\n");
    }
}
