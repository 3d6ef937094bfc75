//! Settings, each declared once. Controls, links, flags and the manual all derive from the declarations.

mod refusal;
mod setting;
mod values;

pub use refusal::{Refusal, grouped};
pub use setting::{Kind, Setting};
pub use values::Values;
