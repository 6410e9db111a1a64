//! Every gang that could be part of a best block, for each attacker.

use std::ops::Range;

use arrayvec::ArrayVec;
use tiebreak_core::Budget;

use super::{MAX_ATTACKERS, MAX_BLOCKERS};
use crate::analysis::growth::{Reserve, can_improve, rank};
use crate::rules::fight::{Fight, Foe, Strength, Striker};
use crate::rules::{AttackerId, Keyword, Load, Model};

/// Whole numbers up to this are exact as floats.
pub(super) const MAX_EXACT: i64 = 1 << 24;

/// A gang as a set of blockers' positions, and what comes of it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Listed {
    pub load: Load,
    pub score: i32,
    pub blockers: u8,
}

#[derive(Debug, Default)]
pub(super) struct Lists {
    /// Each attacker's gangs: the empty one first, and every other after its parts.
    pub attackers: ArrayVec<(AttackerId, Range<usize>), MAX_ATTACKERS>,
    pub gangs: Vec<Listed>,
    /// The set of all blockers.
    pub blockers: u8,
    /// What the defender survives, as far as the attackers can reach it.
    pub capacity: Load,
    /// The kinds of load that can exceed it.
    pub fatal_kinds: u64,
    /// No sum of scores, and no sum of dangers, is larger in size.
    pub magnitudes: [i64; 2],
}

type Foes = ArrayVec<Foe, MAX_BLOCKERS>;

impl Lists {
    /// Starts over. `None` if the board is not small, or the budget ends.
    pub fn fill(
        &mut self,
        model: &Model,
        attackers: &[AttackerId],
        budget: &mut Budget<'_>,
    ) -> Option<()> {
        self.magnitudes = [model.score_magnitude(), 3 * model.load_magnitude()];
        let (blockers, largest) =
            (model.blockers().len(), self.magnitudes[0].max(self.magnitudes[1]));
        if blockers > MAX_BLOCKERS || attackers.len() > MAX_ATTACKERS || largest >= MAX_EXACT {
            return None;
        }
        self.attackers.clear();
        self.gangs.clear();
        self.blockers = ((1 << blockers) - 1) as u8;
        self.capacity = model.survivable().combine(model.worst_load(), i32::min);
        let is_fatal =
            |kind: usize| u64::from(self.capacity.0[kind] < model.worst_load().0[kind]) << kind;
        self.fatal_kinds = (0..Load::KINDS).map(is_fatal).sum();

        let (mut usual, mut adjusted, mut ranking) = (Foes::new(), Foes::new(), [0; MAX_BLOCKERS]);
        for (id, key) in model.blockers().zip(&mut ranking) {
            let tally = Strength::usual(model.blocker_body(id));
            let foe = Foe { class: model.blocker_class(id), tally };
            *key = u64::from(rank(&foe)) << 8 | id.0 as u64;
            usual.push(foe);
        }
        let ranking = &mut ranking[..blockers];
        ranking.sort_unstable();
        let mut lister = GangLister { model, members: Foes::new(), gangs: &mut self.gangs, budget };
        for &id in attackers {
            let striker = Striker::new(model.attacker_body(id), model.scoring());
            let foes = if striker.sees_as_usual(model.blocker_keywords()) {
                &usual
            } else {
                adjusted.clear();
                for id in model.blockers() {
                    adjusted.push(striker.face(model.blocker_class(id), model.blocker_body(id)));
                }
                &adjusted
            };
            let start = lister.gangs.len();
            let list = if self.fatal_kinds == 0 {
                GangLister::list::<false>
            } else {
                GangLister::list::<true>
            };
            list(
                &mut lister,
                &striker,
                foes,
                ranking,
                model.legal_blockers(model.attacker_class(id)),
            )?;
            self.attackers.push((id, start..lister.gangs.len()));
        }
        Some(())
    }

    /// The set of all attackers.
    #[inline]
    pub fn everyone(&self) -> u64 {
        (1 << self.attackers.len()) - 1
    }

    #[inline]
    pub fn of(&self, attacker: usize) -> &[Listed] {
        &self.gangs[self.attackers[attacker].1.clone()]
    }

    #[inline]
    pub fn survives(&self, load: Load) -> bool {
        load.fits(self.capacity)
    }
}

impl Listed {
    /// Loads are left out where the defender survives every block.
    #[inline(always)]
    fn new<const MINDS_LOAD: bool>(blockers: u8, fight: &Fight) -> Self {
        Self {
            blockers,
            score: fight.score as i32,
            load: if MINDS_LOAD { fight.load } else { Load::default() },
        }
    }

