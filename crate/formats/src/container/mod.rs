//! Takes a file out of the gzip, zip and workbook around it.

mod signatures;
mod workbook;
mod zip;

pub(crate) use signatures::refuse_markup;

use crate::error::{FormatError, FormatErrorKind};
use crate::limits::{FILE_BYTES, NESTED_ARCHIVES};
use crate::text::{TextError, unpack};
use flate2::bufread::MultiGzDecoder;
use zip::Archive;

const GZIP: &[u8] = &[0x1f, 0x8b];

/// The bytes of the innermost file, inside `depth` archives so far. Those of a workbook are CSV.
pub(crate) fn open(bytes: Vec<u8>, part: Option<&str>, depth: usize) -> Result<Vec<u8>, FormatError> {
    NESTED_ARCHIVES.check_so_far(depth)?;
    if bytes.starts_with(GZIP) {
        let inner = unpack(&mut MultiGzDecoder::new(&bytes[..]), &FILE_BYTES)?;
        drop(bytes);
        return open(inner, part, depth + 1);
    }
    if !zip::is_zip(&bytes) {
        signatures::refuse_binary(&bytes)?;
        return Ok(bytes);
    }
    let archive = Archive::new(&bytes)?;
    signatures::refuse_package(&archive)?;
    if let Some(table) = workbook::to_csv(&archive, part)? {
        return Ok(table.into_bytes());
    }
    // A sheet of a workbook among several files is named as `book.xlsx/Sheet1`.
    let file = match &archive.files[..] {
        [] => return Err(TextError::NoParts { container: "zip archive" }.into()),
        [only] => only,
        files => {
            let is_named = |file: &&zip::File| {
                let rest = part.and_then(|part| part.strip_prefix(&file.name));
                rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
            };
            files.iter().rfind(is_named).ok_or_else(|| TextError::SeveralParts {
                parts: "files",
                names: files.iter().map(|file| file.name.clone()).collect(),
            })?
        }
    };
    let (inner, prefix, is_only) = (archive.read(file)?, format!("{}/", file.name), archive.files.len() == 1);
    drop(archive);
    drop(bytes);
    let part = part.and_then(|part| part.strip_prefix(&prefix).or(is_only.then_some(part)));
    open(inner, part, depth + 1).map_err(|mut error| {
        if !is_only && let FormatErrorKind::Text(TextError::SeveralParts { names, .. }) = &mut *error.kind {
            names.iter_mut().for_each(|name| name.insert_str(0, &prefix));
        }
        error
    })
}
