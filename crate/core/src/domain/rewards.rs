//! Rewards as part of the observation.
//!
//! A state that predicts observations need not be able to predict rewards (Baisero and Amato 2021), so a
//! model that is to be planned in learns from (observation, reward) pairs.

use super::{Alphabet, Domain, Labels, Outcome, Rules, Symbol};
use crate::numeric::{Rng, grouped};
use alloc::{boxed::Box, format, string::String, vec::Vec};

const MAX_REWARDS: usize = 500;
const MAX_AUGMENTED_SYMBOLS: usize = 10_000;
/// A domain without tables shows its symbols in a random run of this length.
const SAMPLED_STEPS: usize = 300_000;

const _: () = assert!(MAX_AUGMENTED_SYMBOLS <= Alphabet::MAX_SYMBOLS);

/// Why rewards cannot be made part of the observation.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum RewardError {
    /// They are measurements, and do not recur.
    #[error(
        "The rewards take too many values to be learned as symbols. The limits are {MAX_REWARDS} rewards and {} \
         (observation, reward) pairs, so round them first.",
        grouped(MAX_AUGMENTED_SYMBOLS)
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
    /// The distinct pairs among these, unless there are too many.
    pub fn collect(occurrences: &mut dyn Iterator<Item = (u16, f64)>) -> Result<Self, RewardError> {
        let (mut symbols, mut rewards) = (Self::default(), Vec::new());
        for (observation, reward) in occurrences {
            // Adding zero turns -0 into 0.
            let symbol = (observation, reward + 0.0);
            let place = symbols.place(symbol);
            if symbols.0.get(place) == Some(&symbol) {
                continue;
            }
            symbols.0.insert(place, symbol);
            if !rewards.contains(&reward) {
                rewards.push(reward);
            }
            if rewards.len() > MAX_REWARDS || symbols.0.len() > MAX_AUGMENTED_SYMBOLS {
                return Err(RewardError::TooManyValues);
            }
        }
        Ok(symbols)
    }

    /// Refuses symbols whose reward is always the same.
    pub fn varied(self) -> Result<Self, RewardError> {
        if self.0.iter().all(|symbol| symbol.1 == self.0[0].1) {
            return Err(RewardError::Constant);
        }
        Ok(self)
    }

    fn place(&self, symbol: (u16, f64)) -> usize {
        self.0.partition_point(|&known| known < symbol)
    }

    /// A pair that is not listed counts as one beside it, with the same observation if there is one.
    pub fn index(&self, observation: u16, reward: f64) -> u16 {
        let place = self.place((observation, reward));
        let same_observation = self.0.get(place).is_some_and(|symbol| symbol.0 == observation);
        (if same_observation { place } else { place.saturating_sub(1) }) as u16
    }

    /// The original observation in a symbol.
    pub fn observation(&self, index: u16) -> u16 {
        self.0[usize::from(index)].0
    }

    /// The reward in each symbol.
    pub fn rewards(&self) -> Vec<f64> {
        self.0.iter().map(|symbol| symbol.1).collect()
    }

    /// Such as "left (-1)".
    pub fn label(observation: &str, reward: f64) -> String {
        format!("{observation} ({:+})", reward + 0.0)
    }

    /// The observation and the reward in such a label.
    pub fn parts(label: &str) -> Option<(&str, f64)> {
        let (observation, reward) = label.strip_suffix(')')?.rsplit_once(" (")?;
        Some((observation, reward.parse().ok()?))
    }

    /// The label of every symbol, from the labels of the original observations.
    pub fn labels(&self, original: &Labels) -> Labels {
        let symbol = |&(observation, reward): &(u16, f64)| {
            let Symbol { label, phrase } = &original.observations[usize::from(observation)];
            let phrase = if reward == 0.0 { phrase.clone() } else { format!("{phrase} and get {reward}") };
            Symbol { label: Self::label(label, reward), phrase }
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
            let mut sample =
                (0..SAMPLED_STEPS).map(|_| self.act(&mut hidden, rng.below(actions) as u16, &mut rng));
            let symbols = AugmentedAlphabet::collect(&mut sample)?.varied()?;
            let rules = Rules::RewardsObserved(Box::new(self.clone()), symbols.clone());
            return Ok((
                Self { labels: symbols.labels(&self.labels), discount: self.discount, rules },
                symbols,
            ));
        };
        let states = 0..tables.state_count();
        let outcomes = (0..actions)
            .flat_map(|action| states.clone().flat_map(move |state| tables.outcomes(action, state)));
        let symbols =
            AugmentedAlphabet::collect(&mut outcomes.map(|outcome| (outcome.observation, outcome.reward)))?
                .varied()?;
        let augmented = |outcome: &Outcome| Outcome {
            observation: symbols.index(outcome.observation, outcome.reward),
            ..*outcome
        };
        let (labels, names, start) =
            (symbols.labels(&self.labels), tables.state_names().to_vec(), tables.start().to_vec());
        let domain = Self::explicit(labels, names, start, self.discount, &mut |action, state, outcomes| {
            outcomes.extend(tables.outcomes(action, state).iter().map(augmented));
        });
        // Only a file gives exact probabilities. It has one reward for each outcome, so their order is the same.
        Ok((domain.with_exact_probabilities(tables.exact.clone()), symbols))
    }
}
