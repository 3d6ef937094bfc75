//! The rows to keep.

use super::context::Context;
use super::question::answer;
use super::spellings::case_answers;
use super::table::Table;
use super::{Answer, Case, Topic};
use crate::delimited::RowReader;
use crate::error::{FormatError, listed, quoted, shortened};
use crate::look_alike::{composed, difference, skeleton};
use foldhash::HashMap;

/// The verdicts on so many different cells of a column are remembered.
const CELLS_REMEMBERED: usize = 10_000;
const VALUES_OFFERED: usize = 12;

/// The values that one column may have.
struct Condition {
    place: usize,
    name: String,
    values: Vec<String>,
    verdicts: HashMap<String, bool>,
    /// The first different cells.
    seen: Vec<String>,
    is_ever_met: bool,
    /// A cell that looks like one of the values, with that value and the cell's offset.
    look_alike: Option<(String, String, usize)>,
}

impl Condition {
    fn is_met(&mut self, cell: &str, offset: usize, case: Option<Case>) -> bool {
        if let Some(&verdict) = self.verdicts.get(cell) {
            return verdict;
        }
        let alike = self.values.iter().find(|value| skeleton(value) == skeleton(cell));
        let is_met = self.values.iter().any(|value| composed(value) == composed(cell))
            || alike.is_some() && case == Some(Case::Merge);
        if let Some(value) = alike.filter(|_| !is_met && case.is_none()) {
            self.look_alike.get_or_insert((cell.into(), value.clone(), offset));
        }
        self.is_ever_met |= is_met;
        self.seen.extend((self.seen.len() < VALUES_OFFERED).then(|| cell.into()));
        self.verdicts.extend((self.verdicts.len() < CELLS_REMEMBERED).then(|| (cell.into(), is_met)));
        is_met
    }
}

pub struct RowFilter {
    conditions: Vec<Condition>,
    case: Option<Case>,
    dropped: usize,
}

impl RowFilter {
    /// A condition of the model's own log is dropped if its column is absent, unless that may have been renamed.
    pub fn new(table: &Table, has_new_columns: bool, context: &mut Context) -> Result<Self, FormatError> {
        let (mut conditions, is_chosen) = (Vec::<Condition>::new(), context.chosen.r#where.is_some());
        for text in context.reading.r#where.clone().into_iter().flatten().filter(|text| !text.is_empty()) {
            let (name, value) = text.split_once('=').unwrap_or_default();
            let Some(place) = table.place(name, is_chosen)?.filter(|_| !name.is_empty()) else {
                if is_chosen || has_new_columns && !table.is_tidy() {
                    let text = format!(
                        "{} is not COLUMN=VALUE for a column of this table, which has {}.",
                        quoted(&text),
                        listed(&table.names)
                    );
                    context.ask(Topic::Where, text, vec![keeping_all()]);
                }
                continue;
            };
            match conditions.iter_mut().find(|condition| condition.place == place) {
                Some(condition) => condition.values.push(value.trim().into()),
                None => {
                    let (name, values) = (table.name(place), vec![value.trim().into()]);
                    let (verdicts, seen, is_ever_met, look_alike) = Default::default();
                    conditions.push(Condition {
                        place,
                        name,
                        values,
                        verdicts,
                        seen,
                        is_ever_met,
                        look_alike,
                    });
                }
            }
        }
        Ok(Self { conditions, case: context.reading.case, dropped: 0 })
    }

    pub fn places(&self) -> impl Iterator<Item = usize> {
        self.conditions.iter().map(|condition| condition.place)
    }

    #[inline]
    pub fn keeps(&mut self, row: &RowReader) -> bool {
        let mut keeps = true;
        for condition in &mut self.conditions {
            keeps &= condition.is_met(row.cell(condition.place), row.offset(), self.case);
        }
        self.dropped += usize::from(!keeps);
        keeps
    }

    /// Tells what was left out, and asks about a value that no row has, or that some row nearly has.
    pub fn finish(&self, context: &mut Context) {
        context.tell(self.dropped, "row", "Left out, as they do not match");
        for Condition { name, values, seen, is_ever_met, look_alike, .. } in &self.conditions {
            if !is_ever_met && !seen.is_empty() {
                let text = format!(
                    "No row has {} in the column {}. Which rows are to be kept?",
                    listed(values),
                    quoted(name)
                );
                let others = self.conditions.iter().filter(|other| other.name != *name);
                let others = others
                    .flat_map(|other| other.values.iter().map(|value| format!("{}={value}", other.name)));
                let others: Vec<String> = others.collect();
                context.ask(
                    Topic::Where,
                    text,
                    seen.iter().map(|value| keeping(name, value, &others)).chain([keeping_all()]).collect(),
                );
            } else if let Some((cell, value, offset)) = look_alike {
                let text = format!(
                    "{} on line {} differs only in {} from {}, whose rows are kept. Are they the same?",
                    quoted(cell),
                    context.line(*offset),
                    difference(cell, value),
                    quoted(value)
                );
                context.ask(Topic::Case, text, case_answers());
            }
        }
    }
}

pub fn keeping_all() -> Answer {
    answer!("Keep every row", r#where: [String::new()])
}

/// An answer that keeps the rows with a value.
pub fn keeping(column: &str, value: &str, others: &[String]) -> Answer {
    let conditions = others.iter().cloned().chain([format!("{column}={value}")]).collect::<Vec<_>>();
    answer!(format!("Keep {}", shortened(&conditions.join(", "))), r#where: conditions)
}
