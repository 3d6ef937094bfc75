//! The E-step: Baum and Welch's forward-backward pass, a chunk of steps at a time.

use super::kernel::{Quad, add_scaled};
use super::sweep::{PackedFactors, Sweep, by_size, known};
use super::tying::{MAIN, START};
use super::{EncodedStep, Parameters};
use crate::learner::paced::Pace;
use crate::numeric::vector::{dot, normalise, scale};
use alloc::{vec, vec::Vec};

/// Memory is bounded by smoothing this many steps at a time.
const CHUNK_STEPS: usize = 2048;
/// The backward pass starts this far beyond the end of a chunk, or at the end of its episode.
const LOOKAHEAD: usize = 128;
/// Vectors of up to this many quads have loops of their own.
const MAX_NARROW: usize = 4;
/// The likelihood moves into its logarithm below this, well before it could underflow.
const LEAST_LIKELIHOOD: f64 = 1e-250;

// What each piece of work counts as, in multiplications. Budgets are in these units, so changing one changes results.
const WORK_PER_PARAMETER: u64 = 150;
const WORK_PER_CALLBACK: u64 = 300;

/// Where a pass left off. The default knows nothing of the state.
#[derive(Default)]
pub struct Belief(Vec<Quad>);

/// Receives each step's group, its α, which adds up to 1, and its β, for which α · β = 1. Returns its work.
pub type PosteriorCallback<'callback> = &'callback mut (dyn FnMut(usize, &[f64], &[f64]) -> usize + Send);

/// A model's probabilities laid out for speed, with the counts gathered so far.
pub struct ForwardBackward<'model> {
    model: &'model Parameters,
    packed: Vec<PackedFactors>,
    /// Where each block begins. Before the first lies an emission of all ones.
    places: Vec<usize>,
    weights: Vec<Quad>,
    transposed: Vec<Quad>,
    /// Recent counts, which are moved to `counts` before rounding can matter.
    tally: Vec<Quad>,
    tallied_steps: usize,
    counts: Parameters,
    /// The quads in the longest vector.
    stride: usize,
    /// α and β before the chunk's first step, and after each step.
    forward: Vec<Quad>,
    backward: Vec<Quad>,
    /// A state with less than this share of the belief is left out of long products.
    negligible: f32,
    /// Multiplications done, with an allowance for the rest of each step.
    work: u64,
    log_likelihood: f64,
    callback: Option<PosteriorCallback<'model>>,
}

/// Appends the sum of the square matrices at these places. An action whose outcome was never seen has none, and
/// leaves the state as it is.
fn push_sum(matrices: &mut Vec<Quad>, places: &[usize], states: usize) {
    let width = states.div_ceil(4);
    let mut total = vec![[0.0; 4]; 4 * width * width];
    places.iter().for_each(|&place| add_scaled(&mut total, 1.0, &matrices[place..]));
    if places.is_empty() {
        (0..states).for_each(|state| total[state * width + state / 4][state % 4] = 1.0);
    }
    matrices.extend(total);
}

impl<'model> ForwardBackward<'model> {
    pub fn new(model: &'model Parameters, negligible: f32) -> Self {
        let shape = &model.shape;
        let stride = shape.sizes.iter().max().map_or(1, |size| size.div_ceil(4));
        let (mut weights, mut places) = (vec![[1.0; 4]; stride], Vec::new());
        let mut transposed = weights.clone();
        for (place, (block, extent)) in shape.tying.blocks.iter().zip(&shape.extents).enumerate() {
            let (first, height, width) = (weights.len(), extent.rows.div_ceil(4), extent.columns.div_ceil(4));
            places.push(first);
            weights.resize(first + if block.from.is_some() { 4 * height * width } else { width }, [0.0; 4]);
            transposed.resize(weights.len(), [0.0; 4]);
            for (row, values) in model.block(place).chunks_exact(extent.columns).enumerate() {
                for (column, &value) in values.iter().enumerate() {
                    weights[first + row * width + column / 4][column % 4] = value as f32;
                    if block.from.is_some() {
                        transposed[first + column * height + row / 4][row % 4] = value as f32;
                    }
                }
            }
        }
        let mut packed = Vec::new();
        for factorisation in &shape.tying.factorisations {
            let extent = &shape.extents[factorisation.transition];
            let mut factors = PackedFactors {
                rows: extent.rows.div_ceil(4),
                columns: extent.columns.div_ceil(4),
                transition: places[factorisation.transition],
                emission: factorisation.emission.map_or(0, |emission| places[emission]),
            };
            if factorisation.transition == START {
                (factors.rows, factors.transition) = (stride, weights.len());
                let parts = shape.tying.summed_blocks(factorisation.pair.action);
                let parts: Vec<usize> = parts.map(|block| places[block]).collect();
                push_sum(&mut weights, &parts, extent.columns);
                push_sum(&mut transposed, &parts, extent.columns);
            }
            packed.push(factors);
        }
        Self {
            model,
            packed,
            places,
            tally: vec![[0.0; 4]; weights.len()],
            work: WORK_PER_PARAMETER * model.values.len() as u64,
            weights,
            transposed,
            tallied_steps: 0,
            counts: Parameters::zeros(shape.clone()),
            stride,
            forward: vec![[1.0; 4]; stride],
            backward: Vec::new(),
            negligible,
            log_likelihood: 0.0,
            callback: None,
        }
    }

