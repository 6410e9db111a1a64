//! A player of the real game, who never sees their own hand.
//!
//! The team keeps one [`Common`] knowledge of every hand. It fixes the [`question`]s that each hand
//! is asked, and one clue answers them for all the other players at once: it [`signal`]s the sum of
//! their answers, and each of them, seeing the rest, subtracts (hat guessing). On a [`Turn`] a player
//! adds what they alone can see, and follows a [`habit`]. Near the end they count the game out ([`endgame`]).

mod common;
mod endgame;
mod habit;
mod question;
mod signal;
mod turn;

use tiebreak_core::Trace;

use crate::policy::Strategy;
use crate::rules::recipe::Twists;
use crate::rules::{Action, PlayerView, Variant};
use common::Common;
use turn::Turn;

/// Our strategy for the real game. It sees a [`PlayerView`], and learns of its own hand only through
/// the actions. Its moves may improve from one release to the next.
///
/// Its clues are a code, so it is a team-mate for itself and not for people. If one of its own
/// earlier turns is not what it would have done, it takes the clues so far at their word only.
///
/// ```
/// use hanabi_bot::{Blind, Rules, Setup, simulate};
///
/// let tally = simulate(&Blind::new(), Rules::new(Setup::new(4))?, 1, 0..50)?;
/// assert!(tally.mean_score() > 24.5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Blind {
    first_turn: Option<usize>,
}

impl Blind {
    /// The strategy for a team that plays from the deal.
    pub const fn new() -> Self {
        Self { first_turn: None }
    }

    /// The strategy for a team that takes a game over after so many actions, and reads no code
    /// into those.
    pub const fn taking_over(actions: usize) -> Self {
        Self { first_turn: Some(actions) }
    }

    /// Whether a [`PlayerView`] shows no more than a player of this variant sees.
    pub const fn can_play(variant: &Variant) -> bool {
        !variant.has(Twists::MUFFLED.union(Twists::IN_A_HOLE))
    }

    /// The common knowledge, worked out from the first turn on.
    fn recall(self, view: &PlayerView) -> Common {
        let mut common = Common::new(view, self.first_turn.unwrap_or(0));
        for (index, event) in view.events().iter().enumerate() {
            let is_checked =
                self.first_turn.is_none() && event.seat == view.seat() && common.is_coded();
            if is_checked && Turn::new(&common, view).decide(&mut ()) != event.action {
                return Self::taking_over(view.events().len()).recall(view);
            }
            common.catch_up(view, index + 1);
        }
        common
    }
}

impl Strategy<PlayerView> for Blind {
    fn choose(&self, view: &PlayerView, trace: &mut impl Trace) -> Action {
        Turn::new(&self.recall(view), view).decide(trace)
    }

    /// Every player would work out the same common knowledge, so one copy serves them all. That is
    /// not so where they may disagree on whether the turns before theirs were in code.
    fn team(&self) -> impl FnMut(&PlayerView) -> Action {
        let mut shared: Option<Common> = None;
        move |view| {
            let is_agreed = self.first_turn.unwrap_or(0) >= view.events().len();
            if shared.is_none() && !is_agreed {
                return self.choose(view, &mut ());
            }
            shared.take_if(|common| !common.fits(view));
            let common = shared.get_or_insert_with(|| self.recall(view));
            common.catch_up(view, view.events().len());
            Turn::new(common, view).decide(&mut ())
        }
    }
}
