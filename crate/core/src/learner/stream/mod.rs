//! Learning in one pass and in bounded memory, with a current state at every step.
//!
//! Online EM keeps a model's numbers up to date, but cannot change its states. So from time to time the
//! search of `auto` runs on a window of the latest steps, a little with each new one. What it finds is then
//! compared with the model in use, on steps that neither has seen.

mod online_em;
#[cfg(test)]
mod tests;

use super::auto::{self, AutoLearner, Budget};
use super::figure::{Diagram, Figure, Series, Subject};
use super::hidden::{Family, ParameterTying, Parameters, Shape};
use super::paced::Paced;
use super::{LearnError, Learner, Method, Needs, OnlineLearner, Problem, Start, Task, TestNamer, Training};
use crate::domain::Alphabet;
use crate::model::Model;
use crate::numeric::Rng;
use crate::settings;
use crate::settings::Setting;
use crate::steps::Step;
use alloc::{boxed::Box, collections::VecDeque, sync::Arc, vec, vec::Vec};
use online_em::OnlineEm;

settings! {
    /// `stream`: hidden states, learned in one pass and in bounded memory.
    pub struct Stream {
        /// Older steps fade away over about this many. A short memory follows a world that changes, and a long
        /// one is more accurate in a world that does not.
        memory: Option<usize> = None => Setting::optional("Steps remembered", [100, 100_000_000], "all"),
        /// How many of the latest steps it keeps, to look for better states in. It never keeps more than it
        /// remembers.
        window: usize = 16_000 => Setting::integer("Steps kept", [100, 1_000_000]).advanced(),
    }
}

impl Method for Stream {
    const NAME: &str = "stream";
    const TITLE: &str = "Streaming";
    const ABOUT: &str = "Learns as the steps come in, like the constrained gradient, but with hidden states that it splits and merges. It can forget, and so follow a world that changes.";
    const TAKES_MISSING: bool = true;
    const START: Start<Self> = Start::Online(|settings, task| Box::new(StreamLearner::new(settings, task)));

    fn check(&self, problem: Problem) -> Result<Needs, LearnError> {
        auto::Auto::default().check(problem)
    }
}

/// The first search begins after this many steps, and each later one after so many times as many.
const FIRST_SEARCH: usize = 100;
const SEARCH_SPACING: usize = 3;
/// The multiplications that a search may do for each new step, and in all for each step of its window.
const WORK_PER_STEP: u64 = 1_000_000;
/// A search stops at its first round without a gain, since another search will follow.
const PATIENCE: usize = 1;
/// Every online update rebuilds the operators, so they are kept smaller than those of `auto`.
const MAX_OPERATOR_ENTRIES: usize = 200_000;
/// A comparison ends at this log-likelihood ratio. Higher errs less often, and runs two models for longer.
const DECISIVE_LOG_RATIO: f64 = 15.0;
/// Bounds the memory of the figure.
const MAX_CHANGES_SHOWN: usize = 200;

/// A search under way.
struct BackgroundSearch {
    search: Paced<AutoLearner>,
    /// The steps since its window was taken.
    backlog: Vec<Step>,
}

struct StreamLearner {
    alphabet: Alphabet,
    rng: Rng,
    memory: usize,
    window_length: usize,
    window: VecDeque<Step>,
    steps_seen: usize,
    current: OnlineEm,
    /// The other model in a comparison, and the log-likelihood by which it trails.
    candidate: Option<(OnlineEm, f64)>,
    background: Option<BackgroundSearch>,
    next_search: usize,
    /// The step of each change in the current model's number of states, and the new number.
    changes: VecDeque<[f64; 2]>,
    prediction: Vec<f64>,
}

impl StreamLearner {
    fn new(settings: &Stream, task: Task) -> Self {
        let memory = settings.memory.unwrap_or(u32::MAX as usize);
        let blank =
            Parameters::zeros(Shape::with_states(Arc::new(ParameterTying::new(Family::ActionEmissions)), 1));
        Self {
            alphabet: task.alphabet,
            rng: task.rng,
            memory,
            window_length: settings.window.min(memory),
            window: VecDeque::new(),
            steps_seen: 0,
            current: OnlineEm::new(blank, Vec::new(), &VecDeque::new(), task.alphabet, memory as f64),
            candidate: None,
            background: None,
            next_search: FIRST_SEARCH,
            changes: [[0.0, 1.0]].into(),
            prediction: vec![0.0; task.alphabet.observations],
        }
    }

