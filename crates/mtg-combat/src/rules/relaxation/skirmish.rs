//! One attacker and one gang in a relaxation.
//!
//! Here it is known who surely dies and who may, so riders count for just what they can yield.

use std::hash::{BuildHasher, Hash};
use std::ops::Add;

use arrayvec::ArrayVec;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;
use tiebreak_core::{Budget, Exhausted};

use super::forecast::{Horizon, Place};
use super::interval::{Payoff, Span, Yield};
use super::riders::{Cue, Rider};
use super::scenario::{Demands, PRIZE};
use super::{Demise, Relaxation, WIDE};
use crate::rules::fight::{Fight, Foe, Strength, Striker};
use crate::rules::game::Seat;
use crate::rules::{AttackerId, BlockerId, Body, Keyword, Load};

/// A hash that is mixed well enough to be added to others.
pub(crate) fn fingerprint(value: impl Hash) -> u64 {
    (0..3).fold(FxBuildHasher.hash_one(value), |bits, _| {
        (bits ^ bits >> 29).wrapping_mul(0x9E37_79B9_7F4A_7C15).wrapping_add(1)
    })
}

/// What fights cost the defender, as the favoured player hopes.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Outlay {
    pub cost: i64,
    pub load: Load,
    /// The life that the defender has lost once all triggers have resolved.
    pub drain: i32,
}

impl Outlay {
    /// Whether the defender survives it.
    pub fn fits(&self, capacity: &Self) -> bool {
        self.load.fits(capacity.load) && self.drain <= capacity.drain
    }
}

impl Add for Outlay {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            cost: self.cost + other.cost,
            load: self.load + other.load,
            drain: self.drain + other.drain,
        }
    }
}

/// What the defender is after. The last two are for when triggers may cost the attacker the game,
/// and cover the blocks that the first does not. They keep their own sums in an [`Outlay`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pursuit {
    /// The fewest points against an attacker that kills all it likes.
    Points,
    /// The most backlash, as a negative cost, against one that kills as few as it can.
    Backfire,
    /// The fewest points against such a one, with enough backlash, as a negative drain, to make it so.
    Restraint,
}

/// An attacker, and a gang that grows and shrinks.
pub(crate) struct Skirmish<'a> {
    case: &'a Relaxation,
    attacker: AttackerId,
    pub striker: Striker,
    foes: SmallVec<[Foe; 4]>,
    members: SmallVec<[BlockerId; 4]>,
    sums: Reckoning,
}

#[derive(Clone, Copy)]
struct Reckoning {
    total: Strength,
    /// The most by which the attacker's damage and the gang's toughness may be off, together.
    offence: i32,
    /// The same for the gang's damage and the attacker's toughness.
    defence: i32,
}

impl<'a> Skirmish<'a> {
    pub fn new(case: &'a Relaxation, attacker: AttackerId) -> Self {
        let striker = Striker::new(case.model.attacker_body(attacker), case.model.scoring());
        let [offence, defence] = striker.body.leeway;
        let sums = Reckoning { total: Strength::default(), offence, defence };
        Self { case, attacker, striker, foes: SmallVec::new(), members: SmallVec::new(), sums }
    }

    /// The skirmish of a legal gang.
    pub fn of(
        case: &'a Relaxation,
        attacker: AttackerId,
        gang: impl Iterator<Item = BlockerId>,
    ) -> Self {
        let mut skirmish = Self::new(case, attacker);
        for id in gang {
            let foe =
                skirmish.striker.face(case.model.blocker_class(id), case.model.blocker_body(id));
            skirmish.push(&foe, id);
        }
        skirmish
    }

    fn push(&mut self, foe: &Foe, id: BlockerId) {
        let (Reckoning { total, offence, defence }, [power, toughness]) =
            (self.sums, self.body(foe).leeway);
        self.sums = Reckoning {
            total: total + foe.tally,
            offence: (offence + toughness).min(WIDE),
            defence: (defence + power).min(WIDE),
        };
        self.foes.push(*foe);
        self.members.push(id);
    }

    /// Visits the skirmish with one more of a class in the gang, if there is one more.
    pub fn with<T>(&mut self, foe: &Foe, visit: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let copies = self.foes.iter().filter(|other| other.class == foe.class).count();
        let (&member, before) =
            (self.case.model.blocker_classes()[foe.class].members.get(copies)?, self.sums);
        self.push(foe, BlockerId(member));
        let result = visit(self);
        self.foes.pop();
        self.members.pop();
        self.sums = before;
        Some(result)
    }

