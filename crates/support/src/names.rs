//! Matching names as people type them.

use std::collections::BTreeSet;
use std::fmt::{self, Display, Write};

use tiebreak_core::NameError;
use unicode_normalization::char::decompose_canonical;

/// Longer names are compared by their start when looking for near ones.
const MAX_COMPARED_CHARS: usize = 80;
const MAX_SUGGESTIONS: usize = 3;
/// With no near name, a vocabulary up to this size is listed whole.
const MAX_LISTED: usize = 16;

const fn is_separator(c: char) -> bool {
    c.is_whitespace()
        || matches!(c, '-' | '‐' | '‑' | '–' | '—' | '_' | '\'' | '’' | '‘' | 'ʼ' | '`' | '´')
}

/// How a Latin letter that is no plain one with an accent is typed on an English keyboard.
fn keyboard_spelling(letter: char) -> Option<&'static str> {
    Some(match letter {
        'æ' => "ae",
        'œ' => "oe",
        'ð' | 'đ' => "d",
        'þ' => "th",
        'ø' => "o",
        'ł' => "l",
        'ı' => "i",
        'ß' => "ss",
        _ => return None,
    })
}

/// What each byte folds to on its own: nothing for a separator, or for a part of a character.
#[inline]
fn folded(byte: u8) -> Option<u8> {
    static TABLE: [Option<u8>; 256] = {
        let mut table = [None; 256];
        let mut byte = 0_u8;
        while byte.is_ascii() {
            if !is_separator(byte as char) {
                table[byte as usize] = Some(byte.to_ascii_lowercase());
            }
            byte += 1;
        }
        table
    };
    TABLE[usize::from(byte)]
}

/// A key for look-ups: the name without case, spaces, hyphens, underscores, apostrophes and the
/// accents of Latin letters. In other scripts a mark makes another word, so it stays.
pub fn fold(name: &str) -> String {
    if name.is_ascii() {
        let mut key = name.as_bytes().to_ascii_lowercase();
        key.retain(|&byte| folded(byte).is_some());
        return String::from_utf8(key).unwrap_or_default();
    }
    let mut key = String::with_capacity(name.len());
    let mut add = |c| {
        let is_accent = ('\u{300}'..='\u{36f}').contains(&c);
        match keyboard_spelling(c) {
            Some(letters) => key.push_str(letters),
            None if is_accent && key.ends_with(|base: char| base.is_ascii_alphabetic()) => {}
            None => key.push(c),
        }
    };
    // `nfd` would link the compatibility tables too, which the page would have to download.
    for c in name.chars().filter(|&c| !is_separator(c)).flat_map(char::to_lowercase) {
        decompose_canonical(c, &mut add);
    }
    key
}

/// Whether two names [`fold`] to the same key. It does not allocate for ASCII.
#[inline]
pub fn same(a: &str, b: &str) -> bool {
    // Most pairs differ at once, or are spelt alike.
    let initial = |name: &str| name.bytes().next().and_then(folded);
    initial(a).zip(initial(b)).is_none_or(|(a, b)| a == b) && (a == b || fold_alike(a, b))
}

fn fold_alike(a: &str, b: &str) -> bool {
    if a.is_ascii() && b.is_ascii() {
        a.bytes().filter_map(folded).eq(b.bytes().filter_map(folded))
    } else {
        fold(a) == fold(b)
    }
}

/// The one of a few `items` that is called `typed`. `kind` says what they are, such as "keyword".
///
/// # Errors
///
/// Offers the nearest names.
pub fn find<'a, T: Copy>(
    kind: &str,
    typed: &str,
    items: &[T],
    name: impl Fn(T) -> &'a str,
) -> Result<T, NameError> {
    let found = items.iter().copied().find(|&item| same(name(item), typed));
    found.ok_or_else(|| unknown(kind, typed, items.iter().map(|&item| name(item))))
}

/// Up to three known names that are close to `name`, the closest first.
pub fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let letters = |name| fold(name).chars().take(MAX_COMPARED_CHARS).collect::<Vec<_>>();
    let wanted = letters(name);
    let tolerance = (wanted.len() / 3).max(2);
    let mut close: Vec<(usize, &str)> = known
        .into_iter()
        .filter_map(|candidate| {
            let offered = letters(candidate);
            let distance = strsim::generic_levenshtein(&wanted, &offered);
            let is_part =
                wanted.len() > 2 && offered.windows(wanted.len()).any(|part| part == wanted);
            (distance <= tolerance || is_part).then_some((distance, candidate))
        })
        .collect();
    close.sort_unstable();
    close.dedup();
    close.into_iter().take(MAX_SUGGESTIONS).map(|(_, name)| name).collect()
}

/// The error for a name that is not known: ``unknown card `X`; did you mean `Y`?``.
pub fn unknown<'a>(kind: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> NameError {
    let mut seen = BTreeSet::new();
    let known: Vec<&str> = known.into_iter().filter(|&name| seen.insert(name)).collect();
    let close = nearest(name, known.iter().copied());
    let shown: String = name.chars().take(MAX_COMPARED_CHARS).collect();
    let start = format!("unknown {kind} `{}`", Printable(&shown));
    NameError::new(if !close.is_empty() {
        format!("{start}; did you mean {}?", Choices(&close))
    } else if (1..=MAX_LISTED).contains(&known.len()) {
        format!("{start}; expected {}", Choices(&known))
    } else {
        start
    })
}

/// Displays names as `` `a`, `b` or `c` ``.
#[derive(Debug)]
pub struct Choices<'a>(pub &'a [&'a str]);

impl Display for Choices<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (i, name) in self.0.iter().enumerate() {
            let joint = match i {
                0 => "",
                _ if i + 1 == self.0.len() => " or ",
                _ => ", ",
            };
            write!(f, "{joint}`{}`", Printable(name))?;
        }
        Ok(())
    }
}

/// Whether a character can steer a terminal, break a line or reorder the text around it.
pub fn is_steering(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Displays text from the input with its [steering](is_steering) characters escaped.
#[derive(Debug)]
pub struct Printable<'a>(pub &'a str);

impl Display for Printable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.0.contains(is_steering) {
            return f.pad(self.0);
        }
        self.0.chars().try_for_each(|c| {
            if is_steering(c) { c.escape_default().fmt(f) } else { f.write_char(c) }
        })
    }
}
