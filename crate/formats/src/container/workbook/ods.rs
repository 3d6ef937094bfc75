//! OpenDocument's .ods: version 1.3, part 3, section 9.

use super::choose_sheet;
use super::grid::{Grid, formula_without_value};
use super::values::{boolean_text, clock_text, iso_text, number_text};
use super::xml::{DOCUMENT, Xml};
use crate::container::signatures::COPY;
use crate::container::zip::Archive;
use crate::error::FormatError;
use crate::limits::{CELL_BYTES, SHEETS};
use crate::text::TextError::{self, DamagedWorkbook};
use crate::text::number;

pub const MANIFEST: &str = "META-INF/manifest.xml";
pub const CONTENT: &str = "content.xml";

pub fn read(archive: &Archive, part: Option<&str>) -> Result<Grid, FormatError> {
    let open = |name| Xml::open(archive, archive.find(name).ok_or(DamagedWorkbook)?);
    let mut manifest = open(MANIFEST)?;
    while manifest.next_in(DOCUMENT)? {
        if manifest.name() == "encryption-data" {
            return Err(TextError::Encrypted.into());
        }
    }
    let (names, shows_data) = list_sheets(open(CONTENT)?)?;
    let chosen = choose_sheet(&names, part, &|place| Ok(shows_data[place]))?;
    let (mut xml, mut place) = (open(CONTENT)?, 0);
    while xml.next_in(DOCUMENT)? {
        if is_sheet(&xml) {
            if place == chosen {
                return read_sheet(&mut xml);
            }
            place += 1;
            xml.finish(None)?;
        }
    }
    Err(DamagedWorkbook.into())
}

/// Tables that lie deeper hold copies of linked data.
fn is_sheet(xml: &Xml) -> bool {
    xml.name() == "table" && xml.depth() == 4
}

fn is_cell(xml: &Xml) -> bool {
    ["table-cell", "covered-table-cell"].contains(&xml.name())
}

/// Their names, and whether each is visible and holds data.
fn list_sheets(mut xml: Xml) -> Result<(Vec<String>, Vec<bool>), FormatError> {
    let (mut names, mut shows_data) = (Vec::new(), Vec::new());
    let (mut style, mut hidden_styles) = (String::new(), Vec::new());
    while xml.next_in(DOCUMENT)? {
        match xml.name() {
            "style" => style = xml.short_attribute("name")?,
            "table-properties" if xml.attribute("display")? == "false" => hidden_styles.push(style.clone()),
            "text" | "presentation" | "drawing" if xml.depth() == 3 => {
                let what = "an OpenDocument file that is no spreadsheet";
                return Err(TextError::Unsupported { what, advice: COPY }.into());
            }
            _ if is_sheet(&xml) => {
                names.push(xml.short_attribute("name")?);
                let is_visible = !hidden_styles.contains(&xml.attribute("style-name")?);
                let (depth, mut holds_data) = (xml.depth(), false);
                while xml.next_in(depth)? {
                    holds_data = holds_data
                        || is_cell(&xml) && read_cell(&mut xml)?.text.is_none_or(|text| !text.is_empty());
                }
                shows_data.push(is_visible && holds_data);
            }
            _ => {}
        }
        SHEETS.check_so_far(names.len().max(hidden_styles.len()))?;
    }
    Ok((names, shows_data))
}

fn read_sheet(xml: &mut Xml) -> Result<Grid, FormatError> {
    let (depth, mut grid) = (xml.depth(), Grid::default());
    let (mut row, mut rows, mut column) = (0_u32, 0, 0_u32);
    while xml.next_in(depth)? {
        if xml.name() == "table-row" {
            (row, column) = (row.saturating_add(rows), 0);
            rows = count(&xml.attribute("number-rows-repeated")?)?;
        } else if xml.name() == "shapes" {
            xml.finish(None)?;
        } else if is_cell(xml) {
            let cell = read_cell(xml)?;
            let columns = column..column.saturating_add(cell.repeats);
            let text = cell.text.ok_or_else(|| formula_without_value(row, column))?;
            column = columns.end;
            if !text.is_empty() {
                let text = grid.add_text(&text)?;
                for column in columns {
                    grid.fill(row, column, rows.max(1), text)?;
                    if cell.rows_spanned > 1 || cell.columns_spanned > 1 {
                        let end = (
                            row.saturating_add(cell.rows_spanned),
                            column.saturating_add(cell.columns_spanned),
                        );
                        grid.merge((row, column), end);
                    }
                }
            }
        }
    }
    Ok(grid)
}

