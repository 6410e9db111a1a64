//! The keys of a creature that board files and position files share.

/// Declares a struct with those keys and some more. Serde's `flatten` would do the same, but it
/// lets unknown keys pass and loses the place of an error.
macro_rules! typed_creature {
    ($vis:vis struct $name:ident { $($more:tt)* }) => {
        #[derive(Default, serde::Deserialize)]
        #[serde(default, deny_unknown_fields)]
        $vis struct $name {
            card: Option<String>,
            name: Option<String>,
            power: Option<i32>,
            toughness: Option<i32>,
            keywords: Option<$crate::rules::Set<$crate::rules::Keyword>>,
            colors: Option<$crate::rules::Set<$crate::rules::Color>>,
            artifact: Option<bool>,
            toxic: Option<u32>,
            value: Option<u32>,
            count: Option<u32>,
            damage: Option<u32>,
            tapped: Option<bool>,
            summoning_sick: Option<bool>,
            $($more)*
        }

        impl $name {
            /// An entry of a list, in which a text stands for the key `card`.
            $vis fn from_entry(
                entry: tiebreak_support::json::OrObject<Self>,
            ) -> Result<Self, tiebreak_core::ReadError> {
                use tiebreak_core::ReadError;
use tiebreak_support::json::OrObject;
                match entry {
                    OrObject::Object(typed) => Ok(typed),
                    OrObject::Name(text) => Ok(Self { card: Some(text), ..Self::default() }),
                    OrObject::Number(number) => Err(ReadError::new(format_args!(
                        "expected a name, a text such as \"3/3 flying\" or an object, found {number}"
                    ))),
                }
            }

            /// The creature that `card` stands for, if that is a short text.
            fn shorthand(
                &self,
            ) -> Result<Option<$crate::rules::Creature>, tiebreak_core::ReadError> {
                let text = self.card.as_deref().unwrap_or_default();
                $crate::rules::Creature::from_shorthand(text)
                    .map_err(tiebreak_core::ReadError::new)
            }

            /// Replaces the lasting features of a creature by those that are given.
            fn override_in(&self, creature: &mut $crate::rules::Creature) {
                creature.power = self.power.unwrap_or(creature.power);
                creature.toughness = self.toughness.unwrap_or(creature.toughness);
                creature.keywords = self.keywords.unwrap_or(creature.keywords);
                creature.colors = self.colors.unwrap_or(creature.colors);
                creature.artifact = self.artifact.unwrap_or(creature.artifact);
                creature.toxic = self.toxic.unwrap_or(creature.toxic);
                creature.value = self.value;
            }
        }
    };
}

pub(super) use typed_creature;
