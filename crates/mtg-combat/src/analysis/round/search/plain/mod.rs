//! Blocks for a whole round, where the fights go by keywords alone.
//!
//! `gangs` lists each attacker's gangs with the Pareto front of their `endings`, and `branch` searches
//! over them. For a large attack they are `priced`, and `fates` searches instead. The referee
//! has no part in this but to play the line that is found.

mod branch;
mod divider;
mod endings;
mod fates;
mod gangs;
mod priced;

use std::rc::Rc;

pub(in crate::analysis::round) use gangs::GangBook;
use smallvec::SmallVec;
use tiebreak_core::{Budget, Exhausted};

use self::endings::{Ending, Fate};
use self::gangs::{Posse, SquadList};
use self::priced::PricedGangs;
use super::SecondMain;
use super::counter_attack::charge_for_model;
use super::defence::{OUT_OF_REACH, Riposte};
use super::memo::Memo;
use crate::rules::game::{Id, LOSS, Orders, Seat, State, Unit, WIN, Window};
use crate::rules::{
    Assignment, AttackerId, Block, BlockerId, Deed, Keyword, Load, Play, Type, sort_by_key,
};

/// Budget units for adding up the endings of one fight.
const FIGHT_COST: u64 = 6;
/// Gangs up to this size are quick to list, and mostly hold a best block.
const SMALL_GANG: usize = 3;

/// An attacker and its gang.
#[derive(Clone)]
struct Clash {
    attacker: AttackerId,
    /// In the order of the gang's members.
    blockers: SmallVec<[BlockerId; 4]>,
    gang: Rc<Posse>,
}

/// What a combat changes: creatures, then the attacker's life, the defender's life and poison.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Aftermath(SmallVec<[(Seat, Id, Fate); 6]>, [i32; 3]);

/// Which ending each fight of a combat has.
type Endings = SmallVec<[usize; 8]>;

/// The search for a block.
pub(super) struct Blocks<'s, 'a> {
    book: &'s mut GangBook,
    second_main: &'s mut SecondMain<'a>,
    /// The state with attackers declared.
    state: &'s State,
    /// A block that is worth no more than this ends the search.
    alpha: i64,
    /// Values within the window of the time. It only narrows, so they stay good.
    known: Memo<Aftermath, i64>,
}

impl<'s, 'a> Blocks<'s, 'a> {
    pub fn new(
        book: &'s mut GangBook,
        second_main: &'s mut SecondMain<'a>,
        state: &'s State,
        alpha: i64,
    ) -> Self {
        Self { book, second_main, state, alpha, known: Memo::new() }
    }

    pub fn first_riposte(&mut self, budget: &mut Budget<'_>) -> Riposte {
        let _ = charge_for_model(self.state.size() / 2, budget);
        let decision = self.second_main.counter_attacks.solver.reply_on(
            &self.book.model,
            self.state.attackers(),
            budget,
            &mut (),
        );
        let least_points = match decision.score {
            _ if !decision.exact => LOSS,
            score if score.is_lethal() => WIN,
            score => score.0.into(),
        };
        Riposte { blocks: decision.play.blocks().to_vec(), value: WIN, least_points }
    }

    pub fn improve(
        &mut self,
        riposte: &mut Riposte,
        budget: &mut Budget<'_>,
    ) -> Result<(), Exhausted> {
        self.withdraw(riposte, budget)?;
        let Some(mut candidates) = PricedGangs::new(self, budget) else {
            return branch::search(self, riposte, budget);
        };
        for largest in [SMALL_GANG, usize::MAX] {
            if !self.is_finished(riposte) {
                candidates.fill(self, largest, budget)?;
                fates::search(self, &candidates, riposte, budget)?;
            }
        }
        Ok(())
    }

    /// Makes a legal block the riposte, if it is better.
    fn offer(
        &mut self,
        blocks: Vec<Block>,
        riposte: &mut Riposte,
        budget: &mut Budget<'_>,
    ) -> Result<(), Exhausted> {
        let value = self.judge(&blocks, riposte.value, budget)?;
        if value < riposte.value {
            (riposte.blocks, riposte.value) = (blocks, value);
        }
        Ok(())
    }

