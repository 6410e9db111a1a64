//! Exact and local search in turns. A good block gives the exact search a bound to beat, and gangs
//! that bring its first prices close to its last.

use tiebreak_core::{Budget, Exhausted};

use super::ReplySearch;
use super::local::LocalSearch;
use crate::analysis::counts::AttackSet;
use crate::analysis::packing::{Choice, Pick};
use crate::rules::fight::Strength;
use crate::rules::{Load, Model, Play};

/// The units of the exact search's first turn. Each is so many times the one before, and the last
/// has no limit.
const FIRST_TURN: u64 = 200_000;
const GROWTH: u64 = 4;
const TURNS: u32 = 8;
/// The most units for a turn of the local search.
const LONGEST_WALK: u64 = 100_000_000;

impl ReplySearch {
    /// Finds the best block of the attack that has just been posed.
    pub fn solve(
        &mut self,
        model: &Model,
        counts: &AttackSet,
        budget: &mut Budget<'_>,
    ) -> Result<(), Exhausted> {
        self.run_for(model, FIRST_TURN, budget).or_else(|_| self.take_turns(model, counts, budget))
    }

    fn run_for(
        &mut self,
        model: &Model,
        units: u64,
        budget: &mut Budget<'_>,
    ) -> Result<(), Exhausted> {
        let mut portion = budget.portion(units);
        let status = self.run(model, &mut portion);
        let _ = budget.spend(portion.spent());
        status
    }

    #[cold]
    fn take_turns(
        &mut self,
        model: &Model,
        counts: &AttackSet,
        budget: &mut Budget<'_>,
    ) -> Result<(), Exhausted> {
        let attackers = counts.attackers(model);
        let mut local = LocalSearch::new(model, &attackers);
        for turn in 1..=TURNS {
            budget.spend(1)?;
            let (units, cost, floor) =
                (FIRST_TURN * GROWTH.pow(turn), self.incumbent.cost, self.floor);
            let known = cost.map(|_| self.blocks(model, &attackers, &self.incumbent.picks));
            local.offer(&known.unwrap_or_default(), budget);
            local.offer_wall(budget);
            let mut portion = budget.portion(LONGEST_WALK.min(units / 2));
            let _ = local.improve(self.incumbent.enough, &mut portion);
            let _ = budget.spend(portion.spent());

            // What the walk has found counts even if it has used up the budget.
            let picks = self.seed(model, &local.play(), &mut Budget::new(units));
            self.pose_attack(model, counts, self.incumbent.enough);
            (self.incumbent.cost, self.floor) = (cost, floor);
            self.incumbent.limit = cost.map_or(self.incumbent.limit, |cost| cost - 1);
            picks.into_iter().for_each(|picks| self.adopt(picks));
            let is_settled = self.incumbent.gap(self.floor) < 0;
            if is_settled
                || self.run_for(model, if turn == TURNS { u64::MAX } else { units }, budget).is_ok()
            {
                return Ok(());
            }
        }
        Err(Exhausted)
    }

    /// Adds the gangs of a block to the pool, and returns it as picks.
    fn seed(&mut self, model: &Model, play: &Play, budget: &mut Budget<'_>) -> Option<Vec<Pick>> {
        let matchup = &mut self.matchup;
        let pick = |&attacker| {
            let (class, (striker, mut foes)) =
                (model.attacker_class(attacker), model.line_up(attacker, play.gang(attacker)));
            let mut choice = matchup.pairings[class].unblocked;
            if !foes.is_empty() {
                foes.sort_unstable_by_key(|foe| foe.class);
                let fight = striker
                    .fight(model, &foes, &Strength::of(&foes), budget)
                    .ok()
                    .filter(|_| !matchup.roster.is_full())?;
                choice = Choice::new(
                    class,
                    matchup.roster.gang(foes.iter().map(|foe| foe.class)),
                    &fight,
                );
                matchup.pool.extend((foes.len() > 1 && !matchup.is_complete).then_some(choice));
            }
            Some(Pick {
                class,
                optional: false,
                gang: choice.gang,
                times: 1,
                score: choice.score,
                load: choice.load,
            })
        };
        play.attackers().iter().map(pick).collect()
    }

    fn adopt(&mut self, picks: Vec<Pick>) {
        let cost = picks.iter().map(|pick| pick.score).sum();
        let load = picks.iter().fold(Load::default(), |load, pick| load + pick.load);
        if cost <= self.incumbent.limit && load.fits(self.program.capacity) {
            (self.incumbent.cost, self.incumbent.limit, self.incumbent.picks) =
                (Some(cost), cost - 1, picks);
        }
    }
}
