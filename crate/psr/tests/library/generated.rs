//! Seeded logs of known kinds. Each seed also draws the sizes, the numbers and the length of the episodes.

use psr::Dataset;
use psr::numeric::Rng;

pub type Table = Vec<Vec<f64>>;

fn one_of<Item: Copy>(rng: &mut Rng, items: &[Item]) -> Item {
    items[rng.below(items.len())]
}

/// A higher power makes it more uneven.
fn distribution(rng: &mut Rng, size: usize, power: f64) -> Vec<f64> {
    let weights: Vec<f64> = (0..size).map(|_| (-(1.0 - rng.unit()).ln()).powf(power)).collect();
    weights.iter().map(|weight| weight / weights.iter().sum::<f64>()).collect()
}

fn draw(rng: &mut Rng, chances: &[f64]) -> usize {
    let totals: Vec<f64> = chances
        .iter()
        .scan(0.0, |total, chance| Some(*total + chance).inspect(|next| *total = *next))
        .collect();
    rng.pick(&totals)
}

/// The diagonal has this chance, and the rest share what is left.
pub fn diagonal(size: usize, chance: f64) -> Table {
    let row = |row| {
        (0..size)
            .map(|column| if row == column { chance } else { (1.0 - chance) / (size - 1) as f64 })
            .collect()
    };
    (0..size).map(row).collect()
}

/// `observe` is told whether an episode starts. The actions are random, and do nothing.
fn log(
    rng: &mut Rng,
    [steps, length, actions]: [usize; 3],
    mut observe: impl FnMut(&mut Rng, bool) -> usize,
) -> Dataset {
    let all: Vec<_> = (0..steps).map(|step| (rng.below(actions), observe(rng, step % length == 0))).collect();
    Dataset::from_episodes(all.chunks(length)).unwrap()
}

/// Independent throws of a coin or a die, which may be biased.
pub fn coin(rng: &mut Rng, steps: usize) -> Dataset {
    let (sides, power) = (one_of(rng, &[2, 2, 2, 3, 6, 30]), one_of(rng, &[0.0, 0.5, 1.0]));
    let (chances, shape) = (
        distribution(rng, sides, power),
        [steps, one_of(rng, &[steps, steps, 10, 50]), one_of(rng, &[1, 1, 2, 8])],
    );
    log(rng, shape, |rng, _| draw(rng, &chances))
}

fn chain_with(rng: &mut Rng, steps: usize, actions: usize) -> Dataset {
    let (symbols, order, power) =
        (one_of(rng, &[2usize, 3, 4, 6]), one_of(rng, &[1, 1, 2, 3]), one_of(rng, &[0.5, 1.0, 2.0]));
    let table = match rng.below(4) {
        0 => diagonal(symbols, one_of(rng, &[0.7, 0.9, 0.97])),
        _ => (0..symbols.pow(order)).map(|_| distribution(rng, symbols, power)).collect(),
    };
    let (mut context, length) = (0, one_of(rng, &[steps, steps, 25, 100]));
    log(rng, [steps, length, actions], |rng, starts| {
        let seen = if starts { rng.below(table.len()) } else { context };
        context = (seen * symbols + draw(rng, &table[seen])) % table.len();
        context % symbols
    })
}

/// A Markov chain of order 1 to 3.
pub fn chain(rng: &mut Rng, steps: usize) -> Dataset {
    chain_with(rng, steps, 1)
}

pub fn chain_with_idle_actions(rng: &mut Rng, steps: usize) -> Dataset {
    let actions = one_of(rng, &[2, 4, 12]);
    chain_with(rng, steps, actions)
}

/// A Markov chain of order 2 to 6, each of whose steps mostly copies one of the last few. A network can estimate that
/// better than counts can.
pub fn copying_chain(rng: &mut Rng, steps: usize) -> Dataset {
    let (symbols, order, mut seen) = (one_of(rng, &[2, 4]), 2 + rng.below(5), Vec::new());
    log(rng, [steps, steps, 1], |rng, _| {
        let copied = seen.len().checked_sub(1 + rng.below(order)).filter(|_| rng.chance(0.7));
        seen.push(copied.map_or_else(|| rng.below(symbols), |earlier| seen[earlier]));
        seen[seen.len() - 1]
    })
}

/// Each toss repeats one of up to 20 steps ago 57 times in 100, which is worth 0.014 bits.
pub fn faint_memory(rng: &mut Rng, steps: usize) -> Dataset {
    let (lag, mut seen) = (one_of(rng, &[1, 2, 4, 8, 12, 20]), Vec::new());
    log(rng, [steps, steps, 1], |rng, _| {
        seen.push(if seen.len() < lag {
            rng.below(2)
        } else {
            seen[seen.len() - lag] ^ usize::from(rng.chance(0.43))
        });
        seen[seen.len() - 1]
    })
}

