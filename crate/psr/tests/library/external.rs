//! Learners of other languages, with Rust standing in for the language.

use crate::support::{experiment, experiment_in};
use psr::domain::Pair;
use psr::explore::Question;
use psr::external::{Call, Code, Fault, Instance, Program, Script, Setup};
use psr::steps::Step;
use psr::{Dataset, Experiment, LearnerConfig, Registry};
use std::sync::{Arc, Mutex};

/// The steps of each fit, and the calls that followed it.
type Record = Arc<Mutex<Vec<(Vec<Step>, Vec<Call>)>>>;

/// Expects the last observation again, three times in four, and records what it is given.
#[derive(Clone, Default)]
struct Recorder {
    record: Record,
    last: Option<u16>,
}

impl Program for Recorder {
    fn fit(&self, _: Setup, steps: &[Step]) -> Result<Box<dyn Instance>, Fault> {
        self.record.lock().unwrap().push((steps.into(), Vec::new()));
        Ok(Box::new(self.clone()))
    }
}

impl Instance for Recorder {
    fn call(&mut self, calls: &[Call]) -> Result<Vec<Vec<f64>>, Fault> {
        self.record.lock().unwrap().last_mut().unwrap().1.extend(calls);
        let mut predictions = Vec::new();
        for call in calls {
            match (call, self.last) {
                (Call::Reset, _) => self.last = None,
                (Call::Observe(pair), _) => self.last = Some(pair.observation),
                (Call::Predict(_), Some(0)) => predictions.push(vec![0.75, 0.25]),
                (Call::Predict(_), Some(1)) => predictions.push(vec![0.25, 0.75]),
                (Call::Predict(_), _) => predictions.push(vec![0.5, 0.5]),
            }
        }
        Ok(predictions)
    }
}

fn with_recorder(settings: &str) -> (Experiment, Record) {
    let (mut registry, recorder) = (Registry::default(), Recorder::default());
    registry.add_config(LearnerConfig::external("mine", recorder.clone()));
    (experiment_in(&mut registry, &format!("learner=mine {settings}")).unwrap(), recorder.record)
}

#[test]
fn each_checkpoint_is_fitted_afresh_and_predicts_each_test_step_before_it_sees_it() {
    let (experiment, record) = with_recorder("domain=tiger steps=2000 trials=1 episode_length=7");
    let rows = experiment.run().unwrap();
    let grader = experiment.grader(&experiment.sources()[0], 1).unwrap();
    let (training, test): (Vec<Step>, _) = (grader.training_steps().collect(), grader.test_steps());
    let calls = |step: &Step| {
        let reset = step.starts_episode.then_some(Call::Reset);
        reset.into_iter().chain([Call::Predict(step.pair.action), Call::Observe(step.pair)])
    };
    let expected =
        [1000, 2000].map(|steps| (training[..steps].to_vec(), test.iter().flat_map(calls).collect()));
    assert!(*record.lock().unwrap() == expected);

    let chance = |pair: &[Step]| match pair[1].pair.observation == pair[0].pair.observation {
        _ if pair[1].starts_episode => 0.5,
        true => 0.75,
        false => 0.25,
    };
    let bits = test[99..].windows(2).map(|pair| -f64::log2(chance(pair))).sum::<f64>() / 10_000.0;
    assert!((rows[1].bits.unwrap() - bits).abs() < 1e-12);
    assert_eq!((rows[1].abs_4, rows[1].dimension), (None, None));
}

#[test]
fn it_answers_questions_but_its_model_cannot_be_kept() {
    let mut trial = with_recorder("domain=tiger steps=100").0.job(0).start();
    trial.finish().unwrap();
    let heard = |observation| Pair { action: 0, observation };
    let question = Question { history: vec![heard(1)], test: vec![heard(1), heard(0)] };
    assert_eq!(question.ask_trial(&trial).unwrap().learned, Some(0.75 * 0.25));
    let data = Dataset::from_sequences(["abab".chars()]).unwrap();
    for refusal in
        [trial.fitted_model(), psr::fit(&data, LearnerConfig::external("mine", Recorder::default()))]
    {
        assert!(refusal.err().unwrap().to_string().contains("cannot be saved"));
    }
}

const SOURCE: &str =
    "const rank = 5; // at most\r\n  const inner = 1;\nconst half=.5\nconst sum = 1 + 2;\nconst é = 1;\n";

/// Fails with the source that it would have run.
fn echo(script: &Script, _: Setup, _: &[Step]) -> Result<Box<dyn Instance>, Fault> {
    Err(Fault { message: script.source.to_string(), line: Some(3) })
}

#[test]
fn a_link_carries_code_and_a_sweep_rewrites_its_constants() {
    assert_eq!(Code::constants(SOURCE), [("rank".into(), "5".into()), ("half".into(), ".5".into())]);
    let mut registry = Registry::default();
    registry.add_config(Code::learner(Some(echo)));
    let source = format!("code.source={}", Code::pack(SOURCE).unwrap());
    let mut open = |settings: &str| experiment_in(&mut registry, &format!("{settings} {source}"));

    let swept = open("learner=code code.half=-1e-3 sweep=code.rank:7,12").unwrap();
    let again = open(&swept.link().replace(['#', '&'], " ")).unwrap();
    assert_eq!(again.link(), swept.link());
    let report = again.job(1).start().finish().err().unwrap().report();
    assert!(
        report.message.ends_with(&SOURCE.replacen('5', "12", 1).replace(".5", "-0.001")),
        "{}",
        report.message
    );
    assert_eq!(report.line, Some(3));

    assert!(!open("learner=cg code.rank=3").unwrap().link().contains("code"));
    for (settings, cause) in
        [("code.inner=2", "has no line such as"), ("sweep=code.rank:2,alert(1)", "It takes a number")]
    {
        assert!(open(&format!("learner=code {settings}")).unwrap_err().to_string().contains(cause));
    }
    assert!(experiment("learner=code code.source=!").unwrap_err().to_string().contains("code.source"));
    assert!(Code::pack(&" ".repeat(60_001)).unwrap_err().to_string().contains("60,000 bytes of code"));
}
