//! What the folds' losses say: the answers to three questions.
//!
//! Rule: each answer compares a model with two rivals, and its effect is its gain on the better of them. One rival is a
//! simpler model. The other is the same model, denied what the question is about, so that it cannot win merely by
//! estimating better.

use super::interval::mean_and_error;
use super::job::Losses;
use super::{Candidate, FoldScores, Interval, MAX_LAG, WINDOWS};
use alloc::vec::Vec;
use serde::Serialize;

/// A no needs the gain to be below this many bits per step.
pub const NEGLIGIBLE_BITS: f64 = 0.01;
/// A learner keeps nothing that gains only a few bits in all, and then equals its rival in every block. So a memory that
/// is worth fewer bits than this over the whole log may go unnoticed, however narrow the interval.
pub const LEAST_NOTICED_BITS: f64 = 40.0;

/// The answer to a question.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Conclusion {
    /// The whole interval is above 0.
    Yes,
    /// No model gains 0.01 bits per step, and the log is long enough for one to have done so.
    No,
    /// The log does not say.
    Unsure,
}

/// An answer, with its effect.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Answer {
    /// Yes, no or unsure.
    pub conclusion: Conclusion,
    /// The bits per step that are gained.
    pub effect: Interval,
    /// The model that gains them.
    pub model: Candidate,
    /// In bits per step: a smaller gain could have been missed.
    pub least_seen: f64,
}

/// The kinds of model whose folds are all done.
pub struct Comparison<'scores> {
    done: Vec<(Candidate, Vec<&'scores FoldScores>)>,
    pub(super) counts: Vec<f64>,
}

pub(super) fn pooled(folds: &[&FoldScores], part: &dyn Fn(&FoldScores) -> &Losses) -> Losses {
    folds.iter().flat_map(|fold| part(fold)).copied().collect()
}

pub(super) fn difference(left: &[f64], right: &[f64]) -> Losses {
    left.iter().zip(right).map(|(left, right)| left - right).collect()
}

/// Those that are lower in all. The second are empty for a model that has no such rival.
pub(super) fn lower(left: Losses, right: Losses) -> Losses {
    if right.is_empty() || left.iter().sum::<f64>() <= right.iter().sum() { left } else { right }
}

impl<'scores> Comparison<'scores> {
    /// `scores` gives those of each fold, for a kind that is done. `None` until the model of the last steps is.
    pub fn new(scores: &dyn Fn(Candidate) -> Option<Vec<&'scores FoldScores>>) -> Option<Self> {
        let counts = pooled(&scores(Candidate::LastSteps)?, &|fold| &fold.counts);
        Some(Self {
            done: Candidate::ALL.into_iter().filter_map(|kind| Some((kind, scores(kind)?))).collect(),
            counts,
        })
    }

    /// The folds of one kind of model.
    pub(super) fn folds(&self, candidate: Candidate) -> Option<&[&'scores FoldScores]> {
        self.done.iter().find(|done| done.0 == candidate).map(|done| &done.1[..])
    }

    fn of_last_steps(&self, part: &dyn Fn(&FoldScores) -> &Losses) -> Losses {
        pooled(&self.done[0].1, part)
    }

    pub(super) fn memoryless(&self) -> Losses {
        self.of_last_steps(&|fold| &fold.memoryless.recorded)
    }

    /// How many steps were scored.
    pub fn scored_steps(&self) -> usize {
        self.counts.iter().sum::<f64>() as usize
    }

    /// The held-out loss of the model without memory, in bits per step.
    pub fn memoryless_bits(&self) -> f64 {
        mean_and_error(&self.memoryless(), &self.counts).0
    }

    /// How far back a model of counts looked, in the middle fold.
    pub fn lags(&self, candidate: Candidate) -> usize {
        let lags = || self.folds(candidate).into_iter().flatten().map(|fold| fold.lags);
        lags()
            .filter(|&own| 2 * lags().filter(|&other| other <= own).count() > lags().count())
            .min()
            .unwrap_or(0)
    }

    /// The model of far steps counts only where it looks further back than that of the last steps can.
    pub fn is_used(&self, candidate: Candidate) -> bool {
        candidate != Candidate::FarSteps || self.lags(candidate) > MAX_LAG
    }

