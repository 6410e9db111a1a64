//! What each variant and option changes.

use hanabi_bot::{
    Action, Budget, Card, CardIndex, Clue, Direction, Ending, Game, IllegalAction, Move, Record,
    Rules, Seat, Setup, SetupErrorKind, Solver, Tuned, Variant,
};

use crate::table::*;

fn variant(name: &str) -> Variant {
    name.parse().unwrap()
}

#[test]
fn every_id_has_a_name_that_leads_back_to_it() {
    let mut playable = 0;
    for id in 0..2426 {
        match Variant::from_id(id) {
            Ok(found) => {
                assert_eq!((variant(&found.to_string()), found.id()), (found, Some(id)));
                playable += 1;
            }
            Err(error) => assert!(error.to_string().starts_with("the variant `Sudoku"), "{error}"),
        }
    }
    assert_eq!(playable, 2393);
    assert_eq!(Variant::from_id(2426).unwrap_err().kind(), &SetupErrorKind::UnknownVariantId(2426));
    for (name, id) in [
        ("3 suits", 18),
        ("pink (5 suits)", 107),
        ("black_reversed (6 suits)", 1346),
        ("Cow&Pig (3 Suits)", 101),
    ] {
        assert_eq!(variant(name).id(), Some(id));
    }
    assert_eq!(variant("Black & Gray (3 Suits)").id(), None);
}

#[test]
fn a_wrong_name_says_what_would_be_right() {
    let refusal = |name: &str| name.parse::<Variant>().unwrap_err().to_string();
    assert!(refusal("Sudoku (5 Suits)").contains("`Sudoku (5 Suits)` is not supported"));
    assert!(refusal("Rainbwo (6 Suits)").contains("did you mean `Rainbow`"));
    assert!(refusal("Rainbow").contains("as in `Rainbow (5 Suits)`"));
    assert!(refusal("7 Suits").contains("from 3 to 6"));
    assert!(refusal("Up or Down & Reversed (5 Suits)").contains("cannot be reversed"));
}

#[test]
fn each_card_is_touched_by_its_clues() {
    for (name, suit, rank, expected) in [
        ("No Variant", 3, 2, "2 blue"),
        ("Rainbow (4 Suits)", 3, 2, "2 red green blue"),
        ("White (5 Suits)", 4, 5, "5"),
        ("Pink (3 Suits)", 2, 3, "1 2 3 4 5 pink"),
        ("Dark Brown (5 Suits)", 4, 3, "brown"),
        ("Null (5 Suits)", 4, 3, ""),
        ("Prism (5 Suits)", 4, 5, "5 red"),
        ("Up or Down & Prism (5 Suits)", 4, Card::START, "blue"),
        ("Pink-Ones (3 Suits)", 0, 1, "2 3 4 5 red"),
        ("Muddy-Rainbow-Fives (3 Suits)", 0, 5, "red green blue"),
        ("Rainbow-Ones & White (3 Suits)", 2, 1, "1"),
        ("Deceptive-Ones (5 Suits)", 1, 1, "3 yellow"),
        ("Ambiguous (6 Suits)", 3, 1, "1 green"),
        ("Dual-Color (6 Suits)", 4, 1, "1 yellow black"),
        ("Matryoshka & Black (5 Suits)", 2, 4, "4 red yellow green"),
        ("Odds and Evens (5 Suits)", 0, 4, "even red"),
        ("Funnels (5 Suits)", 0, 4, "4 5 red"),
        ("Chimneys (5 Suits)", 0, 2, "1 2 red"),
        ("Synesthesia (5 Suits)", 0, 3, "red green"),
        ("Synesthesia & Brown (5 Suits)", 4, 3, "brown"),
        ("Color Blind (5 Suits)", 0, 3, "3"),
        ("Number Mute (5 Suits)", 0, 3, "red"),
    ] {
        let variant = variant(name);
        let touching = variant.clues().filter(|&clue| variant.touches(clue, Card::new(suit, rank)));
        assert_eq!(
            touching.map(|clue| variant.clue_name(clue)).collect::<Vec<_>>().join(" "),
            expected,
            "{name}"
        );
    }
}

#[test]
fn a_clue_is_refused_by_its_variants_rule() {
    let give = |variant, clues: &[Clue]| {
        let mut game = stacked(rules(2, variant), "r1 r1 r1 r2 r2 p1 p1 p1 p2 p2", "");
        (1..)
            .zip(clues)
            .try_for_each(|(turn, &clue)| game.apply(Action::Clue(Seat(turn % 2), clue)))
    };
    assert_eq!(give("Rainbow (5 Suits)", &[Clue::Color(4)]), Err(IllegalAction::NoSuchColor));
    assert_eq!(give("Brown (5 Suits)", &[Clue::Rank(1)]), Err(IllegalAction::EmptyClue));
    assert_eq!(give("Pink-Ones (5 Suits)", &[Clue::Rank(1)]), Err(IllegalAction::NoSuchRank));
    assert_eq!(give("Totally Blind (5 Suits)", &[Clue::Rank(5), Clue::Color(2)]), Ok(()));
    assert_eq!(give("Alternating Clues (5 Suits)", &[Clue::Color(4), Clue::Rank(1)]), Ok(()));
    assert_eq!(
        give("Alternating Clues (5 Suits)", &[Clue::Rank(1); 2]),
        Err(IllegalAction::SameClueType)
    );
}

