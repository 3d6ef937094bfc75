//! Making room in a model: states are split into slightly different copies, which EM then pulls apart.

use crate::learner::hidden::{Family, MAIN, Shape, Share, Table, Wiring};
use crate::numeric::Rng;
use alloc::{vec, vec::Vec};

/// A state that was entered less often has too little to tell its copies apart by.
const MIN_VISITS: f64 = 12.0;

const BLUR: f64 = 0.05;
const NOISE: f64 = 0.8;

const MAX_STATES: usize = 128;
const MAX_CLONES: usize = 64;
const MAX_CLONES_IN_ALL: usize = 4000;
const CLONE_ENTRIES_PER_LINK: usize = 8;
/// Each action adds a column to the operators of a clone model.
const MAX_CLONE_ACTIONS: u16 = 32;

/// How many states a model may have.
#[derive(Clone, Copy, Debug)]
pub struct Room {
    pub per_group: usize,
    in_all: usize,
    operator_entries: usize,
}

impl Room {
    /// The room for a model whose operators may have about so many entries. Only clones can have none.
    pub fn new(wiring: &Wiring, operator_entries: usize) -> Option<Self> {
        let links = wiring.links.len();
        if wiring.family == Family::Clones {
            let last_action = wiring.links.iter().map(|link| link.pair.action).max()?;
            let fits = links * CLONE_ENTRIES_PER_LINK <= operator_entries && last_action < MAX_CLONE_ACTIONS;
            return fits.then_some(Self {
                per_group: MAX_CLONES,
                in_all: MAX_CLONES_IN_ALL,
                operator_entries,
            });
        }
        let states = (operator_entries / links).isqrt().clamp(1, MAX_STATES);
        Some(Self { per_group: states, in_all: states, operator_entries })
    }
}

/// Splits some of the states, or gives `None` if none can be. After failed rounds it tries other numbers.
pub fn split(counts: &Table, room: Room, failures: usize, rng: &mut Rng) -> Option<Table> {
    let (shape, states) = (&counts.shape, counts.shape.state_count());
    let copies = if (states == 1 && failures == 0) || (states <= 4 && failures == 2) { 2 } else { 1 };
    let wanted = match shape.wiring.family {
        Family::Clones => states,
        _ if failures % 2 == 1 => states.div_ceil(6),
        _ => (states / 2).max(8),
    };
    let mut chosen = candidates(counts, rng);
    chosen.truncate(wanted);
    while !chosen.is_empty() {
        let (sizes, shares) = with_copies(shape, &chosen, copies, room);
        let cells =
            shape.wiring.parts.iter().map(|part| part.from.map_or(1, |from| sizes[from]) * sizes[part.to]);
        if cells.sum::<usize>() <= 2 * room.operator_entries {
            let grown = (sizes != shape.sizes).then(|| Shape::new(shape.wiring.clone(), sizes))?;
            return Some(shaken(counts.shared_out(grown, &shares), rng));
        }
        chosen.truncate(chosen.len() / 2);
    }
    None
}

/// Groups and states in them: those used most come first, with some luck in the order.
fn candidates(counts: &Table, rng: &mut Rng) -> Vec<[usize; 2]> {
    let (shape, visits) = (&counts.shape, counts.visits());
    let mut order = Vec::new();
    for group in MAIN..shape.sizes.len() {
        for state in 0..shape.sizes[group] {
            let visits = visits[shape.first_states[group] + state];
            order.extend((visits >= MIN_VISITS).then(|| (libm::sqrt(visits) * rng.unit(), [group, state])));
        }
    }
    order.sort_by(|left, right| right.0.total_cmp(&left.0));
    order.into_iter().map(|(_, state)| state).collect()
}

/// The sizes of the groups, and the shares of their states, once the chosen have copies as far as room allows.
fn with_copies(
    shape: &Shape,
    chosen: &[[usize; 2]],
    copies: usize,
    room: Room,
) -> (Vec<usize>, Vec<Vec<Share>>) {
    let (mut sizes, mut shares) = (shape.sizes.clone(), shape.unchanged());
    let mut free = room.in_all.saturating_sub(shape.state_count());
    for &[group, state] in chosen {
        let added = copies.min(free).min(room.per_group.saturating_sub(sizes[group]));
        let weight = 1.0 / (added + 1) as f64;
        shares[group][state].weight = weight;
        shares[group].extend((0..added).map(|copy| Share { old: state, new: sizes[group] + copy, weight }));
        sizes[group] += added;
        free -= added;
    }
    (sizes, shares)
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
            let blur = BLUR * totals[cell.distribution as usize] * by_outcome[cell.outcome as usize]
                / (by_lot[lot] + 1.0);
            counts.values[place] = (counts.values[place] + blur) * (1.0 + NOISE * (2.0 * rng.unit() - 1.0));
        }
    }
    counts
}
