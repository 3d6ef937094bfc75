use super::{Dataset, SampleLog, read_sheet};
use crate::builder::{Design, WorldFile};
use crate::{Error, FittedModel, Reading, Result, RunSettings};
use psr_core::domain::{AugmentedAlphabet, Domain, Labels, RewardError, Tables, builtin};
use psr_core::model::Model;
use psr_core::numeric::{Purpose, Rng};
use psr_core::steps::{Log, Sampler, Step};
use psr_formats::{FileKind, link, log, pomdp};
use std::path::Path;
use std::sync::Arc;

/// Something to learn, under the name that the `domain` setting calls it by: a world or a log. A clone shares it.
#[derive(Clone, Debug)]
pub struct Source {
    name: Arc<str>,
    origin: Origin,
    /// The text that carries it inside a link.
    pub(crate) packed: Option<Arc<str>>,
    /// What its observations stand for, if they tell the rewards too.
    pub(crate) augmented: Option<Arc<AugmentedAlphabet>>,
    model: Option<Arc<FittedModel>>,
    design: Option<Arc<Design>>,
}

/// Where a source's steps come from.
#[derive(Clone, Debug)]
pub enum Origin {
    /// A world.
    Simulated {
        /// Its rules.
        domain: Arc<Domain>,
        /// Its true model, if it has tables.
        exact: Option<Arc<Model>>,
    },
    /// A log.
    Recorded(Dataset),
}

impl From<Dataset> for Source {
    fn from(data: Dataset) -> Self {
        Self {
            name: data.name().into(),
            origin: Origin::Recorded(data),
            packed: None,
            augmented: None,
            model: None,
            design: None,
        }
    }
}

impl From<&Dataset> for Source {
    fn from(data: &Dataset) -> Self {
        data.clone().into()
    }
}

impl Source {
    /// A built-in world, such as `tiger`, or a [sample log](SampleLog).
    pub fn builtin(name: &str) -> Result<Self> {
        match builtin(name) {
            Some(world) => Ok(Self::simulated(name, (world.build)())),
            None => {
                Ok(SampleLog::named(name).ok_or_else(|| Error::UnknownDomain(name.into()))?.dataset()?.into())
            }
        }
    }

    /// A world of one's own, unless it is not [sound](Domain::is_sound).
    pub fn world(name: &str, domain: Domain) -> Result<Self> {
        let name = link::as_item(name);
        if domain.is_sound() { Ok(Self::simulated(&name, domain)) } else { Err(Error::UnsoundWorld(name)) }
    }

    pub(crate) fn simulated(name: &str, domain: Domain) -> Self {
        let exact = domain.tables().map(|tables| Arc::new(Model::exact(tables)));
        Self {
            name: name.into(),
            origin: Origin::Simulated { domain: Arc::new(domain), exact },
            packed: None,
            augmented: None,
            model: None,
            design: None,
        }
    }

    pub(crate) fn of_pomdp(name: &str, text: &str) -> Result<Self> {
        let WorldFile { domain, design, .. } = WorldFile::read(text)?;
        Ok(Self { design: design.map(Arc::new), ..Self::simulated(name, domain) })
    }

    /// Whether a name that no source has is meant as a file's.
    pub fn names_a_file(name: &str) -> bool {
        name == "-" || Path::new(name).exists() || name.contains(['.', '/', '\\'])
    }

    /// A `.POMDP` file, a model or a log, under the name of its path.
    pub fn read(path: impl AsRef<Path>, reading: &Reading) -> Result<Self> {
        Self::parse(&link::as_item(&path.as_ref().to_string_lossy()), &read_sheet(path, reading)?, reading)
    }

    /// The text of a `.POMDP` file, of a log, or of a model, which is taken as a world.
    pub fn parse(name: &str, text: &str, reading: &Reading) -> Result<Self> {
        match FileKind::as_read(name, text, reading) {
            FileKind::Pomdp => Self::of_pomdp(name, text),
            FileKind::Model => Ok(FittedModel::from_json(text)?.into_world(name)),
            _ => Ok(Dataset::parse(name, text, reading)?.into()),
        }
    }

