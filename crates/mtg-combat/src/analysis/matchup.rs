//! What the search knows of a board before it starts: every attacker against every lone blocker.

use std::cmp::Reverse;
use std::ops::Range;

use arrayvec::ArrayVec;
use tiebreak_core::{Budget, Exhausted};

use super::packing::{Choice, Gang, Roster};
use crate::rules::fight::{Fight, Foe, Striker, Tally};
use crate::rules::{Board, Class, Keyword, Load, MAX_CLASSES, Scoring};

/// The fronts of a board, and the gangs found so far.
#[derive(Debug, Default)]
pub(super) struct Matchup {
    /// One for each attacker class.
    pub fronts: Vec<Front>,
    pub candidates: Vec<Candidate>,
    /// The gangs that every search of this board starts from, apart from the empty ones.
    pub pool: Vec<Choice>,
    /// The pool has every gang that could be part of a best block.
    pub is_complete: bool,
    pub roster: Roster,
}

/// An attacker class and the blocker classes that may face it.
#[derive(Debug)]
pub(super) struct Front {
    pub striker: Striker,
    pub unblocked: Choice,
    /// Lifelinkers first, then first strikers, then by falling power.
    pub candidates: Range<usize>,
}

/// A blocker class before one attacker.
#[derive(Debug)]
pub(super) struct Candidate {
    pub foe: Foe,
    pub copies: i32,
    pub alone: Fight,
    pub onwards: Reserve,
}

/// What all copies of a candidate and of those after it add up to.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Reserve {
    pub harm: i32,
    pub early_harm: i32,
    pub counters: i32,
    pub gain: i32,
}

impl Matchup {
    /// Starts over on a board. Attacker classes that do not attack get no candidates.
    ///
    /// This always completes, so that a greedy block can be made. It fails if a fight had to be
    /// estimated.
    pub fn prepare(
        &mut self,
        board: &Board,
        scoring: Scoring,
        attacks: impl Fn(usize) -> bool,
        budget: &mut Budget<'_>,
    ) -> Result<(), Exhausted> {
        self.fronts.clear();
        self.candidates.clear();
        self.pool.clear();
        self.is_complete = false;
        self.roster.reset(board.blocker_classes().iter().map(Class::count));
        let order = blocker_order(board);
        let mut status = Ok(());
        for (class, attacker) in board.attacker_classes().iter().enumerate() {
            let striker = Striker::new(&attacker.body, scoring);
            let mut fight = |gang: &[Foe], total: &Tally| {
                striker.fight(board, gang, total, budget).unwrap_or_else(|error| {
                    status = Err(error);
                    striker.estimate(board, gang)
                })
            };
            let legal = if attacks(class) { board.legal_blockers(class) } else { 0 };
            let start = self.candidates.len();
            for blocker in order.iter().map(|&(_, blocker)| usize::from(blocker)) {
                if legal >> blocker & 1 == 1 {
                    let blockers = &board.blocker_classes()[blocker];
                    let foe = striker.face(blocker, &blockers.body);
                    let alone = fight(&[foe], &foe.tally);
                    self.candidates.push(Candidate {
                        foe,
                        copies: blockers.count(),
                        alone,
                        onwards: Reserve::default(),
                    });
                }
            }
            let candidates = &mut self.candidates[start..];
            add_up_reserves(candidates);
            if attacker.body.has(Keyword::Menace) {
                for pair in neighbouring_pairs(candidates) {
                    let gang = self.roster.gang(pair.iter().map(|foe| foe.class));
                    self.pool.push(Choice::new(
                        class,
                        gang,
                        &fight(&pair, &(pair[0].tally + pair[1].tally)),
                    ));
                }
            } else {
                let single =
                    |c: &Candidate| Choice::new(class, Gang::single(c.foe.class), &c.alone);
                self.pool.extend(candidates.iter().map(single));
            }
            let mut unblocked = Choice::new(class, Gang::EMPTY, &fight(&[], &Tally::default()));
            unblocked.load.0[Load::UNMET] = attacker.body.has(Keyword::MustBeBlocked).into();
            self.fronts.push(Front {
                striker,
                unblocked,
                candidates: start..self.candidates.len(),
            });
        }
        status.and(budget.spend(self.candidates.len() as u64))
    }
}

fn blocker_order(board: &Board) -> ArrayVec<(Reverse<i32>, u8), MAX_CLASSES> {
    let rank = |class: &Class| {
        let body = &class.body;
        let flag = |is_set: bool, bit: u32| i32::from(is_set && body.power > 0) << bit;
        flag(body.has(Keyword::Lifelink), 30)
            | flag(body.early_power() > 0, 29)
            | flag(body.has(Keyword::Deathtouch), 28)
            | body.power.max(0)
    };
    let mut order: ArrayVec<_, MAX_CLASSES> =
        board.blocker_classes().iter().map(rank).map(Reverse).zip(0..).collect();
    order.sort_unstable();
    order
}

fn add_up_reserves(candidates: &mut [Candidate]) {
    let mut reserve = Reserve::default();
    for candidate in candidates.iter_mut().rev() {
        let (tally, copies) = (&candidate.foe.tally, candidate.copies);
        reserve.harm += copies * tally.harm();
        reserve.early_harm += copies * tally.early_harm;
        reserve.counters += copies * tally.counters;
        reserve.gain += copies * tally.gain();
        candidate.onwards = reserve;
    }
}

/// Enough pairs to give a greedy block of menace something to choose from.
fn neighbouring_pairs(candidates: &[Candidate]) -> impl Iterator<Item = [Foe; 2]> {
    let twins = candidates.iter().filter(|c| c.copies > 1).map(|c| [c.foe; 2]);
    candidates.windows(2).map(|pair| [pair[0].foe, pair[1].foe]).chain(twins)
}
