//! Shuttle. "Near" is the station that it visited last, and "far" the other one.

use super::{Domain, PomdpDefinition, certain, names, symbols};

const TURN: usize = 0;
const FORWARD: usize = 1;
const BACK: usize = 2;
const DOCKED_FAR: usize = 0;
const FACING_NEAR: usize = 1;
const READY_TO_DOCK: usize = 3;
const FACING_FAR: usize = 6;
const DOCKED_NEAR: usize = 7;

const AFTER_TURN: [usize; 8] = [1, 4, 5, 6, 1, 2, 3, 1];
const AFTER_FORWARD: [usize; 8] = [4, 1, 1, 2, 5, 6, 6, 4];
const AFTER_BACK: [&[(usize, f64)]; 8] = [
    &[(7, 1.0)],
    &[(1, 0.4), (2, 0.3), (4, 0.3)],
    &[(3, 0.8), (2, 0.1), (6, 0.1)],
    &[(0, 0.7), (3, 0.3)],
    &[(7, 0.7), (4, 0.3)],
    &[(4, 0.8), (5, 0.1), (1, 0.1)],
    &[(6, 0.4), (5, 0.3), (3, 0.3)],
    &[(7, 1.0)],
];
const SEEN_IN: [&[(usize, f64)]; 8] = [
    &[(4, 1.0)],
    &[(1, 1.0)],
    &[(1, 0.7), (3, 0.3)],
    &[(3, 1.0)],
    &[(3, 1.0)],
    &[(0, 0.7), (3, 0.3)],
    &[(0, 1.0)],
    &[(2, 1.0)],
];

pub fn domain() -> Domain {
    PomdpDefinition {
        states: names(&[
            "docked-far",
            "by-near-facing-it",
            "in-space-facing-near",
            "by-far-facing-away",
            "by-near-facing-away",
            "in-space-facing-far",
            "by-far-facing-it",
            "docked-near",
        ]),
        actions: symbols(&[("turn", "turn round"), ("forward", "go forward"), ("back", "back up")]),
        observations: symbols(&[
            ("far-ahead", "see the far station"),
            ("near-ahead", "see the near station"),
            ("docked-near", "be docked at the near station"),
            ("nothing", "see nothing"),
            ("docked-far", "be docked at the far station"),
        ]),
        start: certain(DOCKED_NEAR),
        discount: 0.95,
        transition: &|action, state| match action {
            TURN => certain(AFTER_TURN[state]),
            FORWARD => certain(AFTER_FORWARD[state]),
            _ => AFTER_BACK[state].into(),
        },
        emission: &|_, _, next| SEEN_IN[next].into(),
        reward: &|action, state, next| match (action, state, next) {
            (FORWARD, FACING_NEAR | FACING_FAR, _) => -3.0,
            (BACK, READY_TO_DOCK, DOCKED_FAR) => 10.0,
            _ => 0.0,
        },
    }
    .build()
}
