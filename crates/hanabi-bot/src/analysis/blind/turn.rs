//! One player's choice, from the common knowledge and the hands that they see.

use arrayvec::ArrayVec;
use tiebreak_core::Trace;

use super::common::{Common, Hand, MAX_HAND, Slot};
use crate::policy::Rule;
use crate::rules::{Action, Bag, CardIndex, Kind, Kinds, MAX_PLAYERS, PlayerView, Tokens};

const EXACT: Rule = Rule::new(
    "exact",
    "it wins the most games, over our possible hands and the orders of the pile",
);

/// What a player means to do. Which clue, or which of several useless cards, is up to the code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Intent {
    Play(CardIndex),
    Discard(CardIndex),
    Clue,
}

pub(super) struct Turn<'a> {
    pub common: &'a Common,
    pub view: &'a PlayerView,
    /// Our hand, without the possibilities that we see elsewhere.
    pub hand: Hand,
    /// Our hand and the pile.
    pub unseen: Bag,
    /// The same without the cards that we have identified.
    unplaced: Bag,
    /// The other players' cards, by seat and all together.
    pub seen: [Kinds; MAX_PLAYERS],
    pub held: Kinds,
}

impl<'a> Turn<'a> {
    pub fn new(common: &'a Common, view: &'a PlayerView) -> Self {
        let (mut unseen, mut seen, mut held) =
            (common.remaining, [Kinds::NONE; MAX_PLAYERS], Kinds::NONE);
        for seat in common.others() {
            for kind in common.faces(seat, view) {
                unseen.remove(kind);
                seen[seat.index()] |= kind.alone();
                held |= kind.alone();
            }
        }
        let (mut hand, mut unplaced) = (common.hand(common.to_move).clone(), unseen);
        let mut open: ArrayVec<&mut Slot, MAX_HAND> = hand.iter_mut().collect();
        loop {
            let before = open.len();
            open.retain(|slot| {
                slot.narrow(slot.literal & unplaced.any);
                slot.belief.only().inspect(|&kind| unplaced.remove(kind)).is_none()
            });
            if open.len() == before {
                break;
            }
        }
        drop(open);
        Self { common, view, hand, unseen, unplaced, seen, held }
    }

    pub fn decide(&self, trace: &mut impl Trace) -> Action {
        let (mut rule, mut intent) = self.habit();
        if self.common.is_counted_out()
            && let Some(better) = self.count_out(intent)
        {
            (rule, intent) = (EXACT, better);
        }
        let action = self.carry_out(intent).unwrap_or_else(|| {
            (rule, intent) = self.without_a_clue();
            self.carry_out(intent).unwrap_or_else(|| self.any_clue())
        });
        trace.note(rule.label, rule.text);
        if trace.is_on() {
            self.hand.iter().for_each(|slot| trace.note("belief", self.describe(slot)));
        }
        action
    }

    fn describe(&self, slot: &Slot) -> String {
        const MOST_LISTED: u8 = 3;
        let (index, percent) = (slot.index.0, |kinds| 100.0 * self.chance(slot, kinds));
        if slot.belief.len() > MOST_LISTED {
            let [playable, needed] = [self.common.playable(), self.common.needed].map(percent);
            return format!(
                "card {index} is playable in {playable:.0}%, and needed in {needed:.0}%"
            );
        }
        let variant = self.common.rules.variant();
        let mut cards: Vec<_> =
            variant.cards().filter(|&card| slot.belief.contains(self.common.kind(card))).collect();
        cards.dedup();
        let names: Vec<_> =
            cards.into_iter().map(|card| variant.card_name(card).to_string()).collect();
        format!("card {index} is {}", names.join(" or "))
    }

    fn carry_out(&self, intent: Intent) -> Option<Action> {
        match intent {
            Intent::Play(index) => Some(Action::Play(index)),
            Intent::Clue => self.common.clue(self.view),
            Intent::Discard(index) => {
                let trash = self.common.known_trash(self.common.to_move);
                if trash.len() < 2 || !trash.contains(&index) {
                    return Some(Action::Discard(index));
                }
                let mut common = self.common.clone();
                common.deny_plays();
                Some(Action::Discard(
                    trash[usize::from(common.sum_of_answers(trash.len() as u8, self.view))],
                ))
            }
        }
    }

    /// With no card in hand, a clue that misleads is all that is left.
    fn any_clue(&self) -> Action {
        self.view.legal_clues().next().unwrap_or(Action::Play(CardIndex(0)))
    }

    pub fn can_discard(&self) -> bool {
        self.common.tokens < Tokens::FULL || self.common.rules.allows_discard_at_full()
    }

    /// How likely a card of ours is to be one of these.
    pub fn chance(&self, slot: &Slot, kinds: Kinds) -> f32 {
        match self.unplaced.count(slot.belief) {
            all if all > 0 && slot.belief.has_several() => {
                f32::from(self.unplaced.count(slot.belief & kinds)) / f32::from(all)
            }
            _ => f32::from(slot.belief.is_within(kinds)),
        }
    }

    /// The mean over what a card may be, where trash counts as 0.
    pub fn mean(&self, slot: &Slot, value: impl Fn(Kind) -> f32) -> f32 {
        if let Some(card) = slot.belief.only() {
            return value(card);
        }
        let useful = (slot.belief & self.common.needed).into_iter();
        let sum: f32 = useful.map(|card| f32::from(self.unplaced.copies(card)) * value(card)).sum();
        sum / f32::from(self.unplaced.count(slot.belief).max(1))
    }
}
