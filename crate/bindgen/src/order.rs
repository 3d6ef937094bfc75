//! Gzip finds a repeat only within 32 KB, and functions are written out by size, which scatters the similar ones.

use anyhow::Result;
use walrus::ModuleConfig;
use wasmparser::{Parser, Payload};

/// Functions are compared by their phrases, which are runs of so many bytes.
const PHRASE_BYTES: usize = 6;
const HASH_BITS: u32 = 22;
/// A phrase in more functions than this says little about any of them, and takes long to count.
const MOST_USERS: usize = 60;
/// A placed function draws others half as strongly after so many more bytes.
const HALF_LIFE_BYTES: f64 = 6000.0;
/// Added to each function's count of phrases, so that a tiny one does not win by a single match.
const EXTRA_PHRASES: usize = 20;

/// The same module, with its functions in an order that compresses well.
pub fn with_similar_functions_together(wasm: &[u8]) -> Result<Vec<u8>> {
    let mut bodies = Vec::new();
    for payload in Parser::new(0).parse_all(wasm) {
        if let Payload::CodeSectionEntry(body) = payload? {
            bodies.push(body.as_bytes());
        }
    }
    let places = places(&bodies);
    let mut config = ModuleConfig::new();
    config.generate_producers_section(false).function_order(move |module, functions| {
        let imported = module.funcs.iter().count() - functions.len();
        functions.sort_by_key(|function| places[function.id().index() - imported]);
    });
    Ok(config.parse(wasm)?.emit_wasm())
}

/// The hashes of a body's phrases, each once.
fn phrases(body: &[u8]) -> Vec<usize> {
    let mix = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let hash = |phrase: &[u8]| (phrase.iter().fold(1, mix) >> (u64::BITS - HASH_BITS)) as usize;
    let mut hashes: Vec<usize> = body.windows(PHRASE_BYTES).map(hash).collect();
    hashes.sort_unstable();
    hashes.dedup();
    hashes
}

/// Each body's new place. The next is always the one that shares most of its rare phrases with those just placed.
fn places(bodies: &[&[u8]]) -> Vec<usize> {
    let phrases: Vec<_> = bodies.iter().map(|body| phrases(body)).collect();
    let mut users = vec![Vec::new(); 1 << HASH_BITS];
    for (function, own) in phrases.iter().enumerate() {
        own.iter().for_each(|&phrase| users[phrase].push(function));
    }
    let (mut places, mut shared) = (vec![0; bodies.len()], vec![0.0; bodies.len()]);
    let mut waiting: Vec<usize> = (0..bodies.len()).collect();
    for place in 0..bodies.len() {
        let likeness = |function: usize| shared[function] / (phrases[function].len() + EXTRA_PHRASES) as f64;
        let likest = (0..waiting.len())
            .max_by(|&left, &right| likeness(waiting[left]).total_cmp(&likeness(waiting[right])));
        let next = waiting.swap_remove(likest.expect("a function waits for each place"));
        places[next] = place;
        let fading = HALF_LIFE_BYTES / (HALF_LIFE_BYTES + bodies[next].len() as f64);
        shared.iter_mut().for_each(|weight| *weight *= fading);
        for users in
            phrases[next].iter().map(|&phrase| &users[phrase]).filter(|users| users.len() <= MOST_USERS)
        {
            users.iter().for_each(|&user| shared[user] += 1.0 / users.len() as f64);
        }
    }
    places
}
