//! The rest of the round after combat: the active player's best spells, and the counter-attack.

use std::cmp::Reverse;

use tiebreak_core::{Budget, Exhausted};

use super::counter_attack::CounterAttacks;
use super::memo::Visited;
use super::move_order::{Impact, Impacts};
use crate::analysis::Solver;
use crate::rules::Keyword;
use crate::rules::game::{
    Id, LOSS, Ledger, Move, Moves, Seat, State, Successor, Timing, WIN, Window,
};

/// Only a loop of free spells makes a longer run of actions.
pub(super) const MAX_ACTIONS: usize = 64;

/// Values the states that combat leaves.
pub(in crate::analysis::round) struct SecondMain<'a> {
    pub ledger: Ledger<'a>,
    pub counter_attacks: CounterAttacks<'a>,
    pub(super) impacts: Impacts<'a>,
}

/// A walk over what can be played after combat.
struct Spree {
    window: Window,
    /// Only quiet cards are played, and the opponent's creatures need not attack.
    is_cautious: bool,
    path: Moves,
    visited: Visited<State>,
    best: Continuation,
}

/// What to play after combat.
#[derive(Debug)]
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
        let mut spree = Spree::new(window, false);
        self.explore(state, &mut spree, budget).map(|()| spree.best.value)
    }

    /// A value that the active player is sure of, which cannot fall as opposing creatures die.
    pub(super) fn floor(
        &mut self,
        state: &State,
        budget: &mut Budget<'_>,
    ) -> Result<i64, Exhausted> {
        let mut spree = Spree::new(Window::ALL, true);
        self.explore(state, &mut spree, budget).map(|()| spree.best.value)
    }

    /// Chooses what to play after combat. On failure, `moves` are the best found in time.
    pub fn choose(
        &mut self,
        state: &State,
        moves: &mut Moves,
        budget: &mut Budget<'_>,
    ) -> Result<(), Exhausted> {
        let mut spree = Spree::new(Window::below(WIN), false);
        let status = self.explore(state, &mut spree, budget);
        *moves = spree.best.moves;
        status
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
        options.sort_by_cached_key(|(_, next)| Reverse(self.ledger.balance(&next.state)));
        for (next, Successor { picks, state }) in options {
            if spree.path.is_empty() || spree.visited.is_new(&state)? {
                spree.path.push((next, picks));
                self.explore(&state, spree, budget)?;
                spree.path.pop();
                if spree.best.value >= spree.window.beta.min(WIN) {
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
                && (!spree.is_cautious || self.impacts.has(action, Impact::QUIET))
        };
        self.ledger.options(state, Timing::AfterCombat, wanted, options, budget)
    }

    fn stop_here(
        &mut self,
        state: &State,
        spree: &mut Spree,
        budget: &mut Budget<'_>,
    ) -> Result<(), Exhausted> {
        let balance = self.ledger.balance(state);
        let is_forced =
            state[Seat::Defending].creatures.iter().any(|unit| unit.has(Keyword::MustAttack));
        let is_relaxed = is_forced && spree.is_cautious;
        // A counter-attack that is free to stay home can only lower the balance.
        let is_hopeless = (balance <= spree.window.alpha || balance < spree.best.value)
            && (is_relaxed || !is_forced)
            && !self.counter_attacks.has_turn_triggers(state);
        let value = if is_hopeless {
            balance
        } else {
            self.counter_attacks.settle(state, is_relaxed, budget)?
        };
        let merit = |value, balance, moves: &Moves| {
            (value, if value == LOSS { balance } else { 0 }, Reverse(moves.len()))
        };
        let best = &mut spree.best;
        if merit(value, balance, &spree.path) > merit(best.value, best.balance, &best.moves) {
            (best.value, best.balance) = (value, balance);
            best.moves.clone_from(&spree.path);
        }
        Ok(())
    }
}

impl Spree {
    fn new(window: Window, is_cautious: bool) -> Self {
        let best = Continuation { value: i64::MIN, balance: i64::MIN, moves: Vec::new() };
        Self { window, is_cautious, path: Vec::new(), visited: Visited::new(), best }
    }
}
