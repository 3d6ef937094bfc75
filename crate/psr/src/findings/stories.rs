//! What stands out about the states: which change over the episodes, which within them, and which between subjects.
//!
//! Rule: compare each state's share in the first quarter with that in the last, or its shares among the subjects. A
//! difference counts if it is large, and several times its standard error over episodes. As some states grow others
//! fall, and the story is of those that last longer.

use super::cards::largest;
use super::words::percent;
use super::{Decoding, StateCard};
use crate::figures::FigureKind;
use psr_core::numeric::grouped;
use psr_core::numeric::vector::argmax;
use psr_formats::quoted;
use serde::Serialize;
use std::ops::Range;

/// A difference in share must be this large, and so many standard errors. Several states and kinds are tried.
const LEAST_CHANGE: f64 = 0.15;
const STANDARD_ERRORS: f64 = 4.0;
/// A side of a comparison needs so many episodes, or stretches of one.
const LEAST_UNITS: usize = 3;
/// Where episodes are fewer than this, a quarter of one is cut into so many stretches.
const STRETCHES: usize = 6;
/// A story is of at most so many states.
const MOST_STATES: usize = 3;

/// Something that stands out.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Story {
    /// The places of the cards that it is about.
    pub states: Vec<usize>,
    /// In a sentence or two.
    pub words: String,
    /// What the state predicts, if the story is the first of just that one.
    pub about: String,
    /// The figure that shows it.
    pub figure: FigureKind,
}

/// A state's share of some episodes, or stretches of them.
#[derive(Clone, Copy)]
struct Share {
    mean: f64,
    /// The square of its standard error.
    variance: f64,
    units: f64,
}

/// Some states whose share differs between two sides.
struct Change {
    states: Vec<usize>,
    size: f64,
    /// A verb without its ending, and what follows it.
    words: (&'static str, String),
    figure: FigureKind,
}

impl Share {
    /// How much more the other is. It is 0 unless it counts. An error from few units is itself unsure, so it takes more.
    fn rise_to(self, other: Self) -> f64 {
        let errors = STANDARD_ERRORS * (self.units + 1.0) / (self.units - 1.0);
        let least = LEAST_CHANGE.max(errors * libm::sqrt(self.variance + other.variance));
        Some(other.mean - self.mean).filter(|rise| rise.abs() >= least).unwrap_or(0.0)
    }

    /// Whether subjects differ by more than their own episodes do.
    ///
    /// Rule: the F statistic of a one-way analysis of variance is so many of its standard deviations above 1.
    fn differ(subjects: &[Self]) -> bool {
        let sum = |term: &dyn Fn(&Self) -> f64| subjects.iter().map(term).sum::<f64>();
        let mean = sum(&|own| own.units * own.mean) / sum(&|own| own.units);
        let (freedom, inner_freedom) = (subjects.len() as f64 - 1.0, sum(&|own| own.units - 1.0));
        let between = sum(&|own| own.units * (own.mean - mean) * (own.mean - mean)) / freedom;
        let within = sum(&|own| own.variance * own.units * (own.units - 1.0)) / inner_freedom;
        let deviation = libm::sqrt(2.0 / freedom + 2.0 / inner_freedom);
        between > within * (1.0 + STANDARD_ERRORS * deviation) * (1.0 + 4.0 / inner_freedom)
    }
}

impl Decoding {
    /// By state. `None` with fewer units than the least.
    fn side(&self, units: &[Range<usize>], least: usize) -> Option<Vec<Share>> {
        let (count, steps) = (units.len() as f64, units.iter().map(Range::len).sum::<usize>() as f64);
        let blank = |mean| Share { mean, variance: 0.0, units: count };
        let mut side: Vec<Share> = self.shares(&mut units.iter().cloned()).into_iter().map(blank).collect();
        for unit in units {
            for (whole, share) in side.iter_mut().zip(self.shares_in(unit.clone())) {
                let gap = (share - whole.mean) * unit.len() as f64 / steps;
                whole.variance += gap * gap * count / (count - 1.0);
            }
        }
        (units.len() >= least).then_some(side)
    }

    fn stays(&self) -> Vec<f64> {
        self.summaries.iter().map(|summary| summary.mean_stay.unwrap_or(f64::INFINITY)).collect()
    }

    /// `names` are those of the two sides.
    fn trend(
        &self,
        [first, last]: &[Vec<Range<usize>>; 2],
        names: [&str; 2],
        figure: FigureKind,
    ) -> Option<Change> {
        let (first, last, stays) =
            (self.side(first, LEAST_UNITS)?, self.side(last, LEAST_UNITS)?, self.stays());
        let moving = |sign: f64| {
            let moves: Vec<f64> =
                (0..stays.len()).map(|state| sign * first[state].rise_to(last[state])).collect();
            largest(&moves, MOST_STATES, LEAST_CHANGE)
        };
        let (growing, falling) = (moving(1.0), moving(-1.0));
        let stay = |states: &[usize]| states.first().map(|&state| stays[state]);
        let (verb, states) =
            if stay(&growing) >= stay(&falling) { ("grow", growing) } else { ("fall", falling) };
        let [before, after] =
            [first, last].map(|side| states.iter().map(|&state| side[state].mean).sum::<f64>());
        let words =
            (verb, format!("from {} of {} to {} of {}", percent(before), names[0], percent(after), names[1]));
        (!states.is_empty()).then(|| Change { states, size: (after - before).abs(), words, figure })
    }

