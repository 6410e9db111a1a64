//! The few shapes that our plots are made of.

use std::fmt::Display;

use tiebreak_support::names::Printable;

pub(super) const INK: &str = "#1f2430";
pub(super) const MUTED: &str = "#667085";
pub(super) const GRID: &str = "#e4e7ec";
pub(super) const BAND: &str = "#f6f7f9";
// A colour never stands alone: the word for it is printed beside it.
pub(super) const BLUE: &str = "#0072b2";
pub(super) const RED: &str = "#d55e00";
pub(super) const PURPLE: &str = "#8e3b9c";

pub(super) type Point = (f64, f64);

/// How a text is set.
#[derive(Clone, Copy)]
pub(super) struct Font {
    size: u32,
    weight: u32,
    color: &'static str,
    anchor: &'static str,
}

impl Font {
    pub const BODY: Self = Self { size: 12, weight: 400, color: INK, anchor: "start" };
    pub const NOTE: Self = Self { size: 11, color: MUTED, ..Self::BODY };
    pub const HEADING: Self = Self { size: 13, weight: 700, ..Self::BODY };
    pub const TITLE: Self = Self { size: 18, ..Self::HEADING };

    pub const fn centred(self) -> Self {
        Self { anchor: "middle", ..self }
    }

    pub const fn flush_right(self) -> Self {
        Self { anchor: "end", ..self }
    }

    pub const fn in_color(self, color: &'static str) -> Self {
        Self { color, ..self }
    }
}

/// A picture under way.
#[derive(Default)]
pub(super) struct Canvas(String);

impl Canvas {
    /// Sets a text, cut to so many characters.
    pub fn text(&mut self, (x, y): Point, font: Font, text: impl Display, most: usize) {
        let Font { size, weight, color, anchor } = font;
        let mut text = Printable(&text.to_string()).to_string();
        if text.chars().count() > most {
            text = text.chars().take(most - 1).chain(['…']).collect();
        }
        self.0 += &format!(
            "<text x='{x:.1}' y='{y:.1}' font-size='{size}' font-weight='{weight}' fill='{color}' \
             text-anchor='{anchor}'>{}</text>\n",
            escaped(&text)
        );
    }

    pub fn label(&mut self, at: Point, font: Font, text: impl Display) {
        self.text(at, font, text, usize::MAX);
    }

    pub fn line(&mut self, points: &[Point], color: &str, width: f64) {
        let points = listed(points);
        self.0 += &format!(
            "<polyline points='{points}' fill='none' stroke='{color}' stroke-width='{width}'/>\n"
        );
    }

    pub fn shade(&mut self, outline: &[Point], color: &str) {
        self.0 +=
            &format!("<polygon points='{}' fill='{color}' opacity='0.18'/>\n", listed(outline));
    }

    pub fn block(&mut self, (x, y): Point, (width, height): Point, color: &str) {
        self.0 += &format!(
            "<rect x='{x:.1}' y='{y:.1}' width='{width:.1}' height='{height:.1}' fill='{color}'/>\n"
        );
    }

    pub fn dot(&mut self, (x, y): Point, color: &str) {
        self.0 += &format!("<circle cx='{x:.1}' cy='{y:.1}' r='3.5' fill='{color}'/>\n");
    }

    /// The whole file. The title is for those who cannot see it.
    pub fn finish(self, (width, height): Point, title: &str) -> String {
        format!(
            "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' \
             viewBox='0 0 {width} {height}' font-family='Helvetica, Arial, sans-serif' role='img'>\n\
             <title>{}</title>\n<rect width='100%' height='100%' fill='white'/>\n{}</svg>\n",
            escaped(title),
            self.0
        )
    }
}

fn listed(points: &[Point]) -> String {
    points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect::<Vec<_>>().join(" ")
}

fn escaped(text: &str) -> String {
    // XML has no way to write the two non-characters.
    let text = text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// Maps a range of values, widened to round numbers, onto a range of pixels.
#[derive(Clone, Copy)]
pub(super) struct Axis {
    low: f64,
    high: f64,
    step: f64,
    pixels: [f64; 2],
}

impl Axis {
    /// An axis with up to about `ticks` steps, each a whole number.
    pub fn new([low, high]: [f64; 2], ticks: u32, pixels: [f64; 2]) -> Self {
        let rough = (high - low) / f64::from(ticks);
        let decades = std::iter::successors(Some(1.0), |decade| Some(decade * 10.0)).take(12);
        let mut steps = decades.flat_map(|decade| [decade, 2.0 * decade, 5.0 * decade]);
        let step = steps.find(|&step| step >= rough).unwrap_or(rough);
        let low = (low / step).floor() * step;
        Self { low, high: ((high / step).ceil() * step).max(low + step), step, pixels }
    }

    pub fn at(&self, value: f64) -> f64 {
        let [from, to] = self.pixels;
        from + (to - from) * (value - self.low) / (self.high - self.low)
    }

    pub fn ticks(self) -> impl Iterator<Item = f64> {
        (0..)
            .map(move |n| self.low + f64::from(n) * self.step)
            .take_while(move |&tick| tick <= self.high)
    }
}
