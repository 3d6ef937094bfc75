use crate::flags::ExperimentFlags;
use crate::output::print_pieces;
use anyhow::{Result, bail};
use psr::external::Grader;

/// The flags of an experiment that mean nothing here.
const UNUSED: [&str; 5] = ["learner", "sweep", "trials", "checkpoints", "holdout"];

/// One trial of one world.
#[derive(clap::Args)]
#[command(mut_args(|flag| {
    let unused = UNUSED.contains(&flag.get_id().as_str()) || flag.get_help_heading().is_some();
    flag.hide(unused)
}))]
pub struct TrialFlags {
    /// Which trial of the same experiment
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    trial: u32,
    #[command(flatten)]
    flags: ExperimentFlags,
}

impl TrialFlags {
    pub fn grader(self) -> Result<Grader> {
        // No learner runs, so take one that accepts every domain.
        let experiment = self.flags.without(&["sweep"]).with("learner", "markov").link()?.experiment;
        let [world] = experiment.sources() else { bail!("This command takes one domain at a time.") };
        Ok(experiment.grader(world, self.trial)?)
    }
}

#[derive(clap::Args)]
pub struct SimulateCommand {
    /// Print the trial's test run, and not the steps that it trains on. The first 100 steps are not scored
    #[arg(long)]
    test: bool,
    #[command(flatten)]
    trial: TrialFlags,
}

impl SimulateCommand {
    pub fn run(self) -> Result<()> {
        let grader = self.trial.grader()?;
        if self.test { print_pieces(grader.test_csv()) } else { print_pieces(grader.training_csv()) }
    }
}
