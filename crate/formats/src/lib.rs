//! The links and files of PSR Playground. The page and the command line read and write them through this
//! crate alone.

mod fault;
pub mod file;
pub mod limits;
pub mod link;
pub mod log;
pub mod model_file;
pub mod pomdp;
pub mod replay;
pub mod results;
pub mod sheet;
pub mod text;

pub use fault::{Choice, Fault};
