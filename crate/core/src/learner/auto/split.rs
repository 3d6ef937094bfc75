//! Making a model larger: states are split into slightly different copies, which EM then pulls apart.

use crate::learner::hidden::{Family, MAIN, ParameterTying, Parameters, Shape, StateShare};
use crate::numeric::{Rng, sort_by};
use alloc::{vec, vec::Vec};

/// A state that was entered less often has too little to tell its copies apart by.
const MIN_VISITS: f64 = 12.0;

/// The share of a distribution's counts that is added back evenly. More revives more transitions, and forgets more.
const REVIVAL: f64 = 0.05;
/// Each count changes by up to this share. More separates the copies sooner, and forgets more.
const NOISE: f64 = 0.8;
/// A round splits one state in so many, and at least the next number. More grows faster, and leaves more to merge back.
const SPLIT_ONE_IN: usize = 2;
const LEAST_SPLIT: usize = 8;
/// A smaller change splits one state in so many.
const RETRY_ONE_IN: usize = 6;
/// A model of up to so many states is split three ways instead.
const FEW_STATES: usize = 4;
/// In a sticky split, a change of copy is this much less likely than staying.
const SWITCHING: f64 = 0.02;
/// A step costs the square of the states in a group, so these bound the time and the memory.
const MAX_STATES: usize = 128;
const MAX_CLONES: usize = 64;
const MAX_CLONES_IN_ALL: usize = 4000;
/// Clones are tried only if each transition between contexts could have this many entries.
const CLONE_ENTRIES_PER_TRANSITION: usize = 8;
/// A split may pass the limit on entries by this factor, since merging follows.
const SPLIT_OVERSHOOT: usize = 2;

/// How many states a model may have.
#[derive(Clone, Copy, Debug)]
pub struct SizeLimits {
    pub per_group: usize,
    in_all: usize,
    operator_entries: usize,
}

impl SizeLimits {
    /// The limits for a model whose operators may have about so many entries. Only clones can have none.
    pub fn new(tying: &ParameterTying, operator_entries: usize) -> Option<Self> {
        let factorisations = tying.factorisations.len();
        if tying.family == Family::Clones {
            let fits = factorisations * CLONE_ENTRIES_PER_TRANSITION <= operator_entries;
            return fits.then_some(Self {
                per_group: MAX_CLONES,
                in_all: MAX_CLONES_IN_ALL,
                operator_entries,
            });
        }
        let states = (operator_entries / factorisations).isqrt().clamp(1, MAX_STATES);
        Some(Self { per_group: states, in_all: states, operator_entries })
    }
}

/// The kinds of round, in the order in which they are tried while rounds fail.
#[derive(Clone, Copy, PartialEq)]
pub enum Split {
    Many,
    /// Of every state, into copies that last.
    Sticky,
    /// A smaller change, or in a small model a split three ways, in case two copies are too few to gain.
    Other,
}

impl Split {
    pub fn after(failures: usize) -> Self {
        [Self::Many, Self::Sticky, Self::Other][failures % 3]
    }
}

/// Splits some of the states, or gives `None` if none can be.
pub fn split(counts: &Parameters, limits: SizeLimits, kind: Split, rng: &mut Rng) -> Option<Parameters> {
    let (shape, states) = (&counts.shape, counts.shape.state_count());
    if shape.tying.gets_lost() {
        return None;
    }
    let (copies, wanted) = match kind {
        Split::Many if states == 1 => (2, states),
        Split::Other if states <= FEW_STATES => (2, states),
        _ if shape.tying.family == Family::Clones => (1, states),
        Split::Many => (1, (states / SPLIT_ONE_IN).max(LEAST_SPLIT)),
        Split::Sticky => (1, states),
        Split::Other => (1, states.div_ceil(RETRY_ONE_IN)),
    };
    let mut chosen = candidates(counts, rng);
    chosen.truncate(wanted);
    while !chosen.is_empty() {
        let (sizes, shares) = with_copies(shape, &chosen, copies, limits);
        let cells =
            shape.tying.blocks.iter().map(|block| block.from.map_or(1, |from| sizes[from]) * sizes[block.to]);
        if cells.sum::<usize>() <= SPLIT_OVERSHOOT * limits.operator_entries {
            let grown = (sizes != shape.sizes).then(|| Shape::new(shape.tying.clone(), sizes))?;
            let mut counts = perturbed(counts.redistributed(grown, &shares), rng);
            if kind == Split::Sticky {
                make_sticky(&mut counts, &shares);
            }
            return Some(counts);
        }
        chosen.truncate(chosen.len() / 2);
    }
    None
}

