//! Which clues a variant has, and what they touch.

use super::Variant;
use super::recipe::Twists;
use super::suit::Touch;
use crate::rules::{Card, Clue, ClueType, IllegalAction, RANKS};

impl Variant {
    /// Every clue that the variant has: the ranks, and then the colours.
    pub fn clues(&self) -> impl Iterator<Item = Clue> + Clone + use<> {
        self.ranks_of_clues().map(Clue::Rank).chain((0..self.color_count).map(Clue::Color))
    }

    fn ranks_of_clues(&self) -> impl Iterator<Item = u8> + Clone + use<> {
        let ranks = self.clue_ranks;
        (1..=RANKS).filter(move |rank| ranks >> rank & 1 == 1)
    }

    /// Whether a clue touches a card. It does not if the variant lacks either.
    pub fn touches(&self, clue: Clue, card: Card) -> bool {
        self.check_clue(clue).is_ok()
            && self.kind(card).is_some()
            && !self.is_blind_to(clue.clue_type())
            && match clue {
                Clue::Color(color) => self.color_touches(color, card),
                Clue::Rank(rank) => self.rank_touches(rank, card),
            }
    }

    /// What a clue says, such as `red` or `3`.
    pub fn clue_name(&self, clue: Clue) -> String {
        match clue {
            Clue::Rank(1) if self.has(Twists::ODDS_AND_EVENS) => "odd".into(),
            Clue::Rank(2) if self.has(Twists::ODDS_AND_EVENS) => "even".into(),
            Clue::Rank(rank) => rank.to_string(),
            Clue::Color(color) if color < self.color_count => {
                <&str>::from(self.colors[usize::from(color)]).into()
            }
            Clue::Color(color) => format!("colour {color}"),
        }
    }

    pub(crate) fn check_clue(&self, clue: Clue) -> Result<(), IllegalAction> {
        match clue {
            Clue::Rank(rank) if rank > RANKS || self.clue_ranks >> rank & 1 == 0 => {
                Err(IllegalAction::NoSuchRank)
            }
            Clue::Color(color) if color >= self.color_count => Err(IllegalAction::NoSuchColor),
            _ => Ok(()),
        }
    }

    /// Whether clues of this type touch nothing, and are legal all the same.
    pub(crate) fn is_blind_to(&self, clue_type: ClueType) -> bool {
        self.has(match clue_type {
            ClueType::Color => Twists::COLOR_BLIND,
            ClueType::Rank => Twists::NUMBER_BLIND,
        })
    }

    /// How a card's rank has it touched by colours and by ranks, where its suit has no say.
    fn touch_of_rank(&self, card: Card) -> [Touch; 2] {
        let special = self.special;
        if card.rank == special.rank {
            [special.by_color, special.by_rank]
        } else {
            [Touch::Own; 2]
        }
    }

    fn color_touches(&self, color: u8, card: Card) -> bool {
        let suit = self.suit(card.suit).traits();
        // The ranks go through the colours in turn, and START has the last.
        let place = if card.is_start() { self.color_count } else { card.rank } - 1;
        let is_ranks_color = color == place % self.color_count;
        let is_heard =
            is_ranks_color && self.has(Twists::SYNESTHESIA) && suit.by_rank != Touch::Never;
        match (suit.by_color, self.touch_of_rank(card)[0]) {
            (Touch::All, _) => true,
            (Touch::Never, _) => false,
            (_, Touch::All) => true,
            (_, Touch::Never) => is_heard,
            (Touch::Crossed, _) => is_ranks_color,
            (Touch::Own, _) => is_heard || suit.colors.contains(&self.colors[usize::from(color)]),
        }
    }

    fn rank_touches(&self, rank: u8, card: Card) -> bool {
        let touch = match self.suit(card.suit).traits().by_rank {
            Touch::Own => self.touch_of_rank(card)[1],
            of_suit => of_suit,
        };
        match touch {
            Touch::All => true,
            Touch::Never => false,
            Touch::Crossed => self.ranks_of_clues().cycle().nth(card.suit.into()) == Some(rank),
            Touch::Own if self.has(Twists::ODDS_AND_EVENS) => {
                !card.is_start() && card.rank % 2 == rank % 2
            }
            Touch::Own if self.has(Twists::FUNNELS) => card.rank <= rank,
            Touch::Own if self.has(Twists::CHIMNEYS) => card.rank >= rank,
            Touch::Own => card.rank == rank,
        }
    }
}
