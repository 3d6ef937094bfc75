//! Learning one model from the whole of a log, in order to keep it.

use crate::link::Pairs;
use crate::log::{Precedent, Recording};
use crate::model_file::ModelFile;
use psr_core::experiment::{Experiment, Library, Session, Source, Trial};
use psr_core::refusal;
use psr_core::settings::Refusal;

pub struct Fit {
    /// Advance it to its end, and then ask for the file.
    pub trial: Trial,
    settings: Pairs,
    precedent: Precedent,
}

impl Fit {
    /// `chosen` holds the learner, its settings and the seed, as a link spells them.
    pub fn new(name: &str, recording: Recording, chosen: Pairs) -> Result<Self, Refusal> {
        let owned = |(key, value): (&str, &str)| (key.to_owned(), value.to_owned());
        let mut settings = vec![owned(("steps", &recording.log.steps.len().to_string()))];
        settings.extend(chosen);
        settings.extend([("domain", name), ("trials", "1"), ("checkpoints", "last")].map(owned));
        let mut library = Library::default();
        library.add(Source::recorded(name, recording.log.all_for_training()));
        let experiment = Experiment::new(&settings, &mut library)?;
        if experiment.job_count() > 1 {
            return Err(refusal!("A fit takes one learner and no sweep. A run compares several."));
        }
        let trial = Session::default().start(experiment.job(0));
        Ok(Self { trial, settings: experiment.settings(), precedent: recording.precedent })
    }

    pub fn file(&self) -> Result<ModelFile, Refusal> {
        ModelFile::of_trial(&self.trial, self.settings.clone(), self.precedent.clone())
    }
}