    fn over_episodes(&self) -> Option<Change> {
        let mut sides = [Vec::new(), Vec::new()];
        for episodes in self.episodes_by_subject().iter().filter(|episodes| episodes.len() > 1) {
            let quarter = (episodes.len() / 4).max(1);
            for (side, part) in
                sides.iter_mut().zip([&episodes[..quarter], &episodes[episodes.len() - quarter..]])
            {
                side.extend(part.iter().map(|&episode| self.episode(episode)));
            }
        }
        let count = grouped(sides[0].len());
        let (first, last) = (format!("the first {count} episodes"), format!("the last {count}"));
        let names = if self.subjects.is_some() {
            ["each subject's first quarter of episodes", "the last"]
        } else {
            [&*first, &last]
        };
        self.trend(&sides, names, FigureKind::Episodes)
    }

    fn within_episodes(&self) -> Option<Change> {
        let pieces = if self.episode_count() < STRETCHES { STRETCHES } else { 1 };
        let mut sides = [Vec::new(), Vec::new()];
        for Range { start, end } in (0..self.episode_count()).map(|episode| self.episode(episode)) {
            let length = (end - start) / 4 / pieces;
            for offset in (0..pieces).map(|piece| piece * length).filter(|_| length > 0) {
                sides[0].push(start + offset..start + offset + length);
                sides[1].push(end - offset - length..end - offset);
            }
        }
        match self.episode_count() {
            1 => self.trend(&sides, ["the log's first quarter", "its last"], FigureKind::Timeline),
            _ => self.trend(&sides, ["an episode's first quarter", "its last"], FigureKind::Course),
        }
    }

    fn between_subjects(&self) -> Option<Change> {
        let side = |(episodes, name): (Vec<usize>, _)| {
            Some((
                self.side(&episodes.into_iter().map(|episode| self.episode(episode)).collect::<Vec<_>>(), 2)?,
                name,
            ))
        };
        let named = self.episodes_by_subject().into_iter().zip(&self.subjects.as_ref()?.names);
        let (sides, names): (Vec<Vec<Share>>, Vec<&String>) = named.filter_map(side).unzip();
        let widest = |state: usize| {
            let shares = Some(sides.iter().map(|side| side[state]).collect::<Vec<_>>())
                .filter(|shares| Share::differ(shares))?;
            let [least, most] = [-1.0, 1.0].map(|sign| argmax(shares.iter().map(|share| sign * share.mean)));
            let [low, high] = [least, most]
                .map(|subject| format!("{} in {}", percent(shares[subject].mean), quoted(names[subject])));
            let (size, words) =
                (shares[most].mean - shares[least].mean, ("range", format!("from {low} to {high}")));
            (size >= LEAST_CHANGE).then(|| Change {
                states: vec![state],
                size,
                words,
                figure: FigureKind::Subjects,
            })
        };
        (0..self.titles.len())
            .filter_map(widest)
            .reduce(|best, next| if next.size > best.size { next } else { best })
    }

    /// The largest change comes first. With none, it tells of the state that lasts longest. One state alone has no story.
    pub(super) fn stories(&self, cards: &[StateCard]) -> Vec<Story> {
        if cards.len() == 1 {
            return Vec::new();
        }
        let mut changes: Vec<Change> =
            [self.over_episodes(), self.within_episodes(), self.between_subjects()]
                .into_iter()
                .flatten()
                .collect();
        if changes.is_empty() {
            let states = largest(&self.stays(), 1, 0.0);
            let words = ("take", format!("{} of the steps", percent(cards[states[0]].share)));
            changes.push(Change { states, size: 0.0, words, figure: FigureKind::Timeline });
        }
        let (sizes, mut stories) =
            (changes.iter().map(|change| change.size).collect::<Vec<_>>(), Vec::<Story>::new());
        for place in largest(&sizes, sizes.len(), 0.0) {
            let Change { states, words: (verb, change), figure, .. } = &changes[place];
            let (card, is_told) = (
                &cards[states[0]],
                stories.iter().any(|story| states.iter().all(|state| story.states.contains(state))),
            );
            let listed = |words: &dyn Fn(&StateCard) -> String| {
                states.iter().map(|&state| words(&cards[state])).collect::<Vec<_>>().join(" and ")
            };
            let mut words = match (states.len(), is_told) {
                (1, true) => format!("{} also {verb}s {change}.", card.title),
                (1, false) => format!("{} lasts {}, and {verb}s {change}.", card.title, card.stay),
                (_, true) => format!("{} also {verb} {change}.", listed(&|card| card.title.clone())),
                (_, false) => format!(
                    "{}. Together they {verb} {change}.",
                    listed(&|card| format!("{} lasts {}", card.title, card.stay))
                ),
            };
            let about = if states.len() == 1 && !is_told { card.prediction_words() } else { String::new() };
            if !is_told && states.iter().any(|&state| cards[state].is_doubtful) {
                words += " This is doubtful: refits do not find the same states.";
            }
            stories.push(Story { states: states.clone(), words, about, figure: *figure });
        }
        stories
    }
}
