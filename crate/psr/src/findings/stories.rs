//! What stands out about the states: which change over the episodes, which within them, and which between subjects.
//!
//! Rule: compare each state's share in the first quarter with that in the last, or its shares in two subjects. A
//! difference counts if it is large, and several times its standard error over episodes. As some states grow others
//! fall, and the story is of those that last longer.

use super::cards::largest;
use super::words::{counted, percent};
use super::{Decoding, StateCard};
use crate::figures::FigureKind;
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

/// For each state, its share of some steps, and the square of the standard error of that.
struct Side(Vec<[f64; 2]>);

/// Some states whose share differs between two sides.
struct Change {
    states: Vec<usize>,
    size: f64,
    /// A verb without its ending, and what follows it.
    words: (&'static str, String),
    figure: FigureKind,
}

impl Side {
    /// How much more a state has on the other side. It is 0 unless it counts.
    fn rise_to(&self, other: &Self, state: usize) -> f64 {
        let ([before, own_error], [after, other_error]) = (self.0[state], other.0[state]);
        let least = LEAST_CHANGE.max(STANDARD_ERRORS * libm::sqrt(own_error + other_error));
        if (after - before).abs() >= least { after - before } else { 0.0 }
    }
}

impl Decoding {
    fn side(&self, units: &[Range<usize>]) -> Option<Side> {
        let (means, steps) =
            (self.shares(&mut units.iter().cloned()), units.iter().map(Range::len).sum::<usize>() as f64);
        let (mut side, count) = (Side(means.iter().map(|&mean| [mean, 0.0]).collect()), units.len() as f64);
        for unit in units {
            for ([mean, error], share) in side.0.iter_mut().zip(self.shares_in(unit.clone())) {
                let gap = (share - *mean) * unit.len() as f64 / steps;
                *error += gap * gap * count / (count - 1.0);
            }
        }
        (units.len() >= LEAST_UNITS).then_some(side)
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
        let (first, last, stays) = (self.side(first)?, self.side(last)?, self.stays());
        let moving = |sign: f64| {
            let moves: Vec<f64> = (0..stays.len()).map(|state| sign * first.rise_to(&last, state)).collect();
            largest(&moves, MOST_STATES, LEAST_CHANGE)
        };
        let (growing, falling) = (moving(1.0), moving(-1.0));
        let stay = |states: &[usize]| states.first().map(|&state| stays[state]);
        let (verb, states) =
            if stay(&growing) >= stay(&falling) { ("grow", growing) } else { ("fall", falling) };
        let [before, after] =
            [first, last].map(|side| states.iter().map(|&state| side.0[state][0]).sum::<f64>());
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
        let count = counted(sides[0].len(), "episode");
        let (first, last) =
            (format!("the first {count}"), format!("the last {}", count.trim_end_matches(" episodes")));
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
                self.side(&episodes.into_iter().map(|episode| self.episode(episode)).collect::<Vec<_>>())?,
                name,
            ))
        };
        let sides: Vec<_> = self
            .episodes_by_subject()
            .into_iter()
            .zip(&self.subjects.as_ref()?.names)
            .filter_map(side)
            .collect();
        let widest = |state: usize| {
            let by_share = |left: &&(Side, &String), right: &&(Side, &String)| {
                left.0.0[state][0].total_cmp(&right.0.0[state][0])
            };
            let (least, most) = sides.iter().min_by(by_share).zip(sides.iter().max_by(by_share))?;
            let [low, high] = [least, most]
                .map(|(side, name)| format!("{} in {}", percent(side.0[state][0]), quoted(name)));
            let (size, words) = (least.0.rise_to(&most.0, state), ("range", format!("from {low} to {high}")));
            (size > 0.0).then(|| Change { states: vec![state], size, words, figure: FigureKind::Subjects })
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
            let words = match (states.len(), is_told) {
                (1, true) => format!("{} also {verb}s {change}.", card.title),
                (1, false) => format!("{} lasts {}, and {verb}s {change}.", card.title, card.stay),
                (_, true) => format!("{} also {verb} {change}.", listed(&|card| card.title.clone())),
                (_, false) => format!(
                    "{}. Together they {verb} {change}.",
                    listed(&|card| format!("{} lasts {}", card.title, card.stay))
                ),
            };
            let about = if states.len() == 1 && !is_told { card.prediction_words() } else { String::new() };
            stories.push(Story { states: states.clone(), words, about, figure: *figure });
        }
        stories
    }
}
