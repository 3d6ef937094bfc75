//! Reads a table however it was saved: finds its separator, its header and its cells.

use crate::error::FormatError;
use crate::limits::ROW_BYTES;
use crate::sheet::unescaped;
use crate::text::{TextError, locate};
use csv::{ReaderBuilder, StringRecord};
use std::collections::HashSet;
use std::io::{Read, Take};
use std::ops::Range;

/// In order of preference. Spaces may be many in a row.
pub const SEPARATORS: [u8; 5] = *b",;\t| ";
/// The header is looked for among this many rows at the top, in this many bytes.
const ROWS_SEARCHED: usize = 200;
const BYTES_SEARCHED: usize = 1_000_000;

/// A table whose cells are in memory.
pub trait Grid {
    /// Gives whether there is such a row.
    fn fill(&self, row: usize, record: &mut StringRecord) -> bool;

    /// For each row, an earlier one with the same cells in the `varying` columns, if the row also has the cells of the
    /// one above in the `steady` columns. Otherwise, and now and then anyway, it is the row itself.
    fn earlier_rows(&self, varying: &[usize], steady: &[usize]) -> Vec<u32>;
}

/// The rows of a table that hold something.
pub struct RowReader<'text> {
    text: &'text str,
    separator: u8,
    reader: csv::Reader<Take<&'text [u8]>>,
    record: StringRecord,
    has_quotes: bool,
    /// What is read in place of the text, and how many of its rows have been.
    grid: Option<(&'text dyn Grid, usize)>,
    /// Between spaces, even a quoted empty cell is passed over, as in version 1.
    pub is_literal: bool,
}

#[inline(never)]
fn trimmed(padded: &str) -> &str {
    let cell = padded.trim_matches(|letter: char| letter.is_whitespace() || letter == '\u{feff}');
    let quoted =
        cell.strip_prefix('"').filter(|_| !padded.starts_with('"')).and_then(|rest| rest.strip_suffix('"'));
    unescaped(quoted.map_or(cell, str::trim))
}

impl<'text> RowReader<'text> {
    pub fn new(text: &'text str, separator: u8) -> Self {
        let reader = ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(separator)
            .from_reader(text.as_bytes().take(0));
        Self {
            text,
            separator,
            reader,
            record: StringRecord::new(),
            has_quotes: text.contains('"'),
            grid: None,
            is_literal: false,
        }
    }

    /// The offset of a row is then its place.
    pub fn of_grid(grid: &'text dyn Grid) -> Self {
        Self { grid: Some((grid, 0)), ..Self::new("", b',') }
    }

    /// The rows at the top.
    pub fn sample(mut self) -> Vec<Vec<String>> {
        std::iter::from_fn(|| self.advance().ok()?.then(|| self.cells())).take(ROWS_SEARCHED).collect()
    }

    /// The reader is shown no more of the text than a row may take, which bounds the memory for its cells.
    fn read_record(&mut self) -> Result<bool, FormatError> {
        let start = self.reader.position().byte() as usize;
        self.reader.get_mut().set_limit(ROW_BYTES.most as u64 + 1);
        let outcome = self.reader.read_record(&mut self.record);
        if let Err(too_long) = ROW_BYTES.check_so_far(self.reader.position().byte() as usize - start) {
            return Err(locate(self.text, start, TextError::RowTooLong(too_long)));
        }
        Ok(outcome.expect("a whole row of text splits into text"))
    }

    /// Moves to the next row, if there is one.
    #[inline]
    pub fn advance(&mut self) -> Result<bool, FormatError> {
        while let Some((grid, rows)) = &mut self.grid {
            *rows += 1;
            if !grid.fill(*rows - 1, &mut self.record) {
                return Ok(false);
            } else if self.width() == 1 || self.holds_something() {
                return Ok(true);
            }
        }
        self.advance_in_text()
    }

    /// Passes over so many rows of a grid.
    pub fn skip(&mut self, count: usize) {
        self.grid.iter_mut().for_each(|(_, rows)| *rows += count);
    }

    fn holds_something(&self) -> bool {
        (0..self.width()).any(|place| !self.cell(place).is_empty())
    }

