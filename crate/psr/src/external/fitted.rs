//! The calls that a fitted instance is given.

use super::prediction::{checked, note_on_zeros, rules_out};
use super::{Call, Fault, Instance, Program, Setup};
use psr_core::domain::{Alphabet, Pair};
use psr_core::learner::Task;
use psr_core::model::{Model, Predictor};
use psr_core::score::{Predictions, WARM_UP};
use psr_core::steps::Step;
use std::sync::{Arc, Mutex, PoisonError};

/// Steps cross to the other language in batches of at most so many, whose predictions hold at most so many numbers.
const BATCH_STEPS: usize = 1000;
const BATCH_NUMBERS: usize = 1 << 17;

#[derive(Clone)]
pub(crate) struct FittedProgram {
    alphabet: Alphabet,
    instance: Arc<Mutex<Box<dyn Instance>>>,
}

impl FittedProgram {
    pub fn new(program: &dyn Program, mut task: Task, steps: &[Step]) -> Result<Self, Fault> {
        let setup = Setup { alphabet: task.alphabet, seed: (task.rng.word() >> 32) as u32 };
        Ok(Self { alphabet: task.alphabet, instance: Arc::new(Mutex::new(program.fit(setup, steps)?)) })
    }

    fn call(&self, calls: &[Call]) -> Result<Vec<Vec<f64>>, Fault> {
        self.instance.lock().unwrap_or_else(PoisonError::into_inner).call(calls)
    }

    /// `first` is how many test steps came before these.
    fn predictions(&self, steps: &[Step], first: usize) -> Result<Vec<Vec<f64>>, Fault> {
        let mut calls = Vec::new();
        for (place, step) in (first..).zip(steps) {
            calls.extend((place == 0 || step.starts_episode).then_some(Call::Reset));
            calls.extend([Call::Predict(step.pair.action), Call::Observe(step.pair)]);
        }
        let mut answers = self.call(&calls)?.into_iter();
        let check = |(number, step): (usize, &Step)| {
            checked(answers.next().unwrap_or_default(), self.alphabet.observations).map_err(|why| {
                format!("At test step {number}, the result of predict({}) {why}", step.pair.action).into()
            })
        };
        (first + 1..).zip(steps).map(check).collect()
    }

    /// Hands `score` the prediction before each of the steps. Also gives any remark on them.
    pub fn score<Score>(
        &self,
        steps: &[Step],
        score: impl FnOnce(Predictions) -> Score,
    ) -> Result<(Score, Option<String>), Fault> {
        let (length, mut fault, mut zeros) =
            ((BATCH_NUMBERS / self.alphabet.observations).clamp(1, BATCH_STEPS), None, 0);
        let batches = steps.chunks(length).enumerate().map_while(|(index, batch)| {
            self.predictions(batch, index * length).map_err(|why| fault = Some(why)).ok()
        });
        let score =
            score(&mut batches.flatten().zip(steps).enumerate().map(|(place, (prediction, step))| {
                zeros += usize::from(place >= WARM_UP && rules_out(&prediction, step));
                prediction
            }));
        fault.map_or(Ok((score, note_on_zeros(zeros))), Err)
    }

    /// For the walk and for questions, and not for scores.
    pub fn model(&self) -> Model {
        Model::custom(self.alphabet, self.clone())
    }
}

/// An instance's state cannot be copied. So the state here is the latest steps, which it is given again for each
/// prediction.
impl Predictor for FittedProgram {
    fn start(&self) -> Vec<f64> {
        Vec::new()
    }

    fn predict(&self, state: &[f64], action: u16, prediction: &mut [f64]) {
        let step = |pair: &[f64]| Call::Observe(Pair { action: pair[0] as u16, observation: pair[1] as u16 });
        let calls: Vec<Call> = [Call::Reset]
            .into_iter()
            .chain(state.chunks(2).map(step))
            .chain([Call::Predict(action)])
            .collect();
        let answer =
            self.call(&calls).ok().and_then(|mut answers| checked(answers.pop()?, prediction.len()).ok());
        // A question may hold steps that cannot happen, after which a learner owes no answer.
        match answer {
            Some(answer) => prediction.copy_from_slice(&answer),
            None => prediction.fill(1.0),
        }
    }

    fn update(&self, state: &mut Vec<f64>, pair: Pair) {
        state.extend([pair.action, pair.observation].map(f64::from));
        if state.len() > 2 * 2 * WARM_UP {
            state.drain(..2);
        }
    }

    fn update_missing(&self, state: &mut Vec<f64>, action: u16, _prediction: &[f64]) {
        self.update(state, Pair { action, observation: Pair::MISSING });
    }
}
