//! The user's files.

use crate::output::print_notes;
use anyhow::{Context, Result, anyhow, ensure};
use psr_core::experiment::{Library, Source};
use psr_formats::experiment_file::ExperimentFile;
use psr_formats::file::Kind;
use psr_formats::limits::FILE_BYTES;
use psr_formats::log::{Case, Reading, Split};
use psr_formats::{Choice, Fault, file, text};
use std::fs::File;
use std::io::{Read, stdin};
use std::path::Path;
use std::sync::Arc;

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

/// A fault in a file, with the flags that would settle it.
fn explain(path: &Path, fault: &Fault) -> anyhow::Error {
    let flags = match fault.choice {
        None => "",
        Some(Choice::Columns) => " Choose columns with --observation, --action, --episode and --reward.",
        Some(Choice::Case) => " Add --case merge or --case keep.",
        Some(Choice::Bins) => {
            " --bins gives the number of ranges, such as 5, or 0 to keep each value as a label."
        }
        Some(Choice::ActionBins) => {
            " --action-bins gives the number of ranges, such as 5, or 0 to keep each value as a label."
        }
    };
    let line = fault.line.map(|line| format!(", line {line}")).unwrap_or_default();
    anyhow!("{}{line}: {}{flags}", path.display(), fault.message)
}

fn bytes_of(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let input: Box<dyn Read> = if path == Path::new("-") {
        Box::new(stdin())
    } else {
        let file = File::open(path)?;
        let length = file.metadata()?.len();
        FILE_BYTES.check(length)?;
        bytes.reserve(length as usize);
        Box::new(file)
    };
    input.take(FILE_BYTES.most as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// What `reader` makes of a file's text. The path `-` is standard input.
pub fn read<Content>(path: &Path, reader: impl FnOnce(&str) -> Result<Content, Fault>) -> Result<Content> {
    let bytes = bytes_of(path).with_context(|| format!("Cannot read {}", path.display()))?;
    text::decode(bytes).and_then(|text| reader(&text)).map_err(|fault| explain(path, &fault))
}

/// What `domain` calls a file. Its list has commas between the items, so a name can have none.
pub fn name_of(path: &str) -> String {
    path.trim().replace(',', "_")
}

/// The built-in domain or the file that the user has named, which is in the library from then on.
pub fn open(name: &str, reading: &Reading, library: &mut Library) -> Result<Arc<Source>> {
    let is_file = name == "-" || Path::new(name).exists() || name.contains(['.', '/', '\\']);
    let known = library.find(name);
    if known.is_ok() || !is_file {
        return Ok(known?);
    }
    let (source, notes) =
        read(Path::new(name), |text| file::source_with_notes(&name_of(name), text, reading))?;
    print_notes(notes.iter().map(|note| format!("{name}: {note}")));
    Ok(library.add(source))
}

/// Opens each item of a `domain` list, and gives the list of their names in the library. The `linked` ones
/// come inside the link. Also says whether `reading` was applied to any log.
pub fn open_list(
    list: &str,
    linked: &[String],
    reading: &Reading,
    library: &mut Library,
) -> Result<(String, bool)> {
    let mut read_a_log = false;
    let items = if Path::new(list).is_file() { vec![list] } else { list.split(',').map(str::trim).collect() };
    for item in items.iter().filter(|&item| !item.is_empty() && !linked.iter().any(|name| name == item)) {
        let is_new = library.find(item).is_err();
        read_a_log |= open(item, reading, library)?.domain().is_none() && is_new;
    }
    Ok((items.into_iter().map(name_of).collect::<Vec<_>>().join(","), read_a_log))
}

/// A link as it is, or the link of an experiment file with the files that it encloses.
pub fn open_link(link: String) -> Result<(String, Library)> {
    let path = Path::new(&link);
    if link.is_empty() || link.contains(['=', '#', ':']) && !path.is_file() {
        return Ok((link, Library::default()));
    }
    let misplaced =
        format!("“{link}” is no link and no experiment file. A world or a log goes after --domain.");
    ensure!(path.exists() || Library::default().find(&link).is_err(), misplaced);
    let opened = read(path, |text| {
        if matches!(Kind::as_read(&link, text, &Reading::default()), Kind::Pomdp | Kind::Log) {
            return Ok(None);
        }
        let file = ExperimentFile::read(text)?;
        Ok(Some((file.link.clone(), file.library()?)))
    });
    opened?.context(misplaced)
}
