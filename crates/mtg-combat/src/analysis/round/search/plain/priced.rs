//! The gangs of a large attack, each with what its fight means for the counter-attack.

use smallvec::SmallVec;
use tiebreak_core::{Budget, Exhausted};

use super::Blocks;
use super::endings::Ending;
use super::gangs::Posse;
use crate::analysis::packing::{Gang, Roster};
use crate::rules::game::Seat;
use crate::rules::{AttackerId, BlockerId, Body, Keyword, Load, MAX_CLASSES, Model, bits};

/// A smaller attack is quicker to search gang by gang.
const LEAST_ATTACKERS: usize = 5;
/// This caps the memory, and no budget would get through more.
const MAX_CANDIDATES: usize = 40_000;

/// What an attacker does for its player's next defence.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Homecoming {
    /// It is alive and untapped.
    pub guards: bool,
    pub gain: i32,
}

/// A gang of particular blockers, with the ending that the attacker is likeliest to choose.
#[derive(Clone, Copy)]
pub(super) struct PricedGang {
    /// The index of its attacker.
    pub task: usize,
    /// Its classes are positions.
    pub gang: Gang,
    pub load: Load,
    pub dead: u64,
    pub homecoming: Homecoming,
    /// The fight's points, and what the dead would have scored unblocked.
    pub cost: i64,
    /// The damage that the dead would have dealt, and the life gained.
    pub blunting: i64,
    /// The fight has other endings.
    pub has_choice: bool,
}

/// All gangs that a best block might use, in order of task.
pub(super) struct PricedGangs {
    pub attackers: Vec<AttackerId>,
    pub list: Vec<PricedGang>,
    pub roster: Roster,
    /// No sum of costs or of bluntings is larger in size.
    pub magnitude: i64,
    /// The counter-attack if nobody dies.
    next_turn: Model,
    /// What each blocker scores and deals in it if it is not blocked.
    threats: Vec<[i64; 2]>,
}

impl PricedGangs {
    /// `None` unless the attack is large, and nothing follows it but a counter-attack that only
    /// deaths and life can change. The list starts empty.
    pub fn new(blocks: &Blocks<'_, '_>, budget: &mut Budget<'_>) -> Option<Self> {
        let (state, attackers) = (blocks.state, blocks.state.attackers());
        let [ours, theirs] = Seat::BOTH.map(|seat| &state[seat].creatures);
        let at_home = ours.iter().filter(|unit| !unit.attacking && !unit.tapped).count();
        if attackers.len() < LEAST_ATTACKERS.max(2 * at_home)
            || ours.len().max(theirs.len()) > MAX_CLASSES
        {
            return None;
        }
        let next_turn = blocks.second_main.bare_counter_attack(state, budget)?;
        let is_simple = |model: &Model| {
            let bodies = model.attacker_classes().iter().chain(model.blocker_classes());
            bodies.map(|class| &class.body).all(|body: &Body| {
                !body.withers()
                    && body.toxic == 0
                    && !body.keywords.intersects([Keyword::MustAttack, Keyword::MustBeBlocked])
            })
        };
        if !is_simple(&blocks.book.model)
            || !is_simple(&next_turn)
            || next_turn.attackers().len() != theirs.len()
        {
            return None;
        }
        let threat = |id: AttackerId| {
            let fight = next_turn.fight(id, [], budget).unwrap_or_else(|estimate| estimate);
            let threat = [fight.score, fight.load.0[Load::LIFE].into()];
            if next_turn.attacker_body(id).can_attack() { threat } else { [0; 2] }
        };
        let (threats, mut roster) =
            (next_turn.attackers().map(threat).collect(), Roster::default());
        roster.reset(theirs.iter().map(|_| 1));
        Some(Self { attackers, list: Vec::new(), roster, magnitude: 0, next_turn, threats })
    }

    /// Lists the gangs up to a size.
    pub fn fill(
        &mut self,
        blocks: &mut Blocks<'_, '_>,
        largest: usize,
        budget: &mut Budget<'_>,
    ) -> Result<(), Exhausted> {
        (self.list, self.magnitude) = (Vec::new(), 1);
        for task in 0..self.attackers.len() {
            let known = self.list.len();
            for posse in &*blocks.book.list(self.attackers[task], largest, budget)? {
                self.enlist(blocks, task, posse, &mut SmallVec::new(), budget)?;
            }
            let sizes = self.list[known..].iter().map(|gang| gang.cost.abs().max(gang.blunting));
            self.magnitude += sizes.max().unwrap_or(0);
        }
        Ok(())
    }

    /// Adds each choice of blockers for a gang that goes on from those `chosen`.
    fn enlist(
        &mut self,
        blocks: &Blocks<'_, '_>,
        task: usize,
        posse: &Posse,
        chosen: &mut SmallVec<[usize; 8]>,
        budget: &mut Budget<'_>,
    ) -> Result<(), Exhausted> {
        budget.spend(2)?;
        if let Some(&squad) = posse.members.get(chosen.len()) {
            let twin = chosen.last().copied().filter(|&last| blocks.book.squad_of[last] == squad);
            for blocker in blocks.book.squads[squad].iter().filter(|id| Some(id.0) > twin) {
                chosen.push(blocker.0);
                self.enlist(blocks, task, posse, chosen, budget)?;
                chosen.pop();
            }
            return Ok(());
        }
        let dead = |ending: &Ending| {
            let fates = chosen.iter().zip(&ending.blockers);
            fates.fold(0, |dead, (position, fate)| dead | u64::from(fate.dies) << position)
        };
        let cost = |ending: &&Ending| ending.points + self.worth(dead(ending));
        let ending = posse.endings.iter().rev().max_by_key(cost).ok_or(Exhausted)?;
        let attacker = &blocks.state[Seat::Active].creatures[self.attackers[task].0];
        let (cost, dead) = (cost(&ending), dead(ending));
        self.list.push(PricedGang {
            task,
            gang: self.roster.gang(chosen.iter().copied()),
            load: posse.load,
            dead,
            homecoming: Homecoming {
                guards: !attacker.tapped && !ending.attacker.dies,
                gain: ending.life_gained,
            },
            cost,
            blunting: self.sum(dead, 1) + i64::from(ending.life_gained),
            has_choice: posse.endings.len() > 1,
        });
        if self.list.len() > MAX_CANDIDATES { Err(Exhausted) } else { Ok(()) }
    }

    fn sum(&self, blockers: u64, kind: usize) -> i64 {
        bits(blockers).map_while(|position| Some(self.threats.get(position)?[kind])).sum()
    }

    /// What some blockers score if they attack back and are not blocked.
    pub fn worth(&self, blockers: u64) -> i64 {
        self.sum(blockers, 0)
    }

    /// The damage that they deal then.
    pub fn damage(&self, blockers: u64) -> i64 {
        self.sum(blockers, 1)
    }

    /// The most that one of the `guards` could take off what a blocker scores by attacking back.
    pub fn prey(&self, blocker: usize, guards: u64) -> i64 {
        let (model, attacker) = (&self.next_turn, AttackerId(blocker));
        let able = bits(guards).map(BlockerId).filter(|&guard| model.can_block(guard, attacker));
        let fights = able.map(|guard| model.fight(attacker, [guard], &mut Budget::new(0)));
        let least = fights.map(|fight| fight.unwrap_or_else(|estimate| estimate).score).min();
        least.map_or(0, |score| (self.worth(1 << blocker) - score).max(0))
    }
}
