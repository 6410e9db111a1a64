//! The switches of the enumeration.

use strum::{Display, IntoStaticStr, VariantArray};

use crate::rules::spelled;

/// A way to shorten the list of combats. They come in the order of the write-up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Elimination {
    /// Every blocker is used. This can lose the best block.
    FullBlockerList,
    /// Blockers come in one order only, the toughest first.
    DefensiveOrder,
    /// Attackers that nothing can block are set aside. Their damage still counts.
    UnblockableAttackers,
    /// Blockers that can block nothing are set aside.
    IdleBlockers,
    /// No blocker faces an attacker that it may not block.
    IllegalPairs,
    /// Several blockers must kill their attacker, and need the last of them to do it. This can
    /// lose the best block.
    IneffectiveBlockers,
}

spelled!(Elimination, "elimination");

impl Elimination {
    /// Whether the best block is sure to survive it.
    pub fn is_safe(self) -> bool {
        !matches!(self, Self::FullBlockerList | Self::IneffectiveBlockers)
    }
}

/// Which attackers get their blockers first. This decides ties, and what is seen before a
/// budget runs out.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, IntoStaticStr, VariantArray,
)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum AttackerOrder {
    /// As on the board.
    #[default]
    Listed,
    /// The most powerful first.
    Power,
    /// First those that a single blocker can kill.
    SingleKill,
}

spelled!(AttackerOrder, "order");
