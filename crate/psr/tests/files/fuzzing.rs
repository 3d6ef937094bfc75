//! Our own sample files, damaged at random. A reader must accept some, and what it accepts must work.

use crate::results::TABLE;
use crate::support::{table, text_of};
use crate::{distributions, fixture, fixture_text, seeded, small_blend};
use proptest::prelude::any;
use proptest::test_runner::{Config, TestRunner};
use psr::formats::experiment_file::ExperimentFile;
use psr::formats::log::{self, Case, Reading, Recording, Split};
use psr::formats::{pomdp, results, text};
use psr::numeric::Rng;
use psr::{FittedModel, Link, Registry};
use std::cell::Cell;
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

/// `check` gives `None` for a file that is refused. Nothing would be checked if nearly all of them were.
fn fuzz(least_share_accepted: f64, check: impl Fn(&mut Rng) -> Option<()>) {
    // Most damage is refused, so it takes more cases than usual to accept enough.
    let config = Config { cases: 8 * seeded().cases, ..seeded() };
    let (mut runner, accepted) = (TestRunner::new(config), Cell::new(0));
    let outcome = runner.run(&any::<u64>(), |seed| {
        accepted.set(accepted.get() + u32::from(check(&mut Rng::from_word(seed)).is_some()));
        Ok(())
    });
    outcome.unwrap();
    let share = f64::from(accepted.get()) / f64::from(runner.config().cases);
    assert!((least_share_accepted..1.0).contains(&share), "a share of {share} was accepted");
}

fn check_predictions(model: &FittedModel, text: &str) -> Option<()> {
    let data = model.parse_log(text, &Reading::default()).ok()?;
    let replay = model.replay(&data).ok()?;
    assert!(!distributions(&replay.predictions_csv().collect::<String>()).is_empty());
    assert!(replay.score().episodes.iter().all(|score| score.log2_probability.is_finite()));
    Some(())
}

#[test]
fn worlds() {
    fuzz(0.01, |rng| {
        let domain = pomdp::read(&damaged(&WORLDS, rng)).ok()?;
        let tables = domain.tables().unwrap();
        for action in 0..tables.alphabet().actions {
            for state in 0..tables.state_count() {
                let total: f64 =
                    tables.outcomes(action, state).iter().map(|outcome| outcome.probability).sum();
                assert!((total - 1.0).abs() < 1e-9);
            }
        }
        assert!(tables.quick_dimension() <= Some(tables.state_count()));
        Some(())
    });
}

/// Takes one of the offered answers to each question, for some rounds.
fn read_with_any_answers(text: &str, mut reading: Reading, rng: &mut Rng) -> Option<()> {
    for _ in 0..6 {
        let questions = match log::read(text, &reading, None) {
            Ok(Recording { log, episode_names, .. }) => {
                assert_eq!(episode_names.len(), log.steps.iter().filter(|step| step.starts_episode).count());
                assert!(log.steps[0].starts_episode);
                assert!(
                    psr::steps::episodes(&log.steps).all(|steps| !steps[steps.len() - 1].pair.is_missing())
                );
                assert!(
                    log.steps
                        .iter()
                        .all(|step| step.pair.is_missing() || log.labels.alphabet().contains(step.pair))
                );
                return Some(());
            }
            Err(why) => why.questions(),
        };
        for answers in questions.into_iter().map(|question| question.answers) {
            reading = answers.get(rng.below(answers.len()))?.reading.clone().or(&reading);
        }
    }
    None
}

#[test]
fn logs() {
    fuzz(0.2, |rng| {
        let reading = Reading {
            case: rng.chance(0.5).then_some(Case::Merge),
            bins: rng.chance(0.3).then(|| rng.below(6)),
            split: rng.chance(0.1).then_some(Split::Characters),
            literal: rng.chance(0.1).then_some(true),
            ..Reading::default()
        };
        read_with_any_answers(&damaged(&LOGS, rng), reading, rng)
    });
}

#[test]
fn layouts() {
    let json =
        ["[[\"a\",1,null],[[\"go\",\"b\"]],[{\"observation\":2}]]", "[[\"t\",\"observation\"],[2,1],[1,1]]"];
    let dates = "t,observation\n3 Feb 2024 1:02:03.5 PM +01:00,a\n01/02/24 9:00,b\n2024-02-01T10:00Z,a\n";
    let samples = [cases("layouts"), json.map(String::from).into(), vec![dates.into(); 4]].concat();
    fuzz(0.2, |rng| {
        let text = damaged(&samples, rng);
        let mut columns = |chance| {
            rng.chance(chance).then(|| ["1", "2", "3", "4", "1,2", "2,3", ""][rng.below(7)].to_owned())
        };
        let reading = Reading {
            observation: columns(0.15),
            action: columns(0.1),
            episode: columns(0.1),
            time: columns(0.15),
            done: columns(0.03),
            restart: columns(0.05),
            next_observation: columns(0.1),
            step_separator: columns(0.05),
            r#where: columns(0.05).map(|column| vec![format!("{column}=1")]),
            columns: columns(0.05).map(|columns| columns.replace(',', ":")),
            bins: rng.chance(0.1).then_some(2),
            observe_rewards: rng.chance(0.03).then_some(true),
            header: rng.chance(0.1).then(|| rng.chance(0.5)),
            ..Reading::default()
        };
        read_with_any_answers(&text, reading, rng)
    });
}

#[test]
fn logs_given_to_a_model() {
    fuzz(0.15, |rng| {
        check_predictions(&FittedModel::from_json(&MODELS[rng.below(2)]).unwrap(), &damaged(&LOGS, rng))
    });
}

#[test]
fn models() {
    let log = fixture_text("version-1/log.csv");
    fuzz(0.06, |rng| check_predictions(&FittedModel::from_json(&damaged(&*MODELS, rng)).ok()?, &log));
}

#[test]
fn networks_and_blends() {
    let (samples, log) = ([small_blend().to_string()], fixture_text("version-1/log.csv"));
    let log: String = log.split_inclusive('\n').take(20).collect();
    fuzz(0.06, |rng| check_predictions(&FittedModel::from_json(&damaged(&samples, rng)).ok()?, &log));
}

#[test]
fn links() {
    fuzz(0.2, |rng| {
        let link = Link::read(&damaged(&LINKS, rng), &mut Registry::default()).ok()?;
        assert_eq!(Link::read(&link.text(), &mut Registry::default()).unwrap().text(), link.text());
        Some(())
    });
}

#[test]
fn results_tables() {
    let samples = [TABLE.into(), TABLE.replace(',', ";").replace('.', ",")];
    fuzz(0.2, |rng| {
        let rows = results::read(&damaged(&samples, rng)).ok()?;
        assert_eq!(results::read(&results::write(&rows)).unwrap().len(), rows.len());
        let points = psr::analysis::summarise(&rows);
        assert!(
            points.iter().flat_map(|point| point.measures.values()).all(|spread| spread.lowest.is_finite())
        );
        assert!(!points.is_empty());
        Some(())
    });
}

#[test]
fn experiments() {
    let samples = [fixture_text("version-1/experiment.json")];
    fuzz(0.1, |rng| {
        let file = ExperimentFile::read(&damaged(&samples, rng)).ok()?;
        assert_eq!(ExperimentFile::read(&file.write()).unwrap().write(), file.write());
        Link::read(&file.link, &mut Registry::of_experiment_file(&file).ok()?).ok().map(drop)
    });
}
