//! The options that choose the rules.

use clap::Args;
use tiebreak_support::cli::Failure;

use crate::rules::{HandSize, Rules, Seat, Setup, Variant};

/// The rules of the games that we deal.
#[derive(Args, Clone)]
#[command(next_help_heading = "Dealing")]
pub struct Table {
    /// Deal for so many players
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(2..=6))]
    pub players: Option<u8>,
    /// The variant, by its name on the site, such as "6 Suits"
    #[arg(long, value_name = "NAME", requires = "players")]
    variant: Option<String>,
    /// Deal one more card to each player
    #[arg(long, requires = "players")]
    one_extra_card: bool,
    /// Deal one card less to each player
    #[arg(long, requires = "players", conflicts_with = "one_extra_card")]
    one_less_card: bool,
    /// Allow the last card to be played from the pile
    #[arg(long, requires = "players")]
    deck_plays: bool,
    /// Allow clues that touch no card
    #[arg(long, requires = "players")]
    empty_clues: bool,
    /// Who acts first, counting from 0
    #[arg(long, value_name = "SEAT", requires = "players")]
    starting_player: Option<u8>,
}

impl Table {
    pub fn rules(&self) -> Result<Rules, Failure> {
        let players = self.players.ok_or_else(|| Failure::usage("--players N is needed"))?;
        let variant = self.variant.as_deref().map_or_else(|| Ok(Variant::default()), str::parse);
        let setup = Setup {
            players,
            variant: variant?,
            hand_size: HandSize::of(self.one_less_card, self.one_extra_card),
            starting_player: Seat(self.starting_player.unwrap_or(0)),
            empty_clues: self.empty_clues,
            deck_plays: self.deck_plays,
        };
        Ok(Rules::new(setup)?)
    }
}
