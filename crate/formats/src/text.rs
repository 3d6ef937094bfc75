//! From a file's bytes to its text.

use crate::container;
use crate::error::{FormatError, listed, quoted};
use crate::limits::{FILE_BYTES, SizeLimit};
use crate::log::Reading;
use std::io::Read;

/// The rules of any text file, and of any table.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[expect(missing_docs, reason = "each variant's message says what it and its fields mean")]
pub enum TextError {
    #[error("The compressed data is damaged or cut short.")]
    DamagedCompression,
    #[error(
        "This zip archive or workbook is damaged or cut short. Get it again, or save its table as CSV UTF-8."
    )]
    DamagedArchive,
    #[error("This workbook is damaged. Open it in a spreadsheet, and save it again as .xlsx or CSV UTF-8.")]
    DamagedWorkbook,
    #[error("This file is encrypted. Open it with its password, and save a copy without one.")]
    Encrypted,
    #[error("This {container} has no data to read.")]
    NoParts { container: &'static str },
    #[error("Which of its {parts} is to be read? It has {}.", listed(names))]
    SeveralParts { parts: &'static str, names: Vec<String> },
    #[error(
        "The formula in cell {cell} has no stored value. Open the workbook in a spreadsheet, recalculate it and save it."
    )]
    FormulaWithoutValue { cell: String },
    #[error("This is {what}, which is not read. {advice}")]
    Unsupported { what: &'static str, advice: &'static str },
    #[error(
        "This is a binary file of an unknown kind. Export its table as CSV UTF-8, and open that file instead."
    )]
    Binary,
    #[error("There is a NUL byte here, which text never has. Save the file again as CSV UTF-8.")]
    NulByte,
    #[error("The {role} {} has a letter that is not in UTF-8. Save the file as CSV UTF-8.", quoted(label))]
    NotUtf8 { role: &'static str, label: String },
    #[error("{0} Look for a quote that is never closed.")]
    RowTooLong(FormatError),
    #[error("A quote opens here and is never closed.")]
    OpenQuote,
    #[error("Columns {first} and {second} are both called {}. Rename one of them.", quoted(name))]
    RepeatedColumn { name: String, first: usize, second: usize },
}

/// Reads compressed data, and stops as soon as there is more than the limit allows.
pub(crate) fn unpack(decoder: &mut dyn Read, limit: &SizeLimit) -> Result<Vec<u8>, FormatError> {
    let mut bytes = Vec::new();
    let outcome = decoder.take(limit.most as u64 + 1).read_to_end(&mut bytes);
    outcome.map_err(|_| TextError::DamagedCompression)?;
    limit.check_so_far(bytes.len())?;
    Ok(bytes)
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    String::from_utf16_lossy(&bytes.as_chunks().0.iter().map(|&pair| unit(pair)).collect::<Vec<u16>>())
}

/// The text of a file: UTF-8, or the UTF-16 that a byte-order mark announces. Other bytes become U+FFFD, which
/// readers refuse where it matters. A gzip or zip gives the file inside, and a workbook gives its table as CSV.
pub fn decode(bytes: Vec<u8>) -> Result<String, FormatError> {
    decode_as(bytes, &Reading::default())
}

/// As [`decode`], for the sheet that a reading names. XML and HTML are refused, unless they are read as text.
pub fn decode_as(bytes: Vec<u8>, reading: &Reading) -> Result<String, FormatError> {
    FILE_BYTES.check(bytes.len() as u64)?;
    let bytes = container::open(bytes, reading.sheet.as_deref(), 0)?;
    let mut text = match &bytes[..] {
        [0xff, 0xfe, rest @ ..] => from_utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => from_utf16(rest, u16::from_be_bytes),
        _ => {
            String::from_utf8(bytes).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into())
        }
    };
    text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
    if reading.split.is_none() {
        container::refuse_markup(&text)?;
    }
    Ok(text)
}

/// Refuses a text with NUL bytes: as binary if it has more than a stray few.
pub(crate) fn refuse_nul(text: &str) -> Result<(), FormatError> {
    match text.find('\0') {
        None => Ok(()),
        Some(_) if text.matches('\0').nth(3).is_some() => Err(TextError::Binary.into()),
        Some(offset) => Err(locate(text, offset, TextError::NulByte)),
    }
}

/// The lines that hold something, each with its offset.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text
        .split(['\n', '\r'])
        .scan(0, |offset, line| Some((std::mem::replace(offset, *offset + line.len() + 1), line)));
    lines.filter(|(_, line)| !line.trim().is_empty())
}

/// Gives an error the line of a byte offset.
pub(crate) fn locate(text: &str, offset: usize, error: impl Into<FormatError>) -> FormatError {
    FormatError { line: Some(line_at(text, offset)), ..error.into() }
}

/// The line, from 1, of the first thing at or after a byte offset.
pub(crate) fn line_at(text: &str, offset: usize) -> usize {
    let bytes = text.as_bytes();
    let end = offset + bytes[offset..].iter().take_while(|byte| b"\r\n".contains(byte)).count();
    let breaks = |&index: &usize| match bytes[index] {
        b'\r' => bytes.get(index + 1) != Some(&b'\n'),
        byte => byte == b'\n',
    };
    1 + (0..end).filter(breaks).count()
}

/// A finite number in decimal notation: not `NaN`, `inf` or `1/3`.
pub(crate) fn number(word: &str) -> Option<f64> {
    word.parse().ok().filter(|value: &f64| value.is_finite())
}

/// A number as spreadsheets write it. A comma is a decimal comma, unless it could as well group thousands.
pub(crate) fn spreadsheet_number(text: &str, separator: u8) -> Option<f64> {
    number(text).or_else(|| {
        number(&text.replace(',', ".").replace('−', "-"))
            .filter(|_| separator == b';' || !may_group(text, ','))
    })
}

/// Whether the mark in a number could stand between its thousands, as in `20,000`.
pub(crate) fn may_group(text: &str, mark: char) -> bool {
    text.split_once(mark).is_some_and(|(whole, part)| {
        let whole = whole.trim_start_matches(['-', '+', '−']);
        part.len() == 3 && (1..=3).contains(&whole.len()) && whole != "0"
    })
}

/// The value with no more than so many significant digits.
pub fn rounded(value: f64, digits: usize) -> f64 {
    format!("{value:.*e}", digits - 1).parse().unwrap_or(value)
}