    fn advance_in_text(&mut self) -> Result<bool, FormatError> {
        while self.read_record()? {
            let is_padded =
                |source: &str| source.contains("  ") || source.starts_with(' ') || source.ends_with(' ');
            if self.separator == b' '
                && self.record.iter().any(str::is_empty)
                && (self.is_literal || is_padded(&self.text[self.span()]))
            {
                let position = self.record.position().cloned();
                self.record = self.record.iter().filter(|cell| !cell.is_empty()).collect();
                self.record.set_position(position);
            }
            // A lone pair of quotes is how a missing value is written in a table of one column.
            if self.holds_something() || self.source().trim() == "\"\"" {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub fn width(&self) -> usize {
        self.record.len()
    }

    /// The cell without outer spaces, nor the quotes that followed them. A missing cell is empty.
    #[inline]
    pub fn cell(&self, place: usize) -> &str {
        let padded = self.record.get(place).unwrap_or_default();
        let is_plain = |byte: Option<&u8>| byte.is_some_and(u8::is_ascii_alphanumeric);
        if is_plain(padded.as_bytes().first()) && is_plain(padded.as_bytes().last()) {
            return padded;
        }
        trimmed(padded)
    }

    pub fn cells(&self) -> Vec<String> {
        (0..self.width()).map(|place| self.cell(place).into()).collect()
    }

    /// Where the row begins in the text.
    pub fn offset(&self) -> usize {
        match self.grid {
            Some((_, rows)) => rows - 1,
            None => self.record.position().map_or(0, |position| position.byte() as usize),
        }
    }

    /// The row as it is written.
    fn source(&self) -> &'text str {
        self.text.get(self.offset()..self.reader.position().byte() as usize).unwrap_or_default()
    }

    /// Where the row lies in the text, without the line breaks around it.
    pub fn span(&self) -> Range<usize> {
        let (source, breaks) = (self.source(), ['\n', '\r']);
        let start = self.offset() + source.len() - source.trim_start_matches(breaks).len();
        start..start + source.trim_matches(breaks).len()
    }

    /// Whether a quote that is never closed has swallowed the rows below.
    #[inline]
    pub fn has_open_quote(&self) -> bool {
        self.has_quotes
            && self.record.as_slice().bytes().any(|byte| byte == b'\n' || byte == b'\r')
            && self.source().matches('"').count() % 2 == 1
    }
}

pub fn is_among(name: &str, wanted: &[&str]) -> bool {
    wanted.iter().any(|other| same_name(name, other))
}

/// Whether a row has any of these names.
pub fn has_any(row: &[String], wanted: &[&str]) -> bool {
    row.iter().any(|cell| is_among(cell, wanted))
}

/// The first rows of a text.
pub fn sample(text: &str, separator: u8) -> Vec<Vec<String>> {
    let end = (0..=BYTES_SEARCHED.min(text.len())).rfind(|&end| text.is_char_boundary(end)).unwrap_or(0);
    let mut sample = RowReader::new(&text[..end], separator).sample();
    // The last may have been cut short.
    if end < text.len() && (3..ROWS_SEARCHED).contains(&sample.len()) {
        sample.pop();
    }
    sample
}

/// Whether every row has the same number of cells, and more than one.
pub fn is_even(rows: &[Vec<String>]) -> bool {
    rows.len() > 1 && rows.iter().all(|row| row.len() > 1 && row.len() == rows[0].len())
}

pub struct SheetLayout {
    pub separator: u8,
    pub header: Vec<String>,
    /// How many rows lie above the header.
    pub above: usize,
}

pub fn same_name(left: &str, right: &str) -> bool {
    left.trim().to_lowercase() == right.trim().to_lowercase()
}

/// How much a row looks like the header. Fields compare in order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct HeaderLikeness {
    heads_a_table_by_name: bool,
    names: usize,
    heads_several_columns: bool,
    rows_alike: usize,
}

fn likeness(row: &[String], below: &[Vec<String>], wanted: &[&str]) -> HeaderLikeness {
    let names = wanted.iter().filter(|name| row.iter().any(|cell| same_name(cell, name))).count();
    let filled = |row: &[String]| row.iter().rposition(|cell| !cell.is_empty());
    let rows_alike =
        below.iter().filter(|other| other.len() == row.len() || filled(other) == filled(row)).count();
    let is_regular = rows_alike * 2 >= below.len();
    let titles = row.iter().filter(|cell| !cell.is_empty()).count();
    HeaderLikeness {
        heads_a_table_by_name: is_regular && names > 0,
        names,
        heads_several_columns: is_regular
            && rows_alike > 0
            && titles > 1
            && titles * 2 > filled(row).map_or(0, |last| last + 1),
        rows_alike,
    }
}

impl SheetLayout {
    /// The separator and the row that best make a table with the wanted columns. `None` if there are no rows.
    pub fn find(text: &str, wanted: &[&str]) -> Option<Self> {
        let mut best: Option<(HeaderLikeness, Self)> = None;
        for separator in SEPARATORS {
            let sample = sample(text, separator);
            for (above, row) in sample.iter().enumerate() {
                let found = likeness(row, &sample[above + 1..], wanted);
                // Any sentence splits at its spaces, so only the names can vouch for that separator.
                let plausible = separator != b' ' || found.heads_a_table_by_name && found.rows_alike > 0;
                if plausible && best.as_ref().is_none_or(|(best, _)| found > *best) {
                    best = Some((found, Self { separator, header: row.clone(), above }));
                }
            }
        }
        best.map(|(_, layout)| layout)
    }

