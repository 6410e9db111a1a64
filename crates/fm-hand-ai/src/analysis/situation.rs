//! The AI's next play, when its hand is hidden.

use std::cmp::Reverse;
use std::ops::Range;

use arrayvec::ArrayVec;
use tiebreak_core::{Seeded, Trace};
use tiebreak_support::batch;

use super::duel::deck_count;
use super::{Forecast, Prediction};
use crate::rules::{
    Board, CardId, CardTable, DECK_SIZE, Deck, DeckSource, Duelist, HELD, MAX_DECK_COUNT, Moment,
    Monster, Play, Pool, Rules, SetupError, SetupErrorKind, Slot, Zone, check_copies,
};

type Cards = ArrayVec<CardId, DECK_SIZE>;

/// A face-down card of the AI's that the player has not seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum HiddenCard {
    /// A card in the monster row.
    Monster {
        /// Its zone.
        zone: Zone,
        /// The sum of the curses on it; mostly 0.
        modifier: i16,
    },
    /// A card in the spell row.
    Spell {
        /// Its zone.
        zone: Zone,
    },
}

/// The plain data of a [`Situation`]: what a player can know before the AI's turn.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct SituationSetup {
    /// The opponent, with its deck pool.
    pub duelist: Duelist,
    /// The board, with those of the AI's cards that are known.
    pub board: Board,
    /// The AI's face-down cards that the player has not seen, in zones that `board` leaves free.
    pub hidden: Vec<HiddenCard>,
    /// The cards that are known to have left its deck: materials, not what they fused into. With
    /// `None`, they are its cards on `board` that its deck can hold.
    pub seen: Option<Vec<CardId>>,
    /// The number of the AI's coming turn. With `None`, it is taken to have played a card a turn.
    pub turn: Option<u8>,
    /// The deck count that the AI tests. With `None`, it follows from the turn and the cards gone.
    pub deck_size: Option<u8>,
    /// The player's deck, which only an opponent who copies it needs.
    pub player_deck: Option<Deck>,
    /// Which account of the AI to follow.
    pub rules: Rules,
}

impl SituationSetup {
    /// The opponent's first turn on an empty board, under [`Rules::GameCode`].
    pub fn new(duelist: Duelist) -> Self {
        Self {
            board: Board { terrain: duelist.terrain, ..Board::default() },
            duelist,
            hidden: Vec::new(),
            seen: None,
            turn: None,
            deck_size: None,
            player_deck: None,
            rules: Rules::GameCode,
        }
    }
}

/// Where the cards that have not been seen come from.
#[derive(Clone, Debug)]
enum Unseen {
    Pool(Pool),
    Known(Cards),
}

/// A checked position with the AI's hand hidden.
///
/// A sample completes the deck around the cards seen, by the pool's weights and the limit of three
/// copies, and shuffles it. It does not infer anything from the AI's earlier choices, which use up
/// its best cards first, so later in a duel the estimate runs strong.
#[derive(Clone, Debug)]
pub struct Situation {
    pub(crate) cards: CardTable,
    pub(crate) duelist: Duelist,
    pub(crate) board: Board,
    pub(crate) hidden: Vec<HiddenCard>,
    pub(crate) seen: Vec<CardId>,
    unseen: Unseen,
    pub(crate) deck_size: u8,
    pub(crate) rules: Rules,
}

impl Situation {
    /// Checks a situation against a card table.
    ///
    /// # Errors
    ///
    /// Fails on a board or figures that [`Position::new`](crate::Position::new) would refuse, an opponent with no deck
    /// to deal from, a hidden card in a zone that is taken, and cards seen that its deck could not
    /// have held.
    pub fn new(setup: SituationSetup, cards: &CardTable) -> Result<Self, SetupError> {
        let SituationSetup { duelist, board, mut hidden, rules, .. } = setup;
        board.check(cards)?;
        check_zones(&hidden, &board)?;
        // The order of the list must not change the samples.
        hidden.sort_unstable();
        let mut unseen = match (duelist.check(cards)?, setup.player_deck) {
            (DeckSource::Pool(pool), _) => Unseen::Pool(pool.clone()),
            (DeckSource::Mirror, Some(deck)) => {
                cards.require_all("player_deck", deck.cards())?;
                Unseen::Known((*deck.cards()).into())
            }
            (DeckSource::Mirror, None) => {
                return Err(SetupError::at(
                    "player_deck",
                    SetupErrorKind::NoDeckToCopy(duelist.name),
                ));
            }
        };
        let seen = match setup.seen {
            Some(seen) => unseen.remove_all(&seen, cards).map(|()| seen)?,
            None => unseen.remove_those_on(&board),
        };
        let gone = seen.len() + hidden.len();
        if gone > MAX_DECK_COUNT.into() {
            return Err(SetupError::at("seen", SetupErrorKind::DeckedOut(gone)));
        }
        let turn = setup.turn.unwrap_or(gone as u8 + 1);
        SetupError::unless_in_range("turn", turn, 1..=MAX_DECK_COUNT + 1)?;
        let left = DECK_SIZE - gone.max(usize::from(turn - 1));
        let deck_size = setup.deck_size.unwrap_or_else(|| deck_count(rules, turn, left));
        SetupError::unless_in_range("deck_size", deck_size, 0..=MAX_DECK_COUNT)?;
        Ok(Self { cards: cards.clone(), duelist, board, hidden, seen, unseen, deck_size, rules })
    }

