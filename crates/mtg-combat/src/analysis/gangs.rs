//! Finding the gangs that are worth their price against one attacker.
//!
//! Gangs grow depth first, in the order of the pairing's candidates. A branch ends when further
//! blockers can do no good, or when a lower bound shows that they would cost too much. So of the
//! million gangs of a large board, only a few hundred are ever fought.

use tiebreak_core::{Budget, Exhausted};

use super::growth::{Outlook, is_outdone};
use super::matchup::{Candidate, Matchup};
use super::packing::{Choice, Prices, Roster, SCALE};
use crate::rules::fight::{Fight, Foe, Strength, Striker};
use crate::rules::{Keyword, Load, Model};

/// Caps the memory of the columns and their rows at about 20 MB.
const MAX_GANGS: usize = 40_000;
/// Beyond any real price, yet safe to add up.
const PROHIBITIVE: i64 = 1 << 60;

/// Which gangs to find.
#[derive(Clone, Copy, Debug)]
pub(super) struct Query<'a> {
    pub prices: &'a Prices,
    /// Only gangs whose priced cost is below this.
    pub below: i64,
    pub wanted: Wanted,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Wanted {
    All,
    /// The cheapest of those with two or more blockers.
    Cheapest,
}

/// Buffers for the search, and the gangs that it has found.
#[derive(Debug, Default)]
pub(super) struct GangSearch {
    quotes: Vec<Quote>,
    pub gang: Vec<Foe>,
    pub found: Vec<Choice>,
}

/// What a candidate costs, and the least that it and those after it can cost.
#[derive(Clone, Copy, Debug)]
struct Quote {
    price: i64,
    /// The price less what its lifelink is worth.
    net: i64,
    least_price: i64,
    /// The least price of a point of harm.
    least_rate: i64,
    /// The sum of the negative net prices.
    rebate: i64,
    /// The most that standing in front of a trampler can save.
    absorption: i64,
    highest_value: i64,
}

/// The gang so far.
#[derive(Clone, Copy)]
struct Partial {
    total: Strength,
    fight: Fight,
    price: i64,
    net: i64,
}

impl GangSearch {
    /// Adds the gangs to `found`, and returns the limit as it stands afterwards: under
    /// [`Wanted::Cheapest`], no gang costs less.
    pub fn run(
        &mut self,
        model: &Model,
        matchup: &mut Matchup,
        class: usize,
        query: Query<'_>,
        budget: &mut Budget<'_>,
    ) -> Result<i64, Exhausted> {
        let Matchup { pairings, candidates, roster, .. } = matchup;
        let striker = &pairings[class].striker;
        let candidates = &candidates[pairings[class].candidates.clone()];
        if candidates.is_empty()
            || query.wanted == Wanted::Cheapest && !may_gain_by_ganging(striker, candidates, &query)
        {
            return Ok(query.below);
        }
        self.quote(striker, candidates, query.prices);
        self.gang.clear();
        let mut walk = Walk {
            model,
            class,
            striker,
            candidates,
            quotes: &self.quotes,
            gang: &mut self.gang,
            first_found: self.found.len(),
            found: &mut self.found,
            roster,
            query,
            budget,
        };
        walk.budget.spend((candidates.len() * (4 + candidates.len()) / 4) as u64)?;
        for (index, candidate) in candidates.iter().enumerate() {
            let Quote { price, net, .. } = walk.quotes[index];
            let single = Partial { total: candidate.foe.tally, fight: candidate.alone, price, net };
            if query.wanted == Wanted::Cheapest
                && Outlook::of(striker, &single.total, &single.fight, &candidate.onwards).is_none()
            {
                continue;
            }
            walk.gang.push(candidate.foe);
            if query.wanted == Wanted::All && striker.body.admits(1) {
                walk.consider(&single)?;
            }
            if striker.body.takes_gangs() {
                walk.grow(&single, index, 1)?;
            }
            walk.gang.clear();
        }
        Ok(walk.query.below)
    }

