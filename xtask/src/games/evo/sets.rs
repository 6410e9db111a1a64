//! Card sets and games made up at random, so that our players are fitted to none in particular.

use anyhow::Result;
use evo_discard_ai::{Arena, ArenaSetup, Card, CardSet, Chance, Family, Rank, Seeded, Stage};

use Rank::{Captain, Corporal, Private, Sergeant};

/// The kinds of family that a designer might draw up.
const FAMILIES: [&[Rank]; 10] = [
    &[Private, Corporal, Sergeant],
    &[Private, Corporal, Sergeant, Captain],
    &[Private, Corporal],
    &[Corporal, Sergeant],
    &[Sergeant, Sergeant],
    &[Captain, Captain],
    &[Private],
    &[Corporal],
    &[Sergeant],
    &[Captain],
];

struct Dice(Seeded);

impl Dice {
    fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.0.below("figure", 1001) as f32 / 1000.0
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.0.below("item", items.len() as u32) as usize]
    }
}

/// Set number `index`: its size, families, cost curve and figures all vary.
pub fn cards(index: u64) -> Result<CardSet> {
    let mut dice = Dice(Seeded::for_game(0xCA2D5, index));
    let mix = FAMILIES.map(|ranks| dice.pick(&[0, 0, 1, 3]) * ranks.len().pow(2) as u32 + 1);
    let [cost, life, attack] =
        [(1.0, 3.2), (2.5, 6.0), (1.2, 3.2)].map(|(low, high)| dice.between(low, high));
    let (defense, curve, noise) =
        (dice.between(0.1, 1.1), dice.between(0.5, 1.0), dice.between(0.05, 0.3));
    let (mages, has_copies) = (dice.pick(&[5, 15, 15, 30]), dice.0.percent("copies", 30));
    let (size, mut cards) = (dice.between(15.0, 55.0) as usize, Vec::new());
    for family in (1..).map(Family) {
        if cards.len() >= size {
            break;
        }
        let ranks = FAMILIES[dice.0.weighted("family", &mix)];
        let [mage, healer, rear_only] = [mages, 10, 10].map(|odds| dice.0.percent("role", odds));
        let offense = dice.between(0.7, 1.35);
        for (stage, &rank) in (1..).zip(ranks) {
            let repeat = if stage > 1 && ranks[0] == rank { 0.4 } else { 0.0 };
            let level = 1.0
                + (rank as u32 - 1) as f32 * curve * if rank == Captain { 1.15 } else { 1.0 }
                + repeat;
            let mut figure =
                |base: f32| (base * level * dice.between(1.0 - noise, 1.0 + noise)).round() as u32;
            let frailty = if mage { 0.7 } else { 1.0 };
            let mut card = Card::new(format!("{}.{stage}", family.0), family, rank)
                .with_stage(Stage(stage))
                .with_cost(figure(cost).max(1))
                .with_figures(
                    figure(life * frailty / offense).max(1),
                    figure(attack * offense * if mage || healer { 0.8 } else { 1.0 }),
                    figure(defense / offense),
                );
            (card.mage, card.rear_only) = (mage, rear_only);
            card.heal = if healer { figure(attack / 2.0) } else { 0 };
            card.copies = has_copies.then_some(5 - rank as u32);
            cards.push(card);
        }
    }
    Ok(CardSet::new(cards)?)
}

/// A game on set number `index`. One in five has other rules than the default ones.
pub fn arena(index: u64) -> Result<Arena> {
    let mut dice = Dice(Seeded::for_game(0xA2E7A, index));
    let mut setup = ArenaSetup::default();
    setup.cards = cards(index)?;
    setup.life = dice.pick(&[15, 20, 20, 30, 60, 60, 120, 300, 300]);
    setup.income = dice.pick(&[1, 1, 2, 3, 3, 4, 6, 6]);
    if dice.0.percent("other rules", 20) {
        setup.rules.hand_slots = dice.pick(&[3, 4, 5, 7, 10]);
        setup.rules.row_squares = dice.pick(&[1, 2, 3, 4]);
        setup.rules.evolve_bonus.life = dice.pick(&[0, 3, 6]);
        setup.rules.evolve_bonus.attack = dice.pick(&[0, 1, 2]);
        setup.rules.min_damage = dice.pick(&[0, 1]);
        setup.cards_per_turn = dice.pick(&[1, 1, 2]);
    }
    Ok(Arena::new(setup)?)
}
