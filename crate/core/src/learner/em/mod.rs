//! The baseline with hidden states: a POMDP fitted by expectation-maximisation from a random start.
//!
//! Rule: count the transitions and observations that the model expects of the data, and make those counts
//! the next model. Source: Baum and Welch, with actions as in Chrisman 1992, and run for ten iterations
//! as in Liu et al. 2016, section 4.1.

mod pruning;
#[cfg(test)]
mod tests;

use super::figure::{Bar, Diagram, Figure, Series, Subject};
use super::hidden::{EncodedStep, Family, ForwardBackward, ParameterTying, Parameters, Shape, Smoothing};
use super::paced::{Pace, Paced, Shared};
use super::{LearnError, Learner, Method, Needs, Problem, Start, Task, TestNamer, Training};
use crate::domain::Alphabet;
use crate::model::Model;
use crate::numeric::Rng;
use crate::settings;
use crate::settings::Setting;
use alloc::{boxed::Box, format, string::String, sync::Arc, vec, vec::Vec};
use core::f64::consts::LN_2;
use pruning::Pruning;

settings! {
    /// `em`: a POMDP fitted by expectation-maximisation.
    pub struct Em {
        /// How many hidden states to fit. The paper gives it the true number; auto tries several and keeps the
        /// one that best predicts the last fifth of the training steps.
        states: Option<usize> = None => Setting::optional("Hidden states", [1, 1000], "auto"),
        /// How many times to improve the model. The paper stops at 10, which is often before it has found any
        /// structure.
        iterations: usize = 10 => Setting::integer("Iterations", [1, 100_000]),
    }
}

const SIZES_TRIED: [usize; 11] = [2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64];
/// The choice of a size looks at no more steps than this, and stops after so many sizes that were no better.
const MAX_CHOOSING_STEPS: usize = 50_000;
const PATIENCE: usize = 3;
const NEGLIGIBLE_BELIEF: f32 = 1e-12;
const MAX_CELLS: u64 = 4_000_000;
/// 200 MB. Within [`MAX_CELLS`] this leaves even the sparsest operator one state to lead to.
const MAX_OPERATOR_ENTRIES: usize = 25_000_000;
/// Steps times iterations times states squared: about an hour.
const MAX_WORK: f64 = 1e13;

impl Method for Em {
    const NAME: &str = "em";
    const TITLE: &str = "Expectation-maximisation";
    const ABOUT: &str = "Guesses a model with hidden states at random, and improves it a fixed number of times. The baseline of Liu et al. 2016.";
    const TAKES_MISSING: bool = true;
    const START: Start<Self> =
        Start::Batch(|settings, task, training| Box::new(settings.start(task, training)));

    fn check(&self, problem: Problem) -> Result<Needs, LearnError> {
        let Alphabet { actions, observations } = problem.alphabet;
        let size = |states: usize| states as u64 * actions as u64 * (states + observations) as u64;
        let cells = size(self.states.unwrap_or(SIZES_TRIED[0]));
        if cells > MAX_CELLS {
            let most_states = (1..).take_while(|&states| size(states) <= MAX_CELLS).count();
            return Err(LearnError::TooManyStates { cells, limit: MAX_CELLS, most_states });
        }
        let states = self.states.unwrap_or(SIZES_TRIED[SIZES_TRIED.len() - 1]).max(10) as f64;
        if problem.steps as f64 * self.iterations as f64 * states * states > MAX_WORK {
            return Err(LearnError::TooSlow);
        }
        Ok(Needs::default())
    }
}

struct EmLearner {
    alphabet: Alphabet,
    /// Each size tried, with its bits per step on the steps held out.
    sizes: Vec<(usize, f64)>,
    /// Bits per step of the model that went into each iteration.
    bits: Vec<f64>,
    counts: Option<Parameters>,
}

impl Em {
    fn start(self, Task { alphabet, rng, .. }: Task, training: Arc<Training>) -> Paced<EmLearner> {
        let learner = EmLearner { alphabet, sizes: Vec::new(), bits: Vec::new(), counts: None };
        Paced::new(learner, |pace, shared| async move {
            let mut tying = ParameterTying::new(Family::ActionEmissions);
            let sequence = training.steps.iter().map(|step| tying.add(step)).collect();
            let mut fitter =
                Fitter { tying: Arc::new(tying), sequence, iterations: self.iterations, rng, pace, shared };
            fitter.fit(self.states).await;
        })
    }
}

