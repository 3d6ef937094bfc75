//! What counts as a prediction.

use psr_core::numeric::grouped;
use psr_core::numeric::vector::scale;
use psr_core::score::bits;
use psr_core::steps::Step;
use psr_formats::counted;
use psr_formats::text::rounded;

/// Probabilities that were rounded for a file may miss a total of 1 by this much.
const ROUNDING: f64 = 0.0101;
/// What arithmetic alone may leave.
const NOISE: f64 = 1e-9;
const NUMBERS_SHOWN: usize = 6;

/// Why some numbers are no distribution. Its text follows the words that name them.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[expect(missing_docs, reason = "each variant's message says what it and its fields mean")]
pub enum BadPrediction {
    #[error("has {}. It needs one for each of the {} observations.", counted(*found, "number"), grouped(*wanted))]
    Length { found: usize, wanted: usize },
    #[error(
        "is {0}, and not all of these are finite numbers. Look for a division by 0, or an entry that was never set."
    )]
    NotFinite(String),
    #[error(
        "is {0}, and no probability can be below 0. Raise each to a small floor, then divide by their total."
    )]
    Negative(String),
    #[error("is {0}, which adds up to {1}. Probabilities must add up to 1, so divide each by their total.")]
    Total(String, f64),
}

fn spelled(numbers: &[f64]) -> String {
    let shown = numbers.iter().take(NUMBERS_SHOWN).map(|&number| format!("{:?}", rounded(number, 4)));
    let rest = (numbers.len() > NUMBERS_SHOWN).then(|| "…".into());
    format!("[{}]", shown.chain(rest).collect::<Vec<_>>().join(", "))
}

/// Gives the numbers as a distribution over so many observations, if they are one but for rounding.
pub(super) fn checked(mut numbers: Vec<f64>, wanted: usize) -> Result<Vec<f64>, BadPrediction> {
    let total: f64 = numbers.iter().sum();
    if numbers.len() != wanted {
        return Err(BadPrediction::Length { found: numbers.len(), wanted });
    } else if !total.is_finite() {
        return Err(BadPrediction::NotFinite(spelled(&numbers)));
    } else if numbers.iter().any(|&number| number < -NOISE) {
        return Err(BadPrediction::Negative(spelled(&numbers)));
    } else if (total - 1.0).abs() > ROUNDING {
        return Err(BadPrediction::Total(spelled(&numbers), rounded(total, 4)));
    }
    numbers.iter_mut().for_each(|number| *number = number.max(0.0));
    if (total - 1.0).abs() > NOISE {
        scale(&mut numbers, 1.0 / total);
    }
    Ok(numbers)
}

pub(super) fn rules_out(prediction: &[f64], step: &Step) -> bool {
    prediction.get(usize::from(step.pair.observation)) == Some(&0.0)
}

/// Explains the log loss of predictions that ruled out so many steps.
pub(super) fn note_on_zeros(count: usize) -> Option<String> {
    (count > 0).then(|| {
        format!(
            "In {} it gave a probability of 0 to what then occurred. Its log loss counts {} bits for each, in place of infinity.",
            counted(count, "test step"),
            grouped(bits(0.0) as usize)
        )
    })
}
