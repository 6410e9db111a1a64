//! The verb `resolve`.

use std::fmt;
use std::sync::Arc;

use serde::Serialize;

use super::picture::Picture;
use super::{headline, warnings};
use crate::cards::Ignored;
use crate::{BoardFile, Budget, Combat, IllegalAction, ReadError, Score, Setup};

/// What a given attack and block lead to, or why they are not allowed.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ResolveAnswer {
    /// Whether the rules allow them.
    pub legal: bool,
    /// If not, the rule that is broken, with the creature that it concerns.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// If so, the combat.
    #[serde(flatten)]
    pub resolution: Option<Resolution>,
    /// With a card file, the rules text that was left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ignored: Option<Vec<Ignored>>,
    /// With a card file, whether nothing was.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub complete: Option<bool>,
    #[serde(skip)]
    setup: Arc<Setup>,
}

/// A combat that has been played.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Resolution {
    /// Whether the defender loses the game.
    pub lethal: bool,
    /// Its score and its course.
    #[serde(flatten)]
    pub combat: Combat,
}

/// Plays the attack and the block that a board's creatures are marked with.
///
/// ```
/// use mtg_combat::{Board, Budget, api};
///
/// let board = Board::from_json(
///     r#"{"attacker": {"creatures": ["3/3 flying"]}, "defender": {"creatures": [{"card": "2/2", "blocking": 0}]}}"#,
/// )?;
/// assert!(!api::resolve(&board.into(), &mut Budget::unlimited())?.legal);
/// # Ok::<(), mtg_combat::ReadError>(())
/// ```
///
/// # Errors
///
/// Fails if a creature blocks a position that no creature or token has.
pub fn resolve(file: &BoardFile, budget: &mut Budget<'_>) -> Result<ResolveAnswer, ReadError> {
    let (board, play) = (&file.board, file.board.given_play());
    let checked =
        if board.has_given_attack() { board.check_attack(play.attackers()) } else { Ok(()) };
    let played = checked.and_then(|()| board.resolve(&play, budget));
    if let Err(IllegalAction::NotAttacking(id)) = played
        && id.0 >= board.attackers().len()
    {
        return Err(ReadError::at(
            "defender.creatures",
            format_args!("`blocking` is {}, and no attacker has that position", id.0),
        ));
    }
    Ok(ResolveAnswer {
        legal: played.is_ok(),
        reason: played.as_ref().err().map(|fault| board.describe(fault)),
        resolution: played
            .ok()
            .map(|combat| Resolution { lethal: combat.score.is_lethal(), combat }),
        ignored: file.warnings().map(<[_]>::to_vec),
        complete: file.warnings().map(<[_]>::is_empty),
        setup: board.shared_setup(),
    })
}

impl fmt::Display for ResolveAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Resolution {
            combat: Combat { score, exact, outcome, fights, triggers }, ..
        }) = &self.resolution
        {
            let doubt = if *exact { "" } else { " (the choices in it are not proved best)" };
            match *score {
                Score::LETHAL => {
                    headline(f, format_args!("Legal: the defender loses the game{doubt}"))
                }
                Score::LOST => {
                    headline(f, format_args!("Legal: the attacker loses the game{doubt}"))
                }
                score => headline(f, format_args!("Legal: score {score} for the attacker{doubt}")),
            }?;
            Picture { setup: &self.setup, fights, outcome, triggers, earlier: None }.fmt(f)?;
        } else {
            let reason =
                tiebreak_support::names::Printable(self.reason.as_deref().unwrap_or_default());
            headline(f, format_args!("Illegal: {reason}"))?;
        }
        warnings(f, self.ignored.as_deref().unwrap_or_default())
    }
}
