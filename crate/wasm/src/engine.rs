use crate::files::Content;
use crate::{Outcome, Thrown, script};
use psr::explore::Explorer;
use psr::external::{Code, Grader};
use psr::findings::Task;
use psr::planning::Planning;
use psr::{Analysis, DataCache, Fit, FittedModel, Job, Link, Registry, Trial};
use wasm_bindgen::prelude::*;

/// What a worker is running.
#[derive(Default)]
pub enum Work {
    #[default]
    None,
    Trial(Box<Trial>, Option<Box<Explorer>>),
    Planning(Box<Planning>),
    Fit(Box<Fit>),
    Task(Box<Task>),
}

/// All that one worker holds.
#[wasm_bindgen]
#[derive(Default)]
pub struct Engine {
    pub(crate) registry: Registry,
    pub(crate) cache: DataCache,
    pub(crate) work: Work,
    /// Reading a large model takes longer than a question to it, so the latest stays open, under the page's key.
    opened: Option<(String, FittedModel)>,
    /// The same for an analysis.
    pub(crate) analysed: Option<(String, Analysis)>,
}

#[wasm_bindgen]
impl Engine {
    /// With the built-in domains and learners.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        let mut engine = Self::default();
        engine.registry.add_config(Code::learner(Some(script::interpret)));
        engine
    }
}

pub fn not_running(work: &str) -> Thrown {
    Thrown::new(&format!("No {work} is running on this worker."))
}

impl Engine {
    pub(crate) fn source(&mut self, name: &str, rewards_observed: bool) -> psr::Result<psr::Source> {
        let source = self.registry.source(name)?;
        Ok(if rewards_observed { source.with_rewards_observed()? } else { source })
    }

    pub(crate) fn link(&mut self, text: &str) -> Outcome<Link> {
        Ok(Link::read(text, &mut self.registry)?)
    }

    /// Ends the present work first, so that its memory serves the next.
    pub(crate) fn next_job(&mut self, link: &str, index: usize) -> Outcome<Job> {
        self.work = Work::None;
        Ok(self.link(link)?.experiment.job(index))
    }

    pub(crate) fn grader(&mut self, link: &str, world: &str, trial: u32) -> Outcome<Grader> {
        Ok(self.link(link)?.experiment.grader(&self.registry.source(world)?, trial)?)
    }

    pub(crate) fn start(&mut self, job: Job) {
        self.work = Work::Trial(self.cache.start(job).with_interim_rows().into(), None);
    }

    pub(crate) fn trial(&mut self) -> Outcome<&mut Trial> {
        if let Work::Trial(trial, _) = &mut self.work { Ok(trial) } else { Err(not_running("trial")) }
    }

    pub(crate) fn explorer(&mut self) -> Outcome<(&mut Explorer, &Trial)> {
        let Work::Trial(trial, explorer) = &mut self.work else { return Err(not_running("trial")) };
        Ok((explorer.get_or_insert_with(|| Explorer::new(trial).into()), trial))
    }

    pub(crate) fn planning(&mut self) -> Outcome<&mut Planning> {
        if let Work::Planning(planning) = &mut self.work { Ok(planning) } else { Err(not_running("plan")) }
    }

    pub(crate) fn saved_model(&mut self, key: String, file: &Content) -> Outcome<&FittedModel> {
        let opened = self.opened.take().filter(|(other, _)| *other == key);
        let opened =
            opened.map_or_else(|| FittedModel::from_json(&file.text()?).map(|model| (key, model)), Ok)?;
        Ok(&self.opened.insert(opened).1)
    }
}
