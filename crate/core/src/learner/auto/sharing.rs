//! Soft tying: a distribution borrows the counts of others that look like it.
//!
//! Rule: it is compared with the same state's under each other action, and with each other state's under the same
//! action. It takes the other's counts times the probability that the two are one, whose log-odds are what one
//! distribution saves in free numbers, less what it loses in log-likelihood.

use super::fit::NEGLIGIBLE_COUNT;
use crate::learner::hidden::{Family, MAIN, Parameters};
use crate::learner::paced::Pace;
use crate::numeric::collect_tree;
use crate::numeric::vector::{add_scaled, scale};
use alloc::{collections::BTreeMap, vec, vec::Vec};

/// In nats: the worth of one free number less, and the log-odds against two distributions being one.
const PARAMETER_COST: f64 = 1.3;
const PRIOR_COST: f64 = 1.0;
/// What comparing two cells counts as, in multiplications. A model that would need more than the limit is left as it is.
const WORK_PER_CELL: u64 = 60;
const MAX_WORK: u64 = 3_000_000_000;

/// A distribution's counts, over outcomes that mean the same for every action.
struct Row {
    is_transition: bool,
    cpd: usize,
    state: usize,
    counts: Vec<f64>,
}

fn chance_of_being_one(left: &[f64], right: &[f64]) -> f64 {
    let term = |count: f64| if count > NEGLIGIBLE_COUNT { count * libm::log(count) } else { 0.0 };
    let lost = |left: f64, right: f64| term(left) + term(right) - term(left + right);
    let (mut loss, mut kinds) = (-lost(left.iter().sum(), right.iter().sum()), 0.0);
    for (&left, &right) in left.iter().zip(right) {
        loss += lost(left, right);
        kinds += (left + right).min(1.0);
    }
    1.0 / (1.0 + libm::exp(loss + PRIOR_COST - PARAMETER_COST * (kinds - 1.0).max(0.0)))
}

/// The counts after borrowing. Each distribution keeps its total.
pub async fn shared_counts(mut counts: Parameters, pace: &Pace) -> Parameters {
    let (shape, states) = (counts.shape.clone(), counts.shape.state_count());
    let work = WORK_PER_CELL * (shape.cells.len() * (states + shape.cpds.len())) as u64;
    if shape.tying.family == Family::Clones || work > MAX_WORK {
        return counts;
    }
    let ranks: BTreeMap<u16, usize> = collect_tree(shape.tying.occurrences.keys().copied().zip(0..));
    let (mut rows, mut places) = (BTreeMap::<usize, Row>::new(), Vec::new());
    let blocks = shape.tying.blocks.iter().zip(&shape.extents).zip(&shape.tying.cpds);
    for ((block, extent), &cpd) in blocks.filter(|((block, _), _)| block.from.is_none_or(|from| from == MAIN))
    {
        let width = extent.outcomes.len();
        let (first, length) =
            block.observation.map_or((0, width), |seen| (ranks[&seen] * width, ranks.len() * width));
        for place in extent.cells.clone() {
            let (distribution, outcome) = (
                shape.cells[place].distribution as usize,
                first + shape.cells[place].outcome as usize - extent.outcomes.start,
            );
            let state = distribution - shape.cpds[cpd].start;
            let blank = || Row { is_transition: block.from.is_some(), cpd, state, counts: vec![0.0; length] };
            rows.entry(distribution).or_insert_with(blank).counts[outcome] = counts.values[place];
            places.push((place, distribution, outcome));
        }
    }
    let mut borrowed = BTreeMap::new();
    for (&distribution, row) in &rows {
        let mut sums = row.counts.clone();
        for other in rows.values().filter(|other| other.is_transition == row.is_transition) {
            if (other.cpd == row.cpd) != (other.state == row.state) {
                add_scaled(&mut sums, chance_of_being_one(&row.counts, &other.counts), &other.counts);
            }
        }
        let factor = row.counts.iter().sum::<f64>() / (sums.iter().sum::<f64>() + f64::MIN_POSITIVE);
        scale(&mut sums, factor);
        borrowed.insert(distribution, sums);
        pace.spend(work / rows.len() as u64).await;
    }
    for (place, distribution, outcome) in places {
        counts.values[place] = borrowed[&distribution][outcome];
    }
    counts
}
