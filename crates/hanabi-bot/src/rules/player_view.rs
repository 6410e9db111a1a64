//! The game as one player sees it.

use super::{
    Action, Card, CardIndex, Clue, Game, IllegalAction, MAX_CARDS, MAX_PLAYERS, Record, Rules,
    Seat, View,
};

/// All that a player of the real game may know: the other hands, the table, and what has happened.
///
/// Their own cards are not stored here, nor is the order of the pile, so nothing that is given this
/// view can reach them. It does not hide what Duck, Cow & Pig and Throw It in a Hole hide besides.
///
/// ```
/// use hanabi_bot::{Game, Record, Rules, Seat, Setup};
///
/// let view = Record::new(Game::seeded(Rules::new(Setup::new(3))?, 1, 0)).player_view();
/// assert!(view.hand(Seat(0)).all(|index| view.card(index).is_none()));
/// assert!(view.hand(Seat(1)).all(|index| view.card(index).is_some()));
/// assert_eq!(view.unseen().count(), 40);
/// # Ok::<(), hanabi_bot::SetupError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(into = "super::saved::SeenGame"))]
pub struct PlayerView {
    now: Snapshot,
    first: Snapshot,
    /// By [`CardIndex`].
    faces: [Option<Card>; MAX_CARDS],
    events: Vec<Event>,
}

/// A position in which some hands count as part of the pile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Snapshot {
    pub table: View,
    hands: [u64; MAX_PLAYERS],
}

/// A turn as everyone at the table saw it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Event {
    /// Whose turn it was.
    pub seat: Seat,
    /// What they did.
    pub action: Action,
    /// The face of a card that was played or discarded.
    pub card: Option<Card>,
    /// Whether that card went on its stack.
    pub is_played: bool,
    /// The cards that a clue touched, one bit a [`CardIndex`].
    touched: u64,
}

impl Event {
    /// Whether this is a clue that touched the card.
    pub const fn touches(&self, CardIndex(index): CardIndex) -> bool {
        self.touched.unbounded_shr(index as u32) & 1 == 1
    }

    /// The cards that a clue touched, the oldest first.
    pub fn touched(&self) -> impl Iterator<Item = CardIndex> + use<> {
        CardIndex::all_in(self.touched)
    }

    /// What an action does, given the position before it.
    pub(crate) fn new(game: &Game, action: Action) -> Self {
        let (card, touched) = match action {
            Action::Play(index) | Action::Discard(index) => (game.card(index), 0),
            Action::Clue(to, clue) => {
                let cards =
                    game.hand(to).filter(|&(_, card)| game.rules().variant().touches(clue, card));
                (None, cards.fold(0, |touched, (CardIndex(index), _)| touched | 1 << index))
            }
            Action::Abandon { .. } => (None, 0),
        };
        let is_played = matches!(action, Action::Play(_))
            && card.is_some_and(|card| game.view().is_playable(card));
        Self { seat: game.view().to_move(), action, card, is_played, touched }
    }
}

impl Snapshot {
    fn new(game: &Game, hidden: impl IntoIterator<Item = Seat>) -> Self {
        let mut table = *game.view();
        hidden.into_iter().for_each(|seat| table.hide(seat));
        Self { table, hands: game.hands }
    }

    pub fn hand(&self, seat: Seat) -> impl Iterator<Item = CardIndex> + use<> {
        CardIndex::all_in(self.hands.get(seat.index()).copied().unwrap_or(0))
    }
}

impl Record {
    /// What the player whose turn it is has seen of the game.
    pub fn player_view(&self) -> PlayerView {
        let events = self.turns().map(|(game, action)| Event::new(&game, action)).collect();
        let mut view = PlayerView { events, ..PlayerView::new(self.start()) };
        view.look_at(self.game());
        view
    }
}

impl PlayerView {
    /// The view of a game with no history.
    pub(crate) fn new(game: &Game) -> Self {
        let first = Snapshot::new(game, game.rules().seats());
        let mut view = Self { now: first, first, faces: [None; MAX_CARDS], events: Vec::new() };
        view.look_at(game);
        view
    }

    /// Takes an action in the game, and becomes the view of the next player.
    pub(crate) fn pass_on(&mut self, game: &mut Game, action: Action) -> Result<(), IllegalAction> {
        let event = Event::new(game, action);
        game.apply(action)?;
        self.events.push(event);
        self.look_at(game);
        Ok(())
    }

