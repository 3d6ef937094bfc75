use crate::batch::{Batch, Ending, Task, Workers};
use crate::flags::ExperimentFlags;
use crate::interrupt::Watch;
use crate::output::{print_part, tell};
use crate::progress::TICKS;
use anyhow::{Result, bail};
use psr_core::experiment::Spread;
use psr_core::experiment::planning::{Planning, References, TRAINING_EPISODE_LENGTH};
use psr_core::settings::Refusal;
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
type Returns = [Option<Spread>; 3];

fn returns(mut planning: Planning) -> Result<Returns, Refusal> {
    let (started, mut learned) = (Instant::now(), None);
    while !planning.is_finished() {
        learned = planning.work(&|| started.elapsed().as_secs_f64())?.map(|achievement| achievement.returned);
    }
    let References { random, true_model } = planning.references()?;
    Ok([learned, true_model, Some(random)])
}

fn row(trial: usize, returns: &Returns) -> String {
    let cell = |returned: Option<Spread>| returned.map(|spread| spread.mean.to_string()).unwrap_or_default();
    format!("{trial},{}\n", returns.map(cell).join(","))
}

fn tell_means(trials: &[Returns], discount: f64, horizon: usize) {
    tell(&format!("Returns over {horizon} steps with a discount of {discount}, and their standard errors:"));
    for (column, name) in COLUMNS.iter().enumerate() {
        let measured: Vec<Spread> = trials.iter().filter_map(|returns| returns[column]).collect();
        if let Some(Spread { mean, standard_error, .. }) = Spread::across(&measured) {
            tell(&format!("  {name}: {mean:.4} ± {standard_error:.4}"));
        }
    }
}

impl Plan {
    pub fn run(self) -> Result<()> {
        let flags = self.flags.with_default("episode_length", &TRAINING_EPISODE_LENGTH.to_string());
        let link = flags.with_default("learner", "auto").with("checkpoints", "last").link()?;
        let (settings, experiment) = (link.plan_settings(), link.experiment);
        let ([first_job], []) = (experiment.first_jobs(), &experiment.left_out[..]) else {
            bail!("psr plan takes one domain, one learner and no sweep. Choose with --domain and --learner.")
        };
        let Planning { discount, horizon, .. } = Planning::new(first_job, &settings)?;

        let header = format!("trial,{}\n", COLUMNS.join(","));
        let batch =
            Batch { header, combinations: 1, trials: experiment.trials(), workers: self.workers.count() };
        let work = move |Task { job, bar, add_row, .. }: Task| {
            let returns = returns(Planning::new(&experiment.job(job), &settings)?)?;
            add_row(row(job + 1, &returns));
            bar.inc(TICKS);
            Ok(returns)
        };
        let Ending { outcomes: trials, completion } = batch.run(&Watch::start()?, &mut print_part, work)?;
        if !trials.is_empty() {
            tell_means(&trials, discount, horizon);
        }
        completion
    }
}
