//! The rounds of the search. In each, every layer does a little of its most promising work.

use rustc_hash::FxHashSet;
use tiebreak_core::{Budget, Exhausted};
use tiebreak_support::batch;

use super::fingerprint::Fingerprint;
use super::judge::{Judge, Node, Outlook};
use super::lines::{Line, LineId, Lines, Step};
use super::queue::Queue;
use crate::rules::{Action, Board};

/// The units of the budget that the search pays for one enemy phase.
const PHASE_COST: u64 = 8;
/// A round is this fraction of all the earlier ones, so that it has work for several threads.
const GROWTH: usize = 32;
const MAX_ROUND: usize = 64;
/// A layer's share of a round grows with the actions played, up to this.
const MAX_SHARE: usize = 3;
/// The share of the positions that the enemy answers.
const PHASE_SHARE: usize = 6;
/// So many rounds choose among the lines that survive.
const MIN_ROUNDS_TO_SURVIVE: usize = 16;
/// With the boards that [`Lines`] keeps, these three hold the search to about 200 MB. What has been
/// seen only saves work, so it is forgotten at a size that a table of 2^22 places holds.
const MAX_SEEN: usize = 3_300_000;
const MAX_QUEUED: usize = 2_500_000;
const MAX_LINES: usize = 6_000_000;

/// Why a search ends.
pub(super) enum End {
    /// The player's actions, turn by turn.
    Found(Vec<Vec<Action>>),
    /// No line exists.
    Complete,
    /// No line was found, but not all were tried.
    Unfinished,
}

impl From<Exhausted> for End {
    fn from(_: Exhausted) -> Self {
        Self::Unfinished
    }
}

/// The positions of one turn that wait for their share of the work.
#[derive(Default)]
struct Frontier {
    /// Those in which the player is to act, by the number of actions played.
    layers: Vec<Queue<Line>>,
    /// Those that the enemy is to answer.
    ends: Queue<Line>,
}

impl Frontier {
    fn layer(&mut self, depth: usize) -> &mut Queue<Line> {
        if self.layers.len() <= depth {
            self.layers.resize_with(depth + 1, Queue::default);
        }
        &mut self.layers[depth]
    }

    fn len(&self) -> usize {
        self.layers.iter().map(Queue::len).sum::<usize>() + self.ends.len()
    }

    fn queues(&mut self) -> impl Iterator<Item = &mut Queue<Line>> {
        self.layers.iter_mut().chain([&mut self.ends])
    }
}

pub(super) struct Search<'s, 'a, 'b> {
    judge: &'s Judge,
    budget: &'s mut Budget<'b>,
    lines: Lines<'a>,
    /// By the turns left. With none left, a line has survived.
    frontiers: Vec<Frontier>,
    seen: FxHashSet<Fingerprint>,
    has_dropped: bool,
    /// The positions whose actions have been tried.
    pub expanded: usize,
}

impl<'s, 'a, 'b> Search<'s, 'a, 'b> {
    pub fn new(root: Board<'a>, judge: &'s Judge, budget: &'s mut Budget<'b>) -> Self {
        Self {
            judge,
            budget,
            lines: Lines::new(root),
            frontiers: (0..=judge.goal.turns()).map(|_| Frontier::default()).collect(),
            seen: FxHashSet::default(),
            has_dropped: false,
            expanded: 0,
        }
    }

    pub fn run(&mut self) -> End {
        let end = self.search();
        let survivor = self.frontier(0).queues().find_map(Queue::pop);
        match (end, survivor) {
            (Err(found @ End::Found(_)), _) => found,
            (_, Some(survivor)) => End::Found(self.lines.turns(survivor)),
            (Ok(()), None) if !self.has_dropped => End::Complete,
            _ => End::Unfinished,
        }
    }

    /// Goes on until no position is left, or there are lines that survive.
    fn search(&mut self) -> Result<(), End> {
        let (turns, root) = (self.judge.goal.turns(), self.lines.board(Line::EMPTY));
        if turns == 0 {
            return Ok(());
        }
        self.file(turns, 0, [(Line::EMPTY, self.judge.outlook(&root, turns, |_| true))])?;
        let mut rounds = 0;
        loop {
            let size = (1 + rounds / GROWTH).min(MAX_ROUND);
            rounds += size;
            for turns_left in (1..=turns).rev() {
                let mut depth = 0;
                while depth < self.frontier(turns_left).layers.len() {
                    self.expand(turns_left, depth, size * MAX_SHARE.min(depth + 1))?;
                    depth += 1;
                }
                self.end_turns(turns_left, size * PHASE_SHARE)?;
            }
            let can_choose = rounds >= MIN_ROUNDS_TO_SURVIVE && self.frontier(0).len() > 0;
            if can_choose || self.queued() == 0 {
                return Ok(());
            }
            self.make_room()?;
        }
    }

