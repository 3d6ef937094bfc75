//! Making a model smaller: states that the data does not tell apart become one.

use super::fit::{NEGLIGIBLE_BELIEF, Optimiser, SMOOTHING, ScoredModel, cell_penalties};
use crate::learner::hidden::{ForwardBackward, MAIN, Parameters, Shape};
use crate::numeric::sort_by;
use alloc::{vec, vec::Vec};
use core::ops::Range;

/// Factors are kept in this range and multiplied this many at a time, which an `f64` can hold.
const FACTOR_RANGE: [f64; 2] = [1e-6, 1e6];
const FACTORS_AT_ONCE: usize = 32;
/// A product that has left this range is moved into its logarithm.
const PRODUCT_RANGE: Range<f64> = 1e-100..1e100;
/// Keeps the shares of two states that were never visited defined.
const LEAST_VISITS: f64 = 1e-9;
/// A state with less weight at a step gets no row there. Higher is faster, and less exact.
const NEGLIGIBLE_WEIGHT: f64 = 1e-3;
/// What a row counts as, in multiplications: for each of its cells, and for itself.
const WORK_PER_CELL: usize = 8;
const WORK_PER_ROW: usize = 50;
/// A merger saves about this share of the penalty of the cheaper state.
const SHARE_SAVED: f64 = 0.7;
/// One state in so many is not worth a refit of its own.
const MANY_STATES: usize = 100;
/// In so large a model, merging ends with a batch of less than one state in so many.
const SLIGHT_ONE_IN: usize = 12;
/// All promising mergers are tried at once, then these fractions of them, since their losses can interact.
const BATCH_DIVISORS: [usize; 3] = [1, 2, 4];
/// The estimates leave out what refitting wins back, so this many mergers are tried alone, promising or not.
const SINGLE_MERGERS: usize = 2;

pub struct Merger {
    group: usize,
    states: [usize; 2],
    /// The estimated fall in the score.
    cost: f64,
}

/// For each two states of a group, the log-likelihood lost by merging them at one step, summed over the
/// steps. Source: Petrov et al. 2006, section 2.3.
struct MergeLosses {
    size: usize,
    /// Row i, column j: the share of i in the visits to both.
    shares: Vec<f64>,
    products: Vec<f64>,
    losses: Vec<f64>,
    steps: usize,
    /// 1 for each state that has not had its row at this step.
    open: Vec<f64>,
}

impl MergeLosses {
    fn new(visits: &[f64]) -> Self {
        let size = visits.len();
        let share = |cell: usize| {
            (visits[cell / size] + LEAST_VISITS)
                / (visits[cell / size] + visits[cell % size] + 2.0 * LEAST_VISITS)
        };
        let shares = (0..size * size).map(share).collect();
        Self {
            size,
            shares,
            products: vec![1.0; size * size],
            losses: vec![0.0; size * size],
            steps: 0,
            open: vec![1.0; size],
        }
    }

    /// Takes in one step's α, which adds up to 1, and β, for which α · β = 1. Returns the work done.
    fn add(&mut self, forward: &[f64], backward: &[f64]) -> usize {
        let (size, mut rows) = (self.size, 1);
        self.open.fill(1.0);
        for state in (0..size).filter(|&state| forward[state] * (1.0 + backward[state]) > NEGLIGIBLE_WEIGHT) {
            let (own_forward, own_backward) = (forward[state], backward[state]);
            self.open[state] = 0.0;
            let row = self.products[state * size..][..size].iter_mut().zip(&self.shares[state * size..]);
            for ((product, share), ((forward, backward), open)) in
                row.zip(forward.iter().zip(backward).zip(&self.open))
            {
                let factor =
                    1.0 + open * (own_forward - (own_forward + forward) * share) * (backward - own_backward);
                *product *= factor.clamp(FACTOR_RANGE[0], FACTOR_RANGE[1]);
            }
            rows += 1;
        }
        self.steps += 1;
        if self.steps.is_multiple_of(FACTORS_AT_ONCE) {
            for (product, loss) in self.products.iter_mut().zip(&mut self.losses) {
                if !PRODUCT_RANGE.contains(product) {
                    *loss -= libm::log(core::mem::replace(product, 1.0));
                }
            }
        }
        rows * (WORK_PER_CELL * size + WORK_PER_ROW)
    }

