//! A unit's skills, sorted by the moment at which the rules ask for them.

use super::builtin::{brave, plain_weapon};
use super::{
    Area, Assist, AssistFamily, Canto, Clause, CombatEffect, Condition, Effect, Grant, Shift,
    Special, Stage,
};
use crate::rules::{Class, Modifiers, Stats, UnitFault, UnitSetup};

const MAX_EFFECTS: usize = 256;
const MAX_NESTING: u8 = 16;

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
    pub healing_share: u8,
    pub combat: [Vec<Clause<CombatEffect>>; Stage::COUNT],
    pub auras: [Vec<Clause<Aura>>; Stage::COUNT],
    pub start_of_turn: Vec<Clause<Grant>>,
    pub after_combat: Vec<Clause<Grant>>,
    pub after_assist: Vec<Clause<Reaction>>,
    pub displacements: Vec<Clause<Shift>>,
    pub act_again: Vec<Clause<()>>,
    pub saves: Vec<Clause<Link>>,
    pub pass: Vec<Clause<()>>,
    pub obstruct: Vec<Clause<()>>,
    pub warps: Vec<Clause<Link>>,
    pub guides: Vec<Clause<Link>>,
    pub cantos: Vec<Clause<Canto>>,
    pub debuffs: Vec<Clause<Debuff>>,
    pub afflictions: Vec<Clause<()>>,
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
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Debuff {
    pub penalty: Modifiers,
    pub upper_tier: bool,
}

impl Kit {
    pub fn of(unit: &UnitSetup) -> Result<Self, UnitFault> {
        let weapon = unit.weapon_skill.clone().unwrap_or_else(|| plain_weapon(unit.weapon));
        let arms = [Some(weapon), unit.brave.then(brave)];
        let arms = arms.iter().flatten().filter(|_| !unit.unarmed);
        let (mut kit, mut count, mut effects) = (Self::default(), 0, 0);
        for skill in arms.chain(&unit.skills) {
            let fault = |reason| UnitFault::Skill { skill: skill.name.clone(), reason };
            effects += skill.effects.len();
            if effects > MAX_EFFECTS {
                return Err(fault("takes the unit past the limit of 256 effects"));
            }
            for clause in &skill.effects {
                kit.add(clause, &mut count).map_err(fault)?;
            }
        }
        if kit.special.is_some() {
            kit.full_count = count.clamp(1, u8::MAX.into()) as u8;
        }
        Ok(kit)
    }

    /// Files one clause. `count` gathers the special's full count.
    fn add(&mut self, clause: &Clause, count: &mut i32) -> Result<(), &'static str> {
        fn file<T>(list: &mut Vec<Clause<T>>, when: &[Condition], then: T) {
            list.push(Clause { when: when.to_vec(), then });
        }
        let when = &clause.when[..];
        let filter = grant_of(&clause.then).map_or(&[][..], |grant| &grant.only);
        if !when.iter().chain(filter).all(|condition| condition.fits(MAX_NESTING)) {
            return Err("nests its conditions more than 16 deep");
        }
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
            Effect::AfterCombat(grant) => file(&mut self.after_combat, when, grant),
            Effect::AfterAssist { family, or_targeted, grant } => {
                file(&mut self.after_assist, when, Reaction { family, or_targeted, grant });
            }
            Effect::Displace(shift) => file(&mut self.displacements, when, shift),
            Effect::ActAgain => file(&mut self.act_again, when, ()),
            Effect::Savior { within } => file(&mut self.saves, when, Link { within }),
            Effect::Pass => file(&mut self.pass, when, ()),
            Effect::Obstruct => file(&mut self.obstruct, when, ()),
            Effect::Warp { within } => file(&mut self.warps, when, Link { within }),
            Effect::Guide { within } => file(&mut self.guides, when, Link { within }),
            Effect::Canto(canto) => file(&mut self.cantos, when, canto),
            Effect::Debuffer { penalty, upper_tier } => {
                file(&mut self.debuffs, when, Debuff { penalty, upper_tier });
            }
            Effect::Afflictor => file(&mut self.afflictions, when, ()),
            _ if !when.is_empty() => return Err("has conditions on an effect that takes none"),
            Effect::Assist(_) if self.assist.is_some() => return Err("is a second assist"),
            Effect::Assist(assist) => self.assist = Some(assist),
            Effect::Special { .. } if self.special.is_some() => return Err("is a second special"),
            Effect::Special { count: full, effect } => {
                *count += i32::from(full);
                self.special = Some(effect);
            }
            Effect::FullCount(change) => *count += i32::from(change),
            Effect::Effective(class) => widen(&mut self.effective, class),
            Effect::Shield(class) => widen(&mut self.shield, class),
            Effect::Phantom(stats) => self.phantom += stats.widen(),
            Effect::Transform(atk) => self.transform_atk = Some(atk),
            Effect::ShareHealing(percent) => self.healing_share = self.healing_share.max(percent),
        }
        Ok(())
    }
}

fn widen(class: &mut Class, more: Class) {
    *class = Class { weapons: class.weapons | more.weapons, moves: class.moves | more.moves };
}

fn grant_of(effect: &Effect) -> Option<&Grant> {
    match effect {
        Effect::StartOfTurn(grant)
        | Effect::AfterCombat(grant)
        | Effect::AfterAssist { grant, .. }
        | Effect::Special { effect: Special::OnHeal(grant), .. } => Some(grant),
        _ => None,
    }
}
