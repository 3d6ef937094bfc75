//! Spectral learning, which needs no search for core tests.
//!
//! Rule: keep the top singular vectors U of the table of many tests and histories, take Uᵀp(T|h) as the state,
//! and regress each next state on the last: B(ao) = Uᵀ P(T,ao,H) (Uᵀ P(T,H))⁺. Sources: Boots, Siddiqi and
//! Gordon 2011 (TPSR); Hamilton, Milani Fard and Pineau 2013 (CPSR, which first projects the tests at random).
//!
//! `tpsr.textbook` does just that. Our improved TPSR also chooses its histories, and centres and scales the table.

mod compressed;
mod fit;

use super::counts::{self, Layout, MAX_SIZE, MAX_TEST_LENGTH, Noise, Predictions, Rows, Sizing, TestSet};
use super::counts::{rank_note, simplification_note, spectrum_diagram};
use super::figure::{Cutoff, Diagram};
use super::{
    BatchLearner, LearnError, Learner, Method, Needs, Problem, Progress, Start, Task, TestNamer, Training,
};
use crate::model::Model;
use crate::settings;
use crate::settings::Setting;
use alloc::{boxed::Box, string::String, sync::Arc, vec, vec::Vec};
use compressed::Compressed;
use fit::{Fit, Form};