    fn look_at(&mut self, game: &Game) {
        let seat = game.view().to_move();
        self.now = Snapshot::new(game, [seat]);
        let seen = ((1 << game.top().0) - 1) & !game.hands[seat.index()];
        for (index, face) in (0..).zip(&mut self.faces) {
            *face = if seen >> index & 1 == 1 {
                face.or_else(|| game.card(CardIndex(index)))
            } else {
                None
            };
        }
    }

    /// The rules of the game.
    pub const fn rules(&self) -> &Rules {
        self.now.table.rules()
    }

    /// Whose view and turn this is.
    pub const fn seat(&self) -> Seat {
        self.now.table.to_move()
    }

    /// A player's cards, the oldest first. Empty for an unknown seat.
    pub fn hand(&self, seat: Seat) -> impl Iterator<Item = CardIndex> + use<> {
        self.now.hand(seat)
    }

    /// The face of a card; `None` for the player's own and for undrawn ones.
    pub fn card(&self, CardIndex(index): CardIndex) -> Option<Card> {
        self.faces.get(usize::from(index)).copied().flatten()
    }

    /// The player's own cards and the pile, all together and sorted.
    pub fn unseen(&self) -> impl Iterator<Item = Card> + use<> {
        self.now.table.pile()
    }

    /// The faces that a card can have, by the clues that it got and the cards in sight.
    pub fn possibilities(&self, index: CardIndex) -> Vec<Card> {
        let (table, size) = (&self.first.table, self.rules().deck_size());
        let mut cards: Vec<Card> =
            self.card(index).map_or_else(|| self.unseen().collect(), |card| vec![card]);
        cards.dedup();
        let (mut top, is_own) =
            (size - table.pile_size(), self.hand(self.seat()).any(|own| own == index));
        for event in self.events.iter().filter(|_| is_own) {
            match event.action {
                Action::Clue(to, clue) if to == self.seat() && index.0 < top => {
                    cards.retain(|&card| {
                        self.rules().variant().touches(clue, card) == event.touches(index)
                    });
                }
                _ => top += u8::from(event.card.is_some()),
            }
        }
        cards
    }

    /// The turns so far.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The clues that the player may give.
    pub fn legal_clues(&self) -> impl Iterator<Item = Action> {
        let (turn, clues) = (self.now.table.clue_turn(), self.rules().variant().clues());
        let pairs =
            self.rules().seats().flat_map(move |to| clues.clone().map(move |clue| (to, clue)));
        let is_legal =
            move |&(to, clue): &(Seat, Clue)| turn.check(to, clue, self.now.table.hand(to)).is_ok();
        pairs.filter(is_legal).map(|(to, clue)| Action::Clue(to, clue))
    }

    /// As [`View::pile_size`].
    pub const fn pile_size(&self) -> u8 {
        self.now.table.pile_size()
    }

    /// As [`View::stack`].
    pub fn stack(&self, suit: u8) -> u8 {
        self.now.table.stack(suit)
    }

    /// As [`View::clues`].
    pub const fn clues(&self) -> u8 {
        self.now.table.clues()
    }

    /// As [`View::strikes`].
    pub const fn strikes(&self) -> u8 {
        self.now.table.strikes()
    }

    /// As [`View::final_turns`].
    pub fn final_turns(&self) -> Option<u8> {
        self.now.table.final_turns()
    }

    /// Whether a discard is legal.
    pub fn can_discard(&self) -> bool {
        self.now.table.can_discard()
    }

    /// As [`View::is_playable`].
    pub fn is_playable(&self, card: Card) -> bool {
        self.now.table.is_playable(card)
    }

    /// As [`View::is_needed`].
    pub fn is_needed(&self, card: Card) -> bool {
        self.now.table.is_needed(card)
    }

    /// As [`View::is_critical`].
    pub fn is_critical(&self, card: Card) -> bool {
        self.now.table.is_critical(card)
    }

    /// The position before the first event, with every hand hidden.
    pub(crate) const fn first(&self) -> &Snapshot {
        &self.first
    }

    /// The position now, with the player's hand hidden.
    pub(crate) const fn table(&self) -> &View {
        &self.now.table
    }
}