/// One, unless it is given.
fn count(stored: &str) -> Result<u32, TextError> {
    match stored.parse::<u64>() {
        Ok(count @ 1..) => Ok(count.try_into().unwrap_or(u32::MAX)),
        _ if stored.is_empty() => Ok(1),
        _ => Err(DamagedWorkbook),
    }
}

struct Cell {
    /// `None` for a formula that was never worked out.
    text: Option<String>,
    repeats: u32,
    rows_spanned: u32,
    columns_spanned: u32,
}

fn read_cell(xml: &mut Xml) -> Result<Cell, FormatError> {
    let mut cell = Cell { text: None, repeats: 1, rows_spanned: 1, columns_spanned: 1 };
    let (mut is_formula, mut is_text) = (false, false);
    for attribute in xml.attributes() {
        let (name, stored) = attribute?;
        match name {
            "number-columns-repeated" => cell.repeats = count(&stored)?,
            "number-rows-spanned" => cell.rows_spanned = count(&stored)?,
            "number-columns-spanned" => cell.columns_spanned = count(&stored).unwrap_or(1),
            "formula" => is_formula = true,
            "value-type" => is_text |= stored == "string" || stored == "error",
            "value" => cell.text = cell.text.or_else(|| number_text(&stored)),
            "boolean-value" => cell.text = boolean_text(&stored),
            "date-value" => cell.text = Some(iso_text(&stored)),
            "time-value" => cell.text = duration_text(&stored),
            _ => {}
        }
    }
    if is_text {
        cell.text = Some(xml.attribute("string-value")?).filter(|text| !text.is_empty());
    }
    let (depth, mut paragraphs) = (xml.depth(), None::<String>);
    while xml.next_in(depth)? {
        if xml.name() == "p" && cell.text.is_none() {
            paragraphs.iter_mut().for_each(|text| text.push('\n'));
            read_paragraph(xml, paragraphs.get_or_insert_default())?;
        } else {
            xml.finish(None)?;
        }
    }
    cell.text = cell.text.or(paragraphs).or((!is_formula).then(String::new));
    cell.text.iter_mut().filter(|text| text.trim_ascii().is_empty()).for_each(String::clear);
    Ok(cell)
}

fn read_paragraph(xml: &mut Xml, text: &mut String) -> Result<(), FormatError> {
    let depth = xml.depth();
    while xml.next_after_text(depth, Some(text))? {
        match xml.name() {
            // A run of spaces is cut short, or a few bytes of XML could cost a megabyte of work.
            "s" => text.extend(std::iter::repeat_n(' ', count(&xml.attribute("c")?)?.min(100) as usize)),
            "tab" => text.push('\t'),
            "line-break" => text.push('\n'),
            "annotation" => xml.finish(None)?,
            _ => {}
        }
        CELL_BYTES.check_so_far(text.len())?;
    }
    Ok(())
}

/// From `PT01H30M00S`, which serves for times of day too.
fn duration_text(stored: &str) -> Option<String> {
    let (sign, unsigned) = stored.strip_prefix('-').map_or((1.0, stored), |rest| (-1.0, rest));
    let mut seconds = 0.0;
    for term in unsigned.strip_prefix('P')?.split_inclusive(['D', 'H', 'M', 'S']) {
        let (amount, unit) = term.split_at_checked(term.len() - 1)?;
        let units = [("D", 86_400.0), ("H", 3600.0), ("M", 60.0), ("S", 1.0)];
        seconds +=
            number(amount.trim_start_matches('T'))? * units.into_iter().find(|&(name, _)| name == unit)?.1;
    }
    Some(clock_text((sign * seconds * 1000.0).round() as i64, 2))
}
