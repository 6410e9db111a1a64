//! Reading the game's own files.

use std::cell::RefCell;
use std::io::Cursor;
use std::sync::LazyLock;

use fm_hand_ai::duel::{Deck, DeckSource, Duel, DuelSetup, Rank, Roster, Scorecard, Sensible};
use fm_hand_ai::{CardId, GameData, Monster, Terrain, api};
use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use proptest::{collection, sample};

use crate::image::{Files, PROMISCUOUS, TABLES, put, put_words};
use crate::scene::{CARDS, deck, duelist, id, seeded_runs};

static FILES: LazyLock<Files> = LazyLock::new(Files::new);
static DATA: LazyLock<GameData> =
    LazyLock::new(|| GameData::from_game_files(&FILES.executable, &FILES.archive).unwrap());

fn refusal(image: &[u8]) -> String {
    GameData::from_disc(Cursor::new(image)).unwrap_err().to_string()
}

#[test]
fn cards_and_recipes_are_read() {
    let cards = &DATA.cards;
    for a in CARDS.iter() {
        assert_eq!(cards.card(a.id), Some(a));
        assert_eq!(cards.ritual(a.id), CARDS.ritual(a.id));
        for (a, b) in CARDS.iter().map(|b| (a.id, b.id)) {
            assert_eq!(
                (cards.fusion(a, b), cards.fits(a, b)),
                (CARDS.fusion(a, b), CARDS.fits(a, b))
            );
        }
    }
    let [many, last] = [PROMISCUOUS, 722].map(|number| CardId::new(number).unwrap());
    assert_eq!(cards.fusion(last, many), CardId::new(721));
    let on = |name, terrain| cards.true_stats(Monster::new(id(name)), terrain).unwrap().attack;
    assert_eq!([on("Great White", Terrain::Umi), on("Petit Angel", Terrain::Yami)], [2300, 100]);
}

#[test]
fn opponents_and_pools_are_read() {
    for original in Roster::original().duelists() {
        let mut expected = duelist(&original.name);
        if original.name == "Jono" {
            (expected.name, expected.opponent.hand_size) = ("Joey".into(), 9);
        }
        assert_eq!(DATA.roster.find(&original.name), Ok(&expected));
    }
    assert_eq!(DATA.roster.find("39").unwrap().deck, Some(DeckSource::Mirror));
}

#[test]
fn every_packaging_gives_the_same_data() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, bytes: &[u8]| {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, bytes).unwrap();
        path
    };
    write("files/slus_014.11", &FILES.executable);
    assert!(GameData::load(folder.path().join("files")).unwrap_err().message().contains("WA_MRG"));
    write("files/DATA/WA_MRG.MRG", &FILES.archive);
    let paths = [
        write("my mod.bin", &FILES.bin()),
        write("game.cue", b"FILE \"my mod.bin\" BINARY\r\n  TRACK 01 MODE2/2352\r\n"),
        write("game.iso", &FILES.iso("SLUS_014.11;1")),
        folder.path().join("files"),
    ];
    for path in paths {
        let heap = allocation_counter::measure(|| assert!(GameData::load(&path).unwrap() == *DATA));
        assert!(heap.bytes_max < 25 << 20, "{} took {} bytes", path.display(), heap.bytes_max);
    }
}

#[test]
fn a_truncated_image_and_another_games_disc_are_refused() {
    let bin = FILES.bin();
    assert!(refusal(&bin[..bin.len() - 5000]).starts_with("the disc image is truncated"));
    assert!(refusal(&bin[..40_000]).starts_with("the disc image is truncated"));
    assert!(refusal(&bin[..1000]).starts_with("not a disc image, or a truncated one"));
    assert_eq!(
        refusal(&FILES.iso("SLUS_005.94;1")),
        "not the North American disc of Forbidden Memories: it has no SLUS_014.11 \
         (found: DATA, SLUS_005.94)"
    );
    let short = GameData::from_game_files(&FILES.executable, &FILES.archive[..15_000_000]);
    assert!(
        short
            .unwrap_err()
            .to_string()
            .starts_with("WA_MRG.MRG, opponent 1: the table is cut short")
    );
}

