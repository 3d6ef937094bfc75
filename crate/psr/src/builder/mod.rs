//! Worlds that are painted as a maze, or drawn as states and arrows.
//!
//! The file of such a world is an ordinary `.POMDP` file, whose first comments hold its [`Design`]. A link carries
//! only those comments.
//!
//! ```
//! use psr::builder::Design;
//!
//! let cheese = Design::named("cheese").unwrap();
//! let file = cheese.to_pomdp()?;
//! assert!(file.contains("# row: .#G#."));
//! assert_eq!(psr::Source::parse("mine.POMDP", &file, &Default::default())?.design(), Some(&cheese));
//! assert!(cheese.facts()?.needs_memory);
//! # Ok::<(), psr::Error>(())
//! ```

mod error;
mod file;
mod graph;
mod maze;
mod memory;
mod rules;
mod starting;
mod text;

pub use error::DesignError;
pub(crate) use file::WorldFile;
pub use graph::{DesignArrow, DesignState, GraphDesign};
pub use maze::{MazeCell, MazeDesign, MazeMoves, MazeRewards};
pub use rules::StateSpot;

use crate::Result;
use memory::Memory;
use psr_core::domain::{Domain, Tables};
use psr_formats::link;
use rules::Rules;
use serde::{Deserialize, Serialize};

/// A world as it was made.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Design {
    /// Painted on a grid.
    Maze(MazeDesign),
    /// Drawn as states and arrows.
    Graph(GraphDesign),
}

/// The most that a design may have of each thing.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct DesignLimits {
    /// Rows of a maze, and columns.
    pub side: usize,
    /// Goals that a cue chooses between.
    pub cued_goals: usize,
    /// Slip and sensor noise, in per cent.
    pub percent: usize,
    /// The size of a reward.
    pub reward: usize,
    /// Hidden states of a maze.
    pub hidden_states: usize,
    /// Probabilities above 0 in the tables.
    pub outcomes: usize,
    /// States of a graph.
    pub states: usize,
    /// Actions of a graph.
    pub actions: usize,
    /// Letters in a name.
    pub letters: usize,
}

/// They keep a picture readable, and the answer to an edit quick.
pub const LIMITS: DesignLimits = DesignLimits {
    side: 15,
    cued_goals: 4,
    percent: 50,
    reward: 1000,
    hidden_states: 1000,
    outcomes: 1_000_000,
    states: 12,
    actions: 6,
    letters: 16,
};

/// A design, with all that is needed to draw it.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct BuiltWorld {
    /// As it was made.
    pub design: Design,
    /// The form in which it travels inside a link.
    pub packed: String,
    /// Where each hidden state is. A state that cannot be reached is not among them.
    pub spots: Vec<StateSpot>,
    /// The label of each action.
    pub actions: Vec<String>,
    /// The label of each observation.
    pub observations: Vec<String>,
    /// For each observation, a letter for each side, clockwise: 1 for a wall, 0 for none, and ? if it does not say.
    pub walls: Vec<String>,
    /// The probability of each arrow of a graph.
    pub arrow_chances: Vec<f64>,
    /// What its maker may not have meant.
    pub notes: Vec<String>,
    /// For an editor.
    pub limits: DesignLimits,
}

/// What follows from a design's true model.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct DesignFacts {
    /// With the rewards hidden.
    pub dimension: usize,
    /// With the rewards observed, unless they never vary or have too many values.
    pub dimension_with_rewards: Option<usize>,
    /// Whether the steps before the last one help to predict the next observation.
    pub needs_memory: bool,
    /// The same when each observation also tells the reward.
    pub needs_memory_with_rewards: bool,
    /// Both in a few words.
    pub verdict: &'static str,
    /// Why.
    pub reason: String,
}

impl Design {
    fn rules(&self) -> Result<Rules, DesignError> {
        match self {
            Self::Maze(maze) => maze.rules(),
            Self::Graph(graph) => graph.rules(),
        }
    }

    /// The world, unless the design breaks a rule or passes one of the [`LIMITS`].
    pub fn domain(&self) -> Result<Domain> {
        Ok(self.rules()?.domain())
    }

    /// The form in which it travels inside a link, as the value of `file.NAME`.
    pub fn packed(&self) -> String {
        link::pack(&self.text())
    }

    /// Checks the design, and lays it out.
    pub fn build(self) -> Result<BuiltWorld> {
        let rules = self.rules()?;
        let spots: Vec<StateSpot> = rules.states.iter().map(|state| state.spot).collect();
        let (mut notes, arrow_chances) = match &self {
            Self::Maze(maze) => (maze.notes(&spots), Vec::new()),
            Self::Graph(graph) => (graph.notes(&spots), graph.arrow_chances()),
        };
        notes.extend(self.difference_from_original().map(String::from));
        Ok(BuiltWorld {
            packed: self.packed(),
            design: self,
            spots,
            actions: rules.actions.iter().map(|action| action.label.clone()).collect(),
            observations: rules.sights.iter().map(|sight| sight.symbol.label.clone()).collect(),
            walls: rules.sights.iter().map(|sight| sight.walls.clone()).collect(),
            arrow_chances,
            notes,
            limits: LIMITS,
        })
    }

    /// This can take some seconds on the largest mazes.
    pub fn facts(&self) -> Result<DesignFacts> {
        let rules = self.rules()?;
        let (domain, [plain, rewarded]) =
            (rules.domain(), [false, true].map(|paid| Memory::of(&rules, paid)));
        let dimension_of = |domain: &Domain| domain.tables().map_or(0, Tables::dimension);
        let dimension = dimension_of(&domain);
        // Rewards cannot lower it, nor raise it above the number of states.
        let with_rewards =
            |(paid, _)| if dimension == rules.states.len() { dimension } else { dimension_of(&paid) };
        let (verdict, reason) = match (&plain, &rewarded) {
            (Memory::Longer(step), _) => {
                ("Needs memory", format!("After “{step}”, what comes next also depends on earlier steps."))
            }
            (_, Memory::Longer(step)) => (
                "Needs memory only for rewards",
                format!(
                    "The last step is enough to predict what is seen. With rewards, what follows “{step}” also \
                     depends on earlier steps."
                ),
            ),
            (Memory::None, _) => ("Needs no memory", "The past says nothing about what is seen next.".into()),
            _ => ("Needs no memory", "The last step says all that the past can say about the next.".into()),
        };
        Ok(DesignFacts {
            dimension,
            dimension_with_rewards: domain.with_rewards_observed().ok().map(with_rewards),
            needs_memory: matches!(plain, Memory::Longer(_)),
            needs_memory_with_rewards: matches!(rewarded, Memory::Longer(_)),
            verdict,
            reason,
        })
    }
}
