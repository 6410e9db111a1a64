//! `decide`: the next action in a position.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use tiebreak_core::{Budget, Explanation};
use tiebreak_support::names::Printable;
use tiebreak_support::show::{Color, Palette, Why};

use super::picture::{self, Column};
use crate::analysis::{Policy, Search};
use crate::policy::{Assessment, Decision, Flags, Routine, Status};
use crate::rules::{ActionKind, Position, Row, Slot, Square};

/// The options of [`decide`].
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct DecideRequest {
    /// Who decides; the post's AI by default.
    pub player: Policy,
    /// Whether to keep the reasons.
    pub explain: bool,
}

/// An action, and the post's view of the position before it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct DecideAnswer {
    /// What to do.
    pub action: ActionKind,
    /// The hand slots used, bottom card first.
    pub slots: Vec<Slot>,
    /// Where a play goes.
    pub square: Option<Square>,
    /// That square's row.
    pub row: Option<Row>,
    /// What decided.
    pub routine: Routine,
    /// The post's flags.
    pub flags: Flags,
    /// The status of each own square.
    pub squares: Vec<Status>,
    /// The card that the post would send against an enemy mage.
    pub assassin: Option<Slot>,
    /// The filled slots, weakest card first.
    pub value_order: Vec<Slot>,
    /// One sentence for people.
    pub reason: String,
    /// The reasons, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explanation: Option<Explanation>,
    /// The position that was decided.
    #[serde(skip)]
    pub position: Position,
}

/// Decides the next action. Only `search` spends the budget; the binary gives it
/// [`Search::DEFAULT_BUDGET`].
///
/// ```
/// use evo_discard_ai::{ActionKind, Budget, Position, api};
///
/// let position = Position::from_json(r#"{"cards": []}"#)?;
/// let answer = api::decide(&position, &Default::default(), &mut Budget::new(1000));
/// assert_eq!(answer.action, ActionKind::Spacebar);
/// # Ok::<(), evo_discard_ai::ReadError>(())
/// ```
pub fn decide(
    position: &Position,
    request: &DecideRequest,
    budget: &mut Budget<'_>,
) -> DecideAnswer {
    let mut explanation = request.explain.then(Explanation::new);
    let decision = match request.player {
        Policy::Search => Search::decide(position, budget, &mut explanation),
        player => player.decide(position, &mut explanation),
    };
    DecideAnswer { explanation, ..DecideAnswer::new(position, decision) }
}

impl DecideAnswer {
    pub(super) fn new(position: &Position, decision: Decision) -> Self {
        let (action, assessment) = (decision.action, Assessment::of(position));
        Self {
            action: action.kind(),
            slots: action.slots().into(),
            square: action.square(),
            row: action.square().map(|square| position.setup().rules.row_of(square)),
            routine: decision.routine,
            flags: assessment.flags,
            squares: assessment.squares.to_vec(),
            assassin: assessment.assassin,
            value_order: assessment.value_order().into(),
            reason: decision.reason(position),
            explanation: None,
            position: position.clone(),
        }
    }
}

impl Display for DecideAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (position, palette) = (&self.position, Palette::of(f));
        let setup = position.setup();
        let own = Column::own(
            position,
            format!("AI: {} life, {} points", setup.life, setup.spawn_points),
        );
        let board = picture::board(&own, &Column::enemy(position, "Enemy".into()), palette);
        let reason = palette.paint(Color::BOLD, Printable(&self.reason));
        writeln!(f, "{board}\n{}\n[{}] {reason}", picture::hand(position), self.routine)?;
        Why(self.explanation.as_ref()).fmt(f)
    }
}
