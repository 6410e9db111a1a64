//! The moves of a game as data, so that a line can be kept and played again.

use tiebreak_core::{Budget, Exhausted};

use super::{Action, Attack, Log, Orders, Referee, Timing};
use crate::rules::game::{Ledger, Picks, Pool, Script, Seat, State, Stretch, Successor, Unit};
use crate::rules::{Block, Trigger};

/// One thing for the referee to play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Move {
    Act(Seat, Action),
    BeginCombat,
    Attack(Attack),
    Block(Vec<Block>),
    /// Without orders, the script assigns the damage.
    Damage(Option<Orders>),
    /// Blocks and damage, with nothing cast between them.
    Fight(Vec<Block>, Option<Orders>),
    NextTurn,
}

/// Moves, each with its choices.
pub(crate) type Moves = Vec<(Move, Picks)>;

impl Referee<'_> {
    pub fn make(&mut self, next: &Move) {
        match next {
            _ if self.state.is_over() => {}
            Move::Act(seat, action) => self.act(*seat, *action),
            Move::BeginCombat => self.begin_combat(),
            Move::Attack(attack) => self.declare_attackers(attack),
            Move::Block(blocks) => self.declare_blockers(blocks),
            Move::Damage(orders) => self.deal_combat_damage(orders.as_deref()),
            Move::Fight(blocks, orders) => {
                self.declare_blockers(blocks);
                self.deal_combat_damage(orders.as_deref());
            }
            Move::NextTurn => self.next_turn(),
        }
    }
}

impl State {
    /// Plays moves again, with draws unknown.
    pub fn replay(&mut self, pool: &Pool, moves: &[(Move, Picks)], log: &mut Log) {
        for (next, picks) in moves {
            let mut script = Script::following(picks);
            script.is_thorough = true;
            Referee::new(pool, self, &mut script).with_log(log).make(next);
        }
    }
}

impl Ledger<'_> {
    /// The ways for the active player to begin combat, and whether they are all.
    pub fn beginnings(
        &self,
        state: &State,
        is_thorough: bool,
        budget: &mut Budget<'_>,
    ) -> (Vec<Successor>, bool) {
        let is_alive = |(_, unit): (Seat, &Unit)| unit.toughness > unit.damage;
        let has_others = Seat::BOTH.iter().any(|&seat| !state[seat].others.is_empty());
        if has_others
            || self.pool.triggers.contains(Trigger::CombatBegins)
            || !state.units().all(is_alive)
        {
            return Stretch::new(self, state, &Move::BeginCombat).all(
                Seat::Active,
                is_thorough,
                budget,
            );
        }
        (vec![Successor { picks: Picks::new(), state: state.clone() }], true)
    }

    /// Adds the states that a player can reach by one action that is `wanted`; on failure, some.
    pub fn options(
        &self,
        state: &State,
        timing: Timing,
        wanted: impl Fn(Action) -> bool,
        options: &mut Vec<(Move, Successor)>,
        budget: &mut Budget<'_>,
    ) -> Result<(), Exhausted> {
        let (seat, mut found) = (timing.seat(), Vec::new());
        for action in
            state.scope(self.pool).actions(timing).into_iter().filter(|&action| wanted(action))
        {
            let next = Move::Act(seat, action);
            let status = Stretch::new(self, state, &next).successors(
                seat,
                Script::default(),
                &mut found,
                budget,
            );
            options.extend(found.drain(..).map(|successor| (next.clone(), successor)));
            status?;
        }
        Ok(())
    }
}
