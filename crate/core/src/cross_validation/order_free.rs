//! A model that learns each episode's own frequencies, and to which the order of the steps is nothing.
//!
//! Rule: Pr(o | a) = (n(a, o) + c q(o | a)) / (n(a) + c), with the counts of the episode so far, and q the model without
//! memory. The concentration c is the one that predicts the training steps best.
//! Source: Pólya's urn, as in Blackwell and MacQueen 1973.

use super::scoring::HeldOut;
use crate::domain::Alphabet;
use crate::model::Model;
use crate::steps::{Step, episodes};
use alloc::{vec, vec::Vec};

const CONCENTRATIONS: [f64; 12] = [0.1, 0.3, 1.0, 2.0, 4.0, 8.0, 16.0, 32.0, 100.0, 300.0, 1000.0, 1e9];
/// What one step counts as, in multiplications, for all the concentrations.
const WORK_PER_STEP: u64 = 2000;

/// For each step that is not missing, how often its episode has had its pair before, and its action.
fn earlier_counts(alphabet: Alphabet, steps: &[Step]) -> Vec<[f64; 2]> {
    let (mut by_pair, mut by_action) = (vec![0.0; alphabet.pair_count()], vec![0.0; alphabet.actions]);
    let mut counts = Vec::with_capacity(steps.len());
    for episode in episodes(steps) {
        for step in episode {
            let Some(step) = Some(step).filter(|step| !step.pair.is_missing()) else {
                counts.push([0.0; 2]);
                continue;
            };
            let both =
                [&mut by_pair[alphabet.index(step.pair)], &mut by_action[usize::from(step.pair.action)]];
            counts.push(both.map(|count| core::mem::replace(count, *count + 1.0)));
        }
        for step in episode.iter().filter(|step| !step.pair.is_missing()) {
            (by_pair[alphabet.index(step.pair)], by_action[usize::from(step.pair.action)]) = (0.0, 0.0);
        }
    }
    counts
}

/// Its loss on each held-out block.
pub async fn losses(held_out: &HeldOut<'_>, memoryless: &Model, training: &[Step]) -> Vec<f64> {
    let (alphabet, start) = (memoryless.alphabet, memoryless.start());
    let mut base = vec![0.0; alphabet.pair_count()];
    (0..)
        .zip(base.chunks_mut(alphabet.observations))
        .for_each(|(action, row)| memoryless.predict(&start, action, row));
    let totals: Vec<f64> = base.chunks(alphabet.observations).map(|row| held_out.known_share(row)).collect();
    let bits = |step: &Step, [of_pair, of_action]: [f64; 2], concentration: f64| {
        let usual = base[alphabet.index(step.pair)] / totals[usize::from(step.pair.action)];
        -libm::log2((of_pair + concentration * usual) / (of_action + concentration))
    };
    let total = |steps: &[Step], counts: &[[f64; 2]], concentration: f64| -> f64 {
        let scored = steps.iter().zip(counts).filter(|(step, _)| held_out.is_scored(step));
        scored.map(|(step, &counts)| bits(step, counts, concentration)).sum()
    };

    let counts = earlier_counts(alphabet, training);
    let tried = CONCENTRATIONS.map(|concentration| (concentration, total(training, &counts, concentration)));
    let (concentration, _) =
        tried.into_iter().fold(tried[0], |best, next| if next.1 < best.1 { next } else { best });
    held_out.pace.spend(WORK_PER_STEP * training.len() as u64).await;

    let (steps, counts) = (&held_out.folds.steps, earlier_counts(alphabet, &held_out.folds.steps));
    held_out
        .blocks
        .iter()
        .map(|block| total(&steps[block.clone()], &counts[block.clone()], concentration))
        .collect()
}
