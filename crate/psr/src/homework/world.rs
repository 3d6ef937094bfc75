//! The conditions that a student's world must meet.

use super::Refusal;
use psr_core::domain::Tables;
use psr_formats::limits::SizeLimit;
use psr_formats::{pomdp, quoted};

const WORLD_BYTES: SizeLimit = SizeLimit { most: 1_000_000, things: "bytes in a world that is handed in" };
const WORLD_STATES: SizeLimit = SizeLimit { most: 1000, things: "states in a world that is handed in" };
/// The time that the dimension takes grows with this, and a short file can have many through wildcards.
const WORLD_OUTCOMES: SizeLimit =
    SizeLimit { most: 1_000_000, things: "probabilities above 0 in a world that is handed in" };

/// What can be counted in a world.
pub const COUNTS: [&str; 5] = ["states", "reachable states", "actions", "observations", "dimension"];

/// The words of a comparison, and whether it allows less, the same and more.
const COMPARISONS: [(&str, [bool; 3]); 6] = [
    ("at least", [false, true, true]),
    ("at most", [true, true, false]),
    ("less than", [true, false, false]),
    ("more than", [false, false, true]),
    ("exactly", [false, true, false]),
    ("", [false, true, false]),
];

#[derive(Clone, Copy, Debug)]
enum Bound {
    Number(usize),
    /// A place in [`COUNTS`].
    Count(usize),
}

#[derive(Clone, Debug)]
pub struct Condition {
    count: usize,
    /// Each with what it allows.
    bounds: Vec<(Bound, [bool; 3])>,
    /// Such as "Dimension: at least 3".
    pub words: String,
}

impl Condition {
    /// `count` is a place in [`COUNTS`].
    pub fn read(count: usize, value: &str) -> Result<Self, Refusal> {
        let (name, value) = (COUNTS[count], super::tidied(&value.to_lowercase()));
        let bound = |text: &str| {
            let named = COUNTS.iter().position(|name| *name == text.trim()).filter(|other| *other != count);
            named.map(Bound::Count).or_else(|| text.trim().parse().ok().map(Bound::Number))
        };
        let bounds = match value.split_once(" to ").and_then(|(low, high)| bound(low).zip(bound(high))) {
            Some((Bound::Number(low), Bound::Number(high))) if low > high => None,
            Some((low, high)) => Some(vec![(low, COMPARISONS[0].1), (high, COMPARISONS[1].1)]),
            None => COMPARISONS
                .iter()
                .find_map(|(words, allowed)| Some(vec![(bound(value.strip_prefix(words)?)?, *allowed)])),
        };
        let bounds = bounds.ok_or_else(|| {
            Refusal(format!(
                "{name} cannot be {}. Write it as “3”, “2 to 5”, “at least 3”, “at most 3” or “less than states”.",
                quoted(&value)
            ))
        })?;
        Ok(Self { count, bounds, words: format!("{}{}: {value}", name[..1].to_uppercase(), &name[1..]) })
    }

    fn holds(&self, counts: [usize; 5]) -> bool {
        self.bounds.iter().all(|(bound, allowed)| {
            let bound = match *bound {
                Bound::Number(number) => number,
                Bound::Count(other) => counts[other],
            };
            allowed[(counts[self.count].cmp(&bound) as isize + 1) as usize]
        })
    }
}

fn reachable_states(tables: &Tables) -> usize {
    let mut is_reached: Vec<bool> = tables.start().iter().map(|chance| *chance > 0.0).collect();
    let mut waiting: Vec<usize> = (0..is_reached.len()).filter(|&state| is_reached[state]).collect();
    while let Some(state) = waiting.pop() {
        for outcome in (0..tables.alphabet().actions).flat_map(|action| tables.outcomes(action, state)) {
            if !std::mem::replace(&mut is_reached[outcome.next as usize], true) {
                waiting.push(outcome.next as usize);
            }
        }
    }
    is_reached.into_iter().filter(|reached| *reached).count()
}

/// For each condition, what the world has, and whether that meets it.
pub fn examine(conditions: &[Condition], text: &str) -> Result<Vec<(usize, bool)>, Refusal> {
    WORLD_BYTES.check(text.len() as u64)?;
    let domain = pomdp::read(text).map_err(|why| Refusal(format!("This is no .POMDP world. {why}")))?;
    let tables = domain.tables().expect("a file lists its states");
    WORLD_STATES.check(tables.state_count() as u64)?;
    WORLD_OUTCOMES.check(tables.outcome_count() as u64)?;
    let sizes = tables.alphabet();
    let counts = [
        tables.state_count(),
        reachable_states(tables),
        sizes.actions,
        sizes.observations,
        tables.dimension(),
    ];
    Ok(conditions.iter().map(|condition| (counts[condition.count], condition.holds(counts))).collect())
}
