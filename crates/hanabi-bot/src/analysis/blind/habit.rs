//! The rules of thumb by which a player plays, clues or discards.

use super::common::Slot;
use super::turn::{Intent, Turn};
use crate::policy::Rule;
use crate::rules::{FATAL_STRIKE, Kind, Kinds, RANKS, Seat};

const PLAY: Rule = Rule::new("play", "we know that this card is playable");
const LAST_CHANCE: Rule =
    Rule::new("gamble.1", "play: it is our last turn, and a miss costs nothing");
const GAMBLE: Rule =
    Rule::new("gamble.2", "play: the card is likely playable, and no loss if it is not");
const NO_CHOICE: Rule =
    Rule::new("gamble.3", "play: no discard is allowed, and no clue would be true");
const UNKNOWN_PLAY: Rule =
    Rule::new("clue.1", "clue: a player holds a playable card and knows of none");
const FULL_TOKENS: Rule = Rule::new("tokens.8", "clue: no discard is allowed at 8 tokens");
const SAVE_PACE: Rule =
    Rule::new("clue.2", "clue: a later player can play, and pace is worth more than tokens");
const WORTH_A_TOKEN: Rule =
    Rule::new("clue.3", "clue: the others have much to learn, or our best discard is a risk");
const DISCARD: Rule = Rule::new("discard", "discard: this card is the least likely to be missed");

/// A gamble is taken if its chance, less so many times its risk, is above the odds for so many strikes.
const GAMBLE_CAUTION: f32 = 4.0;
const GAMBLE_ODDS: [f32; 2] = [0.72, 0.85];
/// The chance for which a last turn is better spent on a gamble than on a helpful clue.
const LAST_GAMBLE_ODDS: f32 = 0.72;

// What it costs to lose a card, in points: a last copy and each card above it, one of two copies and
// each card above it, one of three, and a card that another player holds too.
const LAST_COPY: [f32; 2] = [1.0, 0.8];
const SECOND_COPY: [f32; 2] = [0.07, 0.07];
const THIRD_COPY: f32 = 0.03;
const DUPLICATE: f32 = 0.012;
/// What it costs besides to discard a card that could be played.
const LOST_TEMPO: f32 = 0.03;

// What speaks for playing a card first, against being one rank lower.
const UNBLOCKS_ANOTHER: f32 = 4.5;
const UNBLOCKS_OURS: f32 = 1.0;
const HELD_ELSEWHERE: f32 = -0.3;

/// More pace than this, as under `allOrNothing`, changes nothing.
const AMPLE_PACE: i8 = 17;

/// When a token is spent that nobody is waiting for. Each weight is in tokens.
struct Thrift {
    /// A clue is given when the tokens and all below come to more.
    threshold: f32,
    /// For each point that our best discard risks.
    risk: f32,
    /// For each card of another hand that may be needed and is not known.
    unknown: f32,
    /// If the others know of neither a play nor trash.
    helpless: f32,
    /// For each needed card that we hold more than the next player, who would draw instead.
    load: f32,
    pace: f32,
    /// In the endgame: what a discard in hand is worth, and a card that is stuck behind a missing one.
    late_pace: f32,
    stuck: f32,
}

const PAIR: Thrift = Thrift {
    threshold: 6.5,
    risk: 15.0,
    unknown: 1.3,
    helpless: -0.8,
    load: 1.5,
    pace: -0.57,
    late_pace: 0.7,
    stuck: 1.0,
};
const TEAM: Thrift = Thrift {
    threshold: 7.5,
    risk: 30.0,
    unknown: 0.5,
    helpless: 1.0,
    load: 1.0,
    pace: 0.0,
    late_pace: 1.0,
    stuck: 0.67,
};

