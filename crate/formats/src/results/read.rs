use super::Row;
use crate::fault::{FormatError, fault, quoted};
use crate::limits;
use crate::sheet::unguarded;
use csv::{ErrorKind, ReaderBuilder, StringRecord, Trim};
use std::collections::{HashMap, HashSet};

const REQUIRED: [&str; 4] = ["domain", "learner", "trial", "steps"];

fn read_row(cells: &StringRecord, header: &StringRecord) -> Result<Row, FormatError> {
    let refuse = |column: &str, cell: &str, allowed| {
        fault!("{column} cannot be {}. It takes {allowed}.", quoted(cell))
    };
    let named = || header.iter().zip(cells);
    if let Some((column, cell)) = named().find(|(column, cell)| cell.is_empty() && REQUIRED.contains(column))
    {
        return Err(refuse(column, cell, "a value"));
    }
    let row: Row = cells.deserialize(Some(header)).map_err(|why| {
        let ErrorKind::Deserialize { err, .. } = why.kind() else { return fault!("{why}") };
        let (column, cell) = err.field().and_then(|place| named().nth(place as usize)).unwrap_or_default();
        let is_whole = matches!(err.kind(), csv::DeserializeErrorKind::ParseInt(_));
        refuse(column, cell, if is_whole { "a whole number" } else { "a number" })
    })?;
    for &measure in super::Measure::ALL {
        if let Some(value) = row.get(measure).filter(|value| !value.is_finite()) {
            return Err(refuse(measure.column(), &value.to_string(), "a number"));
        }
    }
    Ok(Row { domain: unguarded(&row.domain).into(), ..row })
}

/// Reads back a results table. The parts of a split run may be joined with their headers left in.
pub fn read(text: &str) -> Result<Vec<Row>, FormatError> {
    limits::RESULTS_BYTES.check(text.len() as u64)?;
    let mut reader = ReaderBuilder::new().flexible(true).trim(Trim::All).from_reader(text.as_bytes());
    let header = reader.headers().map_err(|why| fault!("{why}"))?.clone();
    let missing: Vec<&str> =
        REQUIRED.into_iter().filter(|column| !header.iter().any(|name| name == *column)).collect();
    if !missing.is_empty() {
        return Err(fault!(
            "This is not a results table: its first line does not name {}.",
            missing.join(", ")
        ));
    }
    let (mut rows, mut lines) = (Vec::new(), Vec::new());
    for cells in reader.records() {
        let cells = cells.map_err(|why| fault!("{why}"))?;
        let line = cells.position().map_or(0, |position| position.line() as usize);
        if cells.iter().all(str::is_empty) || cells == header {
            continue;
        }
        if cells.len() != header.len() {
            return Err(fault!("It has {} cells, and the header has {}.", cells.len(), header.len()).at(line));
        }
        rows.push(read_row(&cells, &header).map_err(|why| why.at(line))?);
        lines.push(line);
    }
    let (mut combinations, mut first_lines) = (HashSet::new(), HashMap::new());
    for (row, &line) in rows.iter().zip(&lines) {
        let combination = (&row.domain, &row.learner, &row.sweep_value);
        combinations.insert(combination);
        limits::COMBINATIONS.check_so_far(combinations.len())?;
        if let Some(first) = first_lines.insert((combination, row.trial, row.steps), line) {
            return Err(fault!(
                "Lines {first} and {line} are the same trial at the same step. Join only parts of one run that do not overlap."
            ));
        }
    }
    if rows.is_empty() { Err(fault!("The results table has no rows.")) } else { Ok(rows) }
}
