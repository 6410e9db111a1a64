//! The verb `plan`.

use serde_json::{Value, json};
use tiebreak_support::cli::{Color, Console, Failure, Palette};
use tiebreak_support::names::Printable;

use super::{BoardOptions, ignored_lines, load_cards};
use crate::Score;
use crate::round::{Plan, Planner, PositionFile};

pub(super) fn run(options: &BoardOptions, console: &mut Console<'_>) -> Result<(), Failure> {
    let BoardOptions { input, output, cards, limits } = options;
    let cards = load_cards(cards, console)?;
    let mut planner = Planner::new();
    console.answer(input, *output, |text, format| {
        let file = PositionFile::from_json(text, &cards)?;
        let mut explanation = format.trace();
        let plan = limits.run(Planner::DEFAULT_BUDGET, |budget| {
            planner.plan(&file.position, budget, &mut explanation)
        });
        let reply = format.reply(
            explanation.as_ref(),
            || as_json(&file, &plan),
            || as_text(&file, &plan, format.palette),
        );
        Ok(reply)
    })
}

fn as_json(file: &PositionFile, plan: &Plan) -> Value {
    let steps = plan.steps.iter().map(|step| {
        let mut described = json!(step);
        described["text"] = file.position.describe(step).into();
        described
    });
    json!({
        "score": plan.score,
        "exact": plan.exact,
        "lethal": plan.score.is_lethal(),
        "steps": steps.collect::<Value>(),
        "ignored": file.ignored,
    })
}

fn as_text(file: &PositionFile, plan: &Plan, palette: Palette) -> String {
    let result = match plan.score {
        Score::LETHAL => "you win the game".to_string(),
        Score::LOST => "you lose the game against the best play".to_string(),
        score => format!("score {score}"),
    };
    let proof = if plan.exact { "proved best" } else { "not proved best" };
    let mut lines = vec![palette.paint(Color::Bold, format_args!("Plan: {result} ({proof})"))];
    for (number, step) in (1..).zip(&plan.steps) {
        lines.push(format!("  {number}. {}", Printable(&file.position.describe(step))));
    }
    lines.extend(plan.steps.is_empty().then(|| "  Nothing more happens this round".to_string()));
    lines.extend(ignored_lines(&file.ignored, palette));
    lines.join("\n")
}
