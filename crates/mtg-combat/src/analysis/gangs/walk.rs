//! The gangs of an attacker that few blockers stop.
//!
//! Gangs grow depth first, in the order of the pairing's contenders. A branch ends when further
//! blockers can do no good, or when a lower bound shows that they would cost too much. So of the
//! million gangs of a large board, only a few hundred are ever fought.

use tiebreak_core::Exhausted;

use super::{Hunt, PROHIBITIVE, Query, Wanted, point_of_life, point_of_poison};
use crate::analysis::growth::{Contender, can_disrupt, can_improve, is_outdone, is_shut};
use crate::analysis::packing::{Prices, SCALE};
use crate::rules::fight::{Fight, Strength, Striker};
use crate::rules::{Keyword, Load};

/// What a contender costs, and the least that it and those after it can cost.
#[derive(Clone, Copy, Debug)]
pub(super) struct Quote {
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
struct Partial<'a> {
    total: &'a Strength,
    fight: &'a Fight,
    price: i64,
    net: i64,
}

/// Fails if it takes more than so many units.
pub(super) fn run(
    hunt: &mut Hunt<'_, '_>,
    contenders: &[Contender],
    quotes: &mut Vec<Quote>,
    units: u64,
) -> Result<(), Exhausted> {
    let (striker, Query { wanted, terms, .. }) = (hunt.striker, hunt.query);
    quote(striker, contenders, hunt.query.prices, quotes);
    hunt.members.clear();
    hunt.budget.spend((contenders.len() * (8 + contenders.len()) / 8) as u64)?;
    let deadline = hunt.budget.spent().saturating_add(units);
    let mut walk = GangWalk { striker, contenders, quotes, deadline, hunt };
    for (index, contender) in contenders.iter().enumerate() {
        let (total, fight) = (&contender.foe.tally, &contender.alone);
        let grows =
            striker.body.takes_gangs() && can_improve(striker, total, fight, &contender.onwards);
        if terms.barred >> contender.foe.class & 1 == 1 || wanted == Wanted::Cheapest && !grows {
            continue;
        }
        let Quote { price, net, .. } = walk.quotes[index];
        walk.hunt.members.push(contender.foe);
        if wanted == Wanted::All {
            walk.hunt.consider(total, fight, price)?;
        }
        if grows {
            walk.grow(&Partial { total, fight, price, net }, index, 1)?;
        }
        walk.hunt.members.clear();
    }
    Ok(())
}

fn quote(striker: &Striker, contenders: &[Contender], prices: &Prices, quotes: &mut Vec<Quote>) {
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
    quotes.resize(contenders.len(), quote);
    for (contender, slot) in contenders.iter().zip(quotes).rev() {
        let (tally, copies) = (&contender.foe.tally, i64::from(contender.copies));
        quote.price = prices.blockers[contender.foe.class];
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
            quote.absorption += copies * (absorption(striker, tally, prices) - quote.price).max(0);
            quote.highest_value =
                quote.highest_value.max(SCALE * striker.scoring.creature * i64::from(tally.value));
        }
        *slot = quote;
    }
}

/// A quick test that spares most attackers the search for larger gangs.
pub(super) fn may_gain(striker: &Striker, contenders: &[Contender], query: &Query<'_>) -> bool {
    let all = &contenders[0].onwards;
    if all.gain > 0 || all.early_harm > 0 || !striker.body.takes_gangs() {
        return striker.body.takes_gangs();
    }
    let (mut cheapest, mut second) = (PROHIBITIVE, PROHIBITIVE);
    // A blocker that kills alone and lets nothing through needs no help.
    let needs_help = |c: &&Contender| !c.alone.dies || c.alone.leaks || !striker.body.admits(1);
    for contender in contenders.iter().filter(needs_help) {
        let price = query.prices.blockers[contender.foe.class];
        second = second.min(if contender.copies > 1 { price } else { price.max(cheapest) });
        cheapest = cheapest.min(price);
    }
    let reward = if all.harm >= striker.health { SCALE * striker.worth() } else { 0 };
    second < PROHIBITIVE && cheapest + second - reward < query.below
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

struct GangWalk<'w, 'a, 'b> {
    striker: &'w Striker,
    contenders: &'w [Contender],
    quotes: &'w [Quote],
    deadline: u64,
    hunt: &'w mut Hunt<'a, 'b>,
}

