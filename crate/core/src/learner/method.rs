use super::{BatchLearner, OnlineLearner, Training};
use crate::domain::{Alphabet, Test};
use crate::numeric::Rng;
use crate::settings::{Refusal, Setting, Values};
use alloc::{boxed::Box, rc::Rc, vec::Vec};

/// The declaration of a learner.
pub struct Method {
    /// What links and flags call it.
    pub name: &'static str,
    pub title: &'static str,
    /// A sentence or two for a newcomer, with the paper.
    pub about: &'static str,
    /// Offered first in the page, and not under "More".
    pub featured: bool,
    pub settings: &'static [Setting],
    /// Says what the learner must be given, or refuses a problem that is too large for it. The
    /// refusal completes the sentence "LEARNER cannot run on DOMAIN: ".
    pub check: fn(Problem, &Values) -> Result<Needs, Refusal>,
    pub start: Start,
}

#[derive(Clone, Copy)]
pub enum Start {
    Online(fn(Task, &Values) -> Box<dyn OnlineLearner>),
    Batch(fn(Task, &Values, Rc<Training>) -> Box<dyn BatchLearner>),
}

/// The size of what a learner is about to be asked.
#[derive(Clone, Copy, Debug)]
pub struct Problem<'tests> {
    pub alphabet: Alphabet,
    pub steps: usize,
    /// A learner that asks for the true core tests is checked a second time, with them.
    pub core_tests: Option<&'tests [Test]>,
}

/// What a learner's paper prescribes besides a stream of steps.
#[derive(Clone, Copy, Debug, Default)]
pub struct Needs {
    pub core_tests: bool,
}

/// All that a learner is told.
#[derive(Clone, Debug)]
pub struct Task {
    pub alphabet: Alphabet,
    /// For the learner's own random choices.
    pub rng: Rng,
    /// The true core tests, the empty one first, and only for a learner whose [`Needs`] ask for them.
    pub core_tests: Option<Vec<Test>>,
}
