//! The histories of the test run on which a model is most wrong.

use super::{Reference, words};
use crate::Source;
use crate::explore::{Prediction, Scene};
use psr_core::domain::Pair;
use psr_core::numeric::{sort_by, vector::argmax};
use psr_core::score::WARM_UP;
use psr_core::steps::Step;
use serde::Serialize;

const MISTAKES: usize = 5;
const REPLAYED_STEPS: usize = 12;
const OBSERVATIONS_SHOWN: usize = 4;
/// A history is told in the fewest steps within this range that give every true probability to within `SETTLED`.
const TOLD_STEPS: [usize; 2] = [2, 6];
const SETTLED: f64 = 0.02;
/// Two mistakes are alike if they have the same action and true prediction, and the same last step or learned
/// prediction. Probabilities within this gap count as the same.
const ALIKE: f64 = 0.1;

/// A history after which the model's prediction is far from the truth.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Mistake {
    /// Its place among [`Trial::test_steps`](crate::Trial::test_steps): that of the step which is predicted.
    pub place: usize,
    /// The steps that decide the true prediction, in words.
    pub history: String,
    /// The action that comes next, and the observation whose probability is furthest from the truth.
    pub prediction: Prediction,
    /// The steps that lead to it, and last the mistake itself.
    pub moments: Vec<ReplayMoment>,
}

/// The moment before one step of the test run.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ReplayMoment {
    /// The world as it really is.
    pub scene: Scene,
    /// The step before, in words, unless an episode starts here.
    pub last_step: Option<String>,
    /// The action that comes next, in words.
    pub action: String,
    /// What could follow it: all observations, or the likeliest of many.
    pub observations: Vec<Prediction>,
    /// The squared gap to the truth, averaged over all observations.
    pub error: f64,
}

fn are_close(one: &[f64], other: &[f64], gap: f64) -> bool {
    one.iter().zip(other).all(|(one, other)| (one - other).abs() <= gap)
}

struct Examined<'run> {
    predictions: &'run [f64],
    reference: &'run Reference,
    source: &'run Source,
}

impl Examined<'_> {
    fn truth(&self, place: usize) -> &[f64] {
        self.reference.row(&self.reference.truth, place)
    }

    fn learned(&self, place: usize) -> &[f64] {
        self.reference.row(self.predictions, place)
    }

    fn step_before(&self, place: usize) -> Option<Step> {
        (!self.reference.steps[place].starts_episode).then(|| self.reference.steps[place - 1])
    }

    /// Neighbouring steps are often wrong for one reason, and so are counted as alike too.
    fn are_alike(&self, one: usize, other: usize) -> bool {
        let action = |place: usize| self.reference.steps[place].pair.action;
        let last = |place| self.step_before(place).map(|step| step.pair);
        one.abs_diff(other) < REPLAYED_STEPS
            || action(one) == action(other)
                && are_close(self.truth(one), self.truth(other), ALIKE)
                && (last(one) == last(other) || are_close(self.learned(one), self.learned(other), ALIKE))
    }

    fn history(&self, place: usize) -> String {
        let (reference, [fewest, most]) = (self.reference, TOLD_STEPS);
        let mut prediction = vec![0.0; reference.width()];
        let settles = |&count: &usize| {
            reference.predict_from_last_steps(place, count, &reference.usual_belief(count), &mut prediction);
            are_close(&prediction, self.truth(place), SETTLED)
        };
        let count = (fewest..most).find(settles).unwrap_or(most);
        let since_start = reference.steps_since_start(place, count);
        let told = &reference.steps[place - since_start.unwrap_or(count)..place];
        let words = self.source.labels().words(&told.iter().map(|step| step.pair).collect::<Vec<Pair>>());
        match since_start {
            Some(0) => "At the start".into(),
            Some(_) => format!("From the start: {words}"),
            None => format!("… {words}"),
        }
    }

    fn prediction(&self, place: usize, observation: usize, words: String) -> Prediction {
        let [learned, truth] = [self.learned(place), self.truth(place)].map(|row| Some(row[observation]));
        Prediction { words, learned, truth }
    }

    fn moment(&self, place: usize) -> ReplayMoment {
        let (reference, labels, last) = (self.reference, self.source.labels(), self.step_before(place));
        let done = last.map(|step| self.source.plain(Step { pair: reference.effect(step.pair), ..step }));
        let mut shown: Vec<usize> = (0..reference.width()).collect();
        if shown.len() > OBSERVATIONS_SHOWN {
            let weight = |&index: &usize| self.learned(place)[index].max(self.truth(place)[index]);
            sort_by(&mut shown, |left, right| weight(right).total_cmp(&weight(left)));
            shown.truncate(OBSERVATIONS_SHOWN);
        }
        let prediction =
            |index: usize| self.prediction(place, index, labels.observations[index].phrase.clone());
        ReplayMoment {
            scene: Scene::new(Some(&reference.hidden[place]), done.as_ref(), place),
            last_step: last.map(|step| labels.words(&[step.pair])),
            action: labels.actions[usize::from(reference.steps[place].pair.action)].phrase.clone(),
            observations: shown.into_iter().map(prediction).collect(),
            error: reference.error_at(self.predictions, place),
        }
    }

    fn mistake(&self, place: usize) -> Mistake {
        let gaps =
            self.learned(place).iter().zip(self.truth(place)).map(|(learned, truth)| (learned - truth).abs());
        let observation = argmax(gaps);
        let pair = Pair::new(self.reference.steps[place].pair.action.into(), observation);
        let first = place - self.reference.steps_since_start(place, REPLAYED_STEPS).unwrap_or(REPLAYED_STEPS);
        Mistake {
            place,
            history: self.history(place),
            prediction: self.prediction(place, observation, self.source.labels().words(&[pair])),
            moments: (first..=place).map(|place| self.moment(place)).collect(),
        }
    }
}

/// Goes through the scored steps from the largest error down, and skips each that is like one already taken.
pub(super) fn worst(predictions: &[f64], reference: &Reference, source: &Source) -> Vec<Mistake> {
    let examined = Examined { predictions, reference, source };
    let with_error = |place| (place, reference.error_at(predictions, place));
    let mut errors: Vec<(usize, f64)> = (WARM_UP..reference.steps.len()).map(with_error).collect();
    sort_by(&mut errors, |left, right| right.1.total_cmp(&left.1));
    let (mut taken, mut mistakes) = (Vec::new(), Vec::<Mistake>::new());
    for (place, error) in errors {
        if mistakes.len() == MISTAKES || error < words::ROUNDING {
            break;
        }
        if !taken.iter().any(|&other| examined.are_alike(place, other)) {
            taken.push(place);
            let new = examined.mistake(place);
            let reads_the_same =
                |old: &Mistake| old.history == new.history && old.prediction.words == new.prediction.words;
            if !mistakes.iter().any(reads_the_same) {
                mistakes.push(new);
            }
        }
    }
    mistakes
}
