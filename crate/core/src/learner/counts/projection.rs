use crate::numeric::Dense;
use alloc::vec::Vec;

/// Makes a state from a description of the future, linearly: `centre + (description − mean) * weights`.
pub struct Projection {
    /// The state of a description that is all zeros.
    origin: Vec<f64>,
    weights: Dense,
}

impl Projection {
    pub fn new(mean: &[f64], mut centre: Vec<f64>, weights: Dense) -> Self {
        weights.add_rows(&mean.iter().map(|mean| -mean).collect::<Vec<f64>>(), &mut centre);
        Self { origin: centre, weights }
    }

    pub fn apply(&self, description: &[f64], state: &mut [f64]) {
        state.copy_from_slice(&self.origin);
        self.weights.add_rows(description, state);
    }
}
