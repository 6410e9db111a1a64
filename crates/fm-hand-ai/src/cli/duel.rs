//! `duel`.

use std::path::PathBuf;

use clap::Args;
use tiebreak_support::cli::{Batch, Console, Failure, Output};
use tiebreak_support::names;

use super::options::{Cards, Venue, read_deck, word};
use crate::api::{self, DuelRequest, Player};
use crate::rules::{Deck, Rules, Rulings};

#[derive(Args)]
pub struct DuelArgs {
    /// The opponent's name or number, or "all"; --games is for each opponent
    #[arg(long, default_value = "all")]
    opponent: String,
    /// Your deck: a JSON array of 40 cards, or lines such as "3 Baby Dragon"
    #[arg(long, value_name = "FILE")]
    deck: PathBuf,
    #[command(flatten)]
    cards: Cards,
    #[command(flatten)]
    batch: Batch,
    /// Print only the duel with this index, counted from 0, move by move
    #[arg(long, value_name = "GAME")]
    log: Option<u64>,
    /// The rule set: spec or game-code
    #[arg(long, default_value = "game-code", value_parser = word::<Rules>)]
    rules: Rules,
    /// Who plays your deck: fast, or search, which is stronger and about 200 times slower
    #[arg(long, default_value = "fast", value_parser = word::<Player>)]
    player: Player,
    /// A second deck, which meets the same opposing decks
    #[arg(long, value_name = "FILE", conflicts_with = "log")]
    against: Option<PathBuf>,
    #[command(flatten)]
    venue: Venue,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    rulings: RulingFlags,
}

#[derive(Args)]
#[command(next_help_heading = "Rulings that the sources leave open")]
struct RulingFlags {
    /// The AI also uses a set Swords of Revealing Light when the best monsters tie
    #[arg(long)]
    swords_on_tie: bool,
    /// In choosing a terrain, an AI with no monster counts as having a Dragon
    #[arg(long)]
    empty_field_is_dragon: bool,
}

impl DuelArgs {
    pub fn run(self, console: &mut Console<'_>) -> Result<(), Failure> {
        let data = self.cards.load(console)?;
        let deck = console.read(&self.deck, |text| Deck::from_text(text, &data.cards))?;
        let Self {
            batch,
            output,
            rulings: RulingFlags { swords_on_tie, empty_field_is_dragon },
            ..
        } = self;
        let request = DuelRequest {
            opponent: self.opponent,
            seed: batch.seed,
            games: batch.games,
            first_game: batch.first_game,
            player: self.player,
            against: read_deck(self.against, &data, console)?,
            mode: self.venue.mode.unwrap_or_default(),
            rules: self.rules,
            terrain: self.venue.terrain,
            rulings: Rulings { swords_on_tie, empty_field_is_dragon },
            explain: output.explain,
        };
        match self.log {
            None => console
                .batch(batch, output, |progress| Ok(api::duel(&data, &deck, &request, progress)?)),
            Some(_) if names::same(&request.opponent, "all") => {
                Err(Failure::usage("--log needs one --opponent"))
            }
            Some(game) => console.print(&api::log(&data, &deck, game, &request)?, output),
        }
    }
}
