//! The flags that describe an experiment. They derive from the settings' declarations.

use crate::log_flags::LogFlags;
use crate::output::{print_notes, tell};
use crate::sources;
use anyhow::{Context, Result, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use psr::domain::BUILTINS;
use psr::formats::link::{self, FILE_PREFIX, Pairs};
use psr::settings::{Choice, Settings};
use psr::{Job, LearnerConfig, Link, Reading, RunSettings};
use std::path::Path;

/// Values stay text until the library checks them, so that a flag and a link get the same message.
#[derive(Default)]
pub struct ExperimentFlags {
    defaults: Pairs,
    link: Option<String>,
    named: Pairs,
    assignments: Vec<String>,
    overrides: Pairs,
    dropped: &'static [&'static str],
    log_flags: LogFlags,
}

/// Each key that has a flag of its own, with its help.
fn named_flags() -> Vec<(&'static str, String)> {
    let domains: Vec<&str> = BUILTINS.iter().map(|builtin| builtin.name).collect();
    let learners: Vec<&str> = LearnerConfig::builtins().iter().map(LearnerConfig::name).collect();
    let mut flags = vec![
        (
            "domain",
            format!(
                "One or more, with commas between: a .POMDP file, a log, a model file, {}",
                domains.join(" ")
            ),
        ),
        ("learner", format!("One or more, with commas between: {}", learners.join(" "))),
        ("sweep", "A setting and the values to try, as in cg.window:100,300,1000".into()),
    ];
    flags.extend(
        RunSettings::default()
            .entries()
            .into_iter()
            .map(|(setting, default)| (setting.key, format!("{} [default: {default}]", setting.help))),
    );
    flags
}

/// Takes the words that a link has for the variants.
pub fn choice_parser<Options: Choice + Send + Sync>() -> impl TypedValueParser<Value = Options> {
    PossibleValuesParser::new(Options::WORDS)
        .try_map(|word| Options::from_word(&word).ok_or("it is not listed"))
}

impl Args for ExperimentFlags {
    fn augment_args(command: Command) -> Command {
        let flag = |(key, help): (&'static str, String)| {
            Arg::new(key).long(key.replace('_', "-")).help(help).allow_negative_numbers(true)
        };
        let set = Arg::new("set").long("set").value_name("KEY=VALUE").num_args(1..).action(ArgAction::Append);
        let command = command
            .arg(
                Arg::new("link")
                    .value_name("LINK")
                    .help("A link from the page, in quotes, or an experiment file. Flags override it"),
            )
            .args(named_flags().into_iter().map(flag))
            .arg(set.help("Any setting, such as cg.window=200. `psr settings` lists them"));
        LogFlags::augment_args(command).next_help_heading(None)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for ExperimentFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let text = |key: &str| matches.get_one::<String>(key).cloned();
        Ok(Self {
            link: text("link"),
            named: named_flags().into_iter().filter_map(|(key, _)| Some((key.into(), text(key)?))).collect(),
            assignments: matches.get_many("set").into_iter().flatten().cloned().collect(),
            log_flags: LogFlags::from_arg_matches(matches)?,
            ..Self::default()
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}

/// Whether a word after `--set` is a link or a file, and so no `KEY=VALUE`.
fn is_operand(word: &str) -> bool {
    let (key, value) = word.split_once('=').unwrap_or((word, ""));
    let has_more_keys = value.split_once('&').is_some_and(|(_, rest)| rest.contains('='));
    key.contains(['#', '/']) || has_more_keys || word == "-" || Path::new(word).exists()
}

/// `--set` takes every word up to the next flag, which may include the command's own link or file. Gives
/// that operand, wherever it stood, and the keys and values.
pub fn split_assignments<Operand: From<String>>(
    mut operand: Option<Operand>,
    words: Vec<String>,
) -> Result<(Option<Operand>, Pairs)> {
    let mut pairs = Pairs::new();
    for word in words {
        if is_operand(&word) && operand.is_none() {
            operand = Some(word.into());
            continue;
        }
        let (key, value) =
            word.split_once('=').with_context(|| format!("--set takes KEY=VALUE, and “{word}” has no ="))?;
        if key.contains(['#', '/']) {
            bail!("--set takes KEY=VALUE, and “{word}” is a second link or file.");
        }
        pairs.push((key.trim().into(), value.into()));
    }
    Ok((operand, pairs))
}

impl ExperimentFlags {
    /// Overrides whatever the user gave for a key.
    pub fn with(mut self, key: &str, value: &str) -> Self {
        self.overrides.push((key.into(), value.into()));
        self
    }

    /// Leaves out whatever the user gave for these keys.
    pub fn without(self, dropped: &'static [&'static str]) -> Self {
        Self { dropped, ..self }
    }

    /// Each applies unless the user gave its key.
    pub fn with_defaults(self, defaults: Pairs) -> Self {
        Self { defaults, ..self }
    }

    pub fn link(self) -> Result<Link> {
        let (link, assigned) = split_assignments(self.link, self.assignments)?;
        let (link, mut registry) = sources::open_link(link.unwrap_or_default())?;
        let typed = [self.named, assigned].concat();
        let mut pairs = [self.defaults, link::pairs(&link)?, typed.clone(), self.overrides].concat();
        pairs.retain(|(key, _)| !self.dropped.contains(&key.as_str()));
        let (chosen, mut read_a_log) = (self.log_flags.reading(), false);
        let reading = chosen.clone().or(&Link::reading(&pairs)?);
        let linked: Vec<String> =
            pairs.iter().filter_map(|(key, _)| Some(key.strip_prefix(FILE_PREFIX)?.into())).collect();
        if let Some((_, names)) = pairs.iter_mut().rfind(|(key, _)| key == "domain") {
            (*names, read_a_log) = sources::open_list(names, &linked, &reading, &mut registry)?;
        }
        let link = Link::from_pairs(pairs, &mut registry)?;
        print_notes(Job::idle_settings(&typed, link.experiment.first_jobs()));
        if !read_a_log && chosen != Reading::default() {
            print_notes([
                "The flags for reading a log have no effect, since no log is read from a file of its own."
                    .into(),
            ]);
        }
        if link.random_seed {
            tell(&format!("The seed is {}.", link.experiment.settings().seed));
        }
        Ok(link)
    }
}
