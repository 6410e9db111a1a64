//! The game's two files and a disc image of them, built from the documented layout.

use std::sync::LazyLock;

use fm_hand_ai::duel::Roster;
use fm_hand_ai::{CardId, CardTable, CardType, Terrain};

static CARDS: LazyLock<CardTable> = LazyLock::new(CardTable::sample);

const EXECUTABLE_SECTOR: usize = 24;
const ARCHIVE_SECTOR: usize = 1000;
/// The start and length of each table and directory in an `.iso`: where damage matters.
pub const TABLES: [(usize, usize); 11] = {
    let (executable, archive) = (2048 * EXECUTABLE_SECTOR, 2048 * ARCHIVE_SECTOR);
    [
        (2048 * 16, 200),
        (2048 * 22, 160),
        (2048 * 23, 120),
        (executable + 0x811D4, 120),
        (executable + 0x81FF0, 360),
        (executable + 0x1C4A44, 2888),
        (executable + 0x1C6000, 0x2000),
        (archive + 0xB85000, 600),
        (archive + 0xB87800, 3200),
        (archive + 0xB97800, 20),
        (archive + 0xE99800 + 0x1800, 1444),
    ]
};
/// This card fuses with 300 others, which takes the long form of the count.
pub const PROMISCUOUS: u16 = 3;

const LETTERS: &str = " etaoinsrhl.dumcgywfpbk!AvI'TSM,DOWHYER<>GLCNB?P-FzKjUxq0V2J#1QZ\"35&/7X";

#[derive(Clone)]
pub struct Files {
    pub executable: Vec<u8>,
    pub archive: Vec<u8>,
}

pub fn put(file: &mut [u8], offset: usize, bytes: &[u8]) {
    file[offset..offset + bytes.len()].copy_from_slice(bytes);
}

pub fn put_words(file: &mut [u8], offset: usize, words: &[u16]) {
    put(file, offset, &words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>());
}

fn all_cards() -> impl Iterator<Item = CardId> {
    (1..=722).filter_map(CardId::new)
}

impl Files {
    /// The sample table, with blank dragons for all other cards. Jono is renamed Joey and holds
    /// nine cards, and Umi gives Fish 700. Each pool has the sample's cards.
    pub fn new() -> Self {
        let mut files = Self { executable: vec![0; 1_902_592], archive: vec![0; 15_600_000] };
        files.write_cards();
        files.write_duelists();
        files.write_recipes();
        files.write_fusions();
        files
    }

    fn write_name(&mut self, entry: usize, name: &str) {
        // The names lie beyond the pointers, where there is room for all at a fixed stride.
        let pointer = 0x6000 + 40 * entry;
        let mut text: Vec<_> = name.chars().map(|c| LETTERS.find(c).unwrap() as u8).collect();
        text.push(0xFF);
        put_words(&mut self.executable, 0x1C6000 + 2 * entry, &[pointer as u16]);
        put(&mut self.executable, 0x1C0800 + pointer, &text);
    }

    fn write_cards(&mut self) {
        for (index, id) in all_cards().enumerate() {
            let Some(card) = CARDS.card(id) else {
                self.write_name(index + 1, "Blank");
                continue;
            };
            let [first, second] = card.stars.map(|star| star.map_or(0, |star| star as u32 + 1));
            let [attack, defense] =
                [card.stats.attack, card.stats.defense].map(|stat| u32::from(stat / 10));
            let packed =
                attack | defense << 9 | second << 18 | first << 22 | (card.kind as u32) << 26;
            put(&mut self.executable, 0x1C4A44 + 4 * index, &packed.to_le_bytes());
            self.write_name(index + 1, &card.name);
        }
        self.executable[0x811D4 + 6 * CardType::Fish as usize + Terrain::Umi as usize - 1] = 70;
        self.executable[0x811D4 + 6 * CardType::Fairy as usize + 5] = -50_i8 as u8;
    }

