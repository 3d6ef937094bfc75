//! How many hidden states to show.
//!
//! Rule: take the fewest states whose held-out loss is within one standard error of the best, or one state unless the best
//! clearly beats no memory. If any of those states fails to come back in two or more refits, take the largest smaller model whose
//! states all do, provided that it keeps half of the gain.
//! Source: the rule of one standard error is from Breiman et al. 1984.

use super::comparison::{difference, lower, pooled};
use super::interval::mean_and_error;
use super::recovery::{Decoded, RECOVERED, matched};
use super::{Candidate, Comparison, Interval, LEAST_MARGIN_BITS};
use alloc::vec::Vec;
use serde::Serialize;

/// In bits per step. A smaller model that loses no more than this is preferred, however long the log.
pub const FEWER_STATES_BITS: f64 = 0.0005;
/// So is one that loses no more than this, over the whole log, for each state that it saves.
pub const BITS_PER_STATE: f64 = 2.0;
const LEAST_GAIN_KEPT: f64 = 0.5;

/// How the hidden-state models with at most so many states did.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct SizeScore {
    /// How many the model of the whole log has.
    pub states: usize,
    /// The held-out loss per step.
    pub bits: f64,
    /// That of its difference from the best size's.
    pub standard_error: f64,
    /// Whether each of its states, or groups of them, [is reliable](is_reliable).
    pub is_stable: bool,
    /// For each of those, its correlation with its match in each refit.
    #[serde(skip)]
    pub recovery: Vec<Vec<f64>>,
}

/// The sizes that a log's hidden-state model can have.
#[derive(Clone, Debug)]
pub struct Sizes {
    /// The largest first, down to one state.
    pub scores: Vec<SizeScore>,
    /// The fewest states that predict as well as any.
    pub predictive: usize,
    /// The number to show.
    pub suggested: usize,
}

/// In how many refits a state comes back.
pub fn recovered(correlations: &[f64]) -> usize {
    correlations.iter().filter(|&&correlation| correlation >= RECOVERED).count()
}

/// Whether it comes back in all the refits, or in all but one.
pub fn is_reliable(correlations: &[f64]) -> bool {
    recovered(correlations) + 1 >= correlations.len()
}

impl Comparison<'_> {
    /// From the models of the whole log, the largest first, each as its number of states and its decoding.
    pub fn sizes(&self, whole: &[(usize, &Decoded)]) -> Option<Sizes> {
        let (folds, counts) = (self.folds(Candidate::HiddenStates)?, &self.counts);
        let most = |states: usize| (states < whole[0].0).then_some(states);
        let losses = |states: usize| pooled(folds, &|fold| &fold.size(most(states)).losses);
        let best = whole.iter().map(|&(states, _)| losses(states)).reduce(lower)?;
        let score = |&(states, own): &(usize, &Decoded)| {
            let by_refit: Vec<_> =
                folds.iter().map(|fold| matched(own, &fold.size(most(states)).decoded)).collect();
            let of_group = |group: usize| by_refit.iter().map(|correlations| correlations[group]).collect();
            let recovery: Vec<Vec<f64>> = (0..own.len()).map(of_group).collect();
            SizeScore {
                states,
                bits: mean_and_error(&losses(states), counts).0,
                standard_error: mean_and_error(&difference(&losses(states), &best), counts).1,
                is_stable: states == 1 || recovery.iter().all(|correlations| is_reliable(correlations)),
                recovery,
            }
        };
        let scores: Vec<SizeScore> = whole.iter().map(score).collect();

        let (gain, least) =
            (Interval::new(&difference(&self.memoryless(), &best), counts), mean_and_error(&best, counts).0);
        let best_size = scores.iter().rfind(|size| size.bits <= least).map_or(0, |size| size.states);
        let is_near = |size: &&SizeScore| {
            let in_all = LEAST_MARGIN_BITS.max(BITS_PER_STATE * best_size.saturating_sub(size.states) as f64);
            let allowance = FEWER_STATES_BITS.max(in_all / self.scored_steps().max(1) as f64);
            size.bits - least <= size.standard_error.max(allowance)
        };
        let predictive =
            scores.iter().rfind(is_near).filter(|_| gain.low > 0.0).map_or(1, |size| size.states);
        let is_fit_to_show = |size: &&SizeScore| {
            size.states <= predictive
                && size.is_stable
                && size.bits - least <= (1.0 - LEAST_GAIN_KEPT) * gain.bits
        };
        let suggested = scores.iter().find(is_fit_to_show).map_or(predictive, |size| size.states);
        Some(Sizes { scores, predictive, suggested })
    }
}
