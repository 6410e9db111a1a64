//! A card as it is printed.

use std::sync::OnceLock;

use tiebreak_core::ReadError;

use crate::rules::{Color, Creature, Set};

/// Several times what the wordiest card has. Each copy in a position or a deck repeats the text.
const MAX_BYTES: usize = 5000;

/// What an object of a card file is. Of several with one name, the name means the first kind here.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rank {
    /// A card whose whole name it is.
    #[default]
    Whole,
    /// One face of a card.
    Part,
    Token,
    /// An art card or a theme card, which no name means.
    NoCard,
}

/// One face of a card, or a token.
#[derive(Clone, Debug, Default)]
pub(crate) struct Face {
    pub name: String,
    /// As printed, and empty if it has none.
    pub mana_cost: String,
    pub type_line: String,
    pub text: String,
    /// As printed: perhaps `*` or `1+*`, and empty if it has none.
    pub power: String,
    pub toughness: String,
    pub colors: Set<Color>,
    pub rank: Rank,
    pub has_other_face: bool,
    /// Its text is read when a board first names it.
    pub creature: OnceLock<Box<Creature>>,
}

impl Face {
    pub fn check_size(&self) -> Result<(), ReadError> {
        let Self { name, mana_cost, type_line, text, power, toughness, .. } = self;
        let parts = [name, mana_cost, type_line, text, power, toughness];
        if parts.iter().map(|part| part.len()).sum::<usize>() <= MAX_BYTES {
            return Ok(());
        }
        Err(ReadError::new(format_args!("a card has more than {MAX_BYTES} bytes of text")))
    }

    pub fn has_type(&self, card_type: &str) -> bool {
        self.type_line
            .split_whitespace()
            .take_while(|&word| word != "—")
            .any(|word| word.eq_ignore_ascii_case(card_type))
    }

    /// Vehicles and the like count: they have figures, and can be creatures in combat.
    pub fn can_fight(&self) -> bool {
        !self.toughness.is_empty()
    }

    /// The card as a creature on a board, but for its figures.
    pub fn creature(&self) -> &Creature {
        self.creature.get_or_init(|| {
            Box::new(Creature::from_card(&self.fighter()).unwrap_or_else(|| Creature::new(0, 1)))
        })
    }

    /// Printings differ in their wording, but only tokens of one name differ in substance.
    pub fn is_same_as(&self, other: &Self) -> bool {
        (&self.name, &self.power, &self.toughness, self.colors, self.rank)
            == (&other.name, &other.power, &other.toughness, other.colors, other.rank)
            && (self.rank != Rank::Token
                || self.text == other.text
                || self.summary() == other.summary())
    }

    pub fn summary(&self) -> String {
        let words = self.creature().keywords.iter().map(|word| format!(" {word}"));
        let colors = self.colors.iter().map(|color| format!(" {color}"));
        format!("\"{}/{}{}\"", self.power, self.toughness, words.chain(colors).collect::<String>())
    }
}
