//! The tables in the game's executable and in its archive.

use std::fmt::Display;

use tiebreak_core::ReadError;

use super::{card_type, star};
use crate::rules::error::no_such_card;
use crate::rules::{
    Card, CardId, CardTable, CardType, Duelist, Equip, Fusion, GameData, Ritual, Stats, TableSetup,
    Terrain, TerrainBoosts,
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

    fn card(&mut self) -> Result<CardId> {
        card_id(self.u16()?)
    }

    /// The card that heads the next entry of a list; `None` at the 0 that ends it.
    fn next_entry(&mut self) -> Result<Option<CardId>> {
        let number = self.u16()?;
        (number > 0).then(|| card_id(number)).transpose()
    }
}

fn card_id(number: u16) -> Result<CardId> {
    CardId::new(number).ok_or_else(|| no_such_card(number).into())
}

fn all_cards() -> impl Iterator<Item = CardId> {
    (1..=CardId::MAX).filter_map(CardId::new)
}

fn within<T>(file: &str, table: impl Display, read: Result<T>) -> Result<T> {
    read.map_err(|error| ReadError::at(format_args!("{file}, {table}"), error))
}

pub fn parse(executable: &[u8], archive: &[u8]) -> Result<GameData> {
    let mut setup = TableSetup {
        boosts: within(EXECUTABLE, "terrain boosts", boosts(executable))?,
        ..TableSetup::default()
    };
    for id in all_cards() {
        setup.cards.push(within(EXECUTABLE, format_args!("card {id}"), card(executable, id))?);
        setup.fusions.extend(within(
            ARCHIVE,
            format_args!("fusions of {id}"),
            fusions(archive, id),
        )?);
    }
    setup.equips = within(ARCHIVE, "equips", equips(archive))?;
    setup.rituals = within(ARCHIVE, "rituals", rituals(archive))?;
    let mut data = GameData::new(CardTable::new(setup).map_err(ReadError::from)?);
    for duelist in data.roster.duelists_mut() {
        let place = format!("opponent {}", duelist.number);
        within(EXECUTABLE, &place, update_duelist(executable, duelist))?;
        within(ARCHIVE, &place, add_pool(archive, duelist))?;
    }
    Ok(data)
}

fn card(executable: &[u8], id: CardId) -> Result<Card> {
    let packed = u32::from_le_bytes(Reader::at(executable, CARDS + 4 * id.index()).bytes()?);
    let bits = |lowest: u32, count: u32| (packed >> lowest & ((1 << count) - 1)) as u16;
    Ok(Card {
        id,
        name: name(executable, id.number().into())?,
        kind: card_type(bits(26, 5) as u8)?,
        stats: Stats { attack: 10 * bits(0, 9), defense: 10 * bits(9, 9) },
        stars: [star(bits(22, 4) as u8)?, star(bits(18, 4) as u8)?],
    })
}

fn name(executable: &[u8], entry: usize) -> Result<String> {
    let pointer = Reader::at(executable, NAME_POINTERS + 2 * entry).u16()?;
    let text = Reader::at(executable, NAMES + usize::from(pointer)).0;
    let length = text.iter().take(MAX_NAME_BYTES).position(|&byte| byte == END_OF_TEXT);
    let length = length.ok_or_else(|| ReadError::new("its name has no end"))?;
    let letter = |&byte: &u8| match ALPHABET.get(usize::from(byte)) {
        Some(b'_') | None => char::REPLACEMENT_CHARACTER,
        Some(&letter) => letter.into(),
    };
    Ok(text[..length].iter().map(letter).collect())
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
    // Nothing depends on a duelist's name, so one that cannot be read stays as it was.
    if let Ok(name) = name(executable, DUELIST_NAMES + number)
        && !name.trim().is_empty()
    {
        duelist.name = name;
    }
    duelist.opponent.check().map_err(ReadError::from)
}

fn add_pool(archive: &[u8], duelist: &mut Duelist) -> Result<()> {
    let mut table = Reader::at(archive, POOLS + POOL_STRIDE * usize::from(duelist.number));
    let weights = all_cards().map(|card| Ok((card, table.u16()?))).collect::<Result<Vec<_>>>()?;
    duelist.offer_pool(weights).map_err(ReadError::from)
}

fn equips(archive: &[u8]) -> Result<Vec<Equip>> {
    let mut table = Reader::between(archive, EQUIPS, FUSIONS);
    let mut equips = Vec::new();
    while let Some(card) = table.next_entry()? {
        for _ in 0..table.u16()? {
            equips.push(Equip { card, monster: table.card()? });
        }
    }
    Ok(equips)
}

fn rituals(archive: &[u8]) -> Result<Vec<Ritual>> {
    let mut table = Reader::between(archive, RITUALS, RITUALS_END);
    let mut rituals = Vec::new();
    while let Some(card) = table.next_entry()? {
        let materials = [table.card()?, table.card()?, table.card()?];
        rituals.push(Ritual { card, materials, result: table.card()? });
    }
    Ok(rituals)
}

/// The fusions that are filed under one card.
fn fusions(archive: &[u8], card: CardId) -> Result<Vec<Fusion>> {
    let offset = Reader::at(archive, FUSIONS + 2 * usize::from(card.number())).u16()?;
    let mut fusions = Vec::new();
    if offset == 0 {
        return Ok(fusions);
    }
    let mut list = Reader::between(archive, FUSIONS + usize::from(offset), RITUALS);
    let count = match list.u8()? {
        0 => 511 - u16::from(list.u8()?),
        count => count.into(),
    };
    let mut high_bits = 0;
    for index in 0..count {
        // One byte holds bits 8 and 9 of the next four numbers, which make two fusions.
        if index % 2 == 0 {
            high_bits = list.u8()?;
        }
        let mut next_card = || {
            let number = u16::from_le_bytes([list.u8()?, high_bits & 0b11]);
            high_bits >>= 2;
            card_id(number)
        };
        let (partner, result) = (next_card()?, next_card()?);
        // The game looks a pair up under its lower card, so it would never find this otherwise.
        if card <= partner {
            fusions.push(Fusion { materials: [card, partner], result });
        }
    }
    Ok(fusions)
}

impl GameData {
    /// Reads the contents of `SLUS_014.11` and `WA_MRG.MRG`: cards, names, fusions, equips,
    /// rituals, terrain boosts, deck pools and the opponents' figures.
    ///
    /// # Errors
    ///
    /// Names the file and the table that is cut short or holds what the game could not use.
    pub fn from_game_files(
        executable: &[u8],
        archive: &[u8],
    ) -> std::result::Result<Self, ReadError> {
        parse(executable, archive)
    }
}
