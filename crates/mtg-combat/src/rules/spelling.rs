//! Reading fixed words as people type them.

/// Gives an enum of words a `FromStr` that minds neither case nor spacing, and serde's traits by the
/// same names. After `or` come second names, in the order of the variants.
macro_rules! spelled {
    ($enum:ident, $kind:literal $(, or $aliases:expr)?) => {
        impl $enum {
            /// Every one, in order.
            pub const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;

            /// The word, as a file spells it.
            pub fn name(self) -> &'static str {
                self.into()
            }

            pub(crate) fn find(typed: &str) -> Option<Self> {
                let spellings = Self::ALL.iter().map(|&word| (word.name(), word));
                $(let spellings = spellings.chain($aliases.into_iter().zip(Self::ALL.iter().copied()));)?
                { spellings }
                    .find(|(name, _)| tiebreak_support::names::same(name, typed))
                    .map(|(_, word)| word)
            }
        }

        impl std::str::FromStr for $enum {
            type Err = $crate::rules::NameError;

            fn from_str(typed: &str) -> Result<Self, Self::Err> {
                Self::find(typed).ok_or_else(|| {
                    let known = Self::ALL.iter().map(|word| word.name());
                    tiebreak_support::names::unknown($kind, typed, known)
                })
            }
        }

        #[cfg(feature = "serde")]
        impl serde::Serialize for $enum {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.name())
            }
        }

        #[cfg(feature = "serde")]
        impl<'de> serde::Deserialize<'de> for $enum {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}

pub(crate) use spelled;
