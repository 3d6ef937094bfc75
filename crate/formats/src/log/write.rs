use crate::sheet::cell;
use psr_core::domain::{Labels, Symbol};
use psr_core::stream::{Log, Step};
use std::fmt::Write;

/// Writes steps as the rows of a table.
pub struct Writer {
    actions: Vec<String>,
    observations: Vec<String>,
    episode: u64,
}

impl Writer {
    pub const HEADER: &str = "episode,action,observation,reward\n";

    pub fn new(labels: &Labels) -> Self {
        let cells = |symbols: &[Symbol]| symbols.iter().map(|symbol| cell(&symbol.label)).collect();
        Self { actions: cells(&labels.actions), observations: cells(&labels.observations), episode: 0 }
    }

    pub fn add_row(&mut self, step: Step, text: &mut String) {
        self.episode += u64::from(step.starts_episode);
        let action = &self.actions[usize::from(step.pair.action)];
        let observation = &self.observations[usize::from(step.pair.observation)];
        writeln!(text, "{},{action},{observation},{}", self.episode, step.reward)
            .expect("memory takes every write");
    }
}

pub fn write(log: &Log) -> String {
    let (mut writer, mut text) = (Writer::new(&log.labels), String::from(Writer::HEADER));
    log.steps.iter().for_each(|&step| writer.add_row(step, &mut text));
    text
}
