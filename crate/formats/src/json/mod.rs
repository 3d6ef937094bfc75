//! Our own JSON files, which all begin with their format and version.

mod sizes;

use crate::fault::{FormatError, fault};
use crate::file::FileKind;
use serde::de::{DeserializeOwned, IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use std::fmt;

/// The version of the model and experiment files that this release writes.
const VERSION: u32 = 1;

#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

pub fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every map has text for keys")
}

fn format_name(kind: FileKind) -> String {
    format!("psr-playground-{}", kind.noun())
}

/// A file of this kind, with each field on a line of its own.
pub fn write(kind: FileKind, fields: &[(&str, String)]) -> String {
    let envelope = [("format", json(&format_name(kind))), ("version", json(&VERSION))];
    let mut pieces = Vec::new();
    for (key, value) in envelope.iter().chain(fields) {
        pieces.extend([if pieces.is_empty() { "{\n  \"" } else { ",\n  \"" }, key, "\": ", value]);
    }
    pieces.push("\n}\n");
    pieces.concat()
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
pub fn declared_kind(text: &str) -> Result<Option<FileKind>, FormatError> {
    if !text.trim_start().starts_with('{') {
        return Ok(None);
    }
    let mut format = String::new();
    match serde_json::Deserializer::from_str(text).deserialize_map(FormatFinder(&mut format)) {
        Err(why) if format.is_empty() && !why.is_data() => Err(damaged("JSON", &why)),
        _ => {
            Ok([FileKind::Model, FileKind::Experiment].into_iter().find(|&kind| format_name(kind) == format))
        }
    }
}

fn damaged(noun: &str, why: &serde_json::Error) -> FormatError {
    if why.is_eof() {
        fault!("The {noun} file is damaged: it is cut short at line {}. Save or copy it again.", why.line())
    } else {
        fault!("The {noun} file is damaged: {why}.")
    }
}

pub fn read<Content: DeserializeOwned>(kind: FileKind, text: &str) -> Result<Content, FormatError> {
    let noun = kind.noun();
    match declared_kind(text)? {
        None => {
            let format = format_name(kind);
            return Err(fault!(
                "This is no {noun} file of PSR Playground. Those begin with {{ \"format\": \"{format}\"."
            ));
        }
        Some(other) if other != kind => {
            return Err(fault!("This is no {noun} file: its format is “{}”.", format_name(other)));
        }
        Some(_) => {}
    }
    let damaged = |why| damaged(noun, &why);
    sizes::check(text, &damaged)?;
    let Versioned { version } = serde_json::from_str(text).map_err(damaged)?;
    if version > VERSION {
        return Err(fault!(
            "This {noun} file has version {version}, so it needs a newer PSR Playground. This one reads version {VERSION}."
        ));
    }
    serde_json::from_str(text).map_err(damaged)
}
