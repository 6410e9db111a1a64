use serde_json::{Value, json};
use tiebreak_support::cli::Console;

/// The output and the exit status.
fn run(command: &str, input: &str) -> (String, u8) {
    let args = ["hanabi-bot"].into_iter().chain(command.split_whitespace()).map(Into::into);
    let mut output = Vec::new();
    let outcome =
        hanabi_bot::cli::run(args.collect(), &mut Console::captured(input.as_bytes(), &mut output));
    let output = String::from_utf8(output).unwrap();
    outcome.map_or_else(
        |failure| (format!("{output}{failure}"), failure.status()),
        |()| (output.clone(), 0),
    )
}

#[track_caller]
fn answer(command: &str, input: &str) -> Value {
    let (output, status) = run(&format!("{command} --json"), input);
    assert_eq!(status, 0, "{output}");
    serde_json::from_str(output.lines().next().unwrap()).unwrap()
}

#[test]
fn a_played_game_replays_from_its_json_and_its_link() {
    let game = answer("play --site-seed p3v0s1", "");
    let keys: Vec<_> = game.as_object().unwrap().keys().collect();
    assert_eq!(keys, ["actions", "deck", "options", "players"]);
    let expected = json!({"score": 25, "over": true, "ending": "perfect"});
    assert_eq!(answer("replay -", &game.to_string()), expected);
    let (text, _) = run("play --site-seed p3v0s1", "");
    assert_eq!(answer(&format!("replay {}", text.lines().last().unwrap()), ""), expected);
    assert_eq!(answer("next - --after 7", &game.to_string())["action"], game["actions"][7]);
    assert_eq!(run("next -", &game.to_string()).1, 1);
}

#[test]
fn explained_play_puts_each_rule_into_the_notes() {
    let game = answer("play --players 2 --explain --strategy SPEC", "");
    assert!(game.get("explanation").is_none());
    let turns = game["actions"].as_array().unwrap().len();
    assert_eq!(game["notes"].to_string().matches("turn ").count(), turns);
    assert_eq!(game["notes"][1].as_array().unwrap().len(), 50);
}

#[test]
fn a_bad_line_spoils_only_itself() {
    let game = answer("play --players 4", "");
    let (output, status) = run("replay - --lines", &format!("{game}\nnonsense\n{game}\n"));
    let lines: Vec<_> = output.lines().collect();
    assert_eq!((status, lines[0]), (1, lines[2]));
    assert!(lines[1].starts_with("{\"error\""));
}

#[test]
fn batches_do_not_depend_on_threads_or_splitting() {
    let batch =
        |options: &str| answer(&format!("simulate --players 2 --seed 4 --list {options}"), "");
    let whole = batch("--games 300 --threads 1");
    assert_eq!(whole, batch("--games 300 --threads 2"));
    assert_eq!(whole, batch("--games 300 --threads 7"));
    let parts = [batch("--games 100"), batch("--games 200 --first-game 100")];
    let results = parts.iter().flat_map(|part| part["results"].as_array().unwrap());
    assert!(results.eq(whole["results"].as_array().unwrap()));
}

#[test]
fn search_surveys_and_deals_do_not_depend_on_threads_or_splitting() {
    for (verb, list) in [
        ("simulate --players 3 --strategy search --list", "results"),
        ("survey --players 2 --variant black(4-suits) --one-less-card --lost", "lost"),
    ] {
        let batch = |options: &str| answer(&format!("{verb} {options}"), "");
        let whole = batch("--games 12 --threads 1");
        assert_eq!(
            [&whole; 2],
            [&batch("--games 12 --threads 2"), &batch("--games 12 --threads 7")]
        );
        let parts = [batch("--games 5"), batch("--games 7 --first-game 5")];
        let entries = parts.iter().flat_map(|part| part[list].as_array().unwrap());
        assert!(entries.eq(whole[list].as_array().unwrap()) && whole[list] != json!([]));
    }
    let deal = |options: &str| run(&format!("deal --players 2 --json {options}"), "").0;
    for threads in [1, 2, 7] {
        let whole = deal(&format!("--games 3 --threads {threads}"));
        assert_eq!(whole, deal("") + &deal("--games 2 --first-game 1"));
    }
}

#[test]
fn a_spent_budget_leaves_a_deck_undecided() {
    let survey = |limit| answer(&format!("survey --players 2 --seed 1 --games 300 {limit}"), "");
    let (starved, full) = (survey("--budget 0"), survey(""));
    assert!(starved["undecided"] != 0 && starved["winnable"].as_u64() < full["winnable"].as_u64());
    assert_eq!([&starved["games"], &full["games"], &full["undecided"]], [300, 300, 0]);
}

#[test]
fn a_fault_in_a_file_of_decks_has_its_place() {
    let refusal = |decks| run("simulate --decks -", decks).0;
    assert!(refusal("p2v0s1\np2v0s2,\n").contains("line 2: not a game"));
    assert!(refusal("[\n{\n\"players\" []\n}\n]").contains("input: line 3, column"));
    assert!(refusal("# none\n").contains("expected 1 to 500000 decks"));
    assert_eq!(run("simulate --players 2 --list --games 1000001", "").1, 2);
}

#[test]
fn lost_games_come_as_links_that_serve_as_decks() {
    let batch = answer("simulate --players 2 --games 200 --lost --against spec", "");
    let lost = batch["lost"].as_array().unwrap();
    assert_eq!(batch["perfect"], 200 - lost.len());
    let links: String =
        lost.iter().map(|game| format!("{}\n", game["link"].as_str().unwrap())).collect();
    let again = answer("simulate --decks -", &links);
    assert_eq!((&again["games"], &again["perfect"]), (&json!(lost.len()), &json!(0)));
}

