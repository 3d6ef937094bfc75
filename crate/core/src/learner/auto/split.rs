//! Making room in a model: states are split into slightly different copies, which EM then pulls apart.

use crate::learner::hidden::{Family, MAIN, Shape, Share, Table, Wiring};
use crate::numeric::Rng;
use alloc::{vec, vec::Vec};

/// A state that was entered less often has too little to tell its copies apart by.
const MIN_VISITS: f64 = 12.0;

const MAX_STATES: usize = 128;
const CLONE_ROOM: Room = Room { per_group: 64, in_all: 4000 };
const CLONE_ENTRIES_PER_LINK: usize = 8;
/// Each action adds a column to the operators of a clone model.
const MAX_CLONE_ACTIONS: u16 = 32;

/// How many states a model may have.
#[derive(Clone, Copy, Debug)]
pub struct Room {
    pub per_group: usize,
    pub in_all: usize,
}

impl Room {
    /// The room for a model whose operators may have about so many entries. Only clones can have none.
    pub fn new(wiring: &Wiring, operator_entries: usize) -> Option<Self> {
        let links = wiring.links.len();
        if wiring.family == Family::Clones {
            let last_action = wiring.links.iter().map(|link| link.pair.action).max()?;
            let fits = links * CLONE_ENTRIES_PER_LINK <= operator_entries && last_action < MAX_CLONE_ACTIONS;
            return fits.then_some(CLONE_ROOM);
        }
        let states = (operator_entries / links).isqrt().clamp(1, MAX_STATES);
        Some(Self { per_group: states, in_all: states })
    }
}

/// Splits the states that are used most, with some luck in the choice, or gives `None` if none can be.
/// `boldness` counts the attempts that have just failed.
pub fn split(counts: &Table, room: Room, boldness: usize, rng: &mut Rng) -> Option<Table> {
    let (shape, visits) = (&counts.shape, counts.visits());
    let states = shape.state_count();
    let ways = if states == 1 {
        4
    } else if states <= 4 && boldness > 0 {
        3
    } else {
        2
    };
    let wanted = if shape.wiring.family == Family::Clones { states } else { (states / 2).max(8) };
    let mut order: Vec<(f64, usize, usize)> = Vec::new();
    for group in MAIN..shape.sizes.len() {
        for state in 0..shape.sizes[group] {
            let visits = visits[shape.first_states[group] + state];
            order.extend((visits >= MIN_VISITS).then(|| (libm::sqrt(visits) * rng.unit(), group, state)));
        }
    }
    order.sort_by(|left, right| right.0.total_cmp(&left.0));

    let (mut sizes, mut shares, mut total) = (shape.sizes.clone(), shape.unchanged(), states);
    for (_, group, state) in order.into_iter().take(wanted) {
        let added = (ways - 1)
            .min(room.per_group.saturating_sub(sizes[group]))
            .min(room.in_all.saturating_sub(total));
        let weight = 1.0 / (added + 1) as f64;
        shares[group][state].weight = weight;
        shares[group].extend((0..added).map(|copy| Share { old: state, new: sizes[group] + copy, weight }));
        sizes[group] += added;
        total += added;
    }
    (total > states).then(|| shaken(counts.shared_out(Shape::new(shape.wiring.clone(), sizes), &shares), rng))
}

/// Noise breaks the symmetry of the copies, and a little blur lets transitions that had died out return.
fn shaken(mut counts: Table, rng: &mut Rng) -> Table {
    let (shape, totals) = (counts.shape.clone(), counts.totals());
    let mut by_outcome = vec![0.0; shape.outcome_count()];
    for (cell, count) in shape.cells.iter().zip(&counts.values) {
        by_outcome[cell.outcome as usize] += count;
    }
    let by_lot: Vec<f64> = shape.lots.iter().map(|lot| totals[lot.clone()].iter().sum()).collect();
    for (extent, &lot) in shape.extents.iter().zip(&shape.wiring.lots) {
        for place in extent.cells.clone() {
            let cell = shape.cells[place];
            let blur = 0.05 * totals[cell.distribution as usize] * by_outcome[cell.outcome as usize]
                / (by_lot[lot] + 1.0);
            counts.values[place] = (counts.values[place] + blur) * (1.0 + 0.8 * (2.0 * rng.unit() - 1.0));
        }
    }
    counts
}
