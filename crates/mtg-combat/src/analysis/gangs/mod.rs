//! Pricing: finding the gangs that are worth their price against one attacker.
//!
//! Most attackers need only a short `walk` through their gangs. One that takes many blockers to stop
//! has too many for that, and gets the bounds of an `interdiction` table.

mod duel;
mod interdiction;
mod terms;
mod walk;

use tiebreak_core::{Budget, Exhausted};

use self::interdiction::Interdiction;
pub(super) use self::terms::{Profile, Terms};
use super::matchup::Matchup;
use super::packing::{Choice, Prices, Roster, SCALE};
use crate::rules::fight::{Fight, Foe, Strength, Striker};
use crate::rules::{Load, Model};

/// Caps the memory of the columns and their rows at about 20 MB.
const MAX_GANGS: usize = 40_000;
/// Beyond any real price, yet safe to add up.
const PROHIBITIVE: i64 = 1 << 60;
/// Budget units for keeping a gang.
const KEEPING_COST: u64 = 10;

/// Which gangs to find.
#[derive(Clone, Copy, Debug)]
pub(super) struct Query<'a> {
    /// The attacker's class.
    pub class: usize,
    pub prices: &'a Prices,
    pub terms: &'a Terms,
    /// Only gangs whose priced cost is below this.
    pub below: i64,
    pub wanted: Wanted,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Wanted {
    All,
    /// Ever cheaper ones. Those of one blocker may be left out.
    Cheapest,
}

/// Buffers for the search, and the gangs that it has found.
#[derive(Debug, Default)]
pub(super) struct GangSearch {
    quotes: Vec<walk::Quote>,
    interdiction: Interdiction,
    members: Vec<Foe>,
    pub found: Vec<Choice>,
}

impl GangSearch {
    /// About the most that a query costs which finds few gangs.
    pub fn overhead(&self, matchup: &Matchup, class: usize) -> u64 {
        let pairing = &matchup.pairings[class];
        4 * interdiction::cost(&pairing.striker, pairing.contenders.len())
    }

    /// Adds the gangs to `found`. Under [`Wanted::Cheapest`], no gang costs less than what it returns.
    pub fn run(
        &mut self,
        model: &Model,
        matchup: &mut Matchup,
        query: Query<'_>,
        budget: &mut Budget<'_>,
    ) -> Result<i64, Exhausted> {
        let Matchup { pairings, contenders, roster, .. } = matchup;
        let pairing = &mut pairings[query.class];
        let (striker, contenders) = (&pairing.striker, &contenders[pairing.contenders.clone()]);
        if contenders.is_empty()
            || query.wanted == Wanted::Cheapest && !walk::may_gain(striker, contenders, &query)
        {
            return Ok(query.below);
        }
        let known = self.found.len();
        let (members, found) = (&mut self.members, &mut self.found);
        let mut hunt = Hunt { model, striker, query, members, found, roster, budget };
        if !pairing.is_large {
            let cost = interdiction::cost(striker, contenders.len());
            match walk::run(&mut hunt, contenders, &mut self.quotes, cost) {
                Err(Exhausted) if !hunt.budget.is_exhausted() && hunt.found.len() < MAX_GANGS => {}
                status => return status.map(|()| hunt.query.below),
            }
            if query.wanted == Wanted::All {
                hunt.found.truncate(known);
            }
            if !interdiction::suits(striker, contenders) {
                walk::run(&mut hunt, contenders, &mut self.quotes, u64::MAX)?;
                return Ok(hunt.query.below);
            }
            pairing.is_large = true;
        }
        self.interdiction.run(&mut hunt, contenders)
    }
}

/// One query under way.
struct Hunt<'a, 'b> {
    model: &'a Model,
    striker: &'a Striker,
    query: Query<'a>,
    /// The gang at hand.
    members: &'a mut Vec<Foe>,
    found: &'a mut Vec<Choice>,
    roster: &'a mut Roster,
    budget: &'a mut Budget<'b>,
}

impl Hunt<'_, '_> {
    /// Keeps the gang at hand, whose members cost `price`, if it is one that the query wants.
    #[inline]
    fn consider(&mut self, total: &Strength, fight: &Fight, price: i64) -> Result<(), Exhausted> {
        let cost = self.query.prices.of_fight(fight.score, fight.load) + price;
        if cost < self.query.below { self.keep(total, fight, cost) } else { Ok(()) }
    }

    fn keep(&mut self, total: &Strength, fight: &Fight, cost: i64) -> Result<(), Exhausted> {
        let terms = self.query.terms;
        if !self.striker.body.admits(self.members.len())
            || *terms != Terms::ANY
                && !terms.allows(Profile::of(self.striker, self.members, total, self.budget))
        {
            return Ok(());
        }
        if self.query.wanted == Wanted::Cheapest {
            self.query.below = cost;
        }
        if self.found.len() >= MAX_GANGS || self.roster.is_full() {
            return Err(Exhausted);
        }
        let gang = self.roster.gang(self.members.iter().map(|foe| foe.class));
        self.found.push(Choice::new(self.query.class, gang, fight));
        self.budget.spend(KEEPING_COST)
    }
}

/// The priced cost of a poison counter.
fn point_of_poison(striker: &Striker, prices: &Prices) -> i64 {
    SCALE * striker.scoring.poison + prices.load[Load::POISON]
}

fn point_of_life(striker: &Striker, prices: &Prices) -> i64 {
    SCALE * striker.scoring.life + prices.load[Load::LIFE]
}
