//! What skills give one unit in one combat.

use smallvec::SmallVec;

use crate::rules::situation::Situation;
use crate::rules::skill::Stage;
use crate::rules::{Class, CombatEffect, Hits, Perk, Set, Stat, Stats, UnitSet};

/// The sum of one unit's effects in a combat.
#[derive(Clone, Debug, Default)]
pub(super) struct Side {
    pub boost: Stats,
    pub inflicted: Stats,
    pub ignored_foe_bonuses: Set<Stat>,
    pub ignored_penalties: Set<Stat>,
    /// The units whose auras do not work.
    pub muted: UnitSet,
    perks: Set<Perk>,
    pub effective: Class,
    pub shield: Class,
    pub guarantees: i32,
    pub guarantees_if_countered: i32,
    pub own_denials: i32,
    pub foe_denials: i32,
    pub special_boost: i32,
    pub special_block: i32,
    pub retort: i32,
    pub exposed: i32,
    pub hasten: i32,
    pub delay: i32,
    pub special_shield: u8,
    pub halvings: u8,
    pub triangle: u8,
    pub rebound: u8,
    pub mends: u8,
    /// What holds for every hit.
    pub extras: Extras,
    /// Few units have any, so a list is quicker than a table by [`Hits`].
    terms: SmallVec<[Term; 4]>,
}

/// What the effects that can be judged at each hit add to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Extras {
    pub damage: i32,
    pub healing: i32,
    pub drain: i32,
    pub shield: u8,
    pub endures: bool,
}

/// A change to some hits.
#[derive(Clone, Copy, Debug)]
struct Term {
    kind: TermKind,
    hits: Hits,
    size: i16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum TermKind {
    Damage,
    Reduce,
    Block,
}

impl Side {
    #[inline]
    pub fn has(&self, perk: Perk) -> bool {
        self.perks.contains(perk)
    }

    /// What it adds to a hit of its own that is of these kinds.
    #[inline]
    pub fn damage(&self, hit: Set<Hits>) -> i32 {
        self.sizes(TermKind::Damage, hit).sum()
    }

    /// What it takes off a hit on it, after the percentages.
    #[inline]
    pub fn block(&self, hit: Set<Hits>) -> i32 {
        self.sizes(TermKind::Block, hit).sum()
    }

    /// The share that it stops of a hit on it, with each percentage halved so many times.
    #[inline]
    pub fn reduction(&self, hit: Set<Hits>, halvings: u8) -> Reduction {
        let halved = |percent: i32| (0..halvings).fold(percent.min(100), |it, _| it - it / 2);
        let shares = self.sizes(TermKind::Reduce, hit).map(halved).map(Reduction::percent);
        shares.fold(Reduction::NONE, Reduction::and)
    }

    #[inline]
    fn sizes(&self, kind: TermKind, hit: Set<Hits>) -> impl Iterator<Item = i32> {
        let fitting = self.terms.iter().filter(move |it| it.kind == kind && hit.contains(it.hits));
        fitting.map(|term| term.size.into())
    }

    /// Whether all hits are alike to it, those that it deals and those that it takes.
    #[inline]
    pub fn is_even(&self) -> bool {
        self.terms.is_empty()
            && self.extras == Extras::default()
            && self.rebound == 0
            && !self.has(Perk::ReflectFirst)
    }

    /// Adds one stage's effects, from the unit's own skills and from the auras of others. Says
    /// whether there were any.
    #[inline]
    pub fn gather(&mut self, stage: Stage, situation: Situation<'_>, muted: UnitSet) -> bool {
        let Situation { board, unit: party, other, .. } = situation;
        let (profile, mut found) = (board.profile(party.unit), false);
        for effect in situation.select(&profile.kit.combat[stage as usize]) {
            self.add(effect, situation);
            found = true;
        }
        let present = if party.alone { other.unit.into() } else { board.living() };
        let holders = board.battle.holders.auras[profile.team as usize][stage as usize];
        for holder in ((holders & present) - party.unit - muted).iter() {
            let centre = if holder == other.unit { other.tile } else { board.tile(holder) };
            let source = board.profile(holder);
            for clause in &source.kit.auras[stage as usize] {
                let (aura, situation) = (&clause.then, Situation { holder, ..situation });
                if aura.area.covers(centre, party.tile)
                    && aura.on_allies == (source.team == profile.team)
                    && situation.all(&clause.when)
                {
                    self.add(&aura.effect, situation);
                    found = true;
                }
            }
        }
        found
    }

