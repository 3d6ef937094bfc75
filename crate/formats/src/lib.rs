//! Text to values and back: links, `.POMDP` files, logs, model and experiment files, and results tables.
//! Programs use it through the crate `psr`.

pub mod experiment_file;
mod fault;
mod file;
mod json;
pub mod limits;
pub mod link;
pub mod log;
mod look_alike;
pub mod model_file;
pub mod pomdp;
pub mod results;
pub mod sheet;
pub mod tables;
pub mod text;

pub use fault::{Decision, FormatError, listed, quoted};
pub use file::FileKind;
