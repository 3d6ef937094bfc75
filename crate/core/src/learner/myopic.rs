//! The myopic gradient. Source: Singh, Littman, Jong, Pardoe and Stone 2003.
//!
//! Rule: for each extension x = `aoq` of a given core test, whenever the actions from some moment on were
//! those of x, m_x += (α / w) (y - s·m_x) s. Here s was the state at that moment, y is 1 if the observations
//! were x's too, and w is the chance that the policy took those actions. It is myopic in treating s as fixed.

use super::{LearnError, Learner, Method, Needs, OnlineLearner, Problem, Start, Task};
use crate::domain::{Alphabet, Pair, Test};
use crate::model::{Guard, Linear, Model};
use crate::numeric::Matrix;
use crate::numeric::vector::{add_scaled, dot, unit_vector};
use crate::settings;
use crate::settings::Setting;
use crate::steps::Step;
use alloc::{boxed::Box, collections::VecDeque, vec, vec::Vec};

settings! {
    /// `myopic`: the myopic gradient of Singh et al. 2003.
    pub struct Myopic {
        /// How far the weights move after each outcome, before allowing for how rarely its actions are taken.
        rate: f64 = 0.001 => Setting::real("Learning rate", [0.0, 1.0]).symbol("α"),
        /// The steps between halvings of the learning rate, which stop at a hundredth of where it began.
        halving: usize = 100_000 => Setting::integer("Halve the rate every", [1, 100_000_000]),
    }
}

const LAST_RATE_SHARE: f64 = 0.01;
const LEAST_PREDICTION: f64 = 1e-4;
const MAX_WEIGHTS: u64 = 10_000_000;
/// The start state is the mean over about this many outcomes.
const START_MEMORY: f64 = 1000.0;

impl Method for Myopic {
    const NAME: &str = "myopic";
    const TITLE: &str = "Myopic gradient";
    const ABOUT: &str = "The first PSR learner: plain gradient steps on the weights, with the true core tests given (Singh et al. 2003).";
    const TAKES_MISSING: bool = true;
    const START: Start<Self> = Start::Online(|settings, task| Box::new(MyopicLearner::new(settings, task)));

    fn check(&self, problem: Problem) -> Result<Needs, LearnError> {
        let weights = problem.alphabet.pair_count() as u64
            * problem.core_tests.map_or(1, |tests| tests.len() as u64).pow(2);
        if weights > MAX_WEIGHTS {
            return Err(LearnError::TooManyWeights { weights, limit: MAX_WEIGHTS });
        }
        Ok(Needs { core_tests: true })
    }
}

/// A step whose consequences are still coming in.
struct PendingStep {
    /// The state before it.
    state: Vec<f64>,
    pair: Pair,
    /// The chance that the policy took its action.
    chance: f64,
}

struct MyopicLearner {
    alphabet: Alphabet,
    core: Vec<Test>,
    /// For each pair ao and core test q, the weights m of `aoq`.
    weights: Vec<f64>,
    state: Vec<f64>,
    spare: Vec<f64>,
    start: Vec<f64>,
    start_outcomes: Vec<f64>,
    normaliser: Vec<f64>,
    guard: Guard,
    /// The latest steps since the start of the episode or a missing observation, as many as the longest extension has.
    pending: VecDeque<PendingStep>,
    longest_extension: usize,
    steps_in_episode: usize,
    /// The policy is not told, so it is estimated: how often each action followed each observation, or none.
    choices: Vec<Vec<f64>>,
    rate: f64,
    last_rate: f64,
    halving: usize,
    steps_seen: usize,
}

/// `None` unless the steps took the test's actions, and then whether they saw its observations too.
fn outcome<'steps>(test: &[Pair], steps: impl Iterator<Item = &'steps PendingStep>) -> Option<bool> {
    test.iter().zip(steps).try_fold(true, |seen, (pair, step)| {
        (pair.action == step.pair.action).then_some(seen && *pair == step.pair)
    })
}

impl MyopicLearner {
    fn new(settings: &Myopic, task: Task) -> Self {
        let (alphabet, core) = (task.alphabet, task.core_tests.expect("its needs ask for them"));
        let uniform = |length: usize| libm::pow(alphabet.observations as f64, -(length as f64));
        let start: Vec<f64> = core.iter().map(|test| uniform(test.len())).collect();
        let mut weights = vec![0.0; alphabet.pair_count() * core.len() * core.len()];
        for (weights, test) in weights.chunks_exact_mut(core.len()).zip(core.iter().cycle()) {
            weights[0] = uniform(test.len() + 1);
        }
        Self {
            weights,
            state: start.clone(),
            spare: start.clone(),
            start,
            start_outcomes: vec![1.0; core.len()],
            normaliser: unit_vector(core.len(), 0),
            guard: Guard { floor: LEAST_PREDICTION, clip: Some([LEAST_PREDICTION, 1.0]), ..Guard::default() },
            pending: VecDeque::new(),
            longest_extension: 1 + core.iter().map(Vec::len).max().unwrap_or_default(),
            steps_in_episode: 0,
            choices: vec![vec![1.0; alphabet.actions]; alphabet.observations + 1],
            rate: settings.rate,
            last_rate: settings.rate * LAST_RATE_SHARE,
            halving: settings.halving,
            steps_seen: 0,
            alphabet,
            core,
        }
    }

