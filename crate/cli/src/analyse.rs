use crate::log_flags::LogFlags;
use crate::output::{print, print_notes};
use crate::parallel::Workers;
use crate::progress::{self, TICKS, TIME_BETWEEN_TICKS};
use crate::sources;
use anyhow::{Context, Result, ensure};
use psr::findings::TaskResult;
use psr::learner::Progress;
use psr::{Analysis, Destination, Registry, RunSettings};
use std::num::NonZero;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

#[derive(clap::Args)]
pub struct AnalyseCommand {
    /// Any log that psr fit takes, or sample-mice to try it out
    log: String,
    /// Also save the figures, numbers and methods as one HTML file. With - it is printed, in place of the JSON
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// Also save the model whose states are shown. With - it is printed, in place of the JSON
    #[arg(long, value_name = "MODEL")]
    out: Option<PathBuf>,
    /// Show at most this many states [default: as many as predict well and come back in refits]
    #[arg(long, value_name = "COUNT")]
    states: Option<NonZero<usize>>,
    /// Name a state, as in 2=attentive. It may be repeated
    #[arg(long, value_name = "NUMBER=NAME", value_parser = state_name)]
    name: Vec<(u8, String)>,
    /// Decides the folds, the shuffling and the learners' own random choices
    #[arg(long, default_value_t = RunSettings::default().seed)]
    seed: u32,
    #[command(flatten)]
    workers: Workers,
    #[command(flatten)]
    log_flags: LogFlags,
}

fn state_name(text: &str) -> Result<(u8, String), &'static str> {
    let numbered = text
        .split_once('=')
        .and_then(|(number, name)| Some((number.parse::<NonZero<u8>>().ok()?.get(), name.into())));
    numbered.ok_or("it takes a state's number, counted from 1, and its name, as in 2=attentive")
}

/// Does every task, on so many threads.
fn work(analysis: &mut Analysis, workers: usize) -> Result<()> {
    let (count, next, bar) =
        (analysis.task_count(), AtomicUsize::new(0), progress::bar(analysis.task_count()));
    let take_tasks = || -> psr::Result<Vec<(usize, TaskResult)>> {
        let mut results = Vec::new();
        while let index = next.fetch_add(1, Ordering::Relaxed)
            && index < count
        {
            let (mut task, mut ticks) = (analysis.start(index)?, 0);
            while let Progress::Working(share) = task.advance(TIME_BETWEEN_TICKS) {
                progress::move_to(&bar, &mut ticks, share);
            }
            bar.inc(TICKS - ticks);
            results.push((index, task.finish()?));
        }
        Ok(results)
    };
    let ends: Vec<_> = thread::scope(|scope| {
        let threads: Vec<_> = (0..workers.min(count)).map(|_| scope.spawn(take_tasks)).collect();
        threads.into_iter().map(|thread| thread.join().ok()).collect()
    });
    bar.finish_and_clear();
    for end in ends {
        end.context("A worker crashed.")??
            .into_iter()
            .for_each(|(index, result)| analysis.add(index, result));
    }
    Ok(())
}

impl AnalyseCommand {
    pub fn run(self) -> Result<()> {
        ensure!(self.report.is_none() || self.report != self.out, "--report and --out need different files.");
        let reading = self.log_flags.reading();
        let destination =
            |path: Option<PathBuf>| path.map(|path| Destination::for_model(&path, &reading)).transpose();
        let (report, out) = (destination(self.report)?, destination(self.out)?);
        let source = sources::open(&self.log, &reading, &mut Registry::default())?;
        let data = source
            .dataset()
            .with_context(|| format!("{} is no log. psr simulate makes one from it.", self.log))?;

        let mut analysis = Analysis::new(data, self.seed)?;
        work(&mut analysis, self.workers.count())?;
        analysis.show(self.states.map(NonZero::get))?;
        let mut names = Vec::new();
        for (number, name) in self.name {
            names.resize(names.len().max(number.into()), String::new());
            names[usize::from(number) - 1] = name;
        }
        if !names.is_empty() {
            analysis.name_states(&names)?;
        }

        let findings = analysis.findings();
        print_notes(findings.answers.note.clone());
        report.iter().try_for_each(|report| report.write(&analysis.report(&self.log)?))?;
        out.iter().try_for_each(|out| out.write(&analysis.model()?.to_json()?))?;
        if report.iter().chain(&out).any(|place| matches!(place, Destination::StandardOutput)) {
            return Ok(());
        }
        let mut json = serde_json::to_value(findings)?;
        json["statistics"] =
            serde_json::to_value(analysis.simulation().ok().map(|simulation| simulation.statistics))?;
        json["command"] = analysis.command(&self.log).into();
        print(&format!("{json:#}\n"))
    }
}
