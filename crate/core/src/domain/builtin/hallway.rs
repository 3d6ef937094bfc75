//! Hallway2. A state is `4 * cell + heading`, with headings clockwise from north.

use super::mazes::{Direction, EAST, Floor, NORTH, SOUTH, WEST};
use super::{Distribution, Domain, PomdpDefinition, Symbol, certain, symbols, uniform};
use alloc::{format, vec::Vec};

const HEADINGS: [Direction; 4] = [NORTH, EAST, SOUTH, WEST];
const GOAL_CELL: usize = 17;
const SEES_GOAL: usize = 16;
const STAY: usize = 0;
const FORWARD: usize = 1;
/// For turning right, around and left: the chances of 0, 1, 2 and 3 quarter turns clockwise.
const TURNS: [[f64; 4]; 3] = [[0.1, 0.7, 0.1, 0.1], [0.1, 0.15, 0.6, 0.15], [0.1, 0.1, 0.1, 0.7]];
/// How going forward can end in another cell: quarter turns to the way taken, to the new heading, and the chance.
const DRIVES: [(usize, usize, f64); 5] =
    [(0, 0, 0.8), (3, 3, 0.05), (1, 1, 0.05), (2, 2, 0.025), (2, 0, 0.025)];
const STALLS: f64 = 0.05;
const SIDES: [&str; 4] = ["ahead", "right", "behind", "left"];

fn reports_wall(observation: usize, side: usize) -> bool {
    observation & (8 >> side) != 0
}

fn observation_symbol(observation: usize) -> Symbol {
    let walls: Vec<&str> =
        (0..4).filter(|&side| reports_wall(observation, side)).map(|side| SIDES[side]).collect();
    match observation {
        0 => Symbol { label: "no-wall".into(), phrase: "sense no wall".into() },
        SEES_GOAL => Symbol { label: "goal".into(), phrase: "reach the goal".into() },
        _ => Symbol {
            label: format!("wall-{}", walls.join("-")),
            phrase: format!("sense a wall {}", walls.join(" and ")),
        },
    }
}

/// The cell so many quarter turns clockwise from straight ahead, unless there is a wall.
fn beside(floor: &Floor, state: usize, turns: usize) -> Option<usize> {
    floor.neighbour(state / 4, HEADINGS[(state + turns) % 4])
}

fn drive(floor: &Floor, state: usize) -> Distribution {
    let ends = DRIVES.map(|(way, turns, chance)| {
        (beside(floor, state, way).map_or(state, |cell| 4 * cell + (state + turns) % 4), chance)
    });
    ends.into_iter().chain([(state, STALLS)]).collect()
}

fn sense(floor: &Floor, state: usize) -> Distribution {
    let alarms = [0, 1, 2, 3].map(|side| if beside(floor, state, side).is_none() { 0.9 } else { 0.05 });
    let chance = |observation| -> f64 {
        (0..4)
            .map(|side| if reports_wall(observation, side) { alarms[side] } else { 1.0 - alarms[side] })
            .product()
    };
    (0..SEES_GOAL).map(|observation| (observation, chance(observation))).collect()
}

pub fn domain() -> Domain {
    let floor = Floor::new(&["#abcde#", "fg#h#ij", "#k#l#m#", "no#p#qr", "#stuvw#"]);
    let facing = |cell| ["north", "east", "south", "west"].map(|heading| format!("{cell}-{heading}"));
    let states: Vec<_> = floor.cell_names().into_iter().flat_map(facing).collect();
    let in_goal = |state: usize| state / 4 == GOAL_CELL;
    let start = uniform((0..states.len()).filter(|&state| !in_goal(state)));
    PomdpDefinition {
        states,
        actions: symbols(&[
            ("stay", "stay"),
            ("forward", "go forward"),
            ("right", "turn right"),
            ("around", "turn around"),
            ("left", "turn left"),
        ]),
        observations: (0..=SEES_GOAL).map(observation_symbol).collect(),
        start: start.clone(),
        discount: 0.95,
        transition: &|action, state| match action {
            _ if in_goal(state) => start.clone(),
            STAY => certain(state),
            FORWARD => drive(&floor, state),
            _ => {
                (0..4).map(|turns| (state / 4 * 4 + (state + turns) % 4, TURNS[action - 2][turns])).collect()
            }
        },
        emission: &|_, _, next| if in_goal(next) { certain(SEES_GOAL) } else { sense(&floor, next) },
        reward: &|_, _, next| f64::from(in_goal(next)),
    }
    .build()
}
