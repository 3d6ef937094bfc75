//! How well a state comes back when the model is fitted again, with another seed and without one fold.
//!
//! Rule: decode the log with both models. Give each state of the refit to the state whose probability correlates most
//! with its own. A state's recovery is its correlation with the sum of those that it was given.

use super::Folds;
use crate::learner::paced::Pace;
use crate::numeric::Rng;
use crate::numeric::vector::{add_scaled, argmax, dot};
use crate::states::{HiddenStates, Smoother};
use crate::steps::sample_of;
use alloc::{vec, vec::Vec};

/// A state comes back in a refit with at least this correlation.
pub const RECOVERED: f64 = 0.8;
/// Probabilities are compared at about so many steps, out of a sample of so many.
const COMPARED_STEPS: usize = 2000;
const DECODED_STEPS: usize = 30_000;
/// What decoding a step counts as, in multiplications, for each state.
const WORK_PER_STATE: u64 = 300;

/// For each group of states, its probability at the steps that are compared, in 255ths.
pub type Decoded = Vec<Vec<u8>>;

pub(super) async fn decode(folds: &Folds, states: &HiddenStates<'_>, pace: &Pace) -> Decoded {
    let (steps, grouping) = (sample_of(&folds.blocks.steps, DECODED_STEPS), states.grouping());
    let (mut smoother, mut sums) = (Smoother::new(states, &steps), vec![0.0; grouping.count()]);
    let (mut rng, chance) = (Rng::from_word(1), COMPARED_STEPS as f64 / steps.len() as f64);
    let mut decoded = vec![Vec::new(); grouping.count()];
    while let Some(probabilities) = smoother.next_step() {
        if rng.chance(chance) {
            grouping.sum(probabilities, &mut sums);
            decoded.iter_mut().zip(&sums).for_each(|(own, sum)| own.push((sum * 255.0 + 0.5) as u8));
        }
        pace.spend(WORK_PER_STATE * states.count() as u64).await;
    }
    decoded
}

fn centred(probabilities: &[u8]) -> Vec<f64> {
    let mean = probabilities.iter().map(|&part| f64::from(part)).sum::<f64>() / probabilities.len() as f64;
    probabilities.iter().map(|&part| f64::from(part) - mean).collect()
}

/// It is 0 where either never changes.
fn correlation(left: &[f64], right: &[f64]) -> f64 {
    dot(left, right) / libm::sqrt(dot(left, left) * dot(right, right)).max(f64::MIN_POSITIVE)
}

/// For each of its own states.
pub(super) fn matched(own: &Decoded, refit: &Decoded) -> Vec<f64> {
    let own: Vec<Vec<f64>> = own.iter().map(|state| centred(state)).collect();
    let mut given = vec![vec![0.0; own[0].len()]; own.len()];
    for other in refit.iter().map(|state| centred(state)) {
        let best = argmax(own.iter().map(|own| correlation(own, &other)));
        add_scaled(&mut given[best], 1.0, &other);
    }
    // A state that only comes before an episode's first step is never decoded, and so cannot fail to come back.
    let recovery = |(own, given): (&Vec<f64>, &Vec<f64>)| {
        if dot(own, own) > 0.0 { correlation(own, given).max(0.0) } else { 1.0 }
    };
    own.iter().zip(&given).map(recovery).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_state_comes_back_in_any_place_and_in_parts_but_not_once_it_is_merged() {
        let own = vec![vec![255, 255, 0, 0, 0, 0], vec![0, 0, 255, 255, 0, 0], vec![0, 0, 0, 0, 255, 255]];
        let split = vec![own[2].clone(), vec![255, 0, 0, 0, 0, 0], own[1].clone(), vec![0, 255, 0, 0, 0, 0]];
        assert!(matched(&own, &split).iter().all(|correlation| (correlation - 1.0).abs() < 1e-12));
        let found = matched(&own, &vec![own[0].clone(), vec![0, 0, 255, 255, 255, 255]]);
        assert!(
            (found[0] - 1.0).abs() < 1e-12 && (found[1] - 0.5).abs() < 1e-12 && found[2] == 0.0,
            "{found:?}"
        );
    }
}
