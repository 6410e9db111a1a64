//! Matches, and the verbs of the command line.

use mtg_combat::cards::Card;
use mtg_combat::round::{Deck, DeckFile, Match, Strategy};
use mtg_combat::{Creature, Explanation, Land};
use serde_json::{Value, json};
use tiebreak_support::cli::{Console, Failure};

use crate::{example, example_set};

/// Runs a command in which `@name` is an example file.
fn run(command: &str, input: &str) -> Result<Value, Failure> {
    let words =
        command.split(' ').map(|word| word.strip_prefix('@').map_or(word.to_string(), example));
    let args = ["mtg-combat".to_string()].into_iter().chain(words).chain(["--json".to_string()]);
    let mut out = Vec::new();
    mtg_combat::cli::run(
        args.map(Into::into).collect(),
        &mut Console::captured(input.as_bytes(), &mut out),
    )?;
    Ok(serde_json::from_slice(&out).unwrap())
}

fn deck(list: &str) -> Deck {
    DeckFile::from_text(list, &example_set()).unwrap().deck
}

#[test]
fn results_do_not_depend_on_threads_or_splitting() {
    let play = |options: &str| {
        let answer = run(&format!("match @embers.txt @thicket.txt --players round,old --cards @set.json --seed 5 --budget 30000 {options}"), "").unwrap();
        ["games", "wins", "losses", "draws", "turns", "plans"]
            .map(|key| answer[key].as_u64().unwrap())
    };
    let whole = play("--games 12 --threads 1");
    assert_eq!(whole[1] + whole[2] + whole[3], 12);
    assert_eq!([play("--games 12 --threads 2"), play("--games 12 --threads 7")], [whole; 2]);
    let (early, late) = (play("--games 5"), play("--games 7 --first-game 5"));
    assert_eq!(std::array::from_fn(|key| early[key] + late[key]), whole);
}

#[test]
fn round_beats_old() {
    let list = deck(&std::fs::read_to_string(example("embers.txt")).unwrap());
    let result = Match::new((Strategy::Round, &list), (Strategy::Old, &list))
        .with_budget(100_000)
        .simulate(1, 0..80);
    assert!(result.wins > result.losses, "{result:?}");
}

#[test]
fn the_players_take_turns_to_go_first_and_an_empty_library_loses() {
    let lands = Deck::new(vec![Card::land(Land::Forest); 12]).unwrap();
    let setting = Match::new((Strategy::Round, &lands), (Strategy::Old, &lands));
    // Whoever goes first skips a draw, and so lasts longer.
    let games = [0, 1].map(|game| setting.game(0, game, &mut ()));
    assert_eq!(
        games.map(|tally| (tally.wins, tally.losses, tally.turns)),
        [(1, 0, 16), (0, 1, 16)]
    );
    assert!(!setting.positions(0, 0).is_empty());
}

#[test]
fn old_keeps_removal_for_creatures_and_pumps_its_attackers() {
    let story = |ours: &Deck, theirs: &Deck| {
        let mut log = Explanation::new();
        Match::new((Strategy::Old, ours), (Strategy::Old, theirs)).game(2, 0, &mut log);
        log.to_string()
    };
    let (darts, cubs) =
        (deck("16 Mountain\n24 Cinder Dart"), deck("16 Forest\n14 Fern Cub\n10 Sudden Bulk"));
    let log = story(&darts, &cubs);
    assert!(log.contains("You cast Cinder Dart, targeting their Fern Cub"), "{log}");
    // Seven darts go at the player, and only when they win the game.
    let at_player = |line: &&str| line.ends_with("targeting the opponent");
    assert_eq!(
        [log.lines().filter(at_player).count(), log.lines().rev().take_while(at_player).count()],
        [7; 2]
    );
    assert!(
        story(&cubs, &deck("40 Forest")).contains("You cast Sudden Bulk, targeting your Fern Cub")
    );
}

#[test]
fn an_unmodelled_card_is_refused_unless_allowed() {
    let (command, list) =
        ("match - @embers.txt --cards @set.json --games 1", "20 Island\n20 Odd Hourglass");
    let failure = run(command, list).unwrap_err();
    assert!(failure.status() == 1 && failure.to_string().contains("Odd Hourglass on line 2"));
    let answer = run(&format!("{command} --allow-unmodelled"), list).unwrap();
    assert_eq!(
        answer["ignored"],
        json!([{"card": "Odd Hourglass", "text": "Take an extra turn after this one."}])
    );

    let mut odd = Card::from(Creature::new(1, 1));
    odd.unmodelled.push("Banding".into());
    assert_eq!(Deck::new(vec![odd; 7]).unwrap_err().to_string(), "deck: not fully modelled: 1/1");
}

#[test]
fn the_verbs_answer_with_their_keys() {
    let cards = run("cards @set.json", "").unwrap();
    assert_eq!((&cards["cards"], &cards["modelled"]), (&json!(17), &json!(16)));

    let attack = run("attack @race.json", "").unwrap();
    assert_eq!((&attack["exact"], &attack["attackers"]), (&json!(true), &json!([1])));
    let block = run("block @race.json", "").unwrap();
    assert_eq!((&block["score"], &block["lethal"]), (&json!(-1_000_000), &json!(false)));
    assert_eq!(block["counter_attack"]["score"], 1_000_000);
    assert!(run("block @race.json --method chunks", "").is_err());

    let plan = run("plan @attacked.json --cards @set.json", "").unwrap();
    assert_eq!(
        (&plan["steps"][0]["step"], &plan["steps"][0]["card"]),
        (&json!("cast"), &json!("you.hand[0]"))
    );
    assert_eq!(
        run("match @embers.txt @embers.txt --cards @set.json --players round", "")
            .unwrap_err()
            .status(),
        2
    );
}
