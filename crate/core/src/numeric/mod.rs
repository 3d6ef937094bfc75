//! Arithmetic that gives the same bits on every target.

mod basis;
mod cholesky;
mod decompose;
mod dense;
mod digits;
mod matrix;
mod plane;
mod random;
mod sort;
mod subspace;
pub(crate) mod units;
mod unrolled;
pub mod vector;

pub(crate) use basis::Basis;
pub(crate) use cholesky::Cholesky;
pub(crate) use decompose::symmetric_eigenvalues;
pub use decompose::{Svd, svd};
pub(crate) use dense::Dense;
pub use digits::grouped;
pub use matrix::{Matrix, Triplet};
pub use plane::PrincipalPlane;
pub use random::{Purpose, Rng};
pub use sort::{collect_tree, sort_by, sort_by_key};
pub(crate) use subspace::Subspace;
pub(crate) use unrolled::{out_of_line, unrolled};
