//! An upper bound on the damage that the rest of a turn can deal. It ends nearly every branch of
//! the search for a sure win at once.

use std::cmp::Reverse;

use arrayvec::ArrayVec;

use super::lethal::World;
use crate::rules::known::{self, Effect};
use crate::rules::{
    CardId, CardTable, CardType, Monster, STAR_BONUS, Side, Stance, Stats, Terrain, Zone,
    battle_attack, equip_bonus,
};

type Few<T> = ArrayVec<T, { Zone::ALL.len() + 1 }>;

/// Whether a set card can bring a new monster, which could attack after its materials have.
pub fn may_summon(own: &Side, cards: &CardTable) -> bool {
    own.spells.iter().any(|(_, card)| match cards.kind(card) {
        CardType::Equip => {
            own.monsters.iter().any(|(_, monster)| cards.fusion(card, monster.card).is_some())
        }
        kind => kind.is_cast() && own.ritual(cards, card).is_some(),
    })
}

/// What the player's set cards can do at best.
#[derive(Default)]
struct Arsenal {
    burn: i32,
    /// ATK to share out among the attackers.
    gain: i32,
    curse: i32,
    terrains: Few<Terrain>,
    others: Few<Effect>,
}

impl Arsenal {
    fn of(own: &Side, terrain: Terrain, cards: &CardTable) -> Self {
        let mut arsenal = Self::default();
        arsenal.terrains.push(terrain);
        for (_, card) in own.spells.iter() {
            arsenal.gain +=
                own.first_taker(cards, card).map_or(0, |_| i32::from(equip_bonus(card)));
            match Effect::of(card) {
                Some(Effect::Burn(damage)) => arsenal.burn += i32::from(damage),
                Some(Effect::Curse(change)) => arsenal.curse -= i32::from(change),
                Some(Effect::Terrain(other)) => arsenal.terrains.push(other),
                Some(Effect::Cursebreaker) => {
                    arsenal.gain -= own
                        .monsters
                        .iter()
                        .map(|(_, one)| i32::from(one.modifier.min(0)))
                        .sum::<i32>();
                }
                effect => arsenal.others.extend(effect),
            }
        }
        arsenal
    }

    fn stats(&self, monster: Monster, cards: &CardTable) -> impl Iterator<Item = Stats> {
        self.terrains.iter().map(move |&terrain| cards.stats(monster, terrain))
    }

    fn sweeps(&self, monster: Monster, cards: &CardTable) -> bool {
        self.others.iter().any(|&effect| match effect {
            Effect::CrushCard => {
                self.stats(monster, cards).any(|stats| stats.attack >= known::CRUSH_ATTACK)
            }
            _ => effect == Effect::Raigeki || effect == Effect::Removal(cards.kind(monster.card)),
        })
    }
}

pub struct DamageBound<'a> {
    cards: &'a CardTable,
    may_attack: bool,
    /// For each position, a stat that some monster has on every terrain, as an unseen one may.
    surely_reached: [i32; 2],
}

impl<'a> DamageBound<'a> {
    pub fn new(cards: &'a CardTable, may_attack: bool) -> Self {
        let surely_reached = [Stance::Attack, Stance::Defense].map(|stance| {
            let best = cards.iter().max_by_key(|card| stance.guard(cards.base_stats(card.id)));
            let on =
                |&terrain| best.map_or(0, |card| stance.guard(cards.field_stats(card.id, terrain)));
            Terrain::ALL.iter().map(on).min().map_or(0, i32::from)
        });
        Self { cards, may_attack, surely_reached }
    }

    pub fn of(&self, world: &World) -> i32 {
        let (cards, board) = (self.cards, &world.board);
        if may_summon(&board.player, cards) {
            return u16::MAX.into();
        }
        let arsenal = Arsenal::of(&board.player, board.terrain, cards);
        let ready = board
            .player
            .monsters
            .iter()
            .filter(|&(zone, _)| self.may_attack && !world.attacked.contains(zone));
        let best = |(_, own)| arsenal.stats(own, cards).map(|stats| i32::from(stats.attack)).max();
        let mut attacks: Few<_> = ready.clone().filter_map(best).collect();
        attacks.sort_unstable_by_key(|&attack| Reverse(attack));
        if !arsenal.others.contains(&Effect::Duster) {
            let stops = |&(zone, card): &(Zone, CardId)| {
                world.unseen_spells.contains(zone) && world.passed.is_none()
                    || card == known::FAKE_TRAP
                    || known::look_up(&known::ATTACK_TRAPS, card) == Some(u16::MAX)
            };
            attacks.truncate(
                attacks.len().saturating_sub(board.ai.spells.iter().filter(stops).count()),
            );
        }
        if attacks.is_empty() {
            return arsenal.burn;
        }

        let mut row = Defenders::default();
        for (zone, monster) in board.ai.monsters.iter() {
            let is_unseen = world.unseen_monsters.contains(zone);
            let edge = ready.clone().map(|(_, own)| battle_attack(0, own.star, monster.star)).max();
            let guard = |stance: Stance| {
                let (stat, edge) = if is_unseen {
                    let stat = self.surely_reached[stance as usize] + i32::from(monster.modifier);
                    (Some(stat.min(Stats::CAP.into())), Some(STAR_BONUS))
                } else {
                    (
                        arsenal.stats(monster, cards).map(|stats| stance.guard(stats).into()).min(),
                        edge,
                    )
                };
                (stat.unwrap_or(0) - arsenal.curse).max(0) - edge.unwrap_or(0)
            };
            let is_exposed =
                monster.stance == Stance::Attack || arsenal.others.contains(&Effect::StopDefense);
            let lowest = if is_exposed {
                guard(Stance::Attack).min(guard(monster.stance))
            } else {
                guard(Stance::Defense)
            };
            row.exposed.extend(is_exposed.then(|| guard(Stance::Attack)));
            match (arsenal.sweeps(monster, cards), is_exposed) {
                (true, true) => row.toll += guard(Stance::Attack).min(0),
                (true, false) => {}
                (false, true) => row.toll += lowest,
                (false, false) => row.walls.push(lowest),
            }
            row.blockers.extend((!arsenal.sweeps(monster, cards)).then_some(lowest));
        }
        arsenal.burn + row.most_damage(&attacks, arsenal.gain)
    }
}

/// The AI's monsters, each as the least ATK that would tie with it.
#[derive(Default)]
struct Defenders {
    /// Those through which damage passes.
    exposed: Few<i32>,
    /// Those that must be beaten in battle before a direct attack.
    blockers: Few<i32>,
    /// The blockers that take a whole attack.
    walls: Few<i32>,
    /// The least damage that clearing the others costs.
    toll: i32,
}

impl Defenders {
    /// The attacks are in falling order.
    fn most_damage(mut self, attacks: &[i32], gain: i32) -> i32 {
        self.exposed.sort_unstable();
        let through =
            attacks.iter().zip(&self.exposed).map(|(attack, guard)| (attack - guard).max(0));
        let through = if self.exposed.is_empty() { 0 } else { gain + through.sum::<i32>() };

        self.blockers.sort_unstable_by_key(|&guard| Reverse(guard));
        let shortfall: i32 =
            attacks.iter().zip(&self.blockers).map(|(attack, guard)| (guard - attack).max(0)).sum();
        if attacks.len() <= self.blockers.len() || shortfall > gain {
            return through;
        }
        self.walls.sort_unstable();
        let spent: i32 =
            attacks.iter().rev().zip(&self.walls).map(|(attack, guard)| attack.max(guard)).sum();
        through.max(gain + attacks.iter().sum::<i32>() - spent - self.toll)
    }
}
