//! The game's limit ids: the conditions of its skills.

use strum::VariantArray;

use super::words::*;
use crate::rules::Condition::{self, *};
use crate::rules::{Area, Class, Measure, Set, Stat, Status, WeaponType};

// The limits that an ability may read in a way of its own.
pub const INITIATES: u16 = 1;
pub const DEFENDS: u16 = 2;
pub const HP: u16 = 3;
pub const ATTACKED: u16 = 6;
/// The class is that of the target masks.
pub const FOE_CLASS: u16 = 9;
pub const RARE_MOVE_TYPE: u16 = 10;
pub const ALLIES_NEAR: u16 = 14;
pub const PARTNER: u16 = 17;
pub const UNCHARGED: u16 = 35;
pub const LEAD_BEFORE_OR_IN_COMBAT: u16 = 44;
pub const BONUS_OR_HP: u16 = 61;
pub const FEW_MYTHICS: u16 = 64;
pub const PARTNERS: u16 = 85;
pub const CLASS_NEAR: u16 = 99;
pub const MORE_MAX_HP: u16 = 118;
/// At the start of a turn these compare the holder with each target.
pub const AHEAD_OF_TARGET: [u16; 3] = [7, 69, 79];
/// None, and those that can speak of the combat which an aura reaches.
pub const OF_AN_AURA: [u16; 6] = [0, INITIATES, DEFENDS, PARTNER, 20, 25];

/// The moment at which a condition is judged.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Moment {
    StartOfTurn,
    Combat,
    AfterCombat,
}

/// Whether a limit speaks of this moment. A skill with effects at two moments may have a limit
/// for each, and the game has twins of some limits to tell them apart.
pub(super) fn applies(id: u16, moment: Moment) -> bool {
    match id {
        0 | 69 | 79 | MORE_MAX_HP => false,
        ATTACKED | 18 => moment == Moment::AfterCombat,
        75 | 77 | 82 | 88 | 89 | 91 | CLASS_NEAR | 103 => moment == Moment::StartOfTurn,
        HP | 4 | ALLIES_NEAR | 19 | 30 | 31 | UNCHARGED | 60 => true,
        _ => moment != Moment::StartOfTurn,
    }
}

/// The condition, unless the id is unknown or needs more than its two parameters.
pub(super) fn condition(id: u16, parameters: [i16; 2]) -> Option<Condition> {
    let [a, b] = parameters.map(i32::from);
    simple(id, a, b).or_else(|| of_others(id, a, b)).or_else(|| either(id, a, b).map(any))
}

/// What is true of the unit, its foe or the turn.
fn simple(id: u16, a: i32, b: i32) -> Option<Condition> {
    Some(match id {
        INITIATES => Initiates,
        DEFENDS => Defends,
        HP | 91 => hp_between(a, b),
        42 if b == 100 => HpAtStart(fit(a)),
        42 => hp_between(a, b),
        4 | 75 => turns(a, b),
        5 | 53 if b == 100 => foe(HpAtStart(fit(a))),
        5 | 53 => foe(hp_between(a, b)),
        ATTACKED => Attacked,
        7 => lead(a, b, Measure::Lead)?,
        12 if a == -1 => foe(at_least(Measure::Gap(Stat::Def, Stat::Res), b)),
        15 => foe(!Slays(Class::wielding(WeaponType::BREATHS))),
        18 => SpecialFired,
        20 => foe(with_range(a)?),
        21 => bonus_of_kind(a, b)?,
        22 => lead(a, b, Measure::VisibleLead)?,
        23 => !lead(a, b + 1, Measure::VisibleLead)?,
        24 => SpecialReady,
        25 => foe(HasPenalty),
        28 => Advantage,
        34 if b == 0 => at_least(Measure::Edge, a),
        UNCHARGED => SpecialUncharged,
        36 => foe(bonus_of_kind(a, b)?),
        39 if [a, b] == [0, 1] => {
            Exceeds([share(100, Measure::MaxHp), share(100, Measure::Hp).of_other()].into())
        }
        56 => FirstCombat,
        60 | 77 => Turns { first: fit(a), last: fit(b), every: 1 },
        BONUS_OR_HP if a < 0 => any_bonus(),
        74 => has(Status::Transformed),
        90 if b == -1 => at_least(Measure::SpacesMoved, a),
        98 => Assists,
        100 => any_bonus(),
        _ => return None,
    })
}

