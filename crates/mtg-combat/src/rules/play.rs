//! Declarations of attackers and blockers, and whether they are legal.

use super::game::Picks;
use super::{Keyword, Model, Set, requirements};

/// A creature of the attacking player, by its position from 0, with every copy counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct AttackerId(pub usize);

/// A creature of the defending player, by its position from 0, with every copy counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct BlockerId(pub usize);

/// One creature blocking another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
pub struct Block {
    /// The creature blocked.
    pub attacker: AttackerId,
    /// The creature that blocks.
    pub blocker: BlockerId,
}

/// One creature attacking a planeswalker or a battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
pub struct AttackedPermanent {
    /// The creature.
    pub attacker: AttackerId,
    /// The index among the defender's [`permanents`](crate::Player::permanents).
    pub permanent: usize,
}

/// An attack and the blocks against it. Tokens that enter attacking are not among its attackers,
/// and can be blocked: they are numbered after the attacking player's creatures.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Play {
    #[cfg_attr(feature = "serde", serde(deserialize_with = "sorted"))]
    attackers: Vec<AttackerId>,
    #[cfg_attr(feature = "serde", serde(deserialize_with = "sorted"))]
    blocks: Vec<Block>,
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Vec::is_empty"))]
    permanents: Vec<AttackedPermanent>,
    /// What a search chose for the triggers at the beginning of combat and on attacking.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Option::is_none"))]
    choices: Option<Box<[Vec<u16>; 2]>>,
}

#[cfg(feature = "serde")]
fn sorted<'de, D: serde::Deserializer<'de>, T: serde::Deserialize<'de> + Ord>(
    list: D,
) -> Result<Vec<T>, D::Error> {
    let mut items: Vec<T> = serde::Deserialize::deserialize(list)?;
    items.sort_unstable();
    Ok(items)
}

impl Play {
    /// A play from its attackers and blocks, in any order. It may be illegal.
    #[inline]
    pub fn new(mut attackers: Vec<AttackerId>, mut blocks: Vec<Block>) -> Self {
        attackers.sort_unstable();
        blocks.sort_unstable();
        Self { attackers, blocks, permanents: Vec::new(), choices: None }
    }

    /// The same, with some of the attackers sent at planeswalkers or battles.
    #[must_use]
    pub fn at_permanents(self, mut permanents: Vec<AttackedPermanent>) -> Self {
        permanents.sort_unstable();
        Self { permanents, ..self }
    }

    /// The attackers that do not attack the player, in order of position.
    pub fn attacked_permanents(&self) -> &[AttackedPermanent] {
        &self.permanents
    }

    pub(crate) fn into_attackers(self) -> Vec<AttackerId> {
        self.attackers
    }

    pub(crate) fn with_choices(self, choices: [&[u16]; 2]) -> Self {
        let is_made = choices.iter().any(|picks| !picks.is_empty());
        Self { choices: is_made.then(|| Box::new(choices.map(<[u16]>::to_vec))), ..self }
    }

    pub(crate) fn choices(&self) -> Option<[Picks; 2]> {
        self.choices.as_ref().map(|choices| choices.each_ref().map(|picks| picks[..].into()))
    }

    /// The attacking creatures, in order of position.
    pub fn attackers(&self) -> &[AttackerId] {
        &self.attackers
    }

    /// The blocks, in order of attacker and then of blocker.
    pub fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    /// The creatures that block an attacker: its gang.
    pub fn gang(&self, attacker: AttackerId) -> impl ExactSizeIterator<Item = BlockerId> + Clone {
        let rest = &self.blocks[self.blocks.partition_point(|block| block.attacker < attacker)..];
        let size = rest.iter().take_while(|block| block.attacker == attacker).count();
        rest[..size].iter().map(|block| block.blocker)
    }

    pub(crate) fn retain_blocks(&mut self, keep: impl FnMut(&Block) -> bool) {
        self.blocks.retain(keep);
    }
}

/// The rule that a declaration breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub enum IllegalAction {
    /// The attacker does not exist, or is listed twice.
    #[error("attacker {} does not exist or is listed twice", .0.0)]
    BadAttacker(AttackerId),
    /// The blocker does not exist, or blocks twice.
    #[error("blocker {} does not exist or blocks twice", .0.0)]
    BadBlocker(BlockerId),
    /// The creature is tapped, summoning sick or a defender.
    #[error("creature {} cannot attack", .0.0)]
    CannotAttack(AttackerId),
    /// The creature stays home, and must attack.
    #[error("creature {} must attack", .0.0)]
    MustAttack(AttackerId),
    /// A creature is blocked that does not attack.
    #[error("creature {} is blocked but does not attack", .0.0)]
    NotAttacking(AttackerId),
    /// Evasion, the blocker's state or the caller's list forbids the block.
    #[error("blocker {} cannot block attacker {}", .0.blocker.0, .0.attacker.0)]
    CannotBlock(Block),
    /// A creature with menace has one blocker, or one that allows only one has more.
    #[error("attacker {} cannot be blocked by that number of creatures", .0.0)]
    GangSize(AttackerId),
    /// Another declaration would meet more of the requirements to block.
    #[error("attacker {} must be blocked: only {blocked} of {possible} requirements are met", attacker.0)]
    #[non_exhaustive]
    MustBeBlocked {
        /// An attacker that it would give more blockers.
        attacker: AttackerId,
        /// How many requirements are met.
        blocked: usize,
        /// How many could be.
        possible: usize,
    },
    /// The creature stays home, and must block.
    #[error("blocker {} must block", .0.0)]
    MustBlock(BlockerId),
    /// The creature is the only attacker, and may not be.
    #[error("creature {} cannot attack alone", .0.0)]
    AttacksAlone(AttackerId),
    /// The creature is the only blocker, and may not be.
    #[error("blocker {} cannot block alone", .0.0)]
    BlocksAlone(BlockerId),
}

