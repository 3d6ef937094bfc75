//! The learner of the page's code box: JavaScript that travels in the link.

use super::{Fault, Instance, Program, Setup};
use crate::learner_config::AnyMethod;
use crate::{Error, LearnerConfig, Result};
use psr_core::learner::{LearnError, Needs, Problem};
use psr_core::settings;
use psr_core::settings::{Setting, SettingError, Settings, Value};
use psr_core::steps::Step;
use psr_formats::limits::CODE_BYTES;
use psr_formats::link::{self, Pairs};
use std::ops::Range;
use std::sync::Arc;

const STEPS_PER_TIME_LIMIT: f64 = 1000.0;

settings! {
    /// The settings of `code`, besides its source.
    pub struct Limits {
        /// The code is stopped as endless if it takes longer than this many seconds over 1,000 steps. More steps get
        /// more time.
        seconds: f64 = 5.0 => Setting::real("Time limit", [0.1, 3600.0]),
    }
}

/// Code to run, and how long it may take.
#[derive(Clone, Debug, Default)]
pub struct Script {
    /// JavaScript that declares a learner's class.
    pub source: Arc<str>,
    limits: Limits,
}

impl Script {
    /// The seconds that it may spend on fitting, or on predicting, so many steps.
    pub fn time_limit(&self, steps: usize) -> f64 {
        self.limits.seconds * (steps as f64 / STEPS_PER_TIME_LIMIT).max(1.0)
    }
}

/// Does for a script what [`Program::fit`] does.
pub type Interpreter = fn(&Script, Setup, &[Step]) -> Result<Box<dyn Instance>, Fault>;

/// `code`. Its key `source` holds the script, [packed](link::pack), and any of its [constants](Code::constants) is a key too.
#[derive(Clone, Default)]
pub struct Code {
    script: Script,
    /// As the link has it, and so without the changes of a sweep.
    packed: String,
    changed_constants: Pairs,
    interpreter: Option<Interpreter>,
}

/// The name, and the place of the number, of each line such as `const rank = 5;`.
fn constants(source: &str) -> impl Iterator<Item = (&str, Range<usize>)> {
    let mut end = 0;
    source.split_inclusive('\n').filter_map(move |line| {
        end += line.len();
        let (name, rest) = line.strip_prefix("const ")?.split_once('=')?;
        let (name, rest) = (name.trim(), rest.trim_start());
        let number = rest.split("//").next()?.split(';').next()?.trim_end();
        let is_name = name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
        let start = end - rest.len();
        (is_name && is_number(number) && ![Code::SOURCE, "seconds"].contains(&name))
            .then_some((name, start..start + number.len()))
    })
}

fn is_number(text: &str) -> bool {
    text.parse().is_ok_and(f64::is_finite)
}

impl Code {
    /// What links call it.
    pub const NAME: &str = "code";
    const SOURCE: &str = "source";

    /// With no interpreter, an experiment leaves it out.
    pub fn learner(interpreter: Option<Interpreter>) -> LearnerConfig {
        let about = "A learner that you write in JavaScript, here in the page.";
        LearnerConfig::new(Self::NAME, "Your code", about, Box::new(Self { interpreter, ..Self::default() }))
    }

    /// What a sweep can vary: the name and the value of each line such as `const rank = 5;` that is not indented.
    pub fn constants(source: &str) -> Pairs {
        constants(source).map(|(name, place)| (name.into(), source[place].into())).collect()
    }

    /// The form in which a link carries the source, unless that is too long.
    pub fn pack(source: &str) -> Result<String> {
        CODE_BYTES.check(source.len() as u64)?;
        Ok(link::pack(source))
    }

    fn set_source(&mut self, packed: &str) -> Result<()> {
        let source = link::unpack(packed)?;
        CODE_BYTES.check(source.len() as u64)?;
        (self.script.source, self.packed) = (source.into(), packed.into());
        Ok(())
    }

    fn set_constant(&mut self, prefix: &str, key: &str, text: &str) -> Result<()> {
        let Some((_, place)) = constants(&self.script.source).find(|(name, _)| *name == key) else {
            return Err(Error::NoConstant { key: [prefix, key].concat(), name: key.into() });
        };
        let Some(number) = text.trim().parse().ok().filter(|number: &f64| number.is_finite()) else {
            return Err(Error::BadConstant { key: [prefix, key].concat(), value: text.into() });
        };
        let mut source = self.script.source.to_string();
        source.replace_range(place, &number.to_string());
        self.script.source = source.into();
        self.changed_constants.retain(|(other, _)| other != key);
        self.changed_constants.push((key.into(), number.to_string()));
        Ok(())
    }

    /// Whether a link's key must be set before the learner's others.
    pub(crate) fn is_source(key: &str) -> bool {
        key.split_once('.').is_some_and(|(_, own)| own == Self::SOURCE)
    }
}

impl Settings for Code {
    fn entries(&self) -> Vec<(Setting, String)> {
        self.script.limits.entries()
    }

    fn field(&mut self, key: &str) -> Option<&mut dyn Value> {
        self.script.limits.field(key)
    }

    fn pairs(&self, prefix: &str) -> Pairs {
        let source = (!self.packed.is_empty()).then(|| (Self::SOURCE.into(), self.packed.clone()));
        let pairs =
            self.script.limits.pairs("").into_iter().chain(self.changed_constants.clone()).chain(source);
        pairs.map(|(key, value)| ([prefix, &key].concat(), value)).collect()
    }
}

impl AnyMethod for Code {
    fn set_key(&mut self, prefix: &str, key: &str, text: &str) -> Result<()> {
        match self.set(prefix, key, text) {
            Err(SettingError::Unknown { key: whole, .. }) if key == Self::SOURCE => {
                self.set_source(text).map_err(|why| why.in_file(&whole))
            }
            Err(SettingError::Unknown { .. }) => self.set_constant(prefix, key, text),
            outcome => Ok(outcome?),
        }
    }

    fn needs(&self, _problem: Problem) -> Result<Needs, LearnError> {
        let refusal = match self.interpreter {
            None => "JavaScript runs only in the page.",
            Some(_) if self.packed.is_empty() => "it has no code yet.",
            Some(_) => return Ok(Needs::default()),
        };
        Err(LearnError::Other(refusal.into()))
    }

    fn program(&self) -> Option<&dyn Program> {
        Some(self)
    }
}

impl Program for Code {
    fn fit(&self, setup: Setup, steps: &[Step]) -> Result<Box<dyn Instance>, Fault> {
        self.interpreter.expect("a job has been checked")(&self.script, setup, steps)
    }
}
