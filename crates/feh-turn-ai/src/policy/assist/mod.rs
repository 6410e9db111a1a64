//! Steps IV and VII: assists before and after combat.

mod charts;
mod direct;
mod shifting;

use charts::Kind;
pub(super) use charts::{gains_at_least, may_rally};
use tiebreak_core::{Tiebreak, Trace};

use super::spot::Spots;
use super::threats::Survey;
use crate::rules::{Action, Assist, CombatModel, Distance, UnitId, UnitSet, WeaponType};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Timing {
    BeforeCombat,
    AfterCombat,
}

impl Timing {
    /// The guide's number for a step that both timings have.
    const fn step(self, before: &'static str, after: &'static str) -> &'static str {
        match self {
            Self::BeforeCombat => before,
            Self::AfterCombat => after,
        }
    }
}

/// A unit that looks for an ally to assist.
struct Assister<'s, M> {
    survey: &'s Survey<'s, M>,
    timing: Timing,
    unit: UnitId,
    assist: &'s Assist,
    kind: Kind,
    spots: Spots<'s>,
}

/// One unit's best assist.
#[derive(Clone, Copy, Debug)]
struct Offer {
    action: Action,
    kind: Kind,
    armed: bool,
    distance: Distance,
}

impl<'s, M: CombatModel> Assister<'s, M> {
    fn new(survey: &'s Survey<'s, M>, unit: UnitId, timing: Timing) -> Option<Self> {
        let assist = survey.board.usable_assist(unit)?;
        Some(Self {
            survey,
            timing,
            unit,
            assist,
            kind: Kind::of(assist)?,
            spots: survey.spots(unit),
        })
    }

    fn offer(&self, trace: &mut impl Trace) -> Option<Offer> {
        let board = self.survey.board;
        let (kind, action) = match (self.kind, self.timing) {
            (Kind::Movement, Timing::BeforeCombat) => (self.kind, self.clear_a_tile(trace)?),
            (Kind::Movement, Timing::AfterCombat) => (self.kind, self.pull_to_safety(trace)?),
            // A heal that also moves its target, such as Rescue, may do just that.
            (_, Timing::AfterCombat) if self.assist.shift().is_some() => match self.direct(trace) {
                Some(action) => (self.kind, action),
                None => (Kind::Movement, self.pull_to_safety(trace)?),
            },
            _ => (self.kind, self.direct(trace)?),
        };
        let armed = board.profile(self.unit).range.is_some();
        Some(Offer { action, kind, armed, distance: board.distance_to_closest_foe(self.unit) })
    }
}

/// Step IV.
pub(super) fn before_combat<M: CombatModel>(
    survey: &Survey<'_, M>,
    trace: &mut impl Trace,
) -> Option<Action> {
    let board = survey.board;
    let offers = offers(survey, Timing::BeforeCombat, trace);
    let best = Tiebreak::<Offer>::new("IV.M")
        .prefer("non-movement assist", |offer| offer.kind != Kind::Movement)
        .prefer("has no weapon", |offer| !offer.armed)
        .highest("distance from closest enemy", |offer| offer.distance)
        .lowest("slot", |offer| board.at(offer.action.unit).slot)
        .against_every_rival()
        .named(|offer| board.title(offer.action.unit))
        .best(offers, trace)?;
    Some(explained(survey, Timing::BeforeCombat, best.action, trace))
}

/// Step VII.
pub(super) fn after_combat<M: CombatModel>(
    survey: &Survey<'_, M>,
    trace: &mut impl Trace,
) -> Option<Action> {
    let board = survey.board;
    let is_true_healer = |offer: &Offer| match offer.kind {
        Kind::Heal | Kind::Restore => board.profile(offer.action.unit).weapon == WeaponType::Staff,
        kind => kind == Kind::Sacrifice,
    };
    let offers = offers(survey, Timing::AfterCombat, trace);
    let best = Tiebreak::<Offer>::new("VII.M")
        .highest("assist type", |offer| offer.kind.rank(offer.armed))
        .prefer("heals with a staff or Sacrifice", is_true_healer)
        .highest("distance from closest enemy", |offer| offer.distance)
        .lowest("slot", |offer| board.at(offer.action.unit).slot)
        .against_every_rival()
        .named(|offer| board.title(offer.action.unit))
        .best(offers, trace)?;
    Some(explained(survey, Timing::AfterCombat, best.action, trace))
}

fn assisters<M>(survey: &Survey<'_, M>) -> UnitSet {
    survey.ready & survey.board.battle.holders.assist
}

/// IV.A to IV.L, or VII.A to VII.L. The trace hears at once why a unit has nothing to offer.
#[inline]
fn offers<'s, M: CombatModel, T: Trace>(
    survey: &'s Survey<'s, M>,
    timing: Timing,
    trace: &mut T,
) -> impl Iterator<Item = Offer> + use<'s, M, T> {
    if trace.is_on() {
        assisters(survey).iter().for_each(|unit| _ = offer_of(survey, unit, timing, trace));
    }
    assisters(survey).iter().filter_map(move |unit| offer_of(survey, unit, timing, &mut ()))
}

fn offer_of<M: CombatModel>(
    survey: &Survey<'_, M>,
    unit: UnitId,
    timing: Timing,
    trace: &mut impl Trace,
) -> Option<Offer> {
    let name = survey.board.title(unit);
    let Some(assister) = Assister::new(survey, unit, timing) else {
        trace.note(timing.step("IV.A", "VII.A"), format_args!("{name} has no assist to use here"));
        return None;
    };
    if let Some(refusal) = assister.refusal() {
        let when = timing.step(" before combat", "");
        let rule = timing.step("IV.A", "VII.A");
        trace.note(rule, format_args!("{name} does not assist{when}: {refusal}"));
        return None;
    }
    let offer = assister.offer(&mut ());
    if offer.is_none() {
        let rule = timing.step("IV.E", "VII.D");
        trace.note(rule, format_args!("{name} can reach no ally that is eligible for its assist"));
    }
    offer
}

/// Repeats the winner's own choices aloud, and accounts for the units without an assist.
fn explained<M: CombatModel>(
    survey: &Survey<'_, M>,
    timing: Timing,
    action: Action,
    trace: &mut impl Trace,
) -> Action {
    if trace.is_on() {
        Assister::new(survey, action.unit, timing).and_then(|assister| assister.offer(trace));
        let text = timing.step(
            "has no assist, and these assists come before attacks and moves",
            "has no assist and can attack nobody, and assists come before moves",
        );
        survey.note_each(survey.ready - assisters(survey), timing.step("IV", "VII"), text, trace);
    }
    action
}
