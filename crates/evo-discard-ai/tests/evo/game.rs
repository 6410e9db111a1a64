//! The rules of our own game, its baselines and its batches.

use evo_discard_ai::{
    Action, Arena, ArenaSetup, Card, CardSet, Chance, Contender, Decision, Family, Game,
    IllegalAction, Outcome, Position, Rank, Routine, Seat, Seeded, Setup, SetupErrorKind, Slot,
    Square, Stack, Strategy, Trace,
};

use crate::scene::{Scene, holding, short};

/// A game in which both players hold exactly these built-in cards, and plenty of points.
fn arena(names: &[&str], change: impl FnOnce(&mut ArenaSetup)) -> Arena {
    let mut setup = ArenaSetup::default();
    let cards = setup.cards.cards().iter().filter(|card| names.contains(&card.name.as_str()));
    setup.cards = CardSet::new(cards.cloned().collect::<Vec<_>>()).unwrap();
    (setup.copies, setup.spawn_points) = (1, 50);
    change(&mut setup);
    Arena::new(setup).unwrap()
}

fn apply(game: &mut Game, action: Action) -> Result<(), IllegalAction> {
    game.apply(Decision::new(action, Routine::Other, "the test says so"), &mut ())
}

/// Plays the named cards on the numbered squares, and hits spacebar.
fn turn(game: &mut Game, plays: &[(&str, usize)]) {
    for &(name, square) in plays {
        let holds = |&slot: &Slot| game.position().held(slot).is_some_and(|card| card.name == name);
        let stack = game.position().setup().rules.slots().find(holds).unwrap().into();
        apply(game, Action::Play { stack, square: Square::from_number(square).unwrap() }).unwrap();
    }
    apply(game, Action::Spacebar).unwrap();
}

/// The life on each of the mover's squares.
fn lives(game: &Game) -> [u32; 4] {
    [Square::One, Square::Two, Square::Three, Square::Four]
        .map(|square| game.position().own(square).map_or(0, |own| own.life))
}

#[test]
fn the_special_cards_have_their_figures() {
    let cards = CardSet::starter();
    let figures = |name| {
        let card = cards.get(cards.find(name).unwrap()).unwrap();
        [card.family.0, card.stage.0, card.cost, card.life, card.attack, card.defense]
    };
    assert_eq!(cards.cards().len(), 52);
    assert_eq!(figures("Abbess"), [5, 3, 7, 18, 5, 1]);
    assert_eq!(figures("Ember Seer"), [12, 3, 6, 9, 4, 2]);
    assert_eq!(figures("Ash Paladin"), [14, 2, 7, 20, 6, 1]);
    assert_eq!(figures("Archmage"), [20, 2, 10, 17, 7, 2]);
}

#[test]
fn cards_hit_the_facing_card_or_else_the_player() {
    let arena = arena(&["Wolf", "Titan"], |_| ());
    let mut game = arena.deal(0, 0);
    turn(&mut game, &[("Wolf", 1)]);
    assert_eq!(game.life(Seat::B), 296);
    turn(&mut game, &[("Titan", 1)]);
    assert_eq!((lives(&game), game.life(Seat::A)), ([2, 0, 0, 0], 300));
    assert_eq!(game.position().setup().spawn_points, 50 - 5 + 3);
    turn(&mut game, &[]);
    assert_eq!(lives(&game), [24, 0, 0, 0]);
    turn(&mut game, &[]);
    assert_eq!((lives(&game), game.life(Seat::A), game.turn()), ([0; 4], 300, 3));
}

#[test]
fn a_mage_hits_the_row_and_a_no_assassin_card_cannot_hurt_it() {
    let arena = arena(&["Hag", "Ash Paladin"], |_| ());
    let mut game = arena.deal(0, 0);
    turn(&mut game, &[("Ash Paladin", 4)]);
    turn(&mut game, &[("Hag", 4)]);
    assert_eq!((lives(&game), game.life(Seat::A)), ([0, 0, 0, 17], 296));
    turn(&mut game, &[]);
    assert_eq!(lives(&game), [0, 0, 0, 9]);
}

#[test]
fn a_healer_heals_its_neighbour_up_to_full_life() {
    let arena = arena(&["Abbess", "Wolf", "Wight"], |_| ());
    for (attacker, life) in [("Wight", 12), ("Wolf", 14)] {
        let mut game = arena.deal(0, 0);
        turn(&mut game, &[("Wight", 1), ("Abbess", 2)]);
        turn(&mut game, &[(attacker, 1)]);
        turn(&mut game, &[]);
        assert_eq!(game.position().enemy(Square::One).unwrap().life, life);
    }
}

