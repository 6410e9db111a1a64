//! The specification, changed wherever paired decks showed a gain.

use tiebreak_core::{Budget, Tiebreak, Trace};

use super::endgame::{Endgame, orders};
use super::{Rule, Strategy};
use crate::rules::{Kind, Move, Ply, Tokens, View};

/// Our fast open-hands strategy. Its moves may improve from one release to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tuned;

/// With so few cards in the pile, counting out every order is cheap enough.
const EXACT_PILE: u8 = 2;

const EXACT: Rule = Rule::new("exact", "no move wins more orders of the last cards");
const LONE_FIVE: Rule =
    Rule::new("hold.1", "stall: our one useful card is a 5, and every needed card is in a hand");
const PLAY: Rule = Rule::new("play", "we hold a playable card");
const FULL_TOKENS: Rule = Rule::new("tokens.8", "clue: no discard is allowed at 8 tokens");
const NO_TOKENS: Rule = Rule::new("tokens.0", "discard: there is no token for a clue");
const BETTER_DRAWER: Rule =
    Rule::new("stall.2", "stall: the next player has more room for the useful cards to come");
const SAVE_PACE: Rule = Rule::new("stall.4", "stall: pace is short, and a later player can play");
const CHEAP_DISCARD: Rule = Rule::new("close.1", "discard: badness plus tokens is under 10");
const BETTER_DISCARD: Rule =
    Rule::new("close.2", "clue: a later player has a play or a better discard");
const LAST_RESORT: Rule = Rule::new("close.3", "discard: nobody within reach can do better");

impl Strategy for Tuned {
    #[inline(always)]
    fn choose(&self, view: &View, trace: &mut impl Trace) -> Move {
        view.move_of(Self::decide(view, trace))
    }
}

impl Tuned {
    #[inline(always)]
    pub(crate) fn decide(view: &View, trace: &mut impl Trace) -> Ply {
        let pile = view.pile_size();
        if (1..=EXACT_PILE).contains(&pile)
            && let Ok(Some((ply, _))) =
                Endgame::new(view, (), &mut Budget::unlimited()).best(orders(pile))
        {
            return EXACT.decides(ply, trace);
        }
        let own = view.hand_after(0) & view.needed();
        let (critical, clues, players) = (view.critical(), view.clues(), view.players());
        let in_endgame = view.pace() < players.cast_signed();
        if own.meets(view.playable()) {
            if in_endgame
                && pile > 0
                && clues > 0
                && own.only().is_some_and(Kind::finishes_suit)
                && view.needed().is_within(view.held().any)
            {
                return LONE_FIVE.decides(Ply::Clue, trace);
            }
            trace.note(PLAY.label, PLAY.text);
            let must_hurry = pile == 0 || (pile <= players && (own & critical).has_several());
            return Tiebreak::<Kind>::new("play")
                .prefer("critical with time short", |card| must_hurry && critical.contains(*card))
                .lowest("rank", |card| card.height())
                .prefer("critical", |card| critical.contains(*card))
                .avoid("visible in another hand", |card| view.held().twice.contains(*card))
                .named(|card| view.name(*card))
                .best(own & view.playable(), trace)
                .map_or(Ply::Clue, Ply::Play);
        }
        if view.tokens() == Tokens::FULL {
            return FULL_TOKENS.decides(Ply::Clue, trace);
        }
        let (badness, card) = least_bad(view, 0);
        let discard = card.map_or(Ply::Clue, Ply::Discard);
        if clues == 0 {
            return NO_TOKENS.decides(discard, trace);
        }
        let next = view.hand_after(1) & view.needed();
        if clues + own.len() >= 8
            && view.needed().meets(view.undrawn().any)
            && (next.is_empty() || (own & critical).len() >= (next & critical).len() + 2)
            && !view.trash_after(1).is_empty()
        {
            return BETTER_DRAWER.decides(Ply::Clue, trace);
        }
        let mut reach = 1..=clues.min(players - 1);
        let can_play = |player| view.hand_after(player).meets(view.playable());
        if in_endgame && reach.clone().any(can_play) {
            SAVE_PACE.decides(Ply::Clue, trace)
        } else if badness + u16::from(clues) < 10 {
            CHEAP_DISCARD.decides(discard, trace)
        } else if reach.any(|player| can_play(player) || least_bad(view, player).0 < badness) {
            BETTER_DISCARD.decides(Ply::Clue, trace)
        } else {
            LAST_RESORT.decides(discard, trace)
        }
    }
}

#[inline]
fn least_bad(view: &View, player: u8) -> (u16, Option<Kind>) {
    let hand = view.hand_after(player);
    if let Some(card) = view.trash_after(player).lowest() {
        (1, Some(card))
    } else if let Some(card) = (hand & view.held().twice).lowest() {
        (8 - u16::from(view.players()), Some(card))
    } else if let Some(card) = (hand - view.critical()).highest() {
        (80 - 10 * u16::from(card.height()), Some(card))
    } else {
        (600 - 100 * u16::from(hand.highest().map_or(0, Kind::height)), hand.highest())
    }
}
