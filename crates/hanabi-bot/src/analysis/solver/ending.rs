//! An easier game: only the cards that must wait for a late draw, from that draw on.
//!
//! Hands have any size, a player may discard at 8 tokens, and a card that will be drawn before
//! then is in every hand at once. Every other card counts as played, without a clue to reach it.
//! What cannot be won there cannot be won at all, and many positions share one ending. The search
//! of an ending consults the shorter ones in turn.

use arrayvec::ArrayVec;
use tiebreak_core::{Budget, Exhausted};

use super::pile::{Backlog, Pile};
use crate::analysis::outlook::{Deed, Outlook};
use crate::analysis::table::{Key, Table};
use crate::rules::{MAX_CARDS, Seat, Tokens};

/// An ending that starts within so many draws of the end is always worth a look.
const SHORT: u8 = 4;

/// A position with the refunds that it can still collect on turns without a play. In the true
/// game that is its pace.
#[derive(Clone, Copy, Debug)]
pub(super) struct EndingNode {
    pub outlook: Outlook,
    pub left: u8,
    pub reserve: u8,
}

/// What is known of an ending at each number of tokens, since more are never worse.
#[derive(Clone, Copy, Debug, Default)]
struct TokenBounds {
    lost_up_to: Option<Tokens>,
    won_from: Option<Tokens>,
}

#[derive(Debug)]
pub(super) struct Endings<'a> {
    pile: &'a Pile,
    table: Table<8, TokenBounds>,
    /// Endings with more turns to spare than this are taken to be won.
    pub max_slack: i8,
}

impl<'a> Endings<'a> {
    pub fn new(pile: &'a Pile) -> Self {
        Self { pile, table: Table::new(), max_slack: 2 }
    }

    /// The shortest ending that is lost from here, if so many more misplays are allowed.
    pub fn first_lost(
        &mut self,
        from: &EndingNode,
        misplays: u8,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Backlog>, Exhausted> {
        let EndingNode { outlook, left, .. } = *from;
        let is_worth_a_look = |backlog: &Backlog| {
            let is_tight = backlog.place < SHORT || backlog.slack() <= self.max_slack;
            is_tight
                && backlog.place + 1 < left
                && self.pile.deck_play(backlog.place + 1).is_empty()
        };
        let backlogs = self.pile.backlogs(outlook.needed, outlook.held().0, left);
        let backlogs: ArrayVec<_, MAX_CARDS> = backlogs.filter(is_worth_a_look).collect();
        for &backlog in backlogs.iter().rev() {
            if backlog.slack() < 0 || !self.can_reach_win(from, misplays, backlog, budget)? {
                return Ok(Some(backlog));
            }
        }
        Ok(None)
    }

    /// Tries the best that a position can have become when a backlog's card has just been drawn.
    ///
    /// Who draws it depends only on how many clues are given until then, and each clue comes out
    /// of the team's *credit*: its tokens and the refunds to come. Credit that does not fit into
    /// the ending has to be spent on clues too, unless it is wasted at 8 tokens by a misplay or by
    /// finishing a suit.
    fn can_reach_win(
        &mut self,
        from: &EndingNode,
        misplays: u8,
        backlog: Backlog,
        budget: &mut Budget<'_>,
    ) -> Result<bool, Exhausted> {
        let mut start = from.outlook;
        let (players, slack) = (start.players, backlog.slack().cast_unsigned());
        let (refund, clue, full) =
            (start.refund.halves(), Tokens::ONE.halves(), Tokens::FULL.halves());
        let early_fives = ((start.needed - backlog.cards) & start.bonus_cards()).len();
        let credit = start.tokens.halves() + refund * (from.reserve + early_fives);
        let room = full + refund * (slack + early_fives + misplays);
        let fewest_clues = credit.saturating_sub(room).div_ceil(clue);

        let drawn = self.pile.between(from.left, backlog.place + 1);
        start.hands[..players.into()].iter_mut().for_each(|hand| *hand |= drawn);
        start.needed = backlog.cards;
        for clues in fewest_clues..fewest_clues + players {
            let Some(credit) = credit.checked_sub(clues * clue) else { break };
            let drawer = Seat((start.to_move.0 + from.left - backlog.place - 1 + clues) % players);
            let mut outlook = start;
            outlook.hands[drawer.index()] |= self.pile.top(backlog.place + 1);
            outlook.to_move = drawer.after(1, players);
            outlook.tokens = Tokens::at_most(credit);
            let reserve = (credit.saturating_sub(full).div_ceil(refund)).min(slack);
            if self.is_won(&EndingNode { outlook, left: backlog.place, reserve }, budget)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn is_won(&mut self, ending: &EndingNode, budget: &mut Budget<'_>) -> Result<bool, Exhausted> {
        let EndingNode { outlook, left, reserve } = *ending;
        if left == 0 || outlook.needed.is_empty() {
            return Ok(outlook.can_finish_in(outlook.players));
        }
        let key =
            Key::of_cards(&outlook, &[u32::from_le_bytes([left, outlook.to_move.0, reserve, 0])]);
        let mut known = self.table.get(&key).unwrap_or_default();
        if known.lost_up_to >= Some(outlook.tokens) {
            return Ok(false);
        }
        if known.won_from.is_some_and(|tokens| tokens <= outlook.tokens) {
            return Ok(true);
        }
        budget.spend(1)?;
        // Any turn without a play may waste its refund here.
        let is_won = self.first_lost(ending, reserve, budget)?.is_none()
            && self.has_winning_step(ending, budget)?;
        *if is_won { &mut known.won_from } else { &mut known.lost_up_to } = Some(outlook.tokens);
        self.table.insert(key, known);
        Ok(is_won)
    }

    fn has_winning_step(
        &mut self,
        ending: &EndingNode,
        budget: &mut Budget<'_>,
    ) -> Result<bool, Exhausted> {
        let EndingNode { outlook: start, left, reserve } = *ending;
        let (top, pace) = (self.pile.top(left), self.pile.pace(start.needed, left));
        for actor in (0..start.players).map_while(|clues| start.after_clues(clues)) {
            for card in (actor.own() | self.pile.deck_play(left)) & actor.playable() {
                let outlook = actor.after(Deed::Play(card), top);
                // The true game may have had room for this refund, having collected others later.
                let has_overflowed =
                    actor.bonus_cards().contains(card) && actor.tokens == Tokens::FULL;
                let reserve = (reserve + u8::from(has_overflowed)).min(pace.cast_unsigned());
                if self.is_won(&EndingNode { outlook, left: left - 1, reserve }, budget)? {
                    return Ok(true);
                }
            }
            if pace > 0 {
                let mut outlook = actor.after(Deed::DropTrash, top);
                if reserve == 0 {
                    outlook.tokens = actor.tokens;
                }
                // A turn that plays a card from outside the ending collects nothing.
                let reserve = reserve - u8::from(outlook.tokens > actor.tokens);
                let reserve = reserve.min(pace.cast_unsigned() - 1);
                if self.is_won(&EndingNode { outlook, left: left - 1, reserve }, budget)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}
