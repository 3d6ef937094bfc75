//! Whether the steps before the last one help to predict the next, decided in exact arithmetic.
//!
//! Rule: let `M[p]` be the operator of the pair p. The last step is enough if, for each p, all histories that end in p
//! make the same one-step predictions. That is so if the vectors `f M[p] M[q] 1`, taken over the pairs q, are
//! proportional for all f in the span of the histories' unnormalised beliefs. So compare two random such f on a random
//! mixture of the q, modulo a prime. Histories as long as the number of states span all the others.
//!
//! A difference proves that memory is needed. One that exists is missed with a chance of about one in a million at
//! most, by the lemma of Schwartz and Zippel.

use super::rules::{Branch, Rules, total};
use psr_core::numeric::Rng;

const PRIME: u64 = (1 << 31) - 1;

/// How much of the past helps to predict the next observation.
pub enum Memory {
    None,
    LastStep,
    /// With the words for a step after which the earlier ones still matter.
    Longer(String),
}

/// An entry of an operator.
struct Entry {
    pair: usize,
    from: usize,
    to: usize,
    chance: u64,
}

/// By Fermat's little theorem.
fn inverse(number: u64) -> u64 {
    (0..=PRIME.ilog2()).rev().fold(1, |power, bit| {
        let square = power * power % PRIME;
        if (PRIME - 2) >> bit & 1 == 1 { square * number % PRIME } else { square }
    })
}

fn chances(branches: &[Branch]) -> Vec<u64> {
    let scale = inverse(total(branches).into());
    branches.iter().map(|branch| u64::from(branch.weight) * scale % PRIME).collect()
}

/// The entries of all operators, and the action, the observation and any observed reward of each pair.
fn operators(rules: &Rules, rewards_observed: bool) -> (Vec<Entry>, Vec<(usize, usize, f64)>) {
    let sight_chances: Vec<_> = rules.states.iter().map(|state| chances(&state.shows)).collect();
    let (mut entries, mut pairs) = (Vec::new(), Vec::new());
    let mut numbers = vec![Vec::<(f64, usize)>::new(); rules.actions.len() * rules.sights.len()];
    for (from, state) in rules.states.iter().enumerate() {
        for (action, moves) in state.moves.iter().enumerate() {
            for (next, moved) in moves.iter().zip(chances(moves)) {
                let reward = if rewards_observed { next.reward } else { 0.0 };
                for (sight, seen) in rules.states[next.index].shows.iter().zip(&sight_chances[next.index]) {
                    let known = &mut numbers[action * rules.sights.len() + sight.index];
                    let pair =
                        known.iter().find(|known| known.0 == reward).map_or(pairs.len(), |known| known.1);
                    if pair == pairs.len() {
                        known.push((reward, pair));
                        pairs.push((action, sight.index, reward));
                    }
                    entries.push(Entry { pair, from, to: next.index, chance: moved * seen % PRIME });
                }
            }
        }
    }
    (entries, pairs)
}

/// Whether two predictions, each a numerator and a denominator, differ.
fn differ([one, other]: [[u64; 2]; 2]) -> bool {
    one[0] * other[1] % PRIME != one[1] * other[0] % PRIME
}

fn add_product(sum: &mut u64, left: u64, right: u64) {
    *sum = (*sum + left * right) % PRIME;
}

impl Memory {
    pub fn of(rules: &Rules, rewards_observed: bool) -> Self {
        let ((entries, pairs), states) = (operators(rules, rewards_observed), rules.states.len());
        let mut rng = Rng::from_word(0);
        let mut mixture = || -> Vec<u64> { pairs.iter().map(|_| rng.word() % PRIME).collect() };
        let (mut test, weights) = (vec![0; states], mixture());
        entries
            .iter()
            .for_each(|entry| add_product(&mut test[entry.from], weights[entry.pair], entry.chance));

        let start: Vec<u64> = rules.states.iter().map(|state| state.is_start.into()).collect();
        let mut beliefs = [start.clone(), start];
        for length in 1..=states {
            for belief in &mut beliefs {
                let (before, weights) = (belief.clone(), mixture());
                for entry in &entries {
                    add_product(
                        &mut belief[entry.to],
                        before[entry.from],
                        weights[entry.pair] * entry.chance % PRIME,
                    );
                }
            }
            // Short histories mostly settle it.
            if !length.is_power_of_two() && length < states {
                continue;
            }
            let mut after = vec![[[0; 2]; 2]; pairs.len()];
            for entry in &entries {
                for (belief, [tested, all]) in beliefs.iter().zip(&mut after[entry.pair]) {
                    let mass = belief[entry.from] * entry.chance % PRIME;
                    add_product(tested, mass, test[entry.to]);
                    add_product(all, mass, 1);
                }
            }
            if let Some(pair) = after.into_iter().position(differ) {
                let (action, sight, reward) = pairs[pair];
                let paid = if reward == 0.0 { String::new() } else { format!(" and get {reward}") };
                let (action, sight) = (&rules.actions[action].phrase, &rules.sights[sight].symbol.phrase);
                return Self::Longer(format!("{action}, {sight}{paid}"));
            }
        }
        let prediction = |belief: Vec<u64>| {
            let (mut tested, mut all) = (0, 0);
            for (mass, &chance) in belief.into_iter().zip(&test) {
                add_product(&mut tested, mass, chance);
                add_product(&mut all, mass, 1);
            }
            [tested, all]
        };
        if differ(beliefs.map(prediction)) { Self::LastStep } else { Self::None }
    }
}
