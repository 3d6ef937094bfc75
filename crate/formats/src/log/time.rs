//! Columns of times: numbers, dates, times of day, and counters such as `t1`.

use super::DateOrder;
use crate::text::spreadsheet_number;
use jiff::civil::{Date, Time};
use jiff::fmt::strtime;
use jiff::fmt::temporal::Pieces;
use psr_core::settings::Choice;

/// Moments compare as their times do. The lowest 32 bits are 0, and free for a row's number.
pub type Moment = u128;
/// In place of a cell that is no time.
pub const NO_MOMENT: Moment = Moment::MAX;

const EPOCH: Date = Date::constant(1970, 1, 1);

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

/// Seconds and nanoseconds.
type Span = (i64, u32);

fn digits(text: &str) -> Option<i64> {
    text.parse::<u32>().ok().map(i64::from)
}

/// `9:01`, `9:01:02.5 PM +0100`, or a stopwatch's `25:10:00` and `1:02.5`.
fn time_of_day(text: &str) -> Option<Span> {
    let end =
        text.find(|letter: char| !letter.is_ascii_digit() && !":.,".contains(letter)).unwrap_or(text.len());
    let (clock, fraction) = text[..end].split_once(['.', ',']).unwrap_or((&text[..end], ""));
    let (first, rest) = clock.split_once(':')?;
    let (mut hour, minute, second) = match rest.split_once(':') {
        Some((minute, second)) => (digits(first)?, digits(minute)?, digits(second)?),
        None if fraction.is_empty() => (digits(first)?, digits(rest)?, 0),
        None => (0, digits(first)?, digits(rest)?),
    };
    let fraction = &fraction[..fraction.len().min(9)];
    let nanoseconds =
        if fraction.is_empty() { 0 } else { digits(fraction)? * 10i64.pow(9 - fraction.len() as u32) };
    let mut zone = text[end..].trim_start();
    for (mark, afternoon) in [("am", 0), ("a.m.", 0), ("pm", 12), ("p.m.", 12)] {
        if zone.get(..mark.len()).is_some_and(|start| start.eq_ignore_ascii_case(mark)) {
            (hour, zone) = (hour % 12 + afternoon, zone[mark.len()..].trim_start());
        }
    }
    let offset = match zone.trim_start_matches(['Z', 'U', 'T', 'C', 'G', 'M']).replace(':', "") {
        none if none.is_empty() => 0,
        offset => strtime::parse("%z", format!("{offset:0<5}")).ok()?.offset()?.seconds(),
    };
    Some((hour * 3600 + minute * 60 + second - i64::from(offset), nanoseconds as u32))
}

fn on_date(date: Date, (seconds, nanoseconds): Span) -> Moment {
    moment((date.duration_since(EPOCH).as_secs() + seconds) as f64, nanoseconds)
}

fn iso_date(cell: &str) -> Option<Moment> {
    let is_iso = cell.as_bytes().get(4) == Some(&b'-') || cell.as_bytes().get(8) == Some(&b'T');
    let pieces = is_iso.then(|| Pieces::parse(cell).ok()).flatten()?;
    let time = pieces.time().unwrap_or_default().duration_since(Time::MIN);
    let offset = pieces.to_numeric_offset().map_or(0, |offset| offset.seconds());
    Some(on_date(pieces.date(), (time.as_secs() - i64::from(offset), time.subsec_nanos() as u32)))
}

/// A date in any other spelling. Its fields are as they were written.
struct WrittenDate {
    fields: [i16; 3],
    /// Unless more than one is possible.
    order: Option<DateOrder>,
    /// Only with hyphens is a year of two digits ever written first.
    year_may_lead: bool,
    time: Span,
}

