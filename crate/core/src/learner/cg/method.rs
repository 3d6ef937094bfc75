use super::{ConstrainedGradient, Options};
use crate::learner::{LearnError, Method, Needs, Problem, Start};
use crate::settings;
use crate::settings::Setting;
use alloc::boxed::Box;

settings! {
    /// `cg`: the constrained gradient of McCracken and Bowling 2005.
    pub struct Cg {
        /// The rows of the prediction matrix. More rows average out more noise, but forget early mistakes
        /// later.
        window: usize = 1000 => Setting::integer("Histories kept", [10, 20_000]).symbol("N"),
        /// A test is chosen if the core columns' condition number stays below this. Higher takes more tests,
        /// needless ones too.
        threshold: f64 = 10.0 => Setting::real("Condition threshold", [1.0, 100.0]),
        /// How far a new row moves towards what really happened next. Discovery needs it large at first.
        rate: f64 = 1.0 => Setting::real("Learning rate", [0.0, 1.0]).symbol("α"),
        /// The steps between halvings of the learning rate.
        halving: usize = 100_000 => Setting::integer("Halve the rate every", [1, 100_000_000]),
        /// Start from the true core tests and discover none, as in section 3.1 of the paper.
        given: bool = false => Setting::switch("Core tests given").symbol("Q"),
        /// Halving stops here, below any rate in the paper's runs. At 0 the regression wears the model away
        /// over millions of steps.
        least_rate: f64 = 0.001 => Setting::real("Lowest learning rate", [0.0, 1.0]).advanced(),
        /// The steps between searches for new core tests.
        interval: usize = 1000 => Setting::integer("Look for tests every", [10, 100_000_000]).advanced(),
        /// Discovery stops at this many, the empty test included. The paper has no cap, and its settings stay
        /// well below this one.
        max_tests: usize = 32 => Setting::integer("Most core tests", [1, 100]).advanced(),
        /// No test is given less than this share of its parent's probability, so that nothing divides by zero.
        floor: f64 = 1e-4 => Setting::real("Probability floor", [1e-6, 0.1]).advanced(),
    }

    /// `cg-plus`: the constrained gradient, with our improvements.
    pub struct CgPlus {
        /// Take the state from each row before it looks ahead. The paper takes it after, and so counts every
        /// outcome several times.
        no_peeking: bool = true => Setting::switch("No peeking"),
        /// Apply the learning rate to all that changes a row, and at rates under 1/512 to the regression's
        /// ridge too. In the paper the constraints keep their full force while the data fades.
        damp: bool = true => Setting::switch("Damp every correction"),
        /// Let the condition threshold grow towards twice its value, so that subtler tests are chosen later.
        raise: bool = false => Setting::switch("Raise the threshold"),
        /// Remove a core test that has turned out to follow from the others. The model gets smaller, but no
        /// more accurate.
        drop: bool = false => Setting::switch("Drop dependent tests"),
        /// Find the nearest valid row in one constrained optimisation, in place of normalising and then
        /// following the gradient.
        optimise: bool = false => Setting::switch("One optimisation"),
    } extends Cg { threshold: 15.0 }
}

impl Method for Cg {
    const NAME: &str = "cg";
    const TITLE: &str = "Constrained gradient";
    const ABOUT: &str =
        "Finds its own core tests and learns as the steps come in, in one pass (McCracken and Bowling 2005).";
    const TAKES_MISSING: bool = true;
    const START: Start<Self> =
        Start::Online(|&settings, task| Box::new(ConstrainedGradient::new(settings.into(), task)));

    fn check(&self, problem: Problem) -> Result<Needs, LearnError> {
        Options::from(*self).check(problem)
    }
}

impl Method for CgPlus {
    const NAME: &str = "cg-plus";
    const TITLE: &str = "Constrained gradient, improved";
    const ABOUT: &str = "The constrained gradient without the bias behind its plateaus, and with the future work that its paper proposes.";
    const TAKES_MISSING: bool = true;
    const START: Start<Self> =
        Start::Online(|&settings, task| Box::new(ConstrainedGradient::new(settings.into(), task)));

    fn check(&self, problem: Problem) -> Result<Needs, LearnError> {
        Options::from(*self).check(problem)
    }
}
