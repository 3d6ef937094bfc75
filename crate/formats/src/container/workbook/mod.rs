//! A sheet of a workbook as CSV.
//!
//! The XML is streamed, and only cells that hold something are kept, so no declared size or count is trusted.
//! calamine would do this job, but it adds 279 KB to the gzipped engine for .xlsx alone.

mod grid;
mod ods;
mod values;
mod xlsx;
mod xml;

use super::zip::Archive;
use crate::delimited::same_name;
use crate::error::FormatError;
use crate::text::TextError;

/// `None` if the archive is no workbook.
pub fn to_csv(archive: &Archive, part: Option<&str>) -> Result<Option<String>, FormatError> {
    let grid = if archive.find(xlsx::ROOT).is_some() {
        xlsx::read(archive, part)?
    } else if archive.find(ods::MANIFEST).is_some() && archive.find(ods::CONTENT).is_some() {
        ods::read(archive, part)?
    } else {
        return Ok(None);
    };
    grid.to_csv().map(Some)
}

/// The place of the sheet that `part` names, or with no `part` of the only one that is visible and holds data.
fn choose_sheet(
    names: &[String],
    part: Option<&str>,
    shows_data: &dyn Fn(usize) -> Result<bool, FormatError>,
) -> Result<usize, FormatError> {
    let place = |is_same: fn(&str, &str) -> bool| {
        names.iter().position(|name| part.is_some_and(|part| is_same(name, part)))
    };
    if let Some(named) = place(|name, part| name == part).or_else(|| place(same_name)) {
        return Ok(named);
    }
    let mut places = Vec::new();
    for place in 0..names.len() {
        if shows_data(place)? {
            places.push(place);
        }
    }
    match places[..] {
        [] => Err(TextError::NoParts { container: "workbook" }.into()),
        [only] if part.is_none() => Ok(only),
        _ => {
            let names = places.iter().map(|&place| names[place].clone()).collect();
            Err(TextError::SeveralParts { parts: "sheets", names }.into())
        }
    }
}
