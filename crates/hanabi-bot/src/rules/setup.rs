//! The choices that are made before the deal.

use super::{PLAYERS, Seat, SetupError, SetupErrorKind, Variant};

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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(into = "Setup", try_from = "Setup"))]
pub struct Rules {
    setup: Setup,
    hand_size: u8,
    deck_size: u8,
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
        Ok(Self { setup, hand_size, deck_size: deck })
    }

    /// The rules that the name of one of the site's seeds stands for: `p3v1s7` is for three
    /// players and the variant with id 1.
    ///
    /// # Errors
    ///
    /// Fails on another form of name, an unknown variant id, and as [`new`](Self::new) does.
    pub fn of_site_seed(name: &str) -> Result<Self, SetupError> {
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
        Self::new(Setup::new(players).with_variant(Variant::from_id(id)?))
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

    /// All seats, from the first.
    pub fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        (0..self.players()).map(Seat)
    }
}
