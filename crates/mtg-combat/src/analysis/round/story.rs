//! A line played out to the end of the round.

use tiebreak_core::Budget;

use super::search::{Defence, RoundSearch, Variation};
use crate::rules::Phase;
use crate::rules::game::{Log, Move, Moves, Picks, Seat, State, WIN, Window};

/// What playing out a line may spend, even when the search has used up the budget.
const FINISHING_ALLOWANCE: u64 = 1_000_000;

/// All that a player expects of a round. Its value is that of its moves, as the referee plays them.
#[derive(Clone, Debug, Default)]
pub(in crate::analysis) struct Story {
    pub moves: Moves,
    /// The balance at the end, for the player who is active at the start.
    pub value: i64,
    pub is_proved: bool,
}

/// A story that is being told.
struct Telling {
    moves: Moves,
    state: State,
}

impl RoundSearch<'_> {
    /// Finds the best line from a phase, and plays it out.
    pub fn story(&mut self, state: &State, phase: Phase, budget: &mut Budget<'_>) -> Story {
        let line = match phase {
            Phase::BeforeCombat => self.best_line(state, budget),
            Phase::Attacked => self.best_defence(state, budget),
            Phase::Blocked | Phase::Blocking | Phase::AfterCombat => {
                return self.play_out(state, phase, Variation::default(), budget);
            }
        };
        self.finish(state, phase, line, budget)
    }

    pub fn finish(
        &mut self,
        state: &State,
        phase: Phase,
        line: Variation,
        budget: &Budget<'_>,
    ) -> Story {
        // A finished search has paid for most of this once already.
        let allowance = FINISHING_ALLOWANCE.saturating_add(if self.is_proved || self.has_won {
            budget.spent()
        } else {
            0
        });
        self.play_out(state, phase, line, &mut Budget::new(allowance))
    }

    fn tell(&self, telling: &mut Telling, moves: Moves) {
        telling.state.replay(self.ledger().pool, &moves, &mut Log::default());
        telling.moves.extend(moves);
    }

    fn play_out(
        &mut self,
        start: &State,
        phase: Phase,
        line: Variation,
        budget: &mut Budget<'_>,
    ) -> Story {
        let (ledger, mut telling) =
            (self.ledger(), Telling { moves: Vec::new(), state: start.clone() });
        let is_blocked = matches!(phase, Phase::Blocked | Phase::Blocking);
        self.tell(&mut telling, line.moves);
        if !telling.state.is_over() && (is_blocked || !telling.state.attackers().is_empty()) {
            let moves = self.fight(&telling.state, line.blocks, is_blocked, budget);
            self.tell(&mut telling, moves);
        }
        if !telling.state.is_over() {
            let mut moves = Vec::new();
            self.part(80, budget, |search, budget| {
                search.second_main.choose(&telling.state, &mut moves, budget)
            });
            self.tell(&mut telling, moves);
        }
        let mut value = ledger.balance(&telling.state);
        if !telling.state.is_over() {
            let (moves, is_proved) =
                self.second_main.counter_attacks.play_out(&telling.state, budget);
            self.is_proved &= is_proved;
            self.tell(&mut telling, moves);
            value = -ledger.turned().balance(&telling.state);
        }
        // Nothing beats a win, and where the opponent has no more choices it needs no search.
        let is_own_turn = telling.moves.iter().all(|(next, _)| *next != Move::NextTurn);
        let has_won = value == WIN
            && ledger.viewer == Seat::Active
            && is_own_turn
            && (self.has_won || phase == Phase::Blocked || phase == Phase::AfterCombat);
        Story { moves: telling.moves, value, is_proved: self.is_proved || has_won }
    }

    /// The moves of the combat. A line that had no time to find blocks gets them here.
    fn fight(
        &mut self,
        state: &State,
        blocks: Option<Vec<crate::rules::Block>>,
        is_blocked: bool,
        budget: &mut Budget<'_>,
    ) -> Moves {
        let (ledger, mut moves) = (self.ledger(), Vec::new());
        self.part(50, budget, |search, budget| {
            let mut book = None;
            let mut defence =
                Defence::new(&mut search.second_main, state, Window::ALL.alpha, &mut book, budget);
            let blocks = (!is_blocked)
                .then(|| blocks.unwrap_or_else(|| defence.first_riposte(budget).blocks));
            let status =
                defence.play_out(blocks.as_deref(), budget).map(|fight| moves = fight.moves);
            if status.is_err() {
                let simple = |blocks: Vec<_>| {
                    ledger.best_fight(state, &blocks, &mut Budget::new(FINISHING_ALLOWANCE)).play
                };
                moves = vec![blocks.map_or((Move::Damage(None), Picks::new()), simple)];
            }
            status
        });
        moves
    }
}
