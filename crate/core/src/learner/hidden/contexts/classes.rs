//! Classes of actions that do alike, so that each can learn from the others' steps.

use super::features::{Answer, NOTHING};
use crate::domain::{Alphabet, Pair};
use crate::learner::paced::Pace;
use alloc::{vec, vec::Vec};

/// Fewer actions than this have enough steps each.
const LEAST_ACTIONS_TO_CLASSIFY: usize = 5;
const MAX_CLASSES: usize = 32;
/// What predicting one step from one table counts as, in multiplications.
const WORK_PER_STEP: u64 = 300;

/// A step, as the place of its last observation, and of that together with its own.
type Transition = [usize; 2];

/// How often each last observation, and each transition, occurred.
#[derive(Clone)]
struct Counts([Vec<f32>; 2]);

impl Counts {
    fn add(&mut self, steps: &[Transition], weight: f32) {
        for step in steps {
            self.0.iter_mut().zip(step).for_each(|(counts, &place)| counts[place] += weight);
        }
    }

    /// With `own` taken off each count, and one more step spread as in `pooled`.
    fn log_likelihood(&self, steps: &[Transition], pooled: &Self, own: f32) -> f64 {
        let chance = |&[last, both]: &Transition| {
            (self.0[1][both] - own + pooled.0[1][both] / pooled.0[0][last]) / (self.0[0][last] - own + 1.0)
        };
        steps.iter().map(|step| f64::from(libm::logf(chance(step)))).sum()
    }
}

/// Each action's class, counted from 1. Rule: in the order given, an action joins the class that best predicts
/// its observations from the one before, or starts one if its own other steps predict them better.
pub async fn action_classes(alphabet: Alphabet, pairs: &[Pair], actions: &[u16], pace: &Pace) -> Vec<Answer> {
    let mut classes = vec![NOTHING; alphabet.actions];
    if actions.len() < LEAST_ACTIONS_TO_CLASSIFY {
        return classes;
    }
    let whole = pairs.windows(2).filter(|two| !two[0].is_missing() && !two[1].is_missing());
    let key = |two: &[Pair]| {
        u64::from(two[0].observation) << 32 | u64::from(two[1].observation) << 16 | u64::from(two[1].action)
    };
    let mut keys: Vec<u64> = whole.map(key).collect();
    keys.sort_unstable();
    let (mut by_action, mut transitions) = (vec![Vec::<Transition>::new(); alphabet.actions], 0);
    for alike in keys.chunk_by(|left, right| left >> 16 == right >> 16) {
        alike
            .iter()
            .for_each(|&key| by_action[usize::from(key as u16)].push([(key >> 32) as usize, transitions]));
        transitions += 1;
    }
    let mut own = Counts([vec![0.0; alphabet.observations], vec![0.0; transitions]]);
    let (mut pooled, mut tables) = (own.clone(), Vec::<Counts>::new());
    by_action.iter().for_each(|steps| pooled.add(steps, 1.0));
    for &action in actions {
        let steps = &by_action[usize::from(action)];
        own.add(steps, 1.0);
        let alone =
            if tables.len() < MAX_CLASSES { own.log_likelihood(steps, &pooled, 1.0) } else { f64::MIN };
        own.add(steps, -1.0);
        let scores = tables.iter().map(|table| table.log_likelihood(steps, &pooled, 0.0)).enumerate();
        let (class, _) =
            scores.fold((tables.len(), alone), |best, next| if next.1 >= best.1 { next } else { best });
        if class == tables.len() {
            tables.push(own.clone());
        }
        tables[class].add(steps, 1.0);
        classes[usize::from(action)] = class as Answer + 1;
        pace.spend(WORK_PER_STEP * (steps.len() * (tables.len() + 1)) as u64).await;
    }
    classes
}