    fn quote(&mut self, striker: &Striker, candidates: &[Candidate], prices: &Prices) {
        let point_of_life = point_of_life(striker, prices);
        let mut quote = Quote {
            price: 0,
            net: 0,
            least_price: PROHIBITIVE,
            least_rate: PROHIBITIVE,
            rebate: 0,
            absorption: 0,
            highest_value: 0,
        };
        self.quotes.clear();
        self.quotes.resize(candidates.len(), quote);
        for (candidate, slot) in candidates.iter().zip(&mut self.quotes).rev() {
            let (tally, copies) = (&candidate.foe.tally, i64::from(candidate.copies));
            quote.price = prices.blockers[candidate.foe.class];
            quote.net = quote.price;
            if tally.gain() > 0 {
                quote.net -= point_of_life * i64::from(tally.gain())
                    + prices.load[Load::EARLY_LIFE] * i64::from(tally.early_gain);
                quote.rebate += copies * quote.net.min(0);
            }
            quote.least_price = quote.least_price.min(quote.price);
            if tally.harm() > 0 {
                quote.least_rate = quote.least_rate.min(quote.price / i64::from(tally.harm()));
            }
            if striker.body.has(Keyword::Trample) {
                quote.absorption +=
                    copies * (absorption(striker, tally, prices) - quote.price).max(0);
                quote.highest_value = quote
                    .highest_value
                    .max(SCALE * striker.scoring.creature * i64::from(tally.value));
            }
            *slot = quote;
        }
    }
}

/// A quick test that spares most attackers the search for larger gangs.
fn may_gain_by_ganging(striker: &Striker, candidates: &[Candidate], query: &Query<'_>) -> bool {
    let all = &candidates[0].onwards;
    if all.gain > 0 || all.early_harm > 0 || !striker.body.takes_gangs() {
        return striker.body.takes_gangs();
    }
    let (mut cheapest, mut second) = (PROHIBITIVE, PROHIBITIVE);
    // A blocker that kills alone and lets nothing through needs no help.
    let needs_help = |c: &&Candidate| !c.alone.dies || c.alone.leaks || !striker.body.admits(1);
    for candidate in candidates.iter().filter(needs_help) {
        let price = query.prices.blockers[candidate.foe.class];
        second = second.min(if candidate.copies > 1 { price } else { price.max(cheapest) });
        cheapest = cheapest.min(price);
    }
    let reward = if all.harm >= striker.health { SCALE * striker.worth() } else { 0 };
    second < PROHIBITIVE && cheapest + second - reward < query.below
}

/// The priced cost of a poison counter.
fn point_of_poison(striker: &Striker, prices: &Prices) -> i64 {
    SCALE * striker.scoring.poison + prices.load[Load::POISON]
}

fn point_of_life(striker: &Striker, prices: &Prices) -> i64 {
    SCALE * striker.scoring.life + prices.load[Load::LIFE]
}

/// The most that a blocker saves by standing before a trampler, before its price.
fn absorption(striker: &Striker, blocker: &Strength, prices: &Prices) -> i64 {
    // What a double striker cannot kill, it has to get past twice.
    let survives = blocker.immune + blocker.stubborn > 0;
    let absorbed = blocker.lethal * if survives && striker.early > 0 { 2 } else { 1 };
    let point = if striker.body.has(Keyword::Infect) {
        point_of_poison(striker, prices)
    } else {
        point_of_life(striker, prices)
    };
    let lifelink = SCALE * striker.scoring.lifelink * i64::from(blocker.protected);
    let value =
        if survives { 0 } else { SCALE * striker.scoring.creature * i64::from(blocker.value) };
    (point + lifelink) * i64::from(absorbed) - value
}

struct Walk<'a, 'b> {
    model: &'a Model,
    class: usize,
    striker: &'a Striker,
    candidates: &'a [Candidate],
    quotes: &'a [Quote],
    gang: &'a mut Vec<Foe>,
    found: &'a mut Vec<Choice>,
    first_found: usize,
    roster: &'a mut Roster,
    query: Query<'a>,
    budget: &'a mut Budget<'b>,
}

