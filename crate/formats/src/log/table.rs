//! A log's table: its columns' names and its rows.

use super::context::Context;
use super::{LogError, names};
use crate::delimited::{Grid, RowReader, SheetLayout, has_any, is_among, sample};
use crate::error::FormatError;
use crate::text::{TextError, number};
use foldhash::HashSet;

/// Columns of these names are found by themselves.
pub const USUAL_NAMES: [&str; 4] = ["observation", "action", "episode", "reward"];

pub struct Table<'file> {
    pub text: &'file str,
    /// What holds the cells, if the text does not.
    pub grid: Option<&'file dyn Grid>,
    pub separator: u8,
    /// Empty for a column that has none. Without a header they are numbers.
    pub names: Vec<String>,
    pub has_header: bool,
    /// How many rows come before the first of the data.
    pub above: usize,
    /// The row to pass over wherever it comes again, as in files that were joined.
    pub repeated: Option<Vec<String>>,
    /// Rows may end early, since the reader itself wrote them.
    pub is_ragged: bool,
    /// It is read as version 1 read it.
    pub is_literal: bool,
    /// The first rows of the data.
    pub sample: Vec<Vec<String>>,
}

pub fn cell(row: &[String], place: usize) -> &str {
    row.get(place).map_or("", String::as_str)
}

impl<'file> Table<'file> {
    /// Rows of CSV that the reader made itself, with no header among them.
    pub fn of_records(text: &'file str, names: Vec<String>) -> Self {
        let sample = sample(text, b',');
        Self {
            text,
            grid: None,
            separator: b',',
            names,
            has_header: true,
            above: 0,
            repeated: None,
            is_ragged: true,
            is_literal: false,
            sample,
        }
    }

    pub fn of_grid(grid: &'file dyn Grid, names: Vec<String>) -> Self {
        // The numbers that head an array's columns are labels too, and so may be the name of a lone column.
        let is_header = names.len() > 1 && names.iter().all(|name| number(name).is_none())
            || has_any(&names, &USUAL_NAMES[..1]);
        Self {
            grid: Some(grid),
            repeated: is_header.then(|| names.clone()),
            sample: RowReader::of_grid(grid).sample(),
            ..Self::of_records("", names)
        }
    }

    /// A name that finds this column and no other.
    pub fn name(&self, place: usize) -> String {
        let name = &self.names[place];
        let is_own = !name.is_empty() && self.names.iter().filter(|other| *other == name).count() == 1;
        if is_own { name.clone() } else { format!("column {}", place + 1) }
    }

    /// The column with a name, in any letter case. Where the user `typed` it, it may be a number.
    pub fn place(&self, name: &str, typed: bool) -> Result<Option<usize>, TextError> {
        let found = SheetLayout::place_among(&self.names, name, !USUAL_NAMES.contains(&name) || typed)?;
        let uncommented = || SheetLayout::place_among(&self.names, name.strip_prefix('#')?, true).ok()?;
        let numbered = || {
            name.strip_prefix("column ")
                .or(typed.then_some(name))?
                .trim()
                .parse::<usize>()
                .ok()?
                .checked_sub(1)
        };
        Ok(found.or_else(uncommented).or_else(numbered).filter(|&place| place < self.names.len()))
    }

