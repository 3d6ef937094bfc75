//! What every figure has: a size, a title, a legend and labelled axes.

use super::svg::{Anchor, FONT_SIZE, INK, Svg, broken, elided, escaped, fitted, text_width};
use super::{Drawing, FigureOptions};
use psr_core::numeric::grouped;
use psr_formats::tables;

const LINE: f64 = 18.0;
const SWATCH: f64 = 10.0;
const LONGEST_KEY: f64 = 150.0;
const RIGHT_MARGIN: f64 = 14.0;
/// A title leaves so many pixels for the page's button, and its letters are so much wider than the rest.
const BUTTON_ROOM: f64 = 36.0;
const TITLE_SCALE: f64 = 1.1;
/// Ticks are at least so many pixels apart, across and up.
const TICK_ROOM: [f64; 2] = [64.0, 36.0];

/// The top left and the bottom right corner of a rectangle.
type Area = [[f64; 2]; 2];

/// A figure's own defaults.
pub struct Labels<'text> {
    pub title: &'text str,
    pub x: Option<&'text str>,
    pub y: Option<&'text str>,
    /// The height of the area inside the axes.
    pub plot_height: f64,
    /// The room for the labels of the vertical ticks.
    pub tick_width: f64,
    /// Each row of the legend has its entries, with their colours. An entry without one heads its row.
    pub legend: &'text [Vec<(String, &'static str)>],
}

/// A figure being drawn. The area inside its axes runs from `left` to `right` and from `top` to `bottom`.
pub struct Frame {
    pub svg: Svg,
    pub left: f64,
    pub right: f64,
    pub top: f64,
    pub bottom: f64,
    drawing: Drawing,
    on_paper: bool,
}

fn side(pixels: f64) -> f64 {
    let [least, most] = FigureOptions::SIDES;
    if pixels.is_nan() { least } else { pixels.round().clamp(least, most) }
}

/// Round values from `low` to `high`, at most about so many, each with its label.
pub fn round_ticks([low, high]: [f64; 2], most: f64, least_step: f64) -> Vec<(f64, String)> {
    let wanted = ((high - low) / most.max(2.0)).max(least_step);
    let power = libm::pow(10.0, libm::floor(libm::log10(wanted)));
    let step = [1.0, 2.0, 5.0]
        .into_iter()
        .map(|factor| factor * power)
        .find(|&step| step >= wanted)
        .unwrap_or(10.0 * power);
    let decimals = (-libm::floor(libm::log10(step) + 1e-9)).max(0.0) as usize;
    let label = |value: f64| match decimals {
        0 if value >= 0.0 => grouped(value as u64),
        _ => format!("{value:.decimals$}").replace('-', "−"),
    };
    let multiples = libm::ceil(low / step - 1e-9) as i64..=libm::floor(high / step + 1e-9) as i64;
    multiples.map(|multiple| multiple as f64 * step).map(|value| (value, label(value))).collect()
}

/// The shares of the way at which one of so many equal parts begins and ends.
pub fn part(place: usize, parts: usize) -> [f64; 2] {
    [place, place + 1].map(|edge| edge as f64 / parts as f64)
}

pub const WHOLE: [f64; 2] = [0.0, 1.0];

impl Frame {
    pub fn width_of(options: &FigureOptions) -> f64 {
        side(options.width)
    }

