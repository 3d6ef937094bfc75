//! What the count-based learners share: the counts of every string of steps, a table of histories drawn
//! from them, and the regression that turns any choice of state into a model.

mod cache;
mod futures;
mod guarding;
mod histories;
mod noise;
mod occurrences;
mod projection;
mod regression;
mod screening;
mod sizing;
mod spectrum;
mod table;
mod test_set;

pub use cache::Cache;
pub use futures::{Futures, Predictions, TRUST, pick};
pub use guarding::guarded;
pub use histories::Histories;
pub use noise::Noise;
pub use occurrences::{Counts, Found, Occurrences};
pub use projection::Projection;
pub use regression::{Moments, simplification_note};
pub use sizing::Sizing;
pub use spectrum::{deviations, spectrum_panel};
pub use table::{Layout, Table};
pub use test_set::TestSet;

use super::{Needs, Problem};
use crate::refusal;
use crate::settings::{Refusal, Setting, grouped};

/// The longest state vector on offer. The operators' memory is bounded separately, by [`Moments`].
pub const MAX_SIZE: u32 = 300;
pub const MAX_TEST_LENGTH: u32 = 8;

pub const HISTORIES: Setting = Setting::optional("histories", "Histories", [1, 2000], "auto")
    .symbol("H")
    .help("The rows of the table: this many of the commonest runs of recent steps. More rows see further back, and each is noisier.")
    .advanced();

/// The steps and their indexes take about 60 bytes a step, over all checkpoints.
const MAX_STEPS: usize = 5_000_000;
/// A model holds a few numbers for each pair, whether it was seen or not.
const MAX_PAIRS: u64 = 10_000_000;

/// Refuses what would not fit in about 500 MB.
pub fn check(problem: Problem) -> Result<Needs, Refusal> {
    if problem.steps > MAX_STEPS {
        return Err(refusal!(
            "its table of counts holds {} steps at most, to stay within 500 MB.",
            grouped(MAX_STEPS as u64)
        ));
    }
    let pairs = problem.alphabet.actions as u64 * problem.alphabet.observations as u64;
    if pairs > MAX_PAIRS {
        return Err(refusal!(
            "actions times observations makes {} pairs, and its model holds {} at most.",
            grouped(pairs),
            grouped(MAX_PAIRS)
        ));
    }
    Ok(Needs::default())
}
