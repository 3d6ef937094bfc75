//! A regression can predict below zero and lose its way. The guard against that is chosen on training steps.

use super::{Moments, SuffixArray};
use crate::domain::Test;
use crate::model::{ForwardFilter, Guard, Linear, Model};
use crate::numeric::vector::{at_least, normalise};
use crate::steps::{Step, observed_places};
use alloc::{vec, vec::Vec};

const RESTART_LEVELS: [f64; 4] = [0.0, 0.005, 0.03, 0.15];
const FLOORS: [f64; 5] = [0.0, 1e-4, 1e-3, 0.003, 0.01];
const MIXES: [f64; 8] = [1e-5, 1e-4, 1e-3, 0.003, 0.01, 0.03, 0.1, 0.3];
/// Each guard is tried on a sixteenth of the steps, within these limits and this many multiplications.
const TRIAL_STEPS: [usize; 2] = [2000, 50_000];
const TRIAL_WORK: usize = 40_000_000;
const STEPS_PER_OBSERVATION: usize = 10;
/// The chances of this many steps are multiplied before their logarithm is taken. They cannot underflow.
pub(super) const BLOCK: usize = 10;

/// The model on the first `size` entries of the state, with the guard that loses the fewest bits.
/// `core_tests` is empty unless the entries are their predictions.
pub fn guarded(
    moments: &Moments,
    size: usize,
    core_tests: &[Test],
    counts: &SuffixArray,
    steps: &[Step],
) -> Model {
    with_best_guard(moments.solve(size), moments.mean_state(size), core_tests, counts, steps)
}

/// The same for any operators.
pub fn with_best_guard(
    linear: Linear,
    mean_state: Vec<f64>,
    core_tests: &[Test],
    counts: &SuffixArray,
    steps: &[Step],
) -> Model {
    let guard = Guard {
        memoryless: memoryless(counts),
        clip: (!core_tests.is_empty()).then_some([0.0, 1.0]),
        restart_state: Some(mean_state),
        ..Guard::default()
    };
    let mut model = Model { core_tests: core_tests.to_vec(), ..Model::linear(linear, guard) };
    let wanted = (steps.len() / 16).clamp(TRIAL_STEPS[0], TRIAL_STEPS[1]);
    let trial = leading_steps(steps, wanted.min(affordable_steps(&model, TRIAL_WORK)));
    // The training steps hold no surprises, so the share of new cases to expect is set from their number.
    let least_mix = (counts.pairs().len() as f64 / counts.anywhere().count()).min(0.5);
    let mut best: Option<(f64, Smoothed)> = None;
    for restart_below in RESTART_LEVELS {
        model.guard.restart_below = restart_below;
        let smoothed = best_smoothing(&model, trial, least_mix);
        if best.as_ref().is_none_or(|best| smoothed.bits < best.1.bits) {
            best = Some((restart_below, smoothed));
        }
    }
    if let Some((restart_below, Smoothed { floor, mix, .. })) = best {
        model.guard = Guard { restart_below, floor, mix, ..model.guard };
    }
    model
}

/// The first steps, with so many observations if there are as many. Missing ones cost work too, so those at the start are
/// skipped and the rest are limited.
pub fn leading_steps(steps: &[Step], observations: usize) -> &[Step] {
    let steps = &steps[observed_places(steps).next().unwrap_or(0)..];
    let steps = &steps[..steps.len().min(observations.saturating_mul(STEPS_PER_OBSERVATION))];
    &steps[..observed_places(steps).nth(observations).unwrap_or(steps.len())]
}

/// How many steps the model can predict within so many multiplications.
pub(super) fn affordable_steps(model: &Model, work: usize) -> usize {
    let size = model.dimension().unwrap_or(1);
    (work / (size * (size + model.alphabet.observations))).max(200)
}

pub(super) struct Smoothed {
    floor: f64,
    mix: f64,
    /// The loss on each [`BLOCK`] of observed steps, and on all.
    pub losses: Vec<f64>,
    bits: f64,
}

/// What a model predicted for one step, before any smoothing.
struct RawPrediction {
    chance: f64,
    memoryless: f64,
    /// How many observations it thought impossible. A floor raises each of them.
    ruled_out: f64,
}

/// The floor and the mix that lose the fewest bits on the steps, whatever the model's own are.
pub(super) fn best_smoothing(model: &Model, steps: &[Step], least_mix: f64) -> Smoothed {
    let outcomes = outcomes(model, steps);
    let floored = FLOORS.map(|floor| {
        let chance =
            |outcome: &RawPrediction| at_least(outcome.chance, floor) / (1.0 + floor * outcome.ruled_out);
        outcomes.iter().map(|outcome| [chance(outcome), outcome.memoryless]).collect::<Vec<_>>()
    });
    let smoothed = |place: usize, mix: f64| {
        let chance = |&[floored, memoryless]: &[f64; 2]| floored + mix * (memoryless - floored);
        let loss = |block: &[[f64; 2]]| -libm::log2(block.iter().map(chance).product());
        let losses: Vec<f64> = floored[place].chunks(BLOCK).map(loss).collect();
        Smoothed { floor: FLOORS[place], mix, bits: losses.iter().sum(), losses }
    };
    let mixes = MIXES.into_iter().filter(|&mix| mix > least_mix).chain([least_mix]);
    let others = mixes.flat_map(|mix| (0..FLOORS.len()).map(move |place| smoothed(place, mix)));
    others.fold(smoothed(0, least_mix), |best, next| if next.bits < best.bits { next } else { best })
}

fn outcomes(model: &Model, steps: &[Step]) -> Vec<RawPrediction> {
    let Some(linear) = model.as_linear() else { return Vec::new() };
    let (mut filter, mut prediction) = (ForwardFilter::new(model), vec![0.0; model.alphabet.observations]);
    let outcome = |step: &Step| {
        filter.take(*step, |filter| {
            linear.readout(step.pair.action).apply(&filter.state().vector, &mut prediction)
        });
        Guard::default().make_valid(step.pair.action, &mut prediction);
        (!step.pair.is_missing()).then(|| RawPrediction {
            chance: prediction[usize::from(step.pair.observation)],
            memoryless: model.guard.memoryless[model.alphabet.index(step.pair)],
            ruled_out: prediction.iter().filter(|&&chance| chance == 0.0).count() as f64,
        })
    };
    steps.iter().filter_map(outcome).collect()
}

/// Pr(o | a), with one more count for each observation seen, shared among all (Witten and Bell 1991).
fn memoryless(counts: &SuffixArray) -> Vec<f64> {
    let alphabet = counts.alphabet;
    let mut chances = vec![0.0; alphabet.pair_count()];
    for (pair, count) in counts.pairs() {
        chances[alphabet.index(pair)] = count;
    }
    for of_action in chances.chunks_exact_mut(alphabet.observations) {
        let kinds = of_action.iter().filter(|&&count| count > 0.0).count().max(1);
        of_action.iter_mut().for_each(|count| *count += kinds as f64 / alphabet.observations as f64);
        normalise(of_action);
    }
    chances
}