    fn loss(&self, first: usize, second: usize) -> f64 {
        let one_way = |cell: usize| self.losses[cell] - libm::log(self.products[cell]);
        one_way(first * self.size + second) + one_way(second * self.size + first)
    }
}

/// The penalties of the cells in each state's rows and columns.
fn state_penalties(counts: &Parameters) -> Vec<f64> {
    let (shape, penalties) = (&counts.shape, cell_penalties(counts));
    let mut by_state = vec![0.0; shape.state_count()];
    for (block, extent) in shape.tying.blocks.iter().zip(&shape.extents) {
        for (cell, penalty) in penalties[extent.cells.clone()].iter().enumerate() {
            by_state[shape.first_states[block.to] + cell % extent.columns] += penalty;
            if let Some(from) = block.from.filter(|&from| from >= MAIN) {
                by_state[shape.first_states[from] + cell / extent.columns] += penalty;
            }
        }
    }
    by_state
}

pub fn merged(counts: &Parameters, mergers: &[Merger]) -> Parameters {
    let shape = &counts.shape;
    let (mut sizes, mut shares) = (shape.sizes.clone(), shape.unchanged());
    for &Merger { group, states, .. } in mergers {
        let [kept, gone] = states.map(|state| shares[group][state].new);
        for share in &mut shares[group] {
            share.new = if share.new == gone { kept } else { share.new };
            share.new -= usize::from(share.new > gone);
        }
        sizes[group] -= 1;
    }
    counts.redistributed(Shape::new(shape.tying.clone(), sizes), &shares)
}

impl Optimiser<'_> {
    /// Mergers of different states, the most promising first.
    pub async fn mergers(&self, counts: &Parameters) -> Vec<Merger> {
        let (shape, visits, penalties) = (&counts.shape, counts.visits(), state_penalties(counts));
        let states_of =
            |group: usize| shape.first_states[group]..shape.first_states[group] + shape.sizes[group];
        let mut groups: Vec<MergeLosses> =
            (0..shape.sizes.len()).map(|group| MergeLosses::new(&visits[states_of(group)])).collect();
        let mut add_step =
            |group: usize, forward: &[f64], backward: &[f64]| groups[group].add(forward, backward);
        let model = counts.probabilities(SMOOTHING);
        ForwardBackward::new(&model, NEGLIGIBLE_BELIEF)
            .with_callback(&mut add_step)
            .expected_counts(self.sequence, self.pace)
            .await;

        let mut mergers: Vec<Merger> = Vec::new();
        for (group, losses) in groups.iter().enumerate() {
            let penalties = &penalties[states_of(group)];
            for second in 0..losses.size {
                mergers.extend((0..second).map(|first| {
                    let saving = SHARE_SAVED * penalties[first].min(penalties[second]);
                    Merger { group, states: [first, second], cost: losses.loss(first, second) - saving }
                }));
            }
        }
        sort_by(&mut mergers, |left, right| left.cost.total_cmp(&right.cost));
        let mut taken = vec![false; shape.state_count()];
        mergers.retain(|merger| {
            let states = merger.states.map(|state| shape.first_states[merger.group] + state);
            let is_free = states.iter().all(|&state| !taken[state]);
            states.into_iter().for_each(|state| taken[state] |= is_free);
            is_free
        });
        mergers
    }

    /// Merges states for as long as that raises the score.
    pub async fn merge_states(&self, mut fit: ScoredModel) -> ScoredModel {
        'smaller: while fit.state_count() > 1 {
            let mergers = self.mergers(&fit.counts).await;
            let promising = mergers.partition_point(|merger| merger.cost < 0.0);
            let batches =
                BATCH_DIVISORS.map(|divisor| promising / divisor).into_iter().filter(|&count| count > 1);
            let singles = if fit.state_count() > MANY_STATES { 0 } else { SINGLE_MERGERS };
            for batch in batches.map(|count| &mergers[..count]).chain(mergers.chunks(1).take(singles)) {
                if let Some(smaller) = self.fit_if_better(merged(&fit.counts, batch), &fit).await {
                    let is_slight =
                        fit.state_count() > MANY_STATES && batch.len() * SLIGHT_ONE_IN < fit.state_count();
                    fit = smaller;
                    if is_slight || self.is_late() { break } else { continue 'smaller }
                }
            }
            break;
        }
        fit
    }
}
