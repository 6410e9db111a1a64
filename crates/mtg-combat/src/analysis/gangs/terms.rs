//! What a branch of the search asks of one attacker's gang.

use tiebreak_core::Budget;

use crate::rules::Keyword;
use crate::rules::fight::{Foe, Strength, Striker};

/// What branches tell gangs apart by. Pricing can keep to each of these.
#[derive(Clone, Copy, Debug)]
pub(in crate::analysis) struct Profile {
    pub classes: u64,
    /// The damage that it takes off a trampler. Before any other attacker, 1 if it blocks at all.
    pub absorbed: i32,
    /// The attacker takes fatal harm, whomever it kills.
    pub dooms: bool,
}

impl Profile {
    pub fn of(striker: &Striker, gang: &[Foe], total: &Strength, budget: &mut Budget<'_>) -> Self {
        let is_fatal = |harm: i32| harm >= striker.health;
        Self {
            classes: gang.iter().fold(0, |classes, foe| classes | 1 << foe.class),
            absorbed: absorbed(striker, total),
            dooms: is_fatal(total.early_harm)
                || is_fatal(total.harm())
                    && striker.least_harm(gang, total, budget).is_some_and(is_fatal),
        }
    }
}

fn absorbed(striker: &Striker, total: &Strength) -> i32 {
    if striker.body.has(Keyword::Trample) {
        total.lethal.min(striker.early + striker.late)
    } else {
        total.size.min(1)
    }
}

/// The profiles that a branch allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::analysis) struct Terms {
    /// Blocker classes.
    pub barred: u64,
    pub least_absorbed: i32,
    pub most_absorbed: i32,
    pub dooms: Option<bool>,
}

impl Terms {
    pub const ANY: Self =
        Self { barred: 0, least_absorbed: 0, most_absorbed: i32::MAX, dooms: None };

    /// Whether they allow only gangs that the attacker survives, and its harm is a plain sum.
    #[inline]
    pub fn spares(&self, striker: &Striker) -> bool {
        self.dooms == Some(false) && striker.early == 0
    }

    /// Whether they allow no gang that has this one as a part.
    #[inline]
    pub fn is_outgrown(&self, striker: &Striker, total: &Strength) -> bool {
        self.spares(striker) && total.harm() >= striker.health
            || self.most_absorbed < i32::MAX && absorbed(striker, total) > self.most_absorbed
    }

    pub fn allows(&self, profile: Profile) -> bool {
        profile.classes & self.barred == 0
            && (self.least_absorbed..=self.most_absorbed).contains(&profile.absorbed)
            && self.dooms.is_none_or(|dooms| dooms == profile.dooms)
    }
}
