//! What the search knows of a board before it starts: every attacker against every lone blocker.

use std::ops::Range;

use smallvec::SmallVec;
use tiebreak_core::{Budget, Exhausted};

use super::growth::{Contender, Reserve, rank};
use super::packing::{Choice, Gang, Pick, Roster};
use crate::rules::fight::{Fight, Foe, Strength, Striker};
use crate::rules::{Class, Keyword, Load, Model, Scoring, sort_by_key};

/// The pairings of a board, and the gangs found so far.
#[derive(Debug, Default)]
pub(super) struct Matchup {
    /// One for each attacker class.
    pub pairings: Vec<Pairing>,
    pub contenders: Vec<Contender>,
    /// The gangs that every search of this board starts from, apart from the empty ones.
    pub pool: Vec<Choice>,
    pub roster: Roster,
    /// The blocker classes as most attackers see them, in the order of the contenders.
    lineup: Vec<Foe>,
}

/// An attacker class and the blocker classes that may face it.
#[derive(Debug)]
pub(super) struct Pairing {
    pub striker: Striker,
    pub unblocked: Choice,
    /// Lifelinkers first, then first strikers, then by falling power.
    pub contenders: Range<usize>,
    /// Its gangs have proved too many to walk through.
    pub is_large: bool,
}

impl Matchup {
    /// Starts over on a board. Attacker classes that do not attack get no contenders.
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
        self.contenders.clear();
        self.pool.clear();
        self.roster.reset(model.blocker_classes().iter().map(Class::count));
        self.line_up_blockers(model);
        let mut status = Ok(());
        for (class, attacker) in model.attacker_classes().iter().enumerate() {
            let striker = Striker::new(&attacker.body, scoring);
            let legal = if attacks(class) { model.legal_blockers(class) } else { 0 };
            let mut estimator = Estimator { striker: &striker, model, budget, status: &mut status };
            let start = self.contenders.len();
            for usual in self.lineup.iter().filter(|usual| legal >> usual.class & 1 == 1) {
                let blockers = &model.blocker_classes()[usual.class];
                let (alone, onwards) = Default::default();
                self.contenders.push(Contender {
                    foe: *usual,
                    copies: blockers.count(),
                    alone,
                    onwards,
                });
            }
            let is_usual = striker.sees_as_usual(model.blocker_keywords());
            for Contender { foe, alone, .. } in &mut self.contenders[start..] {
                if !is_usual {
                    *foe = striker.face(foe.class, &model.blocker_classes()[foe.class].body);
                }
                *alone = estimator.fight(std::slice::from_ref(foe), &foe.tally);
            }
            let contenders = &mut self.contenders[start..];
            add_up_reserves(contenders);
            if attacker.body.least_blockers() > 1 {
                for foes in neighbouring_gangs(contenders, attacker.body.least_blockers()) {
                    let gang = self.roster.gang(foes.iter().map(|foe| foe.class));
                    self.pool.push(Choice::new(
                        class,
                        gang,
                        &estimator.fight(&foes, &Strength::of(&foes)),
                    ));
                }
            } else {
                let single =
                    |c: &Contender| Choice::new(class, Gang::single(c.foe.class), &c.alone);
                self.pool.extend(contenders.iter().map(single));
            }
            let unblocked = Choice::new(class, Gang::EMPTY, &striker.unblocked());
            self.pairings.push(Pairing {
                striker,
                unblocked,
                contenders: start..self.contenders.len(),
                is_large: false,
            });
        }
        status.and(budget.spend(self.contenders.len() as u64))
    }

    /// Adds to the pool, for each trampler, the toughest blockers: enough to stop it, and just enough
    /// to survive it. Pricing may not get that far on a short budget. Fails if a fight had to be
    /// estimated.
    pub fn add_walls(&mut self, model: &Model, budget: &mut Budget<'_>) -> Result<(), Exhausted> {
        let mut status = Ok(());
        for (class, Pairing { striker, contenders, .. }) in self.pairings.iter().enumerate() {
            let mut contenders = self.contenders[contenders.clone()].to_vec();
            sort_by_key(&mut contenders, |contender| -i64::from(contender.foe.tally.lethal));
            for spare in [0, model.survivable().0[Load::LIFE]] {
                let mut damage = striker.early + striker.late - spare;
                let all =
                    contenders.iter().flat_map(|c| std::iter::repeat_n(c.foe, c.copies as usize));
                let wall: Vec<_> = all
                    .take_while(|foe| {
                        damage -= foe.tally.lethal;
                        damage + foe.tally.lethal > 0
                    })
                    .collect();
                if striker.body.has(Keyword::Trample)
                    && wall.len() > 1
                    && striker.body.admits(wall.len())
                {
                    let fight = Estimator { striker, model, budget, status: &mut status }
                        .fight(&wall, &Strength::of(&wall));
                    let gang = self.roster.gang(wall.iter().map(|foe| foe.class));
                    self.pool.push(Choice::new(class, gang, &fight));
                }
            }
        }
        status
    }

    fn line_up_blockers(&mut self, model: &Model) {
        let usual = |(class, blockers): (usize, &Class)| Foe {
            class,
            tally: Strength::usual(&blockers.body),
        };
        self.lineup.clear();
        self.lineup.extend(model.blocker_classes().iter().enumerate().map(usual));
        sort_by_key(&mut self.lineup, |foe| -i64::from(rank(foe)));
    }

    /// Whether every blocker of a pick clearly lowers its score. False may only mean unclear.
    pub fn needs_every_blocker(&self, pick: &Pick) -> bool {
        let pairing = &self.pairings[pick.class];
        let contenders = &self.contenders[pairing.contenders.clone()];
        let alone =
            contenders.iter().filter(|contender| pick.gang.classes >> contender.foe.class & 1 == 1);
        match pick.gang.classes.count_ones() {
            _ if pick.gang.has_repeats() => false,
            0 => true,
            1 => pick.score < pairing.unblocked.score,
            2 => {
                pick.score
                    < alone
                        .map(|contender| contender.alone.score)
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

fn add_up_reserves(contenders: &mut [Contender]) {
    let mut reserve = Reserve::default();
    for contender in contenders.iter_mut().rev() {
        reserve = reserve.with(&contender.foe.tally, contender.copies);
        contender.onwards = reserve;
    }
}

/// Enough gangs of the least size to give a greedy block of menace something to choose from.
fn neighbouring_gangs(
    contenders: &[Contender],
    size: usize,
) -> impl Iterator<Item = SmallVec<[Foe; 3]>> {
    let twins = contenders
        .iter()
        .filter(move |c| c.copies as usize >= size)
        .map(move |c| SmallVec::from_elem(c.foe, size));
    contenders.windows(size).map(|run| run.iter().map(|c| c.foe).collect()).chain(twins)
}
