use crate::external::Code;
use crate::{Error, LearnerConfig, Result, Source};
use psr_core::domain::Tables;
use psr_core::learner::Method;
use psr_formats::experiment_file::{EnclosedFile, ExperimentFile};
use psr_formats::limits;

/// Makes the source of a name.
type Loader = Box<dyn Fn(&str) -> Result<Source>>;

/// The domains and learners that a link can name: the built-in ones, and whatever has been added.
pub struct Registry {
    sources: Vec<Source>,
    loaders: Vec<(String, Loader)>,
    learners: Vec<LearnerConfig>,
}

impl Default for Registry {
    fn default() -> Self {
        let learners = LearnerConfig::builtins().into_iter().chain([Code::learner(None)]).collect();
        Self { sources: Vec::new(), loaders: Vec::new(), learners }
    }
}

impl Registry {
    /// With the files that an experiment file encloses, ready for its link to name.
    pub fn of_experiment_file(file: &ExperimentFile) -> Result<Self> {
        let (mut registry, mut outcomes, mut steps) = (Self::default(), 0, 0);
        for EnclosedFile { name, reading, text } in &file.files {
            let source = Source::parse(name, text, reading).map_err(|why| why.in_file(name))?;
            outcomes += source.tables().map_or(0, Tables::outcome_count);
            steps += source.log().map_or(0, |log| log.steps.len());
            limits::ENCLOSED_CELLS.check_so_far(outcomes)?;
            limits::ENCLOSED_STEPS.check_so_far(steps)?;
            registry.add_source(source);
        }
        Ok(registry)
    }

    /// Replaces any learner of the same name.
    pub fn add_learner<Own: Method>(&mut self) {
        self.add_config(Own::default().into());
    }

    /// The same for a learner that is no [`Method`], such as an [external](LearnerConfig::external) one.
    pub fn add_config(&mut self, learner: LearnerConfig) {
        self.learners.retain(|other| other.name() != learner.name());
        self.learners.push(learner);
    }

    /// The learner that a label such as `cg` or `cg~b` names, with its default settings.
    pub fn learner(&self, label: &str) -> Result<LearnerConfig> {
        let (name, tag) = label.split_once('~').map_or((label, None), |(name, tag)| (name, Some(tag)));
        let plain = self.learners.iter().find(|learner| learner.name() == name).ok_or_else(|| {
            Error::UnknownLearner {
                name: name.into(),
                known: self.learners.iter().map(LearnerConfig::name).collect(),
            }
        })?;
        let mut learner = tag.map_or_else(|| plain.clone(), |tag| LearnerConfig::tagged(plain.clone(), tag));
        learner.validate().and(Ok(learner))
    }

    /// Replaces any source of the same name.
    pub fn add_source(&mut self, source: Source) -> Source {
        self.remove_source(source.name());
        self.sources.push(source.clone());
        source
    }

    /// Like [`Registry::add_source`], but the source takes no time or memory until it is first named.
    pub fn add_source_lazily(&mut self, name: &str, load: impl Fn(&str) -> Result<Source> + 'static) {
        self.remove_source(name);
        self.loaders.push((name.into(), Box::new(load)));
    }

    /// Forgets a source that was added.
    pub fn remove_source(&mut self, name: &str) {
        self.loaders.retain(|(other, _)| other != name);
        self.sources.retain(|source| source.name() != name);
    }

    /// The source of a name. It is made once, and kept.
    pub fn source(&mut self, name: &str) -> Result<Source> {
        if let Some(source) = self.sources.iter().find(|source| source.name() == name) {
            return Ok(source.clone());
        }
        let loader = self.loaders.iter().find(|(other, _)| other == name);
        let source = loader.map_or_else(|| Source::builtin(name), |(_, load)| load(name))?;
        Ok(self.add_source(source))
    }
}
