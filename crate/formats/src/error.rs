//! Why a file was refused, and how a message shows a user's words.

use crate::json::JsonError;
use crate::limits::SizeLimit;
use crate::log::{LogError, Question};
use crate::model_file::{ModelDamage, SaveError};
use crate::pomdp::PomdpError;
use crate::predictions::PredictionsError;
use crate::results::ResultsError;
use crate::text::TextError;
use psr_core::numeric::grouped;

/// Why a file was not read or written, and where.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{}{kind}", line.map_or(String::new(), |line| format!("Line {line}: ")))]
pub struct FormatError {
    /// The rule that was broken. It is boxed to keep the results of the readers' inner loops small.
    pub kind: Box<FormatErrorKind>,
    /// Counted from 1.
    pub line: Option<usize>,
}

/// The rules of the files, by format.
#[non_exhaustive]
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[expect(missing_docs, reason = "each variant's message says what it and its fields mean")]
pub enum FormatErrorKind {
    #[error("The limit is {} {}, and this has {found}.", grouped(limit.most), limit.things)]
    OverLimit { limit: SizeLimit, found: String },
    #[error(transparent)]
    Text(#[from] TextError),
    #[error(transparent)]
    Pomdp(#[from] PomdpError),
    #[error(transparent)]
    Log(#[from] LogError),
    #[error(transparent)]
    Results(#[from] ResultsError),
    #[error(transparent)]
    Predictions(#[from] PredictionsError),
    #[error(transparent)]
    Json(#[from] JsonError),
    #[error("The model file is damaged: {0}.")]
    Model(#[from] ModelDamage),
    #[error(transparent)]
    Save(#[from] SaveError),
}

impl<Kind: Into<FormatErrorKind>> From<Kind> for FormatError {
    #[cold]
    fn from(kind: Kind) -> Self {
        Self { kind: Box::new(kind.into()), line: None }
    }
}

impl FormatError {
    /// What the user must say in order to have the file read as it is.
    pub fn questions(&self) -> Vec<Question> {
        match &*self.kind {
            FormatErrorKind::Log(LogError::Questions(questions)) => questions.clone(),
            FormatErrorKind::Text(why @ TextError::SeveralParts { names, .. }) => {
                vec![Question::about_sheets(why.to_string(), names)]
            }
            _ => Vec::new(),
        }
    }
}

/// A user's word, cut short and without control characters, so that it fits in a message.
pub fn shortened(word: &str) -> String {
    const MAX_LETTERS: usize = 60;
    let visible = |letter: char| if letter.is_control() { ' ' } else { letter };
    let shown: String = word.chars().take(MAX_LETTERS).map(visible).collect();
    shown + if word.chars().nth(MAX_LETTERS).is_some() { "…" } else { "" }
}

/// A count with its noun, as in "1 row" and "1,200 rows".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", psr_core::numeric::grouped(count), if count == 1 { "" } else { "s" })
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
