//! The switches of the enumeration.

use tiebreak_support::declare::named_enum;

use crate::rules::spelled;

named_enum! {
    /// A way to shorten the list of combats. They come in the order of the write-up.
    #[non_exhaustive]
    Elimination {
        /// Every blocker is used. This can lose the best block.
        FullBlockerList = "full-blocker-list",
        /// Blockers come in one order only, the toughest first.
        DefensiveOrder = "defensive-order",
        /// Attackers that nothing can block are set aside. Their damage still counts.
        UnblockableAttackers = "unblockable-attackers",
        /// Blockers that can block nothing are set aside.
        IdleBlockers = "idle-blockers",
        /// No blocker faces an attacker that it may not block.
        IllegalPairs = "illegal-pairs",
        /// Several blockers must kill their attacker, and need the last of them to do it. This can
        /// lose the best block.
        IneffectiveBlockers = "ineffective-blockers",
    }
}

spelled!(Elimination, "elimination");

impl Elimination {
    /// Whether the best block is sure to survive it.
    pub fn is_safe(self) -> bool {
        !matches!(self, Self::FullBlockerList | Self::IneffectiveBlockers)
    }
}

named_enum! {
    /// Which attackers get their blockers first. This decides ties, and what is seen before a
    /// budget runs out.
    #[derive(Default)]
    #[non_exhaustive]
    AttackerOrder {
        /// As on the board.
        #[default]
        Listed = "listed",
        /// The most powerful first.
        Power = "power",
        /// First those that a single blocker can kill.
        SingleKill = "single-kill",
    }
}

spelled!(AttackerOrder, "order");
