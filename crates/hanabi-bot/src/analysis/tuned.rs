//! The specification, changed wherever paired decks showed a gain.
//!
//! Players are counted in turns from now, so 0 is "we". A rule with the label of one in
//! [`Spec`](crate::Spec) takes its place.

use tiebreak_core::{Budget, Tiebreak, Trace};

use super::endgame::{Endgame, orders};
use super::outlook::{Deed, Outlook};
use crate::policy::spec::{
    BETTER_DISCARD, BETTER_DRAWER, CHEAP_DISCARD, FULL_TOKENS, LAST_RESORT, LONE_FIVE, NO_TOKENS,
    PLAY,
};
use crate::policy::{Rule, Strategy, adapted};
use crate::rules::{Kind, Kinds, Move, Ply, Tokens, View};

/// Our fast open-hands strategy. Its moves may improve from one release to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tuned;

/// With so few cards in the pile, counting out every order costs less than the rest of the game.
const EXACT_PILE: u8 = 2;
/// A discard is cheap when its badness and the tokens add up to less.
const CHEAP: u16 = 10;

const EXACT: Rule = Rule::new("exact", "no other move wins more orders of the last cards");
const SAVE_PACE: Rule =
    Rule::new("stall.4", "stall: a later player can play, and pace is worth more than tokens");

impl Strategy for Tuned {
    #[inline(always)]
    fn choose(&self, view: &View, trace: &mut impl Trace) -> Move {
        adapted(
            view,
            #[inline(always)]
            |view| Self::decide(view, trace),
        )
    }
}

impl Tuned {
    #[inline(always)]
    pub(crate) fn decide(view: &View, trace: &mut impl Trace) -> Ply {
        if (1..=EXACT_PILE).contains(&view.pile_size())
            && !view.rules().setup().all_or_nothing
            && let Some(ply) = Self::count_out(view)
        {
            return EXACT.decides(ply, trace);
        }
        if can_play(view, 0) {
            if holds_lone_five(view) {
                return LONE_FIVE.decides(Ply::Clue, trace);
            }
            trace.note(PLAY.label, PLAY.text);
            let only = (view.hand_after(0) & view.playable()).only();
            return only.or_else(|| card_to_play(view, trace)).map_or(Ply::Clue, Ply::Play);
        }
        if view.tokens() == Tokens::FULL {
            return FULL_TOKENS.decides(Ply::Clue, trace);
        }
        if view.clues() == 0 {
            return discard(view, NO_TOKENS, trace);
        }
        if should_save_pace(view) {
            return SAVE_PACE.decides(Ply::Clue, trace);
        }
        if next_player_should_draw(view) {
            return BETTER_DRAWER.decides(Ply::Clue, trace);
        }
        let badness = least_badness(view, 0);
        if badness + u16::from(view.clues()) < CHEAP {
            return discard(view, CHEAP_DISCARD, trace);
        }
        if within_reach(view).any(|p| can_play(view, p) || least_badness(view, p) < badness) {
            return BETTER_DISCARD.decides(Ply::Clue, trace);
        }
        discard(view, LAST_RESORT, trace)
    }

    /// The best move over a pile of a card or two, unless every order loses.
    fn count_out(view: &View) -> Option<Ply> {
        let all = orders(view.pile_size());
        Endgame::new(view, (), &mut Budget::unlimited())
            .best(all)
            .ok()
            .flatten()
            .map(|(ply, _)| ply)
    }
}

#[inline]
fn can_play(view: &View, player: u8) -> bool {
    view.hand_after(player).meets(view.playable())
}

/// The players whose turn our tokens can bring on without a discard.
#[inline]
fn within_reach(view: &View) -> impl Iterator<Item = u8> + use<> {
    1..view.players().min(view.clues() + 1)
}

/// A last 5 can as well be played in the final round, which leaves a draw to the others.
#[inline]
fn holds_lone_five(view: &View) -> bool {
    view.missing().is_empty()
        && view.useful_after(0).only().is_some_and(Kind::finishes_suit)
        && view.pace() < view.players().cast_signed()
        && view.pile_size() > 0
        && view.clues() > 0
}

