use super::svd;
use super::vector::{add_scaled, dot, scale};
use alloc::{vec, vec::Vec};

/// The plane that lies closest to some points. Points on a line, or all in one place, leave it fewer axes.
pub struct PrincipalPlane {
    centre: Vec<f64>,
    axes: Vec<Vec<f64>>,
}

impl PrincipalPlane {
    /// Rule: through their mean, along their first two principal components.
    pub fn through(points: &[Vec<f64>]) -> Self {
        let mut centre = vec![0.0; points[0].len()];
        points.iter().for_each(|point| add_scaled(&mut centre, 1.0 / points.len() as f64, point));
        let covariance = |row: usize, column: usize| {
            points.iter().map(|point| (point[row] - centre[row]) * (point[column] - centre[column])).sum()
        };
        let directions = svd(centre.len(), centre.len(), &covariance).unwrap_or_default().left;
        let axes = directions.into_iter().take(2).map(|mut axis| {
            // An eigenvector's sign is arbitrary, and the picture should not flip from one frame to the next.
            let largest =
                axis.iter().fold(0.0, |most: f64, &next| if next.abs() > most.abs() { next } else { most });
            scale(&mut axis, largest.signum());
            axis
        });
        Self { axes: axes.collect(), centre }
    }

    /// Where the points lie along the two axes.
    pub fn project(&self, points: &[Vec<f64>]) -> Vec<[f64; 2]> {
        let along = |point: &[f64], axis: &Vec<f64>| dot(point, axis) - dot(&self.centre, axis);
        let place = |point: &Vec<f64>| {
            [0, 1].map(|index| self.axes.get(index).map_or(0.0, |axis| along(point, axis)))
        };
        points.iter().map(place).collect()
    }
}
