//! Splitting the blocks into scenarios, each with fewer doubts and so a tighter bound.

use super::forecast::{Forecast, Place};
use super::riders::Cue;
use super::{Compiler, Demise, Relaxation, WIDE};
use crate::rules::Keyword;
use crate::rules::game::Seat;

/// The fates of more keystones than this on each side make too many scenarios.
const MAX_KEYSTONES: [usize; 2] = [3, 2];
/// What a skirmish is paid for a death that a scenario needs. It outweighs all else.
pub(super) const PRIZE: i64 = WIDE as i64;

/// The blocks for which a relaxation must hold.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Scenario {
    /// These creatures may meet these ends, and no earlier ones.
    pub(super) fates: Vec<(Place, Demise)>,
    /// What becomes of the defender's one [`Shot`](super::forecast::Shot): it is not fired, or else
    /// at this attacker.
    pub(super) aim: Option<Option<usize>>,
    /// Whether some skirmish surely sets off the attacker's trigger that fires once for them all.
    pub(super) has_windfall: Option<bool>,
}

impl Scenario {
    /// All blocks.
    pub const ANY: &'static Self = &Self { fates: Vec::new(), aim: None, has_windfall: None };
}

/// What the blocks of a relaxation can be split by.
#[derive(Debug, Default)]
pub(super) struct Splits {
    /// The creatures whose deaths cause doubts, and the earliest that they may die.
    keystones: Vec<(Place, Demise)>,
    aims: Vec<usize>,
    has_windfall: bool,
}

/// Each scenario with each option.
fn split<T: Copy>(
    scenarios: &[Scenario],
    options: impl Iterator<Item = T>,
    set: impl Fn(&mut Scenario, T),
) -> Vec<Scenario> {
    let mut parts = Vec::new();
    for option in options {
        let start = parts.len();
        parts.extend_from_slice(scenarios);
        parts[start..].iter_mut().for_each(|part| set(part, option));
    }
    parts
}

impl Relaxation {
    /// Scenarios that together cover all blocks, the likeliest first. None if they would be no tighter.
    /// The `fine` ones fix the fates of blockers too, which only skirmishes can hold a block to.
    pub fn scenarios(&self, fine: bool) -> Vec<Scenario> {
        let Splits { keystones, aims, has_windfall } = &self.splits;
        let of = |seat: Seat| {
            keystones
                .iter()
                .filter(move |(place, _)| place.0 == seat)
                .take(MAX_KEYSTONES[seat as usize])
        };
        let blockers = of(Seat::Defending).filter(|_| fine && aims.is_empty());
        let keystones = of(Seat::Active).chain(blockers.clone());
        if fine && blockers.count() == 0
            || keystones.clone().count() + aims.len() == 0 && !has_windfall
        {
            return Vec::new();
        }
        let mut parts = vec![Scenario::default()];
        if !aims.is_empty() {
            parts = split(
                &parts,
                [None].into_iter().chain(aims.iter().copied().map(Some)),
                |part, aim| part.aim = Some(aim),
            );
        }
        if *has_windfall {
            parts =
                split(&parts, [true, false].into_iter(), |part, has| part.has_windfall = Some(has));
        }
        for &(keystone, earliest) in keystones {
            let ends = [Demise::Never, Demise::Late, Demise::Early]
                .into_iter()
                .filter(|&end| end <= earliest);
            parts = split(&parts, ends, |part, end| part.fates.push((keystone, end)));
        }
        parts
    }
}

impl Forecast {
    /// Whether a scenario tells a creature from its twins.
    pub(super) fn names(&self, scenario: &Scenario, place: Place) -> bool {
        (place.0, scenario.aim) == (Seat::Active, Some(Some(place.1)))
            || scenario.fates.iter().any(|fate| fate.0 == place)
            || scenario.aim.is_some()
                && self.shots.first().is_some_and(|shot| shot.shooter == place)
    }
}

impl Compiler<'_> {
    pub(super) fn splits(&self) -> Splits {
        let (Forecast { prognosis, keystones, shots, windfall, .. }, state) =
            (&self.forecast, self.scope.state);
        let keystone = |&place: &Place| {
            let prospect = &prognosis[place];
            (prospect.demise != Demise::Never && prospect.doom == Demise::Never)
                .then_some((place, prospect.demise))
        };
        // The fight of a lure is no skirmish.
        if self.favours(Seat::Active)
            || state[Seat::Active].creatures.iter().any(|unit| unit.has(Keyword::Lure))
        {
            return Splits::default();
        }
        let can_wait =
            shots.first().is_some_and(|shot| prognosis[shot.shooter].doom == Demise::Never);
        Splits {
            keystones: keystones.iter().filter_map(keystone).collect(),
            aims: shots.iter().filter(|_| can_wait).map(|shot| shot.target).collect(),
            has_windfall: windfall.is_some(),
        }
    }

    /// Counts what the scenario takes to be sure.
    pub(super) fn assume_outcomes(&mut self) {
        if let (Some(true), Some(windfall)) =
            (self.assumptions.scenario.has_windfall, &self.forecast.windfall)
        {
            self.base += i64::from(windfall.points);
        }
    }

    /// What the scenario asks of skirmishes.
    pub(super) fn demands(&self) -> Demands {
        let (Scenario { fates, aim, has_windfall }, forecast) =
            (self.assumptions.scenario, &self.forecast);
        Demands {
            fates: fates
                .iter()
                .map(|&(place, end)| (place, end, forecast.prognosis[place].threat))
                .collect(),
            martyr: aim.flatten().and(forecast.shots.first()).map(|shot| shot.shooter.1),
            shunned: forecast
                .windfall
                .iter()
                .filter(|_| *has_windfall == Some(false))
                .flat_map(|windfall| windfall.cues.clone())
                .collect(),
        }
    }
}

/// What a scenario asks of skirmishes.
#[derive(Debug, Default)]
pub(super) struct Demands {
    /// Creatures, the ends assumed for them, and the earliest that they could meet.
    pub fates: Vec<(Place, Demise, Demise)>,
    /// The blocker that must be able to die.
    pub martyr: Option<usize>,
    /// The events that must not be sure.
    pub shunned: Vec<(Place, Cue)>,
}

impl Demands {
    /// All the prizes that the skirmishes of a block in the scenario are paid.
    pub fn prizes(&self) -> i64 {
        let doomed = self
            .fates
            .iter()
            .filter(|(place, end, _)| place.0 == Seat::Defending && *end != Demise::Never);
        PRIZE * (doomed.count() as i64 + i64::from(self.martyr.is_some()))
    }
}
