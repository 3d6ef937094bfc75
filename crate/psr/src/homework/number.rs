//! Numbers as people type them.

use super::Refusal;
use psr_formats::quoted;

/// A comma is a decimal comma, unless it could as well stand between thousands.
fn decimal(text: &str) -> Option<f64> {
    let text = text.trim();
    let groups: Vec<&str> = text.split([' ', '\u{a0}', '\u{202f}']).collect();
    let is_grouped = groups[1..].iter().all(|group| group.split(['.', ',']).next().map(str::len) == Some(3));
    groups.concat().replace(',', ".").parse().ok().filter(|value: &f64| is_grouped && value.is_finite())
}

fn may_be_thousands(text: &str) -> bool {
    text.trim().trim_start_matches(['-', '+']).split_once(',').is_some_and(|(whole, part)| {
        let are_digits = whole.bytes().chain(part.bytes()).all(|byte| byte.is_ascii_digit());
        are_digits && part.len() == 3 && (1..=3).contains(&whole.len()) && !whole.starts_with('0')
    })
}

pub fn is_percentage(typed: &str) -> bool {
    typed.trim_end().ends_with('%')
}

/// Reads `0.75`, `0,75`, `3/4`, `75%` and `7.5e-1`.
pub fn read(typed: &str) -> Result<f64, Refusal> {
    let text = typed.trim().replace(['−', '–'], "-");
    let (above, below) = match text.strip_suffix('%') {
        Some(share) => (share, "100"),
        None => text.split_once('/').unwrap_or((&text, "1")),
    };
    if let Some(unclear) = [above, below].into_iter().find(|part| may_be_thousands(part)) {
        let [whole, fraction] = ["", "."].map(|mark| unclear.trim().replace(',', mark));
        return Err(Refusal(format!(
            "{} could mean {whole} or {fraction}. Write one of those.",
            quoted(unclear)
        )));
    }
    let value = decimal(above).zip(decimal(below)).map(|(above, below)| above / below);
    value.filter(|value| value.is_finite()).ok_or_else(|| {
        Refusal(format!("{} is not a number. Write it as 0.75, 3/4 or 75%.", quoted(typed.trim())))
    })
}
