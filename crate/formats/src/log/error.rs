use super::{ColumnRole, Question};
use crate::error::quoted;
use psr_core::domain::RewardError;

/// The rules of a log.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[expect(missing_docs, reason = "each variant's message says what it and its fields mean")]
pub enum LogError {
    #[error("{}", .0.iter().map(Question::to_string).collect::<Vec<_>>().join("\n"))]
    Questions(Vec<Question>),
    #[error("The log has no steps, so there is nothing to learn from.")]
    NoSteps,
    #[error("Rewards are to be predicted, and only a long table has any.")]
    NoRewards,
    #[error(transparent)]
    Rewards(RewardError),

    #[error(
        "This row has {cells} cells, and the table has {columns} columns. Name every column, and put quotes around a label that holds the separator."
    )]
    TooManyCells { cells: usize, columns: usize },
    #[error("This row has too few cells: it ends before the column {}. Write its separators, even beside an empty cell.", quoted(.0))]
    TooFewCells(String),
    #[error(
        "This is a second header, with its columns in another order. Join only files whose columns match."
    )]
    OtherHeader,
    #[error("The header has {0} rows above it, which look like steps. Move it to the top.")]
    StepsAboveHeader(usize),
    #[error("The action in column {} is empty or missing, beside an observation. Fill it in, or read the log without actions.", quoted(.0))]
    NoAction(String),
    #[error("The episode in column {} is empty, and there is none above it to continue.", quoted(.0))]
    NoEpisode(String),
    #[error("The time in column {} is empty, so this row has no place in the order. Fill it in.", quoted(.0))]
    NoTime(String),
    #[error("The reward {} is not a plain number. Correct it, or do not predict the rewards.", quoted(.0))]
    BadReward(String),
    #[error(
        "The time {} in column {} cannot be ordered. Spell all times alike: as numbers with no marks between the thousands, as dates such as 2024-02-21 14:30 or 21/02/2024, or as times of day.",
        quoted(cell),
        quoted(column)
    )]
    BadTime { column: String, cell: String },
    #[error(
        "The flag {} in column {} is neither true nor false. It takes those words, yes and no, or 1 and 0.",
        quoted(cell),
        quoted(column)
    )]
    BadFlag { column: String, cell: String },
    #[error("This row has lists of {0} and of {1} steps. They must be equally long.")]
    UnevenLists(usize, usize),
    #[error(
        "The observation has {observations} columns, and the next observation has {next}. They must match."
    )]
    UnevenTransitions { observations: usize, next: usize },

    #[error(
        "The column {} has {rows} rows, and the first column has {first}. They must be equally long.",
        quoted(name)
    )]
    UnevenColumns { name: String, rows: usize, first: usize },
    #[error("The choice {0} applies only to a file, and this table is in memory.")]
    OnlyForFiles(&'static str),

    #[error("The {} {} runs over several lines. Look for a stray quote.", role.name(), quoted(label))]
    LineBreakInLabel { role: ColumnRole, label: String },
    #[error("The {} {} cannot be binned. Write numbers in plain digits, with no units and no marks between the thousands.",
        role.name(), quoted(label))]
    CannotBin { role: ColumnRole, label: String },
    #[error("Different cells join to the same {} {}. Take the + out of the labels.", role.name(), quoted(label))]
    SameWhenJoined { role: ColumnRole, label: String },

    #[error("A string begins with its length, and {} is none.{NO_STRINGS}", quoted(.0))]
    NoStringLength(String),
    #[error("{} is not one of the {symbols} symbols, which count from 0.{NO_STRINGS}", quoted(word))]
    UnknownSymbol { word: String, symbols: u16 },
    #[error("This string gives its length as {given}, and has {found} symbols.{NO_STRINGS}")]
    WrongStringLength { given: usize, found: usize },
    #[error("The first line promises {given} strings, and the file has {found}.{NO_STRINGS}")]
    WrongStringCount { given: u64, found: usize },

    #[error("This JSON is damaged: {0}.")]
    DamagedJson(String),
    #[error("This is JSON with other text above it. Remove that, and any fence below.")]
    TextAboveJson,
    #[error(
        "A step in JSON is a label, a pair of an action and an observation, or an object, and this is none of them."
    )]
    NoJsonStep,
}

const NO_STRINGS: &str = " If this is no file of strings as in PAutomaC, choose its layout (--layout).";
