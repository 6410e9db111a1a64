//! `odds` and `decide`.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use tiebreak_core::{Explanation, Probability, Seeded};
use tiebreak_support::show::{Color, Palette, Why};

use super::text::{board, held, name, numbered_line, step};
use super::warnings::{self, Warnings};
use crate::rules::{CardId, HELD, Play, PlayKind, Position, Rules, Slot, Star, Stats, Step, Zone};

const INDENT: &str = "           ";

/// The options of [`odds`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct OddsRequest {
    /// The rule set, in place of the position's own.
    pub rules: Option<Rules>,
    /// Whether to add the reasons.
    pub explain: bool,
}

/// The options of [`decide`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct DecideRequest {
    /// The seed; equal seeds give equal plays.
    pub seed: u64,
    /// Which of the seed's streams to draw from.
    pub stream: u64,
    /// The rule set, in place of the position's own.
    pub rules: Option<Rules>,
    /// Whether to add the reasons.
    pub explain: bool,
}

/// The answer of [`odds`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct OddsAnswer {
    /// Every possible play, the likeliest first.
    pub plays: Vec<PlayOdds>,
    /// The glitch fusions of a randomizer that these cards come near, if there are any.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
    /// The reasons, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explanation: Option<Explanation>,
    #[serde(skip)]
    position: Position,
}

/// The answer of [`decide`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct DecideAnswer {
    /// The play that was drawn.
    #[serde(flatten)]
    pub play: PlayOdds,
    /// The glitch fusions of a randomizer that these cards come near, if there are any.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
    /// The reasons, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explanation: Option<Explanation>,
    #[serde(skip)]
    position: Position,
}

/// One play and its chance.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PlayOdds {
    /// Its exact probability.
    pub probability: Probability,
    /// Its kind.
    pub action: PlayKind,
    /// Its cards and what they come to; `None` for the soft lock.
    #[serde(flatten)]
    pub made: Option<Made>,
}

/// All that a remake needs to carry a play out.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Made {
    /// The cards used, in order.
    pub hand: Vec<Slot>,
    /// The zone that they go to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub zone: Option<Zone>,
    /// The card that results.
    pub card: CardId,
    /// Its name.
    pub name: String,
    /// Its true stats, if it is a monster.
    pub stats: Option<Stats>,
    /// Its guardian star.
    pub guardian_star: Option<Star>,
    /// Whether it lands face-down.
    pub face_down: bool,
    /// Each look-ahead card used, with the held card that takes its place in the deck.
    pub swaps: Vec<(Slot, Slot)>,
    /// The combination, from the zone's occupant on.
    pub steps: Vec<Step>,
}

/// Every play that the AI may make from its hand, with its exact probability.
///
/// ```
/// use fm_hand_ai::{CardTable, GameData, Position, api};
///
/// let text = r#"{"opponent": "Jono", "ai": {"hand": ["Baby Dragon", "Time Wizard", "Fake Trap"]}}"#;
/// let position = Position::from_json(text, &GameData::new(CardTable::sample()))?;
/// let answer = api::odds(&position, &api::OddsRequest::default());
/// assert_eq!(answer.plays[0].probability.to_string(), "17/20");
/// assert!(answer.to_string().contains("fuse into Thousand Dragon"));
/// # Ok::<(), fm_hand_ai::ReadError>(())
/// ```
pub fn odds(position: &Position, request: &OddsRequest) -> OddsAnswer {
    let position = under(request.rules, position);
    let mut explanation = request.explain.then(Explanation::new);
    let plays = position.odds(&mut explanation).into_iter().map(|odds| describe(&position, odds));
    OddsAnswer { plays: plays.collect(), warnings: glitches(&position), explanation, position }
}

