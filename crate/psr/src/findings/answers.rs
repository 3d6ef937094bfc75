//! The three questions about a log's memory, in words and figures.

use super::Analysis;
use super::words::{bits, counted, percent};
use psr_core::cross_validation::{Answer, Candidate, Comparison, Conclusion, Folds, Interval, WINDOWS};
use psr_core::numeric::grouped;
use psr_core::steps::observed_places;
use serde::Serialize;

/// The past is said to reach as far back as the window that keeps this share of the gain.
const REACHED: f64 = 0.95;

/// What the folds say of a log's memory. Whatever is `None` is not known yet, or cannot be said.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Answers {
    /// Does the past help at all?
    pub past_helps: Option<Conclusion>,
    /// Does order matter, or would shuffling within each episode do as well?
    pub order_matters: Option<Conclusion>,
    /// Is there more than the last few steps hold?
    pub beyond_last_k: Option<Conclusion>,
    /// Says so if the log is too short to judge, or to settle every question.
    pub note: Option<String>,
    /// The same three, each with its effect.
    pub questions: Vec<QuestionAnswer>,
    /// Those that have been scored on every fold.
    pub models: Vec<ModelLoss>,
    /// How many held-out steps they were scored on.
    pub scored_steps: usize,
    /// How far back the model of the last steps chose to look.
    pub last_k: Option<usize>,
    /// The gain of the hidden states, as a share of the recurrent network's. It can be above 1.
    pub captured_share: Option<f64>,
    /// The shortest window that keeps 95% of the gain, if one of up to 256 steps does.
    pub reach_steps: Option<usize>,
    /// Each window, with the share that it keeps.
    pub reach: Vec<(usize, f64)>,
    /// The last two, in sentences.
    pub remarks: Vec<String>,
}

/// One of the three questions.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct QuestionAnswer {
    /// In words.
    pub question: &'static str,
    /// `None` while it is being worked out.
    pub answer: Option<Conclusion>,
    /// What the answer means.
    pub meaning: &'static str,
    /// The gain that the question is about.
    pub effect: Option<Interval>,
    /// The same in words.
    pub effect_words: String,
    /// The model that has that gain.
    pub model: Option<Candidate>,
}

/// One model's held-out loss.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ModelLoss {
    /// `None` for the one without memory.
    pub model: Option<Candidate>,
    /// What a table calls it.
    pub title: String,
    /// Per step.
    pub bits: f64,
    /// On the one without memory.
    pub gain: Option<Interval>,
}

/// A question, what yes and no mean, and what its effect is called.
const QUESTIONS: [[&str; 4]; 3] = [
    [
        "Does the past help at all?",
        "Earlier steps help to predict the next one.",
        "No model that was tried gains from earlier steps.",
        "Gain",
    ],
    [
        "Does order matter?",
        "Episodes are harder to predict once their steps are shuffled.",
        "Episodes are predicted as well with their steps shuffled.",
        "Gain that the model loses by shuffling",
    ],
    [
        "Is there more than the last few steps hold?",
        "A longer memory predicts better than the last few steps do.",
        "The last few steps predict as well as any longer memory that was tried.",
        "Further gain",
    ],
];

impl QuestionAnswer {
    fn new(
        [question, yes, no, gain]: [&'static str; 4],
        found: Option<Answer>,
        answer: Option<Conclusion>,
    ) -> Self {
        let meaning = match answer {
            None => "",
            Some(Conclusion::Yes) => yes,
            Some(Conclusion::No) => no,
            Some(Conclusion::Unsure) => "This log cannot tell.",
        };
        let words = |effect: Interval| {
            let [mean, low, high] = [effect.bits, effect.low, effect.high].map(bits);
            format!("{gain}: {mean} bits per step (99% interval {low} to {high}).")
        };
        let (effect, model) = found.map(|found| (found.effect, found.model)).unzip();
        Self { question, answer, meaning, effect, effect_words: effect.map(words).unwrap_or_default(), model }
    }
}

impl Answers {
    fn with_answers(found: [Option<Answer>; 3], unfound: Option<Conclusion>) -> Self {
        let conclusions = found.map(|found| found.map(|found| found.conclusion).or(unfound));
        let questions =
            (0..3).map(|place| QuestionAnswer::new(QUESTIONS[place], found[place], conclusions[place]));
        let [past_helps, order_matters, beyond_last_k] = conclusions;
        Self { past_helps, order_matters, beyond_last_k, questions: questions.collect(), ..Self::default() }
    }

