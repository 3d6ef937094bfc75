//! Models with hidden states, and the forward-backward pass that fits them. `em`, `auto` and `stream`
//! all build on this.
//!
//! A [`ParameterTying`] says which tables a step uses, a [`Shape`] gives those tables their sizes, and [`Parameters`]
//! fill them with probabilities or with expected counts.

mod clone_export;
pub mod contexts;
mod export;
mod forward_backward;
mod kernel;
mod parameters;
mod reshape;
mod shape;
mod sweep;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
mod tying;

pub use clone_export::clone_model;
pub use forward_backward::{Belief, ForwardBackward};
pub use parameters::{Parameters, Smoothing};
pub use reshape::StateShare;
pub use shape::{Cell, Shape};
pub use tying::{ActionClasses, EncodedStep, Factorisation, Family, MAIN, ParameterTying};
