//! Cells that hold a whole episode, such as `home > cart > home`.

use super::question::answer;
use super::{Answer, Layout, Reading, Split};
use crate::error::quoted;
use std::collections::HashSet;

/// Each comes before those that it contains.
const SEPARATORS: [&str; 12] = ["->", "=>", "→", ">>", ">", ",", ";", "|", "-", "/", "_", " "];
/// So many of them are arrows, which mean a path even where paths recur.
const ARROWS: usize = 5;
const LABELS_JUDGED: usize = 200;
const PARTS_JUDGED: usize = 200;

/// The steps of a cell or a line.
pub fn parts<'cell>(
    cell: &'cell str,
    reading: &'cell Reading,
) -> Box<dyn Iterator<Item = &'cell str> + 'cell> {
    match (reading.step_separator(), reading.split) {
        (Some(separator), _) if !separator.trim().is_empty() => Box::new(split_at(cell, separator.trim())),
        (None, Some(Split::Characters)) => Box::new(characters(cell)),
        _ => Box::new(cell.split_whitespace()),
    }
}

/// A list as Python prints it also loses its brackets and quotes.
fn split_at<'cell>(cell: &'cell str, separator: &'cell str) -> impl Iterator<Item = &'cell str> {
    let inner = cell.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).filter(|_| separator == ",");
    let quotes: &[char] = if inner.is_some() { &['\'', '"'] } else { &[] };
    inner.unwrap_or(cell).split_terminator(separator).map(move |part| part.trim().trim_matches(quotes))
}

/// Blanks get labels that can be seen.
fn characters(text: &str) -> impl Iterator<Item = &str> {
    let mut previous = "";
    text.split_inclusive(|_| true).filter_map(move |character| {
        match (std::mem::replace(&mut previous, character), character) {
            ("\r", "\n") => None,
            (_, "\n" | "\r") => Some("↵"),
            (_, blank) if blank.trim().is_empty() => Some("␣"),
            _ => Some(character),
        }
    })
}

/// How to split labels that are lists of a few recurring parts. Where they do not `mostly_differ`, only arrows count.
pub fn way_to_split(labels: &[&str], mostly_differ: bool) -> Option<Answer> {
    let labels = &labels[..labels.len().min(LABELS_JUDGED)];
    let at_separator = |separator: &str| {
        let label = if separator == " " { "spaces".into() } else { quoted(separator) };
        answer!(format!("Each is an episode: split it at {label}"), step_separator: separator)
    };
    let fits = |answer: &Answer, least_mean: usize, most_kinds: usize| {
        let lists = labels.iter().map(|label| parts(label, &answer.reading).take(PARTS_JUDGED));
        let all: Vec<&str> = lists.flatten().collect();
        let kinds = all.iter().collect::<HashSet<_>>().len();
        all.len() * 2 > labels.len() * least_mean * 2 + labels.len() / 2
            && kinds * 3 <= all.len()
            && kinds <= most_kinds
    };
    let separators = &SEPARATORS[..if mostly_differ { SEPARATORS.len() } else { ARROWS }];
    let by_character =
        answer!("Each is an episode of characters", layout: Layout::Long, split: Split::Characters);
    let found =
        separators.iter().map(|separator| at_separator(separator)).find(|way| fits(way, 2, usize::MAX));
    found.or_else(|| {
        (mostly_differ && (fits(&by_character, 5, 8) || fits(&by_character, 40, 26))).then_some(by_character)
    })
}
