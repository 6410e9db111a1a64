//! The choices that are made before the deal.

use super::recipe::Twists;
use super::{Clue, PLAYERS, Seat, SetupError, SetupErrorKind, Variant};

/// The players, the variant and the options of a game, as plain data. [`Rules::new`] checks it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[non_exhaustive]
pub struct Setup {
    /// How many play, 2 to 6.
    pub players: u8,
    /// The cards and clues.
    pub variant: Variant,
    /// How many cards each player holds.
    pub hand_size: HandSize,
    /// Who acts first.
    pub starting_player: Seat,
    /// Whether a clue may touch no card.
    pub empty_clues: bool,
    /// Whether the pile's last card may be played straight from the pile.
    pub deck_plays: bool,
    /// Whether play goes on after the last draw, until the game is perfect or scores 0.
    pub all_or_nothing: bool,
    /// Whether the game ends with a score of 0 as soon as a needed card is lost.
    pub speedrun: bool,
}

impl Setup {
    /// The standard game for so many players.
    pub fn new(players: u8) -> Self {
        Self { players, ..Self::default() }
    }

    /// The same game in another variant.
    #[must_use]
    pub fn with_variant(self, variant: Variant) -> Self {
        Self { variant, ..self }
    }
}

impl Default for Setup {
    /// The standard game for two.
    fn default() -> Self {
        Self {
            players: 2,
            variant: Variant::default(),
            hand_size: HandSize::Standard,
            starting_player: Seat(0),
            empty_clues: false,
            deck_plays: false,
            all_or_nothing: false,
            speedrun: false,
        }
    }
}

/// The size of a hand, against the standard 5, 5, 4, 4 and 3 cards for 2 to 6 players.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum HandSize {
    /// The site's `oneLessCard`.
    OneLess,
    /// No option set.
    #[default]
    Standard,
    /// The site's `oneExtraCard`.
    OneExtra,
}

impl HandSize {
    /// By the site's two options, which cancel out.
    #[cfg(feature = "json")]
    pub(crate) const fn of(one_less: bool, one_extra: bool) -> Self {
        match (one_less, one_extra) {
            (true, false) => Self::OneLess,
            (false, true) => Self::OneExtra,
            _ => Self::Standard,
        }
    }
}

/// A [`Setup`] that can be played.
///
/// ```
/// use hanabi_bot::{Rules, Setup};
///
/// let rules = Rules::new(Setup::new(4).with_variant("Rainbow (6 Suits)".parse()?))?;
/// assert_eq!((rules.hand_size(), rules.variant().top_score()), (4, 30));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(into = "Setup", try_from = "Setup"))]
pub struct Rules {
    setup: Setup,
    hand_size: u8,
    deck_size: u8,
    is_regular: bool,
    allows_discard_at_full: bool,
}

impl Rules {
    /// Checks a setup.
    ///
    /// # Errors
    ///
    /// Fails unless there are 2 to 6 players, the starting player is one of them, and the deal
    /// leaves a pile.
    pub fn new(setup: Setup) -> Result<Self, SetupError> {
        let Setup { players, starting_player: Seat(seat), .. } = setup;
        SetupError::unless_in_range("players", players, PLAYERS)?;
        SetupError::unless_in_range("starting_player", seat, 0..=players - 1)?;
        let standard = match players {
            ..=3 => 5,
            4 | 5 => 4,
            _ => 3,
        };
        let hand_size = match setup.hand_size {
            HandSize::OneLess => standard - 1,
            HandSize::Standard => standard,
            HandSize::OneExtra => standard + 1,
        };
        let (dealt, deck) = (players * hand_size, setup.variant.cards().count() as u8);
        if dealt >= deck {
            return Err(SetupError::at("", SetupErrorKind::DeckTooSmall { dealt, deck }));
        }
        let variant = &setup.variant;
        let is_free = |clue: Clue| setup.empty_clues || variant.is_blind_to(clue.clue_type());
        let takes_a_clue =
            |card| variant.clues().any(|clue| is_free(clue) || variant.touches(clue, card));
        let may_lack_clues = setup.all_or_nothing
            || variant.has(Twists::ALTERNATING)
            || !variant.cards().all(takes_a_clue);
        let is_regular = !may_lack_clues && !variant.has(Twists::UP_OR_DOWN);
        let allows_discard_at_full = variant.has_inverted_suit();
        Ok(Self { setup, hand_size, deck_size: deck, is_regular, allows_discard_at_full })
    }

    /// The rules that the name of one of the site's seeds stands for: `p3v1s7` is for three
    /// players and the variant with id 1.
    ///
    /// # Errors
    ///
    /// Fails on another form of name, an unknown variant id, and as [`new`](Self::new) does.
    pub fn of_site_seed(name: &str) -> Result<Self, SetupError> {
        Self::of_site_seed_by(name, Variant::from_id)
    }

    pub(crate) fn of_site_seed_by(
        name: &str,
        variant: impl Fn(u32) -> Result<Variant, SetupError>,
    ) -> Result<Self, SetupError> {
        let numbers = || {
            let name = super::site_shuffle::without_legacy_prefix(name);
            let (players, rest) = name.strip_prefix('p')?.split_once('v')?;
            let (id, suffix) = rest.split_once('s')?;
            // A stray comma or a second name would otherwise deal another deck in silence.
            let is_plain = suffix.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
            is_plain.then_some((players.parse().ok()?, id.parse().ok()?))
        };
        let (players, id) =
            numbers().ok_or_else(|| SetupError::at("", SetupErrorKind::SeedName))?;
        Self::new(Setup::new(players).with_variant(variant(id)?))
    }

    /// What was checked.
    #[inline]
    pub const fn setup(&self) -> &Setup {
        &self.setup
    }

    /// How many play.
    #[inline]
    pub const fn players(&self) -> u8 {
        self.setup.players
    }

    /// The cards and clues.
    #[inline]
    pub const fn variant(&self) -> &Variant {
        &self.setup.variant
    }

    /// How many cards a hand has until the pile runs out.
    #[inline]
    pub const fn hand_size(&self) -> u8 {
        self.hand_size
    }

    #[inline]
    pub(crate) const fn deck_size(&self) -> u8 {
        self.deck_size
    }

    /// With an orange suit a discard may be meant as a play, so the site allows one at 8 tokens.
    #[inline]
    pub(crate) const fn allows_discard_at_full(&self) -> bool {
        self.allows_discard_at_full
    }

    /// Whether a stack may run either way.
    #[inline]
    pub(crate) const fn is_two_way(&self) -> bool {
        self.setup.variant.has(Twists::UP_OR_DOWN)
    }

    /// Whether [`Ply`](super::Ply) and its sets of kinds tell all about a turn: a token always buys
    /// a pass, each stack has one order, and the final round ends the game.
    #[inline]
    pub(crate) const fn is_regular(&self) -> bool {
        self.is_regular
    }

    /// The turns after the last draw. Under `allOrNothing` it is more than any game needs.
    #[inline]
    pub(crate) const fn final_turns(&self) -> u8 {
        if self.setup.all_or_nothing { 60 } else { self.setup.players }
    }

    /// All seats, from the first.
    pub fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        (0..self.players()).map(Seat)
    }
}
