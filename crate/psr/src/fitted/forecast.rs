//! What a model expects after the end of an episode.

use super::Replay;
use crate::{Error, Result};
use psr_core::domain::Pair;
use psr_core::model::State;
use psr_core::steps::{Step, episodes};
use psr_formats::frame::Part;
use psr_formats::tables;

impl Replay<'_> {
    /// A forecast goes at most so many steps ahead.
    pub const LONGEST_FORECAST: usize = 10_000;

    fn state_after(&self, episode: &[Step]) -> State {
        let model = self.fitted.model();
        let mut state = model.start();
        episode.iter().for_each(|step| model.update(&mut state, self.alignment.pair(step.pair)));
        state
    }

    fn forecast_from(&self, mut state: State, action: u16, ahead: usize) -> Vec<Vec<f64>> {
        let model = self.fitted.model();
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
        Ok(self.forecast_from(self.state_after(steps.ok_or(Error::NoSuchForecast)?), action as u16, ahead))
    }

    fn forecast_rows(&self, ahead: usize) -> Result<impl Iterator<Item = (&str, &str, usize, Vec<f64>)>> {
        self.check_forecast(ahead)?;
        let labels = self.fitted.labels();
        let rows =
            episodes(self.data.steps()).zip(self.data.episode_names()).flat_map(move |(steps, name)| {
                let state = self.state_after(steps);
                (0..).zip(&labels.actions).flat_map(move |(action, symbol)| {
                    let forecast = (1..).zip(self.forecast_from(state.clone(), action, ahead));
                    forecast.map(|(ahead, chances)| (name.as_str(), symbol.label.as_str(), ahead, chances))
                })
            });
        Ok(rows)
    }

    /// The table of `psr forecast`, in pieces: the same for every episode and action.
    pub fn forecasts_csv(&self, ahead: usize) -> Result<impl Iterator<Item = String>> {
        Ok(tables::forecasts(&self.fitted.labels().observations, self.forecast_rows(ahead)?))
    }

    /// The same, as columns.
    pub fn forecast_columns(&self, ahead: usize) -> Result<Vec<Part>> {
        Ok(tables::forecast_columns(&self.fitted.labels().observations, self.forecast_rows(ahead)?))
    }
}
