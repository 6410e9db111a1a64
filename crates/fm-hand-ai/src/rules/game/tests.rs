//! Each rule of the duel, on the sample table. It is the player's second turn unless a test says.

use std::sync::LazyLock;

use super::*;
use crate::rules::{Monster, Placement, Row, Slot, Slots, Stance, Star, Zone};

static CARDS: LazyLock<CardTable> = LazyLock::new(CardTable::sample);

static BRIEFING: LazyLock<Briefing> = LazyLock::new(|| Briefing {
    opponent: Opponent::named("Jono").unwrap(),
    source: DeckSource::Mirror,
    deck: [id("Petit Angel"); DECK_SIZE],
    rules: Rules::GameCode,
    rulings: Rulings::default(),
});

const FIRST: Zone = Zone::ALL[0];
const SECOND: Zone = Zone::ALL[1];

fn id(name: &str) -> CardId {
    CARDS.find(name).unwrap()
}

fn up(name: &str) -> Monster {
    Monster::new(id(name))
}

fn guarding(name: &str) -> Monster {
    Monster { stance: Stance::Defense, face_down: true, ..up(name) }
}

fn modified(name: &str, modifier: i16) -> Monster {
    Monster { modifier, ..up(name) }
}

fn row<T: Copy>(items: &[T]) -> Row<T> {
    Row(std::array::from_fn(|zone| items.get(zone).copied()))
}

/// Both decks start with these cards, and no turn has begun.
fn dealt(top: &[&str]) -> Game<'static> {
    let deck = std::array::from_fn(|place| id(top.get(place).unwrap_or(&"Petit Angel")));
    Game::new(&CARDS, &BRIEFING, &Deal { player: deck, ai: deck }, Terrain::Normal)
}

fn game(hand: &[&str], own: &[Monster], theirs: &[Monster]) -> Game<'static> {
    let mut game = Game { turn: 1, ..dealt(hand) };
    game.begin_turn(&mut ());
    (game.field.board.player.monsters, game.field.board.ai.monsters) = (row(own), row(theirs));
    game
}

fn slots(indices: &[u8]) -> Slots {
    indices.iter().fold(Slots::EMPTY, |slots, &index| slots.then(Slot(index)).unwrap())
}

impl Game<'_> {
    fn against_traps(mut self, traps: &[&str]) -> Self {
        self.field.board.ai.spells = row(&traps.iter().map(|name| id(name)).collect::<Vec<_>>());
        self
    }

    fn playing(mut self, play: Play) -> Self {
        if let Some(arrival) = self.play(play, &mut ()).unwrap() {
            self.field.settle(arrival, Placement::default(), &mut ());
        }
        self
    }

    fn activating(self) -> Self {
        self.playing(Play::Activate(Slot(0)))
    }

    fn strike(&mut self) -> Result<(), IllegalAction> {
        let target = self.field.board[self.field.seat.other()].monsters[FIRST].map(|_| FIRST);
        self.act(Action::Attack { attacker: FIRST, target }, &mut ()).map(drop)
    }

    fn attacking(mut self) -> Self {
        self.strike().unwrap();
        self
    }

    /// Life points and monsters, the player's first.
    fn score(&self) -> [(u16, usize); 2] {
        Seat::ALL.map(|seat| (self.field.board[seat].lp, self.field.board[seat].monsters.count()))
    }

    fn own(&self) -> Monster {
        self.field.board.player.monsters[FIRST].unwrap()
    }
}

fn combined(hand: &[&str], own: &[Monster]) -> (CardId, i16) {
    let all: Vec<u8> = (0..hand.len() as u8).collect();
    let result = game(hand, own, &[]).playing(Play::Summon(slots(&all), FIRST)).own();
    (result.card, result.modifier)
}

#[test]
fn a_fusion_works_in_either_order_and_loses_modifiers() {
    let dragon = (id("Thousand Dragon"), 0);
    assert_eq!(combined(&["Time Wizard", "Baby Dragon"], &[]), dragon);
    assert_eq!(combined(&["Time Wizard"], &[modified("Baby Dragon", 500)]), dragon);
}

