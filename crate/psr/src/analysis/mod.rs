//! What results mean: their means across trials, and plain answers drawn from them.

mod baseline;
mod plateau;
mod summary;

pub use baseline::memoryless;
pub use plateau::{Remark, plateaus};
pub use summary::{Point, Spread, summarise, summary_csv};
