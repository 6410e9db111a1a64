//! The suits of hanab.live, and the colours that clues name.

use tiebreak_support::names;

/// A colour that a clue can name.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::IntoStaticStr, strum::VariantArray,
)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Color {
    #[default]
    Red,
    Yellow,
    Green,
    Blue,
    Purple,
    Teal,
    Black,
    Pink,
    Brown,
    Orange,
}

/// Which clues of one type touch a card.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Touch {
    /// Those that name its colours, or its rank.
    #[default]
    Own,
    All,
    Never,
    /// One, which a prism card's rank or a deceptive card's suit picks.
    Crossed,
}

/// One row of [`SUITS`].
#[derive(Debug)]
pub(super) struct Traits {
    pub name: &'static str,
    pub colors: &'static [Color],
    pub by_color: Touch,
    pub by_rank: Touch,
    /// It has one copy of each rank.
    pub is_dark: bool,
}

const fn plain(name: &'static str, colors: &'static [Color]) -> Traits {
    Traits { name, colors, by_color: Own, by_rank: Own, is_dark: false }
}

const fn odd(
    name: &'static str,
    colors: &'static [Color],
    by_color: Touch,
    by_rank: Touch,
) -> Traits {
    Traits { name, colors, by_color, by_rank, is_dark: false }
}

const fn dark(
    name: &'static str,
    colors: &'static [Color],
    by_color: Touch,
    by_rank: Touch,
) -> Traits {
    Traits { name, colors, by_color, by_rank, is_dark: true }
}

use Color::{Black, Blue, Brown, Green, Orange, Pink, Purple, Red, Teal, Yellow};
use Touch::{All, Crossed, Never, Own};

/// The first so many suits may be a part of a variant's name.
const SPECIAL: usize = 21;

#[rustfmt::skip]
const SUITS: &[Traits] = &[
    odd("Rainbow", &[], All, Own),           dark("Dark Rainbow", &[], All, Own),
    odd("Pink", &[Pink], Own, All),          dark("Dark Pink", &[Pink], Own, All),
    odd("White", &[], Never, Own),           dark("Gray", &[], Never, Own),
    odd("Brown", &[Brown], Own, Never),      dark("Dark Brown", &[Brown], Own, Never),
    odd("Omni", &[], All, All),              dark("Dark Omni", &[], All, All),
    odd("Null", &[], Never, Never),          dark("Dark Null", &[], Never, Never),
    odd("Muddy Rainbow", &[], All, Never),   dark("Cocoa Rainbow", &[], All, Never),
    odd("Light Pink", &[], Never, All),      dark("Gray Pink", &[], Never, All),
    odd("Prism", &[], Crossed, Own),         dark("Dark Prism", &[], Crossed, Own),
    odd("Orange", &[Orange], Own, Own),      dark("Dark Orange", &[Orange], Own, Own),
    dark("Black", &[Black], Own, Own),

    plain("Red", &[Red]), plain("Yellow", &[Yellow]), plain("Green", &[Green]),
    plain("Blue", &[Blue]), plain("Purple", &[Purple]), plain("Teal", &[Teal]),

    plain("Tomato", &[Red]), plain("Mahogany", &[Red]), plain("Carrot", &[Red]),
    plain("Emerald", &[Green]), plain("Olive", &[Green]),
    plain("Berry", &[Blue]), plain("Navy", &[Blue]), plain("Sky", &[Blue]),
    plain("Ice", &[Blue]), plain("Aqua", &[Blue]), plain("Ocean", &[Blue]),

    plain("Tangerine", &[Red, Yellow]), plain("Peach", &[Red, Yellow]), plain("Gold", &[Red, Green]),
    plain("Violet", &[Red, Blue]), plain("Magenta", &[Red, Blue]), plain("Cardinal", &[Red, Purple]),
    plain("Maroon", &[Red, Black]), plain("Lime", &[Yellow, Green]), plain("Jungle", &[Yellow, Green]),
    plain("Jade", &[Yellow, Blue]), plain("Tan", &[Yellow, Black]), plain("Cyan", &[Green, Blue]),
    plain("Indigo", &[Blue, Purple]), plain("Cobalt", &[Blue, Black]),

    plain("Ruby", &[Red]), plain("Yam", &[Red, Yellow]), plain("Geas", &[Red, Yellow, Green]),
    plain("Beatnik", &[Red, Yellow, Green, Blue]), plain("Plum", &[Red, Yellow, Green, Blue, Purple]),
    plain("Taupe", &[Red, Yellow, Green, Blue, Purple, Teal]),
];

/// A suit, by its row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Suit {
    row: u8,
    /// Its stack runs from 5 to 1.
    pub is_reversed: bool,
}

impl Suit {
    /// The suit of a name such as `Dark Prism` or `Teal Reversed`.
    pub fn named(name: &str) -> Option<Self> {
        let upright = name.strip_suffix(" Reversed");
        // The site marks the blues of Extremely Ambiguous, which differ only in their pictures.
        let name = upright.unwrap_or(name).trim_end_matches(" EA");
        let row = SUITS.iter().position(|suit| names::same(suit.name, name))?;
        Some(Self { row: row as u8, is_reversed: upright.is_some() })
    }

    /// The suits that a variant's name may list.
    pub(super) fn special() -> impl Iterator<Item = &'static str> + Clone {
        SUITS[..SPECIAL].iter().map(|suit| suit.name)
    }

    pub(super) fn is_dark_name(name: &str) -> bool {
        let name = name.trim_end_matches(" Reversed");
        SUITS[..SPECIAL].iter().any(|suit| suit.is_dark && suit.name == name)
    }

    pub(super) fn traits(self) -> &'static Traits {
        &SUITS[usize::from(self.row)]
    }

    /// Whether the site's buttons to play and to discard it are swapped.
    pub fn is_inverted(self) -> bool {
        self.traits().colors == [Orange]
    }
}
