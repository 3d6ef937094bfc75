//! Reads back a table of predictions, as `psr predict` or another program writes it.

use crate::delimited::{RowReader, SheetLayout, sample};
use crate::error::{FormatError, listed, quoted};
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

/// The layout, and the observation of each column.
fn columns(text: &str, observations: &[Symbol]) -> Option<(SheetLayout, Vec<Option<usize>>)> {
    let labels = || observations.iter().map(|symbol| symbol.label.as_str());
    let layout = SheetLayout::find(text, &labels().take(LABELS_SOUGHT).collect::<Vec<_>>())?;
    let indices: HashMap<&str, usize> = labels().zip(0..).collect();
    let columns = layout.header.iter().map(|name| indices.get(name.as_str()).copied()).collect();
    Some((layout, columns))
}

/// Whether a text begins as predictions of these observations do: with their labels, at most an index beside them, and
/// then probabilities.
pub fn is_table(text: &str, observations: &[Symbol]) -> bool {
    let Some((layout, columns)) = columns(text, observations) else { return false };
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
    let no_header =
        || PredictionsError::NoHeader(observations.iter().map(|symbol| symbol.label.clone()).collect());
    let (layout, columns) = columns(text, observations)
        .filter(|(_, columns)| columns.iter().any(Option::is_some))
        .ok_or_else(no_header)?;
    let mut places = vec![None; observations.len()];
    for (place, observation) in columns.iter().enumerate().filter_map(|(place, &index)| Some((place, index?)))
    {
        if let Some(first) = places[observation].replace(place) {
            let name = layout.header[place].clone();
            return Err(TextError::RepeatedColumn { name, first: first + 1, second: place + 1 }.into());
        }
    }
    let row = |cells: &RowReader| {
        if (columns.len()..cells.width()).any(|place| !cells.cell(place).is_empty()) {
            return Err(PredictionsError::WrongWidth { cells: cells.width(), columns: columns.len() });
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
    let unused =
        layout.header.iter().zip(&columns).filter(|(name, index)| index.is_none() && !name.is_empty());
    Ok(Predictions { rows, unused: unused.map(|(name, _)| name.clone()).collect() })
}
