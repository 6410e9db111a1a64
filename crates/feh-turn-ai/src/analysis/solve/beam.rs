//! One pass of the search, at one width.

use std::collections::hash_map::Entry;

use rustc_hash::{FxHashMap, FxHashSet};
use tiebreak_core::{Budget, Exhausted};
use tiebreak_support::batch;

use super::fingerprint::{Fingerprint, fingerprint, fingerprint_at_end};
use super::judge::{Judge, Prospect, Score, Sequel};
use super::lines::{Lines, Link, LinkId};
use super::shortlist::Shortlist;
use super::{Goal, PHASE_COST};
use crate::rules::{Action, Assist, Board, Deed, GameCombat, Team};

/// So many positions are expanded between two looks at the budget.
const BATCH: usize = 128;
/// So many enemy phases are played between two looks at the budget.
const PHASE_BATCH: usize = 2048;
/// What a pass remembers of a turn only saves work, so it is forgotten at this size.
const MAX_REMEMBERED: usize = 3_000_000;

type Seen = FxHashSet<Fingerprint>;

pub(super) enum Pass {
    /// The player's actions, turn by turn.
    Found(Vec<Vec<Action>>),
    /// No line exists.
    Complete,
    /// No line was found, but positions were dropped.
    Partial,
}

struct Node<'a> {
    board: Board<'a>,
    line: Option<LinkId>,
}

/// A position one step on from a node, before anything is known of it.
#[derive(Clone, Copy)]
struct Child {
    parent: u32,
    /// `None` stands for the node itself, at the start of a turn.
    action: Option<Action>,
    fingerprint: Fingerprint,
    /// Absent while a Canto is pending, when the turn cannot end.
    ending: Option<Fingerprint>,
    goes_on: bool,
    /// It only waits, and nobody could refresh it.
    is_idle: bool,
}

/// What a pass knows of the turn that it is in.
struct TurnSearch {
    turns_left: u8,
    seen: Seen,
    prospects: FxHashMap<Fingerprint, Prospect>,
    seen_next: Seen,
    /// The lines after which the next turn may start.
    next: Shortlist<Link>,
}

pub(super) struct Beam<'s, 'a, 'b> {
    start: Board<'a>,
    judge: &'s Judge,
    width: usize,
    budget: &'s mut Budget<'b>,
    lines: Lines,
    has_dropped: bool,
}

/// Why a pass ends early.
enum Stop {
    Found(Link),
    Exhausted,
}

impl From<Exhausted> for Stop {
    fn from(_: Exhausted) -> Self {
        Self::Exhausted
    }
}

impl<'s, 'a, 'b> Beam<'s, 'a, 'b> {
    pub fn new(
        start: Board<'a>,
        judge: &'s Judge,
        width: usize,
        budget: &'s mut Budget<'b>,
    ) -> Self {
        Self { start, judge, width, budget, lines: Lines::default(), has_dropped: false }
    }

    pub fn run(mut self) -> Result<Pass, Exhausted> {
        match self.search() {
            Ok(()) if self.has_dropped => Ok(Pass::Partial),
            Ok(()) => Ok(Pass::Complete),
            Err(Stop::Found(link)) => Ok(Pass::Found(self.lines.turns(link))),
            Err(Stop::Exhausted) => Err(Exhausted),
        }
    }

    fn search(&mut self) -> Result<(), Stop> {
        let mut nodes = vec![Node { board: self.start, line: None }];
        for turns_left in (1..=self.judge.goal.turns()).rev() {
            let mut turn = TurnSearch {
                turns_left,
                seen: Seen::default(),
                prospects: FxHashMap::default(),
                seen_next: Seen::default(),
                next: Shortlist::new(self.width),
            };
            self.layer(&nodes, &mut turn, false)?;
            while !nodes.is_empty() {
                nodes = self.layer(&nodes, &mut turn, true)?;
            }
            let lines = self.close(turn.next);
            if let (1, Goal::Survive { .. }, Some(&best)) =
                (turns_left, self.judge.goal, lines.first())
            {
                return Err(Stop::Found(best));
            }
            nodes = self.start_turn(&lines)?;
        }
        Ok(())
    }

    /// Judges the nodes themselves or, with `expand`, their children. Returns the best children.
    fn layer(
        &mut self,
        nodes: &[Node<'a>],
        turn: &mut TurnSearch,
        expand: bool,
    ) -> Result<Vec<Node<'a>>, Stop> {
        let mut best = Shortlist::new(self.width);
        for first in (0..nodes.len()).step_by(BATCH) {
            let (judge, turns_left) = (self.judge, turn.turns_left);
            let mut children = gather(first..nodes.len().min(first + BATCH), |parent, found| {
                children(&nodes[parent].board, parent as u32, expand, found, |board| {
                    !judge.is_hopeless(board, turns_left)
                });
            });
            self.budget.spend(children.len() as u64 + 1)?;
            turn.forget_if_full();
            children.retain(|child| turn.seen.insert(child.fingerprint));
            self.judge_all(nodes, &children, turn)?;
            for child in children.into_iter().filter(|child| expand && child.goes_on) {
                let score = match child.ending {
                    _ if child.is_idle => Score::MIN,
                    Some(ending) => turn.prospects[&ending].score,
                    None => Score::MAX,
                };
                best.offer(score, child);
            }
        }
        let best = self.close(best);
        let advance = |child: Child| {
            let parent = &nodes[child.parent as usize];
            let line = Some(self.lines.keep(Link { before: parent.line, step: child.action }));
            Node { board: child.board(nodes), line }
        };
        Ok(best.into_iter().map(advance).collect())
    }

