//! Homework: the questions in a lesson's Markdown, the marking of answers, a student's file and a class's table.
//!
//! ```
//! use psr::homework::{Assignment, MarkStatus, Marker, StudentAnswer};
//!
//! let lesson = "~~~question\nid: half\nkind: number\nask: How likely is heads?\nanswer: 0.5\n~~~";
//! let assignment = Assignment::read("Coins", lesson);
//! let answer = StudentAnswer { text: "1/2".into(), ..StudentAnswer::default() };
//! assert_eq!(assignment.questions[0].mark(&answer, Marker::Teacher).status, MarkStatus::Right);
//! ```

mod assignment;
mod blocks;
mod class;
mod learner;
mod mark;
mod number;
mod question;
mod submission;
mod world;

pub use assignment::{Assignment, QuestionMistake, hand_out};
pub use class::{ClassCell, ClassEntry, ClassRow, ClassTable};
pub use learner::{LearnerRun, LearnerTask};
pub use mark::{AnswerMark, MarkStatus, Marker};
pub use question::{AnswerForm, HomeworkQuestion};
pub use submission::{
    ReadSubmission, SUBMISSION_BYTES, StudentAnswer, Submission, files_in_archive, is_submission,
};

/// Why a question, an answer or a student's file was refused, in words for the user.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(pub String);

impl From<psr_formats::FormatError> for Refusal {
    fn from(why: psr_formats::FormatError) -> Self {
        Self(why.to_string())
    }
}

/// Tells texts apart (FNV-1a). It keeps no secret.
fn fingerprint(text: &str) -> String {
    let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:x}", text.bytes().fold(0xcbf2_9ce4_8422_2325, mix))
}

/// A text with single spaces between its words, and none around them.
fn tidied(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
