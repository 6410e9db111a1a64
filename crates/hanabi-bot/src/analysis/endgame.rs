//! Exact play over every order of a small pile.
//!
//! A position's value is the number of orders of its pile that lose under best play, counting
//! copies as different cards. One step of the search is one draw: some clues, then a deed.

use tiebreak_core::{Budget, Exhausted};

use super::outlook::{Deed, Outlook};
use crate::rules::{Bag, FATAL_STRIKE, Kind, Kinds, Ply, Tokens, View};

/// A number of orders of the pile.
pub(crate) type Orders = u64;

/// The orders of a larger pile would overflow.
pub(crate) const MAX_PILE: u8 = 20;

/// The number of orders of so many cards.
#[inline]
pub(crate) fn orders(cards: u8) -> Orders {
    const FACTORIALS: [Orders; MAX_PILE as usize + 1] = {
        let mut table = [1; MAX_PILE as usize + 1];
        let mut n = 1;
        while n < table.len() {
            table[n] = table[n - 1] * n as Orders;
            n += 1;
        }
        table
    };
    FACTORIALS[usize::from(cards)]
}

/// A position with the contents of its pile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Node {
    pub outlook: Outlook,
    /// Trash may be left in here: only the needed cards count.
    pub pile: Bag,
    pub pile_size: u8,
    pub strikes: u8,
}

impl Node {
    #[inline]
    pub fn new(view: &View) -> Self {
        let (pile, pile_size, strikes) = (view.undrawn(), view.pile_size(), view.strikes());
        Self { outlook: Outlook::new(view), pile, pile_size, strikes }
    }
}

/// What is known of a node's lost orders.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Known {
    Exactly(Orders),
    AtLeast(Orders),
}

/// Where the search keeps its results. `()` keeps none, which is fastest for a card or two.
pub(crate) trait Memory {
    fn recall(&self, node: &Node) -> Option<Known>;
    fn remember(&mut self, node: &Node, known: Known);
}

impl Memory for () {
    #[inline]
    fn recall(&self, _: &Node) -> Option<Known> {
        None
    }

    #[inline]
    fn remember(&mut self, _: &Node, _: Known) {}
}

impl<M: Memory> Memory for &mut M {
    #[inline]
    fn recall(&self, node: &Node) -> Option<Known> {
        M::recall(self, node)
    }

    #[inline]
    fn remember(&mut self, node: &Node, known: Known) {
        M::remember(self, node, known);
    }
}

/// The search for one game's rules. Its unit of work is one position.
pub(crate) struct Endgame<'a, 'stop, M> {
    view: &'a View,
    memory: M,
    budget: &'a mut Budget<'stop>,
}

impl<'a, 'stop, M: Memory> Endgame<'a, 'stop, M> {
    /// The view's pile has at most [`MAX_PILE`] cards.
    pub fn new(view: &'a View, memory: M, budget: &'a mut Budget<'stop>) -> Self {
        Self { view, memory, budget }
    }

    /// The best move and its lost orders, unless it loses `limit` or more. The pile is not empty.
    pub fn best(&mut self, limit: Orders) -> Result<Option<(Ply, Orders)>, Exhausted> {
        let best = self.best_step(&Node::new(self.view), limit)?;
        Ok(best.map(|(clues, deed, lost)| {
            (if clues > 0 { Ply::Clue } else { deed.ply(self.view, self.view.needed()) }, lost)
        }))
    }

    /// The orders that lose after a legal move.
    pub fn lost_after(&mut self, ply: Ply) -> Result<Orders, Exhausted> {
        let view = self.view;
        let mut lost_drawing = |top| {
            let mut next = *view;
            next.make_drawing(ply, top);
            let all = orders(next.pile_size());
            match next.final_turns() {
                _ if next.is_over() || !next.has_every_card() => {
                    Ok(if next.is_perfect() { 0 } else { all })
                }
                Some(turns) => Ok(Orders::from(!Outlook::new(&next).can_finish_in(turns))),
                None => self.lost(&Node::new(&next), all),
            }
        };
        if ply == Ply::Clue || view.pile_size() == 0 {
            return lost_drawing(view.undrawn().any.lowest());
        }
        view.undrawn().cards().map(|top| lost_drawing(Some(top))).sum()
    }

    /// The share of orders that best play wins, in any position of the game that has a pile.
    pub fn chance(&mut self, node: &Node) -> Result<f32, Exhausted> {
        let all = orders(node.pile_size);
        Ok((all - self.lost(node, all)?) as f32 / all as f32)
    }

    /// Counts a caller's own work against the budget that this search holds.
    pub fn spend(&mut self, units: u64) -> Result<(), Exhausted> {
        self.budget.spend(units)
    }

    fn lost(&mut self, node: &Node, limit: Orders) -> Result<Orders, Exhausted> {
        if node.outlook.needed.is_empty() {
            return Ok(0);
        }
        let limit = limit.min(orders(node.pile_size));
        match self.memory.recall(node) {
            Some(Known::Exactly(lost)) => return Ok(lost.min(limit)),
            Some(Known::AtLeast(lost)) if lost >= limit => return Ok(limit),
            _ => {}
        }
        let lost = self.best_step(node, limit)?.map(|(_, _, lost)| lost);
        self.memory.remember(node, lost.map_or(Known::AtLeast(limit), Known::Exactly));
        Ok(lost.unwrap_or(limit))
    }

