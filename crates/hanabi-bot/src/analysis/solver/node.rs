//! The positions of the whole game, and the steps from one draw to the next.

use arrayvec::ArrayVec;

use super::pile::Pile;
use super::pooled::Pool;
use crate::analysis::outlook::{Deed, Outlook};
use crate::analysis::table::Key;
use crate::rules::{FATAL_STRIKE, Kinds, MAX_PLAYERS, Tokens, View};

/// A round of turns and the first once more, each with at most 7 plays and 6 discards.
const MAX_STEPS: usize = (MAX_PLAYERS + 1) * 13;

#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub outlook: Outlook,
    /// The cards in the pile.
    pub left: u8,
    /// How many more the team can survive. Each is a discard that works at 8 tokens.
    pub misplays: u8,
}

/// Some clues, and then the deed that draws a card.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub clues: u8,
    pub deed: Deed,
}

impl Step {
    pub const fn is_play(self) -> bool {
        matches!(self.deed, Deed::Play(_))
    }
}

impl Node {
    /// The position of a team that wants to play the cards of `goal`.
    pub fn new(view: &View, goal: Kinds) -> Self {
        let misplays = match view.rules().allows_discard_at_full() {
            true => view.pile_size(),
            false => (FATAL_STRIKE - 1).saturating_sub(view.strikes()),
        };
        Self { outlook: Outlook::aiming_at(view, goal), left: view.pile_size(), misplays }
    }

    /// All but the misplays, of which more are never worse.
    #[inline]
    pub fn key(&self) -> Key<8> {
        let Self { outlook, left, .. } = self;
        let counters = [*left, outlook.to_move.0, outlook.tokens.halves(), 0];
        Key::of_cards(outlook, &[u32::from_le_bytes(counters)])
    }

    #[inline]
    pub fn pool(&self) -> Pool {
        Pool { needed: self.outlook.needed, held: self.outlook.held().0, left: self.left }
    }

    /// Whether the game is won, once no draw is left to decide.
    #[inline]
    pub fn result(&self) -> Option<bool> {
        let Self { outlook, left, .. } = self;
        (*left == 0 || outlook.needed.is_empty()).then(|| outlook.can_finish_in(outlook.players))
    }

    /// Every step that could matter. A last copy is never given up, nor any needed card by a
    /// player with trash.
    pub fn steps(&self, pile: &Pile) -> ArrayVec<Step, MAX_STEPS> {
        let Self { outlook: start, left, misplays } = *self;
        let has_pace = pile.pace(start.needed, left) > 0;
        let spare = start.held().1 | pile.to_come(left);
        let mut steps = ArrayVec::new();
        for clues in 0..=start.most_clues() {
            let Some(actor) = start.after_clues(clues) else { break };
            let mut add = |deed| steps.push(Step { clues, deed });
            if clues < start.players {
                let plays = (actor.own() | pile.deck_play(left)) & actor.playable();
                plays.into_iter().map(Deed::Play).for_each(&mut add);
            }
            if has_pace && (actor.tokens < Tokens::FULL || misplays > 0) {
                if actor.has_trash() {
                    add(Deed::DropTrash);
                } else {
                    (actor.own() & spare).into_iter().map(Deed::GiveUp).for_each(add);
                }
            }
        }
        steps
    }

    /// The position after one of its [`steps`](Self::steps).
    #[inline]
    pub fn after(&self, step: Step, pile: &Pile) -> Self {
        let actor = self.outlook.after_clues(step.clues).unwrap_or(self.outlook);
        Self {
            outlook: actor.after(step.deed, pile.top(self.left)),
            left: self.left - 1,
            misplays: self.misplays - u8::from(self.is_misplay(step)),
        }
    }

    #[inline]
    pub fn is_misplay(&self, step: Step) -> bool {
        !step.is_play() && step.clues == 0 && self.outlook.tokens == Tokens::FULL
    }
}
