//! Branch and bound over blocks, one attacker at a time.
//!
//! The bound lets the attacker take the most points of each fight. It adds the fewest points that
//! the attackers still unblocked could be held to, and the floor of the second main phase with only the
//! deaths so far, since more of them can only weaken the counter-attack.

use std::cmp::Reverse;
use std::rc::Rc;

use tiebreak_core::{Budget, Exhausted};

use super::gangs::Posse;
use super::{Blocks, Clash, bit};
use crate::analysis::round::search::defence::Riposte;
use crate::analysis::round::search::memo::Memo;
use crate::rules::game::{Seat, WIN};
use crate::rules::{AttackerId, Block, Load, Play, requirements, sort_by_key};

/// Budget units for one branch, besides one for each gang that it looks at.
const BRANCH_COST: u64 = 12;

/// The creatures whose fate is known and helps the attacker, as bits by position. Leaving out those
/// past the first 64 only loosens the bound.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Decided {
    dead_blockers: u64,
    /// Attackers that come home unharmed and untapped.
    safe_attackers: u64,
}

/// The sums of some fights.
#[derive(Clone, Copy, Default)]
struct PartialBlock {
    points: i64,
    load: Load,
    met: usize,
    decided: Decided,
}

/// An attacker and the gangs that it may get.
struct Vacancy {
    attacker: AttackerId,
    gangs: Rc<[Rc<Posse>]>,
}

struct Branching<'b, 's, 'a> {
    blocks: &'b mut Blocks<'s, 'a>,
    riposte: &'b mut Riposte,
    /// The requirements that a legal block meets.
    required: usize,
    /// How many of each squad are blocking.
    busy: Vec<usize>,
    fights: Vec<Clash>,
    floors: Memo<Decided, i64>,
}

/// Improves a riposte until it is the best or good enough.
pub(super) fn search(
    blocks: &mut Blocks<'_, '_>,
    riposte: &mut Riposte,
    budget: &mut Budget<'_>,
) -> Result<(), Exhausted> {
    let book = &blocks.book;
    let mut attackers = blocks.state.attackers();
    let required =
        requirements::met(&book.model, &Play::new(attackers.clone(), riposte.blocks.clone()));
    sort_by_key(&mut attackers, |&id| {
        (Reverse(book.model.attacker_body(id).power), book.first_twin[id.0])
    });
    let busy = vec![0; book.squads.len()];
    let mut branching =
        Branching { blocks, riposte, required, busy, fights: Vec::new(), floors: Memo::new() };
    // Often the first riposte is proved before any gang is listed.
    if branching.is_cut(PartialBlock::default(), branching.riposte.least_points, budget)? {
        return Ok(());
    }
    let vacancy = |attacker| {
        Ok(Vacancy { attacker, gangs: branching.blocks.book.list(attacker, usize::MAX, budget)? })
    };
    let vacancies: Vec<Vacancy> = attackers.into_iter().map(vacancy).collect::<Result<_, _>>()?;
    branching.descend(&vacancies, 0, PartialBlock::default(), budget)
}

