//! Links: `#v=2&domain=cheese&learner=cg,markov&steps=20000`.

use crate::linked;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use psr_core::experiment::planning::PLAN_SETTINGS;
use psr_core::experiment::{Experiment, Library};
use psr_core::refusal;
use psr_core::settings::{Refusal, Values, grouped};

const VERSION: u32 = 2;
const MAX_LENGTH: usize = 100_000;
/// Lists and sweeps stay readable: their punctuation is legal in a fragment.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'-')
    .remove(b'_')
    .remove(b'.')
    .remove(b'~')
    .remove(b',')
    .remove(b':')
    .remove(b'/');

/// The keys that change how the page looks and no result, each with its values if they are few.
const DISPLAY_KEYS: &[(&str, &[&str])] = &[
    ("view", &["playground", "lessons", "papers", "data"]),
    ("paused", &["0", "1"]),
    ("present", &["0", "1"]),
    ("embed", &["0", "1"]),
    ("lesson", &[]),
    ("lesson_text", &[]),
    ("experiment", &[]),
    ("hide", &[]),
    ("lock", &[]),
    (
        "measure",
        &[
            "mse",
            "offline_mse",
            "online_mse",
            "abs_1",
            "abs_4",
            "bits",
            "online_bits",
            "dimension",
            "core_correct",
            "learn_seconds",
        ],
    ),
    ("axis", &["sweep", "steps"]),
    ("focus", &[]),
    ("study", &["table-2005", "figure-2005", "figure-2016", "leaderboard"]),
    ("size", &["quick", "full"]),
];

/// What the page opens with: the paper's learner, ours and the strongest `markov`, all learning online.
const FIRST_EXPERIMENT: &str = "learner=cg,stream,markov&trials=5";
const INTRODUCTION: &str =
    "Lower is better. Remembering the last few steps is hard to beat here, and only Streaming ends below it.";

/// Keys and values, in order.
pub type Pairs = Vec<(String, String)>;

pub struct Link {
    pub experiment: Experiment,
    /// The `plan.` settings, if the link gives any.
    plan: Option<Values>,
    pub display: Pairs,
    /// The link said `seed=random`, and the experiment has the seed that was drawn.
    pub random_seed: bool,
}

/// The keys and values of a whole address, of its `#` part, or of that part without the `#`.
pub fn pairs(text: &str) -> Result<Pairs, Refusal> {
    if text.len() > MAX_LENGTH {
        return Err(refusal!(
            "The link is longer than the limit of {} characters.",
            grouped(MAX_LENGTH as u64)
        ));
    }
    let fragment = match text.trim().split_once('#') {
        Some((_, fragment)) => fragment,
        None if text.contains("://") && !text.contains('=') => "",
        None => text.trim(),
    };
    let mut pairs = Pairs::new();
    for (key, value) in form_urlencoded::parse(fragment.as_bytes()).into_owned() {
        match pairs.iter().find(|(earlier, _)| *earlier == key) {
            Some((_, earlier)) if *earlier != value => {
                return Err(refusal!(
                    "The link gives {key} twice, as “{earlier}” and as “{value}”. Only one is allowed."
                ));
            }
            _ => pairs.push((key, value)),
        }
    }
    Ok(pairs)
}

fn read_version(text: &str) -> Result<u32, Refusal> {
    match text.parse::<u64>() {
        Ok(version) if (1..=VERSION.into()).contains(&version) => Ok(version as u32),
        Ok(1..) => Err(refusal!(
            "This link has v={text}, so it needs a newer version of PSR Playground. This one reads up to v={VERSION}."
        )),
        _ => Err(refusal!("v cannot be “{text}”. It is the version of the link, and takes 1 to {VERSION}.")),
    }
}

/// The items of a list such as `domain`, if the key is there.
fn list(pairs: &Pairs, key: &str) -> Option<Vec<String>> {
    let (_, list) = pairs.iter().rfind(|(other, _)| other == key)?;
    Some(list.split(',').map(|item| item.trim().into()).collect())
}

/// The defaults of an earlier version, where they are not today's. In version 1, `markov` had order 2.
fn earlier_defaults(version: u32, pairs: &Pairs) -> Pairs {
    let learners = list(pairs, "learner").unwrap_or(vec!["markov".into()]);
    let changed = learners.iter().filter(|label| version == 1 && label.split('~').next() == Some("markov"));
    changed.map(|label| (format!("{label}.order"), "2".into())).collect()
}

