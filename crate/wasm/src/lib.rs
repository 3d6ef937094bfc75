//! The WebAssembly surface. It converts values and errors, and does nothing else: structures cross as JSON
//! text, and a refusal is thrown as its message. The page's `engine/types.ts` gives their shapes.

mod catalogue;
mod engine;
mod explorer;
mod files;
mod picking;
mod planning;
mod trial;

use psr_core::settings::Refusal;
use serde::Serialize;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn milliseconds_now() -> f64;
}

fn clock() -> f64 {
    milliseconds_now() / 1000.0
}

fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every map that crosses has text for keys")
}

/// What a method gives. The error is a message for the user.
type Answer<Value = String> = Result<Value, Thrown>;

pub struct Thrown(String);

impl From<Refusal> for Thrown {
    fn from(refusal: Refusal) -> Self {
        Self(refusal.0)
    }
}

impl From<serde_json::Error> for Thrown {
    fn from(error: serde_json::Error) -> Self {
        Self(error.to_string())
    }
}

impl From<Thrown> for JsValue {
    fn from(thrown: Thrown) -> Self {
        thrown.0.into()
    }
}
