//! Logs in JSON, turned into the table inside: lines of values, or one list of them.
//!
//! An object is a row, and a label a row with only an observation. A list is an episode of such rows, or of pairs of
//! an action and an observation. If the first list names an observation column, all the lists are rows under it.

use super::spellings::Spellings;
use super::table::USUAL_NAMES;
use super::{LogError, Reading};
use crate::delimited::same_name;
use crate::error::FormatError;
use crate::limits;
use crate::sheet::push_quoted;
use crate::text::{line_at, lines, locate};
use serde::Deserializer;
use serde::de::{self, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;
use std::fmt;

/// Is given each item of a list, or each key and value of an object.
type Visit<'visit, 'text> = &'visit mut dyn FnMut(&str, &'text str) -> Result<(), FormatError>;

/// serde's errors carry only text, so the cause is kept here.
struct Entries<'visit, 'text>(Visit<'visit, 'text>, &'visit mut Result<(), FormatError>);

impl<'text> Entries<'_, 'text> {
    fn visit<Stop: de::Error>(&mut self, key: &str, value: &'text RawValue) -> Result<(), Stop> {
        *self.1 = self.0(key, value.get());
        self.1.as_ref().map(drop).map_err(|_| Stop::custom("it was refused"))
    }
}

impl<'text> Visitor<'text> for Entries<'_, 'text> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a list or an object")
    }

    fn visit_seq<Items: SeqAccess<'text>>(mut self, mut items: Items) -> Result<(), Items::Error> {
        while let Some(item) = items.next_element()? {
            self.visit("", item)?;
        }
        Ok(())
    }

    fn visit_map<Fields: MapAccess<'text>>(mut self, mut fields: Fields) -> Result<(), Fields::Error> {
        while let Some((key, value)) = fields.next_entry::<String, _>()? {
            self.visit(&key, value)?;
        }
        Ok(())
    }
}

fn damaged(why: serde_json::Error) -> FormatError {
    LogError::DamagedJson(why.to_string()).into()
}

/// Goes through a list or an object without holding its values.
fn each_entry<'text>(json: &'text str, visit: Visit<'_, 'text>) -> Result<(), FormatError> {
    let mut outcome = Ok(());
    let parsed = serde_json::Deserializer::from_str(json).deserialize_any(Entries(visit, &mut outcome));
    outcome.and(parsed.map_err(damaged))
}

/// Whether the text is a list, or lines of objects. A single object is a file of some other kind.
pub fn is_json(text: &str) -> bool {
    let text = text.trim_start();
    let opens = |marks: &[char]| text.get(1..).is_some_and(|rest| rest.trim_start().starts_with(marks));
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<&RawValue>();
    let mut after_first =
        || values.next().and_then(Result::ok).map(|_| text[values.byte_offset()..].trim_start());
    match text.bytes().next() {
        Some(b'[') => {
            opens(&['[', '{']) || after_first().is_some_and(|rest| rest.is_empty() || rest.starts_with('['))
        }
        Some(b'{') => after_first().is_some_and(|rest| rest.starts_with('{')),
        _ => false,
    }
}

/// Whether JSON follows a comment, or the fence of Markdown.
pub fn follows_comment(text: &str) -> bool {
    let mut top = lines(text).map(|(_, line)| line.trim());
    top.next().is_some_and(|line| line.starts_with("```") || line.starts_with("//"))
        && top.next().is_some_and(|line| line.starts_with(['{', '[']))
}

/// A table as CSV without its header, with each row on one line.
#[derive(Default)]
pub struct Records {
    pub text: String,
    /// For each row, the line of the JSON on which it begins.
    pub lines: Vec<u32>,
    names: Spellings,
    row: Vec<String>,
    /// Where in the JSON the latest row began.
    offset: usize,
    episodes: usize,
    /// The lists are rows.
    has_header: bool,
}

/// A number stays as it is typed, and `null` is an empty cell.
fn cell(json: &str) -> Result<String, FormatError> {
    let text =
        if json.starts_with('"') { serde_json::from_str(json).map_err(damaged)? } else { json.to_owned() };
    Ok(if json == "null" { String::new() } else { text.replace(['\n', '\r'], " ") })
}

