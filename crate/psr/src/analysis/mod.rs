//! What results mean: their means across trials, and plain answers drawn from them.

mod baseline;
mod comparison;
mod plateau;
mod summary;
mod verdict;

pub use baseline::memoryless;
pub use comparison::{Comparison, Conclusion, Gain};
pub use plateau::{Remark, plateaus};
pub use summary::{Point, Spread, summarise, summary_csv};
pub use verdict::Verdict;
