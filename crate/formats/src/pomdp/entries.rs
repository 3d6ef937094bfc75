use super::count_fault;
use super::header::{self, ENTRY_KEYWORDS, Header, KEYWORDS, Set};
use super::table::{Content, Table};
use super::words::{Word, Words};
use crate::fault::{FormatError, fault};
use crate::limits;

/// The three tables that the entries write.
pub struct Entries {
    pub moves: Table,
    pub sights: Table,
    pub rewards: Table,
}

/// An entry up to its values.
struct Entry<'file> {
    keyword: Word<'file>,
    /// The sets that its table's positions range over.
    sets: Vec<&'file Set>,
    /// The leading positions that it fixes.
    fixed: Vec<Option<u32>>,
}

impl<'file> Entry<'file> {
    fn read<'text: 'file>(
        keyword: Word<'text>,
        header: &'file Header,
        words: &mut Words<'text>,
    ) -> Result<Self, FormatError> {
        let Header { states, actions, observations, .. } = header;
        let sets = match keyword.text {
            "T" => vec![actions, states, states],
            "O" => vec![actions, states, observations],
            _ => vec![actions, states, states, observations],
        };
        let mut fixed = Vec::with_capacity(sets.len());
        // The colon after the last position is that of a dialect, which puts one before the number.
        while words.skip(":") && fixed.len() < sets.len() {
            let set = sets[fixed.len()];
            let cut_short = || fault!("The file ends where “{}:” needs its {}.", keyword.text, set.kind);
            let word = words.take().ok_or_else(|| words.locate(keyword.offset, cut_short()))?;
            fixed.push(set.find(word, words)?);
        }
        if sets.len() - fixed.len() > 2 {
            let why = fault!("“{}:” needs a state after its action.", keyword.text);
            return Err(words.locate(keyword.offset, why));
        }
        Ok(Self { keyword, sets, fixed })
    }

    fn free(&self) -> &[&'file Set] {
        &self.sets[self.fixed.len()..]
    }

    /// What a word such as `uniform` stands for here, if it is such a word.
    fn shorthand(&self, word: &str) -> Option<Result<Content, FormatError>> {
        Some(match (word, self.keyword.text, self.free()) {
            ("uniform", "T" | "O" | "OO", [.., last]) => Ok(Content::Fill(1.0 / last.count() as f64)),
            ("uniform", ..) => Err(fault!("“uniform” can only stand for a row or a matrix of T, O or OO.")),
            ("reset", "T", [_]) => Ok(Content::Start),
            ("reset", ..) => Err(fault!("“reset” can only stand for a row of T.")),
            ("identity", "T" | "O" | "OO", [rows, columns]) => match (rows.count(), columns.count()) {
                (rows, columns) if rows == columns => Ok(Content::Identity),
                (rows, columns) => {
                    Err(fault!("“identity” needs a square table, and this is {rows} by {columns}."))
                }
            },
            ("identity", ..) => Err(fault!("“identity” can only stand for a matrix of T, O or OO.")),
            _ => return None,
        })
    }

    /// `numbers` counts those of the whole file.
    fn content(&self, words: &mut Words, numbers: &mut usize) -> Result<Content, FormatError> {
        let mut values = Vec::new();
        while let Some(word) = words.value() {
            if values.is_empty()
                && let Some(content) = self.shorthand(word.text)
            {
                return content.map_err(|why| words.locate(word.offset, why));
            }
            *numbers += 1;
            limits::ENTRY_NUMBERS.check_so_far(*numbers).map_err(|why| words.locate(word.offset, why))?;
            let is_reward = self.keyword.text == "R";
            values.push(if is_reward { words.number(word)? } else { words.fraction(word, "probability")? });
        }
        let needed: u64 = self.free().iter().map(|set| set.count() as u64).product();
        if values.len() as u64 != needed {
            return Err(
                words.locate(self.keyword.offset, count_fault(self.keyword.text, needed, values.len()))
            );
        }
        Ok(match self.free().len() {
            0 => Content::Fill(values[0]),
            1 => Content::Row(values),
            _ => Content::Matrix(values),
        })
    }
}

impl Entries {
    /// Reads from the first entry to the end of the file.
    pub fn read(header: &Header, words: &mut Words) -> Result<Self, FormatError> {
        let mut entries = Self {
            moves: Table::new(header.states.count(), 1),
            sights: Table::new(header.observations.count(), 2),
            rewards: Table::new(header.observations.count(), 2),
        };
        let (mut count, mut numbers) = (0, 0);
        while let Some(keyword) = words.take() {
            if KEYWORDS.contains(&keyword.text) {
                return Err(header::late_item(keyword, words));
            }
            if !ENTRY_KEYWORDS.contains(&keyword.text) || words.in_view()[0] != ":" {
                return Err(header::unknown_keyword(keyword, words));
            }
            count += 1;
            limits::ENTRIES.check_so_far(count).map_err(|why| words.locate(keyword.offset, why))?;
            let entry = Entry::read(keyword, header, words)?;
            entries.write(&entry, entry.content(words, &mut numbers)?);
        }
        Ok(entries)
    }

    fn write(&mut self, entry: &Entry, content: Content) {
        let [first, second, third, fourth] =
            [0, 1, 2, 3].map(|place| entry.fixed.get(place).copied().flatten());
        let (table, key, column) = match entry.keyword.text {
            "T" => (&mut self.moves, [first, second, None], third),
            "O" => (&mut self.sights, [first, None, second], third),
            "OO" => (&mut self.sights, [first, second, third], fourth),
            _ => (&mut self.rewards, [first, second, third], fourth),
        };
        match (column, content) {
            (Some(column), Content::Fill(value)) => {
                table.write_cell(entry.keyword.offset, key, column, value)
            }
            (_, content) => table.write_rows(entry.keyword.offset, key, content),
        }
    }
}
