//! Which family is ahead, and which gets the next round.
//!
//! The automaton starts with all that counting could find, and the other families start from next to nothing. So they
//! are ranked among themselves, and their leader is then compared with it.

use super::family::FamilySearch;
use crate::learner::hidden::Family;
use alloc::vec::Vec;

/// The automaton is offered to the other families if it has no more states than this.
const FEW_CONTEXTS: usize = 72;
/// A model with fewer states is easier to read, and may lose so many nats a step to a larger one.
pub const FEWER_STATES_MARGIN: f64 = 0.0015;
/// In the forecast of a model whose states a long search has chosen.
const PENALTY_WEIGHT: f64 = 0.5;
/// While the automaton is ahead, the other families together get the work of a stage divided by this, and
/// at least the next.
const TRAILING_WORK_DIVISOR: u64 = 16;
const LEAST_TRAILING_WORK: u64 = 2_000_000_000;
/// A family that is behind goes on while this many times its last gain would put it ahead.
pub const ROUNDS_EXTRAPOLATED: f64 = 3.0;
/// The best model is transferred again once it has gained its penalty divided by this. Each transfer costs a fit
/// in every other family.
const TRANSFER_GAIN_DIVISOR: f64 = 5.0;

/// One stage of the search.
#[derive(Clone, Copy)]
pub struct Stage {
    pub steps: usize,
    /// Those steps, as a share of the last stage's.
    pub share: f64,
    /// The work that it may do.
    pub work: u64,
}

/// Families are named by their places.
pub struct Standing<'search> {
    families: &'search [FamilySearch],
    stage: Stage,
    /// The best but for the automaton's.
    pub leader: usize,
    pub best: usize,
    /// What the automaton must score to be the best.
    bar: f64,
    /// The others have had their share of work, and would still trail the automaton on all the steps.
    is_settled: bool,
}

impl<'search> Standing<'search> {
    pub fn new(families: &'search [FamilySearch], stage: Stage) -> Self {
        let others: Vec<&FamilySearch> = families.iter().filter(|entry| entry.automaton.is_none()).collect();
        let leader = (0..others.len())
            .fold(0, |best, next| if others[next].score() > others[best].score() { next } else { best });
        let FamilySearch { fit, failures, expected_gain, .. } = others[leader];
        let Some(automaton) = families.get(others.len()) else {
            return Self { families, stage, leader, best: leader, bar: fit.score(), is_settled: false };
        };
        let is_smaller = fit.state_count() < automaton.fit.state_count();
        let margin = if is_smaller { FEWER_STATES_MARGIN * stage.steps as f64 } else { 0.0 };
        let bar = fit.forecast(PENALTY_WEIGHT) + margin;
        let last_gain = if *failures == 0 { expected_gain / ROUNDS_EXTRAPOLATED } else { 0.0 };
        let hope = bar.max(fit.log_likelihood - fit.penalty * stage.share) + last_gain;
        let allowance = (stage.work / TRAILING_WORK_DIVISOR).max(LEAST_TRAILING_WORK);
        let is_settled =
            hope < automaton.score() && others.iter().map(|entry| entry.spent).sum::<u64>() > allowance;
        Self {
            stage,
            families,
            leader,
            best: if automaton.score() > bar { others.len() } else { leader },
            bar,
            is_settled,
        }
    }

    /// A family that has stalled, with a model that the others have yet to be offered.
    pub fn next_transfer(&self) -> Option<usize> {
        [self.leader, self.best].into_iter().find(|&place| {
            let entry = &self.families[place];
            entry.failures > 0
                && entry.score() > entry.transferred_score + entry.fit.penalty / TRANSFER_GAIN_DIVISOR
                && if entry.automaton.is_some() {
                    entry.fit.state_count() <= FEW_CONTEXTS
                } else {
                    !self.is_settled
                }
        })
    }

    /// Of the families that may yet be best, the one that has had the least work. The best gets a double share.
    pub fn next_round(&self, patience: usize) -> Option<usize> {
        let can_gain = |&(place, entry): &(usize, &FamilySearch)| {
            let (first, bar) = match entry.automaton {
                Some(_) => (self.best, self.bar),
                None if self.is_settled => return false,
                None => (self.leader, self.families[self.leader].score()),
            };
            let may_overtake = entry.failures == 0 && entry.score() + entry.expected_gain > bar;
            // Rounds of clones are dear, and what a stage adds to them counts for more than another try.
            let patience =
                if self.stage.share < 1.0 && entry.tying().family == Family::Clones { 1 } else { patience };
            if place == first { entry.failures < patience } else { may_overtake }
        };
        let active = self.families.iter().enumerate().filter(can_gain);
        active
            .min_by_key(|&(place, entry)| entry.spent >> usize::from(place == self.best))
            .map(|(place, _)| place)
    }
}
