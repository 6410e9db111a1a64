//! The command line.

mod count;
mod decide;

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Args, Parser, ValueEnum};
use tiebreak_core::support::cli::{Console, Failure, Input, Limits, Output, choice};
use tiebreak_core::support::names;

use crate::{AttackerOrder, Cards, Elimination, Enumeration, UnknownWord};

#[derive(Parser)]
#[command(name = "mtg-combat", version, about, after_help = EXAMPLES)]
enum Command {
    /// Choose the defender's best block; every creature under `attacker` is attacking
    #[command(after_help = "Example:\n  mtg-combat block board.json --explain")]
    Block(decide::Options),
    /// Choose the best attack, and a best block against it
    #[command(after_help = "Example:\n  mtg-combat attack board.json --cards POR.json")]
    Attack(decide::Options),
    /// Count or list the attacks, blocker lists and combats of JPortal's enumeration
    #[command(after_help = "Example:\n  mtg-combat count board.json --eliminate defensive-order")]
    Count(count::Options),
}

const EXAMPLES: &str = r#"Examples:
  echo '{"attacker": {"creatures": ["6/4 trample"]}, "defender": {"creatures": ["2/2", "3/3"]}}' | mtg-combat block -
  mtg-combat attack board.json --cards POR.json --explain
  mtg-combat count board.json --eliminate defensive-order"#;

/// What every verb on a board takes.
#[derive(Args)]
struct BoardOptions {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    output: Output,
    /// A Scryfall or MTGJSON file, so that the board can name cards; repeatable
    #[arg(long, value_name = "FILE")]
    cards: Vec<PathBuf>,
    #[command(flatten)]
    limits: Limits,
}

/// The switches of the enumeration.
#[derive(Args)]
struct Switches {
    /// Shorten the enumeration; repeatable
    ///
    /// NAME is full-blocker-list, defensive-order, unblockable-attackers, idle-blockers,
    /// illegal-pairs, ineffective-blockers or all.
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = eliminations)]
    eliminate: Vec<&'static [Elimination]>,
    /// Which attackers the enumeration blocks first: listed, power or single-kill
    #[arg(long, value_parser = choice::<Order>)]
    order: Option<Order>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Order {
    Listed,
    Power,
    SingleKill,
}

impl Switches {
    fn enumeration(&self) -> Enumeration {
        let order = match self.order {
            None | Some(Order::Listed) => AttackerOrder::Listed,
            Some(Order::Power) => AttackerOrder::Power,
            Some(Order::SingleKill) => AttackerOrder::SingleKill,
        };
        Enumeration::new().eliminate(self.eliminate.concat()).ordered(order)
    }
}

fn eliminations(typed: &str) -> Result<&'static [Elimination], UnknownWord> {
    if names::same(typed, "all") {
        return Ok(Elimination::ALL);
    }
    let index = typed.parse::<Elimination>()? as usize;
    Ok(&Elimination::ALL[index..=index])
}

fn load_cards(paths: &[PathBuf], console: &Console<'_>) -> Result<Cards, Failure> {
    let mut cards = Cards::new();
    for path in paths {
        cards.read(console.open(path)?).map_err(|error| Failure::in_file(path, error))?;
    }
    Ok(cards)
}

/// Runs one command; `args` starts with the program's name.
///
/// # Errors
///
/// Fails on bad usage, bad input, or output that cannot be written.
pub fn run(args: Vec<OsString>, console: &mut Console<'_>) -> Result<(), Failure> {
    match Command::try_parse_from(args)? {
        Command::Block(options) => decide::run(decide::Verb::Block, &options, console),
        Command::Attack(options) => decide::run(decide::Verb::Attack, &options, console),
        Command::Count(options) => count::run(&options, console),
    }
}
