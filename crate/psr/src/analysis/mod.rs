//! What results mean: their means across trials, and plain answers drawn from them.

mod baseline;
mod plateau;
mod summary;
mod winners;

pub use baseline::memoryless;
pub use plateau::{Remark, plateaus};
pub use summary::{Point, Spread, summarise, summary_csv};
pub use winners::{Contest, Evidence, LEAST_TRIALS, Rival, SIGNIFICANCE, winners};
