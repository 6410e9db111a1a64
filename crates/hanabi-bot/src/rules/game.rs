//! A game with its physical cards: who holds which, and the order of the pile.

use tiebreak_core::Seeded;

use super::{
    Action, Card, CardIndex, Clue, IllegalAction, Kind, MAX_CARDS, MAX_PLAYERS, Move, Ply, Rules,
    Seat, SetupError, SiteShuffle, View,
};

/// The whole state of a game: a [`View`] and the order of the deck. It is small and `Copy`.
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
    pub(crate) fn shuffled(mut self, seed: u64, index: u64) -> Self {
        let size = usize::from(self.rules().deck_size());
        Seeded::for_game(seed, index).shuffle(&mut self.deck[..size]);
        self.dealt()
    }

    fn undealt(rules: Rules, cards: impl IntoIterator<Item = Card>) -> Self {
        let mut deck = [Kind::default(); MAX_CARDS];
        let used = &mut deck[..rules.deck_size().into()];
        let kinds = cards.into_iter().filter_map(|card| rules.variant().kind(card));
        used.iter_mut().rev().zip(kinds).for_each(|(place, kind)| *place = kind);
        let view = View::undealt(rules, used.iter().copied().collect());
        Self { view, deck, hands: [0; MAX_PLAYERS] }
    }

    fn dealt(mut self) -> Self {
        let size = self.rules().hand_size();
        for seat in self.rules().seats() {
            self.hands[seat.index()] = ((1 << size) - 1) << (seat.0 * size);
            for _ in 0..size {
                self.view.draw(seat, self.deck[usize::from(self.view.pile_size) - 1]);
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
        self.kind(index).map(|kind| self.rules().variant().card(kind))
    }

    /// A player's cards, the oldest first. Empty for an unknown seat.
    pub fn hand(&self, seat: Seat) -> impl Iterator<Item = (CardIndex, Card)> {
        let held = self.hands.get(seat.index()).copied().unwrap_or(0);
        let indices = (0..self.top().0).filter(move |index| held >> index & 1 == 1).map(CardIndex);
        indices.filter_map(|index| Some((index, self.card(index)?)))
    }

    /// The undrawn cards, the top one last.
    #[inline]
    pub(crate) fn pile(&self) -> &[Kind] {
        &self.deck[..self.view.pile_size.into()]
    }

    fn kind(&self, CardIndex(index): CardIndex) -> Option<Kind> {
        let place = (self.rules().deck_size() - 1).checked_sub(index)?;
        Some(self.deck[usize::from(place)])
    }

    /// The card that is drawn next, or one past the last.
    pub(super) fn top(&self) -> CardIndex {
        CardIndex(self.rules().deck_size() - self.view.pile_size)
    }

    /// The action that carries out a move: the oldest copy of a card, or a rank clue that touches
    /// a card of the next player.
    ///
    /// # Errors
    ///
    /// Names the rule that the move breaks.
    pub fn action_for(&self, chosen: Move) -> Result<Action, IllegalAction> {
        if self.view.is_over() {
            return Err(IllegalAction::GameOver);
        }
        self.view.ply_of(chosen)?;
        let seat = self.view.to_move;
        let oldest = |card| self.hand(seat).find(|held| held.1 == card).map_or(self.top(), |h| h.0);
        Ok(match chosen {
            Move::Play(card) => Action::Play(oldest(card)),
            Move::Discard(card) => Action::Discard(oldest(card)),
            Move::Clue => {
                let next = seat.after(1, self.view.players());
                // Where clues are unchecked, it is the last suits, the 1s and the 5s that are odd.
                let cards = self.hand(next).map(|(_, card)| card);
                let plainest = cards.min_by_key(|card| (matches!(card.rank, 1 | 5), card.suit));
                Action::Clue(next, Clue::Rank(plainest.ok_or(IllegalAction::EmptyClue)?.rank))
            }
        })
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
        let Some(ply) = self.ply_of(action)? else {
            self.view.abandoned = true;
            return Ok(());
        };
        if let Action::Play(CardIndex(index)) | Action::Discard(CardIndex(index)) = action {
            let drawn = u64::from(self.view.pile_size > 0) << self.top().0;
            let hand = &mut self.hands[self.view.to_move.index()];
            *hand = (*hand | drawn) & !(1 << index);
        }
        self.view.make(ply, &self.deck);
        Ok(())
    }

    /// Checks an action. Abandoning the game is legal, but no ply.
    fn ply_of(&self, action: Action) -> Result<Option<Ply>, IllegalAction> {
        if self.view.is_over() {
            return Err(IllegalAction::GameOver);
        }
        let own = |index: CardIndex| {
            let is_held = |_: &Kind| self.hands[self.view.to_move.index()] >> index.0 & 1 == 1;
            self.kind(index).filter(is_held).ok_or(IllegalAction::NotInHand)
        };
        let ply = match action {
            Action::Play(index) => match self.view.deck_play().only() {
                Some(last) if index == self.top() => Ply::Play(last),
                _ => Ply::Play(own(index)?),
            },
            Action::Discard(index) => Ply::Discard(own(index)?),
            Action::Clue(to, clue) => self.check_clue(to, clue).map(|()| Ply::Clue)?,
            Action::Abandon { by: Some(Seat(by)), .. } if by >= self.view.players() => {
                return Err(IllegalAction::NoSuchSeat);
            }
            Action::Abandon { .. } => return Ok(None),
        };
        self.view.check(ply).map(|()| Some(ply))
    }

    fn check_clue(&self, to: Seat, clue: Clue) -> Result<(), IllegalAction> {
        self.view.check(Ply::Clue)?;
        if to.0 >= self.view.players() {
            return Err(IllegalAction::NoSuchSeat);
        }
        if to == self.view.to_move {
            return Err(IllegalAction::ClueToSelf);
        }
        let variant = self.rules().variant();
        if !variant.checks_clues() {
            return Ok(());
        }
        for (_, card) in self.hand(to) {
            if variant.touches(clue, card)? {
                return Ok(());
            }
        }
        self.rules().setup().empty_clues.then_some(()).ok_or(IllegalAction::EmptyClue)
    }
}
