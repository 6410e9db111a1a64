//! Whole duels between a player and the AI.

use std::ops::{ControlFlow, Range};

use tiebreak_core::support::batch;
use tiebreak_core::{Chance, Seeded};

use super::Tally;
use crate::policy::{FieldAi, Player};
use crate::rules::{
    Action, Arrival, Board, CardId, CardTable, Deal, Deck, DeckSource, Duelist, Ending, Game,
    Generator, HELD, IllegalMove, MAX_DECK_COUNT, Observer, Opponent, Origin, Placement, Play,
    Position, Rules, Rulings, Seat, SetupError, Terrain,
};

/// Only changes of position can be repeated, so a turn this long is going round in circles.
const MAX_ACTIONS: usize = 100;

/// The plain data of a [`Duel`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DuelSetup {
    /// The opponent, with its deck pool and starting terrain.
    pub duelist: Duelist,
    /// The player's deck.
    pub deck: Deck,
    /// The rule set.
    pub rules: Rules,
    /// The points that the sources leave open.
    pub rulings: Rulings,
}

impl DuelSetup {
    /// A duel under [`Rules::GameCode`] and the default rulings.
    pub fn new(duelist: Duelist, deck: Deck) -> Self {
        Self { duelist, deck, rules: Rules::GameCode, rulings: Rulings::default() }
    }
}

/// A checked pairing of a deck and an opponent, which can be played any number of times.
#[derive(Clone, Debug)]
pub struct Duel<'a> {
    cards: &'a CardTable,
    deck: Deck,
    source: DeckSource,
    opponent: Opponent,
    terrain: Terrain,
    rules: Rules,
    rulings: Rulings,
}

/// The end of one duel.
#[derive(Clone, Debug, PartialEq, Eq)]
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

impl<'a> Duel<'a> {
    /// Checks a pairing against a card table.
    ///
    /// # Errors
    ///
    /// Fails on an opponent with no deck pool or with figures out of range, and on a card that is
    /// not in the table.
    pub fn new(setup: DuelSetup, cards: &'a CardTable) -> Result<Self, SetupError> {
        let DuelSetup { duelist, deck, rules, rulings } = setup;
        let source = duelist.check(cards)?.clone();
        cards.require("deck", *deck.cards())?;
        let Duelist { opponent, terrain, .. } = duelist;
        Ok(Self { cards, deck, source, opponent, terrain, rules, rulings })
    }

    /// Both decks, exactly as the game deals them from that state of its generator.
    pub fn deal(&self, generator: &mut Generator) -> Deal {
        Deal::new(&self.deck, &self.source, generator)
    }

    /// Plays duel number `game` of the batch with this seed.
    ///
    /// # Errors
    ///
    /// Fails when the player breaks a rule.
    pub fn play(
        &self,
        seed: u64,
        game: u64,
        player: &mut impl Player,
        observer: &mut impl Observer,
    ) -> Result<DuelResult, IllegalMove> {
        let mut chance = Seeded::for_game(seed, game);
        let deal = self.deal(&mut Generator::new(chance.next_u32()));
        self.play_deal(&deal, player, &mut chance, observer)
    }

    /// Plays a duel from decks that are already dealt.
    ///
    /// # Errors
    ///
    /// Fails when the player breaks a rule.
    pub fn play_deal(
        &self,
        deal: &Deal,
        player: &mut impl Player,
        chance: &mut impl Chance,
        observer: &mut impl Observer,
    ) -> Result<DuelResult, IllegalMove> {
        observer.begin(deal);
        let mut game = Game::new(self.cards, deal, self.terrain, self.rulings);
        let ending = loop {
            if let Some(ending) = game.begin_turn(observer) {
                break ending;
            }
            let turn = match game.seat {
                Seat::Player => player_turn(&mut game, player, observer)?,
                Seat::Ai => self.ai_turn(&mut game, chance, observer)?,
            };
            if let ControlFlow::Break(ending) = turn {
                break ending;
            }
        };
        let [player_cards, ai_cards] = Seat::ALL.map(|seat| game.pile(seat).to_vec());
        Ok(DuelResult { ending, turns: game.turn, board: game.board, player_cards, ai_cards })
    }

    /// Plays a range of duels, each with a new player, on all cores if the `rayon` feature is on.
    /// The result is the same for any number of threads, and ranges add up.
    ///
    /// # Errors
    ///
    /// Gives the illegal move of the earliest duel that has one.
    pub fn simulate<P: Player>(
        &self,
        seed: u64,
        games: Range<u64>,
        new_player: impl Fn() -> P + Sync,
    ) -> Result<Tally, IllegalMove> {
        let play = |tally: &mut Result<Tally, IllegalMove>, game| {
            let Ok(so_far) = tally else { return };
            match self.play(seed, game, &mut new_player(), &mut ()) {
                Ok(result) => so_far.add(&result),
                Err(error) => *tally = Err(error),
            }
        };
        batch::tally(
            games,
            || Ok(Tally::default()),
            play,
            |earlier, later| {
                let Ok(so_far) = earlier else { return };
                match later {
                    Ok(later) => so_far.merge(&later),
                    Err(error) => *earlier = Err(error),
                }
            },
        )
    }

    fn ai_turn(
        &self,
        game: &mut Game<'_>,
        chance: &mut impl Chance,
        observer: &mut impl Observer,
    ) -> Result<ControlFlow<Ending>, IllegalMove> {
        let Self { cards, opponent, rules, rulings, .. } = *self;
        let pile = game.pile(Seat::Ai);
        let deck_size = deck_count(rules, game.turn, pile.len());
        let (hand, board) = (opponent.window(pile), game.board);
        let play =
            Position { cards, opponent, hand, deck_size, board, rules }.decide(chance, observer);
        if play == Play::SoftLock {
            return Ok(ControlFlow::Break(Ending::SoftLock));
        }
        let mut arrival = game.play(play, observer)?;
        let mut field_ai = FieldAi::new(cards, opponent, rulings);
        loop {
            if let Some(arrival @ Arrival { origin, .. }) = arrival {
                let second_star = origin == Origin::Ritual && chance.below("ritual's star", 2) == 1;
                game.settle(arrival, Placement { second_star, face_up: false }, observer);
            }
            if let Some(ending) = game.knockout() {
                return Ok(ControlFlow::Break(ending));
            }
            match field_ai.decide(&game.board, chance, observer) {
                Action::EndTurn => return Ok(ControlFlow::Continue(())),
                action => arrival = game.act(action, observer)?,
            }
        }
    }
}

fn player_turn(
    game: &mut Game<'_>,
    player: &mut impl Player,
    observer: &mut impl Observer,
) -> Result<ControlFlow<Ending>, IllegalMove> {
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
    Err(IllegalMove("the turn does not end"))
}

/// The deck count that the AI tests on a turn of its own, with so many cards in hand and deck.
pub(super) fn deck_count(rules: Rules, turn: u8, cards_left: usize) -> u8 {
    match rules {
        Rules::Spec => cards_left.saturating_sub(HELD) as u8,
        // G5: the game's count falls by one a turn, however many cards were fused.
        Rules::GameCode => (MAX_DECK_COUNT + 1).saturating_sub(turn),
    }
}
