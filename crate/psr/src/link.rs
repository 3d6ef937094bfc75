//! Links, which are one way to write an experiment down.

use crate::display::display_values;
use crate::external::Code;
use crate::planning::PlanSettings;
use crate::{
    Combination, Error, Experiment, ExperimentBuilder, Job, LearnerConfig, Reading, Registry, Result, Source,
    Sweep,
};
use psr_core::domain::builtin;
use psr_core::settings::Settings;
use psr_formats::link::{self, FILE_PREFIX, LITERAL_KEY, Pairs};
use serde::Serialize;
use std::num::NonZero;

const DEFAULT_DOMAIN: &str = "float-reset";
pub(crate) const PLAN_PREFIX: &str = "plan.";
/// All that an analysis depends on.
const ANALYSIS_KEYS: [&str; 3] = ["domain", "seed", LITERAL_KEY];
/// The page keeps every row in memory and summarises them as they come.
const MAX_JOBS_IN_PAGE: usize = 5000;

/// What the page opens with: the paper's learner, ours and the strongest `markov`, all learning online.
const FIRST_EXPERIMENT: &str = "learner=cg,stream,markov&trials=5";
const INTRODUCTION: &str =
    "Lower is better. Remembering the last few steps is hard to beat here, and only Streaming ends below it.";

/// A link, read and checked.
#[derive(Clone, Debug)]
pub struct Link {
    /// What it runs.
    pub experiment: Experiment,
    /// The `plan.` settings, if it gives any.
    pub plan: Option<PlanSettings>,
    /// The keys that change how the page looks, and no result.
    pub display: Pairs,
    /// It said `seed=random`, and the experiment has the seed that was drawn.
    pub random_seed: bool,
    /// It shows a log under Your data, and names no learner or setting. So the page shows the log's analysis,
    /// and leaves the experiment alone.
    pub is_analysis: bool,
}

/// A link that will run, as plain data. Job `i` is combination `i % n` in trial `1 + i / n`, of `n` combinations.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Outline {
    /// From the `#` on, with every setting spelled out and any random seed drawn.
    pub link: String,
    /// The same, without the keys that only change how the page looks.
    pub experiment_link: String,
    /// See [`Link::is_analysis`].
    pub is_analysis: bool,
    /// Every setting that affects a result.
    pub settings: Pairs,
    /// The other keys.
    pub display: Pairs,
    /// The names of its worlds and logs.
    pub domains: Vec<String>,
    /// The labels of its learners.
    pub learners: Vec<String>,
    /// What it varies.
    pub sweep: Option<Sweep>,
    /// How many times each combination runs.
    pub trials: usize,
    /// In the order of the results table.
    pub combinations: Vec<Combination>,
    /// Why each learner that cannot run on a world has no combination there.
    pub left_out: Vec<String>,
    /// What to look at, if this is the experiment that the page opens with.
    pub introduction: Option<&'static str>,
}

impl From<Experiment> for Link {
    fn from(experiment: Experiment) -> Self {
        Self { experiment, plan: None, display: Pairs::new(), random_seed: false, is_analysis: false }
    }
}

/// Puts a world that came inside a link in the registry, in place of any other of its name.
fn add_packed(name: &str, packed: &str, registry: &mut Registry) -> Result<()> {
    if builtin(name).is_some() {
        return Err(Error::ReservedName);
    }
    if !registry.source(name).is_ok_and(|source| source.packed.as_deref() == Some(packed)) {
        registry.add_source(Source::of_pomdp(name, &link::unpack(packed)?)?.carried_as(Some(packed)));
    }
    Ok(())
}

impl Link {
    /// Reads a whole address, or its `#` part. The page's bare address has the experiment that it opens with.
    pub fn read(text: &str, registry: &mut Registry) -> Result<Self> {
        let given = link::pairs(text)?;
        Self::from_pairs(if given.is_empty() { link::pairs(FIRST_EXPERIMENT)? } else { given }, registry)
    }

