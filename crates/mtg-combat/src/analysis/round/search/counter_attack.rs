//! The counter-attack: one combat, which the one-combat search answers.

use smallvec::SmallVec;
use tiebreak_core::{Budget, Exhausted};

use super::awake::{awake, watches};
use super::memo::Memo;
use crate::analysis::Solver;
use crate::analysis::refereed::Tactics;
use crate::rules::game::{
    Id, Kind, LOSS, Ledger, Move, Moves, Picks, Script, Seat, State, Stretch, Unit, WIN, Window,
};
use crate::rules::{
    Ability, Amount, Condition, Deed, Effect, Keyword, Land, LeadUp, Model, Set, Trigger, Type,
};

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
struct CounterKey {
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

/// What can have a say in a counter-attack.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Intricacy {
    Keywords,
    /// Abilities too, but none that looks beyond the permanents.
    Battlefield,
    Game,
}

/// Whether an ability does the same whatever the life totals, the mana and the cards elsewhere.
fn is_local(ability: &Ability) -> bool {
    use Effect::*;
    let is_counted = |amount: &Amount| matches!(amount, Amount::PerCreature(_, filter) if !filter.admits(Type::Land) && !filter.minds_history());
    ability.nth.is_none()
        && ability.target.is_none()
        && matches!(ability.condition, None | Some(Condition::YourTurn))
        && !ability.any_amount(|amount| !amount.is_fixed() && !is_counted(amount))
        && !ability.any_effect(|way, effect| {
            way.target.is_some()
                || !match effect {
                    Create(_, _, token, _) => {
                        token.abilities.iter().all(|own| own.trigger.is_activated())
                    }
                    Pump(..) | Base(..) | Define(..) | Grant(..) | Remove(..) | Counters(..) => {
                        true
                    }
                    _ => matches!(
                        effect,
                        Evade(..) | Shun(..) | Attach(_) | Ward(..) | GainLife(..) | Scry(_)
                    ),
                }
        })
}

/// Counter-attacks, each solved once.
pub(in crate::analysis::round) struct CounterAttacks<'a> {
    ledger: Ledger<'a>,
    pub solver: &'a mut Solver,
    /// What each adds to the balance, or the end of the game.
    known: Memo<CounterKey, i64>,
}

impl<'a> CounterAttacks<'a> {
    pub fn new(ledger: Ledger<'a>, solver: &'a mut Solver) -> Self {
        Self { ledger, solver, known: Memo::new() }
    }

    /// How much of a state its counter-attack depends on.
    fn intricacy(&self, state: &State) -> Intricacy {
        let is_ordinary = !state[Seat::Defending].is_stunned
            && !state[Seat::Defending].skips_combat
            && state.units().all(|(_, unit)| {
                let keywords = self.ledger.pool.printed(unit.id).keywords | unit.keywords;
                unit.stun == 0
                    && !unit.is_fleeting
                    && unit.commander_damage.is_none()
                    && !keywords.intersects(Keyword::COMPILED | Keyword::DoesntUntap)
            })
            && Seat::BOTH.iter().flat_map(|&seat| &state[seat].banished).all(|&(_, jailer)| {
                !self.ledger.pool.printed(jailer).types.contains(Type::Creature)
            });
        let listeners = awake(state.scope(self.ledger.pool), Seat::Defending);
        if !is_ordinary || !listeners.iter().all(|listener| is_local(listener.ability)) {
            Intricacy::Game
        } else if listeners.is_empty() && state.units().all(|(_, unit)| unit.host.is_none()) {
            Intricacy::Keywords
        } else {
            Intricacy::Battlefield
        }
    }

    /// Whether something happens before the other player can decide to stay home.
    pub fn has_turn_triggers(&self, state: &State) -> bool {
        let listeners = state.scope(self.ledger.pool).listeners([
            Trigger::EndStep,
            Trigger::Upkeep,
            Trigger::CombatBegins,
        ]);
        listeners.iter().any(|listener| {
            let is_this_turn = listener.ability.trigger == Trigger::EndStep;
            watches(listener, if is_this_turn { Seat::Active } else { Seat::Defending })
        })
    }

    /// The balance if the other player stays home, which is no less than after their best attack.
    pub fn at_peace(&self, state: &State, budget: &mut Budget<'_>) -> i64 {
        if state.is_over() || !self.has_turn_triggers(state) {
            return self.ledger.balance(state);
        }
        let (ledger, (_, next)) = (self.ledger.turned(), self.pass_turn(state, budget));
        let begun = Stretch::new(&ledger, &next, &Move::BeginCombat).best(
            Script::default(),
            Window::ALL,
            budget,
        );
        begun.map_or(WIN, |(balance, _)| -balance)
    }

    fn key(&self, state: &State, intricacy: Intricacy, is_relaxed: bool) -> CounterKey {
        let is_plain = intricacy == Intricacy::Keywords;
        let takes_part = |&(seat, unit): &(Seat, &Unit)| {
            !is_plain
                || self.ledger.pool.printed(unit.id).types.contains(Type::Creature)
                    && (seat == Seat::Defending || !unit.tapped)
        };
        let mut permanents: SmallVec<[Lasting; 12]> = state
            .units()
            .filter(takes_part)
            .map(|(seat, unit)| {
                let is_host =
                    !is_plain && state.units().any(|(_, other)| other.host == Some(unit.id));
                let rest = if is_plain
                    || intricacy == Intricacy::Battlefield && seat == Seat::Defending
                {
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
        CounterKey {
            life: side.life,
            poison: side.poison,
            lands: side.lands.types(),
            is_relaxed,
            permanents,
            rest: (intricacy == Intricacy::Game).then(|| Box::new(Seat::BOTH.map(rest))),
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
        let (balance, intricacy) = (self.ledger.balance(state), self.intricacy(state));
        let is_plain = intricacy == Intricacy::Keywords;
        if state.is_over() || is_plain && state[Seat::Defending].creatures.is_empty() {
            return Ok(balance);
        }
        let key = self.key(state, intricacy, is_relaxed);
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

    /// The counter-attack from a state as a model, if keywords are all that has a say in it.
    pub fn lineup(&self, state: &State, budget: &mut Budget<'_>) -> Option<Model> {
        (self.intricacy(state) == Intricacy::Keywords).then_some(())?;
        self.ledger.turned().lineup(&self.pass_turn(state, budget).1)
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
