//! Abilities that work after an assist.

use super::prelude::*;

pub(super) const ABILITIES: &[Ability] = &[
    family("Live to Serve", (ON_HEAL, 49), |d| {
        d.always().with(Effect::ShareHealing(fit(d.first(0))));
    }),
    family("Dance", (AFTER_DANCE, 23), |d| {
        d.always().used(Refresh, around_partner(d.range()).such_that(d.filter()).modify(d.stats()));
    }),
    family("Dancing Flames", (AFTER_DANCE, 52), |d| {
        d.always().used(Refresh, allies(d.area()).modify(d.stats()));
    }),
    family("Prayer Wheel", (AFTER_DANCE, 124), |d| {
        d.always().used(Refresh, other().change(Change::LevelBonuses));
    }),
    family("Cantrip", (AFTER_DANCE, 125), |d| {
        d.always().used(Refresh, nearest(d.range()).modify(d.stats()));
    }),
    family("Enveloping Breath", (AFTER_DANCE, 160), |d| {
        d.always().used(Refresh, foes_in_line_of_both().changes(d.status_and_stats()));
    }),
    single("Nightmare's Egg", (AFTER_DANCE, 160), &[1], &[40, 2, 0, 0, 1], 0, |d| {
        d.always()
            .used(Refresh, around_partner(2).status(Status::FoePenaltyDoubler))
            .used(Refresh, foes_in_line_of_both().status(Status::Panic));
    }),
    family("Firestorm Dance", (AFTER_DANCE, 313), |d| {
        d.always().used(Refresh, other().modify(d.stats()).statuses(d.second_statuses(3)));
    }),
    single("Faithful Breath", (45, 125), &[1, 0, 0, -6, -6], &[0, 0, 0, 0, 2], 4, |d| {
        d.always().used(Refresh, nearest_to_both(4).stats(0, 0, -6, -6));
        d.combat()
            .when(Initiates)
            .with(Perk::IgnoreDenials)
            .when(any([Advantage, foe(HasPenalty)]))
            .with(Perk::DenyCounter);
    }),
    family("Feint", (AFTER_RALLY, 68), |d| {
        d.always().either_way(Rally, foes(IN_LINE).modify(d.stats()));
    }),
    family("Ruse", (AFTER_RALLY, 160), |d| {
        d.always().either_way(Rally, foes_in_line_of_both().changes(d.status_and_stats()));
    }),
    single("Heiðr", (23, 160), &[5, -4, -4, -4, -4], &[1, 15, 30, 0, 2], 0, |d| {
        d.always().either_way(Rally, foes_in_line_of_both().all(-4).status(Status::Guard));
        d.combat().with(Damage(Hits::Combat, of_stat(15, Atk))).with(cut(Hits::First, 30));
    }),
    family("Crusher", (23, 197), |d| {
        d.always()
            .with(Perk::Adaptive)
            .used(Rally, other().such_that(d.filter()).status(Status::ExtraMove));
    }),
    family("Link", (AFTER_SHIFT, 99), |d| {
        d.always().either_way(Movement, to([Targets::Unit, Targets::Other]).modify(d.stats()));
    }),
    family("Laslow's Blade", (AFTER_SHIFT, 52), |d| {
        let near = d.area();
        d.always().either_way(
            Movement,
            to([Targets::Other, Targets::Allies(near), Targets::AlliesNearOther(near)])
                .modify(d.stats()),
        );
    }),
    family("Sabertooth Fang", (AFTER_SHIFT, 53), |d| {
        let near = d.area();
        d.always().either_way(
            Movement,
            to([Targets::Foes(near), Targets::FoesNearOther(near)]).modify(d.stats()),
        );
    }),
    family("Snag", (AFTER_SHIFT, 125), |d| {
        d.always().either_way(Movement, nearest_to_both(d.range()).modify(d.stats()));
    }),
    single("Destiny's Bow", (34, 329), &[-1, 1, 1, 4], &[0, 0, 0, 0, 1], 0, |d| {
        d.always()
            .when(Turns { first: 1, last: 4, every: 1 })
            .when(!has(Status::UsedThisTurn))
            .either_way(Movement, to([Targets::Unit, Targets::Other]).count(-1))
            .either_way(Movement, unit().status(Status::UsedThisTurn));
        d.combat().with(Perk::FollowUp);
    }),
];

fn nearest_to_both(within: u8) -> Grant {
    to([Targets::NearestFoes(within), Targets::FoesNearestOther { within, spread: 0 }])
}
