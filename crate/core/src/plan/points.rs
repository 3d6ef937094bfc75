//! The states to plan from. A learned model can be trusted only where its data went.

use crate::model::{ForwardFilter, Model};
use crate::numeric::{Rng, sort_by_key};
use crate::steps::Step;
use alloc::{vec, vec::Vec};

const MAX_POINTS: usize = 600;
/// The states are those of this many steps at most.
pub const STEPS_FOR_POINTS: usize = 20_000;
/// States count as one when they agree to this share of their largest entry.
const RESOLUTION: f64 = 1.0 / 32.0;

/// Calls `visit` with the state before each step.
fn visit_states(model: &Model, steps: &[Step], visit: &mut dyn FnMut(usize, &[f64])) {
    let mut filter = ForwardFilter::new(model);
    for (index, &step) in steps.iter().enumerate() {
        filter.take(step, |filter| visit(index, &filter.state().vector));
    }
}

/// A hash of the state, rounded.
fn cell(state: &[f64]) -> u64 {
    let unit = RESOLUTION * state.iter().fold(0.0, |largest: f64, entry| largest.max(entry.abs()));
    let levels = (0u64..).zip(state).filter(|(_, entry)| entry.abs() > unit / 2.0);
    levels.fold(0, |hash, (index, entry)| {
        Rng::from_word(hash ^ index << 32 ^ libm::round(entry / unit) as i32 as u32 as u64).word()
    })
}

/// The start, and the states that the steps visit most often.
pub fn commonest_states(model: &Model, steps: &[Step]) -> Vec<Vec<f64>> {
    let steps = &steps[..steps.len().min(STEPS_FOR_POINTS)];
    let mut cells = Vec::new();
    visit_states(model, steps, &mut |_, state| cells.push(cell(state)));
    let mut by_cell: Vec<usize> = (0..cells.len()).collect();
    sort_by_key(&mut by_cell, |&step| cells[step]);
    let mut visits: Vec<&[usize]> = by_cell.chunk_by(|&left, &right| cells[left] == cells[right]).collect();
    sort_by_key(&mut visits, |visits| core::cmp::Reverse(visits.len()));

    let mut wanted = vec![false; steps.len()];
    visits.iter().take(MAX_POINTS).for_each(|visits| wanted[visits[0]] = true);
    let mut states = vec![model.start().vector];
    visit_states(model, steps, &mut |index, state| {
        states.extend((index > 0 && wanted[index]).then(|| state.to_vec()))
    });
    states
}