    /// What a kind of model gains on no memory. Hidden states have at most `most_states`, if that is given.
    pub fn gain(&self, candidate: Candidate, most_states: Option<usize>) -> Option<Interval> {
        let losses = match candidate {
            Candidate::HiddenStates => pooled(self.folds(candidate)?, &|fold| &fold.size(most_states).losses),
            _ => pooled(self.folds(candidate)?, &|fold| &fold.losses.recorded),
        };
        Some(Interval::new(&difference(&self.memoryless(), &losses), &self.counts))
    }

    /// `rival` gives the losses that a kind of model is to beat. The answer is that of the model that gains most, among
    /// those that gain clearly if there are any. Only a yes can be given before every kind is done.
    fn answer(&self, rival: &dyn Fn(Candidate, &[&FoldScores]) -> Option<Losses>) -> Option<Answer> {
        let effects = self.done.iter().filter(|done| self.is_used(done.0)).filter_map(|(model, folds)| {
            let gains = difference(&rival(*model, folds)?, &pooled(folds, &|fold| &fold.losses.recorded));
            Some((*model, Interval::new(&gains, &self.counts)))
        });
        let rank = |effect: &Interval| (effect.low > 0.0, effect.bits);
        let (model, effect) =
            effects.reduce(|best, next| if rank(&next.1) > rank(&best.1) { next } else { best })?;
        let least_seen =
            (effect.high - effect.bits).max(LEAST_NOTICED_BITS / self.scored_steps().max(1) as f64);
        let conclusion = match effect {
            Interval { low, .. } if low > 0.0 => Conclusion::Yes,
            _ if self.done.len() < Candidate::ALL.len() => return None,
            Interval { high, .. } if high.max(least_seen) < NEGLIGIBLE_BITS => Conclusion::No,
            _ => Conclusion::Unsure,
        };
        Some(Answer { conclusion, effect, model, least_seen })
    }

    /// The two later questions can get a yes only if the first does.
    fn if_past_helps(&self, answer: Answer) -> Option<Answer> {
        let is_doubtful =
            answer.conclusion == Conclusion::Yes && self.past_helps()?.conclusion != Conclusion::Yes;
        Some(if is_doubtful { Answer { conclusion: Conclusion::Unsure, ..answer } } else { answer })
    }

    /// The rivals are no memory, and the model when it is told no earlier step.
    pub fn past_helps(&self) -> Option<Answer> {
        self.answer(&|_, folds| Some(lower(self.memoryless(), pooled(folds, &|fold| &fold.told_nothing))))
    }

    /// The rivals are no memory, and the model on shuffled episodes. Where order is nothing, the two orders are equally
    /// likely, so they have the same expected loss. A block of a shuffled episode may hold other steps, so that loss is
    /// taken relative to no memory.
    pub fn order_matters(&self) -> Option<Answer> {
        let other_steps =
            difference(&self.of_last_steps(&|fold| &fold.memoryless.shuffled), &self.memoryless());
        self.if_past_helps(self.answer(&|_, folds| {
            Some(lower(
                self.memoryless(),
                difference(&pooled(folds, &|fold| &fold.losses.shuffled), &other_steps),
            ))
        })?)
    }

    /// The rivals are the model of the last steps, and the model when it is told only the last few.
    pub fn beyond_last_steps(&self) -> Option<Answer> {
        self.if_past_helps(self.answer(&|model, folds| {
            let last_steps = self.of_last_steps(&|fold| &fold.losses.recorded);
            (model != Candidate::LastSteps).then(|| lower(last_steps, pooled(folds, &|fold| &fold.told_few)))
        })?)
    }

    /// For each of [`WINDOWS`], the share of a model's gain that it keeps. `None` unless the past helps. A network needs a
    /// few steps to settle, whatever the log, so the model is that of hidden states unless the network is clearly better.
    pub fn reach(&self) -> Option<[f64; WINDOWS.len()]> {
        let losses = |candidate| Some(pooled(self.folds(candidate)?, &|fold| &fold.losses.recorded));
        let lead = difference(&losses(Candidate::HiddenStates)?, &losses(Candidate::Recurrent)?);
        let better = if Interval::new(&lead, &self.counts).low > 0.0 {
            Candidate::Recurrent
        } else {
            Candidate::HiddenStates
        };
        let gain = self.gain(better, None)?;
        let folds = self.folds(better)?;
        let lost = |window: usize| folds.iter().map(|fold| fold.reach[window]).sum::<f64>();
        let helps = self.past_helps()?.conclusion == Conclusion::Yes && gain.low > 0.0 && lost(0) > 0.0;
        helps.then(|| core::array::from_fn(|window| (1.0 - lost(window) / lost(0)).clamp(0.0, 1.0)))
    }
}
