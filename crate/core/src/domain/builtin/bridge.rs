//! Bridge Repair. An action is a repair, which sets the transition, and an inspection, which sets the emission.

use super::{Domain, PomdpDefinition, Symbol, names, percentages, symbols, uniform};
use alloc::format;

/// A label, a phrase, a table in percent with a row for each state, and the cost in each state.
type ActionPart = (&'static str, &'static str, [[u8; 5]; 5], [u16; 5]);

const AS_NEW: [u8; 5] = [80, 13, 2, 0, 5];
const FAILED: [u8; 5] = [0, 0, 0, 0, 100];

const REPAIRS: [ActionPart; 4] = [
    (
        "leave",
        "leave it",
        [AS_NEW, [0, 70, 17, 5, 8], [0, 0, 75, 15, 10], [0, 0, 0, 60, 40], FAILED],
        [0, 0, 0, 300, 2000],
    ),
    (
        "paint",
        "paint",
        [AS_NEW, [0, 80, 10, 2, 8], [0, 0, 80, 10, 10], [0, 0, 0, 60, 40], FAILED],
        [5, 8, 15, 320, 2050],
    ),
    (
        "strengthen",
        "strengthen",
        [AS_NEW, [19, 65, 8, 2, 6], [10, 20, 56, 8, 6], [0, 10, 25, 55, 10], FAILED],
        [25, 80, 100, 450, 2500],
    ),
    ("rebuild", "rebuild", [AS_NEW; 5], [40, 120, 550, 800, 4000]),
];

const INSPECTIONS: [ActionPart; 3] = [
    ("", "", [[100, 0, 0, 0, 0]; 5], [0; 5]),
    (
        "-and-look",
        " and look",
        [[80, 20, 0, 0, 0], [20, 60, 20, 0, 0], [5, 70, 25, 0, 0], [0, 30, 70, 0, 0], [0, 0, 100, 0, 0]],
        [4; 5],
    ),
    (
        "-and-scan",
        " and scan",
        [[90, 10, 0, 0, 0], [5, 90, 5, 0, 0], [0, 5, 90, 5, 0], [0, 0, 5, 90, 5], FAILED],
        [18; 5],
    ),
];

pub fn domain() -> Domain {
    let repair = |action: usize| &REPAIRS[action / INSPECTIONS.len()];
    let inspection = |action: usize| &INSPECTIONS[action % INSPECTIONS.len()];
    let symbol = |action| Symbol {
        label: format!("{}{}", repair(action).0, inspection(action).0),
        phrase: format!("{}{}", repair(action).1, inspection(action).1),
    };
    PomdpDefinition {
        states: names(&["sound", "light-rust", "moderate-rust", "heavy-rust", "failed"]),
        actions: (0..REPAIRS.len() * INSPECTIONS.len()).map(symbol).collect(),
        observations: symbols(&[
            ("none", "find no damage"),
            ("light", "find light damage"),
            ("moderate", "find moderate damage"),
            ("heavy", "find heavy damage"),
            ("failed", "find it failed"),
        ]),
        start: uniform(0..5),
        discount: 1.0,
        transition: &|action, state| percentages(repair(action).2[state]),
        emission: &|action, _, next| percentages(inspection(action).2[next]),
        reward: &|action, state, _| 0.0 - f64::from(repair(action).3[state] + inspection(action).3[state]),
    }
    .build()
}
