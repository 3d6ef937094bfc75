//! Rewards as part of the observation.
//!
//! A state that predicts observations need not be able to predict rewards (Baisero and Amato 2021), so a
//! model that is to be planned in learns from (observation, reward) pairs.

use super::{Alphabet, Domain, Labels, Outcome, Rules, Symbol};
use crate::numeric::{Rng, grouped};
use alloc::{boxed::Box, format, vec::Vec};

const MAX_REWARDS: usize = 500;
const MAX_SIGNALS: usize = 10_000;
/// A domain without tables shows its signals in a random run of this length.
const SURVEY_STEPS: usize = 300_000;

const _: () = assert!(MAX_SIGNALS <= Alphabet::MAX_SYMBOLS);

/// Why rewards cannot be made part of the observation.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum RewardError {
    /// They are measurements, and do not recur.
    #[error(
        "The rewards take too many values to be learned as symbols. The limits are {MAX_REWARDS} rewards and {} \
         (observation, reward) pairs, so round them first.",
        grouped(MAX_SIGNALS)
    )]
    TooManyValues,
    /// They say nothing.
    #[error("There are no rewards, or always the same one, so no way of acting is better than another.")]
    Constant,
}

/// The (observation, reward) pairs that occur, in order. Each is one observation of the new alphabet.
#[derive(Clone, Debug, Default)]
pub struct AugmentedAlphabet(Vec<(u16, f64)>);

impl AugmentedAlphabet {
    pub fn collect(occurrences: &mut dyn Iterator<Item = (u16, f64)>) -> Result<Self, RewardError> {
        let (mut signals, mut rewards) = (Self::default(), Vec::new());
        for (observation, reward) in occurrences {
            // Adding zero turns -0 into 0.
            let signal = (observation, reward + 0.0);
            let place = signals.place(signal);
            if signals.0.get(place) == Some(&signal) {
                continue;
            }
            signals.0.insert(place, signal);
            if !rewards.contains(&reward) {
                rewards.push(reward);
            }
            if rewards.len() > MAX_REWARDS || signals.0.len() > MAX_SIGNALS {
                return Err(RewardError::TooManyValues);
            }
        }
        Ok(signals)
    }

    /// Refuses signals whose reward is always the same.
    pub fn varied(self) -> Result<Self, RewardError> {
        if self.0.iter().all(|signal| signal.1 == self.0[0].1) {
            return Err(RewardError::Constant);
        }
        Ok(self)
    }

    fn place(&self, signal: (u16, f64)) -> usize {
        self.0.partition_point(|&known| known < signal)
    }

    /// A pair that is not listed counts as one beside it, with the same observation if there is one.
    pub fn index(&self, observation: u16, reward: f64) -> u16 {
        let place = self.place((observation, reward));
        let same_observation = self.0.get(place).is_some_and(|signal| signal.0 == observation);
        (if same_observation { place } else { place.saturating_sub(1) }) as u16
    }

    /// The original observation in a signal.
    pub fn observation(&self, index: u16) -> u16 {
        self.0[usize::from(index)].0
    }

    pub fn rewards(&self) -> Vec<f64> {
        self.0.iter().map(|signal| signal.1).collect()
    }

    pub fn labels(&self, original: &Labels) -> Labels {
        let symbol = |&(observation, reward): &(u16, f64)| {
            let Symbol { label, phrase } = &original.observations[usize::from(observation)];
            Symbol { label: format!("{label} ({reward:+})"), phrase: format!("{phrase} and get {reward}") }
        };
        Labels { actions: original.actions.clone(), observations: self.0.iter().map(symbol).collect() }
    }
}

impl Domain {
    /// The same world, in which each observation also tells the reward.
    pub fn with_rewards_observed(&self) -> Result<(Self, AugmentedAlphabet), RewardError> {
        let actions = self.labels.actions.len();
        let Some(tables) = self.tables() else {
            let mut rng = Rng::from_word(0);
            let mut hidden = self.begin(&mut rng);
            let mut survey =
                (0..SURVEY_STEPS).map(|_| self.act(&mut hidden, rng.below(actions) as u16, &mut rng));
            let signals = AugmentedAlphabet::collect(&mut survey)?.varied()?;
            let rules = Rules::Signalled(Box::new(self.clone()), signals.clone());
            return Ok((
                Self { labels: signals.labels(&self.labels), discount: self.discount, rules },
                signals,
            ));
        };
        let states = 0..tables.state_count();
        let outcomes = (0..actions)
            .flat_map(|action| states.clone().flat_map(move |state| tables.outcomes(action, state)));
        let signals =
            AugmentedAlphabet::collect(&mut outcomes.map(|outcome| (outcome.observation, outcome.reward)))?
                .varied()?;
        let signalled = |outcome: &Outcome| Outcome {
            observation: signals.index(outcome.observation, outcome.reward),
            ..*outcome
        };
        let (labels, names, start) =
            (signals.labels(&self.labels), tables.state_names().to_vec(), tables.start().to_vec());
        let domain = Self::explicit(labels, names, start, self.discount, &mut |action, state, outcomes| {
            outcomes.extend(tables.outcomes(action, state).iter().map(signalled));
        });
        Ok((domain, signals))
    }
}
