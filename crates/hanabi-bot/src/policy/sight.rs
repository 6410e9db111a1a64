//! The two things that a strategy may see, and how a game is played with each.

use super::Strategy;
use crate::rules::{Action, Foul, Game, Move, PlayerView, Record, View};

/// What a [`Strategy`] sees: a [`View`] with every hand open, or the [`PlayerView`] of the real game.
pub trait Sight: Referee {
    /// What it answers: a [`Move`] with open hands, where a clue only passes the turn, and otherwise
    /// an [`Action`].
    type Choice;
}

/// It cannot be named outside, so there are no other sights.
pub trait Referee: Sized + 'static {
    fn play_out(record: &mut Record, strategy: &impl Strategy<Self>) -> Result<(), Foul>
    where
        Self: Sight;

    fn final_view(game: &Game, strategy: &impl Strategy<Self>) -> Result<View, Foul>
    where
        Self: Sight;
}

impl Sight for View {
    type Choice = Move;
}

impl Referee for View {
    fn play_out(record: &mut Record, strategy: &impl Strategy) -> Result<(), Foul> {
        let mut team = strategy.team();
        while !record.game().view().is_over() {
            record.push_move(team(record.game().view()))?;
        }
        Ok(())
    }

    #[inline]
    fn final_view(game: &Game, strategy: &impl Strategy) -> Result<View, Foul> {
        if !game.rules().is_regular() {
            let mut record = Record::new(*game);
            return Self::play_out(&mut record, strategy).map(|()| *record.game().view());
        }
        let (mut view, mut team, mut index) = (*game.view(), strategy.team(), 0);
        while !view.is_over() {
            let ply = view.ply_of(team(&view)).map_err(|broken| Foul::at(index, broken))?;
            view.make(ply, game.pile());
            index += 1;
        }
        Ok(view)
    }
}

impl Sight for PlayerView {
    type Choice = Action;
}

impl Referee for PlayerView {
    fn play_out(record: &mut Record, strategy: &impl Strategy<Self>) -> Result<(), Foul> {
        let (mut view, known) = (record.player_view(), record.actions().len());
        let outcome = play(*record.game(), &mut view, strategy);
        view.events()[known..].iter().try_for_each(|event| record.push(event.action))?;
        outcome.map(drop)
    }

    fn final_view(game: &Game, strategy: &impl Strategy<Self>) -> Result<View, Foul> {
        play(*game, &mut Self::new(game), strategy)
    }
}

fn play(
    mut game: Game,
    view: &mut PlayerView,
    strategy: &impl Strategy<PlayerView>,
) -> Result<View, Foul> {
    let mut team = strategy.team();
    while !game.view().is_over() {
        let (action, index) = (team(view), view.events().len());
        view.pass_on(&mut game, action).map_err(|broken| Foul::at(index, broken))?;
    }
    Ok(*game.view())
}
