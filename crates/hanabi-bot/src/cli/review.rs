//! The verb `review`.

use clap::Args;
use serde_json::{Value, json};
use tiebreak_support::cli::{Console, Failure, Palette};

use super::effort::{Effort, UNDECIDED};
use super::line::Line;
use super::source::Source;
use super::text::{self, Narrator};
use crate::analysis::{Review, TurningPoint};
use crate::formats::{Replay, WireAction};
use crate::rules::{Action, View};

#[derive(Args)]
pub struct Retrospect {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    effort: Effort,
}

impl Retrospect {
    pub fn run(&self, console: &mut Console<'_>) -> Result<(), Failure> {
        self.source.answer(console, |replay, format| {
            let mut trace = format.trace();
            let review = self
                .effort
                .run(|solver, budget| solver.review(replay.record(), budget, &mut trace));
            let actions = replay.record().actions();
            let turns =
                actions.len() - usize::from(matches!(actions, [.., Action::Abandon { .. }]));
            let line = match &review {
                Review::Lost(point) => {
                    Some(Line::new(replay.truncated(point.index), &point.rescue)?)
                }
                Review::NeverLost { rest } if !rest.is_empty() => {
                    Some(Line::new(replay.truncated(turns), rest)?)
                }
                _ => None,
            };
            let report = Report { replay: &replay, review, line };
            Ok(format.reply(trace.as_ref(), || report.json(), || report.text(format.palette)))
        })
    }
}

struct Report<'a> {
    replay: &'a Replay,
    review: Review,
    /// How the game could have been won.
    line: Option<Line>,
}

impl Report<'_> {
    fn json(&self) -> Value {
        let mut answer = json!({
            "score": self.replay.record().game().view().score(),
            "winnable": self.review.is_deal_winnable(),
            "lost_at": null,
            "proved": !matches!(self.review, Review::Undecided { .. }),
        });
        match &self.review {
            Review::Unwinnable(obstacle) => answer["reason"] = json!(obstacle.to_string()),
            Review::Lost(point) => {
                let TurningPoint { is_mistake, chance, best_chance, is_exact, .. } = **point;
                answer["lost_at"] = json!(point.index);
                answer["reason"] = json!(point.obstacle.to_string());
                answer["instead"] = json!(point.rescue.first().copied().map(WireAction::from));
                answer["mistake"] = json!(is_mistake);
                answer["chances"] =
                    json!({ "action": chance, "best": best_chance, "exact": is_exact });
            }
            _ => {}
        }
        self.line.iter().for_each(|line| line.add_to(&mut answer));
        answer
    }

    fn text(&self, palette: Palette) -> String {
        let narrator = Narrator { replay: self.replay, palette };
        let finding = match &self.review {
            Review::Unwinnable(obstacle) => {
                format!("The deal was not winnable. The reason is {obstacle}.")
            }
            Review::NeverLost { rest } if rest.is_empty() => "Nothing was lost.".into(),
            Review::NeverLost { .. } => "It was still winnable where the record stops.".into(),
            Review::Lost(point) => self.turning_point(point, narrator),
            Review::Undecided { .. } => UNDECIDED.into(),
        };
        let link = match &self.line {
            Some(Line { replay, first }) => {
                format!("A perfect game from there:\n{}", Narrator { replay, palette }.link(*first))
            }
            None => narrator.link(0),
        };
        format!("{}\n{finding}\n\n{link}", text::result(self.replay.record().game().view()))
    }

    fn turning_point(&self, point: &TurningPoint, narrator: Narrator<'_>) -> String {
        let before = self.replay.record().truncated(point.index);
        let words =
            |action: Option<&Action>| action.map(|&action| narrator.action(before.game(), action));
        format!(
            "The deal was winnable, and was lost on turn {} (action {}):\n\n{}\n\
             {}. After that the obstacle is {}.\nIt stays winnable if {}.\n{}",
            point.index + 1,
            point.index,
            narrator.board(before.game()),
            words(self.replay.record().actions().get(point.index)).unwrap_or_default(),
            point.obstacle,
            words(point.rescue.first()).unwrap_or_default(),
            verdict_on(before.game().view(), point)
        )
    }
}

fn verdict_on(view: &View, point: &TurningPoint) -> String {
    let method = if point.is_exact { "" } else { "about " };
    let [chance, best_chance] =
        [point.chance, point.best_chance].map(|share| format!("{method}{:.1}%", 100.0 * share));
    let best = view.ply_of(point.best).map(|ply| view.describe(ply)).unwrap_or_default();
    let seen = format!(
        "with all hands in sight but not the pile's order, its chance of a perfect game was {chance}"
    );
    match point.is_mistake {
        true if point.best_chance > point.chance => {
            format!("A mistake: {seen}, against {best_chance} for \"{best}\".")
        }
        true => "A mistake: it loses whatever the order of the pile.".into(),
        false => format!("Bad luck: {seen}, and no move was clearly better."),
    }
}
