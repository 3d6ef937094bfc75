//! What the reader asks where a file can be read in more than one way.

use super::Reading;
use serde::Serialize;
use std::fmt;

/// What a question is about. Each is asked once.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[expect(missing_docs, reason = "each is named after the choice of `Reading` that settles it")]
pub enum Topic {
    Sheet,
    Header,
    RowNames,
    Columns,
    StepSeparator,
    Observation,
    Action,
    Episode,
    Reward,
    NextObservation,
    Time,
    Done,
    Restart,
    Where,
    Missing,
    Returning,
    EmptyLines,
    Dates,
    SortAnyway,
    SingleSteps,
    Case,
    Bins,
    ActionBins,
}

/// One way to settle a question.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "LogAnswer"))]
pub struct Answer {
    /// What it means, in a few words.
    pub label: String,
    /// The choices to put in place of those made so far.
    pub reading: Reading,
}

/// Something that only the file's owner knows.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "LogQuestion"))]
pub struct Question {
    /// What it is about.
    pub topic: Topic,
    /// What was found, and the question.
    pub text: String,
    /// The likely answers, the likeliest first.
    pub answers: Vec<Answer>,
}

/// An answer from its label and its choices.
macro_rules! answer {
    ($label:expr, $($field:ident: $value:expr),+ $(,)?) => {
        $crate::log::Answer {
            label: $label.into(),
            reading: $crate::log::Reading { $($field: Some($value.into()),)+ ..Default::default() },
        }
    };
}
pub(super) use answer;

/// The text, and then each answer's flags on a line.
impl fmt::Display for Question {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let flags: Vec<String> = self.answers.iter().map(|answer| answer.reading.flags()).collect();
        let width = flags.iter().map(|flags| flags.chars().count()).max().unwrap_or(0);
        formatter.write_str(&self.text)?;
        for (flags, Answer { label, .. }) in flags.iter().zip(&self.answers) {
            let flags = flags.replace(char::is_control, " ");
            write!(formatter, "\n  {flags:width$}  {label}", width = width.min(40))?;
        }
        Ok(())
    }
}

impl Question {
    /// Which sheet of a workbook, or which file in an archive.
    pub(crate) fn about_sheets(text: String, names: &[String]) -> Self {
        let answers = names.iter().take(50).map(|name| answer!(crate::error::shortened(name), sheet: name));
        Self { topic: Topic::Sheet, text, answers: answers.collect() }
    }
}
