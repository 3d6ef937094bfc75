//! What exactly was run, and the command that repeats it.

use super::Analysis;
use super::words::counted;
use crate::SampleLog;
use psr_core::cross_validation::{
    BITS_PER_STATE, FAR_LAG, FEW_STEPS, FEWER_STATES_BITS, Folds, LEAST_MARGIN_BITS, LEAST_NOTICED_BITS,
    MAX_LAG, NEGLIGIBLE_BITS, RECOVERED, Sizes,
};
use psr_core::numeric::grouped;
use psr_formats::log::shell_word;

/// Why so many states are suggested.
pub(super) fn reason_for(&Sizes { ref scores, predictive, suggested }: &Sizes, shown: usize) -> String {
    let states = counted(suggested, "state");
    let chosen =
        if shown == suggested { String::new() } else { format!("You chose {}. ", counted(shown, "state")) };
    chosen
        + &match scores[0].states {
            1 => "No second state was found.".into(),
            _ if predictive == 1 => "No model with more than one state clearly predicts better.".into(),
            _ if suggested < predictive => format!(
                "The analysis suggests {states}. A model of {} predicts better, but some of its states do not come back when it is fitted again.",
                grouped(predictive)
            ),
            _ => format!("The analysis suggests {states}: more predict no better, and fewer predict worse."),
        }
}

impl Analysis {
    /// For a paper, with a paragraph on each line.
    pub(super) fn methods(&self) -> String {
        let (data, version, seed) = (&self.data, env!("CARGO_PKG_VERSION"), self.job.run.seed);
        let missing = data.steps().iter().filter(|step| step.pair.is_missing()).count();
        let mut sentences = vec![format!(
            "The log has {} in {}, with {} and {}. It was analysed by PSR Playground {version} with seed {seed}.",
            counted(data.steps().len(), "step"),
            counted(data.episode_names().len(), "episode"),
            if data.recording.has_actions() {
                counted(data.labels().actions.len(), "action")
            } else {
                "no actions".into()
            },
            counted(data.labels().observations.len(), "observation"),
        )];
        sentences.extend(
            (missing > 0)
                .then(|| format!("{} had no observation, and went unscored.", counted(missing, "step"))),
        );
        let Some(folds) = &self.folds else { return sentences.join(" ") };
        let blocks = folds.blocks();
        if blocks.steps.len() < data.steps().len() {
            sentences.push(format!(
                "Cross-validation used {} of the steps, in random blocks.",
                grouped(blocks.steps.len())
            ));
        }
        sentences.push(format!(
            "The steps were divided into {} {}, and those into {} folds. These models were fitted without each fold and scored on \
             it by log loss, given the actions: one without memory; one of counts after up to {MAX_LAG} steps, which chooses the \
             lags that it uses; the same with up to {FAR_LAG} steps, if it used any beyond those; a hidden-state model fitted by \
             expectation-maximisation (the learner auto); and a gated recurrent network (the learner recurrent). An observation \
             that no other fold had was not scored.",
            grouped(blocks.ranges.len()),
            if blocks.cuts_episodes { "blocks, with long episodes cut" } else { "blocks of whole episodes" },
            Folds::COUNT,
        ));
        sentences.push(format!(
            "\nEach effect is the best model's gain on the better of two rivals. For the past, these were no memory and the same \
             model told nothing of earlier steps. For order, they were no memory and the same model on episodes that had been \
             shuffled once. For more than the last steps, they were the model of counts and the same model told only the \
             last few: {MAX_LAG} for the network, and for hidden states as many as the counts used, and at least \
             {FEW_STEPS}. Intervals are 99% Student's t intervals over blocks, and are at \
             least {LEAST_MARGIN_BITS} bits in all to either side. The answer is yes if the interval is above 0, and for the last \
             two questions only if the first is yes. It is no if the interval's top and its half-width are below \
             {NEGLIGIBLE_BITS} bits per step, and that gain would come to over {LEAST_NOTICED_BITS} bits in all. The share \
             captured is the ratio of two gains over no memory. How far back the past matters is from the divergence, at a sample \
             of held-out steps, between predictions from a window and from the whole episode: those of the hidden states, \
             unless the network was clearly better."
        ));
        if let Some((sizes, shown)) = self.sizes.as_ref().zip(self.decoding().ok()) {
            sentences.push(format!(
                "\nOn the whole log auto found {}, and smaller models were made by merging states and refitting. States were decoded by \
                 the forward-backward algorithm. A state counted as coming back in a refit, made with another seed and without one \
                 fold, if its probability correlated at least {RECOVERED} with that of the states matched to it. The suggested size \
                 is the smallest whose held-out loss is above the best by no more than one standard error, {FEWER_STATES_BITS} bits \
                 per step, {LEAST_MARGIN_BITS} bits in all or {BITS_PER_STATE} bits for each state saved, or 1 unless the best clearly beats no memory; \
                 if any of its states fails to come back in two or more refits, it is the largest smaller one whose states all do and that \
                 keeps half of the gain. That gave {}, and the model shown has {}. Changes in the states' shares were picked after \
                 looking, and are descriptions, not tests.",
                counted(sizes.scores[0].states, "state"),
                counted(sizes.suggested, "state"),
                grouped(shown.state_count())
            ));
        }
        sentences.join(" ").replace(" \n", "\n")
    }

    /// The command that repeats the analysis, where the log is in the file of this name.
    pub fn command(&self, file_name: &str) -> String {
        let file = shell_word(&if file_name.starts_with('-') && file_name != "-" {
            format!("./{file_name}")
        } else {
            file_name.into()
        });
        let flags = if SampleLog::named(file_name).is_some() {
            String::new()
        } else {
            self.data.recording.schema.reading.flags()
        };
        let mut words = vec![format!("psr analyse {file}"), flags, format!("--seed {}", self.job.run.seed)];
        if let Ok(shown) = self.decoding() {
            words.push(format!("--states {}", shown.state_count()));
            let named = (1..).zip(shown.cards()).filter(|(_, card)| !card.name.is_empty());
            words.extend(
                named.map(|(number, card)| {
                    format!("--name {}", shell_word(&format!("{number}={}", card.name)))
                }),
            );
        }
        words.retain(|word| !word.is_empty());
        words.join(" ")
    }
}
