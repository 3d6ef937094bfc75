//! How the agent of a maze moves, and how it slips.

use crate::builder::rules::symbol;
use psr_core::domain::Symbol;
use serde::{Deserialize, Serialize};

/// The actions of a maze.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum MazeMoves {
    /// North, south, east and west. A slip goes to either side.
    Compass,
    /// The same without west, so that a corridor has no way back.
    OneWay,
    /// Stay, forward and three turns, as the robot of Hallway2 has. At a slip of 20% it moves as that one does.
    Turning,
}

/// One way in which an action can turn out. Sides and turns are quarter turns clockwise from the heading.
pub struct Way {
    /// Where it goes, unless a wall stops it.
    pub side: Option<usize>,
    pub turns: usize,
    pub weight: u32,
}

impl MazeMoves {
    /// The sides that its actions go to, if it has no heading.
    fn sides(self) -> &'static [usize] {
        if self == Self::Compass { &[0, 2, 1, 3] } else { &[1, 0, 2] }
    }

    pub(super) fn actions(self) -> Vec<Symbol> {
        if self == Self::Turning {
            let turn = |way| symbol(way, &format!("turn {way}"));
            let first = [symbol("stay", "stay"), symbol("forward", "go forward")];
            return first.into_iter().chain(["right", "around", "left"].map(turn)).collect();
        }
        self.sides()
            .iter()
            .map(|&side| super::COMPASS[side])
            .map(|way| symbol(way, &format!("go {way}")))
            .collect()
    }

    /// For each action.
    pub(super) fn ways(self, slip: u32) -> Vec<Vec<Way>> {
        let go = |side, turns, weight| Way { side: Some(side), turns, weight };
        if self != Self::Turning {
            let ways =
                |&side| vec![go(side, 0, 200 - 2 * slip), go(side + 1, 0, slip), go(side + 3, 0, slip)];
            return self.sides().iter().map(ways).collect();
        }
        let turn = |weights: [u32; 4]| -> Vec<Way> {
            weights.into_iter().enumerate().map(|(turns, weight)| Way { side: None, turns, weight }).collect()
        };
        let mut forward = turn([2 * slip, 0, 0, 0]);
        forward.extend([go(0, 0, 800 - 8 * slip), go(1, 1, 2 * slip), go(3, 3, 2 * slip)]);
        forward.extend([go(2, 2, slip), go(2, 0, slip)]);
        vec![
            turn([1, 0, 0, 0]),
            forward,
            turn([slip, 200 - 3 * slip, slip, slip]),
            turn([2 * slip, 3 * slip, 400 - 8 * slip, 3 * slip]),
            turn([slip, slip, slip, 200 - 3 * slip]),
        ]
    }
}
