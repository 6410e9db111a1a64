//! The JSON form of a board: a position without the AI's hand, as `predict` and the table's verbs
//! read it.

use serde::{Deserialize, Serialize};
use tiebreak_core::ReadError;
use tiebreak_support::json;

use super::at_json_key;
use super::moves::MoveFile;
use super::parts::{OpponentFile, Reference, RowFile, SideFile, card_list};
use crate::analysis::{
    HiddenCard, Move, PastTurn, Situation, SituationSetup, Tabletop, TabletopSetup,
};
use crate::rules::{
    Board, CardTable, Deck, GameData, MAX_DECK_COUNT, Mode, PlayKind, Rules, Rulings, SetupError,
    SetupErrorKind, Terrain, Zone,
};

/// What is known besides a board's file, and takes precedence over it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Overrides {
    /// The rule set.
    pub rules: Option<Rules>,
    /// The terrain.
    pub terrain: Option<Terrain>,
    /// Where the duel is fought, which gives the terrain if nothing else does. With `None` it is
    /// the campaign, unless a history only fits a free duel.
    pub mode: Option<Mode>,
    /// The player's deck.
    pub deck: Option<Deck>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BoardFile {
    opponent: Option<OpponentFile>,
    terrain: Option<Terrain>,
    rules: Option<Rules>,
    #[serde(default)]
    ai: AiFile,
    #[serde(default)]
    player: PlayerFile,
    history: Option<Vec<TurnFile>>,
    moves: Option<Vec<MoveFile>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct AiFile {
    seen: Option<Vec<Reference>>,
    turn: Option<u8>,
    deck_size: Option<u8>,
    lp: Option<u16>,
    monsters: RowFile,
    spells: RowFile,
    swords_turns: u8,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct PlayerFile {
    hand: Vec<Reference>,
    turn: Option<u8>,
    deck_size: Option<u8>,
    lp: Option<u16>,
    monsters: RowFile,
    spells: RowFile,
    swords_turns: u8,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TurnFile {
    terrain: Option<Terrain>,
    #[serde(default)]
    ai: SideFile,
    #[serde(default)]
    player: SideFile,
    played: Vec<Option<Reference>>,
    #[serde(default)]
    action: PlayKind,
    zone: Option<Zone>,
}

fn board(
    terrain: Terrain,
    [ai, player]: [SideFile; 2],
    cards: &CardTable,
) -> Result<(Board, Vec<HiddenCard>), ReadError> {
    let mut hidden = Vec::new();
    let ai = ai.resolve(cards, Some(&mut hidden)).map_err(|error| error.at_key("ai"))?;
    let player = player.resolve(cards, None).map_err(|error| error.at_key("player"))?;
    Ok((Board { terrain, ai, player }, hidden))
}

/// The number of the AI's coming turn, from whichever key tells it. The player goes first, and the
/// deck count falls by one a turn.
fn coming_turn(ai: &AiFile, player: &PlayerFile) -> Result<Option<u8>, SetupError> {
    let (count, last) = (ai.deck_size.unwrap_or(MAX_DECK_COUNT), MAX_DECK_COUNT + 1);
    SetupError::unless_in_range("ai.deck_size", count, 0..=MAX_DECK_COUNT)?;
    SetupError::unless_in_range("player.turn", player.turn.unwrap_or(1), 1..=last)?;
    Ok(ai.turn.or(player.turn).or((count < MAX_DECK_COUNT).then_some(last - count)))
}

impl TurnFile {
    fn resolve(self, terrain: Terrain, cards: &CardTable) -> Result<PastTurn, ReadError> {
        let (board, hidden) =
            board(self.terrain.unwrap_or(terrain), [self.ai, self.player], cards)?;
        let card = |(index, card): (_, &Option<Reference>)| {
            card.as_ref()
                .map(|card| card.card(cards))
                .transpose()
                .map_err(|error| error.at_index(index).at_key("played"))
        };
        let played = self.played.iter().enumerate().map(card).collect::<Result<_, _>>()?;
        Ok(PastTurn { board, hidden, action: self.action, played, zone: self.zone })
    }

    /// The terrain that the AI brought about on this turn.
    fn new_terrain(&self, cards: &CardTable) -> Option<Terrain> {
        let card = self.played.first()?.as_ref()?.card(cards).ok()?;
        Terrain::of_card(card).filter(|_| self.action == PlayKind::Activate)
    }
}

impl BoardFile {
    fn without_moves(text: &str) -> Result<Self, ReadError> {
        let file: Self = json::from_str(text)?;
        if file.moves.is_some() {
            return Err(ReadError::at("moves", "only `apply` carries out moves"));
        }
        Ok(file)
    }

    fn resolve(self, data: &GameData, given: &Overrides) -> Result<TabletopSetup, ReadError> {
        let (ai, player, cards) = (self.ai, self.player, &data.cards);
        let duelist = self.opponent.map(|opponent| opponent.resolve(&data.roster)).transpose()?;
        let start = duelist
            .as_ref()
            .map_or(Terrain::Normal, |one| one.starting_terrain(given.mode.unwrap_or_default()));
        let stated = given.terrain.or(self.terrain);

        // The terrain given cannot have held before the AI brought it about.
        let brings_it = |turn: &TurnFile| stated.is_some() && turn.new_terrain(cards) == stated;
        let brought_on = self.history.iter().flatten().position(brings_it);
        let terrain = stated.unwrap_or(start);
        let past_turn = |(index, turn): (_, TurnFile)| {
            let began_on = if Some(index) <= brought_on { start } else { terrain };
            turn.resolve(began_on, cards).map_err(|error| error.at_index(index).at_key("history"))
        };
        let ai_turn = if self.history.is_some() { ai.turn } else { coming_turn(&ai, &player)? };
        let history = self
            .history
            .map(|turns| turns.into_iter().enumerate().map(past_turn).collect())
            .transpose()?;

        let sides = [
            SideFile {
                lp: ai.lp,
                monsters: ai.monsters,
                spells: ai.spells,
                swords_turns: ai.swords_turns,
            },
            SideFile {
                lp: player.lp,
                monsters: player.monsters,
                spells: player.spells,
                swords_turns: player.swords_turns,
            },
        ];
        let (board, hidden) = board(terrain, sides, cards)?;
        let seen = ai.seen.map(|seen| card_list(&seen, cards)).transpose();
        Ok(TabletopSetup {
            board,
            hidden,
            hand: card_list(&player.hand, cards).map_err(|error| error.at_key("player.hand"))?,
            turn: player.turn.unwrap_or(TabletopSetup::default().turn),
            deck_size: player.deck_size,
            duelist,
            history,
            ai_seen: seen.map_err(|error| error.at_key("ai.seen"))?,
            ai_turn,
            rules: given.rules.or(self.rules).unwrap_or_default(),
            rulings: Rulings::default(),
        })
    }
}

impl Situation {
    /// Reads a situation in the JSON format of the command `predict`.
    ///
    /// # Errors
    ///
    /// Gives the place of bad syntax, an unknown key or name, or whatever [`Situation::new`]
    /// refuses.
    pub fn from_json(text: &str, data: &GameData) -> Result<Self, ReadError> {
        Self::from_json_with(text, data, &Overrides::default())
    }

    /// As [`from_json`](Self::from_json), with what the file does not say.
    ///
    /// # Errors
    ///
    /// As [`from_json`](Self::from_json).
    pub fn from_json_with(
        text: &str,
        data: &GameData,
        given: &Overrides,
    ) -> Result<Self, ReadError> {
        let file = BoardFile::without_moves(text)?;
        let (deck_size, is_terrain_stated) =
            (file.ai.deck_size, file.terrain.or(given.terrain).is_some());
        let TabletopSetup {
            board,
            hidden,
            duelist,
            history,
            ai_seen: seen,
            ai_turn: turn,
            rules,
            ..
        } = file.resolve(data, given)?;
        let duelist = duelist.ok_or_else(|| ReadError::new("the key `opponent` is missing"))?;
        let may_be_free =
            !is_terrain_stated && given.mode.is_none() && duelist.terrain != Terrain::Normal;
        let setup = SituationSetup {
            duelist,
            board,
            hidden,
            history,
            seen,
            turn,
            deck_size,
            player_deck: given.deck,
            rules,
        };
        Self::new(setup, &data.cards).or_else(|error| {
            let retries = may_be_free && matches!(error.kind(), SetupErrorKind::NeverPlayed(_));
            let free = retries.then(|| {
                Self::from_json_with(text, data, &Overrides { mode: Some(Mode::Free), ..*given })
            });
            free.and_then(Result::ok).ok_or_else(|| at_json_key(error))
        })
    }

    /// The first turn of the opponent with that name or number, on an empty board.
    ///
    /// # Errors
    ///
    /// Fails on an unknown name, and as [`Situation::new`] does.
    pub fn opening(opponent: &str, data: &GameData, given: &Overrides) -> Result<Self, ReadError> {
        let mut setup = SituationSetup::new(data.roster.find(opponent)?.clone());
        setup.board.terrain =
            given.terrain.unwrap_or(setup.duelist.starting_terrain(given.mode.unwrap_or_default()));
        (setup.rules, setup.player_deck) = (given.rules.unwrap_or_default(), given.deck);
        Self::new(setup, &data.cards).map_err(at_json_key)
    }
}

/// A table as it is typed, whose terrain is none unless it says so.
const AS_TYPED: Overrides =
    Overrides { rules: None, terrain: None, mode: Some(Mode::Free), deck: None };

impl Tabletop {
    /// Reads a table in the JSON format of the command `field`.
    ///
    /// # Errors
    ///
    /// Gives the place of bad syntax, an unknown key or name, or whatever [`Tabletop::new`] refuses.
    pub fn from_json(text: &str, data: &GameData) -> Result<Self, ReadError> {
        Self::from_json_with(text, data, &AS_TYPED)
    }

    /// Reads a table as the command `best` does, on the opponent's starting terrain by default.
    ///
    /// # Errors
    ///
    /// As [`from_json`](Self::from_json).
    pub fn from_json_with(
        text: &str,
        data: &GameData,
        given: &Overrides,
    ) -> Result<Self, ReadError> {
        Self::new(BoardFile::without_moves(text)?.resolve(data, given)?, &data.cards)
            .map_err(at_json_key)
    }

    /// Reads a table and its moves, in the JSON format of the command `apply`.
    ///
    /// # Errors
    ///
    /// As [`from_json`](Self::from_json).
    pub fn with_moves_from_json(
        text: &str,
        data: &GameData,
    ) -> Result<(Self, Vec<Move>), ReadError> {
        let mut file: BoardFile = json::from_str(text)?;
        let moves =
            file.moves.take().ok_or_else(|| ReadError::new("the key `moves` is missing"))?;
        let resolve = |(index, typed): (_, MoveFile)| {
            typed.resolve().map_err(|error| error.at_index(index).at_key("moves"))
        };
        let moves = moves.into_iter().enumerate().map(resolve).collect::<Result<_, _>>()?;
        Ok((Self::new(file.resolve(data, &AS_TYPED)?, &data.cards).map_err(at_json_key)?, moves))
    }
}
