//! Excel's .xlsx and .xlsm: ECMA-376, part 1, section 18.

use super::choose_sheet;
use super::grid::{Grid, TextId, formula_without_value};
use super::values::{Shown, boolean_text, iso_text, number_text, serial_text};
use super::xml::{DOCUMENT, Xml};
use crate::container::zip::{Archive, File};
use crate::error::FormatError;
use crate::limits::{FILE_BYTES, SHEETS};
use crate::text::TextError::DamagedWorkbook;

/// Says where the workbook's main file is.
pub const ROOT: &str = "_rels/.rels";
const KINDS_READ: [&str; 4] = ["officeDocument", "worksheet", "sharedStrings", "styles"];

/// How one file of a workbook refers to another.
struct Relationship<'archive> {
    id: String,
    kind: &'static str,
    file: Option<&'archive File>,
}

/// Those of the file at this path, or of the whole archive for the empty path.
fn relationships<'archive>(
    archive: &'archive Archive,
    path: &str,
) -> Result<Vec<Relationship<'archive>>, FormatError> {
    let (folder, name) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
    let list = archive.find(&format!("{folder}_rels/{name}.rels")).ok_or(DamagedWorkbook)?;
    let (mut xml, mut found) = (Xml::open(archive, list)?, Vec::new());
    while xml.next_in(DOCUMENT)? {
        let address = xml.attribute("Type")?;
        if let Some(kind) = KINDS_READ.into_iter().find(|&kind| address.rsplit('/').next() == Some(kind)) {
            let target = xml.short_attribute("Target")?;
            let relative = format!("{folder}{}", target.trim_start_matches("./"));
            let file = archive.find(target.strip_prefix('/').unwrap_or(&relative));
            found.push(Relationship { id: xml.short_attribute("Id")?, kind, file });
            SHEETS.check_so_far(found.len().saturating_sub(KINDS_READ.len()))?;
        }
    }
    Ok(found)
}

fn file_of<'archive>(relationships: &[Relationship<'archive>], kind: &str) -> Option<&'archive File> {
    relationships.iter().find(|relationship| relationship.kind == kind)?.file
}

/// What a sheet's cells refer to.
#[derive(Default)]
struct Workbook {
    from_1904: bool,
    /// The writer asks for the formulas to be worked out when the file is opened.
    awaits_calculation: bool,
    styles: Vec<Shown>,
    /// They are the first texts of the grid.
    shared_strings: u32,
}

pub fn read(archive: &Archive, part: Option<&str>) -> Result<Grid, FormatError> {
    let main = file_of(&relationships(archive, "")?, "officeDocument").ok_or(DamagedWorkbook)?;
    let related = relationships(archive, &main.name)?;
    let (mut workbook, mut names, mut sheets) = (Workbook::default(), Vec::new(), Vec::new());
    let mut xml = Xml::open(archive, main)?;
    while xml.next_in(DOCUMENT)? {
        match xml.name() {
            "workbookPr" => workbook.from_1904 |= xml.flag("date1904")?,
            "calcPr" => workbook.awaits_calculation = xml.flag("fullCalcOnLoad")?,
            "sheets" => {
                let (depth, mut count) = (xml.depth(), 0);
                while xml.next_in(depth)? {
                    count += 1;
                    SHEETS.check_so_far(count.max(names.len() + 1))?;
                    // A chart has a sheet too, but no worksheet.
                    let id = xml.attribute("id")?;
                    if let Some(worksheet) = related.iter().find(|relationship| relationship.id == id) {
                        let is_visible = ["", "visible"].contains(&xml.attribute("state")?.as_str());
                        names.push(xml.short_attribute("name")?);
                        sheets.push((worksheet.file.ok_or(DamagedWorkbook)?, is_visible));
                    }
                }
            }
            _ => {}
        }
    }
    let (strings, styles) = (file_of(&related, "sharedStrings"), file_of(&related, "styles"));
    let files = sheets.iter().map(|&(file, _)| file).chain(strings).chain(styles);
    FILE_BYTES.check(files.map(File::size).fold(0, u64::saturating_add))?;

    let mut grid = Grid::default();
    if let Some(strings) = strings {
        read_shared_strings(Xml::open(archive, strings)?, &mut grid)?;
        workbook.shared_strings = grid.text_count();
    }
    if let Some(styles) = styles {
        workbook.styles = read_styles(Xml::open(archive, styles)?)?;
    } else if related.iter().any(|relationship| relationship.kind == "styles") {
        // Without its styles, a date would pass for a number.
        return Err(DamagedWorkbook.into());
    }
    let chosen = choose_sheet(&names, part, &|place| {
        let (file, is_visible) = sheets[place];
        Ok(is_visible && (sheets.len() == 1 || workbook.holds_data(Xml::open(archive, file)?, &grid)?))
    })?;
    workbook.read_sheet(Xml::open(archive, sheets[chosen].0)?, &mut grid)?;
    Ok(grid)
}

