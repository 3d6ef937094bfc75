//! The user's files.

use crate::output::print_notes;
use anyhow::{Result, anyhow, ensure};
use psr::formats::experiment_file::ExperimentFile;
use psr::formats::log::{Case, Split};
use psr::formats::{Decision, FileKind, link};
use psr::{Error, Reading, Registry, Source};
use std::path::Path;

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Reading a log")]
pub struct LogFlags {
    /// The column of observations [default: observation]
    #[arg(long, value_name = "COLUMN")]
    observation: Option<String>,
    /// The column of actions, or "" for none [default: action]
    #[arg(long, value_name = "COLUMN")]
    action: Option<String>,
    /// The column that changes when an episode starts, or "" for none [default: episode]
    #[arg(long, value_name = "COLUMN")]
    episode: Option<String>,
    /// The column of rewards, or "" for none [default: reward]
    #[arg(long, value_name = "COLUMN")]
    reward: Option<String>,
    /// Make the reward part of each observation, so that the model predicts rewards too
    #[arg(long)]
    observe_rewards: bool,
    /// What to do with labels that differ only in letter case, or as 1 and 1.0 do
    #[arg(long, value_parser = ["merge", "keep"])]
    case: Option<String>,
    /// Sort numeric observations into this many ranges. 0 keeps each number as a label
    #[arg(long, value_name = "COUNT")]
    bins: Option<usize>,
    /// The same for numeric actions
    #[arg(long, value_name = "COUNT")]
    action_bins: Option<usize>,
    /// Read the file as plain text, with each character or each word an observation
    #[arg(long, value_parser = ["characters", "words"])]
    split: Option<String>,
}

impl LogFlags {
    pub fn reading(self) -> Reading {
        let Self { observation, action, episode, reward, observe_rewards, case, bins, action_bins, split } =
            self;
        let case = case.map(|case| if case == "merge" { Case::Merge } else { Case::Keep });
        let split = split.map(|split| if split == "words" { Split::Words } else { Split::Characters });
        Reading { observation, action, episode, reward, observe_rewards, case, bins, action_bins, split }
    }
}

/// Names the file that an error is in, and the flags that would settle it.
pub fn explain(path: &Path) -> impl Fn(Error) -> anyhow::Error {
    move |error| {
        let why = match &error {
            Error::Format(why) => why,
            Error::Read { .. } => return error.into(),
            _ => return anyhow!("{}: {error}", path.display()),
        };
        let flags = match why.decision() {
            None => "",
            Some(Decision::Columns) => {
                " Choose columns with --observation, --action, --episode and --reward."
            }
            Some(Decision::Case) => " Add --case merge or --case keep.",
            Some(Decision::Bins) => {
                " --bins gives the number of ranges, such as 5, or 0 to keep each value as a label."
            }
            Some(Decision::ActionBins) => {
                " --action-bins gives the number of ranges, such as 5, or 0 to keep each value as a label."
            }
        };
        let line = why.line.map(|line| format!(", line {line}")).unwrap_or_default();
        anyhow!("{}{line}: {}{flags}", path.display(), why.kind)
    }
}

/// The built-in domain or the file that the user has named, which is in the registry from then on.
pub fn open(name: &str, reading: &Reading, registry: &mut Registry) -> Result<Source> {
    let is_file = name == "-" || Path::new(name).exists() || name.contains(['.', '/', '\\']);
    let known = registry.source(name);
    if known.is_ok() || !is_file {
        return Ok(known?);
    }
    let source = Source::read(name, reading).map_err(explain(Path::new(name)))?;
    print_notes(
        source.dataset().into_iter().flat_map(|data| data.notes()).map(|note| format!("{name}: {note}")),
    );
    Ok(registry.add_source(source))
}

/// Opens each item of a `domain` list, and gives the list of their names in the registry. The `linked` ones
/// come inside the link. Also says whether `reading` was applied to any log.
pub fn open_list(
    list: &str,
    linked: &[String],
    reading: &Reading,
    registry: &mut Registry,
) -> Result<(String, bool)> {
    let mut read_a_log = false;
    let items = if Path::new(list).is_file() { vec![list] } else { list.split(',').map(str::trim).collect() };
    for item in items.iter().filter(|&item| !item.is_empty() && !linked.iter().any(|name| name == item)) {
        let is_new = registry.source(item).is_err();
        read_a_log |= open(item, reading, registry)?.domain().is_none() && is_new;
    }
    Ok((items.into_iter().map(link::as_item).collect::<Vec<_>>().join(","), read_a_log))
}

/// A link as it is, or the link of an experiment file with the files that it encloses.
pub fn open_link(link: String) -> Result<(String, Registry)> {
    let path = Path::new(&link);
    if link.is_empty() || link.contains(['=', '#', ':']) && !path.is_file() {
        return Ok((link, Registry::default()));
    }
    let misplaced =
        format!("“{link}” is no link and no experiment file. A world or a log goes after --domain.");
    ensure!(path.exists() || Registry::default().source(&link).is_err(), "{misplaced}");
    let text = psr::read_text(path).map_err(explain(path))?;
    ensure!(
        !matches!(FileKind::as_read(&link, &text, &Reading::default()), FileKind::Pomdp | FileKind::Log),
        misplaced
    );
    let file = ExperimentFile::read(&text).map_err(Error::from).map_err(explain(path))?;
    let registry = Registry::of_experiment_file(&file).map_err(explain(path))?;
    Ok((file.link, registry))
}
