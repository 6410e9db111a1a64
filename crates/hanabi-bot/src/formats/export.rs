//! A JSON game: format 3.0.0, which is also written, or the newer one with named actions.

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use tiebreak_support::json::{self, OrObject};

use super::wire::AnyAction;
use super::{ReadError, Replay, SITE_SHUFFLE, SiteAction, Variants};
use crate::rules::{Card, Game, HandSize, PLAYERS, Rules, Seat, Setup, SetupError, Variant};

/// Far above any real deck or game, and low enough to keep errors short.
const MAX_LIST: usize = 1000;

/// A name or an id.
type VariantKey = Option<OrObject<IgnoredAny>>;

/// The site writes `null` for what is unset, so everything is an `Option`.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Export {
    #[serde(alias = "playerNames")]
    players: Vec<String>,
    deck: Option<Vec<Card>>,
    actions: Option<Vec<AnyAction>>,
    options: Option<Options>,
    notes: Option<Vec<Option<Vec<Option<String>>>>>,
    characters: Option<Vec<IgnoredAny>>,
    seed: Option<String>,
    variant: VariantKey,
    variant_name: VariantKey,
    #[serde(alias = "variantID")]
    variant_id: VariantKey,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Options {
    variant: VariantKey,
    variant_name: VariantKey,
    #[serde(alias = "variantID")]
    variant_id: VariantKey,
    starting_player: Option<u8>,
    empty_clues: Option<bool>,
    deck_plays: Option<bool>,
    one_extra_card: Option<bool>,
    one_less_card: Option<bool>,
    all_or_nothing: Option<bool>,
    detrimental_characters: Option<bool>,
    speedrun: Option<bool>,
    card_cycle: Option<bool>,
    timed: Option<bool>,
    time_base: Option<u32>,
    time_per_turn: Option<u32>,
}

/// The options that do not change play. They are kept so that a game is written as it was read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Comforts {
    card_cycle: bool,
    timed: bool,
    time_base: u32,
    time_per_turn: u32,
}

impl Replay {
    /// Reads a game in either of the site's JSON forms, and replays its actions.
    ///
    /// # Errors
    ///
    /// Names the place of bad JSON, an unsupported variant or option, a wrong deck or an illegal
    /// action.
    pub fn from_json(text: &str) -> Result<Self, ReadError> {
        json::from_str::<Export>(text)?.replay(&Variants::default())
    }

    /// The game in format 3.0.0, for the site's replay dialog, which needs at least one action.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }
}

impl Export {
    pub fn replay(mut self, variants: &Variants) -> Result<Replay, ReadError> {
        let options = self.options.take().unwrap_or_default();
        let actions = limited("actions", self.actions.as_deref())?.iter().enumerate();
        let actions = actions
            .map(|(i, entry)| entry.action().map_err(|error| error.at_index(i).at_key("actions")))
            .collect::<Result<Vec<_>, _>>()?;
        let deck = limited("deck", self.deck.as_deref())?;
        let rules = self.rules(&options, self.variant(&options, variants)?)?;

        let seed = self.seed.as_deref().filter(|seed| !seed.is_empty());
        let seeded = seed.map(|seed| Game::of_site_seed(rules, seed, &SITE_SHUFFLE));
        let listed = match seeded {
            Some(game) if deck.is_empty() => game,
            None if self.deck.is_none() => return Err(ReadError::new("the key `deck` is missing")),
            _ => Game::new(rules, deck)?,
        };
        let deal = seeded.unwrap_or(listed);
        let overridden = (deal != listed).then_some("the seed overrides the deck, as on the site");
        let mut replay = Replay::of_actions(deal, &actions).map_err(|error| match overridden {
            Some(why) => ReadError::at(error.place(), format_args!("{} ({why})", error.message())),
            None => error,
        })?;
        replay.warnings.extend(overridden.map(String::from));
        replay.comforts = Comforts {
            card_cycle: is_set(options.card_cycle),
            timed: is_set(options.timed),
            time_base: options.time_base.unwrap_or(0),
            time_per_turn: options.time_per_turn.unwrap_or(0),
        };
        replay.names = self.players;
        let texts = |notes: Option<Vec<_>>| {
            notes.into_iter().flatten().map(Option::unwrap_or_default).collect()
        };
        replay.notes = self.notes.into_iter().flatten().map(texts).collect();
        Ok(replay)
    }

