//! One pass of the search, at one width.

use std::collections::hash_map::Entry;

use rustc_hash::{FxHashMap, FxHashSet};
use tiebreak_core::{Budget, Exhausted};
use tiebreak_support::batch;

use super::fingerprint::{Fingerprint, Fingerprints, tally};
use super::judge::{Judge, Score, Sequel};
use super::lines::{Lines, Link, LinkId};
use super::shortlist::Shortlist;
use super::{Goal, PHASE_COST};
use crate::rules::{Action, Assist, Board, Deed, GameCombat, Team};

/// So many positions are expanded between two looks at the budget.
const BATCH: usize = 32;
/// So many enemy phases are played between two looks at the budget.
const PHASE_BATCH: usize = 2048;
/// What a pass remembers of a turn only saves work, so it is forgotten at this size, which a
/// table of 2^21 places holds.
const MAX_REMEMBERED: usize = 1_700_000;
/// Only the starts of turns are kept as whole boards, so their number sets the memory.
const MAX_STARTS: usize = 50_000;
/// A last turn without an enemy phase is cheap to search, and gets so many times the width.
const CHEAP_WIDENING: usize = 3;
const MAX_CHEAP_WIDTH: usize = 200_000;

pub(super) enum Pass {
    /// The player's actions, turn by turn.
    Found(Vec<Vec<Action>>),
    /// No line exists.
    Complete,
    /// No line was found, but positions were dropped.
    Partial,
}

/// A position, as the start of its turn and the line that leads to it.
#[derive(Clone, Copy)]
struct Node {
    start: u32,
    line: Option<LinkId>,
}

/// A position one step on from a node, before anything is known of it.
#[derive(Clone, Copy)]
struct Child {
    /// Its parent's place in the batch.
    parent: u8,
    /// `None` stands for the node itself, at the start of a turn.
    action: Option<Action>,
    fingerprints: Fingerprints,
    kind: Fingerprint,
    /// False while a Canto is pending.
    can_end: bool,
    goes_on: bool,
    /// It only waits, and nobody could refresh it.
    is_idle: bool,
    /// Its score, if no enemy phase has to be played for that.
    quick: Option<Score>,
}

/// What a pass knows of the turn that it is in.
struct TurnSearch<'a> {
    turns_left: u8,
    starts: Vec<Board<'a>>,
    seen: FxHashSet<Fingerprint>,
    /// By the position at the end of the player's phase.
    scores: FxHashMap<Fingerprint, Score>,
    seen_next: FxHashSet<Fingerprint>,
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
        let (mut starts, mut nodes) = (vec![self.start], vec![Node { start: 0, line: None }]);
        for turns_left in (1..=self.judge.goal.turns()).rev() {
            let is_next_cheap = turns_left == 2 && !self.judge.goal.has_enemy_phase(1);
            let next_width =
                if is_next_cheap { self.width * CHEAP_WIDENING } else { self.width / 2 };
            let mut turn = TurnSearch {
                turns_left,
                starts,
                seen: FxHashSet::default(),
                scores: FxHashMap::default(),
                seen_next: FxHashSet::default(),
                next: Shortlist::new(next_width.min(MAX_STARTS)),
            };
            self.layer(&nodes, &mut turn, false)?;
            while !nodes.is_empty() {
                nodes = self.layer(&nodes, &mut turn, true)?;
            }
            let lines = self.close({ turn }.next);
            if let (1, Goal::Survive { .. }, Some(&best)) =
                (turns_left, self.judge.goal, lines.first())
            {
                return Err(Stop::Found(best));
            }
            starts = self.replay(&lines)?;
            let node = |(start, &link)| Node { start, line: self.lines.end_turn(link) };
            nodes = (0..).zip(&lines).map(node).collect();
        }
        Ok(())
    }

    /// Judges the nodes themselves or, with `expand`, their children. Returns the best children.
    fn layer(
        &mut self,
        nodes: &[Node],
        turn: &mut TurnSearch<'a>,
        expand: bool,
    ) -> Result<Vec<Node>, Stop> {
        let mut best = Shortlist::new(if self.judge.goal.has_enemy_phase(turn.turns_left) {
            self.width
        } else {
            (self.width * CHEAP_WIDENING).min(MAX_CHEAP_WIDTH)
        });
        let mut boards = Vec::with_capacity(BATCH);
        for batch in nodes.chunks(BATCH) {
            boards.clear();
            boards.extend(batch.iter().map(|node| {
                let mut board = turn.starts[node.start as usize];
                self.lines.this_turn(node.line).for_each(|it| board.apply(it, &GameCombat));
                board
            }));
            let (judge, turns_left) = (self.judge, turn.turns_left);
            let mut children = gather(boards.len(), |parent, found| {
                Expansion { judge, turns_left, board: &boards[parent], parent: parent as u8 }
                    .run(expand, found);
            });
            self.budget.spend(children.len() as u64 + 1)?;
            turn.forget_if_full();
            children.retain(|child| turn.seen.insert(child.fingerprints.whole));
            self.judge_all(batch, &boards, &children, turn)?;
            for child in children.into_iter().filter(|child| expand && child.goes_on) {
                let score = match child.quick {
                    _ if child.is_idle => Score::MIN,
                    Some(score) => score,
                    None if child.can_end => turn.scores[&child.fingerprints.ending],
                    None => Score::MAX,
                };
                best.offer(score, child.kind, (batch[usize::from(child.parent)], child.action));
            }
        }
        let best = self.close(best);
        let advance = |(parent, step): (Node, _)| Node {
            line: self.lines.keep(Link { before: parent.line, step }),
            ..parent
        };
        Ok(best.into_iter().map(advance).collect())
    }

    /// Ends the turn at each child for which the outcome is not known yet.
    fn judge_all(
        &mut self,
        nodes: &[Node],
        boards: &[Board<'a>],
        children: &[Child],
        turn: &mut TurnSearch<'a>,
    ) -> Result<(), Stop> {
        let is_fresh = |child: &&Child| match turn.scores.entry(child.fingerprints.ending) {
            Entry::Vacant(entry) => *entry.insert(Score::MIN) == Score::MIN,
            Entry::Occupied(_) => false,
        };
        let fresh: Vec<_> = children
            .iter()
            .filter(|it| it.can_end && it.quick.is_none())
            .filter(is_fresh)
            .collect();
        let (judge, turns_left) = (self.judge, turn.turns_left);
        let cost = if judge.goal.has_enemy_phase(turns_left) { PHASE_COST } else { 0 };
        for part in fresh.chunks(PHASE_BATCH) {
            self.budget.spend(cost * part.len() as u64)?;
            let prospects = gather(part.len(), |index, found| {
                let mut board = boards[usize::from(part[index].parent)];
                part[index].action.into_iter().for_each(|action| board.apply(action, &GameCombat));
                found.push(judge.prospect(&board, turns_left));
            });
            for (child, prospect) in part.iter().zip(prospects) {
                turn.scores.insert(child.fingerprints.ending, prospect.score);
                let link =
                    Link { before: nodes[usize::from(child.parent)].line, step: child.action };
                match prospect.sequel {
                    Sequel::Wins => return Err(Stop::Found(link)),
                    Sequel::GoesOn { position, score, kind } if turn.seen_next.insert(position) => {
                        turn.next.offer(score, kind, link);
                    }
                    _ => {}
                }
            }
        }
        Ok(())
    }

    fn close<T: Copy>(&mut self, shortlist: Shortlist<T>) -> Vec<T> {
        let (best, has_dropped) = shortlist.finish();
        self.has_dropped |= has_dropped;
        best
    }

    /// Plays each line again to the start of the next turn. Only its actions were kept.
    fn replay(&mut self, lines: &[Link]) -> Result<Vec<Board<'a>>, Exhausted> {
        let mut boards = Vec::with_capacity(lines.len());
        for lines in lines.chunks(PHASE_BATCH) {
            self.budget.spend(PHASE_COST * lines.len() as u64)?;
            let (start, kept) = (self.start, &self.lines);
            boards.extend(gather(lines.len(), |index, found| {
                found.push(kept.turns(lines[index]).iter().fold(start, |mut board, actions| {
                    actions.iter().for_each(|&action| board.apply(action, &GameCombat));
                    board = board.enemy_phase(&mut ()).board;
                    board.end_phase();
                    board
                }));
            }));
        }
        Ok(boards)
    }
}

