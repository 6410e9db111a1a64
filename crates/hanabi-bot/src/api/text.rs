//! Games and positions as text for people.

use std::fmt::{Display, Formatter};

use tiebreak_core::Explanation;
use tiebreak_support::names::Printable;
use tiebreak_support::show::{Color, Palette};

use crate::formats::{LinkError, Replay};
use crate::rules::{Action, Card, Direction, Game, Seat, View};

pub const UNDECIDED: &str = "Undecided: the budget ran out.";

/// Words one game with its players' names.
#[derive(Clone, Copy)]
pub struct Narrator<'a> {
    replay: &'a Replay,
    palette: Palette,
}

impl<'a> Narrator<'a> {
    pub fn new(replay: &'a Replay, f: &Formatter<'_>) -> Self {
        Self { replay, palette: Palette::of(f) }
    }

    pub fn plain(replay: &'a Replay) -> Self {
        Self { replay, palette: Palette::default() }
    }

    pub fn name(&self, seat: Seat) -> Printable<'_> {
        Printable(self.replay.name(seat))
    }

    fn paint(&self, suit: u8, text: impl Display) -> String {
        let color = match self
            .replay
            .record()
            .start()
            .rules()
            .variant()
            .suit_name(suit)
            .unwrap_or_default()
            .as_str()
        {
            "red" => Color::RED,
            "yellow" => Color::YELLOW,
            "green" => Color::GREEN,
            "blue" => Color::BLUE,
            "purple" => Color::MAGENTA,
            "teal" => Color::CYAN,
            _ => Color::BOLD,
        };
        self.palette.paint(color, text)
    }

    pub fn card(&self, card: Card) -> String {
        self.paint(card.suit, self.replay.record().start().rules().variant().card_name(card))
    }

    /// The stacks, the counters and every hand.
    pub fn board(&self, game: &Game) -> String {
        let (view, rules) = (game.view(), game.rules());
        let variant = rules.variant();
        let stack = |suit| {
            let name = variant.suit_name(suit).unwrap_or_default();
            let way = match view.direction(suit).filter(|_| rules.is_two_way()) {
                Some(Direction::Up) => " going up",
                Some(Direction::Down) => " going down",
                None => "",
            };
            self.paint(suit, format!("{name} {}{way}", view.stack(suit)))
        };
        let pace = if rules.setup().all_or_nothing {
            String::new()
        } else {
            format!(", pace {}", view.pace())
        };
        let stacks: Vec<_> = (0..variant.suits()).map(stack).collect();
        let half = if view.has_half_token() { ".5" } else { "" };
        let mut text = format!(
            "Played: {}\nClues {}{half}, strikes {}, pile {}{pace}\n",
            stacks.join(", "),
            view.clues(),
            view.strikes(),
            view.pile_size()
        );
        let width = rules.seats().map(|seat| self.replay.name(seat).chars().count()).max();
        let width = width.unwrap_or(0).min(20);
        for seat in rules.seats() {
            let marker = if seat == view.to_move() && !view.is_over() { '>' } else { ' ' };
            let hand: Vec<_> = game.hand(seat).map(|(_, card)| self.card(card)).collect();
            text += &format!("{marker} {:width$}  {}\n", self.name(seat), hand.join(", "));
        }
        text
    }

    /// One action, given the position that it is taken in.
    pub fn action(&self, game: &Game, action: Action) -> String {
        let view = game.view();
        let face = |index| game.card(index).map(|card| self.card(card)).unwrap_or_default();
        let deed = match action {
            Action::Play(index) if game.card(index).is_some_and(|card| view.is_playable(card)) => {
                format!("plays {}", face(index))
            }
            Action::Play(index) => format!("misplays {}", face(index)),
            Action::Discard(index) => format!("discards {}", face(index)),
            Action::Clue(to, clue) => {
                format!("clues {} to {}", game.rules().variant().clue_name(clue), self.name(to))
            }
            Action::Abandon { .. } => return "The game is abandoned".into(),
        };
        format!("{} {deed}", self.name(view.to_move()))
    }

    /// The turns from action `first` on, each with its entry of `reasons` if it has one. Turns
    /// count from 1, as on the site.
    pub fn turns(&self, first: usize, reasons: &[Explanation]) -> String {
        let mut text = String::new();
        for (index, (game, action)) in self.replay.record().turns().enumerate().skip(first) {
            text += &format!("{:3}. {}\n", index + 1, self.action(&game, action));
            for reason in reasons.get(index - first).map_or(&[][..], Explanation::reasons) {
                text += &format!("       {}\n", self.palette.paint(Color::DIM, reason));
            }
        }
        text
    }

    /// The replay link, opening after so many actions, or why there is none.
    pub fn link(&self, after: usize) -> String {
        link(self.replay, after).unwrap_or_else(|reason| {
            format!("No link: {reason}. Paste the game from --json into the site.")
        })
    }
}

/// The replay link, opening after so many actions. A game without any gets a clue, so that it opens.
pub fn link(replay: &Replay, after: usize) -> Result<String, LinkError> {
    replay
        .clone()
        .for_site()
        .to_link()
        .map(|link| if after == 0 { link } else { format!("{link}#{}", after + 1) })
}

/// The score, and how the game ended or that it has not.
pub fn result(view: &View) -> String {
    let state = view.ending().map_or_else(|| "the game goes on".into(), |end| end.to_string());
    format!("Score {} of {}: {state}.", view.score(), view.rules().variant().top_score())
}

/// How a game of a batch is named.
pub fn label(index: u64, site_seed: Option<&str>) -> String {
    site_seed.map_or_else(|| format!("game {index}"), String::from)
}
