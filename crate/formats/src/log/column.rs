//! A column of actions or observations, turned into indices.

use super::bins::{self, Binning};
use super::context::{Context, counted};
use super::missing::Missing;
use super::question::answer;
use super::spellings::{Spellings, hash, sorted_places};
use super::{Answer, LogError, Reading, Topic, lists};
use crate::error::{FormatError, quoted};
use crate::limits::{self, LabelBytes, SizeLimit};
use crate::look_alike::skeleton;
use crate::text::{TextError, spreadsheet_number};
use psr_core::domain::Pair;

/// In a shorter column, a few symbols can all differ by chance.
const LEAST_STEPS_TO_JUDGE: usize = 12;
const LEAST_LISTS_TO_JUDGE: usize = 2;
/// So many different fractions are measurements, however often they repeat.
const MANY_FRACTIONS: usize = 100;
/// Beside other columns, one with no more different numbers than this is not binned.
const FEW_NUMBERS: usize = 10;
/// Past this many, a column that may be binned certainly is, and its numbers need no spellings.
const NUMBERS_SPELLED: usize = limits::BINS.most;
/// The code of a cell whose text is not kept.
const UNSPELLED: u32 = u32::MAX;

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

    pub(super) fn limit(self) -> SizeLimit {
        [limits::OBSERVATIONS, limits::ACTIONS][self as usize]
    }

    fn bins(self, label: String, count: usize) -> Answer {
        match self {
            Self::Observation => answer!(label, bins: count),
            Self::Action => answer!(label, action_bins: count),
        }
    }

    fn ask_for_bins(self, text: String, counts: &[usize], context: &mut Context) {
        let answers = counts.iter().map(|&count| self.bins(format!("{count} ranges"), count));
        let answers = answers.chain([self.bins("None: each value is a label".into(), 0)]);
        context.ask([Topic::Bins, Topic::ActionBins][self as usize], text, answers.collect());
    }
}

#[derive(Default)]
pub struct IndexedLabels {
    pub labels: Vec<String>,
    /// For each step, the index of its label, or [`Pair::MISSING`].
    pub codes: Vec<u16>,
    pub edges: Option<Vec<f64>>,
}

/// Holds the cells in the order in which they are met, as *entries*. The steps are later picked from those.
pub struct LabelColumn {
    role: ColumnRole,
    /// Its header, where it is one of several in its role.
    name: Option<String>,
    separator: u8,
    binning: Binning,
    missing: Missing,
    spellings: Spellings,
    /// By spelling.
    is_missing: Vec<bool>,
    label_bytes: LabelBytes,
    /// A limit that was passed. It waits, since measurements and lists pass limits too, and are asked about.
    excess: Option<FormatError>,
    codes: Vec<u32>,
    /// By entry, where the column may be binned. NaN for a cell that is no number.
    numbers: Vec<f64>,
}

/// Adds copies of some cells. A column that is not kept, and so has none, stays empty.
pub fn repeat_entries<Cell: Copy>(cells: &mut Vec<Cell>, entries: &[u32]) {
    let Some(&filler) = cells.first() else { return };
    let count = cells.len();
    cells.resize(count + entries.len(), filler);
    let (earlier, added) = cells.split_at_mut(count);
    added.iter_mut().zip(entries).for_each(|(cell, &entry)| *cell = earlier[entry as usize]);
}

impl LabelColumn {
    pub fn new(role: ColumnRole, separator: u8, binning: Binning, missing: Missing) -> Self {
        let (name, spellings, is_missing, label_bytes, excess, codes, numbers) = Default::default();
        Self {
            role,
            name,
            separator,
            binning,
            missing,
            spellings,
            is_missing,
            label_bytes,
            excess,
            codes,
            numbers,
        }
    }

