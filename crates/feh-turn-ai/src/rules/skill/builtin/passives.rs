//! The built-in passive skills, and the effects of a few weapons.

use super::{STATS, each, stat_pairs};
use crate::rules::Condition::{Attacked, Defends, HpAtLeast, HpAtMost, Initiates, Is, Survives};
use crate::rules::MoveType::{Armor, Cavalry, Flier, Infantry};
use crate::rules::{
    Area, Canto, Change, Class, CombatEffect, Effect, Grant, Perk, Shift, Skill, Stat, Status,
    Targets,
};

pub(super) fn table() -> Vec<Skill> {
    let mut table = Vec::new();
    table.extend(movement());
    table.extend(combat());
    table.extend(after_combat());
    table.extend(by_stat());
    table.extend(traces());
    table.extend(weapons());
    table
}

/// Levels 1, 2 and 3 of a skill, which differ in one value.
fn levels<T>(name: &str, values: [T; 3], define: impl Fn(Skill, T) -> Skill) -> Vec<Skill> {
    let named = (1..).map(|level| Skill::new(format!("{name} {level}")));
    named.zip(values).map(|(skill, value)| define(skill, value)).collect()
}

fn movement() -> impl Iterator<Item = Skill> {
    let anywhere = || Effect::Warp { within: None };
    let near = |name, moves: &[_], effect: Effect| {
        let ally = Is(Class { moves: moves.iter().copied().collect(), ..Class::ANY }).of_other();
        levels(name, [100, 50, 0], |s, hp| s.with([HpAtLeast(hp), ally.clone()], effect.clone()))
    };
    let (warp, guide) = (Effect::Warp { within: Some(2) }, Effect::Guide { within: Some(2) });
    let families = [
        levels("Pass", [75, 50, 25], |s, hp| s.with([HpAtLeast(hp)], Effect::Pass)),
        levels("Obstruct", [90, 70, 50], |s, hp| s.with([HpAtLeast(hp)], Effect::Obstruct)),
        levels("Wings of Mercy", [30, 40, 50], |s, hp| {
            s.with([HpAtMost(hp).of_other()], anywhere())
        }),
        levels("Escape Route", [30, 40, 50], |s, hp| s.with([HpAtMost(hp)], anywhere())),
        near("Aerobatics", &[Infantry, Armor, Cavalry], warp.clone()),
        near("Flier Formation", &[Flier], warp),
        near("Guidance", &[Infantry, Armor], guide.clone()),
        near("Flier Guidance", &[Flier], guide),
    ];
    families.into_iter().flatten()
}

fn combat() -> impl Iterator<Item = Skill> {
    let families = [
        levels("Vantage", [25, 50, 75], |s, hp| s.with([Defends, HpAtMost(hp)], Perk::Vantage)),
        levels("Desperation", [25, 50, 75], |s, hp| {
            s.with([Initiates, HpAtMost(hp)], Perk::Desperation)
        }),
        levels("Quick Riposte", [90, 80, 70], |s, hp| {
            s.with([Defends, HpAtLeast(hp)], Perk::FollowUp)
        }),
        levels("Wary Fighter", [90, 70, 50], |s, hp| {
            s.with([HpAtLeast(hp)], Perk::NoFollowUp).with([HpAtLeast(hp)], Perk::DenyFollowUp)
        }),
        levels("Triangle Adept", [10, 15, 20], |s, more| s.with([], CombatEffect::Triangle(more))),
    ];
    let counters = ["Close Counter", "Distant Counter"];
    let counters = counters.map(|name| Skill::new(name).with([], Perk::CounterAnyRange));
    families.into_iter().flatten().chain(counters)
}