#[test]
fn a_file_of_decks_may_mix_its_forms() {
    let game = answer("play --players 3", "");
    let lines = format!("# mine\n{game}\n{}\np3v0s1\n", game["deck"]);
    assert_eq!(answer("simulate --decks - --players 3", &lines)["games"], 3);
    assert_eq!(answer("simulate --decks -", &format!("[{game:#}, {game:#}]"))["games"], 2);
    assert!(
        run("simulate --decks -", &lines)
            .0
            .contains("line 3: a bare list of cards needs --players")
    );
}

#[test]
fn a_solution_is_a_whole_perfect_game() {
    let opening = answer("play --players 3 --strategy spec", "").to_string();
    let solution = answer("solve - --after 5", &opening);
    assert_eq!(solution["winnable"], true);
    assert_eq!(answer("replay -", &solution["game"].to_string())["score"], 25);
    let review = answer("review -", &solution["game"].to_string());
    assert_eq!([&review["winnable"], &review["lost_at"]], [&json!(true), &Value::Null]);
}

#[test]
fn deal_skips_the_decks_that_a_survey_finds_lost() {
    let survey = |threads| {
        answer(&format!("survey --players 2 --site --games 200 --lost --threads {threads}"), "")
    };
    assert!(survey(1) == survey(2) && survey(1) == survey(7));
    let lost = &survey(1)["lost"][0];
    let best = answer(
        &format!("solve --best-score --site-seed {}", lost["site_seed"].as_str().unwrap()),
        "",
    );
    assert_eq!([&best["winnable"], &best["reason"]], [&json!(false), &lost["reason"]]);
    assert_eq!(answer("replay -", &best["game"].to_string())["score"], best["best_score"]);

    let dealt = |option| {
        let game =
            answer(&format!("deal --players 2 --site --first-game {} {option}", lost["game"]), "");
        answer("solve -", &game.to_string())["winnable"].clone()
    };
    assert_eq!([dealt(""), dealt("--winnable")], [false, true]);
}

#[test]
fn search_explains_each_moves_chance() {
    let why = answer("next --players 2 --strategy search --explain", "")["explanation"].clone();
    assert!(
        why.as_array()
            .unwrap()
            .iter()
            .any(|reason| reason["rule"] == "chance" && reason["chosen"] == "clue")
    );
}

#[test]
fn bad_usage_has_status_2() {
    for command in [
        "next",
        "next - --players 2",
        "play --players 7",
        "simulate",
        "play - --strategy best",
        "play --site-seed p2v0s1 --deck-plays",
    ] {
        assert_eq!(run(command, "").1, 2, "{command}");
    }
}

#[test]
fn the_api_gives_the_answers_of_the_binary() {
    use hanabi_bot::{Budget, Decks, Replay, api};
    fn same(answer: &(impl serde::Serialize + std::fmt::Display), command: &str, input: &str) {
        let json = serde_json::to_string(answer).unwrap();
        assert_eq!(run(&format!("{command} --json"), input).0.trim_end(), json);
        assert_eq!(run(command, input).0.trim_end(), answer.to_string().trim_end());
    }
    let text = answer("play --players 3 --strategy spec", "").to_string();
    let (game, budget) = (Replay::from_bytes(text.as_bytes()).unwrap(), &mut Budget::unlimited());
    let early = game.truncated(30);
    same(&api::next(&early, &Default::default(), budget).unwrap(), "next - --after 30", &text);
    same(&api::play(&early, &Default::default(), budget).unwrap(), "play - --after 30", &text);
    same(&api::replay(&game, &Default::default()), "replay -", &text);
    same(&api::solve(&early, &Default::default(), budget).unwrap(), "solve - --after 30", &text);
    same(&api::review(&game, &Default::default(), budget).unwrap(), "review -", &text);
    let decks = Decks::seeded(crate::table::standard(3), 0);
    same(&api::simulate(&decks, &Default::default(), &mut ()).unwrap(), "simulate --players 3", "");
    same(&api::survey(&decks, &Default::default(), &mut ()).unwrap(), "survey --players 3", "");
    let dealt = api::deal(&decks, &Default::default()).next().unwrap();
    same(&dealt.unwrap(), "deal --players 3", "");
}

#[test]
fn every_link_and_a_deal_for_the_site_have_an_action() {
    for command in ["deal --players 2", "solve --site-seed p2v0s251", "review --site-seed p2v0s251"]
    {
        let (text, _) = run(command, "");
        let link = text.split_whitespace().find(|word| word.starts_with("https")).unwrap();
        assert_eq!(hanabi_bot::Replay::from_link(link).unwrap().record().actions().len(), 1);
    }
    assert_eq!(answer("deal --players 2 --for-site", "")["actions"][0]["type"], 3);
    assert_eq!(answer("deal --players 2", "")["actions"], json!([]));
}

#[test]
fn blind_plays_on_as_it_began_and_refuses_what_hides_more() {
    let game = answer("play --players 3 --strategy blind", "");
    assert_eq!(
        answer("next - --after 20 --strategy blind", &game.to_string())["action"],
        game["actions"][20]
    );
    assert_eq!(answer("play - --after 20 --strategy blind", &game.to_string()), game);
    assert!(
        run("simulate --players 3 --variant duck(5-suits) --strategy blind", "")
            .0
            .contains("cannot play `Duck")
    );
}

#[test]
fn a_list_of_variants_serves_seeds_and_names() {
    let list = r#"[{"id": 3000, "name": "Trio", "suits": ["Red", "Blue", "Black"]}]"#;
    for source in ["--site-seed p2v3000s1", "--players 2 --variant trio"] {
        assert_eq!(
            answer(&format!("play {source} --variants -"), list)["options"]["variant"],
            "Trio"
        );
    }
}
