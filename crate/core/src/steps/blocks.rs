//! Cutting a log into blocks, and drawing a sample of them from a long one.

use super::{Step, episodes};
use crate::numeric::Rng;
use alloc::{vec, vec::Vec};
use core::ops::Range;

/// Episodes are gathered into blocks of the steps divided by the first. One that has more than the steps divided by
/// the second is cut into blocks of the steps divided by the third, and at least the last.
const GATHERED_ONE_IN: usize = 100;
const LONGEST_ONE_IN: usize = 10;
const CUT_ONE_IN: usize = 40;
const LEAST_CUT: usize = 10;

/// Some steps in blocks, each of whole episodes or else a part of a long one.
#[derive(Debug)]
pub struct Blocks {
    /// In their order. An episode begins anew after each gap.
    pub steps: Vec<Step>,
    /// In order. Together they hold every step.
    pub ranges: Vec<Range<usize>>,
    /// Whether any is only a part of an episode.
    pub cuts_episodes: bool,
}

impl Blocks {
    /// All of a log, or random blocks of about so many steps in all if it has more.
    pub fn new(log: &[Step], most: usize, rng: &mut Rng) -> Self {
        let (used, mut ranges, mut start, mut end, mut cuts_episodes) =
            (log.len().min(most), Vec::new(), 0, 0, false);
        for episode in episodes(log) {
            let is_long = episode.len() > used / LONGEST_ONE_IN;
            let pieces = if is_long { episode.len() / (used / CUT_ONE_IN).max(LEAST_CUT) } else { 1 }.max(1);
            cuts_episodes |= pieces > 1;
            for piece in 0..pieces {
                end += (episode.len() + piece) / pieces;
                if end - start >= used / GATHERED_ONE_IN || end == log.len() {
                    ranges.push(core::mem::replace(&mut start, end)..end);
                }
            }
        }
        let (mut order, mut is_kept, mut kept) =
            (Vec::from_iter(0..ranges.len()), vec![false; ranges.len()], 0);
        rng.shuffle(&mut order);
        for block in order {
            is_kept[block] = kept == 0 || kept < used;
            kept += ranges[block].len();
        }
        Self { steps: Vec::new(), ranges, cuts_episodes }.keeping_of(log, &|block| is_kept[block])
    }

    /// Only the blocks at some places.
    pub fn keeping(&self, is_kept: &dyn Fn(usize) -> bool) -> Self {
        self.keeping_of(&self.steps, is_kept)
    }

    fn keeping_of(&self, steps: &[Step], is_kept: &dyn Fn(usize) -> bool) -> Self {
        let mut kept = Self { steps: Vec::new(), ranges: Vec::new(), cuts_episodes: self.cuts_episodes };
        for (block, range) in self.ranges.iter().enumerate().filter(|&(block, _)| is_kept(block)) {
            let first = kept.steps.len();
            kept.steps.extend_from_slice(&steps[range.clone()]);
            kept.steps[first].starts_episode |= block > 0 && !is_kept(block - 1);
            kept.ranges.push(first..kept.steps.len());
        }
        kept
    }
}

/// All of the steps, or about so many of them if they are more. The same steps always give the same sample.
pub fn sample_of(steps: &[Step], most: usize) -> Vec<Step> {
    Blocks::new(steps, most, &mut Rng::from_word(1)).steps
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::domain::Pair;

    #[test]
    fn a_sample_has_as_much_of_the_first_halves_of_episodes_as_of_the_second() {
        for length in [20, 2000, 60_000] {
            let step = |index: usize| Step {
                pair: Pair::new(0, 2 * (index % length) / length),
                reward: 0.0,
                starts_episode: index.is_multiple_of(length),
            };
            let log: Vec<Step> = (0..60_000).map(step).collect();
            let sample = sample_of(&log, 30_000);
            let late = sample.iter().filter(|step| step.pair.observation == 1).count();
            assert!(
                sample.len().abs_diff(30_000) <= 2000 && late.abs_diff(15_000) <= 3000,
                "{late} of {}",
                sample.len()
            );
            assert!(episodes(&sample).all(|episode| episode.is_sorted_by_key(|step| step.pair)));
            assert_eq!(sample_of(&log, 60_000), log);
        }
    }
}
