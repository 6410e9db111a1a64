//! The rest of the round after combat: the active player's best spells, and the counter-attack.

use std::cmp::Reverse;

use tiebreak_core::{Budget, Exhausted};

use super::counter_attack::CounterAttacks;
use super::memo::Visited;
use super::move_order::{Impact, Impacts, land_order};
use crate::analysis::Solver;
use crate::rules::game::{
    Id, LOSS, Ledger, Move, Moves, Seat, State, Successor, Timing, WIN, Window,
};
use crate::rules::{Keyword, Model, sort_by_key};

/// Only a loop of free spells makes a longer run of actions.
pub(super) const MAX_ACTIONS: usize = 64;

/// So many lines are put in order at a time.
const MAX_WAITING: usize = 200;

/// Values the states that combat leaves.
pub(in crate::analysis::round) struct SecondMain<'a> {
    pub ledger: Ledger<'a>,
    pub counter_attacks: CounterAttacks<'a>,
    pub(super) impacts: Impacts<'a>,
}

/// What a walk is for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Value,
    /// Only quiet cards are played, and the opponent's creatures need not attack.
    Floor,
    /// The moves are wanted too, and the fewest among equals.
    Choice,
}

/// A walk over what can be played after combat.
struct Spree {
    window: Window,
    purpose: Purpose,
    path: Moves,
    visited: Visited<State>,
    /// Lines whose counter-attack is still to be solved, each with the most that it can be worth.
    waiting: Vec<(Continuation, State)>,
    best: Continuation,
}

/// What to play after combat.
#[derive(Clone, Debug)]
struct Continuation {
    value: i64,
    /// The balance before the counter-attack: what there is to play for if that is lethal anyway.
    balance: i64,
    moves: Moves,
}

impl<'a> SecondMain<'a> {
    pub fn new(ledger: Ledger<'a>, solver: &'a mut Solver) -> Self {
        Self {
            ledger,
            counter_attacks: CounterAttacks::new(ledger, solver),
            impacts: Impacts::new(ledger.pool),
        }
    }

    /// Keeps a card and its copies out of all lines.
    pub fn ban(&mut self, card: Id) {
        self.impacts.ban(card);
    }

    /// The value of a state at the end of combat.
    pub(super) fn value(
        &mut self,
        state: &State,
        window: Window,
        budget: &mut Budget<'_>,
    ) -> Result<i64, Exhausted> {
        let mut spree = Spree::new(window, Purpose::Value);
        self.walk(state, &mut spree, budget).map(|()| spree.best.value)
    }

    /// A value that the active player is sure of, which cannot fall as opposing creatures die.
    pub(super) fn floor(
        &mut self,
        state: &State,
        budget: &mut Budget<'_>,
    ) -> Result<i64, Exhausted> {
        let mut spree = Spree::new(Window::ALL, Purpose::Floor);
        self.walk(state, &mut spree, budget).map(|()| spree.best.value)
    }

    /// A balance that no line exceeds, even if the other player stays home.
    pub(super) fn ceiling(
        &mut self,
        state: &State,
        budget: &mut Budget<'_>,
    ) -> Result<i64, Exhausted> {
        self.value(state, Window { alpha: WIN, beta: WIN + 1 }, budget)
    }

    /// The counter-attack from a state, if it goes by keywords and nothing can be played before it.
    pub(super) fn bare_counter_attack(
        &self,
        state: &State,
        budget: &mut Budget<'_>,
    ) -> Option<Model> {
        let is_idle = self.ledger.viewer != Seat::Active
            || state[Seat::Active].hand.is_empty()
                && self.impacts.within_reach(state).next().is_none();
        is_idle.then(|| self.counter_attacks.lineup(state, budget))?
    }

    /// Chooses what to play after combat. On failure, `moves` are the best found in time.
    pub fn choose(
        &mut self,
        state: &State,
        moves: &mut Moves,
        budget: &mut Budget<'_>,
    ) -> Result<(), Exhausted> {
        let mut spree = Spree::new(Window::below(WIN), Purpose::Choice);
        let status = self.walk(state, &mut spree, budget);
        *moves = spree.best.moves;
        status
    }

    fn walk(
        &mut self,
        state: &State,
        spree: &mut Spree,
        budget: &mut Budget<'_>,
    ) -> Result<(), Exhausted> {
        let explored = self.explore(state, spree, budget);
        self.settle(spree, budget).and(explored)
    }

