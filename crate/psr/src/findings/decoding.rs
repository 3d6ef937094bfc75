//! A log with the probabilities of a model's states at each step, for figures and sentences to draw on.

use super::cards::{self, StateCard};
use super::words::percent;
use crate::data::picture::{ObservationGroup, group_observations};
use crate::{Dataset, FittedModel, Result};
use psr_core::numeric::grouped;
use psr_core::numeric::vector::normalise;
use psr_core::states::StateSummary;
use psr_formats::log::Subjects;
use psr_formats::shortened;
use std::ops::Range;

/// A step's words name the states that have at least this probability.
const LEAST_NAMED: f64 = 0.1;

pub struct Decoding {
    pub model: FittedModel,
    pub data: Dataset,
    /// These two are by group of states.
    pub summaries: Vec<StateSummary>,
    pub titles: Vec<String>,
    /// As they were last given.
    names: Vec<String>,
    /// By step and group, in 255ths. That is all that a figure shows, and a million steps then take a few megabytes.
    probabilities: Vec<u8>,
    /// The first step of each episode, and then the end of the last.
    pub starts: Vec<usize>,
    pub subjects: Option<Subjects>,
    /// As in the log's picture, and the group of each observation and then of a missing one.
    pub observation_groups: Vec<ObservationGroup>,
    pub group_of_observation: Vec<usize>,
}

impl Decoding {
    /// The model was fitted to the data.
    pub fn new(model: FittedModel, data: &Dataset) -> Result<Self> {
        let states = model.states()?;
        let mut sums = vec![0.0; states.grouping().count()];
        let mut probabilities = Vec::with_capacity(sums.len() * data.steps().len());
        model.replay(data)?.each_smoothed(&mut |by_state| {
            states.grouping().sum(by_state, &mut sums);
            probabilities.extend(sums.iter().map(|sum| (255.0 * sum + 0.5) as u8));
        })?;
        let firsts = data.steps().iter().enumerate().filter(|(_, step)| step.starts_episode);
        let mut starts: Vec<usize> = firsts.map(|(place, _)| place).collect();
        let subjects = data.recording.identifiers.subjects(&starts);
        starts.push(data.steps().len());
        let (observation_groups, group_of_observation) = group_observations(data);
        let (summaries, titles) =
            (states.group_summaries(), (0..sums.len()).map(|group| states.title(group)).collect());
        Ok(Self {
            model,
            data: data.clone(),
            summaries,
            titles,
            names: Vec::new(),
            probabilities,
            starts,
            subjects,
            observation_groups,
            group_of_observation,
        })
    }

    pub fn name_states(&mut self, names: &[String]) -> Result<()> {
        // Grouping takes a while, and the page gives the names with every question.
        if names == self.names {
            return Ok(());
        }
        self.model.name_states(names)?;
        self.names = names.into();
        let states = self.model.states()?;
        self.titles = (0..self.titles.len()).map(|group| states.title(group)).collect();
        Ok(())
    }

    pub fn state_count(&self) -> usize {
        self.model.model().dimension().unwrap_or(0)
    }

    pub fn episode_count(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn episode(&self, episode: usize) -> Range<usize> {
        self.starts[episode]..self.starts[episode + 1]
    }

    pub fn episode_at(&self, place: usize) -> usize {
        self.starts.partition_point(|&start| start <= place) - 1
    }

    pub fn longest_episode(&self) -> usize {
        self.starts.windows(2).map(|ends| ends[1] - ends[0]).max().unwrap_or(0)
    }

    /// The episodes of each subject, or all as those of one.
    pub fn episodes_by_subject(&self) -> Vec<Vec<usize>> {
        let Some(subjects) = &self.subjects else { return vec![(0..self.episode_count()).collect()] };
        let mut lists = vec![Vec::new(); subjects.names.len()];
        subjects.of_episode.iter().enumerate().for_each(|(episode, &subject)| lists[subject].push(episode));
        lists
    }

    /// Each group's mean probability over some stretches of steps, which are not all empty.
    pub fn shares(&self, stretches: &mut dyn Iterator<Item = Range<usize>>) -> Vec<f64> {
        let mut sums = vec![0u64; self.titles.len()];
        for steps in stretches {
            for row in
                self.probabilities[steps.start * sums.len()..steps.end * sums.len()].chunks_exact(sums.len())
            {
                sums.iter_mut().zip(row).for_each(|(sum, &part)| *sum += u64::from(part));
            }
        }
        let mut shares: Vec<f64> = sums.into_iter().map(|sum| sum as f64).collect();
        normalise(&mut shares);
        shares
    }

    pub fn shares_in(&self, steps: Range<usize>) -> Vec<f64> {
        self.shares(&mut std::iter::once(steps))
    }

    pub fn shares_of_episodes(&self, episodes: &[usize]) -> Vec<f64> {
        self.shares(&mut episodes.iter().map(|&episode| self.episode(episode)))
    }

    /// For each group, the share of its steps that end an episode.
    pub fn endings(&self) -> Vec<f64> {
        let lasts = self.shares(&mut self.starts[1..].iter().map(|&end| end - 1..end));
        let per_step = self.episode_count() as f64 / self.data.steps().len() as f64;
        lasts.iter().zip(&self.summaries).map(|(last, summary)| per_step * last / summary.share).collect()
    }

    /// What an axis calls the episodes: the column that names them, if just one does.
    pub fn episode_column(&self) -> &str {
        let column = self.data.recording.schema.reading.episode.as_deref();
        column
            .filter(|column| self.data.recording.identifiers.names().any(|name| name == *column))
            .unwrap_or("episode")
    }

    /// The place of an observation's group. It may be a missing one.
    pub fn group_of(&self, observation: usize) -> usize {
        self.group_of_observation[observation.min(self.group_of_observation.len() - 1)]
    }

    pub fn cards(&self) -> Vec<StateCard> {
        cards::of_model(&self.model, Some(self)).unwrap_or_default()
    }

    pub fn step_words(&self, place: usize) -> String {
        let place = place.min(self.data.steps().len() - 1);
        let (episode, step, log) = (self.episode_at(place), &self.data.steps()[place], self.data.log());
        let mut words = format!(
            "Episode {}, step {}: ",
            shortened(&self.data.episode_names()[episode]),
            grouped(place - self.starts[episode] + 1)
        );
        if self.data.recording.has_actions() {
            words += &format!("{} → ", shortened(&log.labels.actions[usize::from(step.pair.action)].label));
        }
        words += &if step.pair.is_missing() { "missing".into() } else { shortened(log.label_of(step)) };
        let likely = self
            .titles
            .iter()
            .zip(self.shares_in(place..place + 1))
            .filter(|(_, share)| *share >= LEAST_NAMED);
        likely.fold(words, |words, (title, share)| format!("{words} · {title}: {}", percent(share)))
    }
}
