//! Whether a model predicts the held-out part of a log better than simple memory does.

use crate::Trial;
use psr_core::learner::SimpleMemory;
use psr_core::model::{ActionUse, Model};
use psr_core::score::score_held_out;

/// Neighbouring steps are not independent, so chance is judged from this many stretches of them.
const STRETCHES: usize = 20;
/// Student's t for 99% on both sides, with one degree of freedom fewer than there are stretches.
const STANDARD_ERRORS: f64 = 2.861;
/// With fewer steps in a stretch, its mean is too far from normal for Student's t.
const LEAST_STRETCH: usize = 5;
/// A gain of fewer bits per step than this counts as none.
const NEGLIGIBLE_BITS: f64 = 0.01;

/// Whether one model beats another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Conclusion {
    /// The model is better, by more than chance and by more than is negligible.
    Better,
    /// Whatever the model gains on simple memory is negligible, chance allowed for.
    NoBetter,
    /// The data do not say.
    Unsure,
}

/// How many bits per step one model loses less than another.
#[derive(Clone, Copy, Debug)]
pub struct Gain {
    /// The mean.
    pub bits: f64,
    /// What it must exceed to count. `None` with too few steps to tell.
    pub needed: Option<f64>,
    /// What follows.
    pub conclusion: Conclusion,
}

/// A model beside simple memory, on the held-out part of a log.
#[derive(Clone, Copy, Debug)]
pub struct Comparison {
    /// The log loss per held-out step.
    pub bits: f64,
    /// That of simple memory, trained on the same steps.
    pub memory_bits: f64,
    /// How many steps it chose to remember.
    pub memory_order: usize,
    /// What the model gains on simple memory.
    pub gain: Gain,
    /// What simple memory itself gains on remembering nothing.
    pub memory_gain: Gain,
    /// How many steps both were scored on.
    pub held_out_steps: usize,
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

impl Gain {
    /// From the losses of both models at each step. `handicap` is what the other loses only because it
    /// estimates more numbers than it needs, and does not count as a gain.
    fn new(own: &[f64], other: &[f64], handicap: f64) -> Self {
        let edge = |stretch: usize| (own.len() as u64 * stretch as u64 / STRETCHES as u64) as usize;
        let gap = |stretch| {
            mean(&other[edge(stretch)..edge(stretch + 1)]) - mean(&own[edge(stretch)..edge(stretch + 1)])
        };
        let margin = (own.len() >= STRETCHES * LEAST_STRETCH).then(|| {
            let gaps: [f64; STRETCHES] = core::array::from_fn(gap);
            let variance = mean(&gaps.map(|gap| (gap - mean(&gaps)) * (gap - mean(&gaps))));
            STANDARD_ERRORS * libm::sqrt(variance / (STRETCHES - 1) as f64)
        });
        let bits = mean(other) - mean(own);
        let needed = margin.map(|margin| NEGLIGIBLE_BITS.max(margin + handicap));
        let conclusion = match margin.zip(needed) {
            Some((margin, _)) if bits + margin < NEGLIGIBLE_BITS => Conclusion::NoBetter,
            Some((_, needed)) if bits > needed => Conclusion::Better,
            _ => Conclusion::Unsure,
        };
        Self { bits, needed, conclusion }
    }
}

impl Comparison {
    /// There is one for a finished trial on a log with a held-out observation.
    pub fn of(trial: &Trial) -> Option<Self> {
        let (log, known) = trial.recorded()?;
        let model = trial.checkpoint_model().filter(|_| trial.is_finished())?;
        let losses = |model: &Model, actions| {
            let mut losses = Vec::new();
            score_held_out(log, known, model, actions, &mut |bits| losses.push(bits));
            losses
        };
        let own = Some(losses(model, ActionUse::All)).filter(|own| !own.is_empty())?;
        let memory = SimpleMemory::fit(model.alphabet, &log.steps[..trial.steps_given()]);
        let [remembering, forgetting] =
            [memory.order, 0].map(|order| losses(&memory.model_of_order(order), memory.actions));
        Some(Self {
            bits: mean(&own),
            memory_bits: mean(&remembering),
            memory_order: memory.order,
            gain: Gain::new(&own, &remembering, memory.estimation_bits()),
            memory_gain: Gain::new(&remembering, &forgetting, 0.0),
            held_out_steps: own.len(),
        })
    }
}
