//! The links and files of PSR Playground. The page and the command line read and write them through this
//! crate alone.

pub mod link;
pub mod results;
