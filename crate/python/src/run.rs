//! Running the jobs of an experiment: those of built-in learners on other threads, and the user's on Python's own,
//! where its signals, debuggers and thread-local settings apply.

use crate::learner::Raised;
use crate::work::{Background, Meter, ProgressCallback, SLICE};
use psr::{DataCache, Error, Experiment, Row, Trial};
use pyo3::prelude::*;
use std::collections::BTreeSet;
use std::num::NonZero;

/// What some jobs gave. One that is refused does not stop the others.
#[derive(Default)]
pub struct Outcome {
    pub rows: Vec<Row>,
    pub notes: Vec<String>,
    pub refusal: Option<Error>,
}

impl Outcome {
    /// Works for a while, and gives the share that is done, or `None` once the trial has ended.
    fn advance(&mut self, trial: &mut Trial) -> Option<f64> {
        self.refusal = trial.advance(SLICE).err();
        let report = trial.report();
        self.rows.extend(report.rows);
        if self.refusal.is_none() && !report.finished {
            return Some(report.progress);
        }
        let curve = trial.job().combination();
        self.notes = report.notes.iter().map(|note| format!("{curve}: {note}")).collect();
        None
    }
}

/// `None` if it is abandoned.
fn finish(mut trial: Trial, mut meter: Meter) -> Option<Outcome> {
    let mut outcome = Outcome::default();
    while let Some(share) = outcome.advance(&mut trial) {
        meter.reach(share).then_some(())?;
    }
    meter.reach(1.0).then_some(outcome)
}

pub fn run(
    py: Python,
    experiment: &Experiment,
    workers: Option<NonZero<usize>>,
    progress: ProgressCallback,
    raised: &Raised,
) -> PyResult<Outcome> {
    let (count, shared_experiment) = (experiment.job_count(), experiment.clone());
    let (own, built_in): (Vec<usize>, Vec<usize>) =
        (0..count).partition(|&index| experiment.job(index).learner().is_external());
    let others = Background::start(move |shared| {
        shared.share_out(&built_in, workers, |index, cache, meter| {
            finish(cache.start(shared_experiment.job(index)), meter)
        })
    })?;

    let (mut cache, mut outcomes) = (DataCache::default(), Vec::new());
    for index in own {
        let (mut trial, mut outcome) = (cache.start(experiment.job(index)), Outcome::default());
        let mut meter = others.shared.meter();
        loop {
            let share = py.detach(|| outcome.advance(&mut trial));
            raised.raise_again()?;
            meter.reach(share.unwrap_or(1.0));
            others.shared.tell(py, progress, count)?;
            if share.is_none() {
                break;
            }
        }
        outcomes.push((index, outcome));
    }
    outcomes.extend(others.wait(py, progress, count)?);

    let (mut whole, mut notes) = (Outcome::default(), BTreeSet::new());
    for (_, outcome) in outcomes {
        whole.rows.extend(outcome.rows);
        notes.extend(outcome.notes);
        whole.refusal = whole.refusal.or(outcome.refusal);
    }
    experiment.sort(&mut whole.rows);
    Ok(Outcome { notes: notes.into_iter().collect(), ..whole })
}
