//! The attacker's best assignments for a whole combat, as orders for the referee.

use tiebreak_core::{Budget, Exhausted};

use super::division::best_division;
use super::kill_table::KillTable;
use super::{DamageStep, Replay};
use crate::rules::game::Orders;
use crate::rules::{Assignment, AttackerId, Load, Model, Play, Scoring};

/// A weight that outranks any score of one fight.
const OVERRIDING: i64 = 1 << 34;

impl Assignment {
    /// The same, unless it assigns nothing.
    pub(crate) fn if_any(self) -> Option<Self> {
        (self.to_player > 0 || self.to_blockers.iter().any(|&damage| damage > 0)).then_some(self)
    }
}

impl Model {
    /// The orders for a legal play: to win the game if it can be won, and otherwise for the best
    /// score. The flag is false if the budget ran out, and some went by a rule of thumb.
    pub(crate) fn orders(&self, play: &Play, budget: &mut Budget<'_>) -> (Orders, bool) {
        let mut exact = true;
        let scoring = self.aim(play, budget, &mut exact);
        let order = |&attacker: &AttackerId| {
            let (striker, foes) = self.line_up(attacker, play.gang(attacker));
            let striker = striker.scored_by(scoring);
            let division = (!foes.is_empty()).then(|| {
                KillTable::division(&striker, &foes, budget)
                    .map_or_else(|| Ok(best_division(&striker, self, &foes, budget)?.division), Ok)
            });
            exact &= !matches!(division, Some(Err(Exhausted)));
            let division = division.and_then(Result::ok);
            let mut replay =
                Replay::new(&striker.body, play.gang(attacker).map(|id| self.blocker_body(id)));
            let early = replay
                .step(DamageStep::Early, division.as_ref().map(|division| &division.early[..]));
            let late =
                replay.step(DamageStep::Late, division.as_ref().map(|division| &division.late[..]));
            [early.if_any(), late.if_any()]
        };
        let orders = play.attackers().iter().map(order).collect();
        (orders, exact)
    }

    /// What the attacker assigns damage for: a way to win, if there is one, before the score.
    fn aim(&self, play: &Play, budget: &mut Budget<'_>, exact: &mut bool) -> Scoring {
        let mut load = Load::default();
        for &attacker in play.attackers() {
            let fight = self.fight(attacker, play.gang(attacker), budget);
            *exact &= fight.is_ok();
            load = load + fight.unwrap_or_else(|estimate| estimate).load;
        }
        let mut scoring = self.scoring();
        let wins_by = |kind: usize| load.0[kind] > self.survivable().0[kind];
        if wins_by(Load::EARLY_LIFE) {
            scoring.early_life = OVERRIDING;
        } else if wins_by(Load::LIFE) {
            scoring.life = OVERRIDING;
        } else if wins_by(Load::POISON) {
            scoring.poison = OVERRIDING;
        }
        scoring
    }
}
