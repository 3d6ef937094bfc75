//! The user's own files: domains, logs, models and experiments. A `reading` is the JSON of a `Reading`.

use crate::engine::Engine;
use crate::trial::Trial;
use crate::{Answer, Thrown, clock, to_json};
use psr_core::experiment::explore::Question;
use psr_core::experiment::{Comparison, Source};
use psr_core::refusal;
use psr_core::stream::Log;
use psr_formats::experiment_file::ExperimentFile;
use psr_formats::limits::FILE_BYTES;
use psr_formats::log::Reading;
use psr_formats::model_file::ModelFile;
use psr_formats::overview::Overview;
use psr_formats::replay::Replay;
use psr_formats::{Fault, file, fit, linked, log, pomdp, text};
use serde::Serialize;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// A file that stays with the browser until its bytes are needed.
    pub type Content;

    #[wasm_bindgen(method, getter)]
    fn size(this: &Content) -> f64;

    #[wasm_bindgen(method)]
    fn bytes(this: &Content) -> Vec<u8>;
}

impl From<Fault> for Thrown {
    fn from(fault: Fault) -> Self {
        Self(fault.to_string())
    }
}

fn text_of(content: &Content) -> Result<String, Fault> {
    FILE_BYTES.check(content.size() as u64)?;
    text::decode(content.bytes())
}

#[wasm_bindgen(js_name = fileText)]
pub fn file_text(content: &Content) -> Answer {
    Ok(text_of(content)?)
}

#[wasm_bindgen]
pub fn overview(name: &str, content: &Content, reading: &str) -> Answer {
    Ok(to_json(&Overview::new(name, &text_of(content)?, &serde_json::from_str(reading)?)))
}

#[wasm_bindgen(js_name = unpackLinked)]
pub fn unpack_linked(packed: &str) -> Answer {
    Ok(linked::unpack(packed)?)
}

#[wasm_bindgen(js_name = sampleLog)]
pub fn sample_log() -> String {
    log::write(&Log::sample())
}

#[wasm_bindgen(js_name = readExperiment)]
pub fn read_experiment(content: &Content) -> Answer {
    Ok(to_json(&ExperimentFile::read(&text_of(content)?)?))
}

#[wasm_bindgen(js_name = writeExperiment)]
pub fn write_experiment(experiment: &str) -> Answer {
    Ok(serde_json::from_str::<ExperimentFile>(experiment)?.write())
}

#[wasm_bindgen]
impl Engine {
    /// The file is read when an experiment first names it. `packed` is its form in a link, if it is small.
    #[wasm_bindgen(js_name = addFile)]
    pub fn add_file(
        &mut self,
        name: &str,
        content: Content,
        reading: &str,
        packed: Option<String>,
    ) -> Answer<()> {
        let reading: Reading = serde_json::from_str(reading)?;
        let load = move |name: &str| {
            let source = text_of(&content).and_then(|text| file::source(name, &text, &reading));
            Ok(Source { packed: packed.clone(), ..source.map_err(|why| why.within(name))? })
        };
        self.library.add_lazily(name, Box::new(load));
        Ok(())
    }

    #[wasm_bindgen(js_name = removeFile)]
    pub fn remove_file(&mut self, name: &str) {
        self.library.remove(name);
    }

    #[wasm_bindgen(js_name = domainText)]
    pub fn domain_text(&mut self, name: &str) -> Answer {
        let text = self.library.find(name)?.domain().and_then(pomdp::write);
        Ok(text.ok_or_else(|| refusal!("{name} has no tables to write."))?)
    }

    /// The model file of a trial of the link. `precedent` is that of the overview, for a log.
    #[wasm_bindgen(js_name = modelFile)]
    pub fn model_file(&mut self, link: &str, trial: &Trial, precedent: &str) -> Answer {
        let settings = fit::settings_of(&self.experiment(link)?, trial.0.job());
        Ok(ModelFile::of_trial(&trial.0, settings, serde_json::from_str(precedent)?)?.write()?)
    }

    #[wasm_bindgen(js_name = fitCheckpoint)]
    pub fn fit_checkpoint(&mut self, link: &str, job: usize, steps: usize, precedent: &str) -> Answer<Fit> {
        let (experiment, precedent) = (self.experiment(link)?, serde_json::from_str(precedent)?);
        Ok(Fit(fit::Fit::of_checkpoint(&experiment, experiment.job(job), steps, precedent)))
    }

    /// `log` is the job's own.
    #[wasm_bindgen(js_name = fitWholeLog)]
    pub fn fit_whole_log(&mut self, link: &str, job: usize, log: &Content, reading: &str) -> Answer<Fit> {
        let experiment = self.experiment(link)?;
        let job = experiment.job(job);
        let recording =
            file::recording(&job.source.name, &text_of(log)?, &serde_json::from_str(reading)?, None)?;
        Ok(Fit(fit::Fit::of_whole_log(&experiment, &job, recording)?))
    }
}

#[wasm_bindgen]
impl Trial {
    pub fn comparison(&self) -> String {
        to_json(&Comparison::of(&self.0))
    }
}

#[wasm_bindgen]
pub struct Fit(fit::Fit);

#[wasm_bindgen]
impl Fit {
    pub fn advance(&mut self, milliseconds: f64) -> Answer {
        self.0.trial.advance(&clock, milliseconds / 1000.0)?;
        Ok(to_json(&self.0.trial.report()))
    }

    pub fn file(&self) -> Answer {
        Ok(self.0.file()?.write()?)
    }
}

#[derive(Serialize)]
#[serde(untagged)]
enum Scoring {
    /// `table` is that of `psr score`.
    Scored { bits: f64, notes: Vec<String>, table: String },
    /// The fault is not thrown, since it may offer a choice.
    Refused { fault: Fault },
}

#[wasm_bindgen]
pub struct SavedModel(ModelFile);

impl SavedModel {
    fn replay(&self, log: &Content, reading: &str) -> Answer<Result<Replay<'_>, Fault>> {
        Ok(Replay::new(&self.0, &text_of(log)?, &serde_json::from_str(reading)?))
    }
}

#[wasm_bindgen]
impl SavedModel {
    #[wasm_bindgen(constructor)]
    pub fn new(content: &Content) -> Answer<SavedModel> {
        Ok(Self(ModelFile::read(&text_of(content)?)?))
    }

    pub fn ask(&self, question: &str) -> Answer {
        Ok(to_json(&serde_json::from_str::<Question>(question)?.ask_model(&self.0.model)?))
    }

    pub fn scoring(&self, log: &Content, reading: &str) -> Answer {
        Ok(to_json(&match self.replay(log, reading)? {
            Ok(replay) => {
                let scores = replay.scores();
                let (bits, table) =
                    (scores.loss.bits_per_step().unwrap_or_default(), replay.write_scores(&scores));
                let notes = replay.notes().into_iter().chain(scores.loss.note()).collect();
                Scoring::Scored { bits, notes, table }
            }
            Err(fault) => Scoring::Refused { fault },
        }))
    }

    /// The table of `psr predict`, in pieces.
    pub fn predict(&self, log: &Content, reading: &str) -> Answer<Vec<String>> {
        let (mut pieces, mut bytes) = (Vec::new(), 0);
        self.replay(log, reading)??.write_predictions(&mut |piece| {
            pieces.push(piece.to_owned());
            bytes += piece.len();
            bytes <= FILE_BYTES.most
        });
        if bytes > FILE_BYTES.most {
            Err(refusal!("The predictions are too many for the page. psr predict has no such limit."))?;
        }
        Ok(pieces)
    }
}
