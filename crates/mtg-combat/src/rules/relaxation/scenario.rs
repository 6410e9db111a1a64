//! Splitting the blocks into scenarios, each with fewer doubts and so a tighter bound.

use super::forecast::{Forecast, Place};
use super::riders::Cue;
use super::{Compiler, Demise, Relaxation, WIDE};
use crate::rules::game::Seat;
use crate::rules::{AttackerId, Keyword};

/// The fates of more keystones than this make too many scenarios.
const MAX_KEYSTONES: usize = 3;
/// What a skirmish is paid for a death that a scenario needs. It outweighs all else.
pub(super) const PRIZE: i64 = WIDE as i64;

/// The blocks for which a relaxation must hold.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Scenario {
    /// These attackers may meet these ends, and no earlier ones.
    pub(super) fates: Vec<(AttackerId, Demise)>,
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
    /// The attackers whose deaths cause doubts, and the earliest that they may die.
    keystones: Vec<(AttackerId, Demise)>,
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
    pub fn scenarios(&self) -> Vec<Scenario> {
        let Splits { keystones, aims, has_windfall } = &self.splits;
        if keystones.is_empty() && aims.is_empty() && !has_windfall {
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
        for &(keystone, earliest) in keystones.iter().take(MAX_KEYSTONES) {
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
        let is_named = scenario.aim == Some(Some(place.1))
            || scenario.fates.iter().any(|fate| fate.0.0 == place.1);
        place.0 == Seat::Active && is_named
            || scenario.aim.is_some()
                && self.shots.first().is_some_and(|shot| shot.shooter == place)
    }
}

impl Compiler<'_> {
    pub(super) fn splits(&self) -> Splits {
        let (Forecast { outlook, keystones, shots, windfall, .. }, state) =
            (&self.forecast, self.scope.state);
        let keystone = |&position: &usize| {
            let prospect = &outlook[(Seat::Active, position)];
            (prospect.demise != Demise::Never && prospect.doom == Demise::Never)
                .then_some((AttackerId(position), prospect.demise))
        };
        // The fight of a lure is no skirmish.
        if self.favours(Seat::Active)
            || state[Seat::Active].creatures.iter().any(|unit| unit.has(Keyword::Lure))
        {
            return Splits::default();
        }
        let can_wait =
            shots.first().is_some_and(|shot| outlook[shot.shooter].doom == Demise::Never);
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
                .map(|&(id, end)| (id, end, forecast.outlook[(Seat::Active, id.0)].threat))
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
    /// Attackers, the ends assumed for them, and the earliest that they could meet.
    pub fates: Vec<(AttackerId, Demise, Demise)>,
    /// The blocker that must be able to die.
    pub martyr: Option<usize>,
    /// The events that must not be sure.
    pub shunned: Vec<(Place, Cue)>,
}