    /// Missing keys take the defaults of the version in `v`, or today's without one. Of two values for a key, the
    /// later counts.
    pub fn from_pairs(pairs: Pairs, registry: &mut Registry) -> Result<Self> {
        // A newer link may hold keys that are unknown here, and its version is then the thing to report.
        let pairs = link::migrate(pairs)?;
        let domains = link::list("domain", link::last(&pairs, "domain").unwrap_or(DEFAULT_DOMAIN))?;
        let (mut settings, mut display, mut plan) = (Pairs::new(), Pairs::new(), None::<PlanSettings>);
        for (key, value) in pairs.iter().cloned() {
            if let Some(name) = key.strip_prefix(FILE_PREFIX) {
                if domains.contains(&name) {
                    add_packed(name, &value, registry).map_err(|why| why.in_file(&key))?;
                }
            } else if let Some(allowed) = display_values(&key) {
                if !allowed.is_empty() && !allowed.contains(&value.as_str()) {
                    return Err(Error::BadDisplayValue { key, value, allowed });
                }
                if key == "states" && value.parse::<NonZero<u32>>().is_err() {
                    return Err(Error::BadStateCount(value));
                }
                display.push((key, value));
            } else if let Some(own) = key.strip_prefix(PLAN_PREFIX) {
                plan.get_or_insert_default().set(PLAN_PREFIX, own, &value)?;
            } else if key == LITERAL_KEY {
                if !["0", "1"].contains(&value.as_str()) {
                    return Err(Error::BadDisplayValue { key, value, allowed: vec!["0", "1"] });
                }
            } else if key == "seed" && value == "random" {
                settings.push((key, getrandom::u32().map_err(Error::NoRandomSeed)?.to_string()));
            } else {
                settings.push((key, value));
            }
        }
        let sources = domains.iter().map(|name| registry.source(name)).collect::<Result<Vec<_>>>()?;
        let is_analysis = matches!(&sources[..], [only] if only.log().is_some())
            && link::last(&display, "view") == Some("data")
            && plan.is_none()
            && settings.iter().all(|(key, _)| ANALYSIS_KEYS.contains(&key.as_str()));
        let experiment = Self::apply(Experiment::builder(sources), &settings, registry)?.build()?;
        let random_seed = link::last(&pairs, "seed") == Some("random");
        Ok(Self { experiment, plan, display, random_seed, is_analysis })
    }

    /// What a link says of how its logs are read. Whoever opens those files for it starts from this.
    pub fn reading(pairs: &Pairs) -> Result<Reading> {
        let is_literal = link::last(&link::migrate(pairs.clone())?, LITERAL_KEY) == Some("1");
        Ok(Reading { literal: is_literal.then_some(true), ..Reading::default() })
    }

    /// Takes in every key but `domain`. A setting of a learner that is not listed is checked, and has no effect.
    pub(crate) fn apply(
        mut builder: ExperimentBuilder,
        pairs: &Pairs,
        registry: &Registry,
    ) -> Result<ExperimentBuilder> {
        if let Some(labels) = link::last(pairs, "learner") {
            let labels = link::list("learner", labels)?;
            builder.learners =
                labels.into_iter().map(|label| registry.learner(label)).collect::<Result<_>>()?;
        }
        builder.add_default_learners();
        let settings =
            pairs.iter().filter(|(key, _)| !["domain", "learner", "sweep"].contains(&key.as_str()));
        let (sources, others): (Vec<_>, Vec<_>) = settings.partition(|(key, _)| Code::is_source(key));
        let mut unlisted = Vec::<LearnerConfig>::new();
        for (key, text) in sources.into_iter().chain(others) {
            match key.split_once('.') {
                Some((label, own)) => {
                    match builder
                        .learners
                        .iter_mut()
                        .chain(&mut unlisted)
                        .find(|learner| learner.label() == label)
                    {
                        Some(learner) => learner.set(own, text)?,
                        None => {
                            let unknown = |cause: Error| Error::KeyOfNoLearner {
                                key: key.clone(),
                                cause: cause.into(),
                            };
                            let mut learner = registry.learner(label).map_err(unknown)?;
                            learner.set(own, text)?;
                            unlisted.push(learner);
                        }
                    }
                }
                None => builder.run.set_key(key, text)?,
            }
        }
        Ok(match link::last(pairs, "sweep").map(link::sweep).transpose()? {
            Some([keys, values]) => builder.sweep(keys, values),
            None => builder,
        })
    }

