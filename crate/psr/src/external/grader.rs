//! A trial for a program that runs elsewhere: its steps go out, and predictions come back.

use super::prediction::{checked, note_on_zeros, rules_out};
use crate::{Error, Experiment, Job, Result, Row, Source, Trial};
use psr_core::learner::methods::Markov;
use psr_core::score::TestRun;
use psr_core::steps::Step;
use psr_formats::{log, predictions};
use serde::Serialize;

/// One trial of one world.
pub struct Grader(Trial);

/// The score of some predictions.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Graded {
    /// A row of the results table.
    pub row: Row,
    /// Sentences that explain an odd result.
    pub notes: Vec<String>,
}

impl Experiment {
    /// A trial on one of its worlds, with its settings before any sweep. Trials count from 1.
    pub fn grader(&self, world: &Source, trial: u32) -> Result<Grader> {
        world.domain().ok_or_else(|| Error::NotSimulated(world.name().into()))?;
        // No learner runs, so take one that accepts every world.
        let alone = Self::builder([world.clone()]).settings(*self.settings()).learner(Markov::default());
        Ok(Grader(alone.build()?.job(trial.saturating_sub(1) as usize).start()))
    }
}

impl Grader {
    fn job(&self) -> &Job {
        self.0.job()
    }

    fn test_run(&self) -> &TestRun {
        self.0.data().test_run(self.job().run.steps)
    }

    /// The world, with its rewards observed if the settings say so.
    pub fn source(&self) -> &Source {
        self.job().source()
    }

    /// The steps to learn from.
    pub fn training_steps(&self) -> impl Iterator<Item = Step> {
        self.source().simulate(self.job().settings(), self.job().trial()).expect("it is a world")
    }

    /// The steps to predict. The first 100 are not scored.
    pub fn test_steps(&self) -> &[Step] {
        self.test_run().steps()
    }

    /// The training steps as a log, in pieces.
    pub fn training_csv(&self) -> impl Iterator<Item = String> {
        log::write_simulated(self.source().labels(), self.training_steps())
    }

    /// The test steps as a log, in pieces.
    pub fn test_csv(&self) -> impl Iterator<Item = String> {
        log::write_simulated(self.source().labels(), self.test_steps().iter().copied())
    }

    /// Scores a table in the form of `psr predict`, under the name of a learner.
    pub fn grade_csv(&self, learner: &str, text: &str) -> Result<Graded> {
        let table = predictions::read(text, &self.source().labels().observations, self.test_steps().len())?;
        self.grade_table(learner, table)
    }

    /// The same, for a table that has been read.
    pub fn grade_table(&self, learner: &str, table: predictions::Predictions) -> Result<Graded> {
        self.grade(learner, table.rows).map_err(|why| match why {
            Error::BadPrediction { .. } if !table.unused.is_empty() => {
                Error::UnusedColumns { cause: why.into(), names: table.unused }
            }
            _ => why,
        })
    }

    /// Scores a prediction for each test step, made before its observation was seen. Each lists the observations in
    /// the order of the world's labels.
    pub fn grade(&self, learner: &str, predictions: Vec<Vec<f64>>) -> Result<Graded> {
        let (steps, observations) = (self.test_steps(), self.source().labels().observations.len());
        if predictions.len() != steps.len() {
            return Err(Error::PredictionCount { found: predictions.len(), wanted: steps.len() });
        }
        let check =
            |(step, row)| checked(row, observations).map_err(|cause| Error::BadPrediction { step, cause });
        let predictions = (1..).zip(predictions).map(check).collect::<Result<Vec<_>>>()?;
        let zeros =
            (0..steps.len()).filter(|&place| rules_out(place, &predictions[place], &steps[place])).count();
        let error = self.test_run().score_predictions(&mut predictions.into_iter());
        let is_poor = error.bits.is_some_and(|bits| bits > libm::log2(observations as f64) + 0.01);
        let advice = "This is worse than giving every observation the same probability. Check that the predictions \
                      are for this world, seed and trial, that each row is for the step of the same number, and that \
                      each column is for the right observation.";
        let row = Row {
            domain: self.source().name().into(),
            learner: learner.into(),
            trial: self.job().trial(),
            steps: self.job().run.steps,
            offline_mse: error.mse,
            abs_1: error.abs_1,
            bits: error.bits,
            ..Row::default()
        };
        Ok(Graded {
            row,
            notes: note_on_zeros(zeros).into_iter().chain(is_poor.then(|| advice.into())).collect(),
        })
    }
}