    pub fn gang(&self) -> &[Foe] {
        &self.foes
    }

    fn body(&self, foe: &Foe) -> &'a Body {
        &self.case.model.blocker_classes()[foe.class].body
    }

    /// Whether nothing can be taken for granted about it.
    fn is_wild(&self) -> bool {
        self.sums.offence.max(self.sums.defence) == WIDE
    }

    /// The most damage that the attacker may have for the gang, as the model measures the gang.
    fn reach(&self) -> i32 {
        self.striker.early + self.striker.late + self.sums.offence
    }

    /// Whether a blocker does nothing but absorb damage and deal it in the regular step.
    pub fn is_ordinary(&self, foe: &Foe) -> bool {
        let (class, remainder) =
            (&self.case.model.blocker_classes()[foe.class], &self.case.remainder);
        let (body, place) = (&class.body, (Seat::Defending, class.members[0]));
        body.early_power() == 0
            && !body
                .keywords
                .intersects(Keyword::WITHERS | Keyword::Lifelink | Keyword::CantBlockAlone)
            && !body.leeway.contains(&WIDE)
            && [place, (Seat::Active, self.attacker.0)]
                .iter()
                .all(|place| !remainder.eager.contains(place))
            && remainder.riders.iter().all(|rider| rider.place != place || rider.cue == Cue::Death)
    }

    /// Whether the gang is legal and lets nothing through, so that the attacker can ignore a further
    /// ordinary blocker. A second strike cannot, once the first has killed the others.
    pub fn is_shut(&self) -> bool {
        let body = &self.striker.body;
        let is_lonely =
            matches!(&self.foes[..], [only] if self.body(only).has(Keyword::CantBlockAlone));
        let may_spill =
            body.has(Keyword::Trample) || body.has(Keyword::DoubleStrike) && !self.case.is_exact;
        !self.foes.is_empty()
            && body.admits(self.foes.len())
            && !is_lonely
            && !self.is_wild()
            && (!may_spill || self.sums.total.lethal >= self.reach())
    }

    /// What it uses up and does to the rest of the combat, besides its [`Outlay`], as a number that
    /// adds up. A plain fight leaves only the triggers that it sets off, whoever fought whom.
    pub fn trace(&self) -> u64 {
        let (remainder, Striker { body, late, .. }, total) =
            (&self.case.remainder, &self.striker, &self.sums.total);
        let own = (Seat::Active, self.attacker.0);
        let blockers = || self.members.iter().map(|member| (Seat::Defending, member.0));
        let echo = |place: Place, cue: Cue| {
            let echoes = remainder.echoes.iter().filter(|echo| (echo.0, echo.1) == (place, cue));
            echoes.fold(0, |sum: u64, echo| sum.wrapping_add(echo.2))
        };
        let is_simple = |body: &Body| {
            body.leeway == [0; 2]
                && !body.keywords.intersects(
                    Keyword::STRIKES_FIRST
                        | Keyword::WITHERS
                        | Keyword::Lifelink
                        | Keyword::COMPILED,
                )
        };
        let mourning =
            blockers().fold(0, |sum: u64, place| sum.wrapping_add(echo(place, Cue::Death)));
        let has_a_choice = self.foes.len() > 1 && mourning != 0
            || !self.foes.is_empty() && body.has(Keyword::Trample) && total.lethal < *late;
        let is_plain = !has_a_choice
            && is_simple(body)
            && self.foes.iter().all(|foe| is_simple(self.body(foe)))
            && blockers().chain([own]).all(|place| {
                !remainder.conspicuous.contains(&place) && !remainder.eager.contains(&place)
            });
        let used =
            self.foes.iter().fold(0, |sum: u64, foe| sum.wrapping_add(fingerprint(foe.class)));
        if !is_plain {
            return fingerprint((used, self.attacker));
        }
        let effects = [
            (total.immune == 0 && total.kill <= *late, mourning),
            (self.fate() != Demise::Never, echo(own, Cue::Death)),
            (self.sure_hits() > 0, echo(own, Cue::Hit)),
        ];
        effects
            .iter()
            .filter(|(happens, _)| *happens)
            .fold(used, |sum, (_, echo)| sum.wrapping_add(*echo))
    }

    /// Whether the attacker may die with one more blocker.
    pub fn may_die_with(&self, foe: &Foe) -> bool {
        self.sums.total.harm() + foe.tally.harm() >= self.striker.health
    }

    /// Whether the attacker dies whatever it does, and whatever the doubts come to.
    pub fn surely_dies(&self) -> bool {
        let (Striker { body, early, health, .. }, Reckoning { total, offence, defence }) =
            (&self.striker, &self.sums);
        let can_spare = |foe: &&Foe| {
            body.keywords.intersects(Keyword::STRIKES_FIRST)
                && (foe.tally.kill <= early + offence || body.withers())
        };
        let spared: i32 = self.foes.iter().filter(can_spare).map(|foe| foe.tally.late_harm).sum();
        !self.is_wild() && total.harm() - spared >= health + defence
    }

    /// The earliest that the attacker may die.
    fn fate(&self) -> Demise {
        let Reckoning { total, defence, .. } = &self.sums;
        match self.striker.health - if self.case.favoured == Seat::Active { *defence } else { 0 } {
            _ if self.foes.is_empty() => Demise::Never,
            health if total.early_harm >= health => Demise::Early,
            health if total.harm() >= health => Demise::Late,
            _ => Demise::Never,
        }
    }

    /// The same for a blocker, if it is in the gang.
    fn fate_of(&self, position: usize) -> Option<Demise> {
        let (Striker { body, early, .. }, offence) = (&self.striker, self.sums.offence);
        let needed =
            self.foes[self.members.iter().position(|member| member.0 == position)?].tally.kill;
        Some(match () {
            () if self.is_wild()
                || body.keywords.intersects(Keyword::STRIKES_FIRST)
                    && needed <= early + offence =>
            {
                Demise::Early
            }
            () if needed <= self.reach() => Demise::Late,
            () => Demise::Never,
        })
    }

    /// The most blockers that can die together.
    fn most_kills(&self) -> i32 {
        let mut needs: SmallVec<[i32; 8]> = self
            .foes
            .iter()
            .filter(|foe| foe.tally.immune == 0 || self.sums.offence > 0)
            .map(|foe| foe.tally.kill)
            .collect();
        needs.sort_unstable();
        let mut left = if self.is_wild() { i32::MAX } else { self.reach() };
        needs
            .iter()
            .take_while(|&need| {
                left -= need;
                left >= 0
            })
            .count() as i32
    }

    /// The most that die if the attacker spares all that it can.
    fn fewest_kills(&self) -> i32 {
        let Reckoning { total, offence, .. } = &self.sums;
        match () {
            () if self.is_wild() || self.foes.len() < 2 => self.most_kills(),
            () if total.immune > 0 && *offence == 0
                || total.lethal - total.size >= self.reach() =>
            {
                0
            }
            () => {
                self.most_kills().min(1 + i32::from(self.striker.body.has(Keyword::DoubleStrike)))
            }
        }
    }

    /// What it is paid for the deaths that the relaxation's scenario needs, if it belongs to that.
    fn prizes(&self) -> Option<i64> {
        let Demands { fates, martyr, shunned } = &self.case.remainder.demands;
        let mut prizes = i64::from(
            martyr
                .and_then(|position| self.fate_of(position))
                .is_some_and(|fate| fate != Demise::Never),
        );
        for &((seat, position), end, threat) in fates {
            let fate = if seat == Seat::Defending {
                self.fate_of(position)
            } else {
                (position == self.attacker.0).then(|| self.fate())
            };
            fate.is_none_or(|fate| fate.min(threat) == end).then_some(())?;
            prizes += i64::from(seat == Seat::Defending && fate.is_some() && end != Demise::Never);
        }
        shunned
            .iter()
            .all(|&(place, cue)| self.count(place, cue).is_none_or(|count| count.0 == 0))
            .then_some(PRIZE * prizes)
    }

    /// What it may come to, if it belongs to the scenario. There are two ways
    /// if the attacker's death is in doubt, and would cost the defender more than points.
    pub fn outlays(
        &self,
        pursuit: Pursuit,
        budget: &mut Budget<'_>,
    ) -> Result<ArrayVec<Outlay, 2>, Exhausted> {
        let (remainder, mut outlays) = (&self.case.remainder, ArrayVec::new());
        let Some(prizes) = self.prizes() else { return Ok(outlays) };
        let mut outlay = self.outlay(pursuit, budget)?;
        outlay.cost -= if pursuit == Pursuit::Backfire { 0 } else { prizes };
        outlays.push(outlay);
        let own = |rider: &&Rider| {
            (rider.place, rider.cue) == ((Seat::Active, self.attacker.0), Cue::Death)
        };
        let drain = remainder
            .riders
            .iter()
            .find(own)
            .map_or(0, |rider| rider.payoff[Yield::Drain].end(false));
        if drain > 0
            && (pursuit, self.case.favoured, self.striker.early)
                == (Pursuit::Points, Seat::Defending, 0)
            && self.fate() != Demise::Never
            && !self.surely_dies()
            && remainder.demands.fates.iter().all(|fate| fate.0 != (Seat::Active, self.attacker.0))
        {
            outlays[0].drain += drain;
            outlays.push(Outlay { cost: outlay.cost + self.striker.worth(), ..outlay });
        }
        Ok(outlays)
    }

    fn outlay(&self, pursuit: Pursuit, budget: &mut Budget<'_>) -> Result<Outlay, Exhausted> {
        let (remainder, body) = (&self.case.remainder, &self.striker.body);
        let Fight { score, mut load, .. } =
            self.striker.fight(&self.case.model, &self.foes, &self.sums.total, budget)?;
        load.0[Load::UNMET] = (self.foes.is_empty() && body.has(Keyword::MustBeBlocked)).into();
        let mut outlay = Outlay { cost: score, load, drain: load.0[Load::LIFE] };
        let is_bare = remainder.riders.is_empty() && remainder.drains.is_none();
        if is_bare && (pursuit, self.case.favoured) == (Pursuit::Points, Seat::Defending) {
            return Ok(outlay);
        }
        budget.spend(4 + remainder.riders.len() as u64 / 3)?;
        let (payoff, healing) = self.riders(self.most_kills());
        if self.case.favoured == Seat::Active {
            outlay.cost += i64::from(payoff[Yield::Points].1)
                + self.case.model.scoring().poison * i64::from(payoff[Yield::Poison].1);
            outlay.drain =
                outlay.drain.max(load.0[Load::EARLY_LIFE]) + payoff[Yield::Drain].end(true);
            return Ok(outlay);
        }
        outlay.load.0[Load::LIFE] -= healing;
        outlay.load.0[Load::EARLY_LIFE] -= healing;
        let gains = if remainder.backfires_early { 0 } else { self.sure_lifelinks() * body.power };
        let backlash = |payoff: Payoff| payoff[Yield::Backlash].end(true) - gains;
        let restrained = || self.riders(self.fewest_kills()).0;
        (outlay.cost, outlay.drain) = match pursuit {
            Pursuit::Points => {
                let drains = remainder.drains.as_ref().map(|drains| {
                    drains.fight(self.attacker, self.members.iter().copied(), budget)
                });
                let drain = drains
                    .transpose()
                    .map_err(|_| Exhausted)?
                    .map_or(outlay.drain, |fight| fight.score as i32);
                (
                    score + i64::from(payoff[Yield::Points].0),
                    drain + payoff[Yield::Drain].end(false) - payoff[Yield::Healing].end(true),
                )
            }
            Pursuit::Backfire => (-i64::from(backlash(restrained())), 0),
            Pursuit::Restraint if self.foes.len() < 2 => {
                (score + i64::from(payoff[Yield::Points].0), -backlash(payoff))
            }
            Pursuit::Restraint => (
                self.restrained_score() + i64::from(restrained()[Yield::Points].0.min(0)),
                -backlash(payoff),
            ),
        };
        Ok(outlay)
    }

    /// The least that a gang of several costs if the attacker spares all that it can.
    fn restrained_score(&self) -> i64 {
        let (Striker { early, late, scoring, .. }, total) = (&self.striker, &self.sums.total);
        let blow = if total.early_harm + total.counters > 0 { *early } else { *early.max(late) };
        let kills =
            self.foes.iter().filter(|foe| foe.tally.kill <= blow && self.fewest_kills() > 0);
        let loss = if self.fate() == Demise::Never { 0 } else { self.striker.worth() };
        i64::from(kills.map(|foe| foe.tally.value).max().unwrap_or(0))
            - loss
            - scoring.life * i64::from(total.gain())
    }

    /// What the riders yield if at most so many blockers die, and how much of the defender's healing
    /// may come before the regular damage.
    fn riders(&self, kills: i32) -> (Payoff, i32) {
        let (mut payoff, mut deaths, mut largest, mut healing) =
            (Payoff::NOTHING, Payoff::NOTHING, Payoff::NOTHING, 0);
        let has_prelude = self.striker.early + self.sums.total.early_harm > 0
            || self.is_wild()
            || self.sums.offence + self.sums.defence > 0;
        for rider in &self.case.remainder.riders {
            let Some(count) = self.count(rider.place, rider.cue) else { continue };
            let share = rider.payoff * count;
            if (rider.place.0, rider.cue) == (Seat::Defending, Cue::Death) {
                (deaths, largest) = (deaths + share, largest.hull(share));
            } else {
                payoff += share;
            }
            if rider.horizon == Horizon::Fighting && (rider.cue != Cue::Death || has_prelude) {
                healing += share[Yield::Healing].end(true);
            }
        }
        (payoff + deaths.within(largest * Span(0, kills)), healing)
    }

    /// In how many steps the attacker surely damages the player.
    fn sure_hits(&self) -> i32 {
        let Striker { body, early, late, .. } = &self.striker;
        let hits = self.foes.is_empty() && !body.spares_player;
        if hits { i32::from(*early > 0) + i32::from(*late > 0) } else { 0 }
    }

    /// In how many steps the attacker's lifelink surely works.
    fn sure_lifelinks(&self) -> i32 {
        let (Striker { body, early, late, health, .. }, total) = (&self.striker, &self.sums.total);
        let strikes = *early > 0 || *late > 0 && total.early_harm < *health && total.counters == 0;
        match self.foes.len() {
            _ if !body.has(Keyword::Lifelink) => 0,
            0 => self.sure_hits(),
            _ => (strikes && total.protected == 0 && !self.is_wild()).into(),
        }
    }

    /// How often a rider's event happens, unless it is of another skirmish. The model's figures
    /// say what is sure only if it favours the defender.
    fn count(&self, (seat, position): Place, cue: Cue) -> Option<Span> {
        let (Striker { body, early, late, .. }, total) = (&self.striker, &self.sums.total);
        let size = self.foes.len() as i32;
        if seat == Seat::Defending {
            let foe = &self.foes[self.members.iter().position(|member| member.0 == position)?];
            return Some(match cue {
                Cue::Death => Span(0, (self.fate_of(position)? != Demise::Never).into()),
                Cue::Fight => Span::ONE,
                _ => Span(0, cue.most(self.body(foe), 1)),
            });
        }
        (position == self.attacker.0).then_some(())?;
        let most = cue.most(body, self.foes.len());
        let may_hit = size == 0
            || self.is_wild()
            || body.has(Keyword::Trample) && total.lethal < self.reach();
        let count = match cue {
            Cue::Fight => return Some(Span::exactly(size.min(1))),
            Cue::Blocker => return Some(Span::exactly(size)),
            Cue::Death => Span(self.surely_dies().into(), (self.fate() != Demise::Never).into()),
            Cue::EarlyDeath => Span::exactly(
                (!self.is_wild() && total.early_harm >= self.striker.health + self.sums.defence)
                    .into(),
            ),
            Cue::Lifelink => Span(self.sure_lifelinks(), most),
            Cue::Hit | Cue::Damage if !may_hit || body.spares_player => Span::ZERO,
            Cue::Hit => Span(self.sure_hits(), most),
            Cue::Damage => {
                // To kill them all and trample over is then the best assignment for any aim.
                let is_plain = (*early == 0 || *late == 0)
                    && total.immune + total.early_harm + total.counters + total.stubborn == 0
                    && body.has(Keyword::Trample);
                Span(
                    if size == 0 || is_plain { (early + late - total.lethal).max(0) } else { 0 },
                    most,
                )
            }
        };
        Some(if self.case.favoured == Seat::Defending { count } else { count.perhaps() })
    }
}
