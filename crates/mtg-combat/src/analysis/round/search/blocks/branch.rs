//! Branch and bound over blocks, one attacker at a time.
//!
//! The bound lets the attacker take the most points of each fight. It adds the fewest points that
//! the attackers still unblocked could be held to, and the floor of the sequel with only the
//! deaths so far, since more of them can only weaken the counter-attack.

use std::cmp::Reverse;
use std::rc::Rc;

use tiebreak_core::{Budget, Exhausted};

use super::{Blocks, Engagement, Reply};
use crate::analysis::round::search::front::Gang;
use crate::analysis::round::search::memo::Memo;
use crate::rules::game::{Seat, WIN};
use crate::rules::{AttackerId, Block, Load, Play};

/// Budget units for one branch, besides one for each gang that it looks at.
const BRANCH_COST: u64 = 12;
/// Life that no spell after combat could take.
const OUT_OF_REACH: i32 = 1 << 29;

/// The creatures whose fate is known and helps the attacker, as bits by position. Leaving out those
/// past the first 64 only loosens the bound.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Decided {
    dead_blockers: u64,
    /// Attackers that come home unharmed and untapped.
    safe_attackers: u64,
}

fn bit(position: usize) -> u64 {
    if position < 64 { 1 << position } else { 0 }
}

/// The sums of some fights.
#[derive(Clone, Copy, Default)]
struct Partial {
    points: i64,
    load: Load,
    met: usize,
    decided: Decided,
}

struct Post {
    attacker: AttackerId,
    gangs: Rc<[Rc<Gang>]>,
}

struct Branching<'b, 's, 'a> {
    blocks: &'b mut Blocks<'s, 'a>,
    reply: &'b mut Reply,
    /// The requirements that a legal block meets.
    required: usize,
    /// How many of each squad are blocking.
    busy: Vec<usize>,
    fights: Vec<Engagement>,
    floors: Memo<Decided, i64>,
}

/// Improves a reply until it is the best or good enough.
pub(super) fn search(
    blocks: &mut Blocks<'_, '_>,
    reply: &mut Reply,
    budget: &mut Budget<'_>,
) -> Result<(), Exhausted> {
    let front = &blocks.front;
    let mut attackers = reply.play.attackers().to_vec();
    attackers.sort_by_key(|&id| {
        (Reverse(front.battle.board.attacker_body(id).power), front.model_of[id.0])
    });
    let (required, busy) = (front.battle.met(&reply.play), vec![0; front.squads.len()]);
    let mut branching =
        Branching { blocks, reply, required, busy, fights: Vec::new(), floors: Memo::new() };
    // Often the first reply is proved before any gang is listed.
    if branching.is_cut(Partial::default(), branching.reply.least_points, budget)? {
        return Ok(());
    }
    let post =
        |attacker| Ok(Post { attacker, gangs: branching.blocks.front.list(attacker, budget)? });
    let posts: Vec<Post> = attackers.into_iter().map(post).collect::<Result<_, _>>()?;
    branching.descend(&posts, 0, Partial::default(), budget)
}

