use crate::flags::ExperimentFlags;
use crate::output::print;
use crate::run::{Workers, progress_bar};
use anyhow::{Result, bail};
use psr_core::experiment::Spread;
use psr_core::experiment::planning::{Planning, References, TRAINING_EPISODE_LENGTH};
use psr_core::settings::Refusal;
use rayon::prelude::*;
use std::time::Instant;

const COLUMNS: [&str; 3] = ["learned_return", "true_model_return", "random_return"];

#[derive(clap::Args)]
pub struct Plan {
    #[command(flatten)]
    flags: ExperimentFlags,
    #[command(flatten)]
    workers: Workers,
}

/// The returns of one trial, in the order of the columns.
fn returns(mut planning: Planning) -> Result<[Option<Spread>; 3], Refusal> {
    let (started, mut learned) = (Instant::now(), None);
    while !planning.is_finished() {
        learned = planning.work(&|| started.elapsed().as_secs_f64())?.map(|achievement| achievement.returned);
    }
    let References { random, true_model } = planning.references()?;
    Ok([learned, true_model, Some(random)])
}

impl Plan {
    pub fn run(self) -> Result<()> {
        let flags = self.flags.with_default("episode_length", &TRAINING_EPISODE_LENGTH.to_string());
        let link = flags.with_default("learner", "auto").with("checkpoints", "last").link()?;
        let (experiment, settings) = (&link.experiment, link.plan_settings());
        let [first_job] = experiment.first_jobs() else {
            bail!("psr plan takes one domain, one learner and no sweep.")
        };
        let Planning { discount, horizon, .. } = Planning::new(first_job, &settings)?;

        let bar = progress_bar(experiment.trials());
        let run_trial = |index| {
            let returns = returns(Planning::new(&experiment.job(index), &settings)?);
            bar.inc(bar.length().unwrap_or_default() / experiment.trials() as u64);
            returns
        };
        let trials: Result<Vec<_>, Refusal> = self
            .workers
            .pool()?
            .install(|| (0..experiment.trials()).into_par_iter().map(run_trial).collect());
        bar.finish_and_clear();
        let trials = trials?;

        eprintln!("Returns over {horizon} steps with a discount of {discount}, and their standard errors:");
        for (column, name) in COLUMNS.iter().enumerate() {
            let measured: Vec<Spread> = trials.iter().filter_map(|returns| returns[column]).collect();
            if let Some(Spread { mean, standard_error, .. }) = Spread::across(&measured) {
                eprintln!("  {name}: {mean:.4} ± {standard_error:.4}");
            }
        }
        let cell =
            |returned: Option<Spread>| returned.map(|spread| spread.mean.to_string()).unwrap_or_default();
        let rows =
            (1..).zip(trials).map(|(trial, returns)| format!("{trial},{}\n", returns.map(cell).join(",")));
        print(&format!("trial,{}\n{}", COLUMNS.join(","), rows.collect::<String>()))
    }
}