#[test]
fn evolving_heals_and_adds_the_bonus_for_each_card_beneath() {
    let arena = arena(&["Mouse", "Rat", "Plague Rat"], |_| ());
    let mut game = arena.deal(0, 0);
    turn(&mut game, &[("Mouse", 1)]);
    turn(&mut game, &[("Mouse", 1)]);
    turn(&mut game, &[("Rat", 1), ("Plague Rat", 1)]);
    let rat = game.position().enemy(Square::One).unwrap();
    assert_eq!((rat.life, rat.attack, rat.defense), (16 + 12, 6 + 4, 1 + 2));
}

#[test]
fn a_game_ends_at_no_life_or_at_the_turn_limit() {
    for (life, plays, outcome) in [
        (4, &[("Wolf", 1)][..], Outcome::Win(Seat::B)),
        (300, &[("Wolf", 1)], Outcome::Win(Seat::B)),
        (300, &[], Outcome::Draw),
    ] {
        let arena = arena(&["Wolf"], |setup| (setup.life, setup.turn_limit) = (life, 1));
        let mut game = arena.deal(0, 1);
        turn(&mut game, plays);
        if life > 4 {
            turn(&mut game, &[]);
        }
        assert_eq!(game.outcome(), Some(outcome));
        assert_eq!(apply(&mut game, Action::Spacebar), Err(IllegalAction::GameOver));
    }
}

#[test]
fn the_cap_and_the_cards_per_turn_are_parameters() {
    let arena = arena(&["Wolf"], |setup| {
        (setup.copies, setup.cards_per_turn, setup.spawn_cap) = (9, 2, Some(36));
    });
    let mut game = arena.deal(0, 0);
    turn(&mut game, &[("Wolf", 1), ("Wolf", 2), ("Wolf", 3)]);
    turn(&mut game, &[]);
    let setup = game.position().setup();
    assert_eq!((setup.hand.iter().flatten().count(), setup.spawn_points), (4, 36));
    assert_eq!((setup.draw_pile.as_ref().unwrap().len(), setup.latest_draw), (2, Some(Slot::Two)));
}

#[test]
fn illegal_actions_are_named() {
    use Slot::{Five, One, Three, Two};

    let position = holding("Adept, Ember Seer, Titan", 10).own("Imp").position();
    let play = |slots: &[Slot], square| {
        position.check(Action::Play { stack: Stack::new(slots).unwrap(), square })
    };
    assert_eq!(play(&[One, Two], Square::Three), Ok(()));
    assert_eq!(play(&[One, Two], Square::Two), Err(IllegalAction::RearOnly(Two)));
    assert_eq!(play(&[One, One], Square::Two), Err(IllegalAction::NoEvolution(One)));
    assert_eq!(play(&[One], Square::One), Err(IllegalAction::NoEvolution(One)));
    assert_eq!(play(&[Three], Square::Two), Err(IllegalAction::TooDear));
    assert_eq!(position.check(Action::Discard(Five)), Err(IllegalAction::EmptySlot(Five)));
    assert_eq!(position.legal_actions().count(), 3 + 2 + 3 + 1);
    assert_eq!((Stack::new(&[]), Stack::new(&[One; 11])), (None, None));
}

#[test]
fn an_id_from_a_larger_set_is_refused() {
    let mut setup =
        Setup::new(&CardSet::new([Card::new("Ant", Family(1), Rank::Private)]).unwrap());
    setup.hand[2] = CardSet::starter().find("Titan");
    let error = Position::new(setup).unwrap_err();
    assert_eq!((error.place(), error.kind()), ("hand[2]", &SetupErrorKind::ForeignCard));
}

#[test]
fn the_baselines_play_as_described() {
    let answers = |scene: Scene| {
        let position = scene.position();
        let players = [Contender::Current, Contender::Greedy, Contender::Strong];
        players.map(|player| {
            short(player.choose(&position, &mut Seeded::new(0), &mut ())).replace("other: ", "")
        })
    };
    let scene = |hand, points| holding(hand, points).own("Imp, Titan, Titan");
    assert_eq!(answers(scene("Cub, Goblin, Wight", 9)), ["2 on 1", "2 on 1", "3 on 4"]);
    assert_eq!(answers(scene("Cub, Wolf, Wight", 6)), ["1 on 4", "2 on 4", "spacebar"]);
    assert_eq!(
        answers(scene("Goblin, Wolf, Orc, Troll, Wight", 0)),
        ["spacebar", "drop 2", "drop 1"]
    );
}

