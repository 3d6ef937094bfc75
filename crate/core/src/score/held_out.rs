use super::test_run::WARM_UP;
use super::{KnownLabels, LabelLoss};
use crate::model::{ForwardFilter, Model};
use crate::steps::Log;
use alloc::vec;

/// A frozen model's loss on the part of a log that is never trained on.
pub fn score_held_out(log: &Log, known: &KnownLabels, model: &Model) -> LabelLoss {
    let (mut filter, mut prediction) = (ForwardFilter::new(model), vec![0.0; model.alphabet.observations]);
    let mut loss = LabelLoss::new(known.escape);
    for (index, step) in log.steps.iter().enumerate().skip(log.training_length().saturating_sub(WARM_UP)) {
        filter.take(*step, |filter| {
            if index >= log.training_length() && !step.pair.is_missing() {
                filter.predict(step.pair.action, &mut prediction);
                loss.add(known.cost(&prediction, step.pair.observation, log.label_of(step)));
            }
        });
    }
    loss
}
