use crate::sheet::{cell, in_pieces};
use psr_core::domain::{Labels, Symbol};
use psr_core::steps::Step;
use std::fmt::Write;

/// Steps as the rows of a table, in pieces.
pub fn write(labels: &Labels, steps: impl Iterator<Item = Step>) -> impl Iterator<Item = String> {
    let cells = |symbols: &[Symbol]| symbols.iter().map(|symbol| cell(&symbol.label)).collect::<Vec<_>>();
    let (actions, observations, mut episode) = (cells(&labels.actions), cells(&labels.observations), 0);
    in_pieces("episode,action,observation,reward\n".into(), steps, move |step, text| {
        episode += u64::from(step.starts_episode);
        let (action, observation) =
            (&actions[usize::from(step.pair.action)], &observations[usize::from(step.pair.observation)]);
        writeln!(text, "{episode},{action},{observation},{}", step.reward).expect("memory takes every write");
    })
}
