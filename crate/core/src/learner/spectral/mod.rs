//! Spectral learning, which needs no search for core tests.
//!
//! Rule: keep the top singular vectors U of the table of many tests and histories, take Uᵀp(T|h) as the state,
//! and regress each next state on the last: B(ao) = Uᵀ P(T,ao,H) (Uᵀ P(T,H))⁺. Sources: Boots, Siddiqi and
//! Gordon 2011 (TPSR); Hamilton, Milani Fard and Pineau 2013 (CPSR, which first projects the tests at random).
//!
//! `tpsr.textbook` does just that. Our improved TPSR also chooses its histories, and centres and scales the table.

mod compressed;
mod fit;

use super::counts::{
    self, DimensionSelection, MAX_SIZE, MAX_TEST_LENGTH, Noise, Predictions, RowSelection, TableLayout,
    TestSet,
};
use super::counts::{late_steps_note, rank_note, simplification_note, spectrum_diagram};
use super::figure::{Cutoff, Diagram};
use super::paced::Paced;
use super::{BatchLearner, LearnError, Learner, Method, Needs, Problem, Start, Task, TestNamer, Training};
use crate::model::Model;
use crate::settings;
use crate::settings::Setting;
use alloc::{boxed::Box, string::String, sync::Arc, vec, vec::Vec};
use compressed::Compressed;
use fit::{Form, Hankel, SpectralFit};

settings! {
    /// What both spectral learners have.
    struct Spectral {
        /// The length of the state: how many singular vectors are kept. With auto, the number that best
        /// predicts held-out training steps.
        rank: Option<usize> = None => Setting::optional("Rank", [1, MAX_SIZE], "auto").symbol("k"),
        /// The most steps in a test of the table.
        length: usize = 5 => Setting::integer("Longest test", [1, MAX_TEST_LENGTH]),
        #[doc = counts::to_end_help!()]
        to_end: bool = true => counts::TO_END,
        #[doc = counts::histories_help!()]
        histories: Option<usize> = None => counts::HISTORIES,
    }

    /// `tpsr`: spectral learning, after Boots, Siddiqi and Gordon 2011.
    pub struct Tpsr {
        /// Decompose the joint probabilities of common histories and tests, as published. Our improved TPSR
        /// keeps only informative histories, takes out the table's mean and evens out its noise.
        textbook: bool = false => Setting::switch("Textbook TPSR"),
        /// The columns of the table: this many of the tests that succeed most often, those of one step first.
        tests: Option<usize> = None =>
            Setting::optional("Tests in the table", [1, 2000], "auto").symbol("T").advanced(),
    } extends Spectral {}

    /// `cpsr`: compressed spectral learning, after Hamilton, Milani Fard and Pineau 2013.
    pub struct Cpsr {
        /// How many random mixtures of the tests stand in for all of them.
        projection: usize = 200 => Setting::integer("Projection size", [1, 1000]).symbol("d"),
    } extends Spectral {}
}

/// The limits of the number of tests in the table.
const AUTO_TESTS: [usize; 2] = [200, 1000];

impl Method for Tpsr {
    const NAME: &str = "tpsr";
    const TITLE: &str = "Spectral (TPSR)";
    const ABOUT: &str = "Our improved TPSR. It keeps the main directions of a large table of predictions, so it needs no core tests. The textbook switch gives the method of Boots, Siddiqi and Gordon 2011.";
    const TAKES_MISSING: bool = true;
    const START: Start<Self> = Start::Batch(Self::start);

    fn check(&self, problem: Problem) -> Result<Needs, LearnError> {
        counts::check(problem, self.rank)
    }
}

impl Tpsr {
    pub(super) fn start(&self, task: Task, training: Arc<Training>) -> Box<dyn BatchLearner> {
        let features = Features::Tests { count: self.tests, textbook: self.textbook };
        SpectralLearner::start((*self).into(), features, task, training)
    }
}

impl Method for Cpsr {
    const NAME: &str = "cpsr";
    const TITLE: &str = "Compressed (CPSR)";
    const ABOUT: &str = "Spectral learning on a few random mixtures of all the tests that occur (Hamilton, Milani Fard and Pineau 2013).";
    const TAKES_MISSING: bool = true;
    const START: Start<Self> = Start::Batch(|&settings, task, training| {
        SpectralLearner::start(settings.into(), Features::Projected(settings.projection), task, training)
    });

