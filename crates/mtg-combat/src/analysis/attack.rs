//! The attacker's best attack.
//!
//! The search splits ranges of attacks: so many of each class for sure, and so many more perhaps.
//! One block can refute a whole range. Let the defender prepare a gang for every creature that
//! may come, and let those that would lose by their fight stay home: no attack in the range
//! scores more. Most boards fall to the first such block, and the others within a few splits.

use tiebreak_core::{Budget, Exhausted, Trace};

use super::counts::Counts;
use super::packing::{Pick, Post};
use super::reply::{Goal, ReplySearch};
use crate::policy::{AttackOption, better_attack};
use crate::rules::{AttackerId, Board, Keyword, Load, MAX_CLASSES, Score, bits};

const LETHAL: i64 = Score::LETHAL.0 as i64;

/// All attacks between two counts.
#[derive(Clone, Copy)]
struct Range {
    low: Counts,
    high: Counts,
    /// The classes in which the two differ.
    open: u64,
}

/// An attack and the best reply known to it.
#[derive(Debug)]
pub(super) struct Attack {
    pub counts: Counts,
    /// What the attack is proved to score.
    pub score: i64,
    /// `None` if no survivable block is known.
    pub reply: Option<Vec<Pick>>,
}

pub(super) struct AttackSearch<'a, 'b> {
    board: &'a Board,
    replies: &'a mut ReplySearch,
    budget: &'a mut Budget<'b>,
    all: Range,
    /// The classes that must be blocked.
    required: u64,
    /// The most that the defender can win by fighting a creature of each class.
    exposure: [i64; MAX_CLASSES],
    pub best: Attack,
}

impl Attack {
    pub fn is_lethal(&self) -> bool {
        self.score == LETHAL
    }
}

impl<'a, 'b> AttackSearch<'a, 'b> {
    /// `replies` must be prepared for the board.
    pub fn new(board: &'a Board, replies: &'a mut ReplySearch, budget: &'a mut Budget<'b>) -> Self {
        let mut all = Range { low: Counts::NONE, high: Counts::NONE, open: 0 };
        let mut required = 0;
        let classes = board.attacker_classes().iter().enumerate();
        for (index, class) in classes.filter(|(_, class)| class.body.can_attack()) {
            let is_safe = replies.matchup.fronts[index].candidates.is_empty();
            all.high[index] = class.count() as u16;
            if is_safe || class.body.has(Keyword::MustAttack) {
                all.low[index] = all.high[index];
            } else {
                all.open |= 1 << index;
            }
            required |= u64::from(class.body.has(Keyword::MustBeBlocked)) << index;
        }
        let best = Attack { counts: all.low, score: i64::MIN, reply: None };
        Self { board, replies, budget, all, required, exposure: [0; MAX_CLASSES], best }
    }

    /// Leaves a best attack in `best`.
    pub fn run(&mut self) -> Result<(), Exhausted> {
        let all = self.all;
        self.try_attack(&all.low)?;
        if all.open == 0 || self.is_refuted(&all)? {
            return Ok(());
        }
        for class in bits(all.open) {
            self.exposure[class] = -self.replies.worst_fight(self.board, class, self.budget)?;
        }
        self.explore(&all, true)
    }

    /// Searches a range that has just withstood a refutation.
    fn explore(&mut self, range: &Range, is_new_top: bool) -> Result<(), Exhausted> {
        let class = self.class_to_split(range);
        if is_new_top && self.try_attack(&range.high)? && self.is_refuted(range)? {
            return Ok(());
        }
        let middle = (range.low[class] + range.high[class]) / 2;
        let (mut more, mut fewer) = (*range, *range);
        (more.low[class], fewer.high[class]) = (middle + 1, middle);
        for (mut half, is_new_top) in [(more, false), (fewer, true)] {
            half.open &= !(u64::from(half.low[class] == half.high[class]) << class);
            if half.open == 0 {
                if is_new_top {
                    self.try_attack(&half.high)?;
                }
            } else if !self.is_refuted(&half)? {
                self.explore(&half, is_new_top)?;
            }
        }
        Ok(())
    }

    /// The class for which both halves look easiest to refute: its creatures are dear to hold off
    /// if they may come, and a gift if they must.
    fn class_to_split(&self, range: &Range) -> usize {
        let undecided_requirement = range.open & self.required;
        if undecided_requirement != 0 {
            return undecided_requirement.trailing_zeros() as usize;
        }
        let posts = self.replies.program.posts.iter().zip(&self.replies.pricing.least);
        let promise = posts.filter(|(post, _)| post.optional).map(|(post, &burden)| {
            let exposure = self.exposure[post.class].max(0) as f64;
            ((burden as f64 + 1000.0) * (exposure + 0.01) * f64::from(post.demand), post.class)
        });
        promise
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map_or(range.open.trailing_zeros() as usize, |(_, class)| class)
    }

