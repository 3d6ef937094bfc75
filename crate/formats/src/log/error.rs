use super::ColumnRole;
use crate::error::{Decision, listed, quoted};
use crate::look_alike::difference;
use psr_core::domain::RewardError;
use psr_core::numeric::grouped;

/// The rules of a log.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[expect(missing_docs, reason = "each variant's message says what it and its fields mean")]
pub enum LogError {
    #[error("The log has no steps, so there is nothing to learn from.")]
    NoSteps,
    #[error("Rewards are to be predicted, and only a table has any.")]
    NoRewards,
    #[error(transparent)]
    Rewards(RewardError),

    #[error(
        "There is no column {}. The header, which must be above the steps, has {}.",
        quoted(name),
        listed(header)
    )]
    NoColumn { name: String, header: Vec<String> },
    #[error(
        "This row has {cells} cells, and the header has {columns}. Name every column, and put quotes around a label that holds the separator."
    )]
    TooManyCells { cells: usize, columns: usize },
    #[error("The cell in column {} is empty. Fill it in, since dropping the row would join two steps that were not adjacent.", quoted(.0))]
    EmptyCell(String),
    #[error("The reward {} is not a plain number. Correct it, or use no reward column.", quoted(.0))]
    BadReward(String),

    #[error("The {} {} runs over several lines. Look for a stray quote.", role.name(), quoted(label))]
    LineBreakInLabel { role: ColumnRole, label: String },
    #[error(
        "The {role} {} differs only in {} from {} on line {earlier_line}. They can be merged, or kept apart.",
        quoted(label),
        difference(earlier, label),
        quoted(earlier)
    )]
    LookAlike { role: &'static str, label: String, earlier: String, earlier_line: usize },
    #[error("The {} column holds measurements: {} different numbers in {} steps. A model needs symbols that recur, so bin them into a few ranges.",
        role.name(), grouped(*numbers), grouped(*steps))]
    Measurements { role: ColumnRole, numbers: usize, steps: usize },
    #[error("The {} {} cannot be binned. Write numbers in plain digits, with no units and no marks between the thousands.",
        role.name(), quoted(label))]
    CannotBin { role: ColumnRole, label: String },
    #[error("The {} column has no numbers to bin.", .0.name())]
    NothingToBin(ColumnRole),

    #[error("A string begins with its length, and {} is none.", quoted(.0))]
    NoStringLength(String),
    #[error("{} is not one of the {symbols} symbols, which count from 0.", quoted(word))]
    UnknownSymbol { word: String, symbols: u16 },
    #[error("This string gives its length as {given}, and has {found} symbols.")]
    WrongStringLength { given: usize, found: usize },
    #[error("The first line promises {given} strings, and the file has {found}.")]
    WrongStringCount { given: u64, found: usize },

    #[error(
        "The {role} {} differs only in {} from the model's {}. They can be merged, or kept apart.",
        quoted(label),
        difference(label, known),
        quoted(known)
    )]
    LookAlikeInModel { role: &'static str, label: String, known: String },
    #[error("The model has {0} actions, and the log has no action column.")]
    NoActionsForModel(usize),
}

impl LogError {
    pub(crate) fn decision(&self) -> Option<Decision> {
        Some(match self {
            Self::NoColumn { .. } | Self::BadReward(_) | Self::NoActionsForModel(_) => Decision::Columns,
            Self::LookAlike { .. } | Self::LookAlikeInModel { .. } => Decision::Case,
            Self::Measurements { role, .. } | Self::NothingToBin(role) => match role {
                ColumnRole::Observation => Decision::Bins,
                ColumnRole::Action => Decision::ActionBins,
            },
            _ => return None,
        })
    }
}
