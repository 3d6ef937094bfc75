//! What stands out about the states: which changes over the episodes, which within them, and which between subjects.
//!
//! Rule: compare a state's share in the first quarter with that in the last, or its shares in two subjects. A difference
//! is told if it is large, and several times its standard error over episodes. Of each kind only the largest is told.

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
/// Where episodes are too few, a quarter of one is cut into so many stretches.
const STRETCHES: usize = 6;

/// Something that stands out.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Story {
    /// The place of the card that it is about.
    pub state: usize,
    /// In a sentence.
    pub words: String,
    /// What that state predicts, in another.
    pub about: String,
    /// The figure that shows it.
    pub figure: FigureKind,
}

/// The mean and its squared standard error, for each state.
struct Side(Vec<[f64; 2]>);

/// A state's share on two sides.
struct Change {
    state: usize,
    shares: [f64; 2],
}

impl Change {
    fn size(&self) -> f64 {
        (self.shares[1] - self.shares[0]).abs()
    }

    fn largest(changes: impl Iterator<Item = Self>) -> Option<Self> {
        changes.reduce(|best, next| if next.size() > best.size() { next } else { best })
    }

    fn between(first: &Side, last: &Side, state: usize) -> Option<Self> {
        let ([before, first_error], [after, last_error]) = (first.0[state], last.0[state]);
        let least = LEAST_CHANGE.max(STANDARD_ERRORS * libm::sqrt(first_error + last_error));
        Some(Self { state, shares: [before, after] }).filter(|change| change.size() >= least)
    }

    fn words(&self, first: &str, last: &str) -> String {
        let [before, after] = self.shares;
        let verb = if after > before { "grows" } else { "falls" };
        format!("{verb} from {} of {first} to {} of {last}", percent(before), percent(after))
    }
}

impl Decoding {
    fn side(&self, units: &[Range<usize>]) -> Option<Side> {
        let (means, steps) =
            (self.shares(&mut units.iter().cloned()), units.iter().map(Range::len).sum::<usize>() as f64);
        let (mut side, count) = (Side(means.iter().map(|&mean| [mean, 0.0]).collect()), units.len() as f64);
        for unit in units {
            for ([mean, error], share) in side.0.iter_mut().zip(self.shares_in(unit.clone())) {
                *error += ((share - *mean) * unit.len() as f64 / steps).powi(2) * count / (count - 1.0);
            }
        }
        (units.len() >= LEAST_UNITS).then_some(side)
    }

    fn largest_change(&self, [first, last]: &[Vec<Range<usize>>; 2]) -> Option<Change> {
        let (first, last) = (self.side(first)?, self.side(last)?);
        Change::largest((0..self.titles.len()).filter_map(|state| Change::between(&first, &last, state)))
    }

    fn over_episodes(&self) -> Option<(Change, String, FigureKind)> {
        let mut sides = [Vec::new(), Vec::new()];
        for episodes in self.episodes_by_subject().iter().filter(|episodes| episodes.len() > 1) {
            let quarter = (episodes.len() / 4).max(1);
            for (side, part) in
                sides.iter_mut().zip([&episodes[..quarter], &episodes[episodes.len() - quarter..]])
            {
                side.extend(part.iter().map(|&episode| self.episode(episode)));
            }
        }
        let (change, count) = (self.largest_change(&sides)?, sides[0].len());
        let words = match self.subjects {
            Some(_) => change.words("the subjects' first quarter of episodes", "their last"),
            None => change
                .words(&format!("the first {}", counted(count, "episode")), &format!("the last {count}")),
        };
        Some((change, words, FigureKind::Episodes))
    }

    fn within_episodes(&self) -> Option<(Change, String, FigureKind)> {
        let pieces = if self.episode_count() < STRETCHES { STRETCHES } else { 1 };
        let mut sides = [Vec::new(), Vec::new()];
        for Range { start, end } in (0..self.episode_count()).map(|episode| self.episode(episode)) {
            let length = (end - start) / 4 / pieces;
            for offset in (0..pieces).map(|piece| piece * length).filter(|_| length > 0) {
                sides[0].push(start + offset..start + offset + length);
                sides[1].push(end - offset - length..end - offset);
            }
        }
        let (change, is_one) = (self.largest_change(&sides)?, self.episode_count() == 1);
        let words = change
            .words(if is_one { "the log's first quarter" } else { "an episode's first quarter" }, "its last");
        Some((change, words, if is_one { FigureKind::Timeline } else { FigureKind::Course }))
    }

    fn between_subjects(&self) -> Option<(Change, String, FigureKind)> {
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
        let extremes = |state: usize| {
            let by_share =
                |left: &&(Side, _), right: &&(Side, _)| left.0.0[state][0].total_cmp(&right.0.0[state][0]);
            sides.iter().min_by(by_share).zip(sides.iter().max_by(by_share))
        };
        let change = Change::largest((0..self.titles.len()).filter_map(|state| {
            extremes(state).and_then(|(least, most)| Change::between(&least.0, &most.0, state))
        }))?;
        let ((_, least), (_, most)) = extremes(change.state)?;
        let [low, high] = change.shares.map(percent);
        let words = format!(
            "ranges from {low} of the steps of {} to {high} of those of {}",
            quoted(least),
            quoted(most)
        );
        Some((change, words, FigureKind::Subjects))
    }

    /// With nothing else to tell, it tells of the state that lasts longest. One state alone has no story.
    pub(super) fn stories(&self, cards: &[StateCard]) -> Vec<Story> {
        if cards.len() == 1 {
            return Vec::new();
        }
        let mut stories = Vec::<Story>::new();
        let mut tell = |state: usize, change: &str, figure| {
            let card = &cards[state];
            let (words, about) = if stories.iter().any(|story| story.state == state) {
                (format!("{} also {change}.", card.title), String::new())
            } else {
                (
                    format!("{} lasts {}, and {change}.", card.title, card.stay),
                    format!("It predicts {}.", card.prediction_words()),
                )
            };
            stories.push(Story { state, words, about, figure });
        };
        let changes: Vec<_> = [self.over_episodes(), self.within_episodes(), self.between_subjects()]
            .into_iter()
            .flatten()
            .collect();
        let sizes: Vec<f64> = changes.iter().map(|(change, ..)| change.size()).collect();
        for (change, words, figure) in
            largest(&sizes, sizes.len(), 0.0).into_iter().map(|place| &changes[place])
        {
            tell(change.state, words, *figure);
        }
        if changes.is_empty() {
            let stays: Vec<f64> = cards.iter().map(|card| card.mean_stay.unwrap_or(f64::INFINITY)).collect();
            let longest = largest(&stays, 1, 0.0)[0];
            tell(
                longest,
                &format!("has {} of the steps", percent(cards[longest].share)),
                FigureKind::Timeline,
            );
        }
        stories
    }
}
