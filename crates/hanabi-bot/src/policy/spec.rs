//! The cheating strategy of Py-Hanabi, rule by rule in its own order.

use tiebreak_core::{Tiebreak, Trace};

use super::{Rule, Strategy, adapted};
use crate::rules::{Kind, Kinds, Move, Ply, Tokens, View};

/// The open-hands strategy that Maximilian Kessler wrote down for Py-Hanabi, as a summary of
/// Floris van Doorn's `cheater`. The crate's manual lists the rulings that complete it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spec;

pub const LONE_FIVE: Rule =
    Rule::new("hold.1", "stall: our one useful card is a 5, and every needed card is in a hand");
const LONE_FOUR: Rule = Rule::new(
    "hold.2",
    "stall: our one useful card is a 4, and its 5 waits behind a critical play",
);
const LAST_DRAW: Rule =
    Rule::new("hold.3", "stall: the last draw should go to a player with two critical cards");
const HAND_OVER: Rule =
    Rule::new("hold.4", "stall: a player with nothing else to do can play our 4");
pub const PLAY: Rule = Rule::new("play", "we hold a playable card");
pub const FULL_TOKENS: Rule = Rule::new("tokens.8", "clue: no discard is allowed at 8 tokens");
pub const NO_TOKENS: Rule = Rule::new("tokens.0", "discard: there is no token for a clue");
const CONNECTING_CARD: Rule = Rule::new(
    "stall.1",
    "stall: two cards are left, and we hold the successor of a missing low one",
);
pub const BETTER_DRAWER: Rule =
    Rule::new("stall.2", "stall: the next player has more room for the useful cards to come");
const ONE_CARD_LEFT: Rule = Rule::new("stall.3", "stall: it is the endgame and one card is left");
const NOBODY_DISCARDS: Rule = Rule::new("stall.4", "stall: this round can pass without a discard");
pub const CHEAP_DISCARD: Rule = Rule::new("close.1", "discard: badness plus tokens is under 10");
pub const BETTER_DISCARD: Rule =
    Rule::new("close.2", "clue: a later player has a play or a better discard");
pub const LAST_RESORT: Rule = Rule::new("close.3", "discard: nobody within reach can do better");

impl Strategy for Spec {
    fn choose(&self, view: &View, trace: &mut impl Trace) -> Move {
        adapted(view, |view| Terms(view).decide(trace))
    }
}

/// The specification's terms. Players are counted in turns from now, so 0 is "we".
#[derive(Clone, Copy)]
struct Terms<'a>(&'a View);

