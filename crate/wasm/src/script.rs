//! The way from the library to the page's interpreter of JavaScript, and back for the interpreter's linear algebra.

use crate::to_js;
use psr::domain::Pair;
use psr::external::{Call, Fault, Instance, Script, Setup};
use psr::steps::Step;
use std::cell::RefCell;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// `www/src/engine/code/Host.ts` implements it. It throws a [`Fault`].
    #[derive(Clone)]
    pub type Host;

    /// Gives a number for the fitted instance.
    #[wasm_bindgen(method, catch)]
    fn fit(this: &Host, source: &str, setup: &[u32], calls: &[u16], seconds: f64) -> Result<u32, JsValue>;

    /// For each prediction, gives its length and then a number for each observation.
    #[wasm_bindgen(method, catch)]
    fn call(this: &Host, instance: u32, calls: &[u16], seconds: f64) -> Result<Vec<f64>, JsValue>;

    #[wasm_bindgen(method)]
    fn forget(this: &Host, instance: u32);
}

thread_local! {
    static HOST: RefCell<Option<Host>> = const { RefCell::new(None) };
}

/// Only a worker that has been given a host can run code.
#[wasm_bindgen(js_name = setHost)]
pub fn set_host(host: Host) {
    HOST.set(Some(host));
}

/// The singular values of a matrix that is given row by row, then the left vectors and the right ones.
#[wasm_bindgen]
pub fn svd(rows: usize, columns: usize, entries: &[f64]) -> Result<JsValue, JsValue> {
    let parts = psr::numeric::svd(rows, columns, &|row, column| entries[row * columns + column]);
    to_js(&parts.map(|parts| (parts.values, parts.left, parts.right))).map_err(|thrown| thrown.0)
}

fn host() -> Result<Host, Fault> {
    HOST.with_borrow(Option::clone).ok_or_else(|| String::from("This worker does not run code.").into())
}

fn fault(thrown: JsValue) -> Fault {
    serde_wasm_bindgen::from_value(thrown).unwrap_or_else(|why| why.to_string().into())
}

/// Three numbers for each call: its kind, an action and an observation.
fn encoded(calls: impl Iterator<Item = Call>) -> Vec<u16> {
    let encode = |call| match call {
        Call::Reset => [0, 0, 0],
        Call::Predict(action) => [1, action, 0],
        Call::Observe(pair) if pair.is_missing() => [3, pair.action, 0],
        Call::Observe(Pair { action, observation }) => [2, action, observation],
    };
    calls.flat_map(encode).collect()
}

struct Interpreted {
    number: u32,
    script: Script,
    observations: usize,
}

pub fn interpret(
    script: &Script,
    Setup { alphabet, seed }: Setup,
    steps: &[Step],
) -> Result<Box<dyn Instance>, Fault> {
    let calls = |step: &Step| {
        step.starts_episode.then_some(Call::Reset).into_iter().chain([Call::Observe(step.pair)])
    };
    let setup = [alphabet.actions as u32, alphabet.observations as u32, seed, steps.len() as u32];
    let fitted = host()?.fit(
        &script.source,
        &setup,
        &encoded(steps.iter().flat_map(calls)),
        script.time_limit(steps.len()),
    );
    Ok(Box::new(Interpreted {
        number: fitted.map_err(fault)?,
        script: script.clone(),
        observations: alphabet.observations,
    }))
}

impl Instance for Interpreted {
    fn call(&mut self, calls: &[Call]) -> Result<Vec<Vec<f64>>, Fault> {
        let seconds = self.script.time_limit(calls.len() / 2);
        let answers = host()?.call(self.number, &encoded(calls.iter().copied()), seconds).map_err(fault)?;
        let prediction = |answer: &[f64]| {
            let mut numbers = answer[1..].to_vec();
            // A list that is too long is refused for its length alone.
            numbers.resize(answer[0].min(1e6) as usize, 0.0);
            numbers
        };
        Ok(answers.chunks(1 + self.observations).map(prediction).collect())
    }
}

impl Drop for Interpreted {
    fn drop(&mut self) {
        host().iter().for_each(|host| host.forget(self.number));
    }
}
