//! What users have kept from earlier releases must open as it did. Add files for a new version, and change none.

use crate::{assert_mentions, distributions, fixture_text, predictions};
use psr::formats::experiment_file::ExperimentFile;
use psr::formats::{link, results};
use psr::{FittedModel, Link, Registry, RunSettings};

fn assert_opens_whole(text: &str, registry: &mut Registry) -> Link {
    let link = Link::read(text, registry).unwrap();
    let reopened = link::pairs(&link.text()).unwrap();
    for pair in link::pairs(text).unwrap().into_iter().filter(|(key, _)| key != "v") {
        assert!(reopened.contains(&pair), "{pair:?} was lost");
    }
    link
}

/// Each line holds the first steps of the first job's training run, a tab, and the link.
#[test]
fn links_keep_their_settings_and_their_simulated_data() {
    let lines = fixture_text("version-1/links.tsv");
    assert_eq!(lines.lines().count(), 5);
    for (expected, text) in lines.lines().map(|line| line.split_once('\t').unwrap()) {
        let job = assert_opens_whole(text, &mut Registry::default()).experiment.job(0);
        let run = RunSettings { steps: expected.split(' ').count(), ..*job.settings() };
        let training = match job.source().log() {
            Some(log) => log.steps[..run.steps].to_vec(),
            None => job.source().simulate(&run, job.trial()).unwrap().collect(),
        };
        let steps = training.iter().map(|step| format!("{}:{}", step.pair.action, step.pair.observation));
        assert_eq!(steps.collect::<Vec<_>>().join(" "), expected);
    }
}

/// Each line is a link with nothing but its version and learner, a tab, and that link as its release spelled it out.
#[test]
fn a_missing_key_keeps_the_default_of_its_version() {
    let lines = fixture_text("version-1/defaults.tsv");
    assert_eq!(lines.lines().count(), 15);
    for (bare, spelled_out) in lines.lines().map(|line| line.split_once('\t').unwrap()) {
        let link = Link::read(bare, &mut Registry::default()).unwrap();
        let found = link::pairs(&link.text()).unwrap();
        for pair in link::pairs(spelled_out).unwrap().into_iter().filter(|(key, _)| key != "v") {
            assert!(found.contains(&pair), "{bare} no longer has {pair:?}");
        }
    }
}

#[test]
fn models_keep_their_predictions() {
    for (name, log) in [("model", "log"), ("markov", "log"), ("lab", "lab"), ("lab-bins", "lab")] {
        let model = FittedModel::from_json(&fixture_text(&format!("version-1/{name}.json"))).unwrap();
        let expected = distributions(&fixture_text(&format!("version-1/{name}-predictions.csv")));
        for model in [&model, &FittedModel::from_json(&model.to_json().unwrap()).unwrap()] {
            assert_eq!(
                distributions(&predictions(model, &fixture_text(&format!("version-1/{log}.csv")))),
                expected
            );
        }
    }
}

#[test]
fn an_experiment_file_keeps_its_log_and_how_to_read_it() {
    let file = ExperimentFile::read(&fixture_text("version-1/experiment.json")).unwrap();
    assert_eq!(ExperimentFile::read(&file.write()).unwrap().write(), file.write());
    let link = assert_opens_whole(&file.link, &mut Registry::of_experiment_file(&file).unwrap());
    let log = link.experiment.sources()[0].log().unwrap();
    assert_eq!(
        (log.steps.len(), &*log.labels.observations[1].label, &*log.labels.actions[0].label),
        (12, "right", "listen")
    );
}

#[test]
fn a_world_in_a_link_is_refused_if_it_is_damaged_or_unpacks_past_the_limit() {
    let refusal = |name: &str, text: &str, cut: usize| {
        let packed = link::pack(text);
        // Whole groups of four characters are still base64, so it is the inflating that must notice.
        let kept = if cut == 0 { &packed } else { &packed[..(packed.len() - cut) / 4 * 4] };
        Link::read(&format!("domain={name}&file.{name}={kept}"), &mut Registry::default()).unwrap_err()
    };
    let world = fixture_text("pomdp/ok-counts-only.POMDP");
    assert_mentions(&refusal("mine", &" ".repeat(1_000_001), 0), "file.mine|1,000,000 bytes");
    assert_mentions(&refusal("mine", &world, 9), "file.mine|cut short");
    assert_mentions(&refusal("mine", "states: 1\nactions: 0", 0), "file.mine|Line 2");
    assert_mentions(&refusal("tiger", &world, 0), "built-in");
}

/// The log is shuffled, and has dates, rows to leave out, missing steps and two observations, one of them binned.
#[test]
fn version_2_keeps_its_predictions_and_its_held_out_episodes() {
    let text = |name: &str| fixture_text(&format!("version-2/{name}"));
    for (file, name) in [("markov.json", "markov"), ("blend.json.gz", "blend")] {
        let found = predictions(&FittedModel::from_json(&text(file)).unwrap(), &text("log.csv"));
        assert_eq!(distributions(&found), distributions(&text(&format!("{name}-predictions.csv"))));
    }
    let file = ExperimentFile::read(&text("experiment.json")).unwrap();
    assert_eq!(file.write(), text("experiment.json"));
    let link = assert_opens_whole(&file.link, &mut Registry::of_experiment_file(&file).unwrap());
    let [found, expected] = [link.experiment.run().unwrap(), results::read(&text("results.csv")).unwrap()];
    assert_eq!((found[0].steps, found[0].bits), (expected[0].steps, expected[0].bits));
}
