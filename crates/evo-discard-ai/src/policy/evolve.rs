//! Evolving cards on the board: the injured scan and `BOARD_BUILD` (R6, R12, R18, R19).

use tiebreak_core::{Tiebreak, Trace};

use super::hand::{Held, Run};
use super::scan::Scan;
use super::{Decision, Routine, Status};
use crate::rules::{Action, AnySetup, Fighter, Square};

/// An affordable card in the hand, and a card on the board that it may be played on.
#[derive(Clone, Copy)]
pub(crate) struct Upgrade<'a> {
    pub held: Held<'a>,
    pub onto: Fighter<'a>,
}

impl Upgrade<'_> {
    pub fn action(&self) -> Action {
        Run::from(self.held).play_on(self.onto.square)
    }
}

#[inline]
pub(crate) fn upgrades<'a>(scan: &Scan<'a>) -> impl Iterator<Item = Upgrade<'a>> {
    let AnySetup { cards, board, rules, .. } = scan.setup();
    let next_stage = |square: Square| cards.next_stage(board[square]?.card);
    // Few positions have an evolution in hand, and the filter rules the others out quickly.
    let is_any_held = rules.squares().filter_map(next_stage).any(|next| scan.hand.may_hold(next));
    rules.squares().take_while(move |_| is_any_held).filter_map(move |square| {
        let held = scan.hand.find(next_stage(square)?)?;
        let is_playable = scan.can_pay(held.card.cost) && scan.admits(&held.into(), square);
        is_playable.then_some(Upgrade { held, onto: scan.position.own(square)? })
    })
}

/// R12.
pub(crate) fn injured(scan: &Scan<'_>, trace: &mut impl Trace) -> Option<Decision> {
    let rescues = upgrades(scan).filter(|upgrade| !scan.survives(&upgrade.onto));
    let because = "the card there would fall next turn, and evolving heals it";
    Some(Decision::new(best("injured scan", scan, rescues, trace)?, Routine::Injured, because))
}

/// R18, R19.
pub(crate) fn board_build(scan: &Scan<'_>, trace: &mut impl Trace) -> Option<Decision> {
    let action = if scan.rules().latest_draw_only {
        let slot = scan.setup().latest_draw?;
        let held = scan.hand.cards().find(|held| held.slot == slot)?;
        let of_latest = upgrades(scan).filter(|upgrade| upgrade.held.id == held.id);
        best("BOARD_BUILD", scan, of_latest.map(|upgrade| Upgrade { held, ..upgrade }), trace)
    } else {
        best("BOARD_BUILD", scan, upgrades(scan), trace)
    };
    Some(Decision::new(action?, Routine::BoardBuild, "it evolves the card there"))
}

fn best<'a>(
    routine: &'static str,
    scan: &Scan<'a>,
    upgrades: impl Iterator<Item = Upgrade<'a>>,
    trace: &mut impl Trace,
) -> Option<Action> {
    Tiebreak::<Upgrade<'a>>::new(routine)
        .highest("higher value", |upgrade| upgrade.held.card.value())
        .prefer("locked square", |upgrade| scan.status(upgrade.onto.square) == Status::Locked)
        .named(|upgrade| format!("{} on {}", upgrade.held.card.name, upgrade.onto.square))
        .best(upgrades, trace)
        .map(|upgrade| upgrade.action())
}
