//! Puts the rows of a long table in order, and cuts them into episodes.

use super::context::Context;
use super::episodes::EpisodeColumns;
use super::question::answer;
use super::spellings::sorted_places;
use super::time::{Moment, NO_MOMENT, TimeColumn, value};
use super::{DateOrder, Topic};
use crate::error::quoted;

/// The rows as they are read.
pub struct Order {
    pub rows: Vec<u32>,
    /// By position in `rows`: whether an episode starts there.
    pub starts: Vec<bool>,
    /// Whether they were sorted by time.
    pub is_sorted: bool,
}

/// For each row, how many different moments come before its own.
fn ranks(moments: &[Moment]) -> Vec<u32> {
    let mut sorted: Vec<Moment> = moments.iter().zip(0..).map(|(moment, row)| moment | row).collect();
    sorted.sort_unstable();
    let mut ranks = vec![0; moments.len()];
    for (rank, equal) in sorted.chunk_by(|left, right| left >> 32 == right >> 32).enumerate() {
        equal.iter().for_each(|&key| ranks[key as u32 as usize] = rank as u32);
    }
    ranks
}

/// One column's moments. It asks about dates whose order depends on which field is the day.
pub fn settle_dates(mut column: TimeColumn, name: &str, context: &mut Context) -> Vec<Moment> {
    let readings = &mut column.readings;
    if let Some(chosen) =
        readings.iter().position(|(order, _)| order.is_some() && *order == context.reading.dates)
    {
        return readings.swap_remove(chosen).1;
    }
    // Read as a year, the day of the month spreads a log over decades.
    let span = |moments: &[Moment]| {
        moments.iter().max().zip(moments.iter().min()).map(|(last, first)| value(*last) - value(*first))
    };
    if let [others @ .., (Some(DateOrder::YearFirst), last)] = &readings[..]
        && others.iter().any(|(_, other)| span(other) <= span(last))
    {
        readings.pop();
    }
    let is_contradicted = context.chosen.dates.is_some() && readings[0].0.is_some();
    if is_contradicted || readings[1..].iter().any(|(_, other)| ranks(other) != ranks(&readings[0].1)) {
        let answer =
            |order: DateOrder| answer!(["The day", "The month", "The year"][order as usize], dates: order);
        let problem = if is_contradicted {
            "cannot all be read as you said"
        } else {
            "can be read in more than one way"
        };
        let text = format!("The dates in the column {} {problem}. What comes first in them?", quoted(name));
        context.ask(Topic::Dates, text, readings.iter().filter_map(|(order, _)| order.map(answer)).collect());
    } else if let [(order, _)] = &readings[..] {
        // A later log may be too short to show it.
        context.reading.dates = context.reading.dates.or(*order);
    }
    readings.swap_remove(0).1
}

/// Moments that go by the first column, and by the second where that ties.
pub fn then_by(first: Vec<Moment>, second: Vec<Moment>) -> Vec<Moment> {
    let joined = |(first, second)| Moment::from(first) << 64 | Moment::from(second) << 32;
    ranks(&first).into_iter().zip(ranks(&second)).map(joined).collect()
}

/// The first row whose episode was left before. Episodes are numbered as they first appear.
pub fn first_return(episodes: &[u32]) -> Option<usize> {
    episodes.windows(2).position(|pair| pair[1] < pair[0]).map(|before| before + 1)
}

/// Makes each run of rows an episode of its own.
pub fn number_runs(episodes: &mut [u32]) {
    episodes.chunk_by_mut(PartialEq::eq).zip(0..).for_each(|(run, number)| run.fill(number));
}

impl Order {
    /// Gathers the rows of each episode, and sorts them by any moments. Ties keep the file's order.
    ///
    /// If any row must move, the episodes go by their first moments and then by name, so that the order of the
    /// rows has no effect.
    pub fn new(episodes: &[u32], moments: Option<&[Moment]>, names: &EpisodeColumns) -> Self {
        let mut bounds = vec![0; episodes.iter().max().map_or(1, |&last| last as usize + 2)];
        episodes.chunk_by(PartialEq::eq).for_each(|run| bounds[run[0] as usize + 1] += run.len());
        (1..bounds.len()).for_each(|episode| bounds[episode] += bounds[episode - 1]);
        let (count, in_blocks) = (bounds.len() - 1, first_return(episodes).is_none());
        let mut starts = vec![false; episodes.len()];
        if in_blocks && moments.is_none() {
            bounds[..count].iter().for_each(|&first| starts[first] = true);
            return Self { rows: (0..episodes.len() as u32).collect(), starts, is_sorted: false };
        }

        let (mut keys, mut next) = (vec![0; episodes.len()], bounds.clone());
        for (row, &episode) in episodes.iter().enumerate() {
            keys[next[episode as usize]] = moments.map_or(0, |moments| moments[row]) | row as Moment;
            next[episode as usize] += 1;
        }
        let mut blocks: Vec<usize> = (0..count).collect();
        if moments.is_some() {
            let is_in_order = in_blocks && bounds.windows(2).all(|ends| keys[ends[0]..ends[1]].is_sorted());
            if !is_in_order {
                bounds.windows(2).for_each(|ends| keys[ends[0]..ends[1]].sort_unstable());
                let first = |episode: usize| keys[bounds[episode]];
                let names: Vec<String> = blocks
                    .iter()
                    .map(|&episode| names.name(first(episode) as u32).unwrap_or_default())
                    .collect();
                let by_name = sorted_places(&names.iter().map(String::as_str).collect::<Vec<_>>());
                let mut by_time: Vec<Moment> = by_name
                    .iter()
                    .zip(0..)
                    .map(|(&episode, rank)| first(episode) >> 32 << 32 | rank)
                    .collect();
                by_time.sort_unstable();
                blocks = by_time.into_iter().map(|key| by_name[key as u32 as usize]).collect();
            }
        }
        let mut rows = Vec::with_capacity(keys.len());
        for episode in blocks {
            starts[rows.len()] = true;
            rows.extend(keys[bounds[episode]..bounds[episode + 1]].iter().map(|&key| key as u32));
        }
        Self { rows, starts, is_sorted: moments.is_some() }
    }

    /// Starts an episode between each two successive rows for which `is_cut` holds.
    pub fn cut(&mut self, is_cut: &dyn Fn(usize, usize) -> bool) {
        for (pair, start) in self.rows.windows(2).zip(self.starts.iter_mut().skip(1)) {
            *start |= is_cut(pair[0] as usize, pair[1] as usize);
        }
    }

    /// Each two successive rows of an episode.
    pub fn pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        let pairs = self.rows.windows(2).zip(self.starts.iter().skip(1)).filter(|(_, start)| !**start);
        pairs.map(|(pair, _)| (pair[0] as usize, pair[1] as usize))
    }

    /// The rows of each episode.
    pub fn episodes(&self) -> impl Iterator<Item = &[u32]> {
        let mut rest = &self.rows[..];
        self.starts.chunk_by(|_, start| !start).filter_map(move |episode| rest.split_off(..episode.len()))
    }

    /// The successive rows, with times, between which the time goes backwards.
    pub fn backward_pairs(&self, moments: &[Moment]) -> Vec<(usize, usize)> {
        let mut found = Vec::new();
        for episode in self.episodes() {
            let mut timed = episode.iter().map(|&row| row as usize).filter(|&row| moments[row] != NO_MOMENT);
            let mut before = timed.next().unwrap_or(0);
            for row in timed {
                found.extend((moments[row] < moments[before]).then_some((before, row)));
                before = row;
            }
        }
        found
    }
}
