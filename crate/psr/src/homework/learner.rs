//! The experiment on which a student's learner must reach a score.

use super::{Marker, Refusal, StudentAnswer, number};
use crate::display::display_values;
use crate::external::Code;
use crate::{Error, LearnerConfig, Link, Measure, Registry, RunSettings};
use psr_core::domain::builtin;
use psr_formats::link::{self, FILE_PREFIX, LITERAL_KEY, Pairs};
use psr_formats::quoted;
use serde::Serialize;

const MOST_TRIALS: usize = 20;
/// The length of a test run, for the time limit of a trial.
const TEST_STEPS: usize = 10_000;

/// What a learner must do.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct LearnerTask {
    /// A link with the data's settings, and no learner.
    pub experiment: String,
    /// The name of its world or log.
    pub domain: String,
    /// How many steps are learned from. There is no number if that is all of a log's.
    pub steps: Option<usize>,
    /// The score is the mean over so many trials.
    pub trials: usize,
    /// The names of the learners that may be used.
    pub learners: Vec<String>,
    /// What the score measures.
    pub measure: Measure,
    /// The highest score that earns the points.
    pub at_most: f64,
    /// The code that the student begins with.
    pub starter: Option<String>,
    /// The time limit for each 1,000 steps.
    #[serde(skip)]
    pub(super) seconds: f64,
    #[serde(skip)]
    pub(super) marking_seed: Option<u32>,
}

/// What must be run in order to mark a learner.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct LearnerRun {
    /// The question's experiment with the student's learner. It has one job for each trial.
    pub link: String,
    /// A trial that takes longer is stopped.
    pub seconds: f64,
}

impl From<Error> for Refusal {
    fn from(why: Error) -> Self {
        Self(why.to_string())
    }
}

/// The link without its learners and its looks, since an address that is copied from the playground has both.
fn data_settings(address: &str) -> crate::Result<Pairs> {
    let is_kept = |(key, _): &(String, String)| {
        let is_other = ["learner", "show", "checkpoints"].contains(&key.as_str()) || key.contains('.');
        key.starts_with(FILE_PREFIX) || !(is_other || display_values(key).is_some())
    };
    Ok(link::migrate(link::pairs(address)?)?.into_iter().filter(is_kept).collect())
}

/// A number may be typed in any way that an answer may, as with a decimal comma.
fn set_as_typed(learner: &mut LearnerConfig, key: &str, typed: &str) -> crate::Result<()> {
    learner
        .set(key, typed)
        .or_else(|why| number::read(typed).map_or(Err(why), |number| learner.set(key, &number.to_string())))
}

impl LearnerTask {
    /// With the defaults of all but its experiment. A world of the author's own is looked for only when it is run.
    pub(super) fn on(address: &str) -> Result<Self, Refusal> {
        let refuse = |message: &str| Err(Refusal(message.into()));
        let mut pairs = data_settings(address)?;
        let Some(domain) = link::last(&pairs, "domain").map(String::from).filter(|name| !name.contains(','))
        else {
            return refuse("The experiment must name one world or log, as in #domain=tiger&steps=5000.");
        };
        if link::last(&pairs, "sweep").is_some() || link::last(&pairs, "seed") == Some("random") {
            return refuse(
                "The experiment must be the same each time, so it takes no sweep and no random seed.",
            );
        }
        let mut run = RunSettings { trials: 1, ..RunSettings::default() };
        for (key, value) in &pairs {
            if !["domain", LITERAL_KEY].contains(&key.as_str()) && !key.starts_with(FILE_PREFIX) {
                run.set_key(key, value)?;
            }
        }
        if run.trials > MOST_TRIALS {
            return Err(Refusal(format!("The experiment can have at most {MOST_TRIALS} trials.")));
        }
        let steps =
            (link::last(&pairs, "steps").is_some() || builtin(&domain).is_some()).then_some(run.steps);
        pairs.retain(|(key, _)| key != "trials");
        pairs.extend([("trials".into(), run.trials.to_string()), ("checkpoints".into(), "last".into())]);
        Ok(Self {
            experiment: link::write(pairs),
            domain,
            steps,
            trials: run.trials,
            learners: vec![Code::NAME.into()],
            measure: Measure::OfflineMse,
            at_most: 0.0,
            starter: None,
            seconds: 5.0,
            marking_seed: None,
        })
    }

    pub(super) fn allow(&mut self, list: &str) -> Result<(), Refusal> {
        let registry = Registry::default();
        let names = list.split([',', ' ']).filter(|name| !name.is_empty());
        self.learners =
            names.map(|name| Ok(registry.learner(name)?.name().into())).collect::<crate::Result<_>>()?;
        if self.learners.is_empty() { Err(Refusal("learners names no learner.".into())) } else { Ok(()) }
    }

    /// The name of the learner that an answer uses.
    pub(super) fn learner_of<'name>(&'name self, answer: &'name StudentAnswer) -> &'name str {
        if answer.learner.is_empty() { &self.learners[0] } else { &answer.learner }
    }

    /// An answer gives only its learner's own settings, so it cannot change the data.
    pub(super) fn run_of(&self, answer: &StudentAnswer, marker: Marker) -> Result<LearnerRun, Refusal> {
        let name = self.learner_of(answer);
        if !self.learners.iter().any(|allowed| allowed == name) {
            return Err(Refusal(format!("This question does not allow the learner {}.", quoted(name))));
        }
        let mut learner = Registry::default().learner(name)?;
        if name == Code::NAME {
            learner.set("source", &Code::pack(&answer.text)?)?;
            learner.set("seconds", &self.seconds.to_string())?;
        } else {
            answer.settings.iter().try_for_each(|(key, value)| set_as_typed(&mut learner, key, value))?;
        }
        if link::last(&learner.pairs(), &format!("{name}.given")) == Some("1") {
            return Err(Refusal(
                "“Core tests given” takes the tests from the true world, so it must be off.".into(),
            ));
        }
        let mut pairs =
            link::migrate(link::pairs(&self.experiment).map_err(Error::from)?).map_err(Error::from)?;
        if let Some(seed) = self.marking_seed.filter(|_| marker == Marker::Teacher) {
            pairs.retain(|(key, _)| key != "seed");
            pairs.push(("seed".into(), seed.to_string()));
        }
        pairs.push(("learner".into(), name.into()));
        let thousands = (self.steps.unwrap_or(RunSettings::default().steps) + TEST_STEPS) as f64 / 1000.0;
        Ok(LearnerRun {
            link: link::write(pairs.into_iter().chain(learner.pairs())),
            seconds: self.seconds * thousands,
        })
    }
}

impl LearnerRun {
    /// Runs a built-in learner on this thread, with no time limit.
    pub fn rows(&self, registry: &mut Registry) -> crate::Result<Vec<crate::Row>> {
        Link::read(&self.link, registry)?.experiment.run()
    }
}
