//! `psr predict` and `psr score`: a saved model, applied to a log.

use crate::output::{print, print_notes, print_part, tell};
use crate::sources::{self, LogFlags};
use anyhow::Result;
use psr_formats::model_file::ModelFile;
use psr_formats::replay::Replay;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Apply {
    /// A model from `psr fit` or from the page
    model: PathBuf,
    /// It is read as the model's own log was, unless flags say otherwise. - is standard input
    log: PathBuf,
    #[command(flatten)]
    log_flags: LogFlags,
}

impl Apply {
    fn with_replay(self, work: fn(&Replay) -> Result<()>) -> Result<()> {
        let (model, reading) = (sources::read(&self.model, ModelFile::read)?, self.log_flags.reading());
        let replay = sources::read(&self.log, |text| Replay::new(&model, text, &reading))?;
        print_notes(replay.notes());
        work(&replay)
    }

    pub fn predict(self) -> Result<()> {
        self.with_replay(|replay| {
            let mut outcome = Ok(true);
            replay.write_predictions(&mut |piece| {
                outcome = print_part(piece);
                matches!(outcome, Ok(true))
            });
            outcome.map(drop)
        })
    }

    pub fn score(self) -> Result<()> {
        self.with_replay(|replay| {
            let scores = replay.scores();
            let bits = scores.loss.bits_per_step().unwrap_or_default();
            tell(&format!("The log loss is {bits:.4} bits per step."));
            print_notes(scores.loss.note());
            print(&replay.write_scores(&scores))
        })
    }
}
