//! How far back the past matters to a model.
//!
//! Rule: at a sample of held-out steps, take the divergence of what the model predicts from a window of steps, from
//! what it predicts from the whole episode. It is what the window is expected to lose, by the model's own account, and
//! is far less noisy than the loss itself.

use super::scoring::{HeldOut, Windowed};
use crate::numeric::Rng;
use alloc::{vec, vec::Vec};

/// The windows that are tried, in steps.
pub const WINDOWS: [usize; 19] = [0, 1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256];
/// The sample has about so many steps, and at most one held-out step in so many.
const SAMPLE: f64 = 300.0;
const SAMPLED_ONE_IN: f64 = 4.0;
/// In bits. Once a window loses less, longer ones are taken to lose nothing.
const NEGLIGIBLE: f64 = 1e-12;

/// For each window, the bits that it loses over the sample.
pub async fn window_losses(held_out: &HeldOut<'_>, windowed: &mut Windowed<'_>, rng: &mut Rng) -> Vec<f64> {
    let (steps, mut sample) = (&held_out.folds.blocks.steps, Vec::new());
    let chance = (SAMPLE / held_out.counts().iter().sum::<f64>()).min(1.0 / SAMPLED_ONE_IN);
    let mut draw =
        |_, place: usize, whole: &[f64]| sample.extend(rng.chance(chance).then(|| (place, whole.to_vec())));
    held_out.each_step(windowed.model, steps, &mut draw).await;

    let mut losses = vec![0.0; WINDOWS.len()];
    for (place, whole) in sample {
        let mut prediction = whole.clone();
        for (loss, window) in losses.iter_mut().zip(WINDOWS) {
            windowed.predict(steps, place, window, &mut prediction);
            let terms = whole.iter().zip(&prediction).map(|(whole, own)| whole * libm::log2(whole / own));
            let divergence: f64 = terms.sum();
            *loss += divergence;
            held_out.spend_steps(windowed, window + 1).await;
            if divergence < NEGLIGIBLE && window > 0 {
                break;
            }
        }
    }
    losses
}
