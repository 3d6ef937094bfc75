//! What the page needs in order to draw a world.

use crate::domain::{Domain, Game, Hidden};
use crate::learner::panel::{Edge, Figure, GraphNode};
use crate::stream::Step;
use alloc::{string::String, vec, vec::Vec};
use serde::Serialize;

/// A graph of more states than this cannot be read.
const MAX_GRAPH_STATES: usize = 24;

/// A world as it really is. A log has neither a state nor a game.
#[derive(Clone, Debug, Serialize)]
pub struct Scene {
    pub state: Option<u32>,
    pub game: Option<Board>,
    /// The step that led here.
    pub last: Option<LastStep>,
    pub steps: usize,
}

#[derive(Clone, Debug, Serialize)]
pub struct Board {
    layout: &'static [&'static str],
    pocman: u16,
    ghosts: [u16; 4],
    power: u8,
    food: Vec<u16>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct LastStep {
    pub action: u16,
    pub observation: u16,
    pub reward: f64,
}

impl Scene {
    pub fn new(hidden: Option<&Hidden>, last: Option<&Step>, steps: usize) -> Self {
        let (state, game) = match hidden {
            Some(Hidden::State(state)) => (Some(*state), None),
            Some(Hidden::PocMan(game)) => {
                let &Game { pocman, ghosts, power, .. } = game;
                (
                    None,
                    Some(Board { layout: &Game::LAYOUT, pocman, ghosts, power, food: game.food().collect() }),
                )
            }
            None => (None, None),
        };
        let last = last.map(|&Step { pair, reward, .. }| LastStep {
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
