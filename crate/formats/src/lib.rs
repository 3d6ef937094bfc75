//! The links and files of PSR Playground. The page and the command line read and write them through this
//! crate alone.

pub mod experiment_file;
mod fault;
pub mod file;
pub mod fit;
mod json;
pub mod limits;
pub mod link;
pub mod linked;
pub mod log;
mod look_alike;
pub mod model_file;
pub mod overview;
pub mod pomdp;
pub mod replay;
pub mod results;
pub mod sheet;
pub mod text;

pub use fault::{Choice, Fault};