#[test]
fn an_equip_works_in_either_order_and_megamorph_counts_double() {
    assert_eq!(combined(&["Legendary Sword", "Zanki"], &[]), (id("Zanki"), 500));
    assert_eq!(combined(&["Megamorph"], &[modified("Zanki", 500)]), (id("Zanki"), 1500));
}

#[test]
fn in_a_failure_a_monster_survives_a_spell_and_otherwise_the_later_card() {
    assert_eq!(combined(&["Raigeki"], &[modified("Zoa", 500)]), (id("Zoa"), 500));
    assert_eq!(combined(&["Raigeki", "Zoa"], &[]), (id("Zoa"), 0));
    assert_eq!(combined(&["Kuriboh"], &[modified("Zoa", 500)]), (id("Kuriboh"), 0));
}

#[test]
fn a_spell_left_at_the_end_is_used_at_once() {
    let fused = game(&["Sparks", "Sparks"], &[], &[]).playing(Play::Summon(slots(&[0, 1]), FIRST));
    assert_eq!(fused.score(), [(8000, 0), (7900, 0)]);
}

#[test]
fn a_trap_on_top_of_a_set_card_is_lost_with_it() {
    let mut game = game(&["Bear Trap"], &[], &[]);
    game.field.board.player.spells = row(&[id("Sogen")]);
    assert!(game.playing(Play::Set(Slot(0), FIRST)).field.board.player.spells.is_empty());
}

#[test]
fn a_single_monster_lands_face_down_and_a_combination_face_up() {
    let start = || game(&["Zanki", "Megamorph"], &[], &[]);
    let alone = start().playing(Play::Summon(slots(&[0]), FIRST)).own();
    assert_eq!((alone.face_down, alone.star), (true, Some(Star::Uranus)));
    assert!(!start().playing(Play::Summon(slots(&[0, 1]), FIRST)).own().face_down);
    let mut chosen = start();
    let arrival = chosen.play(Play::Summon(slots(&[0]), FIRST), &mut ()).unwrap().unwrap();
    chosen.field.settle(arrival, Placement { second_star: true, face_up: true }, &mut ());
    assert_eq!((chosen.own().face_down, chosen.own().star), (false, Some(Star::Jupiter)));
}

#[test]
fn a_set_equip_keeps_its_monsters_star() {
    let mut game = game(&[], &[Monster { star: Some(Star::Jupiter), ..up("Zanki") }], &[]);
    game.field.board.player.spells = row(&[id("Legendary Sword")]);
    assert_eq!(game.act(Action::Equip { spell: FIRST, monster: FIRST }, &mut ()), Ok(None));
    assert_eq!((game.own().modifier, game.own().star), (500, Some(Star::Jupiter)));
    assert!(game.field.board.player.spells.is_empty());
}

#[test]
fn an_equip_gives_no_second_attack_even_to_a_monster_without_a_star() {
    let mut game = game(&[], &[up("Zanki")], &[]).attacking();
    game.field.board.player.spells = row(&[id("Legendary Sword")]);
    assert_eq!(game.act(Action::Equip { spell: FIRST, monster: FIRST }, &mut ()), Ok(None));
    assert_eq!(game.strike(), Err(IllegalAction::HasAttacked(FIRST)));
}

#[test]
fn a_look_ahead_card_changes_places_with_the_first_spare_held_card() {
    let top = ["Baby Dragon", "Umi", "Yami", "Forest", "Sogen", "Sparks", "Time Wizard", "Zoa"];
    let game = dealt(&top).playing(Play::Summon(slots(&[6, 0]), FIRST));
    assert_eq!(
        game.pile(Seat::Ai)[..6],
        ["Yami", "Forest", "Sogen", "Sparks", "Umi", "Zoa"].map(id)
    );
}

