use super::columns::Columns;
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

pub const PAPER: &[Setting] = &[WINDOW, THRESHOLD, RATE, HALVING, CORE_GIVEN, INTERVAL, MAX_TESTS, FLOOR];

const MAX_MATRIX_MEGABYTES: u64 = 200;

#[derive(Clone, Copy)]
pub struct Options {
    pub window: usize,
    pub threshold: f64,
    pub rate: f32,
    pub halving: usize,
    pub core_given: bool,
    pub discovery_interval: usize,
    pub max_tests: usize,
    pub floor: f32,
}

impl Options {
    pub fn new(values: &Values) -> Self {
        Self {
            window: values.integer(&WINDOW),
            threshold: values.real(&THRESHOLD),
            rate: values.real(&RATE) as f32,
            halving: values.integer(&HALVING),
            core_given: values.switch(&CORE_GIVEN),
            discovery_interval: values.integer(&INTERVAL),
            max_tests: values.integer(&MAX_TESTS),
            floor: values.real(&FLOOR) as f32,
        }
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
             With {} histories kept, its limit of {MAX_MATRIX_MEGABYTES} MB holds {}.",
            grouped(needed),
            grouped(options.window as u64),
            grouped(room),
        ));
    }
    Ok(Needs { core_tests: options.core_given, ..Needs::default() })
}
