//! Why a game cannot be won, in a player's terms.

use std::fmt::{self, Display};

use tiebreak_core::{Budget, Exhausted};

use super::bounds::Bounds;
use super::node::Node;
use super::pile::Backlog;
use super::pooled::{Pool, Stop};
use crate::analysis::outlook::Outlook;
use crate::rules::{Game, Kinds, View};

/// The proof that the top score is out of reach. It displays as a sentence for players.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Obstacle {
    kind: ObstacleKind,
    detail: String,
}

/// The kinds of [`Obstacle`], from the plainest.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    strum::Display,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum ObstacleKind {
    /// The game has ended below the top score.
    #[strum(to_string = "game over")]
    GameOver,
    /// Every copy of a card is discarded.
    #[strum(to_string = "lost card")]
    LostCard,
    /// A card's only copy is the last of the pile, and other cards must follow it.
    #[strum(to_string = "bottom card")]
    BottomCard,
    /// Too many cards have to wait for late draws.
    #[strum(to_string = "pace")]
    Pace,
    /// The hands cannot hold all the cards that have to wait.
    #[strum(to_string = "hand size")]
    HandSize,
    /// The last cards lie with players who cannot play them in time.
    #[strum(to_string = "who holds the last cards")]
    LastCards,
    /// No plainer reason was found, but every line was tried.
    #[strum(to_string = "exhaustive search")]
    Exhaustive,
}

impl Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.kind, self.detail)
    }
}

impl Obstacle {
    /// Which kind of proof this is.
    pub const fn kind(&self) -> ObstacleKind {
        self.kind
    }

    pub(super) fn detail(&self) -> &str {
        &self.detail
    }

    fn new(kind: ObstacleKind, detail: impl Display) -> Self {
        Self { kind, detail: detail.to_string() }
    }

    /// The same, as one of the obstacles that the choices of directions each meet.
    pub(super) fn among(self, plans: usize) -> Self {
        let Self { kind, detail } = self;
        Self::new(
            kind,
            format_args!("all {plans} choices of directions fail, and in one of them {detail}"),
        )
    }

    pub(super) fn exhaustive() -> Self {
        Self::new(ObstacleKind::Exhaustive, "every way to play, discard and stall falls short")
    }

    /// The obstacles that a glance at the table shows.
    pub(super) fn in_sight(view: &View) -> Option<Self> {
        let variant = view.rules().variant();
        let all: Kinds = variant.cards().filter_map(|card| variant.kind(card)).collect();
        if let Some(card) = (all - view.played() - view.needed()).lowest() {
            let detail = format!("every copy of {} is discarded", view.name(card));
            return Some(Self::new(ObstacleKind::LostCard, detail));
        }
        if let Some(ending) = view.ending() {
            let detail = format!("{ending}, and it scores {}", view.score());
            return (!view.is_perfect()).then(|| Self::new(ObstacleKind::GameOver, detail));
        }
        (view.pace() < 0).then(|| {
            let (cards, pace) = (view.needed().len().cast_signed(), view.pace());
            let detail = format!(
                "{cards} cards are left to play, and only {} turns can play one",
                cards + pace
            );
            Self::new(ObstacleKind::Pace, detail)
        })
    }

    /// The obstacles that the bounds find, for the goal of `root`.
    pub(super) fn by_bounds(
        game: &Game,
        view: &View,
        root: &Node,
        bounds: &mut Bounds<'_>,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Self>, Exhausted> {
        let (pile, pool) = (bounds.pile, root.pool());
        if let Some(card) = (pool.needed - pool.held - pile.to_come(pool.left)).lowest() {
            let detail = format!(
                "the only {} left is the last card of the pile, and no turn remains to play on it",
                view.name(card)
            );
            return Ok(Some(Self::new(ObstacleKind::BottomCard, detail)));
        }
        if let Some(backlog) = pile.overrun(pool.needed, pool.held, pool.left) {
            return Ok(Some(Self::pace(game, view, backlog)));
        }
        if let Stop::Jam(jam) = bounds.pooled.advance(pool)
            && !bounds.pooled.is_winnable(jam, budget)?
        {
            return Ok(Some(Self::hand_size(view, jam)));
        }
        let ending = match pool.left {
            _ if view.rules().setup().all_or_nothing => None,
            0 if root.outlook.can_finish_in(view.final_turns().unwrap_or(0)) => None,
            0 => Some(Backlog { place: 0, cards: pool.needed, turns: 0 }),
            _ => bounds.lost_ending(root, budget)?,
        };
        Ok(ending.map(|ending| Self::last_cards(view, &root.outlook, ending)))
    }

    fn pace(game: &Game, view: &View, Backlog { place, cards, turns }: Backlog) -> Self {
        let detail = format!(
            "{} comes with {place} card(s) left in the pile; {} cards cannot be played before then \
             ({}), and only {turns} turns remain for them",
            view.name(game.pile_in(view)[usize::from(place)]),
            cards.len(),
            list(view, cards)
        );
        Self::new(ObstacleKind::Pace, detail)
    }

    fn hand_size(view: &View, jam: Pool) -> Self {
        let detail = format!(
            "with {} cards left in the pile, all {} slots fill with cards that cannot be played yet \
             ({}); even with the hands pooled, every choice of discards from there on loses a card \
             or gets it back too late",
            jam.left,
            jam.held.len(),
            list(view, jam.held)
        );
        Self::new(ObstacleKind::HandSize, detail)
    }

    fn last_cards(
        view: &View,
        outlook: &Outlook,
        Backlog { place: draws, cards, .. }: Backlog,
    ) -> Self {
        let holding = view.rules().seats().filter_map(|seat| {
            let own = outlook.hand(seat) & cards;
            let ordinal = ["first", "second", "third", "fourth", "fifth", "sixth"][seat.index()];
            (!own.is_empty()).then(|| format!("; the {ordinal} player holds {}", list(view, own)))
        });
        let when = match draws {
            0 => String::new(),
            1 => "the last draw and ".into(),
            _ => format!("the last {draws} draws and "),
        };
        let detail = format!(
            "{} must be played within {when}the final round, and the seats and clue tokens allow no such order{}",
            list(view, cards),
            holding.collect::<String>()
        );
        Self::new(ObstacleKind::LastCards, detail)
    }
}

/// The cards by suit, such as `red 4, red 5, blue 2`.
fn list(view: &View, cards: Kinds) -> String {
    let mut cards: Vec<_> = cards.into_iter().collect();
    cards.sort_by_key(|card| card.suit());
    cards.iter().map(|&card| view.name(card).to_string()).collect::<Vec<_>>().join(", ")
}
