//! The figures of stacked shares: of the states by episode, within one and by subject, and of a forecast.

use super::frame::{Frame, Labels, WHOLE, part, round_ticks};
use super::svg::{Column, INK, elided, text_width};
use super::{Drawing, FigureOptions, observation_colour, state_colour};
use crate::findings::Decoding;
use crate::findings::words::percent;
use crate::picture::GroupKind;
use std::ops::Range;

/// A column is at least so many pixels wide.
pub const LEAST_COLUMN: f64 = 2.0;
const PLOT_HEIGHT: f64 = 150.0;
/// The course of an episode has up to so many parts, and is drawn only from so many episodes on.
const COURSE_PARTS: usize = 20;
const LEAST_EPISODES: usize = 2;
/// Up to so many subjects each get a row with a name. More are drawn as columns.
const MOST_ROWS: usize = 24;
const ROW: f64 = 22.0;
const FORECAST_STEPS: usize = 30;

pub type Keys = Vec<(String, &'static str)>;

pub fn state_keys(decoding: &Decoding) -> Keys {
    decoding.titles.iter().enumerate().map(|(group, title)| (title.clone(), state_colour(group))).collect()
}

pub fn observation_keys(decoding: &Decoding) -> Keys {
    let groups = decoding.observation_groups.iter().enumerate();
    groups.map(|(place, group)| (group.label.clone(), observation_colour(group.kind, place))).collect()
}

pub fn colours(keys: &Keys) -> Vec<&'static str> {
    keys.iter().map(|key| key.1).collect()
}

/// The header of a table with a column for each key.
pub fn header(first: &str, keys: &Keys) -> Vec<String> {
    [first.into()].into_iter().chain(keys.iter().map(|key| key.0.clone())).collect()
}

/// The names of the first and the last of some units.
pub fn span_name(units: Range<usize>, name: &dyn Fn(usize) -> String) -> String {
    if units.len() > 1 {
        format!("{} to {}", name(units.start), name(units.end - 1))
    } else {
        name(units.start)
    }
}

/// So many units side by side, with neighbours pooled where they would be too narrow.
fn stacked(
    options: &FigureOptions,
    [title, x, y]: [&str; 3],
    keys: Keys,
    (units, unit_heading, name): (usize, &str, &dyn Fn(usize) -> String),
    shares_of: &dyn Fn(Range<usize>) -> Vec<f64>,
) -> Frame {
    let (colours, header, legend) = (colours(&keys), header(unit_heading, &keys), &[keys]);
    let mut frame = Frame::new(
        options,
        Labels { title, x: Some(x), y: Some(y), plot_height: PLOT_HEIGHT, tick_width: 30.0, legend },
    );
    let pooled = (units as f64 * LEAST_COLUMN / (frame.right - frame.left)).ceil().max(1.0) as usize;
    let pool = |place: usize| place * pooled..units.min((place + 1) * pooled);
    let across = |place: usize| [pool(place).start, pool(place).end].map(|edge| edge as f64 / units as f64);
    let column = |place: usize| (frame.x(across(place)[0]), shares_of(pool(place)));
    let columns: Vec<Column> = (0..units.div_ceil(pooled)).map(column).collect();
    frame.percent_ticks([frame.top, frame.bottom]);
    frame.svg.stack(&columns, frame.right, [frame.top, frame.bottom], &colours);
    let rows: Vec<_> =
        (0..).zip(columns).map(|(place, (_, shares))| (span_name(pool(place), name), shares)).collect();
    frame.numbers(&header, &rows, percent, &|frame, place| frame.area(across(place), WHOLE));
    frame
}

/// A tick at the middle of each of some evenly spaced units.
fn name_units(frame: &mut Frame, units: usize, name: &dyn Fn(usize) -> String) {
    let places = round_ticks([0.0, units as f64 - 1.0], frame.tick_counts()[0], 1.0);
    let ticks: Vec<_> = places
        .into_iter()
        .map(|(unit, _)| (frame.x((unit + 0.5) / units as f64), name(unit as usize)))
        .collect();
    frame.x_ticks(&mut ticks.into_iter());
}

/// The episodes of a subject lie together.
pub fn by_episode(decoding: &Decoding, options: &FigureOptions) -> Option<Drawing> {
    let by_subject = decoding.episodes_by_subject();
    let order = Some(by_subject.concat()).filter(|order| order.len() >= LEAST_EPISODES)?;
    let subjects = decoding.subjects.as_ref();
    let x = subjects.map_or(decoding.episode_column().into(), |subjects| {
        format!("Episodes, in order within each {}", subjects.column)
    });
    let labels = ["The states' shares of each episode", &x, "Share of steps"];
    let name = |place: usize| decoding.data.episode_names()[order[place]].clone();
    let mut frame = stacked(
        options,
        labels,
        state_keys(decoding),
        (order.len(), decoding.episode_column(), &name),
        &|units| decoding.shares_of_episodes(&order[units]),
    );
    let Some(subjects) = subjects else {
        name_units(&mut frame, order.len(), &name);
        return Some(frame.finish());
    };
    let (mut ticks, mut passed) = (Vec::new(), 0.0);
    for (episodes, name) in by_subject.iter().zip(&subjects.names) {
        let share = episodes.len() as f64 / order.len() as f64;
        if passed > 0.0 && by_subject.len() <= 2 * MOST_ROWS {
            frame.svg.line(&[[frame.x(passed), frame.top], [frame.x(passed), frame.bottom]], INK, 1.0, 0.8);
        }
        ticks.push((frame.x(passed + share / 2.0), name.clone()));
        passed += share;
    }
    frame.x_ticks(&mut ticks.into_iter());
    Some(frame.finish())
}

