//! What the network is told about the player's deck, and about the cards that a play keeps.

use std::cmp::Reverse;

use super::belief::Role;
use super::board_features::{Outlook, points};
use super::network::HAND;
use crate::analysis::choices::{Chain, HELD_SETS, Held};
use crate::rules::known::{self, Effect};
use crate::rules::{CardId, CardTable, HELD, Pile, View, equip_bonus};

/// What a deck aims for.
#[derive(Clone, Copy, Debug)]
pub struct Aim {
    /// The monster that the best tenth of its pairs of cards make at least.
    pub ace: CardId,
    /// The share of its pairs that do.
    pub frequency: f32,
}

impl Aim {
    pub fn of(deck: &[CardId], cards: &CardTable) -> Self {
        let rank = |card| (cards.base_stats(card).attack, card);
        let mut made = Vec::with_capacity(deck.len() * deck.len() / 2);
        for (index, &a) in deck.iter().enumerate() {
            let best =
                |&b: &CardId| rank(a).max(rank(b)).max(rank(cards.fusion(a, b).unwrap_or(a)));
            made.extend(deck[..index].iter().map(best));
        }
        let tenth = made.len() / 10;
        let (_, &mut (attack, ace), _) =
            made.select_nth_unstable_by_key(tenth, |&made| Reverse(made));
        let frequency =
            made.iter().filter(|made| made.0 >= attack).count() as f32 / made.len() as f32;
        Self { ace, frequency }
    }
}

/// What some spells are worth: to the ace in equips and terrains, and as sweepers and traps.
fn spell_worth(card: CardId, ace: CardId, view: &View<'_>) -> [f32; 4] {
    let (cards, now) = (view.cards(), view.board().terrain);
    if cards.is_monster(card) {
        return [0.0; 4];
    }
    let attack = |terrain| cards.field_stats(ace, terrain).attack;
    let is_boost =
        matches!(Effect::of(card), Some(Effect::Terrain(terrain)) if attack(terrain) > attack(now));
    let role = Role::of(card, cards);
    let bonus = if cards.fits(card, ace) { f32::from(equip_bonus(card)) / 1000.0 } else { 0.0 };
    [bonus, f32::from(is_boost), f32::from(role == Role::Sweeper), f32::from(role == Role::Trap)]
}

fn sum<const N: usize>(rows: impl Iterator<Item = [f32; N]>) -> [f32; N] {
    rows.fold([0.0; N], |sums, row| std::array::from_fn(|index| sums[index] + row[index]))
}

/// What the cards of one subset of the hand can make.
#[derive(Clone, Copy, Debug, Default)]
struct Reach {
    attack: u16,
    without_equips: u16,
    defense: u16,
    /// As bits, the cards in the deck that would then make the ace's ATK, and 600 less.
    outs: [u64; 2],
}

impl Reach {
    fn join(&mut self, other: Self) {
        self.attack = self.attack.max(other.attack);
        self.without_equips = self.without_equips.max(other.without_equips);
        self.defense = self.defense.max(other.defense);
        self.outs = [0, 1].map(|level| self.outs[level] | other.outs[level]);
    }
}

/// The hand and the deck at the start of a turn.
#[derive(Clone, Debug)]
pub struct Holdings {
    reach: [Reach; HELD_SETS],
    /// For each held card, its [`spell_worth`] and then some counts.
    worth: [[f32; 8]; HELD],
    levels: [u16; 2],
    pub deck_size: usize,
    /// The mean [`spell_worth`] of the cards to be drawn.
    pub density: [f32; 4],
}

