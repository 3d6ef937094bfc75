use super::estimate::{Counter, Estimate, Shrinkage, logarithm};
use super::features::Feature;
use super::*;
use crate::learner::hidden::testing::{blanked, finish, simulate};
use crate::learner::paced::Pace;

fn history(world: &str, missing: f64) -> History {
    let ((task, steps), pace) = (simulate(world, 400, Some(130)), Pace::default());
    let mut history = finish(History::new(task.alphabet, &blanked(&steps, missing, 1), &pace));
    finish(history.fill_columns(&pace));
    history
}

#[test]
fn the_logarithm_is_as_exact_as_its_numbers() {
    for number in [1e-20f32, 1e-3, 0.7, 0.71, 0.999_99, 1.0, 1.41, 1.42, 3e9] {
        assert!((logarithm(number) - number.ln()).abs() <= 3e-7 * number.ln().abs(), "{number}");
    }
}

#[test]
fn every_answer_follows_from_those_before_it() {
    let history = history("shuttle", 0.1);
    let questions =
        history.near.iter().chain(&history.far).filter(|&&question| question != Feature::Action(0));
    for &question in questions {
        for step in (1..400).filter(|&step| history.times[step as usize] > 0) {
            let mut before = |asked| history.answers(asked, &[step - 1])[0];
            let answer = question.after(history.pairs[step as usize - 1], &history.symbols, &mut before);
            assert_eq!(answer, history.answers(question, &[step])[0], "{question:?} at {step}");
        }
    }
}

#[test]
fn a_gain_is_what_counting_again_without_each_step_gives() {
    let history = history("maze-4x3", 0.0);
    let (observation, question) = (|step: u32| history.pairs[step as usize].observation, Feature::Pair(1));
    let mut steps: Vec<u32> = (0..400).collect();
    steps.sort_by_key(|&step| observation(step));
    let root = Estimate::new(&steps, &history.pairs, Shrinkage::WITTEN_BELL, &|_| 0.1);
    let answers = history.answers(question, &steps);
    let gains = Counter::new(history.answer_count()).gains(&answers, &root.cells);
    for (shrinkage, gain) in Shrinkage::CHOICES.into_iter().zip(gains) {
        let step_gain = |(&step, answer): (&u32, &u32)| {
            let alike = steps.iter().zip(&answers).filter(|other| other.1 == answer && *other.0 != step);
            let others: Vec<u32> = alike.map(|other| *other.0).collect();
            let mut child = Estimate::new(&others, &history.pairs, shrinkage, &|_| 0.1);
            child.set_shares(&child.cells.iter().map(|cell| cell.count.into()).collect::<Vec<_>>());
            let own = child.cells.iter().find(|cell| cell.observation == observation(step));
            (own.map_or(0.0, |cell| cell.share) / f64::from(root.left_out(observation(step))) + child.escape)
                .ln()
        };
        let expected: f64 = steps.iter().zip(&answers).map(step_gain).sum();
        assert!((f64::from(gain) - expected).abs() < 1e-2, "{shrinkage:?}: {gain} against {expected}");
    }
}
