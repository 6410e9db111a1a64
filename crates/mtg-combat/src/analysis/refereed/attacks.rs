//! The best attack, by branch and bound over who attacks what.
//!
//! A node has creatures that are sent, creatures that stay home, and open ones. Its upper bound
//! comes from declaring all that may attack, so that every helpful trigger fires, and letting the
//! fast solver pick among the open ones on a relaxation that favours the attacker. That pick is
//! also the attack to try next. Creatures whose triggers do more than help are decided first.

use rustc_hash::FxHashSet;
use tiebreak_core::{Budget, Exhausted};

use super::reply::COMPILING_COST;
use super::{Line, Tactics};
use crate::analysis::Method;
use crate::rules::game::{
    Attack, Event, Id, LOSS, Listener, Move, Script, Seat, State, Stretch, Successor, Unit, WIN,
};
use crate::rules::{
    Ability, Assumptions, AttackerId, Block, Effect, Keyword, LeadUp, Relaxation, Subject, Trigger,
    Type, Whose,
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

/// How a creature's attack bears on the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Influence {
    None,
    /// It sets off something that helps, which a bound counts even if it stays home.
    Helpful,
    /// No bound holds while it is open.
    Decisive,
}

/// The search from one beginning of combat.
struct Tree<'t, 'a> {
    tactics: &'t mut Tactics<'a>,
    begun: &'t Successor,
    influences: Vec<Influence>,
    /// No trigger on attacking fires, and nothing but the player can be attacked.
    is_simple: bool,
    tried: FxHashSet<Attack>,
    best: &'t mut Option<Line>,
    /// The first bound on all attacks.
    ceiling: Option<i64>,
}

/// Whether a trigger on attacking can only help the attacker, the more so the more creatures attack.
fn only_helps(ability: &Ability) -> bool {
    let is_ours = |way: &Ability, subject: &Subject| match subject {
        Subject::Creatures(filter) => filter.whose == Whose::Yours || filter.attacking,
        _ => {
            matches!(subject, Subject::This | Subject::That | Subject::Players(Whose::Yours))
                || way.target_of(subject).is_some()
        }
    };
    let is_theirs = |way: &Ability, subject: &Subject| {
        matches!(subject, Subject::ThatPlayer | Subject::Players(Whose::Opponents))
            || way.target_of(subject).is_some()
    };
    !ability.any_effect(|way, effect| !match effect {
        Effect::Scry(_) | Effect::Surveil(_) | Effect::Mill(..) | Effect::Mana(_) => true,
        Effect::Draw(subject, _) | Effect::Discard(subject, _) => {
            *subject == Subject::YOU
                && way.effects.iter().any(|other| matches!(other, Effect::Draw(..)))
        }
        Effect::LoseLife(subject, _) | Effect::Poison(subject, _) | Effect::Tap(subject) => {
            is_theirs(way, subject)
        }
        Effect::Damage(subject, _) => is_theirs(way, subject) && !way.hits_creatures(effect),
        Effect::Lure(_) | Effect::Grant(_, Keyword::MustBeBlocked) => false,
        _ => effect.is_boon() && is_ours(way, effect.subject()),
    })
}

impl Tactics<'_> {
    /// The best attack from the moment before combat begins, with its best block.
    pub fn best_attack(&mut self, start: &State, budget: &mut Budget<'_>) -> Line {
        let (beginnings, is_all) =
            Stretch::new(&self.ledger, start, &Move::BeginCombat).all(Seat::Active, false, budget);
        let (mut best, mut ceiling) = (None, if is_all { LOSS } else { WIN });
        for begun in &beginnings {
            if best.as_ref().is_some_and(|line: &Line| line.floor == WIN || budget.is_exhausted()) {
                ceiling = WIN;
                break;
            }
            let mut tree = Tree::new(self, begun, &mut best);
            if tree.search(budget).is_err() {
                ceiling = ceiling.max(tree.ceiling.unwrap_or(WIN));
            }
        }
        let home = || Line {
            lead_up: LeadUp { moves: Vec::new(), state: start.clone(), blocks: Vec::new() },
            value: self.ledger.balance(start),
            floor: LOSS,
            ceiling: WIN,
        };
        let line = best.unwrap_or_else(home);
        Line { ceiling: line.ceiling.max(ceiling), ..line }
    }
}