    fn add_models(
        &mut self,
        comparison: &Comparison,
        state_count: Option<usize>,
        state_limit: Option<usize>,
    ) {
        let memoryless = comparison.memoryless_bits();
        self.models.push(ModelLoss { model: None, title: "No memory".into(), bits: memoryless, gain: None });
        for model in Candidate::ALL.into_iter().filter(|&model| comparison.is_used(model)) {
            let title = match (model, state_count) {
                (Candidate::LastSteps | Candidate::FarSteps, _) => match comparison.lags(model) {
                    0 => "Last steps (none used)".into(),
                    1 => "Last step".into(),
                    lags => format!("Last {lags} steps"),
                },
                (Candidate::HiddenStates, Some(count)) => counted(count, "hidden state"),
                (Candidate::HiddenStates, None) => "Hidden states".into(),
                (Candidate::Recurrent, _) => "Recurrent network".into(),
            };
            let loss = |gain: Interval| ModelLoss {
                model: Some(model),
                title,
                bits: memoryless - gain.bits,
                gain: Some(gain),
            };
            self.models.extend(comparison.gain(model, state_limit).map(loss));
        }
        (self.scored_steps, self.last_k) =
            (comparison.scored_steps(), Some(comparison.lags(Candidate::LastSteps)));
    }

    fn add_remarks(&mut self, comparison: &Comparison, state_limit: Option<usize>) {
        let ceiling = comparison.gain(Candidate::Recurrent, None).filter(|gain| gain.low > 0.0);
        let gains = comparison.gain(Candidate::HiddenStates, state_limit).zip(ceiling);
        let gains = gains.filter(|_| self.past_helps == Some(Conclusion::Yes));
        self.captured_share = gains.map(|(own, ceiling)| own.bits.max(0.0) / ceiling.bits);
        self.remarks.extend(self.captured_share.map(|share| match share {
            1.0.. => "The hidden states capture all that a recurrent network gains from the past.".into(),
            _ => format!(
                "The hidden states capture {} of what a recurrent network gains from the past.",
                percent(share)
            ),
        }));

        let Some(kept) = comparison.reach() else { return };
        self.reach = WINDOWS.into_iter().zip(kept).collect();
        self.reach_steps = self.reach.iter().find(|(_, share)| *share >= REACHED).map(|&(window, _)| window);
        let reached = percent(REACHED);
        self.remarks.push(match self.reach_steps {
            Some(1) => format!("Remembering just the last step gives {reached} of the gain."),
            Some(window) => {
                format!("The past matters for about {window} steps: remembering that many gives {reached} of the gain.")
            }
            None => format!("The past matters for more than {} steps.", WINDOWS[WINDOWS.len() - 1]),
        });
    }
}

impl Analysis {
    /// What the folds that are done say.
    pub fn answers(&self) -> Answers {
        let unjudged = |note: String| Answers {
            note: Some(note),
            ..Answers::with_answers([None; 3], Some(Conclusion::Unsure))
        };
        if self.folds.is_none() {
            let (observed, least) = (observed_places(self.data.steps()).count(), Folds::LEAST_STEPS);
            return unjudged(match observed < least {
                true => format!(
                    "This log is too short to judge. It has {}, and an analysis needs at least {least}.",
                    counted(observed, "observed step")
                ),
                false => {
                    "This log is too short to judge: its observations all lie in one small part of it.".into()
                }
            });
        }
        let Some(comparison) = self.comparison() else { return Answers::with_answers([None; 3], None) };
        if comparison.scored_steps() == 0 {
            return unjudged(
                "This log cannot be judged: no observation in one part of it occurs in any other.".into(),
            );
        }
        let found = [comparison.past_helps(), comparison.order_matters(), comparison.beyond_last_steps()];
        let mut answers = Answers::with_answers(found, None);
        if self.results.iter().any(Option::is_none) {
            // A model that is yet to come may change an effect, though not a yes.
            answers.questions.iter_mut().for_each(|question| question.effect_words.clear());
        }
        answers.add_models(
            &comparison,
            self.decoding().ok().map(|shown| shown.state_count()),
            self.state_limit(),
        );
        answers.add_remarks(&comparison, self.state_limit());
        let unsure = found.into_iter().flatten().find(|found| found.conclusion == Conclusion::Unsure);
        answers.note = unsure.map(|Answer { effect, least_seen, .. }| {
            let (steps, least) = (grouped(answers.scored_steps), bits(least_seen.max(effect.high)));
            format!("This log is too short to settle every question. In {steps} steps, a gain of up to {least} bits per step cannot be ruled out.")
        });
        if self.data.labels().observations.len() == 1 {
            answers.note =
                Some("Every observation in this log is the same, so there is nothing to predict.".into());
        }
        answers
    }
}
