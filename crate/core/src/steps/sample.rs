//! A log for trying things out.

use super::{Conditions, Log, Sampler};
use crate::domain::{Domain, Labels, Outcome};
use crate::numeric::{Purpose, Rng};
use alloc::{string::String, vec, vec::Vec};

const DAYS: usize = 20;
const STEPS_PER_DAY: usize = 1000;
/// The chance of a draught with the fan off, on low and on high.
const DRAUGHT: [f64; 3] = [0.1, 0.5, 0.9];
const CORD_CATCHES: f64 = 0.98;

/// A ceiling fan in the dark. Each pull of its cord moves it on from off to low to high to off, and all that
/// one feels is a draught now and then. Counting the pulls takes a longer memory than a few steps.
fn fan() -> Domain {
    let names = |names: &[&str]| names.iter().map(|&name| name.into()).collect::<Vec<String>>();
    let labels = Labels::plain(names(&["pull", "wait"]), names(&["draught", "still"]));
    let mut rule = |action, speed: usize, outcomes: &mut Vec<Outcome>| {
        let moves_on = if action == 0 { CORD_CATCHES } else { 0.0 };
        for (next, moved) in [((speed + 1) % DRAUGHT.len(), moves_on), (speed, 1.0 - moves_on)] {
            for (observation, felt) in [(0, DRAUGHT[next]), (1, 1.0 - DRAUGHT[next])] {
                outcomes.push(Outcome {
                    next: next as u32,
                    observation,
                    probability: moved * felt,
                    reward: 0.0,
                });
            }
        }
    };
    Domain::explicit(labels, names(&["off", "low", "high"]), vec![1.0, 0.0, 0.0], None, &mut rule)
}

impl Log {
    /// What `domain` calls the sample.
    pub const SAMPLE_NAME: &str = "sample-log";

    /// Some days with the fan, each of which begins with it off.
    pub fn sample() -> Self {
        let (domain, conditions) =
            (fan(), Conditions { episode_length: Some(STEPS_PER_DAY), ..Conditions::default() });
        let mut sampler = Sampler::new(&domain, conditions, Rng::new(1, 1, Purpose::Training));
        let steps = (0..DAYS * STEPS_PER_DAY).map(|_| sampler.step(&domain)).collect();
        Self::new(domain.labels, steps)
    }
}
