//! How the numbers, dates and times of a workbook are written as text.

use crate::text::{number, rounded};
use jiff::Timestamp;
use jiff::tz::Offset;

const MILLISECONDS_IN_DAY: i64 = 86_400_000;

/// What a cell's format shows its number as.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Shown {
    #[default]
    Number,
    Date,
    DateTime,
    Time,
    Duration,
}

impl Shown {
    /// The formats that have a number and no code: ECMA-376, part 1, section 18.8.30.
    pub fn of_built_in(id: u16) -> Self {
        match id {
            14..=17 | 27..=31 | 34..=36 | 50..=58 => Self::Date,
            18..=21 | 32 | 33 | 45 | 47 => Self::Time,
            22 => Self::DateTime,
            46 => Self::Duration,
            _ => Self::Number,
        }
    }

    /// For a code such as `yyyy-mm-dd` or `0.0 "days"`.
    pub fn of_code(code: &str) -> Self {
        let code = code.to_ascii_lowercase().replace("am/pm", "");
        let (mut date, mut time, mut month_or_minute) = (false, false, false);
        let mut letters = code.chars();
        while let Some(letter) = letters.next() {
            match letter {
                ';' => break,
                '\\' | '_' | '*' => _ = letters.next(),
                '"' => _ = letters.find(|&letter| letter == '"'),
                '[' => {
                    let inside: String = letters.by_ref().take_while(|&letter| letter != ']').collect();
                    if ["h", "hh", "m", "mm", "s", "ss"].contains(&inside.as_str()) {
                        return Self::Duration;
                    }
                }
                'y' | 'd' => date = true,
                'h' | 's' => time = true,
                'm' => month_or_minute = true,
                _ => {}
            }
        }
        match (date, time) {
            (true, true) => Self::DateTime,
            (false, true) => Self::Time,
            _ if date || month_or_minute => Self::Date,
            _ => Self::Number,
        }
    }
}

/// To the 15 digits that a spreadsheet shows. A whole number keeps all its digits, since it may be a name.
pub fn number_text(stored: &str) -> Option<String> {
    if stored.bytes().all(|byte| byte.is_ascii_digit()) {
        return Some(stored.into());
    }
    let value = number(stored)?;
    Some(match value.abs() {
        0.0 => "0".into(),
        1e-9..1e15 if stored.len() > 15 => rounded(value, 15).to_string(),
        1e-9..1e21 => value.to_string(),
        _ => format!("{value:e}"),
    })
}

/// As `h:mm:ss`, with at least so many digits for the hours, and with milliseconds where there are any.
pub fn clock_text(milliseconds: i64, hour_digits: usize) -> String {
    let sign = if milliseconds < 0 { "-" } else { "" };
    let (seconds, rest) = (milliseconds.unsigned_abs() / 1000, milliseconds.unsigned_abs() % 1000);
    let clock =
        format!("{sign}{:0hour_digits$}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
    if rest == 0 { clock } else { format!("{clock}.{rest:03}") }
}

/// A count of days from the start of 1900 or 1904, as its format shows it. `None` if that is as a number.
pub fn serial_text(stored: &str, shown: Shown, from_1904: bool) -> Option<String> {
    if shown == Shown::Number {
        return None;
    }
    let days = number(stored).filter(|days| days.abs() < 1e7)?;
    let milliseconds = (days * MILLISECONDS_IN_DAY as f64).round() as i64;
    let (day, time) = (milliseconds / MILLISECONDS_IN_DAY, milliseconds % MILLISECONDS_IN_DAY);
    match shown {
        Shown::Duration => return Some(clock_text(milliseconds, 1)),
        // A time keeps the days or the date that its format hides, or it would go back at midnight.
        Shown::Time if day < 1000 => return Some(clock_text(milliseconds, 2)),
        _ if milliseconds < 0 => return None,
        _ if day == 0 && !from_1904 => return Some(clock_text(time, 2)),
        _ => {}
    }
    // Excel counts a 29 February 1900, as day 60.
    let day_of_1970 = if from_1904 { 24_107 } else { 25_569 - i64::from(day < 60) };
    let date = Offset::UTC.to_datetime(Timestamp::from_second((day - day_of_1970) * 86_400).ok()?);
    let date = format!("{:04}-{:02}-{:02}", date.year(), date.month(), date.day());
    Some(if shown == Shown::Date && time == 0 { date } else { format!("{date} {}", clock_text(time, 2)) })
}

/// For a date or time that is stored as in ISO 8601.
pub fn iso_text(stored: &str) -> String {
    stored.trim_start_matches('T').replace('T', " ")
}

pub fn boolean_text(stored: &str) -> Option<String> {
    match stored.to_ascii_lowercase().as_str() {
        "1" | "true" => Some("TRUE".into()),
        "0" | "false" => Some("FALSE".into()),
        _ => None,
    }
}
