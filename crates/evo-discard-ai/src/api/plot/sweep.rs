//! A sweep as four small plots over the parameter's values.

use super::svg::{Axis, BLUE, Canvas, Font, GRID, INK, MUTED, Point};
use super::{MARGIN, WIDTH, titled};
use crate::api::{Share, SimulateAnswer, SweepAnswer};
use crate::formats::SettingValue;

/// The size of a plot's grid.
const PLOT: Point = (355.0, 170.0);
/// With more values, the dots would run together.
const MAX_DOTS: usize = 30;

/// One figure of a batch, as the low end of its interval, its value and the high end.
type Reading = fn(&SimulateAnswer) -> [f64; 3];

struct Panel {
    heading: String,
    unit: &'static str,
    /// The range shows at least this much, so that noise does not look like a trend.
    least: [f64; 2],
    fair: Option<f64>,
    reading: Reading,
}

fn percent(Share { share, interval: [low, high] }: Share) -> [f64; 3] {
    [low, share, high].map(|share| 100.0 * share)
}

impl SweepAnswer {
    /// The sweep as an SVG file.
    pub fn svg(&self) -> String {
        let title = format!("How the game changes with {}", self.sweep);
        let Some(first) = self.rows.first() else {
            return Canvas::default().finish((WIDTH, 1.0), &title);
        };
        let rate =
            |heading, least, fair, reading| Panel { heading, unit: "%", least, fair, reading };
        let (a, b) = (first.request.a, first.request.b);
        let panels = [
            rate(format!("Games that {a} wins against {b}"), [30.0, 70.0], Some(50.0), |row| {
                percent(Share { share: row.win_rate, interval: row.interval })
            }),
            rate("Games that the first mover wins".into(), [30.0, 70.0], Some(50.0), |row| {
                percent(row.first_mover)
            }),
            Panel {
                heading: "Mean length of a game, in turns".into(),
                unit: "",
                least: [0.0, 5.0],
                fair: None,
                reading: |row| [row.turns_interval[0], row.mean_turns, row.turns_interval[1]],
            },
            rate("Games that stall at the turn limit".into(), [0.0, 5.0], None, |row| {
                percent(row.stalled)
            }),
        ];
        let mut canvas = titled(&title, first);
        for (index, panel) in (0..).zip(&panels) {
            let corner = (
                MARGIN + 44.0 + f64::from(index % 2) * 435.0,
                116.0 + f64::from(index / 2) * 260.0,
            );
            self.draw(&mut canvas, corner, panel);
        }
        canvas.label((MARGIN, 612.0), Font::NOTE, "The bands are 95% intervals.");
        canvas.finish((WIDTH, 630.0), &title)
    }

    fn draw(&self, canvas: &mut Canvas, (left, top): Point, panel: &Panel) {
        let (right, base) = (left + PLOT.0, top + PLOT.1);
        let number = |value| match value {
            SettingValue::Number(number) => f64::from(number),
            SettingValue::Switch(is_on) => f64::from(u8::from(is_on)),
        };
        let mut points: Vec<_> =
            self.rows.iter().filter_map(|row| Some((row.value?, (panel.reading)(row)))).collect();
        points.sort_by(|a, b| number(a.0).total_cmp(&number(b.0)));
        let (Some(first), Some(last)) = (points.first(), points.last()) else { return };
        let (from, span) = (number(first.0), number(last.0) - number(first.0));
        let x = |value| {
            left + 14.0
                + (PLOT.0 - 28.0) * if span > 0.0 { (number(value) - from) / span } else { 0.5 }
        };
        let range = points
            .iter()
            .fold(panel.least, |[low, high], (_, at)| [at[0].min(low), at[2].max(high)]);
        let y = Axis::new(range, 10, [base, top]);

        canvas.label((left - 44.0, top - 18.0), Font::HEADING, &panel.heading);
        for tick in y.ticks() {
            canvas.line(&[(left, y.at(tick)), (right, y.at(tick))], GRID, 1.0);
            canvas.label(
                (left - 8.0, y.at(tick) + 4.0),
                Font::NOTE.flush_right(),
                format_args!("{tick}{}", panel.unit),
            );
        }
        if let Some(fair) = panel.fair {
            canvas.line(&[(left, y.at(fair)), (right, y.at(fair))], INK, 1.0);
        }
        let mut taken_until = f64::MIN;
        for &(value, _) in &points {
            canvas.line(&[(x(value), base), (x(value), base + 4.0)], MUTED, 1.0);
            let half_width = 3.5 * value.to_string().len() as f64 + 2.0;
            if x(value) - half_width >= taken_until {
                canvas.label((x(value), base + 18.0), Font::NOTE.centred(), value);
                taken_until = x(value) + half_width;
            }
        }
        canvas.label((left.midpoint(right), base + 36.0), Font::NOTE.centred(), self.sweep);

        let curve =
            |which: usize| points.iter().map(move |(value, at)| (x(*value), y.at(at[which])));
        canvas.shade(&curve(0).chain(curve(2).rev()).collect::<Vec<_>>(), BLUE);
        canvas.line(&curve(1).collect::<Vec<_>>(), BLUE, 2.0);
        if points.len() <= MAX_DOTS {
            curve(1).for_each(|point| canvas.dot(point, BLUE));
        }
    }
}
