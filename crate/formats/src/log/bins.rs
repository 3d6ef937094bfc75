//! Measurements, and the ranges that turn them into symbols.

use crate::text::rounded;
use psr_core::numeric::sort_by;

/// Of more values than this, an even sample places the edges.
const MAX_SAMPLE: usize = 200_000;

pub enum Binning {
    /// Nothing was said, so a column of measurements is refused.
    Undecided,
    Never,
    Count(usize),
    Edges(Vec<f64>),
}

/// Edges that share the values out as evenly as ties allow, each with as few digits as will do.
pub fn edges(values: &[f64], bins: usize) -> Vec<f64> {
    let mut sorted: Vec<f64> = values.iter().copied().step_by(values.len() / MAX_SAMPLE + 1).collect();
    sort_by(&mut sorted, f64::total_cmp);
    let edge = |bin: u64| {
        let middle = *sorted.get((sorted.len() as u64 * bin / bins as u64) as usize)?;
        let first_above = match sorted.partition_point(|&value| value < middle) {
            0 => sorted.partition_point(|&value| value <= middle),
            first => first,
        };
        let (below, above) = (sorted[first_above - 1], *sorted.get(first_above)?);
        let mut roundings = (1..17).map(|digits| rounded(below / 2.0 + above / 2.0, digits));
        Some(roundings.find(|&edge| below < edge && edge <= above).unwrap_or(above))
    };
    let mut edges: Vec<f64> = (1..bins as u64).filter_map(edge).collect();
    edges.dedup();
    edges
}

pub fn labels(edges: &[f64]) -> Vec<String> {
    let label = |bin: usize| match (edges[..bin].last(), edges.get(bin)) {
        (None, None) => "any number".into(),
        (None, Some(high)) => format!("under {high}"),
        (Some(low), None) => format!("from {low}"),
        (Some(low), Some(high)) => format!("from {low} to {high}"),
    };
    (0..=edges.len()).map(label).collect()
}
