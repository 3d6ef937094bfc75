//! Fitting a model of one shape, and saying how good it is.

use super::simplify::pool;
use crate::learner::hidden::{Cell, EncodedStep, ForwardBackward, Parameters, Smoothing};
use crate::learner::paced::Pace;
use alloc::{vec, vec::Vec};

/// Small counts fade away, so that a model keeps only the transitions that the data asks for.
pub const SMOOTHING: Smoothing = Smoothing { discount: 0.25, returned: 0.1 };
/// States with less of the belief are skipped. Higher is faster, and less exact.
pub const NEGLIGIBLE_BELIEF: f32 = 1e-5;
/// Well below the 1/2 of the Bayesian information criterion, since the aim is to predict.
const PRECISION_COST: f64 = 0.08;
/// There are so many ways to connect one more state that one of them fits even noise a little.
const STATE_COST: f64 = 2.0;
/// A smaller expected count is taken as zero, which spares its logarithm.
pub const NEGLIGIBLE_COUNT: f64 = 1e-3;
/// A simplified model starts near its optimum, so a short run shows whether it is better.
const AFTER_SIMPLIFYING: StoppingRule = StoppingRule::new(3, 15, 0.0);
/// Convergence is judged over this many iterations, since momentum makes single gains uneven.
const CONVERGENCE_SPAN: usize = 3;
/// A run gives up when its present rate would leave it this many nats short of its target. More gives up later.
const TARGET_SLACK: f64 = 2.0;
/// After k iterations in one direction the momentum is k / (k + this), as in Nesterov's schedule.
const MOMENTUM_DELAY: f64 = 2.0;

#[derive(Clone, Debug)]
pub struct ScoredModel {
    pub counts: Parameters,
    pub log_likelihood: f64,
    /// The cost of the model itself, in the same units.
    pub penalty: f64,
}

impl ScoredModel {
    pub fn new(counts: Parameters, log_likelihood: f64) -> Self {
        Self { penalty: penalty(&counts), counts, log_likelihood }
    }

    /// Higher is better.
    pub fn score(&self) -> f64 {
        self.log_likelihood - self.penalty
    }

    /// About its log-likelihood on as many new steps. The penalty overstates what it loses there. The optimism
    /// understates it, since it leaves out that the states were chosen too. So it is a weighted mean of the two.
    pub fn forecast(&self, penalty_weight: f64) -> f64 {
        self.log_likelihood - penalty_weight * self.penalty - (1.0 - penalty_weight) * self.optimism()
    }

    /// About how much lower its log-likelihood would be on new steps.
    ///
    /// Rule: 1 for each free number (Akaike 1974), but its whole penalty where it rests on a single step.
    pub fn optimism(&self) -> f64 {
        let (counts, totals) = (&self.counts, self.counts.totals());
        let cells = counts.shape.cells.iter().zip(&counts.values).zip(cell_penalties(counts));
        let optimism = |((cell, &count), penalty): ((&Cell, &f64), f64)| {
            let rarity = 1.0 / count.max(1.0);
            rarity * penalty + (1.0 - rarity) * (1.0 - count / totals[cell.distribution as usize].max(1.0))
        };
        cells.map(optimism).sum::<f64>() + observation_penalty(counts, &|count| 1.0 / count.max(1.0))
    }

    pub fn state_count(&self) -> usize {
        self.counts.shape.state_count()
    }
}

fn penalty(counts: &Parameters) -> f64 {
    let states = STATE_COST * counts.shape.state_count() as f64;
    states + observation_penalty(counts, &|_| 1.0) + cell_penalties(counts).iter().sum::<f64>()
}

/// The cost of saying which observations each CPD has, going by how common they are. Each is weighted by its count.
fn observation_penalty(counts: &Parameters, weight: &dyn Fn(f64) -> f64) -> f64 {
    let tying = &counts.shape.tying;
    let steps: f64 = tying.occurrences.values().map(|&count| f64::from(count)).sum();
    let presence = |block: usize| counts.block_total(block).min(1.0);
    let mut widths = vec![0.0; counts.shape.cpds.len()];
    tying.cpds.iter().enumerate().for_each(|(block, &cpd)| widths[cpd] += presence(block));
    let cost = |(block, &cpd): (usize, &usize)| {
        let frequency = f64::from(tying.occurrences[&tying.blocks[block].observation?]) / steps;
        Some(
            weight(counts.block_total(block))
                * presence(block)
                * libm::log1p(1.0 / (frequency * widths[cpd].max(1.0))),
        )
    };
    tying.cpds.iter().enumerate().filter_map(cost).sum()
}