    /// Takes a range of samples, on all cores if the `rayon` feature is on. The result is the same
    /// for any number of threads, and ranges add up.
    pub fn predict(&self, seed: u64, samples: Range<u64>) -> Prediction {
        let count = |prediction: &mut Prediction, index| {
            if let Some((play, attack)) = self.sample_with_attack(seed, index, &mut ()) {
                prediction.add(play, attack);
            }
        };
        batch::tally(samples, Prediction::default, count, |earlier, later| earlier.merge(&later))
    }

    /// One sample of the batch with this seed, whose reasons the trace gets. It is `None` when the
    /// deck drawn could not have supplied the hidden cards.
    pub fn sample(&self, seed: u64, index: u64, trace: &mut impl Trace) -> Option<Forecast> {
        self.sample_with_attack(seed, index, trace).map(|(play, _)| play)
    }

    /// The play, and the true ATK if it leaves a monster.
    fn sample_with_attack(
        &self,
        seed: u64,
        index: u64,
        trace: &mut impl Trace,
    ) -> Option<(Forecast, Option<u16>)> {
        let mut chance = Seeded::for_game(seed, index);
        let (board, pile) = &self.imagine(&mut chance)?;
        let Self { ref cards, duelist: Duelist { ref opponent, .. }, deck_size, rules, .. } = *self;
        let position =
            Moment { cards, opponent, hand: opponent.window(pile), deck_size, board, rules };
        let play = position.decide(&mut chance, trace);
        let mut is_alone = true;
        let Some(stack) = position.combine(play, |_| is_alone = false) else {
            return Some((Forecast::SoftLock, None));
        };
        let forecast = match play {
            Play::Summon(..) if is_alone => Forecast::Single(stack.card),
            Play::Summon(..) => Forecast::Combination(stack.card),
            Play::Set(..) => Forecast::Set(stack.card),
            Play::Activate(_) | Play::SoftLock => Forecast::Activate(stack.card),
        };
        let stats = self.cards.true_stats(stack.monster(), self.board.terrain);
        Some((forecast, stats.map(|stats| stats.attack)))
    }

    /// Deals the hidden cards. A hidden monster is the one that the AI would play alone, the
    /// strongest in its hand, and a hidden set card is the first spell in its deck.
    fn imagine(&self, chance: &mut Seeded) -> Option<(Board, Cards)> {
        let (cards, opponent, mut board) = (&self.cards, &self.duelist.opponent, self.board);
        let mut pile = match &self.unseen {
            Unseen::Pool(pool) => pool.complete(&self.seen, chance),
            Unseen::Known(rest) => rest.clone(),
        };
        chance.shuffle(&mut pile);
        for &hidden in &self.hidden {
            match hidden {
                HiddenCard::Monster { zone, modifier } => {
                    let (slot, card) = Slot::enumerate(opponent.window(&pile))
                        .filter(|&(_, card)| cards.is_monster(card))
                        .min_by_key(|&(_, card)| Reverse(cards.base_stats(card).max_stat()))?;
                    pile.remove(slot.index());
                    board.ai.monsters[zone] =
                        Some(Monster { modifier, face_down: true, ..Monster::new(card) });
                }
                HiddenCard::Spell { zone } => {
                    let index = pile.iter().position(|&card| !cards.is_monster(card))?;
                    board.ai.spells[zone] = Some(pile.remove(index));
                }
            }
        }
        pile.truncate(HELD + usize::from(self.deck_size));
        Some((board, pile))
    }
}

/// Fails unless each hidden card has a zone to itself.
fn check_zones(hidden: &[HiddenCard], board: &Board) -> Result<(), SetupError> {
    let (mut monsters, mut spells) = (board.ai.monsters.taken(), board.ai.spells.taken());
    for (index, &card) in hidden.iter().enumerate() {
        let (taken, zone) = match card {
            HiddenCard::Monster { zone, .. } => (&mut monsters, zone),
            HiddenCard::Spell { zone } => (&mut spells, zone),
        };
        if taken.contains(zone) {
            return Err(SetupError::at(format_args!("hidden[{index}]"), SetupErrorKind::ZoneTaken));
        }
        taken.insert(zone);
    }
    Ok(())
}

impl Unseen {
    /// Takes a card out, if it can be there. A pool has no end, so it stays as it is.
    fn remove(&mut self, card: CardId) -> bool {
        match self {
            Self::Pool(pool) => pool.weights().any(|(dealt, _)| dealt == card),
            Self::Known(rest) => {
                rest.iter().position(|&left| left == card).map(|at| rest.remove(at)).is_some()
            }
        }
    }

    fn remove_all(&mut self, seen: &[CardId], cards: &CardTable) -> Result<(), SetupError> {
        cards.require_all("seen", seen)?;
        check_copies("seen", seen, cards)?;
        let Some(index) = seen.iter().position(|&card| !self.remove(card)) else { return Ok(()) };
        let name = cards.label(seen[index]).into();
        Err(SetupError::at(format_args!("seen[{index}]"), SetupErrorKind::NeverDealt(name)))
    }

    fn remove_those_on(&mut self, board: &Board) -> Vec<CardId> {
        let monsters = board.ai.monsters.iter().map(|(_, monster)| monster.card);
        let spells = board.ai.spells.iter().map(|(_, card)| card);
        monsters.chain(spells).filter(|&card| self.remove(card)).collect()
    }
}
