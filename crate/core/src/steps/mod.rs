//! Streams of steps: simulated from a domain, or recorded in a log.

mod blocks;
mod holdout;
mod log;
mod sample;
mod sampler;

pub use blocks::{Blocks, sample_of};
pub use holdout::Holdout;
pub use log::Log;
pub use sampler::{Conditions, Policy, Sampler};

use crate::domain::Pair;

/// One step of experience, which is all that a learner ever sees.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Step {
    /// What was done and seen.
    pub pair: Pair,
    /// 0 where there are no rewards.
    pub reward: f64,
    /// The world was put in a start state just before this step. True of every stream's first step.
    pub starts_episode: bool,
}

/// The steps, cut before each start of an episode.
pub fn episodes(steps: &[Step]) -> impl Iterator<Item = &[Step]> {
    steps.chunk_by(|_, next| !next.starts_episode)
}

/// The places of the steps whose observations are not missing.
pub fn observed_places(steps: &[Step]) -> impl Iterator<Item = usize> {
    (0..).zip(steps).filter(|(_, step)| !step.pair.is_missing()).map(|(place, _)| place)
}
