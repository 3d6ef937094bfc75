use crate::catalogue::catalogue;
use crate::trial::Trial;
use crate::{Answer, to_json};
use psr_core::domain::{Labels, Tables};
use psr_core::experiment::{Experiment, Library, Row, Session, summarise};
use psr_core::refusal;
use psr_core::settings::grouped;
use psr_formats::link::{Link, Pairs};
use psr_formats::results;
use serde::Serialize;
use wasm_bindgen::prelude::*;

/// The page keeps every row in memory and summarises them as they come.
const MAX_JOBS_IN_PAGE: usize = 5000;

#[derive(Serialize)]
struct JobOutline<'experiment> {
    domain: &'experiment str,
    learner: &'experiment str,
    sweep_value: Option<&'experiment str>,
    steps: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Outline<'link> {
    link: String,
    settings: Pairs,
    display: &'link Pairs,
    trials: usize,
    combinations: Vec<JobOutline<'link>>,
    left_out: Vec<&'link str>,
    /// What to look at, if this is the experiment that the page opens with.
    introduction: Option<&'static str>,
}

#[derive(Serialize)]
struct DomainFacts<'source> {
    labels: &'source Labels,
    simulated: bool,
    states: Option<&'source [String]>,
    discount: Option<f64>,
}

/// One worker's library of sources, and the data that its trials share.
#[wasm_bindgen]
#[derive(Default)]
pub struct Engine {
    pub(crate) library: Library,
    pub(crate) session: Session,
}

impl Engine {
    /// The experiment of a link that `readLink` wrote, which has no `seed=random` left in it.
    pub(crate) fn experiment(&mut self, link: &str) -> Answer<Experiment> {
        Ok(Link::read(link, &mut self.library, 0)?.experiment)
    }
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn catalogue(&self) -> String {
        to_json(&catalogue())
    }

    #[wasm_bindgen(js_name = readLink)]
    pub fn read_link(&mut self, text: &str, fresh_seed: u32) -> Answer {
        let link = Link::read(text, &mut self.library, fresh_seed)?;
        let (experiment, introduction) = (&link.experiment, link.introduction());
        if experiment.job_count() > MAX_JOBS_IN_PAGE {
            let (count, limit) = (grouped(experiment.job_count() as u64), grouped(MAX_JOBS_IN_PAGE as u64));
            Err(refusal!(
                "This makes {count} runs, and the page takes {limit}. Lower trials, or give the link to psr run."
            ))?;
        }
        let combinations = experiment.first_jobs().iter().map(|job| JobOutline {
            domain: &job.source.name,
            learner: &job.entrant.label,
            sweep_value: job.sweep_value.as_deref(),
            steps: job.run.steps,
        });
        Ok(to_json(&Outline {
            link: link.text(),
            settings: link.settings(),
            display: &link.display,
            trials: experiment.trials(),
            combinations: combinations.collect(),
            left_out: experiment.left_out.iter().map(|reason| &*reason.0).collect(),
            introduction,
        }))
    }

    #[wasm_bindgen(js_name = domainFacts)]
    pub fn domain_facts(&mut self, name: &str) -> Answer {
        let source = self.library.find(name)?;
        Ok(to_json(&DomainFacts {
            labels: source.labels(),
            simulated: source.domain().is_some(),
            states: source.tables().map(Tables::state_names),
            discount: source.domain().and_then(|domain| domain.discount),
        }))
    }

    /// This can take long on a large domain, so nothing should wait for it.
    pub fn dimension(&mut self, name: &str) -> Answer<Option<usize>> {
        Ok(self.library.find(name)?.tables().and_then(Tables::quick_dimension))
    }

    #[wasm_bindgen(js_name = startTrial)]
    pub fn start_trial(&mut self, link: &str, job_index: usize) -> Answer<Trial> {
        let job = self.experiment(link)?.job(job_index);
        Ok(Trial(self.session.start(job).with_glimpses()))
    }

    pub fn summarise(&self, rows: &str) -> Answer {
        Ok(to_json(&summarise(serde_json::from_str(rows)?)))
    }

    #[wasm_bindgen(js_name = resultsCsv)]
    pub fn results_csv(&mut self, link: &str, rows: &str) -> Answer {
        let mut rows: Vec<Row> = serde_json::from_str(rows)?;
        results::sort(&mut rows, &self.experiment(link)?);
        Ok(results::write(&rows))
    }
}
