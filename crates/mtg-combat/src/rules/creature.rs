//! A creature as a caller describes it.

use std::str::FromStr;
use std::sync::Arc;

use super::{Ability, AttackerId, Card, CardKind, Color, Keyword, ParseError, Set, Type};

/// The longest keyword, `protection from white`, has this many words.
const MAX_KEYWORD_WORDS: usize = 3;

/// A creature on the battlefield, or several identical ones. Its figures are the current ones,
/// after counters, auras and the like, but before the abilities of the creatures on its board.
///
/// ```
/// use mtg_combat::{Creature, Keyword};
///
/// let typed: Creature = "3/3 flying, first strike".parse()?;
/// assert_eq!(typed, Creature::new(3, 3).with(Keyword::Flying).with(Keyword::FirstStrike));
/// # Ok::<(), mtg_combat::ParseError>(())
/// ```
#[derive(Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
#[non_exhaustive]
pub struct Creature {
    /// A label for explanations. Without one, the creature goes by its power and toughness.
    pub name: Option<String>,
    /// Power; 0 or less deals no damage.
    pub power: i32,
    /// Toughness, at least 1.
    pub toughness: i32,
    /// Its abilities.
    pub keywords: Set<Keyword>,
    /// Its colours; none for a colourless creature.
    pub colors: Set<Color>,
    /// Whether it is an artifact creature.
    pub artifact: bool,
    /// Its total toxic value.
    pub toxic: u32,
    /// How many copies there are, at least 1.
    pub count: u32,
    /// What losing one copy costs. The default is its toughness plus its power, if positive.
    pub value: Option<u32>,
    /// Damage already marked on it, less than its toughness unless it is indestructible.
    pub damage: u32,
    /// A tapped creature cannot be declared as an attacker or a blocker.
    pub tapped: bool,
    /// A summoning-sick creature needs haste to attack, and blocks as usual.
    pub summoning_sick: bool,
    /// What it attacks. If any creature says, those that do not stay home.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Option::is_none"))]
    pub attacking: Option<Attacking>,
    /// The attacker that it blocks, for [`Board::given_play`](crate::Board::given_play).
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Option::is_none"))]
    pub blocking: Option<AttackerId>,
    /// For a commander, the combat damage that it has dealt to the other player: up to 20.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Option::is_none"))]
    pub commander_damage: Option<u8>,
    /// Its types, and the abilities that a board plays.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Option::is_none"))]
    pub(crate) card: Option<Arc<Card>>,
}

/// Unlike the derived one, this copies the plain fields in bulk. A search clones many boards.
impl Clone for Creature {
    #[inline]
    fn clone(&self) -> Self {
        if self.name.is_none() && self.card.is_none() {
            return Self { name: None, card: None, ..*self };
        }
        Self { name: self.name.clone(), card: self.card.clone(), ..*self }
    }
}

/// What a creature attacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
pub enum Attacking {
    /// It stays home.
    Nothing,
    /// The defending player.
    Player,
    /// The planeswalker or battle at this index of the defender's [`permanents`](crate::Player::permanents).
    Permanent(u32),
}

impl Creature {
    /// One untapped, colourless creature with no abilities.
    pub fn new(power: i32, toughness: i32) -> Self {
        Self {
            name: None,
            power,
            toughness,
            keywords: Set::default(),
            colors: Set::default(),
            artifact: false,
            toxic: 0,
            count: 1,
            value: None,
            damage: 0,
            tapped: false,
            summoning_sick: false,
            attacking: None,
            blocking: None,
            commander_damage: None,
            card: None,
        }
    }

    /// The same with a name.
    #[must_use]
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// The same with one more keyword.
    #[must_use]
    pub fn with(mut self, keyword: Keyword) -> Self {
        self.keywords.insert(keyword);
        self
    }

    /// The same with one more ability. One that needs more than a board holds, such as a graveyard
    /// or mana, is listed by [`Board::ignored`](crate::Board::ignored).
    ///
    /// ```
    /// use mtg_combat::Creature;
    /// use mtg_combat::cards::{Ability, Effect, Subject, Trigger};
    ///
    /// let drain = Ability::new(Trigger::Attacks, [Effect::LoseLife(Subject::OPPONENT, 1.into())]);
    /// let leech = Creature::new(1, 1).of_type("Vampire").with_ability(drain);
    /// ```
    #[must_use]
    pub fn with_ability(mut self, ability: Ability) -> Self {
        self.card_mut().add_to_combat_view(ability);
        self
    }