    /// Prequential comparison: scores both models on a step before they learn from it. Whichever is
    /// ahead makes the predictions.
    fn compare(&mut self, step: &Step) {
        let Some((candidate, gap)) = self.candidate.as_mut().filter(|_| !step.pair.is_missing()) else {
            return;
        };
        let [ahead, behind] = [&self.current, &*candidate].map(|online| {
            online.predict(step.pair.action, step.starts_episode, &mut self.prediction);
            self.prediction[usize::from(step.pair.observation)]
        });
        *gap += libm::log(ahead / behind);
        if *gap < 0.0 {
            core::mem::swap(&mut self.current, candidate);
            *gap = -*gap;
        }
        self.candidate.take_if(|(_, gap)| *gap > DECISIVE_LOG_RATIO);
    }

    fn begin_search(&mut self) {
        let steps = Vec::from(self.window.clone());
        let work = WORK_PER_STEP * steps.len() as u64;
        let budget = Budget {
            work,
            patience: PATIENCE,
            operator_entries: MAX_OPERATOR_ENTRIES,
            is_provisional: true,
            fewer: None,
        };
        let rng = Rng::from_word(self.rng.word());
        let search = AutoLearner::start(self.alphabet, Arc::new(Training::new(steps)), budget, rng);
        self.background = Some(BackgroundSearch { search, backlog: Vec::new() });
        self.next_search = self.steps_seen + (self.steps_seen * (SEARCH_SPACING - 1)).min(self.memory);
    }

    /// Gives the search this step's share of work, and starts a comparison when it has finished.
    fn continue_search(&mut self, step: &Step) {
        let finished = self.background.take_if(|background| {
            background.backlog.push(*step);
            background.search.spent() <= WORK_PER_STEP * background.backlog.len() as u64
                && background.search.resume()
        });
        let Some(BackgroundSearch { search, backlog }) = finished else { return };
        let found = search.results().best.as_ref();
        let online = |counts| OnlineEm::new(counts, backlog, &self.window, self.alphabet, self.memory as f64);
        self.candidate = found.map(|fit| fit.counts.clone()).map(online).map(|candidate| (candidate, 0.0));
    }

    fn note_size(&mut self) {
        let states = self.current.counts.shape.state_count() as f64;
        if self.candidate.is_none() && self.changes.back().is_some_and(|last| last[1] != states) {
            self.changes.push_back([self.steps_seen as f64, states]);
            self.changes.drain(..self.changes.len().saturating_sub(MAX_CHANGES_SHOWN));
        }
    }
}

impl OnlineLearner for StreamLearner {
    fn observe(&mut self, steps: &[Step]) {
        for step in steps {
            self.compare(step);
            if self.window.len() == self.window_length {
                self.window.pop_front();
            }
            self.window.push_back(*step);
            self.steps_seen += 1;
            self.current.observe(step, &self.window);
            if let Some((candidate, _)) = &mut self.candidate {
                candidate.observe(step, &self.window);
            }
            self.continue_search(step);
            if self.background.is_none() && self.steps_seen >= self.next_search {
                self.begin_search();
            }
            self.note_size();
        }
    }

    fn predict(&self, action: u16, starts_episode: bool, prediction: &mut [f64]) {
        self.current.predict(action, starts_episode, prediction);
    }
}

impl Learner for StreamLearner {
    fn model(&self) -> Option<Model> {
        Some(self.current.model.clone())
    }

    fn snapshot(&self, _name_of: TestNamer) -> Vec<Diagram> {
        let now = [self.steps_seen as f64, self.current.counts.shape.state_count() as f64];
        let later = self.changes.iter().skip(1).chain([&now]);
        let stairs = self.changes.iter().zip(later).flat_map(|(&from, to)| [from, [to[0], from[1]]]);
        vec![Diagram {
            subject: Subject::StatesInUse,
            figure: Figure::Plot {
                x_axis: "Steps of data",
                y_axis: "Hidden states",
                scatter: false,
                series: vec![Series { name: "Hidden states", points: stairs.chain([now]).collect() }],
            },
        }]
    }
}
