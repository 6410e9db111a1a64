//! All that is known about which positions are lost.

use tiebreak_core::{Budget, Exhausted};

use super::ending::{EndingNode, Endings};
use super::node::Node;
use super::pile::{Backlog, Pile};
use super::pooled::Pooled;
use crate::analysis::table::Table;
use crate::rules::Rules;

#[derive(Debug)]
pub(super) struct Bounds<'a> {
    pub pile: &'a Pile,
    pub pooled: Pooled<'a>,
    pub endings: Endings<'a>,
    /// The positions that were searched in vain, with the misplays that they had.
    refuted: Table<8, u8>,
}

impl<'a> Bounds<'a> {
    pub fn new(pile: &'a Pile, rules: &Rules) -> Self {
        let pooled = Pooled::new(pile, rules.hand_size() * rules.players());
        Self { pile, pooled, endings: Endings::new(pile), refuted: Table::new() }
    }

    /// Whether the position is known to be lost. A play never changes the pooled game, so it is
    /// not asked again `after_a_play`.
    pub fn rule_out(
        &mut self,
        node: &Node,
        after_a_play: bool,
        budget: &mut Budget<'_>,
    ) -> Result<bool, Exhausted> {
        if self.refuted.get(&node.key()) >= Some(node.misplays) {
            return Ok(true);
        }
        budget.spend(1)?;
        Ok(!(after_a_play || self.pooled.is_winnable(node.pool(), budget)?)
            || self.lost_ending(node, budget)?.is_some())
    }

    pub fn lost_ending(
        &mut self,
        node: &Node,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Backlog>, Exhausted> {
        let Node { outlook, left, misplays } = *node;
        let reserve = self.pile.pace(outlook.needed, left).max(0).cast_unsigned();
        self.endings.first_lost(&EndingNode { outlook, left, reserve }, misplays, budget)
    }

    pub fn refute(&mut self, node: &Node) {
        self.refuted.insert(node.key(), node.misplays);
    }
}
