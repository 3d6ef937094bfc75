//! Columns of times: numbers, dates, times of day, and counters such as `t1`.

use super::DateOrder;
use crate::text::spreadsheet_number;
use foldhash::HashMap;
use jiff::civil::{Date, DateTime};
use jiff::fmt::temporal::Pieces;
use psr_core::settings::Choice;
use std::borrow::Cow;

/// Moments compare as their times do. The lowest 32 bits are 0, and free for a row's number.
pub type Moment = u128;
/// In place of a cell that is no time.
pub const NO_MOMENT: Moment = Moment::MAX;

const EPOCH: DateTime = DateTime::constant(1970, 1, 1, 0, 0, 0, 0);
/// Dates recur, so this many are parsed only once.
const DAYS_REMEMBERED: usize = 100_000;

/// `fine` orders what `coarse` is too rough for.
fn moment(coarse: f64, fine: u32) -> Moment {
    let bits = (coarse + 0.0).to_bits();
    let ordered = if coarse < 0.0 { !bits } else { bits | 1 << 63 };
    Moment::from(ordered) << 64 | Moment::from(fine) << 32
}

/// The number, or the seconds, that a moment stands for.
pub fn value(moment: Moment) -> f64 {
    let ordered = (moment >> 64) as u64;
    f64::from_bits(if ordered >> 63 == 1 { ordered ^ 1 << 63 } else { !ordered })
}

fn number(cell: &str, separator: u8) -> Option<Moment> {
    // Counts of nanoseconds have more digits than an f64.
    let (coarse, rest) = match cell.parse::<i64>() {
        Ok(whole) => (whole as f64, i128::from(whole) - whole as f64 as i128),
        Err(_) => (spreadsheet_number(cell, separator)?, 0),
    };
    Some(moment(coarse, (rest + (1 << 31)) as u32))
}

/// The hours from UTC of the zones between which clocks commonly change.
const ZONES: [(&str, i64); 10] = [
    ("CET BST WEST", 1),
    ("CEST EET", 2),
    ("EEST", 3),
    ("AEST", 10),
    ("AEDT", 11),
    ("EDT", -4),
    ("EST CDT", -5),
    ("CST MDT", -6),
    ("MST PDT", -7),
    ("PST", -8),
];

/// Seconds and nanoseconds.
type Span = (i64, u32);

fn after((seconds, nanoseconds): Span, start: i64) -> Moment {
    moment((start + seconds) as f64, nanoseconds)
}

/// Takes up to nine digits off the front, and gives their value and their count.
#[inline]
fn take_digits(text: &mut &[u8]) -> Option<(i64, u32)> {
    let (mut value, mut count) = (0, 0);
    while let [digit @ b'0'..=b'9', rest @ ..] = *text {
        if count < 9 {
            (value, count) = (value * 10 + i64::from(digit - b'0'), count + 1);
        }
        *text = rest;
    }
    (count > 0).then_some((value, count))
}

