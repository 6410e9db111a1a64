//! A skill in the middle of its translation.

use std::cell::{Cell, RefCell};

use strum::VariantArray;

use super::limits::{self, Moment};
use super::scope::{Place, Scope};
use super::words::{CHARGE, all, any, at_least, changed, fit, foe, nth};
use crate::formats::game::rows::{SkillRow, class};
use crate::rules::{
    Area, Change, Class, Clause, Condition, Effect, Grant, Measure, Modifiers, Perk, Set, Stat,
    Status,
};

/// The statuses, by the game's numbers for them.
const STATUSES: [Status; 54] = {
    use Status::*;
    [
        Gravity,
        Panic,
        NoCounter,
        ExtraMove,
        TriangleAdept,
        Guard,
        Orders,
        Isolation,
        DragonSlayer,
        BonusDoubler,
        DragonShield,
        ArmorShield,
        Dominance,
        ResonanceBlades,
        Desperation,
        ResonanceShields,
        Vantage,
        DeepWounds,
        FallenStar,
        DenyFollowUp,
        FlierShield,
        Dodge,
        FollowUp,
        TriangleAttack,
        NullPanic,
        CancelAffinity,
        Stall,
        NullFollowUp,
        Pathfinder,
        FalseStart,
        IgnoreFoeBonuses,
        GrandStrategy,
        CantoControl,
        EnGarde,
        SpecialCharge,
        Treachery,
        WarpBubble,
        Charge,
        Exposure,
        Canto,
        FoePenaltyDoubler,
        Undefended,
        Feud,
        DualStrike,
        Unhindered,
        AreaShield,
        IgnorePenalties,
        Hexblade,
        Sabotage,
        Discord,
        AssignDecoy,
        RallySpectrum,
        DeepStar,
        Ploy,
    ]
};

/// Reading a parameter takes it, so that what is left at the end shows what was not understood.
pub(super) struct Draft<'a> {
    /// As the game has it.
    pub row: &'a SkillRow,
    pub is_refined: bool,
    first: [Cell<i16>; 5],
    second: [Cell<i16>; 5],
    range: Cell<u8>,
    shape: Cell<u8>,
    target: Cell<Class>,
    /// Those that an ability has not taken for itself.
    limits: [Cell<(u16, [i16; 2])>; 2],
    /// Which have found their way into a clause.
    limits_used: [Cell<bool>; 2],
    is_understood: Cell<bool>,
    clauses: RefCell<Vec<Clause>>,
}

impl<'a> Draft<'a> {
    pub fn new(row: &'a SkillRow, is_refined: bool) -> Self {
        Self {
            row,
            is_refined,
            first: row.skill_params.0.map(Cell::new),
            second: row.skill_params2.0.map(Cell::new),
            range: row.skill_range.into(),
            shape: row.range_shape.into(),
            target: class(row.target_wep, row.target_mov).into(),
            limits: [
                (row.limit1_id, row.limit1_params).into(),
                (row.limit2_id, row.limit2_params).into(),
            ],
            limits_used: Default::default(),
            is_understood: true.into(),
            clauses: RefCell::default(),
        }
    }

    /// The clauses, and whether they are all that the skill does.
    pub fn finish(self) -> (Vec<Clause>, bool) {
        let mut limits = self.limits.iter().zip(&self.limits_used);
        let is_whole = self.is_understood.get()
            && self.first.iter().chain(&self.second).all(|it| it.get() == 0)
            && (self.range(), self.shape.get(), self.target()) == (0, 0, Class::ANY)
            && limits.all(|(limit, used)| limit.get().0 == 0 || used.get());
        (self.clauses.into_inner(), is_whole)
    }

    pub fn discard_parameters(&self) {
        self.first.iter().chain(&self.second).for_each(|it| it.set(0));
        _ = (self.range(), self.shape.take(), self.target());
    }

    /// Notes that the skill has something that is not understood.
    pub fn unknown(&self) -> &Self {
        self.is_understood.set(false);
        self
    }

    pub fn expect(&self, holds: bool) {
        self.known(holds.then_some(()));
    }

    pub fn known<T>(&self, value: Option<T>) -> Option<T> {
        self.is_understood.set(self.is_understood.get() && value.is_some());
        value
    }
}

