//! Replay links: a whole game in the letters of a URL.

use std::ops::RangeInclusive;

use super::{ReadError, Replay, SiteAction, Variants};
use crate::rules::{Action, Card, Game, RANKS, Record, Rules, Setup};

const PREFIX: &str = "https://hanab.live/replay-json/";
/// How the path of every link ends, that of a shared replay too.
const MARKER: &str = "replay-json/";
const ALPHABET: &[u8; 62] = b"abcdefghijklmnopqrstuvwxyz0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const LETTERS_BETWEEN_HYPHENS: usize = 20;
const MAX_BYTES: usize = 4096;

/// Why a game has no replay link. Its JSON can still be pasted into the site.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, serde::Serialize, serde::Deserialize,
)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum LinkError {
    /// The variant has no known id.
    #[error("a link names its variant by id, and this variant's id is not known")]
    UnknownVariantId,
    /// Without its options the game would be dealt or played otherwise.
    #[error("a link carries no options, and this game depends on them")]
    NeedsOptions,
    /// The game was ended by a vote, or with a code that no letter can hold.
    #[error("a link has no way to write this game's ending")]
    Ending,
}

/// Whether the text is meant as a link, whole or not, with its address or without.
pub(crate) fn looks_like_link(text: &str) -> bool {
    let text = unquoted(text);
    let is_bare_link = matches!(text.as_bytes(), [b'2'..=b'6', b'0'..=b'5', b'1'..=b'7', rest @ ..]
        if rest.len() > 8 && !rest.contains(&b'.'));
    is_bare_link
        || ["http://", "https://", "hanab.live/", "www."].iter().any(|s| text.starts_with(s))
}

fn unquoted(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || "\"<>\u{feff}".contains(c))
}

impl Replay {
    /// Reads a replay link, or just its text after `/replay-json/`, and replays its actions.
    ///
    /// # Errors
    ///
    /// Says that the link is cut off or damaged, or names an unknown variant id, a wrong deck or
    /// an illegal action.
    pub fn from_link(link: &str) -> Result<Self, ReadError> {
        decode(link, &Variants::default())
    }

    /// The link that opens this game on the site. It carries no names and no notes, and the site
    /// opens it only if it has an action: see [`for_site`](Self::for_site).
    ///
    /// # Errors
    ///
    /// Fails for a game that a link cannot hold.
    pub fn to_link(&self) -> Result<String, LinkError> {
        let deal = self.record.start();
        let (players, variant) = (deal.rules().players(), deal.rules().variant());
        let id = variant.id().ok_or(LinkError::UnknownVariantId)?;
        if !self.plays_alike_without_options() {
            return Err(LinkError::NeedsOptions);
        }
        let ranks = deal.deck().map(|card| card.rank).max().unwrap_or(RANKS);
        let card =
            |card: Card| char::from(ALPHABET[usize::from(card.suit * ranks + card.rank - 1)]);
        let deck: String = deal.deck().map(card).collect();
        let actions = encode_actions(self.record.actions()).ok_or(LinkError::Ending)?;
        let text: Vec<char> = format!("{players}1{ranks}{deck},{actions},{id}").chars().collect();
        let pieces: Vec<String> =
            text.chunks(LETTERS_BETWEEN_HYPHENS).map(String::from_iter).collect();
        Ok(format!("{PREFIX}{}", pieces.join("-")))
    }

    fn plays_alike_without_options(&self) -> bool {
        let deal = self.record.start();
        let setup = deal.rules().setup();
        let plain = Setup::new(setup.players).with_variant(setup.variant);
        let deck: Vec<Card> = deal.deck().collect();
        (setup.hand_size, setup.starting_player) == (plain.hand_size, plain.starting_player)
            && Rules::new(plain).and_then(|rules| Game::new(rules, &deck)).is_ok_and(|deal| {
                let mut record = Record::new(deal);
                self.record.actions().iter().all(|&action| record.push(action).is_ok())
                    && record.game().view().score() == self.record.game().view().score()
            })
    }
}

fn encode_actions(actions: &[Action]) -> Option<String> {
    let wires = || actions.iter().map(|&action| SiteAction::from(action));
    let kinds = || wires().map(|wire| wire.kind);
    let (lowest, highest) = (kinds().min().unwrap_or(0), kinds().max().unwrap_or(0));
    let letter = |number: i64| ALPHABET.get(usize::try_from(number).ok()?).map(|&b| char::from(b));
    let mut text = format!("{lowest}{highest}");
    for SiteAction { kind, target, value } in wires() {
        let weight = value.map_or(0, |value| value + 1);
        text.push(letter(weight * i64::from(highest - lowest + 1) + i64::from(kind - lowest))?);
        text.push(letter(target)?);
    }
    Some(text)
}

