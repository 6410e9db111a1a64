//! The buttons of Duo and Harmonized heroes.

use super::prelude::*;

pub(super) const ABILITIES: &[Ability] = &[
    family("Button that comes back", (START, 207), |d| {
        d.start().grant(unit().change(Change::Lift(Status::ButtonUsed)));
    }),
    family("Status and bonuses for allies", (BUTTON, 88), |d| {
        d.take_limit(limits::FOE_CLASS);
        let changes = d.status_and_stats();
        d.button()
            .grant(unit().changes(changes.clone()))
            .grant(allies(d.area()).such_that(d.filter()).changes(changes));
    }),
    single("Duo Askr", (BUTTON, 88), &[-1, 6, 6, 6, 6], &[-1, 0, 0, 0, 5], 2, |d| {
        d.button().grant(team(Within(2)).all(6).count(-1));
    }),
    family("Pulse for allies", (BUTTON, 67), |d| {
        d.button().grant(team(d.area()).such_that(d.filter()).count(d.first(0)));
    }),
    family("Cure and healing", (BUTTON, 192), |d| {
        d.button().grant(team(d.area()).change(Change::Cure).hp(d.first(0)).modify(d.stats()));
    }),
    single("Duo Duma", (BUTTON, 192), &[30], &[30, -1, -1, 0, 1], 22, |d| {
        d.button()
            .grant(team(d.area()).change(Change::Cure).hp(30).status(Status::IgnoreFoeBonuses));
    }),
    family("Damage to foes", (BUTTON, 92), |d| {
        d.button().grant(foes(d.area()).hp(d.first(0)).statuses(d.status(d.first(1))));
    }),
    family("Penalties, statuses and special counts for foes", (BUTTON, 24), |d| {
        d.button().grant(
            foes(d.area()).modify(d.stats()).statuses(d.second_statuses(3)).count(d.second(3)),
        );
    }),
    family("One status for allies and another for foes", (BUTTON, 214), |d| {
        let (area, own, theirs) = (d.area(), d.status(d.first(0)), d.status(d.second(0)));
        d.button()
            .grant(team(area).statuses(own))
            .grant(foes(area).statuses(theirs).modify(d.second_stats()));
    }),
    single("Duo Elise", (BUTTON, 391), &[12], &[-1, 0, 0, -7, -7], 1, |d| {
        d.button()
            .grant(team(Within(2)).status(Status::Dominance))
            .grant(foes(d.area()).stats(0, 0, -7, -7));
    }),
    single("Duo Idunn", (BUTTON, 200), &[10, 0, 0, 6, 6], &[11], 22, |d| {
        d.button().grant(
            team(d.area()).stats(0, 0, 6, 6).statuses([Status::DragonShield, Status::ArmorShield]),
        );
    }),
    single("Duo Kagero", (BUTTON, 200), &[3], &[30, -1, 0, 0, 7], 0, |d| {
        d.button().grant(unit().count(-1).statuses([Status::ExtraMove, Status::IgnoreFoeBonuses]));
    }),
    family("Another action after a combat", (BUTTON, 241), |d| {
        d.area();
        d.button().when(!FirstCombat).when(Acted).grant(unit().change(Change::Refresh));
    }),
    single("Duo Peony", (BUTTON, 249), &[6, 3, 3, 3, 3], &[], 1, |d| {
        d.button().grant(
            freshest_spent(allies(Within(1))).change(Change::Refresh).all(3).status(Status::Orders),
        );
    }),
    single("Duo Hinoka", (BUTTON, 298), &[3, 6, 6], &[], 1, |d| {
        let area = d.area();
        d.button()
            .grant(
                team(area)
                    .such_that(moving(MoveType::Flier))
                    .stats(6, 6, 0, 0)
                    .status(Status::ExtraMove),
            )
            .grant(foes(area).such_that(d.filter()).status(Status::Gravity));
    }),
    single("Duo Sothis", (BUTTON, 306), &[-1, 27, -1, -1, -1], &[], 2, |d| {
        d.button()
            .grant(team(Within(2)).status(Status::NullFollowUp))
            .grant(pulse_if_full(team(Within(2))));
    }),
    single("Duo Chrom", (BUTTON, 331), &[0, -5, -5, -5, -5], &[31, -1, 19, -1], 2, |d| {
        d.button()
            .grant(team(Within(2)).all(-5).status(Status::GrandStrategy))
            .grant(unit().status(Status::DenyFollowUp));
    }),
    single("Duo Thórr", (BUTTON, 358), &[], &[0, -1, -1], 2, |d| {
        d.button()
            .grant(foes(IN_LINE).status(Status::Gravity))
            .grant(foes(d.area()).change(Change::Dispel));
    }),
    single("Duo Nina", (BUTTON, 361), &[3], &[1, -7, -7, -7, -7], 0, |d| {
        let prey = foes(Area::Everywhere).such_that(any([Reaches(IN_LINE), HasPenalty]));
        d.button()
            .grant(unit().status(Status::ExtraMove))
            .grant(prey.all(-7).status(Status::Panic));
    }),
    single("Duo Shamir", (BUTTON, 414), &[], &[42, -1, 0, -1], 2, |d| {
        d.button()
            .grant(foes(IN_LINE).status(Status::Gravity))
            .grant(foes(d.area()).status(Status::Feud));
    }),
    family("Harmonized", (BUTTON, 217), harmonized),
];

/// A status and bonuses for the heroes of its titles. The last of the second parameters says what
/// comes with them.
fn harmonized(d: &Draft<'_>) {
    let area = d.area();
    let kin = || allies(area).such_that(SharesTitle);
    let mut changes = d.status_and_stats();
    match d.second(4) {
        0 => {}
        1 => {
            let near = kin().such_that(Reaches(Within(fit(d.second(0)))));
            d.button().grant(freshest_spent(near).change(Change::Refresh));
        }
        2 if d.second_is(0, 2) => _ = d.button().grant(unit().status(Status::Vantage)),
        3 => {
            changes.extend(d.status(d.second(0)).map(Change::Status));
            d.button().grant(unit().statuses(d.status(d.second(1))));
        }
        4 => changes.extend(d.second_statuses(2).map(Change::Status)),
        5 => changes.push(Change::Cooldown(fit(d.second(0)))),
        6 => changes.extend(d.second_statuses(2).map(Change::Status).chain([Change::Cure])),
        _ => _ = d.unknown(),
    }
    d.button().grant(unit().changes(changes.clone())).grant(kin().changes(changes));
}
