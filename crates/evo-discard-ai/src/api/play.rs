//! `play`: a person's game against a built-in player, a move at a time.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use tiebreak_core::{Explanation, ReadError, Trace};
use tiebreak_support::names::Printable;
use tiebreak_support::show::Palette;

use super::picture::{self, Column};
use super::{DecideAnswer, Entrant};
use crate::analysis::{Contender, Game, Policy, Search};
use crate::formats::{CardFile, Setting};
use crate::policy::{Decision, Routine};
use crate::rules::{Action, Card, Fighter, IllegalAction, Outcome, Position, Seat};

/// A game so far. The person is A; to move, add one of the answer's `choices` and ask again.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct PlayRequest {
    /// The player in seat B; `tuned` by default.
    pub opponent: Contender,
    /// What `search` may spend on a decision, if not its default.
    pub budget: Option<u64>,
    /// Changes to the game's parameters.
    pub set: Vec<Setting>,
    /// Equal seeds give equal games.
    pub seed: u64,
    /// Which game of the batch with this seed. The person begins the even ones.
    pub first_game: u64,
    /// All that the person has done. Dropping the last takes it back.
    pub actions: Vec<Action>,
    /// Whether to say what `search` would do in the person's place.
    pub hint: bool,
    /// Whether to keep the reasons for the hint, and for the opponent's moves. Those give away
    /// cards in its hand.
    pub explain: bool,
}

/// What the person sees: at its own move, or at the end.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PlayAnswer {
    /// How the game ended, once it has.
    pub outcome: Option<Outcome>,
    /// The number of the turn, from 1.
    pub turn: u32,
    /// The person's side.
    pub own: PlayerView,
    /// The opponent's side.
    pub enemy: PlayerView,
    /// The person's hand, by slot.
    pub hand: Vec<Option<Card>>,
    /// Every legal action on at most one card; none once the game is over.
    pub choices: Vec<Choice>,
    /// What `search` would do, if that was asked for.
    pub hint: Option<DecideAnswer>,
    /// Every action of both players so far.
    pub log: Vec<LogEntry>,
    #[serde(skip)]
    position: Position,
}

/// What anybody can see of one player.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PlayerView {
    /// Its life.
    pub life: u32,
    /// Its spawn points.
    pub spawn_points: u32,
    /// How many cards it holds.
    pub hand_size: usize,
    /// How many cards its pile has left.
    pub pile_size: usize,
    /// Its squares, front row first.
    pub board: Vec<Option<BoardCard>>,
}

/// A card as it fights on a square.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BoardCard {
    /// The top card as printed.
    pub card: Card,
    /// The life left.
    pub life: u32,
    /// Its life when unhurt.
    pub full_life: u32,
    /// Its attack, with the bonus for the cards beneath.
    pub attack: u32,
    /// Its defense, likewise.
    pub defense: u32,
}

/// Something that the person may do.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Choice {
    /// What to add to the request.
    pub action: Action,
    /// The same for people.
    pub text: String,
}

/// An action that was taken.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct LogEntry {
    /// The number of the turn.
    pub turn: u32,
    /// Who acted.
    pub seat: Seat,
    /// What it did.
    pub action: Action,
    /// The same for people.
    pub text: String,
    /// The attacks and the healing that followed, and the person's own draws.
    pub events: Vec<String>,
    /// The opponent's reasons, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explanation: Option<Explanation>,
}

