//! The WebAssembly surface. It converts values and errors, and does nothing else. The page's types, and its
//! catalogue, are generated from here.

mod analysis;
mod calls;
mod engine;
mod files;
mod script;
#[cfg(test)]
mod typescript;

use js_sys::{Error, Object};
use serde::Serialize;
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::prelude::*;

/// `None` becomes `null`, and a map an object.
fn to_js(value: &impl Serialize) -> Outcome<JsValue> {
    value.serialize(&Serializer::json_compatible()).map_err(|why| Thrown(why.into()))
}

type Outcome<Value> = Result<Value, Thrown>;

/// What a call throws: an `Error`. One from the library also has the fields of an `ErrorReport`.
struct Thrown(JsValue);

impl Thrown {
    fn new(message: &str) -> Self {
        Self(Error::new(message).into())
    }
}

impl<Why: Into<psr::Error>> From<Why> for Thrown {
    fn from(why: Why) -> Self {
        let report = why.into().report();
        let fields = to_js(&report).unwrap_or(JsValue::NULL);
        Self(
            Object::assign(Error::new(&report.message).unchecked_ref::<Object>(), fields.unchecked_ref())
                .into(),
        )
    }
}
