//! `psr predict`, `score`, `states` and `forecast`: a saved model, applied to a log.

use crate::log_flags::LogFlags;
use crate::output::{print, print_notes, print_pieces, tell};
use crate::sources;
use anyhow::Result;
use psr::{FittedModel, Replay, SampleLog};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct ApplyCommand {
    /// A model from `psr fit` or from the page
    model: PathBuf,
    /// It is read as the model's own log was, unless flags say otherwise. - is standard input
    log: PathBuf,
    #[command(flatten)]
    log_flags: LogFlags,
}

#[derive(clap::Args)]
pub struct StatesCommand {
    /// Give the state vector before each step instead, which uses no later step
    #[arg(long)]
    before: bool,
    #[command(flatten)]
    files: ApplyCommand,
}

#[derive(clap::Args)]
pub struct ForecastCommand {
    /// How many steps to look ahead, with the same action at each
    #[arg(long, value_name = "STEPS", default_value_t = 1)]
    ahead: usize,
    #[command(flatten)]
    files: ApplyCommand,
}

impl StatesCommand {
    pub fn run(self) -> Result<()> {
        self.files.with_replay(|replay| replay.states_csv(self.before, |pieces| print_pieces(pieces))?)
    }
}

impl ForecastCommand {
    pub fn run(self) -> Result<()> {
        self.files.with_replay(|replay| print_pieces(replay.forecasts_csv(self.ahead)?))
    }
}

impl ApplyCommand {
    fn with_replay(self, work: impl FnOnce(&Replay) -> Result<()>) -> Result<()> {
        let model = FittedModel::load(&self.model).map_err(sources::explain(&self.model))?;
        let read = || model.read_log(&self.log, &self.log_flags.reading());
        let sample = self.log.to_str().and_then(SampleLog::named);
        let data = sample.map_or_else(read, SampleLog::dataset).map_err(sources::explain(&self.log))?;
        let replay = model.replay(&data).map_err(sources::explain(&self.log))?;
        print_notes(replay.notes());
        work(&replay)
    }

    pub fn predict(self) -> Result<()> {
        self.with_replay(|replay| print_pieces(replay.predictions_csv()))
    }

    pub fn score(self) -> Result<()> {
        self.with_replay(|replay| {
            let score = replay.score();
            tell(&format!("The log loss is {:.4} bits per step.", score.bits_per_step));
            print_notes(score.note.clone());
            print(&replay.score_csv(&score))
        })
    }
}
