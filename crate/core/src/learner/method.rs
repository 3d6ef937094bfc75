use super::{BatchLearner, LearnError, OnlineLearner, Training};
use crate::domain::{Alphabet, Test};
use crate::model::Model;
use crate::numeric::Rng;
use crate::settings::Settings;
use crate::steps::Step;
use alloc::{boxed::Box, sync::Arc, vec::Vec};

/// A way to learn. The type that implements it holds the settings, and is declared by
/// [`settings!`](crate::settings!). Its functions are called only with values that lie within their ranges.
pub trait Method: Settings + Clone + Default + Send + Sync + 'static {
    /// What links and flags call it.
    const NAME: &str;
    /// What charts call it.
    const TITLE: &str = Self::NAME;
    /// A sentence or two for a newcomer, with the paper.
    const ABOUT: &str = "";
    /// How it takes its steps.
    const START: Start<Self>;
    /// Whether it is given steps whose observation is [missing](crate::domain::Pair::MISSING). Otherwise the library
    /// leaves them out, and marks the next step as the start of an episode, so that nothing is joined across them.
    const TAKES_MISSING: bool = false;

    /// Says what the learner must be given, or refuses a problem that is too large for it.
    fn check(&self, _problem: Problem) -> Result<Needs, LearnError> {
        Ok(Needs::default())
    }
}

/// How a method begins to learn, given its settings.
pub enum Start<Settings> {
    /// It is given the steps as they come.
    Online(fn(&Settings, Task) -> Box<dyn OnlineLearner>),
    /// It is given all the steps at once, and works in short slices.
    Batch(fn(&Settings, Task, Arc<Training>) -> Box<dyn BatchLearner>),
    /// It makes its model in one call, which cannot be paused.
    Direct(fn(&Settings, Task, &[Step]) -> Result<Model, LearnError>),
}

/// The size of what a learner is about to be asked.
#[derive(Clone, Copy, Debug)]
pub struct Problem<'tests> {
    /// How many actions and observations there are.
    pub alphabet: Alphabet,
    /// How many steps it will be given.
    pub steps: usize,
    /// A learner that asks for the true core tests is checked a second time, with them.
    pub core_tests: Option<&'tests [Test]>,
}

impl Problem<'_> {
    /// The number of pairs of an action and an observation, unless that is above the limit.
    pub fn pairs_within(&self, limit: u64) -> Result<u64, LearnError> {
        let pairs = self.alphabet.actions as u64 * self.alphabet.observations as u64;
        if pairs <= limit { Ok(pairs) } else { Err(LearnError::TooManyPairs { pairs, limit }) }
    }
}

/// What a learner's paper prescribes besides a stream of steps.
#[derive(Clone, Copy, Debug, Default)]
pub struct Needs {
    /// The world's true core tests.
    pub core_tests: bool,
}

/// All that a learner is told.
#[derive(Clone, Debug)]
pub struct Task {
    /// How many actions and observations there are.
    pub alphabet: Alphabet,
    /// For the learner's own random choices.
    pub rng: Rng,
    /// The true core tests, the empty one first, and only for a learner whose [`Needs`] ask for them.
    pub core_tests: Option<Vec<Test>>,
}
