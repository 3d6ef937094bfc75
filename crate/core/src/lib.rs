//! The mathematics of predictive state representations (PSRs): worlds to simulate, ways to learn them, and one
//! scorer for all. Programs use it through the crate `psr`.
//!
//! The crate needs only `alloc`, and gives the same bits on every target. Each module imports only from
//! those before it in this list: [`numeric`], [`mod@settings`], [`domain`], [`steps`], [`model`],
//! [`states`], [`learner`], [`score`], [`cross_validation`], [`plan`].

#![cfg_attr(not(any(test, feature = "typescript")), no_std)]
#![warn(missing_docs)]

extern crate alloc;
#[doc(hidden)]
pub extern crate alloc as __alloc;

pub mod cross_validation;
pub mod domain;
pub mod learner;
pub mod model;
pub mod numeric;
pub mod plan;
pub mod score;
pub mod settings;
pub mod states;
pub mod steps;
