//! A log at a glance, in a size that does not grow with the log.

use crate::{Dataset, Job};
use psr_core::numeric::grouped;
use psr_core::steps::{Step, episodes};
use serde::Serialize;

/// The colour-blind-safe palette has so many colours.
const OWN_GROUPS: usize = 7;
const STRIPS: usize = 10;
const STEPS_IN_ROW: usize = 80;
/// Where episodes are few, a strip runs on for up to so many rows.
const ROWS_IN_STRIP: usize = 4;
const PERIODS: usize = 40;
/// Shares of fewer steps than this, on average, are mostly noise.
const STEPS_IN_PERIOD: usize = 20;
const EXCERPTS: usize = 5;
const STEPS_IN_EXCERPT: usize = 10;

/// The observations of a log, episode by episode and over time.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct LogPicture {
    /// The commonest observations in the log's order, and then any others and any that are missing.
    pub groups: Vec<ObservationGroup>,
    /// Episodes at even intervals through the log.
    pub strips: Vec<Strip>,
    /// How many steps of a strip go in one row.
    pub steps_in_row: usize,
    /// Equal ranges of the steps of an episode, from the first step to the last of the longest.
    pub periods: Vec<Period>,
    /// The first episodes.
    pub excerpts: Vec<Excerpt>,
}

/// The observations that share a colour.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ObservationGroup {
    /// Whether it is one observation.
    pub kind: GroupKind,
    /// That observation's label, or else what the group is called.
    pub label: String,
    /// Its share of all steps.
    pub share: f64,
}

/// What is in an [`ObservationGroup`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum GroupKind {
    /// One observation.
    Single,
    /// All the rarer ones.
    Other,
    /// The steps that have none.
    Missing,
}

/// The start of an episode, in colours.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Strip {
    /// What the file calls the episode.
    pub name: String,
    /// How many steps the whole episode has.
    pub length: usize,
    /// The group of each of its first steps.
    pub groups: Vec<usize>,
}

/// A range of the steps of every episode.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Period {
    /// Counted from 1.
    pub first: usize,
    /// It is included.
    pub last: usize,
    /// Each group's share of the steps in it.
    pub shares: Vec<f64>,
}

/// The start of an episode, in words.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Excerpt {
    /// What the file calls the episode.
    pub name: String,
    /// How many steps the whole episode has.
    pub length: usize,
    /// Its first steps.
    pub steps: Vec<ExcerptStep>,
}

/// One step of an [`Excerpt`].
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ExcerptStep {
    /// `None` if the log has no actions.
    pub action: Option<String>,
    /// `None` if it is missing.
    pub observation: Option<String>,
    /// The observation's group.
    pub group: usize,
}

/// The episodes that have a strip.
fn drawn_episodes(count: usize) -> impl Iterator<Item = usize> {
    let strips = count.min(STRIPS);
    (0..strips).map(move |strip| strip * (count - 1) / (strips - 1).max(1))
}

/// The groups, and the group of each observation. The missing one comes after the last.
pub(crate) fn group_observations(data: &Dataset) -> (Vec<ObservationGroup>, Vec<usize>) {
    let symbols = &data.labels().observations;
    let mut counts = vec![0usize; symbols.len() + 1];
    data.steps().iter().for_each(|step| counts[usize::from(step.pair.observation).min(symbols.len())] += 1);
    let mut kinds = vec![GroupKind::Other; symbols.len()];
    for _ in 0..OWN_GROUPS {
        let left = (0..symbols.len()).rev().filter(|&index| kinds[index] == GroupKind::Other);
        let Some(commonest) = left.max_by_key(|&index| counts[index]) else { break };
        kinds[commonest] = GroupKind::Single;
    }
    let of_kind = |kind| (0..symbols.len()).filter(|&index| kinds[index] == kind).collect::<Vec<_>>();
    let (mut groups, mut group_of) = (Vec::new(), vec![0; counts.len()]);
    let mut add = |kind, label: String, members: &[usize]| {
        members.iter().for_each(|&member| group_of[member] = groups.len());
        let steps: usize = members.iter().map(|&member| counts[member]).sum();
        if steps > 0 {
            groups.push(ObservationGroup { kind, label, share: steps as f64 / data.steps().len() as f64 });
        }
    };
    for index in of_kind(GroupKind::Single) {
        add(GroupKind::Single, symbols[index].label.clone(), &[index]);
    }
    let others = of_kind(GroupKind::Other);
    add(GroupKind::Other, format!("{} other", grouped(others.len())), &others);
    add(GroupKind::Missing, "missing".into(), &[symbols.len()]);
    (groups, group_of)
}

