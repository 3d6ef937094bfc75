//! Fitting a model of one shape, and saying how good it is.

use crate::learner::hidden::{Move, Pace, Pass, Smoothing, Table};
use alloc::{vec, vec::Vec};

/// Small counts fade away, so that a model keeps only the transitions that the data asks for.
pub const SMOOTHING: Smoothing = Smoothing { discount: 0.25, returned: 0.1 };
pub const NEGLIGIBLE_BELIEF: f32 = 1e-5;
/// Well below the 1/2 of the Bayesian information criterion, since the aim is to predict.
const PRECISION_COST: f64 = 0.08;
/// There are so many ways to wire in one more state that one of them fits even noise a little.
const STATE_COST: f64 = 2.0;

#[derive(Clone, Debug)]
pub struct Fit {
    pub counts: Table,
    pub log_likelihood: f64,
    /// The cost of the model itself, in the same units.
    pub penalty: f64,
}

impl Fit {
    pub fn new(counts: Table, log_likelihood: f64) -> Self {
        Self { penalty: penalty(&counts), counts, log_likelihood }
    }

    /// Higher is better.
    pub fn score(&self) -> f64 {
        self.log_likelihood - self.penalty
    }

    pub fn state_count(&self) -> usize {
        self.counts.shape.state_count()
    }
}

fn penalty(counts: &Table) -> f64 {
    let states = STATE_COST * counts.shape.state_count() as f64;
    states + observation_penalty(counts) + cell_penalties(counts).iter().sum::<f64>()
}

/// The cost of saying which observations each lot has, going by how common they are.
fn observation_penalty(counts: &Table) -> f64 {
    let wiring = &counts.shape.wiring;
    let steps: f64 = wiring.occurrences.values().map(|&count| f64::from(count)).sum();
    let presence = |part: usize| counts.part(part).iter().sum::<f64>().min(1.0);
    let mut widths = vec![0.0; counts.shape.lots.len()];
    wiring.lots.iter().enumerate().for_each(|(part, &lot)| widths[lot] += presence(part));
    let cost = |(part, &lot): (usize, &usize)| {
        let frequency = f64::from(wiring.occurrences[&wiring.parts[part].observation?]) / steps;
        Some(presence(part) * libm::log1p(1.0 / (frequency * widths[lot].max(1.0))))
    };
    wiring.lots.iter().enumerate().filter_map(cost).sum()
}

/// What each count costs.
///
/// Rule: about ln(2/p) for saying that it is not zero, where p is the chance of that going by the rest of
/// its lot, and a little more with the logarithm of its size. A distribution adds up to 1, so it gets one
/// cell back. Without the first term a large, sparse model could learn the training steps by heart.
pub fn cell_penalties(counts: &Table) -> Vec<f64> {
    let cost = |count: f64, prior: f64| {
        let presence = count.min(1.0);
        let odds = presence / prior;
        presence * libm::log(odds + odds.max(1.0)) + PRECISION_COST * libm::log1p(count)
    };
    let (shape, totals, kinds) = (&counts.shape, counts.totals(), counts.losses(1.0));
    let refund = |&total: &f64| if total > 0.0 { cost(total, 1.0) / total } else { 0.0 };
    let refunds: Vec<f64> = totals.iter().map(refund).collect();
    let mut penalties = vec![0.0; counts.values.len()];
    for (extent, &lot) in shape.extents.iter().zip(&shape.wiring.lots) {
        let blind_guess = 1.0 / extent.outcomes.len() as f64;
        for place in extent.cells.clone().filter(|&place| counts.values[place] > 1e-3) {
            let (cell, count) = (shape.cells[place], counts.values[place]);
            let elsewhere = (kinds.by_outcome[cell.outcome as usize] - count / (count + 1.0)).max(0.0);
            let width = kinds.by_distribution[cell.distribution as usize].max(1.0);
            let prior = width * (elsewhere + blind_guess) / (kinds.by_lot[lot] + 1.0);
            penalties[place] = cost(count, prior) - count * refunds[cell.distribution as usize];
        }
    }
    penalties
}

/// When a climb stops: after `least` iterations at the earliest, and `most` at the latest.
#[derive(Clone, Copy)]
pub struct Goal {
    pub least: usize,
    pub most: usize,
    /// It has converged when three iterations change the log-likelihood by less than this.
    pub tolerance: f64,
    /// A score that is only to be beaten: the climb stops once it has, or is too slow to.
    pub rival: Option<f64>,
}

impl Goal {
    pub const fn new(least: usize, most: usize, tolerance: f64) -> Self {
        Self { least, most, tolerance, rival: None }
    }
}

/// The steps being fitted, and the work that may go into them.
#[derive(Clone, Copy)]
pub struct Climber<'search> {
    pub moves: &'search [Move],
    pub pace: &'search Pace,
    /// Once so much work is spent, climbs are cut short.
    pub deadline: u64,
}

impl Climber<'_> {
    pub fn is_late(&self) -> bool {
        self.pace.spent() >= self.deadline
    }

    /// The fit from a simpler model's counts, if it beats the holder.
    pub async fn contest(&self, counts: Table, holder: &Fit) -> Option<Fit> {
        let goal = Goal { rival: Some(holder.score()), ..Goal::new(3, 15, 0.0) };
        Some(self.climb(counts, goal).await).filter(|fit| fit.score() > holder.score())
    }

    /// EM with Nesterov's momentum, which is dropped whenever it points against the next step of EM
    /// (O'Donoghue and Candès 2015).
    pub async fn climb(&self, mut guess: Table, goal: Goal) -> Fit {
        let (mut previous, mut streak, mut history) = (guess.clone(), 0.0, Vec::new());
        loop {
            let model = guess.probabilities(SMOOTHING);
            let (counts, log_likelihood) =
                Pass::new(&model, NEGLIGIBLE_BELIEF).over(self.moves, self.pace).await;
            history.push(log_likelihood);
            let done = history.len();
            let gain = |span: usize| log_likelihood - history[done.saturating_sub(span + 1)];
            let settled = done >= goal.least && (gain(3).abs() < goal.tolerance || self.is_late());
            let is_decided = |rival: f64| {
                let lack = rival - log_likelihood + penalty(&counts);
                lack < 0.0 || lack > 2.0 + gain(1).max(0.0) * (goal.most - done) as f64
            };
            if settled || done == goal.most || (done >= goal.least && goal.rival.is_some_and(is_decided)) {
                return Fit::new(counts, log_likelihood);
            }
            let steps = counts.values.iter().zip(&guess.values).zip(&previous.values);
            let agreement: f64 =
                steps.map(|((now, guessed), before)| (now - guessed) * (now - before) / (now + 1.0)).sum();
            streak = if agreement > 0.0 && done > 1 { streak + 1.0 } else { 0.0 };
            let momentum = streak / (streak + 2.0);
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
