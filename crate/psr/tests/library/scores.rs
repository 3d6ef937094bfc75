//! Scores on logs, against logs whose making is known.

use crate::support::{finished_in, pairs};
use psr::formats::model_file::ModelFile;
use psr::numeric::{Purpose, Rng};
use psr::{Dataset, Fit, FittedModel, Reading, Registry, Report, Score, Trial};

fn column(labels: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    labels.into_iter().fold("observation\n".into(), |text, label| text + label.as_ref() + "\n")
}

fn fit(text: &str, settings: &str) -> FittedModel {
    let data = Dataset::parse("log.csv", text, &Reading::default()).unwrap();
    let fitted = Fit::from_pairs(&data, &pairs(settings), &Registry::default()).unwrap().finish().unwrap();
    FittedModel::from_json(&fitted.to_json().unwrap()).unwrap()
}

fn score(model: &FittedModel, text: &str) -> Score {
    model.score(&model.parse_log(text, &Reading::default()).unwrap()).unwrap()
}

fn run_as(text: &str, reading: &Reading, settings: &str) -> (Report, Trial) {
    let mut registry = Registry::default();
    registry.add_source(Dataset::parse("log", text, reading).unwrap().into());
    let mut trial = finished_in(&mut registry, &format!("domain=log checkpoints=last {settings}"));
    (trial.report(), trial)
}

fn run(text: &str, settings: &str) -> (Report, Trial) {
    run_as(text, &Reading::default(), settings)
}

const NO_MEMORY: &str = "learner=markov markov.order=0";

#[test]
fn a_score_worked_by_hand() {
    // Witten-Bell smoothing gives a (3 + 2 / 2) / (4 + 2), and the escape is 1 / (4 + 1) + 1 / (4 + 2)².
    let model = fit(&column(["a", "a", "b", "a"]), NO_MEMORY);
    let escape = 41.0f64 / 180.0;
    let data = model.parse_log("episode,observation\n=x,a\n=x,b\ny,new\n", &Reading::default()).unwrap();
    let replay = model.replay(&data).unwrap();
    let scores = replay.score();
    let expected = [2.0 / 9.0 * (1.0 - escape).powi(2), escape / 257f64.powi(4)];
    for (episode, expected) in scores.episodes.iter().zip(expected) {
        assert!((episode.log2_probability - expected.log2()).abs() < 1e-12);
    }
    assert!(replay.score_csv(&scores).starts_with("episode,steps,log2_probability\n'=x,2,-2.915"));
    assert!(replay.notes()[0].contains("1 (“new”), in 1 of 3 steps"));
    let note = scores.note.unwrap();
    assert!(note.starts_with("1 of 3 scored steps") && note.contains("the loss is 1.0850 bits"), "{note}");
}

#[test]
fn all_labels_together_have_a_probability_of_at_most_1() {
    let model = fit(&column(["s1", "s2", "s2", "s3", "s4"]), NO_MEMORY);
    let episodes = (0..2000).map(|label| format!("{label},s{label}\n")).collect::<String>();
    let scores = score(&model, &format!("episode,observation\n{episodes}"));
    let total: f64 = scores.episodes.iter().map(|episode| episode.log2_probability.exp2()).sum();
    assert!(
        1.0 - ModelFile::read(&model.to_json().unwrap()).unwrap().known.escape < total && total < 1.0,
        "{total}"
    );
}

#[test]
fn noise_never_scores_below_its_entropy_and_more_training_scores_better() {
    let mut rng = Rng::new(1, 1, Purpose::Training);
    let labels: Vec<String> = (0..25_000).map(|_| format!("s{}", rng.below(2000))).collect();
    let mut previous = f64::INFINITY;
    for steps in [50, 500, 5000, 20_000] {
        let scores = score(&fit(&column(&labels[..steps]), NO_MEMORY), &column(&labels[20_000..]));
        let saved = scores.bits_per_step;
        assert!(2000f64.log2() < saved && saved < previous, "{steps}: {saved}");
        previous = saved;

        let settings = format!("{NO_MEMORY} steps={steps}");
        let (report, _) = run(&column(&labels), &settings);
        let (bits, online_bits) = (report.rows[0].bits.unwrap(), report.rows[0].online_bits.unwrap());
        assert!((bits - saved).abs() < 0.02, "{steps}: run has {bits}, and score {saved}");
        assert!(online_bits > bits - 0.5, "{steps}: {online_bits} online");
        if steps < 20_000 {
            assert_eq!(report.notes[0][..30], scores.note.unwrap()[..30]);
        }

        // This model has a place for every label, and has seen only some.
        let partial = fit(&column(&labels), &settings);
        let resaved = score(&partial, &column(&labels[20_000..])).bits_per_step;
        assert!((resaved - bits).abs() < 1e-9, "{steps}: run has {bits}, and its model scores {resaved}");
    }
}

#[test]
fn labels_that_are_all_common_or_declared_pay_no_escape() {
    let coin = column(["h", "t"].repeat(100));
    let scores = score(&fit(&coin, NO_MEMORY), &coin);
    assert!((scores.episodes[0].log2_probability + 200.0).abs() < 1e-12 && scores.note.is_none());

    // The last bin, and the last symbol, first occur in the held-out part.
    let rising = column((0..1000).map(|number| number.to_string()));
    let strings = format!("200 3\n{}2 2 2\n", "2 0 1\n".repeat(199));
    for (text, bins) in [(rising, Some(10)), (strings, None)] {
        let (report, _) = run_as(&text, &Reading { bins, ..Reading::default() }, NO_MEMORY);
        assert!(report.rows[0].bits.unwrap() < 11.0 && report.notes.is_empty(), "{report:?}");
    }
}

#[test]
fn markov_thinks_no_known_label_all_but_impossible() {
    let cycle = ["a", "b", "c", "d", "e", "f", "g"];
    let model = fit(&column(cycle.repeat(1000)), "learner=markov markov.order=6");
    let bits = |labels: &[&str]| -score(&model, &column(labels)).episodes[0].log2_probability;
    let skip = bits(&[&cycle[..], &["b"]].concat()) - bits(&cycle);
    assert!((skip - (7.0f64 * 7001.0).log2()).abs() < 0.01, "{skip}");
}
