//! Saving a result without losing what was there.

use crate::data::read_sheet;
use crate::{Dataset, Error, Reading, Result};
use psr_formats::FileKind;
use psr_formats::log::Topic;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// Linux gives up after this many too.
const MAX_SYMBOLIC_LINKS: usize = 40;

/// Where a result is to be written.
#[derive(Debug)]
pub enum Destination {
    /// The path `-`, or `/dev/stdout`.
    StandardOutput,
    /// A pipe, a device or a file that the shell has opened. It is added to, and never replaced.
    Stream(PathBuf),
    /// It is written whole or not at all.
    File(PathBuf),
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}

/// The 3 of `/dev/fd/3` or `/proc/self/fd/3`.
fn descriptor(path: &Path) -> Option<&OsStr> {
    let folder = folder_of(path).canonicalize().ok()?;
    let lists_descriptors =
        folder == Path::new("/dev/fd") || folder.starts_with("/proc") && folder.ends_with("fd");
    path.file_name().filter(|_| lists_descriptors)
}

/// Follows symbolic links, but not past a descriptor: the file behind that belongs to whoever opened it.
fn resolve(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MAX_SYMBOLIC_LINKS {
        match path.read_link() {
            Ok(target) if descriptor(&path).is_none() => path = folder_of(&path).join(target),
            _ => break,
        }
    }
    path
}

/// A file in the same folder, which is deleted unless it is renamed. Renaming ignores the permissions of the
/// file that it replaces, so they are checked here.
fn draft_for(path: &Path) -> io::Result<NamedTempFile> {
    let draft = tempfile::Builder::new().make_in(folder_of(path), |path| File::create_new(path))?;
    let old = match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(draft),
        old => old?,
    };
    if old.is_dir() {
        return Err(io::Error::other("it is a folder."));
    }
    if old.permissions().readonly() {
        return Err(io::Error::other("it is read-only."));
    }
    File::options().write(true).open(path)?;
    draft.as_file().set_permissions(old.permissions())?;
    Ok(draft)
}

fn replace(path: &Path, text: &str) -> io::Result<()> {
    let mut draft = draft_for(path)?;
    draft.write_all(text.as_bytes())?;
    draft.as_file().sync_all()?;
    draft.persist(path).map(drop).map_err(|error| error.error)
}

fn append(path: &Path, text: &str) -> io::Result<()> {
    File::options().append(true).open(path)?.write_all(text.as_bytes())
}

fn failure(path: &Path, cause: io::Error) -> Error {
    Error::Write { path: path.into(), cause: cause.into() }
}

impl Destination {
    fn new(given: &Path) -> Result<Self> {
        let path = resolve(given);
        if given == Path::new("-") || descriptor(&path).is_some_and(|number| number == "1") {
            return Ok(Self::StandardOutput);
        }
        if descriptor(&path).is_some() || path.exists() && !path.is_file() && !path.is_dir() {
            return Ok(Self::Stream(path));
        }
        draft_for(&path).map_err(|cause| failure(given, cause))?;
        Ok(Self::File(path))
    }

    /// Fails now, before any long work, if a file could not be written, or reads as a log. That goes by the content,
    /// since a log can arrive through a link or a pipe, and in part.
    pub fn for_model(given: &Path, reading: &Reading) -> Result<Self> {
        let is_log = |text: String| {
            let is_model = FileKind::as_read("", &text, &Reading::default()) == FileKind::Model;
            // A log that only waits for answers is still a log, but any text is asked where its observations are.
            let is_undecided = |why: Error| {
                let questions = why.questions();
                !questions.is_empty() && questions.iter().all(|question| question.topic != Topic::Observation)
            };
            !is_model && Dataset::parse("", &text, reading).map_or_else(is_undecided, |_| true)
        };
        match Self::new(given)? {
            Self::File(path) if read_sheet(&path, reading).is_ok_and(is_log) => {
                Err(Error::WouldReplaceLog(given.into()))
            }
            destination => Ok(destination),
        }
    }

    /// Writes the whole result.
    pub fn write(&self, text: &str) -> Result<()> {
        match self {
            Self::StandardOutput => {
                io::stdout().write_all(text.as_bytes()).map_err(|cause| failure(Path::new("-"), cause))
            }
            Self::Stream(path) => append(path, text).map_err(|cause| failure(path, cause)),
            Self::File(path) => replace(path, text).map_err(|cause| failure(path, cause)),
        }
    }
}
