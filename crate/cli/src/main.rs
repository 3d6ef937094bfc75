//! `psr`: the playground's experiments on the command line.

// These macros panic when their stream is full or closed. `output` has what to use instead.
#![deny(clippy::print_stderr, clippy::print_stdout)]

mod analyse;
mod apply;
mod fit;
mod flags;
mod grade;
mod inspect;
mod interrupt;
mod log_flags;
mod output;
mod parallel;
mod plan;
mod progress;
mod run;
mod settings;
mod simulate;
mod sources;
mod study;
mod table;

use clap::Parser;
use interrupt::Interrupted;
use std::process::ExitCode;

/// Learn and score predictive state representations.
#[derive(Parser)]
#[command(name = "psr", version)]
enum Command {
    /// Run an experiment, and print the results table as CSV
    Run(run::RunCommand),
    /// Print the sizes and dimension of a domain or a file, or the hidden states of a model, as JSON
    Inspect(inspect::InspectCommand),
    /// Print a simulated run of a world or a model as a log, in CSV
    Simulate(simulate::SimulateCommand),
    /// Score another program's predictions of a trial's test run, and print a row of the results table
    Grade(grade::GradeCommand),
    /// Say whether a log has memory, what its hidden states are, and how sure that is, as JSON
    Analyse(analyse::AnalyseCommand),
    /// Learn a model from the whole of a log, and save it
    Fit(fit::FitCommand),
    /// Print a model's prediction before each step of a log, as CSV
    Predict(apply::ApplyCommand),
    /// Print the probability that a model gives each episode of a log, as CSV
    Score(apply::ApplyCommand),
    /// Print the probability of each hidden state at each step of a log, as CSV
    States(apply::StatesCommand),
    /// Print what a model expects after the end of each episode of a log, as CSV
    Forecast(apply::ForecastCommand),
    /// Learn from random play, plan in the model, and print the returns measured in the simulator as CSV
    Plan(plan::PlanCommand),
    /// Rerun a table or figure of the two papers, or the leaderboard, and print it as CSV
    Study(study::StudyCommand),
    /// Print the means and standard errors of a results table, as CSV
    Summarise(study::SummariseCommand),
    /// Print every domain, learner and setting, as Markdown
    Settings,
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Run(command) => command.run(),
        Command::Inspect(command) => command.run(),
        Command::Simulate(command) => command.run(),
        Command::Grade(command) => command.run(),
        Command::Analyse(command) => command.run(),
        Command::Fit(command) => command.run(),
        Command::Predict(command) => command.predict(),
        Command::Score(command) => command.score(),
        Command::States(command) => command.run(),
        Command::Forecast(command) => command.run(),
        Command::Plan(command) => command.run(),
        Command::Study(command) => command.run(),
        Command::Summarise(command) => command.run(),
        Command::Settings => settings::manual().and_then(|page| output::print(&page)),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            output::tell(&format!("error: {error:#}"));
            if let Some(interrupted) = error.downcast_ref::<Interrupted>() {
                interrupted.pass_on();
            }
            ExitCode::FAILURE
        }
    }
}
