//! The lines of play that a pass has kept, sharing their beginnings.

use std::num::NonZeroU32;

use smallvec::SmallVec;

use crate::rules::Action;

/// The last step of a line, and the line before it. In a kept link, no step ends a turn.
#[derive(Clone, Copy, Default)]
pub(super) struct Link {
    pub before: Option<LinkId>,
    pub step: Option<Action>,
}

#[derive(Clone, Copy)]
pub(super) struct LinkId(NonZeroU32);

#[derive(Default)]
pub(super) struct Lines(Vec<Link>);

impl Lines {
    pub fn keep(&mut self, link: Link) -> Option<LinkId> {
        self.0.push(link);
        NonZeroU32::new(self.0.len() as u32).map(LinkId)
    }

    /// Keeps a line that goes on from `last`, which may have no step, and ends the turn.
    pub fn end_turn(&mut self, last: Link) -> Option<LinkId> {
        let before = if last.step.is_some() { self.keep(last) } else { last.before };
        self.keep(Link { before, step: None })
    }

    /// The steps of a line, from the last back.
    fn steps(&self, line: Option<LinkId>) -> impl Iterator<Item = Option<Action>> {
        let link = |id: Option<LinkId>| id.map(|LinkId(number)| self.0[number.get() as usize - 1]);
        std::iter::successors(link(line), move |it| link(it.before)).map(|it| it.step)
    }

    /// The actions of a line's last turn.
    pub fn this_turn(&self, line: Option<LinkId>) -> impl Iterator<Item = Action> {
        self.steps(line).map_while(|step| step).collect::<SmallVec<[_; 16]>>().into_iter().rev()
    }

    /// The actions of the line that ends in `last`, turn by turn.
    pub fn turns(&self, last: Link) -> Vec<Vec<Action>> {
        let mut steps: Vec<_> =
            last.step.map(Some).into_iter().chain(self.steps(last.before)).collect();
        steps.reverse();
        steps.split(Option::is_none).map(|turn| turn.iter().flatten().copied().collect()).collect()
    }
}
