use crate::flags::ExperimentFlags;
use crate::output::print_pieces;
use anyhow::{Result, bail};

/// The flags of an experiment that mean nothing here.
const UNUSED: [&str; 5] = ["learner", "sweep", "trials", "checkpoints", "holdout"];

#[derive(clap::Args)]
#[command(mut_args(|flag| {
    let unused = UNUSED.contains(&flag.get_id().as_str()) || flag.get_help_heading().is_some();
    flag.hide(unused)
}))]
pub struct SimulateCommand {
    /// Print the steps that this trial of the same experiment trains on
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    trial: u32,
    #[command(flatten)]
    flags: ExperimentFlags,
}

impl SimulateCommand {
    pub fn run(self) -> Result<()> {
        // No learner runs, so take one that accepts every domain.
        let experiment = self.flags.without(&["sweep"]).with("learner", "markov").link()?.experiment;
        if experiment.sources().len() > 1 {
            bail!("simulate takes one domain at a time.");
        }
        print_pieces(experiment.job(0).source().simulate_csv(experiment.settings(), self.trial)?)
    }
}
