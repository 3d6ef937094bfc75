//! Measures a JSON file without storing it, since a value takes far more room in memory than in the text.

use super::JsonError;
use crate::error::FormatError;
use crate::limits::{self, SizeLimit};
use serde::Deserializer;
use serde::de::{DeserializeSeed, Error, MapAccess, SeqAccess, Visitor};
use std::fmt;

/// The keys whose strings are whole files or links, which have limits of their own.
const LONG_STRINGS: [&str; 2] = ["text", "link"];

/// How many values a field of the file may hold, at any depth.
fn limit_of(field: &str) -> &'static SizeLimit {
    match field {
        "actions" => &limits::ACTIONS,
        "observations" => &limits::OBSERVATIONS,
        "operators" | "markov" | "recurrent" | "blend" | "guard" | "states" => &limits::MODEL_VALUES,
        _ => &limits::FIELD_VALUES,
    }
}

/// The count for the field that is being measured.
struct FieldCount {
    field: String,
    limit: &'static SizeLimit,
    values: usize,
    excess: Option<JsonError>,
}

impl FieldCount {
    fn new(field: String) -> Self {
        Self { limit: limit_of(&field), field, values: 0, excess: None }
    }

    /// serde's errors carry only text, so the cause is kept here.
    fn require<Stop: Error>(&mut self, check: Result<(), FormatError>) -> Result<(), Stop> {
        check.map_err(|cause| {
            self.excess = Some(JsonError::FieldTooLarge { field: self.field.clone(), cause });
            Stop::custom("a limit is passed")
        })
    }

    fn count<Stop: Error>(&mut self) -> Result<(), Stop> {
        self.values += 1;
        self.require(self.limit.check_so_far(self.values))
    }
}

/// Goes through one value and all that it holds.
struct SizeVisitor<'tally> {
    tally: &'tally mut FieldCount,
    is_whole_file: bool,
    may_be_long: bool,
}

impl SizeVisitor<'_> {
    fn inner(&mut self, may_be_long: bool) -> SizeVisitor<'_> {
        SizeVisitor { tally: self.tally, is_whole_file: false, may_be_long }
    }
}

impl<'text> DeserializeSeed<'text> for SizeVisitor<'_> {
    type Value = ();

    fn deserialize<Source: Deserializer<'text>>(self, source: Source) -> Result<(), Source::Error> {
        source.deserialize_any(self)
    }
}

impl<'text> Visitor<'text> for SizeVisitor<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("any value")
    }

    fn visit_unit<Stop>(self) -> Result<(), Stop> {
        Ok(())
    }

    fn visit_bool<Stop>(self, _: bool) -> Result<(), Stop> {
        Ok(())
    }

    fn visit_i64<Stop>(self, _: i64) -> Result<(), Stop> {
        Ok(())
    }

    fn visit_u64<Stop>(self, _: u64) -> Result<(), Stop> {
        Ok(())
    }

    fn visit_f64<Stop>(self, _: f64) -> Result<(), Stop> {
        Ok(())
    }

    fn visit_str<Stop: Error>(self, text: &str) -> Result<(), Stop> {
        if self.may_be_long { Ok(()) } else { self.tally.require(limits::check_label(text)) }
    }

    fn visit_seq<Items: SeqAccess<'text>>(mut self, mut items: Items) -> Result<(), Items::Error> {
        while items.next_element_seed(self.inner(false))?.is_some() {
            self.tally.count()?;
        }
        Ok(())
    }

    fn visit_map<Fields: MapAccess<'text>>(mut self, mut fields: Fields) -> Result<(), Fields::Error> {
        while let Some(key) = fields.next_key::<String>()? {
            self.tally.require(limits::check_label(&key))?;
            let may_be_long = LONG_STRINGS.contains(&key.as_str());
            if self.is_whole_file {
                *self.tally = FieldCount::new(key);
            } else {
                self.tally.count()?;
            }
            fields.next_value_seed(self.inner(may_be_long))?;
        }
        Ok(())
    }
}

/// Stops at the first limit that is passed. `damaged` words an error in the syntax.
pub fn check(text: &str, damaged: &dyn Fn(serde_json::Error) -> JsonError) -> Result<(), JsonError> {
    let mut tally = FieldCount::new(String::new());
    let walk = SizeVisitor { tally: &mut tally, is_whole_file: true, may_be_long: false };
    let outcome = walk.deserialize(&mut serde_json::Deserializer::from_str(text));
    outcome.map_err(|why| tally.excess.unwrap_or_else(|| damaged(why)))
}
