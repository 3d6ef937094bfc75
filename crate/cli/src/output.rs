use anyhow::{Context, Result};
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write, stdout};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// Writes part of a result to standard output, and says whether anyone still reads it. A reader that leaves
/// early, as `head` does, is no error.
pub fn print_part(text: &str) -> Result<bool> {
    match stdout().write_all(text.as_bytes()).and_then(|()| stdout().flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(false),
        outcome => outcome.map(|()| true).context("Cannot write the result"),
    }
}

pub fn print(text: &str) -> Result<()> {
    print_part(text).map(drop)
}

pub fn print_notes(notes: impl IntoIterator<Item = String>) {
    notes.into_iter().for_each(|note| eprintln!("note: {note}"));
}

/// A file that is written whole or not at all.
pub struct OutputFile(PathBuf);

impl OutputFile {
    /// Fails now, before any long work, if the file could not be written.
    pub fn new(path: &Path) -> Result<Self> {
        let file = Self(path.canonicalize().unwrap_or(path.into()));
        anyhow::ensure!(!path.is_dir(), "Cannot write {}: it is a folder.", path.display());
        if !file.is_device() {
            file.draft().with_context(|| file.failure())?;
        }
        Ok(file)
    }

    pub fn is(&self, other: &Path) -> bool {
        other.canonicalize().is_ok_and(|other| other == self.0)
    }

    /// A pipe or a device must be written to, and not replaced.
    fn is_device(&self) -> bool {
        self.0.exists() && !self.0.is_file()
    }

    fn failure(&self) -> String {
        format!("Cannot write {}", self.0.display())
    }

    /// A file in the same folder, which is deleted unless it is renamed.
    fn draft(&self) -> io::Result<NamedTempFile> {
        let folder = self.0.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
        tempfile::Builder::new().make_in(folder, |path| File::create_new(path))
    }

    fn replace(&self, text: &str) -> io::Result<()> {
        let mut draft = self.draft()?;
        if let Ok(old) = fs::metadata(&self.0) {
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.write_all(text.as_bytes())?;
        draft.as_file().sync_all()?;
        draft.persist(&self.0).map(drop).map_err(|error| error.error)
    }

    pub fn write(&self, text: &str) -> Result<()> {
        if self.is_device() { fs::write(&self.0, text) } else { self.replace(text) }
            .with_context(|| self.failure())
    }
}
