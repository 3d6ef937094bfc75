//! Hidden worlds. Every domain can be sampled; an explicit one also has tables, and so exact answers.

mod builtin;
mod core_tests;
mod dimension;
mod pocman;
mod rewards;
mod simulator;
mod symbols;
mod tables;

pub use builtin::{BUILTINS, Builtin, builtin};
pub(crate) use core_tests::spanning_tests;
pub use dimension::ModularRational;
pub use pocman::Game;
pub use rewards::{AugmentedAlphabet, RewardError};
pub use simulator::{AnyState, Simulator};
pub use symbols::{Alphabet, Labels, Pair, Symbol, Test};
pub use tables::{Outcome, Tables};

use crate::numeric::vector::is_distribution;
use crate::numeric::{Rng, collect_tree};
use alloc::{boxed::Box, collections::BTreeSet, string::String, sync::Arc, vec::Vec};
use simulator::SharedSimulator;

/// A partially observable world.
#[derive(Clone, Debug)]
pub struct Domain {
    /// The names of its actions and observations.
    pub labels: Labels,
    /// What a reward one step later is worth, where the domain says.
    pub discount: Option<f64>,
    rules: Rules,
}

#[derive(Clone, Debug)]
enum Rules {
    Explicit(Tables),
    PocMan(pocman::Maze),
    Custom(SharedSimulator),
    /// Another domain, with its rewards observed.
    RewardsObserved(Box<Domain>, AugmentedAlphabet),
}

/// The true state of a world, which no learner sees.
#[derive(Clone, Debug)]
pub enum Hidden {
    /// A state of an explicit domain, as an index into its tables.
    State(u32),
    /// A game in progress.
    PocMan(Game),
    /// The state of a [`Simulator`].
    Custom(Box<dyn AnyState>),
}

impl Domain {
    /// A domain from its rule: `outcomes(action, state, list)` adds what can happen to the list. The
    /// probabilities in `start` and in each list must add up to 1.
    pub fn explicit(
        labels: Labels,
        state_names: Vec<String>,
        start: Vec<f64>,
        discount: Option<f64>,
        outcomes: &mut dyn FnMut(usize, usize, &mut Vec<Outcome>),
    ) -> Self {
        let tables = Tables::new(labels.alphabet(), state_names, start, outcomes);
        Self { labels, discount, rules: Rules::Explicit(tables) }
    }

    /// A domain that can only be sampled.
    pub fn sampled(labels: Labels, discount: Option<f64>, simulator: impl Simulator) -> Self {
        Self { labels, discount, rules: Rules::Custom(SharedSimulator(Arc::new(simulator))) }
    }

    /// Whether it has actions and observations with labels that differ, and its tables, if any, hold distributions
    /// over listed states and observations. Built-in domains and those read from files always do.
    pub fn is_sound(&self) -> bool {
        let are_distinct = |symbols: &[Symbol]| {
            let distinct: BTreeSet<_> = collect_tree(symbols.iter().map(|symbol| &symbol.label));
            (1..=Alphabet::MAX_SYMBOLS).contains(&distinct.len()) && distinct.len() == symbols.len()
        };
        let has_sound_rows = |tables: &Tables| {
            let (Alphabet { actions, observations }, states) = (tables.alphabet(), tables.state_count());
            let is_listed =
                |one: &Outcome| (one.next as usize) < states && usize::from(one.observation) < observations;
            let mut rows = (0..actions * states).map(|row| tables.outcomes(row / states, row % states));
            tables.state_names().len() == states
                && is_distribution(tables.start().iter().copied())
                && rows.all(|row| {
                    row.iter().all(is_listed) && is_distribution(row.iter().map(|one| one.probability))
                })
        };
        are_distinct(&self.labels.actions)
            && are_distinct(&self.labels.observations)
            && self.tables().is_none_or(has_sound_rows)
    }

    /// Gives an explicit domain the exact probability of each outcome, in the order of its tables.
    pub fn with_exact_probabilities(mut self, exact: Vec<ModularRational>) -> Self {
        if let Rules::Explicit(tables) = &mut self.rules {
            tables.exact = exact;
        }
        self
    }

    /// `None` for a domain that can only be sampled.
    pub fn tables(&self) -> Option<&Tables> {
        match &self.rules {
            Rules::Explicit(tables) => Some(tables),
            Rules::PocMan(_) | Rules::Custom(_) | Rules::RewardsObserved(..) => None,
        }
    }

    /// Draws the state in which a run or an episode starts.
    pub fn begin(&self, rng: &mut Rng) -> Hidden {
        match &self.rules {
            Rules::Explicit(tables) => Hidden::State(tables.draw_start(rng)),
            Rules::PocMan(maze) => Hidden::PocMan(maze.new_game(rng)),
            Rules::Custom(simulator) => Hidden::Custom(simulator.0.begin_any(rng)),
            Rules::RewardsObserved(domain, _) => domain.begin(rng),
        }
    }

    /// Takes an action in a state of this domain, and gives the observation and the reward.
    #[inline]
    pub fn act(&self, hidden: &mut Hidden, action: u16, rng: &mut Rng) -> (u16, f64) {
        match (&self.rules, hidden) {
            (Rules::Explicit(tables), Hidden::State(state)) => {
                let outcome = tables.draw_outcome(action.into(), *state as usize, rng);
                *state = outcome.next;
                (outcome.observation, outcome.reward)
            }
            (Rules::PocMan(maze), Hidden::PocMan(game)) => maze.play(game, action.into(), rng),
            (Rules::Custom(simulator), Hidden::Custom(state)) => {
                let (observation, reward) = simulator.0.act_any(&mut **state, action, rng);
                let has_label = usize::from(observation) < self.labels.observations.len();
                assert!(has_label, "the simulator gave observation {observation}, which has no label");
                (observation, reward)
            }
            (Rules::RewardsObserved(domain, symbols), hidden) => {
                let (observation, reward) = domain.act(hidden, action, rng);
                (symbols.index(observation, reward), reward)
            }
            _ => unreachable!("the state belongs to another domain"),
        }
    }
}
