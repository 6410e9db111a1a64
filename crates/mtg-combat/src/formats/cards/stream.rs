//! Pulling card objects out of a JSON stream, one at a time.

use std::cell::Cell;
use std::fmt;
use std::io::{self, BufRead, BufReader, Read};

use serde::Deserialize;
use serde::de::{DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::Value;
use tiebreak_core::ReadError;
use tiebreak_support::text;

use super::unpack::unreadable;
use super::{Face, Rank};
use crate::rules::{Color, Set};

const BUFFER_BYTES: usize = 1 << 16;
/// Many times what a card object has. A longer line is read as a stream.
const MAX_LINE_BYTES: u64 = 1 << 17;

/// The parser holds a value whole, and a small download may unpack to any size.
const MAX_BYTES_BETWEEN_CARDS: usize = 16 << 20;

type Sink<'a> = dyn FnMut(Face) -> Result<(), ReadError> + 'a;

/// Hands every face of every card in some JSON or JSON Lines to `sink`.
pub(super) fn read(file: &mut dyn Read, sink: &mut Sink<'_>) -> Result<(), ReadError> {
    let since_last_card = Cell::new(0);
    let sink = &mut |face| {
        since_last_card.set(0);
        sink(face)
    };
    let metered = Metered { text: text::utf8(file), since_last_card: &since_last_card };
    let mut text = BufReader::with_capacity(BUFFER_BYTES, metered);
    let (mut line, mut lines_read) = (Vec::new(), 0);
    // Parsing from memory is several times faster, so each line that is a whole object goes that way.
    loop {
        line.clear();
        text.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line).map_err(unreadable)?;
        if line.is_empty() {
            return Ok(());
        }
        if line.starts_with(b"{") && line.trim_ascii_end().ends_with(b"}") {
            match walk(serde_json::Deserializer::from_slice(&line), sink) {
                Err(error) if error.is_eof() => break,
                walked => walked.map_err(|error| fault(&error, lines_read))?,
            }
        } else if !line.trim_ascii().is_empty() {
            break;
        }
        lines_read += 1;
    }
    let rest = BufReader::with_capacity(BUFFER_BYTES, line.as_slice().chain(text));
    walk(serde_json::Deserializer::from_reader(rest), sink)
        .map_err(|error| fault(&error, lines_read))
}

/// Fails once too much has been read without a card.
struct Metered<'a, R> {
    text: R,
    since_last_card: &'a Cell<usize>,
}

impl<R: Read> Read for Metered<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.since_last_card.get() > MAX_BYTES_BETWEEN_CARDS {
            let megabytes = MAX_BYTES_BETWEEN_CARDS >> 20;
            return Err(io::Error::other(format!("more than {megabytes} MB without a card")));
        }
        let count = self.text.read(buffer)?;
        self.since_last_card.update(|bytes| bytes + count);
        Ok(count)
    }
}

/// Walks all the values that follow each other.
fn walk<'de, R: serde_json::de::Read<'de>>(
    mut json: serde_json::Deserializer<R>,
    sink: &mut Sink<'_>,
) -> serde_json::Result<()> {
    loop {
        Walker { sink, level: Level::Anything }.deserialize(&mut json)?;
        match json.end() {
            Err(more) if more.is_syntax() => {}
            end => return end,
        }
    }
}

fn fault(error: &serde_json::Error, lines_before: usize) -> ReadError {
    let is_cut = error.is_eof() || error.io_error_kind() == Some(io::ErrorKind::UnexpectedEof);
    let kind = if is_cut { "the file is cut off" } else { "not a readable card file" };
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    let (line, column) = (lines_before + error.line().max(1), error.column());
    ReadError::new(format_args!("{kind}: {cause} at line {line} column {column}"))
}

/// A key of an object, as far as it matters here.
#[derive(Deserialize)]
#[serde(field_identifier, rename_all = "snake_case")]
enum Key {
    Data,
    #[serde(alias = "tokens")]
    Cards,
    Name,
    #[serde(rename = "faceName")]
    FaceName,
    #[serde(alias = "manaCost")]
    ManaCost,
    Type,
    Types,
    TypeLine,
    #[serde(alias = "oracle_text")]
    Text,
    Power,
    Toughness,
    Colors,
    Layout,
    CardFaces,
    #[serde(other)]
    Other,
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
        // Sets, boosters and the like have names too, but no types.
        let (mut printing, mut is_card) = (Printing::default(), false);
        while let Some(key) = map.next_key()? {
            is_card |= self.level != Level::Data
                && matches!(key, Key::Types | Key::TypeLine | Key::CardFaces);
            match key {
                Key::Data => map.next_value_seed(self.at(Level::Data))?,
                Key::Cards => map.next_value_seed(self.at(Level::Anything))?,
                _ if self.level == Level::Data => map.next_value_seed(self.at(Level::Anything))?,
                Key::Name => printing.name = map.next_value()?,
                Key::FaceName => printing.face_name = map.next_value()?,
                Key::ManaCost => printing.mana_cost = map.next_value()?,
                Key::Type | Key::TypeLine => printing.type_line = map.next_value()?,
                Key::Text => printing.text = map.next_value()?,
                Key::Power => printing.power = map.next_value()?,
                Key::Toughness => printing.toughness = map.next_value()?,
                Key::Colors => printing.colors = map.next_value()?,
                Key::Layout => printing.layout = map.next_value()?,
                Key::CardFaces => printing.card_faces = map.next_value()?,
                Key::Types | Key::Other => drop(map.next_value::<IgnoredAny>()?),
            }
        }
        if is_card && printing.name.is_empty() {
            return Err(Error::missing_field("name"));
        }
        printing
            .faces()
            .filter(|_| is_card)
            .try_for_each(|face| (self.sink)(face))
            .map_err(Error::custom)
    }
}

/// A card object or one of its faces, under either service's keys.
#[derive(Default, Deserialize)]
struct Printing {
    name: String,
    face_name: Option<String>,
    mana_cost: Option<String>,
    type_line: Option<String>,
    #[serde(rename = "oracle_text")]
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
        let has_other_face = face
            .face_name
            .as_ref()
            .is_some_and(|name| self.name.split(" // ").any(|part| part != name))
            || self.card_faces.iter().flatten().any(|other| other.name != face.name);
        let layout = self.layout.as_deref().unwrap_or_default();
        let rank = match type_line.split_whitespace().next() {
            _ if layout == "art_series" => Rank::NoCard,
            Some("Card") => Rank::NoCard,
            Some("Token" | "Emblem") => Rank::Token,
            _ if layout.contains("token") => Rank::Token,
            _ if has_other_face => Rank::Part,
            _ => Rank::Whole,
        };
        Face {
            creature: std::sync::OnceLock::new(),
            name: face.face_name.as_ref().unwrap_or(&face.name).clone(),
            rank,
            has_other_face,
            mana_cost: face.mana_cost.clone().unwrap_or_default(),
            type_line,
            text: face.text.clone().unwrap_or_default(),
            power: figure(&face.power),
            toughness: figure(&face.toughness),
            colors: colors.filter_map(|letter| Color::find(letter)).collect::<Set<Color>>(),
        }
    }
}
