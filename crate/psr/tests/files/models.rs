use crate::{
    assert_breaks, assert_mentions, distributions, fit, fixture_text, predictions, small_blend,
    try_predictions,
};
use psr::formats::log::Case;
use psr::formats::model_file::{ModelDamage::*, ModelFile};
use psr::formats::{FileKind, FormatError, JsonError};
use psr::{Dataset, Fit, FittedModel, LearnerConfig, Reading};
use serde_json::{Value, json};

fn refusal(model: &FittedModel, log: &str) -> FormatError {
    try_predictions(model, log).unwrap_err().format_error().unwrap().clone()
}

fn clean() -> String {
    fixture_text("logs/clean.csv")
}

#[test]
fn the_model_of_every_learner_reloads_to_the_same_bits() {
    let mut fitted = Vec::new();
    let data = Dataset::parse("log.csv", &clean(), &Reading::default()).unwrap();
    for learner in LearnerConfig::builtins() {
        let name = learner.name();
        // Some must be given the true core tests, which a log does not have.
        let Ok(fit) = Fit::new(&data, learner, 1) else { continue };
        let model = fit.finish().unwrap();
        let reloaded = FittedModel::from_json(&model.to_json().unwrap()).unwrap();
        assert_eq!((&reloaded, model.training_steps()), (&model, 240));
        assert_eq!(predictions(&reloaded, &clean()), predictions(&model, &clean()));
        assert_eq!(distributions(&predictions(&reloaded, &fixture_text("logs/new-symbol.csv"))).len(), 240);
        fitted.push(name);
    }
    assert!(
        ["auto", "cg", "mcts", "tpsr", "markov", "recurrent", "blend"]
            .iter()
            .all(|name| fitted.contains(name)),
        "{fitted:?}"
    );
}

#[test]
fn a_new_action_is_predicted_by_the_average_and_a_missing_column_is_refused() {
    let model = fit(&clean(), &Reading::default(), "cg");
    let first = |action: &str| {
        distributions(&predictions(&model, &format!("action,observation\n{action},left\nopen,left\n")))[0][0]
    };
    assert!((first("jump") - (first("listen") + first("open")) / 2.0).abs() < 1e-15);
    assert_mentions(&refusal(&model, "observation,x\nleft,1\n"), "has 2 actions|no action column|--action x");
}

#[test]
fn a_later_log_is_read_as_the_first_was() {
    let reading = Reading { observation: Some("level".into()), bins: Some(2), ..Reading::default() };
    let model = fit("level\n1\n3\n1\n3\n1\n", &reading, "markov");
    let model = FittedModel::from_json(&model.to_json().unwrap()).unwrap();
    assert_eq!(predictions(&model, "LEVEL\n-7\n2.5\n"), predictions(&model, "observation\n1\n3\n"));

    let (model, shouted) = (fit(&clean(), &Reading::default(), "markov"), clean().to_uppercase());
    assert_mentions(&refusal(&model, &shouted), "action “LISTEN”|the model's “listen”|--case merge");
    let merged = model.parse_log(&shouted, &Reading { case: Some(Case::Merge), ..Reading::default() });
    assert!(model.replay(&merged.unwrap()).unwrap().notes().is_empty());
}

#[test]
fn a_model_of_rewards_scores_a_log_whose_reward_never_changes_but_needs_the_column() {
    let reading = Reading { observe_rewards: Some(true), ..Reading::default() };
    let log = "observation,reward\na,0\na,1\nb,0\n";
    let model = fit(log, &reading, "markov");
    let first = |log: &str| distributions(&predictions(&model, log))[..2].to_vec();
    assert_eq!(first("observation,reward\na,0\nb,0\n"), first(log));
    assert_mentions(&refusal(&model, "observation\na\n"), "no column “reward”|“observation”");
}

#[test]
fn a_damaged_model_is_refused_with_the_reason() {
    let refusal = |file: &str, place: &str, value| {
        let mut stored: Value = serde_json::from_str(&fixture_text(&format!("version-1/{file}"))).unwrap();
        (stored["escape"], stored["unseen"]) = (json!(0.1), json!([]));
        *stored.pointer_mut(place).unwrap() = value;
        ModelFile::read(&stored.to_string()).unwrap_err()
    };
    let kind = FileKind::Model;
    assert_breaks(
        &refusal("model.json", "/version", json!(3)),
        None,
        JsonError::NewerVersion { kind, version: 3 },
    );
    assert_breaks(&refusal("model.json", "/format", json!("other")), None, JsonError::NoFormat(kind));
    for (file, place, value, rule) in [
        ("model.json", "/observations", json!(["left", "left"]), Labels),
        ("model.json", "/normaliser", json!([1]), Normaliser),
        ("model.json", "/start", json!(null), NoDynamics),
        ("model.json", "/operators/0/action", json!(9), OperatorPair),
        ("model.json", "/operators/0/entries/0/1", json!(99), OperatorEntry),
        ("model.json", "/core_tests", json!([[[0, 9]]]), CoreTest),
        ("model.json", "/escape", json!(1), Escape),
        ("model.json", "/unseen", json!([2]), Unseen),
        ("model.json", "/guard/floor", json!(-1), Guard(psr::model::GuardError::Shares)),
        ("model.json", "/guard/mix", json!(0.5), Guard(psr::model::GuardError::Memoryless)),
        ("model.json", "/guard/restart_state", json!([]), Guard(psr::model::GuardError::RestartState)),
        ("model.json", "/log/edges", json!([2, 1]), BinEdges),
        ("markov.json", "/markov/order", json!(99), MarkovTable),
        ("markov.json", "/markov/contexts", json!([]), MarkovTable),
        ("markov.json", "/markov/contexts/0/longer/0/1", json!(9999), MarkovTable),
        ("markov.json", "/markov/contexts/0/counts/0/0/observation", json!(7), MarkovTable),
    ] {
        assert_breaks(&refusal(file, place, value), None, rule);
    }
    let cut = ModelFile::read(&fixture_text("version-1/model.json")[..200]).unwrap_err();
    assert_breaks(&cut, None, JsonError::CutShort { kind: Some(kind), line: 4 });
}

#[test]
fn a_damaged_network_or_blend_is_refused_with_the_reason() {
    let refusal = |place: &str, value| {
        let mut stored = small_blend();
        *stored.pointer_mut(place).unwrap() = value;
        ModelFile::read(&stored.to_string()).unwrap_err()
    };
    assert!(ModelFile::read(&small_blend().to_string()).is_ok());
    for (place, value, rule) in [
        ("/blend", json!([]), BlendWeights),
        ("/blend/0/weight", json!(0.9), BlendWeights),
        ("/blend/0/start", json!(null), NoDynamics),
        ("/blend/0/guard/floor", json!(2), Guard(psr::model::GuardError::Shares)),
        ("/blend/1/recurrent/action_classes", json!([0]), Network),
        ("/blend/1/recurrent/observation_classes/0", json!(65535), Network),
        ("/blend/1/recurrent/priors/0", json!(0), Network),
        ("/blend/1/recurrent/weights", json!([1]), Network),
        ("/blend/1/recurrent/weights/5", json!(1e30), Network),
    ] {
        assert_breaks(&refusal(place, value), None, rule);
    }
    let many = refusal("/blend", json!(vec![&small_blend()["blend"][0]; 21]));
    assert!(many.to_string().contains("20 parts in a blend"), "{many}");
}
