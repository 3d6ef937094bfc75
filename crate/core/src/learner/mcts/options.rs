use crate::learner::counts::{self, HISTORIES, MAX_SIZE, MAX_TEST_LENGTH};
use crate::learner::{Needs, Problem};
use crate::settings::{Refusal, Setting, Values};

const TESTS: Setting = Setting::optional("tests", "Tests to find", [1, MAX_SIZE], "auto")
    .symbol("k")
    .help("The depth of the search. The empty test comes on top. With auto, the number that best predicts held-out training steps.");
const OBJECTIVE: Setting = Setting::choice("objective", "Objective", &["entropy", "predictive", "residual"])
    .help("What the search makes small. entropy: the paper's Eq. 5, how uncertain the next cluster of histories is. predictive: how uncertain the next observation is. residual: how much of the table the tests leave unexplained.");
const CHOICE: Setting = Setting::choice("choice", "Choose tests by", &["search", "greedy", "random"])
    .help("For comparison, greedy takes the test that explains most of the table, again and again, and random takes any.");
const SIMULATIONS: Setting = Setting::integer("simulations", "Simulations", [1, 50_000], 1000)
    .help("How many sets of tests the search tries.");
const LEGAL: Setting = Setting::optional("legal", "Legal tests per node", [1, 1000], "auto")
    .help("How many children a node of the tree may have. With auto, as in the paper: 10, or 20 where over 40 pairs of action and observation occur.");
const LENGTH: Setting = Setting::optional("length", "Longest test", [1, MAX_TEST_LENGTH], "auto")
    .help("The most steps in a candidate test. With auto, as in the paper: 2, or 1 where over 40 pairs of action and observation occur.");
const EXPLORATION: Setting = Setting::real("exploration", "Exploration", [0.0, 100.0], 0.001)
    .symbol("c")
    .help("How strongly the search is drawn to branches that it has seldom tried (Eq. 7).");
const EVALUATION: Setting = Setting::integer("evaluation", "Evaluation steps", [10, 5_000_000], 5000)
    .help("How many training steps the entropy and predictive objectives are measured on.")
    .advanced();
const CLUSTERING: Setting = Setting::real("clustering", "Clustering level", [0.0, 100.0], 3.0)
    .help(
        "Two histories stay in one cluster unless some test's estimates lie this many standard errors apart.",
    )
    .advanced();
const INFORMED: Setting = Setting::switch("informed", "Informed search", false)
    .help("Make the most useful tests legal, roll out greedily and return the best set seen. The paper draws at random, and returns the path of the best means.")
    .advanced();
const DENOISE: Setting = Setting::switch("denoise", "Denoise the table", false)
    .help("Estimate each test's prediction from all the tests together, and not from its own count alone as the paper does.")
    .advanced();

pub const PAPER: &[Setting] = &[
    TESTS,
    OBJECTIVE,
    CHOICE,
    SIMULATIONS,
    LEGAL,
    LENGTH,
    EXPLORATION,
    EVALUATION,
    CLUSTERING,
    INFORMED,
    DENOISE,
    HISTORIES,
];

pub const PLUS: &[Setting] = &[
    TESTS,
    OBJECTIVE.with_default(2.0),
    CHOICE,
    SIMULATIONS.with_default(200.0),
    LEGAL.with_default(5.0),
    LENGTH.with_default(5.0),
    EXPLORATION,
    EVALUATION,
    CLUSTERING,
    INFORMED.with_default(1.0),
    DENOISE.with_default(1.0),
    HISTORIES,
];

/// With more pairs than this, the paper's set-up for Hallway2 and PocMan applies instead of Cheese's.
const MANY_PAIRS: usize = 40;

#[derive(Clone, Copy, PartialEq)]
pub enum Objective {
    Entropy,
    Predictive,
    Residual,
}

impl Objective {
    pub fn name(self) -> &'static str {
        match self {
            Self::Entropy => "Model entropy (Eq. 5)",
            Self::Predictive => "Entropy of the next observation",
            Self::Residual => "Share of the table unexplained",
        }
    }
}

#[derive(Clone, Copy)]
pub struct Options {
    pub tests: Option<usize>,
    pub objective: Objective,
    pub simulations: usize,
    legal: Option<usize>,
    length: Option<usize>,
    pub exploration: f64,
    pub evaluation: usize,
    pub clustering: f64,
    pub informed: bool,
    pub denoise: bool,
    pub histories: Option<usize>,
}

impl Options {
    pub fn new(values: &Values) -> Self {
        // Greedy and random choice are the first simulation of an informed and of a blind search.
        let (simulations, informed) = match values.choice(&CHOICE) {
            "search" => (values.integer(&SIMULATIONS), values.switch(&INFORMED)),
            choice => (1, choice == "greedy"),
        };
        Self {
            tests: values.optional(&TESTS),
            objective: [Objective::Entropy, Objective::Predictive, Objective::Residual]
                [values.integer(&OBJECTIVE)],
            simulations,
            legal: values.optional(&LEGAL),
            length: values.optional(&LENGTH),
            exploration: values.real(&EXPLORATION),
            evaluation: values.integer(&EVALUATION),
            clustering: values.real(&CLUSTERING),
            informed,
            denoise: values.switch(&DENOISE),
            histories: values.optional(&HISTORIES),
        }
    }

    pub fn legal(&self, pairs_seen: usize) -> usize {
        self.legal.unwrap_or(if pairs_seen > MANY_PAIRS { 20 } else { 10 })
    }

    pub fn length(&self, pairs_seen: usize) -> usize {
        self.length.unwrap_or(if pairs_seen > MANY_PAIRS { 1 } else { 2 })
    }
}

pub fn check(problem: Problem, values: &Values) -> Result<Needs, Refusal> {
    counts::check(problem, values.optional(&TESTS).map(|tests| tests + 1))
}