    /// What the round is worth at least, apart from the points of the fights, if some blockers are
    /// `gone`, of the attackers only the `guards` come home untapped, and their player has so much
    /// `life`. The sets are bits by position.
    fn floor(
        &mut self,
        gone: u64,
        guards: u64,
        life: i32,
        budget: &mut Budget<'_>,
    ) -> Result<i64, Exhausted> {
        let mut state = self.state.clone();
        for (position, unit) in state[Seat::Active].creatures.iter_mut().enumerate() {
            unit.tapped |= unit.attacking && guards & bit(position) == 0;
        }
        let mut positions = 0..;
        state[Seat::Defending]
            .creatures
            .retain(|_| positions.next().is_none_or(|at| gone & bit(at) == 0));
        (state[Seat::Active].life, state[Seat::Defending].life) = (life, OUT_OF_REACH);
        let ledger = self.second_main.ledger;
        let change = self.second_main.floor(&state, budget)? - ledger.balance(&state);
        Ok(ledger.balance(self.state) + change)
    }

    fn is_finished(&self, riposte: &Riposte) -> bool {
        riposte.value <= self.alpha.max(LOSS)
    }

    /// Keeps gangs home one by one while that pays: they are then fit for the counter-attack. This
    /// gets most of the gain on boards that are too large to finish.
    fn withdraw(
        &mut self,
        riposte: &mut Riposte,
        budget: &mut Budget<'_>,
    ) -> Result<(), Exhausted> {
        for attacker in self.state.attackers() {
            let fewer: Vec<Block> =
                riposte.blocks.iter().copied().filter(|block| block.attacker != attacker).collect();
            if fewer.len() < riposte.blocks.len()
                && !self.book.model.attacker_body(attacker).has(Keyword::MustBeBlocked)
                && !self.is_finished(riposte)
            {
                self.offer(fewer, riposte, budget)?;
            }
        }
        Ok(())
    }

    pub fn judge(
        &mut self,
        blocks: &[Block],
        beta: i64,
        budget: &mut Budget<'_>,
    ) -> Result<i64, Exhausted> {
        match self.engage(&Play::new(self.state.attackers(), blocks.to_vec()), budget)? {
            Some(fights) => Ok(self.divide(&fights, beta, budget)?.0),
            None => Ok(WIN),
        }
    }

    /// The value of a legal block, and the assignments that are best for the whole round.
    pub fn orders(
        &mut self,
        blocks: &[Block],
        budget: &mut Budget<'_>,
    ) -> Result<(i64, Orders), Exhausted> {
        let play = Play::new(self.state.attackers(), blocks.to_vec());
        let Some(fights) = self.engage(&play, budget)? else {
            let (orders, is_exact) = self.book.model.orders(&play, budget);
            return is_exact.then_some((WIN, orders)).ok_or(Exhausted);
        };
        let (value, endings) = self.divide(&fights, WIN, budget)?;
        let order = |(fight, ending): (&Clash, usize)| {
            let mut order: Vec<usize> = (0..fight.blockers.len()).collect();
            sort_by_key(&mut order, |&index| fight.blockers[index]);
            fight.gang.endings[ending].assignments.each_ref().map(|assignment| {
                let Assignment { to_blockers, to_player } = assignment.as_ref()?;
                Some(Assignment {
                    to_blockers: order.iter().map(|&index| to_blockers[index]).collect(),
                    to_player: *to_player,
                })
            })
        };
        Ok((value, fights.iter().zip(endings).map(order).collect()))
    }

