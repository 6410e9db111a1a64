//! The gangs that could face each attacker, and how their fights can end.

use std::cmp::Reverse;
use std::rc::Rc;

use smallvec::SmallVec;
use tiebreak_core::{Budget, Exhausted};

use super::Sequel;
use super::memo::Memo;
use super::roles::Role;
use crate::rules::fight::Striker;
use crate::rules::game::{Battle, Detail, Ending, Seat, State, Unit};
use crate::rules::{AttackerId, BlockerId, Body, Keyword, Load};

/// Budget units for looking a gang up, and for making one besides its endings.
const LOOKUP_COST: u64 = 10;
const GANG_COST: u64 = 40;
/// An attacker with more gangs worth trying is beyond proof anyway.
const MAX_GANGS: usize = 10_000;

/// The squad of each blocker of a gang, rising.
pub(super) type Members = SmallVec<[usize; 4]>;

/// Blockers before one attacker.
#[derive(Debug)]
pub(super) struct Gang {
    pub members: Members,
    /// The most that the attacker can make of each way to win.
    pub load: Load,
    /// The requirements to block that it meets.
    pub met: usize,
    /// The endings that the attacker might choose, the one with most points first.
    pub endings: Vec<Ending>,
    /// What that first ending adds to the balance.
    pub points: i64,
    leaks: bool,
}

/// One combat, before it is known which creatures attack.
#[derive(Debug)]
pub(in crate::analysis::round) struct Front {
    pub battle: Battle,
    /// Interchangeable blockers. Those that strike first or have lifelink come first.
    pub(super) squads: Vec<Vec<BlockerId>>,
    pub(super) squad_of: Vec<usize>,
    /// For each attacker, the first that is interchangeable with it.
    pub(super) model_of: Vec<AttackerId>,
    /// Whether [`Sequel::floor`] holds however the fights end.
    pub(super) has_floor: bool,
    detail: Detail,
    /// What the attacker's life, the defender's life and poison are worth.
    weights: [i64; 3],
    gangs: Memo<(AttackerId, Members), Rc<Gang>>,
    lists: Memo<AttackerId, Rc<[Rc<Gang>]>>,
}

impl Front {
    /// Fails if the creatures are beyond a board's limits.
    pub fn new(sequel: &Sequel<'_>, state: &State) -> Result<Self, Exhausted> {
        let ledger = &sequel.ledger;
        let battle =
            Battle::new(ledger.pool, state, ledger.weights(Seat::Defending)).ok_or(Exhausted)?;
        let board = &battle.board;
        let mut squads: Vec<Vec<BlockerId>> = Vec::new();
        for id in board.blockers() {
            let is_alike = |other: BlockerId| {
                board.blocker_class(other) == board.blocker_class(id)
                    && battle.blockers[other.0].is_like(&battle.blockers[id.0])
            };
            match squads.iter_mut().find(|squad| is_alike(squad[0])) {
                Some(squad) => squad.push(id),
                None => squads.push(vec![id]),
            }
        }
        squads.sort_by_key(|squad| {
            let body = board.blocker_body(squad[0]);
            (is_plain(body), Reverse(body.power))
        });
        let mut squad_of = vec![0; battle.blockers.len()];
        for (index, squad) in squads.iter().enumerate() {
            squad.iter().for_each(|id| squad_of[id.0] = index);
        }
        let model = |id: AttackerId| {
            let is_alike = |&other: &AttackerId| {
                board.attacker_class(other) == board.attacker_class(id)
                    && battle.attackers[other.0].is_like(&battle.attackers[id.0])
            };
            board.attackers().find(is_alike).unwrap_or(id)
        };
        let model_of = board.attackers().map(model).collect();
        let (has_floor, detail) = regularity(sequel, state);
        let [own, theirs] = Seat::BOTH.map(|seat| ledger.weights(seat));
        let weights = [own.life, theirs.life, theirs.poison].map(i64::from);
        Ok(Self {
            battle,
            squads,
            squad_of,
            model_of,
            has_floor,
            detail,
            weights,
            gangs: Memo::new(),
            lists: Memo::new(),
        })
    }

    /// Whether a fight's points are its score on the board, which weighs both lives alike.
    pub(super) fn scores_as_board(&self, attacker: AttackerId) -> bool {
        self.weights[0] == self.weights[1]
            || !self.battle.board.attacker_body(attacker).has(Keyword::Lifelink)
    }

