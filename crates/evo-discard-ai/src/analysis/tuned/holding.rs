//! What the cards in the hand are worth keeping.

use tiebreak_core::{Tiebreak, Trace};

use super::Worth;
use super::scale::{Scale, larger};
use super::weights::Term;
use crate::policy::hand::Held;
use crate::policy::scan::Scan;
use crate::rules::{CardId, MAX_SLOTS, Row, Slot, Square, Unit};

/// Below any card that can be played at all.
const DEAD: f32 = -1000.0;

/// The worth of each hand slot's card, net of its cost.
pub(crate) struct Holding {
    /// If it is played by itself.
    pub alone: [f32; MAX_SLOTS],
    /// What a stack or an evolution of the board adds to that.
    pub synergy: [f32; MAX_SLOTS],
}

impl Holding {
    #[inline]
    pub fn of(scan: &Scan<'_>, scale: &Scale) -> Self {
        let (setup, cards) = (scan.setup(), &scan.setup().cards);
        let most_points =
            setup.points_after(setup.turns_left.map_or(u32::MAX, |turns| turns.saturating_sub(1)));
        let kinship = scale.weights[Term::Kinship] * scale.luck;
        let is_back_taken =
            || setup.rules.squares_of(Row::Back).all(|at| setup.board[at].is_some());
        let mut holding = Self { alone: [DEAD; MAX_SLOTS], synergy: [0.0; MAX_SLOTS] };
        let payable = || scan.hand.cards().filter(|held| held.card.cost <= most_points);
        for held in payable() {
            let use_now = if held.card.rear_only && is_back_taken() { 0.5 } else { 1.0 };
            let kin = u8::from(cards.next_stage(held.id).is_some())
                + u8::from(cards.previous_stage(held.id).is_some());
            let worth = use_now * unopposed(scan, scale, held.id, 0) + kinship * f32::from(kin);
            holding.alone[held.slot] =
                larger(worth - scale.price * held.card.cost as f32, DEAD + 1.0);
        }
        let on_board =
            setup.rules.squares().filter_map(|square| Some((square, setup.board[square]?)));
        for (square, base) in on_board {
            if let Some(top) = cards.next_stage(base.card).and_then(|next| scan.hand.find(next))
                && scan.admits(&top.into(), square)
            {
                let gain = stacking_gain(scan, scale, top, base.evolutions.saturating_add(1));
                holding.raise(top.slot, gain + scale.weights[Term::Foothold]);
            }
        }
        for top in payable() {
            if cards.previous_stage(top.id).is_some_and(|previous| scan.hand.may_hold(previous)) {
                holding.add_stack(scan, scale, top);
            }
        }
        holding
    }

    /// Counts what a card gains on its earlier stages in the hand.
    fn add_stack(&mut self, scan: &Scan<'_>, scale: &Scale, top: Held<'_>) {
        // Of several copies, only the first has partners.
        let is_first = scan.hand.find(top.id).is_some_and(|first| first.slot == top.slot);
        let run = scan.hand.longest_run(top);
        if !is_first || run.len() == 1 {
            return;
        }
        let beneath = scale.price * (run.cost - top.card.cost) as f32;
        let gain = stacking_gain(scan, scale, top, run.len() as u8 - 1) - beneath;
        for &slot in run.stack.slots() {
            // A card beneath is as good as the stack that it makes possible.
            let lift = larger(self.alone[top.slot] - self.alone[slot], 0.0);
            self.raise(slot, scale.weights[Term::Teamwork] * gain + lift);
        }
    }

    fn raise(&mut self, slot: Slot, synergy: f32) {
        if self.alone[slot] > DEAD {
            self.synergy[slot] = larger(self.synergy[slot], synergy);
        }
    }

    /// What the weakest card would bring by itself, if anything.
    #[inline]
    pub fn spare(&self, scan: &Scan<'_>) -> f32 {
        let lower = |least: f32, worth: f32| if worth < least { worth } else { least };
        larger(scan.hand.cards().map(|held| self.alone[held.slot]).fold(f32::MAX, lower), 0.0)
    }

    #[inline]
    pub fn worth(&self, held: &Held<'_>) -> f32 {
        self.alone[held.slot] + self.synergy[held.slot]
    }

    #[inline]
    pub fn least<'a>(&self, scan: &Scan<'a>, trace: &mut impl Trace) -> Option<Held<'a>> {
        Tiebreak::<(Held<'a>, Worth)>::new("tuned discard")
            .lowest("worth less in the hand", |&(_, worth)| worth)
            .named(|&(held, _)| held)
            .best(scan.hand.cards().map(|held| (held, self.worth(&held).into())), trace)
            .map(|(held, _)| held)
    }
}

/// What a card is worth at full life with nothing in its way.
#[inline]
fn unopposed(scan: &Scan<'_>, scale: &Scale, card: CardId, evolutions: u8) -> f32 {
    let rated =
        scale.rate(scan.position.fighter(Unit { evolutions, ..Unit::new(card) }, Square::One));
    scale.own(&rated, rated.material)
}

fn stacking_gain(scan: &Scan<'_>, scale: &Scale, top: Held<'_>, evolutions: u8) -> f32 {
    unopposed(scan, scale, top.id, evolutions) - unopposed(scan, scale, top.id, 0)
}
