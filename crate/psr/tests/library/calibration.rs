//! How often an analysis is wrong. The tests that are ignored are the full runs behind docs/analysis.md.

use crate::generated::{self, Hmm, likeliest};
use psr::findings::Conclusion::{No, Yes};
use psr::methods::Auto;
use psr::numeric::Rng;
use psr::{Dataset, FittedModel};

type Kind = fn(&mut Rng, usize) -> Dataset;

/// Each kind of log, with the questions to which a yes is false.
const WITHOUT: [(&str, Kind, &[usize]); 5] = [
    ("coins", generated::coin, &[0, 1, 2]),
    ("chains", generated::chain, &[2]),
    ("chains with idle actions", generated::chain_with_idle_actions, &[2]),
    ("copying chains", generated::copying_chain, &[2]),
    ("biased episodes", generated::biased_episodes, &[1]),
];

fn rng(seed: u64, steps: usize) -> Rng {
    Rng::from_word(seed << 32 | steps as u64)
}

/// For each log, whether each question got a yes.
fn yeses(kind: Kind, logs: u64, steps: usize) -> impl Iterator<Item = [bool; 3]> {
    (0..logs).map(move |seed| {
        let answers = psr::analyse(&kind(&mut rng(seed, steps), steps)).unwrap().answers();
        [answers.past_helps, answers.order_matters, answers.beyond_last_k]
            .map(|answer| answer.unwrap() == Yes)
    })
}

fn false_yeses_are_rare(logs: u64, sizes: &[usize]) {
    for (name, kind, questions) in WITHOUT {
        for &steps in sizes {
            let wrong = yeses(kind, logs, steps)
                .filter(|yeses| questions.iter().any(|&question| yeses[question]))
                .count();
            println!("{name}, {steps} steps: {wrong} of {logs} have a false yes");
            assert!(20 * wrong as u64 <= logs, "{name}, {steps} steps: {wrong}");
        }
    }
}

fn sticky_states_are_found(logs: u64) {
    let found = yeses(generated::sticky_states, logs, 9000).filter(|yeses| *yeses == [true; 3]).count();
    println!("sticky states: {found} of {logs} get three yeses");
    assert!(10 * found as u64 >= 9 * logs);
}

/// The share of the steps that are decoded rightly, where each decoded state stands for the true one that it meets most.
fn accuracy(decoded: &[usize], truth: &[usize]) -> f64 {
    let mut meetings = vec![[0u32; 8]; decoded.iter().max().unwrap() + 1];
    decoded.iter().zip(truth).for_each(|(&own, &real)| meetings[own][real] += 1);
    meetings.iter().map(|counts| f64::from(*counts.iter().max().unwrap())).sum::<f64>() / truth.len() as f64
}

/// The number of states, and how many points it decodes new steps worse than the true model does.
fn decoding(model: &FittedModel, hmm: &Hmm, rng: &mut Rng) -> (usize, f64) {
    let ((data, truth), mut decoded) = (hmm.sample(rng, 20_000), Vec::new());
    model
        .replay(&data)
        .unwrap()
        .each_smoothed(&mut |row| decoded.push(likeliest(row.iter().copied())))
        .unwrap();
    (
        model.states().unwrap().count(),
        100.0 * (accuracy(&hmm.decode(&data), &truth) - accuracy(&decoded, &truth)),
    )
}

/// The analysis must find the number of states. `auto` alone has no held-out steps to choose by, so its misses are only counted.
fn hidden_markov_models_are_recovered(each: u64, steps: usize) {
    let (mut fits_missed, mut most_lost) = (0, 0.0f64);
    for (states, seed) in (2..=6).flat_map(|states| (0..each).map(move |seed| (states, seed))) {
        let rng = &mut rng(seed, states);
        let hmm = Hmm::random(rng, states, steps);
        let data = hmm.sample(rng, steps).0;
        let (analysis, fitted) = (psr::analyse(&data).unwrap(), psr::fit(&data, Auto::default()).unwrap());
        let [shown, fitted] =
            [analysis.model().unwrap(), &fitted].map(|model| decoding(model, &hmm, &mut rng.clone()));
        assert!(
            shown.0 == states && shown.1 <= 2.0 && fitted.1 <= 2.0,
            "{states} states, seed {seed}: {shown:?}, {fitted:?}"
        );
        (fits_missed, most_lost) = (fits_missed + u32::from(fitted.0 != states), most_lost.max(shown.1));
    }
    println!(
        "The analysis loses at most {most_lost:.2} points. auto alone has another number of states {fits_missed} times."
    );
}

#[test]
fn a_false_yes_is_rare_on_short_logs() {
    false_yeses_are_rare(20, &[100, 400]);
}

/// The network beats the counts on several of these, by using more of the last six steps.
#[test]
fn a_chain_of_many_weak_influences_has_nothing_beyond_its_last_steps() {
    let wrong = yeses(generated::copying_chain, 20, 3000).filter(|yeses| yeses[2]).count();
    assert!(wrong <= 1, "{wrong} of 20 is over 5%");
}

#[test]
fn sticky_states_get_three_yeses() {
    sticky_states_are_found(2);
}

#[test]
fn a_hidden_markov_model_gets_its_states_and_is_decoded() {
    hidden_markov_models_are_recovered(1, 10_000);
}

#[test]
#[ignore = "takes minutes"]
fn in_full_a_false_yes_is_rare() {
    false_yeses_are_rare(100, &[100, 300, 1000, 3000]);
}

#[test]
#[ignore = "takes minutes"]
fn in_full_a_false_yes_is_rare_on_long_logs() {
    false_yeses_are_rare(100, &[9000]);
}

#[test]
#[ignore = "takes minutes"]
fn in_full_a_false_no_is_rare() {
    let is_missed = |&seed: &u64| {
        psr::analyse(&generated::faint_memory(&mut rng(seed, 0), 4100)).unwrap().answers().past_helps
            == Some(No)
    };
    let missed = (0..100).filter(is_missed).count();
    println!("faint memory: {missed} of 100 get a no");
    assert!(missed <= 10);
}

#[test]
#[ignore = "takes minutes"]
fn in_full_sticky_states_get_three_yeses() {
    sticky_states_are_found(100);
}

#[test]
#[ignore = "takes minutes"]
fn in_full_hidden_markov_models_are_recovered() {
    hidden_markov_models_are_recovered(10, 10_000);
}
