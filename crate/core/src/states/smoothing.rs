//! The probability of each state at each step, given the whole episode.
//!
//! Rule: γ ∝ α ⊙ β, where α' ∝ α M(ao) and β ∝ M(ao) β'. It is exact however long an episode is: β is kept only at
//! the ends of chunks, and worked out again within each.
//! Source: the forward-backward pass, as in Rabiner 1989.

use super::HiddenStates;
use crate::domain::Pair;
use crate::numeric::vector::{add_scaled, dot, normalise};
use crate::numeric::{Matrix, out_of_line, unrolled};
use crate::steps::Step;
use alloc::{vec, vec::Vec};

/// A chunk holds about so many numbers, and at least so many steps.
const CHUNK_NUMBERS: usize = 1 << 19;
const LEAST_CHUNK: usize = 256;
/// Before each step, the state is drawn afresh with this chance. That matters only where the step is otherwise impossible.
const JUMP: f64 = 1e-60;

/// Gives the probabilities step by step. The state of a step is the one that it leads to.
pub struct Smoother<'both> {
    states: &'both HiddenStates<'both>,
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
        let size = states.count();
        let (mut ends, mut spare) = (vec![vec![1.0; size]; steps.len().div_ceil(chunk)], vec![0.0; size]);
        for (place, steps) in steps.chunks(chunk).enumerate().skip(1).rev() {
            let going_on = steps.iter().take_while(|step| !step.starts_episode).count();
            let mut later = if going_on == steps.len() { ends[place].clone() } else { vec![1.0; size] };
            for step in steps[..going_on].iter().rev() {
                states.step_back(step.pair, &later, &mut spare);
                core::mem::swap(&mut later, &mut spare);
            }
            ends[place - 1] = later;
        }
        Self {
            states,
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
        let (size, steps) = (self.states.count(), &self.steps[self.next..]);
        let steps = &steps[..steps.len().min(self.chunk)];
        self.rows.resize(steps.len() * size, 0.0);
        self.rows[(steps.len() - 1) * size..].copy_from_slice(&self.ends[self.next / self.chunk]);
        for (place, step) in steps.iter().enumerate().skip(1).rev() {
            let (earlier, later) = self.rows[(place - 1) * size..][..2 * size].split_at_mut(size);
            if step.starts_episode {
                earlier.fill(1.0)
            } else {
                self.states.step_back(step.pair, later, earlier)
            }
        }
    }

    /// Those of the next step, or `None` after the last.
    pub fn next_step(&mut self) -> Option<&[f64]> {
        let (states, step) = (self.states, self.steps.get(self.next)?);
        if self.next.is_multiple_of(self.chunk) {
            self.fill_backward();
        }
        states.step_on(step, &mut self.forward, &mut self.spare, Matrix::apply);
        let row = &mut self.rows[self.next % self.chunk * states.count()..][..states.count()];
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
    /// All that a [`Smoother`] gives, row by row and to the bit. It holds every row, and so takes a fraction of the time.
    pub fn smoothed(&self, steps: &[Step]) -> Vec<f64> {
        let mut rows = vec![0.0; steps.len() * self.count()];
        let mut room = vec![1.0; 3 * self.count()];
        unrolled!(size = self.count(), up to 16 => out_of_line(|| {
            let (forward, rest) = room.split_at_mut(size);
            let (backward, spare) = rest.split_at_mut(size);
            self.smooth_from_both_ends(steps, &mut rows, forward, backward, &mut spare[..size]);
        }));
        rows
    }

    /// Each pass mostly waits for its own last step, so the two take little longer together than one alone. Whichever
    /// reaches a row first leaves its vector there.
    #[inline(always)]
    fn smooth_from_both_ends(
        &self,
        steps: &[Step],
        rows: &mut [f64],
        forward: &mut [f64],
        backward: &mut [f64],
        spare: &mut [f64],
    ) {
        let size = forward.len();
        forward.copy_from_slice(self.linear.start());
        for (early, late) in (0..steps.len()).zip((0..steps.len()).rev()) {
            self.step_on(
                &steps[early],
                forward,
                spare,
                #[inline(always)]
                |operator, vector, product| operator.times_square(vector, product),
            );
            let row = &mut rows[early * size..][..size];
            if early <= late {
                row.copy_from_slice(forward)
            } else {
                combine(row, forward)
            }
            let row = &mut rows[late * size..][..size];
            if early < late {
                row.copy_from_slice(backward)
            } else {
                combine(row, backward)
            }
            if steps[late].starts_episode {
                backward.fill(1.0);
            } else {
                spare.copy_from_slice(backward);
                self.step_back_inlined(steps[late].pair, spare, backward);
            }
        }
    }

    #[inline(always)]
    fn step_on(
        &self,
        step: &Step,
        forward: &mut [f64],
        spare: &mut [f64],
        apply: impl Fn(&Matrix, &[f64], &mut [f64]),
    ) {
        if step.starts_episode {
            forward.copy_from_slice(self.linear.start());
        }
        if let Some(operator) = self.operator(step.pair) {
            spare.copy_from_slice(forward);
            add_scaled(spare, JUMP, &self.usual[..forward.len()]);
            apply(operator, spare, forward);
            normalise(forward);
        }
    }

    /// `None` for an action that the model cannot take.
    #[inline]
    fn operator(&self, pair: Pair) -> Option<&Matrix> {
        let filled = |pair| self.linear.operator(pair).filter(|operator| operator.stored() > 0);
        filled(pair).or_else(|| filled(Pair { observation: Pair::MISSING, ..pair }))
    }

    fn step_back(&self, pair: Pair, later: &[f64], earlier: &mut [f64]) {
        self.step_back_inlined(pair, later, earlier);
    }

    #[inline(always)]
    fn step_back_inlined(&self, pair: Pair, later: &[f64], earlier: &mut [f64]) {
        let Some(operator) = self.operator(pair) else { return earlier.copy_from_slice(later) };
        operator.square_times(later, earlier);
        normalise(earlier);
        let jump = JUMP * dot(&self.usual[..earlier.len()], earlier);
        earlier.iter_mut().for_each(|backward| *backward += jump);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::domain::builtin;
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
        for name in ["tiger", "paint", "cheese"] {
            let (model, steps) = (exact(name), blanked(&simulate(name, 60, Some(7)).1, 0.2, 1));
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
        let (model, mut rng) = (exact("cheese"), crate::numeric::Rng::from_word(1));
        let step = |index| Step {
            pair: Pair::new(rng.below(5), rng.below(8)),
            reward: 0.0,
            starts_episode: index == 0,
        };
        let steps: Vec<Step> = (0..5000).map(step).collect();
        assert!(smoothed(&model, &steps, 300).into_iter().all(crate::numeric::vector::is_distribution));
    }
}
