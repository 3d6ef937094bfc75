//! From the winning counts to a [`Model`].

use super::SMOOTHING;
use crate::domain::{Alphabet, Pair, Test, spanning_tests};
use crate::learner::hidden::{Family, Smoothing, Table};
use crate::model::{Linear, Model};
use crate::numeric::{Matrix, Triplet, vector::normalise};
use alloc::{collections::BTreeMap, vec, vec::Vec};
use core::ops::Range;

const ESCAPE_DISCOUNT: f64 = 0.5;
const MAX_TEST_PAIRS: usize = 128;

pub fn model(counts: &Table, alphabet: Alphabet) -> Model {
    let probabilities = counts.probabilities(Smoothing { returned: 1.0, ..SMOOTHING });
    if counts.shape.wiring.family == Family::Clones {
        clone_model(counts, &probabilities, alphabet)
    } else {
        probabilities.model(counts, alphabet)
    }
}

/// For each state and action, the chance of an observation that never followed them: the share of their
/// counts that a discount takes, times how often the lot as a whole has met something new.
fn escapes(counts: &Table, actions: usize) -> Vec<f64> {
    let (shape, totals) = (&counts.shape, counts.totals());
    let losses = counts.losses(ESCAPE_DISCOUNT);
    let mut novelties = vec![0.0; shape.lots.len()];
    for (extent, &lot) in shape.extents.iter().zip(&shape.wiring.lots) {
        let lost: f64 = losses.by_outcome[extent.outcomes.clone()].iter().sum();
        novelties[lot] += lost / (1.0 + lost / ESCAPE_DISCOUNT);
    }
    let mut escapes = vec![1.0; shape.state_count() * actions];
    for (part, &lot) in shape.wiring.parts.iter().zip(&shape.wiring.lots) {
        let (Some(from), Some(action)) = (part.from, part.action) else { continue };
        let novelty = (novelties[lot] + 1e-9) / (losses.by_lot[lot] + 1e-9);
        for (state, distribution) in (shape.first_states[from]..).zip(shape.lots[lot].clone()) {
            let lost = (losses.by_distribution[distribution] + 0.01) / (totals[distribution] + 0.01);
            escapes[state * actions + usize::from(action)] = (lost * novelty).min(1.0);
        }
    }
    escapes
}

/// For each action, where an escape leads: to each observation's states, in proportion to the number of
/// ways in which they were reached. Also gives each observation's states.
fn landings(counts: &Table, actions: usize) -> (Vec<Vec<f64>>, BTreeMap<u16, Range<usize>>) {
    let (shape, losses) = (&counts.shape, counts.losses(1.0));
    let (mut landings, mut groups) = (vec![vec![0.0; shape.state_count()]; actions], BTreeMap::new());
    for (part, extent) in shape.wiring.parts.iter().zip(&shape.extents) {
        let (Some(taken), Some(observation)) = (part.action, part.observation) else { continue };
        let states = shape.first_states[part.to]..shape.first_states[part.to] + extent.columns;
        let ways = &losses.by_outcome[extent.outcomes.clone()];
        let total = ways.iter().sum::<f64>() + 1e-9;
        for (action, landing) in landings.iter_mut().enumerate() {
            let weight = if action == usize::from(taken) { 1.0 } else { 0.1 / actions as f64 };
            landing[states.clone()]
                .iter_mut()
                .zip(ways)
                .for_each(|(landing, ways)| *landing += weight * ways / total);
        }
        groups.insert(observation, states);
    }
    landings.iter_mut().for_each(|landing| _ = normalise(landing));
    (landings, groups)
}

/// Letting every state escape to every other would fill the operators. So the state vector is the belief
/// followed by one more number for each action: the belief's chance of escaping if that action is next.
fn clone_model(counts: &Table, probabilities: &Table, alphabet: Alphabet) -> Model {
    let (states, actions) = (counts.shape.state_count(), alphabet.actions);
    let (escapes, (landings, groups)) = (escapes(counts, actions), landings(counts, actions));
    let mut operators: BTreeMap<Pair, Vec<Triplet>> = BTreeMap::new();
    for &link in &counts.shape.wiring.links {
        let kept = |(row, column, chance): Triplet| {
            (row, column, chance * (1.0 - escapes[row as usize * actions + usize::from(link.pair.action)]))
        };
        operators.entry(link.pair).or_default().extend(probabilities.link_entries(link).map(kept));
    }
    for (action, landing) in landings.iter().enumerate() {
        for (&observation, group) in &groups {
            let entries = group.clone().map(|state| ((states + action) as u32, state as u32, landing[state]));
            operators.entry(Pair::new(action, observation.into())).or_default().extend(entries);
        }
    }
    let escape_after = |entries: &[Triplet], action: usize| -> f64 {
        entries.iter().map(|&(_, state, chance)| chance * escapes[state as usize * actions + action]).sum()
    };
    let operator = |(pair, mut entries): (Pair, Vec<Triplet>)| {
        let rows = entries.chunk_by(|left, right| left.0 == right.0);
        let extra = rows.flat_map(|row| {
            (0..actions).map(move |action| (row[0].0, (states + action) as u32, escape_after(row, action)))
        });
        entries.extend(extra.collect::<Vec<Triplet>>());
        (pair, Matrix::from_entries(states + actions, states + actions, entries))
    };
    let embed = |mut belief: Vec<f64>| {
        let entries: Vec<Triplet> = (0..).zip(&belief).map(|(state, &chance)| (0, state, chance)).collect();
        belief.extend((0..actions).map(|action| escape_after(&entries, action)));
        belief
    };
    let normaliser = [vec![1.0; states], vec![0.0; actions]].concat();
    counts.guarded(alphabet, normaliser, operators.into_iter().map(operator).collect(), &embed)
}

/// Tests whose predictions hold all that the model's state does. Only the likeliest pairs are used in them.
pub fn core_tests(linear: &Linear) -> Vec<Test> {
    let with_mass =
        |(pair, operator): &(Pair, Matrix)| (*pair, operator.entries().iter().map(|entry| entry.2).sum());
    let mut masses: Vec<(Pair, f64)> = linear.operators().iter().map(with_mass).collect();
    masses.sort_by(|left, right| right.1.total_cmp(&left.1));
    let mut pairs: Vec<Pair> = masses.iter().take(MAX_TEST_PAIRS).map(|&(pair, _)| pair).collect();
    pairs.sort();
    spanning_tests(linear.normaliser(), &pairs, &|pair, rest| linear.prefixed(pair, rest))
}
