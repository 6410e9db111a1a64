//! What to cast before blocks: the attacker's land and spells, or the defender's instants.

use std::cmp::Reverse;

use tiebreak_core::{Budget, Exhausted};

use super::memo::Visited;
use super::move_order::Impact;
use super::second_main::MAX_ACTIONS;
use super::{Defence, Search, Variation};
use crate::rules::CardType;
use crate::rules::game::{
    Action, LOSS, Ledger, Move, Moves, Seat, State, Stretch, Timing, WIN, Window,
};

/// No budget would get through the attacks of more openings than this, and it caps their memory.
const MAX_OPENINGS: usize = 5000;
/// What looking for a win by spells alone may spend, whatever the budget.
const BURN_ALLOWANCE: u64 = 100_000;

/// Some moves, and where they lead.
pub(super) struct Opening {
    pub moves: Moves,
    pub state: State,
    /// A guess at its value.
    pub promise: i64,
}

impl Opening {
    pub fn at(state: State) -> Self {
        Self { moves: Vec::new(), state, promise: LOSS }
    }
}

/// Adds the openings that go on from one of the list by an action that is `wanted`.
pub(super) fn extend(
    ledger: &Ledger<'_>,
    openings: &mut Vec<Opening>,
    index: usize,
    timing: Timing,
    wanted: impl Fn(Action) -> bool,
    visited: &mut Visited<State>,
    budget: &mut Budget<'_>,
) -> Result<(), Exhausted> {
    let Opening { moves, state, .. } = &openings[index];
    if state.is_over() {
        return Ok(());
    } else if moves.len() >= MAX_ACTIONS || openings.len() > MAX_OPENINGS {
        return Err(Exhausted);
    }
    let (earlier, mut options) = (moves.clone(), Vec::new());
    let listed = ledger.options(state, timing, wanted, &mut options, budget);
    for (next, after) in options {
        if visited.is_new(&after.state)? {
            openings.push(Opening {
                moves: [&earlier[..], &[(next, after.picks)]].concat(),
                ..Opening::at(after.state)
            });
        }
    }
    listed
}

