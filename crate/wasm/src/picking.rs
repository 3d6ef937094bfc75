use crate::trial::Trial;
use crate::{Answer, to_json};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl Trial {
    /// The tests that a search chooses from, its answer and some sets that it tried; `null` for other learners.
    #[wasm_bindgen(js_name = testMenu)]
    pub fn test_menu(&self, samples: usize) -> String {
        to_json(&self.0.test_menu(samples))
    }

    /// The objective and the true error of a set of tests from the menu.
    #[wasm_bindgen(js_name = judgeTests)]
    pub fn judge_tests(&self, picked: &[usize]) -> Answer {
        Ok(to_json(&self.0.judge_tests(picked)?))
    }
}