    /// The columns of a role, given their names.
    pub fn for_role(role: ColumnRole, names: &[&str], separator: u8, context: &Context) -> Vec<Self> {
        let Reading { bins, action_bins, .. } = context.reading;
        let earlier = context.earlier.map(|earlier| [&earlier.bins, &earlier.action_bins][role as usize]);
        let column = |(place, &name): (usize, &&str)| {
            let edges = earlier.map(|edges| edges.get(place).filter(|_| edges.len() == names.len()).cloned());
            let binning = match (edges.map(Option::flatten), [bins, action_bins][role as usize]) {
                (Some(Some(edges)), _) => Binning::Edges(edges),
                (Some(None), _) | (_, Some(0)) => Binning::Never,
                (None, Some(count)) => Binning::Count(count),
                (None, None) => Binning::Undecided,
            };
            let name = (names.len() > 1).then(|| name.into());
            Self { name, ..Self::new(role, separator, binning, Missing::new(&context.reading)) }
        };
        names.iter().enumerate().map(column).collect()
    }

    pub fn entries(&self) -> usize {
        self.codes.len()
    }

    pub fn chooses_bins(&self) -> bool {
        matches!(self.binning, Binning::Count(_))
    }

    fn may_be_binned(&self) -> bool {
        matches!(self.binning, Binning::Count(_) | Binning::Edges(_))
    }

    /// Gives whether the cell is missing.
    #[inline]
    pub fn push(&mut self, cell: &str, offset: usize) -> Result<bool, FormatError> {
        if self.may_be_binned() {
            let value = spreadsheet_number(cell, self.separator).filter(|_| !self.missing.covers(cell));
            self.numbers.push(value.unwrap_or(f64::NAN));
            if value.is_some() && self.spellings.len() > NUMBERS_SPELLED {
                self.codes.push(UNSPELLED);
                return Ok(false);
            }
        }
        let code = self.spellings.find(cell).map_or_else(|| self.declare(cell, offset), Ok)?;
        self.codes.push(code);
        Ok(self.is_missing.get(code as usize) == Some(&true))
    }

    /// Pushes the cells of these entries again.
    pub fn repeat(&mut self, entries: &[u32]) {
        repeat_entries(&mut self.codes, entries);
        repeat_entries(&mut self.numbers, entries);
    }

    #[cold]
    fn declare(&mut self, label: &str, offset: usize) -> Result<u32, FormatError> {
        let role = self.role;
        if label.contains(char::REPLACEMENT_CHARACTER) {
            return Err(TextError::NotUtf8 { role: role.name(), label: label.into() }.into());
        } else if label.contains(['\n', '\r']) {
            return Err(LogError::LineBreakInLabel { role, label: label.into() }.into());
        } else if self.excess.is_some() && self.spellings.len() >= LEAST_STEPS_TO_JUDGE {
            return Ok(UNSPELLED);
        }
        let is_missing = self.missing.covers(label);
        let within = role.limit().check_so_far(self.spellings.len() + usize::from(!is_missing));
        self.excess = self.excess.take().or(within.and(self.label_bytes.add(label)).err());
        self.is_missing.push(is_missing);
        Ok(self.spellings.add(label, offset))
    }

    /// Whether two entries cannot be the same sight.
    pub fn differ(&self, left: u32, right: u32) -> bool {
        let [left, right] = [left, right].map(|entry| entry as usize);
        let value = |entry| self.numbers.get(entry).copied().filter(|value: &f64| !value.is_nan());
        let text = |code: u32| {
            (code != UNSPELLED && !self.is_missing[code as usize]).then(|| self.spellings.text(code))
        };
        match (value(left).zip(value(right)), text(self.codes[left]).zip(text(self.codes[right]))) {
            (Some((left, right)), _) => left != right,
            (_, texts) => {
                texts.is_some_and(|(left, right)| left != right && skeleton(left) != skeleton(right))
            }
        }
    }