    /// The variant has had three keys, among the options or beside them. A name goes before an id.
    fn variant(&self, options: &Options, variants: &Variants) -> Result<Variant, ReadError> {
        for (place, key) in [
            ("options.variant", &options.variant),
            ("variant", &self.variant),
            ("options.variantName", &options.variant_name),
            ("variantName", &self.variant_name),
            ("options.variantId", &options.variant_id),
            ("variantId", &self.variant_id),
        ] {
            let variant = match key {
                None => continue,
                Some(OrObject::Name(name)) if name.is_empty() => continue,
                Some(OrObject::Name(name)) => variants.named(name).map_err(ReadError::new),
                &Some(OrObject::Number(id @ 0..=0xffff_ffff)) => {
                    variants.with_id(id as u32).map_err(ReadError::new)
                }
                Some(_) => Err(ReadError::new("expected a variant's name or id")),
            };
            return variant.map_err(|error| error.at_key(place));
        }
        Ok(Variant::default())
    }

    fn rules(&self, options: &Options, variant: Variant) -> Result<Rules, ReadError> {
        let has_characters = self.characters.as_ref().is_some_and(|list| !list.is_empty());
        if is_set(options.detrimental_characters) || has_characters {
            let fault = "the option `detrimentalCharacters` is not supported: each character changes the rules";
            return Err(ReadError::at("options", fault));
        }
        SetupError::unless_of_length("players", self.players.len(), PLAYERS)?;
        let setup = Setup {
            players: self.players.len() as u8,
            variant,
            hand_size: HandSize::of(is_set(options.one_less_card), is_set(options.one_extra_card)),
            starting_player: Seat(options.starting_player.unwrap_or(0)),
            empty_clues: is_set(options.empty_clues),
            deck_plays: is_set(options.deck_plays),
            all_or_nothing: is_set(options.all_or_nothing),
            speedrun: is_set(options.speedrun),
        };
        Rules::new(setup).map_err(|error| match error.place() {
            "starting_player" => ReadError::at("options.startingPlayer", error.kind()),
            _ => ReadError::at("players", error.kind()),
        })
    }
}

fn is_set(option: Option<bool>) -> bool {
    option == Some(true)
}

fn limited<'a, T>(key: &str, list: Option<&'a [T]>) -> Result<&'a [T], ReadError> {
    match list.unwrap_or_default() {
        list if list.len() <= MAX_LIST => Ok(list),
        _ => Err(ReadError::at(key, format_args!("more than the limit of {MAX_LIST} entries"))),
    }
}

impl<'de> Deserialize<'de> for Replay {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Export::deserialize(deserializer)?
            .replay(&Variants::default())
            .map_err(serde::de::Error::custom)
    }
}

impl Serialize for Replay {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Written<'a> {
            players: &'a [String],
            deck: Vec<Card>,
            actions: Vec<SiteAction>,
            options: SetOptions<'a>,
            #[serde(skip_serializing_if = "<[_]>::is_empty")]
            notes: &'a [Vec<String>],
        }
        let deal = self.record.start();
        let written = Written {
            players: &self.names,
            deck: deal.deck().collect(),
            actions: self.record.actions().iter().map(|&action| action.into()).collect(),
            options: SetOptions(deal.rules().setup(), self.comforts),
            notes: &self.notes,
        };
        written.serialize(serializer)
    }
}

/// Only what is set: the site's import gives a meaning to some keys that are merely present.
struct SetOptions<'a>(&'a Setup, Comforts);

impl Serialize for SetOptions<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde_json::Value;
        let Self(setup, comforts) = self;
        let options: [(_, Value); _] = [
            ("variant", setup.variant.to_string().into()),
            ("startingPlayer", setup.starting_player.0.into()),
            ("emptyClues", setup.empty_clues.into()),
            ("deckPlays", setup.deck_plays.into()),
            ("oneExtraCard", (setup.hand_size == HandSize::OneExtra).into()),
            ("oneLessCard", (setup.hand_size == HandSize::OneLess).into()),
            ("allOrNothing", setup.all_or_nothing.into()),
            ("speedrun", setup.speedrun.into()),
            ("cardCycle", comforts.card_cycle.into()),
            ("timed", comforts.timed.into()),
            ("timeBase", comforts.time_base.into()),
            ("timePerTurn", comforts.time_per_turn.into()),
        ];
        serializer.collect_map(options.into_iter().filter(|(_, set)| *set != false && *set != 0))
    }
}
