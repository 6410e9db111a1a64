//! What combat needs to know of a creature, and who may block whom.

use super::{Color, Creature, Keyword, Land, Set};

/// A checked creature without its name and count. Equal bodies are interchangeable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Body {
    pub power: i32,
    pub toughness: i32,
    pub damage: i32,
    pub toxic: i32,
    pub value: i32,
    pub keywords: Set<Keyword>,
    colors: Set<Color>,
    /// The protection keywords that work against it.
    repelled_by: Set<Keyword>,
    artifact: bool,
    tapped: bool,
    summoning_sick: bool,
}

impl Body {
    /// The creature's numbers must be within the limits of a setup.
    pub fn new(creature: &Creature) -> Self {
        let mut repelled_by: Set<Keyword> = creature.colors.iter().map(Color::protection).collect();
        repelled_by.insert(Keyword::ProtectionFromCreatures);
        repelled_by.extend(creature.artifact.then_some(Keyword::ProtectionFromArtifacts));
        Self {
            power: creature.power,
            toughness: creature.toughness,
            damage: creature.damage as i32,
            toxic: creature.toxic as i32,
            value: creature
                .value
                .map_or(creature.power.max(0) + creature.toughness, |value| value as i32),
            keywords: creature.keywords,
            colors: creature.colors,
            repelled_by,
            artifact: creature.artifact,
            tapped: creature.tapped,
            summoning_sick: creature.summoning_sick,
        }
    }

    #[inline]
    pub fn has(&self, keyword: Keyword) -> bool {
        self.keywords.contains(keyword)
    }

    /// Its power in the first damage step.
    #[inline]
    pub fn early_power(&self) -> i32 {
        let strikes = self.keywords.intersects([Keyword::FirstStrike, Keyword::DoubleStrike]);
        if strikes { self.power.max(0) } else { 0 }
    }

    /// Its power in the regular damage step, before any -1/-1 counters.
    #[inline]
    pub fn late_power(&self) -> i32 {
        let strikes = !self.has(Keyword::FirstStrike) || self.has(Keyword::DoubleStrike);
        if strikes { self.power.max(0) } else { 0 }
    }

    /// Whether it damages creatures with -1/-1 counters.
    #[inline]
    pub fn withers(&self) -> bool {
        self.keywords.intersects([Keyword::Wither, Keyword::Infect])
    }

    #[inline]
    pub fn is_protected_from(&self, other: &Self) -> bool {
        self.keywords.intersects(other.repelled_by)
    }

    pub fn can_attack(&self) -> bool {
        let is_ready = !self.summoning_sick || self.has(Keyword::Haste);
        is_ready && !self.tapped && !self.has(Keyword::Defender)
    }

    /// Whether no block of it is legal against a player with these lands.
    #[inline]
    pub fn is_unblockable(&self, lands: Set<Land>) -> bool {
        self.has(Keyword::CantBeBlocked)
            || self.has(Keyword::Menace) && self.has(Keyword::MaxOneBlocker)
            || lands.iter().any(|land| self.has(land.walk()))
    }

    /// Whether it may block `attacker`, given that something may.
    #[inline]
    pub fn can_block(&self, attacker: &Self) -> bool {
        use Keyword::{
            BlocksOnlyFlying, CantBlock, Fear, Flying, Horsemanship, Intimidate, Reach, Shadow,
            Skulk,
        };
        let reaches = if attacker.has(Flying) {
            self.keywords.intersects([Flying, Reach])
        } else {
            !self.has(BlocksOnlyFlying)
        };
        let is_outwitted = || {
            attacker.has(Horsemanship) && !self.has(Horsemanship)
                || attacker.has(Fear) && !self.artifact && !self.colors.contains(Color::Black)
                || attacker.has(Intimidate)
                    && !self.artifact
                    && !self.colors.intersects(attacker.colors)
                || attacker.has(Skulk) && self.power > attacker.power
        };
        let is_evaded = self.has(Shadow) != attacker.has(Shadow)
            || attacker.is_protected_from(self)
            || attacker.keywords.intersects([Horsemanship, Fear, Intimidate, Skulk])
                && is_outwitted();
        reaches && !is_evaded && !self.tapped && !self.has(CantBlock)
    }

    /// The fewest creatures that may block it together.
    #[inline]
    pub fn least_blockers(&self) -> usize {
        if self.has(Keyword::Menace) { 2 } else { 1 }
    }

    /// Whether so many creatures may block it together. None always may.
    #[inline]
    pub fn admits(&self, blockers: usize) -> bool {
        match blockers {
            0 => true,
            1 => !self.has(Keyword::Menace),
            _ => !self.has(Keyword::MaxOneBlocker),
        }
    }
}
