use alloc::{string::String, vec::Vec};
use serde::{Deserialize, Serialize};

/// An action and the observation that followed it, as indices.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Pair {
    /// An index into [`Labels::actions`].
    pub action: u16,
    /// An index into [`Labels::observations`], or in a log [`Pair::MISSING`].
    pub observation: u16,
}

impl Pair {
    /// The observation of a step that happened, but whose outcome was not recorded.
    pub const MISSING: u16 = u16::MAX;

    /// Whether its observation was not recorded.
    pub const fn is_missing(self) -> bool {
        self.observation == Self::MISSING
    }

    /// Both indices are below [`Alphabet::MAX_SYMBOLS`].
    pub const fn new(action: usize, observation: usize) -> Self {
        Self { action: action as u16, observation: observation as u16 }
    }
}

/// A test succeeds if its observations are seen, given that its actions are taken.
pub type Test = Vec<Pair>;

/// How many actions and observations there are: all that a learner knows of a world beforehand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Alphabet {
    /// The number of actions.
    pub actions: usize,
    /// The number of observations.
    pub observations: usize,
}

impl Alphabet {
    /// The most actions, and the most observations, that a [`Pair`] can tell apart with one value to spare.
    pub const MAX_SYMBOLS: usize = u16::MAX as usize;

    /// Actions times observations.
    pub fn pair_count(self) -> usize {
        self.actions * self.observations
    }

    /// Every pair, in the order of [`Alphabet::index`].
    pub fn pairs(self) -> impl Iterator<Item = Pair> + Clone {
        (0..self.pair_count())
            .map(move |index| Pair::new(index / self.observations, index % self.observations))
    }

    /// The pair's place among all pairs, which are ordered by action and then by observation.
    #[inline]
    pub fn index(self, pair: Pair) -> usize {
        usize::from(pair.action) * self.observations + usize::from(pair.observation)
    }

    /// Whether its action and its observation are both in range.
    pub fn contains(self, pair: Pair) -> bool {
        usize::from(pair.action) < self.actions && usize::from(pair.observation) < self.observations
    }
}

/// The name of an action or an observation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Symbol {
    /// For tables and files: "north".
    pub label: String,
    /// For sentences: "go north".
    pub phrase: String,
}

/// The names of a world's actions and observations.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Labels {
    /// In the order of their indices.
    pub actions: Vec<Symbol>,
    /// In the order of their indices.
    pub observations: Vec<Symbol>,
}

impl Labels {
    /// Labels whose phrases are "do LABEL" and "see LABEL".
    pub fn plain(
        actions: impl IntoIterator<Item = impl Into<String>>,
        observations: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        fn phrased(verb: &str, labels: impl IntoIterator<Item = impl Into<String>>) -> Vec<Symbol> {
            let symbol = |label: String| Symbol { phrase: [verb, &label].join(" "), label };
            labels.into_iter().map(Into::into).map(symbol).collect()
        }
        Self { actions: phrased("do", actions), observations: phrased("see", observations) }
    }

    /// How many there are of each.
    pub fn alphabet(&self) -> Alphabet {
        Alphabet { actions: self.actions.len(), observations: self.observations.len() }
    }

    /// A test or a history in words: "go north, see a corner; go east, see a corridor".
    pub fn words(&self, test: &[Pair]) -> String {
        if test.is_empty() {
            return "the empty test".into();
        }
        let step = |pair: &Pair| {
            let seen = match pair.observation {
                Pair::MISSING => "observation missing",
                observation => self.observations[usize::from(observation)].phrase.as_str(),
            };
            match self.actions.as_slice() {
                [_] => seen.into(),
                actions => [actions[usize::from(pair.action)].phrase.as_str(), seen].join(", "),
            }
        };
        test.iter().map(step).collect::<Vec<String>>().join("; ")
    }
}