impl LogPicture {
    /// Takes a few passes over the steps.
    pub fn new(data: &Dataset) -> Self {
        let (groups, group_of) = group_observations(data);
        let group = |step: &Step| group_of[usize::from(step.pair.observation).min(group_of.len() - 1)];
        let (all, names): (Vec<&[Step]>, _) = (episodes(data.steps()).collect(), data.episode_names());

        let longest = all.iter().map(|episode| episode.len()).max().unwrap_or(1);
        let width = longest.div_ceil((data.steps().len() / STEPS_IN_PERIOD).clamp(1, PERIODS));
        let mut counts = vec![vec![0usize; groups.len()]; longest.div_ceil(width)];
        for episode in &all {
            for (counts, steps) in counts.iter_mut().zip(episode.chunks(width)) {
                steps.iter().for_each(|step| counts[group(step)] += 1);
            }
        }
        let period = |(index, counts): (usize, &Vec<usize>)| {
            let steps = counts.iter().sum::<usize>() as f64;
            let shares = counts.iter().map(|&count| count as f64 / steps).collect();
            Period { first: index * width + 1, last: longest.min((index + 1) * width), shares }
        };

        let steps_drawn = STEPS_IN_ROW * (STRIPS / all.len().max(1)).clamp(1, ROWS_IN_STRIP);
        let strip = |episode: usize| Strip {
            name: names[episode].clone(),
            length: all[episode].len(),
            groups: all[episode].iter().take(steps_drawn).map(group).collect(),
        };
        let strips: Vec<Strip> = drawn_episodes(all.len()).map(strip).collect();

        let in_words = |step: &Step| ExcerptStep {
            action: (data.recording.has_actions())
                .then(|| data.labels().actions[usize::from(step.pair.action)].label.clone()),
            observation: (!step.pair.is_missing()).then(|| data.log().label_of(step).into()),
            group: group(step),
        };
        let excerpt = |(steps, name): (&&[Step], &String)| Excerpt {
            name: name.clone(),
            length: steps.len(),
            steps: steps.iter().take(STEPS_IN_EXCERPT).map(in_words).collect(),
        };
        Self {
            steps_in_row: strips.iter().map(|strip| strip.length).max().unwrap_or(1).min(STEPS_IN_ROW),
            strips,
            periods: counts.iter().enumerate().map(period).collect(),
            excerpts: all.iter().zip(names).take(EXCERPTS).map(excerpt).collect(),
            groups,
        }
    }
}

/// The part of its log that a job is scored on.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct HeldOutPart {
    /// How many steps are left to train on.
    pub training_steps: usize,
    /// Which steps are held out, in sentences.
    pub words: String,
    /// For each strip of the log's picture, whether all of its episode is held out.
    pub strips: Vec<bool>,
}

impl HeldOutPart {
    /// `None` for a job on a world.
    pub fn of(job: &Job) -> Option<Self> {
        let data = job.source.dataset()?;
        let (sample, lengths) = (data.held_out_episodes(&job.run), data.episode_lengths());
        let training_steps = data.training_length_without(sample.as_deref());
        let [trained, held] = [training_steps, data.steps().len() - training_steps].map(grouped);
        let (words, is_held_out) = match sample {
            Some(is_held_out) => {
                let count = is_held_out.iter().filter(|&&held| held).count();
                let words = format!(
                    "Learners may train on {trained} steps. The other {held} are held out to score them: {} of the {} episodes, drawn with seed {}.",
                    grouped(count),
                    grouped(lengths.len()),
                    job.run.seed
                );
                (words, is_held_out)
            }
            None => {
                let starts =
                    lengths.iter().scan(0, |end, length| Some(std::mem::replace(end, *end + length)));
                let words = format!(
                    "Learners may train on the first {trained} steps. The last {held} are held out to score them."
                );
                (words, starts.map(|start| start >= training_steps).collect())
            }
        };
        let strips = drawn_episodes(lengths.len()).map(|episode| is_held_out[episode]).collect();
        Some(Self { training_steps, words, strips })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Experiment;
    use psr_core::steps::Holdout;

    #[test]
    fn rare_observations_share_a_group_and_missing_steps_have_their_own() {
        let data = Dataset::from_sequences(["x,a,b,c,d,e,f,g,,y,a,b,c,d,e,f,g,a,a,a".split(',')]).unwrap();
        let LogPicture { groups, strips, excerpts, .. } = LogPicture::new(&data);
        let labels: Vec<&str> = groups.iter().map(|group| &*group.label).collect();
        assert_eq!(labels, ["a", "b", "c", "d", "e", "f", "g", "2 other", "missing"]);
        assert_eq!([0, 1, 7, 8].map(|index| groups[index].share), [0.25, 0.1, 0.1, 0.05]);
        assert_eq!(strips[0].groups[..11], [7, 0, 1, 2, 3, 4, 5, 6, 8, 7, 0]);
        assert_eq!(excerpts[0].steps[8].observation, None);
    }

    #[test]
    fn shares_are_of_the_episodes_that_last_so_long() {
        let data = Dataset::from_sequences(["aab", "ab"].repeat(20).into_iter().map(str::chars)).unwrap();
        let shares: Vec<_> = LogPicture::new(&data).periods.into_iter().map(|period| period.shares).collect();
        assert_eq!(shares, [[1.0, 0.0], [0.5, 0.5], [0.0, 1.0]]);
    }

    #[test]
    fn the_picture_of_a_large_log_is_small() {
        for (count, length) in [(1, 100_000), (100_000, 1), (300, 300)] {
            let episodes = (0..count).map(|episode| (0..length).map(move |step| (episode + step) % 500));
            let picture = LogPicture::new(&Dataset::from_sequences(episodes).unwrap());
            assert!(picture.strips.iter().map(|strip| strip.groups.len()).sum::<usize>() <= 800);
            assert!(picture.periods.len() <= 40 && picture.groups.len() == 8);
            assert_eq!(picture.periods.last().unwrap().last, length);
            assert_eq!(picture.strips.last().unwrap().name, count.to_string());
        }
    }

    #[test]
    fn the_strips_that_are_marked_are_the_episodes_that_are_scored() {
        let data = Dataset::from_sequences(["abab"; 10].map(str::chars)).unwrap();
        let marked = |holdout| {
            let experiment = Experiment::builder([&data]).holdout(holdout).build().unwrap();
            let part = HeldOutPart::of(&experiment.job(0)).unwrap();
            assert_eq!(part.training_steps, 32);
            (1..=10)
                .filter(|number| part.strips[number - 1])
                .map(|number| number.to_string())
                .collect::<Vec<_>>()
        };
        assert_eq!(marked(Holdout::Episodes), data.split().unwrap().1.episode_names());
        assert_eq!(marked(Holdout::Last), ["9", "10"]);
    }
}