/// Groups and states in them: those used most come first, with some randomness in the order.
fn candidates(counts: &Parameters, rng: &mut Rng) -> Vec<[usize; 2]> {
    let (shape, visits) = (&counts.shape, counts.visits());
    let mut order = Vec::new();
    for group in MAIN..shape.sizes.len() {
        for state in 0..shape.sizes[group] {
            let visits = visits[shape.first_states[group] + state];
            order.extend((visits >= MIN_VISITS).then(|| (libm::sqrt(visits) * rng.unit(), [group, state])));
        }
    }
    sort_by(&mut order, |left, right| right.0.total_cmp(&left.0));
    order.into_iter().map(|(_, state)| state).collect()
}

/// The sizes of the groups, and the shares of their states, once the chosen have copies within the limits.
fn with_copies(
    shape: &Shape,
    chosen: &[[usize; 2]],
    copies: usize,
    limits: SizeLimits,
) -> (Vec<usize>, Vec<Vec<StateShare>>) {
    let (mut sizes, mut shares) = (shape.sizes.clone(), shape.unchanged());
    let mut free = limits.in_all.saturating_sub(shape.state_count());
    for &[group, state] in chosen {
        let added = copies.min(free).min(limits.per_group.saturating_sub(sizes[group]));
        let weight = 1.0 / (added + 1) as f64;
        shares[group][state].weight = weight;
        shares[group].extend((0..added).map(|copy| StateShare {
            old: state,
            new: sizes[group] + copy,
            weight,
        }));
        sizes[group] += added;
        free -= added;
    }
    (sizes, shares)
}

/// Lets each copy lead mostly to the same copy of the next state. The copy then lasts for many steps, so EM can
/// use it to link events that lie far apart, where no state between them would gain anything by itself.
fn make_sticky(counts: &mut Parameters, shares: &[Vec<StateShare>]) {
    let copy = |shares: &[StateShare], state: usize| {
        let earlier = shares[..state].iter().filter(|share| share.old == shares[state].old);
        (shares[state].weight < 1.0).then(|| earlier.count())
    };
    let copies: Vec<Vec<_>> =
        shares.iter().map(|shares| (0..shares.len()).map(|state| copy(shares, state)).collect()).collect();
    let shape = counts.shape.clone();
    for (block, extent) in shape.tying.blocks.iter().zip(&shape.extents) {
        let Some(from) = block.from else { continue };
        for (cell, count) in counts.values[extent.cells.clone()].iter_mut().enumerate() {
            if let Some((row, column)) =
                copies[from][cell / extent.columns].zip(copies[block.to][cell % extent.columns])
            {
                *count *= if row == column { 2.0 } else { 2.0 * SWITCHING };
            }
        }
    }
}

/// Noise breaks the symmetry of the copies, and pseudocounts let transitions that had died out return.
fn perturbed(mut counts: Parameters, rng: &mut Rng) -> Parameters {
    let (shape, totals) = (counts.shape.clone(), counts.totals());
    let mut by_outcome = vec![0.0; shape.outcome_count()];
    for (cell, count) in shape.cells.iter().zip(&counts.values) {
        by_outcome[cell.outcome as usize] += count;
    }
    let by_cpd: Vec<f64> = shape.cpds.iter().map(|cpd| totals[cpd.clone()].iter().sum()).collect();
    for (extent, &cpd) in shape.extents.iter().zip(&shape.tying.cpds) {
        for place in extent.cells.clone() {
            let cell = shape.cells[place];
            let pseudocount =
                REVIVAL * totals[cell.distribution as usize] * by_outcome[cell.outcome as usize]
                    / (by_cpd[cpd] + 1.0);
            counts.values[place] =
                (counts.values[place] + pseudocount) * (1.0 + NOISE * (2.0 * rng.unit() - 1.0));
        }
    }
    counts
}
