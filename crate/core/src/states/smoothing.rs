//! The probability of each state at each step, given the whole episode.
//!
//! Rule: γ ∝ α ⊙ β, where α' ∝ α M(ao) and β ∝ M(ao) β'. It is exact however long an episode is: β is kept only at
//! the ends of chunks, and worked out again within each.
//! Source: the forward-backward pass, as in Rabiner 1989.

use super::HiddenStates;
use super::passes::{Message, Passes};
use crate::numeric::vector::normalise;
use crate::steps::Step;
use alloc::{vec, vec::Vec};

/// A chunk holds about so many numbers, and at least so many steps.
const CHUNK_NUMBERS: usize = 1 << 19;
const LEAST_CHUNK: usize = 256;

/// Gives the probabilities step by step. The state of a step is the one that it leads to.
pub struct Smoother<'both> {
    passes: Passes<'both>,
    steps: &'both [Step],
    chunk: usize,
    /// β after the last step of each chunk.
    ends: Vec<Vec<f64>>,
    /// For each step of the present chunk: β, until γ takes its place.
    rows: Vec<f64>,
    forward: Vec<f64>,
    spare: Vec<f64>,
    next: usize,
}

impl<'both> Smoother<'both> {
    /// Steps may have labels that the model lacks. Such an observation counts as missing, and such an action leaves the
    /// state as it is.
    pub fn new(states: &'both HiddenStates<'both>, steps: &'both [Step]) -> Self {
        Self::in_chunks(states, steps, (CHUNK_NUMBERS / states.count()).max(LEAST_CHUNK))
    }

    fn in_chunks(states: &'both HiddenStates<'both>, steps: &'both [Step], chunk: usize) -> Self {
        let (size, passes) = (states.count(), Passes::new(states));
        let (mut ends, mut spare) = (vec![vec![1.0; size]; steps.len().div_ceil(chunk)], vec![0.0; size]);
        for (place, steps) in steps.chunks(chunk).enumerate().skip(1).rev() {
            let going_on = steps.iter().take_while(|step| !step.starts_episode).count();
            let mut later = if going_on == steps.len() { ends[place].clone() } else { vec![1.0; size] };
            for step in steps[..going_on].iter().rev() {
                passes.step_back(step, &mut later, &mut spare);
            }
            ends[place - 1] = later;
        }
        Self {
            passes,
            steps,
            chunk,
            ends,
            rows: Vec::new(),
            forward: states.linear.start().to_vec(),
            spare,
            next: 0,
        }
    }

    fn fill_backward(&mut self) {
        let (size, steps) = (self.forward.len(), &self.steps[self.next..]);
        let steps = &steps[..steps.len().min(self.chunk)];
        self.rows.resize(steps.len() * size, 0.0);
        let mut backward = self.ends[self.next / self.chunk].clone();
        for (row, step) in self.rows.chunks_exact_mut(size).zip(steps).rev() {
            row.copy_from_slice(&backward);
            self.passes.step_back(step, &mut backward, &mut self.spare);
        }
    }

    /// Those of the next step, or `None` after the last.
    pub fn next_step(&mut self) -> Option<&[f64]> {
        let (size, step) = (self.forward.len(), self.steps.get(self.next)?);
        if self.next.is_multiple_of(self.chunk) {
            self.fill_backward();
        }
        self.passes.step_on(step, &mut self.forward, &mut self.spare);
        let row = &mut self.rows[self.next % self.chunk * size..][..size];
        combine(row, &self.forward);
        self.next += 1;
        Some(row)
    }
}

/// Turns α or β into γ, given the other.
#[inline(always)]
fn combine(row: &mut [f64], other: &[f64]) {
    row.iter_mut().zip(other).for_each(|(own, other)| *own *= other);
    normalise(row);
}

