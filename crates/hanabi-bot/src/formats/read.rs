//! Reading a JSON game, in format 3.0.0 or with named actions.

use serde::Deserialize;
use serde_json::Value;
use tiebreak_support::InputError;
use tiebreak_support::json;

use super::replay::Comforts;
use super::wire::{self, WireAction};
use super::{ReadError, Replay, SITE_SHUFFLE};
use crate::rules::{
    Action, Card, Game, HandSize, PLAYERS, Rules, Seat, Setup, SetupError, Variant,
};

/// Far above any real deck or game, and low enough to keep errors short.
const MAX_LIST: usize = 1000;

/// The site writes `null` for what is unset, so everything is an `Option`.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Export {
    #[serde(alias = "playerNames")]
    players: Vec<String>,
    deck: Option<Vec<Card>>,
    actions: Option<Vec<Value>>,
    options: Option<Options>,
    notes: Option<Vec<Option<Vec<Option<String>>>>>,
    characters: Option<Vec<Value>>,
    seed: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Options {
    starting_player: Option<u8>,
    empty_clues: Option<bool>,
    deck_plays: Option<bool>,
    one_extra_card: Option<bool>,
    one_less_card: Option<bool>,
    all_or_nothing: Option<bool>,
    detrimental_characters: Option<bool>,
    speedrun: Option<bool>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct NamedAction {
    #[serde(rename = "type")]
    kind: ActionName,
    order: Option<i64>,
    receiver_index: Option<i64>,
    clue: Option<NamedClue>,
    player_index: Option<i64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum ActionName {
    Play,
    Discard,
    Clue,
    GameOver,
}

#[derive(Deserialize)]
struct NamedClue {
    #[serde(rename = "type")]
    kind: ClueName,
    #[serde(alias = "color", alias = "rank")]
    value: i64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum ClueName {
    #[serde(alias = "colour")]
    Color,
    Rank,
}

impl Replay {
    /// Reads a game in either of the site's JSON forms, and replays its actions.
    ///
    /// # Errors
    ///
    /// Names the place of bad JSON, an unsupported variant or option, a wrong deck or an illegal
    /// action.
    pub fn from_json(text: &str) -> Result<Self, ReadError> {
        json::parse(text).and_then(|document| Self::from_document(&document)).map_err(ReadError)
    }

    pub(crate) fn from_document(document: &Value) -> Result<Self, InputError> {
        let export: Export = json::from_value(document)?;
        let actions = limited("actions", export.actions.as_deref())?.iter().enumerate();
        let actions = actions
            .map(|(i, entry)| action(entry).map_err(|error| error.at_index(i).at_key("actions")))
            .collect::<Result<Vec<_>, _>>()?;
        let deck = limited("deck", export.deck.as_deref())?;
        let rules = export.rules(variant(document)?.fitted_to(deck))?;

        let seed = export.seed.as_deref().filter(|seed| !seed.is_empty());
        let seeded = seed.map(|seed| Game::of_site_seed(rules, seed, &SITE_SHUFFLE));
        let listed = match seeded {
            Some(game) if deck.is_empty() => game,
            None if export.deck.is_none() => {
                return Err(InputError::new("the key `deck` is missing"));
            }
            _ => Game::new(rules, deck).map_err(SetupError::into_input_error)?,
        };
        let deal = seeded.unwrap_or(listed);
        let overridden = (deal != listed).then_some("the seed overrides the deck, as on the site");
        let mut replay = Self::of_actions(deal, &actions).map_err(|error| match overridden {
            Some(cause) => {
                InputError::at(error.place(), format_args!("{} ({cause})", error.message()))
            }
            None => error,
        })?;
        replay.warnings.extend(overridden.map(String::from));
        if export.options.is_some_and(|options| options.speedrun == Some(true)) {
            replay.warnings.push("the option `speedrun` is ignored".into());
        }
        if let Some(options) = document.get("options").filter(|options| !options.is_null()) {
            replay.comforts =
                json::from_value::<Comforts>(options).map_err(|e| e.at_key("options"))?;
        }
        replay.names = export.players;
        let texts = |notes: Option<Vec<_>>| {
            notes.into_iter().flatten().map(Option::unwrap_or_default).collect()
        };
        replay.notes = export.notes.into_iter().flatten().map(texts).collect();
        Ok(replay)
    }
}

impl Export {
    fn rules(&self, variant: Variant) -> Result<Rules, InputError> {
        let unset = Options::default();
        let options = self.options.as_ref().unwrap_or(&unset);
        let is_set = |option: Option<bool>| option == Some(true);
        let refuse = |name, reason| {
            let message = format_args!("the option `{name}` is not supported: {reason}");
            Err(InputError::at("options", message))
        };
        if is_set(options.all_or_nothing) {
            return refuse("allOrNothing", "it removes the final round");
        }
        let has_characters = self.characters.as_ref().is_some_and(|list| !list.is_empty());
        if is_set(options.detrimental_characters) || has_characters {
            return refuse("detrimentalCharacters", "each character changes the rules");
        }
        let count = self.players.len();
        SetupError::unless_of_length("players", count, PLAYERS)
            .map_err(SetupError::into_input_error)?;
        let setup = Setup {
            players: count as u8,
            variant,
            hand_size: match (is_set(options.one_less_card), is_set(options.one_extra_card)) {
                (true, false) => HandSize::OneLess,
                (false, true) => HandSize::OneExtra,
                _ => HandSize::Standard,
            },
            starting_player: Seat(options.starting_player.unwrap_or(0)),
            empty_clues: is_set(options.empty_clues),
            deck_plays: is_set(options.deck_plays),
        };
        Rules::new(setup).map_err(|error| match error.place() {
            "starting_player" => InputError::at("options.startingPlayer", error.kind()),
            _ => InputError::at("players", error.kind()),
        })
    }
}

fn limited<'a, T>(key: &str, list: Option<&'a [T]>) -> Result<&'a [T], InputError> {
    match list.unwrap_or_default() {
        list if list.len() <= MAX_LIST => Ok(list),
        _ => Err(InputError::at(key, format_args!("more than the limit of {MAX_LIST} entries"))),
    }
}

/// The variant has had three keys, among the options or beside them. A name goes before an id.
fn variant(document: &Value) -> Result<Variant, InputError> {
    for key in ["variant", "variantName", "variantId", "variantID"] {
        for (prefix, holder) in [("options.", &document["options"]), ("", document)] {
            let variant = match &holder[key] {
                Value::Null => continue,
                Value::String(name) if name.is_empty() => continue,
                Value::String(name) => name.parse().map_err(InputError::new),
                id => json::from_value(id)
                    .and_then(|id| Variant::from_id(id).map_err(InputError::new)),
            };
            return variant.map_err(|error| error.at_key(&format!("{prefix}{key}")));
        }
    }
    Ok(Variant::default())
}

fn action(entry: &Value) -> Result<Action, InputError> {
    if !entry["type"].is_string() {
        return json::from_value::<WireAction>(entry)?.try_into();
    }
    let named: NamedAction = json::from_value(entry)?;
    let missing = |key| InputError::new(format_args!("the key `{key}` is missing"));
    let card = || named.order.ok_or_else(|| missing("order"));
    let (kind, target, value) = match named.kind {
        ActionName::Play => (wire::PLAY, card()?, None),
        ActionName::Discard => (wire::DISCARD, card()?, None),
        ActionName::Clue => {
            let to = named.receiver_index.ok_or_else(|| missing("receiverIndex"))?;
            let clue = named.clue.ok_or_else(|| missing("clue"))?;
            match clue.kind {
                ClueName::Color => (wire::COLOR_CLUE, to, Some(clue.value)),
                ClueName::Rank => (wire::RANK_CLUE, to, Some(clue.value)),
            }
        }
        ActionName::GameOver => {
            (wire::ENDED, named.player_index.unwrap_or(0).max(0), Some(wire::TERMINATED))
        }
    };
    WireAction { kind, target, value }.try_into()
}
