//! Judging a skill's conditions.

use super::skill::{Link, Rule};
use super::{
    Board, Condition, Fate, Measure, Modifiers, Set, Special, Stat, Stats, Status, Strike, Tile,
    UnitId, UnitSet, WeaponType,
};

/// A unit as a skill sees it. In a forecast this differs from the board.
#[derive(Clone, Copy, Debug)]
pub(super) struct Party {
    pub unit: UnitId,
    pub tile: Tile,
    pub hp: i32,
    pub hp_at_start: i32,
    pub cooldown: u8,
    /// The visible stats, until a combat has settled its own.
    pub stats: Stats,
    pub bonuses: Modifiers,
    pub penalties: Modifiers,
    /// The stats whose penalties do not count.
    pub ignored_penalties: Set<Stat>,
    pub initiates: bool,
    pub assists: bool,
    /// It and its foe are judged as if nobody else were on the map.
    pub alone: bool,
    /// Its special fires with the hit that is being judged.
    pub firing: bool,
    /// How the combat has gone so far, once it has begun.
    pub fate: Option<Fate>,
}

impl Party {
    #[inline(always)]
    pub fn of(board: &Board<'_>, unit: UnitId) -> Self {
        let state = board.at(unit);
        let (bonuses, penalties) = state.modifiers();
        Self {
            unit,
            tile: state.tile,
            hp: state.hp,
            hp_at_start: state.hp,
            cooldown: state.cooldown,
            stats: board.visible_stats(unit),
            bonuses,
            penalties,
            ignored_penalties: Set::EMPTY,
            initiates: false,
            assists: false,
            alone: false,
            firing: false,
            fate: None,
        }
    }
}

/// The unit that a condition speaks of, and the other one: its foe in a combat, its partner in an
/// assist, or the holder of the skill that may affect it. With no such unit, it is its own other.
#[derive(Clone, Copy)]
pub(super) struct Situation<'a> {
    pub board: &'a Board<'a>,
    pub unit: &'a Party,
    pub other: &'a Party,
    /// Whose skill it is. Only in an aura is that not `unit`.
    pub holder: UnitId,
}

impl Board<'_> {
    #[inline]
    pub(super) fn situation<'s>(&'s self, unit: &'s Party, other: &'s Party) -> Situation<'s> {
        Situation { board: self, unit, other, holder: unit.unit }
    }

    /// Whether conditions hold for a unit on its own.
    #[inline]
    pub(super) fn holds_for(&self, unit: UnitId, conditions: &[Condition]) -> bool {
        if self.lacks_status_for(unit, conditions) {
            return false;
        }
        let party = Party::of(self, unit);
        self.situation(&party, &party).all(conditions)
    }

    /// A quick way to rule out the effects of the statuses that a unit does not have.
    #[inline]
    pub(super) fn lacks_status_for(&self, unit: UnitId, conditions: &[Condition]) -> bool {
        matches!(conditions, [Condition::HasStatus(needed), ..] if !self.at(unit).status.intersects(*needed))
    }

    /// The effects of those of a unit's clauses whose conditions hold for it on its own.
    #[inline]
    pub(super) fn select_for<'r, T>(
        &self,
        unit: UnitId,
        clauses: &'r [Rule<T>],
    ) -> impl Iterator<Item = &'r T> {
        clauses.iter().filter(move |it| self.holds_for(unit, &it.when)).map(|it| &it.then)
    }
}

