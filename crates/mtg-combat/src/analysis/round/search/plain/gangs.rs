//! The gangs that could face each attacker, and how their fights can end.

use std::rc::Rc;

use smallvec::SmallVec;
use tiebreak_core::{Budget, Exhausted};

use super::endings::{Detail, Ending};
use crate::analysis::round::search::SecondMain;
use crate::analysis::round::search::memo::Memo;
use crate::analysis::round::search::move_order::Impact;
use crate::rules::fight::Striker;
use crate::rules::game::{Seat, State, Unit};
use crate::rules::{AttackerId, BlockerId, Body, Keyword, Load, Model, sort_by_key};

/// Budget units for looking a gang up, and for making one besides its endings.
const LOOKUP_COST: u64 = 10;
const GANG_COST: u64 = 40;
/// Endings are most of the memory. The lists may hold so many, and the other gangs are forgotten
/// when they have so many.
const MAX_LISTED_ENDINGS: usize = 50_000;
const MAX_RECENT_ENDINGS: usize = 25_000;

/// The squad of each blocker of a gang, rising.
pub(super) type SquadList = SmallVec<[usize; 4]>;

/// Blockers before one attacker.
#[derive(Debug)]
pub(super) struct Posse {
    pub members: SquadList,
    /// The most that the attacker can make of each way to win.
    pub load: Load,
    /// The requirements to block that it meets.
    pub met: usize,
    /// The endings that the attacker might choose, the one with most points first.
    pub endings: Vec<Ending>,
    leaks: bool,
}

impl Posse {
    /// The most that its fight adds to the balance.
    pub fn points(&self) -> i64 {
        self.endings[0].points
    }
}

/// One combat, before it is known which creatures attack.
#[derive(Debug)]
pub(in crate::analysis::round) struct GangBook {
    pub(super) model: Model,
    creatures: [Vec<Unit>; 2],
    /// Interchangeable blockers. Those that strike first or have lifelink come first.
    pub(super) squads: Vec<Vec<BlockerId>>,
    pub(super) squad_of: Vec<usize>,
    /// For each attacker, the first that is interchangeable with it.
    pub(super) first_twin: Vec<AttackerId>,
    /// Whether [`SecondMain::floor`] holds however the fights end.
    pub(super) has_floor: bool,
    detail: Detail,
    gangs: Memo<(AttackerId, SquadList), Rc<Posse>>,
    lists: Memo<(AttackerId, usize), Rc<[Rc<Posse>]>>,
    recent_endings: usize,
    listed_endings: usize,
}

impl GangBook {
    /// `None` if the creatures are beyond a model's limits.
    pub fn new(second_main: &SecondMain<'_>, state: &State) -> Option<Self> {
        let model = second_main.ledger.lineup(state).filter(|model| model.overflow().is_none())?;
        let (board, creatures) = (
            &model,
            Seat::BOTH.map(|seat| state[seat].creatures.iter().map(at_rest).collect::<Vec<_>>()),
        );
        let mut squads: Vec<Vec<BlockerId>> = Vec::new();
        for id in board.blockers() {
            let is_alike = |other: BlockerId| {
                board.blocker_class(other) == board.blocker_class(id)
                    && creatures[1][other.0].is_like(&creatures[1][id.0])
            };
            match squads.iter_mut().find(|squad| is_alike(squad[0])) {
                Some(squad) => squad.push(id),
                None => squads.push(vec![id]),
            }
        }
        sort_by_key(&mut squads, |squad| {
            let body = board.blocker_body(squad[0]);
            (is_plain(body), -body.power)
        });
        let mut squad_of = vec![0; creatures[1].len()];
        for (index, squad) in squads.iter().enumerate() {
            squad.iter().for_each(|id| squad_of[id.0] = index);
        }
        let twin = |id: AttackerId| {
            let is_alike = |&other: &AttackerId| creatures[0][other.0].is_like(&creatures[0][id.0]);
            board.attackers().find(is_alike).unwrap_or(id)
        };
        let first_twin = board.attackers().map(twin).collect();
        let (has_floor, detail) = regularity(second_main, state);
        Some(Self {
            model,
            creatures,
            squads,
            squad_of,
            first_twin,
            has_floor,
            detail,
            gangs: Memo::new(),
            lists: Memo::new(),
            recent_endings: 0,
            listed_endings: 0,
        })
    }

