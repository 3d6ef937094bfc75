//! `psr study` and `psr summarise`: results, brought down to their means.

use crate::flags::choice_parser;
use crate::interrupt::Watch;
use crate::output::{print, print_part};
use crate::parallel::Workers;
use crate::run::Run;
use crate::sources;
use anyhow::Result;
use psr::analysis::{summarise, summary_csv};
use psr::formats::results;
use psr::study::{Study, StudySize};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct StudyCommand {
    #[arg(value_parser = choice_parser::<Study>())]
    study: Study,
    /// Full has the published steps and trials, or the larger worlds, and is much slower
    #[arg(long, default_value = "quick", value_parser = choice_parser::<StudySize>())]
    size: StudySize,
    /// Print the results table, with a row for each trial, in place of the study's own
    #[arg(long)]
    rows: bool,
    #[command(flatten)]
    workers: Workers,
}

impl StudyCommand {
    pub fn run(self) -> Result<()> {
        let (watch, mut header, mut rows) = (Watch::start()?, results::HEADER, Vec::new());
        for experiment in &self.study.experiments(self.size)? {
            let trials = 1..=experiment.settings().trials;
            let run =
                Run { experiment, trials, explain: false, keeps_rows: !self.rows, workers: &self.workers };
            let print = &mut |part: &str| if self.rows { print_part(part) } else { Ok(true) };
            rows.extend(run.perform(std::mem::take(&mut header), &watch, print)?);
        }
        if self.rows { Ok(()) } else { print(&self.study.to_csv(self.size, &summarise(&rows))) }
    }
}

#[derive(clap::Args)]
pub struct SummariseCommand {
    /// A table from `psr run` or from the page, or several joined. - is standard input
    results: PathBuf,
}

impl SummariseCommand {
    pub fn run(self) -> Result<()> {
        let rows = psr::read_text(&self.results).and_then(|text| Ok(results::read(&text)?));
        print(&summary_csv(&summarise(&rows.map_err(sources::explain(&self.results))?)))
    }
}
