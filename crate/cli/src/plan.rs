use crate::flags::ExperimentFlags;
use crate::interrupt::Watch;
use crate::output::{print_part, tell};
use crate::parallel::{Assignment, Ending, ParallelJobs, Workers};
use crate::progress::TICKS;
use anyhow::{Result, bail};
use psr::analysis::Spread;
use psr::formats::sheet::{self, Decimal};
use psr::planning::{self, Planning, ReferenceReturns};

const COLUMNS: [&str; 3] = ["learned_return", "true_model_return", "random_return"];

#[derive(clap::Args)]
pub struct PlanCommand {
    #[command(flatten)]
    flags: ExperimentFlags,
    #[command(flatten)]
    workers: Workers,
}

/// The returns of one trial, in the order of the columns.
type Returns = [Option<Spread>; 3];

fn returns(mut planning: Planning) -> psr::Result<Returns> {
    let learned = planning.next_return()?.map(|measured| measured.returned);
    let ReferenceReturns { random, true_model } = planning.references()?;
    Ok([learned, true_model, Some(random)])
}

fn row(trial: usize, returns: &Returns) -> String {
    sheet::line((trial, returns.map(|returned| returned.map(|spread| Decimal(spread.mean)))))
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

impl PlanCommand {
    pub fn run(self) -> Result<()> {
        let link = self.flags.with_defaults(planning::defaults()).with("checkpoints", "last").link()?;
        let (settings, experiment) = (link.plan.unwrap_or_default(), link.experiment);
        let ([first_job], []) = (experiment.first_jobs(), experiment.left_out()) else {
            bail!("psr plan takes one domain, one learner and no sweep. Choose with --domain and --learner.")
        };
        let (discount, horizon) =
            Planning::new(first_job, settings).map(|first| (first.discount(), first.horizon()))?;

        let header = sheet::line(("trial", COLUMNS));
        let parallel = ParallelJobs {
            header,
            combinations: 1,
            trials: experiment.settings().trials,
            workers: self.workers.count(),
        };
        let work = move |Assignment { job, bar, add_row, .. }: Assignment| {
            let returns = returns(Planning::new(&experiment.job(job), settings)?)?;
            add_row(row(job + 1, &returns));
            bar.inc(TICKS);
            Ok(returns)
        };
        let Ending { outcomes: trials, completion } =
            parallel.run(&Watch::start()?, &mut print_part, work)?;
        if !trials.is_empty() {
            tell_means(&trials, discount, horizon);
        }
        completion
    }
}
