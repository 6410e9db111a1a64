//! The old AI's spells: sorceries chosen by themselves, then the dearest creatures.
//!
//! JPortal's old AI matches its sorceries to enemy creatures. So that it holds no dead cards here,
//! mana that is then left goes to any other spell that gains something at once.

use std::cmp::Reverse;

use tiebreak_core::{Budget, Exhausted, Order, Tiebreak};

use crate::rules::game::{
    Action, Id, Ledger, Move, Picks, Pool, Seat, State, Successor, Timing, WIN,
};
use crate::rules::{Ability, CardKind, CardType};

/// An action with its choices.
type Gambit = (Move, Picks);

/// Budget units for one plan of sorceries, and for one choice in all.
const PLAN_COST: u64 = 200;
const CHOICE_BUDGET: u64 = 1_000_000;

/// Some sorceries with their targets, and what they do.
#[derive(Debug, Default)]
struct Sorceries {
    first: Option<Gambit>,
    spells: usize,
    wins: bool,
    kills: usize,
    own_losses: usize,
    mana_killed: u32,
    mana_spent: u32,
}

fn better_sorceries() -> Tiebreak<Sorceries, impl Order<Sorceries>> {
    Tiebreak::<Sorceries>::new("sorceries")
        .prefer("wins the game", |plan| plan.wins)
        .avoid("kills more of its own", |plan| plan.own_losses > plan.kills)
        .highest("creatures killed", |plan| plan.kills)
        .lowest("spells", |plan| plan.spells)
        .highest("mana killed", |plan| plan.mana_killed)
        .lowest("own creatures lost", |plan| plan.own_losses)
        .lowest("mana spent", |plan| plan.mana_spent)
}

/// The old AI at one moment of a game.
pub(crate) struct Old<'a> {
    pool: &'a Pool,
    state: &'a State,
    timing: Timing,
    seat: Seat,
    /// Weighs in the units of the `material` score.
    ledger: Ledger<'a>,
}

impl<'a> Old<'a> {
    pub fn new(ledger: Ledger<'a>, state: &'a State, timing: Timing) -> Self {
        Self { pool: ledger.pool, state, timing, seat: timing.seat(), ledger }
    }