/// `9:01`, `9:01:02.5 PM +0100`, or a stopwatch's `25:10:00` and `1:02.5`.
#[inline]
fn time_of_day(text: &str) -> Option<Span> {
    let mut rest = text.as_bytes();
    let (first, _) = take_digits(&mut rest)?;
    let mut field = |marks: &[u8]| {
        rest = rest.split_first().filter(|(mark, _)| marks.contains(mark))?.1;
        take_digits(&mut rest)
    };
    let (mut hour, minute, second, fraction) = match (field(b":")?.0, field(b":"), field(b".,")) {
        (60.., ..) | (_, Some((61.., _)), _) => return None,
        (second, None, fraction @ Some(_)) => (0, first, second, fraction),
        (minute, second, fraction) => (first, minute, second.map_or(0, |(second, _)| second), fraction),
    };
    rest = rest.trim_ascii_start();
    if let [half @ (b'a' | b'A' | b'p' | b'P'), b'm' | b'M', zone @ ..]
    | [half @ (b'a' | b'p'), b'.', b'm', b'.', zone @ ..] = rest
    {
        (hour, rest) =
            (hour % 12 + if half.eq_ignore_ascii_case(&b'p') { 12 } else { 0 }, zone.trim_ascii_start());
    }
    let (zone, rest) = rest.split_at(rest.iter().take_while(|letter| letter.is_ascii_uppercase()).count());
    let named = || ZONES.iter().find(|(names, _)| names.split(' ').any(|name| name.as_bytes() == zone));
    let offset = match rest {
        [] if zone.len() < 3 => 0,
        // A zone that is not known is taken to be the same throughout.
        [] => named().map_or(0, |(_, hours)| hours * 3600),
        [sign @ (b'+' | b'-'), digits @ ..] => {
            let mut digits = digits;
            // The zone's name may follow.
            let minutes = match (take_digits(&mut digits)?, digits) {
                ((hours, 1 | 2), [] | [b' ', ..]) => hours * 60,
                ((hours, 1 | 2), [b':', tens @ b'0'..=b'5', ones @ b'0'..=b'9', ..]) => {
                    hours * 60 + i64::from((tens - b'0') * 10 + ones - b'0')
                }
                ((both, 4), [] | [b' ', ..]) => both / 100 * 60 + both % 100,
                _ => return None,
            };
            if *sign == b'+' { minutes * 60 } else { -minutes * 60 }
        }
        _ => return None,
    };
    let nanoseconds = fraction.map_or(0, |(value, digits)| value * 10i64.pow(9 - digits));
    Some((hour * 3600 + minute * 60 + second - offset, nanoseconds as u32))
}

/// The date of a cell, and its time of day.
#[inline]
fn split_date(cell: &str) -> Option<(Cow<'_, str>, Span)> {
    let Some(colon) = cell.bytes().position(|byte| byte == b':') else {
        // Some write the time with dots.
        let dotted = cell.rsplit_once(' ').filter(|(_, time)| time.contains('.') && !time.ends_with('.'));
        let dotted =
            dotted.and_then(|(date, time)| Some((date.into(), time_of_day(&time.replacen('.', ":", 2))?)));
        return dotted.or(Some((cell.into(), (0, 0))));
    };
    // SAS puts a colon after the year.
    let hour = cell[..colon].bytes().rev().take_while(u8::is_ascii_digit).count();
    let (date, time) =
        if hour > 2 { (&cell[..colon], &cell[colon + 1..]) } else { cell.split_at(colon - hour) };
    take_digits(&mut time.as_bytes()).filter(|&(hour, _)| hour <= 24)?;
    if let Some(time) = time_of_day(time) {
        return Some((date.strip_suffix('T').unwrap_or(date).into(), time));
    }
    // C's `ctime` puts the year last.
    let (time, year) = time.rsplit_once(' ')?;
    Some((format!("{date} {year}").into(), time_of_day(time)?))
}

/// When a date begins, in seconds from 1970.
#[derive(Clone, Copy)]
enum Day {
    Plain(i64),
    /// By [`DateOrder`], where that makes a date.
    Ambiguous([Option<i64>; 3]),
}

const MONTHS: &str = "jan feb mar apr may jun jul aug sep oct nov dec";
const WEEKDAYS: &str = "mon tue wed thu fri sat sun";

/// By the first three letters of a word.
fn place_in(names: &str, word: &[u8]) -> Option<usize> {
    names
        .split(' ')
        .position(|name| word.get(..3).is_some_and(|start| start.eq_ignore_ascii_case(name.as_bytes())))
}

/// Up to three numbers or names of months, with the place of any name and that of any year of four digits.
fn date_fields(text: &str) -> Option<(Vec<i16>, Option<usize>, Option<usize>)> {
    let (mut fields, mut month, mut long_year) = (Vec::new(), None, None);
    let kind = |byte: &u8| (byte.is_ascii_digit(), byte.is_ascii_alphabetic());
    for word in text.as_bytes().chunk_by(|left, right| kind(left) == kind(right)) {
        if word[0].is_ascii_digit() {
            long_year = long_year.or((word.len() == 4).then_some(fields.len()));
            fields.push(str::from_utf8(word).ok()?.parse().ok().filter(|_| matches!(word.len(), 1 | 2 | 4))?);
        } else if word[0].is_ascii_alphabetic()
            && ![&b"at"[..], b"st", b"nd", b"rd", b"th"].contains(&word)
            && !(fields.is_empty() && place_in(WEEKDAYS, word).is_some())
        {
            month = Some(fields.len());
            fields.push(place_in(MONTHS, word)? as i16 + 1);
        }
        (fields.len() <= 3).then_some(())?;
    }
    Some((fields, month, long_year))
}

