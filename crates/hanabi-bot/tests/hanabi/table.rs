//! Short ways to write games and positions.

use hanabi_bot::{Card, Explanation, Game, Move, Position, Record, Rules, Setup, Strategy, View};
use proptest::test_runner::{Config, RngSeed};
use tiebreak_core::{Chance, Seeded};

pub fn config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() }
}

pub fn rules(players: u8, variant: &str) -> Rules {
    Rules::new(Setup::new(players).with_variant(variant.parse().unwrap())).unwrap()
}

pub fn standard(players: u8) -> Rules {
    Rules::new(Setup::new(players)).unwrap()
}

/// `r1` to `t5`, by the six standard suits.
pub fn card(name: &str) -> Card {
    Card::new("rygbpt".find(&name[..1]).unwrap() as u8, name[1..].parse().unwrap())
}

pub fn cards(names: &str) -> Vec<Card> {
    names.split_whitespace().map(card).collect()
}

pub fn play(name: &str) -> Move {
    Move::Play(card(name))
}

pub fn discard(name: &str) -> Move {
    Move::Discard(card(name))
}

fn unused(rules: Rules, used: impl IntoIterator<Item = Card>) -> Vec<Card> {
    let mut rest: Vec<Card> = rules.variant().cards().collect();
    for card in used {
        rest.remove(rest.iter().position(|&other| other == card).expect("too many copies"));
    }
    rest
}

/// A deck that starts and ends with these cards and has the others in sorted order between.
pub fn stacked(rules: Rules, top: &str, bottom: &str) -> Game {
    let middle = unused(rules, [cards(top), cards(bottom)].concat());
    Game::new(rules, &[cards(top), middle, cards(bottom)].concat()).unwrap()
}

/// The rest of a position: the cards named, with all others in the other place.
pub enum Rest<'a> {
    Pile(&'a str),
    Discards(&'a str),
}

/// The first of the hands, which `|` separates, is to move.
pub fn position(stacks: [u8; 5], hands: &str, rest: &Rest<'_>, clues: u8) -> View {
    let mut position = Position::new(hands.split('|').map(cards).collect());
    let rules = standard(position.hands.len() as u8);
    let played = (0..).zip(stacks).flat_map(|(s, top)| (1..=top).map(move |r| Card::new(s, r)));
    position.discards = match rest {
        Rest::Discards(names) => cards(names),
        Rest::Pile(names) => {
            unused(rules, played.chain(position.hands.concat()).chain(cards(names)))
        }
    };
    position.stacks = stacks.to_vec();
    position.clues = clues;
    View::new(rules, &position).unwrap()
}

/// Asserts a move, and that the rule is among its reasons.
#[track_caller]
pub fn decides(strategy: &impl Strategy, view: &View, expected: Move, rule: &str) {
    let mut why = Explanation::new();
    assert_eq!(strategy.choose(view, &mut why), expected, "{why}");
    assert!(why.reasons().iter().any(|reason| reason.rule == rule), "{why}");
    assert_eq!(strategy.choose(view, &mut ()), expected);
}

pub fn random_move(view: &View, chance: &mut Seeded) -> Move {
    let moves: Vec<Move> = view.legal_moves().collect();
    moves[chance.below("move", moves.len() as u32) as usize]
}

/// Plays with so many percent of random moves until the pile has shrunk to `pile` cards.
pub fn sloppy_game(deal: Game, seed: u64, percent: u32, pile: Option<u8>) -> Record {
    let mut chance = Seeded::new(seed);
    let mut record = Record::new(deal);
    loop {
        let view = *record.game().view();
        if view.is_over() || pile.is_some_and(|pile| view.pile_size() <= pile) {
            return record;
        }
        let chosen = match chance.percent("slip", percent) {
            true => random_move(&view, &mut chance),
            false => hanabi_bot::Spec.choose(&view, &mut ()),
        };
        record.push_move(chosen).unwrap();
    }
}

/// Every kind of rule that the engine has, for 2 to 6 players.
pub fn assorted_rules(index: u64) -> Rules {
    use hanabi_bot::{HandSize, Seat};
    const VARIANTS: [&str; 12] = [
        "No Variant",
        "Black (6 Suits)",
        "Clue Starved (5 Suits)",
        "White Reversed & Rainbow (4 Suits)",
        "3 Suits",
        "Critical Fours (5 Suits)",
        "6 Suits",
        "Up or Down (3 Suits)",
        "Up or Down & Brown (5 Suits)",
        "Throw It in a Hole & Orange (4 Suits)",
        "Null-Ones & Null (3 Suits)",
        "Alternating Clues & White (3 Suits)",
    ];
    let mut chance = Seeded::new(index);
    let mut pick = |n: usize| chance.below("rules", n as u32) as usize;
    let mut setup = Setup::new(2 + pick(5) as u8).with_variant(VARIANTS[pick(12)].parse().unwrap());
    setup.hand_size =
        [HandSize::Standard, HandSize::Standard, HandSize::OneLess, HandSize::OneExtra][pick(4)];
    setup.starting_player = Seat(pick(2) as u8);
    setup.deck_plays = pick(4) == 0;
    (setup.speedrun, setup.all_or_nothing) = (pick(8) == 0, pick(8) == 0);
    Rules::new(setup).unwrap()
}
