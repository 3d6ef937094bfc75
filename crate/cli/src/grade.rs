use crate::output::{print, print_notes};
use crate::simulate::TrialFlags;
use crate::sources::explain;
use anyhow::Result;
use psr::formats::results;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(allow_missing_positional = true)]
pub struct GradeCommand {
    #[command(flatten)]
    trial: TrialFlags,
    /// A row for each step of `psr simulate --test`, in the form that `psr predict` prints, or - for standard input
    predictions: PathBuf,
    /// What the table calls the learner
    #[arg(long, default_value = "predictions")]
    name: String,
}

impl GradeCommand {
    pub fn run(self) -> Result<()> {
        let grader = self.trial.grader()?;
        let graded = psr::read_text(&self.predictions).and_then(|text| grader.grade_csv(&self.name, &text));
        let graded = graded.map_err(explain(&self.predictions))?;
        print_notes(graded.notes);
        print(&results::write(&[graded.row]))
    }
}