    fn add(&mut self, effect: &CombatEffect, situation: Situation<'_>) {
        use CombatEffect as E;
        let Situation { board, unit: party, other, .. } = situation;
        let size = |amount| situation.amount(amount);
        let raise =
            |all: &mut Stats, some: Set<Stat>, by: i32| some.iter().for_each(|it| all[it] += by);
        let mut term = |kind, hits, size: i32| {
            if size > 0 {
                self.terms.push(Term { kind, hits, size: size as i16 });
            }
        };
        match *effect {
            E::Damage(hits, ref amount) => term(TermKind::Damage, hits, size(amount)),
            E::Reduce(hits, ref amount) => term(TermKind::Reduce, hits, size(amount)),
            E::Block(hits, ref amount) => term(TermKind::Block, hits, size(amount)),
            E::Boost(stats) => self.boost += stats.widen(),
            E::Inflict(stats) | E::InflictLast(stats) => self.inflicted += stats.widen(),
            E::BoostBy(stats, ref amount) => raise(&mut self.boost, stats, size(amount)),
            E::WeakenBy(stats, ref amount) => raise(&mut self.boost, stats, -size(amount)),
            E::InflictBy(stats, ref amount) => raise(&mut self.inflicted, stats, -size(amount)),
            E::IgnoreFoeBonuses(stats) => self.ignored_foe_bonuses.extend(stats.iter()),
            E::IgnorePenalties(stats) => self.ignored_penalties.extend(stats.iter()),
            E::IgnoreAuras(class) => {
                let admits =
                    |foe| class.admits(board.profile(foe).weapon, board.profile(foe).move_type);
                self.muted |= board.allies(other.unit).filter(admits);
            }
            E::IgnoreOwnAuras => self.muted |= board.allies(party.unit),
            E::Perk(Perk::FollowUp) => self.guarantees += 1,
            E::Perk(Perk::FollowUpIfCountered) => self.guarantees_if_countered += 1,
            E::Perk(Perk::NoFollowUp) => self.own_denials += 1,
            E::Perk(Perk::DenyFollowUp) => self.foe_denials += 1,
            E::Perk(Perk::HalvesReduction) => self.halvings = self.halvings.saturating_add(1),
            E::Perk(perk) => self.perks.insert(perk),
            E::Triangle(percent) => self.triangle = self.triangle.max(percent),
            E::Effective(class) => self.effective.widen(class),
            E::Shield(class) => self.shield.widen(class),
            E::SpecialBoost(ref amount) => self.special_boost += size(amount),
            E::SpecialBlock(damage) => self.special_block += i32::from(damage),
            E::Retort(ref amount) => self.retort += size(amount),
            E::Rebound(percent) => self.rebound = self.rebound.max(percent),
            E::Exposed(damage) => self.exposed += i32::from(damage),
            E::Hasten(ref amount) => self.hasten += size(amount),
            E::Delay(count) => self.delay += i32::from(count),
            E::Mend(hp) => self.mends = self.mends.saturating_add(hp),
            E::HealPerHit(hp) => self.extras.healing += i32::from(hp),
            E::Drain(percent) | E::HitDrain(percent) => self.extras.drain += i32::from(percent),
            E::HitDamage(ref amount) => self.extras.damage += size(amount),
            E::SpecialShield(percent) => self.special_shield = self.special_shield.max(percent),
            E::HitHealing(ref amount) | E::HealPerHitBy(ref amount) => {
                self.extras.healing += size(amount);
            }
            E::HitShield(percent) => self.extras.shield = self.extras.shield.max(percent),
            E::HitEndure => self.extras.endures = true,
        }
    }
}

/// A share of damage that is stopped. Several multiply, and the game rounds only once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Reduction(u32);

impl Reduction {
    pub const NONE: Self = Self(0);
    /// Four percentages multiply exactly in these units.
    const WHOLE: u64 = 100_000_000;

    pub fn percent(percent: i32) -> Self {
        Self(percent.clamp(0, 100) as u32 * (Self::WHOLE / 100) as u32)
    }

    #[inline]
    pub fn and(self, other: Self) -> Self {
        let (a, b) = (u64::from(self.0), u64::from(other.0));
        Self((a + b - a * b / Self::WHOLE) as u32)
    }

    /// What is left of some damage, which is not negative.
    #[inline]
    pub fn apply(self, damage: i32) -> i32 {
        if self == Self::NONE {
            return damage;
        }
        damage - (damage as u64 * u64::from(self.0) / Self::WHOLE) as i32
    }
}
