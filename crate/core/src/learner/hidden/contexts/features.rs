//! The questions that can be asked about the past. Each answer follows from answers one step earlier and the
//! step between, so a finite automaton can keep it.

use crate::domain::{Alphabet, Pair};
use alloc::vec::Vec;

/// A count, or a symbol's index plus 1.
pub type Answer = u32;
/// Every answer at the start of an episode.
pub const NOTHING: Answer = 0;
pub const UNKNOWN: Answer = Answer::MAX;
/// No count goes higher.
pub const MAX_COUNT: u16 = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Feature {
    /// The action of so many steps ago. At 0 it is the one whose observation is being predicted.
    Action(u16),
    /// The class of that present action.
    ActionClass,
    Observation(u16),
    Pair(u16),
    /// The steps since the episode began, up to a limit.
    Time(u16),
    /// Their remainder.
    Phase(u16),
    /// The episode's first observation.
    First,
    /// Whether the episode has shown an observation.
    Seen(u16),
    /// What was seen when an action was last taken.
    Outcome(u16),
    /// The observation of so many runs ago, where a run repeats one observation.
    Run(u16),
    /// The length of the present run, up to a limit.
    RunLength(u16),
    /// How often an action was taken in the present run.
    Taken(u16),
    /// The latest observation that is not among so many of the commonest.
    Rare(u16),
    /// The steps since then.
    SinceRare(u16),
}

/// What the training steps say of their symbols.
#[derive(Clone, Debug)]
pub struct Symbols {
    pub alphabet: Alphabet,
    /// For each observation, how many are commoner.
    pub ranks: Vec<u16>,
    /// For each action.
    pub classes: Vec<Answer>,
}

pub fn symbol(index: u16) -> Answer {
    if index == Pair::MISSING { UNKNOWN } else { Answer::from(index) + 1 }
}

fn counted(count: Answer, more: bool, limit: u16) -> Answer {
    if count == UNKNOWN { UNKNOWN } else { (count + Answer::from(more)).min(limit.into()) }
}

impl Symbols {
    pub fn pair(&self, pair: Pair) -> Answer {
        if pair.is_missing() { UNKNOWN } else { self.alphabet.index(pair) as Answer + 1 }
    }
}

impl Feature {
    /// How many steps ago the step is that it asks about, if it asks about just one.
    pub fn lag(self) -> Option<u16> {
        match self {
            Self::Action(lag) | Self::Observation(lag) | Self::Pair(lag) => Some(lag),
            Self::ActionClass => Some(0),
            _ => None,
        }
    }

    /// The answer to such a question, from that step.
    pub fn of_step(self, pair: Pair, symbols: &Symbols) -> Answer {
        match self {
            Self::Observation(_) => symbol(pair.observation),
            Self::Pair(_) => symbols.pair(pair),
            _ => self.of_action(pair.action, symbols).unwrap_or(symbol(pair.action)),
        }
    }

    /// The answer, if the question is about the present action.
    pub fn of_action(self, action: u16, symbols: &Symbols) -> Option<Answer> {
        match self {
            Self::Action(0) => Some(symbol(action)),
            Self::ActionClass => Some(symbols.classes[usize::from(action)]),
            _ => None,
        }
    }

    /// The answer after a step. It asks `before` for no more than it needs. A missing observation is taken to be
    /// neither rare nor the end of a run, so that counts go on across it.
    #[inline]
    pub fn after(self, pair: Pair, symbols: &Symbols, before: &mut dyn FnMut(Self) -> Answer) -> Answer {
        let seen = symbol(pair.observation);
        let is_rare =
            |common| symbols.ranks.get(usize::from(pair.observation)).is_some_and(|&rank| rank >= common);
        match self {
            Self::Action(0) | Self::ActionClass => UNKNOWN,
            Self::Action(1) => symbol(pair.action),
            Self::Action(lag) => before(Self::Action(lag - 1)),
            Self::Observation(1) => seen,
            Self::Observation(lag) => before(Self::Observation(lag - 1)),
            Self::Pair(1) => symbols.pair(pair),
            Self::Pair(lag) => before(Self::Pair(lag - 1)),
            Self::Time(limit) => counted(before(self), true, limit),
            Self::Phase(period) => match counted(before(self), true, period) {
                phase if phase == period.into() => NOTHING,
                phase => phase,
            },
            Self::First => Some(before(self)).filter(|&first| first != NOTHING).unwrap_or(seen),
            Self::Seen(observation) if observation == pair.observation => 1,
            Self::Outcome(action) if action == pair.action => seen,
            Self::Rare(common) if is_rare(common) => seen,
            Self::SinceRare(common) if is_rare(common) => NOTHING,
            Self::SinceRare(_) => counted(before(self), true, MAX_COUNT),
            Self::Run(0) if seen != UNKNOWN => seen,
            Self::Seen(_) | Self::Outcome(_) | Self::Rare(_) | Self::Run(0) => before(self),
            Self::Run(_) | Self::RunLength(_) | Self::Taken(_) => {
                let run = before(Self::Run(0));
                let goes_on = seen == run || seen == UNKNOWN;
                match self {
                    _ if run == UNKNOWN => UNKNOWN,
                    Self::Run(age) => before(Self::Run(age - u16::from(!goes_on))),
                    Self::RunLength(limit) if goes_on => counted(before(self), true, limit),
                    Self::Taken(action) => counted(
                        if goes_on { before(self) } else { NOTHING },
                        action == pair.action,
                        MAX_COUNT,
                    ),
                    _ => 1,
                }
            }
        }
    }
}
