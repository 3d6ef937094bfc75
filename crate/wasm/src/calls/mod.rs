//! Everything that the page can ask of a worker.

use crate::Thrown;
use crate::engine::Engine;
use js_sys::Array;
use wasm_bindgen::prelude::*;

/// Declares each call once. That makes both the code that answers it and its TypeScript signature.
macro_rules! calls {
    ($engine:ident; $($(#[doc = $about:literal])* $name:ident($($argument:ident: $type:ty),*) -> $answer:ty $body:block)+) => {
        /// There is no answer if the call is declared in another module.
        pub fn answer(
            $engine: &mut crate::engine::Engine,
            name: &str,
            args: &mut dyn Iterator<Item = wasm_bindgen::JsValue>,
        ) -> crate::Outcome<Option<wasm_bindgen::JsValue>> {
            match name {
                $(stringify!($name) => {
                    $(let $argument: $type = serde_wasm_bindgen::from_value(args.next().unwrap_or_default())
                        .map_err(|why| crate::Thrown(why.into()))?;)*
                    let answer: $answer = $body;
                    crate::to_js(&answer).map(Some)
                })+
                _ => Ok(None),
            }
        }

        #[cfg(test)]
        pub fn describe(types: &mut crate::typescript::Types) {
            $(
                let arguments = [$((stringify!($argument), types.add::<$type>())),*];
                let answer = types.add::<$answer>();
                types.add_call(concat!($($about),*), stringify!($name), &arguments, &answer);
            )+
        }
    };
}

mod builder;
mod diagnosis;
mod homework;
mod runs;
mod worked;

#[wasm_bindgen]
impl Engine {
    /// Answers one of `Calls`.
    pub fn call(&mut self, name: &str, args: Array) -> Result<JsValue, JsValue> {
        [runs::answer, builder::answer, diagnosis::answer, homework::answer, worked::answer]
            .into_iter()
            .find_map(|answer| answer(self, name, &mut args.iter()).transpose())
            .unwrap_or_else(|| Err(Thrown::new(&format!("The engine has no call named {name}."))))
            .map_err(|thrown| thrown.0)
    }
}

#[cfg(test)]
pub fn describe(types: &mut crate::typescript::Types) {
    for describe in
        [runs::describe, builder::describe, diagnosis::describe, homework::describe, worked::describe]
    {
        describe(types);
    }
}
