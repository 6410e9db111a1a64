//! The counter-attack: one combat, which the one-combat search answers.

use smallvec::SmallVec;
use tiebreak_core::{Budget, Exhausted};

use super::memo::Memo;
use crate::analysis::Solver;
use crate::analysis::refereed::Tactics;
use crate::rules::game::{
    Id, Kind, LOSS, Ledger, Move, Moves, Picks, Script, Seat, State, Stretch, WIN,
};
use crate::rules::{Deed, Keyword, Land, LeadUp, Set, Trigger};

/// Budget units for setting up a model and tidying its answer, which the solver does not count.
const SETUP_COST: u64 = 150;
const SETUP_COST_EACH: u64 = 40;

/// Charges for asking the solver about so many creatures.
pub(super) fn charge_for_model(creatures: u64, budget: &mut Budget<'_>) -> Result<(), Exhausted> {
    budget.spend(SETUP_COST + SETUP_COST_EACH * creatures)
}

/// What lasts of a permanent into the next turn: its side, card, counters, host and untappings missed.
type Lasting = (bool, Kind, i32, Option<Id>, u8, Option<u8>);

/// All of a state that the change by its counter-attack depends on.
#[derive(PartialEq, Eq, Hash)]
struct Key {
    life: i32,
    poison: i32,
    lands: Set<Land>,
    is_relaxed: bool,
    permanents: SmallVec<[Lasting; 12]>,
    /// What only abilities can tell apart.
    rest: Option<Box<[History; 2]>>,
}

/// A side's deeds of the turn, and its other counts.
type History = ([u16; Deed::KINDS], [u32; 8]);

/// Counter-attacks, each solved once.
pub(in crate::analysis::round) struct CounterAttacks<'a> {
    ledger: Ledger<'a>,
    pub solver: &'a mut Solver,
    /// What each adds to the balance, or the end of the game.
    known: Memo<Key, i64>,
}

impl<'a> CounterAttacks<'a> {
    pub fn new(ledger: Ledger<'a>, solver: &'a mut Solver) -> Self {
        Self { ledger, solver, known: Memo::new() }
    }

    /// Whether nothing but a combat of keywords can follow.
    pub fn is_plain(&self, state: &State) -> bool {
        let passing = Set::from([
            Trigger::Activated,
            Trigger::ActivatedAsSorcery,
            Trigger::Tap,
            Trigger::Casts,
            Trigger::Expends,
        ]);
        let is_idle = |id: Id| {
            (self.ledger.pool.printed(id).triggers - passing).is_empty()
                || self.ledger.pool.card(id).abilities.iter().all(|ability| {
                    passing.contains(ability.trigger)
                        || ability.trigger == Trigger::Enters && ability.watches.is_none()
                })
        };
        !state[Seat::Defending].is_stunned
            && !state[Seat::Defending].skips_combat
            && state.units().all(|(_, unit)| {
                is_idle(unit.id)
                    && unit.stun == 0
                    && !unit.is_fleeting
                    && unit.commander_damage.is_none()
                    && !self
                        .ledger
                        .pool
                        .printed(unit.id)
                        .keywords
                        .intersects(Keyword::COMPILED | Keyword::DoesntUntap)
            })
    }

    /// Whether something happens before the other player can decide to stay home.
    pub fn has_turn_triggers(&self, state: &State) -> bool {
        !state
            .scope(self.ledger.pool)
            .listeners([Trigger::EndStep, Trigger::Upkeep, Trigger::CombatBegins])
            .is_empty()
    }

    fn key(&self, state: &State, is_plain: bool, is_relaxed: bool) -> Key {
        let takes_part = |seat, tapped: bool, id| {
            !is_plain
                || self.ledger.pool.printed(id).types.contains(crate::rules::Type::Creature)
                    && (seat == Seat::Defending || !tapped)
        };
        let mut permanents: SmallVec<[Lasting; 12]> = (state
            .units()
            .filter(|&(seat, unit)| takes_part(seat, unit.tapped, unit.id)))
        .map(|(seat, unit)| {
            let is_host = !is_plain && state.units().any(|(_, other)| other.host == Some(unit.id));
            let rest = if is_plain {
                0
            } else {
                u8::from(unit.tapped) + 2 * u8::from(unit.is_fleeting) + 4 * unit.stun.min(2)
            };
            (
                seat == Seat::Active,
                unit.id.kind,
                unit.counters,
                unit.host.or(is_host.then_some(unit.id)),
                rest,
                unit.commander_damage,
            )
        })
        .collect();
        permanents.sort_unstable();
        let rest = |seat: Seat| {
            let side = &state[seat];
            let flags = u32::from(side.is_stunned)
                + 2 * u32::from(side.skips_combat)
                + 4 * side.banished.len() as u32;
            let piles = [
                side.hand.len() as u32 + side.unknown,
                side.graveyard.len() as u32 + side.unknown_buried,
            ];
            (
                side.deeds,
                [
                    side.life as u32,
                    side.poison as u32,
                    side.lands.total(),
                    side.untapped.total(),
                    side.library.min(20),
                    piles[0],
                    piles[1],
                    flags,
                ],
            )
        };
        let side = &state[Seat::Active];
        Key {
            life: side.life,
            poison: side.poison,
            lands: side.lands.types(),
            is_relaxed,
            permanents,
            rest: (!is_plain).then(|| Box::new(Seat::BOTH.map(rest))),
        }
    }

