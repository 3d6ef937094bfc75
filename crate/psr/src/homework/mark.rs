//! Marks one answer. An answer earns all of its question's points or none; only a teacher gives a part.

use super::question::Key;
use super::{AnswerForm, HomeworkQuestion, LearnerRun, Refusal, StudentAnswer, number, tidied, world};
use crate::Row;
use crate::external::Code;
use serde::Serialize;

/// Keeps the rounding of decimals from failing an answer that is just within its tolerance.
const ROUNDING: f64 = 1e-12;

/// Who has an answer marked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Marker {
    /// Is not told of questions that are checked later.
    Student,
    /// Runs learners on the marking seed, if there is one.
    Teacher,
}

/// What became of an answer.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum MarkStatus {
    /// There is none.
    Blank,
    /// It earns the points.
    Right,
    /// It earns none.
    Wrong,
    /// A person must decide.
    Open,
}

/// The outcome of marking an answer.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct AnswerMark {
    /// In a word.
    pub status: MarkStatus,
    /// There are none while it is open.
    pub points: Option<f64>,
    /// Why, where that is not plain.
    pub note: Option<String>,
    /// The author's explanation, in Markdown, once the answer is right.
    pub explanation: Option<String>,
    /// For each condition on a world: what the world has, and whether that meets it.
    pub conditions: Vec<(usize, bool)>,
    /// Of a learner.
    pub score: Option<f64>,
    /// A learner is open until this has been run, and its rows given to [`HomeworkQuestion::mark_run`].
    pub run: Option<LearnerRun>,
}

impl HomeworkQuestion {
    fn marked(&self, status: MarkStatus, note: Option<String>) -> AnswerMark {
        let is_right = status == MarkStatus::Right;
        AnswerMark {
            status,
            points: (status != MarkStatus::Open).then_some(if is_right { self.points } else { 0.0 }),
            note,
            explanation: self.explanation.clone().filter(|_| is_right),
            conditions: Vec::new(),
            score: None,
            run: None,
        }
    }

    fn judged(&self, is_right: bool) -> AnswerMark {
        self.marked(if is_right { MarkStatus::Right } else { MarkStatus::Wrong }, None)
    }

    fn left_open(&self, note: &str) -> AnswerMark {
        self.marked(MarkStatus::Open, Some(note.into()))
    }

    /// Whether the student has given anything.
    pub fn is_answered(&self, answer: &StudentAnswer) -> bool {
        let has_text = !answer.text.trim().is_empty();
        match &self.form {
            AnswerForm::Choice { .. } => !answer.options.is_empty(),
            AnswerForm::Learner { task } => {
                has_text || task.learner_of(answer) != Code::NAME && !answer.learner.is_empty()
            }
            _ => has_text,
        }
    }

    /// Marks all but a learner, for which it says what to run.
    pub fn mark(&self, answer: &StudentAnswer, marker: Marker) -> AnswerMark {
        if !self.is_answered(answer) {
            return self.marked(MarkStatus::Blank, None);
        }
        self.judge(answer, marker).unwrap_or_else(|Refusal(why)| self.marked(MarkStatus::Wrong, Some(why)))
    }

    fn judge(&self, answer: &StudentAnswer, marker: Marker) -> Result<AnswerMark, Refusal> {
        let chosen: Vec<String> = answer.options.iter().map(|option| tidied(option)).collect();
        let typed = match self.form {
            AnswerForm::Number { .. } => match number::read(&answer.text) {
                Ok(number) => number,
                // It may be a right answer with a unit, or a sum.
                Err(Refusal(why)) => return Ok(self.left_open(&why)),
            },
            _ => 0.0,
        };
        Ok(match (&self.form, &self.key) {
            (AnswerForm::Text { .. }, _) => self.marked(MarkStatus::Open, None),
            (AnswerForm::Choice { options, .. }, _) if !chosen.iter().all(|one| options.contains(one)) => {
                self.left_open("The chosen option is not among those that the question now has.")
            }
            _ if marker == Marker::Student && !self.is_checked => self.marked(MarkStatus::Open, None),
            (AnswerForm::Learner { task }, _) => {
                AnswerMark { run: Some(task.run_of(answer, marker)?), ..self.marked(MarkStatus::Open, None) }
            }
            (_, &Key::Number { answer: right, tolerance, is_percentage }) => {
                let is_near =
                    |number: f64| (number - right).abs() <= tolerance + ROUNDING * (right.abs() + tolerance);
                // Asked for a percentage, some people write its sign and some do not.
                match (number::is_percentage(&answer.text), is_percentage) {
                    _ if is_near(typed) => self.judged(true),
                    (true, false) if is_near(typed * 100.0) => {
                        self.left_open("It would be right without its % sign.")
                    }
                    (false, true) if is_near(typed / 100.0) => {
                        self.left_open("It would be right with a % sign.")
                    }
                    _ => self.judged(false),
                }
            }
            (_, Key::Options(correct)) => self.judged(
                correct.iter().all(|one| chosen.contains(one))
                    && chosen.iter().all(|one| correct.contains(one)),
            ),
            (_, Key::Conditions(conditions)) => {
                let conditions = world::examine(conditions, &answer.text)?;
                let mark = self.judged(conditions.iter().all(|(_, is_met)| *is_met));
                AnswerMark { conditions, ..mark }
            }
            (_, Key::None) => self.left_open(
                "This is the students' copy of the lesson, which does not hold the answer. Open your own.",
            ),
        })
    }

    /// Marks a learner by the rows of all its trials, or by the reason why it failed.
    pub fn mark_run(&self, outcome: Result<&[Row], &str>) -> AnswerMark {
        let (task, rows) = match (&self.form, outcome) {
            (AnswerForm::Learner { task }, Ok(rows)) if rows.len() == task.trials => (task, rows),
            (_, Err(why)) => return self.marked(MarkStatus::Wrong, Some(why.into())),
            _ => return self.left_open("The run did not give one result for each trial."),
        };
        let Some(sum) = rows.iter().map(|row| row.get(task.measure)).sum::<Option<f64>>() else {
            return self.left_open(
                "The true predictions are not known here, so the question needs “measure: bits”.",
            );
        };
        let score = sum / rows.len() as f64;
        AnswerMark { score: Some(score), ..self.judged(score <= task.at_most) }
    }
}
