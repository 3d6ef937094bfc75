//! The analysis that the page shows. The page holds its tasks' results, so that any worker can take it up.

use crate::Outcome;
use crate::engine::Engine;
use crate::files::Content;
use psr::findings::TaskResult;
use psr::{Analysis, Error};
use serde::Deserialize;

/// An analysis as far as it has got, and what the user has chosen of it.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct AnalysisState {
    /// It stays the same for as long as the log and the seed do.
    key: String,
    link: String,
    /// By task.
    results: Vec<Option<Content>>,
    states: Option<usize>,
    /// The names of the states, for each model's fingerprint.
    names: Vec<(String, Vec<String>)>,
}

impl Engine {
    /// That of a link's log and seed, with no task done.
    pub(crate) fn new_analysis(&mut self, link: &str) -> Outcome<Analysis> {
        let experiment = self.link(link)?.experiment;
        let data = experiment.sources()[0].dataset().ok_or(Error::NotALog(psr::formats::FileKind::Pomdp))?;
        Ok(Analysis::new(data, experiment.settings().seed)?)
    }

    pub(crate) fn analysis(&mut self, state: AnalysisState) -> Outcome<&Analysis> {
        let opened = self.analysed.take().filter(|(key, _)| *key == state.key);
        let opened = opened
            .map_or_else(|| self.new_analysis(&state.link).map(|analysis| (state.key, analysis)), Ok)?;
        let analysis = &mut self.analysed.insert(opened).1;
        for (index, result) in state.results.iter().enumerate() {
            if let Some(result) = result.as_ref().filter(|_| !analysis.has(index)) {
                analysis.add(index, TaskResult::from_text(&result.text()?)?);
            }
        }
        analysis.show(state.states)?;
        if let Ok(fingerprint) = analysis.model().map(psr::FittedModel::fingerprint) {
            let names = state.names.iter().find(|(own, _)| *own == fingerprint);
            analysis.name_states(names.map_or(&[], |(_, names)| names))?;
        }
        Ok(analysis)
    }
}
