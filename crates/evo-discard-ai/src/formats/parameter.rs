//! The game's parameters by name, for `--set` and `--sweep`.

use std::fmt::{self, Display};
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use tiebreak_support::names;

use crate::rules::ArenaSetup;

const MAX_SWEEP_VALUES: usize = 1000;

/// Where a parameter's value goes.
#[derive(Clone, Copy, Debug)]
enum Field {
    Number(fn(&mut ArenaSetup) -> &mut u32),
    Switch(fn(&mut ArenaSetup) -> &mut bool),
}

const PARAMETERS: [(&str, Field); 19] = [
    ("hand_slots", Field::Number(|setup| &mut setup.rules.hand_slots)),
    ("row_squares", Field::Number(|setup| &mut setup.rules.row_squares)),
    ("life", Field::Number(|setup| &mut setup.life)),
    ("spawn_points", Field::Number(|setup| &mut setup.spawn_points)),
    ("income", Field::Number(|setup| &mut setup.income)),
    ("spawn_cap", Field::Number(|setup| setup.spawn_cap.insert(0))),
    ("cards_per_turn", Field::Number(|setup| &mut setup.cards_per_turn)),
    ("copies", Field::Number(|setup| &mut setup.copies)),
    ("turn_limit", Field::Number(|setup| &mut setup.turn_limit)),
    ("min_damage", Field::Number(|setup| &mut setup.rules.min_damage)),
    ("evolve_bonus.life", Field::Number(|setup| &mut setup.rules.evolve_bonus.life)),
    ("evolve_bonus.attack", Field::Number(|setup| &mut setup.rules.evolve_bonus.attack)),
    ("evolve_bonus.defense", Field::Number(|setup| &mut setup.rules.evolve_bonus.defense)),
    ("emergency_life", Field::Number(|setup| &mut setup.rules.emergency_life)),
    ("emergency_attack", Field::Number(|setup| &mut setup.rules.emergency_attack)),
    ("assassin_attack", Field::Number(|setup| &mut setup.rules.assassin_attack)),
    ("jam_needs_full_hand", Field::Switch(|setup| &mut setup.rules.jam_needs_full_hand)),
    ("latest_draw_only", Field::Switch(|setup| &mut setup.rules.latest_draw_only)),
    ("play_lone_cards", Field::Switch(|setup| &mut setup.rules.play_lone_cards)),
];

/// A value for one parameter, typed as `income=5`.
#[derive(Clone, Copy, Debug)]
pub struct Setting {
    name: &'static str,
    field: Field,
    /// A switch is 0 or 1.
    number: u32,
}

/// The value of a [`Setting`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(untagged)]
pub enum SettingValue {
    /// Of most parameters.
    #[strum(to_string = "{0}")]
    Number(u32),
    /// Of those that are on or off.
    #[strum(to_string = "{0}")]
    Switch(bool),
}

impl Setting {
    /// The names of all parameters.
    pub fn names() -> impl Iterator<Item = &'static str> {
        PARAMETERS.into_iter().map(|(name, _)| name)
    }

    /// The parameter named before the `=`, at 0, and the text after it.
    fn split(typed: &str) -> Result<(Self, &str), String> {
        let (name, value) = typed.split_once('=').ok_or("expected a name, then `=` and a value")?;
        let undotted = |name: &str| name.replace('.', "_");
        let (name, field) = PARAMETERS
            .into_iter()
            .find(|(known, _)| names::same(&undotted(known), &undotted(name)))
            .ok_or_else(|| {
                let unknown = names::unknown("parameter", name, Self::names());
                format!("{unknown} (--help lists them all)")
            })?;
        Ok((Self { name, field, number: 0 }, value))
    }

    fn with_value(self, typed: &str) -> Result<Self, String> {
        let (name, typed) = (self.name, typed.trim());
        let number = match (self.field, typed.to_lowercase().as_str()) {
            (Field::Number(_), digits) => digits.parse().map_err(|_| {
                format!("{name} takes a whole number from 0 to {}, not `{typed}`", u32::MAX)
            })?,
            (Field::Switch(_), "true" | "yes" | "on" | "1") => 1,
            (Field::Switch(_), "false" | "no" | "off" | "0") => 0,
            (Field::Switch(_), _) => return Err(format!("{name} is true or false, not `{typed}`")),
        };
        Ok(Self { number, ..self })
    }

    /// The parameter's name.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Sets the parameter.
    pub fn apply(&self, setup: &mut ArenaSetup) {
        match self.field {
            Field::Number(field) => *field(setup) = self.number,
            Field::Switch(field) => *field(setup) = self.number != 0,
        }
    }

    /// The value that it sets.
    pub fn value(&self) -> SettingValue {
        match self.field {
            Field::Number(_) => SettingValue::Number(self.number),
            Field::Switch(_) => SettingValue::Switch(self.number != 0),
        }
    }
}

impl FromStr for Setting {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let (parameter, value) = Self::split(typed)?;
        parameter.with_value(value)
    }
}

impl Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.name, self.value())
    }
}

/// Several values for one parameter, typed as `income=1..6` (both ends included) or `life=120,500`.
#[derive(Clone, Debug)]
pub struct Sweep {
    name: &'static str,
    settings: Vec<Setting>,
}

impl Sweep {
    /// The parameter's name.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// One setting for each value.
    pub fn settings(&self) -> &[Setting] {
        &self.settings
    }
}

impl Display for Sweep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let values: Vec<_> = self.settings.iter().map(|one| one.value().to_string()).collect();
        write!(f, "{}={}", self.name, values.join(","))
    }
}

impl FromStr for Sweep {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let (parameter, values) = Setting::split(typed)?;
        let mut settings = Vec::new();
        for part in values.split(',') {
            let (first, last) = part.split_once("..").unwrap_or((part, part));
            let first = parameter.with_value(first)?.number;
            let last = parameter.with_value(last.strip_prefix('=').unwrap_or(last))?.number;
            if first > last {
                return Err(format!("`{part}` runs backwards; write {last}..{first}"));
            }
            if (last - first) as usize >= MAX_SWEEP_VALUES - settings.len() {
                return Err(format!("a sweep has at most {MAX_SWEEP_VALUES} values"));
            }
            settings.extend((first..=last).map(|number| Setting { number, ..parameter }));
        }
        Ok(Self { name: parameter.name, settings })
    }
}

macro_rules! serde_as_typed {
    ($($type:ty),*) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                String::deserialize(from)?.parse().map_err(de::Error::custom)
            }
        }
    )*};
}

serde_as_typed!(Setting, Sweep);
