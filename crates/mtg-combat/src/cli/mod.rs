//! The command line.

mod cards;
mod count;
mod decide;
mod matches;
mod picture;
mod plan;

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Args, Parser};
use tiebreak_support::cli::{Color, Console, Failure, Input, Limits, Output, Palette};
use tiebreak_support::names::{self, Printable};

use crate::cards::{Cards, Ignored};
use crate::{AttackerOrder, Elimination, Enumeration, NameError};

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
    /// Plan the rest of a round: land, spells, combat, and the counter-attack
    #[command(after_help = "Example:\n  mtg-combat plan position.json --cards POR.json --explain")]
    Plan(BoardOptions),
    /// Say which cards of a set are fully modelled, and what is missing from the others
    #[command(after_help = "Example:\n  mtg-combat cards POR.json")]
    Cards(cards::Options),
    /// Play seeded games between two players with deck lists
    #[command(
        after_help = "Example:\n  mtg-combat match red.txt green.txt --players round,old --cards POR.json"
    )]
    Match(matches::Options),
}

const EXAMPLES: &str = r#"Examples:
  echo '{"attacker": {"creatures": ["6/4 trample"]}, "defender": {"creatures": ["2/2", "3/3"]}}' | mtg-combat block -
  mtg-combat attack board.json --cards POR.json --explain
  mtg-combat count board.json --eliminate defensive-order
  mtg-combat plan position.json --cards POR.json --explain
  mtg-combat cards POR.json
  mtg-combat match red.txt green.txt --players round,old --cards POR.json --games 1000"#;

/// What every verb on a board or a position takes.
#[derive(Args)]
struct BoardOptions {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    output: Output,
    /// A Scryfall or MTGJSON file, so that FILE can name cards; repeatable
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
    #[arg(long)]
    order: Option<AttackerOrder>,
}

impl Switches {
    fn enumeration(&self) -> Enumeration {
        Enumeration::new()
            .eliminate(self.eliminate.concat())
            .ordered(self.order.unwrap_or_default())
    }
}

fn eliminations(typed: &str) -> Result<&'static [Elimination], NameError> {
    if names::same(typed, "all") {
        return Ok(Elimination::ALL);
    }
    let index = typed.parse::<Elimination>()? as usize;
    Ok(&Elimination::ALL[index..=index])
}

fn load_cards(paths: &[PathBuf], console: &Console<'_>) -> Result<Cards, Failure> {
    let read =
        |path| Cards::read(console.open(path)?).map_err(|error| Failure::in_file(path, error));
    let Some((first, others)) = paths.split_first() else { return Ok(Cards::new()) };
    let mut cards = read(first)?;
    for path in others {
        cards.merge(&read(path)?);
    }
    Ok(cards)
}

fn ignored_lines(ignored: &[Ignored], palette: Palette) -> impl Iterator<Item = String> {
    ignored.iter().map(move |Ignored { card, text }| {
        palette.paint(
            Color::Yellow,
            format_args!("Ignored on {}: {}", Printable(card), Printable(text)),
        )
    })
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
        Command::Plan(options) => plan::run(&options, console),
        Command::Cards(options) => cards::run(&options, console),
        Command::Match(options) => matches::run(&options, console),
    }
}