impl IllegalAction {
    /// The same, with the creatures numbered otherwise.
    pub(crate) fn renumbered(
        self,
        a: impl Fn(AttackerId) -> AttackerId,
        b: impl Fn(BlockerId) -> BlockerId,
    ) -> Self {
        match self {
            Self::BadAttacker(id) => Self::BadAttacker(a(id)),
            Self::CannotAttack(id) => Self::CannotAttack(a(id)),
            Self::MustAttack(id) => Self::MustAttack(a(id)),
            Self::NotAttacking(id) => Self::NotAttacking(a(id)),
            Self::GangSize(id) => Self::GangSize(a(id)),
            Self::AttacksAlone(id) => Self::AttacksAlone(a(id)),
            Self::BadBlocker(id) => Self::BadBlocker(b(id)),
            Self::MustBlock(id) => Self::MustBlock(b(id)),
            Self::BlocksAlone(id) => Self::BlocksAlone(b(id)),
            Self::CannotBlock(block) => {
                Self::CannotBlock(Block { attacker: a(block.attacker), blocker: b(block.blocker) })
            }
            Self::MustBeBlocked { attacker, blocked, possible } => {
                Self::MustBeBlocked { attacker: a(attacker), blocked, possible }
            }
        }
    }
}

/// For each of so many creatures, whether it is in the list.
pub(crate) fn declared(
    creatures: usize,
    attackers: &[AttackerId],
) -> Result<Vec<bool>, IllegalAction> {
    let mut declared = vec![false; creatures];
    for &id in attackers {
        if declared.get_mut(id.0).is_none_or(|listed| std::mem::replace(listed, true)) {
            return Err(IllegalAction::BadAttacker(id));
        }
    }
    Ok(declared)
}

/// Checks an attack (rule 508.1). `creature` says of a position whether it can attack, and its keywords.
pub(crate) fn check_attack(
    creatures: usize,
    creature: impl Fn(usize) -> (bool, Set<Keyword>),
    attackers: &[AttackerId],
) -> Result<(), IllegalAction> {
    let has_company = || (0..creatures).filter(|&index| creature(index).0).count() > 1;
    for (index, attacks) in declared(creatures, attackers)?.into_iter().enumerate() {
        let ((can_attack, keywords), id) = (creature(index), AttackerId(index));
        let is_shy = keywords.contains(Keyword::CantAttackAlone);
        if attacks && !can_attack {
            return Err(IllegalAction::CannotAttack(id));
        } else if attacks && is_shy && attackers.len() == 1 {
            return Err(IllegalAction::AttacksAlone(id));
        } else if !attacks
            && can_attack
            && keywords.contains(Keyword::MustAttack)
            && (!is_shy || has_company())
        {
            return Err(IllegalAction::MustAttack(id));
        }
    }
    Ok(())
}

impl Model {
    /// Checks a declaration of blockers (rule 509.1).
    pub fn check_blocks(&self, play: &Play) -> Result<(), IllegalAction> {
        self.check_restrictions(play)?;
        requirements::fulfil(self, play.attackers()).check(self, play)
    }

    pub fn check_restrictions(&self, play: &Play) -> Result<(), IllegalAction> {
        let declared = declared(self.attackers().len(), play.attackers())?;
        let mut busy = vec![false; self.blockers().len()];
        for &block in play.blocks() {
            if !declared.get(block.attacker.0).is_some_and(|&attacks| attacks) {
                return Err(IllegalAction::NotAttacking(block.attacker));
            } else if busy.get_mut(block.blocker.0).is_none_or(|busy| std::mem::replace(busy, true))
            {
                return Err(IllegalAction::BadBlocker(block.blocker));
            } else if !self.can_block(block.blocker, block.attacker) {
                return Err(IllegalAction::CannotBlock(block));
            }
        }
        if let Some(&id) =
            play.attackers().iter().find(|&&id| !self.attacker_body(id).admits(play.gang(id).len()))
        {
            return Err(IllegalAction::GangSize(id));
        }
        match play.blocks() {
            [only] if self.blocker_body(only.blocker).has(Keyword::CantBlockAlone) => {
                Err(IllegalAction::BlocksAlone(only.blocker))
            }
            _ => Ok(()),
        }
    }
}
