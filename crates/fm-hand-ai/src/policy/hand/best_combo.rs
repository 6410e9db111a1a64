//! `LBL_FIND_BEST_COMBO`.

use tiebreak_core::{Chance, Duel, Tiebreak, Trace};

use super::HandAi;
use super::chains::{Chains, Combo, Contest, Start};
use crate::rules::{CardType, HELD, Moment, Play, Rules, Slot, Slots, Terrain, Zone};

pub const LABEL: &str = "FIND_BEST_COMBO";

/// These rules form a cycle: three cards from slot 0 beat one from slot 1, which beats two from
/// slot 2, which beat the three. So the order of the search is part of the rule.
fn best_combo() -> Tiebreak<Combo, impl Duel<Combo>> {
    Tiebreak::<Combo>::new(LABEL)
        .highest("max stat", |combo| combo.score)
        .pairwise(
            "an earlier combo beats a single card",
            |combo| Shape { length: combo.length(), start: combo.start },
            |a, b| a.length > 1 && b.length == 1 && a.start < b.start,
        )
        .lowest("length", Combo::length)
}

struct Shape {
    length: usize,
    start: Start,
}

/// This is how an explanation shows the key.
impl std::fmt::Debug for Shape {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.start {
            Start::Field(zone) => write!(f, "{} from {zone}", self.length),
            Start::Hand(slot) => write!(f, "{} from {slot}", self.length),
        }
    }
}

impl<C: Chance, T: Trace> HandAi<'_, C, T> {
    pub(super) fn find_best_combo(&mut self) -> Play {
        let max_length =
            if self.has_low_deck() { 2 } else { self.position.opponent.max_fusion_length };
        let contest = self.best_combo.get_or_init(|| self.search_combos(max_length.into()));
        contest.explain(best_combo(), self.position, self.trace);
        let Some(best) = contest.leader else {
            self.trace.note(LABEL, "there is no combo, so on to SET_MAGIC");
            return self.set_magic();
        };
        match best.start {
            Start::Hand(_) => self.summon(best.slots),
            Start::Field(_) if best.slots == Slots::EMPTY => {
                self.support(self.position.cards.kind(best.result))
            }
            Start::Field(zone) => self.add_to_monster(best.slots, zone),
        }
    }

    /// A lone card is scored by its true stat on the field and by its base stat in the hand.
    fn search_combos(&self, max_length: usize) -> Contest {
        let position @ Moment { cards, hand, .. } = self.position;
        let rules = best_combo();
        let mut contest = Contest::new(self.trace);
        let mut offer = |combo| contest.offer(&rules, combo);
        for own in self.sight.own() {
            let alone = Combo::on_field(own.zone, own.monster.card, own.stats.max_stat());
            offer(alone);
            // The game marks the zone as used in the array that it keeps for the hand.
            let barred = Some(Slot(own.zone.index() as u8));
            Chains { position, max_length, barred }.extend(alone, &mut offer);
        }
        for (slot, card) in Slot::enumerate(hand) {
            let alone = Combo::in_hand(slot, card, cards.base_stats(card).max_stat());
            offer(alone);
            // With a limit of two, even two cards are not tried within the hand.
            if max_length >= 3 {
                Chains { position, max_length, barred: None }.extend(alone, &mut offer);
            }
        }
        contest
    }

    /// Plays on top of a monster, which goes wrong for some lone spells.
    pub(super) fn add_to_monster(&mut self, slots: Slots, zone: Zone) -> Play {
        let [slot] = *slots.as_slice() else { return Play::Summon(slots, zone) };
        let (name, kind) = (self.name(slot), self.position.cards.kind(self.card(slot)));
        if kind.is_cast() {
            self.trace.note("lone-magic bug", format_args!("{name} is activated, not fused"));
            Play::Activate(slot)
        } else if kind == CardType::Trap && self.position.rules == Rules::GameCode {
            self.trace.note("G4", format_args!("{name} alone can only go to the spell row"));
            Play::Set(slot, zone)
        } else {
            Play::Summon(slots, zone)
        }
    }

    /// The best combo is to leave a monster of this type as it is.
    fn support(&mut self, kind: CardType) -> Play {
        // Only the first terrain that is held gets a look, even if it is already active.
        let held = |&terrain: &Terrain| Some((terrain, self.find_terrain(terrain)?));
        if let Some((terrain, slot)) = Terrain::favouring(kind).iter().find_map(held)
            && terrain != self.position.board.terrain
        {
            self.trace.note(LABEL, format_args!("its best is on the field, and {terrain} helps"));
            return Play::Activate(slot);
        }
        self.trace.note(LABEL, "its best is on the field, and it has no terrain to play for it");
        if let Some(slot) = self.strongest_in_hand() {
            return self.summon(slot.into());
        }
        let held = self.position.hand.len().min(HELD);
        let slot = Slot(self.chance.below("random held card", held as u32) as u8);
        let name = self.name(slot);
        self.trace.note(LABEL, format_args!("no monster in the hand; 1 in {held} picks {name}"));
        self.set_or_back_up(slot)
    }
}