impl Situation<'_> {
    #[inline]
    pub fn swapped(self) -> Self {
        Self { unit: self.other, other: self.unit, ..self }
    }

    #[inline]
    pub fn all(self, conditions: &[Condition]) -> bool {
        !self.board.lacks_status_for(self.unit.unit, conditions)
            && conditions.iter().all(|condition| self.holds(condition))
    }

    /// The effects of those clauses whose conditions hold.
    #[inline]
    pub fn select<T>(self, clauses: &[Rule<T>]) -> impl Iterator<Item = &T> {
        clauses.iter().filter(move |clause| self.all(&clause.when)).map(|clause| &clause.then)
    }

    /// Those of the unit's links that hold over so many spaces.
    #[inline]
    pub fn links(self, links: &[Rule<Link>], spaces: u8) -> impl Iterator<Item = Link> {
        let near = links.iter().filter(move |it| it.then.within.is_none_or(|most| spaces <= most));
        near.filter(move |it| self.all(&it.when)).map(|it| it.then)
    }

    fn holds(self, condition: &Condition) -> bool {
        let Self { board, unit: party, other, .. } = self;
        let (profile, state) = (board.profile(party.unit), board.at(party.unit));
        let special = profile.kit.special.as_ref();
        match *condition {
            Condition::Initiates => party.initiates,
            Condition::Defends => other.initiates,
            Condition::FirstCombat => !board.state.spent.first_combat.contains(party.unit),
            Condition::Attacked => party.fate.is_some_and(|fate| fate.attacked),
            Condition::Survives => party.fate.is_none_or(|fate| fate.hp > 0),
            Condition::SpecialFired => party.fate.is_some_and(|fate| fate.special_fired),
            Condition::SpecialFiring => party.firing,
            Condition::HpAtLeast(percent) => party.hp * 100 >= profile.max_hp * i32::from(percent),
            Condition::HpAtMost(percent) => party.hp * 100 <= profile.max_hp * i32::from(percent),
            Condition::Is(class) => class.admits(profile.weapon, profile.move_type),
            Condition::Armed => profile.range.is_some(),
            Condition::HasStatus(statuses) => state.status.intersects(statuses),
            Condition::HasBonus => !state.modifiers().0.is_none(),
            Condition::HasPenalty => state.is_afflicted(),
            Condition::SpecialReady => special.is_some() && party.cooldown == 0,
            Condition::SpecialUncharged => {
                special.is_some() && party.cooldown == profile.kit.full_count
            }
            Condition::SpecialStrikes => {
                matches!(special, Some(Special::Strike(_) | Special::Area { .. }))
            }
            Condition::SpecialShields => {
                matches!(special, Some(Special::Shield { .. } | Special::Miracle))
            }
            Condition::Turns { first, last, every } => {
                (first..=last).contains(&board.turn()) && (board.turn() - first) % every.max(1) == 0
            }
            Condition::AtLeast(measure, value) => self.measure(measure) >= value.into(),
            Condition::Exceeds(ref amounts) => self.amount(&amounts[0]) > self.amount(&amounts[1]),
            Condition::OnTeam(team) => profile.team == team,
            Condition::Acted => board.has_acted(party.unit),
            Condition::Assists => party.assists,
            Condition::Chasing => party.alone,
            Condition::Advantage => {
                profile.weapon.color().beats(board.profile(other.unit).weapon.color())
            }
            Condition::Reaches(area) => area.covers(party.tile, other.tile),
            Condition::Slays(class) => {
                let effective = profile.kit.effective;
                effective.weapons.intersects(class.weapons)
                    || effective.moves.intersects(class.moves)
                    || (state.status.contains(Status::DragonSlayer)
                        && class.weapons.intersects(WeaponType::BREATHS))
            }
            Condition::IgnoresPenalty(stat) => party.ignored_penalties.contains(stat),
            Condition::Accelerated => profile.kit.accelerated,
            Condition::Endured => party.fate.is_some_and(|fate| fate.endured),
            Condition::HpAtStart(percent) => {
                party.hp_at_start * 100 >= profile.max_hp * i32::from(percent)
            }
            Condition::SpecialIsMiracle => special == Some(&Special::Miracle),
            Condition::SpecialBoostsBy(stat) => {
                matches!(special, Some(Special::Strike(Strike { boost, .. })) if boost.of == Some(Measure::Stat(stat)) && !boost.of_other)
            }
            Condition::SameTitles => profile.origins == board.profile(other.unit).origins,
            Condition::Mythic => profile.mythic,
            Condition::SharesTitle => profile.origins & board.profile(other.unit).origins != 0,
            Condition::Near { .. } | Condition::Holder(_) | Condition::Afterwards(_) => {
                self.holds_among_others(condition)
            }
            Condition::Other(ref inner) => self.swapped().holds(inner),
            Condition::Not(ref inner) => !self.holds(inner),
            Condition::Any(ref options) => options.iter().any(|option| self.holds(option)),
            Condition::All(ref parts) => self.all(parts),
        }
    }

    /// The allies that skills see.
    #[inline]
    pub fn allies(self) -> UnitSet {
        if self.unit.alone { UnitSet::EMPTY } else { self.board.allies(self.unit.unit) }
    }

    #[cold]
    fn holds_among_others(self, condition: &Condition) -> bool {
        let Self { board, unit: party, other, .. } = self;
        match *condition {
            Condition::Near { area, count, ref only } => {
                let meets = |&ally: &UnitId| {
                    area.covers(party.tile, board.tile(ally))
                        && (only.is_empty()
                            || board.situation(&Party::of(board, ally), party).all(only))
                };
                self.allies().iter().filter(meets).count() >= count.into()
            }
            Condition::Holder(ref inner) => {
                board.situation(&Party::of(board, self.holder), party).holds(inner)
            }
            Condition::Afterwards(ref inner) => {
                let (hp, cooldown) = party.fate.map_or((party.hp, None), |it| (it.hp, it.cooldown));
                let party = Party { hp, cooldown: cooldown.unwrap_or(party.cooldown), ..*party };
                board.situation(&party, other).holds(inner)
            }
            _ => false,
        }
    }
}
