//! Decks to train on, generated afresh for each duel.

use std::ops::Range;

use fm_hand_ai::duel::Deck;
use fm_hand_ai::{Card, CardId, CardTable, CardType, Chance, Seeded};

/// What the spells of a race deck mostly are: Megamorph, Bright Castle, Dragon Treasure, Beast
/// Fangs, Dark Energy and Invigoration; Umi and Mountain; Raigeki; Widespread Ruin and Acid Trap Hole.
const EQUIPS: [u16; 10] = [657, 657, 668, 668, 315, 315, 315, 308, 303, 324];
const TERRAINS: [u16; 3] = [334, 334, 332];
const RAIGEKI: [u16; 1] = [337];
const TRAPS: [u16; 4] = [686, 686, 686, 685];

struct Builder<'a> {
    cards: &'a CardTable,
    random: &'a mut Seeded,
    list: Vec<CardId>,
}

impl Builder<'_> {
    /// Adds from `least` to `most` of these cards, as far as a deck can hold them.
    fn add_from(&mut self, pool: &[CardId], least: u32, most: u32) {
        let wanted =
            self.list.len() + (least + self.random.below("count", most - least + 1)) as usize;
        for _ in 0..4 * most {
            let Some(&card) = pool.get(self.random.below("card", pool.len() as u32) as usize)
            else {
                return;
            };
            if self.list.len() < wanted.min(40)
                && self.list.iter().filter(|&&held| held == card).count() < 3
            {
                self.list.push(card);
            }
        }
    }

    fn add_numbers(&mut self, numbers: &[u16], least: u32, most: u32) {
        let pool: Vec<_> = numbers.iter().copied().filter_map(CardId::new).collect();
        self.add_from(&pool, least, most);
    }

    fn add(&mut self, least: u32, most: u32, test: impl Fn(&Card) -> bool) {
        let pool: Vec<_> =
            self.cards.iter().filter(|card| test(card)).map(|card| card.id).collect();
        self.add_from(&pool, least, most);
    }

    fn add_monsters(&mut self, least: u32, most: u32, kind: Option<CardType>, attack: Range<u16>) {
        self.add(least, most, |card| {
            card.kind.is_monster()
                && kind.is_none_or(|kind| card.kind == kind)
                && attack.contains(&card.stats.attack)
        });
    }

    fn finish(mut self, filler: Range<u16>) -> Deck {
        while self.list.len() < 40 {
            self.add_monsters(40, 40, None, filler.clone());
        }
        Deck::new(&self.list, self.cards).expect("it has 40 cards, and no fourth copy")
    }
}

/// A deck such as a speedrunner has at the end, which fuses Thunders with Dragons and equips them.
pub fn race(cards: &CardTable, random: &mut Seeded) -> Deck {
    let mut deck = Builder { cards, random, list: Vec::new() };
    deck.add_numbers(&EQUIPS, 3, 8);
    deck.add_numbers(&TERRAINS, 0, 3);
    deck.add_numbers(&RAIGEKI, 1, 1);
    deck.add_numbers(&TRAPS, 0, 3);
    deck.add_numbers(&[713], 0, 2);
    deck.add_monsters(0, 3, None, 2400..3100);
    deck.add(0, 1, |card| !card.kind.is_monster());
    deck.add_monsters(8, 13, Some(CardType::Thunder), 0..2000);
    deck.add_monsters(5, 10, Some(CardType::Dragon), 1500..2100);
    deck.add_monsters(3, 8, Some(CardType::Dragon), 0..1600);
    deck.finish(1000..2600)
}

/// A deck of any kind, from a starter deck's strength to a collector's.
pub fn assorted(cards: &CardTable, random: &mut Seeded) -> Deck {
    let ceiling = 1000 + 200 * random.below("strength", 12) as u16;
    let themes = [(); 2].map(|()| CardType::ALL[random.below("type", 20) as usize]);
    let mut deck = Builder { cards, random, list: Vec::new() };
    deck.add(1, 6, |card| card.kind == CardType::Equip);
    deck.add(1, 5, |card| card.kind == CardType::Magic);
    deck.add(0, 3, |card| card.kind == CardType::Trap);
    deck.add_numbers(&[336, 337, 348, 657], 1, 2);
    themes.into_iter().for_each(|kind| deck.add_monsters(0, 10, Some(kind), 0..ceiling));
    deck.finish(ceiling.saturating_sub(1800)..ceiling)
}
