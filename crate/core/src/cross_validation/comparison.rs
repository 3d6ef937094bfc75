//! What the folds' losses say: the answers to three questions.
//!
//! Rule: each answer compares a model with two rivals, and its effect is its gain on the better of them. One rival is a
//! simpler model. The other is the same model, denied what the question is about, so that it cannot win merely by
//! estimating better.

use super::interval::mean_and_error;
use super::job::Losses;
use super::{Candidate, FoldScores, Interval, WINDOWS};
use alloc::vec::Vec;
use serde::Serialize;

/// A gain of fewer bits per step than this counts as none.
const NEGLIGIBLE_BITS: f64 = 0.01;

/// The answer to a question.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Conclusion {
    /// The whole interval is above 0.
    Yes,
    /// A gain of 0.01 bits per step would have been seen.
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

pub(super) fn lower(left: Losses, right: Losses) -> Losses {
    if left.iter().sum::<f64>() <= right.iter().sum() { left } else { right }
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
        self.of_last_steps(&|fold| &fold.memoryless[0])
    }

    /// How many steps were scored.
    pub fn scored_steps(&self) -> usize {
        self.counts.iter().sum::<f64>() as usize
    }

    /// The held-out loss of the model without memory, in bits per step.
    pub fn memoryless_bits(&self) -> f64 {
        mean_and_error(&self.memoryless(), &self.counts).0
    }

    /// How far back the model of the last steps looked, in the middle fold.
    pub fn lags(&self) -> usize {
        let lags = || self.done[0].1.iter().map(|fold| fold.lags);
        lags()
            .filter(|&own| 2 * lags().filter(|&other| other <= own).count() > lags().count())
            .min()
            .unwrap_or(0)
    }

    /// What a kind of model gains on no memory. Hidden states have at most `most_states`, if that is given.
    pub fn gain(&self, candidate: Candidate, most_states: Option<usize>) -> Option<Interval> {
        let losses = match candidate {
            Candidate::HiddenStates => pooled(self.folds(candidate)?, &|fold| &fold.size(most_states).losses),
            _ => pooled(self.folds(candidate)?, &|fold| &fold.losses[0]),
        };
        Some(Interval::new(&difference(&self.memoryless(), &losses), &self.counts))
    }

    /// `rival` gives the losses that a kind of model is to beat. The answer is that of the model that gains most, among
    /// those that gain clearly if there are any. Only a yes can be given before every kind is done.
    fn answer(&self, rival: &dyn Fn(Candidate, &[&FoldScores]) -> Option<Losses>) -> Option<Answer> {
        let effects = self.done.iter().filter_map(|(model, folds)| {
            let gains = difference(&rival(*model, folds)?, &pooled(folds, &|fold| &fold.losses[0]));
            Some((*model, Interval::new(&gains, &self.counts)))
        });
        let rank = |effect: &Interval| (effect.low > 0.0, effect.bits);
        let (model, effect) =
            effects.reduce(|best, next| if rank(&next.1) > rank(&best.1) { next } else { best })?;
        let conclusion = match effect {
            Interval { low, .. } if low > 0.0 => Conclusion::Yes,
            _ if self.done.len() < Candidate::ALL.len() => return None,
            // A model that does worse than its rival has only failed to learn, which shows nothing.
            Interval { bits, high, .. } if high - bits.min(0.0) < NEGLIGIBLE_BITS => Conclusion::No,
            _ => Conclusion::Unsure,
        };
        Some(Answer { conclusion, effect, model })
    }

    /// The two later questions can get a yes only if the first does.
    fn if_past_helps(&self, answer: Answer) -> Option<Answer> {
        let is_doubtful =
            answer.conclusion == Conclusion::Yes && self.past_helps()?.conclusion != Conclusion::Yes;
        Some(if is_doubtful { Answer { conclusion: Conclusion::Unsure, ..answer } } else { answer })
    }

    /// The rivals are no memory, and the model with a window of no steps.
    pub fn past_helps(&self) -> Option<Answer> {
        self.answer(&|model, folds| match model {
            Candidate::LastSteps => Some(self.memoryless()),
            _ => Some(lower(self.memoryless(), pooled(folds, &|fold| &fold.windowed[0]))),
        })
    }

    /// The rivals are a model of each episode's own frequencies, and the model on shuffled episodes. A block of a shuffled
    /// episode may hold other steps, so that loss is taken relative to no memory.
    pub fn order_matters(&self) -> Option<Answer> {
        let other_steps = difference(&self.of_last_steps(&|fold| &fold.memoryless[1]), &self.memoryless());
        self.if_past_helps(self.answer(&|_, folds| {
            let shuffled = difference(&pooled(folds, &|fold| &fold.losses[1]), &other_steps);
            Some(lower(self.of_last_steps(&|fold| &fold.order_free), shuffled))
        })?)
    }

    /// The rivals are the model of the last steps, and the model with a window of a few.
    pub fn beyond_last_steps(&self) -> Option<Answer> {
        self.if_past_helps(self.answer(&|model, folds| {
            let last_steps = self.of_last_steps(&|fold| &fold.losses[0]);
            (model != Candidate::LastSteps)
                .then(|| lower(last_steps, pooled(folds, &|fold| &fold.windowed[1])))
        })?)
    }

    /// For each of [`WINDOWS`], the share of a model's gain that it keeps. `None` unless the past helps. A network needs a
    /// few steps to settle, whatever the log, so the model is that of hidden states unless the network is clearly better.
    pub fn reach(&self) -> Option<[f64; WINDOWS.len()]> {
        let losses = |candidate| Some(pooled(self.folds(candidate)?, &|fold| &fold.losses[0]));
        let lead = difference(&losses(Candidate::HiddenStates)?, &losses(Candidate::Recurrent)?);
        let better = if Interval::new(&lead, &self.counts).low > 0.0 {
            Candidate::Recurrent
        } else {
            Candidate::HiddenStates
        };
        let gain = self.gain(better, None)?;
        let folds = self.folds(better)?;
        let lost = |window: usize| folds.iter().map(|fold| fold.reach[window]).sum::<f64>();
        let helps = self.past_helps()?.conclusion == Conclusion::Yes && gain.bits > 0.0 && lost(0) > 0.0;
        helps.then(|| core::array::from_fn(|window| (1.0 - lost(window) / lost(0)).clamp(0.0, 1.0)))
    }
}
