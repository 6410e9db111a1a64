//! The table as the player sees it, and what follows from it by the rules alone.

use std::cmp::Reverse;

use tiebreak_core::{Chance, Exhaustive, Probability};

use super::Move;
use crate::analysis::choices::{Choice, choices, hand_chains};
use crate::analysis::hidden::veil;
use crate::analysis::{HiddenCard, PastTurn, turns};
use crate::rules::{
    Board, Briefing, CardId, CardTable, Counters, DECK_SIZE, DeckSource, Duelist, Ending, Field,
    Game, HELD, IllegalAction, MAX_DECK_COUNT, Memory, Monster, Observer, Play, Rules, Rulings,
    Seat, SetupError, SetupErrorKind, Stats, Veiled, Zone, Zones, known,
};

/// Five attackers that each roll for five face-down monsters have far fewer.
const MAX_PATHS: u64 = 2_000_000;

/// The plain data of a [`Tabletop`]. The default is an empty board on the player's second turn.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct TabletopSetup {
    /// The board, with those of the AI's cards that are known.
    pub board: Board,
    /// The AI's face-down cards that the player has not seen.
    pub hidden: Vec<HiddenCard>,
    /// The player's hand, of up to five cards.
    pub hand: Vec<CardId>,
    /// The number of the player's turn. The first has no attack.
    pub turn: u8,
    /// The cards that the player has left to draw. With `None`, advice takes all those of its deck
    /// that are not in sight, less any that must have gone at one a turn.
    pub deck_size: Option<u8>,
    /// The opponent, which only its field phase and advice need.
    pub duelist: Option<Duelist>,
    /// The AI's earlier turns, as in a [`SituationSetup`](crate::duel::SituationSetup).
    pub history: Option<Vec<PastTurn>>,
    /// Without a history, the cards that have left the AI's deck.
    pub ai_seen: Option<Vec<CardId>>,
    /// Without a history, the number of the AI's coming turn, which is otherwise the player's.
    pub ai_turn: Option<u8>,
    /// Which account of the AI to follow.
    pub rules: Rules,
    /// The points that the sources leave open.
    pub rulings: Rulings,
}

impl Default for TabletopSetup {
    fn default() -> Self {
        let (board, hidden, hand, deck_size, duelist, history, ai_seen, ai_turn, rules, rulings) =
            Default::default();
        Self {
            board,
            hidden,
            hand,
            turn: 2,
            deck_size,
            duelist,
            history,
            ai_seen,
            ai_turn,
            rules,
            rulings,
        }
    }
}

/// A checked table. It serializes as its setup.
///
/// ```
/// use fm_hand_ai::duel::{Seat, Tabletop, TabletopSetup};
/// use fm_hand_ai::{Budget, CardTable};
///
/// let cards = CardTable::sample();
/// let mut setup = TabletopSetup::default();
/// setup.hand = cards.find_all(["Baby Dragon", "Kuriboh", "Time Wizard", "Megamorph"])?;
/// setup.board.ai.lp = 3400;
/// let table = Tabletop::new(setup, &cards)?;
///
/// assert_eq!(table.monsters()[0].stats.attack, 3400);
/// let moves = table.lethal(&mut Budget::unlimited())?.expect("a sure win");
/// assert_eq!(table.apply(&moves, &mut ())?.winner, Some(Seat::Player));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(transparent))]
pub struct Tabletop {
    pub(crate) setup: TabletopSetup,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) cards: CardTable,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) board: Veiled,
}

/// Where some moves lead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Aftermath {
    /// The board.
    pub board: Board,
    /// What they added to the player's counters.
    pub counters: Counters,
    /// Who has won, if anybody has.
    pub winner: Option<Seat>,
}

impl Aftermath {
    fn of(field: &Field<'_>) -> Self {
        let winner = match field.knockout() {
            Some(Ending::Won(winner, _)) => Some(winner),
            _ => None,
        };
        Self { board: field.board, counters: field.counters, winner }
    }
}

/// A monster that one play can bring to the field or strengthen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Summonable {
    /// The shortest play that gives it.
    pub play: Play,
    /// Where it stands then.
    pub zone: Zone,
    /// The monster.
    pub monster: Monster,
    /// Its true stats.
    pub stats: Stats,
}

impl Tabletop {
    /// Checks a table against a card table.
    ///
    /// # Errors
    ///
    /// Fails on a card that is not in the table or is in the wrong row, more than five cards in the
    /// hand, a hidden card in a zone that is taken, and a turn or deck size out of range.
    pub fn new(setup: TabletopSetup, cards: &CardTable) -> Result<Self, SetupError> {
        let board = veil(setup.board, &setup.hidden, cards)?;
        SetupError::unless_of_length("player.hand", setup.hand.len(), 0..=HELD)?;
        cards.require_all("player.hand", &setup.hand)?;
        SetupError::unless_in_range("player.turn", setup.turn, 1..=MAX_DECK_COUNT + 1)?;
        SetupError::unless_in_range(
            "player.deck_size",
            setup.deck_size.unwrap_or(0),
            0..=MAX_DECK_COUNT,
        )?;
        Ok(Self { setup, cards: cards.clone(), board })
    }

