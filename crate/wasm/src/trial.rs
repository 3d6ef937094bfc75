use crate::{Answer, clock, to_json};
use psr_core::experiment;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Trial(pub(crate) experiment::Trial);

#[wasm_bindgen]
impl Trial {
    pub fn advance(&mut self, milliseconds: f64) -> Answer {
        self.0.advance(&clock, milliseconds / 1000.0)?;
        Ok(to_json(&self.0.report()))
    }

    /// Advances by so many rows, simulations or iterations.
    pub fn step(&mut self, count: u32) -> Answer {
        (0..count).try_for_each(|_| self.0.step(&clock))?;
        Ok(to_json(&self.0.report()))
    }

    pub fn snapshot(&self) -> String {
        to_json(&self.0.snapshot())
    }

    /// The errors of the model as it stands between checkpoints, if there is one yet.
    #[wasm_bindgen(js_name = interimError)]
    pub fn interim_error(&self) -> String {
        to_json(&self.0.model().map(|model| self.0.score(&model)))
    }
}
