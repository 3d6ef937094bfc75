//! Who won an experiment, by how much, and whether chance could explain it.
//!
//! Rule: in each trial all learners see the same data, so two are compared by Student's paired t test on their
//! differences, trial by trial. Errors differ by factors, so their logarithms are compared; log loss is compared as
//! it is. The winner is picked after the results are in, so each p-value is multiplied by the number of pairs that
//! could have been compared (Bonferroni). Sources: Student 1908; Dunn 1961.

use super::Spread;
use crate::{Combination, Experiment, Job, Measure, Row};
use psr_core::numeric::{sort_by, sort_by_key};
use serde::Serialize;
use std::f64::consts::FRAC_PI_2;

/// Among learners that are equally good, a lead is called more than chance in about this share of experiments.
pub const SIGNIFICANCE: f64 = 0.05;
/// A learner often either finds a world's structure or misses it, and then a few trials can agree closely by luck.
pub const LEAST_TRIALS: usize = 5;
/// Smaller errors are rounding noise, and so are smaller differences.
const NOISE: f64 = 1e-12;

/// Whether the trials can tell a lead from chance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Evidence {
    /// There are enough, each with data of its own.
    Enough,
    /// There are fewer than [`LEAST_TRIALS`].
    FewTrials,
    /// They all use one log, so they are not independent.
    SameLog,
}

/// How another learner did against the winner.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Rival {
    /// The other learner.
    pub combination: Combination,
    /// Its mean less the winner's. It is 0 in a tie.
    pub gap: f64,
    /// Its mean over the winner's. There is none for log loss, or where the winner's error is 0.
    pub ratio: Option<f64>,
    /// In how many trials the winner did better.
    pub wins: usize,
    /// Two-sided, and corrected for the number of pairs. There is none without [`Evidence::Enough`].
    pub p_value: Option<f64>,
    /// Whether that is under [`SIGNIFICANCE`].
    pub beyond_chance: bool,
}

/// The learners that were scored on the same data.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Contest {
    /// The one with the lowest mean after its last step.
    pub winner: Combination,
    /// The others, best first. There is at least one.
    pub rivals: Vec<Rival>,
    /// How many trials they have all finished. No other trial is used.
    pub trials: usize,
    /// What those trials can show.
    pub evidence: Evidence,
    /// The value of a swept setting of the run, which they all share.
    pub shared_value: Option<String>,
}

struct Entrant {
    combination: Combination,
    /// Each trial with its score, in order.
    scores: Vec<(u32, f64)>,
}

impl Entrant {
    fn new(job: &Job, rows: &[Row], measure: Measure) -> Option<Self> {
        let combination = job.combination();
        let Combination { domain, learner, sweep_value, steps, .. } = &combination;
        let is_last = |row: &&Row| {
            (&row.steps, &row.learner, &row.sweep_value, &row.domain) == (steps, learner, sweep_value, domain)
        };
        let score = |row: &Row| Some((row.trial, row.get(measure).filter(|score| score.is_finite())?));
        let mut scores: Vec<(u32, f64)> = rows.iter().filter(is_last).filter_map(score).collect();
        sort_by_key(&mut scores, |score| score.0);
        scores.dedup_by_key(|score| score.0);
        (!scores.is_empty()).then_some(Self { combination, scores })
    }

    fn has(&self, trial: u32) -> bool {
        self.scores.binary_search_by_key(&trial, |score| score.0).is_ok()
    }

    fn mean(&self) -> f64 {
        self.scores.iter().map(|score| score.1).sum::<f64>() / self.scores.len() as f64
    }
}

/// The chance that Student's t lies further from 0 than this.
///
/// Rule: the finite series for whole degrees of freedom. Source: Abramowitz and Stegun 1964, 26.7.3 and 26.7.4.
fn student_tails(t: f64, freedom: usize) -> f64 {
    let cosine_squared = freedom as f64 / (freedom as f64 + t * t);
    let (sine, cosine) = (libm::sqrt(1.0 - cosine_squared), libm::sqrt(cosine_squared));
    let is_odd = freedom % 2 == 1;
    let (mut term, mut sum) = (if is_odd { cosine } else { 1.0 }, 0.0);
    for power in (freedom % 2..freedom - 1).step_by(2) {
        sum += term;
        term *= cosine_squared * (power + 1) as f64 / (power + 2) as f64;
    }
    let within = if is_odd { (libm::atan(sine / cosine) + sine * sum) / FRAC_PI_2 } else { sine * sum };
    (1.0 - within).max(0.0)
}