#[test]
fn a_side_that_cannot_refill_its_hand_loses() {
    let mut game = dealt(&[]);
    game.piles[0].truncate(5);
    game.piles[1].truncate(4);
    assert_eq!(game.begin_turn(&mut ()), None);
    assert_eq!(game.begin_turn(&mut ()), Some(Ending::Won(Seat::Player, Victory::DeckOut)));
}

#[test]
fn exodia_counts_only_the_five_held_cards() {
    let mut held = dealt(&["21", "20", "19", "18", "17"]);
    assert_eq!(held.begin_turn(&mut ()), Some(Ending::Won(Seat::Player, Victory::Exodia)));
    let mut ahead = game(&["21", "20", "19", "18", "Zoa", "17"], &[], &[]);
    assert_eq!(ahead.begin_turn(&mut ()), None);
}

#[test]
fn against_attack_position_the_loser_dies_and_pays_the_difference() {
    let fight = |own, theirs| game(&[], &[up(own)], &[up(theirs)]).attacking().score();
    assert_eq!(fight("Zoa", "Zanki"), [(8000, 1), (6900, 0)]);
    assert_eq!(fight("Zanki", "Zoa"), [(6900, 0), (8000, 1)]);
    assert_eq!(fight("Zoa", "Zoa"), [(8000, 0), (8000, 0)]);
}

#[test]
fn against_defence_only_the_attacker_can_lose_life_points() {
    let fight = |own| game(&[], &[own], &[guarding("Zanki")]).attacking();
    assert_eq!(fight(up("Zoa")).score(), [(8000, 1), (8000, 0)]);
    assert_eq!(fight(up("Battle Ox")).score(), [(8000, 1), (8000, 1)]);
    let repelled = fight(guarding("Kuriboh"));
    assert_eq!(repelled.score(), [(6600, 1), (8000, 1)]);
    assert_eq!(repelled.own(), up("Kuriboh"), "the attacker turns face-up and to attack");
    assert!(!repelled.field.board.ai.monsters[FIRST].unwrap().face_down);
}

#[test]
fn guardian_stars_give_or_take_500_up_to_the_cap() {
    let fight = |own: Monster, [a, b]: [Star; 2]| {
        let theirs = Monster { star: Some(b), ..up("Zoa") };
        game(&[], &[Monster { star: Some(a), ..own }], &[theirs]).attacking().score()
    };
    assert_eq!(fight(up("Zoa"), [Star::Neptune, Star::Mars]), [(8000, 1), (7500, 0)]);
    assert_eq!(fight(up("Zoa"), [Star::Mercury, Star::Venus]), [(7500, 0), (8000, 1)]);
    assert_eq!(fight(up("Zoa"), [Star::Neptune, Star::Mercury]), [(8000, 0), (8000, 0)]);
    assert_eq!(fight(modified("Zoa", 9000), [Star::Sun, Star::Moon]), [(8000, 1), (601, 0)]);
}

#[test]
fn a_direct_attack_needs_an_empty_row_and_can_end_the_duel() {
    assert!(
        game(&[], &[up("Zoa")], &[up("Zoa")])
            .act(Action::Attack { attacker: FIRST, target: None }, &mut ())
            .is_err()
    );
    assert_eq!(game(&[], &[up("Zoa")], &[]).attacking().score(), [(8000, 1), (5400, 0)]);
    let ending = game(&[], &[modified("Zoa", 9000)], &[]).attacking().field.knockout();
    assert_eq!(ending, Some(Ending::Won(Seat::Player, Victory::LifePoints)));
}

#[test]
fn a_monster_attacks_once_and_then_keeps_its_position() {
    let mut game = game(&[], &[up("Zoa"), up("Zanki")], &[]).attacking();
    assert!(game.strike().is_err());
    assert!(game.act(Action::Turn { monster: FIRST, stance: Stance::Defense }, &mut ()).is_err());
    assert!(game.act(Action::Turn { monster: SECOND, stance: Stance::Defense }, &mut ()).is_ok());
}

