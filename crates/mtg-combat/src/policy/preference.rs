//! What each player prefers.

use tiebreak_core::{Order, Tiebreak};

use crate::rules::fight::Fight;
use crate::rules::{Load, Model, Score, Scoring};

/// What some fights add up to.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Totals {
    pub points: i64,
    pub load: Load,
    pub blockers: i32,
}

impl Totals {
    /// These with a fight added so many times, or taken out if `times` is negative.
    #[inline]
    pub fn with(self, fight: &Fight, blockers: usize, times: i32) -> Self {
        Self {
            points: self.points + fight.score * i64::from(times),
            load: self.load + fight.load * times,
            blockers: self.blockers + blockers as i32 * times,
        }
    }
}

/// A block, as the defender weighs it.
#[derive(Clone, Copy, Debug)]
pub(super) struct BlockOption {
    pub score: Score,
    pub totals: Totals,
}

impl BlockOption {
    #[inline]
    pub fn new(model: &Model, totals: Totals) -> Self {
        Self { score: model.score(totals.points, totals.load), totals }
    }

    fn fatal_damage(&self) -> i64 {
        let load = |kind: usize| i64::from(self.totals.load.0[kind]);
        let damage =
            Scoring::DAMAGE.life * load(Load::LIFE) + Scoring::DAMAGE.poison * load(Load::POISON);
        if self.score.is_lethal() { damage } else { 0 }
    }
}

#[inline]
pub(super) fn better_block() -> Tiebreak<BlockOption, impl Order<BlockOption>> {
    Tiebreak::<BlockOption>::new("block")
        .lowest("requirements not met", |block| block.totals.load.0[Load::UNMET])
        .lowest("score", |block| block.score.0)
        .lowest("damage when lost anyway", BlockOption::fatal_damage)
        .lowest("blockers", |block| block.totals.blockers)
}

/// An attack, as the attacker weighs it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct AttackOption {
    pub score: Score,
    pub attackers: usize,
}

pub(crate) fn better_attack() -> Tiebreak<AttackOption, impl Order<AttackOption>> {
    Tiebreak::<AttackOption>::new("attack")
        .highest("score", |attack| attack.score.0)
        .lowest("attackers", |attack| attack.attackers)
}
