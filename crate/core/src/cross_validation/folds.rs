//! Cutting a log into blocks, and the blocks into folds.

use crate::domain::Alphabet;
use crate::numeric::{Purpose, Rng};
use crate::steps::{Step, episodes, observed_places};
use alloc::{vec, vec::Vec};
use core::ops::Range;

/// Episodes are gathered into blocks of the steps divided by the first. One that has more than the steps divided by
/// the second is cut into blocks of the steps divided by the third.
const GATHERED_ONE_IN: usize = 100;
const LONGEST_ONE_IN: usize = 10;
const CUT_ONE_IN: usize = 40;
const LEAST_CUT: usize = 10;

/// Steps that are held out together. Their losses count as independent of other blocks'.
#[derive(Clone, Debug)]
pub(super) struct Block {
    pub steps: Range<usize>,
    pub fold: usize,
}

/// A log, or a sample of a long one, in folds.
#[derive(Debug)]
pub struct Folds {
    pub(super) alphabet: Alphabet,
    pub(super) seed: u32,
    pub(super) steps: Vec<Step>,
    /// The same, with the steps of each episode in a random order.
    pub(super) shuffled: Vec<Step>,
    /// In order. Together they hold every step.
    pub(super) blocks: Vec<Block>,
    cuts_episodes: bool,
}

/// The blocks of a log, of which so many steps will be used, and whether any is a part of an episode.
fn block_ranges(steps: &[Step], used: usize) -> (Vec<Range<usize>>, bool) {
    let (mut ranges, mut start, mut end, mut is_cut) = (Vec::new(), 0, 0, false);
    for episode in episodes(steps) {
        let is_long = episode.len() > used / LONGEST_ONE_IN;
        let pieces = if is_long { episode.len() / (used / CUT_ONE_IN).max(LEAST_CUT) } else { 1 }.max(1);
        is_cut |= pieces > 1;
        for piece in 0..pieces {
            end += (episode.len() + piece) / pieces;
            if end - start >= used / GATHERED_ONE_IN || end == steps.len() {
                ranges.push(core::mem::replace(&mut start, end)..end);
            }
        }
    }
    (ranges, is_cut)
}

fn shuffle<Item>(items: &mut [Item], rng: &mut Rng) {
    (1..items.len()).for_each(|last| items.swap(last, rng.below(last + 1)));
}

/// Appends some steps. They start an episode unless they go on from those before.
fn append(kept: &mut Vec<Step>, steps: &[Step], goes_on: bool) {
    let first = kept.len();
    kept.extend_from_slice(steps);
    kept[first].starts_episode |= !goes_on;
}

impl Folds {
    /// How many folds there are.
    pub const COUNT: usize = 5;
    /// A log with fewer observations is too short to judge.
    pub const LEAST_STEPS: usize = 100;
    /// Of a longer log, evenly spaced blocks of about so many steps in all are used.
    pub const MOST_STEPS: usize = 200_000;

    /// `None` for a log that is too short. Of each five blocks in a row, each fold gets a random one.
    pub fn new(alphabet: Alphabet, log: &[Step], seed: u32) -> Option<Self> {
        observed_places(log).nth(Self::LEAST_STEPS - 1)?;
        let used = log.len().min(Self::MOST_STEPS);
        let (ranges, cuts_episodes) = block_ranges(log, used);
        let (mut rng, mut order) = (Rng::new(seed, 0, Purpose::Test), Vec::from_iter(0..Self::COUNT));
        let (mut steps, mut blocks, mut last_end) = (Vec::new(), Vec::<Block>::new(), 0);
        for range in ranges {
            if steps.len() as u64 * log.len() as u64 > range.start as u64 * used as u64 {
                continue;
            }
            if blocks.len().is_multiple_of(Self::COUNT) {
                shuffle(&mut order, &mut rng);
            }
            let (fold, first) = (order[blocks.len() % Self::COUNT], steps.len());
            append(
                &mut steps,
                &log[range.clone()],
                core::mem::replace(&mut last_end, range.end) == range.start,
            );
            blocks.push(Block { steps: first..steps.len(), fold });
        }
        let mut shuffled = steps.clone();
        for episode in shuffled.chunk_by_mut(|_, next| !next.starts_episode) {
            episode[0].starts_episode = false;
            shuffle(episode, &mut rng);
            episode[0].starts_episode = true;
        }
        let folds = Self { alphabet, seed, steps, shuffled, blocks, cuts_episodes };
        (0..Self::COUNT).all(|fold| folds.is_known(fold).contains(&true)).then_some(folds)
    }

