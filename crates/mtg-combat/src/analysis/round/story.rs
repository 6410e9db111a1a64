//! A line played out to the end of the round.

use tiebreak_core::Budget;

use super::search::{Blocks, Front, Line, Search, Window};
use crate::rules::game::{Action, Battle, Clash, Declaration, LOSS, Seat, State, Unseen};
use crate::rules::{Phase, Play};

/// What playing out a line may spend, even when the search has used up the budget.
const FINISHING_ALLOWANCE: u64 = 1_000_000;

/// All that a player expects of a round.
#[derive(Clone, Debug, Default)]
pub(in crate::analysis) struct Story {
    /// What is cast before blocks.
    pub opening: Vec<Action>,
    /// Whether the game is still on after that.
    pub reaches_combat: bool,
    pub declaration: Declaration,
    pub play: Play,
    pub combat: Option<Episode>,
    /// What the active player casts after combat.
    pub sequel: Vec<Action>,
    pub counter_attack: Option<Episode>,
    /// The balance at the end.
    pub value: i64,
    pub is_proved: bool,
}

/// A combat, and the state that it leaves.
#[derive(Clone, Debug)]
pub(in crate::analysis) struct Episode {
    pub clash: Clash,
    pub after: State,
}

impl Search<'_> {
    /// Finds the best line from a phase, and plays it out. `play` has the blocks, if they are declared.
    pub fn story(
        &mut self,
        state: &State,
        phase: Phase,
        play: Play,
        budget: &mut Budget<'_>,
    ) -> Story {
        let line = match phase {
            Phase::BeforeCombat => self.best_line(state, budget),
            Phase::Attacked => self.best_defence(state, budget),
            Phase::Blocked | Phase::AfterCombat => {
                return self.play_out(state, phase, Line { play, ..Line::default() }, budget);
            }
        };
        // A finished search has paid for most of this once already.
        let allowance =
            FINISHING_ALLOWANCE.saturating_add(if self.is_proved { budget.spent() } else { 0 });
        self.play_out(state, phase, line, &mut Budget::new(allowance))
    }

    fn play_out(
        &mut self,
        state: &State,
        phase: Phase,
        line: Line,
        budget: &mut Budget<'_>,
    ) -> Story {
        let (ledger, mut state) = (self.sequel.ledger, state.clone());
        let Line { opening, declaration, play, .. } = line;
        let mut story = Story { opening, declaration, play, ..Story::default() };
        for action in &story.opening {
            state.act(ledger.pool, phase.seat(), action, &mut Unseen);
        }
        story.reaches_combat = !state.is_over();
        if story.reaches_combat {
            state.declare(ledger.pool, &story.declaration, &mut Unseen);
        }
        if !state.is_over() && !Battle::declared(&state).is_empty() {
            let clash = self.fight(&state, &mut story.play, budget);
            state.suffer(ledger.pool, &clash, &mut Unseen);
            story.combat = Some(Episode { clash, after: state.clone() });
        }
        if !state.is_over() {
            self.part(80, budget, |search, budget| {
                search.sequel.choose(&state, &mut story.sequel, budget)
            });
        }
        for action in &story.sequel {
            state.act(ledger.pool, Seat::Active, action, &mut Unseen);
        }
        story.value = ledger.balance(&state);
        if !state.is_over() {
            self.swing_back(state, &mut story, budget);
        }
        Story { is_proved: self.is_proved, ..story }
    }

    /// Plays the combat. A line that had no time to find blocks gets them here.
    fn fight(&mut self, state: &State, play: &mut Play, budget: &mut Budget<'_>) -> Clash {
        let mut clash = Clash::default();
        self.part(50, budget, |search, budget| {
            let mut front = Front::new(&search.sequel, state)?;
            let mut blocks = Blocks::new(&mut front, &mut search.sequel, state, Window::ALL.alpha);
            if play.attackers().is_empty() {
                *play = blocks.first_reply(budget).play;
            }
            let status = blocks.play_out(play, budget).map(|best| clash = best);
            if status.is_err() {
                clash = front.battle.resolve(play, &mut Budget::new(FINISHING_ALLOWANCE));
            }
            status
        });
        clash
    }

    fn swing_back(&mut self, mut state: State, story: &mut Story, budget: &mut Budget<'_>) {
        let pool = self.sequel.ledger.pool;
        let Some((battle, decision)) = self.sequel.swings.solve(&state, false, budget) else {
            self.is_proved = false;
            return;
        };
        self.is_proved &= decision.exact;
        story.value = if decision.score.is_lethal() {
            LOSS
        } else {
            story.value - i64::from(decision.score.0)
        };
        if !decision.play.attackers().is_empty() {
            let clash = battle.resolve(&decision.play, &mut Budget::new(FINISHING_ALLOWANCE));
            state.next_turn(pool, &mut Unseen);
            state.suffer(pool, &clash, &mut Unseen);
            story.counter_attack = Some(Episode { clash, after: state });
        }
    }
}
