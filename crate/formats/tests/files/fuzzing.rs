//! Our own sample files, damaged at random. A reader may refuse one, but what it accepts must work.

use crate::support::{table, text_of};
use crate::{distributions, fixture, fixture_text, seeded};
use proptest::prelude::*;
use psr_core::experiment::Library;
use psr_core::numeric::Rng;
use psr_formats::experiment_file::ExperimentFile;
use psr_formats::link::Link;
use psr_formats::log::{self, Case, Reading, Split};
use psr_formats::model_file::ModelFile;
use psr_formats::replay::Replay;
use psr_formats::{pomdp, text};
use std::sync::LazyLock;

const PIECES: &str = "0 1 2 7 -1 0.5 1e308 -1e308 1e-320 65535 4294967296 99999999999999999999 NaN null [] : * , ; | \" # % & = \t \n \r \
                      é \u{feff} \0 uniform identity reset start T: OO: R: observation";

fn cases(folder: &str) -> Vec<String> {
    let rows = table(&fixture(folder).join("expected.tsv"));
    rows.iter()
        .map(|row| text_of(&fixture(folder).join(&row["file"])).split_inclusive('\n').take(40).collect())
        .collect()
}

static WORLDS: LazyLock<Vec<String>> = LazyLock::new(|| cases("pomdp"));
static LOGS: LazyLock<Vec<String>> =
    LazyLock::new(|| [cases("logs"), vec!["3 4\n2 3 0\n0\n1 3\n".into(); 3]].concat());
static MODELS: LazyLock<[String; 2]> =
    LazyLock::new(|| ["version-1/model.json", "version-1/markov.json"].map(fixture_text));
static LINKS: LazyLock<Vec<String>> =
    LazyLock::new(|| fixture_text("version-1/links.tsv").lines().map(String::from).collect());

fn damaged(samples: &[String], rng: &mut Rng) -> String {
    let mut bytes = samples[rng.below(samples.len())].clone().into_bytes();
    let pieces: Vec<&str> = PIECES.split(' ').collect();
    for _ in 0..=rng.below(3) {
        let (place, piece) =
            (rng.below(bytes.len() + 1), pieces[rng.below(pieces.len())].as_bytes().to_vec());
        let in_number = |byte: &&u8| byte.is_ascii_digit() || **byte == b'.';
        let number = place + bytes[place..].iter().take_while(|byte| !in_number(byte)).count();
        let (span, new) = match rng.below(6) {
            0 => (place..(place + rng.below(20)).min(bytes.len()), Vec::new()),
            1 => (place..place, piece),
            2 => (place..place, vec![rng.below(256) as u8]),
            3 => (place..place, bytes.iter().skip(rng.below(bytes.len() + 1)).take(30).copied().collect()),
            // Changing only a number keeps the syntax, and so reaches the later checks.
            _ => (
                number..number + bytes[number..].iter().take_while(in_number).count(),
                pieces[rng.below(10)].into(),
            ),
        };
        bytes.splice(span, new);
    }
    text::decode(bytes).unwrap_or_default()
}

fn assert_predicts(model: &ModelFile, text: &str) {
    let Ok(replay) = Replay::new(model, text, &Reading::default()) else { return };
    let mut table = String::new();
    replay.write_predictions(&mut |piece| {
        table += piece;
        true
    });
    distributions(&table);
    assert!(replay.scores().episodes.iter().all(|score| score.log2_probability.is_finite()));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn worlds(seed: u64) {
        let Ok(domain) = pomdp::read(&damaged(&WORLDS, &mut Rng::from_word(seed))) else { return Ok(()) };
        let tables = domain.tables().unwrap();
        for (action, state) in (0..tables.alphabet().actions).flat_map(|action| (0..tables.state_count()).map(move |state| (action, state))) {
            let total: f64 = tables.outcomes(action, state).iter().map(|outcome| outcome.probability).sum();
            prop_assert!((total - 1.0).abs() < 1e-9);
        }
        prop_assert!(tables.quick_dimension() <= Some(tables.state_count()));
    }

    #[test]
    fn logs(seed: u64) {
        let mut rng = Rng::from_word(seed);
        let text = damaged(&LOGS, &mut rng);
        let reading = Reading {
            case: rng.chance(0.5).then_some(Case::Merge),
            bins: rng.chance(0.3).then(|| rng.below(6)),
            split: rng.chance(0.1).then_some(Split::Characters),
            ..Reading::default()
        };
        log::preview(&text, &reading);
        assert_predicts(&ModelFile::read(&MODELS[rng.below(2)]).unwrap(), &text);
        let Ok(recording) = log::read(&text, &reading, None) else { return Ok(()) };
        let log = recording.log;
        prop_assert!(log.steps[0].starts_episode && log.steps.iter().all(|step| log.labels.alphabet().contains(step.pair)));
    }

    #[test]
    fn models(seed: u64) {
        if let Ok(model) = ModelFile::read(&damaged(&*MODELS, &mut Rng::from_word(seed))) {
            assert_predicts(&model, &fixture_text("version-1/log.csv"));
        }
    }

    #[test]
    fn links(seed: u64) {
        if let Ok(link) = Link::read(&damaged(&LINKS, &mut Rng::from_word(seed)), &mut Library::default(), 0) {
            prop_assert_eq!(Link::read(&link.text(), &mut Library::default(), 0).unwrap().text(), link.text());
        }
    }

    #[test]
    fn experiments(seed: u64) {
        let text = damaged(&[fixture_text("version-1/experiment.json")], &mut Rng::from_word(seed));
        if let Ok(file) = ExperimentFile::read(&text) {
            prop_assert_eq!(ExperimentFile::read(&file.write()).unwrap().write(), file.write());
            _ = file.library().map(|mut library| Link::read(&file.link, &mut library, 0));
        }
    }
}
