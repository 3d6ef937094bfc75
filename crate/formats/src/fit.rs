//! Learning one model in order to keep it: from the whole of a log, or as a job of an experiment did.

use crate::link::Pairs;
use crate::log::{Precedent, Recording};
use crate::model_file::ModelFile;
use psr_core::experiment::{Experiment, Job, Library, Session, Source, Trial};
use psr_core::refusal;
use psr_core::settings::Refusal;

pub struct Fit {
    /// Advance it to its end, and then ask for the file.
    pub trial: Trial,
    settings: Pairs,
    precedent: Precedent,
}

/// The experiment's settings as they hold for one job: with its learner alone, and its value in place of the sweep.
pub fn settings_of(experiment: &Experiment, job: &Job) -> Pairs {
    let swept = experiment.sweep.as_ref().map_or(&[][..], |sweep| &sweep.keys);
    let mut settings = experiment.settings();
    settings.retain(|(key, _)| key != "sweep");
    for (key, value) in &mut settings {
        match &job.sweep_value {
            Some(own) if swept.contains(key) => value.clone_from(own),
            _ if key == "learner" => value.clone_from(&job.entrant.label),
            _ => {}
        }
    }
    settings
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

    /// A job's learner with its settings, on every step of the job's log.
    pub fn of_whole_log(experiment: &Experiment, job: &Job, recording: Recording) -> Result<Self, Refusal> {
        let mut chosen = settings_of(experiment, job);
        chosen.retain(|(key, _)| key != "steps");
        Self::new(&job.source.name, recording, chosen)
    }

    /// Learns again the model that a job had after so many steps.
    pub fn of_checkpoint(experiment: &Experiment, mut job: Job, steps: usize, precedent: Precedent) -> Self {
        (job.run.steps, job.run.last_checkpoint_only) = (steps.min(job.run.steps), true);
        let settings = settings_of(experiment, &job);
        Self { trial: Session::default().start(job).unscored(), settings, precedent }
    }

    pub fn file(&self) -> Result<ModelFile, Refusal> {
        ModelFile::of_trial(&self.trial, self.settings.clone(), self.precedent.clone())
    }
}
