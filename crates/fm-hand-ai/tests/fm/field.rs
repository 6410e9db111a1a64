//! Each rule of the field AI.

use fm_hand_ai::duel::{Action, FieldAi, Rulings};
use fm_hand_ai::{Explanation, Seeded, Star, Terrain, Zone};

use crate::scene::{CARDS, Scene, against, spells};

fn words(action: Action) -> String {
    match action {
        Action::Activate { spell } => format!("use {}", spell.index()),
        Action::Equip { spell, monster } => format!("equip {}>{}", spell.index(), monster.index()),
        Action::Attack { attacker, target: Some(target) } => {
            format!("{}>{}", attacker.index(), target.index())
        }
        Action::Attack { attacker, target: None } => format!("{}>LP", attacker.index()),
        Action::Turn { monster, .. } => format!("defend {}", monster.index()),
        Action::EndTurn => "end".into(),
        other => format!("{other:?}"),
    }
}

/// Seto, who rolls 50% for everything, with these cards set.
fn set(cards: &str) -> Scene {
    against("Seto", "Zoa").with(|setup| setup.board.ai.spells = spells(cards))
}

/// The odds of a whole phase, on a board that loses each monster that is attacked.
fn phase_under(scene: &Scene, rulings: Rulings) -> String {
    let odds = tiebreak_core::odds(1000, |chance| {
        let (mut board, mut actions) = (scene.0.board, Vec::new());
        let mut ai = FieldAi::new(scene.0.opponent, rulings, &CARDS).unwrap();
        loop {
            let action = ai.decide(&board, chance, &mut ()).unwrap();
            match action {
                Action::EndTurn => return actions.join(" "),
                Action::Attack { target: Some(zone), .. } => board.player.monsters[zone] = None,
                _ => {}
            }
            actions.push(words(action));
        }
    });
    match &odds.unwrap()[..] {
        [(certain, _)] => certain.clone(),
        all => all.iter().map(|(phase, p)| format!("{p} [{phase}]")).collect::<Vec<_>>().join(", "),
    }
}

fn phase(scene: &Scene) -> String {
    phase_under(scene, Rulings::default())
}

fn is_used(scene: &Scene) -> bool {
    phase(scene).starts_with("use 0")
}

fn with_lp(scene: &Scene, own: u16, theirs: u16) -> Scene {
    scene.with(|setup| (setup.board.ai.lp, setup.board.player.lp) = (own, theirs))
}

#[test]
fn traps_and_cursebreaker_are_never_used() {
    assert_eq!(phase(&set("Widespread Ruin, Cursebreaker").facing("Zoa")), "");
}

#[test]
fn set_cards_are_used_in_their_order() {
    let behind =
        |cards| with_lp(&set(cards).own("Zanki").facing("Blue-eyes White Dragon, Zoa"), 5000, 8000);
    let early = behind("Swords of Revealing Light, Megamorph, Red Medicine, Ookazi, Sparks");
    assert_eq!(phase(&early), "use 4 use 3 use 2 equip 1>0 use 0 defend 0");
    let late = behind("Sogen, Raigeki, Crush Card, Shadow Spell, Dragon Capture Jar");
    assert_eq!(phase(&late), "use 4 use 3 use 2 use 1 use 0 defend 0");
    assert_eq!(phase(&behind("Dark Hole, Sogen")), "use 1 use 0 defend 0");
}

#[test]
fn the_duster_is_rolled_for_once_if_there_is_a_target() {
    let scene = set("Harpie's Feather Duster");
    assert_eq!(phase(&scene), "");
    let expected = "1/2 [0>LP], 1/2 [use 0 0>LP]";
    assert_eq!(phase(&scene.own("Zoa").player_has_a_set_card()), expected);
}

