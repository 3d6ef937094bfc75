//! The user's files, which stay with the browser until their bytes are needed.

use crate::{Outcome, Thrown};
use js_sys::{Array, JSON, Uint8Array};
use psr::formats::limits::FILE_BYTES;
use psr::formats::text;
use psr::{FittedModel, Reading};
use serde::{Deserialize, Deserializer, Serialize, de};
use std::io;
use wasm_bindgen::JsValue;
use web_sys::{Blob, FileReaderSync};

/// A `Blob`, which crosses without being copied.
#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "Blob"))]
pub struct Content(#[serde(with = "serde_wasm_bindgen::preserve")] Blob);

/// What a worker needs to read a file.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Readable {
    pub name: String,
    pub content: Content,
    #[serde(deserialize_with = "as_json")]
    pub reading: Reading,
}

/// A stored reading means what it would in a file. Taken field by field, an unknown field would go unnoticed and an
/// `undefined` switch would be refused.
fn as_json<'de, From: Deserializer<'de>>(from: From) -> Result<Reading, From::Error> {
    let text = JSON::stringify(&serde_wasm_bindgen::preserve::deserialize(from)?).ok();
    serde_json::from_str(&text.and_then(|text| text.as_string()).unwrap_or_default())
        .map_err(de::Error::custom)
}

impl Readable {
    pub fn text(&self) -> psr::Result<String> {
        self.content.sheet(&self.reading)
    }

    /// The sheet is that of the model's own log, unless another is chosen.
    pub fn text_for(&self, model: &FittedModel) -> psr::Result<String> {
        self.content.sheet(&self.reading.clone().or(&model.schema().reading))
    }
}

impl Content {
    pub fn new(pieces: impl IntoIterator<Item = String>) -> Outcome<Self> {
        let pieces: Array = pieces.into_iter().map(JsValue::from).collect();
        Blob::new_with_str_sequence(&pieces).map(Self).map_err(Thrown)
    }

    pub fn text(&self) -> psr::Result<String> {
        self.sheet(&Reading::default())
    }

    /// The text of the sheet that a reading names.
    fn sheet(&self, reading: &Reading) -> psr::Result<String> {
        Ok(text::decode_as(self.bytes()?, reading)?)
    }

    pub fn bytes(&self) -> psr::Result<Vec<u8>> {
        FILE_BYTES.check(self.0.size() as u64)?;
        let buffer =
            FileReaderSync::new().and_then(|reader| reader.read_as_array_buffer(&self.0)).map_err(|why| {
                let cause = io::Error::other(String::from(js_sys::Error::from(why).message()));
                psr::Error::Read { path: "the file".into(), cause: cause.into() }
            })?;
        Ok(Uint8Array::new(&buffer).to_vec())
    }
}
