use crate::{Measure, Row};
use psr_core::numeric::{sort_by, sort_by_key};
use psr_formats::sheet::{self, text_cell};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// One measure across trials.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Spread {
    /// Their mean.
    pub mean: f64,
    /// 0 for a single trial.
    pub standard_error: f64,
    /// The least value.
    pub lowest: f64,
    /// The greatest value.
    pub highest: f64,
    /// How many values there are.
    pub trials: usize,
}

impl Spread {
    /// The spread of several trials' means. A single trial has only its own.
    pub fn across(trials: &[Self]) -> Option<Self> {
        match trials {
            [only] => Some(*only),
            _ => Self::of(&trials.iter().map(|trial| trial.mean).collect::<Vec<f64>>()),
        }
    }

    /// `None` without any values.
    pub fn of(values: &[f64]) -> Option<Self> {
        let (&first, count) = (values.first()?, values.len() as f64);
        let mean = values.iter().sum::<f64>() / count;
        let squares: f64 = values.iter().map(|value| (value - mean) * (value - mean)).sum();
        Some(Self {
            mean,
            standard_error: libm::sqrt(squares / (count * (count - 1.0).max(1.0))),
            lowest: values.iter().copied().fold(first, f64::min),
            highest: values.iter().copied().fold(first, f64::max),
            trials: values.len(),
        })
    }
}

/// The rows that differ only in their trial.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Point {
    /// The name of the world or log.
    pub domain: String,
    /// The learner's label.
    pub learner: String,
    /// The swept value, if the sweep touches this learner.
    pub sweep_value: Option<String>,
    /// How many steps were learned from.
    pub steps: usize,
    /// The measures that apply.
    pub measures: BTreeMap<Measure, Spread>,
}

impl Point {
    /// A measure's mean across the trials.
    pub fn mean(&self, measure: Measure) -> Option<f64> {
        self.measures.get(&measure).map(|spread| spread.mean)
    }
}

/// Means and spreads across trials, sorted by domain, learner, swept value and steps. The order in which
/// the rows arrived changes nothing.
pub fn summarise(rows: &[Row]) -> Vec<Point> {
    fn place(row: &Row) -> (&str, &str, Option<&str>, usize) {
        (&row.domain, &row.learner, row.sweep_value.as_deref(), row.steps)
    }
    let mut rows: Vec<&Row> = rows.iter().collect();
    sort_by_key(&mut rows, |row| (place(row), row.trial));
    let point = |rows: &[&Row]| {
        let spread = |&measure: &Measure| {
            let values: Vec<f64> = rows.iter().filter_map(|row| row.get(measure)).collect();
            Some((measure, Spread::of(&values)?))
        };
        let Row { domain, learner, sweep_value, steps, .. } = rows[0].clone();
        Point {
            domain,
            learner,
            sweep_value,
            steps,
            measures: Measure::ALL.iter().filter_map(spread).collect(),
        }
    };
    let mut points: Vec<Point> =
        rows.chunk_by(|left, right| place(left) == place(right)).map(point).collect();
    // Swept values go by their numbers, after any words.
    let number = |point: &Point| {
        point.sweep_value.as_ref().and_then(|value| value.parse().ok()).unwrap_or(f64::NEG_INFINITY)
    };
    for curves in
        points.chunk_by_mut(|left, right| (&left.domain, &left.learner) == (&right.domain, &right.learner))
    {
        sort_by(curves, |left, right| number(left).total_cmp(&number(right)));
    }
    points
}

/// The table of `psr summarise`: a row for each point and measure.
pub fn summary_csv(points: &[Point]) -> String {
    let rows = points.iter().flat_map(|point| {
        let place = (
            text_cell(&point.domain),
            text_cell(&point.learner),
            point.sweep_value.as_deref().map(text_cell),
            point.steps,
        );
        point.measures.iter().map(move |(measure, spread)| (place.clone(), measure, spread))
    });
    let header = "domain,learner,sweep_value,steps,measure,mean,standard_error,lowest,highest,trials";
    sheet::table(header.split(','), rows)
}
