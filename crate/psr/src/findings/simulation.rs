//! Statistics of the real log beside those of logs drawn from the model, which show what the model misses.
//!
//! Source: predictive checks, as in Gelman, Meng and Stern 1996.

use super::Analysis;
use super::cards::largest;
use super::words::counted;
use crate::Result;
use psr_core::numeric::{Purpose, Rng};
use psr_core::steps::{Step, episodes, sample_of};
use psr_formats::{log, quoted};
use serde::Serialize;

/// If the model is right, the real figure lies outside the range of so many one time in 20.
pub(super) const SIMULATIONS: u32 = 39;
/// Each is drawn like a sample of the log: this many steps, or for a model of many states, the next divided by them.
const MOST_STEPS: usize = 30_000;
const MOST_STATE_STEPS: usize = 1_500_000;
const COMMONEST: usize = 3;
const LAGS: [usize; 4] = [1, 2, 5, 20];
const LEAST_EPISODES: usize = 5;

/// One figure of the real log, and of those drawn from the model with the same episodes, actions and gaps.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Statistic {
    /// In words.
    pub name: String,
    /// The real log's.
    pub real: f64,
    /// The least and the most of the simulated logs'.
    pub simulated: [f64; 2],
    /// Whether the real one lies between them.
    pub is_within: bool,
}

/// The real log beside those drawn from the model.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Simulation {
    /// Those that the log has.
    pub statistics: Vec<Statistic>,
    /// How many agree, in a sentence or two.
    pub conclusion: String,
}

impl Simulation {
    fn new(statistics: Vec<Statistic>) -> Self {
        let (count, agreeing) =
            (statistics.len(), statistics.iter().filter(|statistic| statistic.is_within).count());
        let conclusion = match count - agreeing {
            0 => "The model reproduces each of these statistics.".into(),
            1 => format!(
                "The model reproduces {agreeing} of the {count} statistics. One miss can come by chance."
            ),
            _ => format!(
                "The model reproduces {agreeing} of the {count} statistics, so it probably misses something."
            ),
        };
        Self { statistics, conclusion }
    }
}

#[derive(Clone, Copy)]
enum Measure {
    Share(u16),
    /// The share of steps whose observation is that of so many steps before.
    Repeats(usize),
    RunLength,
    /// The standard deviation of an observation's share over episodes.
    Spread(u16),
}

fn mean(values: &mut dyn Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

fn share(steps: &[Step], observation: u16) -> f64 {
    let observed = steps.iter().filter(|step| !step.pair.is_missing());
    mean(&mut observed.map(|step| f64::from(step.pair.observation == observation)))
}

impl Measure {
    /// NaN where the steps do not have it.
    fn of(self, steps: &[Step]) -> f64 {
        match self {
            Self::Share(observation) => share(steps, observation),
            Self::Repeats(lag) => {
                let pairs = episodes(steps)
                    .flat_map(|episode| episode.windows(lag + 1))
                    .map(|run| [run[0].pair, run[lag].pair]);
                let observed = pairs.filter(|both| !both[0].is_missing() && !both[1].is_missing());
                mean(
                    &mut observed.map(|[earlier, later]| f64::from(earlier.observation == later.observation)),
                )
            }
            Self::RunLength => {
                let runs = steps.chunk_by(|step, next| {
                    !next.starts_episode && step.pair.observation == next.pair.observation
                });
                mean(&mut runs.filter(|run| !run[0].pair.is_missing()).map(|run| run.len() as f64))
            }
            Self::Spread(observation) => {
                let shares: Vec<f64> = episodes(steps)
                    .map(|steps| share(steps, observation))
                    .filter(|share| share.is_finite())
                    .collect();
                let usual = mean(&mut shares.iter().copied());
                let variance = mean(&mut shares.iter().map(|share| (share - usual) * (share - usual)));
                if shares.len() >= LEAST_EPISODES { libm::sqrt(variance) } else { f64::NAN }
            }
        }
    }
}

impl Analysis {
    fn simulation_rng(&self, number: u32) -> Rng {
        Rng::new(self.job.run.seed, number, Purpose::Acting)
    }

    /// The real log's statistics, beside the range of those of 39 logs drawn from the model that is shown.
    pub fn simulation(&self) -> Result<Simulation> {
        let (shown, symbols) = (self.decoding()?, &self.data.labels().observations);
        let real = sample_of(self.data.steps(), MOST_STEPS.min(MOST_STATE_STEPS / shown.state_count()));
        let mut counts = vec![0.0; symbols.len()];
        real.iter()
            .filter(|step| !step.pair.is_missing())
            .for_each(|step| counts[usize::from(step.pair.observation)] += 1.0);
        let common = largest(&counts, COMMONEST.min(symbols.len() - 1), 1.0);
        let label = |observation: usize| quoted(&symbols[observation].label);
        let shares =
            common.iter().map(|&place| (Measure::Share(place as u16), format!("Share of {}", label(place))));
        let repeats = LAGS.map(|lag| {
            (Measure::Repeats(lag), format!("Same observation as {} before", counted(lag, "step")))
        });
        let spread = common.first().map(|&place| {
            (
                Measure::Spread(place as u16),
                format!("Standard deviation of the share of {} over episodes", label(place)),
            )
        });
        let measures =
            shares.chain(repeats).chain([(Measure::RunLength, "Mean length of a run".into())]).chain(spread);
        let blank = |(measure, name): (Measure, String)| {
            (
                measure,
                Statistic {
                    name,
                    real: measure.of(&real),
                    simulated: [f64::INFINITY, 0.0],
                    is_within: false,
                },
            )
        };
        let mut statistics: Vec<_> =
            measures.map(blank).filter(|(_, statistic)| statistic.real.is_finite()).collect();
        for number in 1..=SIMULATIONS {
            let drawn = shown.model.sample_like(&real, &mut self.simulation_rng(number));
            for (measure, Statistic { real, simulated: [least, most], is_within, .. }) in &mut statistics {
                let value = measure.of(&drawn);
                (*least, *most) = (least.min(value), most.max(value));
                *is_within = (*least..=*most).contains(real);
            }
        }
        Ok(Simulation::new(statistics.into_iter().map(|(_, statistic)| statistic).collect()))
    }

    /// A log drawn from the model that is shown, with the real one's episodes, actions and gaps. It is a table, in pieces.
    pub fn simulated_csv(&self) -> Result<impl Iterator<Item = String>> {
        let drawn = self.model()?.sample_like(self.data.steps(), &mut self.simulation_rng(1));
        Ok(log::write_simulated(self.data.labels(), drawn.into_iter()))
    }
}
