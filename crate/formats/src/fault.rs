use psr_core::settings::Refusal;
use serde::Serialize;
use std::fmt;

/// Why a file was not read.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Fault {
    pub message: String,
    /// Counted from 1.
    pub line: Option<usize>,
    pub choice: Option<Choice>,
}

/// What the user can decide in order to have a log read as it is. The page offers it as a control, and the
/// command line as a flag.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Choice {
    Columns,
    Case,
    Bins,
    ActionBins,
}

/// Builds a [`Fault`] from the arguments of `format!`.
macro_rules! fault {
    ($($message:tt)*) => { $crate::Fault { message: format!($($message)*), line: None, choice: None } };
}
pub(crate) use fault;

impl Fault {
    pub(crate) fn at(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    /// The same fault, for a reader who must be told which file it is in.
    pub fn within(self, name: &str) -> Self {
        fault!("In {}: {self}", quoted(name))
    }

    pub(crate) fn offering(self, choice: Choice) -> Self {
        Self { choice: Some(choice), ..self }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(formatter, "Line {line}: {}", self.message),
            None => formatter.write_str(&self.message),
        }
    }
}

impl std::error::Error for Fault {}

impl From<Fault> for Refusal {
    fn from(fault: Fault) -> Self {
        Self(fault.to_string())
    }
}

/// A user's word, cut short and without control characters, so that it fits in a message.
pub(crate) fn shortened(word: &str) -> String {
    const MAX_LETTERS: usize = 60;
    let visible = |letter: char| if letter.is_control() { ' ' } else { letter };
    let shown: String = word.chars().take(MAX_LETTERS).map(visible).collect();
    shown + if word.chars().nth(MAX_LETTERS).is_some() { "…" } else { "" }
}

pub(crate) fn quoted(word: &str) -> String {
    format!("“{}”", shortened(word))
}

/// The first few of a user's words, each in quotes.
pub(crate) fn listed(words: &[String]) -> String {
    const MAX_WORDS: usize = 20;
    let shown: Vec<String> = words.iter().take(MAX_WORDS).map(|word| quoted(word)).collect();
    shown.join(", ") + if words.len() > MAX_WORDS { " and more" } else { "" }
}
