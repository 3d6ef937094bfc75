//! The file that a student hands in. It holds answers and nothing else: no question, and no score.

use super::{Refusal, fingerprint, tidied};
use psr_formats::FormatErrorKind;
use psr_formats::limits::SizeLimit;
use psr_formats::link::Pairs;
use psr_formats::text::TextError;
use serde::{Deserialize, Serialize};

const FORMAT: &str = "psr-playground-homework";
const VERSION: u32 = 1;
/// Of a student's file.
pub const SUBMISSION_BYTES: SizeLimit = SizeLimit { most: 5_000_000, things: "bytes in a student's file" };
const ANSWERS: SizeLimit = SizeLimit { most: 1000, things: "answers in a student's file" };
const NAME_LETTERS: SizeLimit = SizeLimit { most: 200, things: "characters in a name" };

/// What a student gave for one question. Only the fields of the question's kind count.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default)]
pub struct StudentAnswer {
    /// The question's.
    pub id: String,
    /// A number as it was typed, words, a `.POMDP` world, or code.
    pub text: String,
    /// The words of the chosen options.
    pub options: Vec<String>,
    /// The name of a world's file.
    pub file: String,
    /// The name of a learner.
    pub learner: String,
    /// A built-in learner's own settings.
    pub settings: Pairs,
}

/// One student's answers to one assignment.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Submission {
    /// Its [name](super::Assignment::name).
    pub assignment: String,
    /// As the student typed it.
    pub name: String,
    /// When, by the student's clock.
    #[serde(default)]
    pub saved: String,
    /// In any order.
    pub answers: Vec<StudentAnswer>,
}

/// A student's file that has been read.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ReadSubmission {
    /// What it holds.
    pub submission: Submission,
    /// One for each answer, which changes when the answer does.
    pub fingerprints: Vec<String>,
}

#[derive(Deserialize)]
struct Heading {
    format: String,
    version: u32,
}

fn damaged(why: serde_json::Error) -> Refusal {
    Refusal(if why.is_eof() {
        "The file is damaged: it is cut short.".into()
    } else {
        format!("The file is damaged: {}.", psr_formats::shortened(&why.to_string()))
    })
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("it holds only text")
}

/// Course sites give a class's files as one zip archive. These are the names in it, if that is why a file had no text.
pub fn files_in_archive(why: &crate::Error) -> Vec<String> {
    match why.format_error().map(|why| &*why.kind) {
        Some(FormatErrorKind::Text(TextError::SeveralParts { parts: "files", names })) => names.clone(),
        _ => Vec::new(),
    }
}

impl Submission {
    fn checked(mut self) -> Result<Self, Refusal> {
        (self.name, self.assignment) =
            (tidied(&self.name.replace(char::is_control, " ")), tidied(&self.assignment));
        if self.name.is_empty() {
            return Err(Refusal("The student's name is missing.".into()));
        }
        NAME_LETTERS.check(self.name.chars().count() as u64)?;
        ANSWERS.check(self.answers.len() as u64)?;
        self.saved = psr_formats::shortened(&self.saved);
        for (place, StudentAnswer { id, .. }) in self.answers.iter().enumerate() {
            if self.answers[..place].iter().any(|other| other.id == *id) {
                return Err(Refusal(format!(
                    "The file is damaged: it answers {} twice.",
                    psr_formats::quoted(id)
                )));
            }
        }
        Ok(self)
    }

    /// Any field that the format does not have, such as a score, is passed over.
    pub fn read(text: &str) -> Result<ReadSubmission, Refusal> {
        SUBMISSION_BYTES.check(text.len() as u64)?;
        let other_kind = || {
            let what = if text.trim().is_empty() { "empty" } else { "not a student's answers" };
            Refusal(format!(
                "The file is {what}. “Save my answers”, at the end of the lesson, makes the right file."
            ))
        };
        let heading: Heading = serde_json::from_str(text)
            .map_err(|why| if text.contains(FORMAT) { damaged(why) } else { other_kind() })?;
        if heading.format != FORMAT {
            return Err(other_kind());
        }
        if heading.version > VERSION {
            return Err(Refusal(format!(
                "The file has version {}, so it needs a newer PSR Playground. This one reads version {VERSION}.",
                heading.version
            )));
        }
        let submission = serde_json::from_str::<Self>(text).map_err(damaged)?.checked()?;
        let fingerprints = submission.answers.iter().map(|answer| fingerprint(&json(answer))).collect();
        Ok(ReadSubmission { submission, fingerprints })
    }

    /// The file's text, with a line for each answer. It refuses whatever [`Submission::read`] would.
    pub fn write(self) -> Result<String, Refusal> {
        let Self { assignment, name, saved, answers } = self.checked()?;
        let [assignment, name, saved] = [assignment, name, saved].map(|text| json(&text));
        let answers =
            answers.iter().map(|answer| format!("\n    {}", json(answer))).collect::<Vec<_>>().join(",");
        let text = format!(
            "{{\n  \"format\": \"{FORMAT}\",\n  \"version\": {VERSION},\n  \"assignment\": {assignment},\n  \
             \"name\": {name},\n  \"saved\": {saved},\n  \"answers\": [{answers}\n  ]\n}}\n"
        );
        SUBMISSION_BYTES.check(text.len() as u64)?;
        Ok(text)
    }
}

/// Whether a file is meant as a student's answers, or an archive of them, even if it is damaged or a course site has
/// renamed it. `opening` is its first bytes: a thousand are enough, unless a program has reordered its fields.
pub fn is_submission(name: &str, opening: &[u8]) -> bool {
    let name = name.to_ascii_lowercase();
    let inner_ending = name.strip_suffix(".json").and_then(|stem| stem.rsplit_once('.'));
    // Text in UTF-16 has a zero beside each letter, and a zip archive begins with the name of its first file.
    let letters: Vec<u8> = opening.iter().copied().filter(|&byte| byte != 0).collect();
    let text = String::from_utf8_lossy(&letters);
    inner_ending.is_some_and(|(_, ending)| ending.starts_with("homework"))
        || text.contains(&format!("\"{FORMAT}\""))
        || (text.starts_with("PK") && text.contains(".homework.json"))
}