    pub(super) fn gang(
        &mut self,
        attacker: AttackerId,
        members: &Members,
        budget: &mut Budget<'_>,
    ) -> Result<Rc<Gang>, Exhausted> {
        budget.spend(LOOKUP_COST + members.len() as u64)?;
        let key = (self.model_of[attacker.0], members.clone());
        if let Some(gang) = self.gangs.get(&key) {
            return Ok(gang);
        }
        budget.spend(GANG_COST)?;
        let (board, body) = (&self.battle.board, self.battle.board.attacker_body(attacker));
        let blockers: SmallVec<[BlockerId; 4]> =
            members.iter().map(|&squad| self.squads[squad][0]).collect();
        let fight =
            board.fight(attacker, blockers.iter().copied(), budget).map_err(|_| Exhausted)?;
        let bodies = self.battle.bodies(&blockers);
        let points = |ending: &Ending| {
            let dead = bodies.iter().zip(&ending.blockers).filter(|(_, fate)| fate.dies);
            let changes = [ending.life_gained, ending.life_lost, ending.poison].map(i64::from);
            dead.map(|(blocker, _)| i64::from(blocker.value)).sum::<i64>()
                - if ending.attacker.dies { i64::from(body.value) } else { 0 }
                + changes
                    .iter()
                    .zip(self.weights)
                    .map(|(change, weight)| change * weight)
                    .sum::<i64>()
        };
        let mut endings = Ending::all(body, &bodies, self.detail, budget)?;
        endings.sort_by_key(|ending| Reverse(points(ending)));
        let gang = Gang {
            members: members.clone(),
            load: fight.load,
            met: self.battle.met_by(attacker, members.len()),
            points: points(&endings[0]),
            endings,
            leaks: fight.leaks,
        };
        Ok(self.gangs.keep(key, Rc::new(gang)))
    }

    /// The gangs that a best block might put before an attacker, by rising points.
    pub(super) fn list(
        &mut self,
        attacker: AttackerId,
        budget: &mut Budget<'_>,
    ) -> Result<Rc<[Rc<Gang>]>, Exhausted> {
        let attacker = self.model_of[attacker.0];
        if let Some(list) = self.lists.get(&attacker) {
            return Ok(list);
        }
        let board = &self.battle.board;
        let able: Vec<usize> = (0..self.squads.len())
            .filter(|&squad| board.can_block(self.squads[squad][0], attacker))
            .collect();
        let everyone: Members =
            able.iter().flat_map(|&squad| self.squads[squad].iter().map(move |_| squad)).collect();
        let takes_everyone = self.battle.is_lured(attacker)
            && board.attacker_body(attacker).admits(everyone.len())
            && board
                .attackers()
                .all(|other| other == attacker || self.battle.met_by(other, 1) == 0);
        let mut list = Vec::new();
        if takes_everyone {
            list.push(self.gang(attacker, &everyone, budget)?);
        } else {
            self.grow(attacker, &able, &mut Members::new(), &mut list, budget)?;
        }
        list.sort_by_key(|gang| (gang.points, gang.members.len()));
        Ok(self.lists.keep(attacker, list.into()))
    }

    /// Lists a gang, and those that add blockers of the `able` squads to it.
    fn grow(
        &mut self,
        attacker: AttackerId,
        able: &[usize],
        members: &mut Members,
        list: &mut Vec<Rc<Gang>>,
        budget: &mut Budget<'_>,
    ) -> Result<(), Exhausted> {
        let body = *self.battle.board.attacker_body(attacker);
        let mut is_settled = false;
        if body.admits(members.len()) {
            let gang = self.gang(attacker, members, budget)?;
            is_settled = self.is_settled(attacker, &gang, able);
            if !self.has_idler(attacker, &gang, budget)? {
                list.push(gang);
            }
        }
        if list.len() > MAX_GANGS {
            return Err(Exhausted);
        } else if !members.is_empty() && !body.admits(members.len() + 1) {
            return Ok(());
        }
        for (index, &squad) in able.iter().enumerate() {
            let has_spare = members.iter().filter(|&&member| member == squad).count()
                < self.squads[squad].len();
            if has_spare && !(is_settled && is_plain(self.body(squad))) {
                members.push(squad);
                self.grow(attacker, &able[index..], members, list, budget)?;
                members.pop();
            }
        }
        Ok(())
    }

