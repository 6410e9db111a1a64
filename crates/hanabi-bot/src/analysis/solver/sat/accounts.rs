//! The clue tokens in the formula.
//!
//! The tokens after each draw would be enough to state the rules. But a SAT solver cannot add, and
//! the hard decks turn on totals over the whole game. So the totals are kept too, with the
//! equations between them, which makes the hardest known proof some eighty times shorter.

use batsat::Lit;

use super::TurnLiterals;
use super::formula::{Formula, Number};
use crate::analysis::solver::node::Node;
use crate::rules::{MAX_SUITS, Seat, Tokens};

/// All amounts are in refunds, which are half tokens in Clue Starved.
pub(super) struct Accounts {
    full: u8,
    price: u8,
    max_strikes: u8,
    /// The most that the team can ever have had.
    max_income: u8,
    /// Who would draw next if no clue had been given.
    seat_without_clues: Seat,

    tokens: Number,
    strikes: Number,
    /// What all clues so far have cost.
    spent: Number,
    /// The first tokens and every refund since.
    income: Number,
    /// The same without the refunds for discards.
    income_without_discards: Number,
}

impl Accounts {
    pub fn open(formula: &mut Formula<'_>, root: &Node, pace: u8) -> Self {
        let in_refunds = |tokens: Tokens| tokens.halves() / root.outlook.refund.halves();
        let tokens = in_refunds(root.outlook.tokens);
        Self {
            full: in_refunds(Tokens::FULL),
            price: in_refunds(Tokens::ONE),
            max_strikes: root.misplays,
            max_income: tokens + pace + MAX_SUITS,
            seat_without_clues: root.outlook.to_move,
            tokens: formula.fixed(tokens),
            strikes: formula.fixed(0),
            spent: formula.fixed(0),
            income: formula.fixed(tokens),
            income_without_discards: formula.fixed(tokens),
        }
    }

    /// Books the next draw. `fives` are the ways in which it can finish a suit, and `idle_turns`
    /// counts the discards and misplays up to it, itself included.
    pub fn book(
        &mut self,
        formula: &mut Formula<'_>,
        turn: &TurnLiterals,
        fives: &[Lit],
        idle_turns: &Number,
    ) {
        let after_clues = self.pay_for_clues(formula, turn);
        let is_full = after_clues.at_least(self.full.into());
        let earns = formula.any(&[fives, &[turn.idle]].concat());
        let gains = formula.both(earns, !is_full);
        let gains_by_a_play = formula.both(gains, !turn.idle);
        let misplays = formula.both(turn.idle, is_full);
        self.tokens = formula.count(&after_clues, gains, self.full);
        self.strikes = formula.count(&self.strikes, misplays, self.max_strikes);
        self.income = formula.count(&self.income, gains, self.max_income);
        let most = self.full + MAX_SUITS;
        self.income_without_discards =
            formula.count(&self.income_without_discards, gains_by_a_play, most);

        formula.sum(&self.tokens, &self.spent, &self.income);
        let income_had_misplays_paid = formula.number(self.max_income);
        formula.sum(&self.income_without_discards, idle_turns, &income_had_misplays_paid);
        formula.sum(&self.income, &self.strikes, &income_had_misplays_paid);
    }

    /// Gives the tokens that are left when the turn's card is played or discarded.
    fn pay_for_clues(&mut self, formula: &mut Formula<'_>, turn: &TurnLiterals) -> Number {
        let (players, price) = (turn.actor.len(), i32::from(self.price));
        let (tokens, spent) = (formula.number(self.full), formula.number(self.max_income));
        for (clues, &given) in (0..).zip(&turn.clues) {
            formula.require([!given, self.tokens.at_least(clues * price)]);
            formula.add_if(given, &self.tokens, -clues * price, &tokens);
            formula.add_if(given, &self.spent, clues * price, &spent);
        }
        // A whole round of clues only serves to make a discard legal.
        formula.require([!turn.clues[players], self.tokens.at_least(self.full.into())]);
        formula.require([!turn.clues[players], turn.idle]);

        let actors = turn.actor.iter().cycle().skip(self.seat_without_clues.index());
        for (cost, &actor) in
            (0..=i32::from(self.max_income)).step_by(self.price.into()).zip(actors)
        {
            formula.require([!spent.at_least(cost), spent.at_least(cost + 1), actor]);
        }
        self.seat_without_clues = self.seat_without_clues.after(1, players as u8);
        self.spent = spent;
        tokens
    }
}
