//! The plays that a position allows, and what each gains.

use std::fmt::{self, Display};

use super::holding::Holding;
use super::lane::{Lane, Verdict};
use super::scale::{Scale, larger};
use super::weights::Term;
use crate::policy::hand::Run;
use crate::policy::scan::Scan;
use crate::policy::{Decision, Routine};
use crate::rules::{Action, Square, Unit};

/// A legal play, appraised.
#[derive(Clone, Copy)]
pub(crate) struct Play<'a> {
    pub run: Run<'a>,
    /// What it leaves on its square.
    pub unit: Unit,
    pub square: Square,
    /// What the lane gains.
    pub gain: f32,
    /// The same, less the points, the cards and the square that it takes.
    pub net: f32,
    holds: bool,
}

impl Play<'_> {
    pub fn action(&self) -> Action {
        self.run.play_on(self.square)
    }

    pub fn decision(&self, scan: &Scan<'_>) -> Decision {
        let square = self.square;
        let (routine, because) = match scan.position.enemy(square) {
            _ if scan.setup().board[square].is_some() => {
                (Routine::BoardBuild, "it evolves the card there")
            }
            None => (Routine::Build, "it is worth its cost, and faces no enemy"),
            Some(enemy) if self.holds && enemy.card.mage => {
                (Routine::Mage, "it beats the enemy mage there")
            }
            Some(enemy) if enemy.card.mage => (Routine::Mage, "it holds up the enemy mage there"),
            Some(_) if self.holds => (Routine::Build, "it stands up to the enemy there"),
            Some(_) => (Routine::Build, "it holds up the enemy there, which is worth the card"),
        };
        Decision::new(self.action(), routine, because)
    }
}

impl Display for Play<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} on {}", self.run, self.square)
    }
}

/// Whether there may be any play. It is quick, and most positions have none.
pub(crate) fn is_possible(scan: &Scan<'_>) -> bool {
    let setup = scan.setup();
    let has_place = |id| {
        let previous = setup.cards.previous_stage(id);
        scan.rules()
            .squares()
            .any(|at| setup.board[at].is_none_or(|unit| Some(unit.card) == previous))
    };
    scan.affordable_cards().any(|held| has_place(held.id))
}

/// Which squares to try.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Squares {
    All,
    /// Of the empty ones on which no card has any bearing, only the first that admits the cards.
    Distinct,
}

/// Shows `visit` every legal play of a card or a stack on these squares.
#[inline]
pub(crate) fn each<'a>(
    scan: &Scan<'a>,
    scale: &Scale,
    holding: &Holding,
    squares: Squares,
    mut visit: impl FnMut(&Play<'a>),
) {
    let (setup, weights) = (scan.setup(), &scale.weights);
    // A full hand that plays nothing loses its weakest card.
    let room = if scan.hand.is_full() {
        weights[Term::Room] + weights[Term::Keeping] * holding.spare(scan)
    } else {
        0.0
    };
    let has_rear_only = || scan.hand.cards().any(|held| held.card.rear_only);
    let mut quiet_row = None;
    for square in scan.rules().squares() {
        let base = setup.board[square];
        let next = base.and_then(|base| setup.cards.next_stage(base.card));
        if base.is_some() && !next.is_some_and(|next| scan.hand.may_hold(next)) {
            continue;
        }
        let rent = match (base, setup.enemy_board[square]) {
            (Some(_), _) => weights[Term::Haste],
            (None, Some(_)) => 0.0,
            (None, None) => scale.open_square,
        };
        let lane = Lane::new(scan, scale, square);
        if squares == Squares::Distinct && base.is_none() && lane.is_quiet() {
            let row = setup.rules.row_of(square);
            if quiet_row.replace(row).is_some_and(|earlier| earlier == row || !has_rear_only()) {
                continue;
            }
        }
        let standing = lane.standing();
        // Each run grows upwards from its bottom card.
        for bottom in scan.affordable_cards().filter(|held| base.is_none() || Some(held.id) == next)
        {
            let mut evolutions = base.map_or(0, |base| base.evolutions.saturating_add(1));
            let (mut run, mut kept) = (Run::from(bottom), 0.0);
            while scan.can_pay(run.cost) && scan.admits(&run, square) {
                let unit = Unit { evolutions, ..Unit::new(run.top.id) };
                let placed = scale.rate(scan.position.fighter(unit, square));
                let Verdict { worth, holds } = lane.with(&placed);
                let above =
                    setup.cards.next_stage(run.top.id).and_then(|next| scan.hand.find(next));
                let growth =
                    above.filter(|_| holds).map_or(0.0, |above| holding.synergy[above.slot]);
                kept += larger(holding.alone[run.top.slot], 0.0);
                let outlay = scale.price * run.cost as f32 + weights[Term::Keeping] * kept + rent;
                let gain = worth - standing;
                let net = gain + weights[Term::Growth] * growth + room - outlay;
                visit(&Play { run, unit, square, gain, net, holds });
                let Some(above) = above else { break };
                (run, evolutions) = (run.beneath(above), evolutions.saturating_add(1));
            }
        }
    }
}