    /// The columns of a list of names, which may themselves hold commas. `None` if one is not there.
    pub fn places(&self, list: &str, typed: bool) -> Result<Option<Vec<usize>>, TextError> {
        let (mut rest, mut places) = (list, Vec::new());
        'names: while !rest.is_empty() {
            for end in [rest.len()].into_iter().chain(rest.rmatch_indices(',').map(|(end, _)| end)) {
                if let Some(place) = self.place(&rest[..end], typed)? {
                    places.extend((!places.contains(&place)).then_some(place));
                    rest = rest.get(end + 1..).unwrap_or_default();
                    continue 'names;
                }
            }
            return Ok(None);
        }
        Ok(Some(places))
    }

    /// The list of names that finds these columns.
    pub fn list(&self, places: &[usize]) -> String {
        places.iter().map(|&place| self.name(place)).collect::<Vec<_>>().join(",")
    }

    /// The cells of a column in the sample that hold something.
    pub fn cells(&self, place: usize) -> impl Iterator<Item = &str> {
        self.sample.iter().map(move |row| cell(row, place)).filter(|cell| !cell.is_empty())
    }

    /// Whether nearly all of its rows are as long as its header.
    pub fn is_regular(&self) -> bool {
        let even = self.sample.iter().filter(|row| row.len() == self.names.len() || self.is_ragged).count();
        even > 0 && even * 10 >= self.sample.len() * 9
    }

    /// Whether it has an observation, and no column but those of the usual names.
    pub fn is_tidy(&self) -> bool {
        self.names.iter().all(|name| is_among(name, &USUAL_NAMES)) && has_any(&self.names, &USUAL_NAMES[..1])
    }

    /// Whether an empty line could be one of its rows.
    pub fn has_one_column(&self) -> bool {
        !self.is_ragged && self.names.iter().skip(1).all(String::is_empty)
    }

    /// The header again, or the rule or fence of a table in Markdown.
    #[inline]
    fn is_markup_or_header(&self, row: &RowReader, is_first: bool) -> Result<bool, LogError> {
        let is_rule =
            |cell: &str| cell.is_empty() || cell.len() > 2 && cell.bytes().all(|byte| b"-:=".contains(&byte));
        let (first, may_be_rule) =
            (row.cell(0), is_first && self.has_header && !self.is_ragged && self.names.len() > 1);
        if first == "```" || may_be_rule && (0..row.width()).all(|place| is_rule(row.cell(place))) {
            return Ok(true);
        }
        let Some(header) = &self.repeated else { return Ok(false) };
        let is_same = |cell: &str, name: &str| {
            cell == name
                || !self.is_literal && cell.strip_prefix("# ").unwrap_or(cell).eq_ignore_ascii_case(name)
        };
        let is_a_name = |cell| header.iter().any(|name| is_same(cell, name));
        if !is_a_name(first) {
            Ok(false)
        } else if header.iter().enumerate().all(|(place, name)| is_same(row.cell(place), name)) {
            Ok(true)
        } else if !self.is_literal
            && header.iter().all(|name| (0..row.width()).any(|place| is_same(row.cell(place), name)))
        {
            Err(LogError::OtherHeader)
        } else {
            Ok(false)
        }
    }

    /// The different cells of a column in the sample's rows of the right length.
    fn values(&self, place: usize) -> HashSet<&str> {
        self.sample.iter().filter(|row| row.len() == self.names.len()).map(|row| cell(row, place)).collect()
    }

    /// Visits each row of the data.
    pub fn each_row(
        &self,
        context: &Context,
        shape: &Shape,
        mut visit: impl FnMut(&mut RowReader) -> Result<(), FormatError>,
    ) -> Result<(), FormatError> {
        let mut row = self.grid.map_or_else(|| RowReader::new(self.text, self.separator), RowReader::of_grid);
        let (mut above, mut is_first) = (self.above, true);
        row.is_literal = self.is_literal;
        let is_lenient = context.is_shape_in_question();
        let relocate =
            |why: FormatError| FormatError { line: why.line.map(|line| context.line_in_file(line)), ..why };
        while row.advance().map_err(relocate)? {
            let offset = row.offset();
            let locate = |why: FormatError| context.locate(offset, why);
            if above > 0 {
                above -= 1;
            } else if !self.is_markup_or_header(&row, is_first).map_err(|why| locate(why.into()))? {
                // A header's names may be merged over two rows, with smaller headings beside them.
                let repeats_name =
                    |&place: &usize| self.repeated.is_some() && row.cell(place) == self.names[place];
                if std::mem::take(&mut is_first)
                    && !self.is_literal
                    && !shape.labels.is_empty()
                    && shape.needed.iter().all(repeats_name)
                {
                    continue;
                }
                match shape.check(&row, self) {
                    Err(_) if is_lenient => {}
                    checked => checked.and_then(|()| visit(&mut row)).map_err(locate)?,
                }
            }
        }
        Ok(())
    }
}

/// Judges a row with too few or too many cells. It is read if only unused columns at its end are at fault, and its
/// labels show that no cell has moved.
pub struct Shape<'table> {
    needed: Vec<usize>,
    /// Each column of labels, with its values and those of the next column.
    labels: Vec<(usize, [HashSet<&'table str>; 2])>,
    /// The rows are episodes, of any length.
    pub is_open_ended: bool,
}

impl<'table> Shape<'table> {
    pub fn new(table: &'table Table, needed: Vec<usize>, labels: &[usize]) -> Self {
        let labels =
            labels.iter().map(|&place| (place, [table.values(place), table.values(place + 1)])).collect();
        Self { needed, labels, is_open_ended: false }
    }

    #[inline]
    fn check(&self, row: &RowReader, table: &Table) -> Result<(), FormatError> {
        if row.has_open_quote() {
            Err(TextError::OpenQuote.into())
        } else if row.width() == table.names.len() || table.is_ragged {
            Ok(())
        } else {
            Ok(self.check_uneven(row, table)?)
        }
    }

    fn check_uneven(&self, row: &RowReader, table: &Table) -> Result<(), LogError> {
        let (width, columns) = (row.width(), table.names.len());
        let unfamiliar = || self.labels.iter().filter(|(place, [own, _])| !own.contains(row.cell(*place)));
        if width < columns {
            // Between spaces, an empty cell leaves no trace.
            let has_moved = || {
                table.separator == b' ' && !self.labels.is_empty()
                    || unfamiliar().any(|(place, [_, next])| {
                        !row.cell(*place).is_empty() && next.contains(row.cell(*place))
                    })
            };
            let lacking = self.needed.iter().copied().filter(|&place| place >= width).min();
            let lacking = lacking.or_else(|| (!table.is_literal && has_moved()).then_some(width));
            return lacking.map_or(Ok(()), |place| Err(LogError::TooFewCells(table.name(place))));
        }
        let Some(last) = (columns..width).rfind(|&place| !row.cell(place).is_empty()) else { return Ok(()) };
        let is_unused = !self.labels.is_empty() && !self.needed.contains(&(columns - 1));
        let ends_in_text =
            is_unused && (unfamiliar().next().is_none() || names::is_free_text(&table.names[columns - 1]));
        if self.is_open_ended || ends_in_text {
            Ok(())
        } else {
            Err(LogError::TooManyCells { cells: last + 1, columns })
        }
    }
}
