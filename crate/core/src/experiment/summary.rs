use super::Row;
use crate::numeric::sort_by;
use alloc::{string::String, vec::Vec};
use serde::{Deserialize, Serialize, Serializer};

/// One measure across trials.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Spread {
    pub mean: f64,
    /// 0 for a single trial.
    pub standard_error: f64,
    pub lowest: f64,
    pub highest: f64,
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
#[derive(Clone, Debug, Serialize)]
pub struct Point {
    pub domain: String,
    pub learner: String,
    pub sweep_value: Option<String>,
    pub steps: usize,
    pub measures: Measures,
}

/// The measures that apply, each under its column's name.
#[derive(Clone, Debug)]
pub struct Measures(pub Vec<(&'static str, Spread)>);

impl Serialize for Measures {
    fn serialize<Output: Serializer>(&self, serializer: Output) -> Result<Output::Ok, Output::Error> {
        serializer.collect_map(self.0.iter().copied())
    }
}

fn measures(row: &Row) -> [(&'static str, Option<f64>); 10] {
    let real = |count: Option<usize>| count.map(|count| count as f64);
    [
        ("dimension", real(row.dimension)),
        ("online_mse", row.online_mse),
        ("offline_mse", row.offline_mse),
        ("abs_1", row.abs_1),
        ("abs_4", row.abs_4),
        ("online_bits", row.online_bits),
        ("bits", row.bits),
        ("core_correct", real(row.core_correct)),
        ("last_core_step", real(row.last_core_step)),
        ("learn_seconds", row.learn_seconds),
    ]
}

/// Means and spreads across trials, sorted by domain, learner, swept value and steps. The order in which
/// the rows arrived changes nothing.
pub fn summarise(mut rows: Vec<Row>) -> Vec<Point> {
    fn place(row: &Row) -> (&str, &str, Option<&str>, usize) {
        (&row.domain, &row.learner, row.sweep_value.as_deref(), row.steps)
    }
    sort_by(&mut rows, |left, right| (place(left), left.trial).cmp(&(place(right), right.trial)));
    let point = |rows: &[Row]| {
        let spread = |(column, (name, _)): (usize, (&'static str, _))| {
            let values: Vec<f64> = rows.iter().filter_map(|row| measures(row)[column].1).collect();
            Some((name, Spread::of(&values)?))
        };
        let Row { domain, learner, sweep_value, steps, .. } = rows[0].clone();
        Point {
            domain,
            learner,
            sweep_value,
            steps,
            measures: Measures(measures(&rows[0]).into_iter().enumerate().filter_map(spread).collect()),
        }
    };
    rows.chunk_by(|left, right| place(left) == place(right)).map(point).collect()
}
