//! Discovery by growing a table until its rank stops rising.
//!
//! Rule: estimate the rank r of p(T|H); keep r independent columns Q and rows K; extend them by one step to make
//! the next T and H. Then m(x) = p(Q|H)⁺ p(x|H). Sources: James and Singh 2004, whose histories begin at a reset;
//! Wolfe, James and Singh 2005, where every step of one stream counts as a beginning. Data without resets leaves
//! only the second way.

mod round;

use super::counts::{
    self, Histories, Substring, guarded, late_steps_note, rank_note, simplification_note, spectrum_diagram,
};
use super::figure::{Cutoff, Diagram};
use super::paced::Paced;
use super::{BatchLearner, LearnError, Learner, Method, Needs, Problem, Start, Task, TestNamer, Training};
use crate::domain::Test;
use crate::model::Model;
use crate::settings;
use crate::settings::Setting;
use alloc::{boxed::Box, string::String, sync::Arc, vec, vec::Vec};
use round::{DiscoveryRound, HistorySource};

const MAX_RANK: u32 = 150;

settings! {
    /// `suffix-history`: the method of Wolfe, James and Singh 2005.
    pub struct SuffixHistory {
        /// How many core tests to keep, the empty one included. With auto, one for each singular value above
        /// the noise.
        rank: Option<usize> = None => Setting::optional("Rank", [1, MAX_RANK], "auto").symbol("k"),
        /// A singular value counts as real above the expected noise divided by √δ, after Chebyshev. Higher
        /// finds more tests, false ones too.
        doubt: f64 = 0.5 => Setting::real("Doubt allowed", [0.0001, 100.0]).symbol("δ"),
    }

    /// `iterative`: the method of James and Singh 2004, for data with resets.
    pub struct Iterative {} extends SuffixHistory {}
}

/// The policy's memory is looked for among this many histories, and allowed for up to this many steps.
const POLICY_HISTORIES: usize = 200;
const MAX_POLICY_MEMORY: usize = 3;
/// Where late steps are kept, the rows are given from among so many of the commonest histories.
const GIVEN_HISTORIES: usize = 600;

impl Method for SuffixHistory {
    const NAME: &str = "suffix-history";
    const TITLE: &str = "Suffix-history";
    const ABOUT: &str = "Counts what follows each run of steps in one stream, and adds core tests until the table's rank stops rising (Wolfe, James and Singh 2005).";
    const TAKES_MISSING: bool = true;
    const START: Start<Self> =
        Start::Batch(|&settings, task, training| IterativeLearner::start(settings, task, training, false));

    fn check(&self, problem: Problem) -> Result<Needs, LearnError> {
        counts::check(problem, self.rank)
    }
}

impl Method for Iterative {
    const NAME: &str = "iterative";
    const TITLE: &str = "Iterative discovery";
    const ABOUT: &str = "Counts from the start of each episode, and adds core tests until the table's rank stops rising (James and Singh 2004). Without episodes it is the same as suffix-history.";
    const TAKES_MISSING: bool = true;
    const START: Start<Self> = Start::Batch(|&settings, task, training| {
        IterativeLearner::start(settings.into(), task, training, true)
    });

    fn check(&self, problem: Problem) -> Result<Needs, LearnError> {
        counts::check(problem, self.rank)
    }
}

struct IterativeLearner {
    task: Task,
    training: Arc<Training>,
    source: HistorySource,
    wants_resets: bool,
    given_rank: Option<usize>,
    doubt: f64,
    core_tests: Vec<Test>,
    /// Those of every round so far.
    core_histories: Vec<Test>,
    latest: Option<DiscoveryRound>,
    rounds: usize,
    finished: bool,
}