fn read_shared_strings(mut xml: Xml, grid: &mut Grid) -> Result<(), FormatError> {
    let mut text = String::new();
    while xml.next_in(DOCUMENT)? {
        if xml.name() == "si" {
            text.clear();
            read_string(&mut xml, &mut text)?;
            grid.add_text(if text.trim_ascii().is_empty() { "" } else { &text })?;
        }
    }
    Ok(())
}

/// Joins the runs of a text, without the guides to its pronunciation.
fn read_string(xml: &mut Xml, text: &mut String) -> Result<(), FormatError> {
    let depth = xml.depth();
    while xml.next_in(depth)? {
        match xml.name() {
            "t" => xml.finish(Some(text))?,
            "rPh" => xml.finish(None)?,
            _ => {}
        }
    }
    unescape(text);
    Ok(())
}

/// A letter that XML cannot hold is stored as in `_x000D_`.
fn unescape(text: &mut String) {
    if !text.contains("_x") {
        return;
    }
    let stored = std::mem::take(text);
    let mut rest = stored.as_str();
    while let Some((before, after)) = rest.split_once("_x") {
        let code = after.get(..5).and_then(|code| u32::from_str_radix(code.strip_suffix('_')?, 16).ok());
        text.push_str(before);
        rest = after;
        match code.and_then(char::from_u32) {
            Some(letter) => {
                text.push(letter);
                rest = &after[5..];
            }
            None => text.push_str("_x"),
        }
    }
    text.push_str(rest);
}

fn read_styles(mut xml: Xml) -> Result<Vec<Shown>, FormatError> {
    let mut formats: Vec<Shown> = (0..=u16::MAX).map(Shown::of_built_in).collect();
    let mut styles = Vec::new();
    while xml.next_in(DOCUMENT)? {
        let (depth, defines_formats) = (xml.depth(), xml.name() == "numFmts");
        if !defines_formats && xml.name() != "cellXfs" {
            continue;
        }
        while xml.next_in(depth)? {
            let format = xml.attribute("numFmtId")?.parse().ok().and_then(|id: usize| formats.get_mut(id));
            match format {
                Some(format) if defines_formats => *format = Shown::of_code(&xml.attribute("formatCode")?),
                _ if defines_formats => {}
                _ => styles.push(format.map_or(Shown::Number, |format| *format)),
            }
            xml.finish(None)?;
        }
    }
    Ok(styles)
}

/// The row and column of a cell such as `B2`, from 0.
fn position(name: &str) -> Option<(u32, u32)> {
    let (letters, digits) = name.split_at(name.bytes().take_while(u8::is_ascii_uppercase).count());
    let add = |sum: u32, letter: u8| sum.checked_mul(26)?.checked_add(u32::from(letter - b'A') + 1);
    Some((digits.parse::<u32>().ok()?.checked_sub(1)?, letters.bytes().try_fold(0, add)?.checked_sub(1)?))
}

enum Value {
    Blank,
    Shared(TextId),
    Own(String),
    NeverCalculated,
}

struct Cell {
    /// Without one, it follows the cell before.
    position: Option<(u32, u32)>,
    value: Value,
    is_formula: bool,
}

