//! A gated recurrent network. docs/files.md gives its equations, in the names used here.

use crate::domain::{Alphabet, Pair};
use crate::numeric::units::{self, UNITS, Units, ZERO, add_rows, by_quad, dot, entries, exp, sigmoid};
use crate::numeric::vector::normalise;
use alloc::{vec, vec::Vec};
use core::ops::Range;
use wide::f32x4;

/// The update gate, the reset gate and the candidate state each have weights of their own.
pub(crate) const GATES: usize = 3;
/// With more pairs of classes than this, most are too rare to learn an input of their own.
const MAX_PAIRS: usize = 256;
/// Keeps every sum far from overflow.
const MAX_WEIGHT: f32 = 1e6;

/// One layer of gated recurrent units, and a softmax that reads them. Source: Cho et al. 2014.
#[derive(Clone, Debug, PartialEq)]
pub struct Network {
    /// The actions of a class share their weights.
    pub(crate) action_classes: Vec<u16>,
    /// So do the observations.
    pub(crate) observation_classes: Vec<u16>,
    /// What each observation's probability is in proportion to while the weights are 0.
    pub(crate) priors: Vec<f64>,
    pub(crate) layout: Layout,
    pub(crate) weights: Vec<Units>,
}

/// Where each table lies among the rows of weights.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Layout {
    /// How many classes there are of each.
    pub actions: usize,
    pub observations: usize,
    /// For each gate, a row for each unit of the state before.
    pub recurrent: Range<usize>,
    /// A row for each gate: the bias, the start, each action, each observation, a missing one, and any pairs.
    pub inputs: Range<usize>,
    /// For each action, a gain and a shift.
    pub readouts: Range<usize>,
    /// A row for each observation.
    pub outputs: Range<usize>,
}

impl Layout {
    /// For the class of each action and of each observation.
    pub fn new(action_classes: &[u16], observation_classes: &[u16]) -> Self {
        let count = |classes: &[u16]| classes.iter().max().map_or(0, |&last| usize::from(last) + 1);
        let (actions, observations) = (count(action_classes), count(observation_classes));
        let pairs = actions.saturating_mul(observations + 1);
        let pairs = if actions > 1 && pairs <= MAX_PAIRS { pairs } else { 0 };
        let mut end = 0;
        let mut take = |rows: usize| {
            end += rows;
            end - rows..end
        };
        Self {
            actions,
            observations,
            recurrent: take(GATES * UNITS),
            inputs: take(GATES * (3 + actions + observations + pairs)),
            readouts: take(2 * actions),
            outputs: take(observations),
        }
    }

    /// The first rows of the inputs that add up to a pair of classes, or to the start of an episode.
    pub fn inputs_of(&self, classes: Option<Pair>) -> impl Iterator<Item = usize> + use<> {
        let [action, observation, pair] = classes.map_or([1, usize::MAX, usize::MAX], |classes| {
            let action = usize::from(classes.action);
            let observation = usize::from(classes.observation).min(self.observations);
            let pair = action * (self.observations + 1) + observation;
            [2 + action, 2 + self.actions + observation, 3 + self.actions + self.observations + pair]
        });
        let (first, count) = (self.inputs.start, self.inputs.len() / GATES);
        let given = [0, action, observation, pair].into_iter().take_while(move |&input| input < count);
        given.map(move |input| first + GATES * input)
    }

    /// The row of an action class's gain. Its shift is the next.
    pub fn readout_of(&self, action: u16) -> usize {
        self.readouts.start + 2 * usize::from(action)
    }

    /// Takes in a pair of classes, or the start of an episode.
    #[inline(never)]
    pub fn advance(&self, weights: &[Units], before: &Units, classes: Option<Pair>, cell: &mut Cell) {
        let mut input = [ZERO; GATES];
        self.inputs_of(classes).for_each(|row| units::add(&mut input, &weights[row..]));
        let mut sums = [input[0], input[1], ZERO];
        for (sum, rows) in sums.iter_mut().zip(weights[self.recurrent.clone()].chunks(UNITS)) {
            add_rows(sum, rows, entries(core::slice::from_ref(before)), 1);
        }
        sigmoid(&mut sums[..2]);
        [cell.update, cell.reset, cell.recalled] = sums;
        // tanh x = 2 sigmoid(2 x) - 1.
        let mut half = [by_quad(|quad| (input[2][quad] + cell.reset[quad] * cell.recalled[quad]) * 2.0)];
        sigmoid(&mut half);
        cell.candidate = by_quad(|quad| half[0][quad] * 2.0 - 1.0);
        cell.state =
            by_quad(|quad| cell.candidate[quad] + cell.update[quad] * (before[quad] - cell.candidate[quad]));
    }