    /// Every setting that affects a result.
    pub fn settings(&self) -> Pairs {
        let plan = self.plan.iter().flat_map(|plan| plan.pairs(PLAN_PREFIX));
        let matters =
            |(key, _): &(String, String)| !self.is_analysis || ANALYSIS_KEYS.contains(&key.as_str());
        self.experiment.pairs().into_iter().filter(matters).chain(plan).collect()
    }

    /// The link from its `#` on. It spells out the defaults too, so that a later change to one cannot alter it.
    pub fn text(&self) -> String {
        self.text_with(&self.display)
    }

    fn text_with(&self, display: &[(String, String)]) -> String {
        let files = self.experiment.sources().iter().filter_map(|source| {
            Some((format!("{FILE_PREFIX}{}", source.name()), source.packed.as_deref()?.into()))
        });
        link::write(self.settings().into_iter().chain(display.iter().cloned()).chain(files))
    }

    /// One sentence on what to look at, if this is the experiment that the page opens with.
    pub fn introduction(&self) -> Option<&'static str> {
        let first = Self::read("", &mut Registry::default()).ok()?;
        (first.experiment.pairs() == self.experiment.pairs()).then_some(INTRODUCTION)
    }

    /// The link as the page needs it. Refuses more jobs than a page can hold.
    pub fn outline(&self) -> Result<Outline> {
        let experiment = &self.experiment;
        if experiment.job_count() > MAX_JOBS_IN_PAGE {
            return Err(Error::TooManyJobsForPage { count: experiment.job_count(), limit: MAX_JOBS_IN_PAGE });
        }
        Ok(Outline {
            link: self.text(),
            experiment_link: self.text_with(&[]),
            is_analysis: self.is_analysis,
            settings: self.settings(),
            display: self.display.clone(),
            domains: experiment.sources().iter().map(|source| source.name().into()).collect(),
            learners: experiment.learners().iter().map(|learner| learner.label().into()).collect(),
            sweep: experiment.sweep().cloned(),
            trials: experiment.settings().trials,
            combinations: experiment.first_jobs().iter().map(Job::combination).collect(),
            left_out: experiment.left_out().iter().map(Error::to_string).collect(),
            introduction: self.introduction(),
        })
    }
}

impl Job {
    /// Sentences on the keys that are allowed, but change nothing about any of these jobs.
    pub fn idle_settings(pairs: &Pairs, jobs: &[Self]) -> Vec<String> {
        let note = |(key, _): &(String, String)| {
            match key.split_once('.') {
            Some(_) if key.starts_with(PLAN_PREFIX) || key.starts_with(FILE_PREFIX) => None,
            Some((label, _)) => jobs
                .iter()
                .all(|job| job.learner.label() != label)
                .then(|| format!("{key} has no effect, since {label} is not among the learners.")),
            None if key == "rewards" => jobs.iter().all(|job| job.source.domain().is_none()).then(|| {
                "rewards has no effect on a log, whose rewards are observed only if it is read with --observe-rewards.".into()
            }),
            None => (["policy", "episode_length"].contains(&key.as_str())
                && jobs.iter().all(|job| job.source.domain().is_none()))
            .then(|| format!("{key} has no effect on a log, whose actions and episodes are as recorded.")),
        }
        };
        pairs.iter().filter_map(note).collect()
    }
}

impl Experiment {
    /// The experiment of a link that names only built-in domains and learners, or carries its worlds.
    /// [`Link::read`] takes a registry of others.
    pub fn from_link(text: &str) -> Result<Self> {
        Ok(Link::read(text, &mut Registry::default())?.experiment)
    }

    /// The `#` part of a link to it, with every setting spelled out. A source or a learner of one's own is only
    /// named there, so the link is read back with a [`Registry`] that has it.
    pub fn link(&self) -> String {
        Link::from(self.clone()).text()
    }
}
