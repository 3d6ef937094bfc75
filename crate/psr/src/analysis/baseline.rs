use crate::{Checkpoints, Experiment, Job, Result, Source};
use psr_core::learner::methods::Markov;

/// Enough to settle the few numbers that a model without memory has.
const STEPS: usize = 50_000;

/// The job whose errors are those of predicting from the action alone, which give a chart its sense of scale.
/// Of a run's settings only the episode length moves them: test runs are uniform, and a change of the world only
/// renames its actions.
pub fn memoryless(source: Source, episode_length: Option<usize>) -> Result<Job> {
    let builder =
        Experiment::builder([source]).learner(Markov { order: Some(0) }).episode_length(episode_length);
    Ok(builder.steps(STEPS).checkpoints(Checkpoints::Last).build()?.job(0))
}