impl Workbook {
    fn read_cell(&self, xml: &mut Xml, grid: &Grid) -> Result<Cell, FormatError> {
        const KINDS: [&str; 7] = ["n", "s", "str", "inlineStr", "b", "d", "e"];
        let (mut place, mut kind, mut shown) = (None, "n", Shown::Number);
        for attribute in xml.attributes() {
            match attribute? {
                ("r", name) => place = Some(position(&name).ok_or(DamagedWorkbook)?),
                ("t", name) => kind = KINDS.into_iter().find(|&kind| kind == name).ok_or(DamagedWorkbook)?,
                ("s", style) => {
                    let style = style.parse().ok().and_then(|style: usize| self.styles.get(style));
                    shown = style.copied().unwrap_or_default();
                }
                _ => {}
            }
        }
        let (depth, mut stored, mut has_value, mut is_formula) = (xml.depth(), String::new(), false, false);
        while xml.next_in(depth)? {
            has_value |= xml.name() == "v";
            is_formula |= xml.name() == "f";
            match xml.name() {
                "v" => xml.finish(Some(&mut stored))?,
                "is" => {
                    stored.clear();
                    read_string(xml, &mut stored)?;
                }
                _ => xml.finish(None)?,
            }
        }
        let word = stored.trim_ascii();
        let value = match kind {
            // A formula may give the empty text.
            _ if word.is_empty() && is_formula && !(kind == "str" && has_value) => Value::NeverCalculated,
            _ if word.is_empty() => Value::Blank,
            "s" => {
                let index = word.parse().ok().filter(|&index| index < self.shared_strings);
                let text = TextId(index.ok_or(DamagedWorkbook)?);
                if grid.text(text).is_empty() { Value::Blank } else { Value::Shared(text) }
            }
            "n" => {
                let text = serial_text(word, shown, self.from_1904).or_else(|| number_text(word));
                Value::Own(text.unwrap_or(stored))
            }
            "b" => Value::Own(boolean_text(word).ok_or(DamagedWorkbook)?),
            "d" => Value::Own(iso_text(word)),
            "str" => {
                unescape(&mut stored);
                Value::Own(stored)
            }
            _ => Value::Own(stored),
        };
        Ok(Cell { position: place, value, is_formula })
    }

    fn holds_data(&self, mut xml: Xml, grid: &Grid) -> Result<bool, FormatError> {
        while xml.next_in(DOCUMENT)? {
            if xml.name() == "c" && !matches!(self.read_cell(&mut xml, grid)?.value, Value::Blank) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn read_sheet(&self, mut xml: Xml, grid: &mut Grid) -> Result<(), FormatError> {
        let (mut row, mut next_row, mut column) = (0, 0, 0);
        let (mut first_formula, mut formulas_give_zero) = (None, true);
        while xml.next_in(DOCUMENT)? {
            match xml.name() {
                "row" => {
                    let number = xml.attribute("r")?.parse::<u32>().ok();
                    row = number.and_then(|number| number.checked_sub(1)).unwrap_or(next_row);
                    (next_row, column) = (row.saturating_add(1), 0);
                }
                "c" => {
                    let cell = self.read_cell(&mut xml, grid)?;
                    (row, column) = cell.position.unwrap_or((row, column));
                    if cell.is_formula {
                        first_formula.get_or_insert((row, column));
                        formulas_give_zero &= matches!(&cell.value, Value::Own(text) if is_zero(text));
                    }
                    let text = match cell.value {
                        Value::Blank => None,
                        Value::Shared(text) => Some(text),
                        Value::Own(text) => Some(grid.add_text(&text)?),
                        Value::NeverCalculated => return Err(formula_without_value(row, column)),
                    };
                    text.map_or(Ok(()), |text| grid.fill(row, column, 1, text))?;
                    column = column.saturating_add(1);
                }
                "mergeCell" => {
                    if let Some((first, last)) = xml.attribute("ref")?.split_once(':')
                        && let (Some((top, left)), Some((bottom, right))) = (position(first), position(last))
                    {
                        grid.merge((top, left), (bottom + 1, right + 1));
                    }
                }
                "extLst" => xml.finish(None)?,
                _ => {}
            }
        }
        // XlsxWriter and its like store 0 in place of each formula's value.
        match first_formula.filter(|_| self.awaits_calculation && formulas_give_zero) {
            Some((row, column)) => Err(formula_without_value(row, column)),
            None => Ok(()),
        }
    }
}

/// As a number or as a time.
fn is_zero(text: &str) -> bool {
    ["0", "0:00:00", "00:00:00"].contains(&text)
}