/// The parameters.
impl Draft<'_> {
    pub fn first(&self, index: usize) -> i32 {
        self.first[index].take().into()
    }

    pub fn second(&self, index: usize) -> i32 {
        self.second[index].take().into()
    }

    /// Takes one if it has this value.
    pub fn first_is(&self, index: usize, value: i32) -> bool {
        i32::from(self.first[index].get()) == value && self.first(index) == value
    }

    pub fn second_is(&self, index: usize, value: i32) -> bool {
        i32::from(self.second[index].get()) == value && self.second(index) == value
    }

    pub fn expect_first(&self, index: usize, value: i32) {
        self.expect(self.first_is(index, value));
    }

    /// The last four of the first parameters, as stats, without taking them.
    pub fn peek_stats(&self) -> Modifiers {
        self.modifiers([1, 2, 3, 4].map(|index| self.first[index].get()))
    }

    pub fn stats(&self) -> Modifiers {
        self.modifiers([1, 2, 3, 4].map(|index| self.first[index].take()))
    }

    pub fn second_stats(&self) -> Modifiers {
        self.modifiers([1, 2, 3, 4].map(|index| self.second[index].take()))
    }

    pub fn modifiers(&self, values: [i16; 4]) -> Modifiers {
        let [atk, spd, def, res] = values.map(|it| self.known(it.try_into().ok()).unwrap_or(0));
        Modifiers::new(atk, spd, def, res)
    }

    /// Takes the last four, and gives each that is not 0 with its stat.
    pub fn shares(&self) -> impl Iterator<Item = (Stat, i32)> + use<> {
        by_stat([1, 2, 3, 4].map(|index| self.first(index)))
    }

    pub fn second_shares(&self) -> impl Iterator<Item = (Stat, i32)> + use<> {
        by_stat([1, 2, 3, 4].map(|index| self.second(index)))
    }

    /// The game numbers HP 0 and the other stats from 1.
    pub fn stat(&self, number: i32) -> Stat {
        self.known(nth(Stat::VARIANTS, number - 1)).unwrap_or(Stat::Atk)
    }

    pub fn lead(&self, stat: i32, by: i32, measure: fn(Stat) -> Measure) -> Condition {
        self.known(limits::lead(stat, by, measure)).unwrap_or(any([]))
    }

    /// -1 stands for none.
    pub fn status(&self, number: i32) -> Option<Status> {
        if number == -1 { None } else { self.known(nth(&STATUSES, number)) }
    }

    /// The statuses that so many of the second parameters name.
    pub fn second_statuses(&self, count: usize) -> impl Iterator<Item = Status> {
        (0..count).filter_map(|index| self.status(self.second(index)))
    }

    pub fn status_and_stats(&self) -> Vec<Change> {
        let status = self.status(self.first(0)).map(Change::Status);
        status.into_iter().chain([Change::Stats(self.stats())]).collect()
    }

    /// The stat by which units are ranked, or for -1 all that change, and the changes.
    pub fn ranking(&self) -> (Set<Stat>, Modifiers) {
        let (number, stats) = (self.first(0), self.stats());
        (if number == -1 { changed(stats) } else { self.stat(number).into() }, stats)
    }

    /// The first parameter says which hits charge a special faster.
    pub fn charge_perks(&self) -> &'static [Perk] {
        self.known(nth(&[CHARGE, &CHARGE[..1], &CHARGE[1..]], self.first(0))).unwrap_or_default()
    }

    /// The perks whose parameters among the first are 1.
    pub fn flagged(&self, perks: &[Perk]) -> Vec<Perk> {
        (0..).zip(perks).filter(|&(index, _)| self.first_is(index, 1)).map(|it| *it.1).collect()
    }
}

