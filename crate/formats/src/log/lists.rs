//! Cells that hold a whole episode, such as `home > cart > home`.

use super::question::answer;
use super::{Answer, Layout, Reading, Split};
use crate::error::quoted;
use std::collections::HashSet;

/// Each comes before those that it contains.
const SEPARATORS: [&str; 19] =
    ["->", "=>", "→", "⇒", "»", ">>", ">", ",", ";", "|", "•", "~", "-", "/", "\\", "+", ":", "_", " "];
/// So many of them are arrows, which mean a path even where paths recur.
const ARROWS: usize = 7;
const LABELS_JUDGED: usize = 200;
const PARTS_JUDGED: usize = 200;

/// The steps of a cell or a line.
pub fn parts<'cell>(
    cell: &'cell str,
    reading: &'cell Reading,
) -> Box<dyn Iterator<Item = &'cell str> + 'cell> {
    // A list as Python or NumPy prints it loses its brackets and quotes.
    let bare = || {
        ["[]", "()"]
            .iter()
            .find_map(|ends| cell.strip_prefix(&ends[..1])?.strip_suffix(&ends[1..]))
            .unwrap_or(cell)
    };
    let unquoted = |part: &'cell str| {
        ['"', '\''].iter().find_map(|&quote| part.strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(part)
    };
    match (reading.step_separator(), reading.split) {
        (Some(" "), _) => Box::new(bare().split_whitespace().map(unquoted)),
        (Some(separator), _) => {
            let (list, separator) =
                (if separator == "," { bare() } else { cell }, separator.trim_matches(' '));
            Box::new(
                list.split_terminator(if separator.is_empty() { " " } else { separator })
                    .map(str::trim)
                    .map(unquoted),
            )
        }
        (None, Some(Split::Characters)) => Box::new(characters(cell)),
        (None, _) => Box::new(cell.split_whitespace()),
    }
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

/// What some labels are made of, when they are split in one way.
struct Parts {
    count: usize,
    kinds: usize,
    /// How many different lengths the lists have.
    lengths: usize,
    /// Whether a part comes twice in many of the lists, as in a path and unlike in a set of features.
    revisits: bool,
}

impl Parts {
    fn new(labels: &[&str], way: &Answer) -> Self {
        let lists: Vec<Vec<&str>> =
            labels.iter().map(|label| parts(label, &way.reading).take(PARTS_JUDGED).collect()).collect();
        Self {
            revisits: lists
                .iter()
                .filter(|list| list.iter().collect::<HashSet<_>>().len() < list.len())
                .count()
                * 4
                >= lists.len(),
            count: lists.iter().map(Vec::len).sum(),
            kinds: lists.iter().flatten().collect::<HashSet<_>>().len(),
            lengths: lists.iter().map(Vec::len).collect::<HashSet<_>>().len(),
        }
    }
}

/// How to split labels that are lists of a few recurring parts. Where they do not `mostly_differ`, it takes arrows,
/// or many lists of several lengths. Lists of one length in round brackets, or joined by `+` or `:`, are compound labels.
pub fn way_to_split(labels: &[&str], mostly_differ: bool) -> Option<Answer> {
    let labels = &labels[..labels.len().min(LABELS_JUDGED)];
    let at_separator = |(rank, separator): (usize, &str)| {
        let label = if separator == " " { "spaces".into() } else { quoted(separator) };
        let way = answer!(format!("Each is an episode: split it at {label}"), step_separator: separator);
        let Parts { count, kinds, lengths, revisits } = Parts::new(labels, &way);
        let is_compound = lengths == 1 && labels[0].starts_with('(')
            || (lengths == 1 || !revisits) && "+:".contains(separator);
        let is_likely = mostly_differ
            || rank < ARROWS
            || lengths > 2 && revisits && kinds * 3 <= labels.len() && !"_ ".contains(separator);
        (count * 4 > labels.len() * if revisits && lengths > 2 { 6 } else { 9 }
            && kinds * 2 <= count
            && is_likely
            && !is_compound)
            .then_some(way)
    };
    SEPARATORS.into_iter().enumerate().find_map(at_separator).or_else(|| {
        let way = answer!("Each is an episode of characters", layout: Layout::Long, split: Split::Characters);
        let are_letters = labels.len() > 2
            && labels.iter().all(|label| label.chars().take(PARTS_JUDGED).all(char::is_alphanumeric));
        let Parts { count, kinds, .. } = Parts::new(labels, &way);
        (mostly_differ
            && are_letters
            && (kinds <= 8 && count > 5 * labels.len() || kinds <= 26 && count > 40 * labels.len()))
        .then_some(way)
    })
}
