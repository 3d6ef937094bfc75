use super::{Identifiers, Schema};
use psr_core::steps::{Holdout, Log, episodes};
use std::ops::Range;
use std::sync::Arc;

/// A log, with what is known of the file that it came from.
#[derive(Clone, Debug)]
pub struct Recording {
    /// The steps and their labels.
    pub log: Log,
    /// What the file calls each episode.
    pub episode_names: Vec<String>,
    /// How it was read.
    pub schema: Schema,
    /// Sentences on what was left out, filled in or moved.
    pub notes: Vec<String>,
    /// The file's own cells for each step. A part of a log, or one whose episodes were moved, has none.
    pub identifiers: Arc<Identifiers>,
    /// For each step, the place of its row, if it was read from a table in memory. Otherwise it is empty.
    pub rows: Vec<u32>,
    pub(super) has_actions: bool,
    pub(super) unused_columns: Vec<String>,
}

impl From<Log> for Recording {
    fn from(log: Log) -> Self {
        let episode_names = (1..=episodes(&log.steps).count()).map(|number| number.to_string()).collect();
        let (schema, notes, identifiers, rows, unused_columns) = Default::default();
        Self { log, episode_names, schema, notes, identifiers, rows, has_actions: true, unused_columns }
    }
}

impl Recording {
    /// The row of the step that shows an episode's first observation, in a table of transitions.
    pub const NO_ROW: u32 = u32::MAX;

    /// Whether the file has actions. If not, the steps all have the same one.
    pub fn has_actions(&self) -> bool {
        self.has_actions
    }

    /// The bins must not depend on the held-out episodes, so a binned log holds out the same ones under every seed.
    pub(super) const SEED_WITH_BINS: u32 = 1;

    /// How many steps each episode has.
    pub fn episode_lengths(&self) -> Vec<usize> {
        episodes(&self.log.steps).map(<[_]>::len).collect()
    }

    /// For each episode, whether it is held out. `None` if the last fifth is held out instead.
    pub fn held_out_episodes(&self, holdout: Holdout, seed: u32) -> Option<Vec<bool>> {
        let is_binned = !self.schema.bins.is_empty() || !self.schema.action_bins.is_empty();
        // The bins of a literal reading come from all but the last fifth.
        if holdout == Holdout::Last || self.log.is_sampled() || is_binned && self.schema.reading.is_literal()
        {
            return None;
        }
        holdout.sample(&self.episode_lengths(), if is_binned { Self::SEED_WITH_BINS } else { seed })
    }

    fn with(&self, log: Log, episode_names: Vec<String>) -> Self {
        let (schema, notes, unused_columns) =
            (self.schema.clone(), self.notes.clone(), self.unused_columns.clone());
        Self {
            log,
            episode_names,
            schema,
            notes,
            identifiers: Arc::default(),
            rows: Vec::new(),
            has_actions: self.has_actions,
            unused_columns,
        }
    }

    /// Some of the steps, with all of the labels. The first of them starts an episode.
    pub fn part(&self, range: Range<usize>) -> Self {
        let episodes_before = |end: usize| episodes(&self.log.steps[..end]).count();
        let names =
            self.episode_names[episodes_before(range.start + 1) - 1..episodes_before(range.end)].to_vec();
        let mut steps = self.log.steps[range].to_vec();
        steps[0].starts_episode = true;
        self.with(
            Log::new(self.log.labels.clone(), steps).with_declared_labels(self.log.declared_labels),
            names,
        )
    }

    /// See [`Log::holding_out`].
    pub fn holding_out(&self, is_held_out: &[bool]) -> Self {
        let names =
            |wanted| self.episode_names.iter().zip(is_held_out).filter(move |(_, held)| **held == wanted);
        let names = names(false).chain(names(true)).map(|(name, _)| name.clone());
        self.with(self.log.holding_out(is_held_out), names.collect())
    }
}
