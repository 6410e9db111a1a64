//! What a hand is asked, given how many different answers a signal can carry.
//!
//! It is a tree of yes-or-no questions about single cards, the most useful first. Each shares the
//! answers that are left between its branches by their odds, as arithmetic coding does, so a likely
//! reply leaves room for more questions.

use super::common::{Common, Hand};
use crate::rules::{Bag, Kind, Kinds};

// What it is worth to find a card of some sort, against a hand's first play. These and the other
// weights of this strategy were fitted by simultaneous perturbation (SPSA), and rounded.
const FIRST_PLAY: f32 = 1.0;
const FURTHER_PLAY: f32 = 0.25;
const FIRST_TRASH: f32 = 0.22;
const FURTHER_TRASH: f32 = 0.15;
const FIRST_SPARE: f32 = 0.13;
// What it is worth to narrow a card down: if it is needed, and if it is one play away or playable.
const NEEDED: f32 = 0.016;
const SOON: f32 = 0.03;
const PLAYABLE: f32 = 0.05;
/// So much more if few cards are left that it may be.
const NEARLY_KNOWN: f32 = 0.6;
// A hand that has found a play or a spare card has less need of further answers.
const SHARE_AFTER_PLAY: f32 = 0.55;
const SHARE_AFTER_SPARE: f32 = 0.85;

/// The common knowledge that the questions depend on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Questionnaire {
    unplaced: Bag,
    needed: Kinds,
    critical: Kinds,
}

/// Is this card one of these?
#[derive(Clone, Copy, Debug)]
struct Question {
    slot: usize,
    kinds: Kinds,
    /// The share of the answers that a yes should get.
    share: f32,
    worth: f32,
}

impl Questionnaire {
    pub fn new(common: &Common) -> Self {
        Self { unplaced: common.unplaced, needed: common.needed, critical: common.critical() }
    }

    /// The answer of a hand that is in sight, below `values`. The hand learns it.
    pub fn answer(&self, hand: &mut Hand, faces: &[Kind], values: u8) -> u8 {
        self.descend(hand, values, |question, _| question.kinds.contains(faces[question.slot]))
    }

    /// Lets a hand learn its answer.
    pub fn learn(&self, hand: &mut Hand, answer: u8, values: u8) {
        self.descend(hand, values, |_, first_no| answer < first_no);
    }

    fn descend(
        &self,
        hand: &mut Hand,
        mut values: u8,
        is_yes: impl Fn(&Question, u8) -> bool,
    ) -> u8 {
        let mut first = 0;
        while values > 1
            && let Some(question) = self.best_question(hand)
        {
            let for_yes = ((f32::from(values) * question.share + 0.5) as u8).clamp(1, values - 1);
            let belief = &mut hand[question.slot].belief;
            if is_yes(&question, first + for_yes) {
                (*belief, values) = (*belief & question.kinds, for_yes);
            } else {
                (*belief, first, values) =
                    (*belief - question.kinds, first + for_yes, values - for_yes);
            }
        }
        first
    }

    fn best_question(&self, hand: &Hand) -> Option<Question> {
        let playable = self.needed.bottoms();
        let knows_play = hand.iter().any(|slot| slot.belief.is_within(playable));
        let knows_trash = hand.iter().any(|slot| !slot.belief.meets(self.needed));
        let knows_spare = hand.iter().any(|slot| !slot.belief.meets(self.critical));
        let play_worth = if knows_play { FURTHER_PLAY } else { FIRST_PLAY };
        let trash_worth = if knows_trash { FURTHER_TRASH } else { FIRST_TRASH };
        let mut best: Option<Question> = None;
        for (slot, belief) in hand.iter().map(|slot| slot.belief).enumerate() {
            let useful = belief & self.needed;
            if useful.is_empty() || !belief.has_several() {
                continue;
            }
            let all = f32::from(self.unplaced.count(belief).max(1));
            let chance = |kinds| f32::from(self.unplaced.count(belief & kinds)) / all;
            let mut offer = |kinds: Kinds, share, worth| {
                if belief.meets(kinds)
                    && !belief.is_within(kinds)
                    && best.is_none_or(|best| worth > best.worth)
                {
                    best = Some(Question { slot, kinds, share, worth });
                }
            };
            let (plays, is_useful) = (chance(playable), chance(useful));
            offer(playable, SHARE_AFTER_PLAY * plays, play_worth * plays);
            offer(belief - useful, 1.0 - is_useful, trash_worth * (1.0 - is_useful));
            if !knows_spare {
                let spare = chance(belief - self.critical);
                offer(belief - self.critical, SHARE_AFTER_SPARE * spare, FIRST_SPARE * spare);
            }
            if useful.has_several() {
                let soon = chance(playable.successors());
                let worth = (NEEDED * is_useful + SOON * soon + PLAYABLE * plays)
                    * (1.0 + NEARLY_KNOWN / f32::from(useful.len()));
                let half = self.sooner_half(useful);
                offer(half, chance(half), worth);
            }
        }
        best
    }

    /// Of several needed cards, those that are wanted first, up to about half of the copies.
    fn sooner_half(&self, cards: Kinds) -> Kinds {
        let (mut half, mut left, mut layer) =
            (Kinds::NONE, i32::from(self.unplaced.count(cards)), self.needed.bottoms());
        while !layer.is_empty() {
            for card in layer & cards {
                let copies = i32::from(self.unplaced.copies(card));
                if !half.is_empty() && (left <= copies || half | card.alone() == cards) {
                    return half;
                }
                (half, left) = (half | card.alone(), left - 2 * copies);
            }
            layer = layer.successors();
        }
        half
    }
}
