//! The search on boards with abilities, against brute force over `Board::resolve`.

use std::collections::BTreeSet;

use mtg_combat::cards::Cards;
use mtg_combat::{
    AttackedPermanent, AttackerId, Block, BlockerId, Board, BoardFile, Budget, Play, Score, Solver,
};
use serde_json::{Value, json};
use tiebreak_core::{Chance, Seeded};

use crate::{cases, example, pick};

/// The defender's best score against an attack, over every legal block.
fn best_block(board: &Board, attack: &Play) -> Score {
    let attackers = attack.attackers();
    let resolve = |blocks| {
        board.resolve(
            &Play::new(attackers.to_vec(), blocks)
                .at_permanents(attack.attacked_permanents().to_vec()),
            &mut Budget::unlimited(),
        )
    };
    // Tokens may join the attack.
    let tokens = resolve(Vec::new()).map_or(2, |combat| {
        combat.fights.iter().filter(|fight| !attackers.contains(&fight.attacker)).count()
    });
    let places: Vec<_> = attackers
        .iter()
        .copied()
        .chain((0..tokens).map(|token| AttackerId(board.attackers().len() + token)))
        .collect();
    let (choices, blockers) = (places.len() + 1, board.blockers().len() as u32);
    let block = |code: usize| {
        let pair = |blocker: BlockerId| {
            Some(Block {
                attacker: *places.get(code / choices.pow(blocker.0 as u32) % choices)?,
                blocker,
            })
        };
        board.blockers().filter_map(pair).collect()
    };
    (0..choices.pow(blockers))
        .filter_map(|code| resolve(block(code)).ok())
        .map(|combat| combat.score)
        .min()
        .unwrap()
}

fn best_attack(board: &Board) -> Score {
    // Each creature stays home, attacks the player, or attacks a permanent.
    let choices = 2 + board.setup().defender.permanents.len();
    let attack = |code: usize| {
        let order = |id: AttackerId| code / choices.pow(id.0 as u32) % choices;
        let aim = |attacker| {
            Some(AttackedPermanent { attacker, permanent: order(attacker).checked_sub(2)? })
        };
        let attackers = board.attackers().filter(|&id| order(id) > 0).collect();
        Play::new(attackers, Vec::new()).at_permanents(board.attackers().filter_map(aim).collect())
    };
    let attacks = (0..choices.pow(board.attackers().len() as u32)).map(attack);
    let legal = attacks.filter(|attack| board.check_attack(attack.attackers()).is_ok());
    legal.map(|attack| best_block(board, &attack)).max().unwrap()
}

fn deal(dice: &mut Seeded, names: &[&str], most: u32) -> Value {
    let mut player = || {
        let creatures: Vec<_> = (0..=dice.below("size", most)).map(|_| pick(dice, names)).collect();
        json!({"life": pick(dice, &[1, 2, 3, 5, 8, 20]), "creatures": creatures})
    };
    json!({"attacker": player(), "defender": player()})
}

/// The made-up cards, or those of the files that `MTG_CARDS` lists.
fn cards() -> Cards {
    let files = std::env::var_os("MTG_CARDS").unwrap_or(example("modern.json").into());
    let mut cards = Cards::new();
    std::env::split_paths(&files).for_each(|path| cards.merge(&Cards::load(path).unwrap()));
    cards
}

fn board_of(board: &Value, cards: &Cards) -> Option<Board> {
    BoardFile::from_json(&board.to_string(), cards).ok().map(|file| file.board)
}

fn creatures(cards: &Cards) -> Vec<&str> {
    let fights = |name: &&str| {
        board_of(&json!({"attacker": {"creatures": [name]}, "defender": {}}), cards).is_some()
    };
    cards.names().filter(fights).collect()
}