#[test]
fn no_damage_makes_the_reader_or_a_duel_panic_or_hang() {
    let place = sample::select(&TABLES).prop_flat_map(|(start, length)| start..start + length);
    let damage = (
        collection::vec((place, 1..=255_u8), 1..4),
        prop_oneof![9 => Just(0), 1 => 0..17_000_000_usize],
    );
    let iso = RefCell::new(FILES.iso("SLUS_014.11;1"));
    let outcome = TestRunner::new(seeded_runs(150)).run(&damage, |(flips, cut)| {
        let iso = &mut *iso.borrow_mut();
        flips.iter().for_each(|&(at, mask)| iso[at] ^= mask);
        let read = GameData::from_disc(Cursor::new(&iso[..iso.len() - cut]));
        flips.iter().for_each(|&(at, mask)| iso[at] ^= mask);
        if let Ok(GameData { cards, roster, .. }) = read {
            let deck = Deck::new(deck().cards(), &cards).unwrap();
            let setup = DuelSetup::new(roster.duelists()[0].clone(), deck);
            let Ok(duel) = Duel::new(setup, &cards) else { return Ok(()) };
            prop_assert!(
                (0..5).all(|game| duel.play(&mut Sensible::default(), 0, game, &mut ()).is_ok())
            );
        }
        Ok(())
    });
    outcome.unwrap();
}

/// The fuzzer starts from this image, which it reads as its blocks of 64 bytes that are not blank,
/// each after its offset.
#[test]
fn the_fuzzers_copy_of_the_image_is_current() {
    let iso = FILES.iso("SLUS_014.11;1");
    let blocks = (0_u32..).step_by(64).zip(iso.chunks(64)).filter(|(_, block)| *block != [0; 64]);
    let sparse: Vec<_> =
        blocks.flat_map(|(at, block)| [&at.to_le_bytes(), block].concat()).collect();
    let kept =
        concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures/fm-hand-ai/examples/disc.sparse");
    let fresh = concat!(env!("CARGO_TARGET_TMPDIR"), "/disc.sparse");
    std::fs::write(fresh, &sparse).unwrap();
    assert!(std::fs::read(kept).is_ok_and(|kept| kept == sparse), "copy {fresh} to {kept}");
}

fn modded(change: impl FnOnce(&mut Files)) -> GameData {
    let mut files = FILES.clone();
    change(&mut files);
    GameData::from_game_files(&files.executable, &files.archive).unwrap()
}

#[test]
fn a_mods_colours_over_reads_drops_and_ranks_are_read() {
    let block = 0xE99800 + 0x1800 * 7;
    let data = modded(|files| {
        put(&mut files.executable, 0x1C0800 + 0x6000 + 40, &[0xF8, 0x0A, 3, 1, 2, 0xFF]);
        put_words(&mut files.archive, 0xB87800 + 2 * 5, &[0xF000]);
        put(&mut files.archive, 0xB87800 + 0xF000, &[1, 0, 6, 7, 8, 9]);
        put_words(&mut files.archive, block + 0x111C + 2 * 721, &[2048]);
        put_words(&mut files.archive, block + 0x16D0, &[100, -50_i16 as u16]);
    });
    let card = |number| CardId::new(number).unwrap();
    assert_eq!(data.cards.name(card(1)), Some("et"));
    assert_eq!(data.cards.fusion(card(5), card(8)), Some(card(9)));
    let seto = data.roster.find("Seto").unwrap();
    assert_eq!(seto.drops.as_ref().unwrap()[2].weights(), [(card(722), 2048)]);
    assert_eq!(Rank::of(seto.rank_table.score(&Scorecard::default())), Rank::STec);
}

#[test]
fn a_broken_opponent_is_an_error_only_for_that_opponent() {
    let data = modded(|files| {
        files.executable[0x81FF0 + 9 * 2 + 3] = 6;
        put_words(&mut files.archive, 0xE99800 + 0x1800 * 4, &[2048]);
    });
    let duel = |opponent: &str| {
        let mut request = api::DuelRequest::default();
        (request.opponent, request.games) = (opponent.into(), 1);
        api::duel(&data, &deck(), &request, &mut ()).map_err(|error| error.to_string())
    };
    assert!(duel("2").unwrap_err().starts_with("opponent.max_fusion_length"));
    assert!(duel("4").unwrap_err().contains("pool of 1 different cards"));
    let all = duel("all").unwrap();
    assert_eq!((all.opponents.len(), all.warnings.len()), (37, 2));
}