impl Day {
    fn parse(text: &str) -> Option<Self> {
        let since_1970 = |date: DateTime| date.duration_since(EPOCH).as_secs();
        if text.contains(['-', 'T'])
            && let Ok(pieces) = Pieces::parse(text)
        {
            let offset = pieces.to_numeric_offset().map_or(0, |offset| offset.seconds());
            return Some(Self::Plain(
                since_1970(pieces.date().to_datetime(pieces.time().unwrap_or_default())) - i64::from(offset),
            ));
        }
        let start = |year: i16, month: i16, day: i16| {
            // As in POSIX, two digits mean 1969 to 2068.
            let year = if year < 100 { (year + 31) % 100 + 1969 } else { year };
            Some(since_1970(Date::new(year, month.try_into().ok()?, day.try_into().ok()?).ok()?.into()))
        };
        let (fields, month, long_year) = date_fields(text)?;
        match (&fields[..], long_year, month) {
            (&[year, month], Some(0), _) | (&[month, year], Some(1), _) => start(year, month, 1),
            (&[year, month, day], Some(0), _)
            | (&[month, day, year], None | Some(2), Some(0))
            | (&[day, month, year], Some(2), Some(1)) => start(year, month, day),
            (&[first, second, third], None | Some(2), None | Some(1)) => {
                let month_first = start(third, first, second).filter(|_| month.is_none());
                let starts = [
                    start(third, second, first),
                    month_first,
                    start(first, second, third).filter(|_| long_year.is_none()),
                ];
                return (starts != [None; 3]).then_some(Self::Ambiguous(starts));
            }
            _ => None,
        }
        .map(Self::Plain)
    }
}

/// What the cells of a column of times are. The first one decides.
#[derive(Clone, Debug, PartialEq)]
pub enum TimeKind {
    Number,
    Date,
    /// With two fields it `is_short`. Among longer times, that could be hours or minutes, so the two never mix.
    TimeOfDay {
        is_short: bool,
    },
    /// A number between these texts, as in `t12` and `50 s`.
    Counter(String, String),
    /// Any other spelling with so many runs of digits, which are compared in turn. That `is_sure` to be their order
    /// if the year or the days come first, as in `2012Q3`. Otherwise it only shows whether times mostly fall.
    Digits {
        runs: usize,
        is_sure: bool,
    },
}

fn is_short(time: &str) -> bool {
    time.bytes()
        .take_while(|byte| b"0123456789:.,".contains(byte))
        .filter(|byte| !byte.is_ascii_digit())
        .count()
        == 1
}

fn digit_runs(cell: &str) -> impl Iterator<Item = &str> {
    cell.split(|letter: char| !letter.is_ascii_digit()).filter(|run| !run.is_empty())
}

/// The first run gets 32 bits, and the others share 64.
fn by_digits(cell: &str, runs: usize) -> Option<Moment> {
    let (bits, mut found) = (64 / (runs - 1), digit_runs(cell).map(|run| run.parse::<u32>().ok()));
    let mut moment = Moment::from(found.next()??);
    for _ in 1..runs {
        moment = moment << bits | found.next()?.map(Moment::from).filter(|run| run >> bits == 0)?;
    }
    found.next().is_none().then_some(moment << 32)
}

