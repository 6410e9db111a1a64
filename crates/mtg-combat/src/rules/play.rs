//! Declarations of attackers and blockers, and whether they are legal.

use super::{Board, Keyword, requirements};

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

/// An attack and the blocks against it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Play {
    #[cfg_attr(feature = "serde", serde(deserialize_with = "sorted"))]
    attackers: Vec<AttackerId>,
    #[cfg_attr(feature = "serde", serde(deserialize_with = "sorted"))]
    blocks: Vec<Block>,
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
    pub fn new(mut attackers: Vec<AttackerId>, mut blocks: Vec<Block>) -> Self {
        attackers.sort_unstable();
        blocks.sort_unstable();
        Self { attackers, blocks }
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
    /// Another declaration would block more of the attackers that must be blocked.
    #[error("only {blocked} of the attackers that must be blocked are, and {possible} can be")]
    #[non_exhaustive]
    MustBeBlocked {
        /// How many are blocked.
        blocked: usize,
        /// How many could be.
        possible: usize,
    },
}

impl Board {
    /// Checks a declaration of attackers.
    ///
    /// # Errors
    ///
    /// Names the first creature that cannot attack, or that must and does not.
    pub fn check_attack(&self, attackers: &[AttackerId]) -> Result<(), IllegalAction> {
        let declared = self.declared(attackers)?;
        for (id, attacks) in self.attackers().zip(declared) {
            let body = self.attacker_body(id);
            if attacks && !body.can_attack() {
                return Err(IllegalAction::CannotAttack(id));
            } else if !attacks && body.can_attack() && body.has(Keyword::MustAttack) {
                return Err(IllegalAction::MustAttack(id));
            }
        }
        Ok(())
    }

    /// Checks a declaration of blockers. The attackers are taken as given: they may have come
    /// into combat tapped.
    ///
    /// # Errors
    ///
    /// Names the first restriction broken, or the requirement that is not met.
    pub fn check_blocks(&self, play: &Play) -> Result<(), IllegalAction> {
        let declared = self.declared(play.attackers())?;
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
        let mut blocked = 0;
        for &id in play.attackers() {
            let (body, size) = (self.attacker_body(id), play.gang(id).len());
            if !body.admits(size) {
                return Err(IllegalAction::GangSize(id));
            }
            blocked += usize::from(size > 0 && body.has(Keyword::MustBeBlocked));
        }
        let possible = requirements::fulfil(self, play.attackers()).met;
        if blocked < possible {
            return Err(IllegalAction::MustBeBlocked { blocked, possible });
        }
        Ok(())
    }

    /// For each of the attacking player's creatures, whether it is in the list.
    pub(crate) fn declared(&self, attackers: &[AttackerId]) -> Result<Vec<bool>, IllegalAction> {
        let mut declared = vec![false; self.attackers().len()];
        for &id in attackers {
            if declared.get_mut(id.0).is_none_or(|listed| std::mem::replace(listed, true)) {
                return Err(IllegalAction::BadAttacker(id));
            }
        }
        Ok(declared)
    }
}