impl Terms<'_> {
    fn decide(self, trace: &mut impl Trace) -> Ply {
        let Self(view) = self;
        trace.note(
            "pace",
            format_args!(
                "pace {}, modified pace {}, endgame {}",
                view.pace(),
                self.modified_pace(),
                self.endgame()
            ),
        );
        if !self.playable(0).is_empty() {
            if let Some(stall) = self.stall_with_a_play() {
                return stall.decides(Ply::Clue, trace);
            }
            trace.note(PLAY.label, PLAY.text);
            return self.card_to_play(trace).map_or(Ply::Clue, Ply::Play);
        }
        if view.tokens() == Tokens::FULL {
            return FULL_TOKENS.decides(Ply::Clue, trace);
        }
        if view.clues() == 0 {
            return self.discard(NO_TOKENS, trace);
        }
        if let Some(stall) = self.stall_without_a_play() {
            return stall.decides(Ply::Clue, trace);
        }
        let badness = self.least_badness(0);
        if badness.saturating_add(view.clues().into()) < 10 {
            return self.discard(CHEAP_DISCARD, trace);
        }
        let does_better = |p| !self.playable(p).is_empty() || self.least_badness(p) < badness;
        if self.others().take(view.clues().into()).any(does_better) {
            return BETTER_DISCARD.decides(Ply::Clue, trace);
        }
        self.discard(LAST_RESORT, trace)
    }

    fn stall_with_a_play(self) -> Option<Rule> {
        let Self(view) = self;
        if !self.in_endgame() || view.pile_size() == 0 || view.clues() == 0 {
            return None;
        }
        let card = self.playable(0).only()?;
        let holds_five = |player: &u8| view.useful_after(*player).meets(card.alone().successors());
        if view.useful_after(0).has_several() {
            let taker = self.others().find(|&player| view.useful_after(player) == card.alone())?;
            let five_comes_later = (taker + 1..=view.players()).any(|player| holds_five(&player));
            return (card.height() == 4 && five_comes_later).then_some(HAND_OVER);
        }
        let has_critical_play = |player| self.playable(player).meets(view.critical());
        if card.height() == 5 && view.missing().is_empty() {
            Some(LONE_FIVE)
        } else if card.height() == 4 && self.others().filter(holds_five).any(has_critical_play) {
            Some(LONE_FOUR)
        } else if view.pile_size() == 1 && self.others().any(|p| self.critical(p).has_several()) {
            Some(LAST_DRAW)
        } else {
            None
        }
    }

    fn card_to_play(self, trace: &mut impl Trace) -> Option<Kind> {
        let Self(view) = self;
        let is_critical = |card: &Kind| view.critical().contains(*card);
        let with_a_play = (0..view.players()).filter(|&p| !self.playable(p).is_empty()).count();
        let is_second_last_round = usize::from(view.pile_size()) <= with_a_play;
        let must_hurry = is_second_last_round && self.critical(0).has_several();
        Tiebreak::<Kind>::new("play")
            .prefer("critical in the final round", |card| {
                view.pile_size() == 0 && is_critical(card)
            })
            .prefer("one of two criticals in the second last round", |card| {
                must_hurry && is_critical(card)
            })
            .lowest("rank", |card| card.height())
            .prefer("critical", is_critical)
            .avoid("visible in another hand", |card| self.held_by_others().contains(*card))
            .lowest("suit index", |card| card.suit())
            .named(|card| view.name(*card))
            .best(self.playable(0), trace)
    }

    fn stall_without_a_play(self) -> Option<Rule> {
        let Self(view) = self;
        let connecting = (view.missing() & Kinds::up_to_height(3)).successors();
        if view.pile_size() == 2 && view.useful_after(0).meets(connecting) {
            return Some(CONNECTING_CARD);
        }
        let next_has_room = view.useful_after(1).is_empty()
            || (self.critical(0).len() >= self.critical(1).len() + 2
                && !view.hand_after(1).is_within(view.needed()));
        if view.clues() + view.useful_after(0).len() >= 8
            && view.needed().meets(view.undrawn().any)
            && next_has_room
        {
            return Some(BETTER_DRAWER);
        }
        if self.in_endgame() && view.pile_size() == 1 {
            return Some(ONE_CARD_LEFT);
        }
        let without_a_play = (0..view.players()).filter(|&p| self.playable(p).is_empty()).count();
        let waits_for_low_card =
            view.missing().lowest().is_some_and(|card| card.height().cast_signed() < view.pace());
        (without_a_play <= view.clues().into() && !waits_for_low_card).then_some(NOBODY_DISCARDS)
    }

    fn discard(self, rule: Rule, trace: &mut impl Trace) -> Ply {
        trace.note(rule.label, rule.text);
        Tiebreak::<Kind>::new("discard")
            .lowest("badness", |card| self.badness(*card))
            .lowest("rank", |card| card.height())
            .lowest("suit index", |card| card.suit())
            .named(|card| self.0.name(*card))
            .best(self.0.hand_after(0), trace)
            .map_or(Ply::Clue, Ply::Discard)
    }

    fn badness(self, card: Kind) -> u16 {
        let Self(view) = self;
        let rank = u16::from(card.height());
        if !view.needed().contains(card) {
            1
        } else if view.held().twice.contains(card) {
            8 - u16::from(view.players())
        } else if !view.critical().contains(card) {
            80 - 10 * rank
        } else {
            600 - 100 * rank
        }
    }

    fn least_badness(self, player: u8) -> u16 {
        let cards = self.0.hand_after(player).into_iter();
        cards.map(|card| self.badness(card)).min().unwrap_or(u16::MAX)
    }

    fn modified_pace(self) -> i8 {
        let idle = (0..self.0.players()).filter(|&player| self.0.useful_after(player).is_empty());
        self.0.pace() - idle.count() as i8
    }

    fn endgame(self) -> i8 {
        self.0.needed().len().cast_signed() - self.0.pile_size().cast_signed()
    }

    fn in_endgame(self) -> bool {
        self.endgame() >= 0
    }

    fn others(self) -> impl Iterator<Item = u8> + use<> {
        1..self.0.players()
    }

    fn playable(self, player: u8) -> Kinds {
        self.0.hand_after(player) & self.0.playable()
    }

    fn critical(self, player: u8) -> Kinds {
        self.0.hand_after(player) & self.0.critical()
    }

    fn held_by_others(self) -> Kinds {
        self.others().fold(Kinds::NONE, |held, player| held | self.0.hand_after(player))
    }
}
