//! Float-Reset, Tiger, Paint and Network, whose rules take a few lines each.

use super::{Distribution, Domain, PomdpDefinition, certain, names, symbols, uniform};

/// Observation 1 with this probability, and otherwise observation 0.
fn second_with(probability: f64) -> Distribution {
    [(0, 1.0 - probability), (1, probability)].into()
}

pub fn float_reset() -> Domain {
    const FLOAT: usize = 0;
    const HOME: usize = 0;
    const FAR_END: usize = 4;
    PomdpDefinition {
        states: names(&["home", "one-away", "two-away", "three-away", "four-away"]),
        actions: symbols(&[("float", "float"), ("reset", "reset")]),
        observations: symbols(&[("nothing", "see nothing"), ("was-home", "see that it was home")]),
        start: certain(HOME),
        discount: 0.99,
        transition: &|action, state| match action {
            FLOAT => uniform([state.saturating_sub(1), FAR_END.min(state + 1)].into_iter()),
            _ => certain(HOME),
        },
        emission: &|action, state, _| certain((action != FLOAT && state == HOME).into()),
        reward: &|action, state, _| if action == FLOAT { 0.0 } else { state as f64 },
    }
    .build()
}

pub fn tiger() -> Domain {
    const LISTEN: usize = 0;
    PomdpDefinition {
        states: names(&["tiger-left", "tiger-right"]),
        actions: symbols(&[
            ("listen", "listen"),
            ("open-left", "open the left door"),
            ("open-right", "open the right door"),
        ]),
        observations: symbols(&[("left", "hear it on the left"), ("right", "hear it on the right")]),
        start: uniform(0..2),
        discount: 0.95,
        transition: &|action, state| if action == LISTEN { certain(state) } else { uniform(0..2) },
        emission: &|action, _, next| {
            if action == LISTEN { [(next, 0.85), (1 - next, 0.15)].into() } else { uniform(0..2) }
        },
        reward: &|action, state, _| match action {
            LISTEN => -1.0,
            door if door - 1 == state => -100.0,
            _ => 10.0,
        },
    }
    .build()
}

pub fn paint() -> Domain {
    const PAINT: usize = 0;
    const INSPECT: usize = 1;
    const SOUND_BARE: usize = 0;
    const FLAWED_BARE: usize = 3;
    const ONCE_PAINTED: [usize; 4] = [1, 1, 2, 2];
    const REWARDS: [[f64; 4]; 4] = [[0.0; 4], [0.0; 4], [-1.0, 1.0, -1.0, -1.0], [-1.0, -1.0, 0.0, 1.0]];
    let new_part = || uniform([SOUND_BARE, FLAWED_BARE].into_iter());
    PomdpDefinition {
        states: names(&["sound-bare", "sound-painted", "flawed-painted", "flawed-bare"]),
        actions: symbols(&[
            ("paint", "paint"),
            ("inspect", "inspect"),
            ("ship", "ship"),
            ("reject", "reject"),
        ]),
        observations: symbols(&[("clean", "see no blemish"), ("blemished", "see a blemish")]),
        start: new_part(),
        discount: 0.95,
        transition: &|action, state| match action {
            PAINT => [(ONCE_PAINTED[state], 0.9), (state, 0.1)].into(),
            INSPECT => certain(state),
            _ => new_part(),
        },
        emission: &|action, _, next| match (action, next) {
            (INSPECT, FLAWED_BARE) => second_with(0.75),
            (INSPECT, _) => second_with(0.25),
            _ => certain(0),
        },
        reward: &|action, state, _| REWARDS[action][state],
    }
    .build()
}

pub fn network() -> Domain {
    const REBOOT: usize = 3;
    const CRASHED: usize = 6;
    const LOAD_CHANGES: [&[(isize, f64)]; 3] = [
        &[(-2, 0.1), (-1, 0.1), (0, 0.3), (1, 0.3), (2, 0.1), (3, 0.1)],
        &[(-2, 0.1), (-1, 0.2), (0, 0.4), (1, 0.2), (2, 0.1)],
        &[(-4, 0.1), (-2, 0.1), (-1, 0.3), (0, 0.3), (1, 0.1), (2, 0.1)],
    ];
    const SEEMS_DOWN: [f64; 7] = [0.0, 0.0, 0.0, 0.1, 0.3, 0.5, 1.0];
    PomdpDefinition {
        states: names(&["load-0", "load-1", "load-2", "load-3", "load-4", "load-5", "crashed"]),
        actions: symbols(&[
            ("unrestrict", "unrestrict"),
            ("steady", "hold steady"),
            ("restrict", "restrict"),
            ("reboot", "reboot"),
        ]),
        observations: symbols(&[("up", "see it up"), ("down", "see it down")]),
        start: uniform(0..=CRASHED),
        discount: 0.95,
        transition: &|action, state| match (action, state) {
            (REBOOT, _) => certain(0),
            (_, CRASHED) => certain(CRASHED),
            _ => {
                let changes = LOAD_CHANGES[action].iter();
                changes
                    .map(|&(change, chance)| (state.saturating_add_signed(change).min(CRASHED), chance))
                    .collect()
            }
        },
        emission: &|_, _, next| second_with(SEEMS_DOWN[next]),
        reward: &|action, state, _| match (action, state) {
            (REBOOT, _) => -40.0,
            (_, CRASHED) => -20.0,
            _ => 20.0 * (state as f64 - 1.0),
        },
    }
    .build()
}