settings! {
    /// What both spectral learners have.
    struct Spectral {
        /// The length of the state: how many singular vectors are kept. With auto, the number that best
        /// predicts held-out training steps.
        rank: Option<usize> = None => Setting::optional("Rank", [1, MAX_SIZE], "auto").symbol("k"),
        /// The most steps in a test of the table.
        length: usize = 5 => Setting::integer("Longest test", [1, MAX_TEST_LENGTH]),
        #[doc = counts::histories_help!()]
        histories: Option<usize> = None => counts::HISTORIES,
    }

    /// `tpsr`: spectral learning, after Boots, Siddiqi and Gordon 2011.
    pub struct Tpsr {
        /// Decompose the joint probabilities of common histories and tests, as published. Our improved TPSR
        /// keeps only telling histories, takes out the table's mean and evens out its noise.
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

/// The table has as many tests as pairs seen, within these limits.
const AUTO_TESTS: [usize; 2] = [200, 1000];

impl Method for Tpsr {
    const NAME: &str = "tpsr";
    const TITLE: &str = "Spectral (TPSR)";
    const ABOUT: &str = "Our improved TPSR. It keeps the main directions of a large table of predictions, so it needs no core tests. The textbook switch gives the method of Boots, Siddiqi and Gordon 2011.";
    const START: Start<Self> = Start::Batch(|&settings, task, training| {
        let features = Features::Tests { count: settings.tests, textbook: settings.textbook };
        SpectralLearner::start(settings.into(), features, task, training)
    });

    fn check(&self, problem: Problem) -> Result<Needs, LearnError> {
        counts::check(problem, self.rank)
    }
}

impl Method for Cpsr {
    const NAME: &str = "cpsr";
    const TITLE: &str = "Compressed (CPSR)";
    const ABOUT: &str = "Spectral learning on a few random mixtures of all the tests that occur (Hamilton, Milani Fard and Pineau 2013).";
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
    task: Task,
    settings: Spectral,
    training: Arc<Training>,
    features: Features,
    /// Until it is known, `fit` is a rehearsal on part of the steps.
    rank: Option<usize>,
    sizing: Option<Sizing>,
    fit: Option<Fit>,
}

impl SpectralLearner {
    fn start(
        settings: Spectral,
        features: Features,
        task: Task,
        training: Arc<Training>,
    ) -> Box<dyn BatchLearner> {
        let sizing = settings.rank.is_none().then(|| Sizing::new(task.alphabet, &training.steps));
        Box::new(Self { task, settings, training, features, rank: settings.rank, sizing, fit: None })
    }

    fn begin_fit(&mut self, training: Arc<Training>, rank: usize) -> Fit {
        let (alphabet, rng) = (self.task.alphabet, &mut self.task.rng);
        let counts = training.counts(alphabet);
        let table = |longest_test, rows| {
            training.table(alphabet, Layout { histories: self.settings.histories, longest_test, rows })
        };
        let longest = self.settings.length.min(counts.longest_useful_test());
        let (count, textbook) = match self.features {
            Features::Tests { count, textbook } => (count, textbook),
            Features::Projected(width) => {
                let futures = Compressed::new(table(longest, Rows::Telling), longest, width, rng);
                return Fit::new(Box::new(futures), Form::Centred, vec![1.0; width], training, rank, rng);
            }
        };
        let most = count.unwrap_or(counts.pairs().len().clamp(AUTO_TESTS[0], AUTO_TESTS[1]));
        let tests = TestSet::commonest(&counts, longest, most);
        let noise = Noise::new(&tests, &counts);
        let (rows, form, scales) = if textbook {
            (Rows::Commonest, Form::Joint, noise.tried_shares)
        } else {
            (Rows::Telling, Form::Centred, noise.scales)
        };
        Fit::new(
            Box::new(Predictions::new(table(tests.longest(), rows), tests)),
            form,
            scales,
            training,
            rank,
            rng,
        )
    }

    fn final_fit(&self) -> Option<(&Fit, usize)> {
        let fit = self.fit.as_ref().filter(|_| self.rank.is_some())?;
        Some((fit, fit.finished_rank()?))
    }
}

impl BatchLearner for SpectralLearner {
    fn work(&mut self) -> Result<Progress, LearnError> {
        let rehearsal = self.sizing.as_mut().filter(|_| self.rank.is_none());
        match (&mut self.fit, rehearsal) {
            (None, rehearsal) => {
                let steps = &self.training.steps;
                let (training, rank) = match rehearsal {
                    Some(sizing) => (sizing.rehearsal(steps), sizing.largest),
                    None => (self.training.clone(), self.rank.unwrap_or(1)),
                };
                self.fit = Some(self.begin_fit(training, rank));
            }
            (Some(fit), rehearsal) => match fit.finished_rank().zip(rehearsal) {
                None => fit.work(),
                Some((largest, sizing)) => match sizing.next(largest).and_then(|rank| fit.model(rank)) {
                    Some(model) => sizing.judge(&model, &self.training.steps),
                    None => (self.rank, self.fit) = (Some(sizing.best()), None),
                },
            },
        }
        let done = self.fit.as_ref().map_or(0.0, Fit::progress);
        Ok(match (self.final_fit(), &self.sizing) {
            (Some(_), _) => Progress::Finished,
            (None, None) => Progress::Working(done),
            (None, Some(_)) => Progress::Working((done + f64::from(self.rank.is_some())) / 2.0),
        })
    }
}

impl Learner for SpectralLearner {
    fn model(&self) -> Option<Model> {
        self.final_fit().and_then(|(fit, rank)| fit.model(rank))
    }

    fn snapshot(&self, _name_of: TestNamer) -> Vec<Diagram> {
        let cutoff = if self.sizing.is_some() { Cutoff::HeldOut } else { Cutoff::Given };
        let spectrum =
            self.final_fit().map(|(fit, rank)| spectrum_diagram(&fit.singular_values, rank, None, cutoff));
        spectrum.into_iter().chain(self.sizing.iter().map(Sizing::diagram)).collect()
    }

    fn notes(&self) -> Vec<String> {
        let Some((fit, rank)) = self.final_fit() else { return Vec::new() };
        let table = fit.futures.table();
        let short = rank_note(self.settings.rank, rank);
        let biased = (matches!(self.features, Features::Projected(_)) && table.policy_memory > 0).then(|| {
            "The actions are not blind: they depend on what was observed. CPSR's raw counts take that for a trait of the world, \
             so its state can be biased however much data it gets. tpsr corrects for the policy."
                .into()
        });
        [short, biased, simplification_note(&table.counts, rank)].into_iter().flatten().collect()
    }
}
