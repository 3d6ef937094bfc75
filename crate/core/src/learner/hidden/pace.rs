//! Lets a long computation be written as plain loops and still run in slices. It is an `async` function
//! that waits for nothing but its next turn.

use alloc::{boxed::Box, sync::Arc};
use core::pin::Pin;
use core::sync::atomic::{AtomicU64, Ordering::Relaxed};
use core::task::{Context, Poll, Waker};

/// The work between two pauses: a few hundredths of a second.
const SLICE: u64 = 200_000_000;

/// Counts work, in multiplications. Limits are set in these and never by the clock.
#[derive(Debug, Default)]
pub struct Pace {
    spent: AtomicU64,
    spent_at_pause: AtomicU64,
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

    pub async fn pause(&self) {
        self.spent_at_pause.store(self.spent(), Relaxed);
        let mut paused = false;
        let once = |_: &mut Context| {
            if core::mem::replace(&mut paused, true) { Poll::Ready(()) } else { Poll::Pending }
        };
        core::future::poll_fn(once).await;
    }
}

/// A computation under way.
pub struct Paced {
    pace: Arc<Pace>,
    rest: Option<Pin<Box<dyn Future<Output = ()> + Send>>>,
}

impl Paced {
    pub fn new<Work: Future<Output = ()> + Send + 'static>(begin: impl FnOnce(Arc<Pace>) -> Work) -> Self {
        let pace = Arc::new(Pace::default());
        Self { rest: Some(Box::pin(begin(pace.clone()))), pace }
    }

    pub fn spent(&self) -> u64 {
        self.pace.spent()
    }

    /// Runs to the next pause, and says whether it has finished.
    pub fn resume(&mut self) -> bool {
        self.rest.take_if(|rest| rest.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_ready());
        self.rest.is_none()
    }
}
