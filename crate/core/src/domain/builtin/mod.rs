//! The built-in domains, each generated from its rules.

mod bridge;
mod hallway;
mod mazes;
mod shuttle;
mod small;

use super::{Domain, Labels, Outcome, Symbol, pocman};
use alloc::{string::String, vec::Vec};

/// A domain that comes with the crate.
pub struct Builtin {
    /// What links and flags call it.
    pub name: &'static str,
    /// What the page calls it.
    pub title: &'static str,
    /// A sentence or two for a newcomer.
    pub about: &'static str,
    /// Who first described it.
    pub source: &'static str,
    /// Generates it.
    pub build: fn() -> Domain,
}

/// Every built-in domain, in the order in which the page lists them.
pub static BUILTINS: [Builtin; 11] = [
    Builtin {
        name: "float-reset",
        title: "Float-Reset",
        about: "A toy duck floats unseen among five places. A reset brings it home, and shows only whether it was there already.",
        source: "Littman, Sutton and Singh 2001",
        build: small::float_reset,
    },
    Builtin {
        name: "tiger",
        title: "Tiger",
        about: "A tiger waits behind one door and a prize behind the other. Listening is right 85% of the time.",
        source: "Cassandra, Kaelbling and Littman 1994",
        build: small::tiger,
    },
    Builtin {
        name: "paint",
        title: "Paint",
        about: "Paint and ship the sound parts, and reject the flawed ones. A flaw shows as a blemish, until paint covers it.",
        source: "Kushmerick, Hanks and Weld 1995",
        build: small::paint,
    },
    Builtin {
        name: "shuttle",
        title: "Shuttle",
        about: "A shuttle flies between two space stations, and has to turn and reverse to dock.",
        source: "Chrisman 1992",
        build: shuttle::domain,
    },
    Builtin {
        name: "maze-4x3",
        title: "4x3 Maze",
        about: "A robot slides about a small room with a good and a bad exit, feeling only the walls to its west and east.",
        source: "Parr and Russell 1995",
        build: mazes::four_by_three,
    },
    Builtin {
        name: "cheese",
        title: "Cheese Maze",
        about: "A mouse looks for cheese in three corridors that it cannot tell apart by their walls.",
        source: "McCallum 1993",
        build: mazes::cheese,
    },
    Builtin {
        name: "bridge",
        title: "Bridge Repair",
        about: "A bridge rusts where it cannot be seen. Each step is a choice of repair and a choice of inspection.",
        source: "Ellis, Jiang and Corotis 1995",
        build: bridge::domain,
    },
    Builtin {
        name: "network",
        title: "Network",
        about: "More traffic earns more, until the network crashes. The only gauge is a noisy up or down.",
        source: "Littman 1996",
        build: small::network,
    },
    Builtin {
        name: "hallway2",
        title: "Hallway2",
        about: "A robot with unsteady wheels and four noisy wall sensors searches a building whose corridors look alike.",
        source: "Littman, Cassandra and Kaelbling 1995",
        build: hallway::domain,
    },
    Builtin {
        name: "pocman",
        title: "PocMan",
        about: "Pac-Man in the dark: ten bits of sight, smell and hearing, and far too many states to list.",
        source: "Silver and Veness 2010",
        build: pocman::domain,
    },
    Builtin {
        name: "t-maze",
        title: "T-Maze",
        about: "A cue at the start of a corridor says which turn is rewarded at its end. That takes a long memory, but only for a learner that sees rewards.",
        source: "After Bakker 2001",
        build: mazes::t_maze,
    },
];

/// The built-in domain of this name.
pub fn builtin(name: &str) -> Option<&'static Builtin> {
    BUILTINS.iter().find(|builtin| builtin.name == name)
}

/// Indices, each with its probability.
type Distribution = Vec<(usize, f64)>;

fn certain(index: usize) -> Distribution {
    [(index, 1.0)].into()
}

fn uniform(indices: impl Iterator<Item = usize> + Clone) -> Distribution {
    let count = indices.clone().count();
    indices.map(|index| (index, 1.0 / count as f64)).collect()
}

fn percentages(row: [u8; 5]) -> Distribution {
    row.into_iter().map(|percent| f64::from(percent) / 100.0).enumerate().collect()
}

/// Symbols from pairs of a label and a phrase.
fn symbols(names: &[(&str, &str)]) -> Vec<Symbol> {
    names.iter().map(|&(label, phrase)| Symbol { label: label.into(), phrase: phrase.into() }).collect()
}

fn names(names: &[&str]) -> Vec<String> {
    names.iter().map(|&name| name.into()).collect()
}

/// A domain in which a step is a transition and then an emission.
struct PomdpDefinition<'rules> {
    states: Vec<String>,
    actions: Vec<Symbol>,
    observations: Vec<Symbol>,
    start: Distribution,
    discount: f64,
    /// The next state, from the action and the state.
    transition: &'rules dyn Fn(usize, usize) -> Distribution,
    /// The observation, from the action, the state and the next state.
    emission: &'rules dyn Fn(usize, usize, usize) -> Distribution,
    /// The reward, from the action, the state and the next state.
    reward: &'rules dyn Fn(usize, usize, usize) -> f64,
}

impl PomdpDefinition<'_> {
    fn build(self) -> Domain {
        let mut start = alloc::vec![0.0; self.states.len()];
        for (state, probability) in self.start {
            start[state] = probability;
        }
        let labels = Labels { actions: self.actions, observations: self.observations };
        Domain::explicit(labels, self.states, start, Some(self.discount), &mut |action, state, outcomes| {
            for (next, moved) in (self.transition)(action, state) {
                let reward = (self.reward)(action, state, next);
                outcomes.extend((self.emission)(action, state, next).into_iter().map(
                    |(observation, seen)| Outcome {
                        next: next as u32,
                        observation: observation as u16,
                        probability: moved * seen,
                        reward,
                    },
                ));
            }
        })
    }
}
