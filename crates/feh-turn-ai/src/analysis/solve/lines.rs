//! The lines of play that a pass has kept, sharing their beginnings.

use crate::rules::Action;

/// The last step of a line, and the line before it. In a kept link, no step ends a turn.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub before: Option<LinkId>,
    pub step: Option<Action>,
}

#[derive(Clone, Copy)]
pub(super) struct LinkId(u32);

#[derive(Default)]
pub(super) struct Lines(Vec<Link>);

impl Lines {
    pub fn keep(&mut self, link: Link) -> LinkId {
        self.0.push(link);
        LinkId(self.0.len() as u32 - 1)
    }

    /// Keeps a line that goes on from `last`, which may have no step, and ends the turn.
    pub fn end_turn(&mut self, last: Link) -> LinkId {
        let before = if last.step.is_some() { Some(self.keep(last)) } else { last.before };
        self.keep(Link { before, step: None })
    }

    /// The actions of the line that ends in `last`, turn by turn.
    pub fn turns(&self, last: Link) -> Vec<Vec<Action>> {
        let link = |id: Option<LinkId>| id.map(|LinkId(index)| self.0[index as usize]);
        let earlier = std::iter::successors(link(last.before), |it| link(it.before));
        let mut steps: Vec<_> =
            last.step.map(Some).into_iter().chain(earlier.map(|it| it.step)).collect();
        steps.reverse();
        steps.split(Option::is_none).map(|turn| turn.iter().flatten().copied().collect()).collect()
    }
}
