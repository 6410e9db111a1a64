//! `field`.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use tiebreak_core::{Explanation, Probability, ReadError, Seeded};
use tiebreak_support::show::{Color, Palette, Why};

use super::ShownBoard;
use super::narrator::{Log, Narrator};
use crate::analysis::Tabletop;
use crate::formats::at_json_key;

/// The text shows this many outcomes, and sums up the rest.
const SHOWN_OUTCOMES: usize = 10;

/// The options of [`field`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct FieldRequest {
    /// Whether to add the reasons for one way to the likeliest outcome.
    pub explain: bool,
}

/// The answer of [`field`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct FieldAnswer {
    /// Every board on which the AI's turn can end, the likeliest first.
    pub outcomes: Vec<FieldOutcome>,
    /// The reasons, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explanation: Option<Explanation>,
    #[serde(skip)]
    narrator: Narrator,
}

/// One end of the AI's turn.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct FieldOutcome {
    /// Its exact probability.
    pub probability: Probability,
    /// The board.
    #[serde(flatten)]
    pub board: ShownBoard,
}

/// The AI's field phase, from the board after its play from the hand.
///
/// ```
/// use fm_hand_ai::{CardTable, GameData, api, duel::Tabletop};
///
/// let text = r#"{"opponent": "Jono", "ai": {"monsters": ["Zanki"]}}"#;
/// let table = Tabletop::from_json(text, &GameData::new(CardTable::sample()))?;
/// assert_eq!(api::field(&table, &Default::default())?.outcomes[0].board.player.lp, 6500);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// Fails without an opponent, and on an unseen card.
pub fn field(table: &Tabletop, request: &FieldRequest) -> Result<FieldAnswer, ReadError> {
    let (ends, briefing) = (table.field_phase().map_err(at_json_key)?, table.briefing()?);
    let reasons = |seed| {
        let mut log = Log { explanation: Some(Explanation::new()), ..Log::default() };
        let end = table.run_field_phase(&briefing, &mut Seeded::new(seed), &mut log);
        log.explanation.filter(|_| end == ends[0].0)
    };
    let explanation = request.explain.then(|| (0..).find_map(reasons)).flatten();
    let outcome =
        |&(end, probability)| FieldOutcome { probability, board: ShownBoard::new(end, table) };
    Ok(FieldAnswer {
        outcomes: ends.iter().map(outcome).collect(),
        explanation,
        narrator: table.narrator(),
    })
}

impl Display for FieldAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (shown, rest) = self.outcomes.split_at(self.outcomes.len().min(SHOWN_OUTCOMES));
        for (index, FieldOutcome { probability, board }) in shown.iter().enumerate() {
            let percent =
                Palette::of(f).paint(Color::BOLD, format!("{:.2}%", 100.0 * probability.to_f64()));
            let gap = if index > 0 { "\n" } else { "" };
            write!(f, "{gap}{percent} ({probability})\n{}", board.picture(&self.narrator))?;
        }
        if !rest.is_empty() {
            let percent: f64 =
                rest.iter().map(|outcome| 100.0 * outcome.probability.to_f64()).sum();
            writeln!(f, "\n{percent:.2}% in {} more outcomes, which --json lists.", rest.len())?;
        }
        Why(self.explanation.as_ref()).fmt(f)
    }
}
