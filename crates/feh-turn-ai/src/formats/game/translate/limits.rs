//! The game's limit ids: the conditions of its skills.

use strum::VariantArray;

use crate::rules::Condition::{self, *};
use crate::rules::{Area, Class, Measure, Set, Stat, Status, WeaponType};

/// The moment at which a condition is judged.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Moment {
    StartOfTurn,
    Combat,
    AfterCombat,
}

/// Whether a limit speaks of this moment. A skill with effects at two moments may have a limit
/// for each.
pub(super) fn applies(id: u16, moment: Moment) -> bool {
    match id {
        0 => false,
        6 | 18 => moment == Moment::AfterCombat,
        75 | 77 | 82 | 88 | 91 => moment == Moment::StartOfTurn,
        3 | 4 | 14 | 19 | 30 | 31 | 35 | 60 => true,
        _ => moment != Moment::StartOfTurn,
    }
}

/// The condition, unless the id is unknown or needs more than its two parameters.
pub(super) fn condition(id: u16, [a, b]: [i16; 2]) -> Option<Condition> {
    let foe = Condition::of_other;
    let allies =
        |count: i16| Some(Condition::allies_within(a.try_into().ok()?, count.try_into().ok()?));
    let numbers = |lead: i16| {
        Some(AtLeast(Measure::Numbers { within: a.try_into().ok()? }, lead.try_into().ok()?))
    };
    let either = |first, second| Any(vec![first, second]);
    Some(match id {
        1 => Initiates,
        2 => Defends,
        3 | 42 | 91 => hp(a, b)?,
        4 | 75 => turns(a, b)?,
        5 | 53 => foe(hp(a, b)?),
        6 => Attacked,
        7 => lead(a, b, Measure::Lead)?,
        11 if b == 0 => !numbers(1)?,
        12 if a == -1 => foe(AtLeast(Measure::Gap(Stat::Def, Stat::Res), b.try_into().ok()?)),
        13 => numbers(b)?,
        14 | 78 | 82 => allies(b)?,
        18 => SpecialFired,
        19 => !allies(b.checked_add(1)?)?,
        20 => foe(with_range(a)?),
        21 => bonus(a, b)?,
        22 => lead(a, b, Measure::VisibleLead)?,
        23 => !lead(a, b.checked_add(1)?, Measure::VisibleLead)?,
        24 => SpecialReady,
        25 => foe(HasPenalty),
        27 | 43 => either(HasPenalty, hp(a, b)?),
        30 if [a, b] == [1, 0] => !near(1, Set::ALL - WeaponType::BREATHS),
        31 if [a, b] == [99, 1] => {
            let kin = WeaponType::BREATHS | WeaponType::BEASTS;
            near(99, kin)
        }
        33 if [a, b] == [99, 100] => {
            let both = |it: Condition| All(vec![it.clone(), foe(it)]);
            either(both(HpAtLeast(100)), both(!HpAtLeast(100)))
        }
        34 if b == 0 => AtLeast(Measure::Edge, a.try_into().ok()?),
        35 => SpecialUncharged,
        36 => foe(bonus(a, b)?),
        37 => foe(either(HasPenalty, hp(a, b)?)),
        38 => either(turns(2, 0)?, foe(hp(a, b)?)),
        40 => either(lead(a, b, Measure::Lead)?, HasStatus(Status::ExtraMove.into())),
        45 => either(lead(a / 100, a % 100, Measure::VisibleLead)?, foe(hp(b, 100)?)),
        46 | 67 => either(Defends, foe(hp(a, b)?)),
        47 => AtLeast(Measure::ActedAllies, b.try_into().ok().filter(|_| a == 99)?),
        51 => either(HasBonus, allies(b)?),
        52 => either(Defends, hp(a, b)?),
        56 => FirstCombat,
        58 => either(Initiates, allies(b)?),
        60 => Turns { first: a.try_into().ok()?, last: b.try_into().ok()?, every: 1 },
        61 if a < 0 => any_bonus(),
        61 => either(any_bonus(), hp(a, b)?),
        66 => either(Initiates, !allies(b.checked_add(1)?)?),
        68 => either(Initiates, foe(hp(a, b)?)),
        86 => either(lead(a / 100, a % 100, Measure::VisibleLead)?, foe(hp(0, b)?)),
        88 => either(hp(b, 100)?, AtLeast(Measure::Foes(Area::Cross(a.try_into().ok()?)), 1)),
        90 if b == -1 => AtLeast(Measure::SpacesMoved, a.try_into().ok()?),
        92 if a == b => either(Initiates, foe(with_range(a)?)),
        _ => return None,
    })
}

/// The game numbers HP 0 and the other stats from 1.
pub(super) fn stat(number: i16) -> Option<Stat> {
    Stat::VARIANTS.get(usize::try_from(number).ok()?.checked_sub(1)?).copied()
}

pub(super) fn lead(number: i16, by: i16, measure: fn(Stat) -> Measure) -> Option<Condition> {
    let measure = if number == 0 { Measure::HpLead } else { measure(stat(number)?) };
    Some(AtLeast(measure, by.try_into().ok()?))
}

/// A range of percentages, in which "up to 99" stands for "not full".
pub(super) fn hp(min: i16, max: i16) -> Option<Condition> {
    Some(match (u8::try_from(min).ok()?, u8::try_from(max).ok()?) {
        (min, 100) => HpAtLeast(min),
        (0, 99) => !HpAtLeast(100),
        (0, max) => HpAtMost(max),
        (min, max) => All(vec![HpAtLeast(min), HpAtMost(max)]),
    })
}

/// Every so many turns with an offset, or for 0 a single turn.
fn turns(every: i16, offset: i16) -> Option<Condition> {
    let first = u8::try_from(offset.checked_abs()?).ok()?.checked_add(1)?;
    let last = if every == 0 { first } else { u8::MAX };
    Some(Turns { first, last, every: every.max(1).try_into().ok()? })
}

pub(super) fn any_bonus() -> Condition {
    Any(vec![HasBonus, HasStatus(Status::GOOD)])
}

fn bonus(count: i16, kind: i16) -> Option<Condition> {
    match (count, kind) {
        (1, 0) => Some(HasBonus),
        (1, 1) => Some(Any(vec![HasBonus, HasStatus(Status::ExtraMove.into())])),
        (1, 2) => Some(any_bonus()),
        _ => None,
    }
}

fn with_range(range: i16) -> Option<Condition> {
    match range {
        1 => Some(Is(Class::wielding(Set::ALL - WeaponType::RANGED))),
        2 => Some(Is(Class::wielding(WeaponType::RANGED))),
        _ => None,
    }
}

fn near(within: u8, weapons: Set<WeaponType>) -> Condition {
    AtLeast(Measure::Allies { within, class: Class::wielding(weapons) }, 1)
}