#[test]
fn the_opening_turn_has_no_attack() {
    let mut game = dealt(&["Zoa"]);
    game.begin_turn(&mut ());
    assert_eq!(
        game.playing(Play::Summon(slots(&[0]), FIRST)).strike(),
        Err(IllegalAction::AttacksBarred)
    );
}

#[test]
fn the_narrowest_trap_that_fits_springs() {
    let traps = ["Widespread Ruin", "Fake Trap", "Invisible Wire", "Bear Trap", "Eatgaboon"];
    let trapped = game(&[], &[up("Zanki")], &[]).against_traps(&traps).attacking();
    assert_eq!(trapped.score(), [(8000, 0), (8000, 0)]);
    assert_eq!(trapped.field.board.ai.spells.first_free(), Some(Zone::ALL[3]));
    for (trap, limit) in [("681", 500), ("682", 1000), ("683", 1500), ("684", 2000), ("685", 3000)]
    {
        let survivors = [limit, limit + 1].map(|attack| {
            let attacker = modified("Kuriboh", attack - 300);
            game(&[], &[attacker], &[]).against_traps(&[trap]).attacking().score()[0].1
        });
        assert_eq!(survivors, [0, 1]);
    }
}

#[test]
fn a_fake_trap_cancels_an_attack_that_no_other_trap_fits() {
    let mut game = game(&[], &[up("Zoa")], &[guarding("Kuriboh")])
        .against_traps(&["Bear Trap", "Fake Trap"])
        .attacking();
    let ai = game.field.board.ai;
    assert_eq!((ai.monsters, ai.spells), (row(&[guarding("Kuriboh")]), row(&[id("Bear Trap")])));
    assert_eq!(game.strike(), Err(IllegalAction::HasAttacked(FIRST)));
}

#[test]
fn a_monster_that_takes_an_equip_keeps_its_position_and_a_fusion_does_not() {
    let after = |card| {
        game(&[card], &[guarding("Baby Dragon")], &[])
            .playing(Play::Summon(slots(&[0]), FIRST))
            .own()
    };
    assert_eq!(
        after("Megamorph"),
        Monster { modifier: 1000, face_down: false, ..guarding("Baby Dragon") }
    );
    assert_eq!(after("Time Wizard").stance, Stance::Attack);
}

#[test]
fn reverse_trap_takes_twice_the_equips_since_the_last_fusion() {
    let after = |hand: &[&str]| {
        let game = game(hand, &[], &[])
            .against_traps(&["Reverse Trap"])
            .playing(Play::Summon(slots(&[0, 1, 2]), FIRST));
        (game.own().modifier, game.field.board.ai.spells.count())
    };
    assert_eq!(after(&["Baby Dragon", "Dragon Treasure", "Megamorph"]), (-1500, 0));
    assert_eq!(after(&["Baby Dragon", "Dragon Treasure", "Time Wizard"]), (0, 1));
    assert_eq!(after(&["Zoa", "Megamorph", "Kuriboh"]), (-2000, 0));
}

#[test]
fn a_nameless_star_only_counts_when_it_attacks() {
    let edges =
        |star: Star| Star::ALL.iter().map(move |&other| (star.edge(other), other.edge(star)));
    assert!(Star::ALL.iter().all(|&star| edges(star).all(|(there, back)| there == -back)));
    assert!(edges(Star::Nameless).all(|(_, back)| back == 0));
    assert_eq!(
        [Star::Mercury, Star::Moon, Star::Sun].map(|star| Star::Nameless.edge(star)),
        [1, -1, 0]
    );
}

