//! Arithmetic that gives the same bits on every target.

mod basis;
mod cholesky;
mod decompose;
mod matrix;
mod random;
pub mod vector;

pub use basis::Basis;
pub use cholesky::Cholesky;
pub use decompose::{Svd, svd, symmetric_eigenvalues};
pub use matrix::{Entry, Matrix};
pub use random::{Purpose, Rng};
