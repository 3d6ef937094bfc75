//! Learners. Each sees steps and nothing else, works in short slices, and yields a [`Model`].

pub(crate) mod auto;
mod blend;
mod cg;
mod counts;
mod em;
mod error;
pub mod figure;
pub(crate) mod hidden;
mod iterative;
pub(crate) mod last_steps;
mod late_steps;
mod markov;
mod mcts;
mod method;
mod myopic;
pub(crate) mod paced;
mod pieces;
mod recurrent;
mod spectral;
mod stream;

pub use error::LearnError;
pub use method::{Method, Needs, Problem, Start, Task};

/// The built-in learners. Each is a struct of its settings, whose default is the paper's where it has one.
pub mod methods {
    pub use super::auto::Auto;
    pub use super::blend::Blend;
    pub use super::cg::{Cg, CgPlus};
    pub use super::em::Em;
    pub use super::iterative::{Iterative, SuffixHistory};
    pub use super::markov::Markov;
    pub use super::mcts::{Mcts, MctsPlus, Objective, Selection};
    pub use super::myopic::Myopic;
    pub use super::recurrent::Recurrent;
    pub use super::spectral::{Cpsr, Tpsr};
    pub use super::stream::Stream;
}

use crate::domain::{Pair, Test};
use crate::model::Model;
use crate::steps::Step;
use alloc::{string::String, vec::Vec};
use figure::Diagram;

/// Puts a test into words. A learner gets it only to label a snapshot.
pub type TestNamer<'labels> = &'labels dyn Fn(&[Pair]) -> String;

/// A core test, and how many steps had been seen when it was chosen.
#[derive(Clone, Debug, PartialEq)]
pub struct Discovery {
    /// The test chosen.
    pub test: Test,
    /// The steps seen by then.
    pub step: usize,
}

/// What online and batch learners have in common.
pub trait Learner: Send {
    /// The model as it stands. A batch learner may have none until it has finished.
    fn model(&self) -> Option<Model>;

    /// The learner's insides, for the page to draw. Taking a snapshot changes no result.
    fn snapshot(&self, _name_of: TestNamer) -> Vec<Diagram> {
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

    /// The search of a learner that chooses its tests from a list, once it has begun.
    fn test_search(&self) -> Option<&dyn TestSearch> {
        None
    }
}

/// A search among candidate tests. A set of them is a list of their places in `candidates`, without repeats
/// and without 0, the empty test, which every model has anyway.
pub trait TestSearch {
    /// The tests to choose from.
    fn candidates(&self) -> &[Test];

    /// What the search makes small, as the label of an axis.
    fn objective_name(&self) -> &'static str;

    /// Its answer so far.
    fn chosen(&self) -> Vec<usize>;

    /// Up to `count` of the sets that it has tried, spread evenly from the best objective to the worst.
    fn tried(&self, count: usize) -> Vec<Vec<usize>>;

    /// What a set scores. Lower is better.
    fn objective(&self, chosen: &[usize]) -> f64;

    /// The model whose core tests are a set.
    fn model_of(&self, chosen: &[usize]) -> Model;
}

/// Learns in one pass, and has a current state at every step.
pub trait OnlineLearner: Learner {
    /// Takes in the next steps. How a stream is cut into slices changes no result.
    fn observe(&mut self, steps: &[Step]);

    /// Writes the probability of each observation at the next step, which must add up to 1. Asking changes no result.
    fn predict(&self, action: u16, starts_episode: bool, prediction: &mut [f64]);
}

/// Learns from all of its [`Training`] at once.
pub trait BatchLearner: Learner {
    /// Does one short piece of work, such as an iteration or a simulation.
    fn work(&mut self) -> Result<Progress, LearnError>;
}

/// How far a batch learner has got.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Progress {
    /// Roughly this share of the work is done.
    Working(f64),
    /// The model is ready.
    Finished,
}

/// The steps that a batch learner is given. All batch learners of a trial share them.
pub struct Training {
    /// In the order in which they were taken. At least one has an observation.
    pub steps: Vec<Step>,
    cache: counts::CountCache,
}

impl Training {
    /// Nothing is counted until a learner asks.
    pub fn new(steps: Vec<Step>) -> Self {
        Self { steps, cache: counts::CountCache::default() }
    }
}
