//! `watch`: one game, turn by turn.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use tiebreak_core::Explanation;
use tiebreak_support::names::Printable;
use tiebreak_support::show::{Color, Palette};

use super::picture::{self, Column};
use super::{DecideAnswer, Entrant};
use crate::analysis::{Contender, Game};
use crate::formats::{CardFile, Setting};
use crate::rules::{ActionKind, Outcome, Seat, SetupError};

/// The options of [`watch`].
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct WatchRequest {
    /// The player who begins the even games; `tuned` by default.
    pub a: Contender,
    /// Its opponent; `tuned` by default.
    pub b: Contender,
    /// What `search` may spend on a decision, if not its default.
    pub budget: Option<u64>,
    /// Changes to the game's parameters.
    pub set: Vec<Setting>,
    /// Equal seeds give equal games.
    pub seed: u64,
    /// Which game of the batch with this seed.
    pub first_game: u64,
    /// Whether to keep the reasons.
    pub explain: bool,
}

/// A whole game.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct WatchAnswer {
    /// `None` is a draw.
    pub winner: Option<Seat>,
    /// What A and B have left.
    pub life: [u32; 2],
    /// The turns of both players.
    pub turns: Vec<Turn>,
    /// A and B.
    #[serde(skip)]
    pub players: [Contender; 2],
}

/// One player's turn.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Turn {
    /// Which of its own turns it is, from 1.
    pub turn: u32,
    /// Whose it is.
    pub seat: Seat,
    /// The last is spacebar.
    pub moves: Vec<Move>,
    /// The life of A and B afterwards.
    pub life: [u32; 2],
}

/// A decision, and what came of it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Move {
    /// The decision.
    #[serde(flatten)]
    pub decision: DecideAnswer,
    /// The attacks, healing and draws that followed.
    pub events: Explanation,
    /// The reasons, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explanation: Option<Explanation>,
}

/// Plays one game, and keeps every move.
///
/// ```
/// let game = evo_discard_ai::api::watch(&Default::default(), &Default::default())?;
/// assert!(game.to_string().starts_with("Turn 1 of A (tuned)"));
/// # Ok::<(), evo_discard_ai::SetupError>(())
/// ```
///
/// # Errors
///
/// Fails on a parameter out of range.
pub fn watch(file: &CardFile, request: &WatchRequest) -> Result<WatchAnswer, SetupError> {
    let mut game = super::arena(file, &request.set)?.deal(request.seed, request.first_game);
    let (players, mut turns) = ([request.a, request.b], Vec::new());
    while game.outcome().is_none() {
        let player = Entrant { player: players[game.mover() as usize], budget: request.budget };
        turns.push(Turn::play(&mut game, player, request.explain));
    }
    let winner = game.outcome().and_then(Outcome::winner);
    Ok(WatchAnswer { winner, life: lives(&game), turns, players })
}

fn lives(game: &Game) -> [u32; 2] {
    [Seat::A, Seat::B].map(|seat| game.life(seat))
}

impl Turn {
    fn play(game: &mut Game, player: Entrant, explain: bool) -> Self {
        let (turn, seat, mut moves) = (game.turn(), game.mover(), Vec::<Move>::new());
        while moves.last().is_none_or(|last| last.decision.action != ActionKind::Spacebar) {
            let (mut explanation, mut events) =
                (explain.then(Explanation::new), Explanation::new());
            let decision = game.ask(&player, &mut explanation);
            let answer = DecideAnswer::new(game.position(), decision);
            game.apply(decision, &mut events).expect("built-in players keep to the rules");
            moves.push(Move { decision: answer, events, explanation });
        }
        Self { turn, seat, moves, life: lives(game) }
    }
}

impl Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "  [{}] {}", self.decision.routine, Printable(&self.decision.reason))?;
        let mut details =
            self.explanation.iter().chain([&self.events]).flat_map(Explanation::reasons);
        details.try_for_each(|detail| writeln!(f, "      {}", Printable(&detail.to_string())))
    }
}

impl Display for WatchAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let palette = Palette::of(f);
        let name = |seat: Seat| format!("{seat:?} ({})", self.players[seat as usize]);
        for turn in &self.turns {
            let Some(position) = turn.moves.first().map(|first| &first.decision.position) else {
                continue;
            };
            let [a, b] = [Seat::A, Seat::B].map(|seat| {
                let heading = |life| format!("{}: {life} life", name(seat));
                if seat == turn.seat {
                    Column::own(position, heading(position.setup().life))
                } else {
                    Column::enemy(position, heading(position.setup().enemy_life))
                }
            });
            let hand = position.setup().rules.slots().map(|slot| match position.held(slot) {
                Some(card) => format!("{} ({})", Printable(&card.name), card.cost),
                None => ".".into(),
            });
            let title = format_args!("Turn {} of {}", turn.turn, name(turn.seat));
            writeln!(f, "{}", palette.paint(Color::BOLD, title))?;
            let (board, points) = (picture::board(&a, &b, palette), position.setup().spawn_points);
            writeln!(
                f,
                "{board}  Points: {points}. Hand: {}",
                hand.collect::<Vec<_>>().join(", ")
            )?;
            turn.moves.iter().try_for_each(|one| one.fmt(f))?;
            writeln!(f)?;
        }
        let result = self.winner.map_or("A draw".into(), |seat| name(seat) + " wins");
        let ([a, b], last) = (self.life, self.turns.last().map_or(0, |last| last.turn));
        writeln!(f, "{result} in turn {last}. Life left: A {a}, B {b}.")
    }
}
