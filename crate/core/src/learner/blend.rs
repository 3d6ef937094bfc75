//! For the best predictions alone: a mixture of `auto`, `recurrent` and `markov`.
//!
//! Rule: fit each to most of the steps, and choose by EM the weights whose mixture best predicts the rest. Then fit
//! each again to all the steps, and share its weight between its two models.
//! Source: stacking, as in Smyth and Wolpert 1999.

use super::figure::{Bar, Diagram, Figure, Subject};
use super::methods::{Auto, Markov, Recurrent};
use super::paced::{Pace, Paced, Shared};
use super::pieces::{Piece, pieces};
use super::{BatchLearner, LearnError, Learner, Method, Needs, OnlineLearner, Problem, Progress, Start};
use super::{Task, TestNamer, Training};
use crate::model::{Dynamics, Guard, Model, Part};
use crate::numeric::Rng;
use crate::numeric::vector::{add_scaled, dot, normalise};
use crate::settings;
use crate::steps::Step;
use alloc::{boxed::Box, format, string::String, sync::Arc, vec, vec::Vec};

const PARTS: usize = 3;
const HELD_OUT_ONE_IN: usize = 6;
/// With more steps than this, under a tenth are held out, and a second fit would not repay its time.
const MOST_STEPS_TO_REFIT: usize = 300_000;
/// A learner with less weight than this is left out.
const LEAST_WEIGHT: f64 = 0.03;
/// The share of a learner's weight that goes to its model of all the steps.
const REFITTED_SHARE: f64 = 0.6;
const EM_ITERATIONS: usize = 200;
/// The steps that an online learner takes in one slice.
const SLICE_STEPS: usize = 20_000;

settings! {
    /// `blend`: a mixture of three learners. It has no settings.
    pub struct Blend {}
}

impl Method for Blend {
    const NAME: &str = "blend";
    const TITLE: &str = "Blend";
    const ABOUT: &str = "Mixes the predictions of auto, recurrent and markov, weighted by how well they predict held-out steps. Choose it on a real log when only the predictions matter: it has no states to explain or to plan in.";
    const TAKES_MISSING: bool = true;
    const START: Start<Self> = Start::Batch(|_, task, training| {
        Box::new(Paced::new(BlendLearner::default(), |pace, shared| async move {
            blend(task, training, &pace, shared).await
        }))
    });

    fn check(&self, problem: Problem) -> Result<Needs, LearnError> {
        Auto::default().check(problem)
    }
}

enum Fitting {
    Online(Box<dyn OnlineLearner>),
    Batch(Box<dyn BatchLearner>),
}

fn start<Own: Method>(task: Task, training: Arc<Training>) -> Fitting {
    match Own::START {
        Start::Online(start) => Fitting::Online(start(&Own::default(), task)),
        Start::Batch(start) => Fitting::Batch(start(&Own::default(), task, training)),
        Start::Direct(_) => unreachable!("every part works in slices"),
    }
}

type Starter = fn(Task, Arc<Training>) -> Fitting;

/// The quickest comes first, so that there is soon a model to show.
const LEARNERS: [(&str, Starter); PARTS] =
    [(Markov::NAME, start::<Markov>), (Auto::NAME, start::<Auto>), (Recurrent::NAME, start::<Recurrent>)];

/// Runs a learner to its end, as one of the two fits of each.
async fn fit(fitting: Fitting, steps: &[Step], fits_done: usize, pace: &Pace) -> Result<Model, LearnError> {
    let pause = |share: f64| pace.pause_at((fits_done as f64 + share) / (2 * PARTS) as f64);
    let model = match fitting {
        Fitting::Online(mut learner) => {
            for slice in steps.chunks(SLICE_STEPS) {
                learner.observe(slice);
                pause(0.0).await;
            }
            learner.model()
        }
        Fitting::Batch(mut learner) => {
            while let Progress::Working(share) = learner.work()? {
                pause(share).await;
            }
            learner.model()
        }
    };
    model.ok_or(LearnError::NoModel)
}