/// Each episode has a coin or a die of its own.
pub fn biased_episodes(rng: &mut Rng, steps: usize) -> Dataset {
    let (sides, power, mut chances) = (one_of(rng, &[2, 2, 3, 5]), one_of(rng, &[0.5, 1.0, 2.0]), Vec::new());
    let shape = [steps, one_of(rng, &[10, 25, 50, 200, steps / 3 + 1]), one_of(rng, &[1, 1, 2])];
    log(rng, shape, |rng, starts| {
        if starts {
            chances = distribution(rng, sides, power);
        }
        draw(rng, &chances)
    })
}

/// A hidden Markov model, whose episodes start in any state.
pub struct Hmm {
    pub transitions: Table,
    pub emissions: Table,
    pub episode_length: usize,
}

impl Hmm {
    /// Three states that last for 10 to 33 steps, and each show their own symbol 60 to 80 times in 100.
    pub fn sticky(rng: &mut Rng, steps: usize) -> Self {
        let (transitions, emissions) =
            (diagonal(3, one_of(rng, &[0.9, 0.95, 0.97])), diagonal(3, one_of(rng, &[0.6, 0.7, 0.8])));
        Self { transitions, emissions, episode_length: one_of(rng, &[steps, 300, 100]) }
    }

    /// Its states each have a stay of their own, move to the others unevenly, and favour one symbol.
    pub fn random(rng: &mut Rng, states: usize, steps: usize) -> Self {
        let symbols = states + rng.below(3);
        let mut row = |size: usize, own: usize, [least, most]: [f64; 2]| {
            let weight = least + (most - least) * rng.unit();
            let rest = distribution(rng, size, 0.5).into_iter().enumerate();
            rest.map(|(place, chance)| (1.0 - weight) * chance + if place == own { weight } else { 0.0 })
                .collect()
        };
        let transitions = (0..states).map(|state| row(states, state, [0.8, 0.95])).collect();
        let emissions = (0..states).map(|state| row(symbols, state, [0.5, 0.8])).collect();
        Self { transitions, emissions, episode_length: one_of(rng, &[steps, 500, 100]) }
    }

    /// With the state of each step.
    pub fn sample(&self, rng: &mut Rng, steps: usize) -> (Dataset, Vec<usize>) {
        let mut states = Vec::<usize>::new();
        let data = log(rng, [steps, self.episode_length, 1], |rng, starts| {
            let state = if starts {
                rng.below(self.transitions.len())
            } else {
                draw(rng, &self.transitions[states[states.len() - 1]])
            };
            states.push(state);
            draw(rng, &self.emissions[state])
        });
        (data, states)
    }

    /// The likeliest state of each step, by the textbook's forward-backward pass.
    pub fn decode(&self, data: &Dataset) -> Vec<usize> {
        let (states, steps) = (0..self.transitions.len(), data.steps());
        let scaled = |values: Vec<f64>| {
            values.iter().map(|value| value / values.iter().sum::<f64>()).collect::<Vec<_>>()
        };
        let emits = |state: usize, step: usize| {
            self.emissions[state][data.log().label_of(&steps[step]).parse::<usize>().unwrap()]
        };
        let (mut forward, mut backward) = (Table::new(), vec![vec![1.0; states.len()]; steps.len()]);
        for step in 0..steps.len() {
            let arrives = |to: usize| {
                states.clone().map(|from| forward[step - 1][from] * self.transitions[from][to]).sum()
            };
            let row = states
                .clone()
                .map(|to| emits(to, step) * if steps[step].starts_episode { 1.0 } else { arrives(to) });
            forward.push(scaled(row.collect()));
        }
        for step in (1..steps.len()).rev().filter(|&step| !steps[step].starts_episode) {
            let goes_on = |from: usize| {
                states
                    .clone()
                    .map(|to| self.transitions[from][to] * emits(to, step) * backward[step][to])
                    .sum()
            };
            backward[step - 1] = scaled(states.clone().map(goes_on).collect());
        }
        let both = forward.iter().zip(&backward);
        both.map(|(forward, backward)| {
            likeliest(forward.iter().zip(backward).map(|(left, right)| left * right))
        })
        .collect()
    }
}

pub fn likeliest(values: impl Iterator<Item = f64>) -> usize {
    values.enumerate().max_by(|left, right| left.1.total_cmp(&right.1)).unwrap().0
}

pub fn sticky_states(rng: &mut Rng, steps: usize) -> Dataset {
    Hmm::sticky(rng, steps).sample(rng, steps).0
}