/// Replays a game up to the person's next move. It keeps no state, so the request is a saved game.
///
/// ```
/// use evo_discard_ai::{Action, CardFile, api};
///
/// let (cards, mut game) = (CardFile::default(), api::PlayRequest::default());
/// let first = api::play(&cards, &game)?.choices[0].action;
/// game.actions.extend([first, Action::Spacebar]);
/// assert_eq!(api::play(&cards, &game)?.turn, 2);
/// # Ok::<(), evo_discard_ai::ReadError>(())
/// ```
///
/// # Errors
///
/// Fails on a parameter out of range, and on an illegal action.
pub fn play(file: &CardFile, request: &PlayRequest) -> Result<PlayAnswer, ReadError> {
    let mut game = super::arena(file, &request.set)?.deal(request.seed, request.first_game);
    let opponent = Entrant { player: request.opponent, budget: request.budget };
    let (mut log, mut actions) = (Vec::new(), request.actions.iter().enumerate());
    loop {
        while game.outcome().is_none() && game.mover() == Seat::B {
            let mut explanation = request.explain.then(Explanation::new);
            let decision = game.ask(&opponent, &mut explanation);
            explanation.note("decision", decision.reason(game.position()));
            let entry =
                LogEntry::of(&mut game, decision).expect("built-in players keep to the rules");
            log.push(LogEntry { explanation, ..entry });
        }
        let Some((index, &action)) = actions.next() else { break };
        let entry =
            LogEntry::of(&mut game, Decision::new(action, Routine::Other, "a person chose it"));
        log.push(entry.map_err(|broken| ReadError::new(broken).at_index(index).at_key("actions"))?);
    }
    let (position, is_on) = (game.view(Seat::A), game.outcome().is_none());
    let choice = |action| Choice { action, text: position.describe(action) };
    let advice = super::DecideRequest { player: Policy::Search, explain: request.explain };
    let mut budget = tiebreak_core::Budget::new(Search::DEFAULT_BUDGET);
    Ok(PlayAnswer {
        outcome: game.outcome(),
        turn: game.turn(),
        own: PlayerView::of(position),
        enemy: PlayerView::of(game.view(Seat::B)),
        hand: position.setup().rules.slots().map(|slot| position.held(slot).cloned()).collect(),
        choices: position.legal_actions().filter(|_| is_on).map(choice).collect(),
        hint: (request.hint && is_on).then(|| super::decide(position, &advice, &mut budget)),
        log,
        position: position.clone(),
    })
}

impl LogEntry {
    /// Carries out the mover's decision.
    fn of(game: &mut Game, decision: Decision) -> Result<Self, IllegalAction> {
        let (turn, seat, action) = (game.turn(), game.mover(), decision.action);
        let (text, mut events) = (game.position().describe(action), Explanation::new());
        game.apply(decision, &mut events)?;
        let events =
            events.reasons().iter().filter(|event| seat == Seat::A || event.rule != "draw");
        let events = events.map(ToString::to_string).collect();
        Ok(Self { turn, seat, action, text, events, explanation: None })
    }
}

impl PlayerView {
    fn of(position: &Position) -> Self {
        let setup = position.setup();
        let card = |Fighter { card, life, full_life, attack, defense, .. }| BoardCard {
            card: Card::clone(card),
            life,
            full_life,
            attack,
            defense,
        };
        Self {
            life: setup.life,
            spawn_points: setup.spawn_points,
            hand_size: setup.hand.iter().flatten().count(),
            pile_size: setup.draw_pile.as_ref().map_or(0, Vec::len),
            board: setup.rules.squares().map(|square| position.own(square).map(card)).collect(),
        }
    }
}

impl Display for PlayAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let latest = self.log.iter().rev().take_while(|entry| entry.seat == Seat::B).count();
        for entry in &self.log[self.log.len() - latest..] {
            writeln!(f, "Enemy: {}", Printable(&entry.text))?;
            entry.events.iter().try_for_each(|event| writeln!(f, "    {}", Printable(event)))?;
        }
        let heading = |who, view: &PlayerView| {
            format!("{who}: {} life, {} points", view.life, view.spawn_points)
        };
        let own = Column::own(&self.position, heading("You", &self.own));
        let enemy = Column::enemy(&self.position, heading("Enemy", &self.enemy));
        writeln!(f, "Turn {}\n{}", self.turn, picture::board(&own, &enemy, Palette::of(f)))?;
        match (self.outcome, &self.hint) {
            (Some(Outcome::Win(Seat::A)), _) => writeln!(f, "You win."),
            (Some(Outcome::Win(Seat::B)), _) => writeln!(f, "You lose."),
            (Some(Outcome::Draw), _) => writeln!(f, "A draw."),
            (None, None) => f.write_str(&picture::hand(&self.position)),
            (None, Some(hint)) => {
                writeln!(f, "{}\nHint: {}", picture::hand(&self.position), Printable(&hint.reason))
            }
        }
    }
}
