//! A game with its physical cards: who holds which, and the order of the pile.

use arrayvec::ArrayVec;
use tiebreak_core::Seeded;

use super::recipe::Twists;
use super::view::Spot;
use super::{
    Action, Bag, Card, CardIndex, Clue, ClueType, Ending, IllegalAction, Kind, MAX_CARDS,
    MAX_PLAYERS, Move, RANKS, Rules, Seat, SetupError, SiteShuffle, View,
};

/// The height that marks a START card in the deck, and nowhere else.
const START: u8 = RANKS + 1;

/// A card of the variant as the deck keeps it.
#[inline]
fn stored(rules: &Rules, card: Card) -> Kind {
    let height = if card.is_start() {
        START
    } else {
        rules.variant().reversed().mirror(card.suit, card.rank)
    };
    Kind::new(card.suit, height)
}

/// The whole state of a game: a [`View`] and the order of the deck. It is `Copy`.
///
/// ```
/// use hanabi_bot::{Game, Move, Rules, Setup};
///
/// let mut game = Game::seeded(Rules::new(Setup::new(3))?, 1, 0);
/// game.apply(game.action_for(Move::Clue)?)?;
/// assert_eq!((game.view().clues(), game.view().pile_size()), (7, 35));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(
    feature = "serde",
    serde(into = "super::saved::SavedGame", try_from = "super::saved::SavedGame")
)]
pub struct Game {
    pub(super) view: View,
    /// The deck from the bottom up, so that the pile is always a prefix.
    deck: [Kind; MAX_CARDS],
    /// Each player's cards, one bit a [`CardIndex`].
    pub(super) hands: [u64; MAX_PLAYERS],
}

impl Game {
    /// Deals a deck, given from the top.
    ///
    /// # Errors
    ///
    /// Names the cards that are missing and extra if the deck is not the variant's.
    pub fn new(rules: Rules, deck: &[Card]) -> Result<Self, SetupError> {
        match rules.variant().difference(deck.iter().copied()) {
            [missing, extra] if missing.is_empty() && extra.is_empty() => {
                Ok(Self::undealt(rules, deck.iter().copied()).dealt())
            }
            [missing, extra] => {
                Err(SetupError::at("deck", rules.variant().wrong_cards(&missing, &extra)))
            }
        }
    }

    /// Deals game `index` of this crate's `seed`. The deck is the same in every release.
    pub fn seeded(rules: Rules, seed: u64, index: u64) -> Self {
        Self::sorted(rules).shuffled(seed, index)
    }

    /// Deals the deck that hanab.live has for a seed name such as `p2v0s1`.
    /// [`Rules::of_site_seed`] gives the rules that go with the name.
    pub fn of_site_seed(rules: Rules, name: &str, shuffle: &SiteShuffle) -> Self {
        let mut deck: Vec<Card> = rules.variant().cards().collect();
        shuffle.shuffle(name, &mut deck);
        Self::undealt(rules, deck).dealt()
    }

    /// A new deck before the deal, which a batch makes once and shuffles often.
    pub(crate) fn sorted(rules: Rules) -> Self {
        Self::undealt(rules, rules.variant().cards())
    }

    /// Shuffles and deals a [`sorted`](Self::sorted) deck.
    #[inline]
    pub(crate) fn shuffled(mut self, seed: u64, index: u64) -> Self {
        let size = usize::from(self.rules().deck_size());
        Seeded::for_game(seed, index).shuffle(&mut self.deck[..size]);
        self.dealt()
    }

    fn undealt(rules: Rules, cards: impl IntoIterator<Item = Card>) -> Self {
        let mut deck = [Kind::default(); MAX_CARDS];
        let mut view = View::undealt(rules, Bag::default());
        let places = deck[..rules.deck_size().into()].iter_mut().rev();
        let cards = places.zip(cards).map(|(place, card)| {
            *place = stored(&rules, card);
            card
        });
        view.pile = view.gather(cards, Spot::Pile);
        view.settle();
        Self { view, deck, hands: [0; MAX_PLAYERS] }
    }

