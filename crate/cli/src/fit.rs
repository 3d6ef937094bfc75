use crate::flags::split_assignments;
use crate::log_flags::LogFlags;
use crate::output::{print, print_notes};
use crate::progress;
use crate::sources;
use anyhow::{Context, Result};
use psr::numeric::grouped;
use psr::{Dataset, Destination, Fit, FittedModel, Job, LearnerConfig, Registry, RunSettings};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct FitCommand {
    /// A table, a workbook, JSON, FASTA or strings as in PAutomaC. It may be compressed, and - is standard input
    #[arg(required_unless_present = "set")]
    log: Option<PathBuf>,
    /// Where to save the model, as JSON. With - it is printed, in place of the summary
    #[arg(long, value_name = "MODEL")]
    out: PathBuf,
    /// One of those that `psr settings` lists
    #[arg(long, default_value = LearnerConfig::default().name())]
    learner: String,
    /// Decides the learner's own random choices
    #[arg(long, default_value_t = RunSettings::default().seed.to_string(), allow_negative_numbers = true)]
    seed: String,
    /// A setting of the learner, such as tpsr.rank=10
    #[arg(long, value_name = "KEY=VALUE", num_args = 1..)]
    set: Vec<String>,
    #[command(flatten)]
    log_flags: LogFlags,
}

fn summary(fitted: &FittedModel, episodes: usize, seconds: f64) -> String {
    let (model, count) = (fitted.model(), |count: usize| Some(grouped(count)));
    let facts = [
        ("learner", Some(fitted.settings()["learner"].clone())),
        ("steps", count(fitted.training_steps() as usize)),
        ("episodes", count(episodes)),
        ("actions", count(model.alphabet.actions)),
        ("observations", count(model.alphabet.observations)),
        ("dimension", model.dimension().and_then(count)),
        ("hidden states", fitted.states().ok().and_then(|states| count(states.count()))),
        ("seconds", Some(format!("{seconds:.3}"))),
    ];
    facts.into_iter().filter_map(|(name, value)| Some(format!("{name:14}{}\n", value?))).collect()
}

impl FitCommand {
    pub fn run(self) -> Result<()> {
        let (log, assigned) = split_assignments(self.log, self.set)?;
        let (log, reading) = (log.context("psr fit needs a log.")?, self.log_flags.reading());
        let out = Destination::for_model(&self.out, &reading)?;
        let data = Dataset::read_as(&log, &reading).map_err(sources::explain(&log))?;
        print_notes(data.notes());

        let chosen = [vec![("learner".into(), self.learner), ("seed".into(), self.seed)], assigned].concat();
        let (mut fit, bar) = (Fit::from_pairs(&data, &chosen, &Registry::default())?, progress::bar(1));
        print_notes(Job::idle_settings(&chosen, std::slice::from_ref(fit.job())));
        let report = progress::finish(&bar, |duration| fit.advance(duration));
        bar.finish_and_clear();
        let (report, fitted) = (report?, fit.finish()?);
        print_notes(report.notes);
        if let Destination::StandardOutput = out {
            return print(&fitted.to_json()?);
        }
        out.write(&fitted.to_json()?)?;
        let seconds = report.rows.iter().filter_map(|row| row.learn_seconds).sum();
        print(&summary(&fitted, data.episode_names().len(), seconds))
    }
}