impl Branching<'_, '_, '_> {
    /// Tries the gangs of the first post from index `first` on.
    fn descend(
        &mut self,
        posts: &[Post],
        first: usize,
        partial: Partial,
        budget: &mut Budget<'_>,
    ) -> Result<(), Exhausted> {
        let Some(rest) = self.outlook(posts, partial, budget)? else { return Ok(()) };
        if self.is_cut(partial, partial.points + rest, budget)? {
            return Ok(());
        }
        let Some((post, later)) = posts.split_first() else { return self.consider(budget) };
        let has_twin = later.first().is_some_and(|next| Rc::ptr_eq(&next.gangs, &post.gangs));
        for (index, gang) in post.gangs.iter().enumerate().skip(first) {
            if self.is_free(gang) && !self.blocks.is_finished(self.reply) {
                let partial = self.engage(post.attacker, gang, partial);
                self.descend(later, if has_twin { index } else { 0 }, partial, budget)?;
                self.fights.pop();
                gang.members.iter().for_each(|&squad| self.busy[squad] -= 1);
            }
        }
        Ok(())
    }

    fn is_free(&self, gang: &Gang) -> bool {
        let squads = &self.blocks.front.squads;
        gang.members
            .chunk_by(usize::eq)
            .all(|run| self.busy[run[0]] + run.len() <= squads[run[0]].len())
    }

    /// The fewest points that the posts can be held to, unless no block from here is legal and
    /// survives.
    fn outlook(
        &self,
        posts: &[Post],
        partial: Partial,
        budget: &mut Budget<'_>,
    ) -> Result<Option<i64>, Exhausted> {
        budget
            .spend(BRANCH_COST + posts.iter().map(|post| post.gangs.len() as u64).sum::<u64>())?;
        let Partial { mut load, mut met, .. } = partial;
        let mut points = 0;
        for post in posts {
            let mut free = post.gangs.iter().filter(|gang| self.is_free(gang));
            let Some(cheapest) = free.next() else { return Ok(None) };
            let best = free.fold((cheapest.load, cheapest.met), |(load, met), gang| {
                (load.combine(gang.load, i32::min), met.max(gang.met))
            });
            (points, load, met) = (points + cheapest.points, load + best.0, met + best.1);
        }
        let survivable = self.blocks.front.battle.board.survivable();
        Ok((load.fits(survivable) && met >= self.required).then_some(points))
    }

    /// Whether no block that goes on from `partial`, to at least so many points, beats the reply.
    fn is_cut(
        &mut self,
        partial: Partial,
        points: i64,
        budget: &mut Budget<'_>,
    ) -> Result<bool, Exhausted> {
        if self.blocks.is_finished(self.reply) {
            return Ok(true);
        } else if !self.blocks.front.has_floor || self.reply.value == WIN {
            return Ok(false);
        }
        Ok(points.max(self.reply.least_points) + self.floor(partial.decided, budget)?
            >= self.reply.value)
    }

    /// What the round is worth at least, apart from the points of the fights.
    fn floor(&mut self, decided: Decided, budget: &mut Budget<'_>) -> Result<i64, Exhausted> {
        if let Some(floor) = self.floors.get(&decided) {
            return Ok(floor);
        }
        let mut state = self.blocks.state.clone();
        for (position, unit) in state[Seat::Active].creatures.iter_mut().enumerate() {
            unit.tapped |= unit.attacking && decided.safe_attackers & bit(position) == 0;
        }
        let defender = &mut state[Seat::Defending];
        let mut positions = 0..;
        defender
            .creatures
            .retain(|_| positions.next().is_none_or(|at| decided.dead_blockers & bit(at) == 0));
        defender.life = OUT_OF_REACH;
        let sequel = &mut self.blocks.sequel;
        let change = sequel.floor(&state, budget)? - sequel.ledger.balance(&state);
        Ok(self.floors.keep(decided, sequel.ledger.balance(self.blocks.state) + change))
    }

    fn engage(&mut self, attacker: AttackerId, gang: &Rc<Gang>, partial: Partial) -> Partial {
        let squads = &self.blocks.front.squads;
        let enlist = |&squad: &usize| {
            self.busy[squad] += 1;
            squads[squad][self.busy[squad] - 1]
        };
        let fight = Engagement {
            attacker,
            blockers: gang.members.iter().map(enlist).collect(),
            gang: Rc::clone(gang),
        };
        let (ending, mut decided) = (&gang.endings[0], partial.decided);
        for (blocker, _) in
            fight.blockers.iter().zip(&ending.blockers).filter(|(_, fate)| fate.dies)
        {
            decided.dead_blockers |= bit(blocker.0);
        }
        let is_untapped = !self.blocks.state[Seat::Active].creatures[attacker.0].tapped;
        if is_untapped && !ending.attacker.dies && ending.attacker.counters == 0 {
            decided.safe_attackers |= bit(attacker.0);
        }
        self.fights.push(fight);
        Partial {
            points: partial.points + gang.points,
            load: partial.load + gang.load,
            met: partial.met + gang.met,
            decided,
        }
    }

    /// Weighs a whole block, which is legal and survives.
    fn consider(&mut self, budget: &mut Budget<'_>) -> Result<(), Exhausted> {
        let (value, _) = self.blocks.divide(&self.fights, self.reply.value, budget)?;
        if value < self.reply.value {
            let blocks = self.fights.iter().flat_map(|fight| {
                fight.blockers.iter().map(|&blocker| Block { attacker: fight.attacker, blocker })
            });
            self.reply.play = Play::new(self.reply.play.attackers().to_vec(), blocks.collect());
            self.reply.value = value;
        }
        Ok(())
    }
}