impl Walk<'_, '_> {
    /// Tries each next blocker on a gang that ends with `taken` copies of candidate `last`.
    fn grow(&mut self, gang: &Partial, last: usize, taken: i32) -> Result<(), Exhausted> {
        let first = if taken < self.candidates[last].copies { last } else { last + 1 };
        for index in first..self.candidates.len() {
            let (candidate, quote) = (&self.candidates[index], &self.quotes[index]);
            let Some(outlook) =
                Outlook::of(self.striker, &gang.total, &gang.fight, &candidate.onwards)
            else {
                break;
            };
            let reward = if outlook.can_die { SCALE * self.striker.worth() } else { 0 };
            let floor = if outlook.can_disrupt || candidate.onwards.gain > 0 {
                let secured = if outlook.can_disrupt { 0 } else { gang.fight.secured };
                SCALE * secured + gang.net + quote.net + quote.rebate - reward
            } else if self.floor_onwards(gang, quote, reward) >= self.query.below {
                break;
            } else {
                self.floor_with(gang, candidate, quote, reward, outlook.is_shut)
            };
            if floor < self.query.below {
                self.add(gang, index, if index == last { taken + 1 } else { 1 })?;
            }
        }
        Ok(())
    }

    /// The least that a larger gang costs, if only plain blockers from `quote` on are left.
    fn floor_onwards(&self, gang: &Partial, quote: &Quote, reward: i64) -> i64 {
        let floor = SCALE * gang.fight.secured + gang.net + quote.least_price - reward;
        if !gang.fight.leaks {
            return floor;
        }
        // While damage gets through, each blocker dies and absorbs its toughness. The one that
        // stops the last of it may live.
        let mut load = gang.fight.load;
        load.0[Load::EARLY_LIFE] = -gang.total.early_gain;
        let cost = self.query.prices.of_fight(gang.fight.score, load) + gang.price;
        let reward = if gang.fight.dies { 0 } else { reward };
        let toxic = 2
            * i64::from(self.striker.body.toxic)
            * point_of_poison(self.striker, self.query.prices)
            + 2 * SCALE * self.striker.bounty(1);
        floor.max(cost - quote.absorption - quote.highest_value - reward - toxic)
    }

    /// The same for the gangs that take `candidate` next. A shut gang gains only by a kill.
    fn floor_with(
        &self,
        gang: &Partial,
        candidate: &Candidate,
        quote: &Quote,
        reward: i64,
        is_shut: bool,
    ) -> i64 {
        let strikes_as_if_alone = self.striker.early == 0 && gang.total.early_harm == 0;
        let secured =
            gang.fight.secured.max(if strikes_as_if_alone { candidate.alone.secured } else { 0 });
        let kill =
            self.price_to_finish(gang.fight.harm + candidate.foe.tally.harm(), quote) - reward;
        SCALE * secured + gang.net + quote.price + if is_shut { kill } else { kill.min(0) }
    }

    /// The least that further blockers cost if they are to kill the attacker.
    fn price_to_finish(&self, harm: i32, quote: &Quote) -> i64 {
        match self.striker.health - harm {
            ..=0 => 0,
            missing => quote
                .least_rate
                .saturating_mul(missing.into())
                .clamp(quote.least_price, PROHIBITIVE),
        }
    }

    fn add(&mut self, smaller: &Partial, index: usize, taken: i32) -> Result<(), Exhausted> {
        let (candidate, quote) = (&self.candidates[index], &self.quotes[index]);
        self.gang.push(candidate.foe);
        self.budget.spend((self.gang.len() + self.candidates.len() - index) as u64)?;
        let total = smaller.total + candidate.foe.tally;
        let fight = self.striker.fight(self.model, self.gang, &total, self.budget)?;
        let gang = Partial {
            total,
            fight,
            price: smaller.price + quote.price,
            net: smaller.net + quote.net,
        };

        if !is_outdone(self.striker, &fight, (&smaller.fight, smaller.total.size), &candidate.alone)
        {
            self.consider(&gang)?;
        }
        self.grow(&gang, index, taken)?;
        self.gang.pop();
        Ok(())
    }

    fn consider(&mut self, Partial { fight, price, .. }: &Partial) -> Result<(), Exhausted> {
        let cost = self.query.prices.of_fight(fight.score, fight.load) + price;
        if cost >= self.query.below || !self.striker.body.admits(self.gang.len()) {
            return Ok(());
        }
        if self.query.wanted == Wanted::Cheapest {
            self.query.below = cost;
            self.found.truncate(self.first_found);
        }
        if self.found.len() >= MAX_GANGS || self.roster.is_full() {
            return Err(Exhausted);
        }
        let gang = self.roster.gang(self.gang.iter().map(|foe| foe.class));
        self.found.push(Choice::new(self.class, gang, fight));
        Ok(())
    }
}