    #[inline(always)]
    fn dealt(mut self) -> Self {
        let size = self.rules().hand_size();
        for seat in self.rules().seats() {
            self.hands[seat.index()] = ((1 << size) - 1) << (seat.0 * size);
            for _ in 0..size {
                let mut kind = self.deck[usize::from(self.view.pile_size) - 1];
                if kind >= Kind::new(0, START) {
                    self.view.starts[usize::from(kind.suit())] = Spot::Hand(seat);
                    kind = Kind::new(kind.suit(), 1);
                }
                self.view.draw(seat, kind);
            }
        }
        self
    }

    /// Whether no action has been taken.
    #[cfg(feature = "json")]
    pub(crate) fn is_deal(&self) -> bool {
        *self == Self::undealt(*self.rules(), self.deck()).dealt()
    }

    /// What a strategy may see.
    #[inline]
    pub const fn view(&self) -> &View {
        &self.view
    }

    /// The rules of the game.
    #[inline]
    pub const fn rules(&self) -> &Rules {
        self.view.rules()
    }

    /// The whole deck from the top, as it was before the deal.
    pub fn deck(&self) -> impl Iterator<Item = Card> {
        (0..self.rules().deck_size()).filter_map(|index| self.card(CardIndex(index)))
    }

    /// The face of a card, if the deck has so many.
    pub fn card(&self, index: CardIndex) -> Option<Card> {
        let place = (self.rules().deck_size() - 1).checked_sub(index.0)?;
        Some(self.face(self.deck[usize::from(place)]))
    }

    #[inline]
    fn face(&self, kind: Kind) -> Card {
        let (suit, reversed) = (kind.suit(), self.rules().variant().reversed());
        Card::new(
            suit,
            if kind.height() == START { Card::START } else { reversed.mirror(suit, kind.height()) },
        )
    }

    /// A player's cards, the oldest first. Empty for an unknown seat.
    pub fn hand(&self, seat: Seat) -> impl Iterator<Item = (CardIndex, Card)> {
        let held = self.hands.get(seat.index()).copied().unwrap_or(0);
        CardIndex::all_in(held).filter_map(|index| Some((index, self.card(index)?)))
    }

    /// The undrawn cards of a game whose stacks run one way, the top one last.
    #[inline]
    pub(crate) fn pile(&self) -> &[Kind] {
        &self.deck[..self.view.pile_size.into()]
    }

    /// The same for any game, as a view of it counts them.
    pub(crate) fn pile_in(&self, view: &View) -> ArrayVec<Kind, MAX_CARDS> {
        self.pile().iter().map(|&kind| view.kind_of_own(self.face(kind))).collect()
    }

    /// The card that is drawn next, or one past the last.
    pub(super) fn top(&self) -> CardIndex {
        CardIndex(self.rules().deck_size() - self.view.pile_size)
    }

    /// The action that carries out a move: the oldest copy of a card, or a legal clue, if possible
    /// a rank for the next player.
    ///
    /// # Errors
    ///
    /// Names the rule that the move breaks.
    pub fn action_for(&self, chosen: Move) -> Result<Action, IllegalAction> {
        if self.view.is_over() {
            return Err(IllegalAction::GameOver);
        }
        self.view.ply_of(chosen)?;
        let oldest = |card| {
            let last = u64::from(self.may_take_from_pile()) << self.top().0;
            let mut cards = CardIndex::all_in(self.hands[self.view.to_move.index()] | last);
            let (wanted, bottom) = (stored(self.rules(), card), self.rules().deck_size() - 1);
            cards
                .find(|index| self.deck[usize::from(bottom - index.0)] == wanted)
                .ok_or(IllegalAction::NotInHand)
        };
        match chosen {
            Move::Play(card) => oldest(card).map(Action::Play),
            Move::Discard(card) => oldest(card).map(Action::Discard),
            Move::Clue => self.stalling_clue().ok_or(IllegalAction::EmptyClue),
        }
    }