    fn body(&self, squad: usize) -> &Body {
        self.battle.board.blocker_body(self.squads[squad][0])
    }

    /// Whether more plain blockers could only give the attacker more to choose from: nothing gets
    /// through, and the attacker dies already or cannot be harmed enough.
    fn is_settled(&self, attacker: AttackerId, gang: &Gang, able: &[usize]) -> bool {
        let is_safe = || {
            let striker = Striker::new(
                self.battle.board.attacker_body(attacker),
                self.battle.board.scoring(),
            );
            let reserves = able.iter().map(|&squad| (squad, self.squads[squad].len()));
            let mut all = gang.members.iter().map(|&squad| (squad, 1)).chain(reserves);
            let harm = all.try_fold(0, |harm, (squad, copies)| {
                let each = i64::from(striker.face(0, self.body(squad)).tally.harm());
                (!self.body(squad).withers()).then_some(harm + each * copies as i64)
            });
            !self.detail.wounds && harm.is_some_and(|harm| harm < striker.health.into())
        };
        !gang.members.is_empty()
            && !gang.leaks
            && !self.battle.is_lured(attacker)
            && (gang.endings.iter().all(|ending| ending.attacker.dies) || is_safe())
    }

    /// Whether the defender is sure to do as well without one of the gang.
    fn has_idler(
        &mut self,
        attacker: AttackerId,
        gang: &Gang,
        budget: &mut Budget<'_>,
    ) -> Result<bool, Exhausted> {
        let size = gang.members.len();
        if size == 0
            || !self.battle.board.attacker_body(attacker).admits(size - 1)
            || self.battle.met_by(attacker, size - 1) < gang.met
        {
            return Ok(false);
        }
        for absent in
            (0..size).filter(|&index| gang.members.get(index + 1) != Some(&gang.members[index]))
        {
            let mut members = gang.members.clone();
            members.remove(absent);
            let smaller = self.gang(attacker, &members, budget)?;
            budget.spend((smaller.endings.len() * gang.endings.len()) as u64)?;
            let is_covered = |theirs| {
                gang.endings.iter().any(|ours| ours.covers(theirs, Some(absent), self.detail))
            };
            if smaller.load.fits(gang.load) && smaller.endings.iter().all(is_covered) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// Whether a blocker does nothing but absorb damage and deal it in the regular step.
fn is_plain(blocker: &Body) -> bool {
    blocker.early_power() == 0 && !blocker.has(Keyword::Lifelink)
}

/// Whether the sequel has a floor, and what it can tell apart.
fn regularity(sequel: &Sequel<'_>, state: &State) -> (bool, Detail) {
    let (pool, roles) = (sequel.ledger.pool, &sequel.roles);
    let any = |seat: Seat, keywords: &[Keyword]| {
        state[seat]
            .creatures
            .iter()
            .any(|unit| keywords.iter().any(|&keyword| unit.has(pool, keyword)))
    };
    let evades = |unit: &Unit| pool.card(unit.id).evades.is_some();
    // One more blocker at home can be forced into a bad block.
    let blockers_may_hurt =
        any(Seat::Defending, &[Keyword::MustBeBlocked]) && any(Seat::Active, &[Keyword::Vigilance]);
    // A shrunken creature may slip past blockers, or die before a lifelinker can hit it.
    let counters_may_hurt = any(Seat::Active, &[Keyword::Wither, Keyword::Infect])
        && (any(Seat::Defending, &[Keyword::Skulk])
            || any(Seat::Active, &[Keyword::Lifelink])
            || !state[Seat::Active].hand.is_empty()
            || state[Seat::Defending].creatures.iter().any(evades));
    let has_floor = !blockers_may_hurt && !counters_may_hurt && !roles.in_play(state, Role::HAUNTS);
    let is_steady = roles.is_steady(state);
    let detail = Detail {
        wounds: !is_steady && roles.in_hand(state, Role::WOUNDS)
            || roles.in_play(state, Role::HAUNTS),
        is_monotone: has_floor && is_steady && !any(Seat::Defending, &[Keyword::MustAttack]),
    };
    (has_floor, detail)
}
