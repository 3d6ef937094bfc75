//! The blocks of a log, in folds.

use crate::domain::Alphabet;
use crate::numeric::{Purpose, Rng};
use crate::steps::{Blocks, Step, observed_places};
use alloc::{vec, vec::Vec};
use core::ops::Range;

/// A log, or a sample of a long one, in folds. The losses of its blocks count as independent.
#[derive(Debug)]
pub struct Folds {
    pub(super) alphabet: Alphabet,
    pub(super) seed: u32,
    pub(super) blocks: Blocks,
    /// Their steps, with those of each episode in a random order.
    pub(super) shuffled: Vec<Step>,
    /// By block.
    folds: Vec<usize>,
}

impl Folds {
    /// How many folds there are.
    pub const COUNT: usize = 5;
    /// A log with fewer observations is too short to judge.
    pub const LEAST_STEPS: usize = 100;
    /// Of a longer log, random blocks of about so many steps in all are used.
    pub const MOST_STEPS: usize = 200_000;

    /// `None` for a log that is too short. Of each five blocks in a row, each fold gets a random one.
    pub fn new(alphabet: Alphabet, log: &[Step], seed: u32) -> Option<Self> {
        observed_places(log).nth(Self::LEAST_STEPS - 1)?;
        let mut rng = Rng::new(seed, 0, Purpose::Test);
        let blocks = Blocks::new(log, Self::MOST_STEPS, &mut rng);
        let mut folds: Vec<usize> = (0..blocks.ranges.len()).map(|block| block % Self::COUNT).collect();
        folds.chunks_mut(Self::COUNT).for_each(|row| rng.shuffle(row));
        let mut shuffled = blocks.steps.clone();
        for episode in shuffled.chunk_by_mut(|_, next| !next.starts_episode) {
            episode[0].starts_episode = false;
            rng.shuffle(episode);
            episode[0].starts_episode = true;
        }
        let folds = Self { alphabet, seed, blocks, shuffled, folds };
        (0..Self::COUNT).all(|fold| folds.is_known(fold).contains(&true)).then_some(folds)
    }

    /// The steps that are used.
    pub fn blocks(&self) -> &Blocks {
        &self.blocks
    }

    /// The blocks that are in a fold, or those that are not.
    pub(super) fn ranges(&self, fold: usize, are_in: bool) -> impl Iterator<Item = Range<usize>> {
        self.blocks
            .ranges
            .iter()
            .zip(&self.folds)
            .filter(move |(_, own)| (**own == fold) == are_in)
            .map(|(range, _)| range.clone())
    }

    /// The steps of the other folds.
    pub(super) fn training(&self, fold: usize) -> Vec<Step> {
        self.blocks.keeping(&|block| self.folds[block] != fold).steps
    }

    /// For each observation, whether the other folds show it. Only those are scored.
    pub(super) fn is_known(&self, fold: usize) -> Vec<bool> {
        let mut is_known = vec![false; self.alphabet.observations];
        for step in self
            .ranges(fold, false)
            .flat_map(|range| &self.blocks.steps[range])
            .filter(|step| !step.pair.is_missing())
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
    use crate::steps::episodes;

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
            assert!(folds.blocks.ranges.iter().cloned().flatten().eq(0..length));
            let is_whole =
                folds.blocks.ranges.iter().all(|block| folds.blocks.steps[block.start].starts_episode);
            assert_eq!(is_whole, episode_length.is_some_and(|length| length <= 900));
            assert_eq!(is_whole, !folds.blocks.cuts_episodes);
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
        assert_ne!(folds.blocks.steps, folds.shuffled);
        assert_eq!(sorted(&folds.blocks.steps), sorted(&folds.shuffled));
    }

    #[test]
    fn a_short_log_has_no_folds_and_a_long_one_is_sampled() {
        assert!(folds(99, None).is_none());
        for episode_length in [None, Some(50)] {
            let used = folds(700_000, episode_length).unwrap().blocks.steps.len();
            assert!(used.abs_diff(Folds::MOST_STEPS) <= 5000, "{used}");
        }
    }
}
