//! A duel in progress, and every rule that moves it on.

mod battle;
mod event;
mod hand_play;
mod magic;
#[cfg(test)]
mod tests;
mod view;

use arrayvec::ArrayVec;

pub use self::battle::battle_attack;
pub use self::event::{Ending, Event, Observer, Victory};
pub use self::view::View;
use super::{
    Action, Board, CardId, CardTable, DECK_SIZE, Deal, HELD, IllegalAction, Placement, Seat,
    Stance, Terrain, Zone, Zones, known,
};

/// Points that the sources leave open. All are off by default; the manual gives the reasons.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[non_exhaustive]
pub struct Rulings {
    /// The player may attack on the duel's first turn.
    pub opening_attack: bool,
    /// A trap or equip that is played on top of a set card is wasted, where it would stay set.
    pub waste_stacked_spells: bool,
    /// The AI also uses a set Swords of Revealing Light when the best monsters tie.
    pub swords_on_tie: bool,
    /// In choosing a terrain, an AI with no monster counts as having a Dragon.
    pub empty_field_is_dragon: bool,
    /// After each action, the AI rolls again for a face-down monster that it declined to attack.
    pub reroll_blind_attacks: bool,
}

/// How a monster came to the field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Alone,
    Combination,
    Ritual,
}

/// A new monster, whose owner has yet to [`settle`](Game::settle) it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arrival {
    pub zone: Zone,
    pub card: CardId,
    pub origin: Origin,
}

#[derive(Clone, Debug)]
pub struct Game<'a> {
    pub cards: &'a CardTable,
    pub board: Board,
    /// Whose turn it is.
    pub seat: Seat,
    /// The number of this turn among those of `seat`, from 1.
    pub turn: u8,
    /// For each seat, the held cards and then the deck. Taking a card out closes the hand up, and
    /// makes the top of the deck its last card, which is just what the next draw does.
    piles: [ArrayVec<CardId, DECK_SIZE>; 2],
    attacked: Zones,
    rulings: Rulings,
}

impl<'a> Game<'a> {
    pub fn new(cards: &'a CardTable, deal: &Deal, terrain: Terrain, rulings: Rulings) -> Self {
        Self {
            cards,
            board: Board { terrain, ..Board::default() },
            // So that the first turn to begin is the player's.
            seat: Seat::Ai,
            turn: 0,
            piles: [deal.player.into(), deal.ai.into()],
            attacked: Zones::default(),
            rulings,
        }
    }

    pub fn pile(&self, seat: Seat) -> &[CardId] {
        &self.piles[seat as usize]
    }

    /// Passes the turn and draws, which can end the duel.
    pub fn begin_turn(&mut self, observer: &mut impl Observer) -> Option<Ending> {
        let seat = self.seat.other();
        self.seat = seat;
        self.turn += u8::from(seat == Seat::Player);
        self.attacked = Zones::default();
        self.board[seat].swords_turns = self.board[seat].swords_turns.saturating_sub(1);
        let Some(&hand) = self.pile(seat).first_chunk::<HELD>() else {
            return Some(Ending::Won(seat.other(), Victory::DeckOut));
        };
        observer.observe(Event::Turn { seat, number: self.turn, hand });
        let has_exodia = known::EXODIA.iter().all(|piece| hand.contains(piece));
        has_exodia.then_some(Ending::Won(seat, Victory::Exodia))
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
            let stats = self.cards.stats(*monster, terrain);
            observer.observe(Event::Arrived { seat, zone, monster: *monster, stats });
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