    /// Tries longer lines first: they tend to be better, and then the shorter need no solving.
    fn explore(
        &mut self,
        state: &State,
        spree: &mut Spree,
        budget: &mut Budget<'_>,
    ) -> Result<(), Exhausted> {
        let mut options = Vec::new();
        let listed =
            budget.spend(state.cost()).and_then(|()| self.list(state, spree, &mut options, budget));
        if let Some((next, won)) = options
            .iter()
            .find(|(_, next)| next.state.is_over() && self.ledger.balance(&next.state) == WIN)
        {
            spree.best = Continuation {
                value: WIN,
                balance: WIN,
                moves: [&spree.path[..], &[(next.clone(), won.picks.clone())]].concat(),
            };
            return Ok(());
        } else if spree.path.len() >= MAX_ACTIONS {
            return Err(Exhausted);
        }
        listed?;
        sort_by_key(&mut options, |(next, after)| {
            (Reverse(self.ledger.balance(&after.state)), land_order(self.ledger.pool, state, next))
        });
        for (next, Successor { picks, state }) in options {
            if spree.path.is_empty() || spree.visited.is_new(&state)? {
                spree.path.push((next, picks));
                self.explore(&state, spree, budget)?;
                spree.path.pop();
                if spree.is_done() {
                    return Ok(());
                }
            }
        }
        self.stop_here(state, spree, budget)
    }

    fn list(
        &self,
        state: &State,
        spree: &Spree,
        options: &mut Vec<(Move, Successor)>,
        budget: &mut Budget<'_>,
    ) -> Result<(), Exhausted> {
        if state.is_over() || self.ledger.viewer != Seat::Active {
            return Ok(());
        }
        let wanted = |action| {
            !self.impacts.has(action, Impact::BANNED | Impact::FLEETING)
                && (spree.purpose != Purpose::Floor || self.impacts.has(action, Impact::QUIET))
                && !self.impacts.is_detour(&spree.path, action)
        };
        self.ledger.options(state, Timing::AfterCombat, wanted, options, budget)
    }

    fn stop_here(
        &mut self,
        state: &State,
        spree: &mut Spree,
        budget: &mut Budget<'_>,
    ) -> Result<(), Exhausted> {
        let is_forced = spree.purpose != Purpose::Floor && has_forced_attack(state);
        let value = if is_forced { WIN } else { self.counter_attacks.at_peace(state, budget) };
        let moves = if spree.purpose == Purpose::Choice { spree.path.clone() } else { Vec::new() };
        let line = Continuation { value, balance: self.ledger.balance(state), moves };
        if value <= spree.window.alpha {
            spree.offer(line);
        } else if spree.is_open(value) {
            spree.waiting.push((line, state.clone()));
        }
        if value >= spree.window.beta || spree.waiting.len() >= MAX_WAITING {
            self.settle(spree, budget)?;
        }
        Ok(())
    }

    /// Solves the counter-attacks of the waiting lines, from the most promising down.
    fn settle(&mut self, spree: &mut Spree, budget: &mut Budget<'_>) -> Result<(), Exhausted> {
        let mut waiting = std::mem::take(&mut spree.waiting);
        sort_by_key(&mut waiting, |(line, _)| Reverse((line.value, line.balance)));
        for (line, state) in waiting {
            if spree.is_done() || !spree.is_open(line.value) {
                break;
            }
            let is_relaxed = spree.purpose == Purpose::Floor && has_forced_attack(&state);
            let settled = self.counter_attacks.settle(&state, is_relaxed, budget);
            // A line that there is no time for is still better than none.
            spree.offer(Continuation { value: settled.unwrap_or(LOSS), ..line });
            settled?;
        }
        Ok(())
    }
}

fn has_forced_attack(state: &State) -> bool {
    state[Seat::Defending].creatures.iter().any(|unit| unit.has(Keyword::MustAttack))
}

impl Spree {
    fn new(window: Window, purpose: Purpose) -> Self {
        let best = Continuation { value: i64::MIN, balance: i64::MIN, moves: Vec::new() };
        Self {
            window,
            purpose,
            path: Vec::new(),
            visited: Visited::new(),
            waiting: Vec::new(),
            best,
        }
    }

    fn is_done(&self) -> bool {
        self.best.value >= self.window.beta.min(WIN)
    }

    /// Whether a line that is worth this at most could still be the one.
    fn is_open(&self, value: i64) -> bool {
        value > self.best.value || value == self.best.value && self.purpose == Purpose::Choice
    }

    fn offer(&mut self, line: Continuation) {
        let merit = |Continuation { value, balance, moves }: &Continuation| {
            (*value, if *value == LOSS { *balance } else { 0 }, Reverse(moves.len()))
        };
        if merit(&line) > merit(&self.best) {
            self.best = line;
        }
    }
}
