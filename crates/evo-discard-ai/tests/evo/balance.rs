//! The balance report and its plots, and a person's game.

use evo_discard_ai::api::{self, Concern, PlayRequest, SimulateAnswer, SimulateRequest};
use evo_discard_ai::{Action, Arena, Card, CardFile, CardSet, Contender, Family, Rank, Seat, Slot};

fn report(extra: &[Card], player: Contender, settings: &[&str], games: u64) -> SimulateAnswer {
    let cards = CardSet::new([CardSet::starter().cards(), extra].concat()).unwrap();
    let mut request = SimulateRequest::default();
    (request.a, request.b, request.games, request.per_card) = (player, player, games, true);
    request.set = settings.iter().map(|setting| setting.parse().unwrap()).collect();
    api::simulate(&cards.into(), &request, &mut ()).unwrap()
}

fn planted(name: &str, family: u32, cost: u32, [life, attack, defense]: [u32; 3]) -> Card {
    Card::new(name, Family(family), Rank::Captain)
        .with_cost(cost)
        .with_figures(life, attack, defense)
}

#[test]
fn planted_cards_are_the_first_that_the_report_names() {
    let strong = planted("Juggernaut", 21, 6, [40, 14, 4]);
    for (player, life, dead) in [
        (Contender::Tuned, "life=300", planted("Relic", 22, 999, [30, 9, 2])),
        (Contender::Tuned, "life=40", planted("Relic", 22, 6, [1, 0, 0])),
        (Contender::Greedy, "life=60", planted("Relic", 22, 80, [20, 7, 2])),
        (Contender::Spec, "life=300", planted("Relic", 22, 999, [30, 9, 2])),
    ] {
        let answer = report(&[dead, strong.clone()], player, &[life], 1000);
        let text = answer.to_string();
        assert!(text.contains("Look first at Juggernaut (wins too much) and Relic ("), "{text}");
    }
}

#[test]
fn equal_cards_raise_no_concern() {
    let cards = (1..=30).map(|family| planted(&format!("Imp {family}"), family, 3, [8, 3, 0]));
    let mut request = SimulateRequest::default();
    (request.b, request.per_card) = (Contender::Random, true);
    let file = CardSet::new(cards.collect::<Vec<_>>()).unwrap().into();
    let report = api::simulate(&file, &request, &mut ()).unwrap().report.unwrap();
    assert_eq!(report.headline(), "No card stands out in this many games.");
}

#[test]
fn a_card_in_no_pile_is_not_called_dead() {
    let mut absent = planted("Absent", 21, 1, [9, 9, 9]);
    absent.copies = Some(0);
    let report = report(&[absent], Contender::Greedy, &[], 20).report.unwrap();
    let last = report.per_card.last().unwrap();
    assert_eq!((last.drawn, last.concern, last.win_rate_when_played), (0, None::<Concern>, None));
}

#[test]
fn a_few_games_call_no_card_dead() {
    let report = report(&[], Contender::Tuned, &[], 4).report.unwrap();
    assert!(report.per_card.iter().any(|card| card.drawn > 0 && card.played == 0));
    assert_eq!(report.headline(), "No card stands out in this many games.");
}

#[test]
fn the_counts_agree_with_a_plain_replay() {
    let (arena, players) = (Arena::default(), [Contender::Spec, Contender::Random]);
    let mut expected = vec![[0; 4]; 52];
    for index in 0..30 {
        let (mut game, mut played) = (arena.deal(4, index), vec![[0; 2]; 52]);
        while game.outcome().is_none() {
            let seat = usize::from(game.mover() == Seat::B);
            let decision = game.ask(&players[seat], &mut ());
            for &slot in
                decision.action.slots().iter().filter(|_| decision.action.square().is_some())
            {
                played[game.position().setup().hand[slot].unwrap().index()][seat] += 1;
            }
            game.apply(decision, &mut ()).unwrap();
        }
        let winner = usize::from(game.outcome().unwrap().winner().unwrap() == Seat::B);
        for ([times, pairs, won, _], by_seat) in expected.iter_mut().zip(played) {
            *times += by_seat[0] + by_seat[1];
            *pairs += by_seat.iter().filter(|&&times| times > 0).count() as u64;
            *won += u64::from(by_seat[winner] > 0);
        }
    }
    let mut balance = arena.balance(&players[0], &players[1], 4, 0..11).unwrap();
    balance.merge(&arena.balance(&players[0], &players[1], 4, 11..30).unwrap());
    let found = balance
        .cards
        .iter()
        .map(|c| [c.played, c.won_when_played.trials, c.won_when_played.hits, 0]);
    assert_eq!(found.collect::<Vec<_>>(), expected);
    assert_eq!(balance.tally, arena.simulate(&players[0], &players[1], 4, 0..30).unwrap());
    assert_eq!(balance.lengths.iter().sum::<u64>(), 30);
}

#[test]
fn games_that_reach_the_turn_limit_stall() {
    let answer = report(&[], Contender::Greedy, &["turn_limit=3"], 10);
    assert_eq!((answer.stalled.share, answer.mean_turns), (1.0, 3.0));
    let report = answer.report.unwrap();
    assert_eq!((report.lengths.median, report.lengths.usual), (3, [3, 3]));
    // Each player is dealt five cards, and draws at most three.
    assert!((100..=160).contains(&report.per_card.iter().map(|card| card.drawn).sum::<u64>()));
}

#[test]
fn names_stay_text_in_a_plot() {
    let svg = report(&[planted("<b>&\u{1b}", 21, 999, [1, 0, 0])], Contender::Greedy, &[], 20)
        .svg()
        .unwrap();
    assert!(svg.contains("&lt;b&gt;&amp;") && !svg.contains("<b>") && !svg.contains('\u{1b}'));
}

#[test]
fn plots_of_next_to_nothing_are_sound() {
    let mut request = SimulateRequest::default();
    for games in [0, 1] {
        (request.games, request.per_card) = (games, true);
        let answer =
            api::sweep(&CardFile::default(), &request, &"income=0".parse().unwrap(), &mut ())
                .unwrap();
        for svg in [answer.svg(), answer.rows[0].svg().unwrap(), answer.rows[0].to_string()] {
            assert!(!svg.contains("NaN") && !svg.contains("inf"), "{svg}");
        }
    }
}

#[test]
fn a_person_plays_a_game_to_its_end_and_sees_no_hidden_card() {
    let (file, mut request) = (CardFile::default(), PlayRequest::default());
    (request.first_game, request.set) = (1, vec!["life=15".parse().unwrap()]);
    let answer = loop {
        let answer = api::play(&file, &request).unwrap();
        let Some(choice) = answer.choices.first() else { break answer };
        request.actions.push(choice.action);
    };
    assert!(answer.outcome.is_some() && answer.log[0].seat == Seat::B);
    let draws = |seat| {
        answer
            .log
            .iter()
            .filter(|e| e.seat == seat)
            .flat_map(|e| &e.events)
            .any(|e| e.starts_with("draw"))
    };
    assert_eq!([Seat::A, Seat::B].map(draws), [true, false]);

    request.actions = vec![Action::Discard(Slot::One); 2];
    assert_eq!(api::play(&file, &request).unwrap_err().to_string(), "actions[1]: slot 1 is empty");
    (request.actions, request.hint) = (Vec::new(), true);
    assert!(api::play(&file, &request).unwrap().to_string().contains("Hint: "));
}