    pub(super) fn field(&self) -> Field<'_> {
        Field {
            is_opening: self.setup.turn == 1,
            ..Field::new(&self.cards, self.board.board, Seat::Player)
        }
    }

    fn require_known(&self) -> Result<(), SetupError> {
        self.setup.hidden.first().map_or(Ok(()), |card| Err(card.must_be_known()))
    }

    pub(super) fn duelist(&self) -> Result<&Duelist, SetupError> {
        let duelist = self
            .setup
            .duelist
            .as_ref()
            .ok_or_else(|| SetupError::at("opponent", SetupErrorKind::NoOpponent))?;
        duelist.opponent.check().map(|()| duelist)
    }

    /// Carries out the player's moves. Only the first may be from the hand, and none has to be.
    ///
    /// # Errors
    ///
    /// Fails at `moves[n]` for an illegal move, and on a board with an unseen card.
    pub fn apply(
        &self,
        moves: &[Move],
        observer: &mut impl Observer,
    ) -> Result<Aftermath, SetupError> {
        self.require_known()?;
        let (mut field, has_exodia) = (self.field(), known::holds_exodia(&self.setup.hand));
        for (index, next) in moves.iter().enumerate() {
            let made = match next.play() {
                _ if has_exodia || field.knockout().is_some() => Err(IllegalAction::DuelOver),
                Some(_) if index > 0 => Err(IllegalAction::LatePlay),
                _ => next.make(&mut field, &self.setup.hand, observer),
            };
            made.map_err(|broken| SetupError::at(format_args!("moves[{index}]"), broken.into()))?;
        }
        let after = Aftermath::of(&field);
        Ok(Aftermath { winner: after.winner.or(has_exodia.then_some(Seat::Player)), ..after })
    }

    /// Takes the board as it is after the AI's play from the hand, and gives every way in which
    /// the AI's turn can end, with its exact probability, the likeliest first.
    ///
    /// # Errors
    ///
    /// Fails without an opponent, and on a board with an unseen card.
    pub fn field_phase(&self) -> Result<Vec<(Aftermath, Probability)>, SetupError> {
        let start = self.briefing()?;
        let run = |chance: &mut Exhaustive| self.run_field_phase(&start, chance, &mut ());
        let mut ends = tiebreak_core::odds(MAX_PATHS, run)
            .map_err(|_| SetupError::at("opponent", SetupErrorKind::TooManyOutcomes))?;
        ends.sort_by_key(|&(_, probability)| Reverse(probability));
        Ok(ends)
    }

    /// The field phase needs no deck.
    pub(crate) fn briefing(&self) -> Result<Briefing, SetupError> {
        self.require_known()?;
        let (opponent, TabletopSetup { rules, rulings, .. }) =
            (self.duelist()?.opponent, &self.setup);
        let deck = [Veiled::STAND_IN; DECK_SIZE];
        Ok(Briefing {
            opponent,
            source: DeckSource::Mirror,
            deck,
            rules: *rules,
            rulings: *rulings,
        })
    }

    pub(crate) fn run_field_phase(
        &self,
        briefing: &Briefing,
        chance: &mut impl Chance,
        observer: &mut impl Observer,
    ) -> Aftermath {
        let field = Field::new(&self.cards, self.board.board, Seat::Ai);
        let mut game = Game {
            field,
            briefing,
            turn: 1,
            piles: Default::default(),
            held: 0,
            memory: Memory::default(),
        };
        turns::field_phase(&mut game, None, chance, observer);
        Aftermath::of(&game.field)
    }

    /// Every play, where those monsters may be played over.
    pub(super) fn choices(&self, expendable: Zones) -> Vec<Choice> {
        let hand = &self.setup.hand;
        choices(&self.field(), hand, &hand_chains(&self.cards, hand), [expendable, Zones::ALL])
    }

    /// Every different monster that one play can bring to the field or equip, by its shortest
    /// chain, which may start on a monster of the field. The highest ATK comes first, then the
    /// highest DEF, then the fewest cards.
    pub fn monsters(&self) -> Vec<Summonable> {
        let before = self.field();
        let summon = |choice: &Choice| {
            let (play, mut field) = (choice.plays[0].0, before);
            let arrival = Move::of_play(play)?.make(&mut field, &self.setup.hand, &mut ()).ok()?;
            let equipped = play.zone().filter(|_| field.counters.equips > 0);
            let zone = arrival.map(|arrival| arrival.zone).or(equipped)?;
            let monster = field.board.player.monsters[zone]?;
            Some(Summonable {
                play,
                zone,
                monster,
                stats: self.cards.stats(monster, field.board.terrain),
            })
        };
        let mut all: Vec<_> = self.choices(Zones::ALL).iter().filter_map(summon).collect();
        all.sort_by_key(|one| {
            let lost = before.board.player.monsters[one.zone]
                .map(|old| self.cards.stats(old, before.board.terrain).attack);
            (Reverse((one.stats.attack, one.stats.defense)), one.play.slots().len(), lost)
        });
        let mut kept: Vec<Summonable> = Vec::new();
        for one in all {
            let name = |one: &Summonable| (one.monster.card, one.monster.modifier);
            if kept.iter().all(|other| name(other) != name(&one)) {
                kept.push(one);
            }
        }
        kept
    }
}
