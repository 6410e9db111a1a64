//! Clauses, counters and a budget around the SAT solver.

use batsat::{Callbacks, ClauseKind, Lit, SolverInterface, SolverOpts, lbool};
use tiebreak_core::{Budget, Exhausted};

/// A conflict takes about as long as so many positions of the search.
const UNITS_PER_CONFLICT: u64 = 50;

struct Meter<'stop>(Budget<'stop>);

impl Callbacks for Meter<'_> {
    fn on_new_clause(&mut self, _: &[Lit], kind: ClauseKind) {
        if kind == ClauseKind::Learnt {
            // The budget remembers a failure, which `stop` then reports.
            let _ = self.0.spend(UNITS_PER_CONFLICT);
        }
    }

    fn stop(&self) -> bool {
        self.0.is_exhausted()
    }
}

pub(super) struct Formula<'stop> {
    solver: batsat::Solver<Meter<'stop>>,
    truth: Lit,
}

/// A number from 0 to some limit, as one literal for each "at least".
#[derive(Clone, Debug)]
pub(super) struct Number {
    thresholds: Vec<Lit>,
    truth: Lit,
}

impl Number {
    pub fn at_least(&self, value: i32) -> Lit {
        match usize::try_from(value - 1) {
            Ok(index) => self.thresholds.get(index).copied().unwrap_or(!self.truth),
            Err(_) => self.truth,
        }
    }

    fn limit(&self) -> i32 {
        self.thresholds.len() as i32
    }
}

impl<'stop> Formula<'stop> {
    pub fn new() -> Self {
        let mut solver = batsat::Solver::new(SolverOpts::default(), Meter(Budget::new(0)));
        let truth = Lit::new(solver.new_var_default(), true);
        let mut formula = Self { solver, truth };
        formula.require([truth]);
        formula
    }

    pub fn constant(&self, value: bool) -> Lit {
        if value { self.truth } else { !self.truth }
    }

    pub fn fresh(&mut self) -> Lit {
        Lit::new(self.solver.new_var_default(), true)
    }

    /// At least one of these holds.
    pub fn require(&mut self, literals: impl IntoIterator<Item = Lit>) {
        self.solver.add_clause_reuse(&mut literals.into_iter().collect());
    }

    /// Under the condition, the two are both true or both false.
    pub fn equate_if(&mut self, condition: Lit, a: Lit, b: Lit) {
        self.require([!condition, !a, b]);
        self.require([!condition, a, !b]);
    }

    pub fn exactly_one(&mut self, literals: &[Lit]) {
        self.require(literals.iter().copied());
        for (index, &a) in literals.iter().enumerate() {
            literals[..index].iter().for_each(|&b| self.require([!a, !b]));
        }
    }

    /// Literals of which exactly one holds.
    pub fn choice(&mut self, options: usize) -> Vec<Lit> {
        let literals: Vec<Lit> = (0..options).map(|_| self.fresh()).collect();
        self.exactly_one(&literals);
        literals
    }

    /// A literal that holds exactly if one of these does.
    pub fn any(&mut self, literals: &[Lit]) -> Lit {
        let any = self.fresh();
        self.require(literals.iter().copied().chain([!any]));
        literals.iter().for_each(|&literal| self.require([!literal, any]));
        any
    }

    /// A literal that holds exactly if both of these do.
    pub fn both(&mut self, a: Lit, b: Lit) -> Lit {
        !self.any(&[!a, !b])
    }

    pub fn fixed(&self, value: u8) -> Number {
        Number { thresholds: vec![self.truth; value.into()], truth: self.truth }
    }

    pub fn number(&mut self, limit: u8) -> Number {
        let thresholds: Vec<Lit> = (0..limit).map(|_| self.fresh()).collect();
        thresholds.windows(2).for_each(|pair| self.require([pair[0], !pair[1]]));
        Number { thresholds, truth: self.truth }
    }

    /// Under the condition, `sum` is `start + change`, which must not pass its limits.
    pub fn add_if(&mut self, condition: Lit, start: &Number, change: i32, sum: &Number) {
        for value in 0..=sum.limit() + 1 {
            self.equate_if(condition, sum.at_least(value), start.at_least(value - change));
        }
    }

    /// `total` is `a + b`.
    pub fn sum(&mut self, a: &Number, b: &Number, total: &Number) {
        for i in 0..=a.limit() {
            for j in 0..=b.limit() {
                self.require([!a.at_least(i), !b.at_least(j), total.at_least(i + j)]);
                self.require([a.at_least(i + 1), b.at_least(j + 1), !total.at_least(i + j + 1)]);
            }
        }
    }

    /// `start`, plus one if the condition holds. It must not pass `limit`.
    pub fn count(&mut self, start: &Number, condition: Lit, limit: u8) -> Number {
        let sum = self.number(limit);
        self.add_if(condition, start, 1, &sum);
        self.add_if(!condition, start, 0, &sum);
        sum
    }

    /// What was learnt stays, so a call after the budget ran out goes on from there.
    pub fn is_satisfiable(&mut self, budget: &mut Budget<'stop>) -> Result<bool, Exhausted> {
        budget.spend(UNITS_PER_CONFLICT)?;
        std::mem::swap(&mut self.solver.cb_mut().0, budget);
        let outcome = self.solver.solve_limited(&[]);
        std::mem::swap(&mut self.solver.cb_mut().0, budget);
        match outcome {
            outcome if outcome == lbool::UNDEF => Err(Exhausted),
            outcome => Ok(outcome == lbool::TRUE),
        }
    }

    /// A literal's value in the last solution.
    pub fn holds(&self, literal: Lit) -> bool {
        self.solver.value_lit(literal) == lbool::TRUE
    }

    /// Which of a [`choice`](Self::choice) holds in the last solution.
    pub fn chosen(&self, options: &[Lit]) -> usize {
        options.iter().position(|&option| self.holds(option)).unwrap_or(0)
    }
}