    pub fn new(options: &FigureOptions, own: Labels) -> Self {
        let chosen = |given: &Option<String>, own: &str| given.clone().unwrap_or_else(|| own.into());
        let (title, x_label, y_label) = (
            chosen(&options.title, own.title),
            own.x.map(|own| chosen(&options.x_label, own)),
            own.y.map(|own| chosen(&options.y_label, own)),
        );
        let room = |label: &Option<String>| {
            if label.as_ref().is_some_and(|label| !label.is_empty()) { LINE } else { 0.0 }
        };
        let (width, left) = (Self::width_of(options), room(&y_label) + own.tick_width + 8.0);
        let (mut svg, mut top) = (Svg::default(), 4.0);
        let title_width = (width - BUTTON_ROOM) / TITLE_SCALE;
        let (first, second) = broken(&title, title_width);
        for line in [first, second].into_iter().filter(|line| !line.is_empty()) {
            let look = r#" font-size="14" font-weight="600""#;
            svg.styled_text([4.0, top + LINE / 2.0], Anchor::Start, &fitted(line, title_width), look);
            top += LINE;
        }
        top += if title.is_empty() { 0.0 } else { 6.0 };
        for row in own.legend {
            let mut x = 4.0;
            for (label, colour) in row {
                let (label, swatch) =
                    (elided(label, LONGEST_KEY), if colour.is_empty() { 0.0 } else { SWATCH + 4.0 });
                if x + swatch + text_width(&label) > width {
                    (x, top) = (4.0, top + LINE);
                }
                if !colour.is_empty() {
                    let y = top + (LINE - SWATCH) / 2.0;
                    svg.add(format_args!(
                        r#"<rect x="{x:.1}" y="{y:.1}" width="{SWATCH}" height="{SWATCH}" rx="2" fill="{colour}" stroke="{INK}" stroke-opacity="0.3"/>"#
                    ));
                }
                svg.text([x + swatch, top + LINE / 2.0], Anchor::Start, &label);
                x += swatch + text_width(&label) + 12.0;
            }
            top += LINE;
        }
        let (top, below) = (top + 8.0, room(&x_label) + if x_label.is_some() { LINE + 6.0 } else { 4.0 });
        let height =
            options.height.map_or((top + own.plot_height + below).round(), side).max(top + below + LINE);
        let (right, bottom) = (width - RIGHT_MARGIN, height - below);
        if let Some(label) = &x_label {
            svg.text(
                [(left + right) / 2.0, height - LINE / 2.0 - 2.0],
                Anchor::Middle,
                &fitted(label, right - left + 2.0 * RIGHT_MARGIN),
            );
        }
        if let Some(label) = &y_label {
            let label = fitted(label, bottom - top + 2.0 * below.min(top + LINE));
            svg.styled_text(
                [-(top + bottom) / 2.0, LINE / 2.0],
                Anchor::Middle,
                &label,
                r#" transform="rotate(-90)""#,
            );
        }
        let title = if title.is_empty() { own.title.into() } else { title };
        let (x_range, (table, csv, numbers)) = ([left, right], Default::default());
        let drawing = Drawing {
            svg: String::new(),
            width,
            height,
            title,
            x_label,
            y_label,
            x_range,
            table,
            csv,
            numbers,
        };
        Self { svg, left, right, top, bottom, drawing, on_paper: options.on_paper }
    }

    /// The pixel that lies this share of the way across.
    pub fn x(&self, share: f64) -> f64 {
        self.left + share * (self.right - self.left)
    }

    /// And of the way up.
    pub fn y(&self, share: f64) -> f64 {
        self.bottom - share * (self.bottom - self.top)
    }

    /// How many ticks there is room for, across and up.
    pub fn tick_counts(&self) -> [f64; 2] {
        [(self.right - self.left) / TICK_ROOM[0], (self.bottom - self.top) / TICK_ROOM[1]]
    }

    /// Each tick is a pixel and a label. One whose label would touch the one before is left out.
    pub fn x_ticks(&mut self, ticks: &mut dyn Iterator<Item = (f64, String)>) {
        let mut free = f64::MIN;
        self.svg.line(&[[self.left, self.bottom], [self.right, self.bottom]], INK, 1.0, 0.5);
        for (x, label) in ticks {
            let label = elided(&label, LONGEST_KEY);
            let half = text_width(&label) / 2.0;
            let middle = x.min(self.drawing.width - half).max(half);
            if middle - half >= free {
                self.svg.line(&[[x, self.bottom], [x, self.bottom + 4.0]], INK, 1.0, 0.5);
                self.svg.text([middle, self.bottom + 6.0 + FONT_SIZE / 2.0], Anchor::Middle, &label);
                free = middle + half + FONT_SIZE;
            }
        }
    }

