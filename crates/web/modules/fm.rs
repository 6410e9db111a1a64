//! The module of Forbidden Memories. `page/games/fm/verbs.ts` has the page's side of each call.

#![cfg(target_arch = "wasm32")]

use fm_hand_ai::api::{
    self, BestRequest, DropsRequest, DuelRequest, OddsRequest, PredictRequest, RankRequest,
};
use fm_hand_ai::duel::{Deck, Overrides, Scorecard, Situation, Tabletop};
use fm_hand_ai::{Budget, Card, GameData, Position, ReadError, Terrain};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tiebreak_support::json;
use tiebreak_web::{Fault, Reply, Source, Watcher, decode, example_files, reply, serve};
use wasm_bindgen::prelude::wasm_bindgen;

const EXAMPLE_DATA: &[(&str, &[u8])] = example_files!(
    "fm-hand-ai/examples/demo-mod":
    "cardinfo.json", "droppool.json", "duelistinfo.json", "equipinfo.json", "fusions.json",
    "ritualinfo.json"
);

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Call {
    Catalogue,
    Name { card: String },
    Read { bytes: Vec<u8> },
    Deck { deck: String },
    Best { file: String, deck: Option<String>, request: BestRequest },
    Predict { file: String, request: PredictRequest },
    Odds { file: String, request: OddsRequest },
    Drops { request: DropsRequest },
    Rank { file: String, request: RankRequest },
    Duel { deck: String, request: Box<DuelRequest> },
}

#[derive(Serialize)]
struct Catalogue<'a> {
    cards: Vec<&'a Card>,
    /// Each with its number and the terrain on which its duels start.
    opponents: Vec<(u8, &'a str, Terrain)>,
}

/// The kinds of file that the page edits.
#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Opened {
    Table(Value),
    Rank(Value),
    Deck(String),
}

/// The cards and the opponents.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Session {
    data: GameData,
}

#[wasm_bindgen]
impl Session {
    /// The data of these files, or with none the invented cards of the example.
    ///
    /// # Errors
    ///
    /// Names the file that is missing or refused.
    #[wasm_bindgen(constructor)]
    #[expect(clippy::needless_pass_by_value, reason = "wasm-bindgen lends no slice of objects")]
    pub fn new(files: Vec<Source>) -> Result<Self, Fault> {
        let data = match &files[..] {
            [] => GameData::from_files(EXAMPLE_DATA.iter().copied()),
            [file] => GameData::from_reader(file.open()).map_err(|error| file.blame(error)),
            files => GameData::from_files(files.iter().map(|file| (file.path(), file.open()))),
        }?;
        Ok(Self { data })
    }

    /// Answers a call.
    ///
    /// # Errors
    ///
    /// Gives the place of what is wrong with it.
    pub fn answer(&self, call: &str, watcher: &Watcher) -> Reply {
        let (data, cards) = (&self.data, &self.data.cards);
        let read_deck = |text: String| Deck::from_text(&text, cards);
        serve(call, |call| match call {
            Call::Catalogue => reply(&self.catalogue()),
            Call::Name { card } => reply(&cards.name(cards.find(&card)?)),
            Call::Read { bytes } => reply(&self.open(decode(&bytes)?)?),
            Call::Deck { deck } => reply(&read_deck(deck).map(drop)?),
            Call::Best { file, deck, request } => {
                let mut given = Overrides::default();
                given.deck = deck.map(read_deck).transpose()?;
                let table = Tabletop::from_json_with(&file, data, &given)?;
                let budget = &mut Budget::new(Tabletop::ADVICE_BUDGET);
                reply(&api::best(&table, given.deck.as_ref(), &request, budget)?)
            }
            Call::Predict { file, request } => {
                let situation = Situation::from_json(&file, data)?;
                reply(&api::predict(&situation, &request, &mut watcher.of(request.games)))
            }
            Call::Odds { file, request } => {
                reply(&api::odds(&Position::from_json(&file, data)?, &request))
            }
            Call::Drops { request } => reply(&api::drops(data, &request)?),
            Call::Rank { file, request } => {
                reply(&api::rank(data, &Scorecard::from_json(&file)?, &request)?)
            }
            Call::Duel { deck, request } => reply(&api::duel(
                data,
                &read_deck(deck)?,
                &request,
                &mut watcher.of(request.games),
            )?),
        })
    }

    fn catalogue(&self) -> Catalogue<'_> {
        let duelists = self.data.roster.duelists();
        // A mod may bring only some. A bare table of cards brings none, and then all will do.
        let has_decks = duelists.iter().any(|it| it.drops.is_some());
        let offered = duelists.iter().filter(|it| !has_decks || it.drops.is_some());
        Catalogue {
            cards: self.data.cards.iter().collect(),
            opponents: offered.map(|it| (it.number, it.name.as_str(), it.terrain)).collect(),
        }
    }

    /// Tells a file's kind by its keys, and checks it as the binary would.
    fn open(&self, text: String) -> Result<Opened, ReadError> {
        if !text.trim_start().starts_with(['{', '/']) {
            return Deck::from_text(&text, &self.data.cards).map(|_| Opened::Deck(text));
        }
        let file: Value = json::from_str(&text)?;
        if ["opponent", "ai", "player"].iter().all(|key| file.get(key).is_none()) {
            Scorecard::from_json(&text).map(|_| Opened::Rank(file))
        } else if file.pointer("/ai/hand").is_some() {
            Position::from_json(&text, &self.data).map(|_| Opened::Table(file))
        } else {
            Tabletop::from_json(&text, &self.data).map(|_| Opened::Table(file))
        }
    }
}
