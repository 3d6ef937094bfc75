//! Cross-validation of four kinds of model on a log, and what their losses say of its memory.
//!
//! A log is cut into [`Folds`]. Each [`Job`] fits one kind of model without one fold, and scores it there. A
//! [`Comparison`] pools the jobs that are done.

mod comparison;
mod folds;
mod interval;
mod job;
mod reach;
mod recovery;
mod scoring;
mod sizes;

pub use comparison::{Answer, Comparison, Conclusion, LEAST_NOTICED_BITS, NEGLIGIBLE_BITS};
pub use folds::Folds;
pub use interval::{Interval, LEAST_MARGIN_BITS};
pub use job::{Candidate, FoldScores, Job};
pub use reach::WINDOWS;
pub use recovery::{Decoded, RECOVERED};
pub use sizes::{BITS_PER_STATE, FEWER_STATES_BITS, SizeScore, Sizes, is_reliable, recovered};

/// The model of the last steps may look so many steps back.
pub const MAX_LAG: usize = crate::learner::last_steps::MAX_LAG;
/// That of the far steps may look so many.
pub const FAR_LAG: usize = crate::learner::last_steps::FAR_LAG;
/// Hidden states that are held to the last few steps see as many as the model of those does, and at least so many.
pub const FEW_STEPS: usize = 3;
