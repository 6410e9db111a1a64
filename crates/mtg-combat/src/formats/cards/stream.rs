//! Pulling card objects out of a JSON stream, one at a time.

use std::fmt;
use std::io::{BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::Deserialize;
use serde::de::{DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::Value;
use tiebreak_support::InputError;

use super::Face;
use crate::rules::{Color, Set};

type Sink<'a> = dyn FnMut(Face) -> Result<(), InputError> + 'a;

/// Hands every face of every card in the file to `sink`.
pub(super) fn read(file: &mut dyn Read, sink: &mut Sink<'_>) -> Result<(), InputError> {
    let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(file);
    let mut faces = 0_u64;
    let mut counting = |card| {
        faces += 1;
        sink(card)
    };
    let mut json = serde_json::Deserializer::from_reader(BufReader::with_capacity(1 << 16, text));
    let walked = Walker { sink: &mut counting, level: Level::Anything }
        .deserialize(&mut json)
        .and_then(|()| json.end());
    walked.map_err(|error| {
        let kind = if error.is_eof() { "the file is cut off" } else { "not a readable card file" };
        InputError::new(format_args!("{kind}: {error}"))
    })?;
    if faces == 0 {
        return Err(InputError::new("no cards found; expected a Scryfall or MTGJSON file"));
    }
    Ok(())
}

/// What an object at this place in the file may be.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Level {
    /// A card, a set, or a wrapper.
    Anything,
    /// The content of `data`: a set, or a map from set codes or card names.
    Data,
}

struct Walker<'a, 'b> {
    sink: &'a mut Sink<'b>,
    level: Level,
}

impl<'b> Walker<'_, 'b> {
    fn at(&mut self, level: Level) -> Walker<'_, 'b> {
        Walker { sink: self.sink, level }
    }
}

impl<'de> DeserializeSeed<'de> for Walker<'_, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

macro_rules! skip_scalars {
    ($($method:ident($($type:ty)?)),*) => {$(
        fn $method<E: Error>(self $(, _: $type)?) -> Result<(), E> {
            Ok(())
        }
    )*};
}

impl<'de> Visitor<'de> for Walker<'_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("cards")
    }

    skip_scalars!(
        visit_unit(),
        visit_bool(bool),
        visit_i64(i64),
        visit_u64(u64),
        visit_f64(f64),
        visit_str(&str)
    );

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<(), A::Error> {
        while items.next_element_seed(self.at(Level::Anything))?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<(), A::Error> {
        let mut fields = serde_json::Map::new();
        while let Some(key) = map.next_key::<String>()? {
            match key.as_str() {
                "data" => map.next_value_seed(self.at(Level::Data))?,
                "cards" | "tokens" => map.next_value_seed(self.at(Level::Anything))?,
                _ if self.level == Level::Data => map.next_value_seed(self.at(Level::Anything))?,
                field if FIELDS.contains(&field) => drop(fields.insert(key, map.next_value()?)),
                _ => drop(map.next_value::<IgnoredAny>()?),
            }
        }
        // Sets, boosters and the like have names too, but no types.
        if ["types", "type_line", "card_faces"].iter().any(|key| fields.contains_key(*key)) {
            let printing = Printing::deserialize(Value::Object(fields)).map_err(Error::custom)?;
            printing.faces().try_for_each(|card| (self.sink)(card)).map_err(Error::custom)?;
        }
        Ok(())
    }
}

const FIELDS: [&str; 14] = [
    "name",
    "faceName",
    "manaCost",
    "mana_cost",
    "type",
    "types",
    "type_line",
    "text",
    "oracle_text",
    "power",
    "toughness",
    "colors",
    "layout",
    "card_faces",
];

/// A card object or one of its faces, under either service's keys.
#[derive(Deserialize)]
struct Printing {
    name: String,
    #[serde(rename = "faceName")]
    face_name: Option<String>,
    #[serde(alias = "manaCost")]
    mana_cost: Option<String>,
    #[serde(alias = "type")]
    type_line: Option<String>,
    #[serde(alias = "oracle_text")]
    text: Option<String>,
    power: Option<Value>,
    toughness: Option<Value>,
    colors: Option<Vec<String>>,
    layout: Option<String>,
    card_faces: Option<Vec<Printing>>,
}

impl Printing {
    fn faces(&self) -> impl Iterator<Item = Face> {
        let faces = self.card_faces.as_deref().filter(|faces| !faces.is_empty());
        faces.unwrap_or(std::slice::from_ref(self)).iter().map(|face| self.card(face))
    }

    fn card(&self, face: &Self) -> Face {
        let figure = |printed: &Option<Value>| match printed {
            Some(Value::String(text)) => text.clone(),
            other => other.as_ref().map(Value::to_string).unwrap_or_default(),
        };
        // Flip and adventure cards have their colours at the top only.
        let colors = face.colors.as_ref().or(self.colors.as_ref()).into_iter().flatten();
        let type_line = face.type_line.clone().unwrap_or_default();
        Face {
            name: face.face_name.as_ref().unwrap_or(&face.name).clone(),
            is_token: type_line.starts_with("Token")
                || self.layout.as_ref().is_some_and(|layout| layout.contains("token")),
            has_other_face: face.face_name.is_some()
                || self.card_faces.iter().flatten().any(|other| other.name != face.name),
            mana_cost: face.mana_cost.clone().unwrap_or_default(),
            type_line,
            text: face.text.clone().unwrap_or_default(),
            power: figure(&face.power),
            toughness: figure(&face.toughness),
            colors: colors.filter_map(|letter| Color::find(letter)).collect::<Set<Color>>(),
        }
    }
}
