//! The verbs `next`, `play` and `replay`.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use tiebreak_core::{Budget, Explanation, Trace};
use tiebreak_support::show::Why;

use super::text::{self, Narrator};
use super::{Error, check_sight};
use crate::analysis::Builtin;
use crate::formats::{Replay, SiteAction};
use crate::rules::{Action, CardIndex, Ending, Event, Game};

/// The options of [`next`] and [`play`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct NextRequest {
    /// Who plays. The default is the strongest, `search`.
    pub strategy: Builtin,
    /// Whether to give the reasons.
    pub explain: bool,
}

/// The options of [`play`].
pub type PlayRequest = NextRequest;

impl Default for NextRequest {
    fn default() -> Self {
        Self { strategy: Builtin::Search, explain: false }
    }
}

/// The move of the player whose turn it is.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct NextAnswer {
    /// The action.
    pub action: SiteAction,
    /// The reasons, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explanation: Option<Explanation>,
    /// What was read but not used.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
    #[serde(skip)]
    game: Replay,
}

/// Chooses a move.
///
/// ```
/// use hanabi_bot::{Budget, Replay, api};
///
/// let game = Replay::from_site_seed("p3v0s1")?;
/// let answer = api::next(&game, &api::NextRequest::default(), &mut Budget::unlimited())?;
/// assert!(answer.to_string().contains("> Alice"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// Fails when the game is over, and for `blind` in a variant that hides more than a hand.
pub fn next(
    game: &Replay,
    request: &NextRequest,
    budget: &mut Budget<'_>,
) -> Result<NextAnswer, Error> {
    if let Some(ending) = game.record().game().view().ending() {
        return Err(Error::GameOver(ending));
    }
    check_sight(request.strategy, game.record().game())?;
    let mut explanation = request.explain.then(Explanation::new);
    let action = request.strategy.action(game.record(), budget, &mut explanation)?.into();
    Ok(NextAnswer { action, explanation, warnings: game.warnings().to_vec(), game: game.clone() })
}

impl Display for NextAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (narrator, game) = (Narrator::new(&self.game, f), self.game.record().game());
        let action = narrator.action(game, self.action.try_into().map_err(|_| fmt::Error)?);
        writeln!(f, "{}\n{action}.", narrator.board(game))?;
        let card =
            u8::try_from(self.action.target).ok().and_then(|index| game.card(CardIndex(index)));
        if self.action.value.is_none()
            && card.is_some_and(|card| game.rules().variant().is_inverted(card))
        {
            writeln!(
                f,
                "In a live game the site swaps play and discard for this card, so choose the other."
            )?;
        }
        Why(self.explanation.as_ref()).fmt(f)
    }
}

/// A finished game. Its JSON is that game alone, ready to paste into the site.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
#[non_exhaustive]
pub struct PlayAnswer {
    /// The game. The reasons are in its notes, on the card played, discarded or clued.
    pub game: Replay,
    /// How many of its actions were given.
    #[serde(skip)]
    pub first: usize,
    /// The reasons for each later action, if they were asked for.
    #[serde(skip)]
    pub explanations: Vec<Explanation>,
}

/// Plays a game to its end.
///
/// ```
/// use hanabi_bot::{Budget, Replay, api};
///
/// let game = Replay::from_site_seed("p3v0s1")?;
/// let played = api::play(&game, &api::PlayRequest::default(), &mut Budget::unlimited())?;
/// assert_eq!(api::replay(&played.game, &api::ReplayRequest::default()).score, 25);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// Fails for `blind` in a variant that hides more than a hand.
pub fn play(
    game: &Replay,
    request: &PlayRequest,
    budget: &mut Budget<'_>,
) -> Result<PlayAnswer, Error> {
    check_sight(request.strategy, game.record().game())?;
    let (mut game, first) = (game.clone(), game.record().actions().len());
    let explanations = request.strategy.play_out(&mut game.record, budget, request.explain)?;
    if request.explain {
        let record = game.record.clone();
        for ((index, (before, action)), why) in
            record.turns().enumerate().skip(first).zip(&explanations)
        {
            annotate(&mut game, &before, index + 1, action, why);
        }
    }
    Ok(PlayAnswer { game, first, explanations })
}

/// Puts the reasons for an action into its player's notes. `game` is the position before it.
fn annotate(replay: &mut Replay, game: &Game, turn: usize, action: Action, why: &Explanation) {
    let card = match action {
        Action::Play(card) | Action::Discard(card) => Some(card),
        Action::Clue(to, _) => {
            let oldest = game.hand(to).next().map(|(index, _)| index);
            Event::new(game, action).touched().next().or(oldest)
        }
        _ => None,
    };
    if let Some(card) = card {
        let why: Vec<_> = why.reasons().iter().map(ToString::to_string).collect();
        replay.add_note(game.view().to_move(), card, format!("turn {turn}: {}", why.join("; ")));
    }
}

impl Display for PlayAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (narrator, record) = (Narrator::new(&self.game, f), self.game.record());
        writeln!(f, "{}", narrator.board(record.truncated(self.first).game()))?;
        writeln!(f, "{}", narrator.turns(self.first, &self.explanations))?;
        writeln!(f, "{}\n{}", text::result(record.game().view()), narrator.link(self.first))
    }
}

/// The options of [`replay`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ReplayRequest {
    /// Whether to give the reasons.
    pub explain: bool,
}

/// Where the recorded actions lead.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ReplayAnswer {
    /// The score, as the site counts it.
    pub score: u8,
    /// Whether the game has ended.
    pub over: bool,
    /// How it ended.
    pub ending: Option<Ending>,
    /// The reasons, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explanation: Option<Explanation>,
    /// What was read but not used.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
    #[serde(skip)]
    game: Replay,
}

/// Scores a game.
///
/// ```
/// use hanabi_bot::{Replay, api};
///
/// let text = r#"{"players": ["Ann", "Ben"], "seed": "p2v0s251", "actions": [{"type": 0, "target": 3}]}"#;
/// let answer = api::replay(&Replay::from_json(text)?, &api::ReplayRequest::default());
/// assert_eq!((answer.score, answer.over), (1, false));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn replay(game: &Replay, request: &ReplayRequest) -> ReplayAnswer {
    let view = game.record().game().view();
    let mut explanation = request.explain.then(Explanation::new);
    explanation.iter_mut().for_each(|why| why.note("score", text::result(view)));
    let (score, over, ending) = (view.score(), view.is_over(), view.ending());
    ReplayAnswer {
        score,
        over,
        ending,
        explanation,
        warnings: game.warnings().to_vec(),
        game: game.clone(),
    }
}

impl Display for ReplayAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (narrator, game) = (Narrator::new(&self.game, f), self.game.record().game());
        writeln!(f, "{}\n{}", narrator.turns(0, &[]), narrator.board(game))?;
        write!(f, "{}\n{}", text::result(game.view()), Why(self.explanation.as_ref()))
    }
}