    /// Allows for R's row names, and where no name was found, for spaces and for a title of several cells.
    pub fn reconsidered(self, text: &str, wanted: &[&str]) -> Self {
        if let Some(shifted) = Self::above_row_names(text, &self, wanted) {
            return shifted;
        } else if has_any(&self.header, wanted) {
            return self;
        } else if self.header.len() == 1 {
            let rows = sample(text, b' ');
            let is_table = rows.len() > 2 && is_even(&rows);
            return if is_table { Self { separator: b' ', header: rows[0].clone(), above: 0 } } else { self };
        }
        let rows = sample(text, self.separator);
        let filled = |row: &Vec<String>| row.iter().filter(|cell| !cell.is_empty()).count();
        // An index may have no name, so the header may have one cell fewer than most rows.
        let is_full = |row: &Vec<String>| {
            rows.iter().filter(|other| filled(other) > filled(row) + 1).count() * 2 < rows.len()
        };
        match (self.above..rows.len()).find(|&above| is_full(&rows[above])) {
            Some(above) => Self { header: rows[above].clone(), above, ..self },
            None => self,
        }
    }

    /// A header that is one cell short of every row below it, where each of those begins with a name of its own.
    /// That is how R writes a table. It never displaces a table whose header was `found` by its names.
    fn above_row_names(text: &str, found: &Self, wanted: &[&str]) -> Option<Self> {
        let is_named = |row: &[String]| has_any(row, wanted);
        if is_named(&found.header) && found.header.len() > 1 {
            return None;
        }
        SEPARATORS.into_iter().find_map(|separator| {
            let sample = sample(text, separator);
            let above = sample.iter().position(|row| is_named(row)).unwrap_or(0);
            let (header, rows) = sample.get(above..)?.split_first()?;
            let names: HashSet<&str> =
                rows.iter().filter(|row| row.len() == header.len() + 1).map(|row| &*row[0]).collect();
            let are_numbers = names.iter().all(|name| name.parse::<u64>().is_ok());
            let is_likely = if is_named(header) {
                header.len() > 1 || are_numbers
            } else {
                are_numbers && header.len() > 1 && !is_named(&found.header)
            };
            (is_likely && rows.len() > 1 && names.len() == rows.len()).then(|| Self {
                separator,
                header: header.clone(),
                above,
            })
        })
    }

    /// The place of the column with a name, in any letter case. Where the user `typed` the name, its exact
    /// spelling settles a tie.
    pub fn place_among(names: &[String], name: &str, typed: bool) -> Result<Option<usize>, TextError> {
        let mut places: Vec<usize> = (0..names.len())
            .filter(|&place| !names[place].is_empty() && same_name(&names[place], name))
            .collect();
        if typed && places.iter().any(|&place| names[place] == name) {
            places.retain(|&place| names[place] == name);
        }
        match places[..] {
            [first, second, ..] => {
                Err(TextError::RepeatedColumn { name: name.into(), first: first + 1, second: second + 1 })
            }
            _ => Ok(places.first().copied()),
        }
    }

    /// Whether a row is the header again, as in files that were joined.
    pub fn is_header(&self, row: &RowReader) -> bool {
        self.header.iter().enumerate().all(|(place, name)| row.cell(place) == name)
    }
}
