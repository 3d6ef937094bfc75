//! `psr`: the playground's experiments on the command line.

mod flags;
mod inspect;
mod output;
mod run;
mod sources;

use clap::Parser;
use std::process::ExitCode;

/// Learn and score predictive state representations.
#[derive(Parser)]
#[command(name = "psr", version)]
enum Command {
    /// Run an experiment, and print the results table as CSV
    Run(run::Run),
    /// Print a domain's sizes and dimension as JSON
    Inspect(inspect::Inspect),
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Run(command) => command.run(),
        Command::Inspect(command) => command.run(),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
