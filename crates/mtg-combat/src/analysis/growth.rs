//! When a gang is worth growing, prices aside.

use crate::rules::fight::{Fight, Foe, Strength, Striker};

/// A blocker class before one attacker.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contender {
    pub foe: Foe,
    pub copies: i32,
    pub alone: Fight,
    pub onwards: Reserve,
}

/// What all copies of a contender and of those ranked below it add up to.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Reserve {
    pub harm: i32,
    pub early_harm: i32,
    pub counters: i32,
    pub gain: i32,
}

impl Reserve {
    #[inline]
    pub fn with(self, blocker: &Strength, copies: i32) -> Self {
        Self {
            harm: self.harm + copies * blocker.harm(),
            early_harm: self.early_harm + copies * blocker.early_harm,
            counters: self.counters + copies * blocker.counters,
            gain: self.gain + copies * blocker.gain(),
        }
    }
}

/// Gangs take blockers by falling rank: lifelinkers, then first strikers, then the most harmful.
#[inline]
pub(super) fn rank(Foe { class, tally }: &Foe) -> u32 {
    u32::from(tally.gain() > 0) << 31
        | u32::from(tally.early_harm > 0) << 30
        | (tally.harm() as u32) << 6
        | *class as u32
}

/// Whether first strikers from `reserve` could stop or weaken the attacker before it strikes.
#[inline(always)]
pub(super) fn can_disrupt(striker: &Striker, total: &Strength, reserve: &Reserve) -> bool {
    reserve.early_harm > 0
        && (reserve.counters > 0 || total.early_harm + reserve.early_harm >= striker.health)
}

/// Whether the gang is legal and lets nothing through, and no lifelinker is left to add.
#[inline(always)]
pub(super) fn is_shut(
    striker: &Striker,
    total: &Strength,
    fight: &Fight,
    reserve: &Reserve,
) -> bool {
    !fight.leaks && reserve.gain == 0 && striker.suffices(total.size)
}

/// False if each blocker from `reserve` would only be one more target.
#[inline(always)]
pub(super) fn can_improve(
    striker: &Striker,
    total: &Strength,
    fight: &Fight,
    reserve: &Reserve,
) -> bool {
    !is_shut(striker, total, fight, reserve)
        || !fight.dies && fight.harm + reserve.harm >= striker.health
        || can_disrupt(striker, total, reserve) && total.early_harm < striker.health
}

/// Whether a gang is no better than it was before its last blocker, or than that blocker alone.
#[inline(always)]
pub(super) fn is_outdone(
    striker: &Striker,
    fight: &Fight,
    (before, size): (&Fight, i32),
    alone: &Fight,
) -> bool {
    let outdoes = |part: &Fight, size: i32| {
        part.score <= fight.score && part.load.fits(fight.load) && striker.suffices(size)
    };
    outdoes(before, size) || outdoes(alone, 1)
}
