//! What combat needs to know of a creature, and who may block whom.

use super::game::{Printed, Unit};
use super::setup::MAX_FIGURE;
use super::{Color, Creature, Keyword, Land, Set, Type};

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
    /// The fewest creatures that may block it.
    least: u16,
    /// What its triggers add to the score in each step in which it damages the player.
    pub bounty: i32,
    /// What it adds to the score if it is not blocked. This forces a block.
    pub ransom: i32,
    /// What gets past its blockers does not reach the player.
    pub spares_player: bool,
    /// The most by which its damage and its toughness may be off, in a relaxation.
    pub leeway: [i32; 2],
    /// Creatures with different tags are kept apart although they fight alike.
    pub tag: u16,
}

impl Body {
    /// The creature's numbers must be within the limits of a setup.
    #[inline]
    pub fn new(creature: &Creature) -> Self {
        let printed = Printed {
            power: creature.power,
            toughness: creature.toughness,
            keywords: creature.keywords,
            colors: creature.colors,
            types: if creature.artifact { Type::Artifact.into() } else { Set::EMPTY },
            toxic: creature.toxic as i32,
            value: creature.value.unwrap_or_else(|| creature.bulk()) as i32,
            triggers: Set::EMPTY,
        };
        Self::standing(&printed, creature.damage as i32, creature.tapped, creature.summoning_sick)
    }

    /// A creature of a game, with its current figures.
    pub fn of(unit: &Unit, printed: &Printed) -> Self {
        let (power, toughness) =
            (unit.power.clamp(-MAX_FIGURE, MAX_FIGURE), unit.toughness.clamp(1, MAX_FIGURE));
        Self::standing(
            &Printed { power, toughness, keywords: unit.keywords, ..*printed },
            unit.damage,
            unit.tapped,
            unit.summoning_sick,
        )
    }

    #[inline]
    fn standing(now: &Printed, damage: i32, tapped: bool, summoning_sick: bool) -> Self {
        let Printed { power, toughness, keywords, colors, toxic, value, .. } = *now;
        let artifact = now.types.contains(Type::Artifact);
        let mut repelled_by: Set<Keyword> = colors.iter().map(Color::protection).collect();
        repelled_by.insert(Keyword::ProtectionFromCreatures);
        repelled_by.extend(artifact.then_some(Keyword::ProtectionFromArtifacts));
        let least = if keywords.contains(Keyword::MinThreeBlockers) {
            3
        } else {
            1 + u16::from(keywords.contains(Keyword::Menace))
        };
        Self {
            power,
            toughness,
            // Only an indestructible creature can carry more, and that changes nothing.
            damage: damage.min(toughness),
            toxic,
            value,
            keywords,
            colors,
            repelled_by,
            artifact,
            tapped,
            summoning_sick,
            least,
            bounty: 0,
            ransom: 0,
            spares_player: false,
            leeway: [0; 2],
            tag: 0,
        }
    }

    /// Lets it attack whatever its state, or keeps it out of combat.
    pub fn set_available(&mut self, is_available: bool) {
        (self.tapped, self.summoning_sick) = (!is_available, false);
        self.keywords.remove(Keyword::Defender);
    }

    pub fn require_blockers(&mut self, least: usize) {
        self.least = self.least.max(least as u16);
    }

    #[inline]
    pub fn has(&self, keyword: Keyword) -> bool {
        self.keywords.contains(keyword)
    }

    /// Its power in the first damage step.
    #[inline]
    pub fn early_power(&self) -> i32 {
        let strikes = self.keywords.intersects(Keyword::STRIKES_FIRST);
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
        self.keywords.intersects(Keyword::WITHERS)
    }

    #[inline]
    pub fn is_protected_from(&self, other: &Self) -> bool {
        other.is_repelled_by(self.keywords)
    }

    /// Whether one of these keywords protects from it.
    #[inline]
    pub fn is_repelled_by(&self, keywords: Set<Keyword>) -> bool {
        keywords.intersects(self.repelled_by)
    }

    pub fn can_attack(&self) -> bool {
        let is_ready = !self.summoning_sick || self.has(Keyword::Haste);
        is_ready && !self.tapped && !self.has(Keyword::Defender)
    }

    /// Whether no block of it is legal against a player with these lands.
    #[inline]
    pub fn is_unblockable(&self, lands: Set<Land>) -> bool {
        self.has(Keyword::CantBeBlocked)
            || self.least > 1 && !self.takes_gangs()
            || lands.iter().any(|land| self.has(land.walk()))
    }

    /// Whether it may block an attacker that has no evasion but, perhaps, flying and shadow.
    #[inline]
    pub fn reaches(&self, flying: bool, shadow: bool) -> bool {
        use Keyword::{BlocksOnlyFlying, CantBlock, Flying, Reach, Shadow};
        let reaches = if flying {
            self.keywords.intersects([Flying, Reach])
        } else {
            !self.has(BlocksOnlyFlying)
        };
        reaches && self.has(Shadow) == shadow && !self.tapped && !self.has(CantBlock)
    }

    /// Whether more than [`reaches`](Self::reaches) decides who may block it.
    #[inline]
    pub fn has_rare_evasion(&self) -> bool {
        self.keywords.intersects(Keyword::RARE_EVASION)
    }

    /// Whether it may block `attacker`, given that something may.
    pub fn can_block(&self, attacker: &Self) -> bool {
        use Keyword::{Fear, Flying, Horsemanship, Intimidate, Shadow, Skulk};
        let is_evaded = attacker.is_protected_from(self)
            || attacker.has(Horsemanship) && !self.has(Horsemanship)
            || attacker.has(Fear) && !self.artifact && !self.colors.contains(Color::Black)
            || attacker.has(Intimidate)
                && !self.artifact
                && !self.colors.intersects(attacker.colors)
            || attacker.has(Skulk) && self.power > attacker.power;
        self.reaches(attacker.has(Flying), attacker.has(Shadow)) && !is_evaded
    }

    /// The fewest creatures that may block it together.
    #[inline]
    pub fn least_blockers(&self) -> usize {
        self.least.into()
    }

    /// Whether so many creatures may block it together. None always may.
    #[inline]
    pub fn admits(&self, blockers: usize) -> bool {
        blockers == 0
            || blockers >= usize::from(self.least) && (blockers == 1 || self.takes_gangs())
    }

    /// Whether more than one creature may block it.
    #[inline]
    pub fn takes_gangs(&self) -> bool {
        !self.has(Keyword::MaxOneBlocker)
    }
}
