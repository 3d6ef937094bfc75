use crate::flags::ExperimentFlags;
use crate::interrupt::Watch;
use crate::output::{print_notes, print_part};
use crate::parallel::{Assignment, Ending, ParallelJobs, Workers};
use crate::progress::finish;
use anyhow::{Result, ensure};
use psr::analysis::{plateaus, summarise};
use psr::formats::results;
use psr::{Experiment, Row};
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

#[derive(clap::Args)]
pub struct RunCommand {
    #[command(flatten)]
    flags: ExperimentFlags,
    /// Run only these trials, such as 3 or 11-20, to split an experiment between machines
    #[arg(long, value_name = "FIRST-LAST", value_parser = trial_range)]
    trial_range: Option<RangeInclusive<usize>>,
    /// Also say where an error has levelled off
    #[arg(long)]
    explain: bool,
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

/// Some trials of an experiment, with what to say about them.
pub struct Run<'given> {
    pub experiment: &'given Experiment,
    pub trials: RangeInclusive<usize>,
    pub explain: bool,
    /// Whether to give the rows, as well as print them.
    pub keeps_rows: bool,
    pub workers: &'given Workers,
}

impl Run<'_> {
    /// Hands `print` the table as it grows, and prints the notes.
    pub fn perform(
        self,
        header: &str,
        watch: &Watch,
        print: &mut dyn FnMut(&str) -> Result<bool>,
    ) -> Result<Vec<Row>> {
        let (experiment, first, explain) = (self.experiment.clone(), *self.trials.start(), self.explain);
        print_notes(experiment.left_out().iter().map(|why| format!("{why} The table leaves it out.")));
        let keeps_rows = self.keeps_rows;
        let combinations = experiment.first_jobs().len();
        let work = move |Assignment { job, cache, bar, add_row }: Assignment| {
            let (mut trial, mut rows) =
                (cache.start(experiment.job((first - 1) * combinations + job)), Vec::new());
            let last = finish(bar, |duration| {
                let (outcome, mut report) = (trial.advance(duration), trial.report());
                report.rows.iter().for_each(|row| add_row(results::line(row)));
                rows.extend(report.rows.drain(..).filter(|_| keeps_rows));
                outcome.and(Ok(report))
            })?;
            let curve = trial.job().combination();
            Ok((rows, last.notes.iter().map(|note| format!("{curve}: {note}")).collect::<Vec<_>>()))
        };
        let parallel = ParallelJobs {
            header: header.into(),
            combinations,
            trials: self.trials.count(),
            workers: self.workers.count(),
        };
        let Ending { outcomes, completion } = parallel.run(watch, print, work)?;
        print_notes(BTreeSet::from_iter(outcomes.iter().flat_map(|(_, notes)| notes.clone())));
        completion?;
        let rows: Vec<Row> = outcomes.into_iter().flat_map(|(rows, _)| rows).collect();
        if explain {
            let remarks = plateaus(self.experiment, &summarise(&rows));
            print_notes(remarks.into_iter().map(|remark| format!("{}: {}", remark.combination, remark.text)));
        }
        Ok(rows)
    }
}

impl RunCommand {
    pub fn run(self) -> Result<()> {
        let experiment = &self.flags.link()?.experiment;
        let count = experiment.settings().trials;
        let trials = self.trial_range.unwrap_or(1..=count);
        ensure!(*trials.end() <= count, "--trial-range goes up to {}, but trials is {count}.", trials.end());
        let run = Run {
            experiment,
            trials,
            explain: self.explain,
            keeps_rows: self.explain,
            workers: &self.workers,
        };
        run.perform(results::HEADER, &Watch::start()?, &mut print_part).map(drop)
    }
}
