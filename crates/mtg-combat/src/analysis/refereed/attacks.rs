//! The best attack, by branch and bound over who attacks what.
//!
//! A node has creatures that are sent, creatures that stay home, and open ones. Its upper bound
//! comes from declaring all that may attack, so that every helpful trigger fires, and letting the
//! fast solver pick among the open ones on a relaxation that favours the attacker. That pick is
//! also the attack to try next. Creatures whose triggers do more than help are decided first.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;
use tiebreak_core::{Budget, Exhausted};

use super::influence::{Influence, influences};
use super::reply::COMPILING_COST;
use super::{Playout, Tactics};
use crate::analysis::Method;
use crate::rules::game::{
    Attack, Id, LOSS, Legality, Listener, Move, Script, Seat, State, Stretch, Successor, Unit, WIN,
};
use crate::rules::{
    Assumptions, AttackerId, Block, BlockerId, Keyword, LeadUp, Outlay, Pursuit, Relaxation,
    Skirmish, Trigger, Type, Whose,
};

/// The attacks that have been tried are forgotten at this many, so that memory has a cap.
const MAX_REMEMBERED: usize = 50_000;
/// The search recurses, and stops this deep.
const MAX_DEPTH: usize = 200;

/// What a creature does in the attacks of a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Order {
    Open,
    Home,
    /// At the player, or else at this planeswalker or battle.
    Sent(Option<Id>),
}

/// What a bound on a node finds.
struct Estimate {
    /// No attack of the node with several attackers is worth more.
    ceiling: i64,
    /// The attack that the bound rests on, which has been tried.
    pick: Attack,
    /// The open creature that the bound would punish most, if it rests on one block.
    bait: Option<Id>,
}

/// The search from one beginning of combat.
struct AttackTree<'t, 'a> {
    tactics: &'t mut Tactics<'a>,
    begun: &'t Successor,
    influences: Vec<Influence>,
    /// No trigger on attacking can fire.
    is_quiet: bool,
    tried: FxHashSet<Attack>,
    best: &'t mut Option<Playout>,
    /// The first bound on all attacks.
    ceiling: Option<i64>,
    /// The declarations of the nodes above, without who attacks, and their ceilings.
    ancestors: Vec<(State, i64)>,
    /// A block for the largest attack of each node above that needed one.
    plans: Vec<Vec<[Id; 2]>>,
}

/// Whether a trigger on attacking is about the active player's creatures.
fn hears_attacks(&Listener { seat, ability, .. }: &Listener<'_>) -> bool {
    ability.watches_host
        || seat.means(
            ability.watches.as_ref().map_or(Whose::Yours, |filter| filter.whose),
            Seat::Active,
        )
}

impl Tactics<'_> {
    /// The best attack from the moment before combat begins, with its best block.
    pub fn best_attack(&mut self, start: &State, budget: &mut Budget<'_>) -> Playout {
        let (beginnings, is_all) = self.ledger.beginnings(start, false, budget);
        let search = &mut |tactics: &mut Self,
                           mut best: Option<Playout>,
                           budget: &mut Budget<'_>| {
            let mut ceiling = if is_all { LOSS } else { WIN };
            for begun in &beginnings {
                if best.as_ref().is_some_and(|line| line.floor == WIN || budget.is_exhausted()) {
                    ceiling = WIN;
                    break;
                }
                let mut tree = AttackTree::new(tactics, begun, &mut best);
                if tree.search(budget).is_err() {
                    ceiling = ceiling.max(tree.ceiling.unwrap_or(WIN));
                }
            }
            let best = best.unwrap_or_else(|| {
                Playout::unsearched(start.clone(), tactics.ledger.balance(start))
            });
            Playout { ceiling: best.ceiling.max(ceiling), ..best }
        };
        self.deepen(search, budget)
    }
}

impl<'t, 'a> AttackTree<'t, 'a> {
    fn new(
        tactics: &'t mut Tactics<'a>,
        begun: &'t Successor,
        best: &'t mut Option<Playout>,
    ) -> Self {
        let (state, pool) = (&begun.state, tactics.ledger.pool);
        let influences = influences(state.scope(pool));
        let is_quiet = !state
            .scope(pool)
            .listeners([Trigger::Attacks, Trigger::AttacksAlone])
            .iter()
            .any(hears_attacks);
        Self {
            is_quiet,
            tactics,
            begun,
            influences,
            tried: FxHashSet::default(),
            best,
            ceiling: None,
            ancestors: Vec::new(),
            plans: Vec::new(),
        }
    }

    fn preys(tactics: &Tactics<'_>, state: &State) -> impl Iterator<Item = Id> {
        let walkers = state[Seat::Defending]
            .others
            .iter()
            .filter(|unit| unit.types(tactics.ledger.pool).contains(Type::Planeswalker));
        walkers.map(|unit| unit.id)
    }