/// The steps that are not held out. An episode begins anew after each gap.
fn kept_steps(steps: &[Step], pieces: &[Piece]) -> Vec<Step> {
    let (mut kept, mut after_gap) = (Vec::new(), false);
    for piece in pieces {
        if !piece.is_held_out {
            let first = kept.len();
            kept.extend_from_slice(&steps[piece.steps.clone()]);
            kept[first].starts_episode |= after_gap;
        }
        after_gap = piece.is_held_out;
    }
    kept
}

/// The probability that a model gives each held-out observation.
async fn held_out_probabilities(model: &Model, steps: &[Step], pieces: &[Piece], pace: &Pace) -> Vec<f64> {
    let (mut probabilities, mut prediction) = (Vec::new(), vec![0.0; model.alphabet.observations]);
    let width = model.start().vector.len() + 1;
    for piece in pieces.iter().filter(|piece| piece.is_held_out) {
        let mut state = model.start();
        for (place, &Step { pair, .. }) in
            steps[..piece.steps.end].iter().enumerate().skip(piece.warm_up_from)
        {
            if place >= piece.steps.start && !pair.is_missing() {
                model.predict(&state, pair.action, &mut prediction);
                probabilities.push(prediction[usize::from(pair.observation)]);
            }
            model.update(&mut state, pair);
            pace.spend(4 * width as u64 * (width + prediction.len()) as u64).await;
        }
    }
    probabilities
}

/// The likeliest weights, after one more step for each part that only it predicts.
fn likeliest_weights(probabilities: &[Vec<f64>]) -> Vec<f64> {
    let mut weights = vec![1.0 / probabilities.len() as f64; probabilities.len()];
    for _ in 0..EM_ITERATIONS {
        let mut inverses = vec![f64::MIN_POSITIVE; probabilities.first().map_or(0, Vec::len)];
        weights.iter().zip(probabilities).for_each(|(&weight, own)| add_scaled(&mut inverses, weight, own));
        inverses.iter_mut().for_each(|mixed| *mixed = 1.0 / *mixed);
        weights
            .iter_mut()
            .zip(probabilities)
            .for_each(|(weight, own)| *weight = 1.0 + *weight * dot(own, &inverses));
        normalise(&mut weights);
    }
    weights
}

/// The models so far, each with its learner's place in `LEARNERS`.
#[derive(Default)]
struct BlendLearner {
    parts: Vec<(usize, Part)>,
    is_weighted: bool,
    notes: Vec<String>,
}

async fn blend(mut task: Task, training: Arc<Training>, pace: &Pace, mut shared: Shared<BlendLearner>) {
    let steps = &training.steps;
    let pieces = pieces(steps, HELD_OUT_ONE_IN, &mut task.rng);
    let mut next_task =
        || Task { rng: Rng::from_word(task.rng.word()), alphabet: task.alphabet, core_tests: None };
    let (kept, mut probabilities) = (Arc::new(Training::new(kept_steps(steps, &pieces))), Vec::new());
    for (learner, (name, start)) in LEARNERS.into_iter().enumerate() {
        match fit(start(next_task(), kept.clone()), &kept.steps, learner, pace).await {
            Ok(model) => {
                probabilities.push(held_out_probabilities(&model, steps, &pieces, pace).await);
                shared.update(|blend| blend.parts.push((learner, Part { weight: 1.0, model })));
            }
            Err(cause) => shared.update(|blend| blend.notes.push(format!("It leaves out {name}: {cause}"))),
        }
    }
    drop(kept);
    let weights = likeliest_weights(&probabilities);
    let chosen: Vec<usize> = shared.update(|blend| {
        blend.parts.iter_mut().zip(weights).for_each(|((_, part), weight)| part.weight = weight);
        blend.parts.retain(|(_, part)| part.weight >= LEAST_WEIGHT);
        blend.is_weighted = true;
        blend.parts.iter().map(|&(learner, _)| learner).collect()
    });
    if steps.len() > MOST_STEPS_TO_REFIT {
        return;
    }
    for (place, learner) in chosen.into_iter().enumerate() {
        let fitting = LEARNERS[learner].1(next_task(), training.clone());
        if let Ok(model) = fit(fitting, steps, PARTS + learner, pace).await {
            shared.update(|blend| {
                let weight = REFITTED_SHARE * blend.parts[place].1.weight;
                blend.parts[place].1.weight -= weight;
                blend.parts.push((learner, Part { weight, model }));
            });
        }
    }
}

