//! A game for two, from one draw to the next.

use arrayvec::ArrayVec;

use crate::analysis::endgame::Node;
use crate::analysis::outlook::Deed;
use crate::rules::{Kind, Kinds, RANKS, Seat, Tokens};

/// Each card of two hands may be played or discarded.
pub(super) type Steps = ArrayVec<Step, 20>;

/// Some clues and a deed, whose card has not been drawn yet.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub clues: u8,
    pub deed: Deed,
    /// The other player is to move, and the pile is still whole.
    pub node: Node,
}

impl Step {
    /// The steps worth a thought. A card that is in one hand only is given up only when the team
    /// can do nothing else, and misplays are left to the exact search.
    pub fn all_from(node: &Node) -> Steps {
        let start = node.outlook;
        let has_pace = start.needed.len() < node.pile_size + start.players;
        let held_twice = start.held().1;
        let (mut steps, mut sacrifices) = (Steps::new(), Steps::new());
        for clues in 0..=start.most_clues() {
            let Some(actor) = start.after_clues(clues) else { break };
            let step = |deed| {
                let outlook = actor.after(deed, Kinds::NONE);
                Self { clues, deed, node: Node { outlook, ..*node } }
            };
            if clues < start.players {
                steps
                    .extend((actor.own() & actor.playable()).into_iter().map(Deed::Play).map(step));
            }
            if !has_pace || actor.tokens == Tokens::FULL {
                continue;
            }
            if actor.has_trash() {
                steps.push(step(Deed::DropTrash));
            } else {
                let giving_up = |cards: Kinds| cards.into_iter().map(Deed::GiveUp).map(step);
                steps.extend(giving_up(actor.own() & held_twice));
                sacrifices.extend(giving_up(actor.own() & node.pile.any));
            }
        }
        if steps.is_empty() { sacrifices } else { steps }
    }

    #[inline]
    pub fn drawer(&self) -> Seat {
        self.node.outlook.to_move.after(1, self.node.outlook.players)
    }

    /// The position after the draw.
    #[inline]
    pub fn drawing(&self, card: Kind) -> Node {
        let mut next = self.node;
        next.outlook.hands[self.drawer().index()] |= card.alone();
        next.pile.remove(card);
        next.pile_size -= 1;
        next
    }

    /// What may be drawn, each with its copies. One card stands for all trash.
    pub fn draws(&self) -> impl Iterator<Item = (Kind, u8)> + use<> {
        let Node { outlook, pile, .. } = self.node;
        let trash = pile.any - outlook.needed;
        let useful = (pile.any - trash).into_iter().map(move |card| (card, pile.copies(card)));
        useful.chain(trash.lowest().map(|card| (card, pile.count(trash))))
    }

    /// The cards that lose the game if they are at the bottom: last copies that others must follow.
    #[inline]
    pub fn fatal_at_bottom(&self) -> Kinds {
        let Node { outlook, pile, .. } = self.node;
        outlook.needed - Kinds::of_height(RANKS) - outlook.held().0 - pile.twice
    }

    /// The chance that none of those is there.
    #[inline]
    pub fn chance_of_a_safe_bottom(&self) -> f32 {
        1.0 - f32::from(self.fatal_at_bottom().len()) / f32::from(self.node.pile_size)
    }
}
