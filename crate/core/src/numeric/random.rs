use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng as _, SeedableRng};

/// What a generator is for. Each purpose has its own stream, so that drawing more for one never shifts
/// another. The numbers are part of what a link means and must not change.
#[derive(Clone, Copy, Debug)]
pub enum Purpose {
    /// The steps that are learned from.
    Training = 1,
    /// The steps that are scored on.
    Test = 2,
    /// A learner's own choices.
    Learner = 3,
    /// Replays that estimate the truth.
    Rollouts = 4,
    /// Runs in which an agent acts.
    Acting = 5,
}

/// A seeded generator. It turns raw words into numbers itself, since `rand` may change how it does so.
#[derive(Clone, Debug)]
pub struct Rng(Xoshiro256PlusPlus);

impl Rng {
    /// Trials are told apart up to 2^24.
    pub fn new(seed: u32, trial: u32, purpose: Purpose) -> Self {
        Self::from_word(u64::from(seed) << 32 | u64::from(trial) << 8 | purpose as u64)
    }

    /// A generator from any 64-bit seed.
    pub fn from_word(word: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(word))
    }

    /// 64 random bits.
    #[inline]
    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// Uniform on [0, 1).
    #[inline]
    pub fn unit(&mut self) -> f64 {
        (self.word() >> 11) as i64 as f64 / (1u64 << 53) as f64
    }

    /// Uniform on `0..count`, with a bias under `count` in 2^32.
    #[inline]
    pub fn below(&mut self, count: usize) -> usize {
        (((self.word() >> 32) * count as u64) >> 32) as usize
    }

    /// True with this probability.
    #[inline]
    pub fn chance(&mut self, probability: f64) -> bool {
        self.unit() < probability
    }

    /// Puts the items in a random order.
    pub fn shuffle<Item>(&mut self, items: &mut [Item]) {
        (1..items.len()).for_each(|last| items.swap(last, self.below(last + 1)));
    }

    /// An index, drawn in proportion to the weights whose running totals are given.
    #[inline]
    pub fn pick(&mut self, running_totals: &[f64]) -> usize {
        let last = running_totals.len() - 1;
        let target = self.unit() * running_totals[last];
        running_totals[..last].partition_point(|&total| total <= target)
    }
}