impl BlendLearner {
    fn total_weight(&self) -> f64 {
        self.parts.iter().map(|(_, part)| part.weight).sum()
    }
}

impl Learner for BlendLearner {
    fn model(&self) -> Option<Model> {
        let (alphabet, total) = (self.parts.first()?.1.model.alphabet, self.total_weight());
        let part = |(_, Part { weight, model }): &(usize, Part)| Part {
            weight: weight / total,
            model: Model { core_tests: Vec::new(), ..model.clone() },
        };
        let dynamics = Dynamics::Mixture(self.parts.iter().map(part).collect());
        Some(Model::new(alphabet, dynamics, Guard::default()))
    }

    fn snapshot(&self, _name_of: TestNamer) -> Vec<Diagram> {
        if !self.is_weighted {
            return Vec::new();
        }
        let mut bars = LEARNERS.map(|(name, _)| Bar { label: name.into(), value: 0.0, marked: false });
        for (learner, part) in &self.parts {
            bars[*learner].value += part.weight / self.total_weight();
            bars[*learner].marked = true;
        }
        vec![Diagram {
            subject: Subject::MixtureWeights,
            figure: Figure::Bars { axis: "Weight", log: false, bars: bars.into(), threshold: None },
        }]
    }

    fn notes(&self) -> Vec<String> {
        self.notes.clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learner::hidden::testing::{bits, blanked, learn, simulate};

    /// Where each step is predicted by one part alone, the weights are the parts' shares of the steps.
    #[test]
    fn weights_are_those_worked_by_hand() {
        let alone =
            |own: core::ops::Range<usize>| (0..10).map(|step| f64::from(own.contains(&step))).collect();
        let weights = likeliest_weights(&[alone(0..7), alone(7..10), alone(0..0)]);
        for (weight, count) in weights.into_iter().zip([8.0, 4.0, 1.0]) {
            assert!((weight - count / 13.0).abs() < 1e-12);
        }
        assert_eq!(likeliest_weights(&[Vec::new(), Vec::new()]), [0.5; 2]);
    }

    #[test]
    fn the_parts_that_are_weighed_see_no_held_out_step_and_no_false_neighbours() {
        let (mut task, mut steps) = simulate("tiger", 3000, None);
        steps.iter_mut().zip(0..).for_each(|(step, place)| step.reward = f64::from(place));
        let pieces = pieces(&steps, HELD_OUT_ONE_IN, &mut task.rng);
        let kept = kept_steps(&steps, &pieces);
        let held_out = pieces.iter().filter(|piece| piece.is_held_out).flat_map(|piece| piece.steps.clone());
        let mut places: Vec<usize> = kept.iter().map(|step| step.reward as usize).chain(held_out).collect();
        places.sort();
        assert!(kept.len() < 2700 && places.into_iter().eq(0..3000));
        assert!(
            kept.windows(2).all(|both| both[1].starts_episode == (both[1].reward != both[0].reward + 1.0))
        );
    }

    #[test]
    fn it_predicts_the_weighted_mean_of_its_parts_and_about_as_well_as_the_best() {
        let (task, steps) = simulate("float-reset", 9000, Some(30));
        let (training, test) = (blanked(&steps[..3000], 0.03, 1), &steps[3000..]);
        let model = learn(&Blend {}, task, &training);
        let Dynamics::Mixture(parts) = &model.dynamics else { panic!("it is no mixture") };
        let best = parts.iter().map(|part| bits(&part.model, test)).fold(f64::MAX, f64::min);
        assert!(parts.len() > 2 && bits(&model, test) < best + 0.01);

        let last = |model: &Model| {
            let mut state = model.start();
            test[..9].iter().for_each(|step| model.update(&mut state, step.pair));
            model.probability(&state, &[test[9].pair])
        };
        let mean: f64 = parts.iter().map(|part| part.weight * last(&part.model)).sum();
        assert!((last(&model) - mean).abs() < 1e-12);
    }
}