    /// Where the weights of `aoq` begin.
    fn place(&self, pair: Pair, test: usize) -> usize {
        (self.alphabet.index(pair) * self.core.len() + test) * self.core.len()
    }

    fn remember(&mut self, pair: Pair) {
        let after =
            self.pending.back().map_or(self.alphabet.observations, |last| last.pair.observation.into());
        let choices = &mut self.choices[after];
        choices[usize::from(pair.action)] += 1.0;
        let chance = choices[usize::from(pair.action)] / choices.iter().sum::<f64>();
        let oldest =
            (self.pending.len() == self.longest_extension).then(|| self.pending.pop_front()).flatten();
        let mut state = oldest.map(|oldest| oldest.state).unwrap_or_default();
        state.clone_from(&self.state);
        self.pending.push_back(PendingStep { state, pair, chance });
    }

    /// Learns from the extensions of a core test that the latest step has completed.
    fn learn(&mut self, test: usize) {
        let Some(first) = self.pending.len().checked_sub(self.core[test].len() + 1) else { return };
        let Some(succeeded) = outcome(&self.core[test], self.pending.range(first + 1..)) else { return };
        let PendingStep { state, pair, .. } = &self.pending[first];
        let chance: f64 = self.pending.range(first..).map(|step| step.chance).product();
        // A longer step than this would overshoot the outcome.
        let step = (self.rate / chance).min(1.0 / dot(state, state));
        for observation in 0..self.alphabet.observations as u16 {
            let place = self.place(Pair { observation, ..*pair }, test);
            let weights = &mut self.weights[place..][..state.len()];
            let error = f64::from(succeeded && observation == pair.observation) - dot(state, weights);
            add_scaled(weights, step * error, state);
        }
    }

    /// Moves the state past a step, summing over a missing observation.
    fn advance(&mut self, pair: Pair) {
        let size = self.core.len();
        let (first, count) =
            if pair.is_missing() { (0, self.alphabet.observations) } else { (pair.observation, 1) };
        let operators =
            &self.weights[self.place(Pair { observation: first, ..pair }, 0)..][..count * size * size];
        let (operator, others) = operators.split_at(size * size);
        self.guard.advance(&mut self.state, &mut self.spare, &self.start, &self.normaliser, |from, into| {
            into.iter_mut()
                .zip(operator.chunks_exact(size))
                .for_each(|(entry, weights)| *entry = dot(from, weights));
            for (index, weights) in others.chunks_exact(size).enumerate() {
                into[index % size] += dot(from, weights);
            }
        });
    }

    fn learn_start(&mut self, test: usize) {
        let completed = ([self.steps_in_episode, self.pending.len()] == [self.core[test].len(); 2])
            .then(|| outcome(&self.core[test], self.pending.iter()));
        if let Some(succeeded) = completed.flatten() {
            self.start_outcomes[test] = START_MEMORY.min(self.start_outcomes[test] + 1.0);
            self.start[test] += (f64::from(succeeded) - self.start[test]) / self.start_outcomes[test];
        }
    }
}

impl OnlineLearner for MyopicLearner {
    fn observe(&mut self, steps: &[Step]) {
        for step in steps {
            if step.starts_episode {
                self.state.clone_from(&self.start);
                self.pending.clear();
                self.steps_in_episode = 0;
            }
            self.steps_in_episode += 1;
            if step.pair.is_missing() {
                // Even a test that has already failed is dropped, or failures would be counted more often than successes.
                self.pending.clear();
            } else {
                self.remember(step.pair);
                for test in 0..self.core.len() {
                    self.learn(test);
                    self.learn_start(test);
                }
            }
            self.advance(step.pair);
            self.steps_seen += 1;
            if self.steps_seen.is_multiple_of(self.halving) {
                self.rate = self.last_rate.max(self.rate / 2.0);
            }
        }
    }

    fn predict(&self, action: u16, starts_episode: bool, prediction: &mut [f64]) {
        let state = if starts_episode { &self.start } else { &self.state };
        for (observation, probability) in (0..).zip(&mut *prediction) {
            *probability = dot(state, &self.weights[self.place(Pair { action, observation }, 0)..]);
        }
        self.guard.make_valid(action, prediction);
    }
}

impl Learner for MyopicLearner {
    fn model(&self) -> Option<Model> {
        let size = self.core.len();
        let operator = |pair| {
            (pair, Matrix::from_fn(size, size, &|row, test| self.weights[self.place(pair, test) + row]))
        };
        let operators = self.alphabet.pairs().map(operator).collect();
        let linear = Linear::new(self.alphabet, self.start.clone(), self.normaliser.clone(), operators);
        Some(Model { core_tests: self.core.clone(), ..Model::linear(linear, self.guard.clone()) })
    }
}
