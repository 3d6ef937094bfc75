//! The `.POMDP` file of a design.

use super::{Design, text::filled_lines};
use crate::Result;
use psr_core::domain::{Domain, Outcome, Tables};
use psr_formats::pomdp;

/// Cassandra's reader takes none of these as a name.
const KEYWORDS: &str = "discount values states actions observations T O R uniform identity reward cost start \
    include exclude reset";
/// The tables are written to 13 digits, and another tool may write them again with fewer.
const TOLERANCE: f64 = 1e-9;

/// The text of a world, as it was read.
pub(crate) struct WorldFile {
    pub domain: Domain,
    pub design: Option<Design>,
    /// Why the design in its comments was dropped, if it was.
    pub note: Option<String>,
}

/// Makes names into those that every reader of the format takes, or else into indices.
fn standardise(names: &mut [&mut String]) {
    let is_standard = |name: &&mut String| name.is_ascii() && name.starts_with(char::is_alphabetic);
    let are_standard = names.iter().all(is_standard);
    for (index, name) in names.iter_mut().enumerate() {
        if !are_standard {
            **name = index.to_string();
        } else if KEYWORDS.split(' ').any(|keyword| keyword == **name) {
            name.push('_');
        }
    }
}

fn same_tables(one: &Tables, other: &Tables) -> bool {
    let is_close = |one: f64, other: f64| (one - other).abs() <= TOLERANCE;
    let same_outcome = |(one, other): (&Outcome, &Outcome)| {
        (one.next, one.observation) == (other.next, other.observation)
            && is_close(one.probability, other.probability)
            && is_close(one.reward, other.reward)
    };
    let states = one.state_count();
    let same_row = |row| {
        let [one, other] = [one, other].map(|tables| tables.outcomes(row / states, row % states));
        one.len() == other.len() && one.iter().zip(other).all(same_outcome)
    };
    one.state_names() == other.state_names()
        && one.start().iter().zip(other.start()).all(|(&one, &other)| is_close(one, other))
        && (0..one.alphabet().actions * states).all(same_row)
}

fn agree(one: &Domain, other: &Domain) -> bool {
    (&one.labels, one.discount) == (&other.labels, other.discount)
        && one.tables().zip(other.tables()).is_some_and(|(one, other)| same_tables(one, other))
}

impl Design {
    /// A standard `.POMDP` file, which begins with the design in comments.
    pub fn to_pomdp(&self) -> Result<String> {
        let mut rules = self.rules()?;
        standardise(&mut rules.states.iter_mut().map(|state| &mut state.name).collect::<Vec<_>>());
        standardise(&mut rules.actions.iter_mut().map(|action| &mut action.label).collect::<Vec<_>>());
        standardise(&mut rules.sights.iter_mut().map(|sight| &mut sight.symbol.label).collect::<Vec<_>>());
        Ok([self.text(), pomdp::write(&rules.domain()).unwrap_or_default()].join("\n"))
    }

    /// The design that a link carries as this [packed](Self::packed) text, if it is one.
    pub fn unpack(packed: &str) -> Result<Option<Self>> {
        Ok(WorldFile::read(&psr_formats::link::unpack(packed)?)?.design)
    }
}

impl WorldFile {
    fn of(design: Design) -> Result<Self> {
        Ok(Self { domain: design.domain()?, design: Some(design), note: None })
    }

    /// A design alone is enough. Where there are tables too and the two disagree, the tables count.
    pub fn read(text: &str) -> Result<Self> {
        let Some(design) = Design::read(text) else {
            return Ok(Self { domain: pomdp::read(text)?, design: None, note: None });
        };
        if filled_lines(text).all(|(_, line)| line.starts_with('#')) {
            return Self::of(design?);
        }
        let domain = pomdp::read(text)?;
        let written = design.map_err(crate::Error::from).and_then(|design| Ok((design.to_pomdp()?, design)));
        let reason = match written {
            Ok((written, design)) if written == text || agree(&pomdp::read(&written)?, &domain) => {
                return Self::of(design);
            }
            Ok(_) => "They no longer agree.".into(),
            Err(why) => why.to_string(),
        };
        let note = format!("The tables are used, and not the design in the first comments. {reason}");
        Ok(Self { domain, design: None, note: Some(note) })
    }
}
