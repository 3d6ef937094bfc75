//! How much of a model's error can be corrected from what the model itself holds.

use super::Reference;
use super::least_squares::orthonormal;
use psr_core::model::Guard;
use psr_core::numeric::Matrix;
use psr_core::numeric::vector::{add_scaled, dot, unit_vector};
use psr_core::score::WARM_UP;

/// Added to each feature's sum of squares, so that few steps give a small correction.
const RIDGE: f64 = 0.05;

/// The error left by the best linear correction of some predictions, from themselves and from a state for each step.
///
/// Rule: for each action, regress the gap to the truth on those features. Each half of the test run is corrected by
/// the weights from the other half.
pub(super) fn error_after_correction(predictions: &[f64], states: &[Vec<f64>], reference: &Reference) -> f64 {
    let features = |place: usize| {
        [reference.row(predictions, place), states.get(place).map_or(&[], Vec::as_slice)].concat()
    };
    let (size, width, end) = (features(0).len(), reference.width(), reference.steps.len());
    let units: Vec<Vec<f64>> = (0..size).map(|index| unit_vector(size, index)).collect();
    let (middle, mut corrected) = ((WARM_UP + end) / 2, predictions.to_vec());
    for action in 0..reference.exact.alphabet.actions as u16 {
        let is_taken = |place: &usize| reference.steps[*place].pair.action == action;
        for (fitted, scored) in [(WARM_UP..middle, middle..end), (middle..end, WARM_UP..middle)] {
            let (mut squares, mut gaps) = (vec![0.0; size * size], vec![0.0; size * width]);
            for place in fitted.filter(is_taken) {
                let (features, mut gap) = (features(place), reference.row(&reference.truth, place).to_vec());
                add_scaled(&mut gap, -1.0, reference.row(predictions, place));
                for (index, &feature) in features.iter().enumerate() {
                    add_scaled(&mut squares[index * size..], feature, &features);
                    add_scaled(&mut gaps[index * width..], feature, &gap);
                }
            }
            let entry = |row, column| squares[row * size + column] + if row == column { RIDGE } else { 0.0 };
            for direction in orthonormal(&units, &Matrix::from_fn(size, size, &entry)) {
                let mut weights = vec![0.0; width];
                let rows = gaps.chunks(width).zip(&direction.vector);
                rows.for_each(|(gap, &share)| add_scaled(&mut weights, share, gap));
                for place in scored.clone().filter(is_taken) {
                    let (own, state) = direction.vector.split_at(width);
                    let along = dot(own, reference.row(predictions, place))
                        + states.get(place).map_or(0.0, |values| dot(state, values));
                    add_scaled(&mut corrected[place * width..], along, &weights);
                }
            }
        }
    }
    corrected.chunks_mut(width).for_each(|row| Guard::default().make_valid(0, row));
    reference.error(&corrected)
}
