//! Text to values and back: links, `.POMDP` files, logs, model and experiment files, and results tables.
//! Programs use it through the crate `psr`.

#![warn(missing_docs)]

mod container;
mod delimited;
mod error;
pub mod experiment_file;
mod file;
pub mod frame;
mod json;
pub mod limits;
pub mod link;
pub mod log;
mod look_alike;
pub mod model_file;
pub mod pomdp;
pub mod predictions;
pub mod results;
pub mod sheet;
pub mod tables;
pub mod text;

pub use error::{FormatError, FormatErrorKind, counted, listed, quoted, shortened};
pub use file::FileKind;
pub use json::JsonError;