impl WrittenDate {
    fn parse(cell: &str) -> Option<Self> {
        let (mut rest, mut fields, mut count) = (cell, [1; 3], 0);
        let (mut month, mut long_year) = (None, None);
        while count < 3 {
            rest = rest.trim_start_matches(|letter: char| !letter.is_ascii_alphanumeric());
            let Some(first) = rest.bytes().next() else { break };
            let is_alike =
                |byte: u8| byte.is_ascii_alphanumeric() && byte.is_ascii_digit() == first.is_ascii_digit();
            let word;
            (word, rest) = rest.split_at(rest.bytes().position(|byte| !is_alike(byte)).unwrap_or(rest.len()));
            if first.is_ascii_digit() {
                (!rest.starts_with(':') || count == 2 && word.len() == 4).then_some(())?;
                fields[count] = word.parse().ok().filter(|_| matches!(word.len(), 1 | 2 | 4))?;
                long_year = long_year.or((word.len() == 4).then_some(count));
            } else if count == 0 && strtime::parse("%a", word.get(..3)?).is_ok() {
                continue;
            } else {
                fields[count] = strtime::parse("%b", word.get(..3)?).ok()?.month()?.into();
                month = Some(count);
            }
            count += 1;
        }
        let order = match (count, long_year, month) {
            (2 | 3, Some(0), _) => Some(DateOrder::YearFirst),
            (2, Some(1), _) => {
                fields = [1, fields[0], fields[1]];
                Some(DateOrder::DayFirst)
            }
            (3, None | Some(2), Some(0)) => Some(DateOrder::MonthFirst),
            (3, None | Some(2), Some(1)) => Some(DateOrder::DayFirst),
            (3, None | Some(2), None) => None,
            _ => return None,
        };
        let time = rest.trim_start_matches(|letter: char| !letter.is_ascii_alphanumeric() || letter == 'T');
        let time = if time.is_empty() { (0, 0) } else { time_of_day(time)? };
        Some(Self { fields, order, year_may_lead: long_year.is_none() && cell.contains('-'), time })
    }

    fn moment(&self, order: DateOrder) -> Option<Moment> {
        let [year, month, day] = match (self.order.unwrap_or(order), self.fields) {
            (DateOrder::DayFirst, [day, month, year]) | (DateOrder::MonthFirst, [month, day, year]) => {
                [year, month, day]
            }
            (DateOrder::YearFirst, fields) => {
                (self.order.is_some() || self.year_may_lead).then_some(fields)?
            }
        };
        // As in POSIX, two digits mean 1969 to 2068.
        let year = if year < 100 { (year + 31) % 100 + 1969 } else { year };
        Some(on_date(Date::new(year, month.try_into().ok()?, day.try_into().ok()?).ok()?, self.time))
    }
}

/// What the cells of a column of times are. The first one decides.
#[derive(Clone, Debug, PartialEq)]
pub enum TimeKind {
    Number,
    Date,
    TimeOfDay,
    /// A number after this text.
    Counter(String),
}

impl TimeKind {
    pub fn of(cell: &str, separator: u8) -> Option<Self> {
        let prefix = cell.trim_end_matches(|letter: char| letter.is_ascii_digit());
        if number(cell, separator).is_some() {
            Some(Self::Number)
        } else if iso_date(cell).is_some() || WrittenDate::parse(cell).is_some() {
            Some(Self::Date)
        } else if time_of_day(cell).is_some() {
            Some(Self::TimeOfDay)
        } else {
            (prefix.len() < cell.len() && !prefix.contains(char::is_numeric))
                .then(|| Self::Counter(prefix.into()))
        }
    }
}

pub struct TimeColumn {
    separator: u8,
    pub kind: Option<TimeKind>,
    /// The rows' moments under each order of day and month that all rows so far allow. There is just one list,
    /// with no order, until a date needs one.
    pub readings: Vec<(Option<DateOrder>, Vec<Moment>)>,
}

impl TimeColumn {
    pub fn new(separator: u8) -> Self {
        Self { separator, kind: None, readings: vec![(None, Vec::new())] }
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
            Some(TimeKind::Number) => number(cell, self.separator),
            Some(TimeKind::Counter(prefix)) => cell.strip_prefix(prefix).and_then(|rest| number(rest, b',')),
            Some(TimeKind::TimeOfDay) => time_of_day(cell).map(|time| on_date(EPOCH, time)),
            Some(TimeKind::Date) => match iso_date(cell) {
                None => return WrittenDate::parse(cell).is_some_and(|date| self.push_written(&date)),
                moment => moment,
            },
        };
        moment.map(|moment| self.push_moment(moment)).is_some()
    }

    fn push_written(&mut self, date: &WrittenDate) -> bool {
        if let Some(order) = date.order {
            return date.moment(order).map(|moment| self.push_moment(moment)).is_some();
        }
        if let [(None, moments)] = &self.readings[..] {
            self.readings = DateOrder::ALL.iter().map(|&order| (Some(order), moments.clone())).collect();
        }
        let mut found = [None; 3];
        for order in self.readings.iter().filter_map(|(order, _)| *order) {
            found[order as usize] = date.moment(order);
        }
        if found == [None; 3] {
            return false;
        }
        self.readings.retain_mut(|(order, moments)| {
            order.and_then(|order| found[order as usize]).map(|moment| moments.push(moment)).is_some()
        });
        true
    }
}
