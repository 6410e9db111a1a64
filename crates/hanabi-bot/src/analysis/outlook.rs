//! A position cut down to what decides whether the needed cards can all be played.

use crate::rules::{Kind, Kinds, MAX_PLAYERS, Ply, RANKS, Seat, Tokens, View};

/// The state of the searches. A hand is its set of needed cards: the rest of it, a second copy
/// of a card included, is trash, and all trash is alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Outlook {
    /// By seat. Played cards are not taken out; [`hand`](Self::hand) does that.
    pub hands: [Kinds; MAX_PLAYERS],
    pub needed: Kinds,
    pub tokens: Tokens,
    pub to_move: Seat,
    pub players: u8,
    pub refund: Tokens,
    pays_bonus: bool,
    hand_size: u8,
}

/// What a player does on a turn that draws a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Deed {
    Play(Kind),
    DropTrash,
    /// Discard a card that is still needed.
    GiveUp(Kind),
}

impl Outlook {
    #[inline]
    pub fn new(view: &View) -> Self {
        Self {
            hands: view.hands(),
            needed: view.needed(),
            tokens: view.tokens(),
            to_move: view.to_move(),
            players: view.players(),
            refund: view.rules().variant().refund(),
            pays_bonus: view.rules().variant().bonus() != Tokens::default(),
            hand_size: view.rules().hand_size(),
        }
    }

    /// The position for a team that only wants to play the cards of `goal`.
    pub fn aiming_at(view: &View, goal: Kinds) -> Self {
        Self { needed: goal - view.played(), ..Self::new(view) }
    }

    #[inline]
    pub fn hand(&self, seat: Seat) -> Kinds {
        self.hands[seat.index()] & self.needed
    }

    /// The needed cards of the player whose turn it is.
    #[inline]
    pub fn own(&self) -> Kinds {
        self.hand(self.to_move)
    }

    /// Whether the player whose turn it is holds anything else.
    #[inline]
    pub fn has_trash(&self) -> bool {
        self.own().len() < self.hand_size
    }

    #[inline]
    pub fn playable(&self) -> Kinds {
        self.needed.bottoms()
    }

    /// The cards whose play returns a token.
    #[inline]
    pub fn bonus_cards(&self) -> Kinds {
        if self.pays_bonus { Kinds::of_height(RANKS) } else { Kinds::NONE }
    }

    /// The needed cards that are in a hand, and those that are in more than one.
    #[inline]
    pub fn held(&self) -> (Kinds, Kinds) {
        let add = |(any, twice), &hand| (any | hand, twice | (any & hand));
        let (any, twice) = self.hands.iter().fold((Kinds::NONE, Kinds::NONE), add);
        (any & self.needed, twice & self.needed)
    }

    /// The position after so many clues, if there are tokens for them.
    #[inline]
    pub fn after_clues(&self, clues: u8) -> Option<Self> {
        let tokens = self.tokens.after_clues(clues)?;
        Some(Self { tokens, to_move: self.to_move.after(clues, self.players), ..*self })
    }

    /// The position after a deed and its draw. A discard at 8 tokens stands for a misplay.
    #[inline]
    pub fn after(&self, deed: Deed, drawn: Kinds) -> Self {
        let mut next = *self;
        let hand = &mut next.hands[self.to_move.index()];
        match deed {
            Deed::Play(card) => next.needed -= card.alone(),
            Deed::GiveUp(card) => *hand -= card.alone(),
            Deed::DropTrash => {}
        }
        *hand |= drawn;
        if !matches!(deed, Deed::Play(card) if !self.bonus_cards().contains(card)) {
            next.tokens = self.tokens.plus(self.refund);
        }
        next.to_move = self.to_move.after(1, self.players);
        next
    }

    /// The most clues in a row that can be of use: a whole round only makes a discard legal.
    #[inline]
    pub fn most_clues(&self) -> u8 {
        self.players - u8::from(self.tokens < Tokens::FULL)
    }

    /// Whether the last `turns` turns of a game can play every needed card.
    #[inline]
    pub fn can_finish_in(&self, turns: u8) -> bool {
        let spare = turns.checked_sub(self.needed.len());
        spare.is_some_and(|spare| self.can_finish(self.needed, self.to_move, spare))
    }

    /// A play never hurts in the final round, so only a player without one lets the turn go.
    fn can_finish(&self, needed: Kinds, mut seat: Seat, spare_turns: u8) -> bool {
        if needed.is_empty() {
            return true;
        }
        for spare in (0..=spare_turns).rev() {
            let plays = self.hands[seat.index()] & needed.bottoms();
            seat = seat.after(1, self.players);
            if !plays.is_empty() {
                return plays
                    .into_iter()
                    .any(|card| self.can_finish(needed - card.alone(), seat, spare));
            }
        }
        false
    }
}

impl Deed {
    /// The move that does this, where only `needed` cards matter. At 8 tokens a discard is made by
    /// a misplay.
    #[inline]
    pub fn ply(self, view: &View, needed: Kinds) -> Ply {
        let (trash, unwanted) = (view.trash_after(0), view.hand_after(0) - needed);
        let card = match self {
            Self::Play(card) => return Ply::Play(card),
            Self::GiveUp(card) => Some(card),
            Self::DropTrash => {
                [trash - view.playable(), unwanted - view.playable(), trash | unwanted]
                    .into_iter()
                    .find_map(Kinds::lowest)
            }
        };
        card.map_or(Ply::Clue, if view.can_discard() { Ply::Discard } else { Ply::Play })
    }
}
