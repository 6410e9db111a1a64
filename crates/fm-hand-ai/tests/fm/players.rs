//! Our own players.

use fm_hand_ai::duel::{
    Action, Deal, DeckSource, Duel, DuelSetup, Event, Generator, Placement, Search, Seat, Sensible,
    Strategy, View,
};
use fm_hand_ai::{CardId, Link, Play, Seeded, Trace};

use crate::duels::{stacked, watch};
use crate::scene::{CARDS, COMBO, deck, duelist, id};

fn events(player: &str, ai: &str) -> Vec<Event> {
    let mut setup = stacked("Jono", player, ai);
    (setup.duelist.opponent.total_domination, setup.duelist.deck) = (COMBO, duelist("Jono").deck);
    watch(setup, &mut Sensible::default(), 0).events
}

#[test]
fn the_fast_player_finds_the_best_fusion_and_equips_it() {
    let events =
        events("Megamorph, Oscillo Hero #2, Kuriboh, Blackland Fire Dragon, Baby Dragon", "Zoa");
    let is_best = |event: &Event| matches!(event, Event::Arrived { seat: Seat::Player, stats, .. } if stats.attack == 3800);
    assert!(events.iter().any(is_best), "Twin-headed Thunder Dragon with Megamorph");
}

#[test]
fn the_fast_player_never_attacks_what_it_sees_it_cannot_beat() {
    let dragon = Some(id("Thousand Dragon"));
    let is_attack =
        |event: &Event| matches!(*event, Event::Attacked { target, .. } if target == dragon);
    assert!(!events("Battle Ox", "Baby Dragon, Time Wizard").iter().any(is_attack));
}

#[test]
fn the_fast_player_throws_cards_away_to_draw_new_ones() {
    let setup = DuelSetup::new(duelist("Seto 3rd"), deck());
    let events =
        (0..30).flat_map(|seed| watch(setup.clone(), &mut Sensible::default(), seed).events);
    let is_dump = |event: &Event| matches!(event, Event::Combined { seat: Seat::Player, step, .. } if step.link == Link::Failure);
    assert!(events.filter(is_dump).count() >= 30);
}

#[test]
fn the_fast_player_beats_most_opponents_with_a_fair_deck() {
    let duel = Duel::new(DuelSetup::new(duelist("Kaiba"), deck()), &CARDS).unwrap();
    assert!(duel.simulate(Sensible::default, 1, 0..200).unwrap().wins(Seat::Player) >= 150);
}

/// Notes each decision with all that the view shows at that time.
struct Diary {
    player: Box<dyn Strategy>,
    entries: Vec<(String, String)>,
}

impl Diary {
    fn note<T: std::fmt::Debug>(&mut self, view: &View<'_>, decision: T) -> T {
        let shown = (view.board(), view.hand(), view.face_down(), view.set_cards(), view.turn());
        self.entries.push((format!("{shown:?}"), format!("{decision:?}")));
        decision
    }
}

impl Strategy for Diary {
    fn play(&mut self, view: &View<'_>, trace: &mut dyn Trace) -> Play {
        let play = self.player.play(view, trace);
        self.note(view, play)
    }

    fn place(&mut self, view: &View<'_>, monster: CardId) -> Placement {
        let placement = self.player.place(view, monster);
        self.note(view, placement)
    }

    fn act(&mut self, view: &View<'_>, trace: &mut dyn Trace) -> Action {
        let action = self.player.act(view, trace);
        self.note(view, action)
    }
}

/// What became public: all events but the AI's hands, and its cards as they go down unseen.
fn in_public(events: Vec<Event>) -> Vec<Event> {
    let is_secret = |event: &Event| match *event {
        Event::Turn { seat, .. }
        | Event::Played { seat, .. }
        | Event::Set { seat, .. }
        | Event::Turned { seat, .. } => seat == Seat::Ai,
        Event::Arrived { seat, monster, .. } => seat == Seat::Ai && monster.face_down,
        _ => false,
    };
    events.into_iter().filter(|event| !is_secret(event)).collect()
}

#[test]
fn reordering_unseen_cards_changes_no_move() {
    let players: [fn() -> Box<dyn Strategy>; 2] =
        [|| Box::new(Sensible::default()), || Box::new(Search::with_budget(200))];
    for (new_player, games) in players.into_iter().zip([300, 25]) {
        let mut compared_with_other_cards_down = 0;
        for seed in 0..games {
            let opponent = duelist("Seto 3rd");
            let source: &DeckSource = opponent.deck.as_ref().unwrap();
            let deal = Deal::new(&deck(), source, &mut Generator::new(seed as u32));
            // The player's first two hands stay, and all else is reordered.
            let (mut other, random) = (deal, &mut Seeded::new(seed));
            random.shuffle(&mut other.player[10..]);
            random.shuffle(&mut other.ai);
            let [(first, events), (second, other_events)] = [deal, other].map(|deal| {
                let mut diary = Diary { player: new_player(), entries: Vec::new() };
                let events =
                    watch(DuelSetup::dealt(opponent.clone(), deal), &mut diary, seed).events;
                (diary.entries, in_public(events))
            });
            // Past the first public difference, the player may rightly know different things.
            let shared = events.iter().zip(&other_events).take_while(|(a, b)| a == b);
            let turns = shared.filter(|(event, _)| matches!(event, Event::Turn { .. })).count();
            let mut turn = 1;
            for ((shown, decision), (other_shown, other_decision)) in first.iter().zip(&second) {
                if shown != other_shown || turn > turns {
                    break;
                }
                assert_eq!(decision, other_decision, "seed {seed}, on {shown}");
                compared_with_other_cards_down += u64::from(turn > 1);
                turn += usize::from(decision == "EndTurn");
                if turn == turns && decision.starts_with("Attack") {
                    break;
                }
            }
        }
        assert!(compared_with_other_cards_down >= games / 5, "{compared_with_other_cards_down}");
    }
}