impl TimeKind {
    pub fn of(cell: &str, separator: u8) -> Option<Self> {
        let (first, last) = (
            cell.find(|letter: char| letter.is_ascii_digit())?,
            cell.rfind(|letter: char| letter.is_ascii_digit())?,
        );
        let runs = digit_runs(cell).count();
        if number(cell, separator).is_some() {
            Some(Self::Number)
        } else if split_date(cell).is_some_and(|(date, _)| Day::parse(&date).is_some()) {
            Some(Self::Date)
        } else if time_of_day(cell).is_some() {
            Some(Self::TimeOfDay { is_short: is_short(cell) })
        } else if number(&cell[first..=last], b',').is_some() {
            // A sign before a unit belongs to the number.
            Some(Self::Counter(
                cell[..first].strip_prefix('-').unwrap_or(&cell[..first]).into(),
                cell[last + 1..].into(),
            ))
        } else {
            let is_sure =
                digit_runs(cell).next().is_some_and(|run| matches!(run.len(), 4 | 8)) || cell.contains("day");
            (2..=7).contains(&runs).then_some(Self::Digits { runs, is_sure })
        }
    }
}

pub struct TimeColumn {
    separator: u8,
    pub kind: Option<TimeKind>,
    days: HashMap<Box<str>, Day>,
    /// The rows' moments under each order of day and month that all rows so far allow. There is just one list,
    /// with no order, until a date needs one.
    pub readings: Vec<(Option<DateOrder>, Vec<Moment>)>,
}

impl TimeColumn {
    pub fn new(separator: u8) -> Self {
        Self { separator, kind: None, days: HashMap::default(), readings: vec![(None, Vec::new())] }
    }

    /// Whether its moments can be relied on to order the rows.
    pub fn is_sure(&self) -> bool {
        !matches!(self.kind, Some(TimeKind::Digits { is_sure: false, .. }))
    }

    pub fn is_time_of_day(&self) -> bool {
        matches!(self.kind, Some(TimeKind::TimeOfDay { .. }))
    }

    pub fn push_moment(&mut self, moment: Moment) {
        self.readings.iter_mut().for_each(|(_, moments)| moments.push(moment));
    }

    /// Gives false, and adds nothing, for a cell that is no time of this column's kind.
    #[inline]
    pub fn push(&mut self, cell: &str) -> bool {
        if self.kind.is_none() {
            self.kind = TimeKind::of(cell, self.separator);
        }
        let moment = match &self.kind {
            None => None,
            Some(TimeKind::Number) => {
                let moment = number(cell, self.separator);
                // One sure decimal comma shows what the others are.
                if moment.is_some() && cell.as_bytes().contains(&b',') {
                    self.separator = b';';
                }
                moment
            }
            Some(TimeKind::Counter(prefix, suffix)) => {
                cell.strip_prefix(prefix).and_then(|rest| number(rest.strip_suffix(suffix)?, b','))
            }
            Some(TimeKind::Digits { runs, .. }) => by_digits(cell, *runs),
            Some(TimeKind::TimeOfDay { is_short: own }) => {
                time_of_day(cell).filter(|_| is_short(cell) == *own).map(|time| after(time, 0))
            }
            Some(TimeKind::Date) => return self.push_date(cell).is_some(),
        };
        moment.map(|moment| self.push_moment(moment)).is_some()
    }

    #[inline]
    fn push_date(&mut self, cell: &str) -> Option<()> {
        let (date, time) = split_date(cell)?;
        let day = self.days.get(&*date).copied().or_else(|| {
            let day = Day::parse(&date)?;
            self.days.extend((self.days.len() < DAYS_REMEMBERED).then(|| (date.as_ref().into(), day)));
            Some(day)
        });
        let starts = match day? {
            Day::Plain(start) => [Some(start); 3],
            Day::Ambiguous(starts) => {
                if let [(None, moments)] = &self.readings[..] {
                    self.readings =
                        DateOrder::ALL.iter().map(|&order| (Some(order), moments.clone())).collect();
                }
                starts
            }
        };
        let start = |order: Option<DateOrder>| starts[order.map_or(0, |order| order as usize)];
        self.readings.iter().find_map(|(order, _)| start(*order))?;
        self.readings.retain_mut(|(order, moments)| {
            start(*order).map(|start| moments.push(after(time, start))).is_some()
        });
        Some(())
    }
}
