//! The starter build, with which the page opens. It declares every learner but holds the code of only those
//! of the first experiment, and reads no files. The page fetches the full build when it needs more.

use crate::learner::{Method, Start};
use crate::settings::Refusal;

const IS_STARTER: bool = cfg!(feature = "starter");

/// The page knows this refusal by its words.
const NEEDS_FULL_BUILD: &str = "This needs the full build.";

/// Refuses in the starter build, which lets the compiler leave out the code that follows.
#[inline(always)]
pub fn require_full_build() -> Result<(), Refusal> {
    if IS_STARTER { Err(Refusal(NEEDS_FULL_BUILD.into())) } else { Ok(()) }
}

impl Method {
    /// Whether this build can start the learner.
    pub const fn is_built(&self) -> bool {
        !IS_STARTER || matches!(self.name.as_bytes(), b"cg" | b"cg-plus" | b"markov")
    }

    /// The declaration, with no reference to the code of a learner that this build lacks.
    pub(crate) const fn as_built(&self) -> Self {
        let start = match self.start {
            start if self.is_built() => start,
            Start::Online(_) => Start::Online(|_, _| unreachable!("{NEEDS_FULL_BUILD}")),
            Start::Batch(_) => Start::Batch(|_, _, _| unreachable!("{NEEDS_FULL_BUILD}")),
        };
        Self { start, ..*self }
    }
}