    /// Ends the turn at each child for which the outcome is not known yet.
    fn judge_all(
        &mut self,
        nodes: &[Node<'a>],
        children: &[Child],
        turn: &mut TurnSearch,
    ) -> Result<(), Stop> {
        let mut fresh = Vec::new();
        for (child, ending) in children.iter().filter_map(|it| Some((it, it.ending?))) {
            if let Entry::Vacant(entry) = turn.prospects.entry(ending) {
                entry.insert(Prospect { score: Score::MIN, sequel: Sequel::Fails });
                fresh.push((child, ending));
            }
        }
        let (judge, turns_left) = (self.judge, turn.turns_left);
        let cost = if judge.goal.has_enemy_phase(turns_left) { PHASE_COST } else { 0 };
        let mut prospects = Vec::with_capacity(fresh.len());
        for part in fresh.chunks(PHASE_BATCH) {
            self.budget.spend(cost * part.len() as u64)?;
            prospects.extend(gather(0..part.len(), |index, found| {
                found.push(judge.prospect(&part[index].0.board(nodes), turns_left));
            }));
        }
        for ((child, ending), prospect) in fresh.into_iter().zip(prospects) {
            turn.prospects.insert(ending, prospect);
            let link = Link { before: nodes[child.parent as usize].line, step: child.action };
            match prospect.sequel {
                Sequel::Wins => return Err(Stop::Found(link)),
                Sequel::GoesOn(next) if turn.seen_next.insert(next) => {
                    turn.next.offer(prospect.score, link);
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn close<T>(&mut self, shortlist: Shortlist<T>) -> Vec<T> {
        let (best, has_dropped) = shortlist.finish();
        self.has_dropped |= has_dropped;
        best
    }

    /// Plays each line again to the start of the next turn. Only its actions were kept.
    fn start_turn(&mut self, lines: &[Link]) -> Result<Vec<Node<'a>>, Exhausted> {
        let mut nodes = Vec::with_capacity(lines.len());
        for lines in lines.chunks(PHASE_BATCH) {
            self.budget.spend(PHASE_COST * lines.len() as u64)?;
            let (start, kept) = (self.start, &self.lines);
            let boards = gather(0..lines.len(), |index, found| {
                found.push(kept.turns(lines[index]).iter().fold(start, |mut board, actions| {
                    actions.iter().for_each(|&action| board.apply(action, &GameCombat));
                    board = board.enemy_phase(&mut ()).board;
                    board.end_phase();
                    board
                }));
            });
            for (&link, board) in lines.iter().zip(boards) {
                nodes.push(Node { board, line: Some(self.lines.end_turn(link)) });
            }
        }
        Ok(nodes)
    }
}

impl TurnSearch {
    fn forget_if_full(&mut self) {
        if self.seen.len() > MAX_REMEMBERED {
            self.seen.clear();
            self.prospects.clear();
        }
        if self.seen_next.len() > MAX_REMEMBERED {
            self.seen_next.clear();
        }
    }
}

impl Child {
    fn board<'a>(&self, nodes: &[Node<'a>]) -> Board<'a> {
        let mut board = nodes[self.parent as usize].board;
        self.action.into_iter().for_each(|action| board.apply(action, &GameCombat));
        board
    }
}

/// Lists the board itself or, with `expand`, what each legal action makes of it.
fn children(
    board: &Board<'_>,
    parent: u32,
    expand: bool,
    found: &mut Vec<Child>,
    has_hope: impl Fn(&Board<'_>) -> bool,
) {
    let can_refresh = board.ready().iter().any(|it| board.kit(it).assist == Some(Assist::Refresh));
    let mut add = |action: Option<Action>, after: &Board<'_>| {
        if after.winner() != Some(Team::Player) && after.phase() == Team::Player && !has_hope(after)
        {
            return;
        }
        let can_end = after.pending_canto().is_none();
        let waits = |it: Action| it.deed == Deed::Move && it.to == board.tile(it.unit);
        found.push(Child {
            parent,
            action,
            fingerprint: fingerprint(after),
            ending: can_end.then(|| fingerprint_at_end(after)),
            goes_on: !can_end || !after.ready().is_empty(),
            is_idle: !can_refresh && action.is_some_and(waits),
        });
    };
    if !expand {
        add(None, board);
    } else if board.phase() == Team::Player {
        board.for_each_action(|action| {
            let mut after = *board;
            after.apply(action, &GameCombat);
            add(Some(action), &after);
        });
    }
}

/// What `work` finds for each index, in order, on all threads.
fn gather<T: Send>(
    indices: std::ops::Range<usize>,
    work: impl Fn(usize, &mut Vec<T>) + Send + Sync,
) -> Vec<T> {
    batch::tally(
        indices.start as u64..indices.end as u64,
        Vec::new,
        |found, index| work(index as usize, found),
        |found, mut later| found.append(&mut later),
    )
}
