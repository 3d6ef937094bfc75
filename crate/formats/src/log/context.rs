//! What all the stages of one reading share.

use super::{Answer, LogError, Preview, Question, Reading, Schema, Topic};
pub use crate::error::counted;
use crate::error::{FormatError, listed};
use crate::text::line_at;

/// How the lines of the text that is read lie in the user's file.
pub enum Lines {
    /// So many lines of the file come before it.
    After(usize),
    /// It was made from records, which begin on these lines.
    Records(Vec<u32>),
    /// There is no text. An offset is the place of a row, and the header counts as line 1.
    Rows,
}

pub struct Context<'file> {
    pub text: &'file str,
    pub lines: Lines,
    /// The choices in force, which grow by what is found.
    pub reading: Reading,
    /// Those that the user made for this very log.
    pub chosen: Reading,
    /// That of the model's own log.
    pub earlier: Option<&'file Schema>,
    pub questions: Vec<Question>,
    pub notes: Vec<String>,
    pub preview: Option<Preview>,
}

impl<'file> Context<'file> {
    pub fn new(text: &'file str, reading: Reading, earlier: Option<&'file Schema>) -> Self {
        let (questions, notes, preview) = Default::default();
        Self {
            text,
            lines: Lines::After(0),
            chosen: reading.clone(),
            reading,
            earlier,
            questions,
            notes,
            preview,
        }
    }

    pub fn line_in_file(&self, line: usize) -> usize {
        match &self.lines {
            Lines::After(before) => before + line,
            Lines::Records(lines) => lines.get(line - 1).map_or(line, |&line| line as usize),
            Lines::Rows => line + 1,
        }
    }

    /// The line of the user's file that an offset in the text comes from.
    pub fn line(&self, offset: usize) -> usize {
        self.line_in_file(if let Lines::Rows = self.lines { offset + 1 } else { line_at(self.text, offset) })
    }

    pub fn locate(&self, offset: usize, error: impl Into<FormatError>) -> FormatError {
        FormatError { line: Some(self.line(offset)), ..error.into() }
    }

    pub fn has_asked(&self, topic: Topic) -> bool {
        self.questions.iter().any(|question| question.topic == topic)
    }

    pub fn ask(&mut self, topic: Topic, text: String, answers: Vec<Answer>) {
        if !self.has_asked(topic) {
            self.questions.push(Question { topic, text, answers });
        }
    }

    /// While the shape of the table is in question, its rows may only seem to be at fault.
    pub fn is_shape_in_question(&self) -> bool {
        [Topic::Header, Topic::RowNames, Topic::Observation].iter().any(|&topic| self.has_asked(topic))
    }

    /// Tells a count, unless it is 0.
    pub fn tell(&mut self, count: usize, noun: &str, what: &str) {
        if count > 0 {
            self.notes.push(format!("{what}: {}.", counted(count, noun)));
        }
    }

    /// Tells which of the user's choices about columns and rows a layout has no use for.
    pub fn tell_idle(&mut self, layout: &str, used: &[&str]) {
        let Reading { observation, action, episode, time, done, restart, returning, r#where, .. } =
            &self.chosen;
        let is_given = |list: &Option<String>| list.as_ref().is_some_and(|list| !list.is_empty());
        let lists = [
            ("observation", observation),
            ("action", action),
            ("episode", episode),
            ("time", time),
            ("done", done),
            ("restart", restart),
        ];
        let others = [
            ("returning", returning.is_some()),
            ("where", r#where.iter().flatten().any(|condition| !condition.is_empty())),
        ];
        let all = lists.map(|(name, list)| (name, is_given(list))).into_iter().chain(others);
        let idle: Vec<String> =
            all.filter(|(name, given)| *given && !used.contains(name)).map(|(name, _)| name.into()).collect();
        self.notes.extend(
            (!idle.is_empty())
                .then(|| format!("These choices have no effect on {layout}: {}.", listed(&idle))),
        );
    }

    /// Stops the reading if anything has been asked.
    pub fn settled(&mut self) -> Result<(), FormatError> {
        if self.questions.is_empty() {
            return Ok(());
        }
        Err(LogError::Questions(std::mem::take(&mut self.questions)).into())
    }
}
