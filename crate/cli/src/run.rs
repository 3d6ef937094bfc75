use crate::batch::{Batch, Ending, Task, Workers};
use crate::flags::ExperimentFlags;
use crate::interrupt::Watch;
use crate::output::{print_notes, print_part};
use crate::progress::finish;
use anyhow::{Result, ensure};
use psr_formats::results;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

#[derive(clap::Args)]
pub struct Run {
    #[command(flatten)]
    flags: ExperimentFlags,
    /// Run only these trials, such as 3 or 11-20, to split an experiment between machines
    #[arg(long, value_name = "FIRST-LAST", value_parser = trial_range)]
    trial_range: Option<RangeInclusive<usize>>,
    #[command(flatten)]
    workers: Workers,
}

fn trial_range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    match (first.parse(), last.parse()) {
        (Ok(first @ 1..), Ok(last)) if first <= last => Ok(first..=last),
        _ => Err("it takes a trial or a range of trials, counted from 1, such as 3 or 11-20"),
    }
}

impl Run {
    pub fn run(self) -> Result<()> {
        let experiment = self.flags.experiment()?;
        let (first, last) = self.trial_range.unwrap_or(1..=experiment.trials()).into_inner();
        ensure!(
            last <= experiment.trials(),
            "--trial-range goes up to {last}, but trials is {}.",
            experiment.trials()
        );
        print_notes(experiment.left_out.iter().map(|why| format!("{why} The table leaves it out.")));
        let combinations = experiment.first_jobs().len();
        let work = move |Task { job, session, bar, add_row }: Task| {
            let mut trial = session.start(experiment.job((first - 1) * combinations + job));
            let notes = finish(&mut trial, bar, &mut |row| add_row(results::line(&row)))?;
            let about =
                |note| format!("{} on {}: {note}", trial.job().entrant.label, trial.job().source.name);
            Ok(notes.into_iter().map(about).collect::<Vec<_>>())
        };
        let (trials, workers) = (last + 1 - first, self.workers.count());
        let batch = Batch { header: results::HEADER.into(), combinations, trials, workers };
        let Ending { outcomes: notes, completion } = batch.run(&Watch::start()?, &mut print_part, work)?;
        print_notes(BTreeSet::from_iter(notes.concat()));
        completion
    }
}
