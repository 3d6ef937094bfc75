use super::Model;
use crate::domain::Alphabet;
use crate::numeric::unrolled;
use crate::numeric::vector::{at_least, dot, is_distribution, normalise, scale};
use alloc::vec::Vec;
use serde::{Deserialize, Serialize};

/// A state with an entry this large has diverged, and is started again.
const DIVERGED: f64 = 1e12;

/// Keeps a learned model's predictions valid, even after a step that it thought impossible. The default
/// guard changes nothing about a valid model.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Guard {
    /// Predictions are raised to this, and then scaled to add up to 1.
    pub floor: f64,
    /// The share of `memoryless` that is then mixed in.
    pub mix: f64,
    /// Pr(o | a), action by action. Only needed when `mix` is above 0.
    pub memoryless: Vec<f64>,
    /// The range in which the entries of the state are kept.
    pub clip: Option<[f64; 2]>,
    /// After a step predicted at or below this, the state is the one that this step alone implies.
    pub restart_below: f64,
    /// What to assume before that one step, where it is not the model's start.
    pub restart_state: Option<Vec<f64>>,
}

/// Why a guard does not fit its model.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[expect(missing_docs, reason = "each variant's message says what it means")]
pub enum GuardError {
    #[error("the guard's floor, mix and restart_below must lie between 0 and 1")]
    Shares,
    #[error("the guard's memoryless must hold a distribution for each action")]
    Memoryless,
    #[error("the guard's clip must run from low to high")]
    Clip,
    #[error("the guard's restart_state must be as long as start")]
    RestartState,
}

impl Model {
    /// For a model that came from a file, or from another crate.
    pub fn check_guard(&self) -> Result<(), GuardError> {
        let Guard { floor, mix, memoryless, clip, restart_below, restart_state } = &self.guard;
        let can_mix = || {
            memoryless.len() == self.alphabet.pair_count()
                && memoryless
                    .chunks(self.alphabet.observations)
                    .all(|row| is_distribution(row.iter().copied()))
        };
        let require = |holds: bool, otherwise| if holds { Ok(()) } else { Err(otherwise) };
        require(
            [floor, mix, restart_below].into_iter().all(|share| (0.0..=1.0).contains(share)),
            GuardError::Shares,
        )?;
        require(*mix == 0.0 || can_mix(), GuardError::Memoryless)?;
        require(clip.is_none_or(|[low, high]| low <= high), GuardError::Clip)?;
        let dimension = self.dimension().unwrap_or(0);
        require(restart_state.as_ref().is_none_or(|state| state.len() == dimension), GuardError::RestartState)
    }
}

impl Guard {
    /// Only a floor: about what counting gives an observation that so many steps never showed.
    pub(crate) fn with_floor_after(steps: usize, alphabet: Alphabet) -> Self {
        Self { floor: 1.0 / (alphabet.observations as f64 * (steps + 1) as f64), ..Self::default() }
    }

    /// Turns raw predictions for an action into a distribution.
    pub fn make_valid(&self, action: u16, prediction: &mut [f64]) {
        let total = unrolled!(size = prediction.len() => {
            for probability in &mut prediction[..size] {
                *probability = at_least(*probability, self.floor);
            }
            normalise(&mut prediction[..size])
        });
        if !total.is_normal() {
            prediction.fill(1.0 / prediction.len() as f64);
        }
        if self.mix > 0.0 {
            let memoryless = &self.memoryless[usize::from(action) * prediction.len()..];
            for (probability, fallback) in prediction.iter_mut().zip(memoryless) {
                *probability += self.mix * (fallback - *probability);
            }
        }
    }

    /// Moves a linear state by one step: `state <- state M / (state M normaliser)`, where `apply`
    /// multiplies by the step's operator M. `spare` is working space of the same length.
    #[inline]
    pub fn advance(
        &self,
        state: &mut Vec<f64>,
        spare: &mut Vec<f64>,
        start: &[f64],
        normaliser: &[f64],
        mut apply: impl FnMut(&[f64], &mut [f64]),
    ) {
        let restart = self.restart_state.as_deref().unwrap_or(start);
        let moved = [(&state[..], self.restart_below), (restart, 0.0)].into_iter().any(|(from, least)| {
            apply(from, spare);
            self.normalise_and_clip(spare, normaliser, least)
        });
        if !moved {
            spare.copy_from_slice(restart);
            self.clip(spare);
        }
        core::mem::swap(state, spare);
    }

    /// Normalises and clips a state. Gives whether it is sound, and its step was predicted above `least`.
    fn normalise_and_clip(&self, state: &mut [f64], normaliser: &[f64], least: f64) -> bool {
        unrolled!(size = state.len() => {
            let state = &mut state[..size];
            let probability = dot(state, normaliser);
            scale(state, 1.0 / probability);
            let sound = probability > least && dot(state, state) < DIVERGED * DIVERGED;
            self.clip(state);
            sound
        })
    }

    #[inline(always)]
    fn clip(&self, state: &mut [f64]) {
        if let Some([low, high]) = self.clip {
            for entry in state {
                *entry = if high < *entry { high } else { at_least(*entry, low) };
            }
        }
    }
}
