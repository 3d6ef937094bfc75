use crate::model::GuardError;
use crate::numeric::grouped;
use alloc::{format, string::String};

/// Why a learner cannot run. Its text completes the words "LEARNER cannot run on DOMAIN: ".
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[expect(missing_docs, reason = "each variant's message says what it and its fields mean")]
pub enum LearnError {
    #[error("the log is too short to leave any steps for training.")]
    NoSteps,
    #[error("it keeps every step in memory, so steps can be {} at most.", grouped(*limit))]
    TooManyStepsToKeep { limit: usize },
    #[error("its table of counts holds {} steps at most, to stay within 500 MB.", grouped(*limit))]
    TooManyStepsToCount { limit: usize },
    #[error("change_at needs a simulated world with at least two actions to exchange.")]
    NothingToChange,
    #[error(
        "it must be given the true core tests, which are known only for a domain of up to {limit} listed states."
    )]
    CoreTestsUnknown { limit: usize },
    #[error("there are {} pairs of an action and an observation, and it can hold {}.", grouped(*pairs), grouped(*limit))]
    TooManyPairs { pairs: u64, limit: u64 },
    #[error("it would need {} weights, and the limit is {}.", grouped(*weights), grouped(*limit))]
    TooManyWeights { weights: u64, limit: u64 },
    #[error(
        "it keeps a column for every observation that could extend a test, which makes {} columns here. With {} \
         histories kept, its limit of {megabytes} MB holds {} columns. Choose a learner that keeps no such table, \
         such as auto.",
        grouped(*columns), grouped(*histories), grouped(*limit)
    )]
    TooManyColumns { columns: u64, histories: usize, megabytes: u64, limit: u64 },
    #[error(
        "up to {} pairs of action and observation may occur, so within 500 MB its dimension can be {limit} at most, not {dimension}.",
        grouped(*pairs)
    )]
    DimensionTooLarge { pairs: u64, dimension: usize, limit: usize },
    #[error(
        "its tables would hold {} numbers, and the limit is {}.{}",
        grouped(*cells), grouped(*limit),
        if *most_states > 0 { format!(" Set em.states to {most_states} or less.") } else { String::new() }
    )]
    TooManyStates { cells: u64, limit: u64, most_states: usize },
    #[error("it would take hours. Lower em.states, em.iterations or steps.")]
    TooSlow,
    #[error("it finished without a model of the world's actions and observations.")]
    NoModel,
    #[error("{0}.")]
    Guard(GuardError),
    #[error("its online prediction is not a list of probabilities that add up to 1.")]
    NoDistribution,
    /// For a learner from another crate.
    #[error("{0}")]
    Other(String),
}