    /// The clue that passes a turn, unless the variant forbids it.
    pub(crate) fn usual_clue(&self) -> Option<(Seat, Clue)> {
        let next = self.view.to_move.after(1, self.view.players());
        let cards = self.hand(next).map(|(_, card)| card);
        let plainest = cards.min_by_key(|card| (matches!(card.rank, 1 | 5), card.suit));
        plainest.map(|card| (next, Clue::Rank(card.rank)))
    }

    fn stalling_clue(&self) -> Option<Action> {
        let legal = self.usual_clue().filter(|&(to, clue)| self.check_clue(to, clue).is_ok());
        legal.or_else(|| self.view.first_clue(None)).map(|(to, clue)| Action::Clue(to, clue))
    }

    /// One action for each way in which the turn can go, with the order of the deck known.
    pub(crate) fn distinct_actions(&self) -> impl Iterator<Item = Action> {
        let actions = self.view.distinct_moves().filter_map(|chosen| self.action_for(chosen).ok());
        // The first clue decides the types of all later ones.
        let is_first =
            self.rules().variant().has(Twists::ALTERNATING) && self.view.last_clue.is_none();
        let other = is_first.then(|| self.view.first_clue(Some(ClueType::Color))).flatten();
        actions.chain(other.map(|(to, clue)| Action::Clue(to, clue)))
    }

    /// The move that an action comes to. What takes no card counts as a clue.
    pub(crate) fn move_of(&self, action: Action) -> Move {
        match action {
            Action::Play(index) => self.card(index).map_or(Move::Clue, Move::Play),
            Action::Discard(index) => self.card(index).map_or(Move::Clue, Move::Discard),
            Action::Clue(..) | Action::Abandon { .. } => Move::Clue,
        }
    }

    /// Takes an action for the player whose turn it is.
    ///
    /// # Errors
    ///
    /// Names the rule that the action breaks, and leaves the game as it was.
    pub fn apply(&mut self, action: Action) -> Result<(), IllegalAction> {
        self.check(action).map(|()| self.take(action))
    }

    /// Takes an action that is known to be legal.
    pub(super) fn take(&mut self, action: Action) {
        let (chosen, top) = (self.move_of(action), self.card(self.top()));
        match action {
            Action::Abandon { .. } => self.view.stopped = Some(Ending::Abandoned),
            Action::Clue(_, clue) => {
                self.view.advance(chosen, top);
                self.view.last_clue = self.view.last_clue.and(Some(clue.clue_type()));
            }
            Action::Play(CardIndex(index)) | Action::Discard(CardIndex(index)) => {
                let drawn = u64::from(top.is_some()) << self.top().0;
                let hand = &mut self.hands[self.view.to_move.index()];
                *hand = (*hand | drawn) & !(1 << index);
                self.view.advance(chosen, top);
            }
        }
    }

    fn may_take_from_pile(&self) -> bool {
        !self.view.deck_play().is_empty()
    }

    fn check(&self, action: Action) -> Result<(), IllegalAction> {
        let is_held = |index: CardIndex| {
            self.hands[self.view.to_move.index()].unbounded_shr(index.0.into()) & 1 == 1
        };
        let is_last = |index| index == self.top() && self.may_take_from_pile();
        match action {
            _ if self.view.is_over() => Err(IllegalAction::GameOver),
            Action::Play(index) if is_held(index) || is_last(index) => Ok(()),
            // An orange card that is played blind from the pile is recorded as a discard.
            Action::Discard(index) if is_last(index) && self.rules().allows_discard_at_full() => {
                Ok(())
            }
            Action::Discard(index) if is_held(index) => {
                self.view.can_discard().then_some(()).ok_or(IllegalAction::DiscardAtFullTokens)
            }
            Action::Play(_) | Action::Discard(_) => Err(IllegalAction::NotInHand),
            Action::Clue(to, clue) => self.check_clue(to, clue),
            Action::Abandon { by: Some(Seat(by)), .. } if by >= self.view.players() => {
                Err(IllegalAction::NoSuchSeat)
            }
            Action::Abandon { .. } => Ok(()),
        }
    }

    fn check_clue(&self, to: Seat, clue: Clue) -> Result<(), IllegalAction> {
        self.view.clue_turn().check(to, clue, self.hand(to).map(|(_, card)| card))
    }
}
