//! The few shapes that figures are made of.

use std::fmt::Write;

pub const FONT_SIZE: f64 = 12.0;
/// A letter is taken to be so wide, unless it is one of the wide ones.
pub const LETTER: f64 = 0.56 * FONT_SIZE;
/// That of the page around the figure.
pub const INK: &str = "currentColor";

/// Text as XML and HTML show it. XML has no way to hold most control characters.
pub fn escaped(text: &str) -> String {
    let is_barred =
        |letter: char| letter.is_control() && letter != '\n' || matches!(letter, '\u{fffe}' | '\u{ffff}');
    quick_xml::escape::escape(text.replace(is_barred, " ")).into()
}

fn letter_width(letter: char) -> f64 {
    match letter {
        '\u{2e80}'.. => 2.0 * LETTER,
        'm' | 'w' | '%' | 'A'..='Z' => 1.4 * LETTER,
        _ => LETTER,
    }
}

pub fn text_width(text: &str) -> f64 {
    text.chars().map(letter_width).sum()
}

/// As much of a text as fits in so many pixels.
pub fn fitted(text: &str, width: f64) -> String {
    if text_width(text) <= width {
        return text.into();
    }
    let mut left = width - LETTER;
    let fits = |&letter: &char| {
        left -= letter_width(letter);
        left >= 0.0
    };
    text.chars().take_while(fits).chain(['…']).collect()
}

/// The same, without its middle, since long labels often differ only at one end.
pub fn elided(text: &str, width: f64) -> String {
    let reversed = |text: &str| text.chars().rev().collect::<String>();
    match text_width(text) <= width {
        true => text.into(),
        false => {
            fitted(text, width / 2.0) + &reversed(&fitted(&reversed(text), width / 2.0))['…'.len_utf8()..]
        }
    }
}

/// As many whole words as fit, and the rest.
pub fn broken(text: &str, width: f64) -> (&str, &str) {
    let spaces = text.match_indices(' ').map(|(place, _)| place).chain([text.len()]);
    let end = spaces.take_while(|&end| text_width(&text[..end]) <= width).last().unwrap_or(text.len());
    (&text[..end], text[end..].trim_start())
}

/// Where a text lies from its point.
#[derive(Clone, Copy)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

/// An edge between two columns of a stacked area, and the shares of the column after it.
pub type Column = (f64, Vec<f64>);

#[derive(Default)]
pub struct Svg(pub String);

impl Svg {
    pub fn add(&mut self, markup: std::fmt::Arguments) {
        _ = self.0.write_fmt(markup);
    }

    /// The point is at the middle of the text's height. `more` is further attributes.
    pub fn styled_text(&mut self, [x, y]: [f64; 2], anchor: Anchor, text: &str, more: &str) {
        let (anchor, y) = (["start", "middle", "end"][anchor as usize], y + 0.35 * FONT_SIZE);
        self.add(format_args!(
            r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}"{more}>{}</text>"#,
            escaped(text)
        ));
    }

    pub fn text(&mut self, point: [f64; 2], anchor: Anchor, text: &str) {
        self.styled_text(point, anchor, text, "");
    }

    pub fn rect(&mut self, [x, y]: [f64; 2], [width, height]: [f64; 2], fill: &str) {
        self.add(format_args!(
            r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" fill="{fill}"/>"#
        ));
    }

    pub fn dot(&mut self, [x, y]: [f64; 2], radius: f64, fill: &str) {
        self.add(format_args!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius}" fill="{fill}"/>"#));
    }

    pub fn line(&mut self, points: &[[f64; 2]], colour: &str, width: f64, opacity: f64) {
        self.0 += r#"<polyline points=""#;
        points.iter().for_each(|[x, y]| self.add(format_args!("{x:.1},{y:.1} ")));
        self.add(format_args!(
            r#"" fill="none" stroke="{colour}" stroke-width="{width}" stroke-opacity="{opacity}"/>"#
        ));
    }

    /// Columns of shares that add up to 1, the first series lowest. Each series is drawn down to the bottom, over those
    /// above it, which needs only its upper edge. One with no colour must be the last.
    pub fn stack(&mut self, columns: &[Column], right: f64, [top, bottom]: [f64; 2], colours: &[&str]) {
        for (series, colour) in colours.iter().enumerate().rev().filter(|(_, colour)| **colour != "none") {
            let mut level = bottom;
            self.add(format_args!(
                r#"<path fill="{colour}" shape-rendering="crispEdges" d="M{:.1} {bottom:.1}"#,
                columns[0].0
            ));
            for (x, shares) in columns {
                let y = bottom - (bottom - top) * shares[..=series].iter().sum::<f64>();
                if (y - level).abs() >= 0.25 {
                    self.add(format_args!("H{x:.1}V{y:.1}"));
                    level = y;
                }
            }
            self.add(format_args!(r#"H{right:.1}V{bottom:.1}Z"/>"#));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_text_loses_its_end_or_its_middle_or_breaks_at_a_space() {
        let width = 8.5 * LETTER;
        assert_eq!(
            [fitted("condition été 12", width), elided("condition été 12", width)],
            ["conditi…", "con… 12"]
        );
        assert_eq!(
            [broken("one or three", width), broken("uninterrupted", width)],
            [("one or", "three"), ("uninterrupted", "")]
        );
    }
}
