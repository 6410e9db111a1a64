//! The ids that hanab.live's links and seeds give to variants.
//!
//! The site numbered its variants as it added them, mostly one family after another, so
//! `ids.txt` states them as runs. A line starts with its first id, and has runs between
//! semicolons. The run `A, B + C, D = 65` stands for `A & C`, `A & D`, `B & C` and `B & D`, each
//! with six and then five suits. Without `=` the numbers of suits are the usual ones, `-` is no
//! part at all, and `$` names one of [`LISTS`].

use super::suit::Suit;

const RUNS: &str = include_str!("ids.txt");

#[rustfmt::skip]
const LISTS: [(&str, &[&str]); 4] = [
    ("$light", &["Rainbow", "Pink", "White", "Brown", "Omni", "Null", "Muddy Rainbow", "Light Pink"]),
    ("$dark", &["Dark Rainbow", "Dark Pink", "Gray", "Dark Brown", "Dark Omni", "Dark Null", "Cocoa Rainbow", "Gray Pink"]),
    ("$ones", &["Rainbow-Ones", "Pink-Ones", "White-Ones", "Brown-Ones", "Omni-Ones", "Null-Ones"]),
    ("$fives", &["Rainbow-Fives", "Pink-Fives", "White-Fives", "Brown-Fives", "Omni-Fives", "Null-Fives"]),
];

/// The usual numbers of suits, with no, one and two suits of single copies.
const USUAL_COUNTS: [&str; 3] = ["6543", "65", "6"];

/// The two parts of a name, of which the last or both may be empty, and its number of suits.
pub(super) type Entry<'a> = ([&'a str; 2], u8);

pub(super) fn entry(id: u32) -> Option<Entry<'static>> {
    let (first, runs) = lines().take_while(|&(first, _)| first <= id).last()?;
    entries(runs).nth((id - first) as usize)
}

pub(super) fn id(wanted: Entry<'_>) -> Option<u32> {
    let may_have =
        |runs: &str| runs.contains('$') || wanted.0.iter().all(|part| runs.contains(part));
    lines().filter(|(_, runs)| may_have(runs)).find_map(|(first, runs)| {
        entries(runs).position(|entry| entry == wanted).map(|place| first + place as u32)
    })
}

fn lines() -> impl Iterator<Item = (u32, &'static str)> {
    let numbered = RUNS.lines().filter_map(|line| line.split_once(':'));
    numbered.filter_map(|(first, runs)| Some((first.parse().ok()?, runs)))
}

fn entries(runs: &'static str) -> impl Iterator<Item = Entry<'static>> {
    runs.split(';').flat_map(|run| {
        let (names, counts) = run.split_once('=').unwrap_or((run, ""));
        let (heads, tails) = names.split_once('+').unwrap_or((names, "-"));
        let pairs = parts(heads).flat_map(move |head| parts(tails).map(move |tail| [head, tail]));
        pairs.flat_map(move |pair| {
            let dark = pair.into_iter().filter(|part| Suit::is_dark_name(part)).count();
            let counts = if counts.is_empty() { USUAL_COUNTS[dark] } else { counts.trim() };
            counts.bytes().map(move |digit| (pair, digit - b'0'))
        })
    })
}

fn parts(list: &'static str) -> impl Iterator<Item = &'static str> {
    list.split(',').map(str::trim).flat_map(|word| {
        let named = LISTS.iter().find(|list| list.0 == word).map(|list| list.1);
        let alone = named.is_none().then_some(if word == "-" { "" } else { word });
        named.into_iter().flatten().copied().chain(alone)
    })
}
