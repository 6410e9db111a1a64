//! Damage to a disc image of Forbidden Memories, which is too large to be an input itself.

use std::io::Cursor;
use std::sync::{LazyLock, Mutex};

use fm_hand_ai::GameData;
use fm_hand_ai::duel::{Deck, Duel, DuelSetup, Sensible};

/// The tests' image, as its blocks that are not blank. Each is an offset and then its bytes.
const SPARSE: &[u8] = include_bytes!("../../../fixtures/fm-hand-ai/examples/disc.sparse");
const BLOCKS: &[[u8; 4 + BLOCK_BYTES]] = SPARSE.as_chunks().0;
const BLOCK_BYTES: usize = 64;
const IMAGE_BYTES: usize = 18 << 20;

static IMAGE: LazyLock<Mutex<Vec<u8>>> = LazyLock::new(|| {
    let mut image = vec![0; IMAGE_BYTES];
    for block in BLOCKS {
        image[offset(block)..][..BLOCK_BYTES].copy_from_slice(&block[4..]);
    }
    Mutex::new(image)
});

fn offset(&[a, b, c, d, ..]: &[u8; 4 + BLOCK_BYTES]) -> usize {
    u32::from_le_bytes([a, b, c, d]) as usize
}

/// Each four bytes choose a block, a byte of it, and the bits to flip there.
pub fn run(damage: &[u8]) {
    let image = &mut *IMAGE.lock().expect("no earlier run panicked");
    let flip = |image: &mut [u8]| {
        for &[low, high, byte, bits] in damage.as_chunks().0 {
            let block = &BLOCKS[usize::from(u16::from_le_bytes([low, high])) % BLOCKS.len()];
            image[offset(block) + usize::from(byte) % BLOCK_BYTES] ^= bits;
        }
    };
    flip(image);
    let read = GameData::from_disc(Cursor::new(&image[..]));
    flip(image);
    let Ok(GameData { cards, roster, .. }) = read else { return };
    let all: Vec<_> = cards.iter().map(|card| card.id).take(40).collect();
    let deck = Deck::new(&all, &cards).expect("any forty cards are a deck");
    if let Ok(duel) = Duel::new(DuelSetup::new(roster.duelists()[0].clone(), deck), &cards) {
        duel.play(&mut Sensible::default(), 0, 0, &mut ()).expect("our own player keeps the rules");
    }
}
