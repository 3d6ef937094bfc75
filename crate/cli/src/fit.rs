use crate::flags::assignment;
use crate::output::{OutputFile, print, print_notes};
use crate::run::{finish, progress_bar};
use crate::sources::{self, LogFlags};
use anyhow::{Context, Result, ensure};
use psr_core::experiment::{Experiment, Library, Session, Source};
use psr_core::settings::grouped;
use psr_formats::file;
use psr_formats::model_file::ModelFile;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Fit {
    /// A table, or strings as in PAutomaC. It may be gzipped, and - is standard input
    log: PathBuf,
    /// Where to save the model, as JSON
    #[arg(long, value_name = "MODEL")]
    out: PathBuf,
    /// One of those that `psr settings` lists
    #[arg(long, default_value = "markov")]
    learner: String,
    /// Decides the learner's own random choices
    #[arg(long, default_value = "1", allow_negative_numbers = true)]
    seed: String,
    /// A setting of the learner, such as tpsr.rank=10
    #[arg(long, value_name = "KEY=VALUE", num_args = 1..)]
    set: Vec<String>,
    #[command(flatten)]
    log_flags: LogFlags,
}

fn summary(file: &ModelFile, episodes: usize, seconds: f64) -> String {
    let (model, count) = (&file.model, |count: usize| Some(grouped(count as u64)));
    let core_tests = model.core_tests.iter().skip(1).map(|test| ("core test", Some(file.labels.words(test))));
    let facts = [
        ("learner", Some(file.settings["learner"].clone())),
        ("steps", count(file.training_steps as usize)),
        ("episodes", count(episodes)),
        ("actions", count(model.alphabet.actions)),
        ("observations", count(model.alphabet.observations)),
        ("dimension", model.dimension().and_then(count)),
        ("seconds", Some(format!("{seconds:.3}"))),
    ];
    facts
        .into_iter()
        .chain(core_tests)
        .filter_map(|(name, value)| Some(format!("{name:14}{}\n", value?)))
        .collect()
}

impl Fit {
    pub fn run(self) -> Result<()> {
        let out = OutputFile::new(&self.out)?;
        ensure!(!out.is(&self.log), "--out is the log itself, which the model would replace.");
        let name = sources::name_of(&self.log.file_name().unwrap_or_default().to_string_lossy());
        let reading = self.log_flags.reading();
        let recording = sources::read(&self.log, |text| file::recording(&name, text, &reading, None))?;
        print_notes(recording.ignored_note());

        let steps = recording.log.steps.len().to_string();
        let fixed = [("trials", "1"), ("checkpoints", "last"), ("domain", &name)];
        let chosen = [("steps", steps), ("learner", self.learner), ("seed", self.seed)];
        let mut settings = chosen.map(|(key, value)| (key.to_owned(), value)).to_vec();
        settings.extend(self.set.iter().map(|text| assignment(text)).collect::<Result<Vec<_>>>()?);
        settings.extend(fixed.map(|(key, value)| (key.into(), value.into())));
        let mut library = Library::default();
        library.add(Source::recorded(&name, recording.log.all_for_training()));
        let experiment = Experiment::new(&settings, &mut library)?;
        ensure!(experiment.job_count() == 1, "fit takes one learner and no sweep. psr run compares several.");

        let (mut trial, bar) = (Session::default().start(experiment.job(0)), progress_bar(1));
        let outcome = finish(&mut trial, &bar);
        bar.finish_and_clear();
        let (rows, notes) = outcome?;
        print_notes(notes);
        let file = ModelFile::of_trial(&trial, experiment.settings(), recording.precedent);
        let file = file.context("The learner finished without a model.")?;
        out.write(&file.write()?)?;
        let seconds = rows.iter().filter_map(|row| row.learn_seconds).sum();
        print(&summary(&file, recording.episode_names.len(), seconds))
    }
}
