//! Experiments from settings as a link spells them, with spaces in place of `&`. Of two values for a key, the later counts.

use psr::{Experiment, Link, Registry, Result, Row, Trial};

pub fn pairs(settings: &str) -> Vec<(String, String)> {
    let pair = |word: &str| word.split_once('=').map(|(key, value)| (key.into(), value.into())).unwrap();
    settings.split_whitespace().map(pair).collect()
}

pub fn experiment_in(registry: &mut Registry, settings: &str) -> Result<Experiment> {
    Ok(Link::from_pairs(pairs(settings), registry)?.experiment)
}

pub fn experiment(settings: &str) -> Result<Experiment> {
    experiment_in(&mut Registry::default(), settings)
}

/// The first job, not yet begun.
pub fn start(settings: &str) -> Trial {
    experiment(settings).unwrap().job(0).start()
}

/// The first job, with its rows still to be reported.
pub fn finished_in(registry: &mut Registry, settings: &str) -> Trial {
    let mut trial = experiment_in(registry, settings).unwrap().job(0).start();
    trial.advance(std::time::Duration::MAX).unwrap();
    trial
}

pub fn finished(settings: &str) -> Trial {
    finished_in(&mut Registry::default(), settings)
}

/// The rows of the first job.
pub fn run(settings: &str) -> Vec<Row> {
    finished(settings).report().rows
}