#[test]
fn the_player_remembers_a_face_down_card_only_once_it_shows() {
    let mut game = dealt(&["Zanki"]).playing(Play::Summon(slots(&[0]), FIRST));
    game.field.board.player.monsters = row(&[up("Zoa")]);
    game.turn = 1;
    game.begin_turn(&mut ());
    assert_eq!(game.memory.sightings[0].played[..], [None]);
    assert_eq!(game.view().field.board.ai.monsters[FIRST].unwrap().card, Veiled::STAND_IN);
    assert_eq!(game.attacking().memory.sightings[0].played[..], [Some(id("Zanki"))]);
}

#[test]
fn three_traps_turn_spells_around() {
    let against = |card, trap| game(&[card], &[up("Zanki")], &[]).against_traps(&[trap]);
    assert_eq!(against("Ookazi", "Fake Trap").activating().score(), [(8000, 1), (7500, 0)]);
    assert_eq!(against("Ookazi", "Goblin Fan").activating().score(), [(7500, 1), (8000, 0)]);
    assert_eq!(against("Red Medicine", "688").activating().score(), [(7500, 1), (8000, 0)]);
    let reversed = against("Megamorph", "Reverse Trap").playing(Play::Summon(slots(&[0]), FIRST));
    assert_eq!((reversed.own().modifier, reversed.field.board.ai.spells.count()), (-1000, 0));
}

#[test]
fn healing_stops_at_8000() {
    let healed = ["338", "339", "340", "341", "342"].map(|card| {
        let mut game = game(&[card], &[], &[]);
        game.field.board.player.lp = 4000;
        game.activating().field.board.player.lp
    });
    assert_eq!(healed, [4200, 4500, 5000, 6000, 8000]);
}

#[test]
fn each_destroying_magic_hits_what_it_should() {
    let left = |card| {
        let theirs = [up("Zanki"), guarding("Baby Dragon"), modified("Kuriboh", 1200), up("Zoa")];
        let mut game = game(&[card], &[up("Zanki")], &theirs).against_traps(&["Fake Trap"]);
        game.field.board.player.spells = row(&[id("Fake Trap")]);
        let Board { player, ai, .. } = game.activating().field.board;
        [player.monsters.count(), player.spells.count(), ai.monsters.count(), ai.spells.count()]
    };
    assert_eq!(left("Dark Hole"), [0, 0, 0, 0]);
    assert_eq!(left("Raigeki"), [1, 1, 0, 1]);
    assert_eq!(left("Warrior Elimination"), [1, 1, 3, 1]);
    assert_eq!(left("Dragon Capture Jar"), [1, 1, 3, 1]);
    assert_eq!(left("Crush Card"), [1, 1, 1, 1]);
    assert_eq!(left("Harpie's Feather Duster"), [1, 1, 4, 0]);
}

#[test]
fn other_magics_change_the_enemys_monsters() {
    let after =
        |card| game(&[card], &[], &[guarding("Zoa")]).activating().field.board.ai.monsters[FIRST];
    let zoa = guarding("Zoa");
    assert_eq!(after("Stop Defense"), Some(Monster { stance: Stance::Attack, ..zoa }));
    assert_eq!(after("Spellbinding Circle"), Some(Monster { modifier: -500, ..zoa }));
    assert_eq!(after("Shadow Spell"), Some(Monster { modifier: -1000, ..zoa }));
    assert_eq!(after("Dark-piercing Light"), Some(Monster { face_down: false, ..zoa }));
    assert_eq!(after("Swords of Revealing Light"), Some(Monster { face_down: false, ..zoa }));
}

#[test]
fn cursebreaker_resets_only_negative_modifiers() {
    let game = game(&["Cursebreaker"], &[modified("Zoa", -500), modified("Zoa", 500)], &[]);
    assert_eq!(
        game.activating().field.board.player.monsters,
        row(&[up("Zoa"), modified("Zoa", 500)])
    );
}

#[test]
fn a_set_terrain_card_changes_the_field() {
    let mut game = game(&["Umi"], &[], &[]).playing(Play::Set(Slot(0), SECOND));
    assert_eq!(game.field.board.terrain, Terrain::Normal);
    game.act(Action::Activate { spell: SECOND }, &mut ()).unwrap();
    assert_eq!(
        (game.field.board.terrain, game.field.board.player.spells.count()),
        (Terrain::Umi, 0)
    );
}

