//! Every play that the player can make from a hand, grouped by what it leaves on the board.
//!
//! Failed steps count, since they are how a player throws cards away to draw new ones.

use crate::rules::{CardId, CardTable, Field, HELD, Link, Play, Slot, Slots, Stack, Zone, Zones};

/// A set of the held cards, as bits.
pub type Held = u8;
/// How many such sets there are.
pub const HELD_SETS: usize = 1 << HELD;

/// Some of the held cards, combined in some order.
#[derive(Clone, Copy, Debug)]
pub struct Chain {
    pub stack: Stack,
    pub slots: Slots,
    pub used: Held,
}

/// What a play leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Yield {
    /// This, in a monster zone.
    Landed(Stack, Zone),
    /// Nothing but what this spell does when it is used at once.
    Used(CardId),
    /// This card, on a spell zone.
    Set(CardId, Zone),
}

/// Plays that leave the same board, and differ in the cards that they throw away.
#[derive(Clone, Debug)]
pub struct Choice {
    pub result: Yield,
    /// Never empty, and the shortest first.
    pub plays: Vec<(Play, Held)>,
}

/// The chains that start with a held card. Of those with the same cards and result, it keeps one.
pub fn hand_chains(cards: &CardTable, hand: &[CardId]) -> Vec<Chain> {
    let single = |(slot, card): (Slot, _)| Chain {
        stack: Stack::new(card),
        slots: slot.into(),
        used: 1 << slot.index(),
    };
    let mut chains = Vec::with_capacity(4 * HELD_SETS);
    chains.extend(Slot::enumerate(hand).map(single));
    extend(&mut chains, cards, hand, true);
    chains
}

/// Adds every longer chain, breadth first.
fn extend(chains: &mut Vec<Chain>, cards: &CardTable, hand: &[CardId], may_discard_monsters: bool) {
    // A list for each set of cards, linked through places in `chains` plus one.
    let (mut latest, mut previous) = ([0_u16; HELD_SETS], vec![0_u16; chains.len()]);
    previous.reserve(chains.capacity());
    let mut next = 0;
    while let Some(&Chain { stack, slots, used }) = chains.get(next) {
        next += 1;
        for (slot, card) in Slot::enumerate(hand).filter(|(slot, _)| used >> slot.index() & 1 == 0)
        {
            let (mut stack, used) = (stack, used | 1 << slot.index());
            if stack.add(cards, card) == Link::Failure
                && !may_discard_monsters
                && cards.is_monster(card)
            {
                continue;
            }
            let mut place = usize::from(latest[usize::from(used)]);
            while place > 0 && chains[place - 1].stack != stack {
                place = previous[place - 1].into();
            }
            if place == 0
                && let Some(slots) = slots.then(slot)
            {
                chains.push(Chain { stack, slots, used });
                previous
                    .push(std::mem::replace(&mut latest[usize::from(used)], chains.len() as u16));
            }
        }
    }
}

/// All choices, given the [`hand_chains`]. A card in one of the `expendable` zones, of either row,
/// may be played over; other monsters are only fused or equipped.
pub fn choices(
    field: &Field<'_>,
    hand: &[CardId],
    chains: &[Chain],
    expendable: [Zones; 2],
) -> Vec<Choice> {
    let (cards, own, [spare_monsters, spare_spells]) =
        (field.cards, &field.board.player, expendable);
    let mut choices = Vec::with_capacity(HELD_SETS);
    for (slot, card) in Slot::enumerate(hand).filter(|&(_, card)| !cards.is_monster(card)) {
        if cards.kind(card).is_cast() {
            add(&mut choices, Yield::Used(card), Play::Activate(slot), 1 << slot.index());
        }
        let taken =
            own.spells.iter().map(|(zone, _)| zone).filter(|&zone| spare_spells.contains(zone));
        for zone in own.spells.first_free().into_iter().chain(taken) {
            add(&mut choices, Yield::Set(card, zone), Play::Set(slot, zone), 1 << slot.index());
        }
    }
    if let Some(zone) = own.monsters.first_free() {
        for &Chain { stack, slots, used } in chains {
            let result = if cards.is_monster(stack.card) {
                Yield::Landed(stack, zone)
            } else {
                Yield::Used(stack.card)
            };
            add(&mut choices, result, Play::Summon(slots, zone), used);
        }
    }
    let mut chains = Vec::with_capacity(HELD_SETS);
    for (zone, monster) in own.monsters.iter() {
        chains.clear();
        chains.push(Chain { stack: Stack::on(monster), slots: Slots::EMPTY, used: 0 });
        extend(&mut chains, cards, hand, spare_monsters.contains(zone));
        for &Chain { stack, slots, used } in &chains[1..] {
            add(&mut choices, Yield::Landed(stack, zone), Play::Summon(slots, zone), used);
        }
    }
    choices
}

fn add(choices: &mut Vec<Choice>, result: Yield, play: Play, used: Held) {
    match choices.iter_mut().rfind(|choice| choice.result == result) {
        Some(choice) => choice.plays.push((play, used)),
        None => choices.push(Choice { result, plays: vec![(play, used)] }),
    }
}
