//! The marks of a class, as a table and as CSV.

use super::{Assignment, number};
use psr_formats::sheet::{self, text_cell};
use psr_formats::{counted, listed, quoted};
use serde::{Deserialize, Serialize};

/// What is known so far of one file that was handed in.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ClassEntry {
    /// The file's name.
    pub file: String,
    /// Why it could not be read. The other fields are then empty.
    pub problem: Option<String>,
    /// The student's.
    pub name: String,
    /// The assignment that it answers.
    pub assignment: String,
    /// When it says that it was saved.
    pub saved: String,
    /// The id and the fingerprint of each answer.
    pub answers: Vec<(String, String)>,
    /// For each of the assignment's questions, what marking gave, unless the answer is open.
    pub earned: Vec<Option<f64>>,
    /// For each question, the points that the teacher typed, if any. They take the place of those earned.
    pub given: Vec<String>,
}

/// One student's points for one question.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ClassCell {
    /// There are none while the answer waits to be marked.
    pub points: Option<f64>,
    /// Why the points that the teacher typed do not count.
    pub problem: Option<String>,
}

/// One file's row.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ClassRow {
    /// One for each question, or none if the file is not marked.
    pub cells: Vec<ClassCell>,
    /// Of the cells that have points. There is none if the file is not marked.
    pub total: Option<f64>,
    /// How many answers wait to be marked.
    pub open: usize,
    /// Why the file is not marked, or what the teacher should know of it.
    pub note: String,
}

/// The marks of a class.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ClassTable {
    /// In the order of the entries.
    pub rows: Vec<ClassRow>,
    /// The same for a spreadsheet, in which no text runs as a formula.
    pub csv: String,
}

/// A sum of points, without the rounding that would make 0.1 and 0.2 add up to 0.30000000000000004.
pub(super) fn total(points: impl IntoIterator<Item = f64>) -> f64 {
    (points.into_iter().fold(0.0, |sum, points| sum + points) * 1e6).round() / 1e6
}

fn cell(earned: Option<f64>, given: &str, most: f64) -> ClassCell {
    if given.trim().is_empty() {
        return ClassCell { points: earned, problem: None };
    }
    // A share, such as 1/2 or 50%, could be one of a point or of the question's points.
    let read = if given.contains(['/', '%']) { Ok(-1.0) } else { number::read(given) };
    match read {
        Ok(points) if (0.0..=most).contains(&points) => {
            ClassCell { points: Some(total([points])), problem: None }
        }
        _ => ClassCell { points: None, problem: Some(format!("Give a number from 0 to {most}.")) },
    }
}

impl ClassEntry {
    fn is_for(&self, assignment: &Assignment) -> bool {
        self.problem.is_none() && self.assignment == assignment.name
    }

    fn has_name_of(&self, other: &Self) -> bool {
        self.name.to_lowercase() == other.name.to_lowercase()
    }

    fn repeats(&self, other: &Self) -> bool {
        self.answers.len() == other.answers.len()
            && self.answers.iter().all(|one| other.answers.contains(one))
    }
}

fn row(assignment: &Assignment, entries: &[ClassEntry], place: usize) -> ClassRow {
    let entry = &entries[place];
    let unmarked = |note: String| ClassRow { cells: Vec::new(), total: None, open: 0, note };
    if !entry.is_for(assignment) {
        let other = || format!("It answers another assignment: {}.", quoted(&entry.assignment));
        return unmarked(entry.problem.clone().unwrap_or_else(other));
    }
    let is_namesake = |other: &&ClassEntry| other.is_for(assignment) && other.has_name_of(entry);
    if let Some(first) = entries[..place].iter().filter(is_namesake).find(|other| entry.repeats(other)) {
        return unmarked(format!("It is a duplicate of {}, which is marked.", quoted(&first.file)));
    }
    let mut notes = Vec::new();
    let namesakes = entries.iter().filter(is_namesake).filter(|other| !entry.repeats(other));
    let namesakes: Vec<String> = namesakes.map(|other| other.file.clone()).collect();
    if !namesakes.is_empty() {
        notes.push(format!("The same name is on {}, with other answers.", listed(&namesakes)));
    }
    let is_unasked = |id: &&String| assignment.questions.iter().all(|question| question.id != **id);
    let unasked: Vec<String> = entry.answers.iter().map(|(id, _)| id).filter(is_unasked).cloned().collect();
    if !unasked.is_empty() {
        let count = counted(unasked.len(), "question");
        notes.push(format!("It answers {count} that your copy does not have: {}.", listed(&unasked)));
    }
    let cells: Vec<ClassCell> = (assignment.questions.iter().enumerate())
        .map(|(index, question)| {
            let given = entry.given.get(index).map_or("", String::as_str);
            cell(entry.earned.get(index).copied().flatten(), given, question.points)
        })
        .collect();
    ClassRow {
        total: Some(total(cells.iter().filter_map(|cell| cell.points))),
        open: cells.iter().filter(|cell| cell.points.is_none()).count(),
        cells,
        note: notes.join(" "),
    }
}

impl ClassTable {
    /// Every file gets a row. Of two with the same name and answers, the first is marked. Two with the same name and
    /// other answers are both marked, since two students may share a name.
    pub fn new(assignment: &Assignment, entries: &[ClassEntry]) -> Self {
        let rows: Vec<ClassRow> = (0..entries.len()).map(|place| row(assignment, entries, place)).collect();
        let ids = assignment.questions.iter().map(|question| format!("q_{}", question.id));
        let header = ["name", "total", "out_of", "unmarked"].map(String::from).into_iter().chain(ids);
        let header: Vec<String> = header.chain(["file", "saved", "note"].map(String::from)).collect();
        let spelled = |number: Option<f64>| number.map_or_else(String::new, |number| number.to_string());
        let lines = entries.iter().zip(&rows).map(|(entry, row)| {
            let sums =
                [row.total, row.total.and(Some(assignment.points)), row.total.and(Some(row.open as f64))];
            let points = (0..assignment.questions.len()).map(|index| row.cells.get(index)?.points);
            let mut line = vec![text_cell(&entry.name)];
            line.extend(sums.into_iter().chain(points).map(spelled));
            line.extend([&entry.file, &entry.saved, &row.note].map(|text| text_cell(text.trim())));
            line
        });
        Self { csv: sheet::table(header, lines), rows }
    }
}
