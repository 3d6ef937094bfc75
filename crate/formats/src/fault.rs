use serde::Serialize;
use std::fmt;

/// Why a file was not read.
#[derive(Clone, Debug, PartialEq)]
pub struct FormatError {
    pub message: String,
    /// Counted from 1.
    pub line: Option<usize>,
    pub decision: Option<Decision>,
}

/// What the user can decide in order to have a log read as it is. The page offers it as a control, and the
/// command line as a flag.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Decision {
    Columns,
    Case,
    Bins,
    ActionBins,
}

/// Builds a [`FormatError`] from the arguments of `format!`.
macro_rules! fault {
    ($($message:tt)*) => { $crate::FormatError { message: format!($($message)*), line: None, decision: None } };
}
pub(crate) use fault;

impl FormatError {
    pub(crate) fn at(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    pub(crate) fn without_line(self) -> Self {
        Self { line: None, ..self }
    }

    pub(crate) fn offering(self, decision: Decision) -> Self {
        Self { decision: Some(decision), ..self }
    }
}

impl fmt::Display for FormatError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(formatter, "Line {line}: {}", self.message),
            None => formatter.write_str(&self.message),
        }
    }
}

impl std::error::Error for FormatError {}

/// A user's word, cut short and without control characters, so that it fits in a message.
pub(crate) fn shortened(word: &str) -> String {
    const MAX_LETTERS: usize = 60;
    let visible = |letter: char| if letter.is_control() { ' ' } else { letter };
    let shown: String = word.chars().take(MAX_LETTERS).map(visible).collect();
    shown + if word.chars().nth(MAX_LETTERS).is_some() { "…" } else { "" }
}

/// A user's word in quotes, cut short if it is long.
pub fn quoted(word: &str) -> String {
    format!("“{}”", shortened(word))
}

/// The first few of a user's words, each in quotes.
pub fn listed(words: &[String]) -> String {
    const MAX_WORDS: usize = 20;
    let shown: Vec<String> = words.iter().take(MAX_WORDS).map(|word| quoted(word)).collect();
    shown.join(", ") + if words.len() > MAX_WORDS { " and more" } else { "" }
}
