//! The logs that are built in. One has subjects, gaps and something to find, as a laboratory might keep it.

use crate::{Dataset, Reading, Result};
use psr_core::numeric::{Purpose, Rng};
use psr_core::steps::Log;
use serde::Serialize;
use std::fmt::Write;

const MICE: [&str; 6] = ["m1", "m2", "m3", "m4", "m5", "m6"];
/// This one never learns the task.
const SLOW_MOUSE: usize = 3;
const SESSIONS: usize = 12;
const TRIALS: usize = 150;
/// The chance of licking right after a low and a high tone, in each state: attentive, and favouring either side.
const LICKS_RIGHT: [[f64; 2]; 3] = [[0.08, 0.92], [0.1, 0.2], [0.8, 0.9]];
/// At each trial, the chance that the state is drawn afresh, and that no lick is recorded.
const REDRAWN: f64 = 0.04;
const UNRECORDED: f64 = 0.03;

/// A generated log, which a link needs only to name.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct SampleLog {
    /// What `domain` calls it.
    pub name: &'static str,
    /// What the page calls it.
    pub title: &'static str,
    /// What it is of.
    pub about: &'static str,
}

impl SampleLog {
    /// The first is the one to try first.
    pub const ALL: [Self; 2] = [
        Self {
            name: "sample-mice",
            title: "The sample mice",
            about: "Generated data: six mice learn to lick left after a low tone and right after a high one.",
        },
        Self { name: Log::SAMPLE_NAME, title: "The sample log", about: "A ceiling fan in the dark." },
    ];

    /// The one of this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|sample| sample.name == name)
    }

    /// Its table, and how that is read.
    pub fn file(self) -> (String, Reading) {
        if self.name == Log::SAMPLE_NAME {
            (Dataset::sample().to_csv(), Reading::default())
        } else {
            (mice(), mice_reading())
        }
    }

    /// Its steps.
    pub fn dataset(self) -> Result<Dataset> {
        if self.name == Log::SAMPLE_NAME {
            Ok(Dataset::sample())
        } else {
            Dataset::parse(self.name, &mice(), &mice_reading())
        }
    }
}

fn mice_reading() -> Reading {
    let column = |name: &str| Some(name.into());
    Reading {
        observation: column("lick"),
        action: column("tone"),
        episode: column("mouse,session"),
        time: column("trial"),
        ..Reading::default()
    }
}

/// Mice learn to lick left after a low tone and right after a high one. They become attentive more often from session to
/// session, but for one.
fn mice() -> String {
    let (mut table, mut rng) =
        (String::from("mouse,session,trial,tone,lick\n"), Rng::new(1, 1, Purpose::Training));
    for (mouse, name) in MICE.iter().enumerate() {
        for session in 1..=SESSIONS {
            let attentive = if mouse == SLOW_MOUSE { 0.05 } else { 0.95 * session as f64 / SESSIONS as f64 };
            let mut state = 0;
            for trial in 1..=TRIALS {
                if trial == 1 || rng.chance(REDRAWN) {
                    state = if rng.chance(attentive) { 0 } else { 1 + rng.below(2) };
                }
                let tone = rng.below(2);
                let side = ["left", "right"][usize::from(rng.chance(LICKS_RIGHT[state][tone]))];
                let lick = if trial < TRIALS && rng.chance(UNRECORDED) { "" } else { side };
                _ = writeln!(table, "{name},{session},{trial},{},{lick}", ["low", "high"][tone]);
            }
        }
    }
    table
}
