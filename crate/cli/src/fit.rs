use crate::destination::Destination;
use crate::flags::{idle_notes, split_assignments};
use crate::output::{print, print_notes};
use crate::progress;
use crate::sources::{self, LogFlags};
use anyhow::{Context, Result, ensure};
use psr_core::settings::grouped;
use psr_formats::file::{self, Kind};
use psr_formats::log::Reading;
use psr_formats::model_file::ModelFile;
use psr_formats::{Choice, Fault, fit};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Fit {
    /// A table, or strings as in PAutomaC. It may be gzipped, and - is standard input
    #[arg(required_unless_present = "set")]
    log: Option<PathBuf>,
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

/// Goes by the content, since a log can arrive through a link or a pipe, and in part.
fn holds_a_log(path: &Path, reading: &Reading) -> bool {
    let is_log = |text: &str| {
        let is_model = Kind::as_read("", text, &Reading::default()) == Kind::Model;
        // A log that only waits for a choice of bins or of letter case is still a log.
        let is_undecided = |why: Fault| why.choice.is_some_and(|choice| choice != Choice::Columns);
        Ok(!is_model && file::recording("", text, reading, None).map_or_else(is_undecided, |_| true))
    };
    sources::read(path, is_log).unwrap_or(false)
}

impl Fit {
    pub fn run(self) -> Result<()> {
        let (log, assigned) = split_assignments(self.log, self.set)?;
        let (log, out) = (log.context("psr fit needs a log.")?, Destination::new(&self.out)?);
        let name = sources::name_of(&log.file_name().unwrap_or_default().to_string_lossy());
        let reading = self.log_flags.reading();
        let would_replace_a_log = matches!(out, Destination::File(_)) && holds_a_log(&self.out, &reading);
        ensure!(
            !would_replace_a_log,
            "--out is the log itself, or another log, which the model would replace."
        );
        let recording = sources::read(&log, |text| file::recording(&name, text, &reading, None))?;
        print_notes(recording.notes());

        let chosen = [vec![("learner".into(), self.learner), ("seed".into(), self.seed)], assigned].concat();
        let episodes = recording.episode_names.len();
        let (mut fit, bar) = (fit::Fit::new(&name, recording, chosen.clone())?, progress::bar(1));
        print_notes(idle_notes(&chosen, std::slice::from_ref(fit.trial.job())));
        let mut seconds = 0.0;
        let notes =
            progress::finish(&mut fit.trial, &bar, &mut |row| seconds += row.learn_seconds.unwrap_or(0.0));
        bar.finish_and_clear();
        print_notes(notes?);
        let file = fit.file()?;
        out.write(&file.write()?)?;
        match out {
            Destination::StandardOutput => Ok(()),
            Destination::Stream(_) | Destination::File(_) => print(&summary(&file, episodes, seconds)),
        }
    }
}