impl HiddenStates<'_> {
    /// All that a [`Smoother`] gives, row by row and to the bit. It holds every row, and takes a fraction of the time.
    pub fn smoothed(&self, steps: &[Step]) -> Vec<f64> {
        macro_rules! in_arrays_of {
            ($($size:literal)*) => {
                match self.count() {
                    $($size => self.smooth_from_both_ends(steps, [1.0; $size]),)*
                    size => self.smooth_from_both_ends(steps, vec![1.0; size]),
                }
            };
        }
        in_arrays_of!(2 3 4 5 6 7 8 9 10 11 12 13 14 15 16)
    }

    /// Each pass mostly waits for its own last step, so the two take little longer together than one alone. Whichever
    /// reaches a row first leaves its vector there.
    #[inline(never)]
    fn smooth_from_both_ends(&self, steps: &[Step], ones: impl Message) -> Vec<f64> {
        let (size, mut forward, mut backward) = (ones.as_ref().len(), ones.clone(), ones);
        let (mut rows, mut spare) = (vec![0.0; steps.len() * size], vec![0.0; size]);
        let passes = Passes::new(self);
        forward.as_mut().copy_from_slice(self.linear.start());
        for (early, late) in (0..steps.len()).zip((0..steps.len()).rev()) {
            passes.step_on(&steps[early], &mut forward, &mut spare);
            let row = &mut rows[early * size..][..size];
            if early <= late {
                row.copy_from_slice(forward.as_ref())
            } else {
                combine(row, forward.as_ref())
            }
            let row = &mut rows[late * size..][..size];
            if early < late {
                row.copy_from_slice(backward.as_ref())
            } else {
                combine(row, backward.as_ref())
            }
            passes.step_back(&steps[late], &mut backward, &mut spare);
        }
        rows
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::domain::{Pair, builtin};
    use crate::learner::hidden::testing::{blanked, simulate};
    use crate::model::Model;
    use crate::steps::episodes;

    fn exact(name: &str) -> Model {
        Model::exact((builtin(name).unwrap().build)().tables().unwrap())
    }

    fn smoothed(model: &Model, steps: &[Step], chunk: usize) -> Vec<Vec<f64>> {
        let states = HiddenStates::of(model).unwrap();
        let mut smoother = Smoother::in_chunks(&states, steps, chunk);
        core::iter::from_fn(|| smoother.next_step().map(<[f64]>::to_vec)).collect()
    }

    /// Sums over every path of states.
    fn by_enumeration(model: &Model, episode: &[Step]) -> Vec<Vec<f64>> {
        let linear = model.as_linear().unwrap();
        let mut paths: Vec<(Vec<usize>, f64)> =
            (0..).zip(linear.start()).map(|(state, &chance)| (vec![state], chance)).collect();
        for step in episode {
            let entries = linear.operator(step.pair).unwrap().entries();
            let longer = |(path, chance): &(Vec<usize>, f64)| {
                let moves = entries.iter().filter(|entry| Some(&(entry.0 as usize)) == path.last());
                moves
                    .map(|entry| ([&path[..], &[entry.1 as usize]].concat(), chance * entry.2))
                    .collect::<Vec<_>>()
            };
            paths = paths.iter().flat_map(longer).collect();
        }
        let at = |step: usize| {
            let mut row = vec![0.0; linear.dimension()];
            paths.iter().for_each(|(path, chance)| row[path[step + 1]] += chance);
            normalise(&mut row);
            row
        };
        (0..episode.len()).map(at).collect()
    }

    #[test]
    fn the_probabilities_are_the_sums_over_all_paths_in_chunks_of_any_length() {
        for (name, length) in [("tiger", 7), ("paint", 7), ("cheese", 7), ("hallway2", 3)] {
            let (model, steps) = (exact(name), blanked(&simulate(name, 60, Some(length)).1, 0.2, 1));
            let expected: Vec<_> =
                episodes(&steps).flat_map(|episode| by_enumeration(&model, episode)).collect();
            for chunk in [1, 3, 7, 10, 1000] {
                let found = smoothed(&model, &steps, chunk);
                assert_eq!(found.len(), steps.len());
                let gaps = found
                    .concat()
                    .into_iter()
                    .zip(expected.concat())
                    .map(|(found, expected)| found - expected);
                assert!(gaps.into_iter().all(|gap| gap.abs() < 1e-12), "{name} in chunks of {chunk}");
            }
        }
    }

    #[test]
    fn smoothing_all_at_once_gives_the_same_bits() {
        for (name, length) in [("tiger", 1), ("tiger", 60), ("paint", 61), ("cheese", 61), ("hallway2", 60)] {
            for episode_length in [None, Some(7)] {
                let (model, steps) =
                    (exact(name), blanked(&simulate(name, length, episode_length).1, 0.2, 1));
                let at_once = HiddenStates::of(&model).unwrap().smoothed(&steps);
                assert_eq!(at_once, smoothed(&model, &steps, 10).concat(), "{name}");
            }
        }
    }

    #[test]
    fn impossible_steps_and_unknown_labels_still_give_distributions() {
        for name in ["cheese", "hallway2"] {
            let (model, mut rng) = (exact(name), crate::numeric::Rng::from_word(1));
            let step = |index| Step {
                pair: Pair::new(
                    rng.below(model.alphabet.actions + 1),
                    rng.below(model.alphabet.observations + 1),
                ),
                reward: 0.0,
                starts_episode: index == 0,
            };
            let steps: Vec<Step> = (0..5000).map(step).collect();
            assert!(smoothed(&model, &steps, 300).into_iter().all(crate::numeric::vector::is_distribution));
        }
    }
}
