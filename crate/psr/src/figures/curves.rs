//! The figures of held-out loss.

use super::frame::{Frame, Labels, WHOLE, part, round_ticks};
use super::svg::{Anchor, INK, text_width};
use super::{Drawing, FigureOptions, GREY};
use crate::findings::words::percent;
use crate::findings::{Answers, SizeScore};
use psr_core::numeric::grouped;

const ACCENT: &str = "#2f86cf";
const ROW: f64 = 28.0;
/// An axis of bits spans at least this.
const LEAST_SPAN: f64 = 0.004;

/// The range of the values, with a margin.
fn range(values: &mut dyn Iterator<Item = f64>) -> [f64; 2] {
    let [low, high] =
        values.fold([f64::MAX, f64::MIN], |[low, high], value| [low.min(value), high.max(value)]);
    let margin = (0.05 * (high - low)).max((LEAST_SPAN - (high - low)) / 2.0);
    [low - margin, high + margin]
}

fn four_decimals(bits: f64) -> String {
    format!("{bits:.4}")
}

fn share_of(value: f64, [low, high]: [f64; 2]) -> f64 {
    (value - low) / (high - low)
}

pub fn models(answers: &Answers, options: &FigureOptions) -> Option<Drawing> {
    let gains: Vec<_> = answers.models.iter().filter_map(|model| Some((&model.title, model.gain?))).collect();
    let tick_width = gains.iter().map(|(title, _)| text_width(title)).reduce(f64::max)?;
    let rows = gains.len() as f64;
    let (title, x) = ("What each model gains over no memory", Some("Bits per step, with 99% intervals"));
    let mut frame =
        Frame::new(options, Labels { title, x, y: None, plot_height: rows * ROW, tick_width, legend: &[] });
    let range = range(&mut gains.iter().flat_map(|(_, gain)| [gain.low, gain.high]).chain([0.0]));
    let (left, width) = (frame.left, frame.right - frame.left);
    let x = |bits: f64| left + width * share_of(bits, range);
    frame.x_ticks(
        &mut round_ticks(range, frame.tick_counts()[0], 0.0)
            .into_iter()
            .map(|(bits, label)| (x(bits), label)),
    );
    frame.svg.line(&[[x(0.0), frame.top], [x(0.0), frame.bottom]], INK, 1.0, 0.5);
    for (row, (title, gain)) in gains.iter().enumerate() {
        let y = frame.y(1.0 - (row as f64 + 0.5) / rows);
        frame.y_tick(y, title);
        frame.svg.line(&[[x(gain.low), y], [x(gain.high), y]], ACCENT, 2.0, 1.0);
        frame.svg.dot([x(gain.bits), y], 4.5, ACCENT);
    }
    let rows: Vec<_> =
        gains.iter().map(|&(title, gain)| (title.clone(), vec![gain.bits, gain.low, gain.high])).collect();
    let header = ["Model", "Gain, bits per step", "From", "To"].map(String::from);
    frame.numbers(&header, &rows, four_decimals, &|frame, row| frame.area(WHOLE, part(row, rows.len())));
    Some(frame.finish())
}

pub fn reach(answers: &Answers, options: &FigureOptions) -> Option<Drawing> {
    let windows = answers.reach.get(1..)?;
    let (title, x, y) =
        ("How far back the past matters", Some("Steps remembered"), Some("Share of the gain"));
    let mut frame =
        Frame::new(options, Labels { title, x, y, plot_height: 130.0, tick_width: 30.0, legend: &[] });
    let longest = libm::log(windows.last()?.0 as f64);
    let point =
        |&(window, share): &(usize, f64)| [frame.x(libm::log(window as f64) / longest), frame.y(share)];
    let points: Vec<[f64; 2]> = windows.iter().map(point).collect();
    let ticks = windows.iter().zip(&points).filter(|((window, _), _)| window.is_power_of_two());
    frame.x_ticks(&mut ticks.map(|((window, _), point)| (point[0], window.to_string())));
    frame.percent_ticks([frame.top, frame.bottom]);
    frame.svg.line(&points, ACCENT, 2.0, 1.0);
    for (&(window, _), &point) in windows.iter().zip(&points) {
        frame.svg.dot(point, if Some(window) == answers.reach_steps { 5.5 } else { 2.5 }, ACCENT);
    }
    let rows: Vec<_> = windows.iter().map(|&(window, share)| (window.to_string(), vec![share])).collect();
    frame.numbers(&[x, y].map(|label| label.unwrap_or_default().into()), &rows, percent, &|frame, row| {
        Some([[points[row][0] - ROW / 2.0, frame.top], [points[row][0] + ROW / 2.0, frame.bottom]])
    });
    Some(frame.finish())
}

/// The sizes come largest first, and are drawn evenly spaced. One size alone has no figure.
pub fn sizes(sizes: &[SizeScore], shown: usize, options: &FigureOptions) -> Option<Drawing> {
    sizes.get(1)?;
    let (title, x, y) = ("Held-out loss, by the number of states", Some("States"), Some("Bits per step"));
    let legend = &[vec![("All states come back".into(), ACCENT), ("Some do not".into(), GREY)]];
    let mut frame = Frame::new(options, Labels { title, x, y, plot_height: 170.0, tick_width: 40.0, legend });
    let range = range(
        &mut sizes.iter().flat_map(|size| [size.bits - size.standard_error, size.bits + size.standard_error]),
    );
    for (bits, label) in round_ticks(range, frame.tick_counts()[1], 0.0) {
        frame.y_tick(frame.y(share_of(bits, range)), &label);
    }
    let across = |place: usize| frame.x((place as f64 + 0.5) / sizes.len() as f64);
    let placed: Vec<(f64, &SizeScore)> =
        sizes.iter().rev().enumerate().map(|(place, size)| (across(place), size)).collect();
    frame.x_ticks(&mut placed.iter().map(|(x, size)| (*x, grouped(size.states))));
    let (bottom, height) = (frame.bottom, frame.bottom - frame.top);
    let y = |bits: f64| bottom - height * share_of(bits, range);
    frame.svg.line(&placed.iter().map(|(x, size)| [*x, y(size.bits)]).collect::<Vec<_>>(), ACCENT, 2.0, 1.0);
    for &(x, &SizeScore { states, bits, standard_error, is_stable, .. }) in &placed {
        frame.svg.line(&[[x, y(bits - standard_error)], [x, y(bits + standard_error)]], ACCENT, 1.0, 1.0);
        frame.svg.dot(
            [x, y(bits)],
            if states == shown { 7.0 } else { 4.0 },
            if is_stable { ACCENT } else { GREY },
        );
        if states == shown {
            let above = y(bits + standard_error) - 16.0;
            frame.svg.text(
                [x, if above > frame.top { above } else { y(bits - standard_error) + 16.0 }],
                Anchor::Middle,
                "shown",
            );
        }
    }
    let rows: Vec<_> = placed
        .iter()
        .map(|(_, size)| (size.states.to_string(), vec![size.bits, size.standard_error]))
        .collect();
    let header = ["States", "Held-out loss, bits per step", "Standard error"].map(String::from);
    frame.numbers(&header, &rows, four_decimals, &|frame, row| frame.area(part(row, rows.len()), WHOLE));
    Some(frame.finish())
}