#[inline]
fn card_to_play(view: &View, trace: &mut impl Trace) -> Option<Kind> {
    let (own, critical, held) = (view.useful_after(0), view.critical(), view.held());
    let must_hurry = view.pile_size() == 0
        || (view.pile_size() <= view.players() && (own & critical).has_several());
    let finishing = view.final_turns().map_or(Kinds::NONE, |turns| {
        let after = |card| Outlook::new(view).after(Deed::Play(card), Kinds::NONE);
        let plays = (own & view.playable()).into_iter();
        plays.filter(|&card| after(card).can_finish_in(turns.saturating_sub(1))).collect()
    });
    Tiebreak::<Kind>::new("play")
        .prefer("lets the final round finish", |card| finishing.contains(*card))
        .prefer("critical with time short", |card| must_hurry && critical.contains(*card))
        .prefer("its successor is in a hand", |card| held.any.predecessors().contains(*card))
        .lowest("rank", |card| card.height())
        .prefer("critical", |card| critical.contains(*card))
        .avoid("visible in another hand", |card| held.twice.contains(*card))
        .named(|card| view.name(*card))
        .best(own & view.playable(), trace)
}

/// Late in the game, a clue that brings on a play saves pace but spends the tokens that the last
/// cards will need. The more cards are stuck behind missing ones, the more tokens they need.
///
/// The weights were fitted to games that were played out both ways from such turns.
#[inline]
fn should_save_pace(view: &View) -> bool {
    if view.pace() >= view.players().cast_signed() + 2 {
        return false;
    }
    let Some(distance) = within_reach(view).find(|&player| can_play(view, player)) else {
        return false;
    };
    let missing = view.missing();
    let stuck = (missing.and_above() & view.needed()) - missing;
    let ease = (view.clues() + view.useful_after(0).len() - distance).cast_signed();
    missing.is_empty()
        || view.pace() <= 0
        || 3 * (ease - view.pace()) > 2 * stuck.len().cast_signed()
}

/// With tokens to spare, the emptier hand should take the next card.
#[inline]
fn next_player_should_draw(view: &View) -> bool {
    let own = view.useful_after(0);
    // Most turns are settled without counting cards.
    !own.is_empty()
        && view.clues() + view.rules().hand_size() >= Tokens::FULL.whole()
        && !view.trash_after(1).is_empty()
        && view.needed().meets(view.undrawn().any)
        && own.len() > view.useful_after(1).len()
        && view.clues() + own.len() >= Tokens::FULL.whole()
}

/// The specification's badness of a player's best discard. Their own second copy is trash.
#[inline]
fn least_badness(view: &View, player: u8) -> u16 {
    let hand = view.hand_after(player);
    let highest_rank = |cards: Kinds| u16::from(cards.highest().map_or(0, Kind::height));
    if !view.trash_after(player).is_empty() {
        1
    } else if hand.meets(view.held().twice) {
        8 - u16::from(view.players())
    } else if !hand.is_within(view.critical()) {
        80 - 10 * highest_rank(hand - view.critical())
    } else {
        600 - 100 * highest_rank(hand)
    }
}

#[inline]
fn discard(view: &View, rule: Rule, trace: &mut impl Trace) -> Ply {
    trace.note(rule.label, rule.text);
    if let Some(card) = view.trash_after(0).lowest() {
        trace.note("discard", format_args!("{} is trash", view.name(card)));
        return Ply::Discard(card);
    }
    let missing_under = |card: &Kind| (view.missing() & card.under()).len();
    Tiebreak::<Kind>::new("discard")
        .prefer("visible in another hand", |card| view.held().twice.contains(*card))
        .avoid("critical", |card| view.critical().contains(*card))
        .highest("rank", |card| card.height())
        .highest("missing cards under it", missing_under)
        .named(|card| view.name(*card))
        .best(view.hand_after(0), trace)
        .map_or(Ply::Clue, Ply::Discard)
}
