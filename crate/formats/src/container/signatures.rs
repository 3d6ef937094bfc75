//! Names the kinds of file that are not read.

use super::zip::Archive;
use crate::text::TextError;

pub const UNPACK: &str = "Unpack it, and open the file inside.";
const SAVE_AS: &str = "In its program, save the table as .xlsx or CSV UTF-8.";
const EXPORT: &str = "Export the table as CSV, with a row for each step.";
const FROM_PYTHON: &str = "Load it in Python, and write the table with pandas' to_csv.";
const FROM_R: &str = "Load it in R, and write the table with write.csv.";
pub const COPY: &str = "Copy its table into a spreadsheet, and save that as .xlsx or CSV UTF-8.";
const AS_UTF8: &str = "Save it again as UTF-8.";

/// Any of the marks, what they show the file to be, and what to do.
type Kind<Mark> = (&'static [Mark], &'static str, &'static str);

/// By their first bytes.
const BINARY: &[Kind<&[u8]>] = &[
    (&[b"\xd0\xcf\x11\xe0"], "an old Excel workbook (.xls) or another old Office file", SAVE_AS),
    (&[b"PAR1\x15"], "a Parquet file", FROM_PYTHON),
    (&[b"ARROW1\0", b"FEA1\0"], "an Arrow or Feather file", FROM_PYTHON),
    (&[b"\x93NUMPY"], "a NumPy array (.npy)", FROM_PYTHON),
    (&[b"\x80\x02", b"\x80\x03", b"\x80\x04", b"\x80\x05"], "a Python pickle", FROM_PYTHON),
    (&[b"\x89HDF\r\n"], "an HDF5 file", EXPORT),
    (&[b"MATLAB 5.0 MAT", b"MATLAB 7.3 MAT"], "a MATLAB file (.mat)", "Write the table with writetable."),
    (&[b"X\n\0\0\0", b"RDX2\nX\n", b"RDX3\nX\n"], "an R data file (.rds or .RData)", FROM_R),
    (&[b"$FL2@(#)", b"$FL3@(#)"], "an SPSS file", EXPORT),
    (&[b"<stata_dta>", b"q\x02\x01\0", b"r\x02\x01\0", b"s\x02\x01\0"], "a Stata file", EXPORT),
    (&[b"SQLite format 3\0"], "an SQLite database", EXPORT),
    (&[b"7z\xbc\xaf\x27\x1c"], "a 7z archive", UNPACK),
    (&[b"Rar!\x1a\x07"], "a RAR archive", UNPACK),
    (&[b"\xfd7zXZ\0"], "an xz archive", UNPACK),
    (&[b"\x28\xb5\x2f\xfd"], "a zstd archive", UNPACK),
    (&[b"\x89PNG\r\n", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"II*\0", b"MM\0*"], "an image", EXPORT),
    (&[b"\xff\xfe\0\0", b"\0\0\xfe\xff"], "text in UTF-32", AS_UTF8),
];

/// By bytes at an offset.
const BINARY_AT_OFFSET: &[(usize, Kind<&[u8]>)] = &[
    (4, (&[b"1AY&SY"], "a bzip2 archive", UNPACK)),
    (8, (&[b"WEBPVP8"], "an image", EXPORT)),
    (4, (&[b"ftypheic", b"ftypavif"], "an image", EXPORT)),
    (257, (&[b"ustar\0", b"ustar  \0"], "a tar archive", UNPACK)),
];

/// Zip archives, by the end of the name of a file inside.
const PACKAGES: &[Kind<&str>] = &[
    (&["xl/workbook.bin"], "a binary Excel workbook (.xlsb)", SAVE_AS),
    (&["word/document.xml"], "a Word document", COPY),
    (&["ppt/presentation.xml"], "a PowerPoint presentation", COPY),
    (&["Index/Document.iwa", ".numbers/Index.zip"], "a Numbers, Pages or Keynote document", EXPORT),
];

/// XML, by a tag near its top.
const MARKUP: &[Kind<&str>] = &[
    (&["<pomdpx"], "a POMDPX file", "Convert it to Cassandra's .POMDP format."),
    (
        &["xes.version", "xes-standard.org"],
        "an XES event log",
        "Export it as CSV, with a row for each event.",
    ),
    (&["<!doctype html", "<html", "<table "], "an HTML page", COPY),
    (&["<svg"], "an image", EXPORT),
    (&["<"], "an XML file", EXPORT),
];

fn refuse_if<Mark>(kind: &Kind<Mark>, is_found: impl Fn(&Mark) -> bool) -> Result<(), TextError> {
    let &(marks, what, advice) = kind;
    if marks.iter().any(is_found) { Err(TextError::Unsupported { what, advice }) } else { Ok(()) }
}

/// Whether most code units of this width are one ASCII letter and NUL bytes.
fn is_wide_text(head: &[u8], width: usize) -> bool {
    let is_letter = |unit: &&[u8]| {
        let is_ascii = |byte: u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
        unit.iter().filter(|&&byte| byte != 0).count() == 1 && is_ascii(unit[0] | unit[width - 1])
    };
    head.chunks_exact(width).filter(is_letter).count() > (head.len() / width / 2).max(3)
}

pub fn refuse_binary(bytes: &[u8]) -> Result<(), TextError> {
    if matches!(bytes.strip_prefix(b"%PDF-"), Some([b'1' | b'2', b'.', b'0'..=b'9', ..])) {
        return Err(TextError::Unsupported { what: "a PDF document", advice: COPY });
    }
    // A table may begin with any word, so a signature counts only beside a control byte.
    let head = &bytes[..bytes.len().min(512)];
    if !head.iter().any(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace()) {
        return Ok(());
    }
    // Office keeps a workbook with a password in the same wrapper as an old one.
    let stream = b"E\0n\0c\0r\0y\0p\0t\0e\0d\0P\0a\0c\0k\0";
    if head.starts_with(b"\xd0\xcf\x11\xe0") && bytes.windows(stream.len()).any(|window| window == stream) {
        return Err(TextError::Encrypted);
    }
    for (offset, kind) in BINARY.iter().map(|kind| (0, *kind)).chain(BINARY_AT_OFFSET.iter().copied()) {
        refuse_if(&kind, |mark| head.get(offset..).is_some_and(|rest| rest.starts_with(mark)))?;
    }
    let has_mark = matches!(head, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
    for (width, what) in [(4, "text in UTF-32"), (2, "text in UTF-16 without a byte-order mark")] {
        if !has_mark && is_wide_text(head, width) {
            return Err(TextError::Unsupported { what, advice: AS_UTF8 });
        }
    }
    Ok(())
}

pub fn refuse_package(archive: &Archive) -> Result<(), TextError> {
    if !archive.files.is_empty() && archive.files.iter().all(|file| file.name.ends_with(".npy")) {
        return Err(TextError::Unsupported { what: "a NumPy archive (.npz)", advice: FROM_PYTHON });
    }
    let holds = |mark: &&str| archive.files.iter().any(|file| file.name.ends_with(mark));
    PACKAGES.iter().try_for_each(|kind| refuse_if(kind, holds))
}

/// Logs have labels such as `<s>`, so a text must declare itself as markup, or lie wholly in a known element.
pub fn refuse_markup(text: &str) -> Result<(), TextError> {
    let bytes = text.as_bytes().trim_ascii();
    let lowercase = |bytes: &[u8]| String::from_utf8_lossy(bytes).to_ascii_lowercase();
    let head = lowercase(&bytes[..bytes.len().min(2000)]);
    let tail = lowercase(&bytes[bytes.len().saturating_sub(20)..]);
    let is_declared = head.starts_with("<?xml ") || head.starts_with("<!doctype ");
    let is_enclosed = ["html", "table", "svg", "pomdpx", "log"]
        .iter()
        .any(|root| head.starts_with(&format!("<{root}")) && tail.ends_with(&format!("</{root}>")));
    if !is_declared && !is_enclosed {
        return Ok(());
    }
    MARKUP.iter().try_for_each(|kind| refuse_if(kind, |mark| head.contains(mark)))
}
