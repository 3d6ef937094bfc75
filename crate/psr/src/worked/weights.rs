//! One column as a weighted sum of others.

use psr_core::numeric::vector::{add_scaled, dot, norm};

/// Rounding leaves less than this share of an explained column's length.
const TOLERANCE: f64 = 1e-9;

/// The weighted sum of some columns that comes closest to another.
pub struct Closest {
    pub weights: Vec<f64>,
    pub sums: Vec<f64>,
    pub is_exact: bool,
}

/// Least squares, by Gram-Schmidt. A column that the earlier ones explain gets the weight 0.
pub fn closest(columns: &[Vec<f64>], target: &[f64]) -> Closest {
    // Each direction is at right angles to the earlier ones, and comes with the weights that make it.
    let mut directions: Vec<(Vec<f64>, Vec<f64>)> = Vec::new();
    let split = |directions: &[(Vec<f64>, Vec<f64>)], column: &[f64]| {
        let (mut rest, mut weights) = (column.to_vec(), vec![0.0; columns.len()]);
        // A second pass removes what rounding left of the first.
        for (direction, recipe) in directions.iter().chain(directions) {
            let share = dot(direction, &rest) / dot(direction, direction);
            add_scaled(&mut rest, -share, direction);
            add_scaled(&mut weights, share, recipe);
        }
        let is_exact = norm(&rest) <= TOLERANCE * norm(column);
        (rest, weights, is_exact)
    };
    for (place, column) in columns.iter().enumerate() {
        let (rest, mut recipe, is_exact) = split(&directions, column);
        if !is_exact {
            recipe.iter_mut().for_each(|weight| *weight = -*weight);
            recipe[place] = 1.0;
            directions.push((rest, recipe));
        }
    }
    let (_, mut weights, is_exact) = split(&directions, target);
    let mut sums = vec![0.0; target.len()];
    for (weight, column) in weights.iter_mut().zip(columns) {
        if weight.abs() * norm(column) <= TOLERANCE * norm(target) {
            *weight = 0.0;
        }
        add_scaled(&mut sums, *weight, column);
    }
    Closest { weights, sums, is_exact }
}

pub fn is_explained(columns: &[Vec<f64>], target: &[f64]) -> bool {
    closest(columns, target).is_exact
}