/// `pairs` is the number of comparisons to correct for, or `None` if the trials allow no test.
fn rival(winner: &Entrant, other: &Entrant, by_ratio: bool, pairs: Option<f64>) -> Rival {
    let scale = |score: f64| if by_ratio { libm::log(score.max(NOISE)) } else { score };
    let lead = |(own, its): (&(u32, f64), &(u32, f64))| {
        if (its.1 - own.1).abs() < NOISE { 0.0 } else { scale(its.1) - scale(own.1) }
    };
    let leads: Vec<f64> = winner.scores.iter().zip(&other.scores).map(lead).collect();
    // The lowest mean can be behind in the typical trial, which is no evidence for it.
    let ahead = Spread::of(&leads).filter(|lead| lead.mean > 0.0);
    let p_value = pairs.map(|pairs| {
        let tails = |lead: Spread| student_tails(lead.mean / lead.standard_error, lead.trials - 1);
        (pairs * ahead.map_or(1.0, tails)).min(1.0)
    });
    let (own, its) = (winner.mean(), other.mean());
    Rival {
        combination: other.combination.clone(),
        gap: if its - own < NOISE { 0.0 } else { its - own },
        ratio: (by_ratio && own >= NOISE).then_some(its / own),
        wins: leads.iter().filter(|&&lead| lead > 0.0).count(),
        p_value,
        beyond_chance: p_value.is_some_and(|p_value| p_value < SIGNIFICANCE),
    }
}

fn contest(jobs: &[&Job], rows: &[Row], measure: Measure, shared_value: Option<String>) -> Option<Contest> {
    let mut entrants: Vec<Entrant> = jobs.iter().filter_map(|job| Entrant::new(job, rows, measure)).collect();
    let mut shared: Vec<u32> = entrants.first()?.scores.iter().map(|score| score.0).collect();
    shared.retain(|&trial| entrants.iter().all(|entrant| entrant.has(trial)));
    for entrant in &mut entrants {
        entrant.scores.retain(|score| shared.binary_search(&score.0).is_ok());
    }
    sort_by(&mut entrants, |left, right| left.mean().total_cmp(&right.mean()));
    let (winner, others) = entrants.split_first().filter(|_| entrants.len() > 1 && !shared.is_empty())?;
    let evidence = match jobs[0].source.log() {
        Some(_) => Evidence::SameLog,
        None if shared.len() < LEAST_TRIALS => Evidence::FewTrials,
        None => Evidence::Enough,
    };
    let pairs = (evidence == Evidence::Enough).then_some((entrants.len() * others.len() / 2) as f64);
    let by_ratio = !matches!(measure, Measure::Bits | Measure::OnlineBits);
    Some(Contest {
        winner: winner.combination.clone(),
        rivals: others.iter().map(|other| rival(winner, other, by_ratio, pairs)).collect(),
        trials: shared.len(),
        evidence,
        shared_value,
    })
}

/// A contest for each world on which two or more learners have a final score. `measure` is one of which less is better.
///
/// The values of a learner's swept setting compete with each other. A swept setting of the run changes the data, so
/// each of its values has a contest of its own.
pub fn winners(experiment: &Experiment, rows: &[Row], measure: Measure) -> Vec<Contest> {
    let of_run = experiment.sweep().filter(|sweep| sweep.keys.iter().any(|key| !key.contains('.')));
    let values: Vec<Option<&String>> =
        of_run.map_or(vec![None], |sweep| sweep.values.iter().map(Some).collect());
    let mut contests = Vec::new();
    for jobs in experiment.first_jobs().chunk_by(|left, right| left.source.name() == right.source.name()) {
        for &value in &values {
            let takes_part = |job: &&Job| value.is_none() || job.combination().sweep_value.as_ref() == value;
            let jobs: Vec<&Job> = jobs.iter().filter(takes_part).collect();
            contests.extend(contest(&jobs, rows, measure, value.cloned()));
        }
    }
    contests
}
