use crate::flags::{assignment, idle_notes};
use crate::output::{OutputFile, print, print_notes};
use crate::run::{finish, progress_bar};
use crate::sources::{self, LogFlags};
use anyhow::{Result, ensure};
use psr_core::settings::grouped;
use psr_formats::model_file::ModelFile;
use psr_formats::{file, fit};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Fit {
    /// A table, or strings as in PAutomaC. It may be gzipped, and - is standard input
    log: PathBuf,
    /// Where to save the model, as JSON. With - it is printed, in place of the summary
    #[arg(long, value_name = "MODEL")]
    out: PathBuf,
    /// One of those that `psr settings` lists
    #[arg(long, default_value = "auto")]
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
        let out = (self.out != Path::new("-")).then(|| OutputFile::new(&self.out)).transpose()?;
        ensure!(
            !out.as_ref().is_some_and(|out| out.is(&self.log)),
            "--out is the log itself, which the model would replace."
        );
        let name = sources::name_of(&self.log.file_name().unwrap_or_default().to_string_lossy());
        let reading = self.log_flags.reading();
        let recording = sources::read(&self.log, |text| file::recording(&name, text, &reading, None))?;
        print_notes(recording.notes());

        let mut chosen = vec![("learner".into(), self.learner), ("seed".into(), self.seed)];
        chosen.extend(self.set.iter().map(|text| assignment(text)).collect::<Result<Vec<_>>>()?);
        let episodes = recording.episode_names.len();
        let (mut fit, bar) = (fit::Fit::new(&name, recording, chosen.clone())?, progress_bar(1));
        print_notes(idle_notes(&chosen, std::slice::from_ref(fit.trial.job())));
        let outcome = finish(&mut fit.trial, &bar);
        bar.finish_and_clear();
        let (rows, notes) = outcome?;
        print_notes(notes);
        let file = fit.file()?;
        let Some(out) = out else { return print(&file.write()?) };
        out.write(&file.write()?)?;
        let seconds = rows.iter().filter_map(|row| row.learn_seconds).sum();
        print(&summary(&file, episodes, seconds))
    }
}