#[test]
fn blocks_and_attacks_equal_brute_force() {
    let cards = cards();
    let (names, mut faults) = (creatures(&cards), Vec::new());
    for case in 0..cases(240) {
        let dice = &mut Seeded::new(case.into());
        let mut text = deal(dice, &names, if case % 8 == 0 { 4 } else { 3 });
        if case % 4 == 1 {
            text["defender"]["permanents"] = json!([{"counters": 1 + dice.below("loyalty", 5), "value": dice.below("value", 12)}]);
        } else if case % 8 == 2 {
            let commander = &mut text["attacker"]["creatures"][0];
            *commander =
                json!({"card": commander, "commander_damage": 16 + dice.below("damage", 5)});
        }
        let board = board_of(&text, &cards).unwrap();

        let block = Solver::new().block(&board, &mut Budget::unlimited(), &mut ());
        let attack = Solver::new().attack(&board, &mut Budget::unlimited(), &mut ());
        for (verb, decision, truth) in [
            ("block", block, best_block(&board, &board.given_play())),
            ("attack", attack, best_attack(&board)),
        ] {
            let reached =
                board.resolve(&decision.play, &mut Budget::unlimited()).map(|combat| combat.score);
            // The attacker chooses targets before blocks, but `resolve` fits them to the block.
            let is_foreseen = || {
                let combat = board.resolve(&decision.play, &mut Budget::unlimited());
                combat.is_ok_and(|combat| combat.score >= decision.score)
                    && chooses_early(&text, &cards)
            };
            if !decision.exact || (decision.score, reached) != (truth, Ok(truth)) && !is_foreseen()
            {
                faults.push(format!(
                    "{verb} {text}: {} reaches {reached:?}, not {truth}",
                    decision.score
                ));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// Whether a creature of the attacker's has a choice to make before blocks.
fn chooses_early(board: &Value, cards: &Cards) -> bool {
    use mtg_combat::cards::{Effect, Trigger};
    let names = board["attacker"]["creatures"].as_array().unwrap();
    names
        .iter()
        .flat_map(|name| {
            cards.card(name.as_str().or(name["card"].as_str()).unwrap()).unwrap().abilities
        })
        .any(|ability| {
            let chooses = ability.target.is_some()
                || !ability.modes.is_empty()
                || matches!(ability.effects[..], [Effect::May(..), ..]);
            chooses
                && matches!(
                    ability.trigger,
                    Trigger::Attacks | Trigger::AttacksAlone | Trigger::CombatBegins
                )
        })
}

#[test]
fn every_made_up_card_is_played_and_its_text_decides_some_board() {
    let cards = Cards::load(example("modern.json")).unwrap();
    let (names, mut decisive) = (creatures(&cards), BTreeSet::new());
    let printed: Vec<Value> =
        serde_json::from_str(&std::fs::read_to_string(example("modern.json")).unwrap()).unwrap();
    for card in &printed {
        let (name, mut dice) = (card["name"].as_str().unwrap(), Seeded::new(4));
        let blank =
            format!("{}/{}", card["power"].as_str().unwrap(), card["toughness"].as_str().unwrap());
        let decides = |case: usize| {
            let (mut text, side) = (deal(&mut dice, &names, 3), ["attacker", "defender"][case % 2]);
            let [with, without] = [name, &blank].map(|entry| {
                text[side]["creatures"][0] = entry.into();
                let board = board_of(&text, &cards).unwrap();
                assert_eq!(board.ignored(), []);
                Solver::new().attack(&board, &mut Budget::unlimited(), &mut ()).play
            });
            with != without
        };
        decisive.extend((0..400).any(decides).then_some(name));
    }
    assert_eq!(Vec::from_iter(decisive), names);
}

#[test]
fn text_that_is_cut_off_nonsense_or_huge_is_listed() {
    let texts = [
        "Whenever this creature attacks, it gets +2/".to_string(),
        "Flying (and never closed".to_string(),
        "{{{ \" — • : ~ Whenever".to_string(),
        format!("Whenever this creature attacks, {}draw a card.", "you may ".repeat(60)),
        format!("Other {}Elves you control get +1/+1", "Elves, and ".repeat(300)),
    ];
    for text in texts {
        let card = json!({"name": "Thing", "type_line": "Creature", "power": "2", "toughness": "2", "oracle_text": text});
        let cards = Cards::from_json(&card.to_string()).unwrap();
        let file = BoardFile::from_words(&["Thing", "vs", "Thing"], None, &cards).unwrap();
        assert_eq!(file.ignored.len(), 1, "{text}");
    }
}

#[test]
fn a_search_with_abilities_that_is_cut_short_stays_legal_and_within_its_bounds() {
    let cards = cards();
    let names = creatures(&cards);
    for case in 0..cases(60) {
        let text = deal(&mut Seeded::new(case.into()), &names, 5);
        let board = board_of(&text, &cards).unwrap();
        let block = |units| Solver::new().block(&board, &mut Budget::new(units), &mut ());
        let attack = |units| Solver::new().attack(&board, &mut Budget::new(units), &mut ());
        let (least, most) = (block(u64::MAX).score, attack(u64::MAX).score);
        for units in [0, 300, 3000, 30_000] {
            let (block, attack) = (block(units), attack(units));
            assert_eq!(board.check_blocks(&block.play), Ok(()), "{text}");
            assert_eq!(board.check_attack(attack.play.attackers()), Ok(()), "{text}");
            assert!(block.bound <= least && most <= attack.bound, "{units}: {text}");
            assert!(
                (!block.exact || block.score == least) && (!attack.exact || attack.score == most),
                "{units}: {text}"
            );
        }
    }
}

/// A board of words, with a card `Thing` that is a 2/2 Rogue with this text.
fn with_thing(text: &str, words: &[&str]) -> Board {
    let card = json!({"name": "Thing", "type_line": "Creature — Rogue", "power": "2", "toughness": "2", "oracle_text": text});
    BoardFile::from_words(words, None, &Cards::from_json(&card.to_string()).unwrap()).unwrap().board
}

#[test]
fn wordings_are_played_as_they_read() {
    let cases: [(&str, &[&str], i32); 6] = [
        // It kills the attacker before damage, and does not hurt itself.
        (
            "Whenever Thing blocks or becomes blocked by a creature, Thing deals 1 damage to that creature.",
            &["5/1", "vs", "Thing"],
            -6,
        ),
        // Those that the bonus lifts beyond the limit still get the keyword.
        (
            "Whenever Thing attacks, creatures you control with power 2 or less get +1/+0 and gain flying until end of turn.",
            &["Thing", "vs", "4/4"],
            3,
        ),
        (
            "Whenever Thing and at least one other creature attack, draw a card.",
            &["Thing", "1/1", "vs", "0/1 cant_block"],
            6,
        ),
        ("Outlaws you control get +1/+1.", &["Thing", "vs", "0/1 cant_block"], 3),
        (
            "Mobilize 1\nAttacking tokens you control have double strike.",
            &["Thing", "vs", "0/1 cant_block"],
            4,
        ),
        (
            "Firebending 2\nImpending 4—{1}{G}\nMax speed — At the beginning of your end step, draw a card.",
            &["Thing", "vs", "0/1 cant_block"],
            2,
        ),
    ];
    for (text, words, score) in cases {
        let board = with_thing(text, words);
        assert_eq!(board.ignored(), [], "{text}");
        assert_eq!(
            Solver::new().block(&board, &mut Budget::unlimited(), &mut ()).score,
            Score(score),
            "{text}"
        );
    }
}

#[test]
fn a_block_that_a_trigger_makes_illegal_refutes_nothing() {
    let text = "Whenever Thing attacks, tap target creature an opponent controls.";
    // The wall is the dearer target, but only tapping the adder saves an attacker.
    let board = with_thing(text, &["Thing", "vs", "0/7 cant_block", "1/3 deathtouch"]);
    let decision = Solver::new().block(&board, &mut Budget::unlimited(), &mut ());
    assert_eq!((decision.score, decision.exact), (Score(2), true));
}
