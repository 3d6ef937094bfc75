//! The network before training: its classes, its priors and its first weights.

use crate::domain::Alphabet;
use crate::model::network::{GATES, Layout, Network};
use crate::numeric::Rng;
use crate::numeric::units::{UNITS, ZERO, entries_mut};
use crate::numeric::vector::normalise;
use crate::steps::Step;
use alloc::{vec, vec::Vec};

/// The most actions, and the most observations, that have weights of their own. It bounds a step's work.
pub const MOST_CLASSES: usize = 500;
/// The update gates' biases run evenly between these, so that a unit begins with a memory of 1 to 55 steps.
/// Source: Tallec and Ollivier 2018.
const UPDATE_BIASES: [f32; 2] = [-2.0, 4.0];

/// The commonest symbols each have a class, if they occur twice. All the others share one.
fn classes(counts: &[u32]) -> Vec<u16> {
    let at_least = |least: u32| counts.iter().filter(|&&count| count >= least).count();
    // The count of the last symbol that gets a class, found bit by bit.
    let raised = |least: u32, bit: u32| least | u32::from(at_least(least | 1 << bit) >= MOST_CLASSES) << bit;
    let least = (0..31).rev().fold(0, raised).max(2);
    let (mut ties_left, mut classes, mut shared) = (MOST_CLASSES - at_least(least + 1), 0..u16::MAX, None);
    let class = |&count: &u32| {
        let is_own = count > least || (count == least && ties_left > 0);
        ties_left -= usize::from(is_own && count == least);
        if !is_own && shared.is_none() {
            shared = classes.next();
        }
        if is_own { classes.next() } else { shared }
    };
    counts.iter().filter_map(class).collect()
}

pub fn network(alphabet: Alphabet, steps: &[Step], rng: &mut Rng) -> Network {
    let (mut actions, mut observations) = (vec![0; alphabet.actions], vec![0; alphabet.observations]);
    for Step { pair, .. } in steps {
        actions[usize::from(pair.action)] += 1;
        if !pair.is_missing() {
            observations[usize::from(pair.observation)] += 1;
        }
    }
    let mut priors: Vec<f64> = observations.iter().map(|&count| f64::from(count) + 0.5).collect();
    normalise(&mut priors);
    let (action_classes, observation_classes) = (classes(&actions), classes(&observations));
    let layout = Layout::new(&action_classes, &observation_classes);

    let (mut weights, biases) = (vec![ZERO; layout.outputs.end], layout.inputs.start);
    // The inputs of a missing observation and of the pairs begin at 0.
    let inputs = biases + GATES..biases + GATES * (2 + layout.actions + layout.observations);
    for (rows, largest) in [(layout.recurrent.clone(), 0.17), (inputs, 0.35), (layout.outputs.clone(), 0.5)] {
        entries_mut(&mut weights[rows]).fill_with(|| (2.0 * rng.unit() as f32 - 1.0) * largest);
    }
    let [low, high] = UPDATE_BIASES;
    for (unit, bias) in entries_mut(&mut weights[biases..=biases]).iter_mut().enumerate() {
        *bias = low + (high - low) * unit as f32 / (UNITS - 1) as f32;
    }
    Network { action_classes, observation_classes, priors, layout, weights }
}