impl Holdings {
    pub fn new(view: &View<'_>, chains: &[Chain], ace: CardId) -> Self {
        let (cards, terrain, deck) =
            (view.cards(), view.board().terrain, view.deck().collect::<Pile>());
        let attack = |card| cards.field_stats(card, terrain).attack;
        let levels = [attack(ace), attack(ace).saturating_sub(600)];
        let outs = |made: &dyn Fn(CardId) -> Option<CardId>| {
            let attacks = deck
                .iter()
                .enumerate()
                .filter_map(|(bit, &drawn)| Some((bit, attack(made(drawn)?))));
            attacks.fold([0; 2], |outs, (bit, attack)| {
                [0, 1].map(|level| outs[level] | u64::from(attack >= levels[level]) << bit)
            })
        };
        let mut reach = [Reach { outs: outs(&Some), ..Reach::default() }; HELD_SETS];
        let mut known = Vec::new();
        // A longer chain that ends in the same monster only throws more away.
        for chain in chains.iter().filter(|chain| cards.is_monster(chain.stack.card)) {
            let (card, stats) = (chain.stack.card, cards.stats(chain.stack.monster(), terrain));
            let outs = known::look_up(&known, card).unwrap_or_else(|| {
                let partners = cards.partners(card);
                let outs =
                    outs(&|drawn| partners.contains(drawn).then(|| cards.fusion(card, drawn))?);
                known.push((card, outs));
                outs
            });
            let own = Reach {
                attack: stats.attack,
                without_equips: attack(card),
                defense: stats.defense,
                outs,
            };
            reach[usize::from(chain.used)].join(own);
        }
        for (bit, set) in (0..HELD).flat_map(|bit| (0..HELD_SETS).map(move |set| (bit, set))) {
            let smaller = reach[set & !(1 << bit)];
            reach[set].join(smaller);
        }
        let mut worth = [[0.0; 8]; HELD];
        for (worth, &card) in worth.iter_mut().zip(view.hand()) {
            let (role, [bonus, boost, sweeper, trap]) =
                (Role::of(card, cards), spell_worth(card, ace, view));
            let burn = points(known::look_up(&known::BURNS, card).unwrap_or(0));
            let (is_monster, stalls) =
                (cards.is_monster(card), matches!(role, Role::Curse | Role::Swords));
            *worth = [
                bonus,
                boost,
                sweeper,
                trap,
                f32::from(is_monster) / 2.0,
                f32::from(role == Role::Equip) / 2.0,
                f32::from(stalls),
                burn,
            ];
        }
        let total = sum(deck.iter().map(|&card| spell_worth(card, ace, view)));
        Self {
            reach,
            worth,
            levels,
            deck_size: deck.len(),
            density: total.map(|total| total / deck.len().max(1) as f32),
        }
    }

    /// The highest ATK that these cards make by themselves.
    pub fn attack(&self, kept: Held) -> u16 {
        self.reach[usize::from(kept)].attack
    }

    pub fn describe(&self, kept: Held, outlook: &Outlook) -> [f32; HAND.end - HAND.start] {
        let (reach, draws) = (self.reach[usize::from(kept)], HELD - kept.count_ones() as usize);
        let left = self.deck_size as f32 - draws as f32;
        let [ace, lesser] = [0, 1].map(|level| {
            let misses = (self.deck_size - reach.outs[level].count_ones() as usize) as f32;
            let each = (0..draws).map(|drawn| {
                (misses - drawn as f32).max(0.0) / (self.deck_size as f32 - drawn as f32).max(1.0)
            });
            if reach.without_equips >= self.levels[level] {
                1.0
            } else {
                1.0 - each.product::<f32>()
            }
        });
        let held = (0..HELD).filter(|slot| kept >> slot & 1 == 1);
        let [bonus, boost, sweepers, traps, monsters, equips, stalls, burn] =
            sum(held.map(|slot| self.worth[slot]));
        let [new_bonus, new_boost, new_sweepers, new_traps] =
            self.density.map(|density| density * draws as f32);
        [
            draws as f32 / HELD as f32,
            left / 35.0,
            (1.0 - left / 12.0).max(0.0),
            (1.0 - left / 4.0).clamp(0.0, 1.0),
            f32::from(left < 0.0),
            points(reach.attack),
            points(reach.without_equips),
            points(reach.defense),
            1.0 - outlook.next.beats(reach.attack.saturating_sub(1), None),
            ace,
            lesser,
            ace * (bonus + new_bonus),
            bonus,
            boost.min(1.0),
            sweepers,
            traps,
            monsters,
            equips,
            stalls,
            burn,
            new_bonus,
            new_boost,
            new_sweepers,
            new_traps,
        ]
    }
}
