//! From the best counts to a [`Model`].

use super::SMOOTHING;
use crate::domain::{Alphabet, Pair, Test, spanning_tests};
use crate::learner::hidden::{Family, Parameters, Smoothing};
use crate::model::{Linear, Model};
use crate::numeric::{Matrix, Triplet, vector::normalise};
use alloc::{collections::BTreeMap, vec, vec::Vec};
use core::ops::Range;

/// What each count gives up to observations never seen. More costs the usual steps, and spares the surprising ones.
const ESCAPE_DISCOUNT: f64 = 0.5;
/// Makes a state that was never visited escape as often as its CPD does.
const ESCAPE_PSEUDOCOUNT: f64 = 0.01;
/// The weight of all other actions together in where an escape leads, so that it can reach what only they have shown.
const OTHER_ACTIONS_WEIGHT: f64 = 0.1;
/// Keeps a ratio of counts defined where both are zero.
const TINY_COUNT: f64 = 1e-9;
/// Each pair extends each core test, so this bounds the work of finding them.
const MAX_TEST_PAIRS: usize = 128;

pub fn model(counts: &Parameters, alphabet: Alphabet) -> Model {
    let probabilities = counts.probabilities(Smoothing { returned: 1.0, ..SMOOTHING });
    if counts.shape.tying.family == Family::Clones {
        clone_model(counts, &probabilities, alphabet)
    } else {
        probabilities.model(counts, alphabet)
    }
}

/// For each state and action, the chance of an observation that never followed them: the share of their
/// counts that a discount takes, times how often the CPD as a whole has met something new.
fn escapes(counts: &Parameters, actions: usize) -> Vec<f64> {
    let (shape, totals) = (&counts.shape, counts.totals());
    let losses = counts.discounted_mass(ESCAPE_DISCOUNT);
    let mut novelties = vec![0.0; shape.cpds.len()];
    for (extent, &cpd) in shape.extents.iter().zip(&shape.tying.cpds) {
        let lost: f64 = losses.by_outcome[extent.outcomes.clone()].iter().sum();
        novelties[cpd] += lost / (1.0 + lost / ESCAPE_DISCOUNT);
    }
    let mut escapes = vec![1.0; shape.state_count() * actions];
    for (block, &cpd) in shape.tying.blocks.iter().zip(&shape.tying.cpds) {
        let (Some(from), Some(action)) = (block.from, block.action) else { continue };
        let novelty = (novelties[cpd] + TINY_COUNT) / (losses.by_cpd[cpd] + TINY_COUNT);
        for (state, distribution) in (shape.first_states[from]..).zip(shape.cpds[cpd].clone()) {
            let lost = (losses.by_distribution[distribution] + ESCAPE_PSEUDOCOUNT)
                / (totals[distribution] + ESCAPE_PSEUDOCOUNT);
            escapes[state * actions + usize::from(action)] = (lost * novelty).min(1.0);
        }
    }
    escapes
}

/// For each action, where an escape leads: to each observation's states, in proportion to the number of
/// ways in which they were reached. Also gives each observation's states.
fn backoffs(counts: &Parameters, actions: usize) -> (Vec<Vec<f64>>, BTreeMap<u16, Range<usize>>) {
    let (shape, losses) = (&counts.shape, counts.discounted_mass(1.0));
    let (mut backoffs, mut groups) = (vec![vec![0.0; shape.state_count()]; actions], BTreeMap::new());
    for (block, extent) in shape.tying.blocks.iter().zip(&shape.extents) {
        let (Some(taken), Some(observation)) = (block.action, block.observation) else { continue };
        let states = shape.first_states[block.to]..shape.first_states[block.to] + extent.columns;
        let ways = &losses.by_outcome[extent.outcomes.clone()];
        let total = ways.iter().sum::<f64>() + TINY_COUNT;
        for (action, backoff) in backoffs.iter_mut().enumerate() {
            let weight =
                if action == usize::from(taken) { 1.0 } else { OTHER_ACTIONS_WEIGHT / actions as f64 };
            backoff[states.clone()]
                .iter_mut()
                .zip(ways)
                .for_each(|(backoff, ways)| *backoff += weight * ways / total);
        }
        groups.insert(observation, states);
    }
    backoffs.iter_mut().for_each(|backoff| _ = normalise(backoff));
    (backoffs, groups)
}

/// Letting every state escape to every other would fill the operators. So the state vector is the belief
/// followed by one more number for each action: the belief's chance of escaping if that action is next.
fn clone_model(counts: &Parameters, probabilities: &Parameters, alphabet: Alphabet) -> Model {
    let (states, actions) = (counts.shape.state_count(), alphabet.actions);
    let (escapes, (backoffs, groups)) = (escapes(counts, actions), backoffs(counts, actions));
    let mut operators: BTreeMap<Pair, Vec<Triplet>> = BTreeMap::new();
    for &factorisation in counts.shape.tying.observed() {
        let kept = |(row, column, chance): Triplet| {
            (
                row,
                column,
                chance * (1.0 - escapes[row as usize * actions + usize::from(factorisation.pair.action)]),
            )
        };
        operators
            .entry(factorisation.pair)
            .or_default()
            .extend(probabilities.operator_triplets(factorisation).map(kept));
    }
    for (action, backoff) in backoffs.iter().enumerate() {
        for (&observation, group) in &groups {
            let entries = group.clone().map(|state| ((states + action) as u32, state as u32, backoff[state]));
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
