//! The balance report as a picture.

use super::svg::{Axis, BAND, BLUE, Canvas, Font, GRID, INK, MUTED, PURPLE, RED};
use super::{MARGIN, WIDTH, titled};
use crate::api::{CardFigures, Concern, Lengths, Report, Share, SimulateAnswer};

const CARDS_TOP: f64 = 300.0;
const ROW: f64 = 18.0;
const NAMES_END: f64 = 186.0;
const COSTS_END: f64 = 228.0;
const WINS: [f64; 2] = [258.0, 610.0];
const PLAYS: [f64; 2] = [645.0, 735.0];
const CONCERNS_START: f64 = 782.0;
const HISTOGRAM: [f64; 2] = [500.0, WIDTH - MARGIN - 8.0];
const MAX_BARS: usize = 75;

impl SimulateAnswer {
    /// The balance report as an SVG file, if the request had `per_card`.
    pub fn svg(&self) -> Option<String> {
        let report = self.report.as_ref()?;
        let mut canvas = titled(&report.headline(), self);
        gauge(&mut canvas, 96.0, "The first mover wins", self.first_mover, Some(50.0));
        gauge(&mut canvas, 172.0, "Games that stall at the turn limit", self.stalled, None);
        histogram(&mut canvas, &report.lengths);
        let bottom = cards(&mut canvas, report);
        let note = "The shuffle decides who draws a card first, so 50% is an average card. \
                    Lines are 95% intervals. All figures hold for these two players.";
        canvas.label((MARGIN, bottom + 42.0), Font::NOTE, note);
        Some(canvas.finish((WIDTH, bottom + 62.0), "Balance report"))
    }
}

fn interval(canvas: &mut Canvas, axis: &Axis, y: f64, share: Share, color: &str) {
    canvas.line(&share.interval.map(|end| (axis.at(100.0 * end), y)), color, 2.0);
    canvas.dot((axis.at(100.0 * share.share), y), color);
}

/// One share on a scale from none to all.
fn gauge(canvas: &mut Canvas, top: f64, heading: &str, share: Share, fair: Option<f64>) {
    let (right, y) = (420.0, top + 22.0);
    let axis = Axis::new([0.0, 100.0], 10, [MARGIN + 8.0, right - 14.0]);
    canvas.label((MARGIN, top), Font::HEADING, heading);
    canvas.label((right, top), Font::BODY.flush_right(), share);
    canvas.line(&[(axis.at(0.0), y), (axis.at(100.0), y)], GRID, 2.0);
    for tick in [0.0, 25.0, 50.0, 75.0, 100.0] {
        let color = if fair == Some(tick) { INK } else { GRID };
        canvas.line(&[(axis.at(tick), y - 7.0), (axis.at(tick), y + 7.0)], color, 1.0);
        canvas.label((axis.at(tick), y + 22.0), Font::NOTE.centred(), format_args!("{tick}%"));
    }
    interval(canvas, &axis, y, share, BLUE);
}

fn histogram(
    canvas: &mut Canvas,
    Lengths { median, usual: [short, long], games_by_turn }: &Lengths,
) {
    let (top, base) = (112.0, 200.0);
    canvas.label((HISTOGRAM[0] - 30.0, 96.0), Font::HEADING, "Length of a game");
    let summary = format_args!("median {median} turns, 9 in 10 from {short} to {long}");
    canvas.label((WIDTH - MARGIN, 96.0), Font::BODY.flush_right(), summary);
    let all = games_by_turn.iter().sum::<u64>().max(1) as f64;
    let width = games_by_turn.len().div_ceil(MAX_BARS).max(1);
    let bars: Vec<f64> = games_by_turn
        .chunks(width)
        .map(|bar| 100.0 * bar.iter().sum::<u64>() as f64 / all)
        .collect();
    let x = Axis::new([0.0, (bars.len() * width) as f64], 8, HISTOGRAM);
    let y = Axis::new([0.0, bars.iter().copied().fold(0.0, f64::max)], 4, [base, top]);
    for tick in y.ticks() {
        canvas.line(&HISTOGRAM.map(|end| (end, y.at(tick))), GRID, 1.0);
        canvas.label(
            (HISTOGRAM[0] - 6.0, y.at(tick) + 4.0),
            Font::NOTE.flush_right(),
            format_args!("{tick}%"),
        );
    }
    for (index, &share) in bars.iter().enumerate().filter(|&(_, &share)| share > 0.0) {
        let [left, right] = [index, index + 1].map(|edge| x.at((edge * width) as f64 - 0.5));
        canvas.block((left, y.at(share)), (0.85 * (right - left), base - y.at(share)), BLUE);
    }
    for tick in x.ticks() {
        canvas.label((x.at(tick), base + 16.0), Font::NOTE.centred(), tick);
    }
    let middle = HISTOGRAM[0].midpoint(HISTOGRAM[1]);
    canvas.label((middle, base + 32.0), Font::NOTE.centred(), "turns of each player");
}