impl<'t, 'a> Tree<'t, 'a> {
    fn new(tactics: &'t mut Tactics<'a>, begun: &'t Successor, best: &'t mut Option<Line>) -> Self {
        let (state, pool) = (&begun.state, tactics.ledger.pool);
        let scope = state.scope(pool);
        let listeners = scope.listeners([Trigger::Attacks, Trigger::AttacksAlone]);
        // What a helpful trigger sets off in its turn may not be.
        let has_echo = !listeners.is_empty()
            && scope
                .listeners([
                    Trigger::GainsLife,
                    Trigger::LosesLife,
                    Trigger::TakesDamage,
                    Trigger::Draws,
                    Trigger::Enters,
                    Trigger::Scries,
                    Trigger::Targeted,
                ])
                .iter()
                .any(|listener| {
                    (listener.ability.trigger != Trigger::Enters
                        || listener.ability.watches.is_some())
                        && listener
                            .ability
                            .watches
                            .as_ref()
                            .is_some_and(|filter| filter.whose != Whose::Yours)
                            == (listener.seat == Seat::Defending)
                        && !(listener.seat == Seat::Active && only_helps(listener.ability))
                });
        let influence = |unit: &Unit| {
            let event = Event::of(Seat::Active, unit);
            let of_listener = |listener: &Listener<'_>| {
                let ability = listener.ability;
                let is_own = ability.watches.is_none() && !ability.watches_host;
                let touches = |way: &Ability, effect: &Effect| {
                    way.hits_creatures(effect)
                        || matches!(effect, Effect::Create(_, _, _, arrival) if arrival.attacking)
                };
                let is_private = !ability.any_effect(|_, effect| {
                    *effect.subject() != Subject::This
                        || !matches!(effect, Effect::Pump(..) | Effect::Grant(..))
                });
                match () {
                    () if ability.trigger != Trigger::Attacks
                        || is_own && listener.unit.id != unit.id =>
                    {
                        Influence::None
                    }
                    () if !is_own
                        && !ability.watches.as_ref().is_some_and(|filter| {
                            filter.with.is_some() || filter.minds_figures()
                        })
                        && !scope.concerns(listener, &listener.source(), &event) =>
                    {
                        Influence::None
                    }
                    () if listener.seat == Seat::Defending
                        || has_echo
                        || !only_helps(ability)
                        || is_own && ability.any_effect(touches) =>
                    {
                        Influence::Decisive
                    }
                    () if is_own && is_private => Influence::None,
                    () => Influence::Helpful,
                }
            };
            let is_forcing = unit.keywords.intersects([Keyword::Lure, Keyword::CantAttackAlone]);
            listeners
                .iter()
                .map(of_listener)
                .chain(is_forcing.then_some(Influence::Decisive))
                .max()
                .unwrap_or(Influence::None)
        };
        let influences: Vec<_> = state[Seat::Active].creatures.iter().map(influence).collect();
        let is_simple = listeners.is_empty()
            && Self::preys(tactics, state).next().is_none()
            && influences.iter().all(|&influence| influence == Influence::None);
        Self {
            tactics,
            begun,
            influences,
            is_simple,
            tried: FxHashSet::default(),
            best,
            ceiling: None,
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
        self.best.as_ref().map_or(LOSS - 1, Line::merit)
    }

    fn attack(&self, orders: &[Order], open: Order) -> Attack {
        let creatures = self.begun.state[Seat::Active].creatures.iter().zip(orders);
        let sent =
            |(unit, &order): (&Unit, &Order)| match if order == Order::Open { open } else { order }
            {
                Order::Sent(prey) => Some((unit.id, prey)),
                _ => None,
            };
        creatures.filter_map(sent).collect()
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
        let forced: Attack = creatures
            .iter()
            .zip(&orders)
            .filter(|(unit, order)| **order == Order::Open && unit.has(Keyword::MustAttack))
            .map(|(unit, _)| (unit.id, None))
            .collect();
        if !self.is_simple || !orders.contains(&Order::Open) {
            self.try_attack(&Attack::new(), budget);
        }
        let mut status = self.explore(&mut orders, 0, budget);
        if self.tactics.ledger.pool.triggers.contains(Trigger::AttacksAlone) {
            let aims: Vec<_> =
                std::iter::once(None).chain(Self::preys(self.tactics, state).map(Some)).collect();
            self.ceiling = None;
            for (unit, prey) in
                creatures.iter().flat_map(|unit| aims.iter().map(move |&prey| (unit, prey)))
            {
                status = status.and_then(|()| budget.spend(1));
                if status.is_ok() {
                    self.try_attack(&vec![(unit.id, prey)], budget);
                }
            }
        }
        for attack in [forced, self.attack(&orders, Order::Sent(None))] {
            if self.best.as_ref().is_none_or(|line| line.value == WIN && line.floor < WIN) {
                self.try_attack(&attack, budget);
            }
        }
        status
    }