    #[inline(always)]
    fn outdoes<const MINDS_LOAD: bool>(&self, whole: &Self) -> bool {
        self.score <= whole.score && (!MINDS_LOAD || self.load.fits(whole.load))
    }
}

/// A blocker that may face the attacker at hand.
struct Volunteer<'a> {
    foe: &'a Foe,
    alone: Listed,
    onwards: Reserve,
}

/// The first of the volunteers that can improve a gang, with those ranked below it.
#[inline(always)]
fn first_useful(
    striker: &Striker,
    total: &Strength,
    fight: &Fight,
    volunteers: &[Volunteer<'_>],
) -> Option<usize> {
    let helps = |next: &Volunteer<'_>| can_improve(striker, total, fight, &next.onwards);
    volunteers.last().filter(|last| helps(last))?;
    volunteers.iter().position(helps)
}

struct GangLister<'a, 'b> {
    model: &'a Model,
    members: Foes,
    gangs: &'a mut Vec<Listed>,
    budget: &'a mut Budget<'b>,
}

impl GangLister<'_, '_> {
    /// `ranking` has the positions of the foes in its low bits, by rising rank.
    #[inline(never)]
    fn list<const MINDS_LOAD: bool>(
        &mut self,
        striker: &Striker,
        foes: &[Foe],
        ranking: &[u64],
        legal: u64,
    ) -> Option<()> {
        if striker.body.has(Keyword::MustBeBlocked) {
            return None;
        }
        let fight = striker.unblocked();
        self.gangs.push(Listed::new::<MINDS_LOAD>(0, &fight));
        let unblocked = Listed::new::<MINDS_LOAD>(0, &fight);
        let mut volunteers = ArrayVec::<_, MAX_BLOCKERS>::new();
        let mut onwards = Reserve::default();
        for position in ranking.iter().map(|&key| usize::from(key as u8)) {
            let foe = &foes[position];
            if legal >> foe.class & 1 == 0 {
                continue;
            }
            let fight = striker
                .fight(self.model, std::slice::from_ref(foe), &foe.tally, self.budget)
                .ok()?;
            let alone = Listed::new::<MINDS_LOAD>(1 << position, &fight);
            let is_kept = striker.suffices(1) && !unblocked.outdoes::<MINDS_LOAD>(&alone);
            if is_kept {
                self.gangs.push(alone);
            }
            let first = first_useful(striker, &foe.tally, &fight, &volunteers);
            onwards = onwards.with(&foe.tally, 1);
            volunteers.push(Volunteer { foe, alone, onwards });
            if let (Some(first), [rest @ .., Volunteer { alone, .. }]) = (first, &volunteers[..])
                && striker.body.takes_gangs()
            {
                let best =
                    if is_kept && alone.score <= unblocked.score { alone } else { &unblocked };
                self.members.push(*foe);
                self.grow::<MINDS_LOAD>(striker, (alone, &foe.tally), best, (rest, first))?;
                self.members.clear();
            }
        }
        self.budget.spend(2 + volunteers.len() as u64).ok()
    }

    /// Lists the gangs that extend the one at hand by a volunteer from `first` on, and by those ranked
    /// below that. `best` is one of its legal parts.
    fn grow<const MINDS_LOAD: bool>(
        &mut self,
        striker: &Striker,
        (gang, total): (&Listed, &Strength),
        best: &Listed,
        (volunteers, first): (&[Volunteer<'_>], usize),
    ) -> Option<()> {
        self.budget.spend(2 * (volunteers.len() - first) as u64).ok()?;
        for index in first..volunteers.len() {
            let (next, rest) = (&volunteers[index], &volunteers[..index]);
            let sum = *total + next.foe.tally;
            self.members.push(*next.foe);
            let fight = striker.fight(self.model, &self.members, &sum, self.budget).ok()?;
            let blockers = gang.blockers | next.alone.blockers;
            let larger = Listed::new::<MINDS_LOAD>(blockers, &fight);
            let is_outdone = best.outdoes::<MINDS_LOAD>(&larger)
                || striker.suffices(1) && next.alone.outdoes::<MINDS_LOAD>(&larger)
                || striker.suffices(total.size) && gang.outdoes::<MINDS_LOAD>(&larger);
            let is_kept = !is_outdone && striker.suffices(sum.size);
            if is_kept {
                self.gangs.push(larger);
            }
            if let Some(first) = first_useful(striker, &sum, &fight, rest) {
                let larger = &Listed::new::<MINDS_LOAD>(blockers, &fight);
                let best = if is_kept && larger.score <= best.score { larger } else { best };
                self.grow::<MINDS_LOAD>(striker, (larger, &sum), best, (rest, first))?;
            }
            self.members.pop();
        }
        Some(())
    }
}
