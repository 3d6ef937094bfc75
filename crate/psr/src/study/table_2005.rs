use crate::Measure;
use crate::analysis::Point;
use psr_formats::sheet;
use serde::Serialize;

/// A row of Table 1 of McCracken and Bowling 2005.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Published {
    /// The world.
    pub domain: &'static str,
    /// The core tests that it needs.
    pub needed: usize,
    /// The tests that the constrained gradient chose.
    pub chosen: f64,
    /// Those of them that were independent.
    pub correct: f64,
    /// The step at which it chose the last.
    pub last_step: f64,
    /// The result of suffix-history that the paper quotes: the tests found, and the steps needed.
    pub suffix_history: Option<[f64; 2]>,
}

const fn row(
    domain: &'static str,
    needed: usize,
    [chosen, correct, last_step]: [f64; 3],
    suffix_history: Option<[f64; 2]>,
) -> Published {
    Published { domain, needed, chosen, correct, last_step, suffix_history }
}

/// Table 1, as published.
pub const PUBLISHED_2005: [Published; 8] = [
    row("float-reset", 5, [6.1, 4.5, 4000.0], None),
    row("tiger", 2, [4.0, 2.0, 1000.0], Some([2.0, 4000.0])),
    row("paint", 2, [2.6, 2.0, 4000.0], Some([2.0, 4000.0])),
    row("shuttle", 7, [8.7, 7.0, 2000.0], Some([7.0, 1_024_000.0])),
    row("maze-4x3", 10, [10.4, 8.6, 2000.0], Some([9.0, 1_024_000.0])),
    row("cheese", 11, [12.1, 9.6, 1000.0], Some([9.0, 32_000.0])),
    row("bridge", 5, [7.2, 5.0, 1000.0], Some([5.0, 1_024_000.0])),
    row("network", 7, [4.7, 4.5, 2000.0], Some([3.0, 2_048_000.0])),
];

/// Each figure of the rerun, beside the published one.
pub fn table_2005_csv(points: &[Point]) -> String {
    let mut rows = Vec::new();
    for Published { domain, chosen, correct, last_step, suffix_history, .. } in PUBLISHED_2005 {
        let found = suffix_history.map(|[found, _]| found);
        for (learner, measure, published) in [
            ("cg", Measure::Dimension, Some(chosen)),
            ("cg", Measure::CoreCorrect, Some(correct)),
            ("cg", Measure::LastCoreStep, Some(last_step)),
            ("suffix-history", Measure::Dimension, found),
            ("suffix-history", Measure::CoreCorrect, found),
        ] {
            let point = points.iter().find(|point| point.domain == domain && point.learner == learner);
            rows.push((domain, learner, measure, point.and_then(|point| point.mean(measure)), published));
        }
    }
    sheet::table(["domain", "learner", "measure", "here", "published"], rows)
}
