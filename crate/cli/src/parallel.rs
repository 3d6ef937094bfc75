//! Runs the jobs of `psr run` and `psr plan` on several threads, and prints their rows as one table.

use crate::interrupt::Watch;
use crate::progress;
use crate::table::Table;
use anyhow::{Result, ensure};
use indicatif::ProgressBar;
use psr::DataCache;
use std::collections::BTreeMap;
use std::num::NonZero;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

const TIME_BETWEEN_SIGNAL_CHECKS: Duration = Duration::from_millis(50);

#[derive(clap::Args)]
pub struct Workers {
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "COUNT", value_parser = clap::value_parser!(u16).range(1..=1024))]
    workers: Option<u16>,
}

impl Workers {
    pub fn count(&self) -> usize {
        self.workers.map_or_else(|| thread::available_parallelism().map_or(1, NonZero::get), usize::from)
    }
}

/// Jobs are counted from 0 and go trial by trial, so that they can share data. The table goes combination
/// by combination.
pub struct ParallelJobs {
    pub header: String,
    pub combinations: usize,
    pub trials: usize,
    pub workers: usize,
}

/// A job, with what its thread lends to it.
pub struct Assignment<'thread> {
    pub job: usize,
    pub cache: &'thread mut DataCache,
    pub bar: &'thread ProgressBar,
    pub add_row: &'thread dyn Fn(String),
}

enum Event<Outcome> {
    Row(String),
    End(psr::Result<Outcome>),
}

/// What the jobs gave, by their places in the table.
type Ends<Outcome> = BTreeMap<usize, psr::Result<Outcome>>;

pub struct Ending<Outcome> {
    /// Those of the jobs that finished, in the order of the table.
    pub outcomes: Vec<Outcome>,
    /// An error if rows are missing, with the reason.
    pub completion: Result<()>,
}

/// Names each different refusal once.
fn check_none_refused<Outcome>(ends: &Ends<Outcome>) -> Result<()> {
    let mut counts = BTreeMap::<String, usize>::new();
    for refusal in ends.values().filter_map(|end| end.as_ref().err()) {
        *counts.entry(refusal.to_string()).or_default() += 1;
    }
    let line = |(why, &count): (&String, &usize)| {
        format!("{why} Rows are missing from {count} {}.", if count == 1 { "trial" } else { "trials" })
    };
    ensure!(counts.is_empty(), counts.iter().map(line).collect::<Vec<_>>().join("\n"));
    Ok(())
}

impl ParallelJobs {
    fn job_count(&self) -> usize {
        self.combinations * self.trials
    }

    /// A job that is refused does not stop the others. `print` says whether anyone still reads the table.
    pub fn run<Outcome: Send + 'static>(
        &self,
        watch: &Watch,
        print: &mut dyn FnMut(&str) -> Result<bool>,
        work: impl Fn(Assignment) -> psr::Result<Outcome> + Send + Sync + 'static,
    ) -> Result<Ending<Outcome>> {
        let (bar, mut table, mut ends) =
            (progress::bar(self.job_count()), Table::new(&self.header), Ends::new());
        let events = self.start(watch, &bar, work)?;
        let mut is_read = true;
        while is_read {
            // Events that were sent before a signal are still taken in.
            let is_interrupted = watch.check().is_err();
            let patience = if is_interrupted { Duration::ZERO } else { TIME_BETWEEN_SIGNAL_CHECKS };
            match events.recv_timeout(patience) {
                Ok((place, Event::Row(row))) => table.add(place, &row),
                Ok((place, Event::End(end))) => {
                    table.end(place);
                    ends.insert(place, end);
                }
                Err(RecvTimeoutError::Timeout) if !is_interrupted => {}
                Err(_) => break,
            }
            let rows = table.take_ready();
            is_read = rows.is_empty() || bar.suspend(|| print(&rows))?;
        }
        bar.finish_and_clear();
        is_read = is_read && print(&table.into_rest())?;
        let completion = watch.check().map_err(Into::into).and_then(|()| {
            ensure!(!is_read || ends.len() == self.job_count(), "A worker crashed, so rows are missing.");
            check_none_refused(&ends)
        });
        Ok(Ending { outcomes: ends.into_values().flatten().collect(), completion })
    }

    /// The threads are never joined, so that the command can end without waiting for a long job.
    fn start<Outcome: Send + 'static>(
        &self,
        watch: &Watch,
        bar: &ProgressBar,
        work: impl Fn(Assignment) -> psr::Result<Outcome> + Send + Sync + 'static,
    ) -> Result<Receiver<(usize, Event<Outcome>)>> {
        let (combinations, trials, jobs) = (self.combinations, self.trials, self.job_count());
        let (shared, (sender, events)) = (Arc::new((work, AtomicUsize::new(0))), mpsc::channel());
        for _ in 0..self.workers.min(jobs) {
            let (shared, sender, watch, bar) = (shared.clone(), sender.clone(), watch.clone(), bar.clone());
            thread::Builder::new().spawn(move || {
                let ((work, next_job), mut cache) = (&*shared, DataCache::default());
                while let job = next_job.fetch_add(1, Ordering::Relaxed)
                    && job < jobs
                    && watch.check().is_ok()
                {
                    let send =
                        |event| _ = sender.send((job % combinations * trials + job / combinations, event));
                    let add_row = &|row| send(Event::Row(row));
                    send(Event::End(work(Assignment { job, cache: &mut cache, bar: &bar, add_row })));
                }
            })?;
        }
        Ok(events)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refusal_in_mid_run_keeps_every_other_row_in_order() {
        for workers in [1, 4] {
            let (parallel, mut table) = (
                ParallelJobs { header: "header ".into(), combinations: 3, trials: 2, workers },
                String::new(),
            );
            let mut print = |rows: &str| {
                table += rows;
                Ok(true)
            };
            let work = |Assignment { job, add_row, .. }: Assignment| {
                let name = ["a1", "b1", "c1", "a2", "b2", "c2"][job];
                add_row(format!("{name} "));
                if name.starts_with('b') {
                    return Err(psr::Error::NoModelYet("b".into()));
                }
                add_row(format!("{name}+ "));
                Ok(name)
            };
            let Ending { outcomes, completion } = parallel.run(&Watch::default(), &mut print, work).unwrap();
            assert_eq!(table, "header a1 a1+ a2 a2+ b1 b2 c1 c1+ c2 c2+ ");
            assert_eq!(outcomes, ["a1", "a2", "c1", "c2"]);
            assert_eq!(
                completion.unwrap_err().to_string(),
                "b has no model yet. Rows are missing from 2 trials."
            );
        }
    }
}