#[test]
fn burn_and_healing_depend_on_life_points() {
    for card in ["Sparks", "Red Medicine"] {
        let scene = set(card).with(|setup| setup.opponent.spell_probability = 75);
        assert_eq!(phase(&with_lp(&scene, 3000, 3000)), "");
        assert_eq!(phase(&with_lp(&scene, 2000, 3000)), "use 0");
        let wary = scene.player_has_a_set_card();
        assert_eq!(phase(&with_lp(&wary, 2001, 3000)), "use 0");
        assert_eq!(phase(&with_lp(&wary, 2000, 3000)), "3/4 [], 1/4 [use 0]");
    }
}

#[test]
fn an_equip_goes_to_its_first_taker_and_a_ritual_waits_for_its_materials() {
    assert!(phase(&set("Legendary Sword").own("Zoa, Zanki, Zanki")).starts_with("equip 0>1"));
    assert_eq!(phase(&set("Legendary Sword").own("Zoa")), "0>LP");
    assert!(is_used(&set("Ultimate Dragon").own("1, ?=1, 1")));
    assert!(!is_used(&set("Ultimate Dragon").own("1, 1, Zoa")));
}

#[test]
fn dark_piercing_light_needs_more_monsters_all_face_down() {
    let light = set("Dark-piercing Light");
    assert!(is_used(&light.facing("?Zoa")));
    assert!(!is_used(&light.facing("?Zoa, Zoa")));
    assert!(!is_used(&light.own("Mystical Elf").facing("?Zoa")));
}

#[test]
fn swords_needs_a_stronger_player_or_an_empty_field() {
    let swords = set("Swords of Revealing Light");
    assert!(is_used(&swords));
    assert!(!is_used(&swords.with(|setup| setup.board.player.swords_turns = 1)));
    assert!(is_used(&swords.own("Zanki").facing("Zoa")));
    let tie = swords.own("Zanki").facing("Battle Ox");
    let mut rulings = Rulings::default();
    rulings.swords_on_tie = true;
    assert!(!is_used(&tie) && phase_under(&tie, rulings).starts_with("use 0"));
}

#[test]
fn stop_defense_needs_a_lethal_gap_or_a_clean_sweep() {
    let stop = set("Stop Defense");
    let sweep = stop.own("Zanki, Zoa").facing("=Battle Ox, =Kuriboh");
    assert!(is_used(&sweep));
    assert!(!is_used(&sweep.with(|setup| setup.board.ai.swords_turns = 1)));
    assert!(!is_used(&sweep.facing("=Battle Ox, =Zanki")));
    assert!(
        !is_used(&sweep.facing("")) && !is_used(&sweep.facing("=Cocoon of Evolution, ?=Zanki"))
    );
    let outnumbered = sweep.own("Zoa");
    assert!(is_used(&with_lp(&outnumbered, 8000, 2300)));
    assert!(!is_used(&with_lp(&outnumbered, 8000, 2301)));
}

#[test]
fn removals_wait_until_it_is_behind() {
    for card in [
        "Warrior Elimination",
        "Spellbinding Circle",
        "Shadow Spell",
        "Crush Card",
        "Raigeki",
        "Dark Hole",
    ] {
        assert!(is_used(&set(card).own("Battle Ox").facing("Zanki, Kuriboh")), "{card}");
        assert!(!is_used(&set(card).own("Zoa").facing("Zanki, Kuriboh")), "{card}");
    }
}

#[test]
fn each_removal_has_a_condition_of_its_own() {
    assert!(!is_used(&set("Warrior Elimination").facing("Zoa, Zanki")));
    assert!(!is_used(&set("Crush Card").facing("Mystical Elf/1000")));
    assert!(is_used(&set("Raigeki").own("Kuriboh").facing("Zoa")));
    assert!(!is_used(&set("Raigeki").own("Kuriboh, Kuriboh").facing("Zoa")));
    assert!(!is_used(&set("Dark Hole").own("Kuriboh").facing("Zoa")));
}

