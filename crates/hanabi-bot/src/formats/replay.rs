//! A game as the site keeps it.

use std::fmt::Display;

use tiebreak_support::{json, text};

use super::export::{Comforts, Export};
use super::{ReadError, SITE_SHUFFLE, Variants, link, migration};
use crate::rules::{
    Action, CardIndex, Ending, Foul, Game, MAX_PLAYERS, Move, Record, Rules, Seat, SetupError,
    SetupErrorKind,
};

const NAMES: [&str; MAX_PLAYERS] = ["Alice", "Bob", "Cathy", "Donald", "Emily", "Frank"];

/// A [`Record`] with its players' names and notes, to read from and write for hanab.live. Its
/// serde form is the site's JSON game.
///
/// ```
/// use hanabi_bot::{Game, Record, Replay, Rules, Setup, Tuned};
///
/// let mut record = Record::new(Game::seeded(Rules::new(Setup::new(3))?, 1, 0));
/// record.play_out(&Tuned)?;
/// let link = Replay::new(record.clone())?.to_link()?;
/// assert!(link.starts_with("https://hanab.live/replay-json/"));
/// assert_eq!(Replay::from_link(&link)?.record(), &record);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    pub(crate) record: Record,
    pub(super) names: Vec<String>,
    /// By player and then by card.
    pub(super) notes: Vec<Vec<String>>,
    pub(super) comforts: Comforts,
    pub(super) warnings: Vec<String>,
}

impl Replay {
    /// A game between the site's stock names: Alice, Bob, Cathy and so on.
    ///
    /// # Errors
    ///
    /// Fails unless the record starts at the deal: the site's formats have no other start.
    pub fn new(record: Record) -> Result<Self, SetupError> {
        if !record.start().is_deal() {
            return Err(SetupError::at("", SetupErrorKind::NotADeal));
        }
        let deal = *record.start();
        Ok(Self { record, ..Self::of_deal(deal) })
    }

    /// A game that has just been dealt.
    pub(crate) fn of_deal(deal: Game) -> Self {
        let (record, rules) = (Record::new(deal), deal.rules());
        let names = NAMES.iter().take(rules.players().into()).map(|&name| name.into()).collect();
        Self {
            record,
            names,
            notes: Vec::new(),
            comforts: Comforts::default(),
            warnings: Vec::new(),
        }
    }

    /// Reads a replay link or a JSON game, whichever the text is.
    ///
    /// # Errors
    ///
    /// As [`from_link`](Self::from_link) and [`from_json`](Self::from_json).
    pub fn from_text(text: &str) -> Result<Self, ReadError> {
        Self::from_text_with(text, &Variants::default())
    }

    /// The same, for a game whose variant may be one of a list.
    ///
    /// # Errors
    ///
    /// As [`from_text`](Self::from_text).
    pub fn from_text_with(text: &str, variants: &Variants) -> Result<Self, ReadError> {
        match link::looks_like_link(text) {
            true => link::decode(text, variants),
            false => json::from_str::<Export>(text)?.replay(variants),
        }
    }

    /// As [`from_text`](Self::from_text), from the bytes of a file in UTF-8 or marked UTF-16.
    ///
    /// # Errors
    ///
    /// Also fails on another encoding, and past 4 MB.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReadError> {
        Self::from_text(&text::read(bytes, text::MAX_INPUT_BYTES)?)
    }

    /// The site's deal for a seed name such as `p2v0s1`.
    ///
    /// # Errors
    ///
    /// As [`Rules::of_site_seed`].
    pub fn from_site_seed(name: &str) -> Result<Self, SetupError> {
        Rules::of_site_seed(name).map(|rules| Self::of_site_seed(rules, name))
    }

    /// The same under any rules, such as those of [`Variants::rules_of_site_seed`].
    pub fn of_site_seed(rules: Rules, name: &str) -> Self {
        Self::of_deal(Game::of_site_seed(rules, name, &SITE_SHUFFLE))
    }

    /// The game.
    pub const fn record(&self) -> &Record {
        &self.record
    }

    /// Plays on with an action.
    ///
    /// # Errors
    ///
    /// Names the rule that the action breaks, and leaves the game as it was.
    pub fn push(&mut self, action: Action) -> Result<(), Foul> {
        self.record.push(action)
    }

    /// The same players at the position after at most so many actions. Notes are left out, since
    /// they may speak of later turns.
    #[must_use]
    pub fn truncated(&self, actions: usize) -> Self {
        Self { record: self.record.truncated(actions), notes: Vec::new(), ..self.clone() }
    }

    /// The game as the site will open it, which is with an action at least. One that has none gets
    /// a clue, which moves no card.
    #[must_use]
    pub fn for_site(mut self) -> Self {
        let game = *self.record.game();
        let mut openings = [Move::Clue].into_iter().chain(game.view().legal_moves());
        if self.record.actions().is_empty() {
            openings.any(|opening| self.record.push_move(opening).is_ok());
        }
        self
    }

    /// A player's name; empty for an unknown seat.
    pub fn name(&self, seat: Seat) -> &str {
        self.names.get(seat.index()).map_or("", String::as_str)
    }

    /// What was read but not used.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Adds to a player's note on a card, which the site shows in the replay. A note for a seat or
    /// a card that the game does not have is not kept.
    pub fn add_note(&mut self, seat: Seat, card: CardIndex, text: impl Display) {
        let rules = *self.record.start().rules();
        self.notes.resize(rules.players().into(), Vec::new());
        self.notes
            .iter_mut()
            .for_each(|notes| notes.resize(rules.deck_size().into(), String::new()));
        let notes = self.notes.get_mut(seat.index());
        if let Some(note) = notes.and_then(|notes| notes.get_mut(usize::from(card.0))) {
            let separator = if note.is_empty() { "" } else { " | " };
            *note = format!("{note}{separator}{text}");
        }
    }

    /// Replays recorded actions from the deal.
    pub(super) fn of_actions(deal: Game, actions: &[Action]) -> Result<Self, ReadError> {
        Self::of_legal_actions(deal, actions)
            .or_else(|error| migration::played_out_by_0_1(deal, actions).ok_or(error))
    }

    fn of_legal_actions(deal: Game, actions: &[Action]) -> Result<Self, ReadError> {
        let mut replay = Self::of_deal(deal);
        for (index, &action) in actions.iter().enumerate() {
            let is_closing_entry = matches!(actions[index..], [Action::Abandon { .. }]);
            // The site once let games go on when nothing more could be played.
            if let Some(ending) = replay.record.game().view().ending()
                && (ending == Ending::NothingPlayable || is_closing_entry)
            {
                replay.warnings.push(format!(
                    "the game ends before action {index} ({ending}); {} later action(s) ignored",
                    actions.len() - index
                ));
                break;
            }
            replay.push(action).map_err(|Foul { broken, .. }| {
                ReadError::at(
                    format_args!("actions[{index}]"),
                    format_args!("illegal action: {broken}"),
                )
            })?;
        }
        Ok(replay)
    }
}
