//! The grammar of links, such as `#v=3&domain=cheese&learner=cg,markov&steps=20000`, and their versions.

use crate::error::FormatError;
use crate::limits::LINKED_BYTES;
use crate::text::{self, TextError};
use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::bufread::{DeflateDecoder, DeflateEncoder};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use psr_core::numeric::grouped;
use std::io::Read;

const VERSION: u32 = 3;
const MAX_LENGTH: usize = 100_000;
const MAX_LIST_LENGTH: usize = 100;
/// Lists and sweeps stay readable: their punctuation is legal in a fragment.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'-')
    .remove(b'_')
    .remove(b'.')
    .remove(b'~')
    .remove(b',')
    .remove(b':')
    .remove(b'/');

/// `file.NAME` holds a small world, [packed](pack), for `domain` to name.
pub const FILE_PREFIX: &str = "file.";

/// `literal=1` says that the logs are to be read [literally](crate::log::Reading::literal).
pub const LITERAL_KEY: &str = "literal";

/// Keys and values, in order.
pub type Pairs = Vec<(String, String)>;

/// Why a link's text was refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[expect(missing_docs, reason = "each variant's message says what it and its fields mean")]
pub enum LinkError {
    #[error("The link is longer than the limit of {} characters.", grouped(MAX_LENGTH))]
    TooLong,
    #[error("The link gives {key} twice, as “{first}” and as “{second}”. Only one is allowed.")]
    RepeatedKey { key: String, first: String, second: String },
    #[error(
        "This link has v={0}, so it needs a newer version of PSR Playground. This one reads up to v={VERSION}."
    )]
    NewerVersion(u64),
    #[error("v cannot be “{0}”. It is the version of the link, and takes 1 to {VERSION}.")]
    NoVersion(String),
    #[error("{key} takes a list of 1 to {MAX_LIST_LENGTH} items with commas between them, and none empty.")]
    BadList { key: &'static str },
    #[error("{key} lists “{item}” twice.{}", if *key == "learner" { format!(" Call the second one {item}~b.") } else { String::new() })]
    RepeatedItem { key: &'static str, item: String },
    #[error("sweep cannot be “{0}”. It takes a setting, a colon and values, as in cg.window:100,300,1000.")]
    BadSweep(String),
}

/// The keys and values of a whole address, of its `#` part, or of that part without the `#`.
pub fn pairs(text: &str) -> Result<Pairs, LinkError> {
    if text.len() > MAX_LENGTH {
        return Err(LinkError::TooLong);
    }
    let fragment = match text.trim().split_once('#') {
        Some((_, fragment)) => fragment,
        None if text.contains("://") && !text.contains('=') => "",
        None => text.trim(),
    };
    let mut pairs = Pairs::new();
    for (key, value) in form_urlencoded::parse(fragment.as_bytes()).into_owned() {
        if let Some(first) = last(&pairs, &key).filter(|first| *first != value) {
            return Err(LinkError::RepeatedKey { first: first.into(), key, second: value });
        }
        pairs.push((key, value));
    }
    Ok(pairs)
}

/// A link of today's version, from its `#` on.
pub fn write(pairs: impl IntoIterator<Item = (String, String)>) -> String {
    pairs.into_iter().fold(format!("#v={VERSION}"), |link, (key, value)| {
        format!("{link}&{}={}", utf8_percent_encode(&key, ESCAPED), utf8_percent_encode(&value, ESCAPED))
    })
}

/// Of two values for a key, the later counts.
pub fn last<'pairs>(pairs: &'pairs [(String, String)], key: &str) -> Option<&'pairs str> {
    pairs.iter().rfind(|(other, _)| other == key).map(|(_, value)| value.as_str())
}

/// Refuses items that could not be written as the list of a key, such as `domain`.
pub fn check_list(key: &'static str, items: &[&str]) -> Result<(), LinkError> {
    let is_item = |item: &&str| !item.is_empty() && *item == as_item(item);
    if !(1..=MAX_LIST_LENGTH).contains(&items.len()) || !items.iter().all(is_item) {
        return Err(LinkError::BadList { key });
    }
    let repeated = items.iter().enumerate().find(|&(index, item)| items[..index].contains(item));
    repeated.map_or(Ok(()), |(_, &item)| Err(LinkError::RepeatedItem { key, item: item.into() }))
}

/// The items of a key's list.
pub fn list<'text>(key: &'static str, text: &'text str) -> Result<Vec<&'text str>, LinkError> {
    let items: Vec<&str> = text.split(',').map(str::trim).collect();
    check_list(key, &items).and(Ok(items))
}

/// What a list calls a file. Commas stand between its items, so a name can have none.
pub fn as_item(name: &str) -> String {
    name.trim().replace(',', "_")
}

/// The keys and the values of a sweep.
pub fn sweep(text: &str) -> Result<[Vec<&str>; 2], LinkError> {
    let (keys, values) = text.split_once(':').ok_or_else(|| LinkError::BadSweep(text.into()))?;
    Ok([list("sweep", keys)?, list("sweep", values)?])
}

fn read_version(text: &str) -> Result<u32, LinkError> {
    match text.parse::<u64>() {
        Ok(version) if (1..=VERSION.into()).contains(&version) => Ok(version as u32),
        Ok(version @ 1..) => Err(LinkError::NewerVersion(version)),
        _ => Err(LinkError::NoVersion(text.into())),
    }
}

/// The same link in today's version, without its `v`. The defaults of an earlier version come first, where they
/// are not today's. In version 1, `markov` had order 2. Up to version 2, a log was read literally, and its last
/// fifth was held out, and tests were never longer than `length`.
pub fn migrate(pairs: Pairs) -> Result<Pairs, LinkError> {
    let mut versions = pairs.iter().filter(|(key, _)| key == "v");
    let version = versions.try_fold(VERSION, |_, (_, text)| read_version(text))?;
    let learners = last(&pairs, "learner").unwrap_or("markov").split(',').map(str::trim);
    let is_one_of =
        |label: &str, names: &[&str]| names.contains(&label.split('~').next().unwrap_or_default());
    let changed = learners.clone().filter(|label| version == 1 && is_one_of(label, &["markov"]));
    let changed = changed.map(|label| (format!("{label}.order"), "2".into()));
    let counts = learners.filter(|label| version < 3 && is_one_of(label, &["tpsr", "cpsr", "mcts-plus"]));
    let earlier: Pairs = changed.chain(counts.map(|label| (format!("{label}.to_end"), "0".into()))).collect();
    let of_logs = [("holdout", "last"), (LITERAL_KEY, "1")].into_iter().filter(|_| version < 3);
    let earlier = earlier.into_iter().chain(of_logs.map(|(key, value)| (key.into(), value.into())));
    Ok(earlier.chain(pairs).filter(|(key, _)| key != "v").collect())
}

/// The form in which text travels inside a link: deflated, in URL-safe base64.
pub fn pack(text: &str) -> String {
    let mut deflated = Vec::new();
    let mut encoder = DeflateEncoder::new(text.as_bytes(), Compression::best());
    encoder.read_to_end(&mut deflated).expect("memory takes every write");
    BASE64_URL_SAFE_NO_PAD.encode(deflated)
}

/// Undoes [`pack`].
pub fn unpack(packed: &str) -> Result<String, FormatError> {
    let deflated = BASE64_URL_SAFE_NO_PAD.decode(packed).map_err(|_| TextError::DamagedCompression)?;
    let bytes = text::unpack(&mut DeflateDecoder::new(&deflated[..]), &LINKED_BYTES)?;
    Ok(String::from_utf8_lossy(&bytes).into())
}