/// What each count costs.
///
/// Rule: about ln(2/p) for saying that it is not zero, where p is the chance of that going by the rest of
/// its CPD, and a little more with the logarithm of its size. A distribution adds up to 1, so it gets one
/// cell back. Without the first term a large, sparse model could memorise the training steps.
pub fn cell_penalties(counts: &Parameters) -> Vec<f64> {
    let cost = |count: f64, prior: f64| {
        let presence = count.min(1.0);
        let odds = presence / prior;
        presence * libm::log(odds + odds.max(1.0)) + PRECISION_COST * libm::log1p(count)
    };
    let (shape, totals, kinds) = (&counts.shape, counts.totals(), counts.discounted_mass(1.0));
    let refund = |&total: &f64| if total > 0.0 { cost(total, 1.0) / total } else { 0.0 };
    let refunds: Vec<f64> = totals.iter().map(refund).collect();
    let mut penalties = vec![0.0; counts.values.len()];
    for (extent, &cpd) in shape.extents.iter().zip(&shape.tying.cpds) {
        let uniform = 1.0 / extent.outcomes.len() as f64;
        for place in extent.cells.clone().filter(|&place| counts.values[place] > NEGLIGIBLE_COUNT) {
            let (cell, count) = (shape.cells[place], counts.values[place]);
            let elsewhere = (kinds.by_outcome[cell.outcome as usize] - count / (count + 1.0)).max(0.0);
            let width = kinds.by_distribution[cell.distribution as usize].max(1.0);
            let prior = width * (elsewhere + uniform) / (kinds.by_cpd[cpd] + 1.0);
            penalties[place] = cost(count, prior) - count * refunds[cell.distribution as usize];
        }
    }
    penalties
}

/// When a run of EM stops: after `least` iterations at the earliest, and `most` at the latest.
#[derive(Clone, Copy)]
pub struct StoppingRule {
    pub least: usize,
    pub most: usize,
    /// It has converged when [`CONVERGENCE_SPAN`] iterations change the log-likelihood by less than this.
    pub tolerance: f64,
    /// A score that is only to be beaten: the run stops once it has, or is too slow to.
    pub target: Option<f64>,
}

impl StoppingRule {
    pub const fn new(least: usize, most: usize, tolerance: f64) -> Self {
        Self { least, most, tolerance, target: None }
    }
}

/// The steps being fitted, and the work that may go into them.
#[derive(Clone, Copy)]
pub struct Optimiser<'search> {
    pub sequence: &'search [EncodedStep],
    pub pace: &'search Pace,
    /// Once so much work is spent, runs of EM are cut short.
    pub deadline: u64,
    /// The CPDs in which all states are held to one distribution.
    pub pooled: &'search [usize],
}

impl Optimiser<'_> {
    pub fn is_late(&self) -> bool {
        self.pace.spent() >= self.deadline
    }

    /// The fit from a simpler model's counts, if it beats the incumbent.
    pub async fn fit_if_better(&self, counts: Parameters, incumbent: &ScoredModel) -> Option<ScoredModel> {
        let rule = StoppingRule { target: Some(incumbent.score()), ..AFTER_SIMPLIFYING };
        Some(self.run_em(counts, rule).await).filter(|fit| fit.score() > incumbent.score())
    }

    /// EM with Nesterov's momentum, which is dropped whenever it points against the next step of EM
    /// (O'Donoghue and Candès 2015).
    pub async fn run_em(&self, mut guess: Parameters, rule: StoppingRule) -> ScoredModel {
        let (mut previous, mut streak, mut history) = (guess.clone(), 0.0, Vec::new());
        loop {
            let model = guess.probabilities(SMOOTHING);
            let (mut counts, log_likelihood) = ForwardBackward::new(&model, NEGLIGIBLE_BELIEF)
                .expected_counts(self.sequence, self.pace)
                .await;
            self.pooled.iter().for_each(|&cpd| pool(&mut counts, cpd));
            history.push(log_likelihood);
            let done = history.len();
            let gain = |span: usize| log_likelihood - history[done.saturating_sub(span + 1)];
            let converged =
                done >= rule.least && (gain(CONVERGENCE_SPAN).abs() < rule.tolerance || self.is_late());
            let is_decided = |target: f64| {
                let shortfall = target - log_likelihood + penalty(&counts);
                shortfall < 0.0 || shortfall > TARGET_SLACK + gain(1).max(0.0) * (rule.most - done) as f64
            };
            if converged || done == rule.most || (done >= rule.least && rule.target.is_some_and(is_decided)) {
                return ScoredModel::new(counts, log_likelihood);
            }
            let steps = counts.values.iter().zip(&guess.values).zip(&previous.values);
            let agreement: f64 =
                steps.map(|((now, guessed), before)| (now - guessed) * (now - before) / (now + 1.0)).sum();
            streak = if agreement > 0.0 && done > 1 { streak + 1.0 } else { 0.0 };
            let momentum = streak / (streak + MOMENTUM_DELAY);
            for ((guessed, &now), &before) in
                guess.values.iter_mut().zip(&counts.values).zip(&previous.values)
            {
                // In proportion, so that no count turns negative.
                *guessed = now * (1.0 + momentum * (now - before) / (now.max(before) + f64::MIN_POSITIVE));
            }
            previous = counts;
        }
    }
}
