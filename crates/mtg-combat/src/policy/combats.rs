//! The walk over combats: every way to line blockers up, in order, before the attackers.

use std::ops::ControlFlow;

use tiebreak_core::{Budget, Exhausted};

use super::enumeration::{Halt, Lineup};
use super::{Elimination, Enumeration};
use crate::rules::fight::Striker;
use crate::rules::{AttackerId, Block, Board, Model};

/// Follows a walk, carrying a state from each attacker to the next.
pub(super) trait Listener {
    type State: Copy;

    /// An attacker's gang is complete. `None` cuts off all combats that start this way.
    fn gang(
        &mut self,
        state: Self::State,
        attacker: AttackerId,
        gang: &[Block],
        budget: &mut Budget<'_>,
    ) -> Result<Option<Self::State>, Halt>;

    /// A combat is complete.
    fn combat(&mut self, state: Self::State, blocks: &[Block]) -> Result<(), Halt>;
}

impl<F: FnMut(&[Block]) -> ControlFlow<()>> Listener for F {
    type State = ();

    #[inline]
    fn gang(
        &mut self,
        (): (),
        _: AttackerId,
        _: &[Block],
        _: &mut Budget<'_>,
    ) -> Result<Option<()>, Halt> {
        Ok(Some(()))
    }

    #[inline]
    fn combat(&mut self, (): (), blocks: &[Block]) -> Result<(), Halt> {
        Halt::unless_continued(self(blocks))
    }
}

impl Enumeration {
    /// Visits every combat with at least one blocker, with all creatures attacking. The blocks
    /// come attacker by attacker, each gang in its order. Some may be illegal.
    ///
    /// # Errors
    ///
    /// Fails when the budget runs out first.
    pub fn combats(
        self,
        board: &Board,
        budget: &mut Budget<'_>,
        mut visit: impl FnMut(&[Block]) -> ControlFlow<()>,
    ) -> Result<(), Exhausted> {
        let model = &*board.standing();
        Halt::as_status(&self.walk(model, &self.line_up_all(model), &mut visit, (), budget))
    }

    pub(super) fn walk<L: Listener>(
        self,
        model: &Model,
        lineup: &Lineup,
        listener: &mut L,
        start: L::State,
        budget: &mut Budget<'_>,
    ) -> Result<(), Halt> {
        if lineup.attackers.is_empty() {
            return Ok(());
        }
        let front = |&attacker: &AttackerId| Front {
            attacker,
            striker: Striker::new(model.attacker_body(attacker), model.scoring()),
            allowed: if self.has(Elimination::IllegalPairs) {
                model.legal_blockers(model.attacker_class(attacker))
            } else {
                u64::MAX
            },
        };
        let fronts: Vec<Front> = lineup.attackers.iter().map(front).collect();
        let is_used = vec![false; lineup.blockers.len()];
        let mut walk = Walk {
            switches: self,
            model,
            lineup,
            fronts: &fronts,
            is_used,
            blocks: Vec::new(),
            listener,
            budget,
        };
        walk.grow(OrderedGang { front: 0, start: 0, next_blocker: 0, harm: 0 }, start)
    }
}

struct Front {
    attacker: AttackerId,
    striker: Striker,
    /// The blocker classes that the walk puts before it.
    allowed: u64,
}

/// The gang that is being lined up.
#[derive(Clone, Copy)]
struct OrderedGang {
    front: usize,
    /// Where it starts among the blocks.
    start: usize,
    /// The first blocker that may join it.
    next_blocker: usize,
    harm: i32,
}

struct Walk<'a, 'b, L> {
    switches: Enumeration,
    model: &'a Model,
    lineup: &'a Lineup,
    fronts: &'a [Front],
    is_used: Vec<bool>,
    blocks: Vec<Block>,
    listener: &'a mut L,
    budget: &'a mut Budget<'b>,
}

impl<L: Listener> Walk<'_, '_, L> {
    fn grow(&mut self, gang: OrderedGang, state: L::State) -> Result<(), Halt> {
        self.budget.spend(1 + self.is_used.len() as u64 / 8)?;
        let front = &self.fronts[gang.front];
        let must_be_effective = self.switches.has(Elimination::IneffectiveBlockers);
        let kills = gang.harm >= front.striker.health;
        if !must_be_effective || kills || self.blocks.len() - gang.start <= 1 {
            self.close(gang, state)?;
        }
        if must_be_effective && kills {
            return Ok(());
        }
        for (index, &blocker) in self.lineup.blockers.iter().enumerate().skip(gang.next_blocker) {
            let class = self.model.blocker_class(blocker);
            if self.is_used[index] || front.allowed >> class & 1 == 0 {
                continue;
            }
            let mut larger = gang;
            if self.switches.has(Elimination::DefensiveOrder) {
                larger.next_blocker = index + 1;
            }
            if must_be_effective {
                larger.harm +=
                    front.striker.face(class, self.model.blocker_body(blocker)).tally.harm();
            }
            self.is_used[index] = true;
            self.blocks.push(Block { attacker: front.attacker, blocker });
            self.grow(larger, state)?;
            self.blocks.pop();
            self.is_used[index] = false;
        }
        Ok(())
    }

    /// Ends the gang here, and goes on to the next attacker.
    fn close(&mut self, gang: OrderedGang, state: L::State) -> Result<(), Halt> {
        let is_last = gang.front + 1 == self.fronts.len();
        let fewest =
            if self.switches.has(Elimination::FullBlockerList) { self.is_used.len() } else { 1 };
        if is_last && self.blocks.len() < fewest.max(1) {
            return Ok(());
        }
        let attacker = self.fronts[gang.front].attacker;
        match self.listener.gang(state, attacker, &self.blocks[gang.start..], self.budget)? {
            None => Ok(()),
            Some(state) if is_last => self.listener.combat(state, &self.blocks),
            Some(state) => self.grow(
                OrderedGang {
                    front: gang.front + 1,
                    start: self.blocks.len(),
                    next_blocker: 0,
                    harm: 0,
                },
                state,
            ),
        }
    }
}
