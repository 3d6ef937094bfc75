use super::run_settings::TRIALS;
use super::{Job, Library, RUN_SETTINGS, RunSettings, Source};
use crate::learner::{METHODS, Method, method};
use crate::refusal;
use crate::settings::{Refusal, Values, grouped};
use alloc::{format, string::String, sync::Arc, vec, vec::Vec};

const DEFAULT_DOMAIN: &str = "float-reset";
const DEFAULT_LEARNERS: &str = "cg,markov";
const MAX_LIST_LENGTH: usize = 100;
const MAX_COMBINATIONS: usize = 2000;
const MAX_TAG_LENGTH: usize = 20;
const MAX_REASONS_TOLD: usize = 5;

/// A learner with its settings, under a label such as `cg`, or `cg~b` for a second one of the kind.
#[derive(Clone)]
pub struct Entrant {
    pub label: String,
    pub method: &'static Method,
    pub values: Values,
}

impl Entrant {
    /// The learner that a label names, with its default settings.
    pub fn new(label: &str) -> Result<Self, Refusal> {
        let (name, tag) = label.split_once('~').map_or((label, None), |(name, tag)| (name, Some(tag)));
        let method = method(name).ok_or_else(|| {
            let names: Vec<&str> = METHODS.iter().map(|method| method.name).collect();
            refusal!("There is no learner “{name}”. The learners are: {}.", names.join(", "))
        })?;
        let plain = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
        if tag.is_some_and(|tag| !(1..=MAX_TAG_LENGTH).contains(&tag.len()) || !tag.chars().all(plain)) {
            return Err(refusal!(
                "The learner “{label}” needs up to {MAX_TAG_LENGTH} letters or digits after the ~, as in {name}~b."
            ));
        }
        Ok(Self { label: label.into(), method, values: Values::defaults(method.settings) })
    }
}

/// Settings that take each of some values in turn, all together.
#[derive(Clone, Debug)]
pub struct Sweep {
    pub keys: Vec<String>,
    pub values: Vec<String>,
}

/// A whole experiment. It can only be made from valid settings, with which at least one learner will run.
pub struct Experiment {
    pub sources: Vec<Arc<Source>>,
    pub entrants: Vec<Entrant>,
    pub run: Values,
    pub sweep: Option<Sweep>,
    /// Why each learner that cannot run on a source, or at some swept values, has no jobs there.
    pub left_out: Vec<Refusal>,
    /// The first trial of every other combination, source by source.
    first_jobs: Vec<Job>,
}

fn list<'text>(key: &str, text: &'text str) -> Result<Vec<&'text str>, Refusal> {
    let items: Vec<&str> = text.split(',').map(str::trim).collect();
    if items.len() > MAX_LIST_LENGTH || items.contains(&"") {
        return Err(refusal!(
            "{key} takes a list of 1 to {MAX_LIST_LENGTH} items with commas between them, and none empty."
        ));
    }
    match items.iter().enumerate().find(|&(index, item)| items[..index].contains(item)) {
        Some((_, item)) if key == "learner" => {
            Err(refusal!("learner lists “{item}” twice. Call the second one {item}~b."))
        }
        Some((_, item)) => Err(refusal!("{key} lists “{item}” twice.")),
        None => Ok(items),
    }
}

impl Experiment {
    /// Checks keys and values as a link spells them. Missing keys take their defaults, and of two values
    /// for a key the later counts.
    pub fn new<Text: AsRef<str>>(settings: &[(Text, Text)], library: &mut Library) -> Result<Self, Refusal> {
        let settings: Vec<(&str, &str)> =
            settings.iter().map(|(key, value)| (key.as_ref(), value.as_ref())).collect();
        Self::from_texts(&settings, library)
    }

    fn from_texts(settings: &[(&str, &str)], library: &mut Library) -> Result<Self, Refusal> {
        let last =
            |key: &str| settings.iter().rev().find(|setting| setting.0 == key).map(|setting| setting.1);
        let domains = list("domain", last("domain").unwrap_or(DEFAULT_DOMAIN))?;
        let learners = list("learner", last("learner").unwrap_or(DEFAULT_LEARNERS))?;
        let mut experiment = Self {
            sources: domains.into_iter().map(|name| library.find(name)).collect::<Result<_, _>>()?,
            entrants: learners.into_iter().map(Entrant::new).collect::<Result<_, _>>()?,
            run: Values::defaults(RUN_SETTINGS),
            sweep: None,
            left_out: Vec::new(),
            first_jobs: Vec::new(),
        };
        for (key, text) in settings.iter().filter(|(key, _)| !["domain", "learner", "sweep"].contains(key)) {
            experiment.set(key, text)?;
        }
        experiment.sweep = last("sweep").map(|text| experiment.read_sweep(text)).transpose()?;
        experiment.add_jobs()?;
        Ok(experiment)
    }

    /// A setting of a learner that is not in the experiment is checked, and has no effect.
    fn set(&mut self, key: &str, text: &str) -> Result<(), Refusal> {
        match key.split_once('.') {
            None if RUN_SETTINGS.iter().any(|setting| setting.key == key) => self.run.set(key, text),
            None => {
                let keys: Vec<&str> = RUN_SETTINGS.iter().map(|setting| setting.key).collect();
                let keys = keys.join(", ");
                Err(refusal!(
                    "“{key}” is not a setting. The allowed ones are: domain, learner, sweep, {keys}, and LEARNER.KEY as in cg.window."
                ))
            }
            Some((label, _)) => match self.entrants.iter_mut().find(|entrant| entrant.label == label) {
                Some(entrant) => entrant.values.set(key, text),
                None => Entrant::new(label)
                    .map_err(|why| refusal!("“{key}” is not a setting. {why}"))?
                    .values
                    .set(key, text),
            },
        }
    }

