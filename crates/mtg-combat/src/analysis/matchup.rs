//! What the search knows of a board before it starts: every attacker against every lone blocker.

use std::cmp::Reverse;
use std::ops::Range;

use smallvec::SmallVec;
use tiebreak_core::{Budget, Exhausted};

use super::packing::{Choice, Gang, Pick, Roster};
use crate::rules::fight::{Fight, Foe, Strength, Striker};
use crate::rules::{Class, Keyword, Load, Model, Scoring};

/// The pairings of a board, and the gangs found so far.
#[derive(Debug, Default)]
pub(super) struct Matchup {
    /// One for each attacker class.
    pub pairings: Vec<Pairing>,
    pub candidates: Vec<Candidate>,
    /// The gangs that every search of this board starts from, apart from the empty ones.
    pub pool: Vec<Choice>,
    /// The pool has every gang that could be part of a best block.
    pub is_complete: bool,
    pub roster: Roster,
    /// The blocker classes as most attackers see them, in the order of the candidates.
    lineup: Vec<Foe>,
}

/// An attacker class and the blocker classes that may face it.
#[derive(Debug)]
pub(super) struct Pairing {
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
        model: &Model,
        scoring: Scoring,
        attacks: impl Fn(usize) -> bool,
        budget: &mut Budget<'_>,
    ) -> Result<(), Exhausted> {
        self.pairings.clear();
        self.candidates.clear();
        self.pool.clear();
        self.is_complete = false;
        self.roster.reset(model.blocker_classes().iter().map(Class::count));
        self.line_up_blockers(model);
        let mut status = Ok(());
        for (class, attacker) in model.attacker_classes().iter().enumerate() {
            let striker = Striker::new(&attacker.body, scoring);
            let legal = if attacks(class) { model.legal_blockers(class) } else { 0 };
            let mut estimator = Estimator { striker: &striker, model, budget, status: &mut status };
            let start = self.candidates.len();
            for usual in self.lineup.iter().filter(|usual| legal >> usual.class & 1 == 1) {
                let blockers = &model.blocker_classes()[usual.class];
                let foe = Foe { tally: striker.adjust(usual.tally, &blockers.body), ..*usual };
                let alone = estimator.fight(std::slice::from_ref(&foe), &foe.tally);
                self.candidates.push(Candidate {
                    foe,
                    copies: blockers.count(),
                    alone,
                    onwards: Reserve::default(),
                });
            }
            let candidates = &mut self.candidates[start..];
            add_up_reserves(candidates);
            if attacker.body.least_blockers() > 1 {
                for foes in neighbouring_gangs(candidates, attacker.body.least_blockers()) {
                    let gang = self.roster.gang(foes.iter().map(|foe| foe.class));
                    self.pool.push(Choice::new(
                        class,
                        gang,
                        &estimator.fight(&foes, &Strength::of(&foes)),
                    ));
                }
            } else {
                let single =
                    |c: &Candidate| Choice::new(class, Gang::single(c.foe.class), &c.alone);
                self.pool.extend(candidates.iter().map(single));
            }
            let mut unblocked =
                Choice::new(class, Gang::EMPTY, &estimator.fight(&[], &Strength::default()));
            unblocked.score += scoring.creature * i64::from(attacker.body.ransom);
            unblocked.load.0[Load::UNMET] = attacker.body.has(Keyword::MustBeBlocked).into();
            self.pairings.push(Pairing {
                striker,
                unblocked,
                candidates: start..self.candidates.len(),
            });
        }
        status.and(budget.spend(self.candidates.len() as u64))
    }

    /// Lifelinkers come first, then first strikers, then the most harmful.
    fn line_up_blockers(&mut self, model: &Model) {
        let usual = |(class, blockers): (usize, &Class)| Foe {
            class,
            tally: Strength::usual(&blockers.body),
        };
        let rank = |foe: &Foe| {
            let tally = &foe.tally;
            Reverse(
                u32::from(tally.gain() > 0) << 31
                    | u32::from(tally.early_harm > 0) << 30
                    | (tally.harm() as u32) << 6
                    | foe.class as u32,
            )
        };
        self.lineup.clear();
        self.lineup.extend(model.blocker_classes().iter().enumerate().map(usual));
        self.lineup.sort_unstable_by_key(rank);
    }

    /// Whether every blocker of a pick clearly lowers its score. False may only mean unclear.
    pub fn needs_every_blocker(&self, pick: &Pick) -> bool {
        let pairing = &self.pairings[pick.class];
        let candidates = &self.candidates[pairing.candidates.clone()];
        let alone =
            candidates.iter().filter(|candidate| pick.gang.classes >> candidate.foe.class & 1 == 1);
        match pick.gang.classes.count_ones() {
            _ if pick.gang.has_repeats() => false,
            0 => true,
            1 => pick.score < pairing.unblocked.score,
            2 => {
                pick.score
                    < alone
                        .map(|candidate| candidate.alone.score)
                        .fold(pairing.unblocked.score, i64::min)
            }
            _ => false,
        }
    }
}

/// Fights that always give a result, and note when one was only an estimate.
struct Estimator<'a, 'b> {
    striker: &'a Striker,
    model: &'a Model,
    budget: &'a mut Budget<'b>,
    status: &'a mut Result<(), Exhausted>,
}

impl Estimator<'_, '_> {
    #[inline(always)]
    fn fight(&mut self, gang: &[Foe], total: &Strength) -> Fight {
        self.striker.fight(self.model, gang, total, self.budget).unwrap_or_else(|error| {
            *self.status = Err(error);
            self.striker.estimate(self.model, gang)
        })
    }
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

/// Enough gangs of the least size to give a greedy block of menace something to choose from.
fn neighbouring_gangs(
    candidates: &[Candidate],
    size: usize,
) -> impl Iterator<Item = SmallVec<[Foe; 3]>> {
    let twins = candidates
        .iter()
        .filter(move |c| c.copies as usize >= size)
        .map(move |c| SmallVec::from_elem(c.foe, size));
    candidates.windows(size).map(|run| run.iter().map(|c| c.foe).collect()).chain(twins)
}
