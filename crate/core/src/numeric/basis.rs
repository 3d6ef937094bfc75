use super::vector::{add_scaled, dot, norm, scale};
use alloc::vec::Vec;

/// An orthonormal basis that grows one vector at a time, by Gram-Schmidt.
#[derive(Clone, Debug, Default)]
pub struct Basis {
    vectors: Vec<Vec<f64>>,
}

impl Basis {
    /// A vector is in the span when no more than this share of its length lies outside it.
    pub const TOLERANCE: f64 = 1e-9;

    pub fn vectors(&self) -> &[Vec<f64>] {
        &self.vectors
    }

    /// Removes from `vector` its part in the span of the basis vectors from `first` on.
    pub fn reduce(&self, vector: &mut [f64], first: usize) {
        for direction in &self.vectors[first..] {
            add_scaled(vector, -dot(direction, vector), direction);
        }
    }

    /// Adds the vector's direction unless it is in the span already, and says whether it did.
    pub fn extend(&mut self, mut vector: Vec<f64>) -> bool {
        let length = norm(&vector);
        // One pass loses orthogonality when the remainder is small; two are enough.
        self.reduce(&mut vector, 0);
        self.reduce(&mut vector, 0);
        let remainder = norm(&vector);
        let independent = remainder > Self::TOLERANCE * length;
        if independent {
            scale(&mut vector, 1.0 / remainder);
            self.vectors.push(vector);
        }
        independent
    }
}
