//! The field AI, which acts after the play from the hand.

mod attacks;
mod set_cards;

use tiebreak_core::{Chance, Trace};

use super::fighter::Fighter;
use super::sight::Sight;
use crate::rules::{
    Action, Board, CardId, CardTable, Opponent, Rulings, SetupError, Stance, Zones,
};

/// The monsters that go to defence before any attack, from Cocoon of Evolution to Boulder Tortoise.
const WALLS: [u16; 20] =
    [72, 362, 366, 2, 40, 83, 88, 121, 156, 170, 255, 274, 277, 369, 416, 418, 449, 468, 497, 518];
/// The monsters that never go to defence, from Blue-eyes White Dragon to Meteor B. Dragon.
const PROUD: [u16; 8] = [1, 67, 217, 364, 374, 380, 392, 713];

pub fn is_wall(card: CardId) -> bool {
    WALLS.contains(&card.number())
}

pub fn is_proud(card: CardId) -> bool {
    PROUD.contains(&card.number())
}

/// The AI's field phase for one turn. Ask it for an action, carry that out, and ask again on the
/// new board, until it ends the turn. It remembers its own cards that it has used or declined.
///
/// ```
/// use fm_hand_ai::duel::{Action, FieldAi, Rulings};
/// use fm_hand_ai::{Board, CardTable, Monster, Opponent, Seeded, Zone};
///
/// let (cards, zone) = (CardTable::sample(), Zone::ALL[0]);
/// let mut board = Board::default();
/// board.ai.monsters[zone] = Some(Monster::new(cards.find("Battle Ox")?));
///
/// let mut ai = FieldAi::new(Opponent::named("Jono")?, Rulings::default(), &cards)?;
/// let mut next = || ai.decide(&board, &mut Seeded::new(0), &mut ());
/// assert_eq!(next()?, Action::Attack { attacker: zone, target: None });
/// assert_eq!(next()?, Action::EndTurn);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct FieldAi<'a> {
    cards: &'a CardTable,
    opponent: Opponent,
    rulings: Rulings,
    done_spells: Zones,
    done_monsters: Zones,
}

impl<'a> FieldAi<'a> {
    /// The AI at the start of a field phase.
    ///
    /// # Errors
    ///
    /// Fails on figures that [`Position::new`](crate::Position::new) would refuse.
    pub fn new(
        opponent: Opponent,
        rulings: Rulings,
        cards: &'a CardTable,
    ) -> Result<Self, SetupError> {
        opponent.check()?;
        Ok(Self::of_checked(opponent, rulings, cards))
    }

    pub(crate) fn of_checked(opponent: Opponent, rulings: Rulings, cards: &'a CardTable) -> Self {
        let (done_spells, done_monsters) = Default::default();
        Self { cards, opponent, rulings, done_spells, done_monsters }
    }

    /// The next action. It does not allocate unless the trace is on.
    ///
    /// # Errors
    ///
    /// Fails on a card that is not in the table or is in the wrong row, and then changes nothing.
    pub fn decide(
        &mut self,
        board: &Board,
        chance: &mut impl Chance,
        trace: &mut impl Trace,
    ) -> Result<Action, SetupError> {
        board.check(self.cards)?;
        Ok(self.decide_on_checked(board, chance, trace))
    }

    pub(crate) fn decide_on_checked(
        &mut self,
        board: &Board,
        chance: &mut impl Chance,
        trace: &mut impl Trace,
    ) -> Action {
        let sight = Sight::new(self.cards, board, &self.opponent);
        let action = (self.use_set_card(&sight, chance, trace))
            .or_else(|| self.defend_wall(&sight, trace))
            .or_else(|| self.attack(&sight, chance, trace))
            .or_else(|| self.defend_rest(&sight, trace))
            .unwrap_or(Action::EndTurn);
        if let Action::Attack { attacker: zone, .. } | Action::Turn { monster: zone, .. } = action {
            self.done_monsters.insert(zone);
        }
        action
    }

    fn unused(&self, sight: &Sight<'_>) -> impl Iterator<Item = Fighter> + Clone {
        let done = self.done_monsters;
        sight.own().filter(move |own| !done.contains(own.zone))
    }

    fn defend_wall(&self, sight: &Sight<'_>, trace: &mut impl Trace) -> Option<Action> {
        let wall = self.unused(sight).find(|own| is_wall(own.monster.card))?;
        trace.note("walls", format_args!("{} always defends", sight.name(wall)));
        Some(Action::Turn { monster: wall.zone, stance: Stance::Defense })
    }

    fn defend_rest(&self, sight: &Sight<'_>, trace: &mut impl Trace) -> Option<Action> {
        let idle = self.unused(sight).find(|own| !is_proud(own.monster.card))?;
        trace.note(
            "leftovers",
            format_args!("{} has not attacked, so it defends", sight.name(idle)),
        );
        Some(Action::Turn { monster: idle.zone, stance: Stance::Defense })
    }
}