    /// How many steps are used.
    pub fn step_count(&self) -> usize {
        self.steps.len()
    }

    /// How many blocks they make.
    pub fn block_count(&self) -> usize {
        self.blocks.len()
    }

    /// Whether any block is only a part of an episode.
    pub fn cuts_episodes(&self) -> bool {
        self.cuts_episodes
    }

    /// The steps of the other folds. An episode begins anew after each gap.
    pub(super) fn training(&self, fold: usize) -> Vec<Step> {
        let (mut kept, mut goes_on) = (Vec::new(), true);
        for block in &self.blocks {
            if block.fold != fold {
                append(&mut kept, &self.steps[block.steps.clone()], goes_on);
            }
            goes_on = block.fold != fold;
        }
        kept
    }

    /// For each observation, whether the other folds show it. Only those are scored.
    pub(super) fn is_known(&self, fold: usize) -> Vec<bool> {
        let mut is_known = vec![false; self.alphabet.observations];
        let others = self.blocks.iter().filter(|block| block.fold != fold);
        for step in
            others.flat_map(|block| &self.steps[block.steps.clone()]).filter(|step| !step.pair.is_missing())
        {
            is_known[usize::from(step.pair.observation)] = true;
        }
        is_known
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learner::hidden::testing::simulate;

    fn folds(length: usize, episode_length: Option<usize>) -> Option<Folds> {
        let (task, steps) = simulate("tiger", length, episode_length);
        Folds::new(task.alphabet, &steps, 1)
    }

    #[test]
    fn each_step_is_held_out_once_and_short_episodes_stay_whole() {
        for (length, episode_length) in
            [(100, None), (9000, None), (9000, Some(7)), (9000, Some(900)), (9000, Some(3000))]
        {
            let folds = folds(length, episode_length).unwrap();
            assert!(folds.blocks.iter().flat_map(|block| block.steps.clone()).eq(0..length));
            let is_whole = folds.blocks.iter().all(|block| folds.steps[block.steps.start].starts_episode);
            assert_eq!(is_whole, episode_length.is_some_and(|length| length <= 900));
            assert_eq!(is_whole, !folds.cuts_episodes());
            let trained = [0, 1, 2, 3, 4].map(|fold| folds.training(fold).len());
            assert_eq!(trained.iter().sum::<usize>(), 4 * length);
            assert!(trained.iter().all(|&steps| steps > length * 3 / 4), "{trained:?}");
        }
    }

    #[test]
    fn shuffling_keeps_each_episode_its_own_steps() {
        let folds = folds(1000, Some(30)).unwrap();
        let sorted = |steps| -> Vec<Vec<_>> {
            let pairs = |episode: &[Step]| {
                let mut pairs: Vec<_> = episode.iter().map(|step| step.pair).collect();
                pairs.sort();
                pairs
            };
            episodes(steps).map(pairs).collect()
        };
        assert_ne!(folds.steps, folds.shuffled);
        assert_eq!(sorted(&folds.steps), sorted(&folds.shuffled));
    }

    #[test]
    fn a_short_log_has_no_folds_and_a_long_one_is_sampled() {
        assert!(folds(99, None).is_none());
        for episode_length in [None, Some(50)] {
            let used = folds(700_000, episode_length).unwrap().step_count();
            assert!(used.abs_diff(Folds::MOST_STEPS) <= 5000, "{used}");
        }
    }
}
