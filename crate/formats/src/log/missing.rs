//! Which cells mean a missing value.

use super::context::Context;
use super::question::answer;
use super::spellings::Spellings;
use super::{Reading, Topic};
use crate::error::quoted;

/// What R, pandas, spreadsheets and databases write for a missing value. Each can also be a real label.
const MARKS: [&str; 5] = ["NA", "N/A", "#N/A", "NaN", "null"];

fn is_mark(cell: &str) -> bool {
    MARKS.iter().any(|mark| mark.eq_ignore_ascii_case(cell))
}

/// For a column whose cells cannot be labels.
pub fn is_blank_or_mark(cell: &str) -> bool {
    cell.is_empty() || is_mark(cell)
}

pub struct Missing {
    named: Vec<String>,
    /// Whether the marks that are not named are missing too. `None` until the user has said.
    marks: Option<bool>,
}

impl Missing {
    pub fn new(reading: &Reading) -> Self {
        let named = reading.missing.clone().unwrap_or_default();
        let marks = if named.iter().any(String::is_empty) {
            Some(false)
        } else {
            named.iter().any(|name| is_mark(name)).then_some(true).or(reading.is_literal().then_some(false))
        };
        Self { named, marks }
    }

    pub fn covers(&self, cell: &str) -> bool {
        let is_named = |name: &String| name == cell || is_mark(cell) && name.eq_ignore_ascii_case(cell);
        cell.is_empty() || self.marks == Some(true) && is_mark(cell) || self.named.iter().any(is_named)
    }

    /// Asks about the first mark that has a count, unless the user has spoken of marks.
    pub fn ask_about_marks(
        &self,
        spellings: &Spellings,
        counts: &[usize],
        role: &str,
        context: &mut Context,
    ) {
        let is_in_doubt =
            |&code: &u32| self.marks.is_none() && counts[code as usize] > 0 && is_mark(spellings.text(code));
        let Some(code) = spellings.codes().find(is_in_doubt) else { return };
        let cell = spellings.text(code);
        let with = |label: &str| self.named.iter().cloned().chain([label.into()]).collect::<Vec<String>>();
        let text = format!(
            "The {role} on line {} is {}. Does that mean a missing value?",
            context.line(spellings.offset(code)),
            quoted(cell)
        );
        let answers =
            vec![answer!("It is missing", missing: with(cell)), answer!("It is a label", missing: with(""))];
        context.ask(Topic::Missing, text, answers);
    }
}
