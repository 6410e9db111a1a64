//! What cards, attacks and points are worth in one position. The unit is about one typical card.
//!
//! Only the operations that IEEE 754 rounds exactly are used, so all platforms agree.

use super::weights::{Blend, Term, Weights};
use crate::rules::{AnySetup, Fighter};

/// The typical hits that the weaker player can take when a game counts as half long.
const HALF_LONG: f32 = 14.0;
/// No card counts as beating more typical cards than this.
const MAX_DOMINANCE: f32 = 30.0;
/// With the points for so many typical cards, waiting for the enemy to move is worth half.
const IDLE_RESERVE: f32 = 2.5;
/// Keeps divisors off zero in sets of free or harmless cards.
const LEAST: f32 = 0.25;
/// Stands for the size of a pile that is unknown.
const UNKNOWN_PILE: usize = 60;

/// The exchange rates of one position.
pub(crate) struct Scale {
    pub weights: Blend,
    /// From 0 for a game that is about to end, to 1.
    pub length: f32,
    /// The typical card's cost.
    pub cost: f32,
    /// The typical card's attack.
    pub attack: f32,
    /// The worth of a spawn point.
    pub price: f32,
    /// The worth of an empty square that faces no enemy. The player who waits picks the duel, so
    /// two careful ones would wait for ever if it did not fade as points pile up.
    pub open_square: f32,
    /// The worth of a point of own attack that nothing blocks.
    pub offense: f32,
    /// The same for the enemy's attack.
    pub defense: f32,
    /// Roughly the chance that one given card is drawn soon; 0 if none will be.
    pub luck: f32,
    /// The attack and defense of the card that others are measured against.
    rival: [f32; 2],
    min_damage: f32,
    /// Turns damage times staying power into typical cards.
    per_typical: f32,
    /// What a mage's damage is multiplied by, and what a point of healing adds to a card's.
    mage: f32,
    healing: f32,
}

impl Scale {
    #[inline]
    pub fn of(setup: &AnySetup, weights: &Weights) -> Self {
        let [cost, life, attack, defense] = setup.cards.typical().figures();
        let [cost, life, attack] = [cost, life, attack].map(|figure| figure.max(LEAST));
        let (own, enemy) = (setup.life as f32, setup.enemy_life as f32);
        let turns = setup.turns_left.map_or(f32::MAX, |turns| turns as f32);
        let hits = (own.min(enemy) / attack).min(turns);
        let length = hits * hits / (hits * hits + HALF_LONG * HALF_LONG);
        let w = weights.at(length);
        let lead = (own - enemy) / larger(own + enemy, 1.0);
        let pile = setup.draw_pile.as_ref().map_or(UNKNOWN_PILE, Vec::len);
        let draws = pile > 0 && setup.cards_per_turn > 0 && turns > 1.0;
        let others = (setup.rules.row_squares - 1) as f32;
        let idle = setup.spawn_points as f32 / (IDLE_RESERVE * cost);
        let mut scale = Self {
            length,
            cost,
            attack,
            price: price(setup, cost, &w),
            open_square: w[Term::OpenSquare] / (1.0 + (idle * idle) * (idle * idle)),
            offense: w[Term::Offense] * (1.0 + w[Term::Pressing] * lead).max(0.1) / attack,
            defense: w[Term::Defense] * (1.0 - w[Term::Ease] * lead).max(0.1) / attack,
            luck: if draws { 10.0 / (10 + setup.cards.cards().len()) as f32 } else { 0.0 },
            rival: [attack * w[Term::Opposition], defense * w[Term::Opposition]],
            min_damage: setup.rules.min_damage as f32,
            per_typical: 1.0,
            mage: 1.0 + w[Term::Splash] * others,
            healing: w[Term::Healing] * others,
            weights: w,
        };
        let [dealt, taken] = scale.exchange(attack, defense);
        scale.per_typical = taken / (dealt * life);
        scale
    }

    /// The damage that a card with these figures deals to the rival, and takes from it.
    #[inline]
    fn exchange(&self, attack: f32, defense: f32) -> [f32; 2] {
        let hit = |attack: f32, defense: f32| {
            larger(attack - defense, larger(self.min_damage, attack * self.weights[Term::Piercing]))
        };
        [hit(attack, self.rival[1]), hit(self.rival[0], defense)]
    }

    #[inline]
    pub fn rate<'a>(&self, fighter: Fighter<'a>) -> Rated<'a> {
        let reach = if fighter.card.mage { self.mage } else { 1.0 };
        let [dealt, taken] = self.exchange(fighter.attack as f32, fighter.defense as f32);
        let output = dealt * reach + self.healing * fighter.card.heal as f32;
        let (potency, pressure) =
            (output * self.per_typical / taken, fighter.attack as f32 * reach);
        let rated = Rated { fighter, material: 0.0, potency, pressure };
        Rated { material: self.material(&rated, fighter.life), ..rated }
    }

    /// What a card is worth as a fighter, with so much life.
    #[inline]
    pub fn material(&self, card: &Rated<'_>, life: u32) -> f32 {
        let beaten = card.potency * life as f32;
        let dominance = if beaten < MAX_DOMINANCE { beaten } else { MAX_DOMINANCE };
        self.weights[Term::Strength] * beaten.sqrt() + self.weights[Term::Dominance] * dominance
    }

    /// What an own card of such material is worth with nothing in its way.
    #[inline]
    pub fn own(&self, card: &Rated<'_>, material: f32) -> f32 {
        material + self.offense * card.pressure
    }

    /// The same for an enemy card.
    #[inline]
    pub fn enemy(&self, card: &Rated<'_>, material: f32) -> f32 {
        self.weights[Term::Enemy] * material + self.defense * card.pressure
    }
}

/// A card on a square, measured against the typical one.
#[derive(Clone, Copy)]
pub(crate) struct Rated<'a> {
    pub fighter: Fighter<'a>,
    /// Its worth as a fighter, with the life that it has.
    pub material: f32,
    /// The typical cards that it beats for each point of its life.
    potency: f32,
    /// What it deals to a player who does not block.
    pressure: f32,
}

/// Points are dear while income falls short of a card a turn, and cheap once they pile up.
fn price(setup: &AnySetup, cost: f32, w: &Blend) -> f32 {
    if setup.points_after(1) < setup.spawn_points.saturating_add(setup.income) {
        // Income is being lost to the cap.
        return 0.0;
    }
    let shortfall = cost / (cost + setup.income as f32);
    let reserve = setup.spawn_points as f32 / (cost * w[Term::Plenty]);
    (w[Term::Price] + w[Term::Scarcity] * shortfall * shortfall)
        / (cost * (1.0 + reserve * reserve))
}

/// `f32::max` for numbers that are never NaN, which takes one instruction.
#[inline]
pub(super) fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}
