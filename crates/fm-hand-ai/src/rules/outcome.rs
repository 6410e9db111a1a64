//! What a play comes to, for whoever has to carry it out or show it.

use super::{CardId, Moment, Play, Position, Stack, Star, Stats, Step};

/// The result of a [`Play`], before any trap of the player's.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Outcome {
    /// The card that is left at the end.
    pub card: CardId,
    /// Its true stats, if it is a monster.
    pub stats: Option<Stats>,
    /// Its guardian star, which for the AI is always the primary one.
    pub guardian_star: Option<Star>,
    /// True for a single card in a free zone. Every combination ends face-up.
    pub face_down: bool,
    /// The combination, starting from the zone's occupant if it has one.
    pub steps: Vec<Step>,
}

impl Position {
    /// What a play comes to; `None` for the soft lock, and for a play that cannot be made from this
    /// hand.
    pub fn outcome(&self, play: Play) -> Option<Outcome> {
        play.check(self.hand(), &self.cards).ok()?;
        let mut steps = Vec::new();
        let stack = self.moment().combine(play, |step| steps.push(step))?;
        let is_monster = self.cards.is_monster(stack.card);
        let stays = matches!(play, Play::Set(..)) || is_monster;
        Some(Outcome {
            card: stack.card,
            stats: is_monster.then(|| self.cards.stats(stack.monster(), self.board().terrain)),
            guardian_star: self.cards.stars(stack.card)[0].filter(|_| is_monster),
            face_down: steps.is_empty() && stays,
            steps,
        })
    }
}

impl Moment<'_> {
    pub fn combine(&self, play: Play, mut on_step: impl FnMut(Step)) -> Option<Stack> {
        let mut stack = self.board.ai.occupant(play);
        for slot in play.slots() {
            let added = *self.hand.get(slot.index())?;
            match &mut stack {
                Some(stack) => on_step(stack.step(self.cards, added, self.board.terrain)),
                None => stack = Some(Stack::new(added)),
            }
        }
        stack
    }
}
