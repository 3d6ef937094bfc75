//! Ctrl-C and SIGTERM, held back until what is finished has been printed.

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;
use std::{fmt, io, thread};

/// Printing never ends if nobody reads it, so a signal is held back for between one and two times this long.
const TIME_TO_PRINT: Duration = Duration::from_secs(2);

/// The signal that has come, or 0.
#[derive(Clone, Default)]
pub struct Watch(Arc<AtomicUsize>);

impl Watch {
    /// From now on, these signals no longer end the process at once.
    pub fn start() -> io::Result<Self> {
        let watch = Self::default();
        for signal in [SIGINT, SIGTERM] {
            flag::register_usize(signal, watch.0.clone(), signal as usize)?;
        }
        let watched = watch.clone();
        thread::Builder::new().spawn(move || {
            loop {
                let seen = watched.check();
                thread::sleep(TIME_TO_PRINT);
                if let Err(interrupted) = seen {
                    interrupted.pass_on();
                }
            }
        })?;
        Ok(watch)
    }

    pub fn check(&self) -> Result<(), Interrupted> {
        match self.0.load(Ordering::Relaxed) {
            0 => Ok(()),
            signal => Err(Interrupted(signal as i32)),
        }
    }
}

#[derive(Debug)]
pub struct Interrupted(i32);

impl Interrupted {
    /// Ends the process as the signal would have, which tells a shell to stop its loop or script too.
    pub fn pass_on(&self) {
        _ = low_level::emulate_default_handler(self.0);
    }
}

impl fmt::Display for Interrupted {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Stopped before the end. Every row that was finished has been printed.")
    }
}

impl std::error::Error for Interrupted {}
