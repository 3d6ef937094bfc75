//! From a table of clones to a [`Model`].
//!
//! Rule: a context as a whole predicts as its automaton does, and its clones differ from that in the proportions
//! that EM found. A step that no clone ever took leads to the next context's clones, by how common they are.

use super::contexts::{ContextAutomaton, Origin};
use super::tying::START;
use super::{MAIN, Parameters};
use crate::domain::{Alphabet, Pair};
use crate::model::{Guard, Linear, Model};
use crate::numeric::{Matrix, Triplet, collect_tree, vector::normalise};
use alloc::{collections::BTreeMap, vec, vec::Vec};
use core::ops::Range;

/// A step is left to the guard if it is expected less often than this, divided by the actions, in as many steps
/// as were counted.
const LEAST_EXPECTED: f64 = 1e-3;
/// That threshold grows by this factor until the operators have no more entries than the next two allow.
const THRESHOLD_GROWTH: f64 = 4.0;
const ENTRIES_PER_CELL: usize = 8;
const SPARE_ENTRIES: usize = 100_000;
/// A context that never occurred gets a state once it is expected at this share of the steps, or so many times,
/// if every action leads there alike.
const LEAST_SHARE: f64 = 1e-4;
const ENOUGH_VISITS: f64 = 0.6;
/// A context counts as visited at least this often, so that it keeps its likelier steps.
const LEAST_EXPECTED_OF_CONTEXT: f64 = 0.5;
/// Smaller entries are left out, and smaller counts are taken as zero.
const NEGLIGIBLE: f64 = 1e-7;

/// `counts` gave the probabilities, and the automaton was counted from `known_share` of them.
pub fn clone_model(
    counts: &Parameters,
    probabilities: &Parameters,
    automaton: &ContextAutomaton,
    known_share: f64,
    alphabet: Alphabet,
) -> Model {
    let (shape, tying) = (&counts.shape, &counts.shape.tying);
    let mut blocks = BTreeMap::<_, Vec<usize>>::new();
    for factorisation in tying.observed() {
        let from = tying.blocks[factorisation.transition].from.unwrap_or(MAIN);
        blocks.entry((from - MAIN, factorisation.pair.action)).or_default().push(factorisation.transition);
    }
    let states = |group: usize| shape.first_states[group]..shape.first_states[group] + shape.sizes[group];
    let mut least = LEAST_EXPECTED / alphabet.actions as f64;
    loop {
        let mut export = Export {
            counts,
            probabilities,
            automaton,
            known_share,
            least,
            least_visits: (LEAST_SHARE * counts.values.iter().sum::<f64>()).min(ENOUGH_VISITS)
                / alphabet.actions as f64,
            contexts: tying.contexts.clone(),
            states: collect_tree(tying.contexts.iter().copied().zip((MAIN..).map(states))),
            visits: counts.visits(),
            operators: BTreeMap::new(),
            entries: 0,
            expected: 0.0,
            left_out: 0.0,
        };
        automaton.leaves(None).into_iter().for_each(|(leaf, steps)| export.add_state(leaf, steps as f64));
        let (mut place, limit) = (0, SPARE_ENTRIES + ENTRIES_PER_CELL * counts.values.len());
        while place < export.contexts.len() && export.entries <= limit {
            for action in 0..alphabet.actions as u16 {
                let blocks = blocks.get(&(place, action)).map_or(&[][..], |blocks| blocks);
                export.add_rows(export.contexts[place], action, alphabet.actions, blocks);
            }
            place += 1;
        }
        if export.entries <= limit {
            return export.finish(alphabet);
        }
        least *= THRESHOLD_GROWTH;
    }
}

struct Export<'counts> {
    counts: &'counts Parameters,
    probabilities: &'counts Parameters,
    automaton: &'counts ContextAutomaton,
    known_share: f64,
    least: f64,
    least_visits: f64,
    /// Those of the groups, and then those that the steps did not reach.
    contexts: Vec<usize>,
    states: BTreeMap<usize, Range<usize>>,
    visits: Vec<f64>,
    operators: BTreeMap<Pair, Vec<Triplet>>,
    entries: usize,
    /// How many steps are expected, and how many of those no operator has.
    expected: f64,
    left_out: f64,
}

