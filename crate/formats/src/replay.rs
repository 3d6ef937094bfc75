//! A saved model, run over a log that it may never have seen.

use crate::fault::{Choice, Fault, fault, listed, quoted};
use crate::file;
use crate::log::{Case, Reading, Recording};
use crate::look_alike::{decomposed, difference, skeleton};
use crate::model_file::ModelFile;
use crate::sheet::cell;
use psr_core::domain::{Pair, Symbol};
use psr_core::model::State;
use psr_core::numeric::vector::add_scaled;
use psr_core::score::LabelLoss;
use psr_core::settings::grouped;
use psr_core::stream::Step;
use std::collections::HashMap;
use std::fmt::Write;

/// The predictions are handed over in pieces of about this many bytes.
const PIECE_BYTES: usize = 1 << 16;

pub struct Replay<'model> {
    file: &'model ModelFile,
    recording: Recording,
    /// For each of the log's symbols, its index in the model. A new one has the index after the last.
    actions: Vec<u16>,
    observations: Vec<u16>,
}

pub struct Scores {
    pub episodes: Vec<EpisodeScore>,
    pub loss: LabelLoss,
}

pub struct EpisodeScore {
    pub steps: usize,
    pub log2_probability: f64,
}

fn match_symbols(
    role: &str,
    found: &[Symbol],
    known: &[Symbol],
    case: Option<Case>,
) -> Result<Vec<u16>, Fault> {
    let index_by = |key: fn(&str) -> String| -> HashMap<String, u16> {
        known.iter().zip(0..=u16::MAX).map(|(symbol, index)| (key(&symbol.label), index)).collect()
    };
    let (exact, folded) = (index_by(decomposed), index_by(skeleton));
    let index = |Symbol { label, .. }: &Symbol| match (
        exact.get(&decomposed(label)),
        folded.get(&skeleton(label)),
        case,
    ) {
        (Some(&index), ..) | (_, Some(&index), Some(Case::Merge)) => Ok(index),
        (_, Some(&index), None) => Err(fault!(
            "The {role} {} differs only in {} from the model's {}. They can be merged, or kept apart.",
            quoted(label),
            difference(label, &known[usize::from(index)].label),
            quoted(&known[usize::from(index)].label)
        )
        .offering(Choice::Case)),
        _ => Ok(known.len() as u16),
    };
    found.iter().map(index).collect()
}

impl<'model> Replay<'model> {
    pub fn new(file: &'model ModelFile, text: &str, reading: &Reading) -> Result<Self, Fault> {
        let recording = file::recording("", text, reading, Some(&file.precedent))?;
        let (found, known, case) = (&recording.log.labels, &file.labels, recording.precedent.reading.case);
        let actions = match (recording.has_actions, known.actions.len()) {
            (true, _) => match_symbols("action", &found.actions, &known.actions, case)?,
            (false, 1) => vec![0],
            (false, count) => {
                let why = fault!("The model has {count} actions, and the log has no action column.");
                return Err(why.offering(Choice::Columns));
            }
        };
        let observations = match_symbols("observation", &found.observations, &known.observations, case)?;
        Ok(Self { file, recording, actions, observations })
    }

    fn steps(&self) -> impl Iterator<Item = Step> {
        self.recording.log.steps.iter().map(|&step| {
            let action = self.actions[usize::from(step.pair.action)];
            Step {
                pair: Pair { action, observation: self.observations[usize::from(step.pair.observation)] },
                ..step
            }
        })
    }

