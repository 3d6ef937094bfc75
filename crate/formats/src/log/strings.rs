//! Strings as in PAutomaC and SPiCe: a line with two counts, and then a length and its symbols on each line. In
//! Abbadingo's format a label comes before each length.

use super::column::IndexedLabels;
use super::context::Context;
use super::draft::Steps;
use super::filter::keeping;
use super::question::answer;
use super::{LogError, Topic};
use crate::error::{FormatError, listed};
use crate::limits;
use crate::text::lines;

/// The observation that ends every string.
const END: &str = "end";
/// What `where` calls Abbadingo's label.
const LABEL: &str = "label";
const LINES_JUDGED: usize = 200;
const LABELS_OFFERED: usize = 12;

pub struct Strings {
    count: u64,
    symbols: u64,
    has_labels: bool,
}

impl Strings {
    /// If the text begins with the two counts, and most of its next lines give their own length.
    pub fn find(text: &str) -> Option<Self> {
        let mut words = lines(text).next()?.1.split_whitespace().map(str::parse);
        let [Some(Ok(count)), Some(Ok(symbols)), None] = [words.next(), words.next(), words.next()] else {
            return None;
        };
        let top = || lines(text).skip(1).take(LINES_JUDGED).map(|(_, line)| line.split_whitespace());
        let fitting = |labels: usize| {
            top()
                .filter(|words| {
                    words.clone().nth(labels).and_then(|word| word.parse().ok())
                        == words.clone().count().checked_sub(labels + 1)
                })
                .filter(|words| words.clone().count() > labels)
                .count()
        };
        // A table of two numbers in each row, with no header, begins in the same way.
        if top().all(|words| words.count() == 2) && count < top().count() as u64 {
            return None;
        }
        let (plain, labelled) = (fitting(0), fitting(1));
        (plain.max(labelled) * 2 >= top().count()).then_some(Self {
            count,
            symbols,
            has_labels: labelled > plain,
        })
    }

    fn read_string<'line>(
        &self,
        mut words: impl Iterator<Item = &'line str>,
        codes: &mut Vec<u16>,
    ) -> Result<(), FormatError> {
        let (first, symbols) = (words.next().unwrap_or_default(), self.symbols as u16);
        let length: usize = first.parse().map_err(|_| LogError::NoStringLength(first.into()))?;
        let before = codes.len();
        for word in words {
            let symbol = word.parse().ok().filter(|&symbol| symbol < symbols);
            codes.push(symbol.ok_or_else(|| LogError::UnknownSymbol { word: word.into(), symbols })?);
            limits::STEPS.check_so_far(codes.len())?;
        }
        if codes.len() - before != length {
            return Err(LogError::WrongStringLength { given: length, found: codes.len() - before }.into());
        }
        codes.push(symbols);
        limits::STEPS.check_so_far(codes.len())
    }

    pub fn read(&self, context: &mut Context) -> Result<Steps, FormatError> {
        limits::STEPS.check(self.count)?;
        limits::OBSERVATIONS.check(self.symbols.saturating_add(1))?;
        context.tell_idle("these strings", if self.has_labels { &["where"] } else { &[] });
        let conditions = context.reading.r#where.clone().filter(|_| self.has_labels);
        let conditions = conditions.iter().flatten().filter(|condition| !condition.is_empty());
        let wanted: Vec<_> =
            conditions.map(|condition| condition.split_once('=').unwrap_or_default()).collect();
        let is_wanted = |label| {
            wanted
                .iter()
                .any(|(name, value)| name.trim().eq_ignore_ascii_case(LABEL) && value.trim() == label)
        };
        let (mut codes, mut episodes, mut labels, mut found) = (Vec::new(), Vec::new(), Vec::new(), 0);
        for (offset, line) in lines(context.text).skip(1) {
            let mut words = line.split_whitespace();
            let label = self.has_labels.then(|| words.next()).flatten().unwrap_or_default();
            if labels.len() < LABELS_OFFERED && !labels.iter().any(|known| known == label) {
                labels.push(label.to_owned());
            }
            found += 1;
            if wanted.is_empty() || is_wanted(label) {
                episodes.push((codes.len(), found.to_string()));
                self.read_string(words, &mut codes).map_err(|why| context.locate(offset, why))?;
            }
        }
        if found as u64 != self.count {
            return Err(context.locate(0, LogError::WrongStringCount { given: self.count, found }));
        }
        if labels.len() > 1 && context.reading.r#where.is_none() || episodes.is_empty() && found > 0 {
            let answers = labels.iter().map(|label| keeping(LABEL, label, &[]));
            let answers = answers.chain([answer!("Keep every string", r#where: [String::new()])]).collect();
            context.ask(
                Topic::Where,
                format!("The strings have the labels {}. Which are to be kept?", listed(&labels)),
                answers,
            );
        }
        context.settled()?;
        context.tell(found - episodes.len(), "string", "Left out, as they have another label");
        let labels: Vec<String> =
            (0..self.symbols).map(|symbol| symbol.to_string()).chain([END.into()]).collect();
        Ok(Steps {
            declared_labels: labels.len(),
            observations: IndexedLabels { labels, codes, edges: None },
            episodes,
            ..Steps::default()
        })
    }
}
