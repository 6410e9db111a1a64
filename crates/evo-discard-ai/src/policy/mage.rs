//! MAGE: answering an enemy mage with an assassin (R9, R30 to R33).

use tiebreak_core::{Tiebreak, Trace};

use super::hand::{Held, Run};
use super::scan::Scan;
use super::{Decision, Routine, placement};
use crate::rules::{Fighter, Square};

pub(super) fn run(scan: &Scan<'_>, trace: &mut impl Trace) -> Option<Decision> {
    let assassin = Run::from(assassin(scan, trace)?);
    let mages =
        scan.enemy_mages().filter(|&mage| squares_against(scan, assassin, mage).next().is_some());
    let Some(mage) = Tiebreak::<Fighter<'_>>::new("MAGE target")
        .highest("more evolved", |mage| mage.card.evolution())
        .named(|mage| format!("{} on {}", mage.card.name, mage.square))
        .best(mages, trace)
    else {
        trace.note("MAGE", "the assassin has no square on which it both hurts and survives");
        return None;
    };
    let square = placement::quietest(scan, squares_against(scan, assassin, mage), trace)?;
    let because = if let Some(healer) = shielding_healer(scan, assassin, mage) {
        let (name, heal) = (&healer.card.name, healer.card.heal);
        trace.note("healer scan", format_args!("{name} heals {heal}, which undoes the damage"));
        "a healer would undo the damage to the enemy mage, so the assassin aims at the healer"
    } else {
        "it is the most evolved assassin, and can hurt the enemy mage from there"
    };
    Some(Decision::new(assassin.play_on(square), Routine::Mage, because))
}

/// R30 to R32: the card to send, if there is an enemy mage.
pub(super) fn assassin<'a>(scan: &Scan<'a>, trace: &mut impl Trace) -> Option<Held<'a>> {
    let mage = scan.enemy_mages().next()?;
    trace.note("mage scan", format_args!("{} on {} is a mage", mage.card.name, mage.square));
    let candidates = scan.affordable_cards().filter(|Held { card, .. }| {
        !card.no_assassin && (card.mage || card.attack >= scan.rules().assassin_attack)
    });
    let assassin = Tiebreak::<Held<'_>>::new("assassin")
        .highest("more evolved", |held| held.card.evolution())
        .highest("higher value", |held| held.card.value())
        .named(|held| *held)
        .best(candidates, trace);
    if assassin.is_none() {
        trace.note("MAGE", "no affordable card can be the assassin");
    }
    assassin
}

/// The safe squares from which the assassin hurts a mage, or the healer that shields it.
fn squares_against<'a>(
    scan: &Scan<'a>,
    assassin: Run<'a>,
    mage: Fighter<'a>,
) -> impl Iterator<Item = Square> {
    let target = shielding_healer(scan, assassin, mage).unwrap_or(mage);
    placement::safe_squares(scan, assassin).filter(move |&square| {
        let placed = scan.placed(&assassin, square);
        placed.reaches(target.square, scan.rules()) && scan.damage(&placed, &target) > 0
    })
}

/// The healer scan (R33): the best healer of the mage's row, if together they heal all the damage
/// that it would take.
fn shielding_healer<'a>(
    scan: &Scan<'a>,
    assassin: Run<'a>,
    mage: Fighter<'a>,
) -> Option<Fighter<'a>> {
    let row = scan.rules().beside(mage.square).filter_map(|square| scan.position.enemy(square));
    let healers = row.filter(|enemy| enemy.card.heal > 0);
    let (best, healing) = healers.fold((None, 0), |(best, sum): (Option<Fighter<'a>>, _), next| {
        let best = best.filter(|best| best.card.heal >= next.card.heal).unwrap_or(next);
        (Some(best), sum + next.card.heal)
    });
    best.filter(|_| {
        (1..=healing).contains(&scan.damage(&scan.placed(&assassin, mage.square), &mage))
    })
}
