//! Floor plans, the two mazes whose state is just a cell, and the T-maze.

use super::{Domain, PomdpDefinition, Symbol, certain, symbols, uniform};
use alloc::{format, string::String, vec::Vec};

/// Rows and columns moved in one step.
pub type Direction = (isize, isize);
pub const NORTH: Direction = (-1, 0);
pub const EAST: Direction = (0, 1);
pub const SOUTH: Direction = (1, 0);
pub const WEST: Direction = (0, -1);

/// The open cells of a floor plan, in which the cells are lettered in order from `a`.
pub struct Floor(Vec<(isize, isize)>);

impl Floor {
    pub fn new(plan: &[&str]) -> Self {
        let place = |letter| {
            (0..).zip(plan).find_map(|(row, line)| line.find(letter).map(|column| (row, column as isize)))
        };
        Self(('a'..='z').map_while(place).collect())
    }

    pub fn neighbour(&self, cell: usize, (down, right): Direction) -> Option<usize> {
        let (row, column) = self.0[cell];
        self.0.iter().position(|&place| place == (row + down, column + right))
    }

    pub fn cell_names(&self) -> Vec<String> {
        self.0.iter().map(|(row, column)| format!("row{row}-column{column}")).collect()
    }

    /// Where a step ends; a wall stops it.
    fn walk(&self, cell: usize, direction: Direction) -> usize {
        self.neighbour(cell, direction).unwrap_or(cell)
    }
}

const COMPASS: [Direction; 4] = [NORTH, SOUTH, EAST, WEST];

fn compass_actions() -> Vec<Symbol> {
    symbols(&[("north", "go north"), ("south", "go south"), ("east", "go east"), ("west", "go west")])
}

pub fn four_by_three() -> Domain {
    const GOOD_EXIT: usize = 3;
    const BAD_EXIT: usize = 6;
    let floor = Floor::new(&["abcd", "e#fg", "hijk"]);
    let anywhere = || uniform((0..11).filter(|&cell| cell != GOOD_EXIT && cell != BAD_EXIT));
    let wall = |cell, direction| floor.neighbour(cell, direction).is_none();
    PomdpDefinition {
        states: floor.cell_names(),
        actions: compass_actions(),
        observations: symbols(&[
            ("wall-west", "feel a wall to the west"),
            ("wall-east", "feel a wall to the east"),
            ("no-wall", "feel no wall"),
            ("both-walls", "feel both walls"),
            ("good", "reach the good exit"),
            ("bad", "reach the bad exit"),
        ]),
        start: anywhere(),
        discount: 0.95,
        transition: &|action, cell| match (cell, COMPASS[action]) {
            (GOOD_EXIT | BAD_EXIT, _) => anywhere(),
            // The public file slips west here instead of staying put, and published results use that file.
            (9, EAST) => [(10, 0.8), (5, 0.1), (8, 0.1)].into(),
            (_, (down, right)) => {
                let ways = [((down, right), 0.8), ((right, down), 0.1), ((-right, -down), 0.1)];
                ways.map(|(direction, chance)| (floor.walk(cell, direction), chance)).into()
            }
        },
        emission: &|_, _, cell| {
            certain(match (cell, wall(cell, WEST), wall(cell, EAST)) {
                (GOOD_EXIT, ..) => 4,
                (BAD_EXIT, ..) => 5,
                (_, true, false) => 0,
                (_, false, true) => 1,
                (_, false, false) => 2,
                (_, true, true) => 3,
            })
        },
        reward: &|_, cell, _| match cell {
            GOOD_EXIT => 1.0,
            BAD_EXIT => -1.0,
            _ => -0.04,
        },
    }
    .build()
}

pub fn cheese() -> Domain {
    const CHEESE: usize = 10;
    const SEEN_IN: [usize; 11] = [0, 1, 2, 1, 3, 4, 4, 4, 5, 5, 6];
    let floor = Floor::new(&["abcde", "f#g#h", "i#k#j"]);
    PomdpDefinition {
        states: floor.cell_names(),
        actions: compass_actions(),
        observations: symbols(&[
            ("west-corner", "see the west corner"),
            ("hallway", "see a hallway"),
            ("junction", "see the junction"),
            ("east-corner", "see the east corner"),
            ("corridor", "see a corridor"),
            ("dead-end", "see a dead end"),
            ("cheese", "find the cheese"),
        ]),
        start: uniform(0..CHEESE),
        discount: 0.95,
        transition: &|action, cell| {
            if cell == CHEESE { uniform(0..CHEESE) } else { certain(floor.walk(cell, COMPASS[action])) }
        },
        emission: &|_, _, cell| certain(SEEN_IN[cell]),
        reward: &|_, _, next| f64::from(next == CHEESE),
    }
    .build()
}

/// State 0 is the beginning. Then come the corridor's cells and the junction, for the left side and for the right.
pub fn t_maze() -> Domain {
    const BEGIN: usize = 0;
    const JUNCTION: usize = 6;
    const FORWARD: usize = 0;
    let state_of = |side: usize, cell: usize| 1 + side * (JUNCTION + 1) + cell;
    let side_and_cell = |state: usize| ((state - 1) / (JUNCTION + 1), (state - 1) % (JUNCTION + 1));
    let name = |state| match side_and_cell(state) {
        (side, JUNCTION) => format!("{}-junction", ["left", "right"][side]),
        (side, cell) => format!("{}-cell{}", ["left", "right"][side], cell + 1),
    };
    PomdpDefinition {
        states: ["begin".into()].into_iter().chain((1..=state_of(1, JUNCTION)).map(name)).collect(),
        actions: symbols(&[("forward", "go forward"), ("left", "turn left"), ("right", "turn right")]),
        observations: symbols(&[
            ("cue-left", "see the cue for left"),
            ("cue-right", "see the cue for right"),
            ("corridor", "see the corridor"),
            ("junction", "see the junction"),
            ("done", "leave the maze"),
        ]),
        start: certain(BEGIN),
        discount: 0.95,
        transition: &|action, state| match (state != BEGIN).then(|| (action, side_and_cell(state).1)) {
            None => uniform((0..2).map(|side| state_of(side, 0))),
            Some((FORWARD, ..JUNCTION)) => certain(state + 1),
            Some((1.., JUNCTION)) => certain(BEGIN),
            Some(_) => certain(state),
        },
        emission: &|_, state, next| {
            certain(match (state, next) {
                (BEGIN, _) => side_and_cell(next).0,
                (_, BEGIN) => 4,
                _ if side_and_cell(next).1 == JUNCTION => 3,
                _ => 2,
            })
        },
        reward: &|action, state, next| match next {
            BEGIN if action == 1 + side_and_cell(state).0 => 1.0,
            BEGIN => -1.0,
            _ => 0.0,
        },
    }
    .build()
}
