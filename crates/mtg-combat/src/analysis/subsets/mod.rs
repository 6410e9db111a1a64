//! The exact search for small boards, where a set of blockers is a small number.
//!
//! `lists` has every gang that could be part of a best block. A `table` over the sets of free
//! blockers packs them, `packer` keeps the defender alive, and `attacks` searches over attacks.
//! Whatever is too large or too tight for this goes to the linear program.

mod attacks;
mod lists;
mod packer;
mod table;

use tiebreak_core::Budget;

use self::lists::Lists;
use self::packer::{Packer, Packing};
use super::Decision;
use crate::rules::{AttackerId, Block, BlockerId, Model, Play, Score, bits};

/// With more, a table costs more than a relaxation.
const MAX_BLOCKERS: usize = 8;
const MAX_ATTACKERS: usize = 12;

/// The search, with its buffers. It gives a proved answer or none.
#[derive(Debug, Default)]
pub(super) struct SubsetSearch {
    lists: Lists,
    packer: Packer,
    ceilings: attacks::Ceilings,
}

impl SubsetSearch {
    /// The best block against these attackers, which it gives back if it fails.
    pub fn block(
        &mut self,
        model: &Model,
        attackers: Vec<AttackerId>,
        budget: &mut Budget<'_>,
    ) -> Result<Decision, Vec<AttackerId>> {
        let listed = self.lists.fill(model, &attackers, budget);
        let solve = |()| self.packer.solve(&self.lists, self.lists.everyone(), i32::MIN, budget);
        match listed.and_then(solve) {
            Some(packing) => Ok(self.decide(attackers, &packing)),
            None => Err(attackers),
        }
    }

    fn decide(&self, attackers: Vec<AttackerId>, packing: &Packing) -> Decision {
        let mut blocks = Vec::with_capacity(MAX_BLOCKERS);
        for index in bits(packing.attackers) {
            let attacker = self.lists.attackers[index].0;
            for bit in bits(self.lists.gangs[packing.gang(index)].blockers.into()) {
                blocks.push(Block { attacker, blocker: BlockerId(bit) });
            }
        }
        let score =
            if self.lists.survives(packing.load) { Score(packing.score) } else { Score::LETHAL };
        Decision { play: Play::new(attackers, blocks), score, exact: true, bound: score }
    }
}
