//! Our own JSON files, which all begin with their format and version.

mod sizes;
mod write;

pub use write::write;

use crate::error::{FormatError, quoted};
use crate::file::FileKind;
use serde::de::{DeserializeOwned, IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use std::fmt;

/// The version of the model and experiment files that this release writes.
const VERSION: u32 = 2;

#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

/// The rules that model and experiment files share.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[expect(missing_docs, reason = "each variant's message says what it and its fields mean")]
pub enum JsonError {
    #[error("The {} file is damaged: it is cut short at line {line}. Save or copy it again.", noun(*kind))]
    CutShort { kind: Option<FileKind>, line: usize },
    #[error("The {} file is damaged: {cause}.", noun(*kind))]
    Malformed { kind: Option<FileKind>, cause: String },
    #[error("This is no {} file of PSR Playground. Those begin with {{ \"format\": \"{}\".", .0.noun(), format_name(*.0))]
    NoFormat(FileKind),
    #[error("This is no {} file: its format is “{}”.", wanted.noun(), format_name(*found))]
    OtherFormat { wanted: FileKind, found: FileKind },
    #[error("This {} file has version {version}, so it needs a newer PSR Playground. This one reads up to version {VERSION}.", kind.noun())]
    NewerVersion { kind: FileKind, version: u32 },
    #[error("In {}: {cause}", quoted(field))]
    FieldTooLarge { field: String, cause: FormatError },
}

fn noun(kind: Option<FileKind>) -> &'static str {
    kind.map_or("JSON", FileKind::noun)
}

fn format_name(kind: FileKind) -> String {
    format!("psr-playground-{}", kind.noun())
}

/// Reads an object as far as its `format`, so that damage further on cannot hide it.
struct FormatFinder<'found>(&'found mut String);

impl<'text> Visitor<'text> for FormatFinder<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<Fields: MapAccess<'text>>(self, mut fields: Fields) -> Result<(), Fields::Error> {
        while let Some(key) = fields.next_key::<String>()? {
            if key == "format" {
                return fields.next_value().map(|format| *self.0 = format);
            }
            fields.next_value::<IgnoredAny>()?;
        }
        Ok(())
    }
}

/// The kind that a file says it is.
pub fn declared_kind(text: &str) -> Result<Option<FileKind>, JsonError> {
    if !text.trim_start().starts_with('{') {
        return Ok(None);
    }
    let mut format = String::new();
    match serde_json::Deserializer::from_str(text).deserialize_map(FormatFinder(&mut format)) {
        Err(why) if format.is_empty() && !why.is_data() => Err(damaged(None, &why)),
        _ => {
            Ok([FileKind::Model, FileKind::Experiment].into_iter().find(|&kind| format_name(kind) == format))
        }
    }
}

fn damaged(kind: Option<FileKind>, why: &serde_json::Error) -> JsonError {
    if why.is_eof() {
        JsonError::CutShort { kind, line: why.line() }
    } else {
        JsonError::Malformed { kind, cause: why.to_string() }
    }
}

/// Gives the version too.
pub fn read<Content: DeserializeOwned>(kind: FileKind, text: &str) -> Result<(Content, u32), JsonError> {
    let found = declared_kind(text)?.ok_or(JsonError::NoFormat(kind))?;
    if found != kind {
        return Err(JsonError::OtherFormat { wanted: kind, found });
    }
    let damaged = |why| damaged(Some(kind), &why);
    sizes::check(text, &damaged)?;
    let Versioned { version } = serde_json::from_str(text).map_err(damaged)?;
    if version > VERSION {
        return Err(JsonError::NewerVersion { kind, version });
    }
    Ok((serde_json::from_str(text).map_err(damaged)?, version))
}
