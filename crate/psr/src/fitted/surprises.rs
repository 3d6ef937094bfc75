//! Where a log did what its model did not expect.

use super::Replay;
use psr_core::steps::episodes;
use serde::Serialize;

/// A surprising stretch has so many steps, unless its episode is shorter.
const STRETCH: usize = 20;
/// And it loses at least so many bits more than expected.
const LEAST_EXCESS: f64 = 2.0;

/// Some steps of one episode that a model did not expect.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Surprise {
    /// The episode's name.
    pub episode: String,
    /// Its first and last step in the episode, counted from 1.
    pub steps: [usize; 2],
    /// The place of its first step in the whole log, counted from 0.
    pub place: usize,
    /// Its log loss in all.
    pub bits: f64,
    /// The loss that the model's own predictions led it to expect.
    pub expected_bits: f64,
}

impl Replay<'_> {
    /// Up to so many stretches that do not overlap, the most surprising first.
    ///
    /// Rule: a step's surprise is its log loss less the entropy of its prediction, so that steps which are merely hard to
    /// predict do not count.
    pub fn surprises(&self, count: usize) -> Vec<Surprise> {
        let mut steps = self.steps();
        let losses: Vec<[f32; 2]> = self
            .each(|prediction| {
                let seen = steps.next().and_then(|step| prediction.get(usize::from(step.pair.observation)));
                let bits = |chance: f64| -libm::log2f((chance as f32).max(f32::MIN_POSITIVE));
                seen.map_or([0.0; 2], |&own| {
                    [bits(own), prediction.iter().map(|&chance| chance as f32 * bits(chance)).sum()]
                })
            })
            .collect();
        let excess = |place: usize| f64::from(losses[place][0] - losses[place][1]);
        let mut found = Vec::<Surprise>::new();
        for _ in 0..count {
            let (mut best, mut most, mut start) = (None, LEAST_EXCESS, 0);
            for (episode, name) in episodes(self.data.steps()).zip(self.data.episode_names()) {
                let (length, mut sum) = (episode.len().min(STRETCH), 0.0);
                for last in start..start + episode.len() {
                    sum += excess(last) - if last >= start + length { excess(last - length) } else { 0.0 };
                    let is_apart = |other: &Surprise| {
                        last < other.place || last >= other.place + other.length() + length - 1
                    };
                    if sum > most && last + 1 >= start + length && found.iter().all(is_apart) {
                        (best, most) = (Some((name, start, last + 1 - length..last + 1)), sum);
                    }
                }
                start += episode.len();
            }
            let Some((name, start, places)) = best else { break };
            let [bits, expected_bits] =
                [0, 1].map(|kind| losses[places.clone()].iter().map(|both| f64::from(both[kind])).sum());
            let steps = [places.start - start + 1, places.end - start];
            found.push(Surprise { episode: name.clone(), steps, place: places.start, bits, expected_bits });
        }
        found
    }
}

impl Surprise {
    fn length(&self) -> usize {
        self.steps[1] + 1 - self.steps[0]
    }
}