    /// Whether it is of the creatures of a state, whichever of them attack.
    pub fn suits(&self, state: &State) -> bool {
        Load::survivable(state[Seat::Defending].life, state[Seat::Defending].poison)
            == self.model.survivable()
            && Seat::BOTH.iter().all(|&seat| {
                state[seat]
                    .creatures
                    .iter()
                    .map(at_rest)
                    .eq(self.creatures[seat as usize].iter().copied())
            })
    }

    /// The requirements that so many blockers of an attacker meet.
    fn met_by(&self, attacker: AttackerId, blockers: usize) -> usize {
        usize::from(blockers > 0 && self.model.attacker_body(attacker).has(Keyword::MustBeBlocked))
    }

    pub(super) fn gang(
        &mut self,
        attacker: AttackerId,
        members: &SquadList,
        budget: &mut Budget<'_>,
    ) -> Result<Rc<Posse>, Exhausted> {
        budget.spend(LOOKUP_COST + members.len() as u64)?;
        let key = (self.first_twin[attacker.0], members.clone());
        if let Some(gang) = self.gangs.get(&key) {
            return Ok(gang);
        }
        budget.spend(GANG_COST)?;
        let (board, body) = (&self.model, self.model.attacker_body(attacker));
        let blockers: SmallVec<[BlockerId; 4]> =
            members.iter().map(|&squad| self.squads[squad][0]).collect();
        let fight =
            board.fight(attacker, blockers.iter().copied(), budget).map_err(|_| Exhausted)?;
        let bodies: SmallVec<[&Body; 4]> =
            blockers.iter().map(|&id| board.blocker_body(id)).collect();
        let scoring = board.scoring();
        let points = |ending: &Ending| {
            let dead = bodies.iter().zip(&ending.blockers).filter(|(_, fate)| fate.dies);
            let changes = [ending.life_gained, ending.life_lost, ending.poison].map(i64::from);
            dead.map(|(blocker, _)| i64::from(blocker.value)).sum::<i64>()
                - if ending.attacker.dies { i64::from(body.value) } else { 0 }
                + changes
                    .iter()
                    .zip([scoring.lifelink, scoring.life, scoring.poison])
                    .map(|(change, weight)| change * weight)
                    .sum::<i64>()
        };
        let mut endings = Ending::all(body, &bodies, self.detail, budget)?;
        endings.iter_mut().for_each(|ending| ending.points = points(ending));
        sort_by_key(&mut endings, |ending| -ending.points);
        endings.shrink_to_fit();
        self.recent_endings += endings.len();
        if self.recent_endings > MAX_RECENT_ENDINGS {
            (self.gangs, self.recent_endings) = (Memo::new(), 0);
        }
        let gang = Posse {
            members: members.clone(),
            load: fight.load,
            met: self.met_by(attacker, members.len()),
            endings,
            leaks: fight.leaks,
        };
        Ok(self.gangs.keep(key, Rc::new(gang)))
    }

    /// The gangs that a best block might put before an attacker, up to a size, by rising points.
    pub(super) fn list(
        &mut self,
        attacker: AttackerId,
        largest: usize,
        budget: &mut Budget<'_>,
    ) -> Result<Rc<[Rc<Posse>]>, Exhausted> {
        let attacker = self.first_twin[attacker.0];
        if let Some(list) = self.lists.get(&(attacker, largest)) {
            return Ok(list);
        }
        let board = &self.model;
        let able: Vec<usize> = (0..self.squads.len())
            .filter(|&squad| board.can_block(self.squads[squad][0], attacker))
            .collect();
        let (mut list, listed) = (Vec::new(), self.listed_endings);
        self.grow(attacker, largest, &able, &mut SquadList::new(), &mut list, budget)
            .inspect_err(|_| self.listed_endings = listed)?;
        sort_by_key(&mut list, |gang| (gang.points(), gang.members.len()));
        Ok(self.lists.keep((attacker, largest), list.into()))
    }

