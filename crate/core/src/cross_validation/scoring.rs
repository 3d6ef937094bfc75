//! A model's loss on the blocks of one fold.

use super::Folds;
use crate::learner::paced::Pace;
use crate::model::{Model, State};
use crate::numeric::vector::add_scaled;
use crate::steps::{Step, sample_of};
use alloc::{vec, vec::Vec};
use core::ops::Range;

/// What one step of a model counts as, in multiplications: this, and the next for each number of its state.
const WORK_PER_STEP: u64 = 500;
const WORK_PER_NUMBER: u64 = 200;
/// A model's usual state is its mean over so many training steps.
const USUAL_STEPS: usize = 5000;

/// The held-out steps of one fold, and how they are scored.
pub struct HeldOut<'folds> {
    pub folds: &'folds Folds,
    pub blocks: Vec<Range<usize>>,
    pub pace: &'folds Pace,
    is_known: Vec<bool>,
    knows_all: bool,
}

fn work_per_step(state: &State, model: &Model) -> u64 {
    WORK_PER_STEP + WORK_PER_NUMBER * state.vector.len() as u64 + 10 * model.alphabet.observations as u64
}

/// Takes in steps, and starts again wherever an episode does.
pub fn follow(model: &Model, state: &mut State, steps: &[Step]) {
    for step in steps {
        if step.starts_episode {
            model.restart(state);
        }
        model.update(state, step.pair);
    }
}

/// The state of a model that has been told nothing of where it is in an episode.
pub fn usual_state(model: &Model, training: &[Step]) -> State {
    let mut state = model.start();
    let mut usual = vec![0.0; state.vector.len()];
    let sample = sample_of(training, USUAL_STEPS);
    for step in sample.chunks(1) {
        follow(model, &mut state, step);
        add_scaled(&mut usual, 1.0 / sample.len() as f64, &state.vector);
    }
    state.vector = model.guard.restart_state.clone().unwrap_or(usual);
    state
}

/// A model that sees only so many steps before the one that it predicts.
pub struct Windowed<'model> {
    pub model: &'model Model,
    pub usual: &'model State,
    pub state: State,
}

impl Windowed<'_> {
    /// With a window of no steps it does not know where an episode starts, either.
    pub fn predict(&mut self, steps: &[Step], place: usize, window: usize, prediction: &mut [f64]) {
        let recent = &steps[place.saturating_sub(window)..place];
        self.state.vector.clone_from(&self.usual.vector);
        if steps[place].starts_episode && window > 0 {
            self.model.restart(&mut self.state);
        } else {
            let first = recent.iter().rposition(|step| step.starts_episode).unwrap_or(0);
            follow(self.model, &mut self.state, &recent[first..]);
        }
        self.model.predict(&self.state, steps[place].pair.action, prediction);
    }
}

impl<'folds> HeldOut<'folds> {
    pub fn new(folds: &'folds Folds, fold: usize, pace: &'folds Pace) -> Self {
        let blocks = folds.ranges(fold, true);
        let is_known = folds.is_known(fold);
        Self { folds, blocks: blocks.collect(), pace, knows_all: !is_known.contains(&false), is_known }
    }

    pub fn is_scored(&self, step: &Step) -> bool {
        self.is_known.get(usize::from(step.pair.observation)) == Some(&true)
    }

    /// For each block, how many of its steps are scored.
    pub fn counts(&self) -> Vec<f64> {
        let scored = |block: &Range<usize>| {
            self.folds.blocks.steps[block.clone()].iter().filter(|step| self.is_scored(step))
        };
        self.blocks.iter().map(|block| scored(block).count() as f64).collect()
    }

    /// What a prediction gives to the known observations.
    fn known_share(&self, prediction: &[f64]) -> f64 {
        let known = prediction.iter().zip(&self.is_known).filter(|(_, is_known)| **is_known);
        if self.knows_all { 1.0 } else { known.map(|(chance, _)| chance).sum() }
    }

    /// The loss of a scored step, given that its observation is a known one. So no model gains by what it keeps for
    /// observations that training never showed.
    fn bits(&self, prediction: &[f64], step: &Step) -> f64 {
        -libm::log2(prediction[usize::from(step.pair.observation)] / self.known_share(prediction))
    }

    /// Shows `visit` each scored step's block and place, and what the model predicts from all of its episode so far.
    pub async fn each_step(
        &self,
        model: &Model,
        steps: &[Step],
        visit: &mut (dyn FnMut(usize, usize, &[f64]) + Send),
    ) {
        let (mut state, mut prediction, mut reached) =
            (model.start(), vec![0.0; model.alphabet.observations], 0);
        for (number, block) in self.blocks.iter().enumerate() {
            let start = steps[reached..=block.start].iter().rposition(|step| step.starts_episode);
            for (place, step) in steps[..block.end].iter().enumerate().skip(reached + start.unwrap_or(0)) {
                if step.starts_episode {
                    model.restart(&mut state);
                }
                if place >= block.start && self.is_scored(step) {
                    model.predict(&state, step.pair.action, &mut prediction);
                    visit(number, place, &prediction);
                }
                model.update(&mut state, step.pair);
                self.pace.spend(work_per_step(&state, model)).await;
            }
            reached = block.end;
        }
    }

    /// For each block, in bits. `steps` are those of the folds, in their order or shuffled.
    pub async fn losses(&self, model: &Model, steps: &[Step]) -> Vec<f64> {
        let mut losses = vec![0.0; self.blocks.len()];
        let mut add = |block: usize, place: usize, prediction: &[f64]| {
            losses[block] += self.bits(prediction, &steps[place])
        };
        self.each_step(model, steps, &mut add).await;
        losses
    }

    /// The same, for a model that sees only a window of steps.
    pub async fn windowed_losses(&self, windowed: &mut Windowed<'_>, window: usize) -> Vec<f64> {
        let (steps, mut prediction) = (&self.folds.blocks.steps, vec![0.0; self.is_known.len()]);
        let mut losses = vec![0.0; self.blocks.len()];
        for (loss, block) in losses.iter_mut().zip(&self.blocks) {
            for place in block.clone().filter(|&place| self.is_scored(&steps[place])) {
                windowed.predict(steps, place, window, &mut prediction);
                *loss += self.bits(&prediction, &steps[place]);
                self.spend_steps(windowed, window + 1).await;
            }
        }
        losses
    }

    pub async fn spend_steps(&self, windowed: &Windowed<'_>, steps: usize) {
        self.pace.spend(steps as u64 * work_per_step(windowed.usual, windowed.model)).await;
    }
}