    /// The clues and the deed that lose the fewest orders, if that is under `limit`.
    fn best_step(
        &mut self,
        node: &Node,
        mut limit: Orders,
    ) -> Result<Option<(u8, Deed, Orders)>, Exhausted> {
        self.budget.spend(1)?;
        let Node { outlook, pile_size, .. } = *node;
        let (held, held_twice) = outlook.held();
        let spare = held_twice | (held & node.pile.any);
        let floor = self.sure_losses(node, held, spare);
        let has_pace = outlook.needed.len() < pile_size + outlook.players;
        let can_play_pile = pile_size == 1 && self.view.rules().setup().deck_plays;
        let from_pile = if can_play_pile { node.pile.any } else { Kinds::NONE };
        let mut best = None;
        // Of equally good steps the first is kept, so a misplay comes last.
        let must_misplay =
            outlook.tokens == Tokens::FULL && !outlook.own().meets(outlook.playable());
        let first = u8::from(must_misplay);
        for clues in (first..outlook.most_clues() + 1).chain(0..first) {
            let Some(outlook) = outlook.after_clues(clues) else { break };
            let (node, own) = (Node { outlook, ..*node }, outlook.own());
            let may_misplay = self.takes_a_misplay(&outlook);
            let may_discard = has_pace && !(may_misplay && node.strikes + 1 == FATAL_STRIKE);
            let has_trash = outlook.has_trash();
            let mut to_give_up = if may_discard && !has_trash { own & spare } else { Kinds::NONE };
            if may_misplay {
                to_give_up -= outlook.playable();
            }
            let plays = ((own | from_pile) & outlook.playable()).into_iter().map(Deed::Play);
            let trash = (may_discard && has_trash).then_some(Deed::DropTrash);
            for deed in plays.chain(trash).chain(to_give_up.into_iter().map(Deed::GiveUp)) {
                if limit <= floor {
                    return Ok(best);
                }
                let lost = self.lost_by(&node, deed, limit)?;
                if lost < limit {
                    (best, limit) = (Some((clues, deed, lost)), lost);
                }
            }
        }
        Ok(best)
    }

    /// Whether only a misplay gets rid of a card.
    #[inline]
    fn takes_a_misplay(&self, outlook: &Outlook) -> bool {
        outlook.tokens == Tokens::FULL && !self.view.rules().allows_discard_at_full()
    }

    /// Orders that lose whatever is played.
    #[inline]
    fn sure_losses(&self, node: &Node, held: Kinds, spare: Kinds) -> Orders {
        let Node { outlook, pile, pile_size, .. } = *node;
        // All but one of a player's critical cards must be played before the final round.
        let critical = outlook.hands.iter().map(|&hand| (hand & outlook.needed) - spare);
        let surplus = critical.filter(|cards| cards.has_several()).map(|cards| cards.len() - 1);
        if outlook.needed.len() > pile_size + outlook.players
            || !outlook.needed.is_within(held | pile.any)
            || surplus.sum::<u8>() > pile_size
        {
            return orders(pile_size);
        }
        if self.view.rules().setup().deck_plays {
            return 0;
        }
        // The last card is played last, if at all.
        let fatal_at_bottom = (outlook.needed & outlook.needed.predecessors()) - held - pile.twice;
        Orders::from(fatal_at_bottom.len()) * orders(pile_size - 1)
    }

    /// The orders that lose after a deed, summed over the card that it draws.
    fn lost_by(&mut self, node: &Node, deed: Deed, limit: Orders) -> Result<Orders, Exhausted> {
        let outlook = &node.outlook;
        if node.pile_size == 1 {
            let wins = outlook.after(deed, node.pile.any).can_finish_in(outlook.players);
            return Ok(Orders::from(!wins).min(limit));
        }
        let is_misplay = self.takes_a_misplay(outlook) && !matches!(deed, Deed::Play(_));
        let strikes = node.strikes + u8::from(is_misplay);
        let useful = node.pile.any & outlook.after(deed, Kinds::NONE).needed;
        let trash = node.pile_size - node.pile.count(useful);
        let cards = useful.into_iter().map(|card| (Some(card), node.pile.copies(card)));
        let mut lost = 0;
        for (card, copies) in (trash > 0).then_some((None, trash)).into_iter().chain(cards) {
            let outlook = outlook.after(deed, card.map_or(Kinds::NONE, Kind::alone));
            let mut next =
                Node { outlook, pile: node.pile, pile_size: node.pile_size - 1, strikes };
            if let Some(card) = card {
                next.pile.remove(card);
            }
            let copies = Orders::from(copies);
            lost += copies * self.lost(&next, (limit - lost).div_ceil(copies))?;
            if lost >= limit {
                return Ok(limit);
            }
        }
        Ok(lost)
    }
}
