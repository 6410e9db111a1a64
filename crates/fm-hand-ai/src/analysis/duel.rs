//! Whole duels between a player and the AI.

use std::ops::{ControlFlow, Range};

use tiebreak_core::{Chance, Seeded};
use tiebreak_support::batch;

use super::{Strategy, Tally};
use crate::policy::FieldAi;
use crate::rules::{
    Action, Arrival, Board, CardId, CardTable, Deal, Deck, DeckSource, Duelist, Ending, Game,
    Generator, HELD, IllegalAction, MAX_DECK_COUNT, Moment, Observer, Opponent, Origin, Placement,
    Play, Rules, Rulings, Seat, SetupError, Terrain,
};

/// Only changes of position can be repeated, so a turn this long is going round in circles.
const MAX_ACTIONS: usize = 100;

/// The plain data of a [`Duel`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct DuelSetup {
    /// The opponent, with its deck pool and starting terrain.
    pub duelist: Duelist,
    /// Which account of the AI to follow.
    pub rules: Rules,
    /// The points that the sources leave open.
    pub rulings: Rulings,
    decks: Decks<Deck>,
}

/// Whether each duel is dealt anew from `T`, or all start from one deal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
enum Decks<T> {
    Shuffled(T),
    Dealt(Deal),
}

impl DuelSetup {
    /// Duels that the game deals from the player's deck and the opponent's pool, under
    /// [`Rules::GameCode`] and the default rulings.
    pub fn new(duelist: Duelist, deck: Deck) -> Self {
        Self::with_decks(duelist, Decks::Shuffled(deck))
    }

    /// As [`new`](Self::new), but every duel starts from this deal, so only the AI's rolls vary.
    /// It needs no pool, and may have any number of copies of a card.
    pub fn dealt(duelist: Duelist, deal: Deal) -> Self {
        Self::with_decks(duelist, Decks::Dealt(deal))
    }

    fn with_decks(duelist: Duelist, decks: Decks<Deck>) -> Self {
        Self { duelist, rules: Rules::GameCode, rulings: Rulings::default(), decks }
    }
}

/// A checked pairing of a deck and an opponent, which can be played any number of times.
#[derive(Clone, Debug)]
pub struct Duel {
    cards: CardTable,
    decks: Decks<(Deck, DeckSource)>,
    opponent: Opponent,
    pub(crate) terrain: Terrain,
    rules: Rules,
    rulings: Rulings,
}

/// A [`Strategy`] broke a rule. [`Sensible`](crate::duel::Sensible) never does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the player broke the rules on turn {turn} of game {game}: {broken}")]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Foul {
    /// The duel's index in its batch.
    pub game: u64,
    /// The number of the player's turn, from 1.
    pub turn: u8,
    /// The rule that it broke.
    pub broken: IllegalAction,
}

/// The end of one duel.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct DuelResult {
    /// Who won, and how.
    pub ending: Ending,
    /// How many turns the player began.
    pub turns: u8,
    /// The final board.
    pub board: Board,
    /// What is left of the player's hand and deck.
    pub player_cards: Vec<CardId>,
    /// What is left of the AI's hand and deck.
    pub ai_cards: Vec<CardId>,
}

impl Duel {
    /// Checks a pairing against a card table.
    ///
    /// # Errors
    ///
    /// Fails on an opponent with no deck pool or with figures out of range, and on a card that is
    /// not in the table.
    pub fn new(setup: DuelSetup, cards: &CardTable) -> Result<Self, SetupError> {
        let DuelSetup { duelist, rules, rulings, decks } = setup;
        let decks = match decks {
            Decks::Shuffled(deck) => {
                let source = duelist.check(cards)?.clone();
                cards.require_all("deck", deck.cards())?;
                Decks::Shuffled((deck, source))
            }
            Decks::Dealt(deal) => {
                duelist.opponent.check().map_err(|error| error.within("duelist"))?;
                cards.require_all("deal.player", &deal.player)?;
                cards.require_all("deal.ai", &deal.ai)?;
                Decks::Dealt(deal)
            }
        };
        let Duelist { opponent, terrain, .. } = duelist;
        Ok(Self { cards: cards.clone(), decks, opponent, terrain, rules, rulings })
    }

