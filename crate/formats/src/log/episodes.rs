//! The columns that name a row's episode.

use super::LogError;
use super::context::Context;
use super::missing::Missing;
use super::spellings::Spellings;
use super::table::Table;
use crate::delimited::RowReader;
use crate::error::FormatError;
use crate::look_alike::composed;
use foldhash::HashMap;

/// The code of a cell that continues the one above.
const BLANK: u32 = u32::MAX;

struct EpisodeColumn {
    place: usize,
    spellings: Spellings,
    /// By spelling.
    is_blank: Vec<bool>,
    /// That of the latest row, whether or not it was kept.
    latest: u32,
    /// By row.
    codes: Vec<u32>,
}

pub struct EpisodeColumns {
    columns: Vec<EpisodeColumn>,
    missing: Missing,
    continued: usize,
    /// Whether the latest row is among those.
    is_continued: bool,
}

impl EpisodeColumns {
    pub fn new(places: &[usize], context: &Context) -> Self {
        let column = |&place: &usize| {
            let (spellings, is_blank, codes) = Default::default();
            EpisodeColumn { place, spellings, is_blank, latest: BLANK, codes }
        };
        Self {
            columns: places.iter().map(column).collect(),
            missing: Missing::new(&context.reading),
            continued: 0,
            is_continued: false,
        }
    }

    /// A row that is not kept still gives its name to the empty cells below it.
    #[inline]
    pub fn push(&mut self, row: &RowReader, is_kept: bool, table: &Table) -> Result<(), FormatError> {
        self.is_continued = false;
        for column in &mut self.columns {
            let cell = row.cell(column.place);
            let code = column.spellings.code(cell, row.offset());
            if code as usize == column.is_blank.len() {
                column.is_blank.push(self.missing.covers(cell));
            }
            if column.is_blank[code as usize] {
                self.is_continued = true;
            } else {
                column.latest = code;
            }
            if is_kept && column.latest == BLANK {
                return Err(LogError::NoEpisode(table.name(column.place)).into());
            }
            column.codes.extend(is_kept.then_some(column.latest));
        }
        self.continued += usize::from(self.is_continued && is_kept);
        Ok(())
    }

    /// Pushes the latest row, which was kept, so many more times.
    pub fn repeat(&mut self, count: usize) {
        for column in &mut self.columns {
            column.codes.extend(std::iter::repeat_n(column.latest, count));
        }
        self.continued += if self.is_continued { count } else { 0 };
    }

    /// Whether the latest row is of the same episode as the last that was kept.
    pub fn goes_on(&self) -> bool {
        self.columns.iter().all(|column| column.codes.last() == Some(&column.latest))
    }

    /// The cells of a row, joined. `None` if there are no such columns.
    pub fn name(&self, row: u32) -> Option<String> {
        let cells = self.columns.iter().map(|column| column.spellings.text(column.codes[row as usize]));
        cells.map(String::from).reduce(|name, cell| name + "+" + &cell)
    }

    /// For each of so many rows, its episode. They are numbered from 0 as they first appear.
    pub fn numbers(&self, rows: usize, context: &mut Context) -> Vec<u32> {
        context.tell(self.continued, "row", "The episode's cell is empty, and continues the one above");
        let mut numbers = vec![0; rows];
        for (index, EpisodeColumn { spellings, codes, .. }) in self.columns.iter().enumerate() {
            let mut counts = vec![0; spellings.len()];
            codes.iter().for_each(|&code| counts[code as usize] += 1);
            self.missing.ask_about_marks(spellings, &counts, "episode", context);
            let asked = context.questions.len();
            let leaders = spellings.leaders(&counts, "episode", context);
            if context.reading.is_literal() {
                // Names that lie apart are different episodes there anyway.
                let adjoin = |pair: &[u32]| {
                    pair[0] != pair[1]
                        && leaders[pair[0] as usize] == leaders[pair[1] as usize]
                        && composed(spellings.text(pair[0])) != composed(spellings.text(pair[1]))
                };
                context.questions.truncate(asked + usize::from(codes.windows(2).any(adjoin)));
            }
            // One column needs no hashing, which matters for a million rows.
            let (mut by_code, mut by_pair, mut count) = (vec![BLANK; spellings.len()], HashMap::default(), 0);
            for (number, &code) in numbers.iter_mut().zip(codes) {
                let leader = leaders[code as usize];
                let known = if index == 0 {
                    &mut by_code[leader as usize]
                } else {
                    by_pair.entry((*number, leader)).or_insert(BLANK)
                };
                if *known == BLANK {
                    (*known, count) = (count, count + 1);
                }
                *number = *known;
            }
        }
        numbers
    }
}
