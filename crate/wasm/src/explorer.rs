use crate::engine::Engine;
use crate::trial::Trial;
use crate::{Answer, to_json};
use psr_core::experiment::explore::{self, Cloud, Question, state_graph};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Explorer(explore::Explorer);

#[wasm_bindgen]
impl Explorer {
    #[wasm_bindgen(constructor)]
    pub fn new(trial: &Trial) -> Self {
        Self(explore::Explorer::new(&trial.0))
    }

    pub fn follow(&mut self, trial: &Trial) {
        self.0.follow(&trial.0);
    }

    pub fn act(&mut self, action: Option<u16>) -> Answer<()> {
        Ok(self.0.act(action)?)
    }

    pub fn moment(&mut self, action: u16) -> Answer {
        Ok(to_json(&self.0.moment(action)?))
    }
}

#[wasm_bindgen]
impl Trial {
    pub fn ask(&self, question: &str) -> Answer {
        Ok(to_json(&serde_json::from_str::<Question>(question)?.ask_trial(&self.0)?))
    }

    pub fn cloud(&self) -> String {
        to_json(&Cloud::new(&self.0))
    }
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(js_name = stateGraph)]
    pub fn state_graph(&mut self, name: &str) -> Answer {
        Ok(to_json(&self.library.find(name)?.domain().and_then(state_graph)))
    }
}
