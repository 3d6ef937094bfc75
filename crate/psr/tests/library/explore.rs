//! The explorer, questions and visited states, against answers worked by hand.

use crate::support::{self, finished_in};
use psr::domain::{Domain, Labels, Outcome, Pair};
use psr::explore::{Explorer, Question, VisitedStates, state_graph};
use psr::learner::figure::Figure;
use psr::{Dataset, Registry, Source, Trial};

const FLOAT: u16 = 0;
const RESET: u16 = 1;

fn finished(domain: &str, extra: &str) -> Trial {
    support::finished(&format!("domain={domain} learner=cg steps=30000 checkpoints=last {extra}"))
}

fn explorer(trial: &Trial) -> Explorer {
    let mut explorer = Explorer::new(trial);
    explorer.follow(trial);
    explorer
}

fn question(history: &[(usize, usize)], test: &[(usize, usize)]) -> Question {
    let pairs = |steps: &[(usize, usize)]| steps.iter().map(|step| Pair::new(step.0, step.1)).collect();
    Question { history: pairs(history), test: pairs(test) }
}

#[test]
fn floating_from_home_gives_the_published_chances() {
    let mut explorer = explorer(&finished("float-reset", ""));
    explorer.act(Some(RESET)).unwrap();
    assert_eq!(explorer.state(RESET).unwrap().scene.state, Some(0));
    for chance in [1.0, 0.5, 0.5, 0.375, 0.375] {
        let was_home = &explorer.state(RESET).unwrap().observations[1];
        assert!((was_home.truth.unwrap() - chance).abs() < 1e-12);
        assert!((was_home.learned.unwrap() - chance).abs() < 0.15, "{was_home:?}");
        explorer.act(Some(FLOAT)).unwrap();
    }
    assert!(explorer.act(Some(2)).is_err());
}

#[test]
fn a_changed_world_is_explored_and_asked_as_it_is_now() {
    let trial = finished("float-reset", "change_at=10");
    let mut explorer = explorer(&trial);
    explorer.act(Some(FLOAT)).unwrap();
    assert_eq!(explorer.state(FLOAT).unwrap().observations[1].truth, Some(1.0));
    assert_eq!(question(&[], &[(0, 1)]).ask_trial(&trial).unwrap().from_start, Some(1.0));
}

#[test]
fn a_walk_says_when_a_new_episode_has_started() {
    let mut explorer = explorer(&finished("tiger", "episode_length=4"));
    let starts = [(); 5].map(|()| {
        explorer.act(None).unwrap();
        explorer.state(0).unwrap().new_episode
    });
    assert_eq!(starts, [false, false, false, true, false]);
}

#[test]
fn questions_get_the_answers_of_bayes_rule() {
    let reply = question(&[(0, 0)], &[(0, 0)]).ask_trial(&finished("tiger", "")).unwrap();
    let twice_left = 0.85 * 0.85 + 0.15 * 0.15;
    assert!((reply.from_start.unwrap() - twice_left).abs() < 1e-12);
    assert!((reply.learned.unwrap() - twice_left).abs() < 0.1);

    let trial = finished("float-reset", "");
    let reply = question(&[], &[(1, 1)]).ask_trial(&trial).unwrap();
    // The balance equations of the five places under random actions give home 153 / 209.
    assert!((reply.mid_run.unwrap() - 153.0 / 209.0).abs() < 1e-9, "{reply:?}");
    assert_eq!(reply.from_start, Some(1.0));
    assert!(question(&[(0, 1)], &[]).ask_trial(&trial).unwrap().impossible);
    assert!(question(&[], &[(0, 2)]).ask_trial(&trial).is_err());
}

#[test]
fn tigers_true_states_lie_on_a_line() {
    let truth = VisitedStates::new(&finished("tiger", "")).unwrap().truth.unwrap();
    assert!(truth.iter().all(|point| point[1].abs() < 1e-9));
    assert!(truth.iter().any(|point| point[0] > 0.3) && truth.iter().any(|point| point[0] < -0.3));
}

#[test]
fn visited_states_coincide_where_a_model_of_another_kind_is_right() {
    let places = || ["one", "two", "three"].map(String::from).to_vec();
    let labels = Labels::plain(["wait"], places());
    let wheel = Domain::explicit(labels, places(), vec![1.0, 0.0, 0.0], None, &mut |_, state, outcomes| {
        let next = (state + 1) % 3;
        outcomes.push(Outcome { next: next as u32, observation: next as u16, probability: 1.0, reward: 0.0 });
    });
    let mut registry = Registry::default();
    registry.add_source(Source::world("wheel", wheel).unwrap());
    let cloud = VisitedStates::new(&finished_in(&mut registry, "domain=wheel learner=markov")).unwrap();
    for (truth, learned) in cloud.truth.unwrap().iter().zip(&cloud.learned) {
        assert!(truth[0].hypot(truth[1]) > 1.0);
        assert!((truth[0] - learned[0]).hypot(truth[1] - learned[1]) < 0.01);
    }
}

#[test]
fn a_log_is_replayed_without_a_truth() {
    let mut registry = Registry::default();
    registry
        .add_source(Dataset::from_sequences([["tick", "tock"].repeat(150)]).unwrap().named("clock").into());
    let trial = finished_in(&mut registry, "domain=clock learner=markov");
    let moment = explorer(&trial).state(0).unwrap();
    assert_eq!(moment.last_step.unwrap(), "see tock");
    assert!(moment.observations[0].learned.unwrap() > 0.9 && moment.observations[0].truth.is_none());
    assert!(VisitedStates::new(&trial).unwrap().truth.is_none());
}

#[test]
fn the_state_graph_has_each_moves_chance_under_a_random_action() {
    let source = Source::builtin("tiger").unwrap();
    let Some(Figure::Graph { edges, .. }) = state_graph(source.domain().unwrap()) else { panic!("no graph") };
    assert_eq!((edges[1].from, edges[1].to, edges[1].label.as_str()), (0, 1, "open-left, open-right"));
    assert!((edges[1].probability - 1.0 / 3.0).abs() < 1e-12);
}
