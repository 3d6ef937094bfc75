//! A column of labels, turned into indices.

use super::bins::{self, Binning};
use super::{Case, LogError};
use crate::error::FormatError;
use crate::limits::{self, LabelBytes, SizeLimit};
use crate::look_alike::{composed, skeleton};
use crate::text::{TextError, line_at, locate, number, spreadsheet_number};
use std::collections::HashMap;

/// In a shorter column, a few symbols can all differ by chance.
const LEAST_STEPS_TO_JUDGE: usize = 12;
/// The code of a number that awaits its bin. The limits keep it free.
const UNBINNED: u16 = u16::MAX;

#[derive(Default)]
pub struct IndexedLabels {
    pub labels: Vec<String>,
    /// For each step, the index of its label.
    pub codes: Vec<u16>,
    pub edges: Option<Vec<f64>>,
}

struct Spelling {
    text: String,
    /// Where in the file it first appears.
    offset: usize,
    count: usize,
}

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ColumnRole {
    /// What was seen.
    Observation,
    /// What was done.
    Action,
}

impl ColumnRole {
    pub(crate) fn name(self) -> &'static str {
        ["observation", "action"][self as usize]
    }

    fn limit(self) -> SizeLimit {
        [limits::OBSERVATIONS, limits::ACTIONS][self as usize]
    }
}

pub struct LabelColumn<'file> {
    file: &'file str,
    separator: u8,
    role: ColumnRole,
    binning: Binning,
    spellings: Vec<Spelling>,
    label_bytes: LabelBytes,
    places: HashMap<String, u16>,
    codes: Vec<u16>,
    numbers: Vec<f64>,
}

/// The error for two labels that may or may not be meant as one. Each comes with its offset.
pub fn look_alike_error(
    file: &str,
    role: &'static str,
    earlier: (&str, usize),
    later: (&str, usize),
) -> FormatError {
    let (label, earlier_line) = (later.0.into(), line_at(file, earlier.1));
    locate(file, later.1, LogError::LookAlike { role, label, earlier: earlier.0.into(), earlier_line })
}

impl<'file> LabelColumn<'file> {
    pub fn new(file: &'file str, separator: u8, role: ColumnRole, binning: Binning) -> Self {
        let (spellings, label_bytes, places, codes, numbers) = Default::default();
        Self { file, separator, role, binning, spellings, label_bytes, places, codes, numbers }
    }

    pub fn steps(&self) -> usize {
        self.codes.len()
    }

    fn is_binned(&self) -> bool {
        matches!(self.binning, Binning::Count(_) | Binning::Edges(_))
    }

    pub fn push(&mut self, label: &str, offset: usize) -> Result<(), FormatError> {
        limits::STEPS.check_so_far(self.codes.len() + 1)?;
        if self.is_binned()
            && let Some(value) = spreadsheet_number(label, self.separator)
        {
            self.numbers.push(value);
            self.codes.push(UNBINNED);
            return Ok(());
        }
        let code = match self.places.get(label) {
            Some(&code) => code,
            None => self.declare(label, offset)?,
        };
        self.spellings[usize::from(code)].count += 1;
        self.codes.push(code);
        Ok(())
    }

    fn check_label(&self, label: &str) -> Result<(), FormatError> {
        let role = self.role;
        if label.contains(char::REPLACEMENT_CHARACTER) {
            Err(TextError::NotUtf8 { role: role.name(), label: label.into() }.into())
        } else if label.contains(['\n', '\r']) {
            Err(LogError::LineBreakInLabel { role, label: label.into() }.into())
        } else if self.is_binned() && label.contains(char::is_numeric) {
            Err(LogError::CannotBin { role, label: label.into() }.into())
        } else {
            Ok(())
        }
    }

    fn declare(&mut self, label: &str, offset: usize) -> Result<u16, FormatError> {
        self.check_label(label).map_err(|why| locate(self.file, offset, why))?;
        if let Err(too_many) = self.role.limit().check_so_far(self.spellings.len() + 1) {
            self.refuse_measurements(0.0)?;
            return Err(too_many);
        }
        self.label_bytes.add(label).map_err(|why| locate(self.file, offset, why))?;
        let code = self.spellings.len() as u16;
        self.places.insert(label.into(), code);
        self.spellings.push(Spelling { text: label.into(), offset, count: 0 });
        Ok(code)
    }

