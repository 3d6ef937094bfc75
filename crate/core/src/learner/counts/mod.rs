//! What the count-based learners share: the counts of every string of steps, a table of histories drawn
//! from them, and the regression that turns any choice of state into a model.

mod cache;
mod dimension;
#[cfg(test)]
pub mod exact;
mod features;
mod guarding;
mod histories;
mod noise;
mod occurrences;
mod projection;
mod regression;
mod screening;
mod spectrum;
mod table;
mod test_set;
#[cfg(test)]
mod tests;

pub use cache::CountCache;
pub use dimension::DimensionSelection;
pub use features::{FutureFeatures, PRIOR_STRENGTH, Predictions, pick};
pub use guarding::{guarded, leading_steps, with_best_guard};
pub use histories::Histories;
pub use noise::Noise;
pub use occurrences::{LateSteps, Occurrences, Substring, SuffixArray};
pub use projection::Projection;
pub use regression::{Moments, simplification_note};
pub use spectrum::{deviations, mean_singular_value, rank_note, spectrum_diagram};
pub use table::{HistoryTable, RowSelection, TableLayout};
pub use test_set::TestSet;

use super::{LearnError, Needs, Problem};
use crate::domain::Alphabet;
use crate::settings::Setting;
use alloc::string::String;

/// The longest state vector on offer. The operators' memory is bounded separately, by [`Moments`].
pub const MAX_SIZE: u32 = 300;
pub const MAX_TEST_LENGTH: u32 = 8;

/// The control of `histories`, which several learners have. [`histories_help`] is its help.
pub const HISTORIES: Setting = Setting::optional("Histories", [1, 2000], "auto").symbol("H").advanced();

macro_rules! histories_help {
    () => {
        "The rows of the table: up to about this many runs of recent steps, the most informative among the common ones. More rows see further back, and each is noisier."
    };
}
pub(super) use histories_help;

/// The control of `to_end`. [`to_end_help`] is its help.
pub const TO_END: Setting = Setting::switch("Tests to the end of an episode").advanced();

macro_rules! to_end_help {
    () => {
        "Where episodes have at most 32 steps and the early ones do not explain the late ones, let a test be as long as an episode, whatever the longest test is set to."
    };
}
pub(super) use to_end_help;

/// The steps and their indexes take about 60 bytes a step, over all checkpoints.
const MAX_STEPS: usize = 5_000_000;
/// A model holds a few numbers for each pair, whether it was seen or not.
const MAX_PAIRS: u64 = 10_000_000;

/// Even the rarest pair has a next state, kept in the sums, the model and a copy of that. Those may take
/// this much, and each takes about so much for every entry of the state and for itself.
const PAIR_MEMORY: usize = 250_000_000;
const BYTES_PER_ENTRY: usize = 48;
const BYTES_PER_PAIR: usize = 300;

/// The longest state that fits in memory, if every step brought a new pair.
pub fn affordable_size(alphabet: Alphabet, steps: usize) -> usize {
    (PAIR_MEMORY / alphabet.pair_count().min(steps)).saturating_sub(BYTES_PER_PAIR) / BYTES_PER_ENTRY
}

/// Says so if the late steps of episodes were kept.
pub fn late_steps_note(counts: &SuffixArray) -> Option<String> {
    let note = "Keeping the last steps of each episode predicted better, so the state may also keep track of when an episode will end.";
    (counts.late_steps == LateSteps::Kept).then(|| note.into())
}

/// Refuses what would not fit in about 500 MB. `size` is the length of the state, where that is given.
pub fn check(problem: Problem, size: Option<usize>) -> Result<Needs, LearnError> {
    if problem.steps > MAX_STEPS {
        return Err(LearnError::TooManyStepsToCount { limit: MAX_STEPS });
    }
    let pairs = problem.pairs_within(MAX_PAIRS)?;
    let (dimension, limit) = (size.unwrap_or(2), affordable_size(problem.alphabet, problem.steps));
    if dimension > limit {
        return Err(LearnError::DimensionTooLarge {
            pairs: pairs.min(problem.steps as u64),
            dimension,
            limit,
        });
    }
    Ok(Needs::default())
}
