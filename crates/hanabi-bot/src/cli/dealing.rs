//! The options that choose the rules.

use std::path::PathBuf;

use clap::Args;
use tiebreak_support::cli::{Console, Failure};

use crate::formats::Variants;
use crate::rules::{HandSize, Rules, Seat, Setup, Variant};

/// The rules of the games that we deal.
#[derive(Args, Clone)]
#[command(next_help_heading = "Dealing")]
pub struct Dealing {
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
    /// Play on after the last draw, for a perfect game or a score of 0
    #[arg(long, requires = "players")]
    all_or_nothing: bool,
    /// End with a score of 0 as soon as a needed card is lost
    #[arg(long, requires = "players")]
    speedrun: bool,
    /// Who acts first, counting from 0
    #[arg(long, value_name = "SEAT", requires = "players")]
    starting_player: Option<u8>,
}

impl Dealing {
    pub fn rules(&self, variants: &Variants) -> Result<Rules, Failure> {
        let players = self.players.ok_or_else(|| Failure::usage("--players N is needed"))?;
        let variant = self
            .variant
            .as_deref()
            .map_or_else(|| Ok(Variant::default()), |name| variants.named(name));
        let setup = Setup {
            players,
            variant: variant?,
            hand_size: HandSize::of(self.one_less_card, self.one_extra_card),
            starting_player: Seat(self.starting_player.unwrap_or(0)),
            empty_clues: self.empty_clues,
            deck_plays: self.deck_plays,
            all_or_nothing: self.all_or_nothing,
            speedrun: self.speedrun,
        };
        Ok(Rules::new(setup)?)
    }
}

/// Where to look variants up.
#[derive(Args)]
pub struct VariantList {
    /// Read the site's variants.json, for variants that are newer than this program
    #[arg(long, value_name = "FILE")]
    variants: Option<PathBuf>,
}

impl VariantList {
    pub fn open(&self, console: &mut Console<'_>) -> Result<Variants, Failure> {
        let read = |path| console.read(path, Variants::from_text);
        Ok(self.variants.as_deref().map(read).transpose()?.unwrap_or_default())
    }
}
