//! The tables in the game's executable and in its archive.

use std::array::from_fn;
use std::fmt::Display;

use tiebreak_core::ReadError;

use super::recipes::Recipes;
use super::{card_type, star};
use crate::rules::{
    Card, CardId, CardTable, CardType, Duelist, GameData, RankTable, Stats, Terrain, TerrainBoosts,
};

pub const EXECUTABLE: &str = "SLUS_014.11";
pub const ARCHIVE: &str = "WA_MRG.MRG";
/// No table lies past so many bytes of each file.
pub const EXECUTABLE_BYTES: usize = NAMES + 0x10000 + MAX_NAME_BYTES;
pub const ARCHIVE_BYTES: usize = POOLS + POOL_STRIDE * 40;

// Offsets in the executable.
const BOOSTS: usize = 0x811D4;
const FIGURES: usize = 0x81FF0;
const NAMES: usize = 0x1C0800;
const CARDS: usize = 0x1C4A44;
const NAME_POINTERS: usize = 0x1C6000;
/// The duelists' names come this far along in the pointers.
const DUELIST_NAMES: usize = 0x328;

// Offsets in the archive. Each terrain has its own copy of the first three; this is the first.
const EQUIPS: usize = 0xB85000;
const FUSIONS: usize = 0xB87800;
const RITUALS: usize = 0xB97800;
const RITUALS_END: usize = RITUALS + 0x800;
const POOLS: usize = 0xE99800;
const POOL_STRIDE: usize = 0x1800;
const POOL_BYTES: usize = 0x5B4;

/// The letter for each byte of the game's text, with `_` where none is known.
const ALPHABET: &[u8] =
    br##" etaoinsrhl.dumcgywfpbk!AvI'TSM,DOWHYER<>GLCNB?P-FzKjUxq0V2J#1QZ"35&/7X_:_4)(_6$*>__<a+8_9_%"##;
const END_OF_TEXT: u8 = 0xFF;
const MAX_NAME_BYTES: usize = 256;

type Result<T> = std::result::Result<T, ReadError>;

/// Little-endian numbers from the front of a table.
struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn at(bytes: &'a [u8], offset: usize) -> Self {
        Self(bytes.get(offset..).unwrap_or_default())
    }

    /// A table that may not run into the one that starts at `end`.
    fn between(bytes: &'a [u8], offset: usize, end: usize) -> Self {
        Self::at(&bytes[..end.min(bytes.len())], offset)
    }

    fn bytes<const N: usize>(&mut self) -> Result<[u8; N]> {
        let cut_short =
            || ReadError::new("the table is cut short; the file is truncated or damaged");
        let (first, rest) = self.0.split_first_chunk().ok_or_else(cut_short)?;
        self.0 = rest;
        Ok(*first)
    }

    fn u8(&mut self) -> Result<u8> {
        self.bytes().map(u8::from_le_bytes)
    }

    fn u16(&mut self) -> Result<u16> {
        self.bytes().map(u16::from_le_bytes)
    }

    fn words<const N: usize>(&mut self) -> Result<[u16; N]> {
        let mut words = [0; N];
        words.iter_mut().try_for_each(|word| self.u16().map(|read| *word = read))?;
        Ok(words)
    }
}

fn within<T>(file: &str, table: impl Display, read: Result<T>) -> Result<T> {
    read.map_err(|error| ReadError::at(format_args!("{file}, {table}"), error))
}

pub fn parse(executable: &[u8], archive: &[u8]) -> Result<GameData> {
    let mut recipes = Recipes::default();
    recipes.setup.boosts = within(EXECUTABLE, "terrain boosts", boosts(executable))?;
    for id in CardId::all() {
        recipes.setup.cards.push(within(
            EXECUTABLE,
            format_args!("card {id}"),
            card(executable, id),
        )?);
        within(
            ARCHIVE,
            format_args!("fusions of {id}"),
            add_fusions(archive, id.number(), &mut recipes),
        )?;
    }
    within(ARCHIVE, "equips", add_equips(archive, &mut recipes))?;
    within(ARCHIVE, "rituals", add_rituals(archive, &mut recipes))?;
    let mut data = GameData::new(CardTable::new(recipes.setup)?);
    for duelist in data.roster.duelists_mut() {
        let place = format!("opponent {}", duelist.number);
        within(EXECUTABLE, &place, update_duelist(executable, duelist))?;
        within(ARCHIVE, &place, add_pools(archive, duelist))?;
    }
    Ok(data)
}

fn card(executable: &[u8], id: CardId) -> Result<Card> {
    let packed = u32::from_le_bytes(Reader::at(executable, CARDS + 4 * id.index()).bytes()?);
    let bits = |lowest: u32, count: u32| (packed >> lowest & ((1 << count) - 1)) as u16;
    Ok(Card {
        id,
        name: name(executable, id.number().into())?.unwrap_or_else(|| format!("Card {id}")),
        kind: card_type(bits(26, 5) as u8),
        stats: Stats { attack: 10 * bits(0, 9), defense: 10 * bits(9, 9) },
        stars: [bits(22, 4), bits(18, 4)].map(|number| star(number as u8)),
    })
}

