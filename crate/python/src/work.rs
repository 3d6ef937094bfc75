//! Long work, done on other threads while Python's own waits without the GIL and answers Ctrl-C.

use crate::errors::raised;
use psr::DataCache;
use pyo3::prelude::*;
use std::num::NonZero;
use std::panic::resume_unwind;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

/// A job looks whether it is still wanted this often, and Python for a signal.
pub const SLICE: Duration = Duration::from_millis(50);
const TICKS_PER_JOB: f64 = 1000.0;

/// Is told the share of the work that is done.
pub type ProgressCallback<'call, 'py> = Option<&'call Bound<'py, PyAny>>;

/// What the threads of one call share.
#[derive(Default)]
pub struct Shared {
    is_abandoned: AtomicBool,
    ticks: AtomicU64,
}

/// One job's part of the progress.
pub struct Meter<'shared> {
    shared: &'shared Shared,
    ticks: u64,
}

impl Meter<'_> {
    /// Gives whether anyone still waits for the job.
    pub fn reach(&mut self, share: f64) -> bool {
        let reached = self.ticks.max((share * TICKS_PER_JOB) as u64);
        self.shared.ticks.fetch_add(reached - std::mem::replace(&mut self.ticks, reached), Relaxed);
        !self.shared.is_abandoned.load(Relaxed)
    }
}

impl Shared {
    pub fn meter(&self) -> Meter<'_> {
        Meter { shared: self, ticks: 0 }
    }

    /// Shares out jobs among so many threads, or one for each core. `job` gives `None` if it is abandoned.
    pub fn share_out<Outcome: Send>(
        &self,
        jobs: &[usize],
        workers: Option<NonZero<usize>>,
        job: impl Fn(usize, &mut DataCache, Meter) -> Option<Outcome> + Sync,
    ) -> Vec<(usize, Outcome)> {
        let (next, workers) = (AtomicUsize::new(0), workers.or(thread::available_parallelism().ok()));
        let take_jobs = || {
            let mut cache = DataCache::default();
            let indices = std::iter::from_fn(|| jobs.get(next.fetch_add(1, Relaxed)).copied());
            let wanted = indices.take_while(|_| !self.is_abandoned.load(Relaxed));
            wanted.map_while(|index| Some((index, job(index, &mut cache, self.meter())?))).collect::<Vec<_>>()
        };
        let mut outcomes: Vec<_> = thread::scope(|scope| {
            let count = workers.map_or(1, NonZero::get).min(jobs.len());
            let threads: Vec<_> = (0..count).map(|_| scope.spawn(take_jobs)).collect();
            threads
                .into_iter()
                .flat_map(|thread| thread.join().unwrap_or_else(|panic| resume_unwind(panic)))
                .collect()
        });
        outcomes.sort_by_key(|(index, _)| *index);
        outcomes
    }

    /// Raises whatever a signal's handler or the callback does.
    pub fn tell(&self, py: Python, progress: ProgressCallback, jobs: usize) -> PyResult<()> {
        py.check_signals()?;
        let share = self.ticks.load(Relaxed) as f64 / (jobs.max(1) as f64 * TICKS_PER_JOB);
        progress.map_or(Ok(()), |callback| callback.call1((share,)).map(drop))
    }
}

/// Work under way on a thread of its own. Dropping it abandons the work without waiting, so that Ctrl-C is prompt even
/// where the work cannot be paused.
pub struct Background<Outcome> {
    pub shared: Arc<Shared>,
    outcome: mpsc::Receiver<Outcome>,
    thread: Option<thread::JoinHandle<()>>,
}

impl<Outcome: Send + 'static> Background<Outcome> {
    pub fn start(work: impl FnOnce(&Shared) -> Outcome + Send + 'static) -> PyResult<Self> {
        let (shared, (sender, outcome)) = (Arc::new(Shared::default()), mpsc::channel());
        let own = shared.clone();
        let thread = thread::Builder::new().spawn(move || _ = sender.send(work(&own)))?;
        Ok(Self { shared, outcome, thread: Some(thread) })
    }

    /// The work consists of so many jobs.
    pub fn wait(mut self, py: Python, progress: ProgressCallback, jobs: usize) -> PyResult<Outcome> {
        loop {
            let receiver = &mut self.outcome;
            match py.detach(move || receiver.recv_timeout(SLICE)) {
                Ok(outcome) => return Ok(outcome),
                Err(RecvTimeoutError::Timeout) => self.shared.tell(py, progress, jobs)?,
                Err(RecvTimeoutError::Disconnected) => {
                    let panic = self.thread.take().and_then(|thread| thread.join().err());
                    resume_unwind(panic.expect("a thread that sent nothing has panicked"))
                }
            }
        }
    }
}

impl<Outcome> Drop for Background<Outcome> {
    fn drop(&mut self) {
        self.shared.is_abandoned.store(true, Relaxed);
    }
}

/// For work that reports no progress.
pub fn in_background<Outcome: Send + 'static>(
    py: Python,
    work: impl FnOnce() -> psr::Result<Outcome> + Send + 'static,
) -> PyResult<Outcome> {
    Background::start(|_| work())?.wait(py, None, 1)?.map_err(raised)
}