impl Export<'_> {
    fn add_state(&mut self, context: usize, visits: f64) {
        if !self.states.contains_key(&context) {
            self.states.insert(context, self.visits.len()..self.visits.len() + 1);
            self.contexts.push(context);
            self.visits.push(visits);
        }
    }

    /// The states after a step that is expected so often: those of the next context, or of its nearest ancestor that
    /// has any. Where the automaton is lost, they are those that it could be in, and the belief tells them apart.
    fn next_states(&mut self, context: usize, pair: Pair, expected: f64) -> Vec<usize> {
        let next = self.automaton.next(context, pair);
        if self.automaton.is_lost(context, pair) {
            let leaves = self.automaton.leaves(Some(next));
            let (total, most) =
                leaves.iter().fold((0, 0), |(total, most), leaf| (total + leaf.1, leaf.1.max(most)));
            let is_kept = |leaf: &&(usize, usize)| {
                leaf.1 == most || expected * leaf.1 as f64 >= self.least * total as f64
            };
            return leaves.iter().filter(is_kept).flat_map(|leaf| self.states[&leaf.0].clone()).collect();
        }
        // Without its state, a rare context would forget steps that `markov` itself remembers.
        if expected >= self.least_visits || self.automaton.origin == Origin::Markov {
            self.add_state(next, expected);
        }
        let mut ancestors = self.automaton.with_ancestors(next);
        ancestors.find_map(|context| self.states.get(&context).cloned()).unwrap_or_default().collect()
    }

    /// Adds what an action does to a context's states. The blocks hold the counts of that.
    fn add_rows(&mut self, context: usize, action: u16, actions: usize, blocks: &[usize]) {
        let (counts, rows) = (self.counts, self.states[&context].clone());
        let count = |block: usize| counts.block_total(block);
        let total: f64 = blocks.iter().copied().map(count).sum();
        let expected = total.max(
            self.visits[rows.clone()].iter().sum::<f64>().max(LEAST_EXPECTED_OF_CONTEXT) / actions as f64,
        );
        // For each observation, its probability and its block.
        let mut outcomes = BTreeMap::<u16, (f64, Option<usize>)>::new();
        let evidence =
            self.automaton.predict(context, action, self.least / expected, &mut |observation, term| {
                outcomes.entry(observation).or_default().0 += term;
            });
        // Steps that came after the automaton was counted are weighed against those that its prediction rests on.
        let known = self.known_share * total.max(evidence) + 1.0;
        let trust = known / (known + (1.0 - self.known_share) * total);
        outcomes.values_mut().for_each(|outcome| outcome.0 *= trust);
        for &block in blocks.iter().filter(|&&block| count(block) > NEGLIGIBLE) {
            let outcome =
                outcomes.entry(counts.shape.tying.blocks[block].observation.unwrap_or_default()).or_default();
            *outcome = (outcome.0 + (1.0 - trust) * count(block) / total, Some(block));
        }

        let (mut entries, mut kept) = (Vec::<(Pair, Triplet)>::new(), 0.0);
        for (observation, (chance, block)) in outcomes {
            let pair = Pair { action, observation };
            let columns = self.next_states(context, pair, expected * chance);
            kept += if columns.is_empty() { 0.0 } else { chance };
            let arrivals: f64 = columns.iter().map(|&state| self.visits[state] + NEGLIGIBLE).sum();
            let block = block.filter(|_| !self.automaton.is_lost(context, pair));
            let counted = block.map(|block| (self.probabilities.block(block), total / count(block)));
            for cell in 0..rows.len() * columns.len() {
                let (row, column) = (rows.start + cell / columns.len(), columns[cell % columns.len()]);
                let share = match counted {
                    Some((probabilities, scale)) if rows.len() > 1 => probabilities[cell] * scale,
                    Some((probabilities, _)) => probabilities[cell] / probabilities.iter().sum::<f64>(),
                    None => (self.visits[column] + NEGLIGIBLE) / arrivals,
                };
                entries.extend(
                    (chance * share > NEGLIGIBLE)
                        .then_some((pair, (row as u32, column as u32, chance * share))),
                );
            }
        }
        self.expected += expected;
        self.left_out += expected * (1.0 - kept).max(0.0);
        self.entries += entries.len();
        let mut sums = vec![0.0; rows.len()];
        entries.iter().for_each(|(_, entry)| sums[entry.0 as usize - rows.start] += entry.2);
        for (pair, (row, column, chance)) in entries {
            self.operators.entry(pair).or_default().push((
                row,
                column,
                chance / sums[row as usize - rows.start],
            ));
        }
    }

    fn finish(self, alphabet: Alphabet) -> Model {
        let (states, (start, usual, _)) = (self.visits.len(), self.counts.start_and_usual(self.visits));
        let steps = self.counts.values.iter().sum::<f64>() - self.counts.block_total(START);
        // A surprise is like the observations that have followed many contexts (Kneser and Ney 1995).
        let mut surprises = vec![1.0 / alphabet.observations as f64; alphabet.observations];
        for factorisation in self.counts.shape.tying.observed() {
            surprises[usize::from(factorisation.pair.observation)] += 1.0;
        }
        normalise(&mut surprises);
        let guard = Guard {
            floor: 1.0 / (alphabet.observations as f64 * (steps + 1.0)),
            mix: self.left_out / (self.expected.max(steps) + 1.0),
            memoryless: surprises.repeat(alphabet.actions),
            restart_state: Some(usual),
            ..Guard::default()
        };
        let operators = self
            .operators
            .into_iter()
            .map(|(pair, entries)| (pair, Matrix::from_entries(states, states, entries)));
        Model::linear(Linear::new(alphabet, start, vec![1.0; states], operators.collect()), guard)
    }
}
