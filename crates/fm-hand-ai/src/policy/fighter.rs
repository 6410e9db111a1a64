//! Picking among the monsters on the field.

use tiebreak_core::{Tiebreak, Trace};

use crate::rules::{Action, CardTable, Monster, Row, Stats, Terrain, Zone, battle_attack};

/// A monster on the field, with its true stats worked out.
#[derive(Clone, Copy, Debug)]
pub struct Fighter {
    pub zone: Zone,
    pub monster: Monster,
    pub stats: Stats,
}

impl Fighter {
    pub fn all_in(
        row: &Row<Monster>,
        cards: &CardTable,
        terrain: Terrain,
    ) -> impl Iterator<Item = Self> + Clone {
        row.iter().map(move |(zone, monster)| Self {
            zone,
            monster,
            stats: cards.stats(monster, terrain),
        })
    }

    /// The stat that an attacker has to beat.
    pub const fn guard(self) -> u16 {
        self.monster.stance.guard(self.stats)
    }

    /// By how much its attack would win, by true stats and guardian stars.
    pub fn margin(self, target: Self) -> i32 {
        battle_attack(self.stats.attack, self.monster.star, target.monster.star)
            - i32::from(target.guard())
    }

    /// Whether its attack would win outright.
    pub fn beats(self, target: Self) -> bool {
        self.margin(target) > 0
    }
}

/// An attack on the strongest target that can be beaten, by the weakest monster that beats it.
pub fn cheapest_win(
    attackers: &(impl Iterator<Item = Fighter> + Clone),
    targets: impl Iterator<Item = Fighter>,
    cards: &CardTable,
    trace: &mut impl Trace,
) -> Option<Action> {
    let name = |fighter: &Fighter| cards.label(fighter.monster.card);
    let winners = |target: Fighter| attackers.clone().filter(move |own| own.beats(target));
    let target = Tiebreak::<Fighter>::new("beatable target")
        .highest("stat to beat", |target| target.guard())
        .named(name)
        .best(targets.filter(|&target| winners(target).next().is_some()), trace)?;
    let attacker = Tiebreak::<Fighter>::new("winning attacker")
        .lowest("ATK", |own| own.stats.attack)
        .named(name)
        .best(winners(target), trace)?;
    Some(Action::Attack { attacker: attacker.zone, target: Some(target.zone) })
}

/// The earliest of the monsters with the highest stat.
pub fn strongest(
    fighters: impl Iterator<Item = Fighter>,
    stat: impl Fn(Stats) -> u16,
) -> Option<Fighter> {
    Tiebreak::<Fighter>::new("strongest")
        .highest("true stat", |fighter| stat(fighter.stats))
        .best(fighters, &mut ())
}

/// The earliest of the monsters with the lowest stat. The game's search starts from 9999 and wants
/// something lower, so it never finds a monster at 9999.
pub fn weakest(
    fighters: impl Iterator<Item = Fighter>,
    stat: impl Fn(Stats) -> u16,
) -> Option<Fighter> {
    Tiebreak::<Fighter>::new("weakest")
        .lowest("true stat", |fighter| stat(fighter.stats))
        .best(fighters.filter(|fighter| stat(fighter.stats) < Stats::CAP), &mut ())
}
