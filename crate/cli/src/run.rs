use crate::flags::ExperimentFlags;
use crate::output::{print, print_notes};
use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use psr_core::experiment::{Row, Session, Trial};
use psr_core::settings::Refusal;
use psr_formats::results;
use rayon::prelude::*;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::sync::Mutex;
use std::time::Instant;

/// The progress bar counts this many ticks for each job.
const TICKS: u64 = 1000;
const SECONDS_BETWEEN_TICKS: f64 = 0.1;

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

#[derive(clap::Args)]
pub struct Workers {
    /// How many trials to run at once [default: one for each core]
    #[arg(long, value_name = "COUNT", value_parser = clap::value_parser!(u16).range(1..=1024))]
    workers: Option<u16>,
}

impl Workers {
    pub fn pool(&self) -> Result<rayon::ThreadPool> {
        Ok(rayon::ThreadPoolBuilder::new().num_threads(self.workers.map_or(0, usize::from)).build()?)
    }
}

fn trial_range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    match (first.parse(), last.parse()) {
        (Ok(first @ 1..), Ok(last)) if first <= last => Ok(first..=last),
        _ => Err("it takes a trial or a range of trials, counted from 1, such as 3 or 11-20"),
    }
}

/// A bar on standard error, which stays hidden unless that is a terminal.
pub fn progress_bar(jobs: usize) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{wide_bar} {percent:>3}%  {eta} left").expect("the template is valid");
    ProgressBar::new(jobs as u64 * TICKS).with_style(style)
}

/// Runs a trial to its end, and gives its rows and its notes.
pub fn finish(trial: &mut Trial, bar: &ProgressBar) -> Result<(Vec<Row>, Vec<String>), Refusal> {
    let (started, mut rows, mut ticks) = (Instant::now(), Vec::new(), 0);
    loop {
        trial.advance(&|| started.elapsed().as_secs_f64(), SECONDS_BETWEEN_TICKS)?;
        let report = trial.report();
        rows.extend(report.rows);
        let reached = ticks.max((report.progress * TICKS as f64) as u64);
        bar.inc(reached - std::mem::replace(&mut ticks, reached));
        if report.finished {
            return Ok((rows, report.notes));
        }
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
        let jobs_per_trial = experiment.first_jobs().len();
        let jobs = (first - 1) * jobs_per_trial..last * jobs_per_trial;
        let bar = progress_bar(jobs.len());

        // Each worker draws the next job from one queue, so that none idles while another has a backlog.
        let (queue, notes) = (Mutex::new(jobs), Mutex::new(BTreeSet::new()));
        let next_job = || queue.lock().expect("no worker panics while it draws").next();
        let work = |_| {
            let (mut session, mut rows) = (Session::default(), Vec::new());
            while let Some(index) = next_job() {
                let mut trial = session.start(experiment.job(index));
                let (trial_rows, trial_notes) =
                    finish(&mut trial, &bar).inspect_err(|_| while next_job().is_some() {})?;
                let about =
                    |note| format!("{} on {}: {note}", trial.job().entrant.label, trial.job().source.name);
                notes
                    .lock()
                    .expect("no worker panics while it adds")
                    .extend(trial_notes.into_iter().map(about));
                rows.extend(trial_rows);
            }
            Ok::<_, Refusal>(rows)
        };
        let pool = self.workers.pool()?;
        let parts: Result<Vec<Vec<Row>>, Refusal> =
            pool.install(|| (0..pool.current_num_threads()).into_par_iter().map(work).collect());
        bar.finish_and_clear();

        let mut rows = parts?.concat();
        results::sort(&mut rows, &experiment);
        print_notes(notes.into_inner()?);
        print(&results::write(&rows))
    }
}