impl Search<'_> {
    /// The active player's best line from before combat.
    pub fn best_line(&mut self, state: &State, budget: &mut Budget<'_>) -> Variation {
        let ledger = self.ledger();
        if let Some(moves) = self.burn_out(state, budget) {
            self.has_won = true;
            return Variation { value: WIN, moves, blocks: None };
        }
        let mut openings = self.openings(state, Timing::BeforeCombat, budget);
        if let Some(won) = openings
            .iter()
            .find(|opening| opening.state.is_over() && ledger.balance(&opening.state) == WIN)
        {
            self.has_won = true;
            return Variation { value: WIN, moves: won.moves.clone(), blocks: None };
        }
        openings =
            openings.into_iter().flat_map(|opening| self.begin_combat(opening, budget)).collect();
        let mut guess = None;
        if openings.len() > 1 {
            self.part(40, budget, |search, budget| search.rank(&mut openings, &mut guess, budget));
            openings.sort_by_key(|opening| Reverse(opening.promise));
        }
        let mut best: Option<Variation> = None;
        for (index, opening) in openings.iter().enumerate() {
            let alpha = best.as_ref().map_or(Window::ALL.alpha, |line| line.value);
            if alpha == WIN {
                break;
            }
            let percent = if index + 1 == openings.len() { 100 } else { 60 };
            self.part(percent, budget, |search, budget| {
                best = search.follow(opening, alpha, budget)?.or(best.take());
                Ok(())
            });
        }
        best.or(guess).unwrap_or_else(|| self.material_line(state, budget))
    }

    /// The quiet cards that win the game with no combat at all, if there are any. They would
    /// otherwise wait until every attack has been weighed.
    fn burn_out(&mut self, state: &State, budget: &mut Budget<'_>) -> Option<Moves> {
        let (ledger, impacts) = (self.ledger(), &self.second_main.impacts);
        impacts.in_reach(state, Impact::BURNS).then_some(())?;
        let (mut openings, mut visited, mut allowance) =
            (vec![Opening::at(state.clone())], Visited::new(), Budget::new(BURN_ALLOWANCE));
        let is_land = |action: Action| {
            action.ability.is_none() && ledger.pool.card(action.card).is(CardType::Land)
        };
        let wanted = |action| {
            !impacts.has(action, Impact::BANNED)
                && (is_land(action) || impacts.has(action, Impact::BURNS))
        };
        let mut index = 0;
        // Only lines that leave the creatures alone are followed.
        while let Some(opening) =
            openings.get(index).filter(|opening| ledger.balance(&opening.state) != WIN)
        {
            let is_at_face = index == 0
                || opening.state[Seat::Defending].life < state[Seat::Defending].life
                || opening.moves.len() == 1 && opening.state.land_drops < state.land_drops;
            if is_at_face && !allowance.is_exhausted() {
                let _ = extend(
                    &ledger,
                    &mut openings,
                    index,
                    Timing::BeforeCombat,
                    wanted,
                    &mut visited,
                    &mut allowance,
                );
            }
            index += 1;
        }
        let _ = budget.spend(allowance.spent());
        openings.into_iter().nth(index).map(|opening| opening.moves)
    }

    fn begin_combat(&mut self, opening: Opening, budget: &mut Budget<'_>) -> Vec<Opening> {
        if !self.ledger().pool.triggers.contains(crate::rules::Trigger::CombatBegins) {
            return vec![opening];
        }
        let (beginnings, is_all) = Stretch::new(&self.ledger(), &opening.state, &Move::BeginCombat)
            .all(Seat::Active, false, budget);
        self.is_proved &= is_all;
        let begun = beginnings.into_iter();
        begun
            .map(|begun| Opening {
                moves: [&opening.moves[..], &[(Move::BeginCombat, begun.picks)]].concat(),
                ..Opening::at(begun.state)
            })
            .collect()
    }

    /// The best line that starts with an opening, if it is worth more than `alpha`.
    fn follow(
        &mut self,
        opening: &Opening,
        alpha: i64,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Variation>, Exhausted> {
        budget.spend(opening.state.cost())?;
        if opening.state.is_over() {
            let value = self.ledger().balance(&opening.state);
            self.has_won |= value == WIN;
            return Ok((value > alpha).then(|| Variation {
                value,
                moves: opening.moves.clone(),
                blocks: None,
            }));
        }
        Ok(self
            .best_attack(&opening.state, alpha, budget)
            .map(|attack| attack.after(&opening.moves)))
    }

    /// Gives each opening its promise, and keeps the most promising line in case no time is left.
    fn rank(
        &mut self,
        openings: &mut [Opening],
        guess: &mut Option<Variation>,
        budget: &mut Budget<'_>,
    ) -> Result<(), Exhausted> {
        for opening in openings {
            let alpha = guess.as_ref().map_or(Window::ALL.alpha, |line| line.value);
            if opening.state.is_over() {
                opening.promise = self.ledger().balance(&opening.state);
            } else if let Some(attack) = self.sound_out(&opening.state, alpha, budget)? {
                opening.promise = attack.value();
                *guess = Some(attack.after(&opening.moves));
            }
        }
        Ok(())
    }

    /// The defender's best line once attackers are declared.
    pub fn best_defence(&mut self, state: &State, budget: &mut Budget<'_>) -> Variation {
        let openings = self.openings(state, Timing::Attacked, budget);
        let mut best = Variation { value: Window::ALL.beta, ..Variation::default() };
        for (index, Opening { moves, state, .. }) in openings.iter().enumerate() {
            let percent = if openings.len() == 1 {
                100
            } else {
                (200 / (1 + openings.len() - index) as u64).max(25)
            };
            if best.value == LOSS {
                break;
            }
            self.part(percent, budget, |search, budget| {
                if index > 0 {
                    budget.spend(state.cost())?;
                }
                let mut line = Variation {
                    value: search.ledger().balance(state),
                    moves: moves.clone(),
                    blocks: None,
                };
                let status =
                    if state.is_over() { Ok(()) } else { search.block(state, &mut line, budget) };
                if line.value < best.value {
                    best = line;
                }
                status
            });
        }
        best
    }

    /// Completes a line with the best block that there is time for.
    pub(in crate::analysis::round) fn block(
        &mut self,
        state: &State,
        line: &mut Variation,
        budget: &mut Budget<'_>,
    ) -> Result<(), Exhausted> {
        let mut book = None;
        let mut defence =
            Defence::new(&mut self.second_main, state, Window::ALL.alpha, &mut book, budget);
        let mut riposte = defence.first_riposte(budget);
        let status = defence
            .estimate(&mut riposte, budget)
            .and_then(|()| defence.improve(&mut riposte, budget));
        (line.value, line.blocks) = (riposte.value, Some(riposte.blocks));
        status
    }

    /// The openings that could be best, the shortest first.
    fn openings(&mut self, state: &State, timing: Timing, budget: &mut Budget<'_>) -> Vec<Opening> {
        let (ledger, mut openings) = (self.ledger(), vec![Opening::at(state.clone())]);
        if timing.seat() != ledger.viewer {
            return openings;
        }
        let is_set =
            timing == Timing::BeforeCombat && self.second_main.impacts.has_set_order(state);
        let is_land = |action: Action| {
            action.ability.is_none() && ledger.pool.card(action.card).is(CardType::Land)
        };
        // Even without a budget, each single action gets a look.
        let mut allowance = Budget::new((budget.remaining() / 5).max(20_000));
        let (impacts, mut visited, mut index) = (&self.second_main.impacts, Visited::new(), 0);
        while let Some(Opening { state, .. }) = openings.get(index) {
            let has_land = is_set
                && state.land_drops > 0
                && state[Seat::Active]
                    .hand
                    .iter()
                    .any(|&card| is_land(Action { card, ability: None }));
            let wanted = |action| {
                let can_wait = impacts.has(action, Impact::TRICK)
                    || is_set && impacts.has(action, Impact::QUIET) && !is_land(action);
                !impacts.has(action, Impact::BANNED) && !can_wait && (!has_land || is_land(action))
            };
            if extend(&ledger, &mut openings, index, timing, wanted, &mut visited, &mut allowance)
                .is_err()
            {
                self.is_proved = false;
                break;
            }
            index += 1;
        }
        let _ = budget.spend(allowance.spent());
        if is_set && openings.iter().any(|opening| matches!(opening.moves[..], [(Move::Act(_, action), _)] if is_land(action))) {
            openings.remove(0);
        }
        openings
    }
}