    /// The balance once the turn has passed and the other player has attacked at best. If
    /// `is_relaxed`, none of their creatures has to attack.
    pub fn settle(
        &mut self,
        state: &State,
        is_relaxed: bool,
        budget: &mut Budget<'_>,
    ) -> Result<i64, Exhausted> {
        let (balance, is_plain) = (self.ledger.balance(state), self.is_plain(state));
        if state.is_over() || is_plain && state[Seat::Defending].creatures.is_empty() {
            return Ok(balance);
        }
        let key = self.key(state, is_plain, is_relaxed);
        let change = match self.known.get(&key) {
            Some(change) => change,
            None => {
                charge_for_model(state.size(), budget)?;
                let (_, mut next) = self.pass_turn(state, budget);
                if is_relaxed {
                    next[Seat::Active]
                        .creatures
                        .iter_mut()
                        .for_each(|unit| unit.removed.insert(Keyword::MustAttack));
                    next.refresh(self.ledger.pool);
                }
                let value = if is_plain {
                    self.solve_plain(next, budget)
                } else {
                    self.solve(&next, budget)
                }?;
                self.known.keep(key, if value.abs() == WIN { -value } else { -value - balance })
            }
        };
        Ok(if change.abs() == WIN { change } else { balance + change })
    }

    /// Plays on to the other player's combat.
    fn pass_turn(&self, state: &State, budget: &mut Budget<'_>) -> (Picks, State) {
        let mut script = Script::default();
        let next = Stretch::new(&self.ledger, state, &Move::NextTurn).run(&mut script);
        let _ = budget.spend(script.work);
        (script.picks, next)
    }

    fn solve_plain(&mut self, mut next: State, budget: &mut Budget<'_>) -> Result<i64, Exhausted> {
        let ledger = self.ledger.turned();
        let balance = ledger.balance(&next);
        next[Seat::Defending].creatures.retain(|unit| !unit.tapped);
        let model =
            ledger.lineup(&next).filter(|model| model.overflow().is_none()).ok_or(Exhausted)?;
        let decision = self.solver.attack_on(&model, budget, &mut ());
        decision
            .exact
            .then(|| {
                if decision.score.is_lethal() { WIN } else { balance + i64::from(decision.score.0) }
            })
            .ok_or(Exhausted)
    }

    fn solve(&mut self, next: &State, budget: &mut Budget<'_>) -> Result<i64, Exhausted> {
        let line = Tactics::new(self.ledger.turned(), self.solver).best_attack(next, budget);
        (line.is_proved() || line.ceiling == LOSS).then_some(line.value).ok_or(Exhausted)
    }

    /// The moves of the other player's turn, and whether they are proved best.
    pub fn play_out(&mut self, state: &State, budget: &mut Budget<'_>) -> (Moves, bool) {
        let ((picks, next), ledger) = (self.pass_turn(state, budget), self.ledger.turned());
        let line = Tactics::new(ledger, self.solver).best_attack(&next, budget);
        let mut is_proved = line.is_proved();
        let LeadUp { moves: lead_up, state: declared, blocks } = line.lead_up;
        let mut moves = vec![(Move::NextTurn, picks)];
        moves.extend(lead_up);
        if !declared.is_over() && !declared.attackers().is_empty() {
            let fight = ledger.best_fight(
                &declared,
                &blocks,
                &mut Budget::new(Solver::DEFAULT_BUDGET / 20),
            );
            is_proved &= fight.is_exact;
            moves.push(fight.play);
        }
        (moves, is_proved)
    }
}
