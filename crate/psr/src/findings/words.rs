//! Numbers and labels, as sentences and figures give them.

pub use psr_formats::counted;

/// It never rounds to nothing or to all unless it is that.
pub fn percent(share: f64) -> String {
    match (100.0 * share).round() {
        0.0 if share > 0.0005 => "under 1%".into(),
        100.0 if share < 0.9995 => "over 99%".into(),
        rounded => format!("{rounded}%"),
    }
}

/// To three decimals, with a true minus sign.
pub fn bits(value: f64) -> String {
    let digits = format!("{:.3}", value.abs());
    if value < 0.0 && digits != "0.000" { format!("−{digits}") } else { digits }
}

/// A mean number of steps, to two figures.
pub fn steps(mean: f64) -> String {
    let unit = 10usize.pow((mean as usize).max(10).ilog10() - 1);
    match format!("{mean:.1}").trim_end_matches(".0") {
        "1" => "1 step".into(),
        short if mean < 10.0 => format!("{short} steps"),
        _ => counted((mean / unit as f64).round() as usize * unit, "step"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_rounded_for_reading() {
        assert_eq!(
            [0.0, 0.002, 0.874, 0.998, 1.0].map(percent),
            ["0%", "under 1%", "87%", "over 99%", "100%"]
        );
        assert_eq!([0.0341, -0.0001, -0.02].map(bits), ["0.034", "0.000", "−0.020"]);
        assert_eq!(
            [1.01, 2.46, 9.99, 82.4, 1849.0].map(steps),
            ["1 step", "2.5 steps", "10 steps", "82 steps", "1,800 steps"]
        );
    }
}