    /// For each entry, the [`hash`] of its cell.
    pub fn hashes(&self) -> Vec<u32> {
        let hashes: Vec<u32> = self.spellings.codes().map(|code| hash(self.spellings.text(code))).collect();
        self.codes.iter().map(|&code| hashes.get(code as usize).copied().unwrap_or(code)).collect()
    }

    /// The first of its different cells.
    pub fn first_labels(&self) -> Vec<&str> {
        self.spellings.codes().take(200).map(|code| self.spellings.text(code)).collect()
    }

    fn title(&self) -> String {
        let role = self.role.name();
        self.name.as_ref().map_or(format!("The {role} column"), |name| format!("The column {}", quoted(name)))
    }

    /// Asks where the numbers differ in over four fifths of the steps. Fractions are seldom meant as labels, so
    /// half that share is enough for them.
    fn ask_about_measurements(&self, used: &[&str], steps: usize, context: &mut Context) -> bool {
        // A fraction with a unit, such as 28.4 °C, is a measurement too.
        let with_unit = |text: &str| {
            let bare = text.trim_matches(|letter: char| !letter.is_ascii_digit());
            spreadsheet_number(bare, b';').filter(|value| {
                value.fract() != 0.0 && used.len() >= MANY_FRACTIONS && !context.reading.is_literal()
            })
        };
        let values: Vec<f64> = used
            .iter()
            .filter_map(|text| spreadsheet_number(text, b';').or_else(|| with_unit(text)))
            .collect();
        let fractions = values.iter().filter(|value| value.fract() != 0.0).count();
        let share = if fractions > 0 { 0.4 } else { 0.8 };
        let are_many = self.excess.is_some() && used.len() >= self.role.limit().most
            || steps >= LEAST_STEPS_TO_JUDGE && values.len() as f64 > share * steps as f64
            || fractions >= MANY_FRACTIONS && !context.reading.is_literal();
        if !are_many || values.len() * 2 < used.len() || !matches!(self.binning, Binning::Undecided) {
            return false;
        }
        let text = format!(
            "{} holds measurements: {}{} in {}. A model needs symbols that recur. Into how many ranges should they be binned?",
            self.title(),
            if self.excess.is_some() { "at least " } else { "" },
            counted(values.len(), "different number"),
            counted(steps, "step"),
        );
        self.role.ask_for_bins(text, &[3, 5, 10], context);
        true
    }

    fn ask_about_lists(&self, used: &[&str], steps: usize, context: &mut Context) -> bool {
        let reading = &context.reading;
        let is_open = self.role == ColumnRole::Observation
            && self.name.is_none()
            && reading.step_separator.is_none()
            && reading.split.is_none()
            && reading.columns.is_none()
            && !reading.is_literal();
        let mostly_differ = self.excess.is_some() || used.len() * 2 > steps;
        let is_judged = is_open && used.len() >= LEAST_LISTS_TO_JUDGE;
        let Some(way) = is_judged.then(|| lists::way_to_split(used, mostly_differ)).flatten() else {
            return false;
        };
        let text = format!("Observations such as {} look like lists of steps. Are they?", quoted(used[0]));
        context.ask(Topic::StepSeparator, text, vec![way, answer!("Each is one label", step_separator: "")]);
        true
    }

    fn edges(
        &self,
        entries: &[u32],
        is_held_out: &[bool],
        used: &[&str],
        context: &mut Context,
    ) -> Result<Option<Vec<f64>>, FormatError> {
        let count = match &self.binning {
            Binning::Undecided | Binning::Never => return Ok(None),
            Binning::Edges(edges) => return Ok(Some(edges.clone())),
            Binning::Count(count) => *count,
        };
        limits::BINS.check(count as u64)?;
        let different = used.iter().filter(|text| spreadsheet_number(text, self.separator).is_some()).count();
        if self.name.is_some() && different <= FEW_NUMBERS {
            return Ok(None);
        }
        let numbers = entries.iter().map(|&entry| self.numbers[entry as usize]).enumerate();
        let mut numbers: Vec<(usize, f64)> = numbers.filter(|(_, value)| !value.is_nan()).collect();
        if numbers.is_empty() {
            self.role.ask_for_bins(format!("{} has no numbers to bin.", self.title()), &[], context);
            return Ok(None);
        }
        numbers.truncate((numbers.len() * 4).div_ceil(5));
        let trained_on = numbers.iter().filter(|(step, _)| is_held_out.get(*step) != Some(&true));
        Ok(Some(bins::edges(&trained_on.map(|&(_, value)| value).collect::<Vec<_>>(), count)))
    }

