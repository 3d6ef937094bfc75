//! A lesson's questions, and the copy of the lesson that students get.

use super::blocks::{self, Block, Part};
use super::question::{HomeworkQuestion, LEFT_OUT};
use super::tidied;
use psr_formats::quoted;
use serde::Serialize;

const MOST_QUESTIONS: usize = 100;

/// What is wrong with a question as it is written.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct QuestionMistake {
    /// The question's place among the lesson's, from 1.
    pub number: usize,
    /// Of the lesson's text, from 1.
    pub line: usize,
    /// For the question's author.
    pub message: String,
}

/// A lesson with questions.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Assignment {
    /// What students' files call it: the lesson's title, unless a question gives `assignment`.
    pub name: String,
    /// The Markdown, in which each question's block holds only its number.
    pub text: String,
    /// Those that are well written.
    pub questions: Vec<HomeworkQuestion>,
    /// One for each of the others.
    pub mistakes: Vec<QuestionMistake>,
    /// Of all the questions together.
    pub points: f64,
}

fn with_plain_line_ends(markdown: &str) -> String {
    markdown.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
}

impl Assignment {
    fn empty(title: &str) -> Self {
        let (questions, mistakes) = (Vec::new(), Vec::new());
        Self { name: tidied(title), text: String::new(), questions, mistakes, points: 0.0 }
    }

    /// A badly written question is listed among the mistakes, and does not affect the others.
    pub fn read(title: &str, markdown: &str) -> Self {
        let mut assignment = Self::empty(title);
        for part in blocks::parts(&with_plain_line_ends(markdown)) {
            match part {
                Part::Line(line) | Part::Comment(line) => assignment.text.extend([line, "\n"]),
                Part::Question(block) => {
                    assignment.add(&block);
                    let number = format!("{}\n", assignment.block_count());
                    assignment.text.push_str(&blocks::fenced(&number));
                }
            }
        }
        assignment
    }

    fn block_count(&self) -> usize {
        self.questions.len() + self.mistakes.len()
    }

    /// Gives the question, unless it has a mistake.
    fn add(&mut self, block: &Block) -> Option<&HomeworkQuestion> {
        let number = self.block_count() + 1;
        match self.admit(block, number) {
            Ok(question) => {
                self.name = question.assignment.as_deref().map_or_else(|| self.name.clone(), tidied);
                self.points = super::class::total([self.points, question.points]);
                self.questions.push(HomeworkQuestion { number, ..question });
                self.questions.last()
            }
            Err(QuestionMistake { line, message, .. }) => {
                self.mistakes.push(QuestionMistake { number, line: block.line + line, message });
                None
            }
        }
    }

    fn admit(&self, block: &Block, number: usize) -> Result<HomeworkQuestion, QuestionMistake> {
        let refuse = |message: String| Err(QuestionMistake::at(0, message));
        if number > MOST_QUESTIONS {
            return refuse(format!("A lesson can have at most {MOST_QUESTIONS} questions."));
        }
        if !block.is_closed || block.body.lines().any(|line| line.starts_with("```")) {
            return refuse("Its block is not closed. End it with a line of three backticks.".into());
        }
        let question = HomeworkQuestion::read(&block.body)?;
        match self.questions.iter().find(|other| other.id == question.id) {
            Some(other) => refuse(format!(
                "Question {} has the id {} too. Each needs its own.",
                other.number,
                quoted(&other.id)
            )),
            None => Ok(question),
        }
    }
}

impl QuestionMistake {
    /// `line` is counted from the block's opening fence.
    pub(super) fn at(line: usize, message: impl Into<String>) -> Self {
        Self { number: 0, line, message: message.into() }
    }
}

/// The lesson as students get it. An answer that the page checks at once is sealed: it cannot be read at a glance, but
/// can be unpacked. All other answers are removed, and so are comments and badly written questions.
pub fn hand_out(markdown: &str) -> String {
    let (mut seen, mut copy) = (Assignment::empty(""), String::new());
    for part in blocks::parts(&with_plain_line_ends(markdown)) {
        match part {
            Part::Line(line) => copy.extend([line, "\n"]),
            Part::Comment(_) => copy.push('\n'),
            Part::Question(block) => {
                let body = seen.add(&block).map_or_else(|| LEFT_OUT.into(), HomeworkQuestion::for_students);
                copy.push_str(&blocks::fenced(&body));
            }
        }
    }
    copy.trim().into()
}
