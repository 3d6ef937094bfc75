//! Questions, and the marking of answers.

use crate::files::{Content, Readable};
use crate::{Outcome, Thrown};
use psr::Row;
use psr::homework::{
    self, AnswerMark, Assignment, ClassEntry, ClassTable, HomeworkQuestion, Marker, ReadSubmission, Refusal,
    StudentAnswer, Submission,
};
use serde::de::DeserializeOwned;

fn thrown(Refusal(message): Refusal) -> Thrown {
    Thrown::new(&message)
}

fn question(source: &str) -> Outcome<HomeworkQuestion> {
    HomeworkQuestion::read(source).map_err(|mistake| Thrown::new(&mistake.message))
}

/// Answers cross as JSON, so that they need no reader besides that of the student's file.
fn from_json<Value: DeserializeOwned>(json: &str) -> Outcome<Value> {
    serde_json::from_str(json).map_err(|why| Thrown::new(&why.to_string()))
}

calls! {
    _engine;

    readAssignment(title: String, markdown: String) -> Assignment { Assignment::read(&title, &markdown) }
    /// The lesson as students get it, with its answers sealed or removed.
    handOut(markdown: String) -> String { homework::hand_out(&markdown) }
    /// For each question's source and its `StudentAnswer` as JSON, whether anything was given.
    areAnswered(pairs: Vec<(String, String)>) -> Vec<bool> {
        let is_answered = |(source, answer): &(String, String)| Ok(question(source)?.is_answered(&from_json(answer)?));
        pairs.iter().map(is_answered).collect::<Outcome<_>>()?
    }
    /// `answer` is a `StudentAnswer` as JSON. A large world can take long.
    markAnswer(source: String, answer: String, by_teacher: bool) -> AnswerMark {
        let marker = if by_teacher { Marker::Teacher } else { Marker::Student };
        question(&source)?.mark(&from_json::<StudentAnswer>(&answer)?, marker)
    }
    markRun(source: String, rows: Vec<Row>, failure: Option<String>) -> AnswerMark {
        question(&source)?.mark_run(failure.as_deref().map_or(Ok(&rows), Err))
    }
    /// The student's file, from a `Submission` as JSON.
    writeSubmission(submission: String) -> String { from_json::<Submission>(&submission)?.write().map_err(thrown)? }
    isSubmission(name: String, opening: Content) -> bool { homework::is_submission(&name, &opening.bytes()?) }
    /// The `sheet` of its reading names a file in a zip archive.
    readSubmission(file: Readable) -> ReadSubmission { Submission::read(&file.text()?).map_err(thrown)? }
    /// There are none unless it is a zip archive of several files.
    filesInArchive(file: Content) -> Vec<String> { file.text().map_or_else(|why| homework::files_in_archive(&why), |_| Vec::new()) }
    classTable(title: String, markdown: String, entries: Vec<ClassEntry>) -> ClassTable {
        ClassTable::new(&Assignment::read(&title, &markdown), &entries)
    }
}