struct Fitter {
    tying: Arc<ParameterTying>,
    sequence: Vec<EncodedStep>,
    iterations: usize,
    rng: Rng,
    pace: Arc<Pace>,
    shared: Shared<EmLearner>,
}

/// One iteration: the next counts, and the log-likelihood of the model that these counts make.
async fn iterate(counts: &Parameters, sequence: &[EncodedStep], pace: &Pace) -> (Parameters, f64) {
    ForwardBackward::new(&counts.probabilities(Smoothing::NONE), NEGLIGIBLE_BELIEF)
        .expected_counts(sequence, pace)
        .await
}

impl Fitter {
    async fn fit(&mut self, states: Option<usize>) {
        let states = match states {
            Some(states) => states,
            None => self.choose_size().await,
        };
        let mut counts = self.random_start(states);
        let scored = self.scored_steps(&self.sequence);
        for iteration in 1..=self.iterations {
            let log_likelihood;
            (counts, log_likelihood) = iterate(&counts, &self.sequence, &self.pace).await;
            self.shared.update(|learner| {
                learner.bits.push(-log_likelihood / LN_2 / scored);
                learner.counts = Some(counts.clone());
            });
            if iteration < self.iterations {
                self.pace.pause_at(iteration as f64 / self.iterations as f64).await;
            }
        }
    }

    /// How many have an observation, or 1 if none has.
    fn scored_steps(&self, sequence: &[EncodedStep]) -> f64 {
        let pairs = sequence.iter().map(|step| self.tying.factorisations[step.factorisation()].pair);
        pairs.filter(|pair| !pair.is_missing()).count().max(1) as f64
    }

    fn random_start(&mut self, states: usize) -> Parameters {
        Parameters::random(Shape::with_states(self.tying.clone(), states), &mut self.rng)
    }

    async fn choose_size(&mut self) -> usize {
        let length = self.sequence.len().min(MAX_CHOOSING_STEPS);
        let (cut, mut best, mut failures) = (length * 4 / 5, (SIZES_TRIED[0], f64::INFINITY), 0);
        for states in SIZES_TRIED {
            if failures == PATIENCE || self.tying.operator_entries(states) > MAX_CELLS {
                break;
            }
            let mut counts = self.random_start(states);
            for _ in 0..self.iterations {
                counts = iterate(&counts, &self.sequence[..cut], &self.pace).await.0;
            }
            let trained_on = iterate(&counts, &self.sequence[..cut], &self.pace).await.1;
            let whole = iterate(&counts, &self.sequence[..length], &self.pace).await.1;
            let bits = (trained_on - whole) / LN_2 / self.scored_steps(&self.sequence[cut..length]);
            self.shared.update(|learner| learner.sizes.push((states, bits)));
            (best, failures) = if bits < best.1 { ((states, bits), 0) } else { (best, failures + 1) };
            self.pace.pause().await;
        }
        best.0
    }
}

impl Learner for EmLearner {
    fn model(&self) -> Option<Model> {
        let counts = self.counts.as_ref()?;
        Some(match Pruning::new(&counts.shape, MAX_OPERATOR_ENTRIES) {
            Some(pruning) => pruning.model(counts, self.alphabet),
            None => counts.probabilities(Smoothing::NONE).model(counts, self.alphabet),
        })
    }

    fn notes(&self) -> Vec<String> {
        let pruning =
            self.counts.iter().filter_map(|counts| Pruning::new(&counts.shape, MAX_OPERATOR_ENTRIES));
        pruning.map(|pruning| pruning.note()).collect()
    }

    fn snapshot(&self, _name_of: TestNamer) -> Vec<Diagram> {
        let points = self.bits.iter().enumerate().map(|(done, &bits)| [done as f64, bits]).collect();
        let mut diagrams = vec![Diagram {
            subject: Subject::Likelihood,
            figure: Figure::Plot {
                x_axis: "Iterations done",
                y_axis: "Bits per training step",
                scatter: false,
                series: vec![Series { name: "Training steps", points }],
            },
        }];
        let chosen = self.counts.as_ref().map(|counts| counts.shape.state_count());
        let bar = |&(states, bits): &(usize, f64)| Bar {
            label: format!("{states} states"),
            value: bits,
            marked: Some(states) == chosen,
        };
        if !self.sizes.is_empty() {
            let bars = self.sizes.iter().map(bar).collect();
            diagrams.push(Diagram {
                subject: Subject::StateCountSelection,
                figure: Figure::Bars { axis: "Bits per held-out step", log: false, bars, threshold: None },
            });
        }
        diagrams
    }
}
