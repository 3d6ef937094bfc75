//! Tables that a program holds in memory, column by column, as a data frame is.

use crate::delimited::Grid;
use csv::StringRecord;
use foldhash::fast::RandomState;
use indexmap::IndexSet;
use psr_core::domain::{Labels, Symbol};
use psr_core::steps::Step;
use std::fmt::Write;
use std::hash::BuildHasher;

/// The cells of a column.
#[derive(Clone, Debug, PartialEq)]
pub enum Cells {
    /// Whole numbers, of which none is missing.
    Integers(Vec<i64>),
    /// Whole numbers, of which some may be missing.
    Counts(Vec<Option<i64>>),
    /// NaN is an empty cell. A whole number is spelled as one, since a gap turns a column of those into floats.
    Numbers(Vec<f64>),
    /// Texts, each stored once.
    Labels {
        /// What the codes stand for.
        labels: Vec<String>,
        /// By row, the place of its label. One that is no such place, as -1 is not, is an empty cell.
        codes: Vec<i32>,
    },
}

/// A column with its name.
pub type Column = (String, Cells);

/// Some columns of a table of results.
#[derive(Clone, Debug, PartialEq)]
pub enum Part {
    /// Just one.
    Column(Column),
    /// Columns of numbers.
    Matrix {
        /// One for each column.
        names: Vec<String>,
        /// Row by row.
        values: Vec<f64>,
    },
}

impl Part {
    /// Columns with these names, for as long as both last.
    pub(crate) fn columns(names: &[impl AsRef<str>], cells: impl IntoIterator<Item = Cells>) -> Vec<Self> {
        names.iter().zip(cells).map(|(name, cells)| Self::Column((name.as_ref().into(), cells))).collect()
    }
}

/// The label of each symbol.
pub fn names(symbols: &[Symbol]) -> Vec<String> {
    symbols.iter().map(|symbol| symbol.label.clone()).collect()
}

impl Cells {
    /// Labels in the order in which they are met. An empty text is an empty cell.
    pub fn of_texts<'text>(texts: impl Iterator<Item = &'text str>) -> Self {
        let (mut labels, mut above) = (IndexSet::<_, RandomState>::default(), ("", -1));
        let code = |text: &'text str| {
            if text != above.0 {
                above = (text, if text.is_empty() { -1 } else { labels.insert_full(text).0 as i32 });
            }
            above.1
        };
        let codes = texts.map(code).collect();
        Self::Labels { labels: labels.into_iter().map(String::from).collect(), codes }
    }

    /// The actions, and the observations.
    pub(crate) fn of_steps(labels: &Labels, steps: &[Step]) -> [Self; 2] {
        let action = |step: &Step| step.pair.action.into();
        let observation =
            |step: &Step| if step.pair.is_missing() { -1 } else { step.pair.observation.into() };
        [
            Self::Labels { labels: names(&labels.actions), codes: steps.iter().map(action).collect() },
            Self::Labels {
                labels: names(&labels.observations),
                codes: steps.iter().map(observation).collect(),
            },
        ]
    }

    /// Labels that are all numbers, spelled as this module would spell them, become those numbers again.
    pub(crate) fn typed(self) -> Self {
        fn values<Value: std::str::FromStr + ToString>(labels: &[String]) -> Option<Vec<Value>> {
            let value =
                |label: &String| label.parse().ok().filter(|value: &Value| value.to_string() == *label);
            labels.iter().map(value).collect()
        }
        let Self::Labels { labels, codes } = &self else { return self };
        match values::<i64>(labels) {
            Some(whole) if !codes.contains(&-1) => {
                Self::Integers(codes.iter().map(|&code| whole[code as usize]).collect())
            }
            Some(whole) => {
                Self::Counts(codes.iter().map(|&code| whole.get(code as usize).copied()).collect())
            }
            None => match values::<f64>(labels).filter(|numbers| numbers.iter().all(|one| one.is_finite())) {
                Some(numbers) => Self::Numbers(
                    codes
                        .iter()
                        .map(|&code| numbers.get(code as usize).copied().unwrap_or(f64::NAN))
                        .collect(),
                ),
                None => self,
            },
        }
    }

    /// Each cell, so many times.
    pub(crate) fn repeated(self, times: &[usize]) -> Self {
        fn spread<Cell: Clone>(cells: Vec<Cell>, times: &[usize]) -> Vec<Cell> {
            let mut all = Vec::with_capacity(times.iter().sum());
            cells.into_iter().zip(times).for_each(|(cell, times)| all.resize(all.len() + times, cell));
            all
        }
        match self {
            Self::Integers(cells) => Self::Integers(spread(cells, times)),
            Self::Counts(cells) => Self::Counts(spread(cells, times)),
            Self::Numbers(cells) => Self::Numbers(spread(cells, times)),
            Self::Labels { labels, codes } => Self::Labels { labels, codes: spread(codes, times) },
        }
    }

    pub(crate) fn count(&self) -> usize {
        match self {
            Self::Integers(cells) => cells.len(),
            Self::Counts(cells) => cells.len(),
            Self::Numbers(cells) => cells.len(),
            Self::Labels { codes, .. } => codes.len(),
        }
    }

    /// Visits each row with a number that only equal cells share.
    #[inline]
    fn each_key(&self, rows: &mut [u32], mut visit: impl FnMut(u32, u64, &mut u32)) {
        let rows = (0..).zip(rows);
        match self {
            Self::Integers(cells) => {
                rows.zip(cells).for_each(|((row, own), &cell)| visit(row, cell as u64, own))
            }
            Self::Numbers(cells) => {
                rows.zip(cells).for_each(|((row, own), cell)| visit(row, cell.to_bits(), own))
            }
            Self::Labels { codes, .. } => {
                rows.zip(codes).for_each(|((row, own), &code)| visit(row, code as u64, own))
            }
            Self::Counts(_) => rows.for_each(|(row, own)| visit(row, row.into(), own)),
        }
    }

    /// A row's cell as a file would have it. One below the last is empty. `digits` is room for a number.
    #[inline]
    fn text<'both>(&'both self, row: usize, digits: &'both mut Digits) -> &'both str {
        match self {
            Self::Integers(cells) => cells.get(row).map_or("", |&cell| digits.whole.format(cell)),
            Self::Counts(cells) => {
                cells.get(row).copied().flatten().map_or("", |cell| digits.whole.format(cell))
            }
            Self::Numbers(cells) => cells.get(row).map_or("", |&cell| digits.number(cell)),
            Self::Labels { labels, codes } => {
                codes.get(row).and_then(|&code| labels.get(code as usize)).map_or("", String::as_str)
            }
        }
    }
}