    /// Sentences on how the log was read, and on the actions and observations that the model has never met.
    pub fn notes(&self) -> Vec<String> {
        let (labels, alphabet) = (&self.recording.log.labels, self.file.model.alphabet);
        let note = |role: &str,
                    symbols: &[Symbol],
                    indices: &[u16],
                    new: usize,
                    of: fn(Pair) -> u16,
                    effect: &str| {
            let steps = self.steps().filter(|step| usize::from(of(step.pair)) == new).count();
            let unknown = symbols.iter().zip(indices).filter(|(_, index)| usize::from(**index) == new);
            let names: Vec<String> = unknown.map(|(symbol, _)| symbol.label.clone()).collect();
            let listed = listed(&names);
            let (count, all) = (grouped(steps as u64), grouped(self.recording.log.steps.len() as u64));
            (steps > 0).then(|| {
                format!(
                    "New {role} that the model never saw: {} ({listed}), in {count} of {all} steps. {effect}",
                    names.len()
                )
            })
        };
        let average = "They are predicted by the average over the known actions.";
        let observations = note(
            "observations",
            &labels.observations,
            &self.observations,
            alphabet.observations,
            |pair| pair.observation,
            "They have no prediction.",
        );
        let actions =
            note("actions", &labels.actions, &self.actions, alphabet.actions, |pair| pair.action, average);
        self.recording.notes().into_iter().chain(observations).chain(actions).collect()
    }

    fn predict(&self, state: &State, action: u16, prediction: &mut [f64]) {
        let model = &self.file.model;
        if usize::from(action) < model.alphabet.actions {
            return model.predict(state, action, prediction);
        }
        let mut single = prediction.to_vec();
        prediction.fill(0.0);
        for known in 0..model.alphabet.actions {
            model.predict(state, known as u16, &mut single);
            add_scaled(prediction, 1.0 / model.alphabet.actions as f64, &single);
        }
    }

    /// Shows `visit` each step, as the log has it, with the prediction made before it, for as long as it answers true.
    fn run(&self, visit: &mut dyn FnMut(Step, &[f64]) -> bool) {
        let model = &self.file.model;
        let (mut state, mut prediction) = (model.start(), vec![0.0; model.alphabet.observations]);
        for (step, &recorded) in self.steps().zip(&self.recording.log.steps) {
            model.prepare(&mut state, &step);
            self.predict(&state, step.pair.action, &mut prediction);
            if !visit(recorded, &prediction) {
                return;
            }
            model.update(&mut state, step.pair);
        }
    }

    /// Hands the table of predictions to `take` piece by piece, for as long as it answers true.
    pub fn write_predictions(&self, take: &mut dyn FnMut(&str) -> bool) {
        let header: Vec<String> =
            self.file.labels.observations.iter().map(|symbol| cell(&symbol.label)).collect();
        let (mut piece, mut digits) = (header.join(",") + "\n", zmij::Buffer::new());
        self.run(&mut |_, prediction| {
            for &probability in prediction {
                piece.push_str(digits.format(probability));
                piece.push(',');
            }
            piece.pop();
            piece.push('\n');
            piece.len() < PIECE_BYTES || take(&std::mem::take(&mut piece))
        });
        if !piece.is_empty() {
            take(&piece);
        }
    }

    pub fn scores(&self) -> Scores {
        let known = &self.file.known;
        let (mut episodes, mut loss) = (Vec::new(), LabelLoss::new(known.escape));
        self.run(&mut |step, prediction| {
            if step.starts_episode {
                episodes.push(EpisodeScore { steps: 0, log2_probability: 0.0 });
            }
            let observation = self.observations[usize::from(step.pair.observation)];
            let cost = known.cost(prediction, observation, self.recording.log.label_of(&step));
            let episode = episodes.last_mut().expect("the first step starts an episode");
            episode.steps += 1;
            episode.log2_probability -= loss.add(cost);
            true
        });
        Scores { episodes, loss }
    }

    pub fn write_scores(&self, scores: &Scores) -> String {
        let mut table = String::from("episode,steps,log2_probability\n");
        for (name, EpisodeScore { steps, log2_probability }) in
            self.recording.episode_names.iter().zip(&scores.episodes)
        {
            writeln!(table, "{},{steps},{log2_probability}", cell(name)).expect("memory takes every write");
        }
        table
    }
}
