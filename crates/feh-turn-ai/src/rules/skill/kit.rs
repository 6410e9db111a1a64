//! A unit's skills, sorted by the moment at which the rules ask for them.

use super::builtin::{brave, plain_weapon};
use super::size::grant_of;
use super::{
    Area, Assist, AssistFamily, Canto, Change, Class, Clause, CombatEffect, Condition, Effect,
    Grant, Perk, Pick, Shift, Size, Skill, Special, Stage, Targets,
};
use crate::rules::{Modifiers, Set, SetupError, SetupErrorKind, Stats, Status, UnitSetup};

/// A [`Clause`] whose kind of effect is known.
#[derive(Clone, Debug)]
pub(crate) struct Rule<T> {
    pub when: Vec<Condition>,
    pub then: T,
}

/// Makes the fault of the skill with a given name.
type Fault = fn(String) -> SetupErrorKind;

#[derive(Clone, Debug, Default)]
pub(crate) struct Kit {
    pub assist: Option<Assist>,
    pub special: Option<Special>,
    /// 0 without a special.
    pub full_count: u8,
    pub effective: Class,
    pub shield: Class,
    pub phantom: Stats,
    pub transform_atk: Option<u8>,
    pub always_transforms: bool,
    pub healing_share: u8,
    pub no_charge_by_healing: bool,
    /// See [`Condition::Accelerated`].
    pub accelerated: bool,
    /// The statuses that its skills can give to anybody.
    pub lends: Set<Status>,
    /// Its button can give one unit another action.
    pub refreshes: bool,
    /// Its skills can give actions to several units at once, or again and again.
    pub refreshes_freely: bool,
    pub combat: [Vec<Rule<CombatEffect>>; Stage::COUNT],
    pub auras: [Vec<Rule<Aura>>; Stage::COUNT],
    pub start_of_turn: Vec<Rule<Grant>>,
    pub start_of_foes_turn: Vec<Rule<Grant>>,
    pub button: Vec<Rule<Grant>>,
    pub after_combat: Vec<Rule<Grant>>,
    pub after_assist: Vec<Rule<Reaction>>,
    pub displacements: Vec<Rule<Shift>>,
    pub act_again: Vec<Rule<()>>,
    pub saves: Vec<Rule<Link>>,
    pub pass: Vec<Rule<()>>,
    /// Whether it also stops ranged foes two spaces away.
    pub obstruct: Vec<Rule<bool>>,
    pub warp_bubbles: Vec<Rule<u8>>,
    pub pathfinder: Vec<Rule<()>>,
    pub unhindered: Vec<Rule<()>>,
    pub canto_control: Vec<Rule<u8>>,
    pub warps: Vec<Rule<Link>>,
    pub guides: Vec<Rule<Link>>,
    pub cantos: Vec<Rule<Canto>>,
    pub debuffs: Vec<Rule<Debuff>>,
    pub afflictions: Vec<Rule<()>>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Aura {
    pub on_allies: bool,
    pub area: Area,
    pub effect: CombatEffect,
}

#[derive(Clone, Debug)]
pub(crate) struct Reaction {
    family: AssistFamily,
    or_targeted: bool,
    pub grant: Grant,
}

impl Reaction {
    pub fn answers(&self, family: AssistFamily, as_target: bool) -> bool {
        self.family == family && (self.or_targeted || !as_target)
    }
}

/// A tie between the holder and an ally.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    pub within: Option<u8>,
    /// A warp over it may end 2 spaces from the ally.
    pub wide: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Debuff {
    pub penalty: Modifiers,
    pub upper_tier: bool,
}

impl Kit {
    pub fn of(unit: &UnitSetup) -> Result<Self, SetupError> {
        let mut size = Size::default();
        if let Some(weapon) = &unit.weapon_skill {
            size.add(weapon).map_err(|error| error.within("weapon_skill"))?;
            if weapon.is_assist() || weapon.is_special() {
                let kind = SetupErrorKind::NotAWeapon(weapon.name.clone());
                return Err(SetupError::at("weapon_skill", kind));
            }
        }
        for skill in &unit.skills {
            size.add(skill).map_err(|error| error.within("skills"))?;
        }
        let (mut kit, mut count) = (Self::default(), 0);
        let mut wear = |key, skill: &Skill| {
            let worn = skill.effects.iter().try_for_each(|clause| kit.add(clause, &mut count));
            worn.map_err(|fault| SetupError::at(key, fault(skill.name.clone())))
        };
        if !unit.unarmed {
            match &unit.weapon_skill {
                Some(weapon) => wear("weapon_skill", weapon)?,
                None => wear("weapon", &plain_weapon(unit.weapon))?,
            }
            if unit.brave {
                wear("brave", &brave())?;
            }
        }
        unit.skills.iter().try_for_each(|skill| wear("skills", skill))?;
        if kit.special.is_some() {
            kit.full_count = count.clamp(1, u8::MAX.into()) as u8;
        }
        Ok(kit)
    }

