//! How a clue stands for a number: by who gets it, by its type, and by whether it touches one agreed
//! card of that hand, the focus.

use super::common::{Common, Slot};
use crate::rules::recipe::Twists;
use crate::rules::{
    Action, CardIndex, Clue, ClueTurn, ClueType, Kinds, PlayerView, RANKS, Rules, Seat, Suits,
};

const TYPES: [ClueType; 2] = [ClueType::Rank, ClueType::Color];
const MAX_CLUES: usize = 13;
// What the words of a clue are worth if they settle a card, or show it to be playable, against
// ruling out nearly all that it might have been.
const SETTLED: f32 = 0.45;
const FOUND_PLAY: f32 = 0.85;

/// What the clues of a variant can say.
#[derive(Clone, Debug)]
pub(super) struct Codebook {
    /// For each clue, the kinds that it may miss and those that it may touch.
    fitting: [[Kinds; 2]; MAX_CLUES],
    /// How many numbers each of [`TYPES`] has for one receiver: two where every card is touched by
    /// just one clue of the type, so that the focus can be hit or missed at will.
    values: [u8; 2],
    /// Whether every number can be signalled to every hand, or else a clue that says nothing.
    pub is_sure: bool,
}

fn place(clue: Clue) -> usize {
    usize::from(match clue {
        Clue::Rank(rank) => rank - 1,
        Clue::Color(color) => RANKS + color,
    })
}

impl Codebook {
    pub fn new(rules: &Rules, downwards: Suits) -> Self {
        let variant = rules.variant();
        let mut book = Self {
            fitting: [[Kinds::NONE; 2]; MAX_CLUES],
            values: [0; 2],
            is_sure: !rules.setup().all_or_nothing,
        };
        let mut cards: Vec<_> = variant.cards().collect();
        cards.dedup();
        for (clue_type, values) in TYPES.into_iter().zip(&mut book.values) {
            let clues = variant.clues().filter(|clue| clue.clue_type() == clue_type);
            let (mut fewest, mut most) = (usize::MAX, 0);
            for &card in &cards {
                let (kind, mut touches) = (variant.kind_if(downwards, card).unwrap_or_default(), 0);
                for clue in clues.clone() {
                    let is_touched = variant.touches(clue, card);
                    book.fitting[place(clue)][usize::from(is_touched)] |= kind.alone();
                    touches += usize::from(is_touched);
                }
                (fewest, most) = (fewest.min(touches), most.max(touches));
            }
            *values = match clues.count() {
                0 => 0,
                3.. if (fewest, most) == (1, 1) => 2,
                _ => 1,
            };
            book.is_sure &= *values == 0 || fewest > 0 || variant.is_blind_to(clue_type);
        }
        book.is_sure &= book.values != [0; 2]
            && !(book.values.contains(&0) && variant.has(Twists::ALTERNATING));
        book
    }

    /// What a card can be that a clue has touched, or missed.
    pub fn fitting(&self, clue: Clue, is_touched: bool) -> Kinds {
        self.fitting[place(clue)][usize::from(is_touched)]
    }
}

impl Common {
    /// The numbers of each type of clue, on this turn.
    fn values_by_type(&self) -> [u8; 2] {
        let values = |index: usize| {
            if self.last_clue == Some(TYPES[index]) { 0 } else { self.codebook.values[index] }
        };
        [values(0), values(1)]
    }

    /// How many numbers a clue can stand for.
    pub fn clue_values(&self) -> u8 {
        self.values_by_type().iter().sum::<u8>() * (self.rules.players() - 1)
    }

    /// The card of which the words of a clue are most likely to tell something new.
    fn focus(&self, seat: Seat) -> Option<CardIndex> {
        // Each needed card that it may be counts as much as being drawn ten cards later.
        let doubt = |slot: &&Slot| {
            let may_play = u16::from(slot.belief.meets(self.playable()));
            10 * u16::from((slot.belief & self.needed).len())
                + 4 * may_play
                + u16::from(slot.index.0)
        };
        self.hand(seat).iter().max_by_key(doubt).map(|slot| slot.index)
    }

    /// The number that a clue stands for. Where the focus counts, a clue that touches the whole hand
    /// stands for none: such a hand is just the one in which the focus cannot be missed.
    pub fn clue_value(
        &self,
        to: Seat,
        clue: Clue,
        touches: impl Fn(CardIndex) -> bool,
    ) -> Option<u8> {
        let [ranks, colors] = self.values_by_type();
        let (first, values) =
            if clue.clue_type() == ClueType::Rank { (0, ranks) } else { (ranks, colors) };
        let misses_focus = match values {
            1 => false,
            2 if !self.hand(to).iter().all(|slot| touches(slot.index)) => !touches(self.focus(to)?),
            _ => return None,
        };
        let receiver = self.others().position(|seat| seat == to)? as u8;
        Some(receiver * (ranks + colors) + first + u8::from(misses_focus))
    }

    /// The clue that signals the team's answers and says the most besides; else one that signals
    /// nothing, if there is one.
    pub fn clue(&self, view: &PlayerView) -> Option<Action> {
        let (values, variant) = (self.clue_values(), self.rules.variant());
        let sum = (values > 0).then(|| self.sum_of_answers(values, view))?;
        let to = self.others().nth(usize::from(sum / (values / (self.rules.players() - 1))))?;
        let turn = ClueTurn {
            rules: &self.rules,
            giver: self.to_move,
            tokens: self.tokens,
            last: self.last_clue,
        };
        let hand = || self.hand(to).iter().filter_map(|slot| view.card(slot.index));
        let mut best = None;
        for clue in variant.clues().filter(|&clue| turn.check(to, clue, hand()).is_ok()) {
            let touches = |index| view.card(index).is_some_and(|card| variant.touches(clue, card));
            let value = self.clue_value(to, clue, touches);
            if value.is_none_or(|value| value == sum) {
                let news = self
                    .hand(to)
                    .iter()
                    .map(|slot| self.news(slot, self.codebook.fitting(clue, touches(slot.index))));
                let rank = (value.is_some(), news.sum::<f32>());
                best = best.filter(|&(other, _)| other >= rank).or(Some((rank, clue)));
            }
        }
        best.map(|(_, clue)| Action::Clue(to, clue))
    }

    /// What it is worth to learn that a card is one of these.
    fn news(&self, slot: &Slot, fitting: Kinds) -> f32 {
        let (before, after) = (slot.belief, slot.belief & fitting);
        if !before.meets(self.needed) || before == after {
            return 0.0;
        }
        let is_settled = !after.meets(self.needed) || !after.has_several();
        let narrowing = 1.0
            - f32::from(self.unplaced.count(after)) / f32::from(self.unplaced.count(before).max(1));
        narrowing
            + SETTLED * f32::from(is_settled)
            + FOUND_PLAY * f32::from(after.is_within(self.playable()))
    }
}