    /// The same with one more creature type, or with a word such as `Legendary` or `Token`.
    #[must_use]
    pub fn of_type(mut self, word: &str) -> Self {
        match Type::find(word) {
            Some(card_type) => self.card_mut().types.insert(card_type),
            None => self.card_mut().subtypes.push(word.into()),
        }
        self
    }

    fn card_mut(&mut self) -> &mut Card {
        let name = self.label();
        Arc::make_mut(self.card.get_or_insert_with(|| Arc::new(Card { name, ..Card::BLANK })))
    }

    /// The creature of a card, with its types and abilities; `None` if it is no creature card.
    pub fn from_card(card: &Card) -> Option<Self> {
        let CardKind::Creature(creature) = &card.kind else { return None };
        let keywords = (creature.keywords | card.keywords) - Keyword::OUTSIDE_COMBAT;
        let view = Card { keywords: Set::EMPTY, ..card.combat_view() };
        Some(Self {
            name: Some(card.name.clone()),
            colors: card.colors,
            keywords,
            card: Some(Arc::new(view)),
            ..creature.clone()
        })
    }

    pub(crate) fn has_abilities(&self) -> bool {
        self.card.as_ref().is_some_and(|card| !card.abilities.is_empty())
    }

    /// Its value unless it is given one.
    pub(crate) fn bulk(&self) -> u32 {
        (self.power.max(0) + self.toughness.max(0)) as u32
    }

    /// So many copies of it.
    #[must_use]
    pub fn times(self, count: u32) -> Self {
        Self { count, ..self }
    }

    /// The same with its value set.
    #[must_use]
    pub fn worth(self, value: u32) -> Self {
        Self { value: Some(value), ..self }
    }

    /// Its name, or else its power and toughness.
    pub(crate) fn label(&self) -> String {
        self.name.clone().unwrap_or_else(|| format!("{}/{}", self.power, self.toughness))
    }

    /// Reads a text such as `3/3 flying`; `None` if it does not start with figures.
    pub(crate) fn from_shorthand(text: &str) -> Result<Option<Self>, ParseError> {
        let Some((power, rest)) = text.split_once('/') else { return Ok(None) };
        let is_gap = |c: char| c.is_whitespace() || c == ',';
        let words: Vec<&str> = rest.split(is_gap).filter(|word| !word.is_empty()).collect();
        let toughness = words.first().and_then(|word| word.parse().ok());
        let Some((power, toughness)) = power.trim().parse().ok().zip(toughness) else {
            return Ok(None);
        };
        let (mut creature, mut rest) = (Self::new(power, toughness), &words[1..]);
        while !rest.is_empty() {
            rest = creature.take_word(rest)?;
        }
        Ok(Some(creature))
    }

    /// Takes the ability, colour or `artifact` that `words` start with, and returns the rest.
    fn take_word<'w>(&mut self, words: &'w [&'w str]) -> Result<&'w [&'w str], ParseError> {
        for length in (1..=words.len().min(MAX_KEYWORD_WORDS)).rev() {
            if let Some(keyword) = Keyword::find(&words[..length].concat()) {
                self.keywords.insert(keyword);
                return Ok(&words[length..]);
            }
        }
        match words {
            [word, rest @ ..] if word.eq_ignore_ascii_case("toxic") => {
                let amount = rest.first().and_then(|amount| amount.parse().ok());
                let missing = || ParseError::new("`toxic` needs a number, as in `1/1 toxic 2`");
                self.toxic = self.toxic.saturating_add(amount.ok_or_else(missing)?);
                return Ok(&rest[1..]);
            }
            [word, ..] if word.eq_ignore_ascii_case("artifact") => self.artifact = true,
            [word, ..] => match Color::find(word) {
                Some(color) => self.colors.insert(color),
                None => self.keywords.insert(word.parse().map_err(ParseError::new)?),
            },
            [] => return Ok(words),
        }
        Ok(&words[1..])
    }
}

impl FromStr for Creature {
    type Err = ParseError;

    /// Reads `power/toughness`, then any keywords, colours, `artifact` and `toxic N`.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::from_shorthand(text)?.ok_or_else(|| {
            ParseError::new("expected power and toughness first, as in `3/3 flying`")
        })
    }
}