    fn read_sweep(&self, text: &str) -> Result<Sweep, Refusal> {
        let (keys, values) = text
            .split_once(':')
            .ok_or_else(|| refusal!("sweep cannot be “{text}”. It takes a setting, a colon and values, as in cg.window:100,300,1000."))?;
        let (keys, values) = (list("sweep", keys)?, list("sweep", values)?);
        for key in &keys {
            let in_experiment = match key.split_once('.') {
                Some((label, _)) => self.entrants.iter().any(|entrant| entrant.label == label),
                None => *key != TRIALS.key,
            };
            if !in_experiment {
                return Err(refusal!(
                    "sweep cannot vary “{key}”. It takes a setting of a listed learner, or one such as steps or seed."
                ));
            }
        }
        let owned = |items: Vec<&str>| items.into_iter().map(String::from).collect();
        Ok(Sweep { keys: owned(keys), values: owned(values) })
    }

    /// The entrant and the run at each swept value, or just once if the sweep does not touch them.
    fn variants(&self, entrant: &Entrant) -> Result<Vec<(Entrant, Values, Option<String>)>, Refusal> {
        let applies = |key: &&String| key.split_once('.').is_none_or(|(label, _)| label == entrant.label);
        let Some(sweep) = self.sweep.as_ref().filter(|sweep| sweep.keys.iter().any(|key| applies(&key)))
        else {
            return Ok(vec![(entrant.clone(), self.run.clone(), None)]);
        };
        let vary = |value: &String| {
            let (mut entrant, mut run) = (entrant.clone(), self.run.clone());
            for key in sweep.keys.iter().filter(applies) {
                if key.contains('.') { &mut entrant.values } else { &mut run }.set(key, value)?;
            }
            Ok((entrant, run, Some(value.clone())))
        };
        sweep.values.iter().map(vary).collect()
    }

    fn add_jobs(&mut self) -> Result<(), Refusal> {
        let mut variants = Vec::new();
        for entrant in &self.entrants {
            variants.extend(self.variants(entrant)?);
        }
        let count = self.sources.len() * variants.len();
        if count > MAX_COMBINATIONS {
            let (count, limit) = (grouped(count as u64), grouped(MAX_COMBINATIONS as u64));
            return Err(refusal!(
                "domain, learner and sweep make {count} combinations, and the limit is {limit}."
            ));
        }
        let mut reasons: Vec<(Refusal, Vec<String>)> = Vec::new();
        for source in &self.sources {
            for (entrant, run, value) in variants.iter().cloned() {
                match Job::new(source.clone(), entrant, RunSettings::new(&run), value.clone()) {
                    Ok(job) => self.first_jobs.push(job),
                    Err(reason) => match reasons.last_mut().filter(|(last, _)| *last == reason) {
                        Some((_, values)) => values.extend(value),
                        None => reasons.push((reason, value.into_iter().collect())),
                    },
                }
            }
        }
        let explain = |(reason, values): (Refusal, Vec<String>)| match &values[..] {
            [] => reason,
            _ => refusal!("{reason} Swept values left out: {}.", values.join(", ")),
        };
        self.left_out = reasons.into_iter().map(explain).collect();
        if self.first_jobs.is_empty() {
            let told: Vec<&str> =
                self.left_out.iter().take(MAX_REASONS_TOLD).map(|reason| &*reason.0).collect();
            return Err(Refusal(told.join(" ")));
        }
        Ok(())
    }

    /// Every setting that affects the result, defaults included, as a link spells them.
    pub fn settings(&self) -> Vec<(String, String)> {
        let names: Vec<&str> = self.sources.iter().map(|source| source.name.as_str()).collect();
        let labels: Vec<&str> = self.entrants.iter().map(|entrant| entrant.label.as_str()).collect();
        let mut settings = vec![("domain".into(), names.join(",")), ("learner".into(), labels.join(","))];
        settings.extend(self.run.texts().map(|(key, text)| (key.into(), text)));
        if let Some(Sweep { keys, values }) = &self.sweep {
            settings.push(("sweep".into(), format!("{}:{}", keys.join(","), values.join(","))));
        }
        for Entrant { label, values, .. } in &self.entrants {
            settings.extend(values.texts().map(|(key, text)| (format!("{label}.{key}"), text)));
        }
        settings
    }

    pub fn trials(&self) -> usize {
        self.run.integer(&TRIALS)
    }

    pub fn job_count(&self) -> usize {
        self.first_jobs.len() * self.trials()
    }

    /// Jobs go trial by trial, so that every curve has an early start and jobs that share data lie together.
    pub fn job(&self, index: usize) -> Job {
        let mut job = self.first_jobs[index % self.first_jobs.len()].clone();
        job.trial = (index / self.first_jobs.len()) as u32 + 1;
        job
    }

    /// The jobs of the first trial, in the order of the results table.
    pub fn first_jobs(&self) -> &[Job] {
        &self.first_jobs
    }
}