impl TurnSearch<'_> {
    fn forget_if_full(&mut self) {
        if self.seen.len() > MAX_REMEMBERED {
            self.seen.clear();
            self.scores.clear();
        }
        if self.seen_next.len() > MAX_REMEMBERED {
            self.seen_next.clear();
        }
    }
}

/// Listing the children of one node.
struct Expansion<'s, 'a> {
    judge: &'s Judge,
    turns_left: u8,
    board: &'s Board<'a>,
    parent: u8,
}

impl Expansion<'_, '_> {
    /// Lists the board itself or, with `expand`, what each legal action makes of it.
    fn run(&self, expand: bool, found: &mut Vec<Child>) {
        let board = self.board;
        if !expand {
            return found.extend(self.child(None, board, false));
        }
        if board.phase() == Team::Enemy {
            return;
        }
        let refreshes =
            |unit| board.kit(unit).assist == Some(Assist::Refresh) || board.kit(unit).refreshes;
        let can_refresh = (board.ready() | board.unused_buttons()).iter().any(refreshes);
        let must_count = self.judge.slack(board, self.turns_left) == Some(0);
        board.for_each_action(|action| {
            let is_plain = matches!(action.deed, Deed::Move | Deed::Break(_));
            if must_count && is_plain {
                return;
            }
            let mut after = *board;
            after.apply(action, &GameCombat);
            let waits = action.deed == Deed::Move && action.to == board.tile(action.unit);
            found.extend(self.child(Some(action), &after, waits && !can_refresh));
        });
    }

    fn child(&self, action: Option<Action>, after: &Board<'_>, is_idle: bool) -> Option<Child> {
        let has_won = after.winner() == Some(Team::Player);
        if !has_won
            && after.phase() == Team::Player
            && self.judge.is_hopeless(after, self.turns_left)
        {
            return None;
        }
        let can_end = after.pending_canto().is_none();
        let is_quick = !has_won && !self.judge.goal.has_enemy_phase(self.turns_left);
        let acted = after.state.spent.action.word();
        Some(Child {
            parent: self.parent,
            action,
            fingerprints: Fingerprints::of(after),
            kind: tally(after).wrapping_add(acted),
            can_end,
            goes_on: !can_end || !after.ready().is_empty() || !after.buttons().is_empty(),
            is_idle,
            quick: is_quick.then(|| self.judge.score(after)),
        })
    }
}

/// What `work` finds for each index, in order, on all threads.
fn gather<T: Send>(count: usize, work: impl Fn(usize, &mut Vec<T>) + Send + Sync) -> Vec<T> {
    batch::tally(
        0..count as u64,
        Vec::new,
        |found, index| work(index as usize, found),
        |found, mut later| {
            if found.is_empty() { *found = later } else { found.append(&mut later) }
        },
    )
}
