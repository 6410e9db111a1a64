//! `duel`.

use std::path::PathBuf;

use clap::Args;
use tiebreak_support::cli::{Batch, Console, Failure, Output};
use tiebreak_support::names;

use super::options::{Cards, word};
use crate::api::{self, DuelRequest};
use crate::rules::{Deck, Rules, Rulings, Terrain};

#[derive(Args)]
pub struct Duel {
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
    #[arg(long, default_value = "game_code", value_parser = word::<Rules>)]
    rules: Rules,
    /// The starting terrain (default: yami for Sebek and Neku, else normal)
    #[arg(long, value_parser = word::<Terrain>)]
    terrain: Option<Terrain>,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    rulings: RulingFlags,
}

#[derive(Args)]
#[command(next_help_heading = "Rulings that the sources leave open")]
struct RulingFlags {
    /// You may attack on the first turn
    #[arg(long)]
    opening_attack: bool,
    /// A trap or equip played on top of a set card is wasted
    #[arg(long)]
    waste_stacked_spells: bool,
    /// The AI also uses a set Swords of Revealing Light when the best monsters tie
    #[arg(long)]
    swords_on_tie: bool,
    /// In choosing a terrain, an AI with no monster counts as having a Dragon
    #[arg(long)]
    empty_field_is_dragon: bool,
    /// After each action, the AI rolls again to attack a face-down monster
    #[arg(long)]
    reroll_blind_attacks: bool,
}

impl RulingFlags {
    const fn rulings(&self) -> Rulings {
        Rulings {
            opening_attack: self.opening_attack,
            waste_stacked_spells: self.waste_stacked_spells,
            swords_on_tie: self.swords_on_tie,
            empty_field_is_dragon: self.empty_field_is_dragon,
            reroll_blind_attacks: self.reroll_blind_attacks,
        }
    }
}

impl Duel {
    pub fn run(self, console: &mut Console<'_>) -> Result<(), Failure> {
        let data = self.cards.load(console)?;
        let deck = console.read(&self.deck, |text| Deck::from_text(text, &data.cards))?;
        let Self {
            opponent,
            batch: batch @ Batch { seed, games, first_game, .. },
            rules,
            terrain,
            output,
            ..
        } = self;
        let (rulings, explain) = (self.rulings.rulings(), output.explain);
        let request =
            DuelRequest { opponent, seed, games, first_game, rules, terrain, rulings, explain };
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
