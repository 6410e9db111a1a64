//! The verbs and their arguments.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Args, Parser, ValueEnum};
use tiebreak_support::cli::{Batch, Input, Limits, Output, choice};
use tiebreak_support::names;

use crate::api::{CountRequest, List};
use crate::round::{Planner, Strategy};
use crate::{AttackerOrder, Elimination, NameError};

#[derive(Parser)]
#[command(name = "mtg-combat", version, about, after_help = EXAMPLES)]
pub(super) enum Command {
    /// Choose the defender's best block; all under `attacker` attack, unless some are marked `attacking`
    #[command(after_help = "Example:\n  mtg-combat block board.json --explain")]
    Block(CombatOptions),
    /// Choose the best attack, and a best block against it
    #[command(after_help = "Example:\n  mtg-combat attack board.json --cards POR.json")]
    Attack(CombatOptions),
    /// Play a given attack and block, or say why the rules forbid them
    #[command(after_help = "Example:\n  mtg-combat resolve board.json --cards FDN.json")]
    Resolve(BoardOptions),
    /// Count or list the attacks, blocker lists and combats of JPortal's enumeration
    #[command(after_help = "Example:\n  mtg-combat count board.json --eliminate defensive-order")]
    Count(CountOptions),
    /// Plan the rest of a round: land, spells, combat, and the counter-attack
    #[command(after_help = "Example:\n  mtg-combat plan position.json --cards POR.json --explain")]
    Plan(PlanOptions),
    /// Say which cards of a set are fully modelled, and what is missing from the others
    #[command(after_help = "Example:\n  mtg-combat cards POR.json")]
    Cards(CardsOptions),
    /// Play seeded games between two players with deck lists
    #[command(
        after_help = "Example:\n  mtg-combat match red.txt green.txt --players round,old --cards POR.json"
    )]
    Match(MatchOptions),
}

const EXAMPLES: &str = r#"Examples:
  mtg-combat block "6/4 trample" vs 2/2 3/3 --life 3
  mtg-combat attack board.json --cards POR.json --explain
  mtg-combat resolve board.json --cards FDN.json
  mtg-combat count board.json --eliminate defensive-order
  mtg-combat plan position.json --cards POR.json --explain
  mtg-combat cards POR.json
  mtg-combat match red.txt green.txt --players round,old --cards POR.json --games 100"#;

/// What every search takes.
#[derive(Args)]
pub(super) struct SearchOptions {
    #[command(flatten)]
    pub output: Output,
    /// A Scryfall or MTGJSON file as it was downloaded, so that cards can be named; repeatable
    #[arg(long, value_name = "FILE")]
    pub cards: Vec<PathBuf>,
    #[command(flatten)]
    pub limits: Limits,
}

/// What every verb on a board takes.
#[derive(Args)]
pub(super) struct BoardOptions {
    /// A board file, or - for standard input; or the attacker's creatures, vs, and the defender's
    #[arg(required = true, value_name = "FILE|CREATURE")]
    pub board: Vec<OsString>,
    /// The defender's life, for creatures that are given here
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub life: Option<i32>,
    /// FILE is JSON Lines: answer each line at once with one line of JSON
    #[arg(long)]
    pub lines: bool,
    #[command(flatten)]
    pub search: SearchOptions,
}

#[derive(Args)]
pub(super) struct CombatOptions {
    #[command(flatten)]
    pub board: BoardOptions,
    /// How to search: exact, enumerate (every combat) or chunks (the old AI's 4 against 4)
    #[arg(long, default_value = "exact", value_parser = choice::<MethodName>)]
    pub method: MethodName,
    #[command(flatten)]
    pub switches: Switches,
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum MethodName {
    Exact,
    Enumerate,
    Chunks,
}

#[derive(Args)]
pub(super) struct CountOptions {
    #[command(flatten)]
    pub board: BoardOptions,
    #[command(flatten)]
    pub switches: Switches,
    /// Print one list, an item a line: attacks, blocker-lists or combats
    #[arg(long, value_name = "LIST", conflicts_with_all = ["lines", "explain"])]
    pub list: Option<List>,
}

#[derive(Args)]
pub(super) struct PlanOptions {
    #[command(flatten)]
    pub input: Input,
    #[command(flatten)]
    pub search: SearchOptions,
}

#[derive(Args)]
pub(super) struct CardsOptions {
    /// Scryfall or MTGJSON files, or - for standard input
    #[arg(required_unless_present = "cards", value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// The same, as the other verbs take it
    #[arg(long, value_name = "FILE")]
    pub cards: Vec<PathBuf>,
    /// Say it of the cards of this deck list alone
    #[arg(long, value_name = "FILE")]
    pub deck: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub(super) struct MatchOptions {
    /// The first player's deck list, as Arena, MTGO, Moxfield, Forge and others export it
    #[arg(value_name = "DECK")]
    pub first: PathBuf,
    /// The second player's deck list
    #[arg(value_name = "DECK")]
    pub second: PathBuf,
    /// The first and the second player, each round, one-combat or old
    #[arg(long, value_name = "FIRST,SECOND", default_value = "round,old", value_parser = players)]
    pub players: [Strategy; 2],
    /// A Scryfall or MTGJSON file with the decks' cards; repeatable
    #[arg(long, value_name = "FILE", required = true)]
    pub cards: Vec<PathBuf>,
    /// Play with cards that are not fully modelled: such creatures lack those abilities, and such
    /// spells stay in hand
    #[arg(long, alias = "allow-unmodeled")]
    pub allow_unmodelled: bool,
    /// Add, for each card of the first deck, how often it was drawn and cast, and the win rate then
    #[arg(long)]
    pub per_card: bool,
    /// Stop each plan after this much work
    #[arg(long, value_name = "UNITS", default_value_t = Planner::DEFAULT_BUDGET)]
    pub budget: u64,
    #[command(flatten)]
    pub batch: Batch,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    /// Add each step of the first game, in which "you" is the first player
    #[arg(long)]
    pub explain: bool,
}

fn players(typed: &str) -> Result<[Strategy; 2], String> {
    let (first, second) = typed.split_once(',').ok_or("expected two players, as in round,old")?;
    let player = |name: &str| name.parse::<Strategy>().map_err(|error| error.to_string());
    Ok([player(first)?, player(second)?])
}

/// The switches of the enumeration.
#[derive(Args)]
pub(super) struct Switches {
    /// Shorten the enumeration; repeatable
    ///
    /// NAME is full-blocker-list, defensive-order, unblockable-attackers, idle-blockers,
    /// illegal-pairs, ineffective-blockers or all.
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = eliminations)]
    pub eliminate: Vec<&'static [Elimination]>,
    /// Which attackers the enumeration blocks first: listed, power or single-kill
    #[arg(long)]
    pub order: Option<AttackerOrder>,
}

impl Switches {
    pub fn request(&self) -> CountRequest {
        let (eliminate, order) = (self.eliminate.concat(), self.order.unwrap_or_default());
        CountRequest { eliminate, order, ..CountRequest::default() }
    }
}

fn eliminations(typed: &str) -> Result<&'static [Elimination], NameError> {
    if names::same(typed, "all") {
        return Ok(Elimination::ALL);
    }
    let index = typed.parse::<Elimination>()? as usize;
    Ok(&Elimination::ALL[index..=index])
}