    /// Makes steps of these entries. Labels are sorted, bins and numbers first, so that their indices do not
    /// depend on the order of the rows. Where it asks something, the result is of no use.
    ///
    /// Steps that may be held out have no say in the bins: the last fifth, and those marked `is_held_out`.
    pub fn finish(
        self,
        entries: &[u32],
        is_held_out: &[bool],
        context: &mut Context,
    ) -> Result<IndexedLabels, FormatError> {
        let (spellings, role) = (&self.spellings, self.role);
        let codes: Vec<u32> = entries.iter().map(|&entry| self.codes[entry as usize]).collect();
        let (mut counts, mut steps) = (vec![0; spellings.len()], 0);
        for &code in codes.iter().filter(|&&code| self.is_missing.get(code as usize) != Some(&true)) {
            steps += 1;
            counts.get_mut(code as usize).into_iter().for_each(|count| *count += 1);
        }
        let used_of = |counts: &[usize]| {
            spellings.codes().filter(|&code| counts[code as usize] > 0).collect::<Vec<_>>()
        };
        let texts_of = |codes: &[u32]| codes.iter().map(|&code| spellings.text(code)).collect::<Vec<_>>();
        let used = used_of(&counts);
        let texts = texts_of(&used);
        self.missing.ask_about_marks(spellings, &counts, role.name(), context);
        if self.ask_about_measurements(&texts, steps, context) || self.ask_about_lists(&texts, steps, context)
        {
            return Ok(IndexedLabels::default());
        }
        if let Some(excess) = self.excess {
            return Err(excess);
        }

        let edges = self.edges(entries, is_held_out, &texts, context)?;
        let mut labels = edges.as_deref().map(bins::labels).unwrap_or_default();
        let mut indices = vec![Pair::MISSING; spellings.len()];
        for &code in used.iter().filter(|_| edges.is_some()) {
            let text = spellings.text(code);
            // A tidy copy of a binned log has the bins' own labels.
            if let Some(bin) = labels.iter().position(|label| label == text && labels.len() > 1) {
                indices[code as usize] = bin as u16;
            } else if !text.contains(char::is_numeric) {
                continue;
            } else if spreadsheet_number(text, self.separator).is_none() {
                return Err(
                    context.locate(spellings.offset(code), LogError::CannotBin { role, label: text.into() })
                );
            }
            counts[code as usize] = 0;
        }
        let (leaders, used) = (spellings.leaders(&counts, role.name(), context), used_of(&counts));
        let leading: Vec<u32> = used.iter().copied().filter(|&code| leaders[code as usize] == code).collect();
        for place in sorted_places(&texts_of(&leading)) {
            indices[leading[place] as usize] = labels.len() as u16;
            labels.push(spellings.text(leading[place]).into());
        }
        used.iter().for_each(|&code| indices[code as usize] = indices[leaders[code as usize] as usize]);
        let index = |(&entry, code): (&u32, u32)| match edges
            .as_ref()
            .map(|edges| (edges, self.numbers[entry as usize]))
        {
            Some((edges, value)) if !value.is_nan() => edges.partition_point(|&edge| edge <= value) as u16,
            _ => indices.get(code as usize).copied().unwrap_or(Pair::MISSING),
        };
        Ok(IndexedLabels { codes: entries.iter().zip(codes).map(index).collect(), labels, edges })
    }
}