    fn merit(&self) -> i64 {
        self.best.as_ref().map_or(LOSS - 1, Playout::merit)
    }

    fn attack(&self, orders: &[Order], open: Order) -> Attack {
        let creatures = self.begun.state[Seat::Active].creatures.iter().zip(orders);
        let sent =
            |(unit, &order): (&Unit, &Order)| match if order == Order::Open { open } else { order }
            {
                Order::Sent(prey) => Some((unit.id, prey)),
                _ => None,
            };
        let mut attack = Attack::with_capacity(orders.len());
        attack.extend(creatures.filter_map(sent));
        attack
    }

    fn search(&mut self, budget: &mut Budget<'_>) -> Result<(), Exhausted> {
        let state = &self.begun.state;
        let creatures = &state[Seat::Active].creatures;
        let mut orders: Vec<Order> =
            (0..creatures.len())
                .map(|at| {
                    if state.can_attack(at) && !state.is_over() { Order::Open } else { Order::Home }
                })
                .collect();
        let mut status = self.explore(&mut orders, 0, budget);
        if state
            .scope(self.tactics.ledger.pool)
            .listeners(Trigger::AttacksAlone)
            .iter()
            .any(hears_attacks)
        {
            let aims: Vec<_> =
                std::iter::once(None).chain(Self::preys(self.tactics, state).map(Some)).collect();
            self.ceiling = None;
            self.try_attack(&Attack::new(), budget);
            for (unit, prey) in
                creatures.iter().flat_map(|unit| aims.iter().map(move |&prey| (unit, prey)))
            {
                status = status.and_then(|()| budget.spend(1));
                if status.is_ok() {
                    self.try_attack(&vec![(unit.id, prey)], budget);
                }
            }
        }
        // Some attack must be legal and trusted: the least, or else the largest.
        for is_least in [true, false] {
            if self.best.as_ref().is_none_or(|line| line.value == WIN && line.floor < WIN) {
                let mut attack = self.attack(&orders, Order::Sent(None));
                attack.retain(|&(id, _)| {
                    !is_least
                        || state[Seat::Active]
                            .unit(id)
                            .is_some_and(|unit| unit.has(Keyword::MustAttack))
                });
                self.try_attack(&attack, budget);
            }
        }
        status
    }

    fn is_legal(&self, attack: &Attack) -> bool {
        let state = &self.begun.state;
        let attackers: Vec<_> = attack
            .iter()
            .filter_map(|&(id, _)| state[Seat::Active].position(id).map(AttackerId))
            .collect();
        state.is_over() || state.check_attack(&attackers).is_ok()
    }

    /// Finds what a legal attack is worth, if that is more than the best so far.
    fn try_attack(&mut self, attack: &Attack, budget: &mut Budget<'_>) {
        if self.tried.len() >= MAX_REMEMBERED {
            self.tried.clear();
        }
        if self.merit() < WIN && self.is_legal(attack) && self.tried.insert(attack.clone()) {
            let line = self.tactics.declare(self.begun, attack, self.merit().max(LOSS), budget);
            *self.best = Some(Playout::or(self.best.take(), line));
        }
    }

    fn explore(
        &mut self,
        orders: &mut [Order],
        depth: usize,
        budget: &mut Budget<'_>,
    ) -> Result<(), Exhausted> {
        let open = || (0..orders.len()).filter(|&at| orders[at] == Order::Open);
        let Some(mut next) = open().rev().max_by_key(|&at| self.influences[at]) else {
            self.try_attack(&self.attack(orders, Order::Home), budget);
            return budget.spend(1);
        };
        let mut is_wanted = true;
        let is_guessing = self.tactics.solver.method != Method::Exact;
        if self.influences[next] != Influence::Decisive
            || is_guessing
            || self.best.is_none() && depth == 0 && budget.remaining() == 0
        {
            let Estimate { ceiling, pick, bait } = self.bound(orders, depth, budget);
            if depth == 0 && self.influences[next] != Influence::Decisive {
                self.ceiling = Some(ceiling);
            }
            if is_guessing {
                return Err(Exhausted);
            } else if ceiling <= self.merit() && self.influences[next] != Influence::Decisive {
                return Ok(());
            }
            // The bound is loosest on a creature that it counts on, and that the pick leaves home.
            let creatures = &self.begun.state[Seat::Active].creatures;
            let is_picked = |at: usize| pick.iter().any(|&(id, _)| id == creatures[at].id);
            next = open()
                .max_by_key(|&at| {
                    (
                        bait == Some(creatures[at].id),
                        self.influences[at] == Influence::Helpful && !is_picked(at),
                        is_picked(at),
                        creatures[at].power,
                    )
                })
                .unwrap_or(next);
            is_wanted = is_picked(next);
        }
        budget.spend(20)?;
        if depth >= MAX_DEPTH {
            return Err(Exhausted);
        }
        self.branch(orders, next, is_wanted, depth, budget)
    }