    /// Poses the block that would refute a range, unless what is legal varies within it.
    fn pose_range(&mut self, range: &Range, limit: i64) -> bool {
        let capacity = range.high.capacity(self.board);
        if range.open & self.required != 0 && capacity.0[Load::UNMET] > 0 {
            return false;
        }
        let posts = (0..self.board.attacker_classes().len()).flat_map(|class| {
            let (sure, all) = (i32::from(range.low[class]), i32::from(range.high[class]));
            [
                Post { class, demand: sure, optional: false },
                Post { class, demand: all - sure, optional: true },
            ]
        });
        self.replies.pose(posts, Goal { capacity, limit, enough: limit });
        true
    }

    /// Whether a block was found that holds every attack of the range to the best score so far.
    fn is_refuted(&mut self, range: &Range) -> Result<bool, Exhausted> {
        if self.best.is_lethal() {
            return Ok(true);
        }
        self.budget.spend(self.replies.matchup.pool.len() as u64 + 16)?;
        if !self.pose_range(range, self.best.score) {
            return Ok(false);
        }
        self.replies.run(self.board, false, self.budget)?;
        Ok(self.replies.incumbent.is_enough())
    }

    /// Makes an attack the best if it is proved to score more than the best so far, even if the
    /// budget ends its search. Says whether it does.
    fn try_attack(&mut self, counts: &Counts) -> Result<bool, Exhausted> {
        if self.best.is_lethal() {
            return Ok(false);
        }
        let measured = self.measure(counts, self.best.score);
        let score = measured.unwrap_or_else(|_| self.replies.floor());
        let is_better = score > self.best.score;
        if is_better {
            self.adopt(counts, score);
        }
        measured.map(|_| is_better)
    }

    /// The attack's score, or any figure up to `bar` if it is no more than that.
    fn measure(&mut self, counts: &Counts, bar: i64) -> Result<i64, Exhausted> {
        self.replies.pose_attack(self.board, counts, bar);
        self.replies.run(self.board, true, self.budget)?;
        Ok(self.replies.incumbent.cost.unwrap_or(LETHAL))
    }

    /// Takes the attack that was measured last.
    fn adopt(&mut self, counts: &Counts, score: i64) {
        let incumbent = &self.replies.incumbent;
        self.best = Attack {
            counts: *counts,
            score,
            reply: incumbent.cost.map(|_| incumbent.picks.clone()),
        };
    }

    /// Keeps home the attackers of the best attack that add nothing to its score.
    pub fn drop_idle_attackers(&mut self, trace: &mut impl Trace) {
        for class in 0..self.board.attacker_classes().len() {
            let mut step = self.best.counts[class];
            while step > 0 && self.may_be_idle(class) {
                step = step.min(self.best.counts[class]);
                let mut fewer = self.best.counts;
                fewer[class] -= step;
                let current = AttackOption {
                    score: Score::from_points(self.best.score),
                    attackers: self.best.counts.total(),
                };
                let Ok(attack) = self.measure(&fewer, self.best.score - 1) else { return };
                let reduced =
                    AttackOption { score: Score::from_points(attack), attackers: fewer.total() };
                if better_attack().beats(&reduced, &current) {
                    self.adopt(&fewer, attack);
                    self.explain_drop(class, [reduced, current], trace);
                } else {
                    step /= 2;
                }
            }
        }
    }

    fn explain_drop(&self, class: usize, options: [AttackOption; 2], trace: &mut impl Trace) {
        if trace.is_on() {
            let first =
                self.board.attacker_classes()[class].members[usize::from(self.best.counts[class])];
            let name = self.board.attacker_name(AttackerId(first));
            let fewest = options[0].attackers;
            let named = |option: &AttackOption| {
                if option.attackers == fewest {
                    format!("without {name}, which adds nothing")
                } else {
                    "with it".into()
                }
            };
            better_attack().named(named).best(options, trace);
        }
    }

    /// False if the class must attack, or if the known reply shows that one fewer scores less.
    fn may_be_idle(&self, class: usize) -> bool {
        let body = &self.board.attacker_classes()[class].body;
        let earns = |pick: &Pick| pick.class == class && pick.score > 0 && pick.gang.classes == 0;
        self.best.counts[class] > 0
            && !body.has(Keyword::MustAttack)
            && (body.has(Keyword::MustBeBlocked) || !self.best.reply.iter().flatten().any(earns))
    }

    /// A score that no attack exceeds, found without a budget.
    pub fn ceiling(&mut self) -> Score {
        let all = self.all;
        if !self.pose_range(&all, *self.board.score_range().end()) {
            return Score::LETHAL;
        }
        self.replies.guess();
        self.replies.incumbent.cost.map_or(Score::LETHAL, Score::from_points)
    }
}
