//! What the page needs in order to draw a world.

use psr_core::domain::{Domain, Game, Hidden};
use psr_core::learner::figure::{Edge, Figure, GraphNode};
use psr_core::steps::Step;
use serde::Serialize;

/// A graph of more states than this cannot be read.
const MAX_GRAPH_STATES: usize = 24;

/// A world as it really is. A log has neither a state nor a game.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Scene {
    /// The index of the hidden state.
    pub state: Option<u32>,
    /// PocMan's.
    pub game: Option<Board>,
    /// The step that led here, unless its observation is missing.
    pub last: Option<LastStep>,
    /// How many steps have been taken.
    pub steps: usize,
}

/// A game of PocMan. A cell is `17 * row + column`.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Board {
    layout: &'static [&'static str],
    pocman: u16,
    ghosts: [u16; 4],
    power: u8,
    food: Vec<u16>,
}

/// A step, as the world took it.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct LastStep {
    /// Its index.
    pub action: u16,
    /// Its index.
    pub observation: u16,
    /// What it paid.
    pub reward: f64,
}

impl Scene {
    pub(crate) fn new(hidden: Option<&Hidden>, last: Option<&Step>, steps: usize) -> Self {
        let (state, game) = match hidden {
            Some(Hidden::State(state)) => (Some(*state), None),
            Some(Hidden::PocMan(game)) => {
                let &Game { pocman, ghosts, power, .. } = game;
                (
                    None,
                    Some(Board { layout: &Game::LAYOUT, pocman, ghosts, power, food: game.food().collect() }),
                )
            }
            Some(Hidden::Custom(_)) | None => (None, None),
        };
        let last = last.filter(|step| !step.pair.is_missing()).map(|&Step { pair, reward, .. }| LastStep {
            action: pair.action,
            observation: pair.observation,
            reward,
        });
        Self { state, game, last, steps }
    }
}

/// The hidden states of a small explicit domain. An edge has the chance of its move under a random
/// action, and names the actions that can make it.
pub fn state_graph(domain: &Domain) -> Option<Figure> {
    let tables = domain.tables().filter(|tables| tables.state_count() <= MAX_GRAPH_STATES)?;
    let (states, actions) = (tables.state_count(), &domain.labels.actions);
    let mut edges = Vec::new();
    for from in 0..states {
        let mut moves: Vec<(f64, Vec<&str>)> = vec![(0.0, Vec::new()); states];
        for (action, symbol) in actions.iter().enumerate() {
            for outcome in tables.outcomes(action, from) {
                let (probability, causes) = &mut moves[outcome.next as usize];
                *probability += outcome.probability / actions.len() as f64;
                causes.push(&symbol.label);
                causes.dedup();
            }
        }
        let possible = moves.into_iter().enumerate().filter(|(_, (probability, _))| *probability > 0.0);
        edges.extend(possible.map(|(to, (probability, causes))| Edge {
            from,
            to,
            label: causes.join(", "),
            probability,
        }));
    }
    let node = |name: &String| GraphNode { label: name.clone(), weight: 1.0 / states as f64 };
    Some(Figure::Graph { nodes: tables.state_names().iter().map(node).collect(), edges })
}
