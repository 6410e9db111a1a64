//! What each status does, in the words of a skill.

use strum::VariantArray;

use crate::rules::CombatEffect::{
    self, Boost, BoostBy, Damage, Effective, Exposed, Hasten, IgnoreFoeBonuses, IgnoreOwnAuras,
    IgnorePenalties, InflictBy, Reduce, Shield, Triangle, WeakenBy,
};
use crate::rules::Condition::{self, *};
use crate::rules::{
    Amount, Area, Canto, Class, Effect, Hits, Measure, MoveType, Perk, Set, Skill, Stat, Stats,
    Status, WeaponType,
};

impl Status {
    /// What the status does, as a skill that works while a unit has it. It has no effects for the
    /// few statuses that change the rules of the map itself, such as Gravity and Isolation.
    ///
    /// ```
    /// use feh_turn_ai::Status;
    /// use feh_turn_ai::skill::Perk;
    ///
    /// assert_eq!(Status::Hexblade.skill().effects[0].then, Perk::Adaptive.into());
    /// ```
    pub fn skill(self) -> Skill {
        let mut skill = self.on_stats(self.on_hits(self.on_the_map(Skill::new(self.to_string()))));
        skill.effects.iter_mut().for_each(|clause| clause.when.insert(0, HasStatus(self.into())));
        skill
    }

    fn on_stats(self, skill: Skill) -> Skill {
        let each_stat = |skill: Skill,
                         when: &[Condition],
                         effect: fn(Set<Stat>) -> CombatEffect| {
            Stat::VARIANTS.iter().fold(skill, |skill, &stat| skill.with(when, effect(stat.into())))
        };
        match self {
            Self::BonusDoubler => each_stat(skill, &[no_ploy()], |it| {
                BoostBy(it, Amount::share(100, Measure::Bonuses(it)))
            }),
            Self::GrandStrategy => each_stat(skill, &[no_ploy()], |it| {
                BoostBy(it, Amount::share(200, Measure::Penalties(it)))
            }),
            Self::FoePenaltyDoubler => each_stat(skill, &[], |it| {
                InflictBy(it, Amount::share(100, Measure::Penalties(it)).of_other())
            }),
            Self::Sabotage => each_stat(skill, &[], |stats| {
                WeakenBy(stats, Amount::share(100, Measure::WorstPenalties { stats, within: 2 }))
            }),
            Self::Discord => {
                let allies = Amount::share(100, Measure::Allies { within: 2, class: Class::ANY });
                skill.with([], WeakenBy(Set::ALL, Amount { flat: 2, ..allies.at_most(5) }))
            }
            Self::ResonanceBlades => skill.with([], Boost(Stats::new(4, 4, 0, 0))),
            Self::ResonanceShields => skill
                .with([], Boost(Stats::new(0, 0, 4, 4)))
                .with([FirstCombat], Perk::DenyFollowUp),
            Self::RallySpectrum => {
                let hasten = Hasten(Amount::flat(1));
                skill
                    .with([], Boost(Stats::new(5, 5, 5, 5)))
                    .with([SpecialStrikes], hasten)
                    .with([SpecialStrikes, !Accelerated], hasten)
            }
            Self::IgnoreFoeBonuses => skill.with([], IgnoreFoeBonuses(Set::ALL)),
            Self::IgnorePenalties => skill.with([], IgnorePenalties(Set::ALL)),
            Self::Feud => skill.with([], IgnoreOwnAuras),
            _ => skill,
        }
    }

    fn on_hits(self, skill: Skill) -> Skill {
        let faster = || AtLeast(Measure::Lead(Stat::Spd), 1);
        let with_others = |spaces, count| {
            [
                Initiates,
                Near { area: Area::Within(spaces), count, only: vec![HasStatus(self.into())] },
            ]
        };
        let dragons = Class::wielding(WeaponType::BREATHS);
        match self {
            Self::NoCounter => skill.with([], Perk::NoCounter),
            Self::Guard => skill.with([], Perk::Guarded),
            Self::TriangleAdept => skill.with([], Triangle(20)),
            Self::Exposure => skill.with([], Exposed(10)),
            Self::DragonSlayer => skill.with([], Effective(dragons)),
            Self::DragonShield => skill.with([], Shield(dragons)),
            Self::ArmorShield => skill.with([], Shield(Class::moving(MoveType::Armor))),
            Self::FlierShield => skill.with([], Shield(Class::moving(MoveType::Flier))),
            Self::Dominance => skill.with(
                [],
                Damage(Hits::All, Amount::share(100, Measure::Penalties(Set::ALL)).of_other()),
            ),
            Self::Treachery => skill.with(
                [no_ploy()],
                Damage(Hits::All, Amount::share(100, Measure::Bonuses(Set::ALL))),
            ),
            Self::FallenStar => skill.with([FirstCombat], Reduce(Hits::First, Amount::flat(80))),
            Self::DeepStar => {
                skill.with([Defends, FirstCombat], Reduce(Hits::FirstAttack, Amount::flat(80)))
            }
            Self::AreaShield => skill.with([], Reduce(Hits::Area, Amount::flat(80))),
            Self::Dodge => skill.with(
                [],
                Reduce(Hits::All, Amount::share(400, Measure::Lead(Stat::Spd)).at_most(40)),
            ),
            Self::Desperation => skill.with([Initiates], Perk::Desperation),
            Self::Vantage => skill.with([Defends], Perk::Vantage),
            Self::FollowUp => skill.with([Initiates], Perk::FollowUp),
            Self::DenyFollowUp => skill.with([], Perk::DenyFollowUp),
            Self::NullFollowUp => skill
                .with([faster()], Perk::IgnoreFoeGuarantees)
                .with([faster()], Perk::IgnoreDenials),
            Self::TriangleAttack => skill.with(with_others(2, 2), Perk::Brave),
            Self::DualStrike => skill.with(with_others(1, 1), Perk::Brave),
            Self::CancelAffinity => {
                skill.with([], Perk::CancelOwnTriangle).with([], Perk::ReverseFoeAdvantage)
            }
            Self::SpecialCharge => skill.with([], Perk::ChargeDealing).with([], Perk::ChargeTaking),
            Self::Hexblade => skill.with([], Perk::Adaptive),
            _ => skill,
        }
    }

    fn on_the_map(self, skill: Skill) -> Skill {
        match self {
            Self::Orders => skill.with([], Effect::Warp { within: Some(2) }),
            Self::Pathfinder => skill.with([], Effect::Pathfinder),
            Self::Unhindered => skill.with([], Effect::Unhindered),
            Self::WarpBubble => skill.with([], Effect::WarpBubble(4)),
            Self::Canto => skill.with([], Effect::Canto(Canto::Fixed(1))),
            Self::AssignDecoy => {
                let ranged = || Is(Class::wielding(WeaponType::RANGED));
                let savior = || Effect::Savior { within: Some(2) };
                skill
                    .with([ranged(), ranged().of_other()], savior())
                    .with([!ranged(), !ranged().of_other()], savior())
            }
            _ => skill,
        }
    }
}

fn no_ploy() -> Condition {
    !HasStatus(Status::Ploy.into())
}
