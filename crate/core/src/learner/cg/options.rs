use super::columns::Columns;
use super::row::TINY;
use crate::domain::Pair;
use crate::learner::{Needs, Problem};
use crate::refusal;
use crate::settings::{Refusal, Setting, Values, grouped};
use alloc::vec;

const WINDOW: Setting = Setting::integer("window", "Histories kept", [10, 20_000], 1000).symbol("N").help(
    "The rows of the prediction matrix. More rows average out more noise, but forget early mistakes later.",
);
const THRESHOLD: Setting = Setting::real("threshold", "Condition threshold", [1.0, 100.0], 10.0)
    .help("A test is chosen if the core columns' condition number stays below this. Higher takes more tests, needless ones too.");
const RATE: Setting = Setting::real("rate", "Learning rate", [0.0, 1.0], 1.0)
    .symbol("α")
    .help("How far a new row moves towards what really happened next. Discovery needs it large at first.");
const HALVING: Setting = Setting::integer("halving", "Halve the rate every", [1, 100_000_000], 100_000)
    .help("The steps between halvings of the learning rate.");
const LEAST_RATE: Setting = Setting::real("least_rate", "Lowest learning rate", [0.0, 1.0], 0.001)
    .help("Halving stops here, below any rate in the paper's runs. At 0 the regression wears the model away over millions of steps.")
    .advanced();
const CORE_GIVEN: Setting = Setting::switch("given", "Core tests given", false)
    .symbol("Q")
    .help("Start from the true core tests and discover none, as in section 3.1 of the paper.");
const INTERVAL: Setting = Setting::integer("interval", "Look for tests every", [10, 100_000_000], 1000)
    .help("The steps between searches for new core tests.")
    .advanced();
const MAX_TESTS: Setting = Setting::integer("max_tests", "Most core tests", [1, 100], 32)
    .help("Discovery stops at this many, the empty test included. The paper has no cap, and its settings stay well below this one.")
    .advanced();
const FLOOR: Setting = Setting::real("floor", "Probability floor", [1e-6, 0.1], 1e-4)
    .help(
        "No test is given less than this share of its parent's probability, so that nothing divides by zero.",
    )
    .advanced();

pub const PAPER: &[Setting] =
    &[WINDOW, THRESHOLD, RATE, HALVING, CORE_GIVEN, LEAST_RATE, INTERVAL, MAX_TESTS, FLOOR];

const NO_PEEKING: Setting = Setting::switch("no_peeking", "No peeking", false)
    .help("Take the state from each row before it looks ahead. The paper takes it after, and so counts every outcome several times.");
const DAMP: Setting = Setting::switch("damp", "Damp every correction", false)
    .help("Apply the learning rate to all that changes a row, and at rates under 1/512 to the regression's ridge too. In the paper the constraints keep their full force while the data fades.");
const RAISE: Setting = Setting::switch("raise", "Raise the threshold", false).help(
    "Let the condition threshold grow towards twice its value, so that subtler tests are chosen later.",
);
const DROP: Setting = Setting::switch("drop", "Drop dependent tests", false)
    .help("Remove a core test that has turned out to follow from the others. The model gets smaller, but no more accurate.");
const OPTIMISE: Setting = Setting::switch("optimise", "One optimisation", false)
    .help("Find the nearest valid row in one constrained optimisation, in place of normalising and then following the gradient.");

pub const PLUS: &[Setting] = &[
    WINDOW,
    THRESHOLD.with_default(15.0),
    RATE,
    HALVING,
    CORE_GIVEN,
    NO_PEEKING.with_default(1.0),
    DAMP.with_default(1.0),
    RAISE,
    DROP,
    OPTIMISE,
    LEAST_RATE,
    INTERVAL,
    MAX_TESTS,
    FLOOR,
];

/// The last rate in the paper's runs. Below it the ridge is damped too.
const LOW_RATE: f32 = 1.0 / 512.0;
const MAX_MATRIX_MEGABYTES: u64 = 200;
/// A rising threshold has risen by half after this many steps.
const RAISING_STEPS: f64 = 10_000.0;

#[derive(Clone, Copy)]
pub struct Options {
    pub window: usize,
    threshold: f64,
    pub rate: f32,
    pub halving: usize,
    least_rate: f32,
    pub core_given: bool,
    pub discovery_interval: usize,
    pub max_tests: usize,
    pub floor: f32,
    pub no_peeking: bool,
    pub damp: bool,
    raise_threshold: bool,
    pub drop_dependent: bool,
    pub one_optimisation: bool,
}

impl Options {
    pub fn new(values: &Values) -> Self {
        Self {
            window: values.integer(&WINDOW),
            threshold: values.real(&THRESHOLD),
            rate: values.real(&RATE) as f32,
            halving: values.integer(&HALVING),
            least_rate: values.real(&LEAST_RATE) as f32,
            core_given: values.switch(&CORE_GIVEN),
            discovery_interval: values.integer(&INTERVAL),
            max_tests: values.integer(&MAX_TESTS),
            floor: values.real(&FLOOR) as f32,
            no_peeking: values.switch(&NO_PEEKING),
            damp: values.switch(&DAMP),
            raise_threshold: values.switch(&RAISE),
            drop_dependent: values.switch(&DROP),
            one_optimisation: values.switch(&OPTIMISE),
        }
    }

    pub fn halved(&self, rate: f32) -> f32 {
        // A rate that is too small to matter would still slow the arithmetic down.
        let half = if rate > TINY { rate / 2.0 } else { 0.0 };
        half.max(self.least_rate).min(rate)
    }

    /// A row that is damped afterwards follows the gradient all the way first.
    pub fn gradient_rate(&self, rate: f32) -> f32 {
        if self.damp { 1.0 } else { rate }
    }

    /// The ridge shrinks every new row a little, and the row is then learned from. That helps to forget the
    /// noise of the high rates, but wears the model away once the rate is too low to restore it.
    pub fn ridge_relief(&self, rate: f32) -> f64 {
        if self.damp && rate < LOW_RATE { 1.0 - f64::from(rate) } else { 0.0 }
    }

    pub fn threshold_after(&self, steps: usize) -> f64 {
        let rise = if self.raise_threshold { steps as f64 / (steps as f64 + RAISING_STEPS) } else { 0.0 };
        self.threshold * (1.0 + rise)
    }

    /// The most columns that fit in memory: each has an entry for every history and every core test.
    pub fn max_columns(&self, core_tests: usize) -> u64 {
        MAX_MATRIX_MEGABYTES * 1_000_000 / (size_of::<f32>() * (self.window + core_tests)) as u64
    }
}

pub fn check(problem: Problem, values: &Values) -> Result<Needs, Refusal> {
    let options = Options::new(values);
    let one_test = [vec![], vec![Pair::default()]];
    let core = problem.core_tests.unwrap_or(&one_test);
    let (needed, room) = (Columns::count_for(problem.alphabet, core), options.max_columns(core.len()));
    if needed > room {
        return Err(refusal!(
            "it keeps a column for every observation that could extend a test, which makes {} columns here. \
             With {} histories kept, its limit of {MAX_MATRIX_MEGABYTES} MB holds {} columns. Choose a \
             learner that keeps no such table, such as auto.",
            grouped(needed),
            grouped(options.window as u64),
            grouped(room),
        ));
    }
    Ok(Needs { core_tests: options.core_given })
}
