//! The enemy AI, in the steps and under the numbers of the guide.
//!
//! "Ally" is a unit of the AI and "foe" one of the player.

mod assist;
mod attack;
mod canto;
mod forecast;
mod movement;
mod spot;
mod stored;
mod threats;

use smallvec::SmallVec;
use stored::Stored;
pub use stored::ThreatMap;
use threats::Survey;
use tiebreak_core::Trace;

use crate::rules::limits::MAX_PER_TEAM;
use crate::rules::{Action, Board, CombatModel, Deed, GameCombat, Team};

/// An enemy phase in progress. The AI plans nothing: it takes one action and looks again.
///
/// It keeps what the AI notes as the phase starts, so make one at that moment and keep it for
/// the whole phase. Nothing here allocates unless a trace is on.
#[derive(Clone, Debug)]
pub struct EnemyPhase<'a, M = GameCombat> {
    board: Board<'a>,
    stored: Stored,
    model: M,
    /// The guide's number for the Canto that may follow the last action.
    canto_step: &'static str,
}

impl<'a> EnemyPhase<'a> {
    /// Starts the phase. If it is still the player's, that ends first.
    #[inline]
    pub fn new(board: Board<'a>) -> Self {
        Self::with_model(board, GameCombat)
    }
}

impl<'a, M: CombatModel> EnemyPhase<'a, M> {
    /// Starts the phase, with forecasts from a combat model of your own.
    #[inline]
    pub fn with_model(mut board: Board<'a>, model: M) -> Self {
        if board.phase() == Team::Player {
            board.end_phase();
        }
        Self { stored: Stored::new(&board), board, model, canto_step: "VI.F" }
    }

    /// The board after the actions so far.
    pub fn board(&self) -> &Board<'a> {
        &self.board
    }

    /// Chooses the next action and plays it. `None` ends the phase (step IX).
    pub fn next_action(&mut self, trace: &mut impl Trace) -> Option<Action> {
        let action = self.choose(trace)?;
        let foes = self.board.tiles_of(Team::Player);
        self.board.apply(action, &self.model);
        if matches!(action.deed, Deed::Attack(_)) && self.board.tiles_of(Team::Player) != foes {
            self.stored.refresh(&self.board);
        }
        Some(action)
    }

    /// Plays the rest of the phase.
    #[inline]
    pub fn finish(mut self, trace: &mut impl Trace) -> Outcome<'a> {
        let actions = std::iter::from_fn(|| self.next_action(trace)).collect();
        Outcome { actions, board: self.board }
    }

    fn choose(&mut self, trace: &mut impl Trace) -> Option<Action> {
        let canto = self.board.state.canto;
        if (self.board.ready().is_empty() && canto.is_none())
            || self.board.team(Team::Player).is_empty()
        {
            return None;
        }
        if let Some(canto) = canto {
            let threat = &self.stored.threat;
            return Some(canto::choose(&self.board, threat, canto, self.canto_step, trace));
        }
        let survey = Survey::assess(&mut self.board, &self.stored, &self.model, trace);
        let (action, canto_step) = Self::steps(&survey, trace)?;
        self.canto_step = canto_step;
        Some(action)
    }

    /// Steps III to VIII: the first that has an action, and the number of its Canto list.
    fn steps(survey: &Survey<'_, M>, trace: &mut impl Trace) -> Option<(Action, &'static str)> {
        if survey.attackers().is_empty() {
            trace.note("III.A", "no unit with an action threatens a foe");
        } else if let Some(action) = assist::before_combat(survey, trace) {
            return Some((action, "IV.O"));
        } else if let Some(action) = attack::choose(survey, trace) {
            return Some((action, "VI.F"));
        }
        if let Some(action) = assist::after_combat(survey, trace) {
            return Some((action, "VII.O"));
        }
        let action = movement::choose(survey, trace)?;
        Some((action, if matches!(action.deed, Deed::Break(_)) { "VIII.M" } else { "VIII.S" }))
    }
}

impl<'a> Board<'a> {
    /// Plays the whole enemy phase on a copy of the board. If it is still the player's phase,
    /// that ends first.
    pub fn enemy_phase(&self, trace: &mut impl Trace) -> Outcome<'a> {
        EnemyPhase::new(*self).finish(trace)
    }
}

/// Each of 20 units has its action, an extra one and a Canto, and can refresh twice.
const MAX_ACTIONS: usize = 5 * MAX_PER_TEAM;

/// A finished enemy phase.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Outcome<'a> {
    actions: SmallVec<[Action; MAX_ACTIONS]>,
    pub(crate) board: Board<'a>,
}

impl<'a> Outcome<'a> {
    /// What the AI did, in order. A unit that cedes its move has no action.
    pub fn actions(&self) -> &[Action] {
        &self.actions
    }

    /// The board at the end of the phase, before [`Board::end_phase`] starts the next turn.
    pub fn board(&self) -> Board<'a> {
        self.board
    }
}