    pub fn with_callback(self, callback: PosteriorCallback<'model>) -> Self {
        Self { callback: Some(callback), ..self }
    }

    /// The expected counts of the steps, and their log-likelihood.
    pub async fn expected_counts(mut self, sequence: &[EncodedStep], pace: &Pace) -> (Parameters, f64) {
        for first in (0..sequence.len()).step_by(CHUNK_STEPS) {
            self.smooth(&sequence[first..], CHUNK_STEPS);
            pace.spend(core::mem::take(&mut self.work)).await;
        }
        self.flush_tally();
        (self.counts, self.log_likelihood)
    }

    /// The expected counts of the first `counted` steps, going on from a belief and moving it past them.
    pub fn expected_counts_from(
        mut self,
        sequence: &[EncodedStep],
        counted: usize,
        belief: &mut Belief,
    ) -> Parameters {
        self.forward[..belief.0.len()].copy_from_slice(&belief.0);
        for first in (0..counted).step_by(CHUNK_STEPS) {
            self.smooth(&sequence[first..], CHUNK_STEPS.min(counted - first));
        }
        self.flush_tally();
        belief.0 = self.forward[..self.stride].to_vec();
        self.counts
    }

    /// Counts up to `most` of the steps, and looks ahead into the rest.
    fn smooth(&mut self, sequence: &[EncodedStep], most: usize) {
        let counted = most.min(sequence.len());
        let ahead =
            sequence[counted..].iter().take(LOOKAHEAD).take_while(|next| !next.starts_episode()).count();
        let sequence = &sequence[..counted + ahead];
        let length = self.forward.len().max((sequence.len() + 1) * self.stride);
        self.forward.resize(length, [0.0; 4]);
        self.backward.resize(length, [0.0; 4]);
        let is_one_group = !self.has_groups();
        match self.stride {
            1 => self.sweep::<1>(sequence, counted),
            2 if is_one_group => self.sweep::<2>(sequence, counted),
            3 if is_one_group => self.sweep::<3>(sequence, counted),
            MAX_NARROW if is_one_group => self.sweep::<MAX_NARROW>(sequence, counted),
            _ => self.sweep::<0>(sequence, counted),
        }
        self.report_posteriors(&sequence[..counted]);
        self.forward.copy_within(counted * self.stride..(counted + 1) * self.stride, 0);
        self.tallied_steps += counted;
        if self.tallied_steps >= self.tally.len() {
            self.flush_tally();
        }
    }

    fn report_posteriors(&mut self, sequence: &[EncodedStep]) {
        let Some(callback) = &mut self.callback else { return };
        let (shape, mut forward, mut backward) = (&self.model.shape, Vec::new(), Vec::new());
        for (index, step) in sequence.iter().enumerate() {
            let group = shape.tying.blocks[shape.tying.factorisations[step.factorisation()].transition].to;
            for (wide, narrow) in [(&mut forward, &self.forward), (&mut backward, &self.backward)] {
                let vector = &narrow[(index + 1) * self.stride..].as_flattened()[..shape.sizes[group]];
                wide.clear();
                wide.extend(vector.iter().copied().map(f64::from));
            }
            normalise(&mut forward);
            let evidence = dot(&forward, &backward);
            scale(&mut backward, 1.0 / evidence);
            self.work += WORK_PER_CALLBACK + callback(group, &forward, &backward) as u64;
        }
    }

