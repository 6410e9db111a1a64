//! Cards as data, for the creatures of a [board](crate::Board) and for [positions and decks](crate::round).
//!
//! A [`Card`] has [`Ability`] values, each with a [`Trigger`], perhaps a [`Target`], and a list of
//! [`Effect`] values. Build them in code or, with the feature `json`, let `Cards` read them from
//! the rules text in a Scryfall or MTGJSON file.

#[cfg(feature = "json")]
pub use crate::formats::Cards;
pub use crate::rules::{
    Ability, Amount, Arrival, Card, CardKind, CardType, Condition, Cost, Deed, Effect, Filter,
    Ignored, Itself, ManaCost, Price, Subject, Subtype, Target, Trigger, Type, Whose, Zone,
};
