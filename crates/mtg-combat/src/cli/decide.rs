//! The verbs `block` and `attack`.

use clap::{Args, ValueEnum};
use serde_json::{Value, json};
use tiebreak_core::support::cli::{Colour, Console, Failure, Palette, choice};
use tiebreak_core::support::names::Printable;

use super::{BoardOptions, Switches, load_cards};
use crate::{
    AttackerId, Board, BoardFile, Budget, Combat, Creature, DEFAULT_BUDGET, Decision, Method,
    Solver,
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
    let cards = load_cards(cards, console)?;
    console.answer(input, *output, |text, format| {
        let file = BoardFile::from_json(text, &cards)?;
        let mut explanation = format.trace();
        let mut decision = limits.run(DEFAULT_BUDGET, |budget| match verb {
            Verb::Block => solver.block(&file.board, budget, &mut explanation),
            Verb::Attack => solver.attack(&file.board, budget, &mut explanation),
        });
        let allowance = if decision.exact { DEFAULT_BUDGET } else { RESOLVING_ALLOWANCE };
        let combat = file.board.resolve(&decision.play, &mut Budget::new(allowance))?;
        // The score must be the outcome's, even if the damage could not be assigned at its best.
        decision.exact &= combat.score == decision.score;
        decision.score = combat.score;
        let answer = Answer { verb, file: &file, decision, combat, names_cards: !cards.is_empty() };
        let reply =
            format.reply(explanation.as_ref(), || answer.json(), || answer.text(format.palette));
        Ok::<_, Box<dyn std::error::Error>>(reply)
    })
}

struct Answer<'a> {
    verb: Verb,
    file: &'a BoardFile,
    decision: Decision,
    combat: Combat,
    names_cards: bool,
}

impl Answer<'_> {
    fn json(&self) -> Value {
        let Decision { play, score, exact, bound } = &self.decision;
        let blocked = self.combat.fights.iter().filter(|fight| !fight.blockers.is_empty());
        let mut answer =
            json!({ "score": score, "exact": exact, "lethal": score.is_lethal(), "bound": bound });
        if self.verb == Verb::Attack {
            answer["attackers"] = json!(play.attackers());
        }
        answer["blocks"] = blocked
            .map(|fight| json!({ "attacker": fight.attacker, "blockers": fight.blockers }))
            .collect();
        answer["outcome"] = json!(self.combat.outcome);
        answer["fights"] = json!(self.combat.fights);
        if self.names_cards {
            answer["ignored"] = json!(self.file.ignored);
        }
        answer
    }

    fn text(&self, palette: Palette) -> String {
        let (board, outcome, play) = (&self.file.board, &self.combat.outcome, &self.decision.play);
        let mut lines = vec![palette.paint(Colour::Bold, self.headline())];
        let rows = runs(self.combat.fights.iter().map(|fight| {
            let attacker = fighter(
                board.attacker(fight.attacker),
                outcome.dead_attackers.contains(&fight.attacker),
            );
            let gang = runs(
                fight
                    .blockers
                    .iter()
                    .map(|id| fighter(board.blocker(*id), outcome.dead_blockers.contains(id))),
            );
            (
                attacker,
                if gang.is_empty() {
                    "unblocked".to_string()
                } else {
                    format!("blocked by {}", counted(&gang).join(" + "))
                },
            )
        }));
        let attackers = counted(
            &rows
                .iter()
                .map(|((attacker, _), count)| (attacker.clone(), *count))
                .collect::<Vec<_>>(),
        );
        let width = attackers.iter().map(|name| name.chars().count()).max().unwrap_or(0);
        for (attacker, ((_, gang), _)) in attackers.iter().zip(&rows) {
            lines.push(
                format!("  {attacker:width$}  {gang}")
                    .replace(DIES, &palette.paint(Colour::Red, DIES)),
            );
        }
        let at_home = |id: &AttackerId| !play.attackers().contains(id);
        let home =
            runs(board.attackers().filter(at_home).map(|id| fighter(board.attacker(id), false)));
        if !home.is_empty() {
            lines.push(format!("  At home: {}", counted(&home).join(", ")));
        }
        lines.push(self.totals(board));
        for ignored in &self.file.ignored {
            let line =
                format!("Ignored on {}: {}", Printable(&ignored.card), Printable(&ignored.text));
            lines.push(palette.paint(Colour::Yellow, line));
        }
        lines.join("\n")
    }

    fn headline(&self) -> String {
        let Decision { play, score, exact, bound } = &self.decision;
        let (kind, creatures) = match self.verb {
            Verb::Block => ("Block", play.blocks().len()),
            Verb::Attack => ("Attack", play.attackers().len()),
        };
        let result = if score.is_lethal() {
            "the defender loses the game".to_string()
        } else {
            format!("score {score} for the attacker")
        };
        let proof = if *exact {
            "proved best".to_string()
        } else {
            format!("not proved best; the bound is {bound}")
        };
        format!(
            "{kind} with {creatures} creature{}: {result} ({proof})",
            if creatures == 1 { "" } else { "s" }
        )
    }

    fn totals(&self, board: &Board) -> String {
        let (setup, outcome) = (board.setup(), &self.combat.outcome);
        let mut text =
            format!("Defender's life {} -> {}", setup.defender.life, outcome.defender_life);
        if outcome.defender_poison != setup.defender.poison as i32 {
            text += &format!(", poison {} -> {}", setup.defender.poison, outcome.defender_poison);
        }
        if outcome.attacker_life != setup.attacker.life {
            text +=
                &format!("; attacker's life {} -> {}", setup.attacker.life, outcome.attacker_life);
        }
        text
    }
}

const DIES: &str = "(dies)";

/// A creature as `Craw Wurm 6/4 trample (dies)`.
fn fighter(creature: Option<&Creature>, dies: bool) -> String {
    let Some(creature) = creature else { return String::new() };
    let mut words: Vec<String> =
        creature.name.iter().map(|name| Printable(name).to_string()).collect();
    words.push(format!("{}/{}", creature.power, creature.toughness));
    words.extend(creature.keywords.iter().map(|keyword| keyword.to_string().replace('_', " ")));
    words.extend((creature.toxic > 0).then(|| format!("toxic {}", creature.toxic)));
    words.extend(dies.then(|| DIES.to_string()));
    words.join(" ")
}

/// Each different item, with how often it comes.
fn runs<T: PartialEq>(items: impl Iterator<Item = T>) -> Vec<(T, usize)> {
    let mut runs: Vec<(T, usize)> = Vec::new();
    for item in items {
        match runs.iter_mut().find(|(known, _)| *known == item) {
            Some((_, count)) => *count += 1,
            None => runs.push((item, 1)),
        }
    }
    runs
}

fn counted(runs: &[(String, usize)]) -> Vec<String> {
    runs.iter()
        .map(|(text, count)| if *count == 1 { text.clone() } else { format!("{count} x {text}") })
        .collect()
}
