use super::{Measure, Row};
use crate::delimited::{RowReader, SheetLayout};
use crate::error::{FormatError, quoted};
use crate::limits;
use crate::text::{TextError, line_at, locate, may_group, refuse_nul, spreadsheet_number};
use std::collections::{HashMap, HashSet};

const REQUIRED: [&str; 4] = ["domain", "learner", "trial", "steps"];

/// The rules of a results table.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[expect(missing_docs, reason = "each variant's message says what it and its fields mean")]
pub enum ResultsError {
    #[error("This is not a results table: its first line does not name {}.", .0.join(", "))]
    MissingColumns(Vec<&'static str>),
    #[error("The results table has no rows.")]
    NoRows,
    #[error("It has {cells} cells, and the header has {columns}.")]
    WrongWidth { cells: usize, columns: usize },
    #[error("{0} cannot be “”. It takes a value.")]
    EmptyCell(&'static str),
    #[error("{column} cannot be {}. It takes a number.", quoted(cell))]
    NotANumber { column: &'static str, cell: String },
    #[error("{column} cannot be {}. It takes a whole number, in plain digits.", quoted(cell))]
    NotACount { column: &'static str, cell: String },
    #[error(
        "Lines {first} and {second} are the same trial at the same step. Join only parts of one run that do not overlap."
    )]
    RepeatedTrial { first: usize, second: usize },
}

/// Where a table has its columns.
struct ResultsColumns {
    layout: SheetLayout,
    /// In the order of [`REQUIRED`].
    required: [usize; 4],
    sweep_value: Option<usize>,
    measures: Vec<(Measure, usize)>,
}

impl ResultsColumns {
    fn find(text: &str) -> Result<Self, FormatError> {
        let layout =
            SheetLayout::find(text, &REQUIRED).ok_or(ResultsError::MissingColumns(REQUIRED.into()))?;
        let place_of = |name| SheetLayout::place_among(&layout.header, name, false);
        let (mut required, mut missing, mut measures) = ([0; 4], Vec::new(), Vec::new());
        for (place, column) in required.iter_mut().zip(REQUIRED) {
            match place_of(column)? {
                Some(found) => *place = found,
                None => missing.push(column),
            }
        }
        if !missing.is_empty() {
            return Err(ResultsError::MissingColumns(missing).into());
        }
        for &measure in Measure::ALL {
            measures.extend(place_of(measure.column())?.map(|place| (measure, place)));
        }
        Ok(Self { sweep_value: place_of("sweep_value")?, layout, required, measures })
    }

    fn number(&self, column: &'static str, cell: &str) -> Result<f64, ResultsError> {
        spreadsheet_number(cell, self.layout.separator)
            .ok_or_else(|| ResultsError::NotANumber { column, cell: cell.into() })
    }

    /// Data frames write 5 as `5.0`, but `20.000` may mean twenty thousand.
    fn count(&self, column: &'static str, cell: &str) -> Result<u32, ResultsError> {
        let is_count =
            |&value: &f64| f64::from(value as u32) == value && !may_group(cell, '.') && !may_group(cell, ',');
        let count = spreadsheet_number(cell, self.layout.separator).filter(is_count);
        count.map(|value| value as u32).ok_or_else(|| ResultsError::NotACount { column, cell: cell.into() })
    }

    fn row(&self, cells: &RowReader) -> Result<Row, FormatError> {
        if cells.has_open_quote() {
            return Err(TextError::OpenQuote.into());
        }
        // A short row may have been cut in the middle of a number.
        let header = &self.layout.header;
        if header.iter().skip(cells.width()).any(|name| !name.is_empty())
            || (header.len()..cells.width()).any(|place| !cells.cell(place).is_empty())
        {
            return Err(ResultsError::WrongWidth { cells: cells.width(), columns: header.len() }.into());
        }
        let required @ [domain, learner, trial, steps] = self.required.map(|place| cells.cell(place));
        for (column, cell) in REQUIRED.into_iter().zip(required) {
            if cell.is_empty() {
                return Err(ResultsError::EmptyCell(column).into());
            }
            if cell.contains(char::REPLACEMENT_CHARACTER) {
                return Err(TextError::NotUtf8 { role: column, label: cell.into() }.into());
            }
        }
        let filled = |place| Some(cells.cell(place)).filter(|cell| !cell.is_empty());
        // A link's values have no commas, so this one is a spreadsheet's decimal comma.
        let sweep_value =
            self.sweep_value.and_then(filled).map(|cell| match self.number("sweep_value", cell) {
                Ok(_) => cell.replace(',', "."),
                Err(_) => cell.into(),
            });
        let (trial, steps) = (self.count("trial", trial)?, self.count("steps", steps)? as usize);
        let mut row = Row {
            domain: domain.into(),
            learner: learner.into(),
            sweep_value,
            trial,
            steps,
            ..Row::default()
        };
        for &(measure, place) in &self.measures {
            match filled(place) {
                Some(cell) if measure.is_count() => {
                    row.set(measure, self.count(measure.column(), cell)?.into())
                }
                Some(cell) => row.set(measure, self.number(measure.column(), cell)?),
                None => {}
            }
        }
        Ok(row)
    }
}

/// Reads back a results table. The parts of a split run may be joined with their headers left in.
pub fn read(text: &str) -> Result<Vec<Row>, FormatError> {
    limits::RESULTS_BYTES.check(text.len() as u64)?;
    refuse_nul(text)?;
    let columns = ResultsColumns::find(text)?;
    let (mut cells, mut rows, mut offsets) =
        (RowReader::new(text, columns.layout.separator), Vec::new(), Vec::new());
    let mut above_header = 0..columns.layout.above;
    while cells.advance()? {
        // Sorting a sheet can move rows above the header, where anything else is a title.
        let may_be_title = above_header.next().is_some();
        match columns.row(&cells) {
            Ok(row) => {
                rows.push(row);
                offsets.push(cells.offset());
            }
            Err(_) if may_be_title || columns.layout.is_header(&cells) => {}
            Err(why) => return Err(locate(text, cells.offset(), why)),
        }
    }
    let (mut combinations, mut first_offsets) = (HashSet::new(), HashMap::new());
    for (row, &offset) in rows.iter().zip(&offsets) {
        let combination = (&row.domain, &row.learner, &row.sweep_value);
        combinations.insert(combination);
        limits::COMBINATIONS.check_so_far(combinations.len())?;
        if let Some(first) = first_offsets.insert((combination, row.trial, row.steps), offset) {
            return Err(ResultsError::RepeatedTrial {
                first: line_at(text, first),
                second: line_at(text, offset),
            }
            .into());
        }
    }
    if rows.is_empty() { Err(ResultsError::NoRows.into()) } else { Ok(rows) }
}
