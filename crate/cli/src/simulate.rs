use crate::flags::ExperimentFlags;
use crate::output::{print, print_part};
use anyhow::{Context, Result, bail};
use psr_core::experiment::RunSettings;
use psr_core::numeric::{Purpose, Rng};
use psr_core::stream::Sampler;
use psr_formats::log::Writer;

const BYTES_PER_WRITE: usize = 65_536;
/// The flags of an experiment that mean nothing here.
const UNUSED: [&str; 4] = ["learner", "sweep", "trials", "checkpoints"];

#[derive(clap::Args)]
#[command(mut_args(|flag| {
    let unused = UNUSED.contains(&flag.get_id().as_str()) || flag.get_help_heading().is_some();
    flag.hide(unused)
}))]
pub struct Simulate {
    /// Print the steps that this trial of the same experiment trains on
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    trial: u32,
    #[command(flatten)]
    flags: ExperimentFlags,
}

impl Simulate {
    pub fn run(self) -> Result<()> {
        // No learner runs, so take one that accepts every domain.
        let experiment = self.flags.without(&["sweep"]).with("learner", "markov").experiment()?;
        let [source] = &experiment.sources[..] else { bail!("simulate takes one domain at a time.") };
        let domain = source
            .domain()
            .with_context(|| format!("{} is a log, which cannot be simulated.", source.name))?;
        let run = RunSettings::new(&experiment.run);
        let mut sampler =
            Sampler::new(domain, run.conditions, Rng::new(run.seed, self.trial, Purpose::Training));
        let (mut writer, mut text) = (Writer::new(&domain.labels), String::from(Writer::HEADER));
        for _ in 0..run.steps {
            writer.add_row(sampler.step(domain), &mut text);
            if text.len() >= BYTES_PER_WRITE && !print_part(&std::mem::take(&mut text))? {
                break;
            }
        }
        print(&text)
    }
}