    pub fn y_label_at(&mut self, y: f64, label: &str) {
        self.svg.text([self.left - 6.0, y], Anchor::End, label);
    }

    /// With a faint line across.
    pub fn y_tick(&mut self, y: f64, label: &str) {
        self.svg.line(&[[self.left, y], [self.right, y]], INK, 1.0, 0.12);
        self.y_label_at(y, label);
    }

    /// For shares from 0 to 1 between these pixels.
    pub fn percent_ticks(&mut self, [top, bottom]: [f64; 2]) {
        [(bottom, "0%"), ((top + bottom) / 2.0, "50%"), (top, "100%")]
            .into_iter()
            .for_each(|(y, label)| self.y_tick(y, label));
    }

    /// The figure's numbers: a name for each row, and a value under each further heading. `area` gives the part of the picture
    /// in which a row shows on hover.
    pub fn numbers(
        &mut self,
        header: &[String],
        rows: &[(String, Vec<f64>)],
        spell: fn(f64) -> String,
        area: &dyn Fn(&Self, usize) -> Option<Area>,
    ) {
        let spelled = |(name, values): &(String, Vec<f64>)| {
            [name.clone()].into_iter().chain(values.iter().copied().map(spell)).collect::<Vec<_>>()
        };
        if self.on_paper {
            self.drawing.table = [header.into()].into_iter().chain(rows.iter().map(spelled)).collect();
            self.drawing.csv = tables::figure(header, rows);
            self.drawing.numbers = (header.into(), rows.into());
            return;
        }
        for (place, row) in rows.iter().enumerate() {
            let Some([[x, y], [right, bottom]]) = area(self, place) else { return };
            let lines = header.iter().zip(spelled(row)).map(|(heading, cell)| format!("{heading}: {cell}"));
            self.svg.add(format_args!(
                r#"<rect x="{x:.1}" y="{y:.1}" width="{:.1}" height="{:.1}" fill-opacity="0"><title>{}</title></rect>"#,
                right - x,
                bottom - y,
                escaped(&lines.collect::<Vec<_>>().join("\n"))
            ));
        }
    }

    /// The part of the plot between these shares of the way across, and of the way down.
    pub fn area(&self, across: [f64; 2], down: [f64; 2]) -> Option<Area> {
        Some([0, 1].map(|end| [self.x(across[end]), self.y(1.0 - down[end])]))
    }

    pub fn finish(self) -> Drawing {
        let Drawing { width, height, title, .. } = &self.drawing;
        let paper = if self.on_paper {
            r##" color="#1a2129"><rect width="100%" height="100%" fill="#fff"/"##
        } else {
            ""
        };
        let svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" aria-label="{}" font-family="Helvetica, Arial, sans-serif" font-size="{FONT_SIZE}" fill="{INK}"{paper}>{}</svg>"#,
            escaped(title),
            self.svg.0
        );
        Drawing { svg, ..self.drawing }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_are_round_and_have_the_decimals_that_they_need() {
        let labels = |range, most, least| {
            round_ticks(range, most, least).into_iter().map(|tick| tick.1).collect::<Vec<_>>()
        };
        assert_eq!(labels([-0.011, 0.04], 3.0, 0.0), ["0.00", "0.02", "0.04"]);
        assert_eq!(labels([0.9, 0.9031], 4.0, 0.0), ["0.900", "0.901", "0.902", "0.903"]);
        assert_eq!(labels([1.0, 2500.0], 3.0, 1.0), ["1,000", "2,000"]);
        assert_eq!(labels([1.0, 3.0], 10.0, 1.0), ["1", "2", "3"]);
    }
}
