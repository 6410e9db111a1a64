//! Changes that keep a file nearly valid. Changing bytes alone would seldom get past the parser.

use std::cell::RefCell;

use libfuzzer_sys::fuzzer_mutate;
use serde_json::{Value, json};
use tiebreak_core::{Chance, Seeded};

use crate::folder::Folder;
use crate::targets::Target;

/// Numbers at or beside the edges of the integer types and of the stated limits.
const EDGES: &[i64] = &[
    0,
    1,
    2,
    5,
    6,
    9,
    10,
    20,
    40,
    64,
    99,
    100,
    127,
    255,
    722,
    999,
    1000,
    9999,
    32_767,
    65_535,
    1_000_000,
    0x7fff_ffff,
    0xffff_ffff,
    i64::MAX - 1,
];

pub struct Mutator {
    seeds: Vec<Folder>,
    /// The keys and fixed words that the crate's manual quotes.
    words: Vec<String>,
}

impl Mutator {
    pub fn new(target: &Target) -> Self {
        Self { seeds: (target.seeds)(), words: target.quoted_words() }
    }

    /// Changes one place in one file, perhaps to a part of `donor` or of a seed.
    pub fn mutate(&self, folder: Option<Folder>, donor: Option<Folder>, seed: u32) -> Folder {
        let dice = Dice(RefCell::new(Seeded::new(seed.into())));
        let any_seed = || self.seeds[dice.below(self.seeds.len())].clone();
        let Some(mut folder) = folder.filter(|_| dice.below(50) > 0) else { return any_seed() };
        let donor = Value::Object(donor.unwrap_or_else(any_seed).0);
        let change = Change { dice: &dice, words: &self.words, parts: parts(&donor) };
        let chosen = dice.below(folder.0.len());
        if let Some(file) = folder.0.values_mut().nth(chosen) {
            match dice.below(200) {
                // As text, a JSON file has its syntax changed too.
                0 if !file.is_string() => *file = format!("{file:#}").into(),
                _ => change.descend("", file),
            }
        }
        folder
    }
}

struct Dice(RefCell<Seeded>);

impl Dice {
    fn below(&self, bound: usize) -> usize {
        self.0.borrow_mut().below("", bound.max(1) as u32) as usize
    }

    fn pick<T>(&self, options: impl IntoIterator<Item = T>) -> Option<T> {
        let mut options: Vec<T> = options.into_iter().collect();
        (!options.is_empty()).then(|| options.swap_remove(self.below(options.len())))
    }
}

/// Every value inside `value`, with the nearest key above it.
fn parts(value: &Value) -> Vec<(&str, &Value)> {
    let mut found = vec![("", value)];
    let mut next = 0;
    while let Some(&(key, value)) = found.get(next) {
        match value {
            Value::Array(items) => found.extend(items.iter().map(|item| (key, item))),
            Value::Object(map) => found.extend(map.iter().map(|(key, item)| (key.as_str(), item))),
            _ => {}
        }
        next += 1;
    }
    found
}

struct Change<'a> {
    dice: &'a Dice,
    words: &'a [String],
    parts: Vec<(&'a str, &'a Value)>,
}

impl Change<'_> {
    fn descend(&self, key: &str, value: &mut Value) {
        let dice = self.dice;
        let goes_deeper = dice.below(5) > 0;
        match value {
            Value::Array(items) if goes_deeper && !items.is_empty() => {
                let chosen = dice.below(items.len());
                self.descend(key, &mut items[chosen]);
            }
            Value::Object(map) if goes_deeper && !map.is_empty() => {
                dice.pick(map).into_iter().for_each(|(key, item)| self.descend(key, item));
            }
            _ if dice.below(4) == 0 && !key.is_empty() => *value = self.value_for(key),
            Value::Array(items) => self.change_list(key, items),
            Value::Object(map) if dice.below(4) == 0 => {
                let dropped = dice.pick(map.keys().cloned()).unwrap_or_default();
                map.remove(&dropped);
            }
            Value::Object(map) => {
                let known = dice.pick(&self.parts).filter(|_| dice.below(2) == 0);
                let key = known.map_or_else(|| self.word(), |(key, _)| key);
                map.insert(key.into(), self.value_for(key));
            }
            Value::String(text) => *text = self.change_text(key, text),
            Value::Number(number) => *value = self.number_near(number.as_i64().unwrap_or(0)).into(),
            Value::Bool(flag) => *flag = !*flag,
            Value::Null => *value = self.value_for(key),
        }
    }

    fn change_list(&self, key: &str, items: &mut Vec<Value>) {
        let (at, other) = (self.dice.below(items.len()), self.dice.below(items.len()));
        match self.dice.below(6) {
            0 if !items.is_empty() => drop(items.remove(at)),
            1 if !items.is_empty() => items.swap(at, other),
            2 if !items.is_empty() => items.insert(at, items[other].clone()),
            3 => items.truncate(at),
            _ => match self.value_for(key) {
                Value::Array(more) => items.extend(more),
                item => items.insert(at, item),
            },
        }
    }

    fn change_text(&self, key: &str, text: &str) -> String {
        let dice = self.dice;
        let split = |text: &str| -> Vec<String> {
            text.split_inclusive([' ', '\n', ',', ';', '/', '-']).map(String::from).collect()
        };
        let mut pieces = split(text);
        let start = dice.below(pieces.len() + 1);
        let replaced = start..pieces.len().min(start + dice.below(3));
        let inserted = match dice.below(6) {
            0 => return self.word().into(),
            1 => vec![format!("{} ", self.number_near(0))],
            2 => vec![format!("{} ", self.word())],
            3 | 4 => {
                let donated = split(self.value_for(key).as_str().unwrap_or(text));
                let from = dice.below(donated.len());
                donated.into_iter().skip(from).take(dice.below(12)).collect()
            }
            _ => {
                let mut bytes = text.as_bytes().to_vec();
                let room = text.len() + 16;
                bytes.resize(room, 0);
                let length = fuzzer_mutate(&mut bytes, text.len(), room);
                return String::from_utf8_lossy(&bytes[..length]).into();
            }
        };
        pieces.splice(replaced, inserted);
        pieces.concat()
    }

    fn number_near(&self, number: i64) -> i64 {
        let nudge = self.dice.below(3) as i64 - 1;
        let edge = EDGES[self.dice.below(EDGES.len())];
        match self.dice.below(8) {
            0..3 => number.saturating_add(nudge),
            3 => self.dice.below(12) as i64,
            4 => nudge - edge,
            _ => edge + nudge,
        }
    }

    fn word(&self) -> &str {
        &self.words[self.dice.below(self.words.len())]
    }

    /// What the donor has under the same key, or else a guess.
    fn value_for(&self, key: &str) -> Value {
        let alike = self.parts.iter().filter(|(other, _)| *other == key || key.is_empty());
        if let Some((_, value)) = self.dice.pick(alike).filter(|_| self.dice.below(8) > 0) {
            return (*value).clone();
        }
        match self.dice.below(8) {
            0 | 1 => json!(self.number_near(0)),
            2 => json!(self.dice.below(4) > 0),
            3 => json!(self.word()),
            4 => json!([self.word()]),
            5 => json!([self.number_near(0), self.number_near(0)]),
            6 => json!({ self.word(): self.number_near(0) }),
            _ => self.dice.pick(&self.parts).map_or(Value::Null, |(_, value)| (*value).clone()),
        }
    }
}