    /// What it does next, if anything. `combat` gives its balance at the end of combat from a state.
    /// Once the budget is spent, the best of what it has seen will do.
    pub fn next_move(
        &self,
        combat: impl FnMut(&State, &mut Budget<'_>) -> i64,
        budget: &mut Budget<'_>,
    ) -> Option<Gambit> {
        if let Timing::Blocked(_) = self.timing {
            return self.other_spell(combat, budget);
        }
        (self.land(budget))
            .or_else(|| self.sorceries(budget))
            .or_else(|| self.dearest_permanent(budget))
            .or_else(|| self.other_spell(combat, budget))
    }

    /// Where some actions lead; with a great many, those that are listed in time.
    fn options(
        &self,
        state: &State,
        wanted: &dyn Fn(Action) -> bool,
        budget: &mut Budget<'_>,
    ) -> impl Iterator<Item = (Id, Gambit, State)> + use<> {
        let (mut options, mut listing) = (Vec::new(), budget.portion(CHOICE_BUDGET));
        let _ = self.ledger.options(state, self.timing, wanted, &mut options, &mut listing);
        let _ = budget.spend(listing.spent());
        options.into_iter().filter_map(|(next, Successor { picks, state })| match next {
            Move::Act(_, action) => Some((action.card, (next, picks), state)),
            _ => None,
        })
    }

    fn is_spell(&self, action: Action) -> bool {
        action.ability.is_none() && self.pool.card(action.card).is_spell()
    }

    fn balance(&self, state: &State) -> i64 {
        self.ledger.balance(state) * if self.seat == Seat::Active { 1 } else { -1 }
    }

    fn land(&self, budget: &mut Budget<'_>) -> Option<Gambit> {
        let side = &self.state[self.seat];
        let need = |id: Id| match self.pool.card(id).kind {
            CardKind::Land(land) => (side.need_for(self.pool, land), Reverse(side.lands[land])),
            _ => (0, Reverse(0)),
        };
        let is_land = |action: Action| {
            action.ability.is_none() && self.pool.card(action.card).is(CardType::Land)
        };
        self.options(self.state, &is_land, budget)
            .max_by_key(|&(id, ..)| need(id))
            .map(|(_, gambit, _)| gambit)
    }

    fn sorceries(&self, budget: &mut Budget<'_>) -> Option<Gambit> {
        let mut best = Sorceries::default();
        // With a great many plans, the best of those seen will do.
        let _ = self.combine(
            self.state,
            &Sorceries::default(),
            &mut best,
            &mut Budget::new(CHOICE_BUDGET),
            budget,
        );
        best.first
    }

    /// Tries every way to go on from a plan of sorceries.
    fn combine(
        &self,
        state: &State,
        so_far: &Sorceries,
        best: &mut Sorceries,
        plans: &mut Budget<'_>,
        budget: &mut Budget<'_>,
    ) -> Result<(), Exhausted> {
        for (_, gambit, next) in self.options(state, &|action| self.is_spell(action), budget) {
            plans.spend(PLAN_COST * (1 + so_far.spells as u64))?;
            let gone = |seat: Seat| {
                let after = &next[seat];
                self.state[seat]
                    .creatures
                    .iter()
                    .filter(move |unit| after.position(unit.id).is_none())
            };
            let plan = Sorceries {
                first: so_far.first.clone().or(Some(gambit)),
                spells: so_far.spells + 1,
                wins: self.balance(&next) == WIN,
                kills: gone(self.seat.other()).count(),
                own_losses: gone(self.seat).count(),
                mana_killed: gone(self.seat.other())
                    .map(|unit| self.pool.card(unit.id).cost.mana_value())
                    .sum(),
                mana_spent: self.state[self.seat]
                    .untapped
                    .total()
                    .saturating_sub(next[self.seat].untapped.total()),
            };
            if !next.is_over() {
                self.combine(&next, &plan, best, plans, budget)?;
            }
            if !next[self.seat].is_out() && better_sorceries().beats(&plan, best) {
                *best = plan;
            }
        }
        Ok(())
    }

    /// Of the permanents that would stay on the battlefield, the dearest, with its best targets.
    fn dearest_permanent(&self, budget: &mut Budget<'_>) -> Option<Gambit> {
        let is_permanent = |action: Action| {
            action.ability.is_none()
                && !self.pool.card(action.card).is_spell()
                && !self.pool.card(action.card).is(CardType::Land)
        };
        let count = |state: &State| state[self.seat].units().count();
        let gains = self
            .options(self.state, &is_permanent, budget)
            .filter(|(_, _, next)| count(next) > count(self.state) && !next[self.seat].is_out());
        gains
            .max_by_key(|(id, _, next)| (self.pool.card(*id).cost.mana_value(), self.balance(next)))
            .map(|(_, gambit, _)| gambit)
    }

    /// The spell or ability that gains most, counting the combat. Removal is kept for creatures.
    fn other_spell(
        &self,
        mut combat: impl FnMut(&State, &mut Budget<'_>) -> i64,
        budget: &mut Budget<'_>,
    ) -> Option<Gambit> {
        let is_removal =
            |action: Action| self.pool.card(action.card).abilities.iter().any(Ability::is_removal);
        let wanted = |action: Action| {
            action.ability.is_some() || self.is_spell(action) && !is_removal(action)
        };
        let mut options = self.options(self.state, &wanted, budget).peekable();
        options.peek()?;
        let mut worth = |state: &State, budget: &mut Budget<'_>| {
            if state.is_over() { self.balance(state) } else { combat(state, budget) }
        };
        let now = worth(self.state, budget);
        let weighed = options.map_while(|(_, gambit, next)| {
            (!budget.is_exhausted()).then(|| (worth(&next, budget), gambit))
        });
        weighed
            .filter(|&(worth, _)| worth > now)
            .max_by_key(|&(worth, _)| worth)
            .map(|(_, gambit)| gambit)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_step_outranks_the_later_ones() {
        let plan =
            |wins, [own_losses, kills, spells]: [usize; 3], [mana_killed, mana_spent]: [u32; 2]| {
                Sorceries { first: None, spells, wins, kills, own_losses, mana_killed, mana_spent }
            };
        let best_first = [
            plan(true, [3, 0, 9], [0, 9]),
            plan(false, [2, 2, 3], [1, 9]),
            plan(false, [1, 1, 1], [2, 9]),
            plan(false, [1, 1, 2], [4, 9]),
            plan(false, [0, 1, 2], [3, 9]),
            plan(false, [1, 1, 2], [3, 1]),
            plan(false, [1, 1, 2], [3, 2]),
            plan(false, [4, 3, 1], [9, 1]),
        ];
        assert!(best_first.windows(2).all(|pair| better_sorceries().beats(&pair[0], &pair[1])));
    }
}