    fn write_duelists(&mut self) {
        for duelist in Roster::original().duelists() {
            let (number, figures) = (usize::from(duelist.number), duelist.opponent);
            let (name, hand) =
                if number == 3 { ("Joey", 9) } else { (&*duelist.name, figures.hand_size) };
            self.write_name(0x328 + number, name);
            let lp = (figures.low_lp_threshold / 100) as u8;
            let lengths = [figures.max_fusion_length - 1, figures.max_improve_length];
            let percents = [figures.spell_probability, figures.attack_probability];
            let row = [&[hand, lp, figures.critical_deck_size][..], &lengths, &[7, 7], &percents];
            put(&mut self.executable, 0x81FF0 + 9 * number, &row.concat());
            let weights: Vec<_> = all_cards().map(|id| CARDS.card(id).map_or(0, |_| 16)).collect();
            put_words(&mut self.archive, 0xE99800 + 0x1800 * number, &weights);
        }
    }

    fn write_recipes(&mut self) {
        let mut equips = Vec::new();
        for equip in all_cards() {
            let takers: Vec<_> =
                all_cards().filter(|&monster| CARDS.fits(equip, monster)).collect();
            if !takers.is_empty() {
                equips.extend([equip.number(), takers.len() as u16]);
                equips.extend(takers.iter().map(|taker| taker.number()));
            }
        }
        put_words(&mut self.archive, 0xB85000, &equips);
        put_words(&mut self.archive, 0xB97800, &[675, 1, 1, 1, 380]);
    }

    fn write_fusions(&mut self) {
        let mut offset = 2 * 723;
        for card in all_cards() {
            let fusion =
                |partner: CardId| Some([partner.number(), CARDS.fusion(card, partner)?.number()]);
            let pairs: Vec<_> = match card.number() {
                PROMISCUOUS => (423..=722).map(|partner| [partner, partner - 1]).collect(),
                _ => all_cards().filter(|&partner| card <= partner).filter_map(fusion).collect(),
            };
            let mut list = match pairs.len() {
                0 => continue,
                count @ ..=255 => vec![count as u8],
                count => vec![0, (511 - count) as u8],
            };
            for numbers in pairs.chunks(2).map(<[_]>::concat) {
                list.push(
                    numbers.iter().rev().fold(0, |bits, number| bits << 2 | (number >> 8) as u8),
                );
                list.extend(
                    (0..4).map(|place| numbers.get(place).map_or(0, |&number| number as u8)),
                );
            }
            put_words(
                &mut self.archive,
                0xB87800 + 2 * usize::from(card.number()),
                &[offset as u16],
            );
            put(&mut self.archive, 0xB87800 + offset, &list);
            offset += list.len();
        }
    }

    /// An `.iso`, on which the executable has this name.
    pub fn iso(&self, executable: &str) -> Vec<u8> {
        let mut iso = vec![0; 2048 * ARCHIVE_SECTOR + self.archive.len().next_multiple_of(2048)];
        let dots = [record("\0", 22, 2048), record("\x01", 22, 2048)].concat();
        put(&mut iso, 2048 * 16, b"\x01CD001\x01");
        put(&mut iso, 2048 * 16 + 156, &record("\0", 22, 2048));
        let program = record(executable, EXECUTABLE_SECTOR, self.executable.len());
        put(&mut iso, 2048 * 22, &[&dots[..], &record("DATA", 23, 2048), &program].concat());
        let archive = record("WA_MRG.MRG;1", ARCHIVE_SECTOR, self.archive.len());
        put(&mut iso, 2048 * 23, &[dots, archive].concat());
        put(&mut iso, 2048 * EXECUTABLE_SECTOR, &self.executable);
        put(&mut iso, 2048 * ARCHIVE_SECTOR, &self.archive);
        iso
    }

    /// A `.bin` of raw sectors.
    pub fn bin(&self) -> Vec<u8> {
        let mut bin = Vec::new();
        for data in self.iso("SLUS_014.11;1").chunks(2048) {
            [&[0xAA; 24], data, &[0xAA; 280]]
                .into_iter()
                .for_each(|part| bin.extend_from_slice(part));
        }
        bin
    }
}

fn record(name: &str, sector: usize, size: usize) -> Vec<u8> {
    let mut record = vec![0; (33 + name.len()).next_multiple_of(2)];
    (record[0], record[32]) = (record.len() as u8, name.len() as u8);
    put(&mut record, 2, &(sector as u32).to_le_bytes());
    put(&mut record, 10, &(size as u32).to_le_bytes());
    put(&mut record, 33, name.as_bytes());
    record
}
