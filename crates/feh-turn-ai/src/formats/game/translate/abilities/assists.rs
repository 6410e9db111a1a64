//! Assists, and what some of them do besides.

use super::prelude::*;

pub(super) const ABILITIES: &[Ability] = &[
    family("Shove and Smite", (ASSIST, 17), |d| {
        let shift = if d.first_is(0, 2) {
            Shift::Smite
        } else {
            d.expect_first(0, 1);
            Shift::Shove
        };
        d.always().with(Assist::Move { shift, again: false });
    }),
    family("Swap, Future Vision and Foul Play", (ASSIST, 18), |d| {
        let swap = || Assist::Move { shift: Shift::Swap, again: d.first_is(4, 1) };
        d.always().with(if d.row.range == 3 { Assist::DistantSwap } else { swap() });
    }),
    family("Draw Back", (ASSIST, 19), |d| {
        d.always().with(Assist::Move { shift: Shift::DrawBack, again: false });
    }),
    family("Reposition", (ASSIST, 20), |d| {
        d.always().with(Assist::Move { shift: Shift::Reposition, again: false });
    }),
    single("To Change Fate!", (ASSIST, 20), &[0, 0, 0, 0, 2], &[], 0, |d| {
        d.always()
            .with(REPOSITION_AND_ACT)
            .used(Movement, unit().stats(6, 0, 0, 0).status(Status::Isolation));
    }),
    single("A Fate Changed!", (ASSIST, 20), &[0, 0, 0, 0, 4], &[], 0, |d| {
        d.always()
            .with(REPOSITION_AND_ACT)
            .used(Movement, unit().change(Change::CopyBonuses).status(Status::Isolation));
    }),
    family("Pivot", (ASSIST, 21), |d| {
        d.always().with(Assist::Move { shift: Shift::Pivot, again: false });
    }),
    family("Staff heal", (ASSIST, 22), heal),
    family("Rally", (ASSIST, 23), |d| {
        d.always().with(Assist::Rally { bonus: d.stats(), spread: d.range() });
    }),
    family("Sacrifice", (ASSIST, 27), |d| {
        let sacrifice = || Assist::Sacrifice { cure: !d.first_is(1, 1) && d.first_is(1, 2) };
        d.always().with(if d.first_is(0, -1) {
            sacrifice()
        } else {
            Assist::Donate(fit(d.first(0)))
        });
    }),
    family("Reciprocal Aid", (ASSIST, 28), |d| {
        d.always().with(Assist::SwapHp);
    }),
    family("Harsh Command", (ASSIST, 29), |d| {
        d.always().with(Assist::HarshCommand { cure: d.first_is(0, 1) });
    }),
    family("Dance and the Dreams", (ASSIST, 30), dance),
    single("Gentle Dream+", (ASSIST, 30), &[6, 4, 46, 0, 9], &[], 0, |d| {
        let grant = in_line_of_both().all(4).status(Status::Orders).status(Status::IgnorePenalties);
        d.always().with(Assist::Refresh).used(Refresh, grant);
    }),
    single("Call to Flame", (ASSIST, 30), &[34, -1, 3, -1, 7], &[0, 6], 0, |d| {
        d.always()
            .with(Assist::Refresh)
            .used(Refresh, other().stats(6, 0, 0, 0).status(Status::SpecialCharge))
            .used(Refresh, other().such_that(d.filter()).status(Status::ExtraMove));
    }),
    single("Cloying Dreams", (ASSIST, 30), &[0, 5, -5, 0, 10], &[37, 40, -1, -1], 5, |d| {
        d.always()
            .with(Assist::Refresh)
            .used(Refresh, other().all(5).status(Status::Charge).status(Status::FoePenaltyDoubler))
            .used(Refresh, nearest_to_other(5).all(-5));
    }),
];

const REPOSITION_AND_ACT: Assist = Assist::Move { shift: Shift::Reposition, again: true };

/// The last parameter says which variant it is.
fn dance(d: &Draft<'_>) {
    let dance = || d.always().with(Assist::Refresh);
    match d.first(4) {
        0 => dance(),
        // Gray Waves.
        1 => dance().used(Refresh, other().such_that(d.filter()).status(Status::ExtraMove)),
        // Gentle Dream.
        2 => {
            dance().used(Refresh, in_line_of_both().statuses(d.status(d.first(0))).all(d.first(1)))
        }
        // Frightful Dream.
        3 => dance()
            .used(Refresh, foes_in_line_of_both().statuses(d.status(d.first(0))).all(d.first(1))),
        // Sweet Dreams.
        4 => dance()
            .used(Refresh, other().all(d.first(1)))
            .used(Refresh, nearest_to_other(d.range()).all(d.first(2))),
        // Whimsical Dream.
        5 => {
            let spread = fit(d.first(0));
            dance().used(Refresh, around_partner(spread).stats(d.first(1), 0, 0, 0)).used(
                Refresh,
                nearest_to_other(d.range()).spreading(spread).stats(d.first(2), 0, 0, 0),
            )
        }
        _ => d.unknown().always(),
    };
}

fn in_line_of_both() -> Grant {
    to([Targets::Other, Targets::Allies(IN_LINE), Targets::AlliesNearOther(IN_LINE)])
}

/// The least, what the user regains, the kind, a share of Atk and a fixed part.
fn heal(d: &Draft<'_>) {
    let minimum = d.first(0);
    let rider = match (d.first_is(1, minimum), d.first(2)) {
        (true, 0) => Some(Rider::Mutual),
        (false, 0) => None,
        (false, 1) => Some(Rider::Martyr),
        (false, 2) => Some(Rider::Rehabilitate),
        (false, 3) => Some(Rider::Cure),
        (false, 4) => Some(Rider::Shift(Shift::DrawBack)),
        (false, 5) => Some(Rider::Shift(Shift::Reposition)),
        (false, 6) if d.second_is(0, 1) => Some(Rider::Shift(Shift::Shove)),
        _ => return d.expect(false),
    };
    let (atk_percent, plus) = (fit(d.first(3)), d.first(4));
    let plain = Heal::new(fit(if atk_percent == 0 { minimum } else { plus }));
    let mut heal =
        Heal { atk_percent, minimum: fit(minimum), distant: d.row.range == 2, rider, ..plain };
    // Chart F: the plain heals of under 10 are used as soon as they are not wasted.
    if atk_percent == 0 && matches!(rider, None | Some(Rider::Mutual)) {
        heal.threshold = heal.threshold.min(heal.minimum);
    }
    d.always().with(Assist::Heal(heal));
}
