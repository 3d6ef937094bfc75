//! Episodes that a program holds in memory.

use super::bins::Binning;
use super::column::{ColumnRole, LabelColumn};
use super::{ParsedLog, Reading, Recording};
use crate::error::FormatError;

/// Takes in labelled steps, which get the indices that they would get in a table.
pub struct Recorder {
    actions: LabelColumn<'static>,
    observations: LabelColumn<'static>,
    episodes: Vec<(usize, String)>,
}

impl Default for Recorder {
    fn default() -> Self {
        let [actions, observations] = [ColumnRole::Action, ColumnRole::Observation]
            .map(|role| LabelColumn::new("", b',', role, Binning::Never));
        Self { actions, observations, episodes: Vec::new() }
    }
}

impl Recorder {
    /// Adds a step. Either every step has an action, or none has.
    pub fn push(
        &mut self,
        action: Option<&str>,
        observation: &str,
        starts_episode: bool,
    ) -> Result<(), FormatError> {
        if starts_episode {
            self.episodes.push((self.observations.steps(), (self.episodes.len() + 1).to_string()));
        }
        let pushed = action.map_or(Ok(()), |action| self.actions.push(action, 0));
        pushed.and(self.observations.push(observation, 0)).map_err(|why| FormatError { line: None, ..why })
    }

    /// Labels that only look alike stay apart, since a program means them as it spells them.
    pub fn finish(self) -> Result<Recording, FormatError> {
        let keep = Some(super::Case::Keep);
        let actions = (self.actions.steps() > 0).then(|| self.actions.finish(keep)).transpose()?;
        let observations = self.observations.finish(keep)?;
        let reading = Reading { case: keep, ..Reading::default() };
        ParsedLog { observations, actions, episodes: self.episodes, ..ParsedLog::default() }.assemble(reading)
    }
}
