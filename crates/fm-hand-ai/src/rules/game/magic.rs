//! What magics, rituals and traps do to the board.

use super::{Arrival, Event, Observer, Origin};
use crate::rules::known::{self, Effect};
use crate::rules::{Board, CardId, CardTable, CardType, Monster, Seat, Side, Stance, Zone};

/// The counter drops at each of the victim's draws, so this bars three turns of attacks.
const SWORDS_COUNTER: u8 = 4;

impl Board {
    /// Uses up a magic or a ritual that has already left the hand or the spell row.
    pub(crate) fn cast(
        &mut self,
        cards: &CardTable,
        seat: Seat,
        card: CardId,
        observer: &mut impl Observer,
    ) -> Option<Arrival> {
        observer.observe(Event::Activated { seat, card });
        observer.observe(Event::Spent { seat, card });
        if cards.kind(card) == CardType::Ritual {
            return self.perform_ritual(cards, seat, card, observer);
        }
        self.apply(cards, seat, Effect::of(card)?, observer);
        None
    }

    fn perform_ritual(
        &mut self,
        cards: &CardTable,
        seat: Seat,
        ritual: CardId,
        observer: &mut impl Observer,
    ) -> Option<Arrival> {
        let (card, zones @ [zone, ..]) = self[seat].ritual(cards, ritual)?;
        for material in zones.into_iter().filter_map(|zone| self[seat].monsters[zone].take()) {
            observer.observe(Event::Spent { seat, card: material.card });
        }
        self[seat].monsters[zone] = Some(Monster::new(card));
        observer.observe(Event::Summoned { seat, card });
        Some(Arrival { zone, card, origin: Origin::Ritual })
    }

    fn apply(
        &mut self,
        cards: &CardTable,
        seat: Seat,
        effect: Effect,
        observer: &mut impl Observer,
    ) {
        let (enemy, terrain) = (seat.other(), self.terrain);
        match effect {
            Effect::Burn(damage) => {
                let is_reflected = self.spring(enemy, known::GOBLIN_FAN, observer);
                self.damage(if is_reflected { seat } else { enemy }, damage, observer);
            }
            Effect::Heal(amount) => {
                if self.spring(enemy, known::SIMOCHI, observer) {
                    self.damage(seat, amount, observer);
                } else {
                    self[seat].lp = self[seat].lp.saturating_add(amount).min(Side::FULL_LP);
                    observer.observe(Event::LifePoints { seat, lp: self[seat].lp });
                }
            }
            Effect::Terrain(terrain) => self.terrain = terrain,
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
                self[enemy].swords_turns = SWORDS_COUNTER;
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
        let Some(zone) = self[seat].find_spell(card) else { return false };
        self[seat].spells[zone] = None;
        observer.observe(Event::Activated { seat, card });
        observer.observe(Event::Spent { seat, card });
        true
    }

    pub(super) fn damage(&mut self, seat: Seat, amount: u16, observer: &mut impl Observer) {
        if amount > 0 {
            self[seat].lp = self[seat].lp.saturating_sub(amount);
            observer.observe(Event::LifePoints { seat, lp: self[seat].lp });
        }
    }

    pub(super) fn destroy(&mut self, seat: Seat, zone: Zone, observer: &mut impl Observer) {
        if let Some(monster) = self[seat].monsters[zone].take() {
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
            if self[seat].monsters[zone].is_some_and(&is_hit) {
                self.destroy(seat, zone, observer);
            }
        }
    }

    fn destroy_spells(&mut self, seat: Seat, observer: &mut impl Observer) {
        for (_, card) in std::mem::take(&mut self[seat].spells).iter() {
            observer.observe(Event::Destroyed { seat, card });
        }
    }

    fn change_each(&mut self, seat: Seat, change: impl FnMut(&mut Monster)) {
        self[seat].monsters.0.iter_mut().flatten().for_each(change);
    }
}