#[test]
fn a_team_with_no_legal_clue_misplays_at_eight_tokens() {
    let deal = stacked(rules(2, "Null (5 Suits)"), "r2 r2 r3 r4 r5 p1 p1 p1 p2 p2", "");
    assert_eq!(deal.action_for(Move::Clue), Err(IllegalAction::EmptyClue));
    decides(&Tuned, deal.view(), play("r2"), "tokens.8");
}

#[test]
fn only_orange_allows_a_discard_at_eight_tokens() {
    let discard = |name| Game::seeded(rules(2, name), 1, 0).apply(Action::Discard(CardIndex(0)));
    assert_eq!(discard("Orange (5 Suits)"), Ok(()));
    assert_eq!(discard("Pink (5 Suits)"), Err(IllegalAction::DiscardAtFullTokens));
}

#[test]
fn a_stack_goes_up_or_down_as_its_first_cards_decide() {
    let mut record =
        Record::new(stacked(rules(2, "Up or Down (5 Suits)"), "r7 r1 b5 r3 y1 r4 b4 r2 g3 g3", ""));
    let mut after = |chosen| {
        record.push_move(chosen).unwrap();
        let view = record.game().view();
        (view.direction(0), view.stack(0), view.strikes())
    };
    assert_eq!(after(play("r7")), (None, 1, 0));
    assert_eq!(after(play("r4")), (Some(Direction::Down), 2, 0));
    assert_eq!(after(play("r1")), (Some(Direction::Down), 2, 1));
    assert!(
        !record.game().view().is_critical(card("r5"))
            && record.game().view().is_playable(card("y5"))
    );
}

#[test]
fn the_solver_finds_the_one_direction_that_wins() {
    // With both red 2s at the bottom, red has to go down.
    let deal = stacked(rules(3, "Up or Down (3 Suits)"), "r1 r7 y1 y2 y3 r5 r4 y4 g1 g2", "r2 r2");
    let best = Solver::new().best_score(&deal, &mut Budget::new(1_000_000));
    let mut game = deal;
    best.actions.iter().for_each(|&action| game.apply(action).unwrap());
    assert_eq!((best.score, game.view().direction(0)), (15, Some(Direction::Down)));
}

#[test]
fn a_lost_card_ends_a_speedrun_and_all_or_nothing() {
    for (speedrun, all_or_nothing) in [(true, false), (false, true), (false, false)] {
        let mut setup = Setup::new(2);
        (setup.speedrun, setup.all_or_nothing) = (speedrun, all_or_nothing);
        let mut record = Record::new(stacked(Rules::new(setup).unwrap(), "r1 y1 g1 b1 p1 r5", ""));
        [play("r1"), play("r5")]
            .into_iter()
            .for_each(|chosen| assert!(record.push_move(chosen).is_ok()));
        let expected =
            if speedrun || all_or_nothing { (Some(Ending::CardLost), 0) } else { (None, 1) };
        assert_eq!((record.game().view().ending(), record.game().view().score()), expected);
    }
}

#[test]
fn all_or_nothing_has_no_final_round() {
    let mut setup = Setup::new(3);
    let is_winnable = |setup| {
        let deal = stacked(Rules::new(setup).unwrap(), "", "r2 r2");
        Solver::new().solve(&deal, &mut Budget::new(1_000_000), &mut ()).is_winnable()
    };
    assert_eq!(is_winnable(setup), Some(false));
    setup.all_or_nothing = true;
    assert_eq!(is_winnable(setup), Some(true));
}

#[cfg(feature = "json")]
#[test]
fn a_list_adds_variants_and_refuses_what_it_cannot_model() {
    let list = r#"[
        {"id": 3000, "name": "Fog (3 Suits)", "suits": ["Red", "Null", "Sky EA"], "clueStarved": true, "duck": false},
        {"id": 3001, "name": "Storm", "suits": ["Red", "Blue", "Green"], "lightning": true},
        {"id": 3002, "name": "Rain", "suits": ["Red", "Blue", "Drizzle"]}]"#;
    let variants = hanabi_bot::Variants::from_bytes(list.as_bytes()).unwrap();
    let rules = variants.rules_of_site_seed("p2v3000s1").unwrap();
    assert_eq!(Ok(*rules.variant()), variants.named("fog (3 suits)"));
    let link = hanabi_bot::Replay::of_site_seed(rules, "p2v3000s1").to_link().unwrap();
    assert!(hanabi_bot::Replay::from_text_with(&link, &variants).is_ok());
    assert!(hanabi_bot::Replay::from_text(&link).unwrap_err().message().contains("--variants"));
    assert!(variants.with_id(3001).unwrap_err().to_string().contains("rule `lightning`"));
    assert!(variants.named("Rain").unwrap_err().to_string().contains("suit `Drizzle`"));

    let table = |text: &str| hanabi_bot::Variants::from_bytes(text.as_bytes());
    for text in [
        "id\tname\n3003\tDuck & Pink (5 Suits)\n",
        "# My list\n;;\n\"id\";\"name\"\n;3003.0;\"Duck & Pink (5 Suits)\"\n",
    ] {
        assert_eq!(
            table(text).unwrap().with_id(3003).unwrap().to_string(),
            "Duck & Pink (5 Suits)"
        );
    }
    assert_eq!(table("1,6 Suits\nBlack,2").unwrap_err().place(), "line 2");
    assert!(table("Black,2").unwrap_err().message().starts_with("no variants found"));
}
