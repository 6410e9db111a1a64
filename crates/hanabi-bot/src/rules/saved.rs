//! The checked types as serde keeps them. They come back through their checked doors.

use serde::{Deserialize, Serialize};

use super::{
    Action, Card, CardIndex, Ending, Event, Foul, Game, PlayerView, Position, Record, Rules, Seat,
    Setup, SetupError, View,
};

impl From<Rules> for Setup {
    fn from(rules: Rules) -> Self {
        *rules.setup()
    }
}

impl TryFrom<Setup> for Rules {
    type Error = SetupError;

    fn try_from(setup: Setup) -> Result<Self, SetupError> {
        Self::new(setup)
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedView {
    rules: Rules,
    position: Position,
    abandoned: bool,
}

impl From<View> for SavedView {
    fn from(view: View) -> Self {
        Self {
            rules: view.rules,
            position: view.position(),
            abandoned: view.stopped == Some(Ending::Abandoned),
        }
    }
}

impl TryFrom<SavedView> for View {
    type Error = SetupError;

    fn try_from(SavedView { rules, position, abandoned }: SavedView) -> Result<Self, SetupError> {
        let view = Self::new(rules, &position)?;
        Ok(Self { stopped: abandoned.then_some(Ending::Abandoned).or(view.stopped), ..view })
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedGame {
    view: View,
    deck: Vec<Card>,
    hands: Vec<Vec<CardIndex>>,
}

impl From<Game> for SavedGame {
    fn from(game: Game) -> Self {
        let hand = |seat| game.hand(seat).map(|(index, _)| index).collect();
        let hands = game.rules().seats().map(hand).collect();
        Self { view: game.view, deck: game.deck().collect(), hands }
    }
}

impl TryFrom<SavedGame> for Game {
    type Error = String;

    fn try_from(SavedGame { view, deck, hands }: SavedGame) -> Result<Self, String> {
        let mut game = Self::new(view.rules, &deck).map_err(|error| error.to_string())?;
        (game.view, game.hands) = (view, Default::default());
        let mut free = (1_u64 << game.top().0) - 1;
        for (held, cards) in game.hands.iter_mut().zip(hands) {
            *held =
                free & cards.iter().fold(0, |held, card| held | 1_u64.unbounded_shl(card.0.into()));
            free -= *held;
        }
        let hand = |seat: Seat| game.hand(seat).map(|(_, card)| card).collect();
        let fits = view.rules.seats().all(|seat| are_alike(hand(seat), view.hand(seat).collect()))
            && are_alike(deck[game.top().0.into()..].to_vec(), view.pile().collect());
        fits.then_some(game).ok_or_else(|| "the deck and the hands do not fit the view".into())
    }
}

fn are_alike(mut cards: Vec<Card>, mut others: Vec<Card>) -> bool {
    cards.sort_unstable();
    others.sort_unstable();
    cards == others
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedRecord {
    start: Game,
    actions: Vec<Action>,
}

impl From<Record> for SavedRecord {
    fn from(record: Record) -> Self {
        Self { start: *record.start(), actions: record.actions().to_vec() }
    }
}

impl TryFrom<SavedRecord> for Record {
    type Error = Foul;

    fn try_from(SavedRecord { start, actions }: SavedRecord) -> Result<Self, Foul> {
        let mut record = Self::new(start);
        actions.into_iter().try_for_each(|action| record.push(action)).map(|()| record)
    }
}

/// A player's view is only written: it comes from a record.
#[derive(Serialize)]
pub(super) struct SeenGame {
    rules: Rules,
    seat: Seat,
    hands: Vec<Vec<(CardIndex, Option<Card>)>>,
    stacks: Vec<u8>,
    clues: u8,
    strikes: u8,
    pile_size: u8,
    events: Vec<Event>,
}

impl From<PlayerView> for SeenGame {
    fn from(view: PlayerView) -> Self {
        let hand = |seat| view.hand(seat).map(|index| (index, view.card(index))).collect();
        Self {
            rules: *view.rules(),
            seat: view.seat(),
            hands: view.rules().seats().map(hand).collect(),
            stacks: (0..view.rules().variant().suits()).map(|suit| view.stack(suit)).collect(),
            clues: view.clues(),
            strikes: view.strikes(),
            pile_size: view.pile_size(),
            events: view.events().to_vec(),
        }
    }
}