impl GangWalk<'_, '_, '_> {
    /// Tries each next blocker on a gang that ends with `taken` copies of contender `last`.
    fn grow(&mut self, gang: &Partial<'_>, last: usize, taken: i32) -> Result<(), Exhausted> {
        let first = if taken < self.contenders[last].copies { last } else { last + 1 };
        let (striker, Query { terms, .. }) = (self.striker, self.hunt.query);
        if terms.is_outgrown(striker, gang.total) {
            return Ok(());
        }
        let worth = if terms.spares(striker) { 0 } else { SCALE * striker.worth() };
        let (total, fight) = (gang.total, gang.fight);
        for (index, (contender, quote)) in
            (first..).zip(self.contenders[first..].iter().zip(&self.quotes[first..]))
        {
            let reserve = &contender.onwards;
            if !can_improve(striker, total, fight, reserve) {
                break;
            }
            let reward = if fight.harm + reserve.harm >= striker.health { worth } else { 0 };
            let can_disrupt = can_disrupt(striker, total, reserve);
            let floor = if can_disrupt || reserve.gain > 0 {
                let secured = if can_disrupt { 0 } else { fight.secured };
                SCALE * secured + gang.net + quote.net + quote.rebate - reward
            } else if self.floor_onwards(gang, quote, reward) >= self.hunt.query.below {
                break;
            } else {
                self.floor_with(
                    gang,
                    contender,
                    quote,
                    reward,
                    is_shut(striker, total, fight, reserve),
                )
            };
            if floor < self.hunt.query.below && terms.barred >> contender.foe.class & 1 == 0 {
                self.add(gang, index, if index == last { taken + 1 } else { 1 })?;
            }
        }
        Ok(())
    }

    /// The least that a larger gang costs, if only plain blockers from `quote` on are left.
    fn floor_onwards(&self, gang: &Partial<'_>, quote: &Quote, reward: i64) -> i64 {
        let secured = SCALE * gang.fight.secured + gang.net;
        let kill = self.price_to_finish(gang.fight.harm, quote).max(quote.least_price) - reward;
        let is_shut = !gang.fight.leaks && self.striker.suffices(gang.total.size);
        let floor = secured + if is_shut { kill } else { kill.min(quote.least_price) };
        if !gang.fight.leaks {
            return floor;
        }
        // While damage gets through, each blocker dies and absorbs its toughness. The one that
        // stops the last of it may live.
        let mut load = gang.fight.load;
        load.0[Load::EARLY_LIFE] = -gang.total.early_gain;
        let cost = self.hunt.query.prices.of_fight(gang.fight.score, load) + gang.price;
        let reward = if gang.fight.dies { 0 } else { reward };
        let toxic = 2
            * i64::from(self.striker.body.toxic)
            * point_of_poison(self.striker, self.hunt.query.prices)
            + 2 * SCALE * self.striker.bounty(1);
        floor.max(cost - quote.absorption - quote.highest_value - reward - toxic)
    }

    /// The same for the gangs that take `contender` next. A shut gang gains only by a kill.
    fn floor_with(
        &self,
        gang: &Partial<'_>,
        contender: &Contender,
        quote: &Quote,
        reward: i64,
        is_shut: bool,
    ) -> i64 {
        let strikes_as_if_alone = self.striker.early == 0 && gang.total.early_harm == 0;
        let secured =
            gang.fight.secured.max(if strikes_as_if_alone { contender.alone.secured } else { 0 });
        let kill =
            self.price_to_finish(gang.fight.harm + contender.foe.tally.harm(), quote) - reward;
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

    fn add(&mut self, smaller: &Partial<'_>, index: usize, taken: i32) -> Result<(), Exhausted> {
        let (contender, quote, hunt) =
            (&self.contenders[index], &self.quotes[index], &mut *self.hunt);
        hunt.members.push(contender.foe);
        hunt.budget.spend((4 + (self.contenders.len() - index) / 2) as u64)?;
        if hunt.budget.spent() > self.deadline {
            return Err(Exhausted);
        }
        let total = &(*smaller.total + contender.foe.tally);
        let fight = &self.striker.fight(hunt.model, hunt.members, total, hunt.budget)?;
        let (price, net) = (smaller.price + quote.price, smaller.net + quote.net);
        if !is_outdone(self.striker, fight, (smaller.fight, smaller.total.size), &contender.alone) {
            hunt.consider(total, fight, price)?;
        }
        self.grow(&Partial { total, fight, price, net }, index, taken)?;
        self.hunt.members.pop();
        Ok(())
    }
}