/// Logs are learned from in full, and once, since every trial would see the same steps.
fn log_defaults(domains: &[String], library: &mut Library) -> Pairs {
    let length = |name: &String| Some(library.find(name).ok()?.log()?.training_length().max(1));
    let longest =
        domains.iter().map(length).collect::<Option<Vec<usize>>>().and_then(|all| all.into_iter().max());
    longest.map_or(Pairs::new(), |steps| {
        vec![("steps".into(), steps.to_string()), ("trials".into(), "1".into())]
    })
}

impl Link {
    /// The page's bare address has the first experiment. `fresh_seed` is used only if the link says `seed=random`.
    pub fn read(text: &str, library: &mut Library, fresh_seed: u32) -> Result<Self, Refusal> {
        let given = pairs(text)?;
        Self::from_pairs(if given.is_empty() { pairs(FIRST_EXPERIMENT)? } else { given }, library, fresh_seed)
    }

    /// Missing keys take the defaults of the version in `v`, or today's without one. Of two values for a key, the
    /// later counts.
    pub fn from_pairs(pairs: Pairs, library: &mut Library, fresh_seed: u32) -> Result<Self, Refusal> {
        // A newer link may hold keys that are unknown here, and its version is then the thing to report.
        let mut versions = pairs.iter().filter(|(key, _)| key == "v");
        let version = versions.try_fold(VERSION, |_, (_, text)| read_version(text))?;
        let (mut settings, mut display, mut random_seed) = (Pairs::new(), Pairs::new(), false);
        let mut plan = None;
        let (domains, earlier) =
            (list(&pairs, "domain").unwrap_or_default(), earlier_defaults(version, &pairs));
        for (key, mut value) in pairs.into_iter().filter(|(key, _)| key != "v") {
            if let Some(name) = key.strip_prefix(linked::KEY_PREFIX) {
                if domains.iter().any(|domain| domain == name) {
                    linked::add(name, &value, library).map_err(|why| why.within(&key))?;
                }
                continue;
            }
            if let Some((_, allowed)) = DISPLAY_KEYS.iter().find(|(name, _)| *name == key) {
                if !allowed.is_empty() && !allowed.contains(&value.as_str()) {
                    return Err(refusal!(
                        "{key} cannot be “{value}”. It takes one of: {}.",
                        allowed.join(", ")
                    ));
                }
                display.push((key, value));
                continue;
            }
            if key.starts_with("plan.") {
                plan.get_or_insert_with(|| Values::defaults(PLAN_SETTINGS)).set(&key, &value)?;
                continue;
            }
            if key == "seed" {
                random_seed = value == "random";
                if random_seed {
                    value = fresh_seed.to_string();
                }
            }
            settings.push((key, value));
        }
        let settings = [log_defaults(&domains, library), earlier, settings].concat();
        Ok(Self { experiment: Experiment::new(&settings, library)?, plan, display, random_seed })
    }

    /// One sentence on what to look at, if this is the first experiment.
    pub fn introduction(&self) -> Option<&'static str> {
        let first = Self::read("", &mut Library::default(), 0).ok()?;
        (first.experiment.settings() == self.experiment.settings()).then_some(INTRODUCTION)
    }

    pub fn plan_settings(&self) -> Values {
        self.plan.clone().unwrap_or_else(|| Values::defaults(PLAN_SETTINGS))
    }

    /// Every setting that affects a result.
    pub fn settings(&self) -> Pairs {
        let plan = self.plan.iter().flat_map(Values::texts).map(|(key, text)| (format!("plan.{key}"), text));
        self.experiment.settings().into_iter().chain(plan).collect()
    }

    /// The link from its `#` on. It spells out the defaults too, so that a later change to one cannot alter it.
    pub fn text(&self) -> String {
        let files = self.experiment.sources.iter().filter_map(|source| {
            Some((format!("{}{}", linked::KEY_PREFIX, source.name), source.packed.clone()?))
        });
        let pairs = self.settings().into_iter().chain(self.display.iter().cloned()).chain(files);
        pairs.fold(format!("#v={VERSION}"), |link, (key, value)| {
            format!("{link}&{}={}", utf8_percent_encode(&key, ESCAPED), utf8_percent_encode(&value, ESCAPED))
        })
    }
}