/// What is true of the units around it. Mostly `a` is a distance and `b` a count.
fn of_others(id: u16, a: i32, b: i32) -> Option<Condition> {
    let within = fit(a);
    let of_class =
        |weapons| at_least(Measure::Allies { within, class: Class::wielding(weapons) }, 1);
    let kin = WeaponType::BREATHS | WeaponType::BEASTS;
    Some(match id {
        11 if b == 0 => !at_least(Measure::Numbers { within }, 1),
        13 => any([Chasing, at_least(Measure::Numbers { within }, b)]),
        ALLIES_NEAR | 78 | 82 => allies_within(within, b),
        PARTNER => any([]),
        19 | 103 | 104 => !allies_within(within, b + 1),
        29 if b == 0 => !of_class(Set::ALL - kin),
        30 if b == 0 => !of_class(Set::ALL - WeaponType::BREATHS),
        31 if b == 1 => of_class(kin),
        47 if a == 99 => at_least(Measure::ActedAllies, b),
        // The hundreds count the allies, and the rest is the sum of bonuses that each needs.
        49 => near(Area::Within(within), b / 100, [at_least(Measure::Bonuses(Set::ALL), b % 100)]),
        89 => near(Area::Within(within), b, [!SameTitles]),
        96 if b == 0 => near(IN_LINE, a, []),
        _ => return None,
    })
}

/// Two conditions of which one has to hold.
fn either(id: u16, a: i32, b: i32) -> Option<[Condition; 2]> {
    let hp = || hp_between(a, b);
    let visible = || lead(a / 100, a % 100, Measure::VisibleLead);
    let both = |it: Condition| all([it.clone(), foe(it)]);
    Some(match id {
        27 | 43 => [HasPenalty, hp()],
        33 if [a, b] == [99, 100] => [both(HpAtLeast(100)), both(!HpAtLeast(100))],
        37 => [foe(HasPenalty), foe(hp())],
        38 => [odd_turn(), foe(hp())],
        40 => [lead(a, b, Measure::Lead)?, has(Status::ExtraMove)],
        45 => [visible()?, foe(hp_between(b, 100))],
        46 | 67 => [Defends, foe(hp())],
        51 => [HasBonus, allies_within(fit(a), b)],
        52 => [Defends, hp()],
        58 => [Initiates, allies_within(fit(a), b)],
        BONUS_OR_HP => [any_bonus(), hp()],
        66 => [Initiates, !allies_within(fit(a), b + 1)],
        68 => [Initiates, foe(hp())],
        71 => [lead(a, b, Measure::Lead)?, foe(wielding(WeaponType::BREATHS))],
        83 => [has(Status::Transformed), foe(hp())],
        86 => [visible()?, foe(hp_between(0, b))],
        88 => [hp_between(b, 100), at_least(Measure::Foes(Area::Cross(fit(a))), 1)],
        92 if a == b => [Initiates, foe(with_range(a)?)],
        97 => [hp_between(0, a), foe(hp_between(b, 100))],
        115 => [Initiates, any_bonus()],
        _ => return None,
    })
}

/// The game numbers HP 0 and the other stats from 1.
pub(super) fn lead(stat: i32, by: i32, measure: fn(Stat) -> Measure) -> Option<Condition> {
    let measure = if stat == 0 { Measure::HpLead } else { measure(nth(Stat::VARIANTS, stat - 1)?) };
    Some(at_least(measure, by))
}

/// Every so many turns with an offset, or for 0 a single turn.
fn turns(every: i32, offset: i32) -> Condition {
    let first = fit(offset.abs() + 1);
    Turns { first, last: if every == 0 { first } else { u8::MAX }, every: fit(every.max(1)) }
}

fn bonus_of_kind(count: i32, kind: i32) -> Option<Condition> {
    match (count, kind) {
        (1, 0) => Some(HasBonus),
        (1, 1) => Some(any([HasBonus, has(Status::ExtraMove)])),
        (1, 2) => Some(any_bonus()),
        _ => None,
    }
}

fn with_range(range: i32) -> Option<Condition> {
    match range {
        1 => Some(wielding(Set::ALL - WeaponType::RANGED)),
        2 => Some(ranged()),
        _ => None,
    }
}