impl Turn<'_> {
    pub(super) fn habit(&self) -> (Rule, Intent) {
        let common = self.common;
        let clues = common.tokens.whole();
        let sure = self.hand.iter().filter(|slot| slot.belief.is_within(common.playable()));
        if let Some((slot, _)) = best_by(sure, |slot| self.mean(slot, |card| self.urgency(card))) {
            return (PLAY, Intent::Play(slot.index));
        }
        if let Some((rule, slot)) = self.gamble() {
            return (rule, Intent::Play(slot.index));
        }
        let Some(slot) = self.best_discard() else { return (FULL_TOKENS, Intent::Clue) };
        let rule = if clues == 0 {
            None
        } else if common.others().any(|seat| self.has_unknown_play(seat)) {
            Some(UNKNOWN_PLAY)
        } else if !self.can_discard() {
            Some(FULL_TOKENS)
        } else if self.should_save_pace() {
            Some(SAVE_PACE)
        } else {
            self.is_clue_worth_a_token(self.risk(slot)).then_some(WORTH_A_TOKEN)
        };
        rule.map_or((DISCARD, Intent::Discard(slot.index)), |rule| (rule, Intent::Clue))
    }

    /// What to do where the variant has no clue for the number that is to be signalled.
    pub(super) fn without_a_clue(&self) -> (Rule, Intent) {
        if let Some(slot) = self.best_discard().filter(|_| self.can_discard()) {
            return (DISCARD, Intent::Discard(slot.index));
        }
        let harmless = |slot: &Slot| self.chance(slot, self.common.playable()) - self.risk(slot);
        (
            NO_CHOICE,
            best_by(self.hand.iter(), harmless)
                .map_or(Intent::Clue, |(slot, _)| Intent::Play(slot.index)),
        )
    }

    fn can_play(&self, seat: Seat) -> bool {
        self.seen[seat.index()].meets(self.common.playable())
    }

    fn has_unknown_play(&self, seat: Seat) -> bool {
        self.can_play(seat) && !self.common.knows_a_play(seat)
    }

    /// In Up or Down a miss might turn a stack the wrong way, so there are no gambles.
    fn gamble(&self) -> Option<(Rule, &Slot)> {
        let (common, setup) = (self.common, self.common.rules.setup());
        if common.strikes + 1 >= FATAL_STRIKE || common.rules.is_two_way() {
            return None;
        }
        let chance = |slot: &Slot| self.chance(slot, common.playable());
        let (rule, best, least) =
            if common.pile_size == 0 && !setup.all_or_nothing && !setup.speedrun {
                let mut later = common.others().take(common.final_turns.saturating_sub(1).into());
                let may_help =
                    common.tokens.whole() > 0 && later.any(|seat| self.has_unknown_play(seat));
                (
                    LAST_CHANCE,
                    best_by(self.hand.iter(), chance),
                    if may_help { LAST_GAMBLE_ODDS } else { 0.0 },
                )
            } else {
                let miss =
                    |card| if common.playable().contains(card) { 0.0 } else { self.loss(card) };
                let worth = |slot: &Slot| chance(slot) - GAMBLE_CAUTION * self.mean(slot, miss);
                (GAMBLE, best_by(self.hand.iter(), worth), GAMBLE_ODDS[usize::from(common.strikes)])
            };
        best.filter(|&(_, worth)| worth > least).map(|(slot, _)| (rule, slot))
    }

    const fn thrift(&self) -> &'static Thrift {
        if self.common.rules.players() == 2 { &PAIR } else { &TEAM }
    }

    /// The rule `stall.4` of [`Tuned`](crate::Tuned), with what we know of our hand.
    fn should_save_pace(&self) -> bool {
        let (common, thrift) = (self.common, self.thrift());
        let (clues, pace) = (common.tokens.whole(), common.pace());
        let waiting = common.others().take(clues.into()).position(|seat| self.can_play(seat));
        let Some(between) = waiting.filter(|_| pace < common.rules.players().cast_signed() + 2)
        else {
            return false;
        };
        let missing = common.needed - self.held - self.identified();
        let stuck = (missing.and_above() & common.needed) - missing;
        let ease = f32::from(clues - 1 - between as u8) + self.load();
        missing.is_empty()
            || pace <= 0
            || ease > thrift.late_pace * f32::from(pace) + thrift.stuck * f32::from(stuck.len())
    }

    fn is_clue_worth_a_token(&self, risk: f32) -> bool {
        let (common, thrift) = (self.common, self.thrift());
        let need = |seat| {
            let is_open =
                |slot: &&Slot| slot.belief.meets(common.needed) && slot.belief.has_several();
            let is_helpless = !common.knows_a_play(seat) && common.known_trash(seat).is_empty();
            thrift.unknown * common.hand(seat).iter().filter(is_open).count() as f32
                + thrift.helpless * f32::from(is_helpless)
        };
        let players = common.rules.players();
        let next_load = (self.seen[common.to_move.after(1, players).index()] & common.needed).len();
        let worth = f32::from(common.tokens.whole())
            + thrift.risk * risk
            + common.others().map(need).sum::<f32>() / f32::from(players - 1)
            + thrift.load * (self.load() - f32::from(next_load))
            + thrift.pace * f32::from(common.pace().min(AMPLE_PACE));
        worth > thrift.threshold
    }

    /// How many needed cards we hold, on average.
    fn load(&self) -> f32 {
        self.hand.iter().map(|slot| self.chance(slot, self.common.needed)).sum()
    }

    fn identified(&self) -> Kinds {
        self.hand.iter().filter_map(|slot| slot.belief.only()).collect()
    }

    /// Trash that everyone knows of goes first, since it can carry a signal.
    pub(super) fn best_discard(&self) -> Option<&Slot> {
        let trash = self.common.known_trash(self.common.to_move);
        let ease =
            |slot: &Slot| -self.risk(slot) - LOST_TEMPO * self.chance(slot, self.common.playable());
        let known = self.hand.iter().find(|slot| trash.contains(&slot.index));
        known.or_else(|| best_by(self.hand.iter(), ease).map(|(slot, _)| slot))
    }

    fn risk(&self, slot: &Slot) -> f32 {
        let is_twin = |other: &Slot| other.index != slot.index && other.belief == slot.belief;
        let is_held_twice = !slot.belief.has_several() && self.hand.iter().any(is_twin);
        if is_held_twice { 0.0 } else { self.mean(slot, |card| self.loss(card)) }
    }

    fn loss(&self, card: Kind) -> f32 {
        let with_those_above =
            |[own, each]: [f32; 2]| own + each * f32::from(RANKS - card.height());
        match self.common.remaining.copies(card) {
            _ if !self.common.needed.contains(card) => 0.0,
            1 => with_those_above(LAST_COPY),
            _ if self.held.contains(card) => DUPLICATE,
            2 => with_those_above(SECOND_COPY),
            _ => THIRD_COPY,
        }
    }

    fn urgency(&self, card: Kind) -> f32 {
        let next = card.alone().successors();
        UNBLOCKS_ANOTHER * f32::from(self.held.meets(next))
            + UNBLOCKS_OURS * f32::from(self.identified().meets(next))
            + HELD_ELSEWHERE * f32::from(self.held.contains(card))
            - f32::from(card.height())
    }
}

/// The first of the slots with the highest value.
fn best_by<'a>(
    slots: impl Iterator<Item = &'a Slot>,
    value: impl Fn(&Slot) -> f32,
) -> Option<(&'a Slot, f32)> {
    slots
        .map(|slot| (slot, value(slot)))
        .reduce(|best, next| if next.1 > best.1 { next } else { best })
}
