//! The command line.

mod deal;
mod duel;
mod lookups;
mod options;
mod plays;
mod predict;
mod table;

use std::ffi::OsString;

use clap::Parser;
use tiebreak_support::cli::{Console, Failure};

const ODDS: &str = "  fm-hand-ai odds position.json --cards Cards.json --explain";
const DECIDE: &str = "  fm-hand-ai decide position.json --seed 7 --json";
const PREDICT: &str = "  fm-hand-ai predict --opponent 'Seto 3rd' --cards game.bin
  fm-hand-ai predict board.json --cards game.bin";
const DEAL: &str =
    "  fm-hand-ai deal --opponent Heishin --deck deck.txt --cards game.bin --rng-state 0x55555555
  fm-hand-ai deal --opponent Heishin --deck deck.txt --cards game.bin --find Genin Sogen Doron 337";
const DUEL: &str = "  fm-hand-ai duel --opponent all --deck deck.txt --cards game.bin --games 200
  fm-hand-ai duel --opponent Kaiba --deck deck.txt --cards game.bin --log 17
  fm-hand-ai duel --opponent 'Seto 3rd' --deck deck.txt --against other.txt --cards game.bin";
const APPLY: &str = "  fm-hand-ai apply moves.json --cards Cards.json";
const FIELD: &str = "  fm-hand-ai field table.json --cards Cards.json";
const BEST: &str = "  fm-hand-ai best table.json --cards Cards.json
  fm-hand-ai best table.json --deck deck.txt --cards game.bin";
const RANK: &str = "  fm-hand-ai rank duel.json --explain";
const DROPS: &str = "  fm-hand-ai drops --card Megamorph --cards game.bin
  fm-hand-ai drops --opponent Pegasus --rank S-TEC --card Megamorph --calls-since-boot 24914 --cards game.bin";
const OPPONENTS: &str = "  fm-hand-ai opponents --opponent 'Seto 3rd' --cards game.bin";

const POSITION: &str = r#"
A position:
  {"opponent": "Jono", "ai": {"hand": ["Baby Dragon", "Time Wizard", "Fake Trap"]}}"#;
const BOARD: &str = r#"
A board is a position without the hand:
  {"opponent": "Kaiba", "player": {"monsters": ["Zanki"]},
   "ai": {"turn": 3, "seen": ["Raigeki"], "monsters": [{"face_down": true}]}}
Its earlier turns make it exact:
  {"opponent": "Kaiba", "history": [{"player": {"monsters": ["Zanki"]}, "played": ["Battle Ox"]}]}"#;
const TABLE: &str = r#"
A table:
  {"opponent": "Kaiba", "ai": {"monsters": [{"card": "Zanki", "stance": "defense"}]},
   "player": {"hand": ["Baby Dragon", "Time Wizard"], "monsters": ["Kuriboh"]}}"#;
const MOVES: &str = r#"
A table with moves:
  {"player": {"hand": ["Baby Dragon", "Time Wizard"]},
   "moves": [{"action": "play", "hand": [0, 1], "zone": 0}, {"action": "attack", "zone": 0}]}"#;
const FIGURES: &str = r#"
A duel's figures:
  {"turns": 5, "effective_attacks": 3, "fusions": 3, "equips": 1, "cards_used": 13, "lp": 7500}"#;

fn examples(lines: &[&str]) -> String {
    format!("Examples:\n{}", lines.join("\n"))
}

#[derive(Parser)]
#[command(name = "fm-hand-ai", version, about)]
#[command(after_help = examples(&[ODDS, DECIDE, PREDICT, BEST, APPLY, FIELD, DEAL, DUEL, RANK, DROPS, OPPONENTS, POSITION]))]
enum Command {
    /// Every play that the AI may make from its hand, with its exact probability
    #[command(after_help = examples(&[ODDS, POSITION]))]
    Odds(plays::OddsArgs),
    /// One play from the hand, drawn with those probabilities
    #[command(after_help = examples(&[DECIDE, POSITION]))]
    Decide(plays::DecideArgs),
    /// The chances of the AI's next play when its hand is hidden
    #[command(after_help = examples(&[PREDICT, BOARD]))]
    Predict(predict::PredictArgs),
    /// Both decks as the game deals them, from its generator's state or from your opening cards
    #[command(after_help = examples(&[DEAL]))]
    Deal(deal::DealArgs),
    /// How often your deck beats one opponent or all, or the log of one duel
    #[command(after_help = examples(&[DUEL]))]
    Duel(duel::DuelArgs),
    /// What to make from your hand, a sure win if there is one, and advice with its win rate
    #[command(after_help = examples(&[BEST, TABLE]))]
    Best(table::BestArgs),
    /// The board after your moves
    #[command(after_help = examples(&[APPLY, MOVES]))]
    Apply(table::TableArgs),
    /// Every way that the AI's attacks and set cards can go, with its exact probability
    #[command(after_help = examples(&[FIELD, TABLE]))]
    Field(table::TableArgs),
    /// The rank of a won duel, its starchips and its pool of rewards
    #[command(after_help = examples(&[RANK, FIGURES]))]
    Rank(lookups::RankArgs),
    /// Who drops a card, what an opponent drops, and the draws to spend for a card
    #[command(after_help = examples(&[DROPS]))]
    Drops(lookups::DropsArgs),
    /// The opponents' figures, terrains and deck pools
    #[command(after_help = examples(&[OPPONENTS]))]
    Opponents(lookups::OpponentsArgs),
}

/// Runs one command; `args` starts with the program's name.
///
/// # Errors
///
/// Fails on bad usage, bad input, or output that cannot be written.
pub fn run(args: Vec<OsString>, console: &mut Console<'_>) -> Result<(), Failure> {
    match Command::try_parse_from(args)? {
        Command::Odds(odds) => odds.run(console),
        Command::Decide(decide) => decide.run(console),
        Command::Predict(predict) => predict.run(console),
        Command::Deal(deal) => deal.run(console),
        Command::Duel(duel) => duel.run(console),
        Command::Best(best) => best.run(console),
        Command::Apply(table) => table.apply(console),
        Command::Field(table) => table.field(console),
        Command::Rank(rank) => rank.run(console),
        Command::Drops(drops) => drops.run(console),
        Command::Opponents(opponents) => opponents.run(console),
    }
}
