use super::MctsLearner;
use crate::learner::counts::{self, MAX_SIZE, MAX_TEST_LENGTH};
use crate::learner::{LearnError, Method, Needs, Problem, Start};
use crate::settings::Setting;
use crate::{choice, settings};

/// With more pairs than this, the paper's set-up for Hallway2 and PocMan applies instead of Cheese's.
const MANY_PAIRS: usize = 40;

settings! {
    /// `mcts`: the tree search for core tests of Liu et al. 2016.
    pub struct Mcts {
        /// The depth of the search. The empty test comes on top. With auto, the number that best predicts
        /// held-out training steps.
        tests: Option<usize> = None => Setting::optional("Tests to find", [1, MAX_SIZE], "auto").symbol("k"),
        /// What the search makes small. entropy: the paper's Eq. 5, how uncertain the next cluster of histories
        /// is. predictive: how uncertain the next observation is. residual: how much of the table the tests
        /// leave unexplained.
        objective: Objective = Objective::Entropy => Setting::choice::<Objective>("Objective"),
        /// For comparison, greedy takes the test that explains most of the table, again and again, and random
        /// takes any.
        choice: Selection = Selection::Search => Setting::choice::<Selection>("Choose tests by"),
        /// How many sets of tests the search tries.
        simulations: usize = 1000 => Setting::integer("Simulations", [1, 50_000]),
        /// How many children a node of the tree may have. With auto, as in the paper: 10, or 20 where over 40
        /// pairs of action and observation occur.
        legal: Option<usize> = None => Setting::optional("Legal tests per node", [1, 1000], "auto"),
        /// The most steps in a candidate test. With auto, as in the paper: 2, or 1 where over 40 pairs of
        /// action and observation occur.
        length: Option<usize> = None => Setting::optional("Longest test", [1, MAX_TEST_LENGTH], "auto"),
        /// How strongly the search is drawn to branches that it has seldom tried (Eq. 7).
        exploration: f64 = 0.001 => Setting::real("Exploration", [0.0, 100.0]).symbol("c"),
        /// How many training steps the entropy and predictive objectives are measured on.
        evaluation: usize = 5000 => Setting::integer("Evaluation steps", [10, 5_000_000]).advanced(),
        /// Two histories stay in one cluster unless some test's estimates lie this many standard errors apart.
        clustering: f64 = 3.0 => Setting::real("Clustering level", [0.0, 100.0]).advanced(),
        /// Make the most useful tests legal, roll out greedily and return the best set seen. The paper draws at
        /// random, and returns the path of the best means.
        informed: bool = false => Setting::switch("Informed search").advanced(),
        /// Estimate each test's prediction from all the tests together, and not from its own count alone as the
        /// paper does.
        denoise: bool = false => Setting::switch("Denoise the table").advanced(),
        #[doc = counts::to_end_help!()]
        to_end: bool = false => counts::TO_END,
        #[doc = counts::histories_help!()]
        histories: Option<usize> = None => counts::HISTORIES,
    }

    /// `mcts-plus`: the tree search, with our improvements.
    pub struct MctsPlus {} extends Mcts {
        objective: Objective::Residual,
        simulations: 200,
        legal: Some(5),
        length: Some(5),
        informed: true,
        denoise: true,
        to_end: true,
    }
}

impl Method for Mcts {
    const NAME: &str = "mcts";
    const TITLE: &str = "Tree search";
    const ABOUT: &str = "Searches a tree of sets of tests for the one under which the world looks most deterministic (Liu, Zhu, Zeng and Dai 2016).";
    const TAKES_MISSING: bool = true;
    const START: Start<Self> =
        Start::Batch(|&settings, task, training| MctsLearner::start(settings, task, training));

    fn check(&self, problem: Problem) -> Result<Needs, LearnError> {
        counts::check(problem, self.tests.map(|tests| tests + 1))
    }
}

impl Method for MctsPlus {
    const NAME: &str = "mcts-plus";
    const TITLE: &str = "Tree search, improved";
    const ABOUT: &str = "The same search, started from the greedy answer, for the tests that explain most about all the others.";
    const TAKES_MISSING: bool = true;
    const START: Start<Self> =
        Start::Batch(|&settings, task, training| MctsLearner::start(settings.into(), task, training));

    fn check(&self, problem: Problem) -> Result<Needs, LearnError> {
        counts::check(problem, self.tests.map(|tests| tests + 1))
    }
}

choice! {
    /// What the tree search makes small.
    pub enum Objective {
        /// The paper's Eq. 5: how uncertain the next cluster of histories is.
        Entropy = "entropy",
        /// How uncertain the next observation is.
        Predictive = "predictive",
        /// How much of the table the tests leave unexplained.
        Residual = "residual",
    }
}

choice! {
    /// How the tests are chosen.
    pub enum Selection {
        /// By the tree search.
        Search = "search",
        /// By taking the test that explains most of the table, again and again.
        Greedy = "greedy",
        /// At random.
        Random = "random",
    }
}

impl Objective {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Entropy => "Model entropy (Eq. 5)",
            Self::Predictive => "Entropy of the next observation",
            Self::Residual => "Share of the table unexplained",
        }
    }
}

impl Mcts {
    /// Greedy and random choice are the first simulation of an informed and of a blind search.
    pub(super) fn as_search(self) -> Self {
        match self.choice {
            Selection::Search => self,
            choice => Self { simulations: 1, informed: choice == Selection::Greedy, ..self },
        }
    }

    pub(super) fn legal(&self, pairs_seen: usize) -> usize {
        self.legal.unwrap_or(if pairs_seen > MANY_PAIRS { 20 } else { 10 })
    }

    pub(super) fn length(&self, pairs_seen: usize) -> usize {
        self.length.unwrap_or(if pairs_seen > MANY_PAIRS { 1 } else { 2 })
    }
}