    fn frontier(&mut self, turns_left: u8) -> &mut Frontier {
        &mut self.frontiers[usize::from(turns_left)]
    }

    fn queued(&self) -> usize {
        self.frontiers[1..].iter().map(Frontier::len).sum()
    }

    /// Tries each action in the best positions of a layer.
    fn expand(&mut self, turns_left: u8, depth: usize, count: usize) -> Result<(), End> {
        let best = self.frontier(turns_left).layer(depth).take(count);
        let parents: Vec<_> = best.iter().map(|&line| self.lines.keep(line)).collect();
        self.prepare(parents.iter().copied())?;
        let (judge, lines, seen) = (self.judge, &self.lines, &self.seen);
        let children = gather(&parents, |&id, found| {
            judge.for_each_child(&lines.board_of(id), turns_left, |action, child| {
                let outlook = judge.outlook(child, turns_left, |it| !seen.contains(&it));
                found.push((Line::after(id, Step::Act(action)), outlook));
            });
        });
        self.expanded += parents.len();
        self.budget.spend((parents.len() + children.len()) as u64)?;
        self.file(turns_left, depth + 1, children)
    }

    /// Lets the enemy answer the best of the positions in which everyone has acted.
    fn end_turns(&mut self, turns_left: u8, count: usize) -> Result<(), End> {
        let best = self.frontier(turns_left).ends.take(count);
        self.prepare(best.iter().filter_map(|line| line.before()))?;
        self.budget.spend(PHASE_COST * best.len() as u64)?;
        let (judge, lines, seen) = (self.judge, &self.lines, &self.seen);
        let sequels = gather(&best, |&line, found| {
            let outlook = judge.sequel(&lines.board(line), turns_left, |it| !seen.contains(&it));
            found.extend(outlook.map(|outlook| (line, outlook)));
        });
        let end =
            |(line, outlook)| (Line::after(self.lines.keep(line), Step::EndTurn), Some(outlook));
        let starts: Vec<_> = sequels.into_iter().map(end).collect();
        self.file(turns_left - 1, 0, starts)
    }

    /// Plays to the start of each line's last turn, unless that board is at hand.
    fn prepare(&mut self, lines: impl Iterator<Item = LineId>) -> Result<(), Exhausted> {
        let starts = self.lines.missing_starts(lines);
        self.budget.spend(PHASE_COST * starts.len() as u64)?;
        let boards = gather(&starts, |&it, found| found.push(Box::new(self.lines.board_of(it))));
        starts.into_iter().zip(boards).for_each(|(it, board)| self.lines.remember(it, board));
        Ok(())
    }

    /// Queues those of some positions that are new.
    fn file(
        &mut self,
        turns_left: u8,
        depth: usize,
        positions: impl IntoIterator<Item = (Line, Option<Outlook>)>,
    ) -> Result<(), End> {
        let frontier = &mut self.frontiers[usize::from(turns_left)];
        for (line, outlook) in positions {
            match outlook {
                Some(Outlook::Won) => return Err(End::Found(self.lines.turns(line))),
                Some(Outlook::Open(Node { position, kind, score, can_act, can_end }))
                    if self.seen.insert(position) =>
                {
                    if can_act {
                        frontier.layer(depth).push(score, kind, line);
                    }
                    if can_end {
                        frontier.ends.push(score, kind, line);
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn make_room(&mut self) -> Result<(), End> {
        if self.seen.len() > MAX_SEEN {
            self.seen.clear();
        }
        while self.queued() > MAX_QUEUED {
            let queues = self.frontiers[1..].iter_mut().flat_map(Frontier::queues);
            queues.max_by_key(|queue| queue.len()).into_iter().for_each(Queue::halve);
            self.has_dropped = true;
        }
        if self.lines.len() > MAX_LINES { Err(End::Unfinished) } else { Ok(()) }
    }
}

/// What `work` finds for each item, in order, on all threads.
fn gather<I: Sync, T: Send>(items: &[I], work: impl Fn(&I, &mut Vec<T>) + Send + Sync) -> Vec<T> {
    batch::tally(
        0..items.len() as u64,
        Vec::new,
        |found, index| work(&items[index as usize], found),
        |found, mut later| {
            if found.is_empty() { *found = later } else { found.append(&mut later) }
        },
    )
}
