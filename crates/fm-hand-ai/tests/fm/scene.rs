//! Positions on the sample table, written and read back in words.

use std::sync::LazyLock;

use fm_hand_ai::duel::{Deck, DeckSource, Duelist, Pool, Roster, Stance};
use fm_hand_ai::{
    CardId, CardTable, Explanation, Monster, Opponent, Play, Position, Row, Rules, Setup, Terrain,
    ThreeWayChoice,
};
use proptest::test_runner::{Config, RngSeed};

pub static CARDS: LazyLock<CardTable> = LazyLock::new(CardTable::sample);

pub const COMBO: ThreeWayChoice =
    ThreeWayChoice { find_best_combo: 100, improve_monster: 0, set_magic: 0 };
pub const IMPROVE: ThreeWayChoice =
    ThreeWayChoice { find_best_combo: 0, improve_monster: 100, set_magic: 0 };
pub const MAGIC: ThreeWayChoice =
    ThreeWayChoice { find_best_combo: 0, improve_monster: 0, set_magic: 100 };
pub const FIVE_SPELLS: &str = "Sparks, Sparks, Sparks, Sparks, Sparks";

pub fn seeded_runs(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn id(name: &str) -> CardId {
    CARDS.find(name).unwrap()
}

fn items(list: &str) -> impl Iterator<Item = &str> {
    list.split(',').map(str::trim).filter(|item| !item.is_empty())
}

pub fn ids(list: &str) -> Vec<CardId> {
    items(list).map(id).collect()
}

fn row<T>(list: &str, parse: impl Fn(&str) -> T) -> Row<T> {
    let mut row = Row::default();
    for (zone, item) in row.0.iter_mut().zip(items(list)) {
        *zone = (item != "-").then(|| parse(item));
    }
    row
}

pub fn spells(list: &str) -> Row<CardId> {
    row(list, id)
}

/// `-` is an empty zone, `?Zanki` is face-down, `Zanki/500` has a modifier, and `=Zanki` defends.
pub fn monsters(list: &str) -> Row<Monster> {
    row(list, |item| {
        let (name, modifier) = item.split_once('/').unwrap_or((item, "0"));
        let mut monster = Monster::new(id(name.trim_start_matches(['?', '='])));
        monster.modifier = modifier.parse().unwrap();
        monster.face_down = name.contains('?');
        if name.contains('=') {
            monster.stance = Stance::Defense;
        }
        monster
    })
}

/// One of the original duelists, with a pool of every card in the sample.
pub fn duelist(name: &str) -> Duelist {
    let mut duelist = Roster::original().find(name).unwrap().clone();
    let pool = Pool::new(CARDS.iter().map(|card| (card.id, 16))).unwrap();
    duelist.deck.get_or_insert(DeckSource::Pool(pool));
    duelist
}

pub const DECK: &str = "Baby Dragon, Time Wizard, Zanki, Battle Ox, Thunder Dragon, Kuriboh, \
                        Oscillo Hero #2, Blue-eyes White Dragon, Ultimate Dragon, Megamorph, \
                        Raigeki, Bear Trap, Mountain, Swords of Revealing Light";

/// Three of each of `DECK`, but one of the last.
pub fn deck() -> Deck {
    let list: Vec<_> = ids(DECK).into_iter().flat_map(|card| [card; 3]).take(40).collect();
    Deck::new(&list, &CARDS).unwrap()
}

#[derive(Clone)]
pub struct Scene(pub Setup);

pub fn against(opponent: &str, hand: &str) -> Scene {
    // Most tests are of the guide as it is written.
    Scene(Setup::new(Opponent::named(opponent).unwrap(), ids(hand)))
        .with(|setup| setup.rules = Rules::Spec)
}

/// Seto, who has a hand of ten and long combos, who always makes the same choice.
pub fn always(choice: ThreeWayChoice, hand: &str) -> Scene {
    against("Seto", hand).with(|setup| {
        setup.opponent.total_domination = choice;
        setup.opponent.lacks_total_domination = choice;
    })
}

impl Scene {
    pub fn with(&self, change: impl FnOnce(&mut Setup)) -> Self {
        let mut scene = self.clone();
        change(&mut scene.0);
        scene
    }

    pub fn own(&self, list: &str) -> Self {
        self.with(|setup| setup.board.ai.monsters = monsters(list))
    }

    pub fn facing(&self, list: &str) -> Self {
        self.with(|setup| setup.board.player.monsters = monsters(list))
    }

    pub fn full_spell_row(&self) -> Self {
        self.with(|setup| setup.board.ai.spells = spells(FIVE_SPELLS))
    }

    pub fn player_has_a_set_card(&self) -> Self {
        self.with(|setup| setup.board.player.spells = spells("Fake Trap"))
    }

    pub fn on(&self, terrain: Terrain) -> Self {
        self.with(|setup| setup.board.terrain = terrain)
    }

    pub fn deck(&self, count: u8) -> Self {
        self.with(|setup| setup.deck_size = count)
    }

    pub fn game_code(&self) -> Self {
        self.with(|setup| setup.rules = Rules::GameCode)
    }

    pub fn position(&self) -> Position {
        Position::new(self.0.clone(), &CARDS).unwrap()
    }

    /// Such as `play 0+2 @0`, or `7/10 play 1 @0, 3/10 set 3 @0`.
    pub fn odds(&self) -> String {
        let odds = self.position().odds(&mut ());
        let entry = |(play, chance): &(Play, _)| match odds.len() {
            1 => words(*play),
            _ => format!("{chance} {}", words(*play)),
        };
        odds.iter().map(entry).collect::<Vec<_>>().join(", ")
    }

    pub fn why(&self) -> String {
        let mut why = Explanation::new();
        self.position().odds(&mut why);
        why.to_string()
    }
}

fn words(play: Play) -> String {
    let slots: Vec<_> = play.slots().iter().map(|slot| slot.index().to_string()).collect();
    let slots = slots.join("+");
    match play {
        Play::Activate(_) => format!("activate {slots}"),
        Play::Summon(_, zone) => format!("play {slots} @{}", zone.index()),
        Play::Set(_, zone) => format!("set {slots} @{}", zone.index()),
        Play::SoftLock => "soft lock".into(),
        other => format!("{other:?}"),
    }
}
