//! Taking words off the front of a line.

use crate::rules::{Color, Keyword, Land, ManaCost, Subtype};

const NUMBERS: [&str; 14] = [
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    "eleven", "twelve", "thirteen",
];

/// Words that may open a sentence where a subtype could.
const NO_SUBTYPES: &str = "a all an another any as at both chosen colorless commander commanders during each face for historic \
    if it its one other outlaw outlaws players snow target that the then these they this those two until up when whenever x you your";

/// The rest of a line. Phrases match in any case, and a method that finds nothing takes nothing.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cursor<'a>(&'a str);

impl<'a> Cursor<'a> {
    pub fn new(line: &'a str) -> Self {
        Self(line.trim())
    }

    pub fn rest(self) -> &'a str {
        self.0
    }

    /// Whether no more than a full stop is left.
    pub fn ends(self) -> bool {
        matches!(self.0, "" | ".")
    }

    /// Takes the first that is there of some phrases, which are parted by `|`. It must not stop
    /// within a word.
    pub fn eat(&mut self, phrases: &str) -> bool {
        phrases.split('|').any(|phrase| {
            let Some((start, rest)) = self.0.split_at_checked(phrase.len()) else { return false };
            let is_there = start.eq_ignore_ascii_case(phrase)
                && !(phrase.ends_with(is_in_word) && rest.starts_with(is_in_word));
            if is_there {
                self.0 = rest.trim_start();
            }
            is_there
        })
    }

    pub fn expect(&mut self, phrases: &str) -> Option<()> {
        self.eat(phrases).then_some(())
    }

    pub fn sees(mut self, phrases: &str) -> bool {
        self.eat(phrases)
    }

    /// Takes one of each group of phrases in turn, or nothing.
    pub fn eat_all(&mut self, groups: &[&str]) -> bool {
        self.attempt(|text| groups.iter().try_for_each(|group| text.expect(group))).is_some()
    }

    /// Takes the first of these phrases that is there, and gives its meaning.
    pub fn one_of<T: Clone>(&mut self, meanings: &[(&str, T)]) -> Option<T> {
        meanings.iter().find(|(phrases, _)| self.eat(phrases)).map(|(_, meaning)| meaning.clone())
    }

    /// Runs a reader, and undoes what it took if it fails.
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let start = *self;
        let found = read(self);
        if found.is_none() {
            *self = start;
        }
        found
    }

    /// Takes the next word, if it means something.
    pub fn word<T>(&mut self, meaning: impl FnOnce(&'a str) -> Option<T>) -> Option<T> {
        let (word, rest) = self.0.split_at(self.0.find(|c| !is_in_word(c)).unwrap_or(self.0.len()));
        let found = meaning(word)?;
        self.0 = rest.trim_start();
        Some(found)
    }

    /// `two` or `12`.
    pub fn number(&mut self) -> Option<i16> {
        let spelled =
            |word: &str| (0..).zip(NUMBERS).find(|(_, name)| name.eq_ignore_ascii_case(word));
        self.word(|word| word.parse().ok().or(spelled(word).map(|(number, _)| number)))
    }

    /// The same, or `a`.
    pub fn count(&mut self) -> Option<u8> {
        self.attempt(|text| if text.eat("an|a") { Some(1) } else { text.number()?.try_into().ok() })
    }

    /// `three or more`
    pub fn at_least(&mut self) -> Option<i16> {
        self.attempt(|text| text.number().filter(|_| text.eat("or more|or greater")))
    }

    /// `3/2`
    pub fn figures(&mut self) -> Option<[i16; 2]> {
        self.attempt(|text| Some([text.number().filter(|_| text.eat("/"))?, text.number()?]))
    }

    /// `{2}{G}`
    pub fn mana(&mut self) -> Option<ManaCost> {
        let mut length = 0;
        while self.0[length..].starts_with('{') {
            length += self.0[length..].find('}')? + 1;
        }
        let cost = self.0[..length].parse().ok().filter(|_| length > 0)?;
        self.0 = self.0[length..].trim_start();
        Some(cost)
    }

    /// The text between quotation marks.
    pub fn quoted(&mut self) -> Option<&'a str> {
        let (inner, rest) = self.0.strip_prefix('"')?.split_once('"')?;
        // A sentence that ends with a quotation has its full stop within it.
        self.0 = if rest.is_empty() { "." } else { rest.trim_start() };
        Some(inner.trim_end_matches(','))
    }

    /// `Forest` or `Forests`.
    pub fn land(&mut self) -> Option<Land> {
        self.word(|word| Land::find(word).or_else(|| Land::find(word.strip_suffix('s')?)))
    }

    /// A colour by its name, after a prefix such as `non`.
    pub fn color(&mut self, prefix: &str) -> Option<Color> {
        self.word(|word| {
            Color::find(word.to_lowercase().strip_prefix(prefix).filter(|name| name.len() > 1)?)
        })
    }

    /// Rules text marks a subtype by its capital.
    pub fn subtype(&mut self) -> Option<Subtype> {
        self.word(|word| {
            let is_other = word.ends_with("ed")
                || word.contains('\'')
                || NO_SUBTYPES.split(' ').any(|other| other.eq_ignore_ascii_case(word));
            (word.starts_with(char::is_uppercase) && !is_other).then(|| word.into())
        })
    }

    pub fn keyword(&mut self) -> Option<Keyword> {
        self.attempt(|text| {
            let prefix =
                ["first", "double", "protection from"].into_iter().find(|prefix| text.eat(prefix));
            let keyword =
                text.word(|word| Keyword::find(&format!("{}{word}", prefix.unwrap_or_default())))?;
            (!text.sees("from")).then_some(keyword)
        })
    }
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '\''
}
