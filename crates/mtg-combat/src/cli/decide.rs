//! The verbs `block` and `attack`.

use clap::{Args, ValueEnum};
use serde_json::{Value, json};
use tiebreak_support::cli::{Color, Console, Failure, Palette, choice};

use super::picture::Picture;
use super::{BoardOptions, Switches, ignored_lines, load_cards};
use crate::round::{Planner, RoundDecision};
use crate::{
    Board, BoardFile, Budget, Combat, Decision, IllegalAction, Method, Play, Score, Solver,
};

/// What playing out the answer may spend when the search was cut short.
const RESOLVING_ALLOWANCE: u64 = 10_000_000;

#[derive(Args)]
pub(super) struct Options {
    #[command(flatten)]
    board: BoardOptions,
    /// How to search: exact, enumerate (every combat) or chunks (the old AI's 4 against 4)
    #[arg(long, default_value = "exact", value_parser = choice::<MethodName>)]
    method: MethodName,
    #[command(flatten)]
    switches: Switches,
}

#[derive(Clone, Copy, ValueEnum)]
enum MethodName {
    Exact,
    Enumerate,
    Chunks,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verb {
    Block,
    Attack,
}

pub(super) fn run(verb: Verb, options: &Options, console: &mut Console<'_>) -> Result<(), Failure> {
    let has_switches = !options.switches.eliminate.is_empty() || options.switches.order.is_some();
    let mut solver = Solver::with_method(match options.method {
        MethodName::Enumerate => Method::Enumerate(options.switches.enumeration()),
        _ if has_switches => {
            return Err(Failure::usage("--eliminate and --order need --method enumerate"));
        }
        MethodName::Exact => Method::Exact,
        MethodName::Chunks => Method::Chunks,
    });
    let BoardOptions { input, output, cards, limits } = &options.board;
    let (names_cards, cards) = (!cards.is_empty(), load_cards(cards, console)?);
    let mut planner = Planner::new();
    console.answer(input, *output, |text, format| {
        let file = BoardFile::from_json(text, &cards)?;
        if file.round.is_some() && !matches!(options.method, MethodName::Exact) {
            return Err(Failure::input("objective.kind: `round` needs --method exact"));
        }
        let mut explanation = format.trace();
        let verdict = limits.run(Solver::DEFAULT_BUDGET, |budget| match (&file.round, verb) {
            (Some(round), Verb::Block) => Ok(planner.block(round, budget, &mut explanation).into()),
            (Some(round), Verb::Attack) => {
                Ok(planner.attack(round, budget, &mut explanation).into())
            }
            (None, Verb::Block) => {
                Verdict::resolve(&file.board, solver.block(&file.board, budget, &mut explanation))
            }
            (None, Verb::Attack) => {
                Verdict::resolve(&file.board, solver.attack(&file.board, budget, &mut explanation))
            }
        });
        let verdict = verdict.map_err(Failure::input)?;
        let answer = Answer { verb, file: &file, verdict, names_cards };
        Ok(format.reply(explanation.as_ref(), || answer.json(), || answer.text(format.palette)))
    })
}

/// A decision under either objective, played out.
struct Verdict {
    play: Play,
    score: Score,
    exact: bool,
    /// Only one combat has one.
    bound: Option<Score>,
    combat: Combat,
    counter_attack: Option<Combat>,
}

impl Verdict {
    fn resolve(board: &Board, decision: Decision) -> Result<Self, IllegalAction> {
        let Decision { play, score, exact, bound } = decision;
        let allowance = if exact { Solver::DEFAULT_BUDGET } else { RESOLVING_ALLOWANCE };
        let combat = board.resolve(&play, &mut Budget::new(allowance))?;
        // The score must be the outcome's, even if the damage could not be assigned at its best.
        let exact = exact && combat.score == score;
        Ok(Self {
            play,
            score: combat.score,
            exact,
            bound: Some(bound),
            combat,
            counter_attack: None,
        })
    }
}

impl From<RoundDecision> for Verdict {
    fn from(RoundDecision { play, score, exact, combat, counter_attack }: RoundDecision) -> Self {
        Self { play, score, exact, bound: None, combat, counter_attack }
    }
}

struct Answer<'a> {
    verb: Verb,
    file: &'a BoardFile,
    verdict: Verdict,
    names_cards: bool,
}

impl Answer<'_> {
    fn json(&self) -> Value {
        let Verdict { score, exact, bound, combat, counter_attack, .. } = &self.verdict;
        let mut answer = json!({ "score": score, "exact": exact, "lethal": score.is_lethal() });
        if let Some(bound) = bound {
            answer["bound"] = json!(bound);
        }
        add_combat(&mut answer, combat, self.verb == Verb::Attack);
        if self.file.round.is_some() {
            answer["counter_attack"] = json!(counter_attack.as_ref().map(|combat| {
                let mut counter_attack = json!({ "score": combat.score });
                add_combat(&mut counter_attack, combat, true);
                counter_attack
            }));
        }
        if self.names_cards {
            answer["ignored"] = json!(self.file.ignored);
        }
        answer
    }

    fn text(&self, palette: Palette) -> String {
        let Verdict { combat, counter_attack, .. } = &self.verdict;
        let first = Picture { board: &self.file.board, combat, earlier: None };
        let mut lines = vec![palette.paint(Color::Bold, self.headline())];
        lines.extend(
            first.fights(palette).into_iter().chain(first.at_home()).chain([first.totals()]),
        );
        if let Some(counter_attack) = counter_attack {
            let second =
                Picture { combat: counter_attack, earlier: Some(&combat.outcome), ..first };
            lines.push(palette.paint(Color::Bold, "The defender attacks back:"));
            lines.extend(second.fights(palette).into_iter().chain([second.totals()]));
        } else if self.file.round.is_some() && !combat.score.is_lethal() {
            lines.push("The defender does not attack back".to_string());
        }
        lines.extend(ignored_lines(&self.file.ignored, palette));
        lines.join("\n")
    }

    fn headline(&self) -> String {
        let Verdict { play, score, exact, bound, .. } = &self.verdict;
        let (kind, creatures) = match self.verb {
            Verb::Block => ("Block", play.blocks().len()),
            Verb::Attack => ("Attack", play.attackers().len()),
        };
        let result = match *score {
            Score::LETHAL => "the defender loses the game".to_string(),
            Score::LOST => "the attacker loses to the counter-attack".to_string(),
            score => format!("score {score} for the attacker"),
        };
        let proof = match (exact, bound) {
            (true, _) => "proved best".to_string(),
            (false, None) => "not proved best".to_string(),
            (false, Some(bound)) => format!("not proved best; the bound is {bound}"),
        };
        format!(
            "{kind} with {creatures} creature{}: {result} ({proof})",
            if creatures == 1 { "" } else { "s" }
        )
    }
}

fn add_combat(answer: &mut Value, combat: &Combat, lists_attackers: bool) {
    if lists_attackers {
        answer["attackers"] = combat.fights.iter().map(|fight| fight.attacker.0).collect();
    }
    let blocked = combat.fights.iter().filter(|fight| !fight.blockers.is_empty());
    answer["blocks"] = blocked
        .map(|fight| json!({ "attacker": fight.attacker, "blockers": fight.blockers }))
        .collect();
    answer["outcome"] = json!(combat.outcome);
    answer["fights"] = json!(combat.fights);
}
