//! Lets a long computation be written as plain loops and still run in slices. It is an `async` function
//! that waits for nothing but its next turn.

use super::figure::Diagram;
use super::{BatchLearner, Discovery, LearnError, Learner, Progress, TestNamer, TestSearch};
use crate::model::Model;
use alloc::{boxed::Box, string::String, sync::Arc, vec::Vec};
use core::pin::Pin;
use core::sync::atomic::{AtomicU64, Ordering::Relaxed};
use core::task::{Context, Poll, Waker};
use spin::Mutex;

/// The work between two pauses: a few hundredths of a second.
const SLICE: u64 = 200_000_000;

/// Counts work, in multiplications. Limits are set in these and never by the clock.
#[derive(Debug, Default)]
pub struct Pace {
    spent: AtomicU64,
    spent_at_pause: AtomicU64,
    /// The bits of the share of the work that is done.
    progress: AtomicU64,
}

impl Pace {
    pub fn spent(&self) -> u64 {
        self.spent.load(Relaxed)
    }

    /// Records work, and pauses if the slice is used up.
    pub async fn spend(&self, work: u64) {
        self.spent.store(self.spent() + work, Relaxed);
        if self.spent() - self.spent_at_pause.load(Relaxed) >= SLICE {
            self.pause().await;
        }
    }

    /// Pauses, and reports that about this share of the work is done.
    pub async fn pause_at(&self, progress: f64) {
        self.progress.store(progress.to_bits(), Relaxed);
        self.pause().await;
    }

    pub async fn pause(&self) {
        self.spent_at_pause.store(self.spent(), Relaxed);
        let mut paused = false;
        let once = |_: &mut Context| {
            if core::mem::replace(&mut paused, true) { Poll::Ready(()) } else { Poll::Pending }
        };
        core::future::poll_fn(once).await;
    }
}

/// A computation's access to what it has found so far, which others read during its pauses.
pub struct Shared<Results>(Arc<Mutex<Option<Results>>>);

impl<Results> Shared<Results> {
    /// The lock is always free: there is only one handle, which this borrows, and `change` cannot pause.
    pub fn update<Answer>(&mut self, change: impl FnOnce(&mut Results) -> Answer) -> Answer {
        change(self.0.lock().as_mut().expect("a running computation holds its results"))
    }
}

/// A computation under way. Where its results are a [`Learner`], it is a [`BatchLearner`].
pub struct Paced<Results> {
    /// They move to `while_running` for each slice, so reading them needs no lock.
    while_paused: Option<Results>,
    while_running: Arc<Mutex<Option<Results>>>,
    pace: Arc<Pace>,
    rest: Option<Pin<Box<dyn Future<Output = ()> + Send>>>,
}

impl<Results> Paced<Results> {
    pub fn new<Work: Future<Output = ()> + Send + 'static>(
        results: Results,
        begin: impl FnOnce(Arc<Pace>, Shared<Results>) -> Work,
    ) -> Self {
        let (pace, while_running) = (Arc::new(Pace::default()), Arc::new(Mutex::new(None)));
        let rest = Box::pin(begin(pace.clone(), Shared(while_running.clone())));
        Self { while_paused: Some(results), while_running, pace, rest: Some(rest) }
    }

    pub fn results(&self) -> &Results {
        self.while_paused.as_ref().expect("a paused computation has given its results back")
    }

    pub fn spent(&self) -> u64 {
        self.pace.spent()
    }

    /// Runs to the next pause, and says whether it has finished.
    pub fn resume(&mut self) -> bool {
        *self.while_running.lock() = self.while_paused.take();
        self.rest.take_if(|rest| rest.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_ready());
        self.while_paused = self.while_running.lock().take();
        self.rest.is_none()
    }

    /// The same, with how far it has got.
    pub fn progress_after_slice(&mut self) -> Progress {
        if self.resume() {
            return Progress::Finished;
        }
        Progress::Working(f64::from_bits(self.pace.progress.load(Relaxed)))
    }
}

impl<Results: Learner> BatchLearner for Paced<Results> {
    fn work(&mut self) -> Result<Progress, LearnError> {
        Ok(self.progress_after_slice())
    }
}

impl<Results: Learner> Learner for Paced<Results> {
    fn model(&self) -> Option<Model> {
        self.results().model()
    }

    fn snapshot(&self, name_of: TestNamer) -> Vec<Diagram> {
        self.results().snapshot(name_of)
    }

    fn discoveries(&self) -> &[Discovery] {
        self.results().discoveries()
    }

    fn notes(&self) -> Vec<String> {
        self.results().notes()
    }

    fn test_search(&self) -> Option<&dyn TestSearch> {
        self.results().test_search()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learner::counts::exact::parsed;
    use crate::learner::hidden::testing::simulate;
    use crate::learner::methods::{Auto, Em, Mcts, SuffixHistory, Tpsr};
    use crate::learner::{Method, Start, Training};

    /// The progress at each pause. The learner is read at each, too.
    fn pauses<Settings: Method>(settings: &str) -> Vec<f64> {
        let Start::Batch(start) = Settings::START else { panic!("{} is no batch learner", Settings::NAME) };
        let (task, steps) = simulate("tiger", 2000, None);
        let (mut learner, mut shares) =
            (start(&parsed(settings), task, Arc::new(Training::new(steps))), Vec::new());
        while let Progress::Working(share) = learner.work().unwrap() {
            learner.snapshot(&|_| String::new());
            shares.push(share);
        }
        assert!(learner.model().is_some());
        shares
    }

    #[test]
    fn a_slice_is_one_simulation_or_one_iteration() {
        assert_eq!(pauses::<Mcts>("tests=1 simulations=4"), [0.25, 0.5, 0.75]);
        assert_eq!(pauses::<Em>("states=2 iterations=4"), [0.25, 0.5, 0.75]);
    }

    #[test]
    fn progress_rises_and_stays_below_one() {
        let mcts = pauses::<Mcts>("simulations=9");
        for shares in
            [mcts, pauses::<Tpsr>(""), pauses::<SuffixHistory>(""), pauses::<Em>(""), pauses::<Auto>("")]
        {
            assert!(shares.is_sorted() && (0.5..1.0).contains(shares.last().unwrap()), "{shares:?}");
        }
    }
}
