//! Logs that a program holds as columns. They are read as the same table is in a file.

use super::context::{Context, Lines};
use super::table::{Table, USUAL_NAMES};
use super::{Layout, LogError, Reading, Recording, Schema, inherit, read_steps};
use crate::error::FormatError;
use crate::frame::Column;
use crate::limits;

/// The first of the choices that only a file's text has a use for.
fn choice_for_text(reading: &Reading) -> Option<&'static str> {
    let choices = [
        ("sheet", reading.sheet.is_some()),
        ("header", reading.header == Some(false)),
        ("row_names", reading.row_names == Some(true)),
        ("empty_lines", reading.empty_lines.is_some()),
        ("layout=lines", reading.layout == Some(Layout::Lines)),
    ];
    choices.into_iter().find_map(|(name, is_given)| is_given.then_some(name))
}

/// As [`read`](super::read). Messages count lines as in a file, where the first row is line 2.
pub fn read_columns(
    columns: &[Column],
    chosen: &Reading,
    schema: Option<&Schema>,
) -> Result<Recording, FormatError> {
    if let Some(choice) = choice_for_text(chosen) {
        return Err(LogError::OnlyForFiles(choice).into());
    }
    let Some((_, first)) = columns.first().filter(|(_, cells)| cells.count() > 0) else {
        return Err(LogError::NoSteps.into());
    };
    if let Some((name, cells)) = columns.iter().find(|(_, cells)| cells.count() != first.count()) {
        return Err(LogError::UnevenColumns {
            name: name.clone(),
            rows: cells.count(),
            first: first.count(),
        }
        .into());
    }
    limits::COLUMNS.check_so_far(columns.len())?;

    let table = Table::of_grid(&columns, columns.iter().map(|(name, _)| name.trim().into()).collect());
    let is_tidy = |earlier: &Reading| {
        let was_text =
            earlier.is_plain_text() || earlier.header == Some(false) || earlier.layout == Some(Layout::Lines);
        was_text || table.place(USUAL_NAMES[0], false).is_ok_and(|place| place.is_some())
    };
    let mut reading = inherit(chosen, schema, &is_tidy);
    if reading.is_plain_text() {
        reading.layout = Some(Layout::Long);
    }
    let mut context = Context::new("", reading, schema);
    (context.lines, context.chosen) = (Lines::Rows, chosen.clone());
    let outcome = read_steps(&table, &mut context);
    context.settled().and(outcome)
}
