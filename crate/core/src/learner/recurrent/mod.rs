//! The neural baseline: a small gated recurrent network, with nothing to tune.
//!
//! Rule: minimise the log loss by gradient descent in rounds, and keep the averaged weights of the round that
//! predicts held-out steps best. Then train a little more, at a lower rate, on all the steps.
//! Source: the units are those of Cho et al. 2014.

mod adam;
mod descent;
mod gradient;
#[cfg(test)]
mod tests;
mod untrained;

use super::figure::{Diagram, Figure, Series, Subject};
use super::paced::{Pace, Paced, Shared};
use super::{Learner, Method, Start, Task, TestNamer};
use crate::model::{Dynamics, Guard, Model};
use crate::numeric::units::ZERO;
use crate::settings;
use crate::steps::Step;
use alloc::{boxed::Box, format, string::String, vec, vec::Vec};
use descent::{Descent, Loss};
use untrained::MOST_CLASSES;

const MOST_ROUNDS: usize = 40;
/// Rounds without a gain before it stops.
const PATIENCE: usize = 8;
/// A smaller gain, in bits per step, counts as none.
const LEAST_GAIN: f64 = 1e-4;
/// A network must predict the held-out steps better than the priors by this many nats in all. Luck gives that
/// less than one time in 20, however few they are.
const LEAST_EVIDENCE: f64 = 3.0;
/// The rounds on all the steps, and their share of the learning rate.
const LAST_ROUNDS: usize = 5;
const LAST_RATE: f32 = 0.3;
/// A round is about one pass. With many steps it is this long, or a fortieth of them if that is more.
const LONG_ROUND: usize = 100_000;

settings! {
    /// `recurrent`: a gated recurrent network. It has no settings.
    pub struct Recurrent {}
}

impl Method for Recurrent {
    const NAME: &str = "recurrent";
    const TITLE: &str = "Recurrent network";
    const ABOUT: &str = "A small neural network, of 48 gated recurrent units (Cho et al. 2014). It is a strong baseline on real logs, but its state has no plain meaning, and no plan can be made in it.";
    const TAKES_MISSING: bool = true;
    const START: Start<Self> = Start::Batch(|_, task, training| {
        Box::new(Paced::new(RecurrentLearner::default(), |pace, shared| async move {
            train(task, &training.steps, &pace, shared).await
        }))
    });
}

/// The best network so far, and how training went.
#[derive(Default)]
struct RecurrentLearner {
    model: Option<Model>,
    /// By round, in bits per step.
    training_losses: Vec<[f64; 2]>,
    held_out_losses: Vec<[f64; 2]>,
    best_round: usize,
    notes: Vec<String>,
}

async fn train(mut task: Task, steps: &[Step], pace: &Pace, mut shared: Shared<RecurrentLearner>) {
    let mut best = untrained::network(task.alphabet, steps, &mut task.rng);
    let mut descent = Descent::new(&best, steps, task.rng);
    let model_of = |network| {
        let guard = Guard::with_floor_after(steps.len(), task.alphabet);
        Some(Model::new(task.alphabet, Dynamics::Recurrent(network), guard))
    };
    // Round 0 predicts the priors.
    best.weights[best.layout.outputs.clone()].fill(ZERO);
    let mut memoryless = descent.held_out_loss(&best.weights, pace).await;
    shared.update(|learner| {
        learner.model = model_of(best.clone());
        learner.held_out_losses.push([0.0, memoryless.bits_per_step()]);
        let symbols = [("actions", best.layout.actions), ("observations", best.layout.observations)];
        for (symbols, _) in symbols.into_iter().filter(|&(_, classes)| classes > MOST_CLASSES) {
            learner.notes.push(format!("It tells apart only the {MOST_CLASSES} commonest {symbols}."));
        }
    });
    memoryless.nats -= LEAST_EVIDENCE;

    let (to_beat, chance) =
        (memoryless.bits_per_step(), Loss { nats: LEAST_EVIDENCE, ..memoryless }.bits_per_step());
    let (mut least, mut best_round) = (to_beat, 0);
    let round_length = (steps.len() - memoryless.count).min(LONG_ROUND.max(steps.len() / MOST_ROUNDS));
    let progress = |round: usize| round as f64 / (MOST_ROUNDS + LAST_ROUNDS + 1) as f64;
    for round in 1..=MOST_ROUNDS {
        let training = descent.round(round_length, pace).await.bits_per_step();
        let average = descent.adam.average.clone();
        let held_out = descent.held_out_loss(&average, pace).await.bits_per_step();
        // Stopping in the first rounds costs much if it is wrong, so it takes more than a chance difference.
        let margin = if round <= PATIENCE { chance } else { -LEAST_GAIN };
        if held_out < to_beat.min(least + margin) {
            (least, best_round, best.weights) = (held_out, round, average);
        }
        shared.update(|learner| {
            learner.training_losses.push([round as f64, training]);
            learner.held_out_losses.push([round as f64, held_out]);
            (learner.model, learner.best_round) = (model_of(best.clone()), best_round);
        });
        pace.pause_at(progress(round)).await;
        // Memory may take some rounds to appear at all.
        if round >= best_round.max(PATIENCE) + PATIENCE {
            break;
        }
    }

    if best_round == 0 {
        let note = "No round of training predicted the held-out steps clearly better than the observations' frequencies, so the model has only those.";
        return shared.update(|learner| learner.notes.push(note.into()));
    }
    descent.take_in_held_out(&best.weights);
    descent.adam.rate *= LAST_RATE;
    for round in 1..=LAST_ROUNDS {
        descent.round(round_length, pace).await;
        pace.pause_at(progress(MOST_ROUNDS + round)).await;
    }
    // Steps that have now been trained on can only cost more if training has gone astray.
    best.weights.clone_from(&descent.adam.average);
    if descent.held_out_loss(&best.weights, pace).await.bits_per_step() < least {
        shared.update(|learner| learner.model = model_of(best));
    }
}

impl Learner for RecurrentLearner {
    fn model(&self) -> Option<Model> {
        self.model.clone()
    }

    fn snapshot(&self, _name_of: TestNamer) -> Vec<Diagram> {
        if self.training_losses.is_empty() {
            return Vec::new();
        }
        let series = vec![
            Series { name: "Training steps", points: self.training_losses.clone() },
            Series { name: "Held-out steps", points: self.held_out_losses.clone() },
        ];
        vec![Diagram {
            subject: Subject::TrainingCurve { best_round: self.best_round },
            figure: Figure::Plot { x_axis: "Round", y_axis: "Bits per step", scatter: false, series },
        }]
    }

    fn notes(&self) -> Vec<String> {
        self.notes.clone()
    }
}
