//! The verb `count`.

use std::ops::ControlFlow;

use clap::{Args, ValueEnum};
use serde_json::{Value, json};
use tiebreak_support::cli::{Console, Failure, Format, Palette, Reply, choice};
use tiebreak_support::names::Printable;

use super::{BoardOptions, Switches, ignored_lines, load_cards};
use crate::{Block, Board, BoardFile, Budget, Counts, Elimination, Enumeration, Solver, Trace};

/// Enough to walk the 15 million combats of seven creatures a side.
const COUNTING_BUDGET: u64 = 2 * Solver::DEFAULT_BUDGET;
/// A list is printed as it is made, which is slower, and the more so the longer its lines.
const LISTING_BUDGET: u64 = Solver::DEFAULT_BUDGET / 20;

#[derive(Args)]
pub(super) struct Options {
    #[command(flatten)]
    board: BoardOptions,
    #[command(flatten)]
    switches: Switches,
    /// Print one list, an item a line: attacks, blocker-lists or combats
    #[arg(long, value_name = "LIST", value_parser = choice::<List>, conflicts_with_all = ["lines", "explain"])]
    list: Option<List>,
}

#[derive(Clone, Copy, ValueEnum)]
enum List {
    Attacks,
    BlockerLists,
    Combats,
}

pub(super) fn run(options: &Options, console: &mut Console<'_>) -> Result<(), Failure> {
    let BoardOptions { input, output, cards, limits } = &options.board;
    let cards = load_cards(cards, console)?;
    let enumeration = options.switches.enumeration();
    if let Some(list) = options.list {
        let file = BoardFile::from_json(&console.read(&input.file)?, &cards)
            .map_err(|error| Failure::in_file(&input.file, error))?;
        ignored_lines(&file.ignored, Palette::default()).for_each(|line| console.warn(line));
        let creatures = (file.board.attackers().len() + file.board.blockers().len()) as u64;
        return limits.run(LISTING_BUDGET / (1 + creatures / 100), |budget| {
            print_list(list, enumeration, &file.board, output.json, budget, console)
        });
    }
    console.answer(input, *output, |text, format| {
        let file = BoardFile::from_json(text, &cards)?;
        Ok(limits.run(COUNTING_BUDGET, |budget| report(&file, enumeration, format, budget)))
    })
}

fn report(
    file: &BoardFile,
    enumeration: Enumeration,
    format: Format,
    budget: &mut Budget<'_>,
) -> Reply {
    let board = &file.board;
    let counts = enumeration.count(board, budget);
    let mut explanation = format.trace();
    let mut rows = Vec::new();
    if !format.json || format.explain {
        // With no elimination asked for, people see what each would leave by itself.
        let asked: Vec<_> =
            Elimination::ALL.iter().copied().filter(|&e| enumeration.has(e)).collect();
        rows.push(("nothing eliminated".to_string(), Enumeration::new().count(board, budget)));
        for &elimination in if asked.is_empty() { Elimination::ALL } else { &asked } {
            let mut portion = budget.portion(budget.remaining() / 2);
            let alone = Enumeration::new().eliminate([elimination]).count(board, &mut portion);
            let _ = budget.spend(portion.spent());
            let caveat = if elimination.is_safe() { "" } else { "; it can lose the best block" };
            explanation.note(
                elimination.name(),
                format_args!("alone it leaves {} combats{caveat}", alone.combats),
            );
            rows.push((elimination.to_string(), alone));
        }
        rows.extend((asked.len() > 1).then(|| ("together".to_string(), counts)));
    }
    if !format.json {
        let ignored = ignored_lines(&file.ignored, format.palette).map(|line| line + "\n");
        return format.reply(explanation.as_ref(), Value::default, || {
            table(&rows) + &ignored.collect::<String>()
        });
    }
    // Written by hand, since a JSON value cannot hold 128 bits.
    let Counts { attacks, blocker_lists, combats } = counts;
    let mut json = format!(
        r#"{{"attacks":{},"blocker_lists":{},"combats":{}"#,
        attacks.number, blocker_lists.number, combats.number
    );
    if !(attacks.exact && blocker_lists.exact && combats.exact) {
        json += r#","exact":false"#;
    }
    if !file.ignored.is_empty() {
        json += &format!(r#","ignored":{}"#, json!(file.ignored));
    }
    if let Some(explanation) = explanation {
        json += &format!(r#","explanation":{}"#, json!(explanation));
    }
    Reply::Text(json + "}")
}

fn table(rows: &[(String, Counts)]) -> String {
    let mut cells =
        vec![["", "attacks", "blocker lists", "attacks x lists", "combats"].map(String::from)];
    for (name, Counts { attacks, blocker_lists, combats }) in rows {
        let product = attacks
            .number
            .checked_mul(blocker_lists.number)
            .filter(|_| attacks.exact && blocker_lists.exact);
        let product = product.map_or_else(|| "too many".to_string(), |product| product.to_string());
        cells.push([
            name.clone(),
            attacks.to_string(),
            blocker_lists.to_string(),
            product,
            combats.to_string(),
        ]);
    }
    let width = |column: usize| cells.iter().map(|row| row[column].len()).max().unwrap_or(0);
    let line = |row: &[String; 5]| {
        let figures: String =
            (1..row.len()).map(|column| format!("  {:>1$}", row[column], width(column))).collect();
        format!("{:1$}{figures}\n", row[0], width(0))
    };
    cells.iter().map(line).collect()
}

fn print_list(
    list: List,
    enumeration: Enumeration,
    board: &Board,
    as_json: bool,
    budget: &mut Budget<'_>,
    console: &mut Console<'_>,
) -> Result<(), Failure> {
    let mut printed = Ok(());
    let mut print = |json: &dyn Fn() -> Value, names: &dyn Fn() -> Vec<String>, separator: &str| {
        let text = || Printable(&names().join(separator)).to_string();
        printed = console.print(if as_json { Reply::Json(json()) } else { Reply::Text(text()) });
        if printed.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let status = match list {
        List::Attacks => enumeration.attacks(board, budget, |attack| {
            print(&|| json!({ "attackers": attack }), &|| attack.iter().map(|&id| board.attacker_name(id)).collect(), ", ")
        }),
        List::BlockerLists => enumeration.blocker_lists(board, budget, |blockers| {
            print(&|| json!({ "blockers": blockers }), &|| blockers.iter().map(|&id| board.blocker_name(id)).collect(), ", ")
        }),
        List::Combats => enumeration.combats(board, budget, |blocks| {
            let gangs = || blocks.chunk_by(|a, b| a.attacker == b.attacker);
            let json = |gang: &[Block]| json!({ "attacker": gang[0].attacker, "blockers": gang.iter().map(|block| block.blocker.0).collect::<Value>() });
            let name = |gang: &[Block]| {
                let blockers: Vec<_> = gang.iter().map(|block| board.blocker_name(block.blocker)).collect();
                format!("{} <- {}", board.attacker_name(gang[0].attacker), blockers.join(", "))
            };
            print(&|| json!({ "blocks": gangs().map(json).collect::<Value>() }), &|| gangs().map(name).collect(), "; ")
        }),
    };
    printed?;
    if status.is_err() {
        console.warn("the list is cut short; raise --budget or set --time-limit to see more");
    }
    Ok(())
}
