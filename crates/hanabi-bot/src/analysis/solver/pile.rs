//! A pile whose order is known, and the pace that it allows.

use crate::rules::{Game, Kind, Kinds, MAX_CARDS, View};

/// The undrawn cards. Places count from the bottom, so with `left` cards the top one is at
/// `left - 1`.
#[derive(Debug)]
pub(super) struct Pile {
    /// The card at each place, or nothing where it can never be played.
    cards: [Kinds; MAX_CARDS],
    /// The cards below each place.
    below: [Kinds; MAX_CARDS + 1],
    /// The bottom card, if it may be played from the pile.
    deck_play: Kinds,
    final_turns: u8,
}

/// The cards that must wait for a draw, and the turns that are left for them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Backlog {
    pub place: u8,
    pub cards: Kinds,
    pub turns: u8,
}

impl Pile {
    /// The pile of a game in which `goal` is to be played, with the stacks going as in `plan`.
    pub fn new(game: &Game, plan: &View, goal: Kinds) -> Self {
        let mut cards = [Kinds::NONE; MAX_CARDS];
        cards
            .iter_mut()
            .zip(game.pile_in(plan))
            .for_each(|(place, kind)| *place = kind.alone() & goal);
        let deck_plays = game.rules().setup().deck_plays;
        if !deck_plays && !game.rules().setup().all_or_nothing {
            // Whoever draws the bottom card has the very last turn, so nothing can follow it.
            cards[0] -= goal.predecessors();
        }
        let mut below = [Kinds::NONE; MAX_CARDS + 1];
        for (place, &card) in cards.iter().enumerate() {
            below[place + 1] = below[place] | card;
        }
        let deck_play = if deck_plays { cards[0] } else { Kinds::NONE };
        Self { cards, below, deck_play, final_turns: game.rules().final_turns() }
    }

    /// The next draw.
    #[inline]
    pub fn top(&self, left: u8) -> Kinds {
        self.cards[usize::from(left - 1)]
    }

    /// All cards that are still to be drawn.
    #[inline]
    pub fn to_come(&self, left: u8) -> Kinds {
        self.below[usize::from(left)]
    }

    /// The cards that are drawn while the pile shrinks from `left` cards to `later`.
    #[inline]
    pub fn between(&self, left: u8, later: u8) -> Kinds {
        self.cards[later.into()..left.into()].iter().fold(Kinds::NONE, |drawn, &card| drawn | card)
    }

    /// What may be played without being held.
    #[inline]
    pub fn deck_play(&self, left: u8) -> Kinds {
        if left == 1 { self.deck_play } else { Kinds::NONE }
    }

    /// How many draws it takes to see a card again; `left` if it never comes.
    #[inline]
    pub fn distance(&self, card: Kind, left: u8) -> u8 {
        (0..left).take_while(|draws| !self.top(left - draws).contains(card)).count() as u8
    }

    /// How many more discards the team can afford.
    #[inline]
    pub fn pace(&self, needed: Kinds, left: u8) -> i8 {
        (left + self.final_turns).cast_signed() - needed.len().cast_signed()
    }

    /// Each draw that cards must wait for, from the top. A card waits until it and every needed
    /// card under it have been drawn.
    #[inline]
    pub fn backlogs(&self, needed: Kinds, held: Kinds, left: u8) -> impl Iterator<Item = Backlog> {
        let mut unseen = needed - held;
        (0..left).rev().filter_map(move |place| {
            let card = self.cards[usize::from(place)];
            unseen.meets(card).then(|| {
                let cards = unseen.and_above() & needed;
                unseen -= card;
                let turns = place + self.final_turns + self.deck_play(place + 1).len();
                Backlog { place, cards, turns }
            })
        })
    }

    /// The first draw that too many cards must wait for.
    #[inline]
    pub fn overrun(&self, needed: Kinds, held: Kinds, left: u8) -> Option<Backlog> {
        self.backlogs(needed, held, left).find(|backlog| backlog.slack() < 0)
    }
}

impl Backlog {
    /// The turns that are left over.
    #[inline]
    pub fn slack(self) -> i8 {
        self.turns.cast_signed() - self.cards.len().cast_signed()
    }
}
