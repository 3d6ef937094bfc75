//! Learners. Each sees steps and nothing else, works in short slices, and yields a [`Model`].

mod cg;
mod markov;
mod method;
pub mod panel;

pub use method::{Method, Needs, Problem, Start, Task};

use crate::domain::{Pair, Test};
use crate::model::Model;
use crate::settings::Refusal;
use crate::stream::Step;
use alloc::{string::String, vec::Vec};
use panel::Panel;

/// Every learner, in the order in which they are offered.
#[rustfmt::skip]
pub static METHODS: &[&Method] = &[
    &cg::METHOD,
    &cg::PLUS_METHOD,
    &markov::METHOD,
];

pub fn method(name: &str) -> Option<&'static Method> {
    METHODS.iter().copied().find(|method| method.name == name)
}

/// Puts a test into words. A learner gets it only to label a snapshot.
pub type Words<'labels> = &'labels dyn Fn(&[Pair]) -> String;

/// A core test, and how many steps had been seen when it was chosen.
#[derive(Clone, Debug, PartialEq)]
pub struct Discovery {
    pub test: Test,
    pub step: usize,
}

pub trait Learner {
    /// The model as it stands. A batch learner may have none until it has finished.
    fn model(&self) -> Option<Model>;

    /// The learner's insides, for the page to draw. Taking a snapshot changes no result.
    fn snapshot(&self, _words: Words) -> Vec<Panel> {
        Vec::new()
    }

    /// The core tests of a learner that chooses them as the steps come in.
    fn discoveries(&self) -> &[Discovery] {
        &[]
    }

    /// Sentences that explain an odd result, such as why no test was chosen.
    fn notes(&self) -> Vec<String> {
        Vec::new()
    }
}

/// Learns in one pass, and has a current state at every step.
pub trait OnlineLearner: Learner {
    /// Takes in the next steps. How a stream is cut into slices changes no result.
    fn observe(&mut self, steps: &[Step]);

    /// Writes the probability of each observation at the next step. Asking changes no result.
    fn predict(&self, action: u16, starts_episode: bool, prediction: &mut [f64]);
}

/// Learns from all of its [`Training`] at once.
pub trait BatchLearner: Learner {
    /// Does one short piece of work, such as an iteration or a simulation.
    fn work(&mut self) -> Result<Progress, Refusal>;
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Progress {
    /// Roughly this share of the work is done.
    Working(f64),
    Finished,
}

/// The steps that a batch learner is given. All batch learners of a trial share them.
pub struct Training {
    pub steps: Vec<Step>,
}

impl Training {
    pub fn new(steps: Vec<Step>) -> Self {
        Self { steps }
    }
}
