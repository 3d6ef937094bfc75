//! What there is to learn from: worlds and logs.

mod dataset;
mod overview;
pub mod picture;
mod sample;
mod source;

pub use dataset::Dataset;
pub use overview::{Contents, Overview};
pub use sample::SampleLog;
pub use source::{Origin, Source};

use crate::{Error, Reading, Result};
use psr_formats::limits::FILE_BYTES;
use psr_formats::{link, text};
use std::fs::File;
use std::io::{Read, stdin};
use std::path::Path;

/// The text of a file, which may be compressed, in UTF-16 or a workbook. The path `-` is standard input.
pub fn read_text(path: impl AsRef<Path>) -> Result<String> {
    read_sheet(path, &Reading::default())
}

/// The same, for the sheet that a reading names.
pub(crate) fn read_sheet(path: impl AsRef<Path>, reading: &Reading) -> Result<String> {
    let (path, mut bytes) = (path.as_ref(), Vec::new());
    let failed = |cause| Error::reading(path, cause);
    let input: Box<dyn Read> = if path == Path::new("-") {
        Box::new(stdin())
    } else {
        let file = File::open(path).map_err(failed)?;
        let length = file.metadata().map_err(failed)?.len();
        FILE_BYTES.check(length)?;
        bytes.reserve(length as usize);
        Box::new(file)
    };
    input.take(FILE_BYTES.most as u64 + 1).read_to_end(&mut bytes).map_err(failed)?;
    Ok(text::decode_as(bytes, reading)?)
}

/// The pieces of a table, unless they are larger than a file that the page can hold. `command` prints any such table.
pub fn within_page_limit(
    pieces: &mut dyn Iterator<Item = String>,
    command: &'static str,
) -> Result<Vec<String>> {
    let mut bytes = 0;
    let counted = |piece: String| {
        bytes += piece.len();
        (bytes <= FILE_BYTES.most).then_some(piece).ok_or(Error::TooLargeForPage { command })
    };
    pieces.map(counted).collect()
}

/// What links and results call a file.
pub(crate) fn name_of(path: &Path) -> String {
    link::as_item(&path.file_name().unwrap_or(path.as_os_str()).to_string_lossy())
}
