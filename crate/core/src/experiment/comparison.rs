//! Whether a model predicts the held-out part of a log better than simple memory does.

use super::{Entrant, Job, Origin, RunSettings, Session, Trial};
use crate::model::{Dynamics, Model};
use crate::score::bits;
use crate::settings::Refusal;
use crate::stream::Step;
use alloc::{vec, vec::Vec};
use serde::Serialize;

/// Neighbouring steps are not independent, so chance is judged from this many stretches of them.
const STRETCHES: usize = 20;
/// Student's t for 95% on both sides, with one degree of freedom fewer than there are stretches.
const STANDARD_ERRORS: f64 = 2.093;

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Comparison {
    /// The log loss per held-out step.
    pub bits: f64,
    /// That of `markov` with `order=auto`, trained on the same steps.
    pub memory_bits: f64,
    /// How many steps it chose to remember.
    pub memory_order: usize,
    /// A gap between the two that is no wider than this may be chance. `None` with too few steps to tell.
    pub margin: Option<f64>,
    pub held_out_steps: usize,
    pub novel_steps: usize,
}

/// The log loss of each of the last `count` steps.
fn losses(model: &Model, steps: &[Step], count: usize) -> Vec<f64> {
    let (mut state, mut prediction) = (model.start(), vec![0.0; model.alphabet.observations]);
    let loss = |step: &Step| {
        model.prepare(&mut state, step);
        model.predict(&state, step.pair.action, &mut prediction);
        model.update(&mut state, step.pair);
        bits(prediction[usize::from(step.pair.observation)])
    };
    steps.iter().map(loss).collect::<Vec<f64>>().split_off(steps.len() - count)
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

fn margin(own: &[f64], other: &[f64]) -> Option<f64> {
    let edge = |stretch: usize| (own.len() as u64 * stretch as u64 / STRETCHES as u64) as usize;
    let gap = |stretch| {
        mean(&own[edge(stretch)..edge(stretch + 1)]) - mean(&other[edge(stretch)..edge(stretch + 1)])
    };
    (own.len() >= STRETCHES).then(|| {
        let gaps: [f64; STRETCHES] = core::array::from_fn(gap);
        let variance = mean(&gaps.map(|gap| (gap - mean(&gaps)) * (gap - mean(&gaps))));
        STANDARD_ERRORS * libm::sqrt(variance / (STRETCHES - 1) as f64)
    })
}

fn simple_memory(job: &Job) -> Result<Option<Model>, Refusal> {
    let mut entrant = Entrant::new("markov")?;
    entrant.values.set("order", "auto")?;
    let run = RunSettings { last_checkpoint_only: true, ..job.run };
    let mut trial = Session::default().start(Job::new(job.source.clone(), entrant, run, None)?);
    trial.advance(&|| 0.0, f64::INFINITY)?;
    Ok(trial.model())
}

impl Comparison {
    /// There is one for a finished trial on a log with a held-out part.
    pub fn of(trial: &Trial) -> Result<Option<Self>, Refusal> {
        let Origin::Recorded(log) = &trial.job().source.origin else { return Ok(None) };
        let held_out_steps = log.steps.len() - log.training_length();
        let Some(model) = trial.model().filter(|_| trial.is_finished() && held_out_steps > 0) else {
            return Ok(None);
        };
        let Some(memory @ Model { dynamics: Dynamics::Markov(tree), .. }) = &simple_memory(trial.job())?
        else {
            return Ok(None);
        };
        let steps = trial.data().test_run(trial.steps_given()).steps();
        let [own, other] = [&model, memory].map(|model| losses(model, steps, held_out_steps));
        Ok(Some(Self {
            bits: mean(&own),
            memory_bits: mean(&other),
            memory_order: tree.order(),
            margin: margin(&own, &other),
            held_out_steps,
            novel_steps: log.novel_steps(),
        }))
    }
}
