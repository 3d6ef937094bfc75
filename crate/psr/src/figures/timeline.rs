//! The log's own steps, over the probabilities of the states. Its size does not grow with the steps that it spans.

use super::frame::{Frame, Labels, round_ticks};
use super::shares::{LEAST_COLUMN, colours, header, observation_keys, span_name, state_keys};
use super::svg::{Anchor, Column, INK, LETTER, fitted};
use super::{Drawing, FigureOptions};
use crate::findings::Decoding;
use crate::findings::words::percent;
use std::ops::Range;

const PLOT_HEIGHT: f64 = 210.0;
/// The share of the height that the log's strip has, and the pixels of the row of actions and between the bands.
const STRIP: f64 = 0.2;
const ACTION_ROW: f64 = 16.0;
const GAP: f64 = 10.0;
/// Episodes are parted by lines if they are so many pixels long on average, and steps get labels if they are the next.
const PARTED: f64 = 14.0;
const LABELLED: f64 = 2.0 * LETTER;
/// With up to so many episodes in view, the axis counts their steps.
const MOST_COUNTED: usize = 2;

fn observation_shares(decoding: &Decoding, steps: Range<usize>) -> Vec<f64> {
    let mut counts = vec![0u32; decoding.observation_groups.len()];
    decoding.data.steps()[steps.clone()]
        .iter()
        .for_each(|step| counts[decoding.group_of(step.pair.observation.into())] += 1);
    counts.into_iter().map(|count| f64::from(count) / steps.len() as f64).collect()
}

/// Each is a place among the steps, and a label.
fn ticks(decoding: &Decoding, steps: &Range<usize>, episodes: Range<usize>, most: f64) -> Vec<(f64, String)> {
    if episodes.len() > MOST_COUNTED {
        let chosen = round_ticks([episodes.start as f64, episodes.end as f64 - 1.0], most, 1.0).into_iter();
        let starts = chosen
            .map(|(episode, _)| episode as usize)
            .filter(|&episode| decoding.starts[episode] >= steps.start);
        return starts
            .map(|episode| (decoding.starts[episode] as f64, decoding.data.episode_names()[episode].clone()))
            .collect();
    }
    let of_episode = |Range { start, end }: Range<usize>| {
        let numbers =
            [start.max(steps.start) - start + 1, end.min(steps.end) - start].map(|number| number as f64);
        let least_step = (steps.len() as f64 / most).max(1.0);
        round_ticks(numbers, most, least_step)
            .into_iter()
            .map(move |(number, label)| (start as f64 + number - 0.5, label))
    };
    episodes.flat_map(|episode| of_episode(decoding.episode(episode))).collect()
}

pub fn draw(decoding: &Decoding, options: &FigureOptions) -> Drawing {
    let (log, names) = (decoding.data.log(), decoding.data.episode_names());
    let [start, end] = options.steps.unwrap_or([0, usize::MAX]);
    let start = start.min(log.steps.len() - 1);
    let steps = start..end.clamp(start + 1, log.steps.len());
    let episodes = decoding.episode_at(steps.start)..decoding.episode_at(steps.end - 1) + 1;
    let column = decoding.episode_column();
    let x_label = match &names[episodes.clone()] {
        _ if names.len() == 1 => "Step".into(),
        [only] => format!("Step of {column} {only}"),
        [first, second] => format!("Step of {column} {first}, then of {second}"),
        _ => column.into(),
    };
    let (observations, states) = (observation_keys(decoding), state_keys(decoding));
    let headed = |heading: &str, keys: &[(String, &'static str)]| [&[(heading.into(), "")], keys].concat();
    let legend = &[headed("Observed:", &observations), headed("State:", &states)];
    let (title, y) = ("When the log was in each state", Some("Probability"));
    let mut frame = Frame::new(
        options,
        Labels { title, x: Some(&x_label), y, plot_height: PLOT_HEIGHT, tick_width: 34.0, legend },
    );

    let (left, step_width) = (frame.left, (frame.right - frame.left) / steps.len() as f64);
    let x = |place: f64| left + (place - steps.start as f64) * step_width;
    let shows_actions = step_width >= LABELLED && decoding.data.recording.has_actions();
    let strip = [frame.top + if shows_actions { ACTION_ROW } else { 0.0 }, frame.y(1.0 - STRIP)];
    let band = [strip[1] + GAP, frame.bottom];
    // Columns begin at multiples of their length, so that they keep their steps while the view is moved.
    let length = (LEAST_COLUMN / step_width).ceil() as usize;
    let pieces = (steps.start / length..steps.end.div_ceil(length))
        .map(|piece| steps.start.max(piece * length)..steps.end.min((piece + 1) * length));
    let columns = |shares_of: &dyn Fn(Range<usize>) -> Vec<f64>| -> Vec<Column> {
        pieces.clone().map(|piece| (x(piece.start as f64), shares_of(piece))).collect()
    };
    frame.svg.stack(
        &columns(&|piece| observation_shares(decoding, piece)),
        frame.right,
        strip,
        &colours(&observations),
    );
    frame.y_label_at((strip[0] + strip[1]) / 2.0, "seen");
    frame.percent_ticks(band);
    let probabilities = columns(&|piece| decoding.shares_in(piece));
    frame.svg.stack(&probabilities, frame.right, band, &colours(&states));
    if options.on_paper {
        let names = pieces.map(|piece| span_name(piece, &|place| (place + 1).to_string()));
        let rows: Vec<_> = names.zip(probabilities).map(|(name, (_, shares))| (name, shares)).collect();
        frame.numbers(&header("Step of the log", &states), &rows, percent, &|_, _| None);
    }
    if let Some([first, end]) = options.marked.filter(|&[first, end]| first < steps.end && end > steps.start)
    {
        let [left, right] = [first.max(steps.start), end.min(steps.end)].map(|edge| x(edge as f64));
        let [top, bottom] = [frame.top - 2.0, frame.bottom];
        frame.svg.line(&[[left, bottom], [left, top], [right, top], [right, bottom]], INK, 2.5, 1.0);
    }

    if shows_actions {
        frame.y_label_at(frame.top + ACTION_ROW / 2.0 - 2.0, "done");
        for place in steps.clone() {
            let label = fitted(
                &log.labels.actions[usize::from(log.steps[place].pair.action)].label,
                step_width - 1.0,
            );
            frame.svg.text(
                [x(place as f64 + 0.5), frame.top + ACTION_ROW / 2.0 - 2.0],
                Anchor::Middle,
                &label,
            );
        }
    }
    if episodes.len() as f64 * PARTED <= frame.right - frame.left {
        for edge in decoding.starts[episodes.clone()].iter().skip(1).map(|&start| x(start as f64)) {
            frame.svg.line(&[[edge, frame.top], [edge, frame.bottom]], INK, 1.0, 0.7);
        }
    }
    let most = frame.tick_counts()[0];
    frame.x_ticks(
        &mut ticks(decoding, &steps, episodes, most).into_iter().map(|(place, label)| (x(place), label)),
    );
    frame.finish()
}
