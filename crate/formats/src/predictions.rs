//! Reads back a table of predictions, as `psr predict` or another program writes it.

use crate::delimited::{RowReader, SheetLayout, sample};
use crate::error::{FormatError, listed, quoted};
use crate::frame::names;
use crate::text::{TextError, locate, refuse_nul, spreadsheet_number};
use psr_core::domain::Symbol;
use psr_core::numeric::grouped;
use std::collections::HashMap;

/// So many labels are enough to find the header by.
const LABELS_SOUGHT: usize = 8;

/// The rules of a table of predictions.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[expect(missing_docs, reason = "each variant's message says what it and its fields mean")]
pub enum PredictionsError {
    #[error("Predictions need a first line that heads each column with an observation's label: {}.", listed(.0))]
    NoHeader(Vec<String>),
    #[error("It has {cells} cells, and the header has {columns}.")]
    WrongWidth { cells: usize, columns: usize },
    #[error("The probability of {} cannot be {}. It takes a number.", quoted(label), quoted(cell))]
    NotANumber { label: String, cell: String },
    #[error("There are more predictions than the {} steps of the test run.", grouped(*.0))]
    TooMany(usize),
}

/// A table of predictions.
pub struct Predictions {
    /// A number for each observation. One that has no column gets 0.
    pub rows: Vec<Vec<f64>>,
    /// The names of the columns that belong to no observation.
    pub unused: Vec<String>,
}

/// The observation of each column.
fn observations_of(header: &[String], observations: &[Symbol]) -> Vec<Option<usize>> {
    let indices: HashMap<&str, usize> = observations.iter().map(|symbol| &*symbol.label).zip(0..).collect();
    header.iter().map(|name| indices.get(name.as_str()).copied()).collect()
}

fn layout(text: &str, observations: &[Symbol]) -> Option<SheetLayout> {
    let sought = observations.iter().take(LABELS_SOUGHT).map(|symbol| &*symbol.label);
    SheetLayout::find(text, &sought.collect::<Vec<_>>())
}

/// The column of each observation, and the names of the other columns.
fn places(
    header: &[String],
    observations: &[Symbol],
) -> Result<(Vec<Option<usize>>, Vec<String>), FormatError> {
    let (mut places, mut unused) = (vec![None; observations.len()], Vec::new());
    for (place, observation) in observations_of(header, observations).into_iter().enumerate() {
        let name = header[place].clone();
        match observation.map(|observation| places[observation].replace(place)) {
            Some(Some(first)) => {
                return Err(TextError::RepeatedColumn { name, first: first + 1, second: place + 1 }.into());
            }
            None if !name.is_empty() => unused.push(name),
            _ => {}
        }
    }
    if places.iter().all(Option::is_none) {
        return Err(PredictionsError::NoHeader(names(observations)).into());
    }
    Ok((places, unused))
}

/// As [`read`], for a table in memory whose rows are as long as its header.
pub fn by_label(
    header: &[String],
    rows: &[Vec<f64>],
    observations: &[Symbol],
) -> Result<Predictions, FormatError> {
    let (places, unused) = places(header, observations)?;
    let arranged =
        |row: &Vec<f64>| places.iter().map(|place| place.map_or(0.0, |place| row[place])).collect();
    Ok(Predictions { rows: rows.iter().map(arranged).collect(), unused })
}

/// Whether a text begins as predictions of these observations do: with their labels, at most an index beside them, and
/// then probabilities.
pub fn is_table(text: &str, observations: &[Symbol]) -> bool {
    let Some(layout) = layout(text, observations) else { return false };
    let columns = observations_of(&layout.header, observations);
    let is_other = |&place: &usize| columns[place].is_none() && !layout.header[place].is_empty();
    let total = |row: &Vec<String>| {
        let cells = row.iter().zip(&columns).filter(|(_, observation)| observation.is_some());
        cells.map(|(cell, _)| spreadsheet_number(cell, layout.separator)).sum::<Option<f64>>()
    };
    let rows = sample(text, layout.separator).split_off(layout.above + 1);
    // A log of choices may have a column of 0s and 1s for each.
    let mut numbers = rows.iter().flatten().filter_map(|cell| spreadsheet_number(cell, layout.separator));
    !(1..columns.len()).any(|place| is_other(&place))
        && rows.first().and_then(total).is_some_and(|total| (total - 1.0).abs() < 0.1)
        && numbers.any(|number| 0.0 < number && number < 1.0)
}

/// Columns are known by their labels, in any order. There can be at most so many rows.
pub fn read(text: &str, observations: &[Symbol], most: usize) -> Result<Predictions, FormatError> {
    refuse_nul(text)?;
    let layout = layout(text, observations).ok_or_else(|| PredictionsError::NoHeader(names(observations)))?;
    let ((places, unused), columns) = (places(&layout.header, observations)?, layout.header.len());
    let row = |cells: &RowReader| {
        if (columns..cells.width()).any(|place| !cells.cell(place).is_empty()) {
            return Err(PredictionsError::WrongWidth { cells: cells.width(), columns });
        }
        let number = |place: usize| {
            spreadsheet_number(cells.cell(place), layout.separator).ok_or_else(|| {
                PredictionsError::NotANumber {
                    label: layout.header[place].clone(),
                    cell: cells.cell(place).into(),
                }
            })
        };
        places.iter().map(|place| place.map_or(Ok(0.0), number)).collect()
    };
    let (mut cells, mut rows) = (RowReader::new(text, layout.separator), Vec::new());
    for _ in 0..=layout.above {
        cells.advance()?;
    }
    while cells.advance()? {
        if rows.len() == most {
            return Err(PredictionsError::TooMany(most).into());
        }
        rows.push(row(&cells).map_err(|why| locate(text, cells.offset(), why))?);
    }
    Ok(Predictions { rows, unused })
}
