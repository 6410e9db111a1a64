//! Each side's turn, carried out.

use tiebreak_core::Chance;

use super::Strategy;
use crate::policy::FieldAi;
use crate::rules::{
    Action, Arrival, Briefing, Ending, Game, IllegalAction, Moment, Observer, Origin, Placement,
    Play, Seat,
};

/// Only changes of position can be repeated, so a turn this long is going round in circles.
const MAX_ACTIONS: usize = 100;

/// A turn may end the duel.
pub type Turn = Result<Option<Ending>, IllegalAction>;

/// Plays on from the end of a turn. Each turn takes a card out of a deck, so the duel ends.
pub fn play_out(
    game: &mut Game<'_>,
    player: &mut impl Strategy,
    chance: &mut impl Chance,
    observer: &mut impl Observer,
) -> Result<Ending, IllegalAction> {
    loop {
        let ending = match game.begin_turn(observer) {
            Some(ending) => Some(ending),
            None if game.field.seat == Seat::Ai => ai_turn(game, chance, observer),
            None => {
                let play = player.play(&game.view(), observer);
                player_turn(game, play, player, observer)?
            }
        };
        if let Some(ending) = ending {
            return Ok(ending);
        }
    }
}

/// The player's turn, from a play that it has chosen.
pub fn player_turn(
    game: &mut Game<'_>,
    play: Play,
    player: &mut impl Strategy,
    observer: &mut impl Observer,
) -> Turn {
    let mut arrival = game.play(play, observer)?;
    for _ in 0..MAX_ACTIONS {
        if let Some(arrival) = arrival {
            let placement = player.place(&game.view(), arrival.card);
            game.field.settle(arrival, placement, observer);
        }
        if let ending @ Some(_) = game.field.knockout() {
            return Ok(ending);
        }
        match player.act(&game.view(), observer) {
            Action::EndTurn => return Ok(None),
            action => arrival = game.act(action, observer)?,
        }
    }
    Err(IllegalAction::EndlessTurn)
}

pub fn ai_turn(
    game: &mut Game<'_>,
    chance: &mut impl Chance,
    observer: &mut impl Observer,
) -> Option<Ending> {
    let (&Briefing { ref opponent, rules, .. }, pile) = (game.briefing, game.pile(Seat::Ai));
    let (hand, deck_size) = (opponent.window(pile), rules.deck_count(game.turn, pile.len()));
    let (cards, board) = (game.field.cards, &game.field.board);
    match (Moment { cards, opponent, hand, deck_size, board, rules }).decide(chance, observer) {
        Play::SoftLock => Some(Ending::SoftLock),
        play => {
            let arrival = game.play(play, observer).expect("the hand AI keeps the rules");
            field_phase(game, arrival, chance, observer)
        }
    }
}

/// The AI's turn after its play from the hand.
pub fn field_phase(
    game: &mut Game<'_>,
    mut arrival: Option<Arrival>,
    chance: &mut impl Chance,
    observer: &mut impl Observer,
) -> Option<Ending> {
    let mut ai =
        FieldAi::of_checked(game.briefing.opponent, game.briefing.rulings, game.field.cards);
    loop {
        if let Some(arrival @ Arrival { origin, .. }) = arrival {
            let second_star = origin == Origin::Ritual && chance.below("ritual's star", 2) == 1;
            game.field.settle(arrival, Placement { second_star, face_up: false }, observer);
        }
        if let ending @ Some(_) = game.field.knockout() {
            return ending;
        }
        match ai.decide_on_checked(&game.field.board, chance, observer) {
            Action::EndTurn => return None,
            action => arrival = game.act(action, observer).expect("the field AI keeps the rules"),
        }
    }
}
