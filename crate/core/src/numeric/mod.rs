//! Arithmetic that gives the same bits on every target.

mod basis;
mod cholesky;
mod decompose;
mod dense;
mod digits;
mod matrix;
mod plane;
mod random;
mod subspace;
mod unrolled;
pub mod vector;

pub use basis::Basis;
pub use cholesky::Cholesky;
pub use decompose::{Svd, svd, symmetric_eigenvalues};
pub use dense::Dense;
pub use digits::grouped;
pub use matrix::{Matrix, Triplet};
pub use plane::PrincipalPlane;
pub use random::{Purpose, Rng};
pub use subspace::{Singular, Subspace};
pub(crate) use unrolled::{apart, unrolled};
