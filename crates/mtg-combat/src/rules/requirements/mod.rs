//! Requirements to block (rule 509.1c): a legal block meets as many as any could.
//!
//! "Must be blocked" is one requirement, a lure is one for each creature that can block it, and
//! "blocks each combat" is one.

mod matching;

use super::{AttackerId, Block, BlockerId, IllegalAction, Keyword, Model, Play};
use crate::rules::sort_by_key;

/// The search for the most requirements ends at once unless many of them get in each other's way.
/// Past this many steps, the most found so far counts as the most possible.
const MAX_STEPS: u32 = 100_000;

/// Blocks that meet as many requirements as any could.
#[derive(Debug, Default)]
pub(crate) struct Fulfilment {
    pub blocks: Vec<Block>,
    pub met: usize,
    /// The attackers that must be blocked and are not.
    pub unmet: usize,
}

pub(crate) fn fulfil(model: &Model, attackers: &[AttackerId]) -> Fulfilment {
    let has = |id, keyword| model.attacker_body(id).has(keyword);
    let required: Vec<_> =
        attackers.iter().copied().filter(|&id| has(id, Keyword::MustBeBlocked)).collect();
    let any_blocker = |keyword| model.blocker_classes().iter().any(|class| class.body.has(keyword));
    let is_compelled = any_blocker(Keyword::MustBlock);
    let blocks = if is_compelled
        || attackers.iter().any(|&id| has(id, Keyword::Lure))
        || !required.is_empty()
            && (any_blocker(Keyword::CantBlockAlone)
                || required.iter().any(|&id| has(id, Keyword::MinThreeBlockers)))
    {
        FulfilmentSearch::solve(
            model,
            attackers,
            is_compelled || any_blocker(Keyword::CantBlockAlone),
        )
    } else if required.is_empty() {
        return Fulfilment::default();
    } else {
        matching::block_most(model, &required)
    };
    let play = Play::new(attackers.to_vec(), blocks);
    let unmet = required.iter().filter(|&&id| play.gang(id).len() == 0).count();
    Fulfilment { met: met(model, &play), unmet, blocks: play.blocks().to_vec() }
}

/// The requirements that so many blockers of an attacker meet, apart from their own.
fn met_by(model: &Model, attacker: AttackerId, blockers: usize) -> usize {
    let body = model.attacker_body(attacker);
    usize::from(body.has(Keyword::MustBeBlocked) && blockers > 0)
        + if body.has(Keyword::Lure) { blockers } else { 0 }
}

pub(crate) fn met(model: &Model, play: &Play) -> usize {
    let compelled = play
        .blocks()
        .iter()
        .filter(|block| model.blocker_body(block.blocker).has(Keyword::MustBlock));
    compelled.count()
        + play.attackers().iter().map(|&id| met_by(model, id, play.gang(id).len())).sum::<usize>()
}

/// The budget units to charge for one [`fulfil`] on this board, where a search repeats it.
pub(crate) fn cost(model: &Model) -> u64 {
    let required =
        model.attacker_classes().iter().filter(|class| class.body.has(Keyword::MustBeBlocked));
    required.map(|class| class.members.len() * (32 + model.blockers().len())).sum::<usize>() as u64
}

impl Fulfilment {
    /// Names a requirement that these blocks meet and a play does not, if it meets fewer.
    pub fn check(&self, model: &Model, play: &Play) -> Result<(), IllegalAction> {
        let (blocked, possible) = (if self.met > 0 { met(model, play) } else { 0 }, self.met);
        if blocked >= possible {
            return Ok(());
        }
        let best = Play::new(play.attackers().to_vec(), self.blocks.clone());
        let is_short = |&&id: &&AttackerId| {
            met_by(model, id, play.gang(id).len()) < met_by(model, id, best.gang(id).len())
        };
        let is_home = |block: &&Block| {
            model.blocker_body(block.blocker).has(Keyword::MustBlock)
                && play.blocks().iter().all(|own| own.blocker != block.blocker)
        };
        match (play.attackers().iter().find(is_short), self.blocks.iter().find(is_home)) {
            (Some(&attacker), _) => {
                Err(IllegalAction::MustBeBlocked { attacker, blocked, possible })
            }
            (None, home) => {
                home.map_or(Ok(()), |block| Err(IllegalAction::MustBlock(block.blocker)))
            }
        }
    }

