//! The user's files.

use crate::output::print_notes;
use anyhow::{Result, anyhow, ensure};
use psr::formats::experiment_file::ExperimentFile;
use psr::formats::{FileKind, FormatError, link};
use psr::{Error, Reading, Registry, Source};
use std::path::Path;

/// Names the file that an error is in. A question lists the flags that answer it.
pub fn explain(path: &Path) -> impl Fn(Error) -> anyhow::Error {
    move |error| {
        let (name, questions) = (path.display(), error.questions());
        let asked = questions.iter().map(|question| format!("\n\n{question}")).collect::<String>();
        match &error {
            _ if !questions.is_empty() => anyhow!("{name} was not read. Answer with the flags below.{asked}"),
            Error::Format(FormatError { kind, line: Some(line) }) => anyhow!("{name}, line {line}: {kind}"),
            Error::Read { .. } => error.into(),
            _ => anyhow!("{name}: {error}"),
        }
    }
}

/// The built-in domain or the file that the user has named, which is in the registry from then on.
pub fn open(name: &str, reading: &Reading, registry: &mut Registry) -> Result<Source> {
    let known = registry.source(name);
    if known.is_ok() || !Source::names_a_file(name) {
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