fn after_combat() -> impl Iterator<Item = Skill> {
    let harm = |to, damage: i8| Effect::AfterCombat(Grant::new([to], [Change::Hp(-damage)]));
    let poison = levels("Poison Strike", [4, 7, 10], |s, damage| {
        s.with([Initiates, Survives], harm(Targets::Other, damage))
            .with([Survives], Effect::Afflictor)
    });
    let savage = levels("Savage Blow", [3, 5, 7], |s, damage| {
        s.with([Initiates, Survives], harm(Targets::FoesNearOther(Area::Within(2)), damage))
    });
    let displacements = [
        ("Lunge", Shift::Swap),
        ("Knock Back", Shift::Shove),
        ("Drag Back", Shift::DrawBack),
        ("Hit and Run", Shift::Retreat),
    ];
    let displace = |(name, shift)| Skill::new(name).with([], Effect::Displace(shift));
    poison.into_iter().chain(savage).chain(displacements.map(displace))
}

fn by_stat() -> impl Iterator<Item = Skill> {
    let blows = ["Death Blow", "Darting Blow", "Armored Blow", "Warding Blow"];
    STATS.into_iter().zip(blows).flat_map(|((stat, short, _), blow)| {
        let boost = |amount| CombatEffect::Boost(each(&[stat], amount));
        let change = |to, amount| Grant::new([to], [Change::Stats(each(&[stat], amount))]);
        let is_offence = stat <= Stat::Spd;
        let hone = format!("{} {short}", if is_offence { "Hone" } else { "Fortify" });
        let families = [
            levels(blow, [2, 4, 6], |s, amount| s.with([Initiates], boost(amount))),
            levels(&format!("Spur {short}"), [2, 3, 4], |s, amount| {
                s.with([], Effect::Support(Area::Within(1), boost(amount)))
            }),
            levels(&hone, [2, 3, 4], |s, amount| {
                s.with([], Effect::StartOfTurn(change(Targets::Allies(Area::Within(1)), amount)))
            }),
            levels(&format!("Threaten {short}"), [-3, -4, -5], |s, amount| {
                s.with([], Effect::StartOfTurn(change(Targets::Foes(Area::Within(2)), amount)))
            }),
            levels(&format!("Seal {short}"), [-3, -5, -7], |s, amount| {
                let seal = s.with([Survives], Effect::AfterCombat(change(Targets::Other, amount)));
                let debuffer =
                    Effect::Debuffer { penalty: each(&[stat], amount), upper_tier: false };
                if is_offence { seal } else { seal.with([], debuffer) }
            }),
        ];
        families.into_iter().flatten()
    })
}

fn traces() -> impl Iterator<Item = Skill> {
    stat_pairs().flat_map(|(stats, name)| {
        let initials: String = name.chars().filter(|c| !c.is_lowercase()).collect();
        [("Near", 1), ("Far", 0)].map(|(reach, plus)| {
            Skill::new(format!("{initials} {reach} Trace 3"))
                .with([], CombatEffect::Inflict(each(&stats, -3)))
                .with([], Effect::Canto(Canto::Remaining(plus)))
        })
    })
}

/// What some weapons add to a plain one. Their might is part of the unit's Atk.
fn weapons() -> impl Iterator<Item = Skill> {
    let staves = [
        ("Pain", Change::Hp(-10), [0, 2], true),
        ("Panic", Change::Status(Status::Panic), [0, 2], true),
        ("Gravity", Change::Status(Status::Gravity), [0, 1], false),
        ("Candlelight", Change::Status(Status::NoCounter), [0, 2], true),
    ];
    let staves = staves.into_iter().flat_map(|(name, change, spreads, afflicts)| {
        ["", "+"].into_iter().zip(spreads).map(move |(plus, spread)| {
            let to = [Targets::Other, Targets::FoesNearOther(Area::Within(spread))];
            let staff = Skill::new(format!("{name}{plus}"))
                .with([Attacked], Effect::AfterCombat(Grant::new(to, [change])));
            if afflicts { staff.with([], Effect::Afflictor) } else { staff }
        })
    });
    let killers = ["Killing Edge", "Killer Lance", "Killer Axe", "Killer Bow"].into_iter();
    let killers = killers.flat_map(|name| [name.to_owned(), format!("{name}+")]);
    staves.chain(killers.map(|name| Skill::new(name).with([], Effect::FullCount(-1))))
}
