//! Every way in which one fight can end.
//!
//! One combat needs only a fight's best score. When play goes on afterwards it also matters who is
//! left and in what shape, so here each division of damage is played out.

use smallvec::SmallVec;
use tiebreak_core::{Budget, Exhausted};

use super::divider::Divisions;
use crate::rules::fight::{DamageStep, Fighter, Replay};
use crate::rules::{Assignment, Body};

/// Budget units for playing a fight, for each creature in it.
const REPLAY_COST: u64 = 6;
/// A fight with more endings than this is given up on.
const MAX_ENDINGS: usize = 2000;

/// What the rest of the round can tell apart.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Detail {
    /// Damage on survivors matters: a spell could add to it.
    pub wounds: bool,
    /// It never hurts the attacker that a blocker dies or that an attacker lives.
    pub is_monotone: bool,
}

/// What a fight does to one creature.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Fate {
    pub dies: bool,
    /// New -1/-1 counters on a survivor.
    pub counters: i32,
    /// New damage on a survivor.
    pub wounds: i32,
}

impl Fate {
    fn of(fighter: &Fighter<'_>, body: &Body, keeps_wounds: bool) -> Self {
        if fighter.dead {
            return Self { dies: true, ..Self::default() };
        }
        let wounds = if keeps_wounds { fighter.marked - body.damage } else { 0 };
        Self { dies: false, counters: fighter.counters, wounds }
    }
}

/// A fight, played out.
#[derive(Clone, Debug)]
pub(crate) struct Ending {
    pub attacker: Fate,
    pub blockers: SmallVec<[Fate; 3]>,
    /// The defender's net loss.
    pub life_lost: i32,
    /// The attacking player's gain.
    pub life_gained: i32,
    pub poison: i32,
    /// What it adds to the balance, once its gang has been valued.
    pub points: i64,
    /// The attacker's damage in each step.
    pub assignments: [Option<Assignment>; 2],
}

/// The damage meant for each blocker in one step; `None` leaves it to a rule of thumb.
type Meant<'a> = Option<&'a [i32]>;

impl Ending {
    /// Plays a fight. Power that a plan leaves over goes to the player if it may.
    pub fn play(
        attacker: &Body,
        gang: &[&Body],
        plans: [Meant<'_>; 2],
        keeps_wounds: bool,
    ) -> Self {
        let mut replay = Replay::new(attacker, gang.iter().copied());
        let assignments = [(DamageStep::Early, plans[0]), (DamageStep::Late, plans[1])]
            .map(|(step, plan)| replay.step(step, plan).if_any());
        let fates = replay.blockers.iter().zip(gang);
        Self {
            attacker: Fate::of(&replay.attacker, attacker, keeps_wounds),
            blockers: fates.map(|(fighter, body)| Fate::of(fighter, body, keeps_wounds)).collect(),
            life_lost: replay.life_lost,
            life_gained: replay.life_gained,
            poison: replay.poison,
            points: 0,
            assignments,
        }
    }

    /// The endings of a fight that the attacker might prefer.
    pub fn all(
        attacker: &Body,
        gang: &[&Body],
        detail: Detail,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<Self>, Exhausted> {
        let cost = REPLAY_COST * (1 + gang.len() as u64);
        let divider = Divisions::new(attacker, gang, detail);
        if divider.has_no_choice() {
            budget.spend(cost)?;
            return Ok(vec![Self::play(attacker, gang, [None; 2], detail.wounds)]);
        }
        let mut endings: Vec<Self> = Vec::new();
        divider.each_division(&mut |early, late| {
            budget.spend(cost + endings.len() as u64 / 2)?;
            let ending = Self::play(attacker, gang, [Some(early), Some(late)], detail.wounds);
            if !endings.iter().any(|known| known.covers(&ending, None, detail)) {
                endings.retain(|known| !ending.covers(known, None, detail));
                endings.push(ending);
            }
            if endings.len() > MAX_ENDINGS { Err(Exhausted) } else { Ok(()) }
        })?;
        Ok(endings)
    }

    /// Whether the attacker is sure to like this as much as `other`, whose gang may lack the
    /// blocker at `absent`.
    pub fn covers(&self, other: &Self, absent: Option<usize>, detail: Detail) -> bool {
        let is_no_better = |fate: Fate, than: Fate| fate == than || detail.is_monotone && fate.dies;
        let rival = |index: usize| match absent {
            Some(absent) if index == absent => Fate::default(),
            Some(absent) if index > absent => other.blockers[index - 1],
            _ => other.blockers[index],
        };
        self.life_lost >= other.life_lost
            && self.life_gained >= other.life_gained
            && self.poison >= other.poison
            && is_no_better(other.attacker, self.attacker)
            && self
                .blockers
                .iter()
                .enumerate()
                .all(|(index, &fate)| is_no_better(fate, rival(index)))
    }
}