    /// The fights of a play, unless they cost the defender the game.
    fn engage(
        &mut self,
        play: &Play,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Vec<Clash>>, Exhausted> {
        let mut fights = Vec::with_capacity(play.attackers().len());
        let mut load = Load::default();
        for &attacker in play.attackers() {
            let mut blockers: SmallVec<_> = play.gang(attacker).collect();
            sort_by_key(&mut blockers, |blocker: &BlockerId| self.book.squad_of[blocker.0]);
            let members: SquadList =
                blockers.iter().map(|blocker| self.book.squad_of[blocker.0]).collect();
            let gang = self.book.gang(attacker, &members, budget)?;
            load = load + gang.load;
            fights.push(Clash { attacker, blockers, gang });
        }
        Ok(load.fits(self.book.model.survivable()).then_some(fights))
    }

    /// The attacker's best choice of endings, or one that reaches `beta`.
    fn divide(
        &mut self,
        fights: &[Clash],
        beta: i64,
        budget: &mut Budget<'_>,
    ) -> Result<(i64, Endings), Exhausted> {
        let mut picks = Endings::from_elem(0, fights.len());
        let mut best = (i64::MIN, Endings::new());
        loop {
            budget.spend(FIGHT_COST * (1 + fights.len() as u64))?;
            let value = self.value(self.aftermath(fights, &picks), beta, budget)?;
            if value > best.0 {
                best = (value, picks.clone());
            }
            if value >= beta || !advance(fights, &mut picks) {
                return Ok(best);
            }
        }
    }

    fn aftermath(&self, fights: &[Clash], picks: &[usize]) -> Aftermath {
        let [attackers, blockers] = Seat::BOTH.map(|seat| &self.state[seat].creatures);
        let (mut fates, mut totals) = (SmallVec::new(), [0; 3]);
        for (fight, &pick) in fights.iter().zip(picks) {
            let Ending { attacker, blockers: ends, life_gained, life_lost, poison, .. } =
                &fight.gang.endings[pick];
            let ends = fight.blockers.iter().zip(ends);
            let all = std::iter::once((Seat::Active, attackers[fight.attacker.0].id, *attacker))
                .chain(ends.map(|(id, &fate)| (Seat::Defending, blockers[id.0].id, fate)));
            fates.extend(all.filter(|&(_, _, fate)| fate != Fate::default()));
            totals = [totals[0] + life_gained, totals[1] + life_lost, totals[2] + poison];
        }
        sort_by_key(&mut fates, |&(_, id, _)| id);
        Aftermath(fates, totals)
    }

    fn after(&self, Aftermath(fates, [life_gained, life_lost, poison]): &Aftermath) -> State {
        let (mut state, pool) = (self.state.clone(), self.second_main.ledger.pool);
        state[Seat::Active].life += life_gained;
        state[Seat::Defending].life -= life_lost;
        state[Seat::Defending].poison += poison;
        let note = |state: &mut State, seat: Seat, deed: Deed, amount: i32| {
            let count = &mut state[seat].deeds[deed as usize];
            *count = count.saturating_add(if pool.minds_history {
                amount.clamp(0, 1000) as u16
            } else {
                0
            });
        };
        note(&mut state, Seat::Active, Deed::GainedLife, *life_gained);
        note(&mut state, Seat::Defending, Deed::LostLife, *life_lost);
        for &(seat, id, fate) in fates {
            if fate.dies {
                note(&mut state, seat, Deed::Died, 1);
                if state[seat]
                    .take_unit(id)
                    .is_some_and(|unit| !unit.types(pool).contains(Type::Token))
                {
                    state[seat].add_to_graveyard(id);
                }
            } else if let Some(unit) = state[seat].unit_mut(id) {
                (unit.counters, unit.damage) =
                    (unit.counters - fate.counters, unit.damage + fate.wounds);
            }
        }
        Seat::BOTH
            .into_iter()
            .for_each(|seat| state[seat].creatures.iter_mut().for_each(Unit::leave_combat));
        state.refresh(pool);
        state
    }

    fn value(
        &mut self,
        aftermath: Aftermath,
        beta: i64,
        budget: &mut Budget<'_>,
    ) -> Result<i64, Exhausted> {
        if let Some(value) = self.known.get(&aftermath) {
            return Ok(value);
        }
        let state = self.after(&aftermath);
        let value = self.second_main.value(&state, Window { alpha: self.alpha, beta }, budget)?;
        Ok(self.known.keep(aftermath, value))
    }
}

/// A position as a set. Those past the first 64 are left out.
fn bit(position: usize) -> u64 {
    if position < 64 { 1 << position } else { 0 }
}

/// Moves on to the next choice of endings. Of equal fights side by side, no order is repeated.
fn advance(fights: &[Clash], picks: &mut [usize]) -> bool {
    let Some(turned) =
        (0..picks.len()).rfind(|&index| picks[index] + 1 < fights[index].gang.endings.len())
    else {
        return false;
    };
    picks[turned] += 1;
    for index in turned + 1..picks.len() {
        let is_twin = Rc::ptr_eq(&fights[index].gang, &fights[index - 1].gang);
        picks[index] = if is_twin { picks[index - 1] } else { 0 };
    }
    true
}
