//! Cuts training steps into pieces, and holds some out, spread evenly from the first step to the last.

use crate::numeric::Rng;
use crate::steps::{Step, episodes};
use alloc::vec::Vec;
use core::ops::Range;

/// A piece that begins within an episode is preceded by up to this many steps that only update the state.
const WARM_UP: usize = 100;
/// An episode is cut if it has over a fortieth of the steps, since a few held-out episodes may all be unusual.
/// That length is kept within these, and to a tenth of the steps.
const LONGEST_EPISODE: [usize; 2] = [100, 1000];
/// More held-out steps than about this many would hardly change a choice.
const MOST_HELD_OUT: usize = 30_000;

/// An episode, or a part of a long one.
#[derive(Clone, Debug, Default)]
pub struct Piece {
    /// Where a model starts, so as to have a state by the first of `steps`.
    pub warm_up_from: usize,
    pub steps: Range<usize>,
    pub is_held_out: bool,
}

/// Every step is in one piece. Of each `one_in` pieces in a row, a random one is held out.
pub fn pieces(steps: &[Step], one_in: usize, rng: &mut Rng) -> Vec<Piece> {
    let longest =
        (steps.len() / 40).clamp(LONGEST_EPISODE[0], LONGEST_EPISODE[1]).min(steps.len() / 10).max(1);
    let (mut pieces, mut start) = (Vec::new(), 0);
    for episode in episodes(steps) {
        let length = if episode.len() > longest { longest.div_ceil(2) } else { longest };
        for offset in (0..episode.len()).step_by(length) {
            pieces.push(Piece {
                warm_up_from: start + offset.saturating_sub(WARM_UP),
                steps: start + offset..start + episode.len().min(offset + length),
                is_held_out: false,
            });
        }
        start += episode.len();
    }
    for row in pieces.chunks_exact_mut(one_in.max(steps.len() / MOST_HELD_OUT)) {
        row[rng.below(row.len())].is_held_out = true;
    }
    pieces
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learner::hidden::testing::simulate;

    #[test]
    fn pieces_cover_the_steps_and_each_quarter_has_some_held_out() {
        for episode_length in [None, Some(7), Some(1500)] {
            let (mut task, steps) = simulate("tiger", 40_000, episode_length);
            let pieces = pieces(&steps, 8, &mut task.rng);
            assert!(pieces.iter().flat_map(|piece| piece.steps.clone()).eq(0..steps.len()));
            for Piece { warm_up_from, steps: own, .. } in &pieces {
                assert!(steps[warm_up_from + 1..own.end].iter().all(|step| !step.starts_episode));
                assert!(steps[*warm_up_from].starts_episode || own.start - warm_up_from == WARM_UP);
            }
            for quarter in pieces.chunks(pieces.len().div_ceil(4)) {
                let held_out = quarter.iter().filter(|piece| piece.is_held_out).count();
                assert!(held_out.abs_diff(quarter.len() / 8) <= 1 && held_out > 0);
            }
        }
    }
}
