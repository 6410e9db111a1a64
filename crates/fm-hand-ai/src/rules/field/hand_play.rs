//! Playing from the hand, and equipping from the spell row.

use super::{Arrival, Event, Field, IllegalAction, Observer, Origin};
use crate::rules::{CardId, CardType, HELD, Link, Monster, Play, Stack, Step, Zone, known};

impl Field<'_> {
    /// Carries out the turn's play. The caller takes its cards out of the hand.
    pub fn play(
        &mut self,
        play: Play,
        hand: &[CardId],
        observer: &mut impl Observer,
    ) -> Result<Option<Arrival>, IllegalAction> {
        let (seat, first, played) = (self.seat, play.check(hand, self.cards)?, play.slots());
        for slot in played {
            let (card, from_deck) = (hand[slot.index()], slot.index() >= HELD);
            observer.observe(Event::Played { seat, card, from_deck });
        }
        let (mut stack, added) = match self.board[self.seat].occupant(play) {
            Some(occupant) => (occupant, played),
            None => (Stack::new(first), &played[1..]),
        };
        added.iter().for_each(|slot| self.combine(&mut stack, hand[slot.index()], observer));
        let origin = if added.is_empty() { Origin::Alone } else { Origin::Combination };
        Ok(match play {
            Play::Summon(_, zone) => self.land_in_monster_zone(stack, zone, origin, observer),
            Play::Set(_, zone) => self.land_in_spell_zone(stack, zone, origin, observer),
            Play::Activate(_) | Play::SoftLock => self.use_at_once(first, observer),
        })
    }

    pub(super) fn equip(
        &mut self,
        spell: Zone,
        zone: Zone,
        observer: &mut impl Observer,
    ) -> Result<Option<Arrival>, IllegalAction> {
        let own = &mut self.board[self.seat];
        let mut stack = Stack::on(own.monsters[zone].ok_or(IllegalAction::NoMonster(zone))?);
        let equip = own.spells[spell].take_if(|card| self.cards.kind(*card) == CardType::Equip);
        self.combine(&mut stack, equip.ok_or(IllegalAction::NoSetEquip(spell))?, observer);
        Ok(self.land_in_monster_zone(stack, zone, Origin::Combination, observer))
    }

    fn combine(&mut self, stack: &mut Stack, added: CardId, observer: &mut impl Observer) {
        let seat = self.seat;
        let step @ Step { under, link, result, .. } =
            stack.step(self.cards, added, self.board.terrain);
        observer.observe(Event::Combined { seat, step });
        let other = if result == under { added } else { under };
        if link == Link::Fusion {
            observer.observe(Event::Spent { seat, card: under });
            observer.observe(Event::Spent { seat, card: added });
        } else {
            observer.observe(Event::Spent { seat, card: other });
        }
        match link {
            Link::Fusion => self.count(seat, |counters| &mut counters.fusions),
            Link::Equip => self.count(seat, |counters| &mut counters.equips),
            Link::Failure => {}
        }
    }

    fn land_in_monster_zone(
        &mut self,
        stack: Stack,
        zone: Zone,
        origin: Origin,
        observer: &mut impl Observer,
    ) -> Option<Arrival> {
        let (seat, card) = (self.seat, stack.card);
        let occupant = self.board[seat].monsters[zone].take().filter(|_| !stack.is_new);
        if occupant.is_none() && !self.cards.is_monster(card) {
            return self.use_at_once(card, observer);
        }
        let is_reversed =
            stack.equipped > 0 && self.spring(seat.other(), known::REVERSE_TRAP, observer);
        let modifier =
            stack.modifier.saturating_sub(if is_reversed { 2 * stack.equipped } else { 0 });
        let monster = occupant.unwrap_or(Monster::new(card));
        self.board[seat].monsters[zone] = Some(Monster { modifier, face_down: false, ..monster });
        stack.is_new.then_some(Arrival { zone, card, origin })
    }

    fn land_in_spell_zone(
        &mut self,
        stack: Stack,
        zone: Zone,
        origin: Origin,
        observer: &mut impl Observer,
    ) -> Option<Arrival> {
        let (seat, card) = (self.seat, stack.card);
        let kind = self.cards.kind(card);
        if origin == Origin::Alone {
            self.board[seat].spells[zone] = Some(card);
            self.count(seat, |counters| &mut counters.face_down_plays);
            observer.observe(Event::Set { seat, zone, card });
            return None;
        }
        self.board[seat].spells[zone] = None;
        // Only in a mod can two spells fuse into a monster.
        match self.board[seat].monsters.first_free().filter(|_| kind.is_monster()) {
            Some(free) => self.land_in_monster_zone(stack, free, origin, observer),
            None => self.use_at_once(card, observer),
        }
    }

    /// Anything but a magic or a ritual has nothing to act on, and is wasted.
    fn use_at_once(&mut self, card: CardId, observer: &mut impl Observer) -> Option<Arrival> {
        if self.cards.kind(card).is_cast() {
            return self.cast(card, observer);
        }
        observer.observe(Event::Spent { seat: self.seat, card });
        None
    }

    pub(super) fn activate_set_card(
        &mut self,
        zone: Zone,
        observer: &mut impl Observer,
    ) -> Result<Option<Arrival>, IllegalAction> {
        let set = &mut self.board[self.seat].spells[zone];
        let card = set.take_if(|card| self.cards.kind(*card).is_cast());
        Ok(self.use_at_once(card.ok_or(IllegalAction::NoSetMagic(zone))?, observer))
    }
}
