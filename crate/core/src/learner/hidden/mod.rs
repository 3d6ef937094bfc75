//! Models with hidden states, and the forward-backward pass that fits them. `em`, `auto` and `stream`
//! all build on this.
//!
//! A [`Wiring`] says which tables a step uses, a [`Shape`] gives those tables their sizes, and a [`Table`]
//! fills them with probabilities or with expected counts.

mod export;
mod kernel;
mod pace;
mod pass;
mod reshape;
mod shape;
mod table;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
mod wiring;

pub use pace::{Pace, Paced};
pub use pass::{Belief, Pass};
pub use reshape::Share;
pub use shape::Shape;
pub use table::{Smoothing, Table};
pub use wiring::{ActionClasses, Family, Link, MAIN, Move, Wiring};
