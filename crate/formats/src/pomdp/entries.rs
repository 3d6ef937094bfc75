use super::PomdpError;
use super::header::{ENTRY_KEYWORDS, KEYWORDS, NameSet, PomdpHeader};
use super::table::{EntryTable, EntryValues};
use super::tokens::{Token, Tokens};
use crate::error::FormatError;
use crate::limits;

/// The three tables that the entries write.
pub struct EntryTables {
    pub transitions: EntryTable,
    pub emissions: EntryTable,
    pub rewards: EntryTable,
}

/// An entry up to its values.
struct EntryHead<'file> {
    keyword: Token<'file>,
    /// The sets that its table's positions range over.
    sets: Vec<&'file NameSet>,
    /// The leading positions that it fixes.
    fixed: Vec<Option<u32>>,
}

impl<'file> EntryHead<'file> {
    fn read<'text: 'file>(
        keyword: Token<'text>,
        header: &'file PomdpHeader,
        tokens: &mut Tokens<'text>,
    ) -> Result<Self, FormatError> {
        let PomdpHeader { states, actions, observations, .. } = header;
        let sets = match keyword.text {
            "T" => vec![actions, states, states],
            "O" => vec![actions, states, observations],
            _ => vec![actions, states, states, observations],
        };
        let mut fixed = Vec::with_capacity(sets.len());
        // The colon after the last position is that of a dialect, which puts one before the number.
        while tokens.skip(":") && fixed.len() < sets.len() {
            let set = sets[fixed.len()];
            let cut_short = || PomdpError::CutShort { keyword: keyword.text.into(), set: set.kind };
            let token = tokens.take().ok_or_else(|| tokens.locate(keyword.offset, cut_short()))?;
            fixed.push(set.find(token, tokens)?);
        }
        if sets.len() - fixed.len() > 2 {
            return Err(tokens.refuse(keyword, PomdpError::NoStateInEntry));
        }
        Ok(Self { keyword, sets, fixed })
    }

    fn free(&self) -> &[&'file NameSet] {
        &self.sets[self.fixed.len()..]
    }

    /// What a token such as `uniform` stands for here, if it is such a token.
    fn shorthand(&self, token: &str) -> Option<Result<EntryValues, PomdpError>> {
        Some(match (token, self.keyword.text, self.free()) {
            ("uniform", "T" | "O" | "OO", [.., last]) => Ok(EntryValues::Fill(1.0 / last.count() as f64)),
            ("uniform", ..) => Err(PomdpError::MisplacedUniform),
            ("reset", "T", [_]) => Ok(EntryValues::Start),
            ("reset", ..) => Err(PomdpError::MisplacedReset),
            ("identity", "T" | "O" | "OO", [rows, columns]) => match (rows.count(), columns.count()) {
                (rows, columns) if rows == columns => Ok(EntryValues::Identity),
                (rows, columns) => Err(PomdpError::IdentityNotSquare { rows, columns }),
            },
            ("identity", ..) => Err(PomdpError::MisplacedIdentity),
            _ => return None,
        })
    }

    /// `numbers` counts those of the whole file.
    fn content(&self, tokens: &mut Tokens, numbers: &mut usize) -> Result<EntryValues, FormatError> {
        let mut values = Vec::new();
        while let Some(token) = tokens.value() {
            if values.is_empty()
                && let Some(content) = self.shorthand(token.text)
            {
                return content.map_err(|why| tokens.locate(token.offset, why));
            }
            *numbers += 1;
            limits::ENTRY_NUMBERS.check_so_far(*numbers).map_err(|why| tokens.locate(token.offset, why))?;
            let is_reward = self.keyword.text == "R";
            values.push(if is_reward {
                tokens.number(token)?
            } else {
                tokens.fraction(token, "probability")?
            });
        }
        let needed: u64 = self.free().iter().map(|set| set.count() as u64).product();
        if values.len() as u64 != needed {
            let why =
                PomdpError::WrongCount { keyword: self.keyword.text.into(), needed, found: values.len() };
            return Err(tokens.locate(self.keyword.offset, why));
        }
        Ok(match self.free().len() {
            0 => EntryValues::Fill(values[0]),
            1 => EntryValues::Row(values),
            _ => EntryValues::Matrix(values),
        })
    }
}

impl EntryTables {
    /// Reads from the first entry to the end of the file.
    pub fn read(header: &PomdpHeader, tokens: &mut Tokens) -> Result<Self, FormatError> {
        let mut entries = Self {
            transitions: EntryTable::new(header.states.count(), 1),
            emissions: EntryTable::new(header.observations.count(), 2),
            rewards: EntryTable::new(header.observations.count(), 2),
        };
        let (mut count, mut numbers) = (0, 0);
        while let Some(keyword) = tokens.take() {
            if KEYWORDS.contains(&keyword.text) {
                return Err(tokens.refuse(keyword, PomdpError::LateKeyword));
            }
            if !ENTRY_KEYWORDS.contains(&keyword.text) || tokens.in_view()[0] != ":" {
                return Err(tokens.refuse(keyword, PomdpError::UnknownKeyword));
            }
            count += 1;
            limits::ENTRIES.check_so_far(count).map_err(|why| tokens.locate(keyword.offset, why))?;
            let entry = EntryHead::read(keyword, header, tokens)?;
            entries.write(&entry, entry.content(tokens, &mut numbers)?);
        }
        Ok(entries)
    }

    fn write(&mut self, entry: &EntryHead, content: EntryValues) {
        let [first, second, third, fourth] =
            [0, 1, 2, 3].map(|place| entry.fixed.get(place).copied().flatten());
        let (table, key, column) = match entry.keyword.text {
            "T" => (&mut self.transitions, [first, second, None], third),
            "O" => (&mut self.emissions, [first, None, second], third),
            "OO" => (&mut self.emissions, [first, second, third], fourth),
            _ => (&mut self.rewards, [first, second, third], fourth),
        };
        match (column, content) {
            (Some(column), EntryValues::Fill(value)) => {
                table.write_cell(entry.keyword.offset, key, column, value)
            }
            (_, content) => table.write_rows(entry.keyword.offset, key, content),
        }
    }
}