#[test]
fn a_terrain_must_help_it_alone_or_hurt_the_player() {
    assert!(is_used(&set("Sogen").own("Zanki").facing("Zoa")));
    assert!(!is_used(&set("Sogen").own("Zanki").facing("Zoa").on(Terrain::Sogen)));
    assert!(!is_used(&set("Sogen").own("Zanki").facing("Flame Swordsman")));
    assert!(!is_used(&set("Sogen").own("Zanki").facing("Kuriboh")));
    assert!(is_used(&set("Umi").facing("Metalzoa")));
    let empty = set("Mountain").facing("Zoa");
    let mut rulings = Rulings::default();
    rulings.empty_field_is_dragon = true;
    assert_eq!((phase(&empty), phase_under(&empty, rulings)), (String::new(), "use 0".into()));
}

#[test]
fn a_wall_defends_even_with_an_open_field() {
    assert_eq!(phase(&set("").own("Zoa, Mystical Elf")), "defend 1 0>LP");
}

#[test]
fn under_swords_all_defend_but_the_proud() {
    let scene =
        set("").own("Zoa, Metalzoa, 1, Zanki").with(|setup| setup.board.ai.swords_turns = 1);
    assert_eq!(phase(&scene), "defend 0 defend 3");
}

#[test]
fn a_lethal_gap_comes_first_and_ignores_modifiers() {
    let scene = set("").own("Zanki, Zoa").facing("Battle Ox, Kuriboh/9000");
    assert_eq!(phase(&with_lp(&scene, 8000, 900)), "1>0 0>1");
    let scene = scene.facing("Battle Ox, Kuriboh/1300");
    assert_eq!(phase(&with_lp(&scene, 8000, 2300)), "1>1 defend 0");
    assert_eq!(phase(&with_lp(&scene, 8000, 2301)), "1>0 defend 0");
}

#[test]
fn the_strongest_target_meets_the_weakest_winner_and_attackers_come_before_defenders() {
    let scene = set("").own("Zoa, Zanki, Battle Ox").facing("=Zanki, Kuriboh, Zanki");
    assert_eq!(phase(&scene), "2>2 1>1 0>0");
    assert_eq!(phase(&set("").own("Battle Ox").facing("=Zanki")), "defend 0", "a tie is no win");
}

#[test]
fn guardian_stars_count_towards_a_win() {
    let starred = |[own, theirs]: [Star; 2]| {
        phase(&set("").own("Zanki").facing("Battle Ox").with(|setup| {
            setup.board.ai.monsters[Zone::ALL[0]].as_mut().unwrap().star = Some(own);
            setup.board.player.monsters[Zone::ALL[0]].as_mut().unwrap().star = Some(theirs);
        }))
    };
    assert_eq!(starred([Star::Mars, Star::Jupiter]), "0>0");
    assert_eq!(starred([Star::Jupiter, Star::Mars]), "defend 0");
}

#[test]
fn a_face_down_monster_is_rolled_for_again_after_each_action() {
    let scene = set("").own("Zanki, Zoa").facing("?Kuriboh");
    assert_eq!(phase(&scene), "1/2 [1>0 0>LP], 1/4 [defend 0 1>0], 1/4 [defend 0 defend 1]");
    let seeing = scene.with(|setup| setup.opponent.sees_face_down = true);
    assert_eq!(phase(&seeing), "0>0 1>LP");
}

#[test]
fn direct_attacks_go_strongest_first() {
    assert_eq!(phase(&set("").own("Kuriboh, Zoa, Zanki")), "1>LP 2>LP 0>LP");
}

#[test]
fn it_explains_itself() {
    let setup = set("Raigeki").own("Zoa, Battle Ox").facing("Kuriboh").0;
    let mut why = Explanation::new();
    let mut ai = FieldAi::new(setup.opponent, Rulings::default(), &CARDS).unwrap();
    ai.decide(&setup.board, &mut Seeded::new(0), &mut why).unwrap();
    let expected = "set cards: Raigeki: is it behind, against at least as many monsters? no, kept\n\
                    beatable target: only candidate (Kuriboh)\n\
                    winning attacker.1 ATK: 1700 against 2600 (Battle Ox over Zoa)\n";
    assert_eq!(why.to_string(), expected);
}
