//! What the agent of a maze senses. Each sight has a code: a bit for each wall, or one of those below.

use super::{COMPASS, Maze, MazeCell, MazeMoves, Position};
use crate::builder::LIMITS;
use crate::builder::rules::{Branch, Sight, symbol};

pub const NOTHING: usize = 16;
const GOAL: usize = NOTHING + 1;
const TRAP: usize = GOAL + 1;
const FIRST_CUE: usize = TRAP + 1;
const FIRST_PLACE: usize = FIRST_CUE + LIMITS.cued_goals;
const SIDES_OF_ROBOT: [&str; 4] = ["ahead", "right", "behind", "left"];

pub fn goal_letter(goal: usize) -> char {
    char::from(b'A' + goal as u8)
}

fn reports_wall(code: usize, side: usize) -> bool {
    code & (8 >> side) != 0
}

impl Maze<'_> {
    pub(super) fn shows(&self, at: Position) -> Vec<Branch> {
        let (design, noise) = (self.design, self.design.noise);
        match self.cells[at.cell] {
            MazeCell::Goal => vec![Branch::unpaid(GOAL, 1)],
            MazeCell::Trap => vec![Branch::unpaid(TRAP, 1)],
            _ if at.sees_cue => {
                let right = (100 - noise) * (self.choices as u32 - 1).max(1);
                let cue =
                    |goal| Branch::unpaid(FIRST_CUE + goal, if goal == at.paying { right } else { noise });
                (0..self.choices).map(cue).collect()
            }
            _ if design.senses_place => {
                vec![Branch::unpaid(FIRST_PLACE + at.cell, 100 - noise), Branch::unpaid(NOTHING, noise)]
            }
            _ if !design.sensors.contains(&true) => vec![Branch::unpaid(NOTHING, 1)],
            _ => self.wall_reports(at),
        }
    }

    /// Each sensor errs by itself. The turning robot, as in Hallway2, invents a wall half as often as it misses one.
    fn wall_reports(&self, at: Position) -> Vec<Branch> {
        let design = self.design;
        let invented = if design.moves == MazeMoves::Turning { design.noise } else { 2 * design.noise };
        let alarms = [0, 1, 2, 3].map(|side| match self.beside(at.cell, at.heading + side) {
            _ if !design.sensors[side] => 0,
            Some(_) => invented,
            None => 200 - 2 * design.noise,
        });
        let weight =
            |code, side: usize| if reports_wall(code, side) { alarms[side] } else { 200 - alarms[side] };
        (0..NOTHING)
            .map(|code| Branch::unpaid(code, (0..4).map(|side| weight(code, side)).product()))
            .collect()
    }

    pub(super) fn sight(&self, code: usize) -> Sight {
        match code {
            ..NOTHING => self.wall_sight(code),
            NOTHING => Sight::plain("nothing", "see nothing"),
            GOAL => {
                Sight::plain("goal", if self.goals.len() > 1 { "reach a goal" } else { "reach the goal" })
            }
            TRAP => Sight::plain("trap", "reach a trap"),
            FIRST_CUE if self.choices == 1 => Sight::plain("cue", "see the cue"),
            FIRST_CUE..FIRST_PLACE => {
                let letter = goal_letter(code - FIRST_CUE);
                Sight::plain(&format!("cue-{letter}"), &format!("see the cue for goal {letter}"))
            }
            _ => {
                let cell = code - FIRST_PLACE;
                let phrase = format!("be in row {}, column {}", cell / self.width + 1, cell % self.width + 1);
                Sight::plain(&self.cell_name(cell), &phrase)
            }
        }
    }

    fn wall_sight(&self, code: usize) -> Sight {
        let names = if self.design.moves == MazeMoves::Turning { SIDES_OF_ROBOT } else { COMPASS };
        let sides: Vec<&str> =
            (0..4).filter(|&side| reports_wall(code, side)).map(|side| names[side]).collect();
        let label = format!("wall-{}", sides.join("-"));
        let symbol = match &sides[..] {
            [] => symbol("no-wall", "see no wall"),
            [only] => symbol(&label, &format!("see a wall {only}")),
            [others @ .., last] => symbol(&label, &format!("see walls {} and {last}", others.join(", "))),
        };
        let letter = |side| match reports_wall(code, side) {
            _ if !self.design.sensors[side] => '?',
            true => '1',
            false => '0',
        };
        Sight { symbol, walls: (0..4).map(letter).collect() }
    }
}