impl Branching<'_, '_, '_> {
    /// Tries the gangs of the first vacancy from index `first` on.
    fn descend(
        &mut self,
        vacancies: &[Vacancy],
        first: usize,
        partial: PartialBlock,
        budget: &mut Budget<'_>,
    ) -> Result<(), Exhausted> {
        let Some(rest) = self.outlook(vacancies, partial, budget)? else { return Ok(()) };
        if self.is_cut(partial, partial.points + rest, budget)? {
            return Ok(());
        }
        let Some((vacancy, later)) = vacancies.split_first() else { return self.consider(budget) };
        let has_twin = later.first().is_some_and(|next| Rc::ptr_eq(&next.gangs, &vacancy.gangs));
        for (index, gang) in vacancy.gangs.iter().enumerate().skip(first) {
            if self.is_free(gang) && !self.blocks.is_finished(self.riposte) {
                let partial = self.engage(vacancy.attacker, gang, partial);
                self.descend(later, if has_twin { index } else { 0 }, partial, budget)?;
                self.fights.pop();
                gang.members.iter().for_each(|&squad| self.busy[squad] -= 1);
            }
        }
        Ok(())
    }

    fn is_free(&self, gang: &Posse) -> bool {
        let squads = &self.blocks.book.squads;
        gang.members
            .chunk_by(usize::eq)
            .all(|run| self.busy[run[0]] + run.len() <= squads[run[0]].len())
    }

    /// The fewest points that the vacancies can be held to, unless no block from here is legal and
    /// survives.
    fn outlook(
        &self,
        vacancies: &[Vacancy],
        partial: PartialBlock,
        budget: &mut Budget<'_>,
    ) -> Result<Option<i64>, Exhausted> {
        budget.spend(
            BRANCH_COST + vacancies.iter().map(|vacancy| vacancy.gangs.len() as u64).sum::<u64>(),
        )?;
        let PartialBlock { mut load, mut met, .. } = partial;
        let mut points = 0;
        for vacancy in vacancies {
            let mut free = vacancy.gangs.iter().filter(|gang| self.is_free(gang));
            let Some(cheapest) = free.next() else { return Ok(None) };
            let best = free.fold((cheapest.load, cheapest.met), |(load, met), gang| {
                (load.combine(gang.load, i32::min), met.max(gang.met))
            });
            (points, load, met) = (points + cheapest.points(), load + best.0, met + best.1);
        }
        let survivable = self.blocks.book.model.survivable();
        Ok((load.fits(survivable) && met >= self.required).then_some(points))
    }

    /// Whether no block that goes on from `partial`, to at least so many points, beats the riposte.
    fn is_cut(
        &mut self,
        partial: PartialBlock,
        points: i64,
        budget: &mut Budget<'_>,
    ) -> Result<bool, Exhausted> {
        if self.blocks.is_finished(self.riposte) {
            return Ok(true);
        } else if !self.blocks.book.has_floor || self.riposte.value == WIN {
            return Ok(false);
        }
        Ok(points.max(self.riposte.least_points) + self.floor(partial.decided, budget)?
            >= self.riposte.value)
    }

    /// What the round is worth at least, apart from the points of the fights.
    fn floor(&mut self, decided: Decided, budget: &mut Budget<'_>) -> Result<i64, Exhausted> {
        if let Some(floor) = self.floors.get(&decided) {
            return Ok(floor);
        }
        let life = self.blocks.state[Seat::Active].life;
        let floor =
            self.blocks.floor(decided.dead_blockers, decided.safe_attackers, life, budget)?;
        Ok(self.floors.keep(decided, floor))
    }

    fn engage(
        &mut self,
        attacker: AttackerId,
        gang: &Rc<Posse>,
        partial: PartialBlock,
    ) -> PartialBlock {
        let squads = &self.blocks.book.squads;
        let enlist = |&squad: &usize| {
            self.busy[squad] += 1;
            squads[squad][self.busy[squad] - 1]
        };
        let fight = Clash {
            attacker,
            blockers: gang.members.iter().map(enlist).collect(),
            gang: Rc::clone(gang),
        };
        let (ending, mut decided) = (&gang.endings[0], partial.decided);
        for (blocker, _) in
            fight.blockers.iter().zip(&ending.blockers).filter(|(_, fate)| fate.dies)
        {
            decided.dead_blockers |= bit(blocker.0);
        }
        let is_untapped = !self.blocks.state[Seat::Active].creatures[attacker.0].tapped;
        if is_untapped && !ending.attacker.dies && ending.attacker.counters == 0 {
            decided.safe_attackers |= bit(attacker.0);
        }
        self.fights.push(fight);
        PartialBlock {
            points: partial.points + gang.points(),
            load: partial.load + gang.load,
            met: partial.met + gang.met,
            decided,
        }
    }

    /// Weighs a whole block, which is legal and survives.
    fn consider(&mut self, budget: &mut Budget<'_>) -> Result<(), Exhausted> {
        let (value, _) = self.blocks.divide(&self.fights, self.riposte.value, budget)?;
        if value < self.riposte.value {
            let blocks = self.fights.iter().flat_map(|fight| {
                fight.blockers.iter().map(|&blocker| Block { attacker: fight.attacker, blocker })
            });
            self.riposte.blocks = blocks.collect();
            self.riposte.value = value;
        }
        Ok(())
    }
}
