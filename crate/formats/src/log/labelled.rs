//! Episodes that a program holds in memory.

use super::bins::Binning;
use super::column::{ColumnRole, LabelColumn};
use super::context::Context;
use super::draft::Draft;
use super::missing::Missing;
use super::{LogError, Reading, Recording};
use crate::error::FormatError;

/// Takes in labelled steps, which get the indices that they would get in a table. A program means its labels as
/// it spells them, so nothing is asked.
pub struct Recorder(Draft);

fn column(role: ColumnRole) -> LabelColumn {
    LabelColumn::new(role, b',', Binning::Never, Missing::new(&Reading::as_spelled()))
}

impl Default for Recorder {
    fn default() -> Self {
        let (observations, actions) =
            (vec![column(ColumnRole::Observation)], vec![column(ColumnRole::Action)]);
        Self(Draft { observations, actions, ..Draft::default() })
    }
}

impl Recorder {
    /// Adds a step. Either every step has an action, or none has. An empty observation is a missing one.
    pub fn push(
        &mut self,
        action: Option<&str>,
        observation: &str,
        starts_episode: bool,
    ) -> Result<(), FormatError> {
        let Draft { observations, actions, steps, .. } = &mut self.0;
        if starts_episode {
            steps.start_episode(None);
        }
        if action.map_or(Ok(false), |action| actions[0].push(action, 0))? {
            return Err(LogError::NoAction(ColumnRole::Action.name().into()).into());
        }
        steps.push(observations[0].entries(), observations[0].push(observation, 0)?)
    }

    /// The steps so far.
    pub fn finish(mut self) -> Result<Recording, FormatError> {
        self.0.actions.retain(|column| column.entries() > 0);
        self.0.finish(&mut Context::new("", Reading::as_spelled(), None))
    }
}