/// Each episode is stretched to the same length.
pub fn course(decoding: &Decoding, options: &FigureOptions) -> Option<Drawing> {
    let parts = Some(decoding.longest_episode().min(COURSE_PARTS))
        .filter(|_| decoding.episode_count() >= LEAST_EPISODES)?;
    let labels = [
        "The states' shares, from the start of an episode to its end",
        "Position in the episode",
        "Share of steps",
    ];
    let name = |part: usize| format!("{} of {parts}", part + 1);
    let mut frame =
        stacked(options, labels, state_keys(decoding), (parts, "Part of the episode", &name), &|units| {
            decoding.shares(&mut (0..decoding.episode_count()).map(|episode| {
                let steps = decoding.episode(episode);
                let edge = |part: usize| steps.start + (steps.len() * part).div_ceil(parts);
                edge(units.start)..edge(units.end)
            }))
        });
    let ticks =
        [(0.0, "start"), (0.5, "middle"), (1.0, "end")].map(|(share, label)| (frame.x(share), label.into()));
    frame.x_ticks(&mut ticks.into_iter());
    Some(frame.finish())
}

pub fn by_subject(decoding: &Decoding, options: &FigureOptions) -> Option<Drawing> {
    let (subjects, episodes, keys) =
        (decoding.subjects.as_ref()?, decoding.episodes_by_subject(), state_keys(decoding));
    let (title, count) = (format!("The states' shares of each {}", subjects.column), episodes.len());
    if count > MOST_ROWS {
        let labels = [&title, &subjects.column, "Share of steps"];
        let name = |subject: usize| subjects.names[subject].clone();
        let mut frame = stacked(options, labels, keys, (count, &subjects.column, &name), &|units| {
            decoding.shares_of_episodes(&episodes[units].concat())
        });
        name_units(&mut frame, count, &name);
        return Some(frame.finish());
    }
    let names: Vec<String> =
        subjects.names.iter().map(|name| elided(name, Frame::width_of(options) / 4.0)).collect();
    let (tick_width, plot_height) =
        (names.iter().map(|name| text_width(name)).fold(0.0, f64::max), ROW * count as f64);
    let (header, mut rows) = (header(&subjects.column, &keys), Vec::new());
    let labels = Labels {
        title: &title,
        x: Some("Share of steps"),
        y: None,
        plot_height,
        tick_width,
        legend: &[keys],
    };
    let mut frame = Frame::new(options, labels);
    let row_height = (frame.bottom - frame.top) / count as f64;
    for (row, (name, episodes)) in names.iter().zip(&episodes).enumerate() {
        let (top, mut passed) = (frame.top + row as f64 * row_height, 0.0);
        frame.y_label_at(top + 0.4 * row_height, name);
        rows.push((subjects.names[row].clone(), decoding.shares_of_episodes(episodes)));
        for (group, &share) in rows[row].1.iter().enumerate() {
            frame.svg.rect(
                [frame.x(passed), top],
                [frame.x(share) - frame.left, 0.8 * row_height],
                state_colour(group),
            );
            passed += share;
        }
    }
    frame.numbers(&header, &rows, percent, &|frame, row| frame.area(WHOLE, part(row, count)));
    let ticks =
        [(0.0, "0%"), (0.5, "50%"), (1.0, "100%")].map(|(share, label)| (frame.x(share), label.into()));
    frame.x_ticks(&mut ticks.into_iter());
    Some(frame.finish())
}

pub fn forecast(decoding: &Decoding, options: &FigureOptions) -> Option<Drawing> {
    let (episode, action) =
        (options.episode.unwrap_or(decoding.episode_count() - 1), options.action.unwrap_or(0));
    let chances =
        decoding.model.replay(&decoding.data).ok()?.forecast(episode, action, FORECAST_STEPS).ok()?;
    let mut keys = observation_keys(decoding);
    keys.truncate(
        decoding.observation_groups.iter().filter(|group| group.kind != GroupKind::Missing).count(),
    );
    let (actions, count) = (&decoding.data.labels().actions, keys.len());
    let taken = if actions.len() > 1 {
        format!(", with the action {}", actions[action].label)
    } else {
        String::new()
    };
    let title = format!("After episode {}{taken}", decoding.data.episode_names()[episode]);
    let mut frame = stacked(
        options,
        [&title, "Steps ahead", "Probability"],
        keys,
        (FORECAST_STEPS, "Steps ahead", &|ahead| (ahead + 1).to_string()),
        &|ahead| {
            let mut shares = vec![0.0; count];
            chances[ahead.start]
                .iter()
                .enumerate()
                .for_each(|(observation, chance)| shares[decoding.group_of(observation)] += chance);
            shares
        },
    );
    let ticks = [1, 5, 10, 15, 20, 25, 30]
        .map(|ahead| (frame.x((f64::from(ahead) - 0.5) / FORECAST_STEPS as f64), ahead.to_string()));
    frame.x_ticks(&mut ticks.into_iter());
    Some(frame.finish())
}