    /// Plays duel number `game` of the batch with this seed.
    ///
    /// # Errors
    ///
    /// Fails when the player breaks a rule.
    pub fn play(
        &self,
        player: &mut impl Strategy,
        seed: u64,
        game: u64,
        observer: &mut impl Observer,
    ) -> Result<DuelResult, Foul> {
        let mut chance = Seeded::for_game(seed, game);
        let deal = match &self.decks {
            Decks::Shuffled((deck, source)) => {
                Deal::new(deck, source, &mut Generator::new(chance.next_u32()))
            }
            Decks::Dealt(deal) => *deal,
        };
        observer.begin(&deal);
        let mut state = Game::new(&self.cards, &deal, self.terrain, self.rulings);
        let ending = self.take_turns(&mut state, player, &mut chance, observer);
        let ending = ending.map_err(|broken| Foul { game, turn: state.turn, broken })?;
        let [player_cards, ai_cards] = Seat::ALL.map(|seat| state.pile(seat).to_vec());
        Ok(DuelResult { ending, turns: state.turn, board: state.board, player_cards, ai_cards })
    }

    /// Plays a range of duels, each with a new player, on all cores if the `rayon` feature is on.
    /// The result is the same for any number of threads, and ranges add up.
    ///
    /// # Errors
    ///
    /// Gives the earliest duel in which the player breaks a rule.
    pub fn simulate<S: Strategy>(
        &self,
        new_player: impl Fn() -> S + Sync,
        seed: u64,
        games: Range<u64>,
    ) -> Result<Tally, Foul> {
        let play = |tally: &mut Tally, game| {
            self.play(&mut new_player(), seed, game, &mut ()).map(|result| tally.add(&result))
        };
        batch::try_tally(games, Tally::default, play, |tally, later| tally.merge(&later))
    }

    /// Each turn takes a card out of a deck, so the duel ends.
    fn take_turns(
        &self,
        game: &mut Game<'_>,
        player: &mut impl Strategy,
        chance: &mut impl Chance,
        observer: &mut impl Observer,
    ) -> Result<Ending, IllegalAction> {
        loop {
            if let Some(ending) = game.begin_turn(observer) {
                return Ok(ending);
            }
            let turn = match game.seat {
                Seat::Player => player_turn(game, player, observer)?,
                Seat::Ai => self.ai_turn(game, chance, observer)?,
            };
            if let ControlFlow::Break(ending) = turn {
                return Ok(ending);
            }
        }
    }

    fn ai_turn(
        &self,
        game: &mut Game<'_>,
        chance: &mut impl Chance,
        observer: &mut impl Observer,
    ) -> Result<ControlFlow<Ending>, IllegalAction> {
        let Self { ref cards, ref opponent, rules, rulings, .. } = *self;
        let pile = game.pile(Seat::Ai);
        let deck_size = deck_count(rules, game.turn, pile.len());
        let (hand, board) = (opponent.window(pile), &game.board);
        let play =
            Moment { cards, opponent, hand, deck_size, board, rules }.decide(chance, observer);
        if play == Play::SoftLock {
            return Ok(ControlFlow::Break(Ending::SoftLock));
        }
        let mut arrival = game.play(play, observer)?;
        let mut field_ai = FieldAi::of_checked(*opponent, rulings, cards);
        loop {
            if let Some(arrival @ Arrival { origin, .. }) = arrival {
                let second_star = origin == Origin::Ritual && chance.below("ritual's star", 2) == 1;
                game.settle(arrival, Placement { second_star, face_up: false }, observer);
            }
            if let Some(ending) = game.knockout() {
                return Ok(ControlFlow::Break(ending));
            }
            match field_ai.decide_on_checked(&game.board, chance, observer) {
                Action::EndTurn => return Ok(ControlFlow::Continue(())),
                action => arrival = game.act(action, observer)?,
            }
        }
    }
}

fn player_turn(
    game: &mut Game<'_>,
    player: &mut impl Strategy,
    observer: &mut impl Observer,
) -> Result<ControlFlow<Ending>, IllegalAction> {
    let play = player.play(&game.view(HELD), observer);
    let mut arrival = game.play(play, observer)?;
    let held = HELD - play.slots().len();
    for _ in 0..MAX_ACTIONS {
        if let Some(arrival) = arrival {
            let placement = player.place(&game.view(held), arrival.card);
            game.settle(arrival, placement, observer);
        }
        if let Some(ending) = game.knockout() {
            return Ok(ControlFlow::Break(ending));
        }
        match player.act(&game.view(held), observer) {
            Action::EndTurn => return Ok(ControlFlow::Continue(())),
            action => arrival = game.act(action, observer)?,
        }
    }
    Err(IllegalAction::EndlessTurn)
}

/// The deck count that the AI tests on a turn of its own, with so many cards in hand and deck.
pub(super) fn deck_count(rules: Rules, turn: u8, cards_left: usize) -> u8 {
    match rules {
        Rules::Spec => cards_left.saturating_sub(HELD) as u8,
        // G5: the game's count falls by one a turn, however many cards were fused.
        Rules::GameCode => (MAX_DECK_COUNT + 1).saturating_sub(turn),
    }
}
