//! Learning in one pass and in bounded memory, with a current state at every step.
//!
//! Online EM keeps a model's numbers up to date, but cannot change its states. So from time to time the
//! search of `auto` runs on a window of the latest steps, a little with each new one. What it finds then
//! races the model in use, on steps that neither has seen.

#[cfg(test)]
mod tests;
mod tracker;

use super::auto::{self, Findings, Limits};
use super::figure::{Diagram, Figure, Series, Subject};
use super::hidden::{Family, Paced, Shape, Table, Wiring};
use super::{LearnError, Learner, Method, Needs, OnlineLearner, Problem, Start, Task, TestNamer};
use crate::domain::Alphabet;
use crate::model::Model;
use crate::numeric::Rng;
use crate::settings;
use crate::settings::Setting;
use crate::steps::Step;
use alloc::{boxed::Box, collections::VecDeque, sync::Arc, vec, vec::Vec};
use spin::Mutex;
use tracker::Tracker;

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
const MAX_OPERATOR_ENTRIES: usize = 200_000;
/// A race ends when one model leads by this much log-likelihood.
const DECISIVE_LEAD: f64 = 15.0;
const MAX_CHANGES_SHOWN: usize = 200;

/// A search under way.
struct Scout {
    search: Paced,
    findings: Arc<Mutex<Findings>>,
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
    leader: Tracker,
    /// The other model in a race, and the log-likelihood by which it trails.
    rival: Option<(Tracker, f64)>,
    scout: Option<Scout>,
    next_search: usize,
    /// The step of each change in the leader's number of states, and the new number.
    changes: VecDeque<[f64; 2]>,
    prediction: Vec<f64>,
}

impl StreamLearner {
    fn new(settings: &Stream, task: Task) -> Self {
        let memory = settings.memory.unwrap_or(u32::MAX as usize);
        let blank = Table::zeros(Shape::with_states(Arc::new(Wiring::new(Family::ActionViews)), 1));
        Self {
            alphabet: task.alphabet,
            rng: task.rng,
            memory,
            window_length: settings.window.min(memory),
            window: VecDeque::new(),
            steps_seen: 0,
            leader: Tracker::new(blank, Vec::new(), &VecDeque::new(), task.alphabet, memory as f64),
            rival: None,
            scout: None,
            next_search: FIRST_SEARCH,
            changes: [[0.0, 1.0]].into(),
            prediction: vec![0.0; task.alphabet.observations],
        }
    }

    /// Scores both models on a step before they learn from it. Whichever is ahead makes the predictions.
    fn race(&mut self, step: &Step) {
        let Some((rival, gap)) = &mut self.rival else { return };
        let [ahead, behind] = [&self.leader, &*rival].map(|tracker| {
            tracker.predict(step.pair.action, step.starts_episode, &mut self.prediction);
            self.prediction[usize::from(step.pair.observation)]
        });
        *gap += libm::log(ahead / behind);
        if *gap < 0.0 {
            core::mem::swap(&mut self.leader, rival);
            *gap = -*gap;
        }
        self.rival.take_if(|(_, gap)| *gap > DECISIVE_LEAD);
    }

    fn begin_search(&mut self) {
        let (steps, findings) = (Vec::from(self.window.clone()), Arc::<Mutex<Findings>>::default());
        let work = WORK_PER_STEP * steps.len() as u64;
        let limits = Limits { work, patience: 1, operator_entries: MAX_OPERATOR_ENTRIES };
        let (rng, shared) = (Rng::from_word(self.rng.word()), findings.clone());
        let search =
            Paced::new(|pace| async move { auto::search(&steps, limits, rng, &pace, &shared).await });
        self.scout = Some(Scout { search, findings, backlog: Vec::new() });
        self.next_search = self.steps_seen + (self.steps_seen * (SEARCH_SPACING - 1)).min(self.memory);
    }

    /// Gives the search this step's share of work, and starts a race when it has finished.
    fn continue_search(&mut self, step: &Step) {
        let finished = self.scout.take_if(|scout| {
            scout.backlog.push(*step);
            scout.search.spent() <= WORK_PER_STEP * scout.backlog.len() as u64 && scout.search.resume()
        });
        let Some(Scout { findings, backlog, .. }) = finished else { return };
        let found = findings.lock().best.take();
        let tracker = |counts| Tracker::new(counts, backlog, &self.window, self.alphabet, self.memory as f64);
        self.rival = found.map(|fit| fit.counts).map(tracker).map(|rival| (rival, 0.0));
    }

    fn note_size(&mut self) {
        let states = self.leader.counts.shape.state_count() as f64;
        if self.rival.is_none() && self.changes.back().is_some_and(|last| last[1] != states) {
            self.changes.push_back([self.steps_seen as f64, states]);
            self.changes.drain(..self.changes.len().saturating_sub(MAX_CHANGES_SHOWN));
        }
    }
}

impl OnlineLearner for StreamLearner {
    fn observe(&mut self, steps: &[Step]) {
        for step in steps {
            self.race(step);
            if self.window.len() == self.window_length {
                self.window.pop_front();
            }
            self.window.push_back(*step);
            self.steps_seen += 1;
            self.leader.observe(step, &self.window);
            if let Some((rival, _)) = &mut self.rival {
                rival.observe(step, &self.window);
            }
            self.continue_search(step);
            if self.scout.is_none() && self.steps_seen >= self.next_search {
                self.begin_search();
            }
            self.note_size();
        }
    }

    fn predict(&self, action: u16, starts_episode: bool, prediction: &mut [f64]) {
        self.leader.predict(action, starts_episode, prediction);
    }
}

impl Learner for StreamLearner {
    fn model(&self) -> Option<Model> {
        Some(self.leader.model.clone())
    }

    fn snapshot(&self, _name_of: TestNamer) -> Vec<Diagram> {
        let now = [self.steps_seen as f64, self.leader.counts.shape.state_count() as f64];
        let later = self.changes.iter().skip(1).chain([&now]);
        let stairs = self.changes.iter().zip(later).flat_map(|(&from, to)| [from, [to[0], from[1]]]);
        vec![Diagram {
            subject: Subject::StatesInUse,
            figure: Figure::Plot {
                x_axis: "Steps",
                y_axis: "States",
                scatter: false,
                series: vec![Series { name: "States", points: stairs.chain([now]).collect() }],
            },
        }]
    }
}