/// Room to spell a number in.
#[derive(Default)]
pub struct Digits {
    whole: itoa::Buffer,
    other: String,
}

impl Digits {
    /// The fewest digits that read back to the same bits, with no exponent and no `.0`. NaN is empty.
    pub fn number(&mut self, value: f64) -> &str {
        if f64::from(value as i32) == value {
            return self.whole.format(value as i32);
        }
        self.other.clear();
        if !value.is_nan() {
            write!(self.other, "{value}").expect("memory takes every write");
        }
        &self.other
    }
}

impl Grid for &[Column] {
    fn fill(&self, row: usize, record: &mut StringRecord) -> bool {
        let mut digits = Digits::default();
        record.clear();
        self.iter().for_each(|(_, cells)| record.push_field(cells.text(row, &mut digits)));
        self.first().is_some_and(|(_, cells)| row < cells.count())
    }

    fn earlier_rows(&self, varying: &[usize], steady: &[usize]) -> Vec<u32> {
        const PLACE_BITS: u32 = 12;
        let mut earlier = vec![0; self.first().map_or(0, |(_, cells)| cells.count())];
        for &column in varying {
            // What agrees so far and has this cell, with its first row. One that finds its place taken replaces it.
            let mut firsts = vec![((u32::MAX, 0), 0); 1 << PLACE_BITS];
            self[column].1.each_key(&mut earlier, |row, key, earlier| {
                let place =
                    foldhash::fast::FixedState::default().hash_one((*earlier, key)) >> (64 - PLACE_BITS);
                let first = &mut firsts[place as usize];
                if first.0 != (*earlier, key) {
                    *first = ((*earlier, key), row);
                }
                *earlier = first.1;
            });
        }
        for &column in steady {
            let mut above = 0;
            self[column].1.each_key(&mut earlier, |row, key, earlier| {
                if std::mem::replace(&mut above, key) != key {
                    *earlier = row;
                }
            });
        }
        earlier
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_whole_float_is_spelled_as_an_integer() {
        let spelled =
            [1.0, -0.0, 0.1, 3e10, f64::NAN].map(|value| Digits::default().number(value).to_owned());
        assert_eq!(spelled, ["1", "0", "0.1", "30000000000", ""]);
    }

    #[test]
    fn labels_become_numbers_only_if_nothing_is_lost() {
        let typed = |texts: &[&str]| Cells::of_texts(texts.iter().copied()).typed();
        assert_eq!(typed(&["7", "7", "-2"]), Cells::Integers(vec![7, 7, -2]));
        assert_eq!(typed(&["7", ""]), Cells::Counts(vec![Some(7), None]));
        assert_eq!(typed(&["7", "0.5"]), Cells::Numbers(vec![7.0, 0.5]));
        let labels = vec!["007".into(), "7".into()];
        assert_eq!(typed(&["007", "7", "007"]), Cells::Labels { labels, codes: vec![0, 1, 0] });
    }
}