    /// Decides one creature. Of twins, those that attack come first.
    fn branch(
        &mut self,
        orders: &mut [Order],
        next: usize,
        is_wanted: bool,
        depth: usize,
        budget: &mut Budget<'_>,
    ) -> Result<(), Exhausted> {
        let state = &self.begun.state;
        let creatures = &state[Seat::Active].creatures;
        let twins: Vec<usize> = (0..orders.len())
            .filter(|&at| {
                orders[at] == Order::Open
                    && (at == next || state.are_twins(&creatures[at], &creatures[next]))
            })
            .collect();
        let mut options: Vec<Order> = std::iter::once(None)
            .chain(Self::preys(self.tactics, state).map(Some))
            .map(Order::Sent)
            .collect();
        if !creatures[next].has(Keyword::MustAttack)
            || creatures[next].has(Keyword::CantAttackAlone)
        {
            options.insert(if is_wanted { options.len() } else { 0 }, Order::Home);
        }
        for order in options {
            let decided = if order == Order::Home { &twins[..] } else { &twins[..1] };
            decided.iter().for_each(|&at| orders[at] = order);
            let marks = (self.ancestors.len(), self.plans.len());
            let status =
                if self.merit() < WIN { self.explore(orders, depth + 1, budget) } else { Ok(()) };
            self.ancestors.truncate(marks.0);
            self.plans.truncate(marks.1);
            decided.iter().for_each(|&at| orders[at] = Order::Open);
            status?;
        }
        Ok(())
    }

    fn bound(&mut self, orders: &[Order], depth: usize, budget: &mut Budget<'_>) -> Estimate {
        let (ledger, start) = (self.tactics.ledger, &self.begun.state);
        let everyone = self.attack(orders, Order::Sent(None));
        let is_free = |&(unit, &order): &(&Unit, &Order)| {
            order == Order::Open && !unit.has(Keyword::MustAttack)
        };
        let optional: SmallVec<[Id; 16]> = start[Seat::Active]
            .creatures
            .iter()
            .zip(orders)
            .filter(is_free)
            .map(|(unit, _)| unit.id)
            .collect();
        let (declarations, is_all) = Stretch::new(&ledger, start, &Move::Attack(everyone.clone()))
            .all(Seat::Active, false, budget);
        let mut best = Estimate {
            ceiling: if is_all { LOSS - 1 } else { WIN },
            pick: Attack::new(),
            bait: None,
        };
        let has_rivals = declarations.len() > 1;
        for declared in &declarations {
            let state = &declared.state;
            let key = has_rivals.then(|| state.at_rest(start));
            let is_settled = |(known, ceiling): &(State, i64)| {
                *ceiling <= self.merit() && Some(known) == key.as_ref()
            };
            if self.ancestors.iter().any(is_settled) {
                continue;
            }
            let estimate = self.bound_declared(declared, (&everyone, &optional), depth, budget);
            self.ancestors.extend(key.map(|key| (key, estimate.ceiling)));
            best = if estimate.ceiling > best.ceiling { estimate } else { best };
            if budget.is_exhausted() && has_rivals {
                return Estimate { ceiling: WIN, ..best };
            }
        }
        best
    }

