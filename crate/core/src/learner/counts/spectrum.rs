//! The directions in which a table varies.

use crate::learner::figure::{Bar, Cutoff, Diagram, Figure, Subject};
use crate::numeric::{Dense, vector::norm};
use alloc::{format, string::String, vec, vec::Vec};

/// So many values beyond the cut are drawn.
const SHOWN_BEYOND: usize = 8;

/// The weighted mean of some rows, and how each departs from it: scaled by the root of its weight, so that
/// all rows are equally noisy, and by a factor for each column.
pub fn deviations(rows: &Dense, weights: &[f64], column_scales: &[f64]) -> (Vec<f64>, Dense) {
    let (mut mean, total) = (vec![0.0; rows.width()], weights.iter().sum::<f64>());
    rows.add_rows(&weights.iter().map(|weight| weight / total).collect::<Vec<f64>>(), &mut mean);
    let mut deviations = rows.clone();
    for (row, &weight) in deviations.rows_mut().zip(weights) {
        let root = libm::sqrt(weight);
        for ((value, mean), scale) in row.iter_mut().zip(&mean).zip(column_scales) {
            // A column that never changes must give zero, and not the rounding error of its mean.
            let gap = *value - mean;
            *value = if gap.abs() > 1e-13 { gap * root * scale } else { 0.0 };
        }
    }
    (mean, deviations)
}

/// The singular value of the mean that [`deviations`] takes out, on the scale of theirs.
pub fn mean_singular_value(mean: &[f64], weights: &[f64], column_scales: &[f64]) -> f64 {
    let scaled: Vec<f64> = mean.iter().zip(column_scales).map(|(mean, scale)| mean * scale).collect();
    libm::sqrt(weights.iter().sum()) * norm(&scaled)
}

/// The singular values of a table, its mean's first, of which `kept` made the model.
pub fn spectrum_diagram(values: &[f64], kept: usize, threshold: Option<f64>, cutoff: Cutoff) -> Diagram {
    let bar =
        |(index, &value): (usize, &f64)| Bar { label: format!("{}", index + 1), value, marked: index < kept };
    let bars: Vec<Bar> = values.iter().enumerate().take(kept + SHOWN_BEYOND).map(bar).collect();
    let between =
        values.get(kept.wrapping_sub(1)).zip(values.get(kept)).map(|(last, next)| libm::sqrt(last * next));
    Diagram {
        subject: Subject::SingularValues(cutoff),
        figure: Figure::Bars { axis: "Singular value", log: true, bars, threshold: threshold.or(between) },
    }
}

/// Says so if the table's rank fell short of the one asked for.
pub fn rank_note(wanted: Option<usize>, rank: usize) -> Option<String> {
    (wanted? > rank).then(|| format!("The table has rank {rank}, so the model can have no more."))
}
