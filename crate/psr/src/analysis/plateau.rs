use super::Point;
use crate::{Combination, Experiment, Job, Measure};
use psr_core::numeric::grouped;
use psr_formats::text;
use serde::Serialize;
use std::cell::OnceCell;

/// Error that falls by less than this factor over the last tenfold of data is remarked on.
const SLOW_FALL: f64 = 2.0;

/// Something worth saying about one curve.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Remark {
    /// The curve.
    pub combination: Combination,
    /// A few sentences.
    pub text: String,
}

/// Three significant digits, as the page writes them: 2.31×10⁻⁴, 0.0231, 4.9.
fn rounded(value: f64) -> String {
    let raised = |digit: u8| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(usize::from(digit - b'0'));
    match format!("{value:.2e}").split_once("e-").filter(|_| value < 0.01) {
        Some((digits, power)) => {
            format!("{digits}×10⁻{}", power.bytes().filter_map(raised).collect::<String>())
        }
        None => text::rounded(value, 3).to_string(),
    }
}

/// Only what was measured. Missing tests need not be the cause: a learner may do no better when it is given them all.
fn plateau(job: &Job, points: &[Point], dimension: &OnceCell<Option<usize>>) -> Option<Remark> {
    let combination = job.combination();
    let is_own = |point: &&Point| {
        (&point.domain, &point.learner, &point.sweep_value)
            == (&combination.domain, &combination.learner, &combination.sweep_value)
    };
    let mut scored =
        points.iter().filter(is_own).filter_map(|point| Some((point, point.mean(Measure::OfflineMse)?)));
    let (last, after) = scored.next_back()?;
    let (earlier, before) = scored.rfind(|(point, _)| point.steps <= last.steps / 10)?;
    let found = last.mean(Measure::CoreCorrect).filter(|_| after * SLOW_FALL >= before)?;
    let needed = dimension
        .get_or_init(|| job.source.tables()?.quick_dimension())
        .filter(|&needed| found <= needed as f64 - 0.5)?;
    let [before, after, found] = [before, after, found].map(rounded);
    let text = format!(
        "The error was {before} after {} steps, and {after} after {}. On average {found} of the world's {needed} \
         dimensions were found. The page's “Why it fails” tab measures how much of the error comes from the \
         missing ones.",
        grouped(earlier.steps),
        grouped(last.steps)
    );
    Some(Remark { combination, text })
}

/// Remarks on the curves of a finished experiment whose error has levelled off with core tests still missing.
/// `points` are in the order of [`summarise`](super::summarise).
pub fn plateaus(experiment: &Experiment, points: &[Point]) -> Vec<Remark> {
    let by_source = experiment.first_jobs().chunk_by(|left, right| left.source.is(&right.source));
    let remarks = by_source.flat_map(|jobs| {
        // It can take seconds, so it is worked out once for each world, and only if a curve needs it.
        let dimension = OnceCell::new();
        jobs.iter().filter_map(move |job| plateau(job, points, &dimension))
    });
    remarks.collect()
}