/// One play from the hand, drawn with the probabilities of [`odds`].
///
/// ```
/// use fm_hand_ai::{CardTable, GameData, Position, api};
///
/// let text = r#"{"opponent": "Jono", "ai": {"hand": ["Ookazi", "Zanki"]}, "player": {"lp": 500}}"#;
/// let position = Position::from_json(text, &GameData::new(CardTable::sample()))?;
/// assert!(api::decide(&position, &Default::default()).to_string().contains("activate [1] Ookazi"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn decide(position: &Position, request: &DecideRequest) -> DecideAnswer {
    let position = under(request.rules, position);
    let mut explanation = request.explain.then(Explanation::new);
    let play =
        position.decide(&mut Seeded::for_game(request.seed, request.stream), &mut explanation);
    let drawn = position.odds(&mut ()).into_iter().find(|&(other, _)| other == play);
    let play = describe(&position, drawn.expect("the odds list every possible play"));
    DecideAnswer { play, warnings: glitches(&position), explanation, position }
}

fn glitches(position: &Position) -> Vec<String> {
    warnings::of_hand(position.hand(), &position.board().ai, &position.cards)
}

fn under(rules: Option<Rules>, position: &Position) -> Position {
    let mut position = position.clone();
    position.setup.rules = rules.unwrap_or(position.setup.rules);
    position
}

fn describe(position: &Position, (play, probability): (Play, Probability)) -> PlayOdds {
    let made = position.outcome(play).map(|outcome| Made {
        hand: play.slots().into(),
        zone: play.zone(),
        card: outcome.card,
        name: position.cards.label(outcome.card).into(),
        stats: outcome.stats,
        guardian_star: outcome.guardian_star,
        face_down: outcome.face_down,
        swaps: play.swaps().collect(),
        steps: outcome.steps,
    });
    PlayOdds { probability, action: play.kind(), made }
}

impl Display for OddsAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_plays(f, &self.position, &self.plays)?;
        Warnings(&self.warnings).fmt(f)?;
        Why(self.explanation.as_ref()).fmt(f)
    }
}

impl Display for DecideAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_plays(f, &self.position, std::slice::from_ref(&self.play))?;
        Warnings(&self.warnings).fmt(f)?;
        Why(self.explanation.as_ref()).fmt(f)
    }
}

fn write_plays(f: &mut fmt::Formatter<'_>, position: &Position, plays: &[PlayOdds]) -> fmt::Result {
    let (cards, palette) = (&position.cards, Palette::of(f));
    let hand = || position.hand().iter().map(|&card| name(cards, card)).enumerate();
    f.write_str(&board(cards, position.board(), position.name.as_deref().unwrap_or("Opponent")))?;
    f.write_str(&numbered_line("hand", hand().take(HELD)))?;
    writeln!(f, "{}", numbered_line("ahead", hand().skip(HELD)))?;
    for play in plays {
        let percent =
            palette.paint(Color::BOLD, format!("{:>6.2}%", 100.0 * play.probability.to_f64()));
        let Some(made) = &play.made else {
            writeln!(f, "{percent}  soft lock: the game hangs")?;
            continue;
        };
        writeln!(f, "{percent}  {}", headline(position, play.action, made))?;
        made.steps.iter().try_for_each(|&one| writeln!(f, "{INDENT}{}", step(cards, one)))?;
        for (ahead, held) in &made.swaps {
            let swapped = name(cards, position.hand()[held.index()]);
            writeln!(f, "{INDENT}{ahead} comes from the deck, and {swapped} takes its place")?;
        }
    }
    Ok(())
}

fn headline(position: &Position, action: PlayKind, made: &Made) -> String {
    let used = held(&position.cards, position.hand(), &made.hand);
    let mut line = match made.zone {
        Some(zone) if action == PlayKind::Set => format!("set {used} in spell {zone}"),
        Some(zone) => format!("play {used} in monster {zone}"),
        None => format!("activate {used}"),
    };
    if let Some(stats) = made.stats {
        let star = made.guardian_star.map_or_else(String::new, |star| format!(", {star}"));
        let face = if made.face_down { "face-down" } else { "face-up" };
        line += &format!(": {stats}{star}, {face}");
    }
    line
}