    fn check(&self, problem: Problem) -> Result<Needs, LearnError> {
        counts::check(problem, self.rank)
    }
}

/// What the columns of the table are.
#[derive(Clone, Copy)]
enum Features {
    Tests {
        count: Option<usize>,
        textbook: bool,
    },
    /// So many random mixtures of all the tests.
    Projected(usize),
}

struct SpectralLearner {
    given_rank: Option<usize>,
    features: Features,
    /// Only where the rank is not given.
    selection: Option<Diagram>,
    fit: Option<SpectralFit>,
}

impl SpectralLearner {
    fn start(
        settings: Spectral,
        features: Features,
        mut task: Task,
        training: Arc<Training>,
    ) -> Box<dyn BatchLearner> {
        let learner = Self { given_rank: settings.rank, features, selection: None, fit: None };
        Box::new(Paced::new(learner, |pace, mut shared| async move {
            let (rank, progress) = if let Some(rank) = settings.rank {
                (rank, 0.0)
            } else {
                let selection = DimensionSelection::new(task.alphabet, &training);
                let mut show = |diagram| shared.update(|learner| learner.selection = Some(diagram));
                show(selection.diagram());
                let hankel = settings.hankel(features, &mut task, selection.training_split(&training.steps));
                let fit = hankel.fit(selection.largest, &mut task.rng, &pace, 0.0..0.5).await;
                let rank =
                    selection.select(fit.rank, &training.steps, &pace, |rank| fit.model(rank), show).await;
                pace.pause_at(0.5).await;
                (rank, 0.5)
            };
            let hankel = settings.hankel(features, &mut task, training);
            let fit = hankel.fit(rank, &mut task.rng, &pace, progress..1.0).await;
            shared.update(|learner| learner.fit = Some(fit));
        }))
    }
}

impl Spectral {
    fn hankel(self, features: Features, task: &mut Task, training: Arc<Training>) -> Hankel {
        let (alphabet, rng) = (task.alphabet, &mut task.rng);
        let counts = training.counts(alphabet);
        let table = |longest_test, rows| {
            training.table(alphabet, TableLayout { histories: self.histories, longest_test, rows })
        };
        let longest = counts.longest_test(self.length, self.to_end);
        let (count, textbook) = match features {
            Features::Tests { count, textbook } => (count, textbook),
            Features::Projected(width) => {
                let future_features =
                    Compressed::new(table(longest, RowSelection::Informative), longest, width, rng);
                return Hankel {
                    future_features: Box::new(future_features),
                    form: Form::Centred,
                    column_scales: vec![1.0; width],
                    training,
                };
            }
        };
        let most = count.unwrap_or(counts.test_count(AUTO_TESTS));
        let tests = TestSet::commonest(&counts, longest, most);
        let noise = Noise::new(&tests, &counts);
        let (rows, form, column_scales) = if textbook {
            (RowSelection::Commonest, Form::Joint, noise.tried_shares)
        } else {
            (RowSelection::Informative, Form::Centred, noise.scales)
        };
        let future_features = Box::new(Predictions::new(table(tests.longest(), rows), tests));
        Hankel { future_features, form, column_scales, training }
    }
}

impl Learner for SpectralLearner {
    fn model(&self) -> Option<Model> {
        self.fit.as_ref().map(|fit| fit.model(fit.rank))
    }

    fn snapshot(&self, _name_of: TestNamer) -> Vec<Diagram> {
        let cutoff = if self.given_rank.is_none() { Cutoff::HeldOut } else { Cutoff::Given };
        let spectrum =
            self.fit.as_ref().map(|fit| spectrum_diagram(&fit.singular_values, fit.rank, None, cutoff));
        spectrum.into_iter().chain(self.selection.clone()).collect()
    }

    fn notes(&self) -> Vec<String> {
        let Some(fit) = &self.fit else { return Vec::new() };
        let (table, rank) = (fit.hankel.future_features.table(), fit.rank);
        let short = rank_note(self.given_rank, rank);
        let biased = (matches!(self.features, Features::Projected(_)) && table.policy_memory > 0).then(|| {
            "The actions are not blind: they depend on what was observed. CPSR's raw counts take that for a trait of the world, \
             so its state can be biased however much data it gets. tpsr corrects for the policy."
                .into()
        });
        [short, biased, late_steps_note(&table.counts), simplification_note(&table.counts, rank)]
            .into_iter()
            .flatten()
            .collect()
    }
}