    /// What the softmax reads of a state, for an action class.
    #[inline(never)]
    pub fn features(&self, weights: &[Units], state: &Units, action: u16) -> Units {
        let (gain, shift) = (&weights[self.readout_of(action)], &weights[self.readout_of(action) + 1]);
        by_quad(|quad| state[quad] * (gain[quad] + 1.0) + shift[quad])
    }

    /// Writes e to the power of each observation class's logit, less the largest logit.
    #[inline(never)]
    pub fn odds(&self, weights: &[Units], features: &Units, odds: &mut [f32x4]) {
        let mut largest = f32::MIN;
        for (logit, row) in bytemuck::cast_slice_mut(odds).iter_mut().zip(&weights[self.outputs.clone()]) {
            *logit = dot(row, features);
            largest = if *logit > largest { *logit } else { largest };
        }
        odds.iter_mut().for_each(|quad| *quad = exp(*quad - largest));
    }
}

/// What one step computes.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cell {
    /// The share of the state before that is kept.
    pub update: Units,
    /// The share of `recalled` that reaches the candidate.
    pub reset: Units,
    pub recalled: Units,
    pub candidate: Units,
    pub state: Units,
}

impl Network {
    /// The length of the state, and of each row of weights.
    pub const UNITS: usize = UNITS;

    /// From the parts that a file holds. `None` if they do not fit each other and the alphabet.
    pub fn from_parts(
        alphabet: Alphabet,
        action_classes: Vec<u16>,
        observation_classes: Vec<u16>,
        priors: Vec<f64>,
        numbers: &[f64],
    ) -> Option<Self> {
        let layout = Layout::new(&action_classes, &observation_classes);
        let is_sound = [action_classes.len(), observation_classes.len()]
            == [alphabet.actions, alphabet.observations]
            && numbers.len() == layout.outputs.end * UNITS
            && numbers.iter().all(|number| number.abs() <= f64::from(MAX_WEIGHT))
            && priors.len() == alphabet.observations
            && priors.iter().all(|&prior| prior > 0.0 && prior <= 1.0);
        is_sound.then(|| {
            let mut weights = vec![ZERO; layout.outputs.end];
            narrow(numbers, &mut weights);
            Self { action_classes, observation_classes, priors, layout, weights }
        })
    }

    /// The class of each action, that of each observation, the priors, and the weights row by row.
    pub fn parts(&self) -> (&[u16], &[u16], &[f64], &[f32]) {
        (&self.action_classes, &self.observation_classes, &self.priors, entries(&self.weights))
    }

    /// An observation that the network does not have counts as missing. `None` for such an action.
    pub(crate) fn classes_of(&self, pair: Pair) -> Option<Pair> {
        let observation = self.observation_classes.get(usize::from(pair.observation));
        let action = *self.action_classes.get(usize::from(pair.action))?;
        Some(Pair { action, observation: observation.copied().unwrap_or(Pair::MISSING) })
    }

    /// Moves a state past a pair. Without one, or after an unknown action, it is the start of an episode.
    #[inline(never)]
    pub(super) fn update(&self, state: &mut Vec<f64>, pair: Option<Pair>) {
        let (mut before, mut cell) = ([ZERO], Cell::default());
        let classes = pair.and_then(|pair| self.classes_of(pair));
        if classes.is_some() {
            narrow(state, &mut before);
        }
        self.layout.advance(&self.weights, &before[0], classes, &mut cell);
        state.clear();
        state.extend(entries(&[cell.state]).iter().map(|&entry| f64::from(entry)));
    }

    /// Writes the probability of each observation.
    #[inline(never)]
    pub(super) fn predict(&self, state: &[f64], action: u16, prediction: &mut [f64]) {
        let (mut units, mut odds) = ([ZERO], vec![f32x4::ZERO; self.layout.observations.div_ceil(4)]);
        narrow(state, &mut units);
        let features =
            self.layout.features(&self.weights, &units[0], self.action_classes[usize::from(action)]);
        self.layout.odds(&self.weights, &features, &mut odds);
        let odds: &[f32] = bytemuck::cast_slice(&odds);
        for ((probability, &class), prior) in
            prediction.iter_mut().zip(&self.observation_classes).zip(&self.priors)
        {
            *probability = prior * f64::from(odds[usize::from(class)]);
        }
        normalise(prediction);
    }
}

#[inline(never)]
fn narrow(numbers: &[f64], rows: &mut [Units]) {
    for (entry, &number) in units::entries_mut(rows).iter_mut().zip(numbers) {
        *entry = number as f32;
    }
}