/// The range, the target masks and the limits.
impl Draft<'_> {
    pub fn range(&self) -> u8 {
        self.range.take()
    }

    pub fn area(&self) -> Area {
        match (self.shape.take(), self.range()) {
            (0 | 1 | 7, spaces) => Area::Within(spaces),
            (2, size) => Area::Rectangle(size / 10, size % 10),
            (3, _) => Area::Cross(0),
            (4, spread) => Area::Columns(spread),
            (5, spread) => Area::Rectangle(u8::MAX, spread),
            (8, spread) => Area::Cross(spread),
            _ => self.known(None).unwrap_or(Area::Within(0)),
        }
    }

    pub fn peek_target(&self) -> Class {
        class(self.row.target_wep, self.row.target_mov)
    }

    pub fn target(&self) -> Class {
        self.target.take()
    }

    pub fn allies_of_class(&self) -> Measure {
        Measure::Allies { within: self.range(), class: self.target() }
    }

    /// The target masks, as a condition on a unit.
    pub fn filter(&self) -> Condition {
        self.target();
        match self.peek_target() {
            class if class == Class::ANY => all([]),
            Class { weapons, moves } if self.row.target_either => {
                any([Class::wielding(weapons), Class::moving(moves)].map(Condition::Is))
            }
            class => Condition::Is(class),
        }
    }

    pub fn foe_filter(&self) -> Condition {
        foe(self.filter())
    }

    /// A limit by which the holder has to be ahead of each target of a start-of-turn grant.
    pub fn outmatched(&self) -> Condition {
        let by_stat = limits::AHEAD_OF_TARGET.into_iter().find_map(|id| self.take_limit(id));
        let by_max_hp =
            self.take_limit(limits::MORE_MAX_HP).map(|[_, by]| at_least(Measure::MaxHpLead, by));
        all(by_stat
            .map(|[stat, by]| self.lead(stat, by, Measure::VisibleLead))
            .into_iter()
            .chain(by_max_hp)
            .map(foe))
    }

    pub fn has_limit(&self, id: u16) -> bool {
        self.limits.iter().any(|limit| limit.get().0 == id)
    }

    /// Takes a limit that the ability reads in a way of its own.
    pub fn take_limit(&self, id: u16) -> Option<[i32; 2]> {
        Some(self.limits.iter().find(|limit| limit.get().0 == id)?.take().1.map(i32::from))
    }

    pub fn take_limit_if(&self, id: u16, parameters: [i16; 2]) -> bool {
        self.limits.iter().any(|limit| limit.get() == (id, parameters))
            && self.take_limit(id).is_some()
    }

    /// The conditions of the limits that speak of this moment. One that is unknown never holds.
    pub fn conditions(&self, moment: Moment) -> Vec<Condition> {
        let condition = |(limit, used): (&Cell<(u16, [i16; 2])>, &Cell<bool>)| {
            let (id, parameters) = Some(limit.get()).filter(|it| limits::applies(it.0, moment))?;
            used.set(true);
            Some(match id {
                limits::FOE_CLASS => self.foe_filter(),
                limits::CLASS_NEAR => at_least(
                    Measure::Allies { within: fit(parameters[0].into()), class: self.target() },
                    parameters[1].into(),
                ),
                _ => self.known(limits::condition(id, parameters)).unwrap_or(any([])),
            })
        };
        self.limits.iter().zip(&self.limits_used).filter_map(condition).collect()
    }
}

/// The moments at which effects can be added.
impl Draft<'_> {
    fn scope(&self, moment: fn(Grant) -> Effect, when: Vec<Condition>) -> Scope<'_> {
        Scope::new(&self.clauses, Place::Holder(moment), when)
    }

    /// Whatever the limits say.
    pub fn always(&self) -> Scope<'_> {
        self.scope(Effect::AfterCombat, Vec::new())
    }

    pub fn combat(&self) -> Scope<'_> {
        self.scope(Effect::AfterCombat, self.conditions(Moment::Combat))
    }

    /// The holder has to survive, unless it only has to attack.
    pub fn after(&self) -> Scope<'_> {
        let mut when = self.conditions(Moment::AfterCombat);
        when.extend((!when.contains(&Condition::Attacked)).then_some(Condition::Survives));
        self.scope(Effect::AfterCombat, when)
    }

    pub fn start(&self) -> Scope<'_> {
        self.scope(Effect::StartOfTurn, self.conditions(Moment::StartOfTurn))
    }

    /// At the start of a turn, whatever the limits say.
    pub fn each_turn(&self) -> Scope<'_> {
        self.scope(Effect::StartOfTurn, Vec::new())
    }

    pub fn on_turn(&self, turn: u8) -> Scope<'_> {
        self.each_turn().when(Condition::Turns { first: turn, last: turn, every: 1 })
    }

    pub fn each_phase(&self, grant: Grant) {
        self.each_turn().with(Effect::StartOfFoesTurn(grant.clone())).grant(grant);
    }

    pub fn button(&self) -> Scope<'_> {
        self.scope(Effect::Button, Vec::new())
    }

    pub fn support(&self, area: Area) -> Scope<'_> {
        Scope::new(&self.clauses, Place::Allies(area), Vec::new())
    }

    pub fn hinder(&self, area: Area) -> Scope<'_> {
        Scope::new(&self.clauses, Place::Foes(area), Vec::new())
    }
}

fn by_stat(values: [i32; 4]) -> impl Iterator<Item = (Stat, i32)> {
    Stat::VARIANTS.iter().copied().zip(values).filter(|&(_, value)| value != 0)
}
