//! Reading a skill's amounts and measures off the board.

use std::cmp::Reverse;

use arrayvec::ArrayVec;

use super::limits::{MAX_PER_TEAM, MAX_STAT};
use super::situation::{Party, Situation};
use super::{Amount, Area, Class, Measure, Set, Stat, Stats, Status, UnitId, UnitSet};

impl Situation<'_> {
    pub fn amount(self, amount: &Amount) -> i32 {
        let scaled = amount.of.map_or(0, |measure| {
            let whose = if amount.of_other { self.swapped() } else { self };
            whose.measure(measure).clamp(0, 10 * MAX_STAT) * i32::from(amount.percent) / 100
        });
        (i32::from(amount.flat) + scaled).clamp(0, amount.max.map_or(MAX_STAT, i32::from))
    }

    pub fn measure(self, measure: Measure) -> i32 {
        let Self { board, unit: party, other, .. } = self;
        let (unit, profile) = (party.unit, board.profile(party.unit));
        let statuses = |kind| (board.at(unit).status & kind).iter().len() as i32;
        let visible = |party: &Party| board.visible_stats(party.unit);
        match measure {
            Measure::MaxHp => board.profile(unit).max_hp,
            Measure::FullCount => board.kit(unit).full_count.into(),
            Measure::Edge => party.bonuses.widen().total() - other.penalties.widen().total(),
            Measure::BothBonuses => party.bonuses.widen().total() + other.bonuses.widen().total(),
            Measure::HolderBonuses(stats) => {
                board.at(self.holder).modifiers().0.widen().total_of(stats)
            }
            Measure::GoodStatuses => statuses(Status::GOOD),
            Measure::BadStatuses => statuses(Status::BAD),
            Measure::Statuses => statuses(Status::GOOD | Status::BAD),
            Measure::VisibleStat(stat) => visible(party)[stat],
            Measure::MaxHpLead => profile.max_hp - board.profile(other.unit).max_hp,
            Measure::AtkLeadAndWounds => {
                self.measure(Measure::Lead(Stat::Atk)).max(0)
                    + self.swapped().measure(Measure::MissingHp)
            }
            Measure::Hp => party.hp,
            Measure::HpPercent => party.hp * 100 / profile.max_hp,
            Measure::Turn => board.turn().into(),
            Measure::Dragonflowers => profile.dragonflowers.into(),
            Measure::AllyLead { stat, within } => self.ally_lead(stat, within),
            Measure::LeadOverAllies { stat, within } => -self.ally_lead(stat, within),
            Measure::MissingHp => board.profile(unit).max_hp - party.hp,
            Measure::HpLead => party.hp - other.hp,
            Measure::Stat(stat) => party.stats[stat],
            Measure::Lead(stat) => self.lead(stat, party.stats, other.stats),
            Measure::VisibleLead(stat) => self.lead(stat, visible(party), visible(other)),
            Measure::Gap(over, under) => visible(party)[over] - visible(party)[under],
            Measure::AtkOver(stat) => party.stats.atk - other.stats[stat],
            Measure::Bonuses(stats) => party.bonuses.widen().total_of(stats),
            Measure::Penalties(stats) => -party.penalties.widen().total_of(stats),
            Measure::Allies { within, class } => self.allies_within(within, class).len() as i32,
            Measure::Foes(area) => self.foes_in(area),
            Measure::Numbers { within } => {
                self.allies_within(within, Class::ANY).len() as i32
                    - self.foes_in(Area::Within(within))
            }
            Measure::BestBonuses { stats, within, count, itself, class } => {
                let own = itself.then(|| party.bonuses.widen().total_of(stats));
                let sum = |ally| board.at(ally).modifiers().0.widen().total_of(stats);
                let sums = sorted(self.allies_within(within, class).iter().map(sum).chain(own));
                sums.iter().take(count.into()).sum()
            }
            Measure::WorstPenalties { stats, within } => {
                let sum = |ally| board.at(ally).modifiers().1.widen().total_of(stats);
                -self
                    .allies_within(within, Class::ANY)
                    .iter()
                    .map(sum)
                    .fold(party.penalties.widen().total_of(stats), i32::min)
            }
            Measure::MoveTypeOnTeam => {
                self.allies_within(u8::MAX, Class::moving(profile.move_type)).len() as i32 + 1
            }
            Measure::AllyMoveTypes => {
                Set::from_iter(self.allies().iter().map(|ally| board.profile(ally).move_type))
                    .iter()
                    .len() as i32
            }
            Measure::AllyTitles(within) => {
                let allies = self.allies_within(within, Class::ANY).iter();
                allies.fold(0, |all, ally| all | board.profile(ally).origins).count_ones() as i32
            }
            Measure::SecondLowestAllyHp => {
                let hps = sorted(self.allies().iter().map(|ally| board.at(ally).hp));
                hps.iter().rev().nth(1).copied().unwrap_or(0)
            }
            Measure::ActedAllies => (self.allies() & board.state.spent.action).len() as i32,
            Measure::SpacesMoved => {
                let (mover, goal) = if other.initiates { (other, party) } else { (party, other) };
                let start = board.tile(mover.unit);
                if mover.alone && other.initiates {
                    0
                } else if mover.alone {
                    // For its own skills, a chaser counts as having come within range.
                    let range = board.profile(mover.unit).range.unwrap_or(0);
                    start.spaces_to(goal.tile).saturating_sub(range).into()
                } else {
                    start.spaces_to(mover.tile).into()
                }
            }
        }
    }

    fn allies_within(self, spaces: u8, class: Class) -> UnitSet {
        let (board, tile) = (self.board, self.unit.tile);
        // The ally on a savior's own tile is not adjacent.
        let area = if spaces <= 1 { tile.within(spaces) - tile } else { tile.within(spaces) };
        if !area.intersects(board.tiles_of(board.profile(self.unit.unit).team)) {
            return UnitSet::EMPTY;
        }
        let admits =
            |ally: UnitId| class.admits(board.profile(ally).weapon, board.profile(ally).move_type);
        self.allies().filter(|ally| area.contains(board.tile(ally)) && admits(ally))
    }

    fn foes_in(self, area: Area) -> i32 {
        let Self { board, unit: party, other, .. } = self;
        let foes = if party.alone { UnitSet::EMPTY } else { board.foes(party.unit) - other.unit };
        foes.filter(|foe| area.covers(party.tile, board.tile(foe))).len() as i32
    }

    fn ally_lead(self, stat: Stat, within: u8) -> i32 {
        let visible = |unit| self.board.visible_stats(unit)[stat];
        let highest = self.allies_within(within, Class::ANY).iter().map(visible).max();
        highest.map_or(0, |highest| highest - visible(self.unit.unit))
    }

    fn lead(self, stat: Stat, own: Stats, others: Stats) -> i32 {
        let phantom = |party: &Party| self.board.kit(party.unit).phantom[stat];
        own[stat] + phantom(self.unit) - others[stat] - phantom(self.other)
    }
}

/// One number for each unit of a team, the highest first.
fn sorted(numbers: impl Iterator<Item = i32>) -> ArrayVec<i32, MAX_PER_TEAM> {
    let mut numbers: ArrayVec<_, MAX_PER_TEAM> = numbers.collect();
    numbers.sort_unstable_by_key(|&number| Reverse(number));
    numbers
}
