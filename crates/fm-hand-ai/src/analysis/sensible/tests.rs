//! The sensible player's choices on set boards, on its second turn.

use std::sync::LazyLock;

use super::*;
use crate::rules::{CardTable, Deal, Game, HELD, Monster, Rulings, Terrain, Zone};

static CARDS: LazyLock<CardTable> = LazyLock::new(CardTable::sample);

const FIRST: Zone = Zone::ALL[0];

fn id(name: &str) -> CardId {
    CARDS.find(name).unwrap()
}

/// The rest of the hand does nothing. A name that starts with `?` is face-down.
fn game(hand: &[&str], own: &[&str], theirs: &[&str]) -> Game<'static> {
    let deck = std::array::from_fn(|place| id(hand.get(place).unwrap_or(&"Goblin Fan")));
    let deal = Deal { player: deck, ai: deck };
    let mut game = Game::new(&CARDS, &deal, Terrain::Normal, Rulings::default());
    (game.seat, game.turn) = (Seat::Player, 2);
    for (seat, names) in [(Seat::Player, own), (Seat::Ai, theirs)] {
        for (zone, name) in Zone::ALL.into_iter().zip(names) {
            let monster = Monster::new(id(name.trim_start_matches('?')));
            game.board[seat].monsters[zone] =
                Some(Monster { face_down: name.starts_with('?'), ..monster });
        }
    }
    game
}

/// The indices of the cards that it plays, and of their zone.
fn play(game: &Game<'_>) -> (Vec<usize>, Option<usize>) {
    let play = Sensible::default().play(&game.view(HELD), &mut ());
    (play.slots().iter().map(|slot| slot.index()).collect(), play.zone().map(Zone::index))
}

fn act(game: &Game<'_>) -> Action {
    Sensible::default().act(&game.view(HELD), &mut ())
}

#[test]
fn it_adds_cards_to_a_field_monster_in_any_order() {
    assert_eq!(play(&game(&["Time Wizard"], &["Baby Dragon"], &[])), (vec![0], Some(0)));
    let equip_last = game(&["Megamorph", "Time Wizard"], &["Baby Dragon"], &[]);
    assert_eq!(play(&equip_last), (vec![1, 0], Some(0)));
}

#[test]
fn it_aims_no_lone_trap_at_a_monster() {
    // Zone Eater and Widespread Ruin would fuse into a stronger monster than this one.
    let game = game(&["Widespread Ruin", "Kuriboh"], &["Zone Eater"], &[]);
    assert_eq!(play(&game), (vec![1], Some(1)));
}

#[test]
fn with_a_full_row_it_replaces_its_weakest_monster() {
    let game = game(&["Zanki"], &["Zoa", "Zoa", "Kuriboh", "Zoa", "Zoa"], &[]);
    assert_eq!(play(&game), (vec![0], Some(2)));
}

#[test]
fn it_wins_at_once_by_burn() {
    let mut game = game(&["Zoa", "Sparks"], &[], &[]);
    assert_eq!(play(&game).0, [0]);
    game.board.ai.lp = 50;
    assert_eq!(play(&game), (vec![1], None));
}

#[test]
fn it_answers_a_stronger_monster_with_swords_or_a_trap_that_fits() {
    let against = |spell, threat| game(&["Zanki", spell], &[], &[threat]);
    assert_eq!(play(&against("Bear Trap", "Kuriboh")).0, [0]);
    assert_eq!(play(&against("Bear Trap", "Zanki")).0, [1], "a tie is no answer");
    assert_eq!(play(&against("Bear Trap", "Zoa")).0, [0]);
    let mut swords = against("Swords of Revealing Light", "Zoa");
    assert_eq!(play(&swords).0, [1]);
    swords.board.ai.swords_turns = 1;
    assert_eq!(play(&swords).0, [0]);
}

#[test]
fn it_attacks_blindly_with_three_quarters_of_the_best_that_it_has_seen() {
    let blind = Action::Attack { attacker: FIRST, target: Some(Zone::ALL[1]) };
    let defend = Action::Turn { monster: FIRST, stance: Stance::Defense };
    let with = |own| act(&game(&[], &[own], &["Curse of Dragon", "?Kuriboh"]));
    assert_eq!([with("Zanki"), with("Celtic Guardian")], [blind, defend]);
}

#[test]
fn it_equips_its_strongest_taker_and_then_attacks_directly() {
    let mut game = game(&[], &["Zoa", "Celtic Guardian", "Zanki"], &[]);
    assert_eq!(act(&game), Action::Attack { attacker: FIRST, target: None });
    game.board.player.spells[FIRST] = Some(id("Legendary Sword"));
    assert_eq!(act(&game), Action::Equip { spell: FIRST, monster: Zone::ALL[2] });
}