    fn sweep<const WIDTH: usize>(&mut self, sequence: &[EncodedStep], counted: usize) {
        self.sweep_forward::<WIDTH>(sequence, counted);
        self.sweep_backward::<WIDTH>(sequence, counted);
    }

    #[inline(never)]
    fn sweep_forward<const WIDTH: usize>(&mut self, sequence: &[EncodedStep], counted: usize) {
        let (stride, weights, packed) = (known::<WIDTH>(self.stride), &self.weights[..], &self.packed[..]);
        let (mut sweep, has_groups) = (Sweep::new(weights, stride, self.negligible), self.has_groups());
        let (start, mut likelihood) = (&weights[self.places[START]..], 1.0);
        let (first, later) = self.forward.split_at_mut(stride);
        let mut before = &*first;
        for (index, (step, after)) in sequence.iter().zip(later.chunks_exact_mut(stride)).enumerate() {
            let (factors, belief) =
                (packed[step.factorisation()], if step.starts_episode() { start } else { before });
            let chance = by_size!(WIDTH, has_groups, factors, sweep.forward(factors, belief, after));
            if index < counted {
                likelihood *= f64::from(chance);
                if likelihood < LEAST_LIKELIHOOD {
                    self.log_likelihood += libm::log(core::mem::replace(&mut likelihood, 1.0));
                }
            }
            before = after;
        }
        self.log_likelihood += libm::log(likelihood);
        self.work += sweep.work;
    }

    #[inline(never)]
    fn sweep_backward<const WIDTH: usize>(&mut self, sequence: &[EncodedStep], counted: usize) {
        let (stride, weights, packed) = (known::<WIDTH>(self.stride), &self.weights[..], &self.packed[..]);
        let (mut sweep, has_groups) = (Sweep::new(weights, stride, self.negligible), self.has_groups());
        let (transposed, tally, forward) = (&self.transposed[..], &mut self.tally[..], &self.forward[..]);
        let (ones, start) = (&weights[..stride], self.places[START]);
        self.backward[sequence.len() * stride..][..stride].copy_from_slice(ones);
        for (index, step) in sequence.iter().enumerate().rev() {
            let factors = packed[step.factorisation()];
            let (before, after) = forward[index * stride..][..2 * stride].split_at(stride);
            let belief = if step.starts_episode() { &weights[start..] } else { before };
            let (earlier, later) = self.backward[index * stride..][..2 * stride].split_at_mut(stride);
            let counts = (index < counted).then_some(&mut *tally);
            by_size!(
                WIDTH,
                has_groups,
                factors,
                sweep.backward(factors, transposed, [belief, after, later], earlier, counts)
            );
            if step.starts_episode() {
                add_scaled(&mut tally[start..][..factors.rows], 1.0, &earlier[..factors.rows]);
                earlier.copy_from_slice(ones);
            }
        }
    }

    fn has_groups(&self) -> bool {
        self.model.shape.sizes.len() > MAIN + 1
    }

    /// Moves the tally into the counts. A transition's tally still lacks its own probability as a factor.
    fn flush_tally(&mut self) {
        let shape = &self.model.shape;
        for (factorisation, factors) in shape.tying.factorisations.iter().zip(&self.packed) {
            if factorisation.transition == START {
                let (own, summed) = self.tally.split_at_mut(factors.transition);
                for block in shape.tying.summed_blocks(factorisation.pair.action) {
                    add_scaled(
                        &mut own[self.places[block]..],
                        1.0,
                        &summed[..4 * factors.rows * factors.columns],
                    );
                }
            }
        }
        for ((block, extent), &place) in shape.tying.blocks.iter().zip(&shape.extents).zip(&self.places) {
            let tallies = self.tally[place..].chunks(extent.columns.div_ceil(4));
            let counts = self.counts.values[extent.cells.clone()].chunks_exact_mut(extent.columns);
            let chances = self.model.values[extent.cells.clone()].chunks_exact(extent.columns);
            for ((counts, chances), tallies) in counts.zip(chances).zip(tallies) {
                for ((count, chance), &tally) in counts.iter_mut().zip(chances).zip(tallies.as_flattened()) {
                    *count += f64::from(tally) * if block.from.is_some() { *chance } else { 1.0 };
                }
            }
        }
        self.tally.fill([0.0; 4]);
        self.tallied_steps = 0;
    }
}
