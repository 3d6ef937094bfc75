use crate::log_flags::LogFlags;
use crate::output::{print, print_notes, print_pieces};
use crate::sources;
use anyhow::{Context, Result};
use psr::domain::{Labels, Pair, Symbol, Test};
use psr::states::StateSummary;
use psr::{FittedModel, Registry};
use serde_json::{Map, Value, json};

#[derive(clap::Args)]
pub struct InspectCommand {
    /// A built-in domain, a .POMDP file, a log or a model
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

fn names(symbols: &[Symbol]) -> Vec<String> {
    symbols.iter().map(|symbol| symbol.label.clone()).collect()
}

/// Adds what made a model, its core tests, and its hidden states if it has any.
fn add_model_facts(facts: &mut Value, fitted: &FittedModel) {
    facts["settings"] = json!(fitted.settings());
    facts["steps"] = fitted.training_steps().into();
    facts["dimension"] = fitted.model().dimension().into();
    facts["core_tests"] = fitted.core_tests().into();
    let Ok(states) = fitted.states() else { return };
    let (symbols, labels, grouping) = (fitted.labels(), states.labels(), states.grouping());
    let by_label = |symbols: &[Symbol], values: &mut dyn Iterator<Item = Value>| {
        names(symbols).into_iter().zip(values).collect::<Map<_, _>>()
    };
    let state = |(state, summary): (usize, StateSummary)| {
        let chances = |row: Vec<f64>| {
            Value::from(by_label(&symbols.observations, &mut row.into_iter().map(Value::from)))
        };
        let moves = summary.moves.into_iter().map(|(to, chance)| (labels[to].clone(), chance.into()));
        json!({
            "name": labels[state],
            "group": grouping.is_grouped().then(|| grouping.list()[state] + 1),
            "share": summary.share,
            "mean_stay": summary.mean_stay,
            "predictions": by_label(&symbols.actions, &mut summary.predictions.into_iter().map(chances)),
            "emissions": chances(summary.emissions),
            "moves": moves.collect::<Map<_, _>>(),
        })
    };
    facts["states"] = states.count().into();
    facts["hidden_states"] = states.summaries().into_iter().enumerate().map(state).collect();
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
        let mut facts = json!({
            "states": tables.map(|tables| tables.state_count()),
            "actions": labels.actions.len(),
            "observations": labels.observations.len(),
            "discount": source.domain().and_then(|domain| domain.discount),
            "action_labels": names(&labels.actions),
            "observation_labels": names(&labels.observations),
        });
        if let Some(test) = test {
            let learned = || {
                source.model().map(FittedModel::model).map(|model| model.probability(&model.start(), &test))
            };
            let probability = tables.map(|tables| tables.probability(&test)).or_else(learned);
            facts["probability"] = probability
                .with_context(|| {
                    format!("{} has no tables, so a test has no exact probability.", self.domain)
                })?
                .into();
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
        if let Some(design) = source.design() {
            facts["needs_memory"] = design.facts()?.needs_memory.into();
        }
        source.model().inspect(|fitted| add_model_facts(&mut facts, fitted));
        print(&format!("{facts:#}\n"))
    }
}
