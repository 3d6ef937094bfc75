//! Learners that are written in another language, scored on the same data and by the same scorer as the built-in ones.
//!
//! Such a learner has five methods: a constructor, `fit`, `reset`, `predict` and `observe`. A binding implements
//! [`Program`] and [`Instance`], which only pass the calls on. Their order, and the checks of what they give, are
//! here. A program that cannot be called has its predictions scored by a [`Grader`].

mod code;
mod fitted;
mod grader;
mod prediction;

pub use code::{Code, Interpreter, Script};
pub(crate) use fitted::FittedProgram;
pub use grader::{Graded, Grader};
pub use prediction::BadPrediction;

use crate::learner_config::AnyMethod;
use psr_core::domain::{Alphabet, Pair};
use psr_core::learner::{LearnError, Needs, Problem};
use psr_core::settings::{Setting, Settings, Value};
use psr_core::steps::Step;
use std::sync::Arc;

/// A learner's class. [`LearnerConfig::external`](crate::LearnerConfig::external) puts it in an experiment.
pub trait Program: Send + Sync {
    /// Makes a new instance, and calls its `fit` with the [episodes](psr_core::steps::episodes) of the steps.
    /// Each checkpoint of each trial does this once.
    fn fit(&self, setup: Setup, steps: &[Step]) -> Result<Box<dyn Instance>, Fault>;
}

/// A fitted learner, which keeps its own state.
pub trait Instance: Send {
    /// Makes the calls in their order, and gives what each `predict` returned, unchecked.
    fn call(&mut self, calls: &[Call]) -> Result<Vec<Vec<f64>>, Fault>;
}

/// All that a learner is told besides its steps.
#[derive(Clone, Copy, Debug)]
pub struct Setup {
    /// The arguments of its constructor.
    pub alphabet: Alphabet,
    /// For its random choices. It depends on the experiment's seed and the trial.
    pub seed: u32,
}

/// A call of one of an instance's methods.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Call {
    /// An episode starts.
    Reset,
    /// Asks for the probability of each observation after the action.
    Predict(u16),
    /// The observation may be [missing](Pair::is_missing).
    Observe(Pair),
}

/// Why a learner's own code failed.
#[derive(Clone, Debug, PartialEq, serde::Deserialize, thiserror::Error)]
#[error("{}{message}", line.map_or(String::new(), |line| format!("Line {line}: ")))]
pub struct Fault {
    /// For its author.
    pub message: String,
    /// Of its source, counted from 1.
    pub line: Option<usize>,
}

impl From<String> for Fault {
    fn from(message: String) -> Self {
        Self { message, line: None }
    }
}

/// A [`Program`] as a learner without settings.
#[derive(Clone)]
pub(crate) struct ExternalMethod(pub Arc<dyn Program>);

impl Settings for ExternalMethod {
    fn entries(&self) -> Vec<(Setting, String)> {
        Vec::new()
    }

    fn field(&mut self, _key: &str) -> Option<&mut dyn Value> {
        None
    }
}

impl AnyMethod for ExternalMethod {
    fn needs(&self, _problem: Problem) -> Result<Needs, LearnError> {
        Ok(Needs::default())
    }

    fn program(&self) -> Option<&dyn Program> {
        Some(&*self.0)
    }
}
