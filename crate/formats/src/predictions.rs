//! Reads back a table of predictions, as `psr predict` or another program writes it.

use crate::delimited::{RowReader, SheetLayout};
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

/// Whether a text is headed by these observations, with at most an index beside them.
pub fn is_table(text: &str, observations: &[Symbol]) -> bool {
    columns(text, observations).is_some_and(|(layout, columns)| {
        let others =
            (1..columns.len()).filter(|&place| columns[place].is_none() && !layout.header[place].is_empty());
        columns.iter().flatten().count() > 1 && others.count() == 0
    })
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
