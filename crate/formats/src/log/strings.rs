//! Strings as in PAutomaC and SPiCe: a line with two counts, and then a length and its symbols on each line.

use super::column::IndexedLabels;
use super::{LogError, ParsedLog};
use crate::error::FormatError;
use crate::limits;
use crate::text::locate;

/// The observation that ends every string.
const END: &str = "end";

/// The lines that hold something, each with its offset.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text
        .split(['\n', '\r'])
        .scan(0, |offset, line| Some((std::mem::replace(offset, *offset + line.len() + 1), line)));
    lines.filter(|(_, line)| !line.trim().is_empty())
}

/// The number of strings and the size of the alphabet, if the text begins with them.
pub fn counts(text: &str) -> Option<[u64; 2]> {
    let mut words = lines(text).next()?.1.split_whitespace().map(str::parse);
    match [words.next(), words.next(), words.next()] {
        [Some(Ok(strings)), Some(Ok(symbols)), None] => Some([strings, symbols]),
        _ => None,
    }
}

fn read_string(line: &str, symbols: u16, codes: &mut Vec<u16>) -> Result<(), FormatError> {
    let mut words = line.split_whitespace();
    let first = words.next().unwrap_or_default();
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

pub(super) fn read(text: &str, [strings, symbols]: [u64; 2]) -> Result<ParsedLog, FormatError> {
    limits::STEPS.check(strings)?;
    limits::OBSERVATIONS.check(symbols.saturating_add(1))?;
    let (mut codes, mut episodes) = (Vec::new(), Vec::new());
    for (offset, line) in lines(text).skip(1) {
        episodes.push((codes.len(), (episodes.len() + 1).to_string()));
        read_string(line, symbols as u16, &mut codes).map_err(|why| locate(text, offset, why))?;
    }
    if episodes.len() as u64 != strings {
        let why = LogError::WrongStringCount { given: strings, found: episodes.len() };
        return Err(locate(text, 0, why));
    }
    let labels = (0..symbols).map(|symbol| symbol.to_string()).chain([END.into()]).collect();
    Ok(ParsedLog {
        observations: IndexedLabels { labels, codes, edges: None },
        episodes,
        declares_labels: true,
        ..ParsedLog::default()
    })
}
