//! When a gang is worth growing, prices aside; and the list of all such gangs, for small boards.

use tiebreak_core::{Budget, Exhausted};

use super::matchup::{Candidate, Matchup, Reserve};
use super::packing::{Choice, Roster};
use crate::rules::Model;
use crate::rules::fight::{Fight, Foe, Strength, Striker};

/// What further blockers could still do for a gang.
pub(super) struct Outlook {
    pub can_die: bool,
    /// First strikers could stop or weaken the attacker before it strikes.
    pub can_disrupt: bool,
    /// The gang is legal and lets nothing through, and no lifelinker is left to add.
    pub is_shut: bool,
}

impl Outlook {
    /// `None` if nothing from `reserve` can improve on the gang: each would be one more target.
    #[inline(always)]
    pub fn of(
        striker: &Striker,
        total: &Strength,
        fight: &Fight,
        reserve: &Reserve,
    ) -> Option<Self> {
        let health = striker.health;
        let can_die = fight.harm + reserve.harm >= health;
        let can_disrupt = reserve.early_harm > 0
            && (reserve.counters > 0 || total.early_harm + reserve.early_harm >= health);
        let is_shut = !fight.leaks && reserve.gain == 0 && striker.body.admits(total.size as usize);
        let is_finished =
            is_shut && (total.early_harm >= health || !can_disrupt && (fight.dies || !can_die));
        (!is_finished).then_some(Self { can_die, can_disrupt, is_shut })
    }
}

/// Whether a gang is no better than it was before its last blocker, or than that blocker alone.
#[inline(always)]
pub(super) fn is_outdone(
    striker: &Striker,
    fight: &Fight,
    (before, size): (&Fight, i32),
    alone: &Fight,
) -> bool {
    let outdoes = |part: &Fight, size: i32| {
        part.score <= fight.score
            && part.load.fits(fight.load)
            && striker.body.admits(size as usize)
    };
    outdoes(before, size) || outdoes(alone, 1)
}

impl Matchup {
    /// Adds every gang that could be part of a best block to the pool. The blockers must be few
    /// and all different.
    pub fn complete(
        &mut self,
        model: &Model,
        gang: &mut Vec<Foe>,
        budget: &mut Budget<'_>,
    ) -> Result<(), Exhausted> {
        gang.clear();
        for (class, pairing) in self
            .pairings
            .iter()
            .enumerate()
            .filter(|(_, pairing)| pairing.striker.body.takes_gangs())
        {
            let (pool, roster) = (&mut self.pool, &mut self.roster);
            let mut listing =
                Listing { model, class, striker: &pairing.striker, gang, pool, roster, budget };
            let mut candidates = &self.candidates[pairing.candidates.clone()];
            while let [first, rest @ ..] = candidates {
                listing.grow(first, &first.foe.tally, &first.alone, rest)?;
                candidates = rest;
            }
        }
        self.is_complete = true;
        Ok(())
    }
}

struct Listing<'a, 'b> {
    model: &'a Model,
    class: usize,
    striker: &'a Striker,
    gang: &'a mut Vec<Foe>,
    pool: &'a mut Vec<Choice>,
    roster: &'a mut Roster,
    budget: &'a mut Budget<'b>,
}

impl Listing<'_, '_> {
    /// Lists the gangs that extend one which `last` has just joined.
    #[inline(always)]
    fn grow(
        &mut self,
        last: &Candidate,
        total: &Strength,
        fight: &Fight,
        rest: &[Candidate],
    ) -> Result<(), Exhausted> {
        if self.can_use(total, fight, rest) {
            self.gang.push(last.foe);
            self.add_each(total, fight, rest)?;
            self.gang.pop();
        }
        Ok(())
    }

    #[inline(always)]
    fn can_use(&self, total: &Strength, fight: &Fight, rest: &[Candidate]) -> bool {
        rest.first()
            .is_some_and(|next| Outlook::of(self.striker, total, fight, &next.onwards).is_some())
    }

    fn add_each(
        &mut self,
        total: &Strength,
        fight: &Fight,
        mut candidates: &[Candidate],
    ) -> Result<(), Exhausted> {
        self.budget.spend(2 * candidates.len() as u64)?;
        while let [next, rest @ ..] = candidates {
            let larger = *total + next.foe.tally;
            self.gang.push(next.foe);
            let its_fight = self.striker.fight(self.model, self.gang, &larger, self.budget)?;
            if self.striker.body.admits(self.gang.len())
                && !is_outdone(self.striker, &its_fight, (fight, total.size), &next.alone)
            {
                let gang = self.roster.gang(self.gang.iter().map(|foe| foe.class));
                self.pool.push(Choice::new(self.class, gang, &its_fight));
            }
            if self.can_use(&larger, &its_fight, rest) {
                self.add_each(&larger, &its_fight, rest)?;
            }
            self.gang.pop();
            candidates = if self.can_use(total, fight, rest) { rest } else { &[] };
        }
        Ok(())
    }
}