/// One row for each card. Returns where they end.
fn cards(canvas: &mut Canvas, report: &Report) -> f64 {
    let ranking = report.ranking();
    let bottom = CARDS_TOP + ROW * ranking.len() as f64;
    let ends = ranking
        .iter()
        .filter_map(|card| card.win_rate_when_drawn_first)
        .flat_map(|won| won.interval);
    let range = ends.fold([45.0, 55.0], |[low, high]: [f64; 2], end| {
        [low.min(100.0 * end), high.max(100.0 * end)]
    });
    let wins = Axis::new(range, 8, WINS);
    canvas.label(
        (WINS[0] - 12.0, CARDS_TOP - 28.0),
        Font::HEADING,
        "Games won by whoever draws the card first",
    );
    canvas.label((PLAYS[0], CARDS_TOP - 28.0), Font::HEADING, "Played, when drawn");
    canvas.label((COSTS_END, CARDS_TOP - 7.0), Font::NOTE.flush_right(), "cost");
    for row in (0..ranking.len()).step_by(2) {
        canvas.block((MARGIN, CARDS_TOP + ROW * row as f64), (WIDTH - 2.0 * MARGIN, ROW), BAND);
    }
    for tick in wins.ticks() {
        canvas.line(&[CARDS_TOP, bottom].map(|y| (wins.at(tick), y)), GRID, 1.0);
        for y in [CARDS_TOP - 7.0, bottom + 15.0] {
            canvas.label((wins.at(tick), y), Font::NOTE.centred(), format_args!("{tick}%"));
        }
    }
    canvas.line(&[CARDS_TOP, bottom].map(|y| (wins.at(50.0), y)), INK, 1.0);
    for (row, figures) in ranking.into_iter().enumerate() {
        card(canvas, &wins, CARDS_TOP + ROW * (row as f64 + 0.5), figures);
    }
    bottom
}

fn card(canvas: &mut Canvas, wins: &Axis, y: f64, figures: &CardFigures) {
    let color = match figures.concern {
        Some(Concern::WinsTooMuch) => RED,
        Some(Concern::NeverPlayed | Concern::SeldomPlayed) => PURPLE,
        Some(Concern::LosesTooMuch) => BLUE,
        None => MUTED,
    };
    let baseline = y + 4.0;
    let name = if figures.concern.is_some() { Font::BODY.in_color(color) } else { Font::BODY };
    canvas.text((NAMES_END, baseline), name.flush_right(), &figures.card, 24);
    canvas.text((COSTS_END, baseline), Font::NOTE.flush_right(), figures.cost, 6);
    if let Some(won) = figures.win_rate_when_drawn_first {
        interval(canvas, wins, y, won, color);
    }
    if figures.drawn == 0 {
        canvas.label((CONCERNS_START, baseline), Font::NOTE, "never drawn");
        return;
    }
    let (width, played) = (PLAYS[1] - PLAYS[0], figures.play_rate());
    canvas.block((PLAYS[0], y - 4.0), (width, 8.0), GRID);
    canvas.block((PLAYS[0], y - 4.0), (width * played, 8.0), color);
    canvas.label(
        (PLAYS[1] + 35.0, baseline),
        Font::NOTE.flush_right(),
        format_args!("{:.0}%", 100.0 * played),
    );
    if let Some(concern) = figures.concern {
        canvas.label((CONCERNS_START, baseline), Font::NOTE.in_color(color), concern);
    }
}