    /// The same world, which links will carry inside them as this [packed](link::pack) text.
    pub fn carried_as(self, packed: Option<&str>) -> Self {
        Self { packed: packed.map(Arc::from), ..self }
    }

    /// The same world, in which each observation also tells the reward. A log, and a world whose reward never
    /// varies, stay as they are.
    pub fn with_rewards_observed(&self) -> Result<Self, RewardError> {
        match self.domain().filter(|_| self.augmented.is_none()).map(Domain::with_rewards_observed) {
            None | Some(Err(RewardError::Constant)) => Ok(self.clone()),
            Some(observed) => {
                let (domain, augmented) = observed?;
                Ok(Self { augmented: Some(augmented.into()), ..Self::simulated(&self.name, domain) })
            }
        }
    }

    /// A step as it is without its reward observed.
    pub(crate) fn plain(&self, mut step: Step) -> Step {
        if let Some(augmented) = &self.augmented {
            step.pair.observation = augmented.observation(step.pair.observation);
        }
        step
    }

    /// What links and results call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Where its steps come from.
    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    /// What the indices in its steps stand for.
    pub fn labels(&self) -> &Labels {
        match &self.origin {
            Origin::Simulated { domain, .. } => &domain.labels,
            Origin::Recorded(data) => data.labels(),
        }
    }

    /// `None` for a log.
    pub fn domain(&self) -> Option<&Domain> {
        if let Origin::Simulated { domain, .. } = &self.origin { Some(domain) } else { None }
    }

    pub(crate) fn drawn_from(self, model: Arc<FittedModel>) -> Self {
        Self { model: Some(model), ..self }
    }

    /// The learned model that its steps are drawn from, if they are.
    pub fn model(&self) -> Option<&FittedModel> {
        self.model.as_deref()
    }

    /// How it was painted or drawn, if it comes from the [builder](crate::builder).
    pub fn design(&self) -> Option<&Design> {
        self.design.as_deref()
    }

    /// `None` for a world.
    pub fn dataset(&self) -> Option<&Dataset> {
        if let Origin::Recorded(data) = &self.origin { Some(data) } else { None }
    }

    /// `None` for a world.
    pub fn log(&self) -> Option<&Log> {
        self.dataset().map(Dataset::log)
    }

    /// `None` for a log, and for a world that can only be sampled.
    pub fn tables(&self) -> Option<&Tables> {
        self.domain()?.tables()
    }

    /// The steps that a trial of an experiment with these settings trains on. Trials count from 1. Rewards are
    /// observed only if they are in this source, as they are in [`Job::source`](crate::Job::source).
    pub fn simulate(&self, run: &RunSettings, trial: u32) -> Result<impl Iterator<Item = Step> + use<'_>> {
        let domain = self.domain().ok_or_else(|| Error::NotSimulated(self.name().into()))?;
        let mut sampler =
            Sampler::new(domain, run.conditions(), Rng::new(run.seed, trial, Purpose::Training));
        Ok((0..run.steps).map(move |_| sampler.step(domain)))
    }

    /// The same steps as a table, in pieces. Reading it never raises a question.
    pub fn simulate_csv(
        &self,
        run: &RunSettings,
        trial: u32,
    ) -> Result<impl Iterator<Item = String> + use<'_>> {
        Ok(log::write_simulated(self.labels(), self.simulate(run, trial)?))
    }

    /// The world as the text of a `.POMDP` file.
    pub fn to_pomdp(&self) -> Result<String> {
        if let Some(design) = self.design() {
            return design.to_pomdp();
        }
        self.domain().and_then(pomdp::write).ok_or_else(|| Error::NoTables(self.name().into()))
    }

    /// Whether the two share their world or their log.
    pub(crate) fn is(&self, other: &Self) -> bool {
        std::ptr::eq(self.labels(), other.labels())
    }
}