    /// Refuses a column of numbers of which more than this share of the steps differ. Fractions are seldom
    /// meant as labels, so half that share is enough for them.
    fn refuse_measurements(&self, share: f64) -> Result<(), FormatError> {
        let value = |spelling: &Spelling| spreadsheet_number(&spelling.text, b';');
        let values: Vec<f64> = self.spellings.iter().filter_map(value).collect();
        let share = if values.iter().any(|value| value.fract() != 0.0) { share / 2.0 } else { share };
        let steps = self.steps();
        if !matches!(self.binning, Binning::Undecided)
            || steps < LEAST_STEPS_TO_JUDGE
            || values.len() * 2 < self.spellings.len()
            || values.len() as f64 <= share * steps as f64
        {
            return Ok(());
        }
        Err(LogError::Measurements { role: self.role, numbers: values.len(), steps }.into())
    }

    /// For each spelling, the one that stands for it: itself, or the commonest of its look-alikes.
    fn leaders(&self, case: Option<Case>) -> Result<Vec<usize>, FormatError> {
        if case == Some(Case::Keep) {
            return Ok((0..self.spellings.len()).collect());
        }
        let mut commonest: HashMap<String, u16> = HashMap::new();
        for (place, later) in self.spellings.iter().enumerate() {
            let leader = commonest.entry(skeleton(&later.text)).or_insert(place as u16);
            let earlier = &self.spellings[usize::from(*leader)];
            if case.is_none() && composed(&earlier.text) != composed(&later.text) {
                let (earlier, later) = ((&*earlier.text, earlier.offset), (&*later.text, later.offset));
                return Err(look_alike_error(self.file, self.role.name(), earlier, later));
            }
            if later.count > earlier.count {
                *leader = place as u16;
            }
        }
        Ok(self.spellings.iter().map(|spelling| commonest[&skeleton(&spelling.text)].into()).collect())
    }

    fn edges(&self) -> Result<Option<Vec<f64>>, FormatError> {
        match &self.binning {
            Binning::Count(_) if self.numbers.is_empty() => Err(LogError::NothingToBin(self.role).into()),
            Binning::Count(bins) => {
                limits::BINS.check(*bins as u64)?;
                // The last fifth may be held out, so it has no say.
                Ok(Some(bins::edges(&self.numbers[..(self.numbers.len() * 4).div_ceil(5)], *bins)))
            }
            Binning::Edges(edges) => Ok(Some(edges.clone())),
            Binning::Undecided | Binning::Never => Ok(None),
        }
    }

    /// Labels are sorted, bins and numbers first, so that their indices do not depend on the order of the rows.
    pub fn finish(mut self, case: Option<Case>) -> Result<IndexedLabels, FormatError> {
        self.refuse_measurements(0.8)?;
        let (leaders, edges) = (self.leaders(case)?, self.edges()?);
        let key = |place: usize| {
            let text = &self.spellings[place].text;
            (number(text).unwrap_or(f64::INFINITY), text.to_lowercase(), text, place)
        };
        let mut order: Vec<_> =
            (0..leaders.len()).filter(|&place| leaders[place] == place).map(key).collect();
        order.sort_by(|left, right| left.partial_cmp(right).expect("no key is NaN"));

        let mut labels = edges.as_deref().map(bins::labels).unwrap_or_default();
        let mut indices = vec![0; leaders.len()];
        for (_, _, text, place) in order {
            indices[place] = labels.len() as u16;
            labels.push(text.clone());
        }
        let mut numbers = self.numbers.iter();
        for code in &mut self.codes {
            *code = match (&edges, *code) {
                (Some(edges), UNBINNED) => {
                    let value = numbers.next().expect("each such code has its number");
                    edges.partition_point(|edge| edge <= value) as u16
                }
                _ => indices[leaders[usize::from(*code)]],
            };
        }
        Ok(IndexedLabels { labels, codes: self.codes, edges })
    }
}
