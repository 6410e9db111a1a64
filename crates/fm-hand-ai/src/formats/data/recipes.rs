//! Recipes as the game's tables hold them, with numbers that it never checks.

use std::collections::BTreeSet;

use crate::rules::{CardId, TableSetup};

/// Gathers recipes, and leaves out those that can never apply.
#[derive(Default)]
pub struct Recipes {
    pub setup: TableSetup,
    /// The pairs whose first recipe gives no card, which hides any later one.
    void: BTreeSet<[CardId; 2]>,
}

impl Recipes {
    pub fn add_fusion(&mut self, materials: [u16; 2], result: u16) {
        let [Some(a), Some(b)] = materials.map(CardId::new) else { return };
        let pair = [a.min(b), a.max(b)];
        match CardId::new(result) {
            _ if self.void.contains(&pair) => {}
            Some(result) => self.setup.add_fusion(pair, result),
            None => {
                self.void.insert(pair);
                self.setup.glitches.extend((result > 0).then_some(pair));
            }
        }
    }

    pub fn add_equip(&mut self, card: u16, monster: u16) {
        if let [Some(card), Some(monster)] = [card, monster].map(CardId::new) {
            self.setup.add_equip(card, monster);
        }
    }

    /// The ritual card, its three materials and its result.
    pub fn add_ritual(&mut self, numbers: [u16; 5]) {
        if let [Some(card), Some(a), Some(b), Some(c), Some(result)] = numbers.map(CardId::new) {
            self.setup.add_ritual(card, [a, b, c], result);
        }
    }

    /// Adds a partner and result from one card's list. The game looks a pair up under its lower
    /// card, so it never finds a lower partner.
    pub fn add_listed(&mut self, card: u16, [partner, result]: [u16; 2]) {
        if card <= partner {
            self.add_fusion([card, partner], result);
        }
    }

    /// The game tests fusions two at a time, so after a list of odd length it also takes the first
    /// two bytes of the next list for one. This adds those, given every card's list by number.
    pub fn add_over_reads(&mut self, lists: &[(u16, Vec<[u16; 2]>)]) {
        let lists: Vec<_> = lists.iter().filter(|(_, list)| !list.is_empty()).collect();
        for ((card, list), (_, next)) in lists.iter().zip(lists.iter().skip(1)) {
            let numbers = next.iter().take(2).flatten();
            let high_bits = numbers.rev().fold(0, |bits, number| bits << 2 | number >> 8 & 0b11);
            // A longer list starts with a 0, which is no card.
            if list.len() % 2 == 1
                && let Ok(count) = u8::try_from(next.len())
                && high_bits > 0
            {
                self.add_listed(*card, [count.into(), high_bits]);
            }
        }
    }
}