#[test]
fn each_deal_is_played_with_both_seatings() {
    let arena = Arena::default();
    let [first, second, third] = [0, 1, 2].map(|index| arena.deal(5, index));
    assert_eq!((first.mover(), second.mover()), (Seat::A, Seat::B));
    assert_eq!(first.position(), second.position());
    assert_ne!(first.position(), third.position());
    let mirror = arena.simulate(&Contender::Spec, &Contender::Spec, 5, 0..100).unwrap();
    assert_eq!(mirror.wins, mirror.losses);
}

#[test]
fn the_parts_of_a_batch_add_up() {
    let play = |games| {
        Arena::default().simulate(&Contender::Random, &Contender::Greedy, 3, games).unwrap()
    };
    let mut parts = play(0..37);
    parts.merge(&play(37..100));
    assert_eq!(parts, play(0..100));
}

#[test]
fn a_callers_illegal_action_is_a_foul() {
    struct Stubborn;
    impl Strategy for Stubborn {
        fn choose(&self, _: &Position, _: &mut impl Chance, _: &mut impl Trace) -> Decision {
            Decision::new(Action::Discard(Slot::One), Routine::Other, "it always does")
        }
    }
    let foul = Arena::default().simulate(&Contender::Spec, &Stubborn, 0, 4..90).unwrap_err();
    assert_eq!(foul.to_string(), "player B broke the rules in game 4: slot 1 is empty");
}

#[test]
fn a_boxed_player_plays_as_it_does_unboxed() {
    let boxed: [Box<dyn Strategy + Sync>; 2] =
        [Box::new(Contender::Random), Box::new(Contender::Spec)];
    let arena = Arena::default();
    let plain = arena.simulate(&Contender::Random, &Contender::Spec, 1, 0..20);
    assert_eq!(arena.simulate(&boxed[0], &boxed[1], 1, 0..20), plain);
}

#[test]
fn accents_count_only_between_cards_that_differ_in_nothing_else() {
    let card = |(family, name)| Card::new(name, Family(family), Rank::Private);
    let cards = CardSet::new([(1, "Pêche"), (2, "Péché"), (3, "Écuyer")].map(card)).unwrap();
    let found = ["PÊCHE", "péché", "peche", "ecuyer"].map(|name| Some(cards.find(name)?.index()));
    assert_eq!(found, [Some(0), Some(1), None, Some(2)]);
}

#[test]
fn in_a_longer_row_a_mage_hits_and_a_healer_heals_every_square() {
    let arena = arena(&["Hag", "Abbess", "Wight", "Wolf"], |setup| setup.rules.row_squares = 4);
    let mut game = arena.deal(0, 0);
    turn(&mut game, &[("Wight", 1), ("Wolf", 2), ("Abbess", 4)]);
    turn(&mut game, &[("Hag", 3)]);
    assert_eq!((lives(&game), game.life(Seat::A)), ([11, 7, 0, 15], 296));
    turn(&mut game, &[]);
    let healed = [Square::One, Square::Two].map(|at| game.position().enemy(at).unwrap().life);
    assert_eq!(healed, [14, 10]);
}

#[test]
fn a_card_may_have_its_own_number_of_copies() {
    let arena = arena(&["Wolf", "Titan"], |setup| {
        let mut cards = setup.cards.cards().to_vec();
        cards[0].copies = Some(9);
        setup.cards = CardSet::new(cards).unwrap();
    });
    assert_eq!(arena.deal(0, 0).position().setup().draw_pile.as_ref().unwrap().len(), 9 + 1 - 5);
}

#[test]
fn a_player_sees_the_enemys_life_points_and_number_of_cards() {
    let mut game = arena(&["Wolf", "Titan"], |_| ()).deal(0, 0);
    turn(&mut game, &[("Wolf", 1)]);
    let seen = game.position().setup();
    assert_eq!((seen.life, seen.enemy_life), (296, 300));
    assert_eq!((seen.enemy_spawn_points, seen.enemy_hand_size), (Some(48), Some(1)));
}