/// Nothing depends on a name, so one that is blank or has no end is only `None`.
fn name(executable: &[u8], entry: usize) -> Result<Option<String>> {
    let pointer = Reader::at(executable, NAME_POINTERS + 2 * entry).u16()?;
    let (mut text, mut name) =
        (Reader::at(executable, NAMES + usize::from(pointer)).0, String::new());
    while name.len() < MAX_NAME_BYTES {
        text = match text {
            [] => break,
            [END_OF_TEXT, ..] => return Ok(Some(name).filter(|name| !name.trim().is_empty())),
            [0xF8, 0x0A, _colour, rest @ ..] => rest,
            [byte, rest @ ..] => {
                let letter = ALPHABET.get(usize::from(*byte)).filter(|&&letter| letter != b'_');
                name.push(letter.map_or(char::REPLACEMENT_CHARACTER, |&letter| letter.into()));
                rest
            }
        };
    }
    Ok(None)
}

fn boosts(executable: &[u8]) -> Result<TerrainBoosts> {
    let mut table = Reader::at(executable, BOOSTS);
    let mut boosts = TerrainBoosts::default();
    for kind in CardType::ALL.iter().copied().filter(|kind| kind.is_monster()) {
        for &terrain in &Terrain::ALL[1..] {
            boosts.set(terrain, kind, 10 * i16::from(table.u8()?.cast_signed()));
        }
    }
    Ok(boosts)
}

fn update_duelist(executable: &[u8], duelist: &mut Duelist) -> Result<()> {
    let number = usize::from(duelist.number);
    let [hand, low_lp, critical, fusion, improve, _, _, spell, attack] =
        Reader::at(executable, FIGURES + 9 * number).bytes()?;
    let opponent = &mut duelist.opponent;
    opponent.hand_size = hand;
    opponent.low_lp_threshold = 100 * u16::from(low_lp);
    opponent.critical_deck_size = critical;
    opponent.max_fusion_length = fusion.saturating_add(1);
    opponent.max_improve_length = improve;
    opponent.spell_probability = spell;
    opponent.attack_probability = attack;
    if let Some(name) = name(executable, DUELIST_NAMES + number)? {
        duelist.name = name;
    }
    Ok(())
}

/// Four pools and the table of ranks lie one after another.
fn add_pools(archive: &[u8], duelist: &mut Duelist) -> Result<()> {
    let start = POOLS + POOL_STRIDE * usize::from(duelist.number);
    let table = |index| Reader::at(archive, start + index * POOL_BYTES);
    let pool = |index| {
        table(index)
            .words::<{ CardId::COUNT }>()
            .map(|weights| CardId::all().zip(weights).collect())
    };
    duelist.offer_pools([pool(0)?, pool(1)?, pool(2)?, pool(3)?]);
    let words: [u16; 100] = table(4).words()?;
    if words != [0; 100] {
        let step =
            |index: usize| (words[2 * index].cast_signed(), words[2 * index + 1].cast_signed());
        duelist.rank_table = RankTable(from_fn(|row| from_fn(|column| step(5 * row + column))));
    }
    Ok(())
}

fn add_equips(archive: &[u8], recipes: &mut Recipes) -> Result<()> {
    let mut table = Reader::between(archive, EQUIPS, FUSIONS);
    while let card @ 1.. = table.u16()? {
        for _ in 0..table.u16()? {
            recipes.add_equip(card, table.u16()?);
        }
    }
    Ok(())
}

fn add_rituals(archive: &[u8], recipes: &mut Recipes) -> Result<()> {
    let mut table = Reader::between(archive, RITUALS, RITUALS_END);
    while let card @ 1.. = table.u16()? {
        let [a, b, c, result] = table.words()?;
        recipes.add_ritual([card, a, b, c, result]);
    }
    Ok(())
}

/// Adds the fusions that are filed under one card.
fn add_fusions(archive: &[u8], card: u16, recipes: &mut Recipes) -> Result<()> {
    let offset = Reader::at(archive, FUSIONS + 2 * usize::from(card)).u16()?;
    if offset == 0 {
        return Ok(());
    }
    let mut list = Reader::at(archive, FUSIONS + usize::from(offset));
    let count = match list.u8()? {
        0 => 511 - u16::from(list.u8()?),
        count => count.into(),
    };
    // The game tests both fusions of a group, even where the count leaves the second one out.
    for _ in 0..count.div_ceil(2) {
        let [high_bits, low_bytes @ ..] = list.bytes::<5>()?;
        let [a, b, c, d] = from_fn(|index| {
            u16::from_le_bytes([low_bytes[index], high_bits >> (2 * index) & 0b11])
        });
        recipes.add_listed(card, [a, b]);
        recipes.add_listed(card, [c, d]);
    }
    Ok(())
}

impl GameData {
    /// Reads the contents of `SLUS_014.11` and `WA_MRG.MRG`: cards, names, fusions, equips,
    /// rituals, terrain boosts, and each opponent's figures, pools and table of ranks.
    ///
    /// # Errors
    ///
    /// Names the file and the table that is cut short. What a mod has broken in one
    /// opponent is only refused by a question about that opponent.
    pub fn from_game_files(
        executable: &[u8],
        archive: &[u8],
    ) -> std::result::Result<Self, ReadError> {
        parse(executable, archive)
    }
}