#[test]
fn swords_bars_three_turns_of_attacks() {
    let mut game = game(&["Swords of Revealing Light"], &[], &[]).activating();
    let mut allowed = Vec::new();
    for _ in 0..8 {
        game.begin_turn(&mut ());
        allowed.push(game.field.may_attack());
    }
    assert_eq!(allowed, [false, true, false, true, false, true, true, true]);
}

#[test]
fn a_ritual_takes_the_zone_of_its_second_material_or_is_wasted() {
    let (white, hidden) = (up("Blue-eyes White Dragon"), guarding("Blue-eyes White Dragon"));
    let summoned = game(&["Ultimate Dragon"], &[white, hidden, white, white], &[]).activating();
    assert_eq!(
        (summoned.field.board.player.monsters[SECOND].unwrap().card, summoned.score()[0].1),
        (id("Blue-eyes Ultimate Dragon"), 2)
    );
    let wasted = game(&["Ultimate Dragon"], &[white, white], &[]).activating();
    assert_eq!((wasted.own(), wasted.pile(Seat::Player).len()), (white, 39));
}

#[test]
fn an_illegal_move_is_refused_and_changes_nothing() {
    let mut game = game(&["Zoa", "Bear Trap"], &[up("Zoa")], &[]);
    game.field.board.player.spells = row(&[id("Bear Trap")]);
    let before = game.field.board;
    let plays = [
        (Play::Activate(Slot(1)), IllegalAction::NoMagic(Slot(1))),
        (Play::Set(Slot(0), FIRST), IllegalAction::MonsterSet(Slot(0))),
        (Play::Summon(slots(&[0, 5]), FIRST), IllegalAction::EmptySlot(Slot(5))),
        (Play::Activate(Slot(255)), IllegalAction::EmptySlot(Slot(255))),
        (Play::SoftLock, IllegalAction::NoCardPlayed),
    ];
    for (play, broken) in plays {
        assert_eq!(game.play(play, &mut ()), Err(broken));
    }
    let actions = [
        (Action::Activate { spell: FIRST }, IllegalAction::NoSetMagic(FIRST)),
        (Action::Equip { spell: FIRST, monster: FIRST }, IllegalAction::NoSetEquip(FIRST)),
        (Action::Equip { spell: FIRST, monster: SECOND }, IllegalAction::NoMonster(SECOND)),
        (Action::Attack { attacker: SECOND, target: None }, IllegalAction::NoMonster(SECOND)),
        (Action::Attack { attacker: FIRST, target: Some(FIRST) }, IllegalAction::NoTarget(FIRST)),
    ];
    for (action, broken) in actions {
        assert_eq!(game.act(action, &mut ()), Err(broken));
    }
    assert_eq!((game.field.board, game.pile(Seat::Player).len()), (before, 40));
}

#[test]
fn the_players_view_hides_the_ais_face_down_cards() {
    let game = game(&[], &[], &[guarding("Zoa"), up("Zanki")]).against_traps(&["Bear Trap"]);
    let view = game.view();
    assert_eq!(view.board().ai.monsters.iter().collect::<Vec<_>>(), [(SECOND, up("Zanki"))]);
    assert_eq!((view.face_down(), view.set_cards()), (&row(&[Stance::Defense]), 1));
    assert!(view.board().ai.spells.is_empty());
}

#[test]
fn the_players_view_follows_its_turn() {
    let game =
        game(&[], &[up("Zanki")], &[]).playing(Play::Summon(slots(&[0, 1]), SECOND)).attacking();
    let view = game.view();
    assert_eq!(Zone::ALL.map(|zone| view.is_ready(zone)), [false, true, false, false, false]);
    assert_eq!((view.turn(), view.hand().len(), view.set_cards()), (2, 3, 0));
    assert!(view.may_attack());
}