impl IterativeLearner {
    fn start(
        settings: SuffixHistory,
        task: Task,
        training: Arc<Training>,
        wants_resets: bool,
    ) -> Box<dyn BatchLearner> {
        let counts = training.counts(task.alphabet);
        let from_start = wants_resets && counts.has_episodes();
        let (mut core_histories, mut shortest_history) = (vec![Test::new()], 0);
        if !from_start {
            let common = Histories::new(&counts, POLICY_HISTORIES);
            shortest_history = common.policy_memory(&counts).min(MAX_POLICY_MEMORY);
            let stems =
                common.list.into_iter().skip(1).filter(|found| found.steps.len() + 1 == shortest_history);
            core_histories.extend(stems.map(|found| found.steps));
        }
        let mut given = Vec::new();
        if counts.whole_episode().is_some() {
            given = Histories::new(&counts, GIVEN_HISTORIES).list;
            given.retain(|history| {
                history.from_start || !from_start && history.steps.len() >= shortest_history
            });
        } else if counts.has_episodes() && shortest_history > 0 {
            given.push(Substring { from_start: true, steps: Test::new() });
        }
        let learner = Self {
            task,
            training,
            source: HistorySource { counts, from_start, shortest_history, given },
            wants_resets,
            given_rank: settings.rank,
            doubt: settings.doubt,
            core_tests: vec![Test::new()],
            core_histories,
            latest: None,
            rounds: 0,
            finished: false,
        };
        Box::new(Paced::new(learner, |pace, mut shared| async move {
            while let Some(rounds) = shared.update(|learner| learner.grow().then_some(learner.rounds)) {
                pace.pause_at(1.0 - 1.0 / (rounds + 1) as f64).await;
            }
        }))
    }

    fn cut(&self, round: &DiscoveryRound) -> f64 {
        round.noise / libm::sqrt(self.doubt)
    }

    /// Does one round, and says whether the rank rose.
    fn grow(&mut self) -> bool {
        // The empty test stands for the mean, which the singular values leave out.
        let known = self.core_tests.len() - 1;
        let wanted = (2 * known + 16).min(MAX_RANK as usize).max(self.given_rank.unwrap_or(0));
        let round = self.source.round(&self.core_histories, &self.core_tests, wanted, &mut self.task.rng);
        let above_noise = round.singular.values.iter().filter(|&&value| value > self.cut(&round)).count();
        let most = counts::affordable_size(self.task.alphabet, self.training.steps.len())
            .clamp(1, MAX_RANK as usize);
        let found = above_noise.min(self.given_rank.unwrap_or(most) - 1);
        let grew = found > known;
        self.core_tests =
            round.core_tests(if grew { found } else { self.given_rank.map_or(known, |rank| rank - 1) });
        self.core_histories.extend(round.core_histories(found));
        self.latest = Some(round);
        self.rounds += 1;
        self.finished = !grew;
        grew
    }
}

impl Learner for IterativeLearner {
    fn model(&self) -> Option<Model> {
        let moments = self.source.moments(&self.latest.as_ref()?.histories, &self.core_tests);
        Some(guarded(&moments, moments.size(), &self.core_tests, &self.source.counts, &self.training.steps))
    }

    fn snapshot(&self, _name_of: TestNamer) -> Vec<Diagram> {
        let diagram = |round: &DiscoveryRound| {
            let cutoff = Cutoff::Noise {
                round: self.rounds,
                histories: round.histories.len(),
                tests: round.tests.len(),
            };
            let values = [&[round.mean_singular_value], &round.singular.values[..]].concat();
            spectrum_diagram(&values, self.core_tests.len(), Some(self.cut(round)), cutoff)
        };
        self.latest.iter().map(diagram).collect()
    }

    fn notes(&self) -> Vec<String> {
        let rank = self.core_tests.len();
        let size = match self.given_rank {
            None if rank == 1 => Some("No singular value stands above the noise, so the model has no memory. More steps would lower the noise.".into()),
            given => rank_note(given, rank),
        };
        let no_resets = (self.wants_resets && !self.source.from_start).then(|| {
            "The training steps never restart, so every step counts as a start, as in suffix-history.".into()
        });
        let notes = [
            no_resets,
            size,
            late_steps_note(&self.source.counts),
            simplification_note(&self.source.counts, rank),
        ];
        notes.into_iter().flatten().filter(|_| self.finished).collect()
    }
}
