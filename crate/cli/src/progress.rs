//! The progress bar, and driving a trial under it.

use indicatif::{ProgressBar, ProgressStyle};
use psr_core::experiment::{Row, Trial};
use psr_core::settings::Refusal;
use std::time::Instant;

/// The progress bar counts this many ticks for each job.
pub const TICKS: u64 = 1000;
const SECONDS_BETWEEN_TICKS: f64 = 0.1;

/// A bar on standard error, which stays hidden unless that is a terminal.
pub fn bar(jobs: usize) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{wide_bar} {percent:>3}%  {eta} left").expect("the template is valid");
    ProgressBar::new(jobs as u64 * TICKS).with_style(style)
}

/// Runs a trial to its end, hands over each row when it is measured, and gives the trial's notes.
pub fn finish(
    trial: &mut Trial,
    bar: &ProgressBar,
    take: &mut dyn FnMut(Row),
) -> Result<Vec<String>, Refusal> {
    let (started, mut ticks) = (Instant::now(), 0);
    loop {
        let outcome = trial.advance(&|| started.elapsed().as_secs_f64(), SECONDS_BETWEEN_TICKS);
        let report = trial.report();
        report.rows.into_iter().for_each(&mut *take);
        outcome?;
        let reached = ticks.max((report.progress * TICKS as f64) as u64);
        bar.inc(reached - std::mem::replace(&mut ticks, reached));
        if report.finished {
            return Ok(report.notes);
        }
    }
}
