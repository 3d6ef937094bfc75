use super::header::{ENTRY_KEYWORDS, KEYWORDS};
use crate::error::quoted;

/// The rules of a `.POMDP` file. A `set` is `state`, `action` or `observation`.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[expect(missing_docs, reason = "each variant's message says what it and its fields mean")]
pub enum PomdpError {
    #[error("{} does not begin a statement. That takes a colon after one of: {}, {}.", quoted(.0), KEYWORDS.join(", "), ENTRY_KEYWORDS.join(", "))]
    UnknownKeyword(String),
    #[error("“{0}:” is given twice.")]
    RepeatedKeyword(String),
    #[error("“{0}:” must come before the first T, O or R entry.")]
    LateKeyword(String),
    #[error("There is no “observations:” line, so this is an MDP and not a POMDP.")]
    Mdp,
    #[error("There is no “{0}s:” line. It takes a count or a list of names, before any entry.")]
    MissingSet(&'static str),
    #[error("“{0}s:” needs at least one {0}.")]
    EmptySet(&'static str),
    #[error("{} cannot be the name of a {set}.", quoted(name))]
    BadName { set: &'static str, name: String },
    #[error("The {set} {} is declared twice.", quoted(name))]
    RepeatedName { set: &'static str, name: String },
    #[error("“{keyword}:” needs 1 value, and has {found}.")]
    NotOneValue { keyword: String, found: usize },
    #[error("“values:” takes reward or cost, not {}.", quoted(.0))]
    NotRewardOrCost(String),
    #[error("“start” leaves no state to start in.")]
    NoStartState,

    #[error("There is no {set} {}.", quoted(name))]
    UnknownName { set: &'static str, name: String },
    #[error("There is no {set} {}. The indices run from 0 to {last}.", quoted(index))]
    UnknownIndex { set: &'static str, index: String, last: u32 },
    #[error("The file ends where “{keyword}:” needs its {set}.")]
    CutShort { keyword: String, set: &'static str },
    #[error("“{0}:” needs a state after its action.")]
    NoStateInEntry(String),
    #[error("“uniform” can only stand for a row or a matrix of T, O or OO.")]
    MisplacedUniform,
    #[error("“reset” can only stand for a row of T.")]
    MisplacedReset,
    #[error("“identity” can only stand for a matrix of T, O or OO.")]
    MisplacedIdentity,
    #[error("“identity” needs a square table, and this is {rows} by {columns}.")]
    IdentityNotSquare { rows: usize, columns: usize },

    #[error("{} is not a number.", quoted(.0))]
    NotANumber(String),
    #[error("The {role} {} is not between 0 and 1.", quoted(text))]
    NotAFraction { role: &'static str, text: String },
    #[error("This “{keyword}:” needs {needed} {}, and has {found}.", if *needed == 1 { "number" } else { "numbers" })]
    WrongCount { keyword: String, needed: u64, found: usize },
    #[error("{row} are never given, so they add up to 0.")]
    MissingRow { row: String },
    #[error("{row} add up to {total}, and must add up to 1.")]
    WrongSum { row: String, total: f64 },
}
