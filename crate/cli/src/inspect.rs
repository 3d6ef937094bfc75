use crate::log_flags::LogFlags;
use crate::output::{print, print_notes, print_pieces};
use crate::sources;
use anyhow::{Context, Result};
use psr::Registry;
use psr::domain::{Labels, Pair, Symbol, Test};
use serde_json::json;

#[derive(clap::Args)]
pub struct InspectCommand {
    /// A built-in domain, a .POMDP file or a log
    #[arg(value_name = "NAME_OR_FILE")]
    domain: String,
    /// Also print the probability of this test from the start: ACTION:OBSERVATION pairs, by index or label, as in "0:1 2:0"
    #[arg(long)]
    test: Option<String>,
    /// Work out the dimension even above 3,000 states, which can take minutes
    #[arg(long)]
    dimension: bool,
    /// Print the domain as .POMDP text instead
    #[arg(long, conflicts_with_all = ["test", "dimension"])]
    pomdp: bool,
    /// Print a log as it was read instead: CSV with episode, action and observation
    #[arg(long, conflicts_with_all = ["test", "dimension", "pomdp"])]
    tidy: bool,
    #[command(flatten)]
    log_flags: LogFlags,
}

fn symbol_index(kind: &str, symbols: &[Symbol], text: &str) -> Result<usize> {
    let index = text.parse().ok().or_else(|| symbols.iter().position(|symbol| symbol.label == text));
    index.filter(|&index| index < symbols.len()).with_context(|| {
        format!(
            "--test has no {kind} “{text}”. It takes a label, or an index from 0 to {}.",
            symbols.len() - 1
        )
    })
}

fn read_test(text: &str, labels: &Labels) -> Result<Test> {
    let pair = |word: &str| {
        let (action, observation) = word
            .split_once(':')
            .with_context(|| format!("--test takes ACTION:OBSERVATION pairs, and “{word}” has no colon."))?;
        Ok(Pair::new(
            symbol_index("action", &labels.actions, action)?,
            symbol_index("observation", &labels.observations, observation)?,
        ))
    };
    text.split_whitespace().map(pair).collect()
}

impl InspectCommand {
    pub fn run(self) -> Result<()> {
        let source = sources::open(&self.domain, &self.log_flags.reading(), &mut Registry::default())?;
        if self.pomdp {
            return print(&source.to_pomdp()?);
        }
        if self.tidy {
            let data = source
                .dataset()
                .with_context(|| format!("--tidy takes a log, and {} is a world.", self.domain))?;
            return print_pieces(data.tidy_csv());
        }
        let (labels, tables) = (source.labels(), source.tables());
        let test = self.test.map(|text| read_test(&text, labels)).transpose()?;
        let names =
            |symbols: &[Symbol]| symbols.iter().map(|symbol| symbol.label.clone()).collect::<Vec<_>>();
        let mut facts = json!({
            "states": tables.map(|tables| tables.state_count()),
            "actions": labels.actions.len(),
            "observations": labels.observations.len(),
            "discount": source.domain().and_then(|domain| domain.discount),
            "action_labels": names(&labels.actions),
            "observation_labels": names(&labels.observations),
        });
        if let Some(test) = test {
            let tables = tables.with_context(|| {
                format!("{} has no tables, so a test has no exact probability.", self.domain)
            })?;
            facts["probability"] = tables.probability(&test).into();
        }
        if let Some(data) = source.dataset() {
            facts["steps"] = data.steps().len().into();
            facts["missing"] = data.steps().iter().filter(|step| step.pair.is_missing()).count().into();
            facts["episodes"] = data.episode_names().len().into();
        }
        let dimension = tables
            .map(|tables| if self.dimension { Some(tables.dimension()) } else { tables.quick_dimension() });
        print_notes(
            (dimension == Some(None))
                .then(|| "With so many states the dimension takes long. --dimension works it out.".into()),
        );
        facts["dimension"] = dimension.flatten().into();
        print(&format!("{facts:#}\n"))
    }
}
