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
    self, HISTORIES, Layout, MAX_SIZE, MAX_TEST_LENGTH, Noise, Predictions, Rows, Sizing, TestSet,
};
use super::counts::{rank_note, simplification_note, spectrum_panel};
use super::panel::Panel;
use super::{BatchLearner, Learner, Method, Progress, Start, Task, Training, Words};
use crate::model::Model;
use crate::settings::{Refusal, Setting, Values};
use alloc::{boxed::Box, rc::Rc, string::String, vec, vec::Vec};
use compressed::Compressed;
use fit::{Fit, Form};

const RANK: Setting = Setting::optional("rank", "Rank", [1, MAX_SIZE], "auto")
    .symbol("k")
    .help("The length of the state: how many singular vectors are kept. With auto, the number that best predicts held-out training steps.");
const LENGTH: Setting = Setting::integer("length", "Longest test", [1, MAX_TEST_LENGTH], 5)
    .help("The most steps in a test of the table.");
const TESTS: Setting = Setting::optional("tests", "Tests in the table", [1, 2000], "auto")
    .symbol("T")
    .help(
        "The columns of the table: this many of the tests that succeed most often, those of one step first.",
    )
    .advanced();
const TEXTBOOK: Setting = Setting::switch("textbook", "Textbook TPSR", false)
    .help("Decompose the joint probabilities of common histories and tests, as published. Our improved TPSR keeps only telling histories, takes out the table's mean and evens out its noise.");
const PROJECTION: Setting = Setting::integer("projection", "Projection size", [1, 1000], 200)
    .symbol("d")
    .help("How many random mixtures of the tests stand in for all of them.");

/// The table has as many tests as pairs seen, within these limits.
const AUTO_TESTS: [usize; 2] = [200, 1000];

pub static TPSR: Method = Method {
    name: "tpsr",
    title: "Spectral (TPSR)",
    about: "Our improved TPSR. It keeps the main directions of a large table of predictions, so it needs no core tests. The textbook switch gives the method of Boots, Siddiqi and Gordon 2011.",
    featured: false,
    settings: &[RANK, LENGTH, TEXTBOOK, TESTS, HISTORIES],
    check: |problem, values| counts::check(problem, values.optional(&RANK)),
    start: Start::Batch(|task, values, training| Spectral::start(task, values, training, None)),
};

pub static CPSR: Method = Method {
    name: "cpsr",
    title: "Compressed (CPSR)",
    about: "Spectral learning on a few random mixtures of all the tests that occur (Hamilton, Milani Fard and Pineau 2013).",
    featured: false,
    settings: &[RANK, LENGTH, PROJECTION, HISTORIES],
    check: |problem, values| counts::check(problem, values.optional(&RANK)),
    start: Start::Batch(|task, values, training| {
        Spectral::start(task, values, training, Some(values.integer(&PROJECTION)))
    }),
};

struct Spectral {
    task: Task,
    values: Values,
    training: Rc<Training>,
    /// CPSR's.
    projection: Option<usize>,
    /// Until it is known, `fit` is a rehearsal on part of the steps.
    rank: Option<usize>,
    sizing: Option<Sizing>,
    fit: Option<Fit>,
}

impl Spectral {
    fn start(
        task: Task,
        values: &Values,
        training: Rc<Training>,
        projection: Option<usize>,
    ) -> Box<dyn BatchLearner> {
        let rank = values.optional(&RANK);
        let sizing = rank.is_none().then(|| Sizing::new(task.alphabet, &training.steps));
        Box::new(Self { task, values: values.clone(), training, projection, rank, sizing, fit: None })
    }

    fn begin_fit(&mut self, training: Rc<Training>, rank: usize) -> Fit {
        let (alphabet, rng) = (self.task.alphabet, &mut self.task.rng);
        let counts = training.counts(alphabet);
        let table = |longest_test, rows| {
            training
                .table(alphabet, Layout { histories: self.values.optional(&HISTORIES), longest_test, rows })
        };
        let longest = self.values.integer(&LENGTH).min(counts.longest_useful_test());
        if let Some(width) = self.projection {
            let futures = Compressed::new(table(longest, Rows::Telling), longest, width, rng);
            return Fit::new(Box::new(futures), Form::Centred, vec![1.0; width], training, rank, rng);
        }
        let most =
            self.values.optional(&TESTS).unwrap_or(counts.pairs().len().clamp(AUTO_TESTS[0], AUTO_TESTS[1]));
        let tests = TestSet::commonest(&counts, longest, most);
        let noise = Noise::new(&tests, &counts);
        let (rows, form, scales) = if self.values.switch(&TEXTBOOK) {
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

impl BatchLearner for Spectral {
    fn work(&mut self) -> Result<Progress, Refusal> {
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

impl Learner for Spectral {
    fn model(&self) -> Option<Model> {
        self.final_fit().and_then(|(fit, rank)| fit.model(rank))
    }

    fn snapshot(&self, _words: Words) -> Vec<Panel> {
        let rule = if self.sizing.is_some() {
            "The cut is where more stopped helping on held-out steps."
        } else {
            "The cut is at the rank given."
        };
        let spectrum =
            self.final_fit().map(|(fit, rank)| spectrum_panel(&fit.singular_values, rank, None, rule));
        spectrum.into_iter().chain(self.sizing.iter().map(Sizing::panel)).collect()
    }

    fn notes(&self) -> Vec<String> {
        let Some((fit, rank)) = self.final_fit() else { return Vec::new() };
        let table = fit.futures.table();
        let short = rank_note(self.values.optional(&RANK), rank);
        let biased = (self.projection.is_some() && table.policy_memory > 0).then(|| {
            "The actions are not blind: they depend on what was observed. CPSR's raw counts take that for a trait of the world, \
             so its state can be biased however much data it gets. tpsr corrects for the policy."
                .into()
        });
        [short, biased, simplification_note(&table.counts, rank)].into_iter().flatten().collect()
    }
}
