use crate::engine::Engine;
use crate::{Answer, clock, to_json};
use psr_core::experiment::Spread;
use psr_core::experiment::planning::{self, Achievement};
use psr_formats::link::Link;
use serde::Serialize;
use wasm_bindgen::prelude::*;

#[derive(Serialize)]
struct PlanningReport {
    achieved: Option<Achievement>,
    finished: bool,
    discount: f64,
    horizon: usize,
}

#[wasm_bindgen]
pub struct Planning(planning::Planning);

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(js_name = startPlanning)]
    pub fn start_planning(&mut self, link: &str, job_index: usize) -> Answer<Planning> {
        let link = Link::read(link, &mut self.library, 0)?;
        Ok(Planning(planning::Planning::new(&link.experiment.job(job_index), &link.plan_settings())?))
    }

    /// The spread of the trials' mean returns.
    pub fn spread(&self, trials: &str) -> Answer {
        Ok(to_json(&Spread::across(&serde_json::from_str::<Vec<Spread>>(trials)?)))
    }
}

#[wasm_bindgen]
impl Planning {
    /// Works until the next return has been measured.
    pub fn advance(&mut self) -> Answer {
        let mut achieved = None;
        while achieved.is_none() && !self.0.is_finished() {
            achieved = self.0.work(&clock)?;
        }
        let planning::Planning { discount, horizon, .. } = self.0;
        Ok(to_json(&PlanningReport { achieved, finished: self.0.is_finished(), discount, horizon }))
    }

    pub fn references(&self) -> Answer {
        Ok(to_json(&self.0.references()?))
    }

    pub fn perform(&mut self) -> String {
        to_json(&self.0.perform())
    }
}