    /// Lists a gang, and those that add blockers of the `able` squads to it.
    fn grow(
        &mut self,
        attacker: AttackerId,
        largest: usize,
        able: &[usize],
        members: &mut SquadList,
        list: &mut Vec<Rc<Posse>>,
        budget: &mut Budget<'_>,
    ) -> Result<(), Exhausted> {
        let body = *self.model.attacker_body(attacker);
        let mut is_settled = false;
        if body.admits(members.len()) {
            let gang = self.gang(attacker, members, budget)?;
            is_settled = self.is_settled(attacker, &gang, able);
            if !self.is_dominated(attacker, &gang, budget)? {
                self.listed_endings += gang.endings.len();
                list.push(gang);
            }
        }
        if self.listed_endings > MAX_LISTED_ENDINGS {
            return Err(Exhausted);
        } else if members.len() >= largest || !members.is_empty() && !body.takes_gangs() {
            return Ok(());
        }
        for (index, &squad) in able.iter().enumerate() {
            let has_spare = members.iter().filter(|&&member| member == squad).count()
                < self.squads[squad].len();
            if has_spare && !(is_settled && is_plain(self.body(squad))) {
                members.push(squad);
                self.grow(attacker, largest, &able[index..], members, list, budget)?;
                members.pop();
            }
        }
        Ok(())
    }

    fn body(&self, squad: usize) -> &Body {
        self.model.blocker_body(self.squads[squad][0])
    }

    /// Whether more plain blockers could only give the attacker more to choose from: nothing gets
    /// through, and the attacker dies already or cannot be harmed enough.
    fn is_settled(&self, attacker: AttackerId, gang: &Posse, able: &[usize]) -> bool {
        let is_safe = || {
            let striker = Striker::new(self.model.attacker_body(attacker), self.model.scoring());
            let reserves = able.iter().map(|&squad| (squad, self.squads[squad].len()));
            let mut all = gang.members.iter().map(|&squad| (squad, 1)).chain(reserves);
            let harm = all.try_fold(0, |harm, (squad, copies)| {
                let each = i64::from(striker.face(0, self.body(squad)).tally.harm());
                (!self.body(squad).withers()).then_some(harm + each * copies as i64)
            });
            !self.detail.wounds && harm.is_some_and(|harm| harm < i64::from(striker.health))
        };
        !gang.members.is_empty()
            && !gang.leaks
            && (gang.endings.iter().all(|ending| ending.attacker.dies) || is_safe())
    }

    /// Whether the defender is sure to do as well without one of the gang.
    fn is_dominated(
        &mut self,
        attacker: AttackerId,
        gang: &Posse,
        budget: &mut Budget<'_>,
    ) -> Result<bool, Exhausted> {
        let size = gang.members.len();
        if size == 0
            || !self.model.attacker_body(attacker).admits(size - 1)
            || self.met_by(attacker, size - 1) < gang.met
        {
            return Ok(false);
        }
        for absent in
            (0..size).filter(|&index| gang.members.get(index + 1) != Some(&gang.members[index]))
        {
            let mut members = gang.members.clone();
            members.remove(absent);
            let smaller = self.gang(attacker, &members, budget)?;
            budget.spend((smaller.endings.len() * gang.endings.len()) as u64 / 4)?;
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

/// A creature as it is whether or not it attacks.
fn at_rest(unit: &Unit) -> Unit {
    Unit { attacking: false, tapped: unit.tapped && !unit.attacking, ..*unit }
}

/// Whether the second main phase has a floor, and what it can tell apart.
fn regularity(second_main: &SecondMain<'_>, state: &State) -> (bool, Detail) {
    let impacts = &second_main.impacts;
    let any = |seat: Seat, keywords: &[Keyword]| {
        state[seat].creatures.iter().any(|unit| keywords.iter().any(|&keyword| unit.has(keyword)))
    };
    // One more blocker at home can be forced into a bad block.
    let blockers_may_hurt =
        any(Seat::Defending, &[Keyword::MustBeBlocked]) && any(Seat::Active, &[Keyword::Vigilance]);
    // A shrunken creature may slip past blockers, or die before a lifelinker can hit it.
    let counters_may_hurt = any(Seat::Active, &[Keyword::Wither, Keyword::Infect])
        && (any(Seat::Defending, &[Keyword::Skulk])
            || any(Seat::Active, &[Keyword::Lifelink])
            || !state[Seat::Active].hand.is_empty());
    let has_floor = !blockers_may_hurt
        && !counters_may_hurt
        && !second_main.counter_attacks.has_turn_triggers(state);
    let is_steady = impacts.is_steady(state);
    let wounds = !is_steady && impacts.in_reach(state, Impact::WOUNDS);
    (
        has_floor,
        Detail {
            wounds,
            is_monotone: has_floor && is_steady && !any(Seat::Defending, &[Keyword::MustAttack]),
        },
    )
}
