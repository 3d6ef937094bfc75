use super::FittedModel;
use crate::{Dataset, Error, Result};
use psr_core::domain::{Pair, Symbol};
use psr_core::model::ForwardFilter;
use psr_core::numeric::grouped;
use psr_core::numeric::vector::add_scaled;
use psr_core::score::LabelLoss;
use psr_core::steps::Step;
use psr_formats::frame::{Part, names};
use psr_formats::log::{Alignment, Edges};
use psr_formats::{listed, tables};

/// A model, run over data that it may never have seen.
pub struct Replay<'both> {
    pub(super) fitted: &'both FittedModel,
    pub(super) data: &'both Dataset,
    pub(super) alignment: Alignment,
}

/// The probability that a model gives some data.
#[derive(Clone, Debug, PartialEq)]
pub struct Score {
    /// The mean log loss. A label that the model never saw costs an escape and its spelling.
    pub bits_per_step: f64,
    /// The loss on known labels and the count of new ones, where those make a difference.
    pub note: Option<String>,
    /// In the order of the data's [names](Dataset::episode_names).
    pub episodes: Vec<EpisodeScore>,
}

/// The probability that a model gives one episode.
#[derive(Clone, Debug, PartialEq)]
pub struct EpisodeScore {
    /// How many of its steps are scored: all whose observation is not missing.
    pub steps: usize,
    /// Of its observations, given its actions.
    pub log2_probability: f64,
}

impl<'both> Replay<'both> {
    pub(super) fn new(fitted: &'both FittedModel, data: &'both Dataset) -> Result<Self> {
        let (own, found) = (&fitted.0.schema, &data.recording.schema);
        let differ = |own: &Edges, found: &Edges| !own.is_empty() && !found.is_empty() && own != found;
        if differ(&own.bins, &found.bins) || differ(&own.action_bins, &found.action_bins) {
            return Err(Error::OtherBins);
        }
        Ok(Self { fitted, data, alignment: Alignment::new(&data.recording, fitted.labels())? })
    }

    pub(super) fn steps(&self) -> impl Iterator<Item = Step> {
        self.data.steps().iter().map(|&step| Step { pair: self.alignment.pair(step.pair), ..step })
    }

    /// Sentences on how the data were read, and on the actions and observations that the model has never met.
    pub fn notes(&self) -> Vec<String> {
        let (labels, alphabet) = (self.data.labels(), self.fitted.model().alphabet);
        let note = |role, symbols: &[Symbol], indices: &[u16], new: usize, of: fn(Pair) -> u16, effect| {
            let unknown = symbols.iter().zip(indices).filter(|(_, index)| usize::from(**index) == new);
            let names: Vec<String> = unknown.map(|(symbol, _)| symbol.label.clone()).collect();
            let steps = self
                .steps()
                .take_while(|_| !names.is_empty())
                .filter(|step| usize::from(of(step.pair)) == new)
                .count();
            let (count, listed, all) = (names.len(), listed(&names), grouped(self.data.steps().len()));
            (steps > 0).then(|| {
                format!(
                    "New {role} that the model never saw: {count} ({listed}), in {} of {all} steps. {effect}",
                    grouped(steps)
                )
            })
        };
        let Alignment { actions, observations } = &self.alignment;
        let (none, average) =
            ("They have no prediction.", "They are predicted by the average over the known actions.");
        let seen = |pair: Pair| pair.observation;
        let observations =
            note("observations", &labels.observations, observations, alphabet.observations, seen, none);
        let actions =
            note("actions", &labels.actions, actions, alphabet.actions, |pair| pair.action, average);
        self.data.notes().into_iter().chain(observations).chain(actions).collect()
    }

    /// Gives what `take` makes of each step's prediction.
    pub(super) fn each<Item>(&self, mut take: impl FnMut(&[f64]) -> Item) -> impl Iterator<Item = Item> {
        let (model, actions) = (self.fitted.model(), self.fitted.labels().actions.len());
        let (mut filter, mut prediction) =
            (ForwardFilter::new(model), vec![0.0; model.alphabet.observations]);
        self.steps().map(move |step| {
            filter.take(step, |filter| {
                if usize::from(step.pair.action) < actions {
                    return filter.predict(step.pair.action, &mut prediction);
                }
                let mut single = prediction.clone();
                prediction.fill(0.0);
                for known in 0..actions as u16 {
                    filter.predict(known, &mut single);
                    add_scaled(&mut prediction, 1.0 / actions as f64, &single);
                }
            });
            take(&prediction)
        })
    }

    /// For each step, the probability of each of the model's observations, before that step's was seen.
    pub fn predictions(&self) -> impl Iterator<Item = Vec<f64>> {
        self.each(<[f64]>::to_vec)
    }

    /// The table of `psr predict`, in pieces.
    pub fn predictions_csv(&self) -> impl Iterator<Item = String> {
        tables::predictions(&self.fitted.labels().observations, self.predictions())
    }

    /// The same, as columns.
    pub fn prediction_columns(&self) -> Vec<Part> {
        let names = names(&self.fitted.labels().observations);
        let mut values = Vec::with_capacity(names.len() * self.data.steps().len());
        self.each(|prediction| values.extend_from_slice(prediction)).for_each(drop);
        vec![Part::Matrix { names, values }]
    }

    /// The probability that the model gives the data.
    pub fn score(&self) -> Score {
        let (known, log) = (&self.fitted.0.known, self.data.log());
        let mut steps = log.steps.iter();
        let costs = self.each(|prediction| {
            let step = steps.next().expect("there is a prediction for each step");
            let cost =
                || known.cost(prediction, self.alignment.pair(step.pair).observation, log.label_of(step));
            (step, (!step.pair.is_missing()).then(cost))
        });
        let (mut episodes, mut loss) = (Vec::new(), LabelLoss::new(known.escape));
        for (step, cost) in costs {
            if step.starts_episode {
                episodes.push(EpisodeScore { steps: 0, log2_probability: 0.0 });
            }
            let Some(cost) = cost else { continue };
            let episode = episodes.last_mut().expect("the first step starts an episode");
            episode.steps += 1;
            episode.log2_probability -= loss.add(cost);
        }
        Score { bits_per_step: loss.bits_per_step().unwrap_or_default(), note: loss.note(), episodes }
    }

    fn score_rows(&self, score: &Score) -> impl Iterator<Item = (&str, usize, f64)> {
        let episodes = self.data.episode_names().iter().zip(&score.episodes);
        episodes.map(|(name, score)| (name.as_str(), score.steps, score.log2_probability))
    }

    /// The table of `psr score`, from this replay's own score.
    pub fn score_csv(&self, score: &Score) -> String {
        tables::scores(self.score_rows(score))
    }

    /// The same, as columns.
    pub fn score_columns(&self, score: &Score) -> Vec<Part> {
        tables::score_columns(self.score_rows(score))
    }
}
