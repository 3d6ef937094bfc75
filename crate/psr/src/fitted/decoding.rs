//! What a model says of a log's hidden states, of what comes after it, and of where it was surprising.

use super::Replay;
use crate::{Error, Result};
use psr_core::domain::Pair;
use psr_core::model::ForwardFilter;
use psr_core::states::Smoother;
use psr_core::steps::{Step, episodes};
use psr_formats::tables::{self, StatesTable};
use serde::Serialize;

/// A surprising stretch has so many steps, unless its episode is shorter.
const STRETCH: usize = 20;

/// Some steps of one episode that a model did not expect.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Surprise {
    /// The episode's name.
    pub episode: String,
    /// Its first and last step in the episode, counted from 1.
    pub steps: [usize; 2],
    /// The place of its first step in the whole log, counted from 0.
    pub place: usize,
    /// Its log loss in all.
    pub bits: f64,
    /// The loss that the model's own predictions led it to expect.
    pub expected_bits: f64,
}

fn likeliest(probabilities: &[f64]) -> usize {
    (0..probabilities.len())
        .fold(0, |best, next| if probabilities[next] > probabilities[best] { next } else { best })
}

impl Replay<'_> {
    /// A forecast goes at most so many steps ahead.
    pub const LONGEST_FORECAST: usize = 10_000;

    /// Shows `visit` each step's probability of each hidden state, given its whole episode. The state of a step is the
    /// one that it leads to.
    pub fn each_smoothed(&self, visit: &mut dyn FnMut(&[f64])) -> Result<()> {
        let (states, steps) = (self.fitted.states()?, self.steps().collect::<Vec<_>>());
        let mut smoother = Smoother::new(&states.hidden, &steps);
        while let Some(probabilities) = smoother.next_step() {
            visit(probabilities);
        }
        Ok(())
    }

    /// Gives `take` the table of `psr states`, in pieces. With `before`, a row has the state vector before its step, which
    /// a model without hidden states may have too.
    pub fn states_csv<Taken>(
        &self,
        before: bool,
        take: impl FnOnce(&mut dyn Iterator<Item = String>) -> Taken,
    ) -> Result<Taken> {
        let (model, states, recording) = (self.fitted.model(), self.fitted.states(), &*self.data.recording);
        if !before {
            let (states, steps) = (states?, self.steps().collect::<Vec<_>>());
            let mut smoother = Smoother::new(&states.hidden, &steps);
            return Ok(take(&mut StatesTable { recording, columns: states.labels() }.write(|row| {
                smoother.next_step()?.clone_into(row);
                Some(likeliest(row))
            })));
        }
        let numbers =
            || (1..=model.start().vector.len()).map(|number| number.to_string()).collect::<Vec<_>>();
        let columns = states.as_ref().map_or_else(|_| numbers(), |states| states.labels());
        if columns.is_empty() {
            return Err(Error::NoStateVector);
        }
        let (mut filter, mut steps) = (ForwardFilter::new(model), self.steps());
        Ok(take(&mut StatesTable { recording, columns }.write(|row| {
            filter.take(steps.next()?, |filter| row.clone_from(&filter.state().vector));
            states.is_ok().then(|| likeliest(row))
        })))
    }

    /// For each of so many steps after some steps of one episode, the probability of each observation, if the action is
    /// taken at all of them.
    fn forecast_after(&self, episode: &[Step], action: u16, ahead: usize) -> Vec<Vec<f64>> {
        let model = self.fitted.model();
        let mut state = model.start();
        episode.iter().for_each(|step| model.update(&mut state, self.alignment.pair(step.pair)));
        let next = |_| {
            let mut prediction = vec![0.0; model.alphabet.observations];
            model.predict(&state, action, &mut prediction);
            model.update(&mut state, Pair { action, observation: Pair::MISSING });
            prediction
        };
        (0..ahead).map(next).collect()
    }

    /// Only a linear model can sum over the observations between.
    fn check_forecast(&self, ahead: usize) -> Result<()> {
        match ahead {
            1 => Ok(()),
            2..=Self::LONGEST_FORECAST => {
                self.fitted.model().as_linear().map(drop).ok_or(Error::NoLongForecast)
            }
            _ => Err(Error::BadForecastLength(Self::LONGEST_FORECAST)),
        }
    }

    /// For each of so many steps after the end of an episode, the probability of each of the model's observations, if one
    /// of its actions is taken at all of them. Both are given by their places.
    pub fn forecast(&self, episode: usize, action: usize, ahead: usize) -> Result<Vec<Vec<f64>>> {
        self.check_forecast(ahead)?;
        let steps =
            episodes(self.data.steps()).nth(episode).filter(|_| action < self.fitted.labels().actions.len());
        Ok(self.forecast_after(steps.ok_or(Error::NoSuchForecast)?, action as u16, ahead))
    }

    /// The table of `psr forecast`, in pieces: the same for every episode and action.
    pub fn forecasts_csv(&self, ahead: usize) -> Result<impl Iterator<Item = String>> {
        self.check_forecast(ahead)?;
        let labels = self.fitted.labels();
        let rows =
            episodes(self.data.steps()).zip(self.data.episode_names()).flat_map(move |(steps, name)| {
                (0..).zip(&labels.actions).flat_map(move |(action, symbol)| {
                    let forecast = (1..).zip(self.forecast_after(steps, action, ahead));
                    forecast.map(|(ahead, chances)| (name.as_str(), symbol.label.as_str(), ahead, chances))
                })
            });
        Ok(tables::forecasts(&labels.observations, rows))
    }

    /// Up to so many stretches that do not overlap, the most surprising first.
    ///
    /// Rule: a step's surprise is its log loss less the entropy of its prediction, so that steps which are merely hard to
    /// predict do not count.
    pub fn surprises(&self, count: usize) -> Vec<Surprise> {
        let mut steps = self.steps();
        let losses: Vec<[f32; 2]> = self
            .each(|prediction| {
                let seen = steps.next().and_then(|step| prediction.get(usize::from(step.pair.observation)));
                let bits = |chance: f64| -libm::log2f((chance as f32).max(f32::MIN_POSITIVE));
                seen.map_or([0.0; 2], |&own| {
                    [bits(own), prediction.iter().map(|&chance| chance as f32 * bits(chance)).sum()]
                })
            })
            .collect();
        let excess = |place: usize| f64::from(losses[place][0] - losses[place][1]);
        let mut found = Vec::<Surprise>::new();
        for _ in 0..count {
            let (mut best, mut most, mut start) = (None, 0.0, 0);
            for (episode, name) in episodes(self.data.steps()).zip(self.data.episode_names()) {
                let (length, mut sum) = (episode.len().min(STRETCH), 0.0);
                for last in start..start + episode.len() {
                    sum += excess(last) - if last >= start + length { excess(last - length) } else { 0.0 };
                    let is_apart = |other: &Surprise| {
                        last < other.place || last >= other.place + other.length() + length - 1
                    };
                    if sum > most && last + 1 >= start + length && found.iter().all(is_apart) {
                        (best, most) = (Some((name, start, last + 1 - length..last + 1)), sum);
                    }
                }
                start += episode.len();
            }
            let Some((name, start, places)) = best else { break };
            let [bits, expected_bits] =
                [0, 1].map(|kind| losses[places.clone()].iter().map(|both| f64::from(both[kind])).sum());
            let steps = [places.start - start + 1, places.end - start];
            found.push(Surprise { episode: name.clone(), steps, place: places.start, bits, expected_bits });
        }
        found
    }
}

impl Surprise {
    fn length(&self) -> usize {
        self.steps[1] + 1 - self.steps[0]
    }
}
