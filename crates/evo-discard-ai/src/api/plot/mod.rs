//! Plots of a balance report and of a sweep, as SVG.

mod balance;
mod svg;
mod sweep;

use self::svg::{Canvas, Font};
use super::SimulateAnswer;

const WIDTH: f64 = 900.0;
const MARGIN: f64 = 28.0;

/// A canvas with a title, and under it what was played.
fn titled(title: &str, batch: &SimulateAnswer) -> Canvas {
    let mut canvas = Canvas::default();
    canvas.text((MARGIN, 38.0), Font::TITLE, title, 88);
    canvas.text((MARGIN, 58.0), Font::BODY.in_color(svg::MUTED), batch.title(), 140);
    canvas
}
