//! The walk over combos that both of the AI's searches use, and the contest between them.

use tiebreak_core::{Duel, Tiebreak, Trace};

use crate::rules::{CardId, Moment, Rules, Slot, Slots, Zone};

/// Where a combo starts. The derived order is the order of the search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Start {
    Field(Zone),
    Hand(Slot),
}

/// A card, or several that combine without a failure.
#[derive(Clone, Copy, Debug)]
pub struct Combo {
    pub start: Start,
    /// The cards that it takes from the hand.
    pub slots: Slots,
    pub result: CardId,
    pub score: u16,
}

impl Combo {
    pub const fn on_field(zone: Zone, card: CardId, score: u16) -> Self {
        Self { start: Start::Field(zone), slots: Slots::EMPTY, result: card, score }
    }

    pub fn in_hand(slot: Slot, card: CardId, score: u16) -> Self {
        Self { start: Start::Hand(slot), slots: slot.into(), result: card, score }
    }

    /// Its number of cards, counting a monster on the field.
    pub fn length(&self) -> usize {
        self.slots.as_slice().len() + usize::from(matches!(self.start, Start::Field(_)))
    }

    fn zone(&self) -> Option<Zone> {
        match self.start {
            Start::Field(zone) => Some(zone),
            Start::Hand(_) => None,
        }
    }

    /// Whether it is the same play but for the order of the cards.
    fn is_reordering_of(&self, other: &Self) -> bool {
        (self.zone(), self.result, self.length()) == (other.zone(), other.result, other.length())
            && self.slots.as_slice().iter().all(|slot| other.slots.as_slice().contains(slot))
    }

    fn describe(&self, position: &Moment<'_>) -> String {
        let Moment { cards, hand, board, .. } = position;
        let base = self.zone().and_then(|zone| {
            Some(format!("{} in {zone}", cards.label(board.ai.monsters[zone]?.card)))
        });
        let card =
            |slot: &Slot| format!("[{}] {}", slot.index() + 1, cards.label(hand[slot.index()]));
        let added = self.slots.as_slice().iter().map(card);
        let materials = base.into_iter().chain(added).collect::<Vec<_>>().join(" + ");
        match self.length() {
            1 => materials,
            _ => format!("{materials} = {}", cards.label(self.result)),
        }
    }
}

/// Extends a combo depth first, trying the hand's cards in order.
pub struct Chains<'a> {
    pub position: &'a Moment<'a>,
    pub max_length: usize,
    /// A card that no chain may use.
    pub barred: Option<Slot>,
}

impl Chains<'_> {
    /// Visits every longer combo that starts as `combo` does, scored by base plus field.
    pub fn extend(&self, combo: Combo, visit: &mut impl FnMut(Combo)) {
        if combo.length() >= self.max_length {
            return;
        }
        let Moment { cards, hand, board, .. } = self.position;
        let partners = cards.partners(combo.result);
        for (slot, card) in Slot::enumerate(hand) {
            if partners.contains(card)
                && let Some(result) = self.link(combo.result, card)
                && Some(slot) != self.barred
                && let Some(slots) = combo.slots.then(slot)
            {
                let score = cards.field_stats(result, board.terrain).max_stat();
                let longer = Combo { slots, result, score, ..combo };
                visit(longer);
                self.extend(longer, visit);
            }
        }
    }

    /// The search follows card numbers alone, so an equip adds nothing to a score.
    #[inline]
    fn link(&self, under: CardId, next: CardId) -> Option<CardId> {
        let Moment { cards, rules, .. } = self.position;
        // G3: the game only tries the equip underneath its monster.
        let equips_on_top = || *rules == Rules::Spec && cards.fits(next, under);
        cards
            .fusion(under, next)
            .or_else(|| cards.fits(under, next).then_some(next))
            .or_else(|| equips_on_top().then_some(under))
    }
}

/// A scan of combos that keeps two of them, where `Tiebreak::scan` would keep all to explain
/// itself: a mod can have millions.
#[derive(Clone, Copy, Debug)]
pub struct Contest {
    pub leader: Option<Combo>,
    /// The best combo that lost to the leader itself. With cyclic rules, another might not have.
    rival: Option<Combo>,
    tracks_rival: bool,
}

impl Contest {
    pub fn new(trace: &impl Trace) -> Self {
        Self { leader: None, rival: None, tracks_rival: trace.is_on() }
    }

    /// A score of 0 never counts, which rules out every result that is not a monster.
    #[inline]
    pub fn offer(&mut self, rules: &Tiebreak<Combo, impl Duel<Combo>>, combo: Combo) {
        if combo.score == 0 {
            return;
        }
        match self.leader {
            Some(leader) if !rules.beats(&combo, &leader) => {
                if self.tracks_rival
                    && !combo.is_reordering_of(&leader)
                    && self.rival.is_none_or(|rival| rules.beats(&combo, &rival))
                {
                    self.rival = Some(combo);
                }
            }
            _ => self.rival = self.leader.replace(combo),
        }
    }

    /// Says why the best rival lost.
    pub fn explain(
        &self,
        rules: Tiebreak<Combo, impl Duel<Combo>>,
        position: &Moment<'_>,
        trace: &mut impl Trace,
    ) {
        if trace.is_on() {
            let finalists = self.leader.into_iter().chain(self.rival);
            rules.named(|combo| combo.describe(position)).scan(finalists, trace);
        }
    }
}