    /// The same for one way to declare `everyone`.
    fn bound_declared(
        &mut self,
        declared @ Successor { state, .. }: &Successor,
        (everyone, optional): (&Attack, &[Id]),
        depth: usize,
        budget: &mut Budget<'_>,
    ) -> Estimate {
        let ledger = self.tactics.ledger;
        let relax = |favoured, budget: &mut Budget<'_>| {
            let _ = budget.spend(COMPILING_COST * state.size());
            Relaxation::new(
                &ledger,
                state,
                &Assumptions { optional, ..Assumptions::favouring(favoured) },
            )
            .filter(|_| !state.is_over())
        };
        let pick_of = |sent: &[AttackerId]| -> Attack {
            let is_sent = |&&(id, _): &&(Id, _)| {
                state[Seat::Active].position(id).is_none_or(|at| sent.contains(&AttackerId(at)))
            };
            everyone.iter().filter(is_sent).copied().collect()
        };
        let Some(case) = relax(Seat::Active, budget) else {
            self.try_attack(everyone, budget);
            return Estimate { ceiling: WIN, pick: everyone.clone(), bait: None };
        };
        let plan_bound = |tree: &Self, budget: &mut Budget<'_>| {
            let plan = tree.plans.last().filter(|_| case.fears_drains() && case.is_sound)?;
            tree.follow_plan(&case, state, (plan, optional), budget)
        };
        if let Some((ceiling, bait)) =
            plan_bound(self, budget).filter(|&(ceiling, _)| ceiling <= self.merit())
        {
            return Estimate { ceiling, pick: Attack::new(), bait };
        }
        let decision = self.tactics.solver.attack_on(&case.model, budget, &mut ());
        let ceiling = if case.is_sound { case.balance(decision.bound) } else { WIN };
        let mut estimate =
            Estimate { ceiling, pick: pick_of(decision.play.attackers()), bait: None };
        let is_alarmist = case.fears_drains() && ceiling == WIN;
        let blocks = || decision.play.blocks().iter().chain(&case.forced).copied().collect();
        if ceiling <= self.merit()
            || case.is_exact
                && decision.exact
                && self.adopt(declared, &estimate.pick, blocks(), ceiling)
        {
            return estimate;
        } else if !is_alarmist {
            self.try_attack(&estimate.pick, budget);
        } else if let Some(guide) = (depth == 0).then(|| relax(Seat::Defending, budget)).flatten() {
            // A good attack early on spares many proofs.
            let decision = self.tactics.solver.attack_on(&guide.model, budget, &mut ());
            self.try_attack(&pick_of(decision.play.attackers()), budget);
        }
        if case.fears_drains() && case.is_sound && ceiling > self.merit() {
            if !self.tried.contains(everyone) {
                self.tactics.killer.clear();
                self.try_attack(everyone, budget);
                self.plans.push(self.tactics.killer.clone());
            }
            if let Some((ceiling, bait)) =
                plan_bound(self, budget).filter(|&(lower, _)| lower < ceiling)
            {
                estimate = Estimate { ceiling, pick: Attack::new(), bait };
            }
        }
        estimate
    }

    /// What no attack exceeds if each attacker gets its gang of one block, and the open creature
    /// that this punishes most. Unlike the model, it charges only the drains that can happen.
    fn follow_plan(
        &self,
        case: &Relaxation,
        state: &State,
        (plan, optional): (&[[Id; 2]], &[Id]),
        budget: &mut Budget<'_>,
    ) -> Option<(i64, Option<Id>)> {
        (!Legality::is_strict(state) && budget.spend(10 * state.size()).is_ok()).then_some(())?;
        let (mut sum, mut bait) = (Outlay::default(), None);
        for attacker in state.attackers() {
            let id = state[Seat::Active].creatures[attacker.0].id;
            let planned = plan
                .iter()
                .filter(|pair| pair[0] == id)
                .filter_map(|pair| state[Seat::Defending].position(pair[1]).map(BlockerId));
            let gang = planned.filter(|&blocker| case.model.can_block(blocker, attacker));
            let size = gang.clone().count();
            let gang =
                gang.take(if case.model.attacker_body(attacker).admits(size) { size } else { 0 });
            let mut outlay =
                Skirmish::of(case, attacker, gang).outlays(Pursuit::Points, budget).ok()?.pop()?;
            if optional.contains(&id) {
                bait = bait.max(Some((-outlay.cost, id)));
                outlay = Outlay {
                    cost: outlay.cost.max(0),
                    load: outlay.load.at_least_zero(),
                    drain: outlay.drain.max(0),
                };
            }
            sum = sum + outlay;
        }
        let survives = sum.fits(&case.capacity(case.model.survivable(), Pursuit::Points));
        Some((if survives { case.base + sum.cost } else { WIN }, bait.map(|(_, id)| id)))
    }

    /// Takes an attack whose value and best block an exact relaxation has given, if its triggers
    /// leave things as those of the `larger` attack did. Says whether they do.
    fn adopt(
        &mut self,
        larger: &Successor,
        attack: &Attack,
        blocks: Vec<Block>,
        value: i64,
    ) -> bool {
        let (ledger, start) = (&self.tactics.ledger, &self.begun.state);
        let (next, mut script) = (Move::Attack(attack.clone()), Script::following(&larger.picks));
        let state = Stretch::new(ledger, start, &next).run(&mut script);
        let is_same = self.is_quiet
            || script.picks == larger.picks
                && !script.has_rival_choice(Seat::Active)
                && state.at_rest(start) == larger.state.at_rest(start);
        if !is_same || script.is_partial || !self.is_legal(attack) {
            return false;
        }
        let moves = vec![(Move::BeginCombat, self.begun.picks.clone()), (next, script.picks)];
        let playout = Playout {
            lead_up: LeadUp { moves, state, blocks },
            value,
            floor: value,
            ceiling: value,
        };
        *self.best = Some(Playout::or(self.best.take(), playout));
        true
    }
}