    /// These blocks, with the gangs of a play that they leave untouched.
    pub fn merged(&self, model: &Model, play: &Play) -> Play {
        let is_free = |blocker| self.blocks.iter().all(|block| block.blocker != blocker);
        let is_kept = |attacker| {
            self.blocks.iter().all(|block| block.attacker != attacker)
                && play.gang(attacker).all(is_free)
        };
        let kept = play.blocks().iter().filter(|block| is_kept(block.attacker));
        let merged =
            Play::new(play.attackers().to_vec(), kept.chain(&self.blocks).copied().collect());
        if model.check_restrictions(&merged).is_ok() {
            merged
        } else {
            Play::new(play.attackers().to_vec(), self.blocks.clone())
        }
    }
}

/// Branch and bound over the blockers, for the requirements that are no matching.
struct FulfilmentSearch<'a> {
    model: &'a Model,
    /// Each attacker that may get blockers, and how many it has so far.
    gangs: Vec<(AttackerId, usize)>,
    blocks: Vec<Block>,
    best: (usize, Vec<Block>),
    steps: u32,
}

impl<'a> FulfilmentSearch<'a> {
    fn solve(model: &'a Model, attackers: &[AttackerId], may_block_any: bool) -> Vec<Block> {
        let mut gangs: Vec<_> = attackers
            .iter()
            .filter(|&&id| may_block_any || met_by(model, id, 1) > 0)
            .map(|&id| (id, 0))
            .collect();
        sort_by_key(&mut gangs, |&(id, _)| {
            (std::cmp::Reverse(met_by(model, id, 2)), model.attacker_body(id).least_blockers())
        });
        let most = |blocker| {
            let own = usize::from(model.blocker_body(blocker).has(Keyword::MustBlock));
            let able = gangs.iter().filter(|&&(id, _)| model.can_block(blocker, id));
            able.map(|&(id, _)| own + usize::from(model.attacker_body(id).has(Keyword::Lure)))
                .max()
                .map(|most| (blocker, most))
        };
        let mut blockers: Vec<_> = model.blockers().filter_map(most).collect();
        sort_by_key(&mut blockers, |&(_, most)| std::cmp::Reverse(most));
        let mut packing =
            Self { model, gangs, blocks: Vec::new(), best: (0, Vec::new()), steps: 0 };
        packing.place(&blockers, 0);
        packing.best.1
    }

    /// `blockers` come with the most that each can add, and `compelled` have been made to block.
    fn place(&mut self, blockers: &[(BlockerId, usize)], compelled: usize) {
        self.steps += 1;
        let model = self.model;
        let met =
            compelled + self.gangs.iter().map(|&(id, size)| met_by(model, id, size)).sum::<usize>();
        let is_alone = matches!(self.blocks[..], [only] if model.blocker_body(only.blocker).has(Keyword::CantBlockAlone));
        if met > self.best.0
            && !is_alone
            && self.gangs.iter().all(|&(id, size)| model.attacker_body(id).admits(size))
        {
            self.best = (met, self.blocks.clone());
        }
        let unblocked = self.gangs.iter().filter(|&&(id, size)| {
            size == 0 && model.attacker_body(id).has(Keyword::MustBeBlocked)
        });
        let hope = met
            + unblocked.count().min(blockers.len())
            + blockers.iter().map(|&(_, most)| most).sum::<usize>();
        let Some((&(blocker, _), others)) = blockers.split_first() else { return };
        for index in 0..=self.gangs.len() {
            if hope <= self.best.0 || self.steps > MAX_STEPS {
                return;
            }
            let Some(&(attacker, size)) = self.gangs.get(index) else {
                return self.place(others, compelled);
            };
            if (size == 0 || model.attacker_body(attacker).takes_gangs())
                && model.can_block(blocker, attacker)
            {
                self.gangs[index].1 += 1;
                self.blocks.push(Block { attacker, blocker });
                self.place(
                    others,
                    compelled + usize::from(model.blocker_body(blocker).has(Keyword::MustBlock)),
                );
                self.blocks.pop();
                self.gangs[index].1 -= 1;
            }
        }
    }
}
