//! `LBL_SET_MAGIC`, and the backup plays for a full spell row.

use tiebreak_core::{Chance, Trace};

use super::HandAi;
use crate::rules::{CardType, Play, Slot, Zone};

pub const LABEL: &str = "SET_MAGIC";
const BACKUP: &str = "backup play";

impl<C: Chance, T: Trace> HandAi<'_, C, T> {
    pub(super) fn set_magic(&mut self) -> Play {
        let cards = self.position.cards;
        for kind in [CardType::Trap, CardType::Equip, CardType::Magic, CardType::Ritual] {
            if let Some(slot) = self.first_where(|card| cards.kind(card) == kind) {
                let name = self.name(slot);
                self.trace.note(LABEL, format_args!("its first {kind} card is {name}"));
                return self.set_or_back_up(slot);
            }
        }
        self.trace.note(LABEL, "it holds only monsters");
        match self.strongest_in_hand() {
            Some(slot) => self.summon(slot.into()),
            // A randomizer has left it only cards of no type.
            None => self.set_or_back_up(Slot(0)),
        }
    }

    pub(super) fn set_or_back_up(&mut self, slot: Slot) -> Play {
        if let Some(zone) = self.position.board.ai.spells.first_free() {
            return Play::Set(slot, zone);
        }
        let kind = self.position.cards.kind(self.card(slot));
        if kind.is_cast() {
            self.trace.note(BACKUP, "the spell row is full, so it activates the card");
            return Play::Activate(slot);
        }
        if kind == CardType::Equip
            && let Some(zone) = self.equip_target(slot)
        {
            return Play::Summon(slot.into(), zone);
        }
        let pick = self.chance.below("random spell zone", Zone::ALL.len() as u32);
        let zone = Zone::ALL[pick as usize];
        self.trace.note(BACKUP, format_args!("the spell row is full; 1 in 5 picks {zone}"));
        Play::Set(slot, zone)
    }

    fn equip_target(&mut self, slot: Slot) -> Option<Zone> {
        let taker = self.position.board.ai.first_taker(self.position.cards, self.card(slot));
        let (zone, which) = match taker {
            Some(zone) => (zone, "the first monster that takes it"),
            None => (self.sight.own_weakest()?.zone, "its weakest monster, which cannot take it"),
        };
        self.trace.note(BACKUP, format_args!("the spell row is full; the equip goes on {which}"));
        Some(zone)
    }
}
