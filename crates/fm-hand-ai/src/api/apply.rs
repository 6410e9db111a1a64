//! `apply`.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use tiebreak_core::{Explanation, ReadError, Trace};
use tiebreak_support::show::Why;

use super::ShownBoard;
use super::narrator::{Log, Narrator};
use super::warnings::Warnings;
use crate::analysis::{Move, Tabletop};
use crate::formats::at_json_key;
use crate::rules::Event;

/// The options of [`apply`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ApplyRequest {
    /// Whether to add the reasons.
    pub explain: bool,
}

/// The answer of [`apply`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ApplyAnswer {
    /// The board after the moves.
    #[serde(flatten)]
    pub board: ShownBoard,
    /// The glitch fusions of a randomizer that these cards come near, if there are any.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
    /// The reasons, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explanation: Option<Explanation>,
    #[serde(skip)]
    events: Vec<Event>,
    #[serde(skip)]
    narrator: Narrator,
}

/// Carries out the player's moves.
///
/// ```
/// use fm_hand_ai::{CardTable, GameData, api, duel::Tabletop};
///
/// let text = r#"{"player": {"monsters": ["Zanki"]}, "moves": [{"action": "attack", "zone": 0}]}"#;
/// let (table, moves) = Tabletop::with_moves_from_json(text, &GameData::new(CardTable::sample()))?;
/// assert_eq!(api::apply(&table, &moves, &Default::default())?.board.ai.lp, 6500);
/// # Ok::<(), fm_hand_ai::ReadError>(())
/// ```
///
/// # Errors
///
/// Gives the place of an illegal move, or of an unseen card.
pub fn apply(
    table: &Tabletop,
    moves: &[Move],
    request: &ApplyRequest,
) -> Result<ApplyAnswer, ReadError> {
    let (mut log, narrator) = (Log::default(), table.narrator());
    let board = ShownBoard::new(table.apply(moves, &mut log).map_err(at_json_key)?, table);
    let mut explanation = request.explain.then(Explanation::new);
    let told =
        log.events.iter().filter(|_| request.explain).filter_map(|&event| narrator.tell(event));
    told.for_each(|line| explanation.note("rules", line.trim()));
    Ok(ApplyAnswer { board, warnings: table.glitches(), explanation, events: log.events, narrator })
}

impl Display for ApplyAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for line in self.events.iter().filter_map(|&event| self.narrator.tell(event)) {
            writeln!(f, "{}", line.trim())?;
        }
        write!(f, "\n{}{}", self.board.picture(&self.narrator), Warnings(&self.warnings))?;
        Why(self.explanation.as_ref()).fmt(f)
    }
}
