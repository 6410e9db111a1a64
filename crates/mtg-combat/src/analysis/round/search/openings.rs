//! What to cast before blocks: the attacker's land and spells, or the defender's instants.

use tiebreak_core::{Budget, Exhausted};

use super::deferral::{Deferral, Pretext};
use super::memo::Visited;
use super::move_order::{Impact, land_order};
use super::second_main::MAX_ACTIONS;
use super::{Defence, RoundSearch, SecondMain, Variation};
use crate::rules::game::{Action, LOSS, Move, Moves, Seat, State, Stretch, Timing, WIN, Window};
use crate::rules::sort_by_key;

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
    /// An attack that lacks one of these is as good after a shorter opening.
    pub pretexts: Vec<Pretext>,
}

impl Opening {
    pub fn at(state: State) -> Self {
        Self { moves: Vec::new(), state, promise: LOSS, pretexts: Vec::new() }
    }
}

/// A breadth-first walk over what a player can do at one time.
pub(super) struct Openings {
    pub list: Vec<Opening>,
    timing: Timing,
    /// The states of the list, after those that the walk began with.
    visited: Visited<State>,
    roots: usize,
    notes_pretexts: bool,
}

impl Openings {
    pub fn new(list: Vec<Opening>, timing: Timing) -> Self {
        Self { roots: list.len(), list, timing, visited: Visited::new(), notes_pretexts: false }
    }

    /// Adds the openings that go on from one of the list by an action that is `wanted`.
    pub fn extend(
        &mut self,
        SecondMain { ledger, impacts, .. }: &SecondMain<'_>,
        index: usize,
        wanted: &dyn Fn(Action) -> bool,
        budget: &mut Budget<'_>,
    ) -> Result<(), Exhausted> {
        let Opening { moves, state, .. } = &self.list[index];
        if state.is_over() {
            return Ok(());
        } else if moves.len() >= MAX_ACTIONS || self.list.len() > MAX_OPENINGS {
            return Err(Exhausted);
        }
        let (earlier, mut options) = (moves.clone(), Vec::new());
        let wanted = |action| {
            wanted(action)
                && !impacts.has(action, Impact::BANNED)
                && !impacts.is_detour(&earlier, action)
        };
        let listed = ledger.options(state, self.timing, wanted, &mut options, budget);
        sort_by_key(&mut options, |(next, _)| land_order(ledger.pool, state, next));
        for (next, after) in options {
            let known = self.visited.revisit(&after.state)?;
            let at = known.map_or(self.list.len(), |number| self.roots + number);
            if known.is_none() {
                self.list.push(Opening {
                    moves: [&earlier[..], &[(next.clone(), after.picks)]].concat(),
                    ..Opening::at(after.state)
                });
            }
            let [before, after] = [index, at].map(|at| &self.list[at]);
            if let Move::Act(_, action) = next
                && self.notes_pretexts
                && after.moves.len() > earlier.len()
                && !after.pretexts.iter().any(Pretext::is_empty)
            {
                let _ = budget.spend(2 * after.state.cost());
                let (before, after) = (&before.state, &after.state);
                let pretext = Deferral { impacts, action, before, after }.pretext();
                self.list[at].pretexts.extend(pretext);
            }
        }
        listed
    }
}

impl RoundSearch<'_> {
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
            sort_by_key(&mut openings, |opening| -opening.promise);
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
        let mut openings = Openings::new(vec![Opening::at(state.clone())], Timing::BeforeCombat);
        let (mut allowance, mut index) = (Budget::new(BURN_ALLOWANCE), 0);
        let wanted = |action| impacts.is_land(action) || impacts.has(action, Impact::BURNS);
        // Only lines that leave the creatures alone are followed.
        while let Some(opening) =
            openings.list.get(index).filter(|opening| ledger.balance(&opening.state) != WIN)
        {
            let is_at_face = index == 0
                || opening.state[Seat::Defending].life < state[Seat::Defending].life
                || opening.moves.len() == 1 && opening.state.land_drops < state.land_drops;
            if is_at_face && !allowance.is_exhausted() {
                let _ = openings.extend(&self.second_main, index, &wanted, &mut allowance);
            }
            index += 1;
        }
        let _ = budget.spend(allowance.spent());
        openings.list.into_iter().nth(index).map(|opening| opening.moves)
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
                pretexts: opening.pretexts.clone(),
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
        Ok(self.best_attack(opening, alpha, budget).map(|attack| attack.after(&opening.moves)))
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
            } else if let Some(attack) = self.sound_out(opening, alpha, budget)? {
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
        let mut openings = Openings::new(vec![Opening::at(state.clone())], timing);
        if timing.seat() != self.ledger().viewer {
            return openings.list;
        }
        let (impacts, is_main) = (&self.second_main.impacts, timing == Timing::BeforeCombat);
        let has_land = |state: &State| {
            let mut hand = state[Seat::Active].hand.iter();
            state.land_drops > 0
                && hand.any(|&card| impacts.is_land(Action { card, ability: None }))
        };
        let is_land_first = is_main && has_land(state) && impacts.is_land_first(state);
        // Even without a budget, each single action gets a look.
        let mut allowance = Budget::new((budget.remaining() / 5).max(20_000));
        for index in 0.. {
            let Some(Opening { state, .. }) = openings.list.get(index) else { break };
            let is_land_due = is_land_first && index == 0 && has_land(state);
            let tricks_wait = !is_main || impacts.lets_tricks_wait(state);
            let wanted = |action| {
                if is_land_due {
                    impacts.is_land(action)
                } else {
                    !(tricks_wait && impacts.has(action, Impact::TRICK))
                }
            };
            openings.notes_pretexts = is_main && !is_land_due;
            if openings.extend(&self.second_main, index, &wanted, &mut allowance).is_err() {
                self.is_proved = false;
                break;
            }
        }
        let _ = budget.spend(allowance.spent());
        let mut list = openings.list;
        if is_land_first && list.len() > 1 {
            list.remove(0);
        }
        list.retain(|opening| !opening.pretexts.iter().any(Pretext::is_empty));
        list
    }
}
