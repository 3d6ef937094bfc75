use super::{KnownLabels, LabelLoss, Predictions, WARM_UP};
use crate::model::{ForwardFilter, Model};
use crate::steps::{Log, Step};
use alloc::vec;

/// The part of a log that is never trained on, after the last training steps as a warm-up.
pub fn held_out_steps(log: &Log) -> &[Step] {
    &log.steps[log.training_length().saturating_sub(WARM_UP)..]
}

/// Each of [`held_out_steps`], with whether it is scored.
fn marked_steps(log: &Log) -> impl Iterator<Item = (&Step, bool)> {
    let warm_up = log.training_length().min(WARM_UP);
    let steps = held_out_steps(log).iter().enumerate();
    steps.map(move |(index, step)| (step, index >= warm_up && !step.pair.is_missing()))
}

/// A frozen model's loss on the part of a log that is never trained on.
pub fn score_held_out(log: &Log, known: &KnownLabels, model: &Model) -> LabelLoss {
    let (mut filter, mut prediction) = (ForwardFilter::new(model), vec![0.0; model.alphabet.observations]);
    let mut loss = LabelLoss::new(known.escape);
    for (step, is_scored) in marked_steps(log) {
        filter.take(*step, |filter| {
            if is_scored {
                filter.predict(step.pair.action, &mut prediction);
                loss.add(known.cost(&prediction, step.pair.observation, log.label_of(step)));
            }
        });
    }
    loss
}

/// The same for predictions of [`held_out_steps`] that were made elsewhere.
pub fn score_held_out_predictions(log: &Log, known: &KnownLabels, predictions: Predictions) -> LabelLoss {
    let mut loss = LabelLoss::new(known.escape);
    for ((step, _), prediction) in marked_steps(log).zip(predictions).filter(|((_, is_scored), _)| *is_scored)
    {
        loss.add(known.cost(&prediction, step.pair.observation, log.label_of(step)));
    }
    loss
}
