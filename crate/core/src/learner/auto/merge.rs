//! Making a model smaller: states that the data does not tell apart become one.

use super::fit::{Climber, Fit, NEGLIGIBLE_BELIEF, SMOOTHING, cell_penalties};
use crate::learner::hidden::{MAIN, Pass, Shape, Table};
use alloc::{vec, vec::Vec};

/// Factors are kept in this range and multiplied this many at a time, which an `f64` can hold.
const FACTOR_RANGE: [f64; 2] = [1e-6, 1e6];
const FACTORS_AT_ONCE: usize = 32;
/// A merger saves about this share of the penalty of the cheaper state.
const SHARE_SAVED: f64 = 0.7;
/// One state in so many is not worth a refit of its own.
const MANY_STATES: usize = 100;

struct Merger {
    group: usize,
    states: [usize; 2],
    /// The estimated fall in the score.
    cost: f64,
}

/// For each two states of a group, the log-likelihood lost by confusing them at one step, summed over the
/// steps. Source: Petrov et al. 2006, section 2.3.
struct Confusions {
    size: usize,
    /// Row i, column j: the share of i in the visits to both.
    shares: Vec<f64>,
    products: Vec<f64>,
    losses: Vec<f64>,
    steps: usize,
    /// 1 for each state that has not had its row at this step.
    open: Vec<f64>,
}

impl Confusions {
    fn new(visits: &[f64]) -> Self {
        let size = visits.len();
        let share =
            |cell: usize| (visits[cell / size] + 1e-9) / (visits[cell / size] + visits[cell % size] + 2e-9);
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
        for state in (0..size).filter(|&state| forward[state] * (1.0 + backward[state]) > 1e-3) {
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
                if !(1e-100..1e100).contains(product) {
                    *loss -= libm::log(core::mem::replace(product, 1.0));
                }
            }
        }
        rows * (8 * size + 50)
    }

    fn loss(&self, first: usize, second: usize) -> f64 {
        let one_way = |cell: usize| self.losses[cell] - libm::log(self.products[cell]);
        one_way(first * self.size + second) + one_way(second * self.size + first)
    }
}

/// The penalties of the cells in each state's rows and columns.
fn state_penalties(counts: &Table) -> Vec<f64> {
    let (shape, penalties) = (&counts.shape, cell_penalties(counts));
    let mut by_state = vec![0.0; shape.state_count()];
    for (part, extent) in shape.wiring.parts.iter().zip(&shape.extents) {
        for (cell, penalty) in penalties[extent.cells.clone()].iter().enumerate() {
            by_state[shape.first_states[part.to] + cell % extent.columns] += penalty;
            if let Some(from) = part.from.filter(|&from| from >= MAIN) {
                by_state[shape.first_states[from] + cell / extent.columns] += penalty;
            }
        }
    }
    by_state
}

fn merged(counts: &Table, mergers: &[Merger]) -> Table {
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
    counts.shared_out(Shape::new(shape.wiring.clone(), sizes), &shares)
}

impl Climber<'_> {
    /// Mergers of different states, the most promising first.
    async fn mergers(&self, counts: &Table) -> Vec<Merger> {
        let (shape, visits, penalties) = (&counts.shape, counts.visits(), state_penalties(counts));
        let states_of =
            |group: usize| shape.first_states[group]..shape.first_states[group] + shape.sizes[group];
        let mut groups: Vec<Confusions> =
            (0..shape.sizes.len()).map(|group| Confusions::new(&visits[states_of(group)])).collect();
        let mut watch =
            |group: usize, forward: &[f64], backward: &[f64]| groups[group].add(forward, backward);
        let model = counts.probabilities(SMOOTHING);
        Pass::new(&model, NEGLIGIBLE_BELIEF).watched(&mut watch).over(self.moves, self.pace).await;

        let mut mergers: Vec<Merger> = Vec::new();
        for (group, confusions) in groups.iter().enumerate() {
            let penalties = &penalties[states_of(group)];
            for second in 0..confusions.size {
                mergers.extend((0..second).map(|first| {
                    let saving = SHARE_SAVED * penalties[first].min(penalties[second]);
                    Merger { group, states: [first, second], cost: confusions.loss(first, second) - saving }
                }));
            }
        }
        mergers.sort_by(|left, right| left.cost.total_cmp(&right.cost));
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
    pub async fn prune(&self, mut fit: Fit) -> Fit {
        'smaller: while fit.state_count() > 1 {
            let mergers = self.mergers(&fit.counts).await;
            let promising = mergers.partition_point(|merger| merger.cost < 0.0);
            // The estimates leave out what refitting wins back, so a few unpromising mergers are tried too.
            let batches = [promising, promising / 2, promising / 4].into_iter().filter(|&count| count > 1);
            let singles = if fit.state_count() > MANY_STATES { 0 } else { 2 };
            for batch in batches.map(|count| &mergers[..count]).chain(mergers.chunks(1).take(singles)) {
                if let Some(smaller) = self.contest(merged(&fit.counts, batch), &fit).await {
                    let is_slight = batch.len() * MANY_STATES < fit.state_count();
                    fit = smaller;
                    if is_slight || self.is_late() { break } else { continue 'smaller }
                }
            }
            break;
        }
        fit
    }
}
