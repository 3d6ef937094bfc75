//! A regression can predict below zero and lose its way. The guard against that is chosen on training steps.

use super::{Counts, Moments};
use crate::domain::Test;
use crate::model::{Guard, Model};
use crate::numeric::vector::normalise;
use crate::stream::Step;
use alloc::{vec, vec::Vec};

const RESTART_LEVELS: [f64; 4] = [0.0, 0.005, 0.03, 0.15];
const MIXES: [f64; 8] = [1e-5, 1e-4, 1e-3, 0.003, 0.01, 0.03, 0.1, 0.3];
/// Each guard is tried on a sixteenth of the steps, within these limits and this many multiplications.
const TRIAL_STEPS: [usize; 2] = [2000, 50_000];
const TRIAL_WORK: usize = 40_000_000;

/// The model on the first `size` entries of the state, with the guard that loses the fewest bits.
/// `core_tests` is empty unless the entries are their predictions.
pub fn guarded(
    moments: &Moments,
    size: usize,
    core_tests: &[Test],
    counts: &Counts,
    steps: &[Step],
) -> Model {
    let guard = Guard {
        memoryless: memoryless(counts),
        clip: (!core_tests.is_empty()).then_some([0.0, 1.0]),
        restart_state: Some(moments.mean_state(size)),
        ..Guard::default()
    };
    let mut model = Model { core_tests: core_tests.to_vec(), ..Model::linear(moments.solve(size), guard) };
    let wanted = (steps.len() / 16).clamp(TRIAL_STEPS[0], TRIAL_STEPS[1]);
    let trial = &steps[..wanted.min(affordable_steps(&model, TRIAL_WORK)).min(steps.len())];
    // The training steps hold no surprises, so the share of new cases to expect is set from their number.
    let least_mix = (counts.pairs().len() as f64 / counts.anywhere().count()).min(0.5);
    let mut best = (f64::INFINITY, 0.0, least_mix);
    for restart_below in RESTART_LEVELS {
        model.guard.restart_below = restart_below;
        let chances = chances_given(&model, trial);
        for mix in MIXES.into_iter().filter(|&mix| mix > least_mix).chain([least_mix]) {
            let mixed = trial.iter().zip(&chances).map(|(step, chance)| {
                chance + mix * (model.guard.memoryless[model.alphabet.index(step.pair)] - chance)
            });
            let bits: f64 = mixed.map(|chance| -libm::log2(chance)).sum();
            if bits < best.0 {
                best = (bits, restart_below, mix);
            }
        }
    }
    (_, model.guard.restart_below, model.guard.mix) = best;
    model
}

/// How many steps the model can predict within so many multiplications.
pub(super) fn affordable_steps(model: &Model, work: usize) -> usize {
    let size = model.dimension().unwrap_or(1);
    (work / (size * (size + model.alphabet.observations))).max(200)
}

/// The probability that the model gives to each observation before it sees it.
pub(super) fn chances_given(model: &Model, steps: &[Step]) -> Vec<f64> {
    let (mut state, mut prediction) = (model.start(), vec![0.0; model.alphabet.observations]);
    let chance = |step: &Step| {
        model.prepare(&mut state, step);
        model.predict(&state, step.pair.action, &mut prediction);
        model.update(&mut state, step.pair);
        prediction[usize::from(step.pair.observation)]
    };
    steps.iter().map(chance).collect()
}

/// Pr(o | a), with one more count for each observation seen, shared among all (Witten and Bell 1991).
fn memoryless(counts: &Counts) -> Vec<f64> {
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