    /// Finds what a legal attack is worth, if that is more than the best so far.
    fn try_attack(&mut self, attack: &Attack, budget: &mut Budget<'_>) {
        let state = &self.begun.state;
        let attackers: Vec<_> = attack
            .iter()
            .filter_map(|&(id, _)| state[Seat::Active].position(id).map(AttackerId))
            .collect();
        if self.tried.len() >= MAX_REMEMBERED {
            self.tried.clear();
        }
        if self.merit() < WIN
            && (state.is_over() || state.check_attack(&attackers).is_ok())
            && self.tried.insert(attack.clone())
        {
            let line = self.tactics.declare(self.begun, attack, self.merit().max(LOSS), budget);
            *self.best = Some(Line::or(self.best.take(), line));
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
            let (ceiling, pick) = self.bound(orders, budget);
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
            let status =
                if self.merit() < WIN { self.explore(orders, depth + 1, budget) } else { Ok(()) };
            decided.iter().for_each(|&at| orders[at] = Order::Open);
            status?;
        }
        Ok(())
    }

    /// What no attack of a node with several attackers exceeds, and the attack that the bound rests
    /// on, which has been tried.
    fn bound(&mut self, orders: &[Order], budget: &mut Budget<'_>) -> (i64, Attack) {
        let (ledger, start) = (self.tactics.ledger, &self.begun.state);
        let everyone = self.attack(orders, Order::Sent(None));
        let is_free = |&(unit, &order): &(&Unit, &Order)| {
            order == Order::Open && !unit.has(Keyword::MustAttack)
        };
        let optional: Vec<Id> = start[Seat::Active]
            .creatures
            .iter()
            .zip(orders)
            .filter(is_free)
            .map(|(unit, _)| unit.id)
            .collect();
        let (declarations, is_all) = Stretch::new(&ledger, start, &Move::Attack(everyone.clone()))
            .all(Seat::Active, false, budget);
        let mut best = (if is_all { LOSS - 1 } else { WIN }, everyone.clone());
        for Successor { state, .. } in &declarations {
            let _ = budget.spend(COMPILING_COST * state.size());
            let assumptions =
                Assumptions { optional: &optional, ..Assumptions::favouring(Seat::Active) };
            let Some(case) =
                Relaxation::new(&ledger, state, &assumptions).filter(|_| !state.is_over())
            else {
                self.try_attack(&everyone, budget);
                return (WIN, everyone);
            };
            let decision = self.tactics.solver.attack_on(&case.model, budget, &mut ());
            let is_sent = |&&(id, _): &&(Id, _)| {
                state[Seat::Active]
                    .position(id)
                    .is_none_or(|at| decision.play.attackers().contains(&AttackerId(at)))
            };
            let pick: Attack = everyone.iter().filter(is_sent).copied().collect();
            let ceiling = if !case.is_sound || decision.bound.is_lethal() {
                WIN
            } else {
                case.base + i64::from(decision.bound.0)
            };
            if self.is_simple && case.is_exact && decision.exact && ceiling > self.merit() {
                self.adopt(
                    pick.clone(),
                    decision.play.blocks().iter().chain(&case.forced).copied().collect(),
                    ceiling,
                );
            } else if ceiling > self.merit() {
                self.try_attack(&pick, budget);
            }
            best = if ceiling > best.0 { (ceiling, pick) } else { best };
            if budget.is_exhausted() && declarations.len() > 1 {
                return (WIN, best.1);
            }
        }
        best
    }

    /// Takes an attack whose value and best block an exact relaxation has given.
    fn adopt(&mut self, attack: Attack, blocks: Vec<Block>, value: i64) {
        let next = Move::Attack(attack);
        let state = Stretch::new(&self.tactics.ledger, &self.begun.state, &next)
            .run(&mut Script::default());
        let moves = vec![(Move::BeginCombat, self.begun.picks.clone()), (next, Default::default())];
        *self.best = Some(Line::or(
            self.best.take(),
            Line { lead_up: LeadUp { moves, state, blocks }, value, floor: value, ceiling: value },
        ));
    }
}
