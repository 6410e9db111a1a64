//! Whole duels between a player and the AI.

use std::ops::Range;

use tiebreak_core::Seeded;
use tiebreak_support::batch;

use super::{Comparison, Strategy, Tally, turns};
use crate::rules::{
    Board, Briefing, CardId, CardTable, Counters, DECK_SIZE, Deal, Deck, DeckSource, Duelist,
    Ending, Game, Generator, IllegalAction, Observer, Rank, RankTable, Rules, Rulings, Scorecard,
    Seat, SetupError, Terrain,
};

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
    decks: Decks,
}

/// Whether each duel is dealt anew from the player's deck, or all start from one deal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
enum Decks {
    Shuffled(Deck),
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

    fn with_decks(duelist: Duelist, decks: Decks) -> Self {
        Self { duelist, rules: Rules::GameCode, rulings: Rulings::default(), decks }
    }
}

/// A checked pairing of a deck and an opponent, which can be played any number of times.
///
/// ```
/// use fm_hand_ai::CardTable;
/// use fm_hand_ai::duel::{Deck, Duel, DuelSetup, Roster, Sensible};
///
/// let cards = CardTable::sample();
/// let forty: Vec<_> = cards.iter().take(40).map(|card| card.id).collect();
/// // He copies the player's deck, and so needs no pool.
/// let duelist = Roster::original().find("Duel Master K")?.clone();
/// let duel = Duel::new(DuelSetup::new(duelist, Deck::new(&forty, &cards)?), &cards)?;
/// assert_eq!(duel.simulate(Sensible::default, 7, 0..10)?.games(), 10);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Duel {
    cards: CardTable,
    decks: Decks,
    briefing: Briefing,
    pub(crate) terrain: Terrain,
    rank_table: RankTable,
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
    /// What the player did, as the rank counts it.
    pub counters: Counters,
    /// The player's rank, if it won.
    pub rank: Option<Rank>,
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
        let (source, mut deck) = match &decks {
            Decks::Shuffled(deck) => {
                let source = duelist.check(cards)?.clone();
                cards.require_all("deck", deck.cards())?;
                (source, *deck.cards())
            }
            Decks::Dealt(deal) => {
                duelist.opponent.check().map_err(|error| error.within("duelist"))?;
                cards.require_all("deal.player", &deal.player)?;
                cards.require_all("deal.ai", &deal.ai)?;
                // With no pool to go by, a player expects a deck like its own.
                (duelist.check(cards).map_or(DeckSource::Mirror, Clone::clone), deal.player)
            }
        };
        deck.sort_unstable();
        let Duelist { opponent, terrain, rank_table, .. } = duelist;
        let briefing = Briefing { opponent, source, deck, rules, rulings };
        Ok(Self { cards: cards.clone(), decks, briefing, terrain, rank_table })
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
            Decks::Shuffled(deck) => {
                Deal::new(deck, &self.briefing.source, &mut Generator::new(chance.next_u32()))
            }
            Decks::Dealt(deal) => *deal,
        };
        observer.begin(&deal);
        let mut state = Game::new(&self.cards, &self.briefing, &deal, self.terrain);
        let ending = turns::play_out(&mut state, player, &mut chance, observer);
        let ending = ending.map_err(|broken| Foul { game, turn: state.turn, broken })?;
        let [player_cards, ai_cards] = Seat::ALL.map(|seat| state.pile(seat).to_vec());
        let (turns, board, counters) = (state.turn, state.field.board, state.field.counters);
        let rank = match ending {
            Ending::Won(Seat::Player, ending) => {
                let cards_used = (DECK_SIZE - player_cards.len() + state.held) as u16;
                let (turns, lp) = (turns.into(), board.player.lp);
                Some(Rank::of(self.rank_table.score(&Scorecard {
                    counters,
                    turns,
                    cards_used,
                    lp,
                    ending,
                })))
            }
            _ => None,
        };
        Ok(DuelResult { ending, turns, counters, rank, board, player_cards, ai_cards })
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

    /// Plays each duel of a range in this pairing and in another, as [`simulate`](Self::simulate)
    /// does. Against one opponent both meet the same decks, which takes luck out of the difference.
    ///
    /// # Errors
    ///
    /// Gives the earliest duel in which the player breaks a rule.
    pub fn compare<S: Strategy>(
        &self,
        other: &Self,
        new_player: impl Fn() -> S + Sync,
        seed: u64,
        games: Range<u64>,
    ) -> Result<Comparison, Foul> {
        let play = |both: &mut Comparison, game| {
            let [first, second] =
                [self, other].map(|duel| duel.play(&mut new_player(), seed, game, &mut ()));
            both.add(&first?, &second?);
            Ok(())
        };
        batch::try_tally(games, Comparison::default, play, |both, later| both.merge(&later))
    }
}
