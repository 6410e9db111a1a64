//! The command line.

mod deal;
mod duel;
mod options;
mod plays;
mod predict;

use std::ffi::OsString;

use clap::Parser;
use tiebreak_support::cli::{Console, Failure};

const ODDS: &str = "  fm-hand-ai odds position.json --cards Cards.json --explain";
const DECIDE: &str = "  fm-hand-ai decide position.json --seed 7 --json";
const PREDICT: &str = "  fm-hand-ai predict --opponent 'Seto 3rd' --cards game.bin
  fm-hand-ai predict board.json --cards game.bin";
const DEAL: &str =
    "  fm-hand-ai deal --opponent Heishin --deck deck.txt --cards game.bin --rng-state 0x55555555
  fm-hand-ai deal --opponent Heishin --deck deck.txt --cards game.bin --find Zanki Umi 26 4 16";
const DUEL: &str = "  fm-hand-ai duel --opponent all --deck deck.txt --cards game.bin --games 1000
  fm-hand-ai duel --opponent Kaiba --deck deck.txt --cards game.bin --log 17";

const POSITION: &str = r#"
A position:
  {"opponent": "Jono", "ai": {"hand": ["Baby Dragon", "Time Wizard", "Fake Trap"]}}"#;
const BOARD: &str = r#"
A board is a position without the hand:
  {"opponent": "Kaiba", "player": {"monsters": ["Zanki"]},
   "ai": {"turn": 3, "seen": ["Raigeki"], "monsters": [{"face_down": true}]}}"#;

fn examples(lines: &[&str]) -> String {
    format!("Examples:\n{}", lines.join("\n"))
}

#[derive(Parser)]
#[command(name = "fm-hand-ai", version, about)]
#[command(after_help = examples(&[ODDS, DECIDE, PREDICT, DEAL, DUEL, POSITION]))]
enum Command {
    /// Every play that the AI may make from its hand, with its exact probability
    #[command(after_help = examples(&[ODDS, POSITION]))]
    Odds(plays::Odds),
    /// One play from the hand, drawn with those probabilities
    #[command(after_help = examples(&[DECIDE, POSITION]))]
    Decide(plays::Decide),
    /// The chances of the AI's next play when its hand is hidden
    #[command(after_help = examples(&[PREDICT, BOARD]))]
    Predict(predict::Predict),
    /// Both decks as the game deals them, from its generator's state or from your opening cards
    #[command(after_help = examples(&[DEAL]))]
    Deal(deal::Deal),
    /// How often your deck beats one opponent or all, or the log of one duel
    #[command(after_help = examples(&[DUEL]))]
    Duel(duel::Duel),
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
    }
}
