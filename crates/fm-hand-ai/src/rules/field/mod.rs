//! The board during one side's turn, and every rule that changes it.

mod battle;
mod hand_play;
mod magic;

pub use self::battle::{STAR_BONUS, battle_attack};
use super::{
    Action, Board, CardId, CardTable, Counters, Ending, Event, IllegalAction, Observer, Placement,
    Seat, Stance, Victory, Zone, Zones,
};

/// How a monster came to the field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Alone,
    Combination,
    Ritual,
}

/// A new monster, whose owner has yet to [`settle`](Field::settle) it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arrival {
    pub zone: Zone,
    pub card: CardId,
    pub origin: Origin,
}

#[derive(Clone, Copy, Debug)]
pub struct Field<'a> {
    pub cards: &'a CardTable,
    pub board: Board,
    /// Whose turn it is.
    pub seat: Seat,
    /// Whether it is the duel's first turn, which has no attack.
    pub is_opening: bool,
    pub attacked: Zones,
    /// The player's.
    pub counters: Counters,
}

impl<'a> Field<'a> {
    pub fn new(cards: &'a CardTable, board: Board, seat: Seat) -> Self {
        let (attacked, counters) = Default::default();
        Self { cards, board, seat, is_opening: false, attacked, counters }
    }

    /// Adds one to a counter of the rank, which only the player has.
    fn count(&mut self, seat: Seat, counter: impl FnOnce(&mut Counters) -> &mut u16) {
        *counter(&mut self.counters) += u16::from(seat == Seat::Player);
    }

    /// The ending, if a side has no life points left.
    pub fn knockout(&self) -> Option<Ending> {
        let loser = Seat::ALL.into_iter().find(|&seat| self.board[seat].lp == 0)?;
        Some(Ending::Won(loser.other(), Victory::LifePoints))
    }

    /// Carries out one action after the turn's play from the hand.
    pub fn act(
        &mut self,
        action: Action,
        observer: &mut impl Observer,
    ) -> Result<Option<Arrival>, IllegalAction> {
        match action {
            Action::Activate { spell } => return self.activate_set_card(spell, observer),
            Action::Equip { spell, monster } => return self.equip(spell, monster, observer),
            Action::Attack { attacker, target } => self.attack(attacker, target, observer)?,
            Action::Turn { monster, stance } => self.turn_monster(monster, stance, observer)?,
            Action::EndTurn => {}
        }
        Ok(None)
    }

    /// Gives a new monster its guardian star, and hides it if it came alone and its owner wants to.
    pub fn settle(&mut self, arrival: Arrival, placement: Placement, observer: &mut impl Observer) {
        let (seat, terrain, zone) = (self.seat, self.board.terrain, arrival.zone);
        self.attacked.remove(zone);
        if let Some(monster) = &mut self.board[seat].monsters[zone] {
            monster.star = self.cards.stars(arrival.card)[usize::from(placement.second_star)];
            monster.face_down = arrival.origin == Origin::Alone && !placement.face_up;
            let monster = *monster;
            let stats = self.cards.stats(monster, terrain);
            observer.observe(Event::Arrived { seat, zone, monster, stats });
            if monster.face_down {
                self.count(seat, |counters| &mut counters.face_down_plays);
            }
        }
    }

    fn turn_monster(
        &mut self,
        zone: Zone,
        stance: Stance,
        observer: &mut impl Observer,
    ) -> Result<(), IllegalAction> {
        if self.attacked.contains(zone) {
            return Err(IllegalAction::HasAttacked(zone));
        }
        let monster =
            self.board[self.seat].monsters[zone].as_mut().ok_or(IllegalAction::NoMonster(zone))?;
        if std::mem::replace(&mut monster.stance, stance) != stance {
            observer.observe(Event::Turned { seat: self.seat, card: monster.card, stance });
        }
        Ok(())
    }
}