pub(super) fn decode(link: &str, variants: &Variants) -> Result<Replay, ReadError> {
    if link.len() > MAX_BYTES {
        return Err(ReadError::new(format_args!("a link has at most {MAX_BYTES} bytes")));
    }
    let link = unquoted(link);
    let text = match link.split_once(MARKER) {
        Some((_, text)) => text,
        None if link.contains('/') => {
            return Err(ReadError::new(
                "only a link with /replay-json/ holds its game; for any other, save the JSON of \
                 the site's /export/ page",
            ));
        }
        None => link,
    };
    let text =
        text.split(['#', '?']).next().unwrap_or(text).replace("%2C", ",").replace("%2c", ",");
    let text: String = text.chars().filter(|&c| c != '-' && !c.is_whitespace()).collect();
    // A fourth part repeats the deck as its seed.
    let mut parts = text.trim_end_matches('/').split(',');
    let (deck, actions, id) = match [parts.next(), parts.next(), parts.next()] {
        [Some(deck), Some(actions), Some(id)] if !id.is_empty() => (deck, actions, id),
        [_, None, _] => return Err(cut_off("in the deck")),
        [_, _, None] => return Err(cut_off("in the actions")),
        _ => return Err(cut_off("before the variant id")),
    };
    let id = id.parse().map_err(|_| damaged("its variant id is not a number"))?;
    let variant = variants.with_id(id).map_err(ReadError::new)?;
    let (players, deck) = decode_deck(deck.as_bytes())?;
    let rules = Rules::new(Setup::new(players).with_variant(variant)).map_err(ReadError::new)?;
    let deal = Game::new(rules, &deck)?;
    Replay::of_actions(deal, &decode_actions(actions.as_bytes())?)
}

fn decode_deck(part: &[u8]) -> Result<(u8, Vec<Card>), ReadError> {
    let [players @ b'0'..=b'9', lowest, highest, letters @ ..] = part else {
        return Err(damaged("it does not start with three digits"));
    };
    let ranks = digit_range(*lowest, *highest).ok_or_else(|| damaged("its ranks make no sense"))?;
    let card = |&letter| {
        let (suit, rank) = split(number(letter)?, &ranks);
        Ok(Card::new(suit, rank))
    };
    Ok((players - b'0', letters.iter().map(card).collect::<Result<_, ReadError>>()?))
}

fn decode_actions(part: &[u8]) -> Result<Vec<Action>, ReadError> {
    let no_types = || damaged("its actions do not start with their lowest and highest type");
    let [lowest, highest, letters @ ..] = part else { return Err(no_types()) };
    let kinds = digit_range(*lowest, *highest).ok_or_else(no_types)?;
    let (pairs, []) = letters.as_chunks() else {
        return Err(ReadError::new("the link is cut off or damaged: half an action is missing"));
    };
    let action = |&[first, target]: &[u8; 2]| {
        let (weight, kind) = split(number(first)?, &kinds);
        let value = weight.checked_sub(1).map(i64::from);
        SiteAction { kind, target: number(target)?.into(), value }.try_into()
    };
    pairs.iter().map(action).collect()
}

fn digit_range(lowest: u8, highest: u8) -> Option<RangeInclusive<u8>> {
    let is_range = lowest.is_ascii_digit() && highest.is_ascii_digit() && lowest <= highest;
    is_range.then(|| lowest - b'0'..=highest - b'0')
}

/// A letter holds two numbers, the second of them from a range.
fn split(number: u8, range: &RangeInclusive<u8>) -> (u8, u8) {
    let width = range.end() - range.start() + 1;
    (number / width, range.start() + number % width)
}

fn number(letter: u8) -> Result<u8, ReadError> {
    let place = ALPHABET.iter().position(|&known| known == letter);
    place.map(|place| place as u8).ok_or_else(|| damaged("it may hold only letters and digits"))
}

fn cut_off(place: &str) -> ReadError {
    ReadError::new(format_args!("the link is cut off {place}; copy all of it"))
}

fn damaged(fault: &str) -> ReadError {
    ReadError::new(format_args!("the link is damaged: {fault}"))
}