impl Records {
    pub fn read(json: &str, reading: &Reading) -> Result<Self, FormatError> {
        let mut records = Self::default();
        let mut values = serde_json::Deserializer::from_str(json).into_iter::<&RawValue>().peekable();
        let mut is_first = true;
        while let Some(value) = values.next() {
            let value = value.map_err(damaged)?.get();
            if std::mem::take(&mut is_first) && values.peek().is_none() {
                each_entry(value, &mut |_, item| records.add_item(item, json, reading))?;
            } else {
                records.add_item(value, json, reading)?;
            }
        }
        Ok(records)
    }

    pub fn names(&self) -> Vec<String> {
        self.names.codes().map(|code| self.names.text(code).into()).collect()
    }

    fn set(&mut self, name: &str, json: &str) -> Result<(), FormatError> {
        let place = self.names.code(name.trim(), 0) as usize;
        limits::COLUMNS.check_so_far(self.names.len())?;
        self.row.resize(self.row.len().max(place + 1), String::new());
        self.row[place] = cell(json)?;
        Ok(())
    }

    fn end_row(&mut self, record: &str, json: &str) -> Result<(), FormatError> {
        let offset = record.as_ptr().addr() - json.as_ptr().addr();
        let passed = line_at(&json[self.offset..offset], offset - self.offset) as u32;
        self.lines.push(self.lines.last().map_or(passed, |line| line + passed - 1));
        self.offset = offset;
        let is_empty = self.row.iter().all(String::is_empty);
        for cell in self.row.drain(..) {
            if !cell.is_empty() {
                push_quoted(&mut self.text, &cell);
            }
            self.text.push(',');
        }
        // A record of nulls is a step or a gap, and this is how a table tells that from an empty row.
        if is_empty {
            self.text.truncate(self.text.trim_end_matches(',').len());
            self.text.push_str("\"\"");
        }
        self.text.push('\n');
        limits::STEPS.check_so_far(self.lines.len()).and(limits::FILE_BYTES.check_so_far(self.text.len()))
    }

    fn add_step(&mut self, step: &str, json: &str) -> Result<(), FormatError> {
        let [observation, action, ..] = USUAL_NAMES;
        if step.starts_with('{') {
            each_entry(step, &mut |key, value| self.set(key, value))?;
        } else if step.starts_with('[') {
            let no_step = |_| locate(json, step.as_ptr().addr() - json.as_ptr().addr(), LogError::NoJsonStep);
            let (done, seen): (&RawValue, &RawValue) = serde_json::from_str(step).map_err(no_step)?;
            self.set(action, done.get()).and(self.set(observation, seen.get()))?;
        } else {
            self.set(observation, step)?;
        }
        self.end_row(step, json)
    }

    fn add_item(&mut self, item: &str, json: &str, reading: &Reading) -> Result<(), FormatError> {
        if !item.starts_with('[') {
            return self.add_step(item, json);
        } else if self.has_header {
            each_entry(item, &mut |_, value| {
                self.row.push(cell(value)?);
                limits::COLUMNS.check_so_far(self.row.len())
            })?;
            return self.end_row(item, json);
        }
        let wanted = reading
            .observation
            .as_deref()
            .and_then(|names| names.split(',').next())
            .unwrap_or(USUAL_NAMES[0]);
        let header = (self.names.len() == 0 && item.len() < 100_000)
            .then(|| serde_json::from_str::<Vec<String>>(item).ok());
        if let Some(header) =
            header.flatten().filter(|names| names.iter().any(|name| same_name(name, wanted)))
        {
            self.has_header = true;
            header.iter().for_each(|name| _ = self.names.code(name.trim(), 0));
            if self.names.len() == header.len() {
                return Ok(());
            }
            (self.has_header, self.names) = Default::default();
        }
        self.episodes += 1;
        let number = self.episodes.to_string();
        each_entry(item, &mut |_, step| {
            self.set(USUAL_NAMES[2], &number).and_then(|()| self.add_step(step, json))
        })
    }
}
