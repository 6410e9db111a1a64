//! What magics, rituals and traps do to the board.

use super::{Arrival, Event, Field, Observer, Origin};
use crate::rules::known::{self, Effect};
use crate::rules::{CardId, CardType, Monster, Seat, Side, Stance, Zone};

/// The counter drops at each of the victim's draws, so this bars three turns of attacks.
const SWORDS_COUNTER: u8 = 4;

impl Field<'_> {
    /// Uses up a magic or a ritual that has already left the hand or the spell row.
    pub(super) fn cast(&mut self, card: CardId, observer: &mut impl Observer) -> Option<Arrival> {
        let (seat, kind) = (self.seat, self.cards.kind(card));
        observer.observe(Event::Activated { seat, card });
        observer.observe(Event::Spent { seat, card });
        if kind == CardType::Magic {
            self.count(seat, |counters| &mut counters.pure_magic);
            if let Some(effect) = Effect::of(card) {
                self.apply(effect, observer);
                return None;
            }
        }
        self.perform_ritual(card, observer)
    }

    fn perform_ritual(&mut self, ritual: CardId, observer: &mut impl Observer) -> Option<Arrival> {
        let seat = self.seat;
        let (card, zones @ [_, zone, _]) = self.board[seat].ritual(self.cards, ritual)?;
        for material in zones.into_iter().filter_map(|zone| self.board[seat].monsters[zone].take())
        {
            observer.observe(Event::Spent { seat, card: material.card });
        }
        self.board[seat].monsters[zone] = Some(Monster::new(card));
        observer.observe(Event::Summoned { seat, card });
        Some(Arrival { zone, card, origin: Origin::Ritual })
    }

    fn apply(&mut self, effect: Effect, observer: &mut impl Observer) {
        let (cards, seat, terrain) = (self.cards, self.seat, self.board.terrain);
        let enemy = seat.other();
        match effect {
            Effect::Burn(damage) => {
                let is_reflected = self.spring(enemy, known::GOBLIN_FAN, observer);
                self.damage(if is_reflected { seat } else { enemy }, damage, observer);
            }
            Effect::Heal(amount) => {
                if self.spring(enemy, known::SIMOCHI, observer) {
                    self.damage(seat, amount, observer);
                } else {
                    self.board[seat].lp =
                        self.board[seat].lp.saturating_add(amount).min(Side::FULL_LP);
                    observer.observe(Event::LifePoints { seat, lp: self.board[seat].lp });
                }
            }
            Effect::Terrain(terrain) => self.board.terrain = terrain,
            Effect::Removal(kind) => {
                self.destroy_monsters(enemy, |monster| cards.kind(monster.card) == kind, observer);
            }
            Effect::CrushCard => {
                let is_big = |monster| cards.stats(monster, terrain).attack >= known::CRUSH_ATTACK;
                self.destroy_monsters(enemy, is_big, observer);
            }
            Effect::Raigeki => self.destroy_monsters(enemy, |_| true, observer),
            Effect::Duster => self.destroy_spells(enemy, observer),
            Effect::DarkHole => {
                for side in Seat::ALL {
                    self.destroy_monsters(side, |_| true, observer);
                    self.destroy_spells(side, observer);
                }
            }
            Effect::Curse(change) => {
                self.change_each(enemy, |one| one.modifier = one.modifier.saturating_add(change));
            }
            Effect::Cursebreaker => {
                self.change_each(seat, |one| one.modifier = one.modifier.max(0));
            }
            Effect::StopDefense => self.change_each(enemy, |one| one.stance = Stance::Attack),
            Effect::DarkPiercingLight => self.change_each(enemy, |one| one.face_down = false),
            Effect::Swords => {
                self.change_each(enemy, |one| one.face_down = false);
                self.board[enemy].swords_turns = SWORDS_COUNTER;
            }
        }
    }

    /// Spends the first copy of a trap, if that side has one set.
    pub(super) fn spring(
        &mut self,
        seat: Seat,
        card: CardId,
        observer: &mut impl Observer,
    ) -> bool {
        let Some(zone) = self.board[seat].find_spell(card) else { return false };
        self.board[seat].spells[zone] = None;
        self.count(seat, |counters| &mut counters.traps_triggered);
        observer.observe(Event::Activated { seat, card });
        observer.observe(Event::Spent { seat, card });
        true
    }

    pub(super) fn damage(&mut self, seat: Seat, amount: u16, observer: &mut impl Observer) {
        if amount > 0 {
            self.board[seat].lp = self.board[seat].lp.saturating_sub(amount);
            observer.observe(Event::LifePoints { seat, lp: self.board[seat].lp });
        }
    }

    pub(super) fn destroy(&mut self, seat: Seat, zone: Zone, observer: &mut impl Observer) {
        if let Some(monster) = self.board[seat].monsters[zone].take() {
            observer.observe(Event::Destroyed { seat, card: monster.card });
        }
    }

    fn destroy_monsters(
        &mut self,
        seat: Seat,
        is_hit: impl Fn(Monster) -> bool,
        observer: &mut impl Observer,
    ) {
        for zone in Zone::ALL {
            if self.board[seat].monsters[zone].is_some_and(&is_hit) {
                self.destroy(seat, zone, observer);
            }
        }
    }

    fn destroy_spells(&mut self, seat: Seat, observer: &mut impl Observer) {
        for (_, card) in std::mem::take(&mut self.board[seat].spells).iter() {
            observer.observe(Event::Destroyed { seat, card });
        }
    }

    fn change_each(&mut self, seat: Seat, change: impl FnMut(&mut Monster)) {
        self.board[seat].monsters.0.iter_mut().flatten().for_each(change);
    }
}