    /// Files the effects of a status that the unit may come to have.
    pub fn add_status(&mut self, status: Status, skill: &Skill) {
        if status == Status::AssignDecoy && !self.saves.is_empty() {
            return;
        }
        let accelerated = self.accelerated;
        let filed = skill.effects.iter().try_for_each(|clause| self.add(clause, &mut 0));
        debug_assert!(filed.is_ok(), "a status has only effects that take conditions");
        self.accelerated = accelerated;
    }

    /// Notes what a clause can do to other units and to the special.
    fn survey(&mut self, effect: &Effect) {
        let grant = grant_of(effect);
        let is_for_one = grant.is_some_and(|it| {
            it.spread == 0
                && (it.to == [Targets::Unit] || matches!(it.pick, Some(Pick::SoleHighest(_))))
        });
        for change in grant.into_iter().flat_map(|grant| &grant.changes) {
            match *change {
                Change::Status(status) => self.lends.insert(status),
                Change::Refresh => match effect {
                    Effect::Button(_) if is_for_one && !self.refreshes => self.refreshes = true,
                    Effect::Special { effect: Special::Encore(_), .. } if is_for_one => {}
                    _ => self.refreshes_freely = true,
                },
                Change::Lift(Status::ButtonUsed) => {
                    self.refreshes_freely |= !matches!(effect, Effect::StartOfTurn(_));
                }
                _ => {}
            }
        }
        self.accelerated |= matches!(
            effect,
            Effect::FullCount(..0) | Effect::InCombat(CombatEffect::Perk(Perk::Brave))
        );
    }

    /// Files one clause. `count` gathers the special's full count.
    fn add(&mut self, clause: &Clause, count: &mut i32) -> Result<(), Fault> {
        fn file<T>(list: &mut Vec<Rule<T>>, when: &[Condition], then: T) {
            list.push(Rule { when: when.to_vec(), then });
        }
        let (when, link) = (&clause.when[..], |within, wide| Link { within, wide });
        self.survey(&clause.then);
        match clause.then.clone() {
            Effect::InCombat(effect) => {
                file(&mut self.combat[effect.stage() as usize], when, effect);
            }
            Effect::Support(area, effect) | Effect::Hinder(area, effect) => {
                let on_allies = matches!(clause.then, Effect::Support(..));
                let auras = &mut self.auras[effect.stage() as usize];
                file(auras, when, Aura { on_allies, area, effect });
            }
            Effect::StartOfTurn(grant) => file(&mut self.start_of_turn, when, grant),
            Effect::StartOfFoesTurn(grant) => file(&mut self.start_of_foes_turn, when, grant),
            Effect::Button(grant) => file(&mut self.button, when, grant),
            Effect::AfterCombat(grant) => file(&mut self.after_combat, when, grant),
            Effect::AfterAssist { family, or_targeted, grant } => {
                file(&mut self.after_assist, when, Reaction { family, or_targeted, grant });
            }
            Effect::Displace(shift) => file(&mut self.displacements, when, shift),
            Effect::ActAgain => file(&mut self.act_again, when, ()),
            Effect::Savior { within } => file(&mut self.saves, when, link(within, false)),
            Effect::Pass => file(&mut self.pass, when, ()),
            Effect::Obstruct => file(&mut self.obstruct, when, false),
            Effect::Bulwark => file(&mut self.obstruct, when, true),
            Effect::WarpBubble(spaces) => file(&mut self.warp_bubbles, when, spaces),
            Effect::Pathfinder => file(&mut self.pathfinder, when, ()),
            Effect::Unhindered => file(&mut self.unhindered, when, ()),
            Effect::CantoControl(spaces) => file(&mut self.canto_control, when, spaces),
            Effect::WideWarp { within } => file(&mut self.warps, when, link(within, true)),
            Effect::WideGuide { within } => file(&mut self.guides, when, link(within, true)),
            Effect::Warp { within } => file(&mut self.warps, when, link(within, false)),
            Effect::Guide { within } => file(&mut self.guides, when, link(within, false)),
            Effect::Canto(canto) => file(&mut self.cantos, when, canto),
            Effect::Debuffer { penalty, upper_tier } => {
                file(&mut self.debuffs, when, Debuff { penalty, upper_tier });
            }
            Effect::Afflictor => file(&mut self.afflictions, when, ()),
            _ if !when.is_empty() => return Err(SetupErrorKind::NeedlessCondition),
            Effect::Assist(_) if self.assist.is_some() => {
                return Err(SetupErrorKind::SecondOfItsKind);
            }
            Effect::Assist(assist) => self.assist = Some(assist),
            Effect::Special { .. } if self.special.is_some() => {
                return Err(SetupErrorKind::SecondOfItsKind);
            }
            Effect::Special { count: full, effect } => {
                *count += i32::from(full);
                self.special = Some(effect);
            }
            Effect::FullCount(change) => *count += i32::from(change),
            Effect::Effective(class) => self.effective.widen(class),
            Effect::Shield(class) => self.shield.widen(class),
            Effect::Phantom(stats) => self.phantom += stats.widen(),
            Effect::AlwaysTransform => self.always_transforms = true,
            Effect::NoChargeByHealing => self.no_charge_by_healing = true,
            Effect::Transform(atk) => self.transform_atk = Some(atk),
            Effect::ShareHealing(percent) => self.healing_share = self.healing_share.max(percent),
        }
        Ok(())
    }
}
