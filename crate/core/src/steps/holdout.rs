//! The part of a log that an experiment scores on, and never trains on.

use crate::choice;
use crate::numeric::{Purpose, Rng};
use alloc::{vec, vec::Vec};

choice! {
    /// Which part of a log is held out.
    pub enum Holdout {
        /// A seeded sample of whole episodes, or the last fifth where one episode is nearly all of the log.
        Episodes = "episodes",
        /// The last fifth.
        Last = "last",
    }
}

impl Holdout {
    /// For episodes of these lengths, whether each is held out. `None` if the last fifth is held out instead.
    ///
    /// Rule: episodes are drawn without replacement until they hold a fifth of the steps. They never hold more than
    /// half: a longer episode is not drawn, and one that would pass that mark is held out alone.
    pub fn sample(self, lengths: &[usize], seed: u32) -> Option<Vec<bool>> {
        let total: usize = lengths.iter().sum();
        let mut left: Vec<usize> =
            (0..lengths.len()).filter(|&episode| lengths[episode] <= total / 2).collect();
        let (mut rng, mut is_held_out, mut held) =
            (Rng::new(seed, 0, Purpose::Test), vec![false; lengths.len()], 0);
        while held < total.div_ceil(5) {
            if self == Self::Last || left.is_empty() {
                return None;
            }
            let episode = left.swap_remove(rng.below(left.len()));
            held += lengths[episode];
            if held > total / 2 {
                is_held_out.fill(false);
            }
            is_held_out[episode] = true;
        }
        Some(is_held_out)
    }
}
