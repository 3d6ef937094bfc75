//! A mean over steps, with an interval that allows for neighbouring steps being alike.

use serde::Serialize;

/// The point of the normal distribution for 99% on both sides.
const NORMAL_QUANTILE: f64 = 2.575_829;
/// No interval is narrower than this many bits in all. Two models that are nearly the same differ by about the same in
/// each block, which would otherwise look like certainty.
pub const LEAST_MARGIN_BITS: f64 = 10.0;

/// In bits per step, with its 99% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Interval {
    /// The mean.
    pub bits: f64,
    /// The lower end.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

/// Rule: the first terms of its expansion about the normal quantile. Source: Abramowitz and Stegun 1964, 26.7.5.
fn student_quantile(freedom: f64) -> f64 {
    let (z, square) = (NORMAL_QUANTILE, NORMAL_QUANTILE * NORMAL_QUANTILE);
    let terms = [
        (square + 1.0) / 4.0,
        ((5.0 * square + 16.0) * square + 3.0) / 96.0,
        (((3.0 * square + 19.0) * square + 17.0) * square - 15.0) / 384.0,
        ((((79.0 * square + 776.0) * square + 1482.0) * square - 1920.0) * square - 945.0) / 92_160.0,
    ];
    z * (1.0 + terms.iter().rev().fold(0.0, |sum, term| (sum + term) / freedom))
}

/// The mean per step of the blocks' sums, and its standard error.
///
/// Rule: each block is one observation of a ratio. Source: Cochran 1977, section 2.11.
pub(super) fn mean_and_error(sums: &[f64], counts: &[f64]) -> (f64, f64) {
    let steps = counts.iter().sum::<f64>().max(1.0);
    let (mean, blocks) = (sums.iter().sum::<f64>() / steps, scored_blocks(counts));
    let squares: f64 =
        sums.iter().zip(counts).map(|(sum, count)| sum - mean * count).map(|gap| gap * gap).sum();
    (mean, libm::sqrt(squares * blocks / (blocks - 1.0)) / steps)
}

fn scored_blocks(counts: &[f64]) -> f64 {
    counts.iter().filter(|&&count| count > 0.0).count().max(2) as f64
}

impl Interval {
    /// From each block's sum of bits, and its number of scored steps.
    pub(super) fn new(sums: &[f64], counts: &[f64]) -> Self {
        let (bits, error) = mean_and_error(sums, counts);
        let least = LEAST_MARGIN_BITS / counts.iter().sum::<f64>().max(1.0);
        let margin = least.max(student_quantile(scored_blocks(counts) - 1.0) * error);
        Self { bits, low: bits - margin, high: bits + margin }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quantiles_are_those_of_the_tables() {
        for (freedom, expected) in [(9.0, 3.250), (19.0, 2.861), (39.0, 2.708), (99.0, 2.626)] {
            assert!((student_quantile(freedom) - expected).abs() < 0.002, "{freedom}");
        }
    }

    #[test]
    fn equal_blocks_give_the_usual_t_interval() {
        let sums = [100.0, 300.0].repeat(5);
        let Interval { bits, low, high } = Interval::new(&sums, &[1000.0; 10]);
        assert_eq!(bits, 0.2);
        assert!((high - low - 2.0 * 3.25 * 0.1 / 3.0).abs() < 1e-3);
        assert_eq!(Interval::new(&[0.0; 10], &[10.0; 10]).high, 0.1);
    }
}
