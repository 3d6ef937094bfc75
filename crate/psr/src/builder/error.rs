use super::LIMITS;
use psr_core::numeric::grouped;
use psr_formats::quoted;

/// Why a design, or its text, was refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message says what it and its fields mean")]
pub enum DesignError {
    #[error("The limit is {} {things}, and this has {}.{advice}", grouped(*limit), grouped(*count))]
    OverLimit { things: &'static str, count: usize, limit: usize, advice: &'static str },
    #[error("A design needs at least one {0}.")]
    Missing(&'static str),
    #[error("The rows of a maze must all have the same length.")]
    UnevenRows,
    #[error("A reward is a number from -{0} to {0}.", LIMITS.reward)]
    BadReward,
    #[error("{} cannot be a name. A name has 1 to {} letters, digits, - or _.", quoted(.0), LIMITS.letters)]
    BadName(String),
    #[error("Two {things} cannot both be called {}.", quoted(name))]
    RepeatedName { things: &'static str, name: String },
    #[error("An arrow needs two of the states, one of the actions, and a chance from 1% to 100%.")]
    BadArrow,
    #[error("Two arrows cannot have the same action, the same start and the same end.")]
    RepeatedArrow,
    #[error("This design has version {0}, so it needs a newer version of PSR Playground.")]
    NewerVersion(u32),
    #[error("Line {line}: {} is not part of a design. {expected}", quoted(text))]
    BadLine { line: usize, text: String, expected: &'static str },
    #[error("The design is cut short: it lacks its last line, “# end of design”.")]
    CutShort,
    #[error("A design has at most {} lines.", grouped(*.0))]
    TooManyLines(usize),
}

impl DesignError {
    /// The line of the text at fault, counted from 1.
    pub fn line(&self) -> Option<usize> {
        if let Self::BadLine { line, .. } = self { Some(*line) } else { None }
    }
}

pub(super) fn check_limit(
    things: &'static str,
    count: usize,
    limit: usize,
    advice: &'static str,
) -> Result<(), DesignError> {
    if count <= limit { Ok(()) } else { Err(DesignError::OverLimit { things, count, limit, advice }) }
}

/// For things of which there must be some.
pub(super) fn check_count(
    [thing, things]: [&'static str; 2],
    count: usize,
    limit: usize,
) -> Result<(), DesignError> {
    if count == 0 { Err(DesignError::Missing(thing)) } else { check_limit(things, count, limit, "") }
}

pub(super) fn check_noise(percent: u32) -> Result<(), DesignError> {
    check_limit("per cent of sensor noise", percent as usize, LIMITS.percent, "")
}

pub(super) fn check_reward(reward: f64) -> Result<(), DesignError> {
    if reward.abs() <= LIMITS.reward as f64 { Ok(()) } else { Err(DesignError::BadReward) }
}
