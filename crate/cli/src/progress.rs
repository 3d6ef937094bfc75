//! The progress bar, and driving work under it.

use indicatif::{ProgressBar, ProgressStyle};
use psr::{Report, Result};
use std::time::Duration;

/// The progress bar counts this many ticks for each job.
pub const TICKS: u64 = 1000;
pub const TIME_BETWEEN_TICKS: Duration = Duration::from_millis(100);

/// A bar on standard error, which stays hidden unless that is a terminal.
pub fn bar(jobs: usize) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{wide_bar} {percent:>3}%  {eta} left").expect("the template is valid");
    ProgressBar::new(jobs as u64 * TICKS).with_style(style)
}

/// Adds a job's further progress to the bar. `ticks` are those that it has added so far.
pub fn move_to(bar: &ProgressBar, ticks: &mut u64, share: f64) {
    let reached = (*ticks).max((share * TICKS as f64) as u64);
    bar.inc(reached - std::mem::replace(ticks, reached));
}

/// Advances a job until it has finished, and gives its last report.
pub fn finish(bar: &ProgressBar, mut advance: impl FnMut(Duration) -> Result<Report>) -> Result<Report> {
    let mut ticks = 0;
    loop {
        let report = advance(TIME_BETWEEN_TICKS)?;
        move_to(bar, &mut ticks, report.progress);
        if report.finished {
            return Ok(report);
        }
    }
}
